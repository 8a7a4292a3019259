//! Bitboards: sets of squares, with a bit for each.

use gamebench_core::{Key, Player, Rng, Value};

/// The squares of a set, lowest first.
#[inline(always)]
pub fn squares(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        square
    })
}

#[inline(always)]
pub fn count(set: u64) -> Value {
    set.count_ones() as Value
}

/// The square of `set` that has `skipped` others below it, or 64 if there is none.
#[inline(always)]
pub fn nth_square(set: u64, skipped: u32) -> u8 {
    (0..skipped).fold(set, |rest, _| rest & rest.wrapping_sub(1)).trailing_zeros() as u8
}

/// The squares in or beside `set`, on a board of 8 by 8.
#[inline(always)]
pub fn around(set: u64) -> u64 {
    const FILE_A: u64 = 0x0101_0101_0101_0101;
    let row = set | (set & !FILE_A) >> 1 | set << 1 & !FILE_A;
    row | row << 8 | row >> 8
}

/// Whose piece is on `square`.
pub fn owner(pieces: [u64; 2], square: u8) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| pieces[player.index()] >> square & 1 == 1)
}

/// An exact key. The sets share no square and leave one free, so no position is the complement of another.
#[inline(always)]
pub fn packed_key([first, second]: [u64; 2], next: Player) -> Key {
    let key = Key::from(first) << 64 | Key::from(second);
    if next == Player::First { key } else { !key }
}

/// The random number that stands for one feature of a position in a Zobrist hash.
#[inline(always)]
pub fn zobrist(feature: usize) -> u64 {
    // One round leaves neighbouring seeds too much alike.
    Rng::with_seed(Rng::with_seed(feature as u64).u64(..)).u64(..)
}
