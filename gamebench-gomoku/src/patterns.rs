//! The default heuristic.

use std::sync::Arc;

use fearless_simd::dispatch;
use gamebench_core::guides::Selectivity;
use gamebench_core::host::Point;
use gamebench_core::{Heuristic, Value, Weight};

use crate::heuristics::{term_names, weighted_terms};
use crate::network::{Network, Parameters, State, VALUE_SCALE, built_in_file, read_head};
use crate::{Gomoku, RuleSet, TERMS};

/// Everything that a tuner may change.
#[derive(Clone, Copy, Debug)]
struct Weights {
    terms: [Value; TERMS],
    /// The network's share of the value, in percent.
    network: i32,
    futility_margin: Value,
    selectivity: Selectivity,
}

const SELECTIVITY: Selectivity = Selectivity {
    razor_margin: 160,
    doubt_limit: 700,
    doubt_per_ply: 110,
    move_limit: 4,
    moves_per_square: 100,
    late_reduction: 40,
    doubt_reduction: 280,
    doubt_weight: 32,
    foresees_forcing_moves: true,
};

impl Weights {
    fn named(&mut self) -> impl Iterator<Item = (String, &mut i32)> {
        let bold = &mut self.selectivity;
        let others = [
            ("network", &mut self.network),
            ("search_futility_margin", &mut self.futility_margin),
            ("search_razor_margin", &mut bold.razor_margin),
            ("search_doubt_limit", &mut bold.doubt_limit),
            ("search_doubt_per_ply", &mut bold.doubt_per_ply),
            ("search_move_limit", &mut bold.move_limit),
            ("search_moves_per_square", &mut bold.moves_per_square),
            ("search_late_reduction", &mut bold.late_reduction),
            ("search_doubt_reduction", &mut bold.doubt_reduction),
            ("search_doubt_weight", &mut bold.doubt_weight),
        ];
        term_names().zip(&mut self.terms).chain(others.map(|(name, weight)| (name.into(), weight)))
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
        let weights = Weights { terms, network: 100, futility_margin: 60, selectivity: SELECTIVITY };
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
    const RATES_MOVES: bool = true;

    #[inline(never)]
    fn value(&mut self, board: &Gomoku) -> Value {
        dispatch!(board.level, simd => {
            let share = self.weights.network as f32 * (VALUE_SCALE / 100.0);
            let network = (self.state(board).value(simd, board) * share) as Value;
            network.saturating_add(weighted_terms(board, &self.weights.terms)).saturating_mul(board.next.sign())
        })
    }

    #[inline(never)]
    fn rate_moves(&mut self, board: &Gomoku, moves: &[Point], ratings: &mut Vec<i16>) {
        dispatch!(board.level, simd => self.state(board).rate(simd, board, moves, ratings));
    }

    #[inline]
    fn margin(&self) -> Option<Value> {
        Some(self.weights.futility_margin)
    }

    #[inline]
    fn selectivity(&self) -> Option<Selectivity> {
        Some(self.weights.selectivity)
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
