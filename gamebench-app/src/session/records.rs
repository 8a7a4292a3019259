//! Games on their way to and from records.

use gamebench_core::host::{Options, StoneBoard};
use gamebench_core::{AnyBoard, Board, Game, Player, Position};
use gamebench_records::{Record, RecordedGame, SavedFile, Step, points, score_text};

use super::Session;
use super::timeline::{Event, Timeline, Turn};
use crate::error::{Error, Result};

/// The results of a game that the first or the second player has resigned: for SGF, and for the rest.
const RESIGNED: [[&str; 2]; 2] = [["W+R", "0-1 by resignation"], ["B+R", "1-0 by resignation"]];

impl Session {
    /// Replaces the game with a record's. One that names no game is of the game in hand, with the
    /// options chosen. Returns what a person should know of it.
    pub fn open(&mut self, record: &Record) -> Result<String> {
        let named = record.game_among(&self.games).cloned();
        let given = if named.is_some() { Options::default() } else { self.options.clone() };
        let recorded = record.open(named.as_ref().unwrap_or(&self.game), &given).map_err(Error::input)?;
        if named.is_none() && recorded.history.move_names().is_empty() {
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
        for stretch in recorded.history.stretches() {
            append(&mut self.timeline, stretch);
        }
        let moves = self.timeline.turns().iter().filter_map(Turn::mover).count();
        let mut notes = vec![format!("Opened {moves} move{}", if moves == 1 { "" } else { "s" })];
        if let Some(result) = &recorded.result {
            match resigner(result).filter(|_| !self.timeline.board().is_end_position()) {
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
        let mut recorded = RecordedGame::new(self.variant.clone(), Position::new(start.clone()));
        let history = &mut recorded.history;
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
                    let style = usize::from(!start.has_stones());
                    recorded.result = Some(RESIGNED[player.index()][style].into());
                    continue;
                }
            };
            history.apply(&step).map_err(|cause| Error::Failed(format!("cannot make a record: {cause}")))?;
        }
        recorded.result = recorded.result.or_else(|| self.final_scene().scoring.as_ref().map(score_text));
        recorded.players = self.seats.each_ref().map(|seat| (!seat.is_person()).then(|| seat.to_string()));
        Ok(recorded)
    }
}

fn resigner(result: &str) -> Option<Player> {
    let starts_with = |start: &&str| result.to_lowercase().starts_with(&start.to_lowercase());
    Player::BOTH.into_iter().find(|player| RESIGNED[player.index()].iter().any(starts_with))
}

/// Adds the set-up that leads to the start of `stretch`, if it takes one, and then its moves.
fn append(timeline: &mut Timeline, stretch: &Position<AnyBoard>) {
    let (before, start) = (timeline.board(), stretch.start());
    let changes: Vec<_> = points(start)
        .map(|point| (point, start.stone_at(point)))
        .filter(|&(point, stone)| stone != before.stone_at(point))
        .collect();
    if !changes.is_empty() || start.next_player() != before.next_player() || before.is_end_position() {
        timeline.push(Turn::new(Event::SetUp(changes), start.next_player(), None));
    }
    stretch.moves().iter().for_each(|&mv| timeline.play(mv, None));
}
