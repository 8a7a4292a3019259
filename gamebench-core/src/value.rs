//! The numbers by which positions are known and judged.

/// How good a position is: an estimate within ±[`MAX_HEURISTIC`], or a proven result beyond it.
pub type Value = i32;

/// What identifies a position: a packed board or a hash of one.
pub type Key = u128;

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

/// The value of a win `ply` plies from the root.
#[inline(always)]
pub(crate) fn win_at(ply: usize) -> Value {
    (WIN - ply as Value).max(LIKELY_WIN + 1)
}

/// The expected result of a heuristic's `value`, from -[`MAX_HEURISTIC`] for a loss to as much for a win.
/// Only on such a scale does a mean make sense.
#[inline(always)]
pub(crate) fn expected_result(value: Value, scale: Value) -> Value {
    // Squaring rounds alike on every platform, which `exp` does not.
    let odds = (0..10)
        .fold(1.0 + (f64::from(value.abs()) / f64::from(scale)).min(20.0) / 1024.0, |odds, _| odds * odds);
    value.signum() * (f64::from(MAX_HEURISTIC) * (odds - 1.0) / (odds + 1.0)) as Value
}
