//! Positions that are set up stone by stone.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{MoveError, Player};
use thiserror::Error;

use crate::{Ending, Gomoku, PAIRS_TO_WIN};

/// Why a position cannot be set up.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SetUpError {
    /// A stone is not on the board.
    #[error("column {}, row {} (from 0 at the top left) is off the board", .0.x, .0.y)]
    OffBoard(Point),
    /// A game in progress cannot have this many captured pairs.
    #[error("these rules allow no game in progress with {0} captured pairs")]
    Pairs(u8),
    /// A diagram has too many or too few points.
    #[error("the diagram has {found} points, and the board {expected}")]
    DiagramSize {
        /// The points in the diagram.
        found: usize,
        /// The points on the board.
        expected: usize,
    },
    /// A diagram has a character that stands for nothing.
    #[error("`{0}` in the diagram is none of X (Black), O (White) and . (empty)")]
    DiagramCharacter(char),
}

impl Gomoku {
    /// Puts stones on points or clears them, and gives the move to `next`. The position is judged as
    /// if the other player had just moved. Earlier moves cannot be undone afterwards.
    ///
    /// # Errors
    ///
    /// If a point is off the board. Nothing changes then.
    pub fn set_stones(
        &mut self,
        changes: &[(Point, Option<Player>)],
        next: Player,
    ) -> Result<(), SetUpError> {
        if let Some(&(point, _)) = changes.iter().find(|&&(point, _)| !self.rules.contains(point)) {
            return Err(SetUpError::OffBoard(point));
        }
        for &(point, stone) in changes {
            if let Some(old) = self.stones.at(point) {
                self.toggle(point, old);
                self.stone_count -= 1;
            }
            if let Some(new) = stone {
                self.toggle(point, new);
                self.stone_count += 1;
            }
        }
        self.next = next;
        self.history.clear();
        self.captured.clear();
        self.ending = if self.pairs(next) >= PAIRS_TO_WIN { Some(Ending::Pairs(next)) } else { self.judge() };
        Ok(())
    }

    /// Sets every point from a diagram, row by row from the top left: `X` is Black, `O` White and `.`
    /// empty, in either letter case. White space is skipped.
    ///
    /// ```
    /// use gamebench_core::{Board, Player, Tactics};
    /// use gamebench_gomoku::{Gomoku, RuleSet, Rules};
    ///
    /// let mut board = Gomoku::new(Rules { size: 5, ..RuleSet::Freestyle.into() })?;
    /// board.set_diagram("..... OO.OO ..... .XXX. .....", Player::Second)?;
    /// assert_eq!(board.tactics(), Tactics::WinsIn(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the diagram does not fit the board. Nothing changes then.
    pub fn set_diagram(&mut self, diagram: &str, next: Player) -> Result<(), SetUpError> {
        let read = |symbol: char| match symbol.to_ascii_uppercase() {
            'X' => Ok(Some(Player::First)),
            'O' => Ok(Some(Player::Second)),
            '.' => Ok(None),
            _ => Err(SetUpError::DiagramCharacter(symbol)),
        };
        let stones: Vec<_> =
            diagram.chars().filter(|c| !c.is_whitespace()).map(read).collect::<Result<_, _>>()?;
        let expected = self.rules.points().count();
        if stones.len() != expected {
            return Err(SetUpError::DiagramSize { found: stones.len(), expected });
        }
        self.set_stones(&self.rules.points().zip(stones).collect::<Vec<_>>(), next)
    }

    /// Sets the pairs that Black and White have captured. Earlier moves cannot be undone afterwards.
    ///
    /// # Errors
    ///
    /// If a number is five or more, or not 0 under rules without captures. Nothing changes then.
    pub fn set_pairs(&mut self, pairs: [u8; 2]) -> Result<(), SetUpError> {
        let most = pairs[0].max(pairs[1]);
        if most >= if self.rules.set.has_captures() { PAIRS_TO_WIN } else { 1 } {
            return Err(SetUpError::Pairs(most));
        }
        self.pairs = pairs;
        self.set_stones(&[], self.next)
    }
}

impl StoneBoard for Gomoku {
    fn dimensions(&self) -> (u8, u8) {
        (self.rules.size, self.rules.size)
    }

    fn move_at(&self, point: Point) -> Option<Point> {
        self.rules.contains(point).then_some(point)
    }

    fn point_of(&self, mv: Point) -> Option<Point> {
        Some(mv)
    }

    fn stone_at(&self, point: Point) -> Option<Player> {
        self.stones.at(self.move_at(point)?)
    }

    fn set_up(&mut self, changes: &[(Point, Option<Player>)], next: Player) -> Result<(), MoveError> {
        self.set_stones(changes, next).map_err(|error| MoveError::Illegal(error.to_string()))
    }

    fn play_foul(&mut self, point: Point) -> Result<(), MoveError> {
        if self.ending.is_some() {
            return Err(MoveError::GameOver);
        }
        self.check_empty(point).map_err(|refusal| MoveError::Illegal(refusal.to_string()))?;
        self.play(point);
        self.set_up(&[], self.next)
    }
}
