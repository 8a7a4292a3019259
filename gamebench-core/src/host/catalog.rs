//! A game's heuristics, by name.

use std::any::Any;
use std::sync::Arc;

use super::any::{AnyBoard, AnyEngine, AnySolver, Playable, erase_engine, erase_solver};
use super::batch::{BatchHeuristic, Batched};
use super::options::{OptionError, Options};
use super::plane_model::{PlaneHeuristic, PlaneModel};
use super::sum::{Sum, terms};
use crate::EngineError;
use crate::engines::mixed::{Mixed, Part, Ratings};
use crate::engines::{
    AlphaBeta, AlphaBetaConfig, Baseline, GameGuide, Generic, Heuristic, Solver, SolverConfig, Weight,
};
use crate::guides::{SearchGuide, SearchSettings};
use crate::rules::{Layout, Planes, Value};

/// Names a heuristic that every game has, even where a game has its own of that name.
const GENERIC: &str = "generic.";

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
pub(super) trait AnyCatalog: Any + Send + Sync {
    fn heuristics(&self) -> Vec<HeuristicInfo>;
    fn heuristic(&self, name: Option<&str>) -> Result<HeuristicInfo, OptionError>;
    fn evaluator(&self, name: Option<&str>, weights: &[Weight]) -> Result<Evaluator, OptionError>;
    fn solver(&self, config: SolverConfig, order: &Options) -> Result<AnySolver, EngineError>;
    fn layout(&self) -> Option<Layout>;
    fn encode(&self, layout: &Layout, board: &AnyBoard, words: &mut Vec<u64>) -> Option<()>;
    fn encode_children(&self, layout: &Layout, board: &AnyBoard, words: &mut Vec<u64>) -> Option<()>;
    fn encode_hints(&self, layout: &Layout, board: &AnyBoard, moves: &[usize]) -> Option<Vec<u64>>;
    /// This catalog with one more heuristic.
    fn with_model(&self, name: &'static str, model: Box<dyn PlaneModel>) -> Option<Arc<dyn AnyCatalog>>;
    fn with_heuristic(&self, name: &'static str, heuristic: BatchHeuristic) -> Arc<dyn AnyCatalog>;
}

/// A board's [`Planes`], where its type no longer says that it has them.
#[derive(Clone)]
struct PlaneAccess<B: Playable> {
    layout: fn(&B) -> Layout,
    add_generic: fn(&mut Catalog<B>),
    encode: fn(&Layout, &B, &mut Vec<u64>),
    encode_children: fn(&Layout, &B, &mut Vec<u64>),
    encode_hints: fn(&Layout, &B, &[usize]) -> Option<Vec<u64>>,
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

/// A heuristic with the values of its weights.
type Found<B> = (Arc<Entry<B>>, Vec<f64>);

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
            add_generic: |catalog| catalog.add_unless_taken(Generic::all(&catalog.start)),
            encode: |layout, board, words| layout.encode(board, words),
            encode_children: |layout, board, words| {
                layout.encode(board, words);
                let moves = if board.is_end_position() { Default::default() } else { board.valid_moves() };
                layout.encode_after(board, &words.clone(), &moves, words);
            },
            encode_hints: |layout, board, places| {
                let (mut all, mut hints) = (Vec::new(), Vec::new());
                layout.encode_hints(board, &mut all);
                if layout.kinds() == 0 || places.is_empty() {
                    return Some(all.repeat(1 + places.len()));
                }
                let (mut board, moves) = (board.clone(), board.valid_moves());
                for &place in places {
                    let mv = *moves.get(place)?;
                    board.do_move(mv);
                    layout.encode_hints(&board, &mut hints);
                    board.undo_move(mv);
                    all.extend(&hints);
                }
                Some(all)
            },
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
        let (own, start) = (heuristic.clone(), self.start.clone());
        let compiled = move |weights: &[f64], config, settings| {
            let engine = AlphaBeta::with_heuristic(reweighted(&own, weights));
            Ok(erase_engine(engine.with_settings(settings)?.configured(config)?.measuring_from(&start)))
        };
        self.push(name, about, heuristic, Some(Box::new(compiled)));
    }

    /// Adds the heuristics that every game has. Each goes by its short name too, unless the game has taken that.
    pub fn add_generic(&mut self) {
        if let Some(planes) = &self.planes {
            (planes.add_generic)(self);
        }
        self.add_unless_taken(Baseline::all().into());
    }

    fn add_unless_taken<H: Heuristic<B> + Sync + 'static>(
        &mut self,
        all: Vec<(&'static str, &'static str, H)>,
    ) {
        for (name, about, heuristic) in all {
            let short = name.strip_prefix(GENERIC).filter(|short| self.listed(short).is_none());
            self.push(short.unwrap_or(name), about, heuristic, None);
        }
    }

    fn push(
        &mut self,
        name: &'static str,
        about: &'static str,
        heuristic: impl Heuristic<B> + Sync + 'static,
        compiled: Option<Box<Compiled>>,
    ) {
        let (weights, rates_moves) = (heuristic.weights(), heuristic.rates_moves());
        let search_weights = self.search_weights(heuristic.scale());
        self.entries.push(Arc::new(Entry {
            info: HeuristicInfo { name, about, weights, search_weights, rates_moves },
            part: Box::new(move |weights| Box::new(reweighted(&heuristic, weights))),
            compiled,
        }));
    }

    fn search_weights(&self, scale: Option<Value>) -> Vec<Weight> {
        let settings = GameGuide.search_settings(&self.start);
        let mut settings = scale.map_or(settings, |scale| settings.at_scale(scale));
        settings
            .fields()
            .into_iter()
            .map(|(name, _, value)| Weight::new(search_weight(name), *value))
            .collect()
    }

    fn listed(&self, name: &str) -> Option<&Arc<Entry<B>>> {
        self.entries.iter().find(|entry| entry.info.name.eq_ignore_ascii_case(name))
    }

    fn named(&self, name: &str) -> Option<&Arc<Entry<B>>> {
        let name = name.to_ascii_lowercase();
        let generic = || {
            let short = name.strip_prefix(GENERIC)?;
            let is_generic = |entry: &&Arc<Entry<B>>| entry.compiled.is_none();
            self.listed(short).filter(is_generic)
        };
        self.listed(&name).or_else(generic).or_else(|| self.entries.first().filter(|_| name == "default"))
    }

    /// The heuristic that `text` names, or the weighted sum that it spells out.
    fn entry(&self, text: Option<&str>) -> Result<Arc<Entry<B>>, OptionError> {
        let text = text.unwrap_or(self.entries[0].info.name);
        if let Some(entry) = self.named(text) {
            return Ok(entry.clone());
        }
        let (mut weights, mut parts) = (Vec::<Weight>::new(), Vec::new());
        for (weight, name) in terms(text, &|name| self.named(name).is_some())? {
            let names = self.entries.iter().map(|entry| entry.info.name);
            let sought = if text.contains(['+', '*']) { name } else { text };
            parts.push(
                self.named(name).ok_or_else(|| OptionError::unknown("heuristic", sought, names))?.clone(),
            );
            let name = name.to_ascii_lowercase();
            let name = name.strip_prefix(GENERIC).unwrap_or(&name);
            if weights.iter().any(|earlier| earlier.name == name) {
                return Err(OptionError::value("heuristic", text, format!("{name} only once")));
            }
            weights.push(Weight::new(name, weight));
        }
        let part = move |weights: &[f64]| {
            let term = |entry: &Arc<Entry<B>>| {
                let own = Vec::from_iter(entry.info.weights.iter().map(|weight| weight.value));
                Mixed { values: (entry.part)(&own), ratings: Ratings::Off }
            };
            Box::new(Sum(weights.iter().copied().zip(parts.iter().map(term)).collect())) as _
        };
        let (about, search_weights) = ("a weighted sum", self.search_weights(None));
        let info = HeuristicInfo { name: "sum", about, weights, search_weights, rates_moves: false };
        Ok(Arc::new(Entry { info, part: Box::new(part), compiled: None }))
    }

    /// The heuristic called `name` and its weights. `changes` apply to those, and to the `settings`.
    fn find(
        &self,
        name: Option<&str>,
        changes: &[Weight],
        settings: &mut SearchSettings,
    ) -> Result<Found<B>, OptionError> {
        let entry = self.entry(name)?;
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

    /// The values of the option `heuristic`, with the move ratings of the option `ratings` or `off`.
    fn choose(
        &self,
        options: &Options,
        changes: &[Weight],
        settings: &mut SearchSettings,
    ) -> Result<(Found<B>, Ratings<B>), OptionError> {
        let (entry, weights) = self.find(options.get("heuristic"), changes, settings)?;
        let ratings = match options.get("ratings") {
            None if entry.info.rates_moves => Ratings::Own,
            None => Ratings::Off,
            Some(name) if name.eq_ignore_ascii_case("off") => Ratings::Off,
            Some(name) => match self.find(Some(name), &[], settings)? {
                (rater, _) if !rater.info.rates_moves => {
                    return Err(OptionError::value("ratings", name, "off, or a heuristic that rates moves"));
                }
                (rater, _) if Arc::ptr_eq(&rater, &entry) => Ratings::Own,
                (rater, weights) => Ratings::Other((rater.part)(&weights)),
            },
        };
        Ok(((entry, weights), ratings))
    }

    /// The heuristic that `options` choose.
    pub fn mixed(&self, options: &Options, changes: &[Weight]) -> Result<Mixed<B>, OptionError> {
        let ((entry, weights), ratings) = self.choose(options, changes, &mut SearchSettings::default())?;
        Ok(Mixed { values: (entry.part)(&weights), ratings })
    }

    /// The solver, whose move order is that of the option `heuristic` if there is one.
    pub fn ordered_solver(
        &self,
        config: SolverConfig,
        options: &Options,
        changes: &[Weight],
    ) -> Result<Solver<B>, EngineError> {
        let is_ordered = options.get("heuristic").is_some() || !changes.is_empty();
        let order = is_ordered.then(|| self.mixed(options, changes)).transpose()?;
        order.into_iter().try_fold(Solver::with_config(config)?, Solver::ordered_by)
    }

    /// Alpha-beta with the heuristic that `options` choose.
    pub fn alpha_beta(
        &self,
        options: &Options,
        guide: Option<GameGuide>,
        changes: &[Weight],
        config: AlphaBetaConfig,
    ) -> Result<AnyEngine, EngineError> {
        let mut settings = guide.search_settings(&self.start);
        let ((entry, weights), ratings) = self.choose(options, changes, &mut settings)?;
        let is_own = match ratings {
            Ratings::Off => !entry.info.rates_moves,
            Ratings::Own => true,
            Ratings::Other(_) => false,
        };
        if let Some(compiled) = entry.compiled.as_ref().filter(|_| is_own && guide.is_some()) {
            return compiled(&weights, config, settings);
        }
        let mixed = Mixed { values: (entry.part)(&weights), ratings };
        Ok(erase_engine(
            AlphaBeta::with_heuristic(mixed)
                .guided(guide)
                .with_settings(settings)?
                .configured(config)?
                .measuring_from(&self.start),
        ))
    }
}

impl<B: Playable> AnyCatalog for Catalog<B> {
    fn heuristics(&self) -> Vec<HeuristicInfo> {
        self.entries.iter().map(|entry| entry.info.clone()).collect()
    }

    fn heuristic(&self, name: Option<&str>) -> Result<HeuristicInfo, OptionError> {
        Ok(self.entry(name)?.info.clone())
    }

    fn evaluator(&self, name: Option<&str>, weights: &[Weight]) -> Result<Evaluator, OptionError> {
        let (entry, weights) = self.find(name, weights, &mut SearchSettings::default())?;
        let mut heuristic = Mixed { values: (entry.part)(&weights), ratings: Ratings::Off };
        Ok(Box::new(move |board| {
            let board = board.expect_game::<B>()?.board();
            heuristic.reset(board);
            Ok(heuristic.value(board))
        }))
    }

    fn solver(&self, config: SolverConfig, order: &Options) -> Result<AnySolver, EngineError> {
        self.ordered_solver(config, order, &[]).map(erase_solver)
    }

    fn layout(&self) -> Option<Layout> {
        Some((self.planes.as_ref()?.layout)(&self.start))
    }

    fn encode(&self, layout: &Layout, board: &AnyBoard, words: &mut Vec<u64>) -> Option<()> {
        (self.planes.as_ref()?.encode)(layout, board.downcast::<B>()?.board(), words);
        Some(())
    }

    fn encode_children(&self, layout: &Layout, board: &AnyBoard, words: &mut Vec<u64>) -> Option<()> {
        (self.planes.as_ref()?.encode_children)(layout, board.downcast::<B>()?.board(), words);
        Some(())
    }

    fn encode_hints(&self, layout: &Layout, board: &AnyBoard, moves: &[usize]) -> Option<Vec<u64>> {
        (self.planes.as_ref()?.encode_hints)(layout, board.downcast::<B>()?.board(), moves)
    }

    fn with_model(&self, name: &'static str, model: Box<dyn PlaneModel>) -> Option<Arc<dyn AnyCatalog>> {
        let mut catalog = self.clone();
        catalog.entries.retain(|entry| entry.info.name != name);
        (self.planes.as_ref()?.heuristic)(&mut catalog, name, model);
        Some(Arc::new(catalog))
    }

    fn with_heuristic(&self, name: &'static str, heuristic: BatchHeuristic) -> Arc<dyn AnyCatalog> {
        let mut catalog = self.clone();
        catalog.entries.retain(|entry| entry.info.name != name);
        catalog.push(name, "given at run time", Batched::new(heuristic), None);
        Arc::new(catalog)
    }
}
