//! The words of a table: zeroed, paid for only when touched, and on huge pages where possible.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

const HUGE_PAGE_BYTES: usize = 2 << 20;
const WORD_BYTES: usize = size_of::<AtomicU64>();

pub(super) struct Memory {
    allocation: Box<[AtomicU64]>,
    /// The first word that is aligned to a huge page.
    start: usize,
}

impl Memory {
    /// The first `hot` words are those that any search soon touches.
    pub fn zeroed(words: usize, hot: usize) -> Option<Self> {
        // The spare words are never touched, so they take address space but no memory.
        let padded = words.checked_add(HUGE_PAGE_BYTES / WORD_BYTES)?;
        let allocation: Box<[AtomicU64]> = bytemuck::try_zeroed_slice_box(padded).ok()?;
        let start = allocation.as_ptr().addr().wrapping_neg() % HUGE_PAGE_BYTES / WORD_BYTES;
        // A short search touches only the start, where a huge page would cost more to clear than it saves.
        advise(&allocation[start..][words.min(HUGE_PAGE_BYTES / WORD_BYTES)..words], Advice::HugePages);
        advise(&allocation[start..][..hot], Advice::MapNow);
        Some(Self { allocation, start })
    }

    #[inline(always)]
    pub fn words(&self, first: usize, count: usize) -> &[AtomicU64] {
        &self.allocation[self.start + first..][..count]
    }

    /// Starts to load a word's cache line, so that several misses overlap.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub fn prefetch(&self, word: usize) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch is a hint that cannot fault at any address, and every x86-64 has SSE.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.allocation.as_ptr().wrapping_add(self.start + word).cast());
        }
    }
}

enum Advice {
    HugePages,
    /// One call costs far less than two faults for each page, on its first read and its first write.
    MapNow,
}

#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn advise(words: &[AtomicU64], advice: Advice) {
    #[cfg(target_os = "linux")]
    let advice = match advice {
        Advice::HugePages => libc::MADV_HUGEPAGE,
        Advice::MapNow => libc::MADV_POPULATE_WRITE,
    };
    #[cfg(target_os = "linux")]
    // SAFETY: the range is page-aligned memory that we own, and neither advice changes its content.
    // If the kernel declines, the table works on small pages that are mapped as they are touched.
    unsafe {
        libc::madvise(words.as_ptr().cast_mut().cast(), size_of_val(words), advice);
    }
}
