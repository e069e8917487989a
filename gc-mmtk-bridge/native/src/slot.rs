//! Gleaner's 32-bit references, and the slots that hold them.

use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::Relaxed};

use mmtk::util::{Address, ObjectReference};

pub const SLOT_BYTES: usize = 4;
const REFERENCE_SHIFT: usize = 3;

pub static BASE: AtomicUsize = AtomicUsize::new(0);

/// Returns the object of a positive reference.
pub fn decode(reference: usize) -> ObjectReference {
    let address = BASE.load(Relaxed) + (reference << REFERENCE_SHIFT);
    // SAFETY: the address is aligned, and above the base.
    unsafe { ObjectReference::from_raw_address_unchecked(Address::from_usize(address)) }
}

pub fn encode(address: Address) -> usize {
    (address.as_usize() - BASE.load(Relaxed)) >> REFERENCE_SHIFT
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub Address);

impl Slot {
    fn cell(&self) -> &AtomicI32 {
        // SAFETY: slots come from the type table and from the runtime's roots.
        unsafe { self.0.as_ref() }
    }

    /// Null and the runtime's negative immediates are no references.
    pub fn holds_reference(&self) -> bool {
        self.cell().load(Relaxed) > 0
    }
}

impl mmtk::vm::slot::Slot for Slot {
    fn load(&self) -> Option<ObjectReference> {
        let value = self.cell().load(Relaxed);
        (value > 0).then(|| decode(value as usize))
    }

    fn store(&self, object: ObjectReference) {
        let reference = encode(object.to_raw_address());
        self.cell().store(reference as i32, Relaxed);
    }
}
