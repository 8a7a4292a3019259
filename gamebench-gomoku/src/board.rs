//! A position, and how a move changes it.

use std::fmt;

use gamebench_core::cpu::Cpu;
use gamebench_core::host::Point;
use gamebench_core::{Key, Outcome, Player, dispatch};

use crate::geometry::{MAX_POINTS, point_index};
use crate::shapes::Shape;
use crate::stones::{ShapeMap, Stones};
use crate::{PAIRS_TO_WIN, Refusal, RuleSet, Rules, RulesError};

/// A position under any of the [`Rules`]. A move is a [`Point`], and `First` is Black.
#[derive(Clone)]
pub struct Gomoku {
    pub(crate) rules: Rules,
    pub(crate) stones: Stones,
    pub(crate) shapes: ShapeMap,
    pub(crate) next: Player,
    pub(crate) pairs: [u8; 2],
    pub(crate) stone_count: u16,
    pub(crate) ending: Option<Ending>,
    stone_hash: u64,
    /// Each move since the start or the set-up, with the number of stones that it captured.
    pub(crate) history: Vec<(Point, u8)>,
    /// The stones that those moves captured, in order.
    pub(crate) captured: Vec<Point>,
    /// The vector instructions in use.
    pub(crate) cpu: Cpu,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// This player has five in a row.
    Five(Player),
    /// This player has captured five pairs.
    Pairs(Player),
    /// The side to move has no legal move: a draw.
    NoMove,
}

impl Ending {
    /// Who won, if anyone.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        match self {
            Self::Five(player) | Self::Pairs(player) => Outcome::Win(player),
            Self::NoMove => Outcome::Draw,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Five(_) => "five in a row",
            Self::Pairs(_) => "five pairs captured",
            Self::NoMove => "no legal move is left",
        })
    }
}

/// A fixed random number for each stone, from the SplitMix64 sequence.
static STONE_HASHES: [[u64; 2]; MAX_POINTS] = {
    let mut hashes = [[0; 2]; MAX_POINTS];
    let mut index = 0;
    while index < 2 * MAX_POINTS {
        let mut bits = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        hashes[index / 2][index % 2] = bits ^ bits >> 31;
        index += 1;
    }
    hashes
};

impl Gomoku {
    /// The empty board.
    ///
    /// # Errors
    ///
    /// If the size is out of range, or an option does not go with the rule set.
    pub fn new(rules: Rules) -> Result<Self, RulesError> {
        rules.check().map(|()| Self::empty(rules))
    }

    pub(crate) fn empty(rules: Rules) -> Self {
        Self {
            rules,
            stones: Stones::new(rules),
            shapes: ShapeMap::EMPTY,
            next: rules.opens,
            pairs: [0; 2],
            stone_count: 0,
            ending: None,
            stone_hash: 0,
            history: Vec::new(),
            captured: Vec::new(),
            cpu: Cpu::best(),
        }
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The pairs that `player` has captured.
    #[inline]
    pub fn pairs(&self, player: Player) -> u8 {
        self.pairs[player.index()]
    }

    /// How the game ended, if it has.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The last move since the start or the set-up.
    #[inline]
    pub fn last_move(&self) -> Option<Point> {
        self.history.last().map(|&(point, _)| point)
    }

    /// The stones that the last move captured.
    #[inline]
    pub fn last_captured(&self) -> &[Point] {
        let count = self.history.last().map_or(0, |&(_, count)| usize::from(count));
        &self.captured[self.captured.len() - count..]
    }

    /// Plays `point` for the side to move, and returns the stones that it captured.
    ///
    /// # Errors
    ///
    /// Says why the rules refuse the move. Nothing changes then.
    pub fn try_play(&mut self, point: Point) -> Result<&[Point], Refusal> {
        self.check(point)?;
        self.play(point);
        Ok(self.last_captured())
    }

    #[inline]
    pub(crate) fn hash(&self) -> Key {
        let counts = u64::from(self.pairs[0]) << 8 | u64::from(self.pairs[1]) << 1 | self.next as u64;
        Key::from(self.stone_hash ^ counts)
    }

    /// Adds the stone, or removes it if it is there. The caller keeps `stone_count`.
    #[inline(never)]
    pub(crate) fn toggle(&mut self, point: Point, player: Player) {
        self.stone_hash ^= STONE_HASHES[point_index(point)][player.index()];
        let Self { stones, shapes, rules, .. } = self;
        dispatch!(self.cpu, vectors simd => shapes.toggle(simd, stones, point, player, rules.set.has_captures()));
    }

    pub(crate) fn play(&mut self, point: Point) {
        let mover = self.next;
        let captures =
            self.shapes.any(mover, Shape::Capture) && self.shapes.has(point, mover, Shape::Capture);
        let count = if captures { self.capture(point) } else { 0 };
        self.toggle(point, mover);
        self.stone_count += 1;
        self.history.push((point, count));
        self.next = mover.opponent();
        self.ending = self.judge();
    }

    fn capture(&mut self, point: Point) -> u8 {
        let taken = self.stones.captured_by(point, self.next);
        for &stone in &taken {
            self.toggle(stone, self.next.opponent());
        }
        self.captured.extend_from_slice(&taken);
        self.stone_count -= taken.len() as u16;
        self.pairs[self.next.index()] += taken.len() as u8 / 2;
        taken.len() as u8
    }

    pub(crate) fn take_back(&mut self) {
        let Some((point, count)) = self.history.pop() else { return };
        let victim = self.next;
        self.next = victim.opponent();
        self.ending = None;
        self.toggle(point, self.next);
        for _ in 0..count {
            if let Some(stone) = self.captured.pop() {
                self.toggle(stone, victim);
            }
        }
        self.stone_count = self.stone_count + u16::from(count) - 1;
        self.pairs[self.next.index()] -= count / 2;
    }

    /// Whether the game is over, now that the opponent of the side to move has moved.
    #[inline]
    pub(crate) fn judge(&self) -> Option<Ending> {
        let (waiting, mover) = (self.next, self.next.opponent());
        let has_all_pairs = self.pairs(mover) >= PAIRS_TO_WIN;
        if self.shapes.any(waiting, Shape::Row) && !(has_all_pairs && self.rules.set == RuleSet::FortyTwo) {
            Some(Ending::Five(waiting))
        } else if has_all_pairs {
            Some(Ending::Pairs(mover))
        } else if self.shapes.any(mover, Shape::Row) && self.answers_to_five().next().is_none() {
            Some(Ending::Five(mover))
        } else if self.has_legal_move() {
            None
        } else {
            Some(Ending::NoMove)
        }
    }
}

impl From<RuleSet> for Gomoku {
    /// The empty board of the usual size.
    fn from(set: RuleSet) -> Self {
        Self::empty(set.into())
    }
}

impl Default for Gomoku {
    fn default() -> Self {
        RuleSet::default().into()
    }
}

/// Boards are equal when they hold the same position, however it came about.
impl PartialEq for Gomoku {
    fn eq(&self, other: &Self) -> bool {
        (self.rules, self.next, self.pairs, self.stone_count, self.ending, self.stone_hash)
            == (other.rules, other.next, other.pairs, other.stone_count, other.ending, other.stone_hash)
            && self.stones == other.stones
            && self.shapes == other.shapes
    }
}

impl Eq for Gomoku {}

impl fmt::Debug for Gomoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {} to move and pairs {:?}\n{self}", self.rules.set, self.next, self.pairs)
    }
}
