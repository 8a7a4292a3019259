//! What changes the game: moves, resignations, corrections of the count, and taking them back.

use gamebench_core::host::StoneBoard;
use gamebench_core::{MoveError, Notation, Player};

use super::routes::Progress;
use super::timeline::Turn;
use super::{Hold, Seat, Session};
use crate::error::{Error, Result};

impl Session {
    /// The side for which a person may move now. That includes an engine which is not thinking.
    pub(super) fn check_turn(&self) -> Result<Player> {
        let next = self.scene.next.ok_or_else(|| Error::input(MoveError::GameOver))?;
        match self.is_thinking() {
            _ if self.scene.is_roll_due => Err(Error::input("a roll is due: continue to roll the dice")),
            true => Err(Error::Input(format!("wait: {} is thinking", self.scene.name(next)))),
            false => Ok(next),
        }
    }

    pub(super) fn play(&mut self, text: &str) -> Result<()> {
        self.check_turn()?;
        let refused =
            |cause| Error::Input(format!("cannot play {:.60}: {cause}", text.escape_debug().to_string()));
        let mv = self.timeline.board().read_move(text).map_err(refused)?;
        self.timeline.play(mv, self.shown_for(), None)?;
        self.play_on();
        Ok(())
    }

    /// Follows a turn, which the engines may answer.
    pub(super) fn play_on(&mut self) {
        self.arrive();
        (self.hold, self.is_reviewing) = (Hold::No, false);
        self.roll_dice();
        self.keep();
    }

    /// Rolls until a player has a choice, unless the game is held. Returns whether it has rolled.
    pub(super) fn roll_dice(&mut self) -> bool {
        let visit = self.visit;
        while self.scene.is_roll_due && self.hold == Hold::No && !self.is_reviewing {
            match self.timeline.roll(&mut self.rng) {
                Ok(()) => self.arrive(),
                Err(error) => self.fail(&error.to_string()),
            }
            self.is_reviewing = false;
        }
        self.visit != visit
    }

    pub(super) fn choose(&mut self, action: &str) -> Result<()> {
        if self.scene.scoring.is_some() {
            return self.toggle_dead(action);
        }
        self.check_turn()?;
        match self.scene.routes.choose(action) {
            Progress::Complete(mv) => self.play(mv.as_str()),
            Progress::Partial => Ok(()),
            // The game says why not, unless one cell alone is never a move.
            Progress::Nowhere if self.timeline.board().parse_move(action).is_ok() => self.play(action),
            Progress::Nowhere => Err(Error::Input(format!("no move starts at {action:.60}"))),
        }
    }

    /// The person who would resign now.
    pub(crate) fn resigner(&self) -> Result<Player> {
        let next = self.scene.next.ok_or_else(|| Error::input(MoveError::GameOver))?;
        if self.timeline.cursor() < self.timeline.end() {
            return Err(Error::input("go to the last move to resign"));
        }
        let person = [next, next.opponent()].into_iter().find(|&player| self.seat(player).is_person());
        person.ok_or_else(|| Error::input("no person is playing"))
    }

    pub(super) fn resign(&mut self) -> Result<()> {
        self.timeline.resign(self.resigner()?);
        self.play_on();
        Ok(())
    }

    pub(super) fn resume(&mut self) -> Result<()> {
        self.scene.scoring.as_ref().ok_or_else(not_counting)?;
        self.timeline.resume()?;
        self.play_on();
        Ok(())
    }

    pub(super) fn toggle_dead(&mut self, text: &str) -> Result<()> {
        let mut dead = self.scene.scoring.as_ref().ok_or_else(not_counting)?.dead.clone();
        let board = self.timeline.board();
        let point = board.point_of(board.parse_move(text).map_err(Error::input)?);
        let stone = point.filter(|&point| board.stone_at(point).is_some());
        let stone = stone.ok_or_else(|| Error::input("there is no stone on that point"))?;
        if dead.contains(&stone) {
            let chain = board.scoring(Some(&[stone])).unwrap_or_default().dead;
            dead.retain(|point| !chain.contains(point));
        } else {
            dead.push(stone);
        }
        self.timeline.set_dead(&dead)?;
        self.arrive();
        self.keep();
        Ok(())
    }

    /// Undo stops before a person's move or, between engines, before any.
    fn is_stop(&self, player: Player) -> bool {
        self.seat(player).is_person() || !self.has_person()
    }

    fn has_person(&self) -> bool {
        self.seats.iter().any(Seat::is_person)
    }

    fn undo_target(&self) -> Option<usize> {
        let is_stop = |turn: Turn| turn.mover.is_some_and(|player| self.is_stop(player));
        self.timeline.turns().take(self.timeline.cursor()).rposition(is_stop)
    }

    fn can_undo_resignation(&self) -> bool {
        self.timeline.resigner().is_some_and(|loser| self.is_stop(loser))
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.can_undo_resignation() || self.undo_target().is_some()
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        match self.undo_target() {
            _ if self.can_undo_resignation() => self.timeline.undo_resignation(),
            Some(count) => self.timeline.undo_to(count)?,
            None => return Err(Error::input("there is nothing to undo")),
        }
        self.settle_after_undo();
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<()> {
        self.timeline.redo()?;
        self.settle_after_undo();
        Ok(())
    }

    fn settle_after_undo(&mut self) {
        self.hold = if self.has_person() { Hold::No } else { Hold::UntilMove };
        self.arrive();
        self.keep_if_kept();
    }
}

fn not_counting() -> Error {
    Error::input("the game is not being counted")
}
