//! Objects as `ObjectLayout` and `TypeTable` in gc-api lay them out.

use std::sync::atomic::{AtomicPtr, AtomicU32, Ordering::Relaxed};
use std::{ptr, slice};

use mmtk::util::copy::{CopySemantics, GCWorkerCopyContext};
use mmtk::util::{Address, ObjectReference};
use mmtk::vm::*;

use crate::Gleaner;
use crate::slot::{SLOT_BYTES, Slot};

pub const ALIGNMENT: usize = 8;
pub const MIN_OBJECT_BYTES: usize = 16;
const TYPE_MASK: u32 = (1 << 22) - 1;
const LENGTH_OFFSET: usize = 8;
const COLLECTOR_BYTE_SHIFT: isize = 56;
const REFERENCE_TAIL: u8 = 1;
const SLOT_LIST: u8 = 2;

#[repr(C)]
pub struct Type {
    fixed_bytes: u32,
    element_bytes: u8,
    flags: u8,
    slots: usize,
}

pub static TYPES: AtomicPtr<Type> = AtomicPtr::new(ptr::null_mut());

fn type_of(object: Address) -> &'static Type {
    // SAFETY: every object starts with the id of a defined type, whose entry never changes. The
    // load is atomic because mutators lock and hash objects during concurrent marking.
    unsafe {
        let id = object.as_ref::<AtomicU32>().load(Relaxed) & TYPE_MASK;
        &*TYPES.load(Relaxed).add(id as usize)
    }
}

fn length_of(object: Address) -> usize {
    // SAFETY: no object is shorter than this.
    unsafe { (object + LENGTH_OFFSET).load::<u32>() as usize }
}

pub fn size_at(object: Address) -> usize {
    let entry = type_of(object);
    let bytes = entry.fixed_bytes as usize + length_of(object) * entry.element_bytes as usize;
    bytes.next_multiple_of(ALIGNMENT).max(MIN_OBJECT_BYTES)
}

/// Visits the slots of an object that hold references.
#[inline]
pub fn for_each_reference(object: ObjectReference, mut visitor: impl FnMut(Slot)) {
    let start = object.to_raw_address();
    let entry = type_of(start);
    let mut visit = |offset: usize| {
        let slot = Slot(start + offset);
        if slot.holds_reference() {
            visitor(slot);
        }
    };
    if entry.flags & SLOT_LIST == 0 {
        let mut bitmap = entry.slots;
        while bitmap != 0 {
            visit(bitmap.trailing_zeros() as usize * SLOT_BYTES);
            bitmap &= bitmap - 1;
        }
    } else {
        let list = entry.slots as *const u32;
        // SAFETY: the list is a count and that many offsets.
        let offsets = unsafe { slice::from_raw_parts(list.add(1), *list as usize) };
        offsets.iter().for_each(|&offset| visit(offset as usize));
    }
    if entry.flags & REFERENCE_TAIL != 0 {
        for index in 0..length_of(start) {
            visit(entry.fixed_bytes as usize + index * SLOT_BYTES);
        }
    }
}

/// Copies an object. The ranges may overlap.
fn copy_object(from: Address, to: Address, bytes: usize) {
    type Half = [u64; 2];
    // SAFETY: both ranges are `bytes` long, which is at least one half.
    unsafe {
        // Most objects are two halves that may overlap, and not worth a call to memmove.
        if bytes <= 2 * size_of::<Half>() {
            let last = bytes - size_of::<Half>();
            let halves: (Half, Half) = (from.load(), (from + last).load());
            to.store(halves.0);
            (to + last).store(halves.1);
        } else {
            ptr::copy::<u8>(from.to_ptr(), to.to_mut_ptr(), bytes);
        }
    }
}

impl ObjectModel<Gleaner> for Gleaner {
    // Immix refuses a mark bit in the header, and ConcurrentImmix a log bit.
    const GLOBAL_LOG_BIT_SPEC: VMGlobalLogBitSpec = VMGlobalLogBitSpec::side_first();
    const LOCAL_MARK_BIT_SPEC: VMLocalMarkBitSpec = VMLocalMarkBitSpec::side_first();
    const LOCAL_LOS_MARK_NURSERY_SPEC: VMLocalLOSMarkNurserySpec =
        VMLocalLOSMarkNurserySpec::side_after(Self::LOCAL_MARK_BIT_SPEC.as_spec());
    const LOCAL_FORWARDING_POINTER_SPEC: VMLocalForwardingPointerSpec =
        VMLocalForwardingPointerSpec::in_header(0);
    const LOCAL_FORWARDING_BITS_SPEC: VMLocalForwardingBitsSpec =
        VMLocalForwardingBitsSpec::in_header(COLLECTOR_BYTE_SHIFT);

    const VM_WORST_CASE_COPY_EXPANSION: f64 = 1.0;
    const UNIFIED_OBJECT_REFERENCE_ADDRESS: bool = true;
    const OBJECT_REF_OFFSET_LOWER_BOUND: isize = 0;

    fn copy(
        from: ObjectReference,
        semantics: CopySemantics,
        context: &mut GCWorkerCopyContext<Gleaner>,
    ) -> ObjectReference {
        let bytes = size_at(from.to_raw_address());
        let address = context.alloc_copy(from, bytes, ALIGNMENT, 0, semantics);
        copy_object(from.to_raw_address(), address, bytes);
        let copy = Self::get_reference_when_copied_to(from, address);
        context.post_copy(copy, bytes, semantics);
        copy
    }

    fn copy_to(from: ObjectReference, to: ObjectReference, _region: Address) -> Address {
        let bytes = size_at(from.to_raw_address());
        if from != to {
            copy_object(from.to_raw_address(), to.to_raw_address(), bytes);
        }
        to.to_raw_address() + bytes
    }

    fn get_reference_when_copied_to(_from: ObjectReference, to: Address) -> ObjectReference {
        // SAFETY: MMTk copies only to aligned addresses in the heap.
        unsafe { ObjectReference::from_raw_address_unchecked(to) }
    }

    fn get_current_size(object: ObjectReference) -> usize {
        size_at(object.to_raw_address())
    }

    fn get_size_when_copied(object: ObjectReference) -> usize {
        size_at(object.to_raw_address())
    }

    fn get_align_when_copied(_object: ObjectReference) -> usize {
        ALIGNMENT
    }

    fn get_align_offset_when_copied(_object: ObjectReference) -> usize {
        0
    }

    fn get_type_descriptor(_object: ObjectReference) -> &'static [i8] {
        &[]
    }

    fn ref_to_object_start(object: ObjectReference) -> Address {
        object.to_raw_address()
    }

    fn ref_to_header(object: ObjectReference) -> Address {
        object.to_raw_address()
    }

    fn dump_object(object: ObjectReference) {
        eprintln!("{object}: {} bytes", Self::get_current_size(object));
    }
}
