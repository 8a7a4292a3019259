//! How keys and payloads are packed into words.
//!
//! A key passes through a bijection and every bit of it is kept, in the slot or in the slot's address,
//! so an exact key stays exact.

use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::memory::Memory;
use crate::EngineError;
use crate::rules::Key;

/// Odd, so that multiplying by it loses nothing.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
/// The top bits of a hash, which a slot's address must imply.
pub(super) const IMPLIED_BITS: u32 = 8;
const MIN_EPOCH_BITS: u32 = 6;

/// The widths of what a table holds. A slot is one, two or four words, whichever is enough.
pub(crate) trait Layout {
    const KEY_BITS: u32;
    const PAYLOAD_BITS: u32;
}

/// A key, mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hash {
    pub mixed: u64,
    high: u64,
}

/// One slot. The head holds the hash and the epoch; an entry of another epoch counts as empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    head: u64,
    pub payload: u64,
    high: u64,
}

impl Slot {
    #[inline(always)]
    pub fn has_key_of(self, other: Self) -> bool {
        (self.head == other.head) & (self.high == other.high)
    }
}

pub(super) struct Slots<L> {
    memory: Memory,
    epoch: u64,
    layout: PhantomData<fn() -> L>,
}

impl<L: Layout> Slots<L> {
    /// Narrow keys are widened so that their hashes can address any table.
    const HASH_BITS: u32 = if L::KEY_BITS < 40 {
        40
    } else if L::KEY_BITS > 64 {
        64
    } else {
        L::KEY_BITS
    };
    const SPARE_BITS: u32 = 64 + IMPLIED_BITS - Self::HASH_BITS;
    pub const WORDS: usize = if L::KEY_BITS <= 64 && L::PAYLOAD_BITS + MIN_EPOCH_BITS <= Self::SPARE_BITS {
        1
    } else if L::KEY_BITS + L::PAYLOAD_BITS <= 128 {
        2
    } else {
        4
    };
    const PAYLOAD_MASK: u64 = (1 << L::PAYLOAD_BITS) - 1;
    const FIRST_EPOCH: u64 = if Self::WORDS == 1 { 1 << L::PAYLOAD_BITS } else { 1 };
    const EPOCH_MASK: u64 = (1 << Self::SPARE_BITS) - Self::FIRST_EPOCH;

    pub const BYTES: usize = Self::WORDS * size_of::<u64>();

    /// `count` slots, the first `hot` of which are used from the start.
    pub fn new(count: usize, hot: usize) -> Result<Self, EngineError> {
        let memory = count
            .checked_mul(Self::WORDS)
            .and_then(|words| Memory::zeroed(words, hot * Self::WORDS))
            .ok_or_else(|| EngineError::Resources("not enough memory for a table of that size".into()))?;
        Ok(Self { memory, epoch: Self::FIRST_EPOCH, layout: PhantomData })
    }

    /// Empties every slot. Only when the epochs run out are the `used` ones wiped, and true returned.
    pub fn clear(&mut self, used: usize) -> bool {
        self.epoch = (self.epoch + Self::FIRST_EPOCH) & Self::EPOCH_MASK;
        let has_wrapped = self.epoch == 0;
        if has_wrapped {
            self.range(0, used).iter().for_each(|word| word.store(0, Relaxed));
            self.epoch = Self::FIRST_EPOCH;
        }
        has_wrapped
    }

    #[inline(always)]
    pub fn hash(key: Key) -> Hash {
        let high = if L::KEY_BITS > 64 { (key >> 64) as u64 } else { 0 };
        let low = key as u64 ^ high.wrapping_mul(MIXER).rotate_left(32);
        Hash { mixed: low.wrapping_mul(MIXER << (64 - Self::HASH_BITS)), high }
    }

    /// The words of `count` slots.
    #[inline(always)]
    pub fn range(&self, first: usize, count: usize) -> &[AtomicU64] {
        self.memory.words(first * Self::WORDS, count * Self::WORDS)
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        self.memory.prefetch(slot * Self::WORDS);
    }

    /// What a slot holds when it keeps `payload` for `hash`.
    #[inline(always)]
    pub fn entry(&self, hash: Hash, payload: u64) -> Slot {
        Slot { head: (hash.mixed << IMPLIED_BITS) | self.epoch, payload, high: hash.high }
    }

    #[inline(always)]
    pub fn is_live(&self, slot: Slot) -> bool {
        slot.head & Self::EPOCH_MASK == self.epoch
    }

    /// The slot's mixed key, without the bits that its address implies.
    #[inline(always)]
    pub fn stored_hash(slot: Slot) -> u64 {
        (slot.head & !Self::EPOCH_MASK) >> IMPLIED_BITS
    }

    /// The head is stored xored with the other words, so a slot torn by two threads matches nothing.
    #[inline(always)]
    pub fn read(words: &[AtomicU64], index: usize) -> Slot {
        let word = |offset: usize| words[index * Self::WORDS + offset].load(Relaxed);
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
    pub fn write(words: &[AtomicU64], index: usize, Slot { head, payload, high }: Slot) {
        let set = |offset: usize, word| words[index * Self::WORDS + offset].store(word, Relaxed);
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
}
