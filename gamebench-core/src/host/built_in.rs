//! The engines that every game has, and their options.

use std::any::Any;
use std::sync::Arc;

use super::any::{AnyEngine, Playable, erase_engine};
use super::catalog::Catalog;
use super::options::{OptionError, Options, Spec};
use super::variant::{EngineKind, Variant};
use crate::EngineError;
use crate::engines::{
    AlphaBetaConfig, Decision, Engine, GameGuide, Heuristic, Level, MAX_TABLE_MB, MAX_THREADS, Mcts,
    Opponent, Random, SolverConfig, Weight,
};
use crate::guides::{MctsGuide, MctsSettings};
use crate::rules::MAX_PLY;

pub(super) fn built_in_engines<B: Playable>() -> Vec<EngineKind> {
    vec![
        EngineKind {
            name: "alphabeta",
            about: "iterative deepening with a heuristic",
            options: &["heuristic", "ratings", "guide", "selective", "table-mb", "threads", "seed"],
            build: Arc::new(|variant, options, weights| alpha_beta(catalog::<B>(variant)?, options, weights)),
        },
        EngineKind {
            name: "solver",
            about: "exact play, where time allows",
            options: &["table-mb", "threads", "heuristic"],
            build: Arc::new(|variant, options, weights| {
                let default = SolverConfig::default();
                let (table_mb, threads) = resources(options, 1, (default.table_mb, default.threads))?;
                let config = SolverConfig { table_mb, threads, ..default };
                Ok(erase_engine(catalog::<B>(variant)?.ordered_solver(config, options, weights)?))
            }),
        },
        EngineKind {
            name: "mcts",
            about: "Monte Carlo tree search, which needs no heuristic but can use one",
            options: &[
                "guide",
                "exploration",
                "rave",
                "expand-after",
                "resign-below",
                "threads",
                "table-mb",
                "seed",
                "heuristic",
                "ratings",
                "cutoff",
                "minimax",
                "bias",
                "puct",
            ],
            build: Arc::new(|variant, options, weights| mcts(catalog::<B>(variant)?, options, weights, None)),
        },
        EngineKind {
            name: "best-first",
            about: "unbounded best-first minimax with a heuristic",
            options: &["heuristic", "decision", "guide", "table-mb", "seed"],
            build: Arc::new(|variant, options, weights| {
                let decision =
                    options.choice("decision", &[("safest", Decision::Safest), ("best", Decision::Best)])?;
                mcts(catalog::<B>(variant)?, options, weights, Some(decision.unwrap_or_default()))
            }),
        },
        EngineKind::new("random", "uniformly random moves", &["seed"], |_, options| {
            Ok(erase_engine::<B>(Random::new(seed(options)?.unwrap_or(0))))
        }),
        EngineKind::new(
            "opponent",
            "the game's default engine at a level, with varied play",
            &["level", "carelessness", "candidates", "variety", "seed"],
            opponent,
        ),
    ]
}

fn catalog<B: Playable>(variant: &Variant) -> Result<&Catalog<B>, EngineError> {
    let catalog: &dyn Any = &*variant.catalog;
    catalog.downcast_ref().ok_or_else(|| EngineError::Unsupported("the engine is of another game".into()))
}

fn opponent(variant: &Variant, options: &Options) -> Result<AnyEngine, EngineError> {
    let level = options.choice("level", &Level::ALL.map(|level| (level.name, level)))?.unwrap_or(Level::FULL);
    let level = Level {
        carelessness: options.number("carelessness", 0.0..=1.0)?.unwrap_or(level.carelessness),
        candidates: options.number("candidates", 0.0..=1.0)?.unwrap_or(level.candidates),
        variety: options.number("variety", 0.0..=1.0)?.unwrap_or(level.variety),
        ..level
    };
    let default: Spec = variant.default_engine().parse()?;
    if default.name.eq_ignore_ascii_case("opponent") {
        return Err(OptionError::Conflict("opponent cannot be the game's default engine".into()).into());
    }
    let mut opponent = Opponent::new(variant.engine(&default, &[])?, variant.level(level));
    opponent.new_game(seed(options)?.unwrap_or(0));
    Ok(Box::new(opponent))
}

fn alpha_beta<B: Playable>(
    catalog: &Catalog<B>,
    options: &Options,
    weights: &[Weight],
) -> Result<AnyEngine, EngineError> {
    let default = AlphaBetaConfig::default();
    let (table_mb, threads) = resources(options, 0, (default.table_mb, default.threads))?;
    let selective = options.flag("selective")?.unwrap_or(default.selective);
    let config = AlphaBetaConfig { table_mb, threads, selective, ..default };
    let mut engine = catalog.alpha_beta(options, guide(options)?, weights, config)?;
    engine.new_game(seed(options)?.unwrap_or(0));
    Ok(engine)
}

/// MCTS or, with a `decision`, best-first minimax.
fn mcts<B: Playable>(
    catalog: &Catalog<B>,
    options: &Options,
    weights: &[Weight],
    decision: Option<Decision>,
) -> Result<AnyEngine, EngineError> {
    let guide = guide(options)?;
    let own = guide.mcts_settings(catalog.start());
    let asks = MctsSettings::HEURISTIC_OPTIONS.map(|key| options.get(key));
    let engine = if decision.is_none() && weights.is_empty() && asks.iter().all(Option::is_none) {
        Mcts::with_settings(mcts_settings(own, options)?.check()?).guided(guide)
    } else {
        let mut heuristic = catalog.mixed(options, weights)?;
        let settings = mcts_settings(own.for_heuristic(heuristic.rates_moves()), options)?.check()?;
        heuristic.reseed(settings.seed);
        Mcts::with_settings(settings).guided(guide).judging(heuristic, decision)
    };
    Ok(erase_engine::<B>(engine))
}

pub(crate) fn mcts_settings(own: MctsSettings, options: &Options) -> Result<MctsSettings, OptionError> {
    const USUAL_RAVE: u32 = 1000;
    let rave = match options.flag("rave") {
        Ok(Some(true)) if own.rave == 0 => Some(USUAL_RAVE),
        Ok(Some(false)) => Some(0),
        Ok(_) => None,
        Err(_) => options.number("rave", 0..=u32::MAX)?,
    };
    let cutoff = match options.flag("cutoff") {
        Ok(Some(false)) => None,
        _ => options.number("cutoff", 0..=MAX_PLY as u16)?.or(own.cutoff),
    };
    let (table_mb, threads) = resources(options, 1, (own.table_mb, own.threads))?;
    Ok(MctsSettings {
        exploration: options.number("exploration", 0.0..=100.0)?.unwrap_or(own.exploration),
        rave: rave.unwrap_or(own.rave),
        expand_after: options.number("expand-after", 0..=u16::MAX)?.unwrap_or(own.expand_after),
        cutoff,
        minimax: options.number("minimax", 0.0..=1.0)?.unwrap_or(own.minimax),
        bias: options.number("bias", 0.0..=1000.0)?.unwrap_or(own.bias),
        puct: options.number("puct", 0.0..=100.0)?.unwrap_or(own.puct),
        resign_below: options.number("resign-below", 0.0..=1.0)?.unwrap_or(own.resign_below),
        seed: seed(options)?.unwrap_or(own.seed),
        threads,
        table_mb,
    })
}

/// The table's size in MiB and the number of threads.
fn resources(
    options: &Options,
    least_mb: usize,
    default: (usize, usize),
) -> Result<(usize, usize), OptionError> {
    let table_mb = options.number("table-mb", least_mb..=MAX_TABLE_MB)?.unwrap_or(default.0);
    Ok((table_mb, options.number("threads", 1..=MAX_THREADS)?.unwrap_or(default.1)))
}

fn guide(options: &Options) -> Result<Option<GameGuide>, OptionError> {
    Ok(options.flag("guide")?.unwrap_or(true).then_some(GameGuide))
}

fn seed(options: &Options) -> Result<Option<u64>, OptionError> {
    options.number("seed", 0..=u64::MAX)
}
