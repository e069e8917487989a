//! Mutators and workers, and the stopping of the world.

use std::sync::Mutex;
use std::thread;

use mmtk::util::Address;
use mmtk::util::alloc::AllocationError;
use mmtk::util::heap::GCTriggerPolicy;
use mmtk::util::opaque_pointer::*;
use mmtk::vm::{ActivePlan, Collection, GCThreadContext};
use mmtk::{Mutator, memory_manager};

use crate::buffers::Context;
use crate::runtime::{self, Step};
use crate::trigger::Trigger;
use crate::{Gleaner, mmtk};

/// MMTk knows a mutator by the address of its [`Context`], and all workers by this one.
static WORKER: u64 = 0;

static CONTEXTS: Mutex<Vec<Address>> = Mutex::new(Vec::new());
static WORKER_CLOCKS: Mutex<Vec<libc::clockid_t>> = Mutex::new(Vec::new());

pub fn thread_at(address: Address) -> VMThread {
    VMThread(OpaquePointer::from_address(address))
}

pub fn worker_thread() -> VMThread {
    thread_at(Address::from_ref(&WORKER))
}

pub fn attach() -> Address {
    let context = Address::from_mut_ptr(Context::new());
    CONTEXTS.lock().unwrap().push(context);
    context
}

pub fn detach(context: Box<Context>) {
    let address = Address::from_ref(&*context);
    CONTEXTS.lock().unwrap().retain(|&other| other != address);
    context.destroy();
}

/// Returns every mutator's context. The world must be stopped.
fn contexts<'a>() -> impl Iterator<Item = &'a mut Context> {
    let addresses = CONTEXTS.lock().unwrap().clone();
    // SAFETY: no mutator uses or drops its context during a pause.
    addresses.into_iter().map(|at| unsafe { at.as_mut_ref() })
}

/// Takes back every mutator's buffers. The world must be stopped.
pub fn retire_buffers() {
    contexts().for_each(Context::retire_all);
}

/// Returns the processor time of all workers. They live as long as the process.
pub fn worker_cpu_nanos() -> usize {
    let read = |&clock: &libc::clockid_t| {
        let mut time = libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        };
        // SAFETY: it writes only `time`.
        unsafe { libc::clock_gettime(clock, &mut time) };
        time.tv_sec as usize * 1_000_000_000 + time.tv_nsec as usize
    };
    WORKER_CLOCKS.lock().unwrap().iter().map(read).sum()
}

impl ActivePlan<Gleaner> for Gleaner {
    fn is_mutator(thread: VMThread) -> bool {
        thread != worker_thread()
    }

    fn mutator(thread: VMMutatorThread) -> &'static mut Mutator<Gleaner> {
        // SAFETY: a mutator's identity is the address of its context.
        unsafe { thread.0.0.to_address().as_mut_ref::<Context>() }.mutator()
    }

    fn mutators<'a>() -> Box<dyn Iterator<Item = &'a mut Mutator<Gleaner>> + 'a> {
        Box::new(contexts().map(Context::mutator))
    }

    fn number_of_mutators() -> usize {
        CONTEXTS.lock().unwrap().len()
    }
}

impl Collection<Gleaner> for Gleaner {
    fn stop_all_mutators<F: FnMut(&'static mut Mutator<Gleaner>)>(_: VMWorkerThread, visitor: F) {
        runtime::call(Step::Stop, 0);
        retire_buffers();
        Self::mutators().for_each(visitor);
    }

    fn resume_mutators(_: VMWorkerThread) {
        runtime::call(Step::Resume, 0);
    }

    /// A mutator waits in Java, once the call that asked for the pause has returned.
    fn block_for_gc(_: VMMutatorThread) {}

    fn spawn_gc_thread(_: VMThread, context: GCThreadContext<Gleaner>) {
        let GCThreadContext::Worker(worker) = context;
        let work = move || {
            let mut clock = 0;
            // SAFETY: it writes only `clock`.
            unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &mut clock) };
            WORKER_CLOCKS.lock().unwrap().push(clock);
            memory_manager::start_worker(mmtk(), VMWorkerThread(worker_thread()), worker);
        };
        let builder = thread::Builder::new().name("mmtk-worker".into());
        builder.spawn(work).expect("the system refuses a thread");
    }

    /// Java reports an exhausted heap. MMTk cannot go on when the system refuses it memory.
    fn out_of_memory(_: VMThread, error: AllocationError) {
        if matches!(error, AllocationError::MmapOutOfMemory) {
            eprintln!("gleaner: the system refuses memory to MMTk; choose a smaller heap");
            std::process::abort();
        }
    }

    fn create_gc_trigger() -> Box<dyn GCTriggerPolicy<Gleaner>> {
        Box::new(Trigger)
    }
}
