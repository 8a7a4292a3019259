//! The built-in engines and a game's heuristics, by name.

use crate::EngineError;
use crate::engines::{
    AlphaBeta, AlphaBetaConfig, Engine, Heuristic, MAX_TABLE_MB, MAX_THREADS, Mcts, Random, Solver,
    SolverConfig, Weight,
};
use crate::guides::MctsSettings;
use crate::host::{AnyBoard, OptionError, Options, Playable, Spec};
use crate::rules::Value;

/// A built-in engine, as `games` lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineInfo {
    /// Its name in a [`Spec`].
    pub name: &'static str,
    /// What it is.
    pub about: &'static str,
    /// The options that it takes.
    pub options: &'static [&'static str],
}

/// The engines that every game has.
pub fn built_in_engines() -> &'static [EngineInfo] {
    &[
        EngineInfo {
            name: "alphabeta",
            about: "iterative deepening with a heuristic",
            options: &["heuristic", "selective", "table-mb", "threads", "seed"],
        },
        EngineInfo {
            name: "solver",
            about: "exact play, where time allows",
            options: &["table-mb", "threads"],
        },
        EngineInfo {
            name: "mcts",
            about: "Monte Carlo tree search, which needs no heuristic",
            options: MctsSettings::OPTIONS,
        },
        EngineInfo { name: "random", about: "uniformly random moves", options: &["seed"] },
    ]
}

/// A game's heuristic, as `games` lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct HeuristicInfo {
    /// Its name in `heuristic=`.
    pub name: &'static str,
    /// What it is.
    pub about: &'static str,
    /// Its weights, with their default values.
    pub weights: Vec<Weight>,
}

/// Judges positions of one game with one heuristic, for `First`.
pub type Evaluator = Box<dyn FnMut(&AnyBoard) -> Result<Value, EngineError> + Send>;

/// A heuristic whose type is hidden, but which still builds code compiled for that type.
pub(crate) trait HeuristicSource<B: Playable>: Send + Sync {
    fn evaluator(&self, weights: &[f64]) -> Evaluator;
    fn alpha_beta(&self, weights: &[f64], config: AlphaBetaConfig)
    -> Result<Box<dyn Engine<B>>, EngineError>;
}

fn reweighted<B: Playable, H: Heuristic<B>>(heuristic: &H, weights: &[f64]) -> H {
    let mut heuristic = heuristic.clone();
    heuristic.set_weights(weights);
    heuristic
}

impl<B: Playable, H: Heuristic<B> + Sync + 'static> HeuristicSource<B> for H {
    fn evaluator(&self, weights: &[f64]) -> Evaluator {
        let mut heuristic = reweighted(self, weights);
        Box::new(move |board| {
            let board = board.expect_game::<B>()?.board();
            heuristic.reset(board);
            Ok(heuristic.value(board))
        })
    }

    fn alpha_beta(
        &self,
        weights: &[f64],
        config: AlphaBetaConfig,
    ) -> Result<Box<dyn Engine<B>>, EngineError> {
        Ok(Box::new(AlphaBeta::with_heuristic(reweighted(self, weights)).configured(config)?))
    }
}

/// The heuristics of one variant, the default first.
pub(crate) struct Catalog<B: Playable> {
    pub heuristics: Vec<(HeuristicInfo, Box<dyn HeuristicSource<B>>)>,
    pub mcts_settings: MctsSettings,
}

impl<B: Playable> Catalog<B> {
    pub fn add(
        &mut self,
        name: &'static str,
        about: &'static str,
        heuristic: impl Heuristic<B> + Sync + 'static,
    ) {
        self.heuristics
            .push((HeuristicInfo { name, about, weights: heuristic.weights() }, Box::new(heuristic)));
    }

    /// The heuristic called `name`, and its weights with `changes` applied.
    pub fn heuristic(
        &self,
        name: Option<&str>,
        changes: &[Weight],
    ) -> Result<(&dyn HeuristicSource<B>, Vec<f64>), OptionError> {
        let names = || self.heuristics.iter().map(|(info, _)| info.name);
        let (info, source) = self
            .heuristics
            .iter()
            .find(|(info, _)| name.is_none_or(|name| info.name.eq_ignore_ascii_case(name)))
            .ok_or_else(|| OptionError::unknown("heuristic", name.unwrap_or_default(), names()))?;
        let mut values: Vec<f64> = info.weights.iter().map(|weight| weight.value).collect();
        for change in changes {
            let names = || info.weights.iter().map(|weight| &weight.name);
            let index =
                names().position(|name| name.eq_ignore_ascii_case(&change.name)).ok_or_else(|| {
                    OptionError::unknown(format!("{} weight", info.name), &change.name, names())
                })?;
            if !change.value.is_finite() {
                return Err(OptionError::value(&change.name, change.value, "a finite number"));
            }
            values[index] = change.value;
        }
        Ok((&**source, values))
    }

    pub fn engine(&self, spec: &Spec, weights: &[Weight]) -> Result<Box<dyn Engine<B>>, OptionError> {
        let engines = built_in_engines();
        let info = engines.iter().find(|info| info.name == spec.name).ok_or_else(|| {
            OptionError::unknown("engine", &spec.name, engines.iter().map(|info| info.name))
        })?;
        spec.options.allow_only(info.name, info.options)?;
        if !weights.is_empty() && !info.options.contains(&"heuristic") {
            return Err(OptionError::Conflict(format!(
                "{} has no heuristic, so it takes no weights",
                info.name
            )));
        }
        let refused = |error: EngineError| OptionError::Conflict(error.to_string());
        Ok(match info.name {
            "alphabeta" => {
                let (heuristic, weights) = self.heuristic(spec.options.get("heuristic"), weights)?;
                let mut engine =
                    heuristic.alpha_beta(&weights, alpha_beta_config(&spec.options)?).map_err(refused)?;
                engine.new_game(seed(&spec.options)?);
                engine
            }
            "solver" => Box::new(Solver::with_config(solver_config(&spec.options)?).map_err(refused)?),
            "mcts" => Box::new(Mcts::from_options(self.mcts_settings, &spec.options)?),
            _ => Box::new(Random::new(seed(&spec.options)?)),
        })
    }
}

fn seed(options: &Options) -> Result<u64, OptionError> {
    Ok(options.number("seed", 0..=u64::MAX)?.unwrap_or(0))
}

fn alpha_beta_config(options: &Options) -> Result<AlphaBetaConfig, OptionError> {
    let default = AlphaBetaConfig::default();
    Ok(AlphaBetaConfig {
        table_mb: options.number("table-mb", 0..=MAX_TABLE_MB)?.unwrap_or(default.table_mb),
        threads: options.number("threads", 1..=MAX_THREADS)?.unwrap_or(default.threads),
        selective: options.flag("selective")?.unwrap_or(default.selective),
        ..default
    })
}

fn solver_config(options: &Options) -> Result<SolverConfig, OptionError> {
    let default = SolverConfig::default();
    Ok(SolverConfig {
        table_mb: options.number("table-mb", 1..=MAX_TABLE_MB)?.unwrap_or(default.table_mb),
        threads: options.number("threads", 1..=MAX_THREADS)?.unwrap_or(default.threads),
        ..default
    })
}
