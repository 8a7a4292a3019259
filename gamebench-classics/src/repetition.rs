//! The draw by threefold repetition.

/// Whether the position that `is_same` recognises is here for the third time, in a game of alternate
/// turns. `earlier` are the positions before it, and no move of the last `quiet_plies` was irreversible.
#[inline(always)]
pub fn is_threefold<S>(earlier: &[S], quiet_plies: usize, is_same: impl Fn(&S) -> bool) -> bool {
    const SHORTEST: usize = 8;
    let same_turn = earlier.iter().rev().take(quiet_plies).skip(1).step_by(2);
    quiet_plies >= SHORTEST && same_turn.filter(|state| is_same(state)).nth(1).is_some()
}
