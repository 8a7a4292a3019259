//! Draws by repetition and by a limit on moves.

use crate::value::Key;

/// When a game is drawn by its past. Each part is off unless it is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawRule {
    /// A position that occurs this often, at least twice, is a draw: 3 in chess.
    pub occurrences: Option<u8>,
    /// So many reversible plies in a row are a draw: 100 in chess.
    pub quiet_plies: Option<u32>,
    /// So many plies in all are a draw.
    pub plies: Option<u32>,
}

/// The part of a [`DrawRule`] that has ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// The position has occurred too often.
    Repetition,
    /// Too many plies have been played, in all or since the last irreversible one.
    MoveLimit,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    key: Key,
    quiet_plies: u32,
    /// How often the position has occurred, this time included.
    occurrences: u8,
    /// The plies since it last did, or 0.
    cycle: u32,
}

/// The positions of a game so far, and the [`DrawRule`] that applies to them.
///
/// A board keeps one, tells it of each move, and shows it in [`Board::history`](crate::Board::history),
/// which has an example. Its key then covers the position alone, and the engines allow for the rest.
#[derive(Clone, Debug)]
pub struct History {
    rule: DrawRule,
    now: Visit,
    earlier: Vec<Visit>,
    /// How many of the earlier keys fall in each class, which spares most moves a search for their own.
    classes: [u8; 256],
}

#[inline(always)]
fn class(key: Key) -> usize {
    ((key as u64 ^ (key >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize
}

impl History {
    /// A game that starts from the position with this `key`, after `quiet_plies` reversible plies.
    pub fn new(rule: DrawRule, key: Key, quiet_plies: u32) -> Self {
        Self {
            rule,
            now: Visit { key, quiet_plies, occurrences: 1, cycle: 0 },
            earlier: Vec::new(),
            classes: [0; 256],
        }
    }

    /// A move has led to the position with this `key`. No position from before an irreversible move,
    /// such as a capture, can come again, and it starts the count of quiet plies afresh.
    #[inline(always)]
    pub fn push(&mut self, key: Key, is_irreversible: bool) {
        // A full class stays full, which costs searches but misses nothing.
        let count = &mut self.classes[class(self.now.key)];
        *count = count.saturating_add(1);
        self.earlier.push(self.now);
        let quiet_plies = if is_irreversible { 0 } else { self.now.quiet_plies.saturating_add(1) };
        self.now = Visit { key, quiet_plies, occurrences: 1, cycle: 0 };
        if self.classes[class(key)] == 0 {
            return;
        }
        let last = self.reversible().enumerate().find(|(_, visit)| visit.key == key);
        if let Some((back, visit)) = last {
            (self.now.occurrences, self.now.cycle) = (visit.occurrences.saturating_add(1), back as u32 + 1);
        }
    }

    /// The last move has been taken back. At the start, nothing happens.
    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(before) = self.earlier.pop() {
            let count = &mut self.classes[class(before.key)];
            *count -= u8::from(*count < u8::MAX);
            self.now = before;
        }
    }

    /// Why the game is drawn, if it is.
    #[inline(always)]
    pub fn draw(&self) -> Option<Draw> {
        if self.plies_left() == 0 {
            Some(Draw::MoveLimit)
        } else {
            self.rule
                .occurrences
                .is_some_and(|most| self.now.occurrences >= most.max(2))
                .then_some(Draw::Repetition)
        }
    }

    /// The key of the present position.
    #[inline(always)]
    pub fn key(&self) -> Key {
        self.now.key
    }

    /// The plies since the last irreversible move.
    #[inline(always)]
    pub fn quiet_plies(&self) -> u32 {
        self.now.quiet_plies
    }

    /// The earlier positions that may come again, the latest first.
    #[inline(always)]
    fn reversible(&self) -> impl Iterator<Item = Visit> + use<'_> {
        self.earlier.iter().rev().take(self.now.quiet_plies as usize).copied()
    }

    /// The plies until a move limit, unless an irreversible move comes first.
    #[inline(always)]
    pub(crate) fn plies_left(&self) -> u32 {
        let left = |limit: Option<u32>, played| limit.unwrap_or(u32::MAX).saturating_sub(played);
        left(self.rule.quiet_plies, self.now.quiet_plies)
            .min(left(self.rule.plies, self.earlier.len() as u32))
    }

    /// Whether [`plies_left`](Self::plies_left) is all there is to know of the move limits.
    #[inline(always)]
    pub(crate) fn has_one_limit(&self) -> bool {
        self.rule.quiet_plies.is_none() || self.rule.plies.is_none()
    }

    /// The plies since the position last occurred, if it has and repetition can draw.
    #[inline(always)]
    pub(crate) fn cycle(&self) -> Option<u32> {
        self.rule.occurrences.and(Some(self.now.cycle)).filter(|&cycle| cycle > 0)
    }

    /// Whether coming back to some position, the present one included, would draw at once.
    pub(crate) fn is_near_repetition(&self) -> bool {
        let is_near =
            |most: u8| self.reversible().chain([self.now]).any(|visit| visit.occurrences >= most.max(2) - 1);
        self.rule.occurrences.is_some_and(is_near)
    }

    /// Whether the past makes no difference to the rest of the game.
    #[inline(always)]
    pub(crate) fn is_irrelevant(&self) -> bool {
        self.now.quiet_plies == 0 && self.rule.plies.is_none()
    }
}
