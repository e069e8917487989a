//! When MMTk collects: by the plan's own rule, within sizes that Java sets.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mmtk::util::VMMutatorThread;
use mmtk::util::constants::BYTES_IN_PAGE;
use mmtk::util::heap::{GCTriggerPolicy, SpaceStats};
use mmtk::{MMTK, Plan, memory_manager};

use crate::buffers::ALLOCATED_BYTES;
use crate::{Gleaner, mmtk};

/// What the plan may use before it must collect.
pub static TARGET_BYTES: AtomicUsize = AtomicUsize::new(0);

/// What MMTk sizes the address ranges of its spaces from. No request is larger.
pub static CEILING_BYTES: AtomicUsize = AtomicUsize::new(0);

/// For StickyImmix, which keeps no room to copy its young objects into: the size that the heap and
/// those copies may reach before it must collect, and the size that they must never pass. Zero for
/// no such rule.
pub static COPY_TRIGGER_BYTES: AtomicUsize = AtomicUsize::new(0);
pub static COPY_LIMIT_BYTES: AtomicUsize = AtomicUsize::new(0);

/// The most that the spaces held at the height of any pause.
pub static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

const MIN_NURSERY_DIVISOR: usize = 16;

static ALLOCATED_BEFORE_PAUSE: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// While this thread polls in order to start a pause: whether a space has run out of addresses.
    static FORCED: Cell<Option<bool>> = const { Cell::new(None) };
}

/// Returns what all spaces hold, with their metadata.
pub fn held_bytes() -> usize {
    let mut pages = 0;
    let plan = mmtk().get_plan();
    plan.for_each_space(&mut |space| pages += space.reserved_pages());
    pages * BYTES_IN_PAGE
}

/// Asks for the pause that the plan would choose if the heap were filling up.
pub fn request_pause(thread: VMMutatorThread, space_full: bool) {
    FORCED.set(Some(space_full));
    memory_manager::gc_poll(mmtk(), thread);
    FORCED.set(None);
}

/// Tells whether a minor collection must come now, while there is room to copy all young objects.
/// Without room for a useful nursery, the next one is full instead, and copies only what fits.
pub fn lacks_copy_room(plan: &dyn Plan<VM = Gleaner>) -> bool {
    let trigger = COPY_TRIGGER_BYTES.load(Relaxed);
    let Some(generations) = plan.generational().filter(|_| trigger != 0) else {
        return false;
    };
    let young = ALLOCATED_BYTES.load(Relaxed) - ALLOCATED_BEFORE_PAUSE.load(Relaxed);
    let needed = plan.get_used_pages() * BYTES_IN_PAGE + young;
    if needed <= trigger {
        return false;
    }
    let limit = COPY_LIMIT_BYTES.load(Relaxed);
    let minor_pays = needed <= limit && young >= limit / MIN_NURSERY_DIVISOR;
    if !minor_pays {
        generations.force_full_heap_collection();
    }
    minor_pays
}

pub struct Trigger;

impl GCTriggerPolicy<Gleaner> for Trigger {
    fn is_gc_required(
        &self,
        space_full: bool,
        space: Option<SpaceStats<Gleaner>>,
        plan: &dyn Plan<VM = Gleaner>,
    ) -> bool {
        let forced = FORCED.get();
        // Both rules also choose the kind of pause, so neither may be skipped.
        plan.constraints().collects_garbage
            && (plan.collection_required(forced.unwrap_or(space_full), space)
                | lacks_copy_room(plan)
                | forced.is_some())
    }

    fn on_gc_release(&self, _: &'static MMTK<Gleaner>) {
        PEAK_BYTES.fetch_max(held_bytes(), Relaxed);
        ALLOCATED_BEFORE_PAUSE.store(ALLOCATED_BYTES.load(Relaxed), Relaxed);
    }

    fn is_heap_full(&self, plan: &dyn Plan<VM = Gleaner>) -> bool {
        plan.get_reserved_pages() > self.get_current_heap_size_in_pages()
    }

    fn get_current_heap_size_in_pages(&self) -> usize {
        TARGET_BYTES.load(Relaxed) / BYTES_IN_PAGE
    }

    fn get_max_heap_size_in_pages(&self) -> usize {
        CEILING_BYTES.load(Relaxed) / BYTES_IN_PAGE
    }

    fn can_heap_size_grow(&self) -> bool {
        false
    }
}
