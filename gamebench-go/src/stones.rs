//! Go as a game of stones on points, for GTP and SGF.

use gamebench_core::host::{Point, Scoring, StoneBoard};
use gamebench_core::{MoveError, Notation, Player};

use crate::cells::{EDGE, EMPTY, NOWHERE, colour_of, player_of};
use crate::liberties::Liberties;
use crate::{Ending, Go, Move, Rules};

impl StoneBoard for Go {
    fn dimensions(&self) -> (u8, u8) {
        (self.settings.width, self.settings.height)
    }

    fn move_at(&self, point: Point) -> Option<Move> {
        self.chains.shape.cell(point).map(Move::at)
    }

    fn point_of(&self, mv: Move) -> Option<Point> {
        (self.chains.colour(mv.cell()) != EDGE).then(|| self.chains.shape.point(mv.cell()))
    }

    fn pass_move(&self) -> Option<Move> {
        Some(Move::PASS)
    }

    fn stone_at(&self, point: Point) -> Option<Player> {
        player_of(self.chains.colour(self.chains.shape.cell(point)?))
    }

    /// Without `changes`, earlier positions still may not come back. Black stones alone, before the
    /// first move and with White to play, are a handicap.
    fn set_up(&mut self, changes: &[(Point, Option<Player>)], next: Player) -> Result<(), MoveError> {
        if changes.is_empty() {
            let keeps_passing = self.settings.rules == Rules::Aga && self.ending() == Some(Ending::Passes);
            if next != self.state.next {
                if next == Player::First {
                    self.extend_handicap();
                }
                self.state.next = next;
                self.state.ko = NOWHERE as u16;
            }
            if next == Player::Second {
                self.settle_handicap();
            }
            self.reopen();
            if keeps_passing {
                // White must pass last, so a further pass closes the game and does not resume it.
                self.state.passes = 1;
            }
            return Ok(());
        }
        let mut chains = self.chains.clone();
        for &(point, stone) in changes {
            let off_board = || MoveError::Illegal("a stone is set up off the board".into());
            let cell = chains.shape.cell(point).ok_or_else(off_board)?;
            if chains.colour(cell) != EMPTY {
                chains.lift(cell);
            }
            if let Some(player) = stone {
                chains.put(cell, colour_of(player));
            }
        }
        let is_stifled =
            |&cell: &_| chains.colour(cell) != EMPTY && chains.liberties(cell) == Liberties::NONE;
        if let Some(cell) = chains.shape.cells().find(is_stifled) {
            let name = self.format_move(Move::at(cell));
            return Err(MoveError::Illegal(format!("the stone on {name} would have no liberty")));
        }
        self.chains = chains;
        self.restart(next);
        Ok(())
    }

    fn play_foul(&mut self, point: Point) -> Result<(), MoveError> {
        let cell = self.chains.shape.cell(point).filter(|&cell| self.chains.colour(cell) == EMPTY);
        let cell = cell.ok_or_else(|| MoveError::Illegal("that is no empty point".into()))?;
        let (player, captures) = (self.state.next, &mut self.state.captures);
        if self.chains.is_suicide(cell, colour_of(player)) {
            self.chains.put(cell, colour_of(player));
            self.chains.remove(self.chains.head(cell), |_| captures[player.opponent().index()] += 1);
        } else {
            self.chains.play(cell, colour_of(player), |_| captures[player.index()] += 1);
        }
        self.restart(player.opponent());
        Ok(())
    }

    fn set_dead(&mut self, dead: &[Point]) -> bool {
        self.set_dead_stones(dead).is_ok()
    }

    fn scoring(&self, dead: Option<&[Point]>) -> Option<Scoring> {
        Some(dead.map_or_else(|| self.score().clone(), |dead| self.score_with(dead)))
    }
}
