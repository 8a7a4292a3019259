//! Counting a finished position.

mod dead;
mod eye_space;
mod fight;
mod groups;
mod reading;
mod set;
mod survey;

use gamebench_core::Player;
use gamebench_core::host::{Point, Scoring};

use crate::cells::{CELLS, Cell, Colour, EDGE, EMPTY, Shape, colour_of};
use crate::rules::{Clauses, Counting, Tax};
use crate::{GoError, Rules};
pub(crate) use dead::Estimate;
use set::Set;
use survey::Survey;

/// Stones on a rectangle of any size, to be counted.
///
/// ```
/// use gamebench_core::host::Point;
/// use gamebench_core::Player;
/// use gamebench_go::{Diagram, Rules};
///
/// let rows = [".x.xo.o.", "xxxxoooo", ".o.xo..."];
/// let diagram = Diagram::new(8, 3, |Point { x, y }| match rows[y as usize].as_bytes()[x as usize] {
///     b'x' => Some(Player::First),
///     b'o' => Some(Player::Second),
///     _ => None,
/// });
/// let dead = diagram.dead_stones()?;
/// assert_eq!(dead, [Point { x: 1, y: 2 }]);
/// assert_eq!(diagram.count(&dead, Rules::Japanese).points, [6.0, 5.0]);
/// # Ok::<(), gamebench_go::GoError>(())
/// ```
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

    /// Estimates which stones are dead, now that both players have passed. The answer depends on
    /// the diagram alone.
    ///
    /// # Errors
    ///
    /// If `(width + 1) * (height + 2)` is over 1,023.
    pub fn dead_stones(&self) -> Result<Vec<Point>, GoError> {
        if self.shape.cell_count() > CELLS {
            return Err(GoError::TooLarge);
        }
        let mut estimate = Estimate::new(self);
        estimate.complete(&|| true);
        Ok(estimate.dead())
    }

    /// Counts the board, without komi and earlier captures. Each of `dead` stands for its whole chain;
    /// points without a stone are ignored.
    ///
    /// Under Japanese rules a group in seki has no territory, and neither is a false eye that its
    /// owner would have to fill.
    pub fn count(&self, dead: &[Point], rules: Rules) -> Scoring {
        let Clauses { counting, tax, .. } = rules.clauses();
        let marked = Set::of(self.shape, dead.iter().filter_map(|&point| self.shape.cell(point)));
        let dead = self.chains_at(marked.iter());
        let survey = Survey::new(self, &dead);
        let mut seki = Set::none(self.shape);
        let mut scoring = Scoring { dead: self.points(&dead), ..Scoring::default() };
        for player in Player::BOTH {
            let side = survey.side(colour_of(player));
            let verdict = groups::judge(&side);
            let territory = if tax == Tax::None { side.enclosed() } else { verdict.territory };
            let stones = if counting == Counting::Area { side.stones } else { side.prisoners };
            let group_tax = if tax == Tax::All { 2 * verdict.groups } else { 0 };
            scoring.points[player.index()] = (territory.len() + stones.len()) as f64 - group_tax as f64;
            scoring.territory[player.index()] = self.points(&territory);
            seki = &seki | &verdict.seki;
        }
        Scoring { marks: vec![("seki", self.points(&seki))], ..scoring }
    }

    fn cells_of(&self, colour: Colour) -> Set {
        Set::of(self.shape, self.shape.cells().filter(|&cell| self.colours[cell] == colour))
    }

    /// The whole chains of the stones among `cells`.
    fn chains_at(&self, cells: impl IntoIterator<Item = Cell>) -> Set {
        let stones = Set::of(self.shape, cells.into_iter().filter(|&cell| self.colours[cell] != EMPTY));
        stones.spread(|from, to| self.colours[from] == self.colours[to])
    }

    fn points(&self, set: &Set) -> Vec<Point> {
        set.iter().map(|cell| self.shape.point(cell)).collect()
    }
}
