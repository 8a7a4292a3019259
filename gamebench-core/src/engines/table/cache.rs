//! A table small enough to stay in the processor's cache, where the newest entry always wins.

use std::hint::select_unpredictable;

use super::slots::{Hash, IMPLIED_BITS, Layout, Slots};
use crate::EngineError;
use crate::rules::Key;

pub(crate) struct Cache<L> {
    slots: Slots<L>,
    address_bits: u32,
}

impl<L: Layout> Cache<L> {
    pub fn with_bytes(bytes: usize) -> Result<Self, EngineError> {
        let address_bits = (bytes / Slots::<L>::BYTES).max(1 << IMPLIED_BITS).ilog2();
        Ok(Self { slots: Slots::new(1 << address_bits, 1 << address_bits)?, address_bits })
    }

    pub fn clear(&mut self) {
        self.slots.clear(1 << self.address_bits);
    }

    #[inline(always)]
    pub fn hash(key: Key) -> Hash {
        Slots::<L>::hash(key)
    }

    #[inline(always)]
    fn address(&self, hash: Hash) -> usize {
        (hash.mixed >> (64 - self.address_bits)) as usize
    }

    /// The payload stored for `hash`, or 0.
    #[inline(always)]
    pub fn get(&self, hash: Hash) -> u64 {
        let slot = Slots::<L>::read(self.slots.range(self.address(hash), 1), 0);
        select_unpredictable(slot.has_key_of(self.slots.entry(hash, 0)), slot.payload, 0)
    }

    #[inline(always)]
    pub fn put(&self, hash: Hash, payload: u64) {
        Slots::<L>::write(self.slots.range(self.address(hash), 1), 0, self.slots.entry(hash, payload));
    }
}
