//! What the frontends show.

use gamebench_core::host::{Point, StoneBoard, Unit};
use gamebench_core::{Appearance, Board, Cell, Counter, Grid, Look, Mark, Notation, Player, Surface};

use crate::board::Ban;
use crate::rules::{Counting, Ko, Tax};
use crate::{Ending, Go, handicap};

const NAMES: [&str; 2] = ["Black", "White"];

impl Go {
    fn grid(&self) -> Grid {
        let (width, height) = self.dimensions();
        let mut grid = Grid::new(Surface::Intersections, width.into(), height.into(), |x, y| {
            let point = Point { x: x as u8, y: y as u8 };
            let action = self.move_at(point).map(|mv| self.format_move(mv));
            Cell { piece: self.stone_at(point), action, ..Cell::default() }
        });
        for (Point { x, y }, mark) in self.marks() {
            grid.rows[usize::from(y)][usize::from(x)].marks.push(mark);
        }
        grid.labelled(self.column_letters(), (1..=height).rev())
    }

    fn marks(&self) -> Vec<(Point, Mark)> {
        let shape = self.chains.shape;
        let stars = handicap::star_points(self.settings.width, self.settings.height);
        let mut marks: Vec<_> = stars.into_iter().map(|point| (point, Mark::Star)).collect();
        marks.extend(self.last_move().and_then(|mv| self.point_of(mv)).map(|point| (point, Mark::LastMove)));
        let black_gained =
            self.history.last().is_some_and(|before| before.captures[0] < self.state.captures[0]);
        let captured = Mark::Captured(if black_gained { Player::Second } else { Player::First });
        marks.extend(self.last_captured().iter().map(|&cell| (shape.point(cell.into()), captured.clone())));
        match self.ending() {
            None => marks.extend(shape.cells().filter_map(|cell| {
                let ban = self.ban(cell).filter(|&ban| ban != Ban::Occupied)?;
                Some((shape.point(cell), Mark::Forbidden(ban.reason().into())))
            })),
            Some(Ending::Passes | Ending::LosingCycle(_)) => {
                let score = self.score();
                marks.extend(score.dead.iter().map(|&point| (point, Mark::Dead)));
                for (player, territory) in Player::BOTH.into_iter().zip(&score.territory) {
                    marks.extend(territory.iter().map(|&point| (point, Mark::Territory(player))));
                }
            }
            Some(_) => {}
        }
        marks
    }

    fn count_in_parts(&self, player: Player) -> String {
        let score = self.score();
        let territory = score.territory[player.index()].len();
        let komi = if player == Player::Second { self.settings.komi() } else { 0.0 };
        let for_handicap = if player == Player::Second { self.compensation() - komi } else { 0.0 };
        let button = if self.state.button == Some(player) { 0.5 } else { 0.0 };
        let rest =
            (score.points[player.index()] - territory as f64 - komi - for_handicap - button).round() as i32;
        let noun = if self.clauses.counting == Counting::Area { "stone" } else { "prisoner" };
        let plural = if rest == 1 { "" } else { "s" };
        let tax = if self.clauses.tax == Tax::All { " after tax" } else { "" };
        let mut text =
            format!("{}: {territory} territory + {rest} {noun}{plural}{tax}", NAMES[player.index()]);
        let extras =
            [(komi, "komi"), (for_handicap.round(), "for the handicap"), (button, "for the first pass")];
        for (points, name) in extras.into_iter().filter(|&(points, _)| points != 0.0) {
            text += &format!(" {} {} {name}", if points < 0.0 { '-' } else { '+' }, points.abs());
        }
        text + "."
    }

    fn describe(&self, ending: Ending) -> String {
        match ending {
            Ending::Passes => {
                let [black, white] = self.score().points;
                // Komi such as 6.3 leaves a rounding error in the difference.
                let margin = (black - white).abs() as f32;
                format!("Black has {black} points and White {white}, a margin of {margin}")
            }
            Ending::LosingCycle(player) => {
                let count = self.describe(Ending::Passes);
                format!("{} repeated a position at a loss of stones. {count}", NAMES[player.index()])
            }
            Ending::Resignation(loser) => format!("{} resigned", NAMES[loser.index()]),
            Ending::Repetition => "a position came back, so there is no result".into(),
        }
    }
}

impl Appearance for Go {
    fn look(&self) -> Look {
        let has_passed = self.state.passes == 1 && !self.is_end_position();
        let passer = NAMES[self.next_player().opponent().index()];
        Look {
            grid: Some(self.grid()),
            player_names: NAMES,
            counters: vec![Counter { name: "captures", values: self.state.captures.map(|n| n as i32) }],
            units: vec![Unit { one: "prisoner", many: "prisoners", goal: None }],
            notice: match self.is_counted() {
                true => Some(Player::BOTH.map(|player| self.count_in_parts(player)).join(" ")),
                false => has_passed.then(|| format!("{passer} passed. Another pass ends the game.")),
            },
            ending: self.ending().map(|ending| self.describe(ending)),
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        let repetition = match self.clauses.ko {
            Ko::Simple => "take a ko straight back",
            Ko::Positional => "bring back an earlier position",
            Ko::Situational => "bring back an earlier position with the same side to move",
        };
        let suicide = match self.clauses.allows_suicide {
            true => "You may give up your own stones in that way, but not",
            false => "You may not leave your own stones without such a point, nor",
        };
        let removal = match self.settings.rules.removes_dead_stones() {
            true => "stones that could not escape capture are taken off",
            false => "every stone on the board then counts as alive",
        };
        let stones = match self.clauses.counting {
            Counting::Territory => "each stone that you have captured",
            Counting::Area => "each of your stones on the board",
        };
        let tax = if self.clauses.tax == Tax::All { ", less two for each group" } else { "" };
        let button =
            if self.clauses.has_button { " The very first pass only earns half a point." } else { "" };
        Some(format!(
            "Take turns to place a stone on an empty point, or pass.{button}\n\
             Stones joined along the lines are captured when no empty point is left next to them.\n\
             {suicide} {repetition}.\n\
             Two passes in a row end the game, and {removal}.\n\
             You score each empty point that you surround and {stones}{tax}. White adds {}, and the higher score wins.",
            self.compensation()
        ))
    }
}
