//! Keeps the large-object space within its own address range.

use mmtk::MMTK;
use mmtk::util::constants::BYTES_IN_PAGE;

use crate::Gleaner;
use crate::threads::worker_thread;

/// The part of the range that is left to MMTk's free list, and to its growth in steps.
const UNUSED_DIVISOR: usize = 16;

/// Makes the space's whole range one free region, and stops it from growing.
///
/// MMTk counts on terabytes for each space. It adds a region whenever an object fits in none, never
/// joins regions, and does not notice the end of the range, so arrays of rising size would overrun
/// it in a heap that is nearly empty.
pub fn claim_range(mmtk: &mut MMTK<Gleaner>, space_bytes: usize) {
    let pages = (space_bytes - space_bytes / UNUSED_DIVISOR) / BYTES_IN_PAGE;
    // SAFETY: nothing else has the instance yet.
    let plan = unsafe { mmtk.get_plan_mut() };
    plan.for_each_space_mut(&mut |space| {
        if space.get_name() != "los" {
            return;
        }
        let descriptor = space.get_descriptor();
        let resource = space.maybe_get_page_resource_mut().expect("it has pages");
        // Pages that come straight from the resource are neither mapped nor zeroed.
        let reserved = resource.reserve_pages(pages);
        let Ok(region) = resource.get_new_pages(descriptor, reserved, pages, worker_thread())
        else {
            unreachable!("the space is empty");
        };
        resource.common_mut().growable = false;
        space.release_multiple_pages(region.start);
    });
}
