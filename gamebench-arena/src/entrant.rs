//! The engines that take part.

use std::fmt;
use std::sync::Arc;

use gamebench_core::host::{AnyEngine, OptionError, Spec};
use gamebench_core::{EngineError, Limits, Variant, Weight};

use crate::{ArenaError, EnginePlan};

type Prepare = dyn Fn(&Variant) -> Result<Setup, OptionError> + Send + Sync;
type Factory = dyn Fn() -> Result<AnyEngine, EngineError> + Send + Sync;

/// A named engine that can be set up for each game of an experiment.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    limits: Limits,
    prepare: Arc<Prepare>,
}

impl Entrant {
    /// Alpha-beta with the values of the heuristic that each game calls `name`. It takes no move ratings, so
    /// that two such entrants differ in their values alone.
    pub fn heuristic(name: &str) -> Self {
        let mut spec = Spec { name: "alphabeta".into(), ..Spec::default() };
        spec.options.set("heuristic", name);
        spec.options.set("ratings", "off");
        Self::new(name, move |variant| Setup::built_in(variant, &spec, &[]))
    }

    /// A built-in engine such as `mcts` or `alphabeta:heuristic=columns`, called by that text.
    pub fn built_in(spec: &str) -> Self {
        let text = spec.to_owned();
        Self::new(spec, move |variant| Setup::built_in(variant, &text.parse()?, &[]))
    }

    /// Any engine: `prepare` says how it plays a game, or why it cannot.
    pub fn new(
        name: impl Into<String>,
        prepare: impl Fn(&Variant) -> Result<Setup, OptionError> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), limits: Limits::default(), prepare: Arc::new(prepare) }
    }

    /// Gives it another name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Gives it a budget of its own. Of [`Limits::clocks`], the first is its clock on either side.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Its name in logs and reports.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).finish_non_exhaustive()
    }
}

/// How an [`Entrant`] plays one game.
#[derive(Clone)]
pub struct Setup {
    /// The engine and its options, as in `name:key=value`. A log resumes only while this, the files that it
    /// names and the program are the same. That is the one in `cmd=`, or else the one that runs the match.
    pub description: String,
    /// The weights that replace its heuristic's own, which logs keep too.
    pub weights: Vec<Weight>,
    /// Its budget.
    pub limits: Limits,
    factory: Arc<Factory>,
}

impl Setup {
    /// An engine that `factory` makes: once for each job, and again after a fault.
    pub fn new(
        description: impl Into<String>,
        factory: impl Fn() -> Result<AnyEngine, EngineError> + Send + Sync + 'static,
    ) -> Self {
        let (weights, limits) = Default::default();
        Self { description: description.into(), weights, limits, factory: Arc::new(factory) }
    }

    /// A built-in engine whose heuristic has these `weights`. As on the command line, `spec` may
    /// hold `depth=` and `nodes=`.
    ///
    /// # Errors
    ///
    /// If the depth or the number of nodes is no positive number.
    pub fn built_in(variant: &Variant, spec: &Spec, weights: &[Weight]) -> Result<Self, OptionError> {
        let (variant, mut spec, own_weights) = (variant.clone(), spec.clone(), weights.to_vec());
        let limits = Limits {
            depth: spec.options.number("depth", 1..=u32::MAX)?,
            nodes: spec.options.number("nodes", 1..=u64::MAX)?,
            ..Limits::default()
        };
        spec.options.take("depth");
        spec.options.take("nodes");
        let setup = Self::new(spec.to_string(), move || variant.engine(&spec, &own_weights));
        Ok(Self { weights: weights.to_vec(), limits, ..setup })
    }

    pub(crate) fn engine(&self) -> Result<AnyEngine, EngineError> {
        (self.factory)()
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup").field("description", &self.description).finish_non_exhaustive()
    }
}

/// An entrant in one game, with its name and budget settled.
#[derive(Debug)]
pub(crate) struct Competitor {
    pub name: String,
    pub game: String,
    /// The budget in a sweep.
    pub budget: Option<String>,
    pub setup: Setup,
    /// Whether all its work is done on the thread that calls it, whose processor time is then its own.
    pub is_on_one_thread: bool,
}

impl Competitor {
    /// Sets every entrant up for one game. `limits` override their own, and repeated names get numbers.
    pub fn all(
        entrants: &[Entrant],
        game: &str,
        variant: &Variant,
        limits: Limits,
    ) -> Result<Vec<Arc<Self>>, ArenaError> {
        Self::all_in_sweep(entrants, game, variant, limits, None)
    }

    /// The same for one `budget` of a sweep.
    pub fn all_in_sweep(
        entrants: &[Entrant],
        game: &str,
        variant: &Variant,
        limits: Limits,
        budget: Option<&str>,
    ) -> Result<Vec<Arc<Self>>, ArenaError> {
        let mut competitors: Vec<Arc<Self>> = Vec::new();
        for entrant in entrants {
            let name = unused_name(&entrant.name, |name| competitors.iter().any(|other| other.name == name));
            let mut setup = (entrant.prepare)(variant).map_err(|cause| refusal(&name, game, cause))?;
            setup.limits = limits.or(entrant.limits).or(setup.limits).or_usual_time();
            let Spec { options, .. } = setup.description.parse().unwrap_or_default();
            let is_on_one_thread =
                options.get("cmd").is_none() && options.get("threads").is_none_or(|count| count == "1");
            let (game, budget) = (game.into(), budget.map(String::from));
            competitors.push(Arc::new(Self { name, game, budget, setup, is_on_one_thread }));
        }
        Ok(competitors)
    }

    /// How it plays `variant`, without its programs.
    pub fn plan(&self, variant: &Variant) -> EnginePlan {
        let Setup { description, weights, limits, .. } = &self.setup;
        EnginePlan {
            engine: description.clone(),
            budget: (*limits).into(),
            weights: weights.iter().map(|weight| (weight.name.clone(), weight.value.into())).collect(),
            implied: crate::settings::implied(description, variant),
            programs: Default::default(),
        }
    }

    /// Makes the engine once, so that a wrong option or a missing program is refused before any game.
    pub fn check(&self) -> Result<(), ArenaError> {
        self.setup.engine().map(drop).map_err(|cause| self.refusal(cause))
    }

    pub fn refusal(&self, cause: impl fmt::Display) -> ArenaError {
        refusal(&self.name, &self.game, cause)
    }
}

fn refusal(engine: &str, game: &str, cause: impl fmt::Display) -> ArenaError {
    ArenaError::Setup { engine: engine.into(), game: game.into(), cause: cause.to_string() }
}

/// `name`, or else the first of `name #2`, `name #3`... that is free.
pub(crate) fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut unused, mut number) = (name.to_owned(), 1);
    while is_taken(&unused) {
        number += 1;
        unused = format!("{name} #{number}");
    }
    unused
}
