//! The scale on which positions are judged.

/// How good a position is: an estimate within ±[`MAX_HEURISTIC`], or a proven result beyond it.
pub type Value = i32;

/// The largest estimate. Engines clamp to it, so that no heuristic can fake a win.
pub const MAX_HEURISTIC: Value = 30_000;

/// The value of a won game. A win in `n` plies is worth `WIN - n`.
pub const WIN: Value = 32_000;

/// The longest line that an engine follows, in plies.
pub const MAX_PLY: usize = 1_000;

/// Within alpha-beta, the value of a win that holds unless a move that the game omitted escapes it.
pub(crate) const LIKELY_WIN: Value = MAX_HEURISTIC + 1;

/// The plies to a proven win, negative for a proven loss.
pub(crate) fn win_in(value: Value) -> Option<i32> {
    (value.abs() > LIKELY_WIN).then(|| value.signum() * (WIN - value.abs()))
}
