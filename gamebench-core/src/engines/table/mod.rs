//! The transposition table of alpha-beta and the solver.
//!
//! Threads share it without locks. It starts small, which keeps short searches in the processor's
//! cache, and splits a few buckets whenever one overflows (linear hashing), so it never pauses to grow.

mod cache;
mod memory;
mod slots;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

pub(crate) use cache::Cache;
pub(crate) use slots::{Hash, Layout};
use slots::{Slot, Slots};

use crate::EngineError;
use crate::rules::Key;

/// The largest table, in MiB.
pub const MAX_TABLE_MB: usize = 1 << 20;

const FIRST_BUCKETS: usize = 1 << 12;
/// More would lose fewer entries while the table grows, but spread them over more cache lines.
const SPLITS_PER_OVERFLOW: usize = 32;

/// The bytes in a table of `megabytes`.
pub(crate) fn bytes_of(megabytes: usize) -> Result<usize, EngineError> {
    megabytes.checked_mul(1 << 20).filter(|_| (1..=MAX_TABLE_MB).contains(&megabytes)).ok_or_else(|| {
        EngineError::Unsupported(format!(
            "a table of {megabytes} MiB: its size must be from 1 to {MAX_TABLE_MB} MiB"
        ))
    })
}

pub(crate) struct Table<L> {
    slots: Slots<L>,
    buckets: AtomicUsize,
    max_buckets: usize,
    /// The most buckets in use since the last wipe. The lock also keeps growth to one thread.
    touched: Mutex<usize>,
}

impl<L: Layout> Table<L> {
    /// A bucket fits in a cache line.
    const BUCKET_SLOTS: usize = if Slots::<L>::WORDS == 4 { 2 } else { 4 };

    pub fn new(megabytes: usize) -> Result<Self, EngineError> {
        Self::with_bytes(bytes_of(megabytes)?)
    }

    pub fn with_bytes(bytes: usize) -> Result<Self, EngineError> {
        let max_buckets = (bytes / Slots::<L>::BYTES / Self::BUCKET_SLOTS).max(FIRST_BUCKETS);
        Ok(Self {
            slots: Slots::new(max_buckets * Self::BUCKET_SLOTS, FIRST_BUCKETS * Self::BUCKET_SLOTS)?,
            buckets: AtomicUsize::new(FIRST_BUCKETS),
            max_buckets,
            touched: Mutex::new(FIRST_BUCKETS),
        })
    }

    /// Forgets everything, in amortised constant time.
    pub fn clear(&mut self) {
        *self.buckets.get_mut() = FIRST_BUCKETS;
        let touched = self.touched.get_mut().map_or(self.max_buckets, |touched| *touched);
        if self.slots.clear(touched * Self::BUCKET_SLOTS) {
            self.touched = Mutex::new(FIRST_BUCKETS);
        }
    }

    /// Whether `key` is as narrow as the game has declared.
    #[inline(always)]
    pub fn fits(key: Key) -> bool {
        key.checked_shr(L::KEY_BITS).unwrap_or(0) == 0
    }

    #[inline(always)]
    pub fn hash(key: Key) -> Hash {
        Slots::<L>::hash(key)
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: Hash) {
        self.slots.prefetch(self.address(hash) * Self::BUCKET_SLOTS);
    }

    /// The payload stored for `hash`, or 0.
    #[inline(always)]
    pub fn get(&self, hash: Hash) -> u64 {
        let (bucket, sought) = (self.bucket(self.address(hash)), self.slots.entry(hash, 0));
        let mut found = 0;
        for index in 0..Self::BUCKET_SLOTS {
            let slot = Slots::<L>::read(bucket, index);
            found = select_unpredictable(slot.has_key_of(sought), slot.payload, found);
        }
        found
    }

    /// Stores `payload`, over an earlier one for `hash` or else over the one of least `worth`.
    #[inline(always)]
    pub fn put(&self, hash: Hash, payload: u64, worth: impl Fn(u64) -> u32) {
        const MATCHING: usize = 0;
        const EMPTY: usize = 1;
        let (bucket, entry) = (self.bucket(self.address(hash)), self.slots.entry(hash, payload));
        let mut victim = usize::MAX;
        for index in 0..Self::BUCKET_SLOTS {
            let slot = Slots::<L>::read(bucket, index);
            let rank =
                select_unpredictable(self.slots.is_live(slot), 2 + worth(slot.payload) as usize, EMPTY);
            let rank = select_unpredictable(slot.has_key_of(entry), MATCHING, rank);
            victim = victim.min(rank * Self::BUCKET_SLOTS + index);
        }
        Slots::<L>::write(bucket, victim % Self::BUCKET_SLOTS, entry);
        if self.buckets.load(Relaxed) < self.max_buckets && victim / Self::BUCKET_SLOTS > EMPTY {
            self.grow();
        }
    }

    /// A product's best bits are its highest, and growth takes an address's bits from the lowest.
    #[inline(always)]
    fn address(&self, hash: Hash) -> usize {
        let buckets = self.buckets.load(Relaxed);
        let mask = usize::MAX >> (buckets - 1).leading_zeros();
        let wide = hash.mixed.swap_bytes() as usize & mask;
        select_unpredictable(wide < buckets, wide, wide & (mask >> 1))
    }

    #[inline(always)]
    fn bucket(&self, address: usize) -> &[AtomicU64] {
        self.slots.range(address * Self::BUCKET_SLOTS, Self::BUCKET_SLOTS)
    }

    /// A race with a writer can lose an entry but not falsify one: both halves of a split bucket
    /// imply the same hash bits.
    #[cold]
    fn grow(&self) {
        let Ok(mut touched) = self.touched.try_lock() else { return };
        let before = self.buckets.load(Relaxed);
        let after = (before + SPLITS_PER_OVERFLOW).min(self.max_buckets);
        for address in before..after {
            let bit = 1 << address.ilog2();
            let (old, new) = (self.bucket(address - bit), self.bucket(address));
            for index in 0..Self::BUCKET_SLOTS {
                let slot = Slots::<L>::read(old, index);
                let moves = Slots::<L>::stored_hash(slot).swap_bytes() as usize & bit != 0;
                Slots::<L>::write(new, index, select_unpredictable(moves, slot, Slot::default()));
                Slots::<L>::write(old, index, select_unpredictable(moves, Slot::default(), slot));
            }
        }
        self.buckets.store(after, Relaxed);
        *touched = after.max(*touched);
    }
}
