//! Lines of four in a set of cells, for all cells at once.

use crate::size::Geometry;
use crate::{Bits, Size};

/// The step from a cell to the next of a line: up, and then the three that go right.
#[inline(always)]
pub(crate) fn steps(size: impl Size) -> [u32; 4] {
    [1, size.stride(), size.stride() - 1, size.stride() + 1]
}

/// Calls `visit` with each step that goes right. A loop here would stop the one over lanes from
/// becoming vector code whenever its body is large.
#[inline(always)]
pub(crate) fn for_sideways_steps(size: impl Size, mut visit: impl FnMut(u32)) {
    let [_, right, falling, rising] = steps(size);
    visit(right);
    visit(falling);
    visit(rising);
}

/// The first cells of the lines of four within `set` that go by `step`.
#[inline(always)]
pub(crate) fn fours<W: Bits>(set: W, step: u32) -> W {
    let pairs = set & set >> step;
    pairs & pairs >> (2 * step)
}

/// The first cells of the lines that go by `step` and hold a cell of `set`, on or off the board.
#[inline(always)]
pub(crate) fn touching<W: Bits>(set: W, step: u32) -> W {
    let pairs = set | set >> step;
    pairs | pairs >> (2 * step)
}

/// The same for the lines that hold two or more.
#[inline(always)]
pub(crate) fn holding_two<W: Bits>(set: W, step: u32) -> W {
    let (both, either) = (set & set >> step, set | set >> step);
    both | both >> (2 * step) | either & either >> (2 * step)
}

#[inline(always)]
pub(crate) fn has_four<S: Size>(size: S, set: S::Bits) -> bool {
    let [up, right, falling, rising] = steps(size);
    (fours(set, up) | fours(set, right) | fours(set, falling) | fours(set, rising)).any()
}

/// The cells of every line of four within `set`.
pub(crate) fn cells_of_fours<S: Size>(size: S, set: S::Bits) -> S::Bits {
    let spread = |cells, step| (0..4).fold(cells, |cells, place| cells | fours(set, step) << (place * step));
    steps(size).into_iter().fold(S::Bits::NONE, spread)
}

/// The bits, filled or not and on the board or not, that complete a line of four with `stones`.
#[inline(always)]
pub(crate) fn completions<S: Size>(size: S, stones: S::Bits) -> S::Bits {
    let [_, right, falling, rising] = steps(size);
    (stones << 1 & stones << 2 & stones << 3)
        | sideways_completions(stones, right)
        | sideways_completions(stones, falling)
        | sideways_completions(stones, rising)
}

#[inline(always)]
fn sideways_completions<W: Bits>(stones: W, step: u32) -> W {
    let (before, after) = (stones << step, stones >> step);
    let two_before = before & stones << (2 * step);
    let two_after = after & stones >> (2 * step);
    two_before & (stones << (3 * step) | after) | two_after & (stones >> (3 * step) | before)
}

/// The empty cells where `stones` would win.
#[inline(always)]
pub(crate) fn threats<S: Size>(size: S, stones: S::Bits, filled: S::Bits) -> S::Bits {
    completions(size, stones) & size.cells() & !filled
}

/// The `playable` cells after which an opponent with these `threats` cannot win at once.
#[inline(always)]
pub(crate) fn safe_cells<W: Bits>(playable: W, threats: W) -> W {
    let urgent = playable & threats;
    let candidates = if urgent.any() { urgent.when(urgent == urgent.first()) } else { playable };
    candidates & !(threats >> 1)
}
