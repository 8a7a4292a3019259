//! What a player can secure by only ever answering the opponent, after Victor Allis's rules.
//!
//! With an even number of empty cells and the *leader* to move, the *follower* can answer each stone
//! directly on top of it, and so gets every cell of the top row's parity. A column with an odd number
//! of empty cells has one spare at the bottom. Spares come in pairs and answer each other; the leader
//! is assumed to get them all. If the leader then has no line, the follower cannot lose.

use gamebench_core::Value;

use crate::lines::{for_sideways_steps, fours};
use crate::size::Geometry;
use crate::{Bits, Size};

/// A position with the leader to move.
#[derive(Clone, Copy)]
pub(crate) struct Sides<W> {
    pub leader: W,
    pub follower: W,
    /// The follower's threats.
    pub threats: W,
    pub playable: W,
}

/// A lower bound on the follower's score, or -`S::MAX_SCORE`. `IS_EVEN` is the parity of the empty cells.
#[inline(always)]
pub(crate) fn secured_score<S: Size, const IS_EVEN: bool>(
    size: S,
    sides: Sides<S::Bits>,
    target: Value,
) -> Value {
    let Sides { leader, follower, threats, playable } = sides;
    let mut claimed = size.odd_rows() ^ size.cells().when(size.height().is_multiple_of(2));
    let mut applies = true;
    if !IS_EVEN {
        // A threat of the other parity ends its column early, which makes the number even.
        let threat = (threats & !claimed & !playable).first();
        let roof = size.roof() & !(size.roof() - threat);
        claimed = claimed ^ (roof - (roof >> size.height()));
        applies = threat.any();
    }
    claimed = claimed & !playable & !(leader | follower);

    // The game ends when the follower is given a threat's cell, so nothing above it is ever played.
    let endings = threats & claimed;
    let reachable = size.up_to(endings);
    let follower = (follower | claimed) & reachable;
    let leader = reachable ^ follower;

    let (mut leader_lines, mut follower_lines) = (fours(leader, 1), S::Bits::NONE);
    for_sideways_steps(
        size,
        #[inline(always)]
        |step| {
            // A line directly above one of the follower's would be completed too late.
            let lines = fours(follower, step);
            leader_lines = leader_lines | fours(leader, step) & size.up_to(lines);
            follower_lines = follower_lines | lines;
        },
    );

    // The leader can put off the end only by filling the cells that are not at or above a threat.
    let unplayed = (size.cells() ^ reachable).count() + 2 * (endings & reachable).count();
    let mut score = (unplayed >> 1).max(Value::from(follower_lines.any()));
    let rows = (size.height() as i32 + 2 - 2 * target).clamp(0, size.height() as i32) as u32;
    let low_rows = (size.bottom() << rows) - size.bottom();
    score = score.max(if (fours(follower, size.stride()) & low_rows).any() { target } else { 0 });
    if applies && !leader_lines.any() { score } else { -S::MAX_SCORE }
}
