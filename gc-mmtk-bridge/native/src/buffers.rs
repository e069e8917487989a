//! A mutator's allocation buffers: MMTk's allocators, recast as the cursors and limits that compiled
//! code allocates from inline.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use mmtk::util::alloc::{
    AllocationOptions, AllocatorInfo, AllocatorSelector, BumpPointer, MarkCompactAllocator,
};
use mmtk::util::{Address, ObjectReference, VMMutatorThread};
use mmtk::{AllocationSemantics, Mutator, memory_manager};

use crate::object_model::{ALIGNMENT, size_at};
use crate::threads::thread_at;
use crate::{Gleaner, mmtk};

/// The cell sizes of MarkSweep's smallest size classes.
pub const CELL_BYTES: [usize; 15] = [
    16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256,
];

/// The most that a run of cells takes from a free list.
const MAX_RUN_BYTES: usize = 4096;

/// A refused request returns at once, and Java waits for the pause that it asked for.
const WITHOUT_BLOCKING: AllocationOptions = AllocationOptions {
    allow_overcommit: false,
    at_safepoint: false,
    allow_oom_call: false,
};

/// The bytes of all objects, but for those in buffers that mutators still hold.
pub static ALLOCATED_BYTES: AtomicUsize = AtomicUsize::new(0);

pub static LENDS_BUFFERS: AtomicBool = AtomicBool::new(false);

/// How the plan allocates small objects.
#[derive(Clone, Copy)]
pub enum Shape {
    /// A bump pointer, at an offset in the mutator, that leaves `gap` bytes before each object.
    Bump {
        offset: usize,
        gap: usize,
    },
    FreeLists,
    /// No buffers: each object is a call.
    Calls,
}

impl Shape {
    pub fn of_plan() -> Shape {
        let selector = memory_manager::get_allocator_mapping(mmtk(), AllocationSemantics::Default);
        match (selector, AllocatorInfo::new::<Gleaner>(selector)) {
            _ if !LENDS_BUFFERS.load(Relaxed) => Shape::Calls,
            (
                _,
                AllocatorInfo::BumpPointer {
                    bump_pointer_offset,
                },
            ) => Shape::Bump {
                offset: bump_pointer_offset,
                gap: match selector {
                    AllocatorSelector::MarkCompact(_) => {
                        MarkCompactAllocator::<Gleaner>::HEADER_RESERVED_IN_BYTES
                    }
                    _ => 0,
                },
            },
            (AllocatorSelector::FreeList(_), _) => Shape::FreeLists,
            _ => Shape::Calls,
        }
    }
}

/// One mutator's state. Java allocates from `buffers`, which must come first.
#[repr(C)]
pub struct Context {
    buffers: [BumpPointer; CELL_BYTES.len()],
    /// Where each buffer's cursor began.
    starts: [Address; CELL_BYTES.len()],
    shape: Shape,
    max_small_bytes: usize,
    mutator: Box<Mutator<Gleaner>>,
}

impl Context {
    pub fn new() -> *mut Context {
        let context = Box::into_raw(Box::<Context>::new_uninit()).cast::<Context>();
        let thread = VMMutatorThread(thread_at(Address::from_mut_ptr(context)));
        let constraints = mmtk().get_plan().constraints();
        let value = Context {
            buffers: Default::default(),
            starts: [Address::ZERO; CELL_BYTES.len()],
            shape: Shape::of_plan(),
            max_small_bytes: constraints.max_non_los_default_alloc_bytes,
            mutator: memory_manager::bind_mutator(mmtk(), thread),
        };
        // SAFETY: it was allocated above.
        unsafe { context.write(value) };
        context
    }

    pub fn destroy(mut self) {
        self.retire_all();
        memory_manager::destroy_mutator(&mut self.mutator);
    }

    pub fn mutator(&mut self) -> &mut Mutator<Gleaner> {
        &mut self.mutator
    }

    /// Allocates an object and refills the buffer for its size, unless MMTk wants a pause first.
    pub fn allocate(&mut self, bytes: usize) -> Option<Address> {
        let class = CELL_BYTES.partition_point(|&cell| cell < bytes);
        let (object, taken) = match self.shape {
            _ if bytes > self.max_small_bytes => (self.ask(bytes, AllocationSemantics::Los), bytes),
            Shape::Bump { offset, gap } => (self.bump(bytes, offset, gap), bytes),
            Shape::FreeLists if class < CELL_BYTES.len() => {
                (self.take_run(class), CELL_BYTES[class])
            }
            _ => (self.ask(bytes, AllocationSemantics::Default), bytes),
        };
        object.inspect(|_| _ = ALLOCATED_BYTES.fetch_add(taken, Relaxed))
    }

    fn ask(&mut self, bytes: usize, semantics: AllocationSemantics) -> Option<Address> {
        let mutator = &mut *self.mutator;
        let address = memory_manager::alloc_with_options(
            mutator,
            bytes,
            ALIGNMENT,
            0,
            semantics,
            WITHOUT_BLOCKING,
        );
        let object = ObjectReference::from_raw_address(address)?;
        memory_manager::post_alloc(mutator, object, bytes, semantics);
        Some(address)
    }

    fn bump_pointer(&mut self, offset: usize) -> &mut BumpPointer {
        // SAFETY: MMTk gave the offset.
        unsafe { (Address::from_mut_ptr(&raw mut *self.mutator) + offset).as_mut_ref() }
    }

    /// Java's cursor points at the next object, so it runs `gap` bytes ahead of MMTk's.
    fn bump(&mut self, bytes: usize, offset: usize, gap: usize) -> Option<Address> {
        self.retire(0);
        let object = self.ask(bytes, AllocationSemantics::Default)?;
        let BumpPointer { cursor, limit } = *self.bump_pointer(offset);
        if !cursor.is_zero() {
            self.lend(0, cursor + gap, limit + gap);
        }
        Some(object)
    }

    /// Takes cells for as long as they adjoin, as they do in falling order on MMTk's free lists.
    /// Cells that Java leaves unused are unmarked, so the next sweep frees them.
    fn take_run(&mut self, class: usize) -> Option<Address> {
        self.retire(class);
        let cell = CELL_BYTES[class];
        let mut low = self.ask(cell, AllocationSemantics::Default)?;
        let high = low + cell;
        while high - low < MAX_RUN_BYTES {
            match self.ask(cell, AllocationSemantics::Default) {
                Some(next) if next + cell == low => low = next,
                Some(apart) => {
                    self.lend(class, low, high);
                    return Some(apart);
                }
                None => break,
            }
        }
        self.lend(class, low + cell, high);
        Some(low)
    }

    fn lend(&mut self, index: usize, cursor: Address, limit: Address) {
        self.starts[index] = cursor;
        self.buffers[index].reset(cursor, limit);
    }

    pub fn retire_all(&mut self) {
        (0..CELL_BYTES.len()).for_each(|index| self.retire(index));
    }

    /// Takes a buffer from Java, and tells MMTk what was allocated in it.
    fn retire(&mut self, index: usize) {
        let (start, end) = (self.starts[index], self.buffers[index].cursor);
        if start.is_zero() {
            return;
        }
        self.lend(index, Address::ZERO, Address::ZERO);
        let mut bytes = end - start;
        if let Shape::Bump { offset, gap } = self.shape {
            self.bump_pointer(offset).cursor = end - gap;
            if gap != 0 {
                bytes -= gap * self.announce(start, end, gap);
            }
        }
        ALLOCATED_BYTES.fetch_add(bytes, Relaxed);
    }

    /// Tells MarkCompact, which walks the heap, where the objects of a buffer are, and counts them.
    fn announce(&mut self, mut address: Address, end: Address, gap: usize) -> usize {
        let mut count = 0;
        while let Some(object) =
            ObjectReference::from_raw_address(address).filter(|_| address < end)
        {
            let bytes = size_at(address);
            memory_manager::post_alloc(
                &mut self.mutator,
                object,
                bytes,
                AllocationSemantics::Default,
            );
            address += bytes + gap;
            count += 1;
        }
        count
    }
}
