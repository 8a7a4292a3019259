//! How a game ends, and who has won it.

use std::sync::Arc;

use gamebench_core::host::{Point, Scoring, StoneBoard};
use gamebench_core::{Player, Value};

use crate::cells::{BLACK, EDGE, EMPTY, WHITE};
use crate::{Diagram, Go, GoError, Rules};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Both players passed, and the game is counted.
    Passes,
    /// This player resigned.
    Resignation(Player),
    /// Under Japanese rules a position came back. There is no result, which counts as a draw.
    Repetition,
}

impl Go {
    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.state.ending
    }

    /// The stones alone.
    pub fn diagram(&self) -> Diagram {
        Diagram::new(self.settings.width, self.settings.height, |point| self.stone_at(point))
    }

    /// The count, as if the game ended here. The dead stones are estimated unless they have been
    /// [corrected](Self::set_dead_stones), and the same stones always get the same estimate.
    pub fn score(&self) -> &Scoring {
        self.count.get_or_init(|| {
            // Every board that can be played on is small enough for the estimate.
            Arc::new(self.score_with(&self.diagram().dead_stones().unwrap_or_default()))
        })
    }

    /// The count with the chains at `dead` taken as dead. Points without a stone are ignored.
    pub fn score_with(&self, dead: &[Point]) -> Scoring {
        let mut scoring = self.diagram().count(dead, self.settings.rules);
        if self.settings.rules == Rules::Japanese {
            for player in Player::BOTH {
                scoring.points[player.index()] += f64::from(self.captures(player));
            }
        }
        scoring.points[Player::Second.index()] += self.compensation();
        scoring
    }

    /// Settles which chains are dead, and with that the winner, until a move is undone or play resumes.
    ///
    /// # Errors
    ///
    /// If two passes have not ended the game, or a point holds no stone.
    pub fn set_dead_stones(&mut self, dead: &[Point]) -> Result<(), GoError> {
        if self.ending() != Some(Ending::Passes) {
            return Err(GoError::NotCounting);
        }
        if let Some(&point) = dead.iter().find(|&&point| self.stone_at(point).is_none()) {
            return Err(GoError::NoStone(point));
        }
        self.count = Arc::new(self.score_with(dead)).into();
        Ok(())
    }

    /// Goes on with a game that passes have ended. It takes two more to end it again.
    ///
    /// # Errors
    ///
    /// If two passes have not ended the game.
    pub fn resume(&mut self) -> Result<(), GoError> {
        if self.ending() != Some(Ending::Passes) {
            return Err(GoError::NotCounting);
        }
        self.reopen();
        Ok(())
    }

    pub(crate) fn reopen(&mut self) {
        if self.state.ending.take().is_some() {
            self.state.recent = [None; 2];
        }
        self.count.take();
    }

    /// What White gets on top of the board: the komi and, where stones count, a point for each
    /// handicap stone.
    pub(crate) fn compensation(&self) -> f64 {
        let for_handicap = if self.settings.rules == Rules::Chinese { self.handicap_stones } else { 0 };
        self.settings.komi() + f64::from(for_handicap)
    }

    /// Black's lead in tenths of a point, if each side keeps its stones and the points that it alone
    /// touches, and half of any chain in atari is lost.
    pub(crate) fn rough_lead(&self) -> Value {
        let chains = &self.chains;
        let sign = |colour| Value::from(colour == BLACK) - Value::from(colour == WHITE);
        let worth = |cell| match chains.colour(cell) {
            EMPTY => {
                let colours = chains.shape.neighbours(cell).map(|neighbour| chains.colour(neighbour));
                sign(colours.into_iter().filter(|&colour| colour != EDGE).fold(EMPTY, |all, one| all | one))
            }
            colour => sign(colour) * Value::from(!chains.in_atari(cell)),
        };
        10 * chains.shape.cells().map(worth).sum::<Value>() - (10.0 * self.compensation()) as Value
    }
}
