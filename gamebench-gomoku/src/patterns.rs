//! The default heuristic.

use std::sync::Arc;

use fearless_simd::dispatch;
use gamebench_core::{Heuristic, Point, Selectivity, Value, Weight};

use crate::heuristics::{term_names, weighted_terms};
use crate::network::{Network, Parameters, State, VALUE_SCALE, built_in_file, read_head};
use crate::{Gomoku, RuleSet, TERMS};

/// The weights that follow the threat terms: the network's share in percent, and how boldly to prune.
const SETTINGS: [(&str, i32); 10] = [
    ("network", 100),
    ("search_futility_margin", 60),
    ("search_razor_margin", 160),
    ("search_doubt_limit", 700),
    ("search_doubt_per_ply", 110),
    ("search_move_limit", 4),
    ("search_moves_per_square", 100),
    ("search_late_reduction", 40),
    ("search_doubt_reduction", 280),
    ("search_doubt_weight", 32),
];

/// Keeps every sum and product of weights within range.
const MAX_WEIGHT: f64 = 10_000.0;

/// Line patterns, judged by a small [network](crate::network) and a weighted count of threats, both
/// fitted to self-play. It also rates moves, which lets alpha-beta prune boldly.
#[derive(Clone, Debug)]
pub struct Patterns {
    terms: [Value; TERMS],
    settings: [i32; SETTINGS.len()],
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
        let terms = read_head(built_in_file(set).1).map_or([0.0; TERMS], |(head, _)| head.terms);
        Self::of(Source::BuiltIn(set), terms)
    }

    /// The heuristic with parameters of your own.
    pub fn with_parameters(parameters: &Parameters) -> Self {
        Self::of(Source::Given(Arc::new(Network::new(parameters))), parameters.head.terms)
    }

    fn of(source: Source, terms: [f32; TERMS]) -> Self {
        let terms = terms.map(|weight| bounded((weight * VALUE_SCALE).into()));
        Self { terms, settings: SETTINGS.map(|(_, value)| value), source, state: None }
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
            let share = self.settings[0] as f32 * (VALUE_SCALE / 100.0);
            let network = (self.state(board).value(simd, board) * share) as Value;
            network.saturating_add(weighted_terms(board, &self.terms)).saturating_mul(board.next.sign())
        })
    }

    #[inline(never)]
    fn rate_moves(&mut self, board: &Gomoku, moves: &[Point], ratings: &mut Vec<i16>) {
        dispatch!(board.level, simd => self.state(board).rate(simd, board, moves, ratings));
    }

    #[inline]
    fn margin(&self) -> Option<Value> {
        Some(self.settings[1])
    }

    #[inline]
    fn selectivity(&self) -> Option<Selectivity> {
        let [
            _,
            _,
            razor_margin,
            doubt_limit,
            doubt_per_ply,
            move_limit,
            moves_per_square,
            late_reduction,
            doubt_reduction,
            doubt_weight,
        ] = self.settings;
        Some(Selectivity {
            razor_margin,
            doubt_limit,
            doubt_per_ply,
            move_limit,
            moves_per_square,
            late_reduction,
            doubt_reduction,
            doubt_weight,
            foresees_forcing_moves: true,
        })
    }

    fn weights(&self) -> Vec<Weight> {
        let names = term_names().chain(SETTINGS.map(|(name, _)| name.into()));
        names
            .zip(self.terms.into_iter().chain(self.settings))
            .map(|(name, value)| Weight::new(name, value))
            .collect()
    }

    fn set_weights(&mut self, values: &[f64]) {
        for (weight, &value) in self.terms.iter_mut().chain(&mut self.settings).zip(values) {
            *weight = bounded(value);
        }
    }
}
