//! The calls from MMTk's workers to Java, whose other end is `Pauses.java`.

use std::slice;
use std::sync::OnceLock;

use mmtk::util::Address;

use crate::slot::{SLOT_BYTES, Slot};

pub type Upcall = extern "C" fn(step: usize, argument: usize) -> *const usize;

pub static UPCALL: OnceLock<Upcall> = OnceLock::new();

/// The steps of a pause.
#[derive(Clone, Copy)]
pub enum Step {
    Stop,
    /// Takes a [`RootKind`], and answers with pairs of a first slot and a count.
    ScanRoots,
    /// Takes whether the trace is minor, and answers with references to keep alive. If there are
    /// any, it must be repeated once they are traced.
    DecideWeak,
    /// Takes whether to answer with the references that it forwarded.
    ForwardWeak,
    Resume,
}

#[derive(Clone, Copy)]
pub enum RootKind {
    TransitivelyPinned,
    Pinned,
    Movable,
}

/// Runs a step, and returns its answer. Steps never overlap.
pub fn call(step: Step, argument: usize) -> Vec<usize> {
    let answer = UPCALL.get().expect("the heap is open")(step as usize, argument);
    // SAFETY: an answer is null, or a count and that many words, which last until the next step.
    match unsafe { answer.as_ref() } {
        Some(&count) => unsafe { slice::from_raw_parts(answer.add(1), count) }.to_vec(),
        None => Vec::new(),
    }
}

/// Returns the roots of one kind that hold references.
pub fn roots(kind: RootKind) -> Vec<Slot> {
    let mut slots = Vec::new();
    for range in call(Step::ScanRoots, kind as usize).chunks_exact(2) {
        // SAFETY: the runtime reported this address.
        let first = unsafe { Address::from_usize(range[0]) };
        let all = (0..range[1]).map(|index| Slot(first + index * SLOT_BYTES));
        slots.extend(all.filter(Slot::holds_reference));
    }
    slots
}
