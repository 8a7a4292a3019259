//! Which moves the rules refuse, and why.

use gamebench_core::Player;
use gamebench_core::host::Point;
use thiserror::Error;

use crate::geometry::{Line, distance};
use crate::point_set::PointSet;
use crate::rules::TOURNAMENT_DISTANCE;
use crate::shapes::{Shape, runs_of_five, spread};
use crate::stones::Stones;
use crate::{Gomoku, RuleSet};

/// Why a move may not be played.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Refusal {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// There is no such point.
    #[error("the point is off the board")]
    OffBoard,
    /// A stone is there.
    #[error("the point is occupied")]
    Occupied,
    /// The stone and a neighbour would stand between two enemy stones.
    #[error("moving into a capture is forbidden")]
    IntoCapture,
    /// The stone would make two free threes.
    #[error("a double three is forbidden")]
    DoubleThree,
    /// In renju, Black's stone would make two fours.
    #[error("a double four is forbidden")]
    DoubleFour,
    /// In renju, Black's stone would make six or more in a row.
    #[error("an overline is forbidden")]
    Overline,
    /// Pente opens in the centre.
    #[error("the first move must be the centre")]
    NotCentre,
    /// Pente's tournament rule keeps Black's second stone away from the centre.
    #[error("Black's second stone must be three or more points from the centre")]
    NearCentre,
}

impl Gomoku {
    /// Whether the side to move may play `point`.
    ///
    /// # Errors
    ///
    /// Says why not.
    pub fn check(&self, point: Point) -> Result<(), Refusal> {
        if self.ending.is_some() {
            return Err(Refusal::GameOver);
        }
        self.check_for(point, self.next)
    }

    /// Whether the stones allow `player` to play `point`, whoever is to move and even after the end.
    ///
    /// # Errors
    ///
    /// Says why not.
    pub fn check_for(&self, point: Point, player: Player) -> Result<(), Refusal> {
        self.check_empty(point)?;
        self.prohibition(point, player).map_or(Ok(()), Err)
    }

    pub(crate) fn check_empty(&self, point: Point) -> Result<(), Refusal> {
        if !self.rules.contains(point) {
            return Err(Refusal::OffBoard);
        }
        self.stones.at(point).map_or(Ok(()), |_| Err(Refusal::Occupied))
    }

    /// The empty points that the side to move may not play, row by row, each with the reason.
    pub fn forbidden_points(&self) -> Vec<(Point, Refusal)> {
        let mut points = Vec::new();
        if self.ending.is_none() {
            self.forbidden().for_each(|point| points.extend(self.check(point).err().map(|why| (point, why))));
        }
        points
    }

    /// Why `player` may not play the empty `point`, if that is so.
    #[inline]
    pub(crate) fn prohibition(&self, point: Point, player: Player) -> Option<Refusal> {
        let has = |shape| self.shapes.has(point, player, shape);
        match self.rules.set {
            RuleSet::Captures if has(Shape::IntoCapture) => Some(Refusal::IntoCapture),
            RuleSet::Captures | RuleSet::FortyTwo => {
                let is_double = self.shapes.count(point, player, Shape::OpenThree) > 1;
                (is_double && !has(Shape::Capture)).then_some(Refusal::DoubleThree)
            }
            RuleSet::Pente if self.is_pente_opening() && player == Player::First => {
                let away = distance(point, self.rules.centre());
                match self.stone_count {
                    0 => (away > 0).then_some(Refusal::NotCentre),
                    _ => (away < TOURNAMENT_DISTANCE).then_some(Refusal::NearCentre),
                }
            }
            RuleSet::Renju if player == Player::First => foul(&self.stones, point),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn is_allowed(&self, point: Point, player: Player) -> bool {
        self.prohibition(point, player).is_none()
    }

    /// Whether Black's next stone is the first, or the second under the tournament rule.
    #[inline]
    fn is_pente_opening(&self) -> bool {
        let is_second = || self.rules.tournament && self.stones.of(Player::First).len() == 1;
        self.stone_count <= 2 && self.pairs == [0; 2] && (self.stone_count == 0 || is_second())
    }

    /// The empty points that the side to move may not play.
    pub(crate) fn forbidden(&self) -> PointSet {
        let player = self.next;
        let mut forbidden = PointSet::default();
        let mut examine = |point| {
            if !self.is_allowed(point, player) {
                forbidden.insert(point);
            }
        };
        if self.rules.set.has_breakable_fives() || self.rules.set.has_fouls(player) {
            let mut seen = PointSet::default();
            self.shapes.points(player, Shape::OpenThree).for_each(|point| {
                if seen.contains(point) {
                    examine(point);
                }
                seen.insert(point);
            });
        }
        match self.rules.set {
            RuleSet::Captures => forbidden.extend(self.shapes.points(player, Shape::IntoCapture)),
            RuleSet::Pente if self.is_pente_opening() => self.stones.empty().for_each(examine),
            RuleSet::Renju if player == Player::First => {
                self.shapes.points(player, Shape::Four).for_each(&mut examine);
                // An overline joins stones on both sides, and one side has three or more.
                for line in (0..128).map(Line::new) {
                    let view = self.stones.view(line, player);
                    let triples = view.own & view.own >> 1 & view.own >> 2;
                    line.points(view.empty & (triples >> 1 | triples << 3)).for_each(&mut examine);
                }
            }
            _ => {}
        }
        forbidden
    }

    #[inline]
    pub(crate) fn has_legal_move(&self) -> bool {
        let (rules, player) = (self.rules, self.next);
        // The top left corner nearly always settles it: no rule but Pente's opening forbids it while
        // the player has no stone on the top row or the left column.
        let [top, left] = [0, 32].map(|line| self.stones.view(Line::new(line), player));
        (top.empty & 1 != 0 && top.own | left.own == 0)
            || rules.points().any(|point| self.stones.at(point).is_none() && self.is_allowed(point, player))
    }
}

/// Black's foul in renju at the empty `point`. A three counts only if it can legally become an open four.
fn foul(stones: &Stones, point: Point) -> Option<Refusal> {
    let (mut fours, mut threes, mut is_overline) = (0, [0; 4], false);
    let lines = Line::through(point);
    for (direction, (line, bit)) in lines.into_iter().enumerate() {
        let view = stones.view(line, Player::First);
        if (view.own & (bit << 1 | bit << 2 | bit >> 1 | bit >> 2)) == 0 {
            continue;
        }
        if view.points(Shape::Five) & bit != 0 {
            return None;
        }
        is_overline |= spread(runs_of_five(view.own | bit), 5) & bit != 0;
        let is_open_four = view.points(Shape::OpenFour) & bit != 0;
        fours += if is_open_four { 1 } else { view.fives_after(bit).count_ones() };
        threes[direction] = view.open_fours_after(bit);
    }
    if is_overline {
        return Some(Refusal::Overline);
    }
    if fours > 1 {
        return Some(Refusal::DoubleFour);
    }
    if threes.iter().filter(|&&points| points != 0).count() < 2 {
        return None;
    }
    let mut after = stones.clone();
    after.toggle(point, Player::First);
    let makes_open_four = |next| !after.has(next, Player::First, Shape::Five) && foul(&after, next).is_none();
    let mut real =
        lines.iter().zip(threes).filter(|((line, _), points)| line.points(*points).any(makes_open_four));
    real.nth(1).map(|_| Refusal::DoubleThree)
}
