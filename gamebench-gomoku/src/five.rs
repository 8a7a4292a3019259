//! Fives, and the captures that answer them.

use arrayvec::ArrayVec;
use gamebench_core::Player;
use gamebench_core::host::Point;

use crate::geometry::Line;
use crate::point_set::PointSet;
use crate::shapes::{Shape, runs_of_five};
use crate::stones::{Stones, Taken};
use crate::{Ending, Gomoku, PAIRS_TO_WIN, RuleSet};

impl Gomoku {
    /// The stones of the rows that won the game; none if it did not end so.
    pub fn winning_line(&self) -> Vec<Point> {
        match self.ending {
            Some(Ending::Five(winner)) => self.row_stones(winner),
            _ => Vec::new(),
        }
    }

    /// The stones of a five that the side to move must now answer with a capture.
    pub fn pending_five(&self) -> Option<Vec<Point>> {
        self.is_five_pending().then(|| self.row_stones(self.next.opponent()))
    }

    /// The captures that answer a [pending five](Self::pending_five). Every other move loses.
    pub fn five_breakers(&self) -> Vec<Point> {
        let mut points = Vec::new();
        if self.is_five_pending() {
            self.answers_to_five().collect::<PointSet>().for_each(|point| points.push(point));
        }
        points
    }

    fn row_stones(&self, player: Player) -> Vec<Point> {
        let mut points = Vec::new();
        self.shapes.set(player, Shape::Row).for_each(|point| points.push(point));
        points
    }

    #[inline]
    pub(crate) fn is_five_pending(&self) -> bool {
        self.ending.is_none() && self.shapes.any(self.next.opponent(), Shape::Row)
    }

    /// The moves with which the side to move survives the opponent's five. One may come twice.
    pub(crate) fn answers_to_five(&self) -> impl Iterator<Item = Point> {
        let captures = self.shapes.points(self.next, Shape::Capture);
        captures.filter(|&point| {
            self.is_answer(
                &self.stones,
                point,
                self.next,
                self.shapes.lines(self.next.opponent(), Shape::Row),
            )
        })
    }

    /// Whether `defender` has a legal capture at `point` that answers the fives, which are `rows`.
    #[inline(always)]
    fn is_answer(
        &self,
        stones: &Stones,
        point: Point,
        defender: Player,
        mut rows: impl Iterator<Item = (Line, u32)>,
    ) -> bool {
        let is_broken = |(row, mut left): (Line, u32)| {
            for (line, bit) in Line::through(point) {
                for stone in line.points(stones.view(line, defender).captured_by(bit)) {
                    let (crossing, bit) = Line::through(stone)[row.direction()];
                    left &= if crossing == row { !bit } else { !0 };
                }
            }
            runs_of_five(left) == 0
        };
        match self.rules.set {
            RuleSet::FortyTwo => {
                self.pairs(defender) + stones.pairs_taken(point, defender) >= PAIRS_TO_WIN
                    || rows.all(is_broken)
            }
            RuleSet::Captures => rows.all(is_broken) && !stones.has(point, defender, Shape::IntoCapture),
            _ => false,
        }
    }

    /// Whether the five that `player` can make at `point` would win at once.
    #[inline]
    pub(crate) fn is_five_final(&self, point: Point, player: Player) -> bool {
        if !self.rules.set.has_breakable_fives() {
            return true;
        }
        // Unless a pair can be captured now or the stone forms one, there is no answer to look for.
        let mut exposed = 0;
        for (line, bit) in Line::through(point) {
            exposed |= self.stones.view(line, player).with(bit).swapped().points(Shape::Capture);
        }
        let has_captures = exposed != 0
            || self.shapes.any(player.opponent(), Shape::Capture)
            || self.shapes.has(point, player, Shape::Capture);
        !has_captures || !self.could_be_answered(point, player)
    }

    fn could_be_answered(&self, point: Point, player: Player) -> bool {
        let defender = player.opponent();
        let captures = self.shapes.has(point, player, Shape::Capture);
        let taken = if captures { self.stones.captured_by(point, player) } else { Taken::new() };
        let mut after = self.stones.clone();
        after.toggle(point, player);
        taken.iter().for_each(|&stone| after.toggle(stone, defender));

        let mut rows = ArrayVec::<_, 4>::new();
        // A capture that the stone has made possible is on one of its lines, or on a point that it has freed.
        let mut new_captures = ArrayVec::<_, 4>::new();
        for (line, bit) in Line::through(point) {
            if self.shapes.on(line, player, Shape::Five) & bit != 0 {
                rows.push((line, after.view(line, player).own));
            }
            let new = after.view(line, defender).points(Shape::Capture)
                & !self.shapes.on(line, defender, Shape::Capture);
            new_captures.push((line, new));
        }
        let new = new_captures.iter().flat_map(|&(line, mask)| line.points(mask));
        let old = self.shapes.points(defender, Shape::Capture).filter(|&old| old != point);
        old.chain(new)
            .chain(taken)
            .any(|answer| self.is_answer(&after, answer, defender, rows.iter().copied()))
    }
}
