//! What the frontends show.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Appearance, Board, Cell, Counter, Grid, Look, Mark, Notation, Player, Surface};

use crate::board::Ban;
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

    fn describe(&self, ending: Ending) -> String {
        match ending {
            Ending::Passes => {
                let [black, white] = self.score().points;
                format!("Black has {black} points and White {white}")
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
            notice: has_passed.then(|| format!("{passer} passed. Another pass ends the game.")),
            ending: self.ending().map(|ending| self.describe(ending)),
            ..Look::default()
        }
    }
}
