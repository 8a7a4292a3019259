//! The turns of a game, with those that have been taken back.

use std::time::Duration;

use gamebench_core::host::{AnyMove, Point, StoneBoard};
use gamebench_core::{AnyBoard, Board, Player, Position, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Move(AnyMove),
    Resignation,
    /// Stones are put down or cleared, and the turn's player moves next. Without any, play resumes.
    SetUp(Vec<(Point, Option<Player>)>),
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub event: Event,
    pub player: Player,
    pub time: Option<Duration>,
    after: Notes,
}

/// What is known of a position beyond its board.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// An engine's value, for `First`.
    pub value: Option<Value>,
    /// The dead stones, once a person has corrected the estimate.
    pub dead: Option<Vec<Point>>,
}

impl Turn {
    pub fn new(event: Event, player: Player, time: Option<Duration>) -> Self {
        Self { event, player, time, after: Notes::default() }
    }

    pub fn text(&self) -> &str {
        match &self.event {
            Event::Move(mv) => mv.as_str(),
            Event::Resignation => "resign",
            Event::SetUp(changes) if changes.is_empty() => "play on",
            Event::SetUp(_) => "set-up",
        }
    }

    /// Who played it. Nobody plays a set-up.
    pub fn mover(&self) -> Option<Player> {
        (!matches!(self.event, Event::SetUp(_))).then_some(self.player)
    }

    fn apply(&self, position: &mut Position<AnyBoard>) {
        match &self.event {
            Event::Move(mv) => position.play_unchecked(*mv),
            Event::Resignation => {}
            Event::SetUp(changes) => {
                let mut board = position.board().clone();
                if board.set_up(changes, self.player).is_ok() {
                    *position = Position::new(board);
                }
            }
        }
    }
}

/// The game is the first `end` turns, and the position shown follows the first `cursor` of them.
#[derive(Debug)]
pub struct Timeline {
    start: AnyBoard,
    start_notes: Notes,
    turns: Vec<Turn>,
    end: usize,
    cursor: usize,
    position: Position<AnyBoard>,
}

impl Timeline {
    pub fn new(start: &AnyBoard) -> Self {
        let (start_notes, turns, end, cursor) = Default::default();
        Self { start: start.clone(), position: Position::new(start.clone()), start_notes, turns, end, cursor }
    }

    /// The turns of the game.
    pub fn turns(&self) -> &[Turn] {
        &self.turns[..self.end]
    }

    /// The turns that have been taken back.
    pub fn undone(&self) -> &[Turn] {
        &self.turns[self.end..]
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn is_at_end(&self) -> bool {
        self.cursor == self.end
    }

    /// The position shown.
    pub fn position(&self) -> &Position<AnyBoard> {
        &self.position
    }

    pub fn board(&self) -> &AnyBoard {
        self.position.board()
    }

    /// The turn that led to the position after `count` turns.
    pub fn turn_before(&self, count: usize) -> Option<&Turn> {
        self.turns.get(count.checked_sub(1)?)
    }

    pub fn notes(&self, count: usize) -> &Notes {
        self.turn_before(count).map_or(&self.start_notes, |turn| &turn.after)
    }

    pub fn notes_mut(&mut self, count: usize) -> &mut Notes {
        let turn = count.checked_sub(1).and_then(|index| self.turns.get_mut(index));
        turn.map_or(&mut self.start_notes, |turn| &mut turn.after)
    }

    pub fn position_after(&self, count: usize) -> Position<AnyBoard> {
        let (mut position, done) = match count >= self.cursor {
            true => (self.position.clone(), self.cursor),
            false => (Position::new(self.start.clone()), 0),
        };
        self.turns[done..count].iter().for_each(|turn| turn.apply(&mut position));
        position
    }

    /// Plays a legal turn in the position shown, in place of any that followed it.
    pub fn push(&mut self, turn: Turn) {
        turn.apply(&mut self.position);
        self.turns.truncate(self.cursor);
        self.turns.push(turn);
        self.cursor += 1;
        self.end = self.cursor;
    }

    /// [`push`](Self::push) for a move of the side to move.
    pub fn play(&mut self, mv: AnyMove, time: Option<Duration>) {
        self.push(Turn::new(Event::Move(mv), self.board().next_player(), time));
    }

    pub fn go_to(&mut self, count: usize) {
        let count = count.min(self.end);
        self.position = self.position_after(count);
        self.cursor = count;
    }

    /// Takes turns back, or restores them, until the game has `count`.
    pub fn end_at(&mut self, count: usize) {
        self.end = count.min(self.turns.len());
        self.go_to(self.end);
    }
}
