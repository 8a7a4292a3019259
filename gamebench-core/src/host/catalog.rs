//! A game's heuristics, by name.

use std::sync::Arc;

use super::any::{AnyBoard, AnyEngine, AnySolver, Playable, erase_engine, erase_solver};
use super::batch::{BatchHeuristic, Batched};
use super::built_in::built_in_engines;
use super::mixed::{Mixed, Part};
use super::options::OptionError;
use super::plane_model::{PlaneHeuristic, PlaneModel};
use super::variant::EngineKind;
use crate::EngineError;
use crate::engines::{
    AlphaBeta, AlphaBetaConfig, Baseline, GameGuide, Heuristic, Solver, SolverConfig, Weight,
};
use crate::guides::{SearchGuide, SearchSettings};
use crate::rules::{Layout, Planes, Value};

/// A game's heuristic, as `games` lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct HeuristicInfo {
    /// Its name in `heuristic=`.
    pub name: &'static str,
    /// What it is.
    pub about: &'static str,
    /// Its weights, with their default values.
    pub weights: Vec<Weight>,
    /// The [`SearchSettings`] that it is searched with, as further weights.
    pub search_weights: Vec<Weight>,
    /// Whether it rates moves.
    pub rates_moves: bool,
}

/// Judges positions of one game with one heuristic, for `First`.
pub type Evaluator = Box<dyn FnMut(&AnyBoard) -> Result<Value, EngineError> + Send>;

/// A [`Catalog`] of any game.
pub(super) trait AnyCatalog: Send + Sync {
    fn heuristics(&self) -> Vec<HeuristicInfo>;
    fn evaluator(&self, name: Option<&str>, weights: &[Weight]) -> Result<Evaluator, OptionError>;
    fn solver(&self, config: SolverConfig) -> Result<AnySolver, EngineError>;
    fn layout(&self) -> Option<Layout>;
    fn encode(&self, layout: &Layout, board: &AnyBoard, words: &mut Vec<u64>) -> Option<()>;
    /// This catalog with one more heuristic, and the built-in engines for it.
    fn with_model(
        &self,
        name: &'static str,
        model: Box<dyn PlaneModel>,
    ) -> Option<(Arc<dyn AnyCatalog>, Vec<EngineKind>)>;
    fn with_heuristic(
        &self,
        name: &'static str,
        heuristic: BatchHeuristic,
    ) -> (Arc<dyn AnyCatalog>, Vec<EngineKind>);
}

/// A board's [`Planes`], where its type no longer says that it has them.
#[derive(Clone)]
struct PlaneAccess<B: Playable> {
    layout: fn(&B) -> Layout,
    encode: fn(&Layout, &B, &mut Vec<u64>),
    heuristic: fn(&mut Catalog<B>, &'static str, Box<dyn PlaneModel>),
}

type Compiled =
    dyn Fn(&[f64], AlphaBetaConfig, SearchSettings) -> Result<AnyEngine, EngineError> + Send + Sync;

type MakePart<B> = dyn Fn(&[f64]) -> Box<dyn Part<B>> + Send + Sync;

struct Entry<B: Playable> {
    info: HeuristicInfo,
    part: Box<MakePart<B>>,
    /// Makes alpha-beta as it was compiled for this heuristic, where that is worth the build time.
    compiled: Option<Box<Compiled>>,
}

/// The heuristics of one variant, the default first.
#[derive(Clone)]
pub(super) struct Catalog<B: Playable> {
    start: B,
    entries: Vec<Arc<Entry<B>>>,
    planes: Option<PlaneAccess<B>>,
}

fn reweighted<B: Playable, H: Heuristic<B>>(heuristic: &H, weights: &[f64]) -> H {
    let mut heuristic = heuristic.clone();
    heuristic.set_weights(weights);
    heuristic
}

fn search_weight(setting: &str) -> String {
    format!("search_{setting}")
}

impl<B: Playable> Catalog<B> {
    pub fn new(start: B) -> Self {
        Self { start, entries: Vec::new(), planes: None }
    }

    pub fn add_planes(&mut self)
    where
        B: Planes,
    {
        self.planes = Some(PlaneAccess {
            layout: B::layout,
            encode: |layout, board, words| layout.encode(board, words),
            heuristic: |catalog, name, model| {
                catalog.push(name, "a network, learned by self-play", PlaneHeuristic::new(model), None);
            },
        });
    }

    pub fn start(&self) -> &B {
        &self.start
    }

    pub fn add(
        &mut self,
        name: &'static str,
        about: &'static str,
        heuristic: impl Heuristic<B> + Sync + 'static,
    ) {
        let own = heuristic.clone();
        let compiled = move |weights: &[f64], config, settings| {
            let engine = AlphaBeta::with_heuristic(reweighted(&own, weights));
            Ok(erase_engine(engine.with_settings(settings)?.configured(config)?))
        };
        self.push(name, about, heuristic, Some(Box::new(compiled)));
    }

    pub fn add_baselines(&mut self) {
        for (name, about, baseline) in Baseline::all() {
            if self.entries.iter().all(|entry| entry.info.name != name) {
                self.push(name, about, baseline, None);
            }
        }
    }

    fn push(
        &mut self,
        name: &'static str,
        about: &'static str,
        heuristic: impl Heuristic<B> + Sync + 'static,
        compiled: Option<Box<Compiled>>,
    ) {
        let settings = GameGuide.search_settings(&self.start);
        let mut settings = heuristic.scale().map_or(settings, |scale| settings.at_scale(scale));
        let search_weights =
            settings.fields().into_iter().map(|(name, _, value)| Weight::new(search_weight(name), *value));
        let (weights, rates_moves) = (heuristic.weights(), heuristic.rates_moves());
        let info =
            HeuristicInfo { name, about, weights, search_weights: search_weights.collect(), rates_moves };
        self.entries.push(Arc::new(Entry {
            info,
            part: Box::new(move |weights| Box::new(reweighted(&heuristic, weights))),
            compiled,
        }));
    }

    /// The heuristic called `name` and its weights. `changes` apply to those, and to the `settings`.
    fn find(
        &self,
        name: Option<&str>,
        changes: &[Weight],
        settings: &mut SearchSettings,
    ) -> Result<(&Entry<B>, Vec<f64>), OptionError> {
        let names = || self.entries.iter().map(|entry| entry.info.name);
        let entry = self
            .entries
            .iter()
            .find(|entry| name.is_none_or(|name| entry.info.name.eq_ignore_ascii_case(name)));
        let entry =
            entry.ok_or_else(|| OptionError::unknown("heuristic", name.unwrap_or_default(), names()))?;
        let HeuristicInfo { name, weights, search_weights, .. } = &entry.info;
        let mut values: Vec<f64> = weights.iter().map(|weight| weight.value).collect();
        for change in changes {
            let names = || weights.iter().chain(search_weights).map(|weight| &weight.name);
            let index = weights.iter().chain(search_weights).position(|weight| weight.is_named(&change.name));
            let index =
                index.ok_or_else(|| OptionError::unknown(format!("{name} weight"), &change.name, names()))?;
            if !change.value.is_finite() {
                return Err(OptionError::value(&change.name, change.value, "a finite number"));
            } else if let Some(value) = values.get_mut(index) {
                *value = change.value;
            } else {
                // A tuner steps beyond the ranges, and has stored such values.
                let (_, range, value) = settings.fields().swap_remove(index - weights.len());
                *value = (change.value.round() as i32).clamp(*range.start(), *range.end());
            }
        }
        Ok((entry, values))
    }

    /// Alpha-beta with the values of `heuristic`, and the move ratings of `ratings` or `off`.
    pub fn alpha_beta(
        &self,
        heuristic: Option<&str>,
        ratings: Option<&str>,
        guide: Option<GameGuide>,
        changes: &[Weight],
        config: AlphaBetaConfig,
    ) -> Result<AnyEngine, EngineError> {
        let mut settings = guide.search_settings(&self.start);
        let (entry, weights) = self.find(heuristic, changes, &mut settings)?;
        let rater = match ratings.filter(|name| !name.eq_ignore_ascii_case(entry.info.name)) {
            None => entry.info.rates_moves.then(|| (entry, weights.clone())),
            Some(name) if name.eq_ignore_ascii_case("off") => None,
            Some(name) => Some(self.find(Some(name), &[], &mut settings)?),
        };
        if let Some(name) =
            ratings.filter(|_| rater.as_ref().is_some_and(|(rater, _)| !rater.info.rates_moves))
        {
            return Err(OptionError::value("ratings", name, "off, or a heuristic that rates moves").into());
        }
        let is_own = rater.as_ref().map_or(!entry.info.rates_moves, |(rater, _)| std::ptr::eq(*rater, entry));
        if let Some(compiled) = entry.compiled.as_ref().filter(|_| is_own && guide.is_some()) {
            return compiled(&weights, config, settings);
        }
        let mixed = Mixed {
            values: (entry.part)(&weights),
            ratings: rater.map(|(rater, weights)| (rater.part)(&weights)),
        };
        Ok(erase_engine(
            AlphaBeta::with_heuristic(mixed).guided(guide).with_settings(settings)?.configured(config)?,
        ))
    }
}

impl<B: Playable> AnyCatalog for Catalog<B> {
    fn heuristics(&self) -> Vec<HeuristicInfo> {
        self.entries.iter().map(|entry| entry.info.clone()).collect()
    }

    fn evaluator(&self, name: Option<&str>, weights: &[Weight]) -> Result<Evaluator, OptionError> {
        let (entry, weights) = self.find(name, weights, &mut SearchSettings::default())?;
        let mut heuristic = Mixed { values: (entry.part)(&weights), ratings: None };
        Ok(Box::new(move |board| {
            let board = board.expect_game::<B>()?.board();
            heuristic.reset(board);
            Ok(heuristic.value(board))
        }))
    }

    fn solver(&self, config: SolverConfig) -> Result<AnySolver, EngineError> {
        Solver::<B>::with_config(config).map(erase_solver)
    }

    fn layout(&self) -> Option<Layout> {
        Some((self.planes.as_ref()?.layout)(&self.start))
    }

    fn encode(&self, layout: &Layout, board: &AnyBoard, words: &mut Vec<u64>) -> Option<()> {
        (self.planes.as_ref()?.encode)(layout, board.downcast::<B>()?.board(), words);
        Some(())
    }

    fn with_model(
        &self,
        name: &'static str,
        model: Box<dyn PlaneModel>,
    ) -> Option<(Arc<dyn AnyCatalog>, Vec<EngineKind>)> {
        let mut catalog = self.clone();
        catalog.entries.retain(|entry| entry.info.name != name);
        (self.planes.as_ref()?.heuristic)(&mut catalog, name, model);
        let catalog = Arc::new(catalog);
        Some((catalog.clone(), built_in_engines(&catalog)))
    }

    fn with_heuristic(
        &self,
        name: &'static str,
        heuristic: BatchHeuristic,
    ) -> (Arc<dyn AnyCatalog>, Vec<EngineKind>) {
        let mut catalog = self.clone();
        catalog.entries.retain(|entry| entry.info.name != name);
        catalog.push(name, "given at run time", Batched::new(heuristic), None);
        let catalog = Arc::new(catalog);
        (catalog.clone(), built_in_engines(&catalog))
    }
}
