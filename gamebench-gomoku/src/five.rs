//! Fives, and the captures that answer them.

use gamebench_core::{Player, Point};

use crate::geometry::Line;
use crate::point_set::PointSet;
use crate::shapes::{Shape, runs_of_five};
use crate::stones::Stones;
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
        let rows = || self.shapes.lines(self.next.opponent(), Shape::Row).map(|(line, _)| line);
        let captures = self.shapes.points(self.next, Shape::Capture);
        captures.filter(move |&point| self.is_answer(&self.stones, point, self.next, rows()))
    }

    /// Whether `defender` has a legal capture at `point` that answers the fives, all of which lie on `rows`.
    fn is_answer(
        &self,
        stones: &Stones,
        point: Point,
        defender: Player,
        mut rows: impl Iterator<Item = Line>,
    ) -> bool {
        let taken = stones.captured_by(point, defender);
        let is_fifth = self.pairs(defender) + taken.len() as u8 / 2 >= PAIRS_TO_WIN;
        match self.rules.set {
            RuleSet::FortyTwo if is_fifth => return true,
            RuleSet::FortyTwo => {}
            RuleSet::Captures if stones.count(point, defender, Shape::IntoCapture) == 0 => {}
            _ => return false,
        }
        rows.all(|row| {
            let places = taken.iter().map(|&stone| Line::through(stone)[row.direction()]);
            let removed = places.fold(0, |bits, (line, bit)| if line == row { bits | bit } else { bits });
            runs_of_five(stones.view(row, defender).enemy & !removed) == 0
        })
    }

    /// Whether the five that `player` can make at `point` would win at once.
    #[inline]
    pub(crate) fn is_five_final(&self, point: Point, player: Player) -> bool {
        if !self.rules.set.has_breakable_fives() {
            return true;
        }
        let lines = Line::through(point);
        let is_exposed = |&(line, bit): &(Line, u32)| {
            self.stones.view(line, player).with(bit).swapped().points(Shape::Capture) != 0
        };
        let has_captures = self.shapes.any(player.opponent(), Shape::Capture)
            || self.shapes.has(point, player, Shape::Capture)
            || lines.iter().any(is_exposed);
        !has_captures || !self.could_be_answered(point, player)
    }

    fn could_be_answered(&self, point: Point, player: Player) -> bool {
        let defender = player.opponent();
        let taken = self.stones.captured_by(point, player);
        let mut after = self.stones.clone();
        after.toggle(point, player);
        taken.iter().for_each(|&stone| after.toggle(stone, defender));

        let rows = Line::through(point).map(|(line, _)| line);
        let new =
            rows.iter().flat_map(|&line| line.points(after.view(line, defender).points(Shape::Capture)));
        let old = self.shapes.points(defender, Shape::Capture).filter(|&old| old != point);
        old.chain(new).chain(taken).any(|answer| self.is_answer(&after, answer, defender, rows.into_iter()))
    }
}
