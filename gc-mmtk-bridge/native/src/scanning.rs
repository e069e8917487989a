//! Roots, the scanning of objects, and weak references.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use mmtk::Mutator;
use mmtk::scheduler::GCWorker;
use mmtk::util::{Address, ObjectReference, VMWorkerThread};
use mmtk::vm::slot::Slot as _;
use mmtk::vm::*;

use crate::object_model::for_each_reference;
use crate::runtime::{self, RootKind, Step};
use crate::slot::{Slot, decode, encode};
use crate::{Gleaner, is_minor, mmtk};

const ROOTS_PER_PACKET: usize = 4096;

/// In the state of a large object: it is young, and no trace has reached it.
const LARGE_NURSERY_BIT: u8 = 0b10;

/// A root of the binding's own, so that there always is one: ConcurrentImmix would otherwise mark
/// with its concurrent work switched off. Under MarkCompact, which loses track of its space if
/// nothing survives there, it holds an empty object.
pub static ANCHOR: AtomicI32 = AtomicI32::new(0);

impl Scanning<Gleaner> for Gleaner {
    fn scan_object<V: SlotVisitor<Slot>>(
        _: VMWorkerThread,
        object: ObjectReference,
        visitor: &mut V,
    ) {
        for_each_reference(object, |slot| visitor.visit_slot(slot));
    }

    /// The runtime reports the stacks with its other roots.
    fn scan_roots_in_mutator_thread(
        _: VMWorkerThread,
        _: &'static mut Mutator<Gleaner>,
        _: impl RootsWorkFactory<Slot>,
    ) {
    }

    fn scan_vm_specific_roots(_: VMWorkerThread, mut factory: impl RootsWorkFactory<Slot>) {
        let objects = |kind| {
            runtime::roots(kind)
                .into_iter()
                .flat_map(|slot| slot.load())
        };
        let mut pinned: Vec<_> = objects(RootKind::Pinned).collect();
        let preserved: Vec<_> = objects(RootKind::TransitivelyPinned).collect();
        if !mmtk().get_plan().current_gc_may_move_object() {
            pinned.extend(preserved);
        } else if is_minor() {
            // A minor trace stops at old objects, and young ones may hang behind those.
            pinned.extend(closure(preserved));
        } else {
            for packet in preserved.chunks(ROOTS_PER_PACKET) {
                factory.create_process_tpinning_roots_work(packet.to_vec());
            }
        }
        for packet in pinned.chunks(ROOTS_PER_PACKET) {
            factory.create_process_pinning_roots_work(packet.to_vec());
        }
        let mut movable = runtime::roots(RootKind::Movable);
        movable.push(Slot(Address::from_ref(&ANCHOR)));
        for packet in movable.chunks(ROOTS_PER_PACKET) {
            factory.create_process_roots_work(packet.to_vec());
        }
    }

    fn process_weak_refs(
        worker: &mut GCWorker<Gleaner>,
        context: impl ObjectTracerContext<Gleaner>,
    ) -> bool {
        let kept = runtime::call(Step::DecideWeak, is_minor().into());
        trace(worker, context, &kept);
        let knows_addresses = !mmtk().get_plan().constraints().needs_forward_after_liveness;
        if kept.is_empty() && knows_addresses {
            runtime::call(Step::ForwardWeak, false.into());
        }
        !kept.is_empty()
    }

    /// MarkCompact updates slots in a second trace, which must reach what the first one kept.
    fn forward_weak_refs(
        worker: &mut GCWorker<Gleaner>,
        context: impl ObjectTracerContext<Gleaner>,
    ) {
        let survivors = runtime::call(Step::ForwardWeak, true.into());
        trace(worker, context, &survivors);
    }

    fn notify_initial_thread_scan_complete(_partial: bool, _: VMWorkerThread) {}

    fn supports_return_barrier() -> bool {
        false
    }

    fn prepare_for_roots_re_scanning() {}
}

fn trace(
    worker: &mut GCWorker<Gleaner>,
    context: impl ObjectTracerContext<Gleaner>,
    references: &[usize],
) {
    context.with_tracer(worker, |tracer| {
        for &reference in references {
            tracer.trace_object(decode(reference));
        }
    });
}

/// Returns all that some objects reach, themselves included.
fn closure(roots: Vec<ObjectReference>) -> Vec<ObjectReference> {
    const WORD_BITS: usize = u64::BITS as usize;
    if roots.is_empty() {
        return roots;
    }
    // A bit for every possible reference. Only the pages that are touched take memory.
    let mut visited = vec![0_u64; (1 << 31) / WORD_BITS];
    let mut is_new = |object: &ObjectReference| {
        let reference = encode(object.to_raw_address());
        let (word, bit) = (reference / WORD_BITS, 1 << (reference % WORD_BITS));
        let before = visited[word];
        visited[word] |= bit;
        before & bit == 0
    };
    let mut members: Vec<_> = roots.into_iter().filter(&mut is_new).collect();
    let mut scanned = 0;
    while let Some(&object) = members.get(scanned) {
        for_each_reference(object, |slot| {
            members.extend(slot.load().filter(&mut is_new))
        });
        scanned += 1;
    }
    members
}

/// Tells whether an object survives the trace under way.
pub fn survives(object: ObjectReference) -> bool {
    // In a minor trace MMTk calls every large object live, and then frees the young unreached ones.
    if is_minor() && !object.is_movable() {
        let spec = Gleaner::LOCAL_LOS_MARK_NURSERY_SPEC;
        return spec.load_atomic::<Gleaner, u8>(object, None, Relaxed) & LARGE_NURSERY_BIT == 0;
    }
    object.is_reachable()
}

/// MMTk's own reference processors are switched off: the runtime keeps weak references in tables.
impl ReferenceGlue<Gleaner> for Gleaner {
    type FinalizableType = ObjectReference;

    fn clear_referent(_: ObjectReference) {
        unreachable!()
    }

    fn get_referent(_: ObjectReference) -> Option<ObjectReference> {
        unreachable!()
    }

    fn set_referent(_: ObjectReference, _: ObjectReference) {
        unreachable!()
    }

    fn enqueue_references(_: &[ObjectReference], _: VMWorkerThread) {
        unreachable!()
    }
}
