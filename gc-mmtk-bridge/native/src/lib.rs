//! What MMTk's traits demand of a binding, for Gleaner's object layout.
//!
//! Java decides when to collect, waits for pauses and sizes the heap. It calls in through [`api`],
//! and is called back a few times a pause through [`runtime`].

mod api;
mod buffers;
mod large_objects;
mod object_model;
mod runtime;
mod scanning;
mod slot;
mod threads;
mod trigger;

use std::sync::OnceLock;

use mmtk::MMTK;
use mmtk::vm::VMBinding;
use mmtk::vm::slot::UnimplementedMemorySlice;

#[derive(Default)]
struct Gleaner;

impl VMBinding for Gleaner {
    type VMObjectModel = Self;
    type VMScanning = Self;
    type VMCollection = Self;
    type VMActivePlan = Self;
    type VMReferenceGlue = Self;
    type VMSlot = slot::Slot;
    // An array copy takes the object barrier: slices would be remembered anew on every copy.
    type VMMemorySlice = UnimplementedMemorySlice<slot::Slot>;

    const MIN_ALIGNMENT: usize = object_model::ALIGNMENT;
    const MAX_ALIGNMENT: usize = object_model::ALIGNMENT;
    const ALLOC_END_ALIGNMENT: usize = object_model::ALIGNMENT;
    const USE_ALLOCATION_OFFSET: bool = false;
    const ALIGNMENT_VALUE: u8 = 0;
}

static INSTANCE: OnceLock<&'static MMTK<Gleaner>> = OnceLock::new();

fn mmtk() -> &'static MMTK<Gleaner> {
    INSTANCE.get().expect("the heap is open")
}

/// Tells whether the collection under way traces only young objects.
fn is_minor() -> bool {
    let generational = mmtk().get_plan().generational();
    generational.is_some_and(|plan| plan.is_current_gc_nursery())
}
