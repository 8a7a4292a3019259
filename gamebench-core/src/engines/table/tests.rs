use std::collections::HashMap;

use super::{Cache, Layout, Table};
use crate::rules::Key;
use crate::{EngineError, Rng};

struct Widths<const KEY: u32, const PAYLOAD: u32>;

impl<const KEY: u32, const PAYLOAD: u32> Layout for Widths<KEY, PAYLOAD> {
    const KEY_BITS: u32 = KEY;
    const PAYLOAD_BITS: u32 = PAYLOAD;
}

/// Stores `count` keys that differ in few bits, and returns the share that is still there.
fn fill_and_check<L: Layout>(megabytes: usize, count: usize) -> f64 {
    let table = Table::<L>::new(megabytes).unwrap();
    let mut rng = Rng::with_seed(1);
    let mut stored = HashMap::new();
    let mut key: Key = 0;
    while stored.len() < count {
        key ^= 1 << rng.u32(..L::KEY_BITS);
        let payload = rng.u64(1..1 << L::PAYLOAD_BITS);
        table.put(Table::<L>::hash(key), payload, |_| 0);
        stored.insert(key, payload);
    }
    let mut kept = 0;
    for (&key, &payload) in &stored {
        let found = table.get(Table::<L>::hash(key));
        assert!(found == payload || found == 0);
        kept += usize::from(found != 0);
        let neighbour = key ^ (1 << rng.u32(..L::KEY_BITS));
        assert!(stored.contains_key(&neighbour) || table.get(Table::<L>::hash(neighbour)) == 0);
    }
    kept as f64 / count as f64
}

#[test]
fn keys_stay_exact_and_survive_growth_in_every_layout() {
    assert!(fill_and_check::<Widths<18, 20>>(7, 50_000) > 0.95);
    assert!(fill_and_check::<Widths<49, 17>>(7, 50_000) > 0.95);
    assert!(fill_and_check::<Widths<64, 52>>(7, 50_000) > 0.95);
    assert!(fill_and_check::<Widths<72, 52>>(7, 50_000) > 0.95);
    assert!(fill_and_check::<Widths<128, 52>>(23, 50_000) > 0.85);
}

#[test]
fn a_full_table_stays_within_its_size() {
    let slots = (1 << 20) / 16;
    let kept = fill_and_check::<Widths<64, 52>>(1, 3 * slots);
    assert!(kept > 0.3 && kept <= 1.0 / 3.0, "{kept}");
}

#[test]
fn nothing_returns_when_the_epochs_wrap() {
    type Small = Table<Widths<49, 17>>;
    let mut table = Small::new(1).unwrap();
    (0..20_000).for_each(|key| table.put(Small::hash(key), 1, |_| 0));
    for _ in 0..200 {
        table.clear();
        assert!((0..200).all(|key| table.get(Small::hash(key)) == 0));
    }
}

#[test]
fn absurd_sizes_are_refused() {
    for megabytes in [0, usize::MAX] {
        assert!(matches!(Table::<Widths<64, 52>>::new(megabytes), Err(EngineError::Unsupported(_))));
    }
}

#[test]
fn the_cache_tells_apart_keys_that_share_a_slot() {
    type Narrow = Widths<49, 17>;
    let cache = Cache::<Narrow>::with_bytes(0).unwrap();
    for key in 1..5_000 {
        assert_eq!(cache.get(Table::<Narrow>::hash(key << 30)), 0);
        cache.put(Table::<Narrow>::hash(key << 30), key as u64);
        assert_eq!(cache.get(Table::<Narrow>::hash(key << 30)), key as u64);
    }
}
