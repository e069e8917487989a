//! The functions that Java calls, through `Native.java`. Every argument and result is one word, so
//! that one shape of downcall serves them all.
//!
//! A function that takes a context may be called only by that mutator, while it is running.

use std::ffi::{CStr, c_char};
use std::sync::atomic::Ordering::Relaxed;

use mmtk::util::constants::BYTES_IN_PAGE;
use mmtk::util::heap::vm_layout::VMLayout;
use mmtk::util::metadata::side_metadata::global_side_metadata_vm_base_address;
use mmtk::util::options::{GCTriggerSelector, NurserySize};
use mmtk::util::{Address, VMMutatorThread};
use mmtk::{BarrierSelector, GcStatus, MMTKBuilder, MutatorContext, memory_manager};

use crate::buffers::{ALLOCATED_BYTES, CELL_BYTES, Context, LENDS_BUFFERS, Shape};
use crate::object_model::{MIN_OBJECT_BYTES, TYPES, Type};
use crate::runtime::{UPCALL, Upcall};
use crate::slot::{BASE, Slot, decode, encode};
use crate::{INSTANCE, large_objects, mmtk, scanning, threads, trigger};

/// The settings of a heap, in the order in which `MmtkCollector.java` writes them.
#[repr(C)]
struct Settings {
    upcall: Upcall,
    types: *mut Type,
    /// MMTk's own options, as `name=value` pairs between spaces.
    options: *const c_char,
    base: usize,
    start: Address,
    end: Address,
    /// The size of each space's own range; or zero if the spaces share the range, chunk by chunk.
    space_bytes: usize,
    ceiling_bytes: usize,
    copy_trigger_bytes: usize,
    copy_limit_bytes: usize,
    /// Zero for MMTk's default.
    nursery_bytes: usize,
    /// Whether Java allocates from buffers.
    lends_buffers: usize,
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_open(settings: &Settings) {
    UPCALL.get_or_init(|| settings.upcall);
    TYPES.store(settings.types, Relaxed);
    LENDS_BUFFERS.store(settings.lends_buffers != 0, Relaxed);
    BASE.store(settings.base, Relaxed);
    trigger::CEILING_BYTES.store(settings.ceiling_bytes, Relaxed);
    trigger::COPY_TRIGGER_BYTES.store(settings.copy_trigger_bytes, Relaxed);
    trigger::COPY_LIMIT_BYTES.store(settings.copy_limit_bytes, Relaxed);

    let mut builder = MMTKBuilder::new_no_env_vars();
    // SAFETY: Java passes a C string.
    let options = unsafe { CStr::from_ptr(settings.options) }.to_string_lossy();
    assert!(builder.set_options_bulk_by_str(&options), "{options}");
    builder.options.gc_trigger.set(GCTriggerSelector::Delegated);
    builder.options.no_finalizer.set(true);
    builder.options.no_reference_types.set(true);
    if settings.nursery_bytes != 0 {
        let nursery = NurserySize::Fixed(settings.nursery_bytes);
        builder.options.nursery.set(nursery);
    }
    let contiguous = settings.space_bytes != 0;
    builder.set_vm_layout(VMLayout {
        log_address_space: VMLayout::LOG_ARCH_ADDRESS_SPACE,
        heap_start: settings.start,
        heap_end: settings.end,
        log_space_extent: settings.space_bytes.checked_ilog2().unwrap_or(31) as usize,
        force_use_contiguous_spaces: contiguous,
    });
    let instance = Box::leak(memory_manager::mmtk_init(&builder));
    // NoGC keeps large objects in an ordinary space.
    if contiguous && instance.get_plan().constraints().collects_garbage {
        large_objects::claim_range(instance, settings.space_bytes);
    }
    INSTANCE.get_or_init(|| instance);
    memory_manager::initialize_collection(mmtk(), threads::worker_thread());
}

/// Gives [`scanning::ANCHOR`] its object, which does not count as allocated, and returns it.
#[unsafe(no_mangle)]
extern "C" fn gleaner_allocate_anchor(context: &mut Context) -> usize {
    let anchor = gleaner_allocate(context, MIN_OBJECT_BYTES);
    scanning::ANCHOR.store(anchor as i32, Relaxed);
    ALLOCATED_BYTES.store(0, Relaxed);
    anchor
}

/// Returns the largest object that a bump pointer serves, or zero if the plan has none.
#[unsafe(no_mangle)]
extern "C" fn gleaner_max_bump_bytes() -> usize {
    match Shape::of_plan() {
        Shape::Bump { .. } => {
            mmtk()
                .get_plan()
                .constraints()
                .max_non_los_default_alloc_bytes
        }
        _ => 0,
    }
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_gap_bytes() -> usize {
    match Shape::of_plan() {
        Shape::Bump { gap, .. } => gap,
        _ => 0,
    }
}

/// Returns the cell size of a size class, or zero if the plan has no such class.
#[unsafe(no_mangle)]
extern "C" fn gleaner_cell_bytes(class: usize) -> usize {
    match (Shape::of_plan(), CELL_BYTES.get(class)) {
        (Shape::FreeLists, Some(&bytes)) => bytes,
        _ => 0,
    }
}

/// Returns the table of log bits, or zero if the plan has no barrier.
#[unsafe(no_mangle)]
extern "C" fn gleaner_log_table() -> Address {
    match mmtk().get_plan().constraints().barrier {
        BarrierSelector::NoBarrier => Address::ZERO,
        _ => global_side_metadata_vm_base_address(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_attach() -> Address {
    threads::attach()
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_detach(context: Box<Context>) {
    threads::detach(context);
}

fn thread_of(context: Address) -> VMMutatorThread {
    VMMutatorThread(threads::thread_at(context))
}

/// Returns a reference; or zero, and then a pause has been asked for if the plan collects.
#[unsafe(no_mangle)]
extern "C" fn gleaner_allocate(context: &mut Context, bytes: usize) -> usize {
    let object = context.allocate(bytes);
    if object.is_none() && mmtk().get_gc_status() != GcStatus::PauseRequested {
        // The heap has room, but the space has no addresses left.
        trigger::request_pause(thread_of(Address::from_mut_ptr(context)), true);
    }
    object.map_or(0, encode)
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_write_barrier(context: &mut Context, object: usize, slot: Address) {
    let barrier = context.mutator().barrier();
    barrier.object_reference_write_slow(decode(object), Slot(slot), None);
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_weak_load_barrier(context: &mut Context, referent: usize) {
    let barrier = context.mutator().barrier();
    barrier.load_weak_reference(decode(referent));
}

/// Asks for a collection. A pause that was asked for earlier may come in its place.
#[unsafe(no_mangle)]
extern "C" fn gleaner_request_collection(context: Address, full: usize) {
    trigger::lacks_copy_room(mmtk().get_plan());
    mmtk().handle_user_collection_request(thread_of(context), true, full != 0);
}

/// Asks for the pause that the plan would choose itself. Unless the heap is to count as full, that
/// starts or ends concurrent marking.
#[unsafe(no_mangle)]
extern "C" fn gleaner_request_pause(context: Address, heap_full: usize) {
    trigger::request_pause(thread_of(context), heap_full != 0);
}

/// Has concurrent marking end, once no mutator is left, and tells whether workers are still busy.
#[unsafe(no_mangle)]
extern "C" fn gleaner_end_marking() -> usize {
    let status = mmtk().get_gc_status();
    if status == GcStatus::InConcurrentGC {
        gleaner_request_pause(Address::ZERO, false.into());
    }
    (status != GcStatus::NotInGC).into()
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_set_target(bytes: usize) {
    trigger::TARGET_BYTES.store(bytes, Relaxed);
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_retire_buffers() {
    threads::retire_buffers();
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_survives(reference: usize) -> usize {
    scanning::survives(decode(reference)).into()
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_forward(reference: usize) -> usize {
    let moved = decode(reference).get_forwarded_object();
    moved.map_or(reference, |object| encode(object.to_raw_address()))
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_is_mapped(reference: usize) -> usize {
    memory_manager::is_mapped_address(decode(reference).to_raw_address()).into()
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_allocated_bytes() -> usize {
    ALLOCATED_BYTES.load(Relaxed)
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_held_bytes() -> usize {
    trigger::held_bytes()
}

/// Returns what the spaces hold, with the plan's copy reserve.
#[unsafe(no_mangle)]
extern "C" fn gleaner_reserved_bytes() -> usize {
    mmtk().get_plan().get_reserved_pages() * BYTES_IN_PAGE
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_peak_bytes() -> usize {
    trigger::PEAK_BYTES.load(Relaxed)
}

#[unsafe(no_mangle)]
extern "C" fn gleaner_worker_cpu_nanos() -> usize {
    threads::worker_cpu_nanos()
}
