//! How a position looks.

use std::fmt;

use gamebench_core::host::{Point, Unit};
use gamebench_core::{Appearance, Cell, Counter, Grid, Look, Mark, Notation, Player, Surface};

use crate::rules::{COLOURS, TOURNAMENT_DISTANCE};
use crate::{Gomoku, PAIRS_TO_WIN, Refusal, RuleSet, Rules};

const PAIRS: Unit = Unit { one: "pair", many: "pairs", goal: Some(PAIRS_TO_WIN as i32) };

impl Appearance for Gomoku {
    fn look(&self) -> Look {
        let captures = Counter { name: "captures", values: self.pairs.map(i32::from) };
        Look {
            grid: Some(self.grid()),
            player_names: COLOURS,
            counters: self.rules.set.has_captures().then_some(captures).into_iter().collect(),
            units: vec![PAIRS],
            notice: self.notice(),
            ending: self.ending.map(|ending| ending.to_string()),
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        const FIVE: &str =
            "Take turns to place a stone. Five or more in a row win: across, down or diagonally.";
        const CAPTURE: &str = "Close in exactly two enemy stones between two of yours to capture them. Five captured pairs win too.";
        const DOUBLE_THREE: &str = "Unless it captures, a move may not make two threes that could each become a four with both ends open.";
        let sentences: &[&str] = match self.rules.set {
            RuleSet::Captures => &[
                FIVE,
                CAPTURE,
                "A five does not win yet if the opponent can capture a pair out of it at once.",
                DOUBLE_THREE,
                "You may not complete a pair of your own between two enemy stones.",
            ],
            RuleSet::FortyTwo => &[
                FIVE,
                CAPTURE,
                "A five does not win yet if the opponent can at once capture a pair out of it, or a fifth pair.",
                DOUBLE_THREE,
            ],
            RuleSet::Pente => &[FIVE, CAPTURE, "The first stone goes in the centre."],
            RuleSet::Freestyle => &[FIVE, "Any empty point may be played, and no stone is ever captured."],
            RuleSet::Standard => &[
                "Take turns to place a stone. Exactly five in a row win: across, down or diagonally.",
                "Six or more in a row count for nothing.",
            ],
            RuleSet::Renju => &[
                "Take turns to place a stone. Five in a row win: across, down or diagonally.",
                "Black needs exactly five, and White wins with more too.",
                "Unless it makes five, Black's move may not make two open threes, two fours, or six or more in a row.",
            ],
        };
        let mut text = sentences.join("\n");
        if self.rules.tournament {
            text += &format!(
                "\nBlack's second stone must be {TOURNAMENT_DISTANCE} or more points from the centre."
            );
        }
        Some(text)
    }

    fn move_report(&self, text: &str) -> Option<Vec<String>> {
        let describe = |point, player| self.report(point, player).map(|report| report.describe(self.rules));
        let sentences = self.parse_move(text.trim()).map_err(|error| error.to_string()).and_then(|point| {
            let both = [self.next, self.next.opponent()].map(|player| describe(point, player));
            both.into_iter().collect::<Result<_, _>>().map_err(|refusal| refusal.to_string())
        });
        Some(sentences.unwrap_or_else(|cause| vec![format!("No move: {cause}.")]))
    }
}

impl Gomoku {
    fn grid(&self) -> Grid {
        let rules = self.rules;
        let size = usize::from(rules.size);
        let grid = Grid::new(Surface::Intersections, size, size, |x, y| {
            let point = Point { x: x as u8, y: y as u8 };
            Cell {
                piece: self.stones.at(point),
                action: Some(rules.point_name(point)),
                marks: is_star(rules, point).then_some(Mark::Star).into_iter().collect(),
                ..Cell::default()
            }
        });
        let mut grid = grid.labelled((0..).map(|x| rules.column_name(x)), (0..).map(|y| rules.row_name(y)));

        let mut mark =
            |point: Point, mark| grid.rows[usize::from(point.y)][usize::from(point.x)].marks.push(mark);
        self.last_move().into_iter().for_each(|point| mark(point, Mark::LastMove));
        self.last_captured().iter().for_each(|&point| mark(point, Mark::Captured(self.next)));
        self.winning_line().into_iter().for_each(|point| mark(point, Mark::Winning));
        self.pending_five().into_iter().flatten().for_each(|point| mark(point, Mark::Pending));
        // A notice says that Pente opens in the centre, in place of a mark on every other point.
        for (point, why) in self.forbidden_points().into_iter().filter(|&(_, why)| why != Refusal::NotCentre)
        {
            mark(point, Mark::Forbidden(why.to_string()));
        }
        grid
    }

    fn notice(&self) -> Option<String> {
        if self.is_five_pending() {
            let [defender, owner] = [self.next, self.next.opponent()].map(|player| COLOURS[player.index()]);
            let points = self.rules.point_names(&self.five_breakers()).replace(", ", " or ");
            Some(format!(
                "{owner} has five in a row, but {defender} can still break it by capturing at {points}."
            ))
        } else if self.check(Point { x: 0, y: 0 }) == Err(Refusal::NotCentre) {
            Some(format!("The first move is the centre, {}.", self.rules.point_name(self.rules.centre())))
        } else {
            None
        }
    }
}

fn is_star(rules: Rules, Point { x, y }: Point) -> bool {
    let inset = if rules.size >= 13 { 3 } else { 2 };
    let is_outer = |at| rules.size >= 9 && (at == inset || at == rules.size - 1 - inset);
    let is_middle = |at| rules.size % 2 == 1 && at == rules.size / 2;
    let is_side = (is_outer(x) && is_middle(y)) || (is_middle(x) && is_outer(y));
    (is_outer(x) && is_outer(y)) || (is_middle(x) && is_middle(y)) || (is_side && rules.size >= 17)
}

/// A diagram with coordinates, in which `X` is Black and `O` White.
impl fmt::Display for Gomoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.rules;
        write!(f, "  ")?;
        (0..rules.size).try_for_each(|x| write!(f, "{:>3}", rules.column_name(x)))?;
        for point in rules.points() {
            if point.x == 0 {
                write!(f, "\n{:>2}", rules.row_name(point.y))?;
            }
            let symbol = match self.stones.at(point) {
                Some(Player::First) => 'X',
                Some(Player::Second) => 'O',
                None => '.',
            };
            write!(f, "{symbol:>3}")?;
        }
        Ok(())
    }
}
