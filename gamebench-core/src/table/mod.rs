//! The transposition table of alpha-beta and the solver.
//!
//! Keys pass through a bijection and every bit is kept, in the slot or in its address, so an exact
//! key stays exact. Threads share the table without locks. It starts small, which keeps short
//! searches in the cache, and splits a few buckets whenever one overflows (linear hashing), so it
//! never pauses to grow.

mod memory;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use memory::Memory;

use crate::{EngineError, Key};

/// The largest table, in MiB.
pub const MAX_TABLE_MB: usize = 1 << 20;

/// Odd, so that multiplying by it loses nothing.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
/// The top bits of a hash, which every bucket's address implies.
const IMPLIED_BITS: u32 = 8;
const FIRST_BUCKETS: usize = 1 << 12;
const SPLITS_PER_OVERFLOW: usize = 32;
const MIN_EPOCH_BITS: u32 = 6;

/// The widths of what a table holds. A slot is one, two or four words, whichever is enough.
pub(crate) trait Layout {
    const KEY_BITS: u32;
    const PAYLOAD_BITS: u32;
}

/// A key, mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hash {
    pub mixed: u64,
    high: u64,
}

/// One slot. The head holds the hash and the epoch; an entry of another epoch counts as empty.
#[derive(Clone, Copy)]
struct Slot {
    head: u64,
    payload: u64,
    high: u64,
}

pub(crate) struct Table<L> {
    memory: Memory,
    buckets: AtomicUsize,
    max_buckets: usize,
    /// The most buckets in use since the last wipe. The lock also keeps growth to one thread.
    touched: Mutex<usize>,
    epoch: u64,
    layout: PhantomData<fn() -> L>,
}

impl<L: Layout> Table<L> {
    /// Narrow keys are widened so that their hashes can address any table.
    const HASH_BITS: u32 = if L::KEY_BITS < 40 {
        40
    } else if L::KEY_BITS > 64 {
        64
    } else {
        L::KEY_BITS
    };
    const SPARE_BITS: u32 = 64 + IMPLIED_BITS - Self::HASH_BITS;
    const WORDS: usize = if L::KEY_BITS <= 64 && L::PAYLOAD_BITS + MIN_EPOCH_BITS <= Self::SPARE_BITS {
        1
    } else if L::KEY_BITS + L::PAYLOAD_BITS <= 128 {
        2
    } else {
        4
    };
    const SLOTS: usize = if Self::WORDS == 4 { 2 } else { 4 };
    const BUCKET_WORDS: usize = Self::SLOTS * Self::WORDS;
    const PAYLOAD_MASK: u64 = (1 << L::PAYLOAD_BITS) - 1;
    const FIRST_EPOCH: u64 = if Self::WORDS == 1 { 1 << L::PAYLOAD_BITS } else { 1 };
    const EPOCH_MASK: u64 = (1 << Self::SPARE_BITS) - Self::FIRST_EPOCH;

    pub fn new(megabytes: usize) -> Result<Self, EngineError> {
        if !(1..=MAX_TABLE_MB).contains(&megabytes) {
            let cause = format!("a table of {megabytes} MiB: its size must be from 1 to {MAX_TABLE_MB} MiB");
            return Err(EngineError::Unsupported(cause));
        }
        let no_memory =
            || EngineError::Resources(format!("not enough memory for a table of {megabytes} MiB"));
        let words = megabytes.checked_mul((1 << 20) / size_of::<u64>()).ok_or_else(no_memory)?;
        Ok(Self {
            memory: Memory::zeroed(words).ok_or_else(no_memory)?,
            buckets: AtomicUsize::new(FIRST_BUCKETS),
            max_buckets: words / Self::BUCKET_WORDS,
            touched: Mutex::new(FIRST_BUCKETS),
            epoch: Self::FIRST_EPOCH,
            layout: PhantomData,
        })
    }

    /// Forgets everything. Only when the epochs run out is memory wiped, and only what they used.
    pub fn clear(&mut self) {
        *self.buckets.get_mut() = FIRST_BUCKETS;
        self.epoch = (self.epoch + Self::FIRST_EPOCH) & Self::EPOCH_MASK;
        if self.epoch == 0 {
            let touched = std::mem::replace(&mut self.touched, Mutex::new(FIRST_BUCKETS));
            let buckets = touched.into_inner().unwrap_or(self.max_buckets);
            self.memory.words(0, buckets * Self::BUCKET_WORDS).iter().for_each(|word| word.store(0, Relaxed));
            self.epoch = Self::FIRST_EPOCH;
        }
    }

    /// Whether `key` is as narrow as the game has declared.
    #[inline(always)]
    pub fn fits(key: Key) -> bool {
        key.checked_shr(L::KEY_BITS).unwrap_or(0) == 0
    }

    #[inline(always)]
    pub fn hash(key: Key) -> Hash {
        let high = if L::KEY_BITS > 64 { (key >> 64) as u64 } else { 0 };
        let low = key as u64 ^ high.wrapping_mul(MIXER).rotate_left(32);
        Hash { mixed: low.wrapping_mul(MIXER << (64 - Self::HASH_BITS)), high }
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: Hash) {
        self.memory.prefetch(Self::address(hash.mixed, self.buckets.load(Relaxed)) * Self::BUCKET_WORDS);
    }

    /// The payload stored for `hash`, or 0.
    #[inline(always)]
    pub fn get(&self, hash: Hash) -> u64 {
        let (bucket, head) = (self.bucket_of(hash), self.head(hash));
        let mut found = 0;
        for index in 0..Self::SLOTS {
            let slot = Self::read(bucket, index);
            let is_match = (slot.head == head) & (slot.high == hash.high);
            found = std::hint::select_unpredictable(is_match, slot.payload, found);
        }
        found
    }

    /// Stores `payload`, over an earlier one for `hash` or else over the one of least `worth`.
    #[inline(always)]
    pub fn put(&self, hash: Hash, payload: u64, worth: impl Fn(u64) -> u32) {
        const MATCHING: usize = 0;
        const EMPTY: usize = 1;
        let (bucket, head) = (self.bucket_of(hash), self.head(hash));
        let mut victim = usize::MAX;
        for index in 0..Self::SLOTS {
            let slot = Self::read(bucket, index);
            let is_match = (slot.head == head) & (slot.high == hash.high);
            let rank =
                std::hint::select_unpredictable(self.is_live(slot), 2 + worth(slot.payload) as usize, EMPTY);
            let rank = std::hint::select_unpredictable(is_match, MATCHING, rank);
            victim = victim.min(rank * Self::SLOTS + index);
        }
        Self::write(bucket, victim % Self::SLOTS, Slot { head, payload, high: hash.high });
        if self.buckets.load(Relaxed) < self.max_buckets && victim / Self::SLOTS > EMPTY {
            self.grow();
        }
    }

    /// A product's best bits are its highest, and growth takes an address's bits from the lowest.
    #[inline(always)]
    fn address(mixed: u64, buckets: usize) -> usize {
        let mask = usize::MAX >> (buckets - 1).leading_zeros();
        let wide = mixed.swap_bytes() as usize & mask;
        std::hint::select_unpredictable(wide < buckets, wide, wide & (mask >> 1))
    }

    #[inline(always)]
    fn bucket(&self, address: usize) -> &[AtomicU64] {
        self.memory.words(address * Self::BUCKET_WORDS, Self::BUCKET_WORDS)
    }

    #[inline(always)]
    fn bucket_of(&self, hash: Hash) -> &[AtomicU64] {
        self.bucket(Self::address(hash.mixed, self.buckets.load(Relaxed)))
    }

    #[inline(always)]
    fn head(&self, hash: Hash) -> u64 {
        (hash.mixed << IMPLIED_BITS) | self.epoch
    }

    #[inline(always)]
    fn is_live(&self, slot: Slot) -> bool {
        slot.head & Self::EPOCH_MASK == self.epoch
    }

    /// The head is stored xored with the other words, so a slot torn by two threads matches nothing.
    #[inline(always)]
    fn read(bucket: &[AtomicU64], index: usize) -> Slot {
        let word = |offset: usize| bucket[index * Self::WORDS + offset].load(Relaxed);
        let first = word(0);
        if Self::WORDS == 1 {
            return Slot { head: first & !Self::PAYLOAD_MASK, payload: first & Self::PAYLOAD_MASK, high: 0 };
        }
        let second = word(1);
        if Self::WORDS == 2 {
            let high = if L::KEY_BITS > 64 { second >> L::PAYLOAD_BITS } else { 0 };
            return Slot { head: first ^ second, payload: second & Self::PAYLOAD_MASK, high };
        }
        let high = word(2);
        Slot { head: first ^ second ^ high, payload: second, high }
    }

    #[inline(always)]
    fn write(bucket: &[AtomicU64], index: usize, Slot { head, payload, high }: Slot) {
        let set = |offset: usize, word| bucket[index * Self::WORDS + offset].store(word, Relaxed);
        if Self::WORDS == 1 {
            set(0, head | payload);
        } else if Self::WORDS == 2 {
            let second = payload | (high << L::PAYLOAD_BITS);
            set(0, head ^ second);
            set(1, second);
        } else {
            set(0, head ^ payload ^ high);
            set(1, payload);
            set(2, high);
        }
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
            for index in 0..Self::SLOTS {
                let slot = Self::read(old, index);
                let moves =
                    ((slot.head & !Self::EPOCH_MASK) >> IMPLIED_BITS).swap_bytes() as usize & bit != 0;
                let empty = Slot { head: 0, payload: 0, high: 0 };
                Self::write(new, index, std::hint::select_unpredictable(moves, slot, empty));
                Self::write(old, index, std::hint::select_unpredictable(moves, empty, slot));
            }
        }
        self.buckets.store(after, Relaxed);
        *touched = after.max(*touched);
    }
}
