//! The values of one heuristic with the move ratings of another, chosen at run time.

use super::heuristic::Heuristic;
use crate::cpu::Widest;
use crate::rules::{Board, Value};

/// What a search tells a heuristic.
pub(crate) enum Event<'a, B: Board> {
    Reset(&'a B),
    BeforeMove(&'a B, B::Move),
    AfterUndo(&'a B, B::Move),
    Reseed(u64),
}

/// A [`Heuristic`] of any type.
pub(crate) trait Part<B: Board>: Send {
    fn boxed(&self) -> Box<dyn Part<B>>;
    fn hear(&mut self, event: &Event<'_, B>);
    fn judge(&mut self, board: &B) -> Value;
    fn own_scale(&self) -> Option<Value>;
    fn rate(&mut self, board: &B, moves: &[B::Move], ratings: &mut Vec<i16>);
}

impl<B: Board, H: Heuristic<B> + 'static> Part<B> for H {
    fn boxed(&self) -> Box<dyn Part<B>> {
        Box::new(self.clone())
    }
    fn hear(&mut self, event: &Event<'_, B>) {
        match *event {
            Event::Reset(board) => self.reset(board),
            Event::BeforeMove(board, mv) => self.before_move(board, mv),
            Event::AfterUndo(board, mv) => self.after_undo(board, mv),
            Event::Reseed(seed) => self.reseed(seed),
        }
    }
    fn judge(&mut self, board: &B) -> Value {
        self.value(board)
    }
    fn own_scale(&self) -> Option<Value> {
        self.scale()
    }
    fn rate(&mut self, board: &B, moves: &[B::Move], ratings: &mut Vec<i16>) {
        self.rate_moves(board, moves, ratings);
    }
}

pub(crate) struct Mixed<B: Board> {
    pub values: Box<dyn Part<B>>,
    pub ratings: Ratings<B>,
}

/// Who rates the moves.
pub(crate) enum Ratings<B: Board> {
    Off,
    /// The heuristic that gives the values.
    Own,
    Other(Box<dyn Part<B>>),
}

impl<B: Board> Mixed<B> {
    pub fn of(heuristic: impl Heuristic<B> + 'static) -> Self {
        let ratings = if heuristic.rates_moves() { Ratings::Own } else { Ratings::Off };
        Self { values: Box::new(heuristic), ratings }
    }

    fn tell(&mut self, event: Event<'_, B>) {
        self.values.hear(&event);
        if let Ratings::Other(rater) = &mut self.ratings {
            rater.hear(&event);
        }
    }
}

impl<B: Board> Clone for Mixed<B> {
    fn clone(&self) -> Self {
        let ratings = match &self.ratings {
            Ratings::Off => Ratings::Off,
            Ratings::Own => Ratings::Own,
            Ratings::Other(rater) => Ratings::Other(rater.boxed()),
        };
        Self { values: self.values.boxed(), ratings }
    }
}

impl<B: Board> Heuristic<B> for Mixed<B> {
    const WIDEST: Widest = Widest::Portable;

    fn value(&mut self, board: &B) -> Value {
        self.values.judge(board)
    }
    fn scale(&self) -> Option<Value> {
        self.values.own_scale()
    }
    fn reset(&mut self, board: &B) {
        self.tell(Event::Reset(board));
    }
    fn before_move(&mut self, board: &B, mv: B::Move) {
        self.tell(Event::BeforeMove(board, mv));
    }
    fn after_undo(&mut self, board: &B, mv: B::Move) {
        self.tell(Event::AfterUndo(board, mv));
    }
    fn reseed(&mut self, seed: u64) {
        self.tell(Event::Reseed(seed));
    }
    fn rates_moves(&self) -> bool {
        !matches!(self.ratings, Ratings::Off)
    }
    fn rate_moves(&mut self, board: &B, moves: &[B::Move], ratings: &mut Vec<i16>) {
        match &mut self.ratings {
            Ratings::Off => {}
            Ratings::Own => self.values.rate(board, moves, ratings),
            Ratings::Other(rater) => rater.rate(board, moves, ratings),
        }
    }
}
