//! The default heuristic.

use std::sync::Arc;

use gamebench_core::host::Point;
use gamebench_core::{Heuristic, Value, Weight, dispatch};

use crate::heuristics::{term_names, weighted_terms};
use crate::network::{Network, Parameters, State, VALUE_SCALE, built_in_file, read_head};
use crate::{Gomoku, RuleSet, TERMS};

/// Everything that a tuner may change.
#[derive(Clone, Copy, Debug)]
struct Weights {
    terms: [Value; TERMS],
    /// The network's share of the value, in percent.
    network: i32,
}

impl Weights {
    fn named(&mut self) -> impl Iterator<Item = (String, &mut i32)> {
        term_names().zip(&mut self.terms).chain([("network".into(), &mut self.network)])
    }
}

/// Keeps every sum and product of weights within range.
const MAX_WEIGHT: f64 = 10_000.0;

/// Line patterns, judged by a small [network](crate::network) and a weighted count of threats, both
/// fitted to self-play. It also rates moves, which lets alpha-beta prune boldly.
#[derive(Clone, Debug)]
pub struct Patterns {
    weights: Weights,
    source: Source,
    state: Option<Box<State>>,
}

#[derive(Clone, Debug)]
enum Source {
    BuiltIn(RuleSet),
    Given(Arc<Network>),
}

impl Patterns {
    /// The heuristic that was fitted under `set`. It suits any size.
    pub fn new(set: RuleSet) -> Self {
        let terms = read_head(built_in_file(set)).map_or([0.0; TERMS], |(head, _)| head.terms);
        Self::of(Source::BuiltIn(set), terms)
    }

    /// The heuristic with parameters of your own.
    pub fn with_parameters(parameters: &Parameters) -> Self {
        Self::of(Source::Given(Arc::new(Network::new(parameters))), parameters.head.terms)
    }

    fn of(source: Source, terms: [f32; TERMS]) -> Self {
        let terms = terms.map(|weight| bounded((weight * VALUE_SCALE).into()));
        let weights = Weights { terms, network: 100 };
        Self { weights, source, state: None }
    }

    #[inline(always)]
    fn state(&mut self, board: &Gomoku) -> &mut State {
        if self.state.as_ref().is_some_and(|state| state.size != board.rules.size) {
            self.state = None;
        }
        match &mut self.state {
            Some(state) => state,
            none => none.insert(State::new(self.source.network(), board.rules)),
        }
    }
}

impl Source {
    #[cold]
    fn network(&self) -> Arc<Network> {
        match self {
            Self::BuiltIn(set) => Network::built_in(*set),
            Self::Given(network) => network.clone(),
        }
    }
}

fn bounded(weight: f64) -> i32 {
    weight.clamp(-MAX_WEIGHT, MAX_WEIGHT).round() as i32
}

impl Heuristic<Gomoku> for Patterns {
    #[inline(never)]
    fn value(&mut self, board: &Gomoku) -> Value {
        dispatch!(board.cpu, vectors simd => {
            let share = self.weights.network as f32 * (VALUE_SCALE / 100.0);
            let network = (self.state(board).value(simd, board) * share) as Value;
            network.saturating_add(weighted_terms(board, &self.weights.terms)).saturating_mul(board.next.sign())
        })
    }

    #[inline(never)]
    fn rate_moves(&mut self, board: &Gomoku, moves: &[Point], ratings: &mut Vec<i16>) {
        dispatch!(board.cpu, vectors simd => self.state(board).rate(simd, board, moves, ratings));
    }

    #[inline(always)]
    fn rates_moves(&self) -> bool {
        true
    }

    fn scale(&self) -> Option<Value> {
        Some(VALUE_SCALE as Value)
    }

    fn weights(&self) -> Vec<Weight> {
        { self.weights }.named().map(|(name, value)| Weight::new(name, *value)).collect()
    }

    fn set_weights(&mut self, values: &[f64]) {
        for ((_, weight), &value) in self.weights.named().zip(values) {
            *weight = bounded(value);
        }
    }
}
