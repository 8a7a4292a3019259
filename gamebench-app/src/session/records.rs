//! Games on their way to and from records.

use gamebench_core::host::{Options, StoneBoard};
use gamebench_core::{AnyBoard, Board, Game, Player, Position};
use gamebench_records::{History, Record, RecordedGame, SavedFile, Step, points, score_text};

use super::Session;
use super::timeline::{Event, Timeline, Turn};
use crate::error::{Error, Result};

impl Session {
    /// Replaces the game with a record's. One that names no game is of the game in hand, with the
    /// options chosen. Returns what a person should know of it.
    pub fn open(&mut self, record: &Record) -> Result<String> {
        let named = record.game_among(&self.games).filter(|_| !record.may_be_of(&self.variant)).cloned();
        let given = if named.is_some() { Options::default() } else { self.options.clone() };
        let recorded = record.open(named.as_ref().unwrap_or(&self.game), &given).map_err(Error::input)?;
        if named.is_none() && recorded.history().move_names().is_empty() {
            return Err(Error::input("there are no moves in that"));
        }
        let message = self.load(&recorded)?;
        if let Some(game) = named {
            (self.game, self.options) = (game, recorded.variant.spec().options.clone());
            self.game.option_to_open(Player::First).and_then(|(key, _)| self.options.take(key));
        }
        Ok(message)
    }

    /// Replaces the game with `recorded`, in which the engines wait.
    pub fn load(&mut self, recorded: &RecordedGame) -> Result<String> {
        self.begin(recorded.variant.clone(), self.seats.clone())?;
        let mut walker = recorded.clone();
        for node in recorded.tree().path(recorded.cursor()) {
            let played = walker.position().moves().len();
            walker.go_to(node).map_err(Error::input)?;
            append(&mut self.timeline, walker.position(), played);
        }
        let moves = self.timeline.turns().iter().filter_map(Turn::mover).count();
        let mut notes = vec![format!("Opened {moves} move{}", if moves == 1 { "" } else { "s" })];
        if let Some(result) = recorded.result() {
            match recorded.resigner(recorded.cursor()).filter(|_| !self.timeline.board().is_end_position()) {
                Some(loser) => self.timeline.push(Turn::new(Event::Resignation, loser, None)),
                None => notes.push(format!("the record's result is {result:.40}")),
            }
        }
        notes.extend_from_slice(&recorded.notes);
        self.is_held = true;
        self.arrive();
        self.schedule();
        Ok(notes.join("; ") + ".")
    }

    /// The whole game, whichever position is shown.
    pub fn record(&self) -> Result<SavedFile> {
        Ok(self.recorded()?.save())
    }

    /// The moves alone where they tell the game, and otherwise a record with its settings.
    pub fn moves_text(&self) -> Result<String> {
        let turns = self.timeline.turns();
        if turns.is_empty() {
            return Err(Error::input("no moves have been played yet"));
        }
        let is_default =
            |game: &Game| game.variant(&Options::default()).is_ok_and(|it| it.spec() == self.variant.spec());
        if is_default(&self.game) && turns.iter().all(|turn| matches!(turn.event, Event::Move(_))) {
            return Ok(turns.iter().map(Turn::text).collect::<Vec<_>>().join(","));
        }
        Ok(self.recorded()?.to_text())
    }

    fn recorded(&self) -> Result<RecordedGame> {
        let start = self.variant.start();
        let (mut history, mut loser) = (History::new(start.clone()), None);
        for Turn { event, player, .. } in self.timeline.turns() {
            let step = match event {
                Event::SetUp(changes) => Step::SetUp { changes: changes.clone(), next: Some(*player) },
                // As a step, a move also resumes a game that passes have ended.
                &Event::Move(mv) if history.board().is_end_position() => {
                    Step::Move(*player, start.point_of(mv))
                }
                &Event::Move(mv) => {
                    history.position_mut().play_unchecked(mv);
                    continue;
                }
                Event::Resignation => {
                    loser = Some(*player);
                    continue;
                }
            };
            history.apply(&step).map_err(|cause| Error::Failed(format!("cannot make a record: {cause}")))?;
        }
        let mut recorded = RecordedGame::from_history(self.variant.clone(), &history);
        match loser {
            Some(loser) => recorded.resign(loser),
            None => recorded.set_result(self.final_scene().scoring.as_ref().map(score_text).as_deref()),
        }
        for (player, seat) in Player::BOTH.into_iter().zip(&self.seats).filter(|(_, seat)| !seat.is_person())
        {
            recorded.set_player(player, &seat.to_string());
        }
        Ok(recorded)
    }
}

/// Adds what leads to `stretch`, which had `played` moves a node earlier: a set-up if it takes one, and a move.
fn append(timeline: &mut Timeline, stretch: &Position<AnyBoard>, played: usize) {
    let mut start = stretch.clone();
    let is_break = timeline.board().key() != stretch.board().key() || stretch.moves().len() != played;
    let last = is_break.then(|| start.undo()).flatten();
    let (before, start) = (timeline.board(), start.board());
    let changes: Vec<_> = points(start)
        .map(|point| (point, start.stone_at(point)))
        .filter(|&(point, stone)| stone != before.stone_at(point))
        .collect();
    if !changes.is_empty()
        || start.next_player() != before.next_player()
        || before.is_end_position() != start.is_end_position()
    {
        timeline.push(Turn::new(Event::SetUp(changes), start.next_player(), None));
    }
    last.into_iter().for_each(|mv| timeline.play(mv, None));
}
