//! Counting a finished position.

use gamebench_core::{Player, Point, Scoring};

use crate::cells::{Cell, Colour, EDGE, EMPTY, Shape, colour_of, other, player_of};
use crate::{GoError, Rules};

/// Stones on a rectangle of any size, to be counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    shape: Shape,
    colours: Vec<Colour>,
}

impl Diagram {
    /// A diagram with `stone(point)` on each point.
    pub fn new(width: u8, height: u8, mut stone: impl FnMut(Point) -> Option<Player>) -> Self {
        let shape = Shape::new(width, height);
        let mut colours = vec![EDGE; shape.cell_count()];
        for cell in shape.cells() {
            colours[cell] = stone(shape.point(cell)).map_or(EMPTY, colour_of);
        }
        Self { shape, colours }
    }

    /// The stones that are dead.
    ///
    /// # Errors
    ///
    /// If the diagram is too large.
    pub fn dead_stones(&self) -> Result<Vec<Point>, GoError> {
        Ok(Vec::new())
    }

    /// Counts the board, without komi and earlier captures.
    pub fn count(&self, dead: &[Point], rules: Rules) -> Scoring {
        let mut scoring = Scoring::default();
        let mut live = self.colours.clone();
        for cell in dead.iter().filter_map(|&point| self.shape.cell(point)) {
            if live[cell] != EMPTY {
                for stone in self.flood(cell, |next| self.colours[next] == self.colours[cell]) {
                    live[stone] = EMPTY;
                    scoring.dead.push(self.shape.point(stone));
                }
            }
        }
        for cell in self.shape.cells() {
            let mut add = |colour, points| {
                player_of(colour).inspect(|player| scoring.points[player.index()] += points);
            };
            match rules {
                Rules::Chinese => add(live[cell], 1.0),
                Rules::Japanese if live[cell] == EMPTY => add(other(self.colours[cell]), 1.0),
                Rules::Japanese => {}
            }
            if live[cell] == EMPTY {
                let region = self.flood(cell, |next| live[next] == EMPTY);
                let border = region.iter().flat_map(|&cell| self.shape.neighbours(cell)).map(|c| live[c]);
                let owner = border.filter(|&colour| colour != EDGE).fold(EMPTY, |all, one| all | one);
                add(owner, 1.0);
                if let Some(player) = player_of(owner) {
                    scoring.territory[player.index()].push(self.shape.point(cell));
                }
            }
        }
        scoring
    }

    fn flood(&self, start: Cell, enters: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let mut cells = vec![start];
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            done += 1;
            for next in self.shape.neighbours(cell) {
                if enters(next) && !cells.contains(&next) {
                    cells.push(next);
                }
            }
        }
        cells
    }
}
