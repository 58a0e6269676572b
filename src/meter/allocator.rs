//! A global allocator that counts each thread's live heap. The crate's only `unsafe` code.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    // Signed, because a thread may free what another allocated. Constant and without a
    // destructor, so that using them neither allocates nor fails while a thread ends.
    static LIVE: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

/// The system allocator, with a count of live bytes for each thread.
///
/// Without it, memory limits and peaks cover only the engine's own containers, and miss whatever
/// states keep on the heap. Install it in your binary:
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: searchlab::meter::CountingAllocator = searchlab::meter::CountingAllocator;
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct CountingAllocator;

#[inline]
fn count(change: isize) {
    let live = LIVE.get().wrapping_add(change);
    LIVE.set(live);
    PEAK.set(PEAK.get().max(live));
}

#[inline]
fn count_if_granted(block: *mut u8, change: isize) -> *mut u8 {
    if !block.is_null() {
        count(change);
    }
    block
}

// SAFETY: every method hands its arguments unchanged to `System`, which has the same contract,
// and returns its result. The counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count_if_granted(unsafe { System.alloc(layout) }, layout.size() as isize)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count_if_granted(unsafe { System.alloc_zeroed(layout) }, layout.size() as isize)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let change = new_size as isize - layout.size() as isize;
        count_if_granted(unsafe { System.realloc(block, layout, new_size) }, change)
    }
}

/// This thread's live heap, from some arbitrary origin.
pub(super) fn live_bytes() -> i64 {
    LIVE.get() as i64
}

/// The heap that this thread has taken since the scope was entered. Scopes may nest.
#[derive(Debug)]
pub(super) struct Scope {
    baseline: isize,
    outer_peak: isize,
}

impl Scope {
    pub fn enter() -> Self {
        let baseline = LIVE.get();
        Self { baseline, outer_peak: PEAK.replace(baseline) }
    }

    pub fn live_bytes(&self) -> u64 {
        (LIVE.get() - self.baseline).max(0) as u64
    }

    pub fn peak_bytes(&self) -> u64 {
        (PEAK.get() - self.baseline).max(0) as u64
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        PEAK.set(PEAK.get().max(self.outer_peak));
    }
}
