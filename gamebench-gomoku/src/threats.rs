//! Threats to win, and every move that might answer them.

use gamebench_core::Player;
use gamebench_core::host::Point;

use crate::geometry::Line;
use crate::point_set::PointSet;
use crate::shapes::Shape;
use crate::{Gomoku, PAIRS_TO_WIN, RuleSet};

impl Gomoku {
    /// Whether `player` may have a move that wins at once: a quick test before `winning_points`.
    #[inline(always)]
    pub(crate) fn is_close_to_winning(&self, player: Player) -> bool {
        self.shapes.any(player, Shape::Five) || self.capture_lines(player) != 0
    }

    /// The lines on which `player` can capture, if one move might bring the fifth pair.
    #[inline(always)]
    fn capture_lines(&self, player: Player) -> u128 {
        let lines = self.shapes.line_set(player, Shape::Capture);
        // A move takes at most two pairs on a line.
        let is_enough = self.pairs(player) + 2 >= PAIRS_TO_WIN || lines & lines.wrapping_sub(1) != 0;
        if is_enough { lines } else { 0 }
    }

    #[inline]
    fn takes_fifth_pair(&self, point: Point, player: Player) -> bool {
        self.pairs(player) + self.stones.pairs_taken(point, player) >= PAIRS_TO_WIN
    }

    /// Visits the points where `player` would win at once, while no five is pending, until `visit`
    /// returns true. One may come twice.
    #[inline(always)]
    pub(crate) fn any_winning_point(&self, player: Player, mut visit: impl FnMut(Point) -> bool) -> bool {
        if !self.rules.set.has_captures() {
            return self.shapes.points(player, Shape::Five).any(visit);
        }
        let mut fives = self.shapes.points(player, Shape::Five);
        fives.any(|point| self.is_allowed(point, player) && self.is_five_final(point, player) && visit(point))
            || self.capture_lines(player) != 0
                && self.shapes.points(player, Shape::Capture).any(|point| {
                    self.takes_fifth_pair(point, player) && self.is_allowed(point, player) && visit(point)
                })
    }

    #[inline(always)]
    pub(crate) fn winning_point(&self, player: Player) -> Option<Point> {
        if !self.is_close_to_winning(player) {
            None
        } else if self.rules.set.has_captures() {
            self.winning_point_with_captures(player)
        } else {
            self.shapes.points(player, Shape::Five).next()
        }
    }

    fn winning_point_with_captures(&self, player: Player) -> Option<Point> {
        let mut found = None;
        self.any_winning_point(player, |point| {
            found = Some(point);
            true
        });
        found
    }

    /// If the opponent threatens to win at once under capture rules, the moves that might stop it,
    /// legal or not. Every other move loses.
    pub(crate) fn answers_to_win(&self) -> Option<PointSet> {
        let mut answers: Option<PointSet> = None;
        self.any_winning_point(self.next.opponent(), |point| {
            let these = self.spoilers(point);
            answers = Some(answers.map_or(these, |others| others & these));
            false
        });
        let mut answers = answers?;
        answers.extend(self.shapes.points(self.next, Shape::Capture));
        answers.extend(self.shapes.points(self.next, Shape::Five));
        Some(answers)
    }

    /// The moves, other than captures and fives, after which the opponent's `point` might not win.
    fn spoilers(&self, point: Point) -> PointSet {
        let (defender, attacker) = (self.next, self.next.opponent());
        let mut points = PointSet::from_iter([point]);
        if !self.rules.set.has_breakable_fives() {
            return points;
        }
        let is_five = !self.takes_fifth_pair(point, attacker);
        for (line, bit) in Line::through(point) {
            let view = self.stones.view(line, attacker).with(bit);
            // Beside a pair that the stone would form, a move makes it capturable or the point forbidden.
            points.extend(line.points(view.pair_ends(bit)));
            if !is_five {
                continue;
            }
            // A stone offered to the five's own capture frees two points, from which to capture back.
            let (ahead, behind) = (view.own & bit << 3 != 0, view.own & bit >> 3 != 0);
            for pair in [(bit << 1 | bit << 2) * u32::from(ahead), (bit >> 1 | bit >> 2) * u32::from(behind)]
            {
                if pair & view.enemy != 0 {
                    points.extend(line.points(pair & view.empty));
                }
            }
            for stone in line.points(view.points(Shape::Row) & !bit) {
                for (across, bit) in Line::through(stone).into_iter().filter(|&(across, _)| across != line) {
                    points.extend(across.points(self.stones.view(across, attacker).pair_ends(bit)));
                }
            }
        }
        if is_five && self.shapes.has(point, attacker, Shape::Capture) {
            // The points that this capture frees may complete a capture of any pair.
            points |= self.stones.of(attacker).grown() & self.stones.empty();
        } else if is_five && self.rules.set == RuleSet::FortyTwo {
            // Any threat to take the fifth pair answers a five.
            if self.pairs(defender) + 1 >= PAIRS_TO_WIN || self.may_capture_after(point) {
                points.extend(self.shapes.points(defender, Shape::Flank));
            }
        }
        points
    }

    /// Whether the side to move has a capture now, or might have once the opponent has played `point`.
    fn may_capture_after(&self, point: Point) -> bool {
        let forms_pair = |&(line, bit): &(Line, u32)| {
            self.stones.view(line, self.next.opponent()).with(bit).pair_ends(bit) != 0
        };
        self.shapes.any(self.next, Shape::Capture) || Line::through(point).iter().any(forms_pair)
    }

    /// Visits the points where `player` may legally make an open four or two crossing fours, until
    /// `visit` returns true. Without captures, such a move wins.
    #[inline(always)]
    pub(crate) fn any_double_four(&self, player: Player, mut visit: impl FnMut(Point) -> bool) -> bool {
        let mut visit = |point| self.is_allowed(point, player) && visit(point);
        if self.shapes.points(player, Shape::OpenFour).any(&mut visit) {
            return true;
        }
        let lines = self.shapes.line_set(player, Shape::Four);
        lines & lines.wrapping_sub(1) != 0
            && self
                .shapes
                .points(player, Shape::Four)
                .any(|point| self.shapes.count(point, player, Shape::Four) > 1 && visit(point))
    }

    /// If the opponent threatens a double four, the points that block every one, legal or not; and
    /// whether it is certain that, of the other moves, only a four puts off the loss.
    pub(crate) fn blocks_of_double_four(&self) -> Option<(PointSet, bool)> {
        let attacker = self.next.opponent();
        let mut blocks: Option<PointSet> = None;
        let mut is_certain = self.double_four_wins(attacker);
        self.any_double_four(attacker, |point| {
            let mut these = PointSet::default();
            let mut count = 0;
            for (line, bit) in Line::through(point) {
                if self.shapes.on(line, attacker, Shape::Four) & bit != 0 {
                    let fives = self.stones.view(line, attacker).fives_after(bit);
                    these.extend(line.points(fives).inspect(|_| count += 1));
                }
            }
            if count > 2 {
                these = PointSet::default();
            }
            these.insert(point);
            blocks = Some(blocks.map_or(these, |others| others & these));
            // A distant stone can turn a false three into a real one, and so make the point a foul.
            is_certain &= !self.rules.set.has_fouls(attacker)
                || self.shapes.count(point, attacker, Shape::OpenThree) < 2;
            false
        });
        blocks.map(|blocks| (blocks, is_certain))
    }

    /// Whether the four that the side to move can make at `point` on `line` prepares another threat,
    /// or has a block that is forbidden.
    #[inline(always)]
    pub(crate) fn is_promising_four(&self, point: Point, line: Line) -> bool {
        let (player, enemy) = (self.next, self.next.opponent());
        let lines = Line::through(point);
        let prospects = |&(other, bit): &(Line, u32)| {
            let on = |shape| self.shapes.on(other, player, shape);
            bit & if other == line {
                on(Shape::OpenFour)
            } else {
                on(Shape::Three) | on(Shape::Four) | on(Shape::Flank)
            }
        };
        let has_forbidden_block = || {
            let blocks = self.stones.view(line, player).fives_after(lines[line.direction()].1);
            line.points(blocks).any(|block| !self.is_allowed(block, enemy))
        };
        lines.iter().fold(0, |any, line| any | prospects(line)) != 0
            || (self.rules.set.has_breakable_fives() || self.rules.set.has_fouls(enemy))
                && has_forbidden_block()
    }

    /// Whether a double four of `player`'s is sure to win. A capture may undo it, and in renju Black
    /// draws by having only fouls left, which takes a crowded board.
    #[inline]
    pub(crate) fn double_four_wins(&self, player: Player) -> bool {
        let far_from_black = || self.stones.empty() - self.stones.of(Player::First).grown().grown();
        !self.rules.set.has_captures()
            && (!self.rules.set.has_fouls(player.opponent()) || far_from_black().len() > 2)
    }
}
