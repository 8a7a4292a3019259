//! A heuristic that sees only a game's planes, and so is compiled once for all games.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::engines::Heuristic;
use crate::rules::{Layout, Planes, Value};

/// Judges positions by their [encoded](Layout::encode) planes and hints alone, as a learned network does.
pub trait PlaneModel: Send + Sync {
    /// A copy, for another search.
    fn boxed(&self) -> Box<dyn PlaneModel>;

    /// The planes that it reads.
    fn layout(&self) -> Arc<Layout>;

    /// As [`Heuristic::scale`].
    fn scale(&self) -> Value;

    /// As [`Heuristic::value`].
    fn value(&mut self, position: &[u64], hints: &[u64]) -> Value;

    /// As [`Heuristic::rate_moves`]. `children` holds the position after each move, one after another.
    fn rate_moves(&mut self, position: &[u64], hints: &[u64], children: &[u64], ratings: &mut Vec<i16>);
}

/// A [`PlaneModel`] as a game's [`Heuristic`].
pub struct PlaneHeuristic<B> {
    model: Box<dyn PlaneModel>,
    layout: Arc<Layout>,
    hint_layout: Layout,
    position: Vec<u64>,
    hints: Vec<u64>,
    children: Vec<u64>,
    game: PhantomData<fn(&B)>,
}

impl<B> PlaneHeuristic<B> {
    /// `model` must have the layout of the boards that it will judge. With another, it may panic.
    pub fn new(model: Box<dyn PlaneModel>) -> Self {
        let (layout, (position, hints, children, game)) = (model.layout(), Default::default());
        Self { hint_layout: layout.of_hints(), layout, model, position, hints, children, game }
    }
}

impl<B: Planes> PlaneHeuristic<B> {
    #[inline(always)]
    fn encode(&mut self, board: &B) {
        self.layout.encode(board, &mut self.position);
        self.hint_layout.encode_hints(board, &mut self.hints);
    }
}

impl<B> Clone for PlaneHeuristic<B> {
    fn clone(&self) -> Self {
        Self::new(self.model.boxed())
    }
}

impl<B: Planes> Heuristic<B> for PlaneHeuristic<B> {
    fn value(&mut self, board: &B) -> Value {
        self.encode(board);
        self.model.value(&self.position, &self.hints)
    }

    fn scale(&self) -> Option<Value> {
        Some(self.model.scale())
    }

    #[inline(always)]
    fn rates_moves(&self) -> bool {
        true
    }

    fn rate_moves(&mut self, board: &B, moves: &[B::Move], ratings: &mut Vec<i16>) {
        self.encode(board);
        self.layout.encode_after(board, &self.position, moves, &mut self.children);
        self.model.rate_moves(&self.position, &self.hints, &self.children, ratings);
    }
}
