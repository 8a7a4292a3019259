//! Describes a match.

use std::collections::HashMap;
use std::sync::Arc;

use gamebench_core::{AnyBoard, Limits, Variant};

use crate::digest::Digest;
use crate::entrant::Competitor;
use crate::openings::{Book, Opening};
use crate::play::{Fixture, caught};
use crate::programs::Files;
use crate::stats::Sprt;
use crate::{ArenaError, Budget, Entrant, Format, GamePlan, Openings, Plan, Rules, Runner, Summary};

/// Engines, games, and how they meet. See the [crate's example](crate).
#[derive(Clone, Debug)]
#[must_use]
pub struct Experiment {
    games: Vec<(String, Variant, Openings)>,
    entrants: Vec<Entrant>,
    limits: Limits,
    sweep: Vec<Limits>,
    /// Without its games and engines, which are settled when it runs.
    plan: Plan,
}

/// One game of an experiment, ready to be played.
pub(crate) struct Stage {
    pub start: AnyBoard,
    pub book: Book,
    pub field: Arc<[Arc<Competitor>]>,
    pub seed: u64,
}

impl Experiment {
    /// A round robin in which each pairing plays `pairs` openings of each game, twice each.
    pub fn new(pairs: u32) -> Self {
        let (engines, games, format, seed, sprt, rules) = Default::default();
        let plan = Plan { engines, games, format, pairs, seed, sprt, rules };
        Self { games: Vec::new(), entrants: Vec::new(), limits: Limits::default(), sweep: Vec::new(), plan }
    }

    /// Adds a game, with random openings.
    pub fn game(self, name: impl Into<String>, variant: Variant) -> Self {
        self.game_from(name, variant, Openings::Random)
    }

    /// Adds a game that is played from `openings`.
    pub fn game_from(mut self, name: impl Into<String>, variant: Variant, openings: Openings) -> Self {
        self.games.push((name.into(), variant, openings));
        self
    }

    /// Adds an engine. Results are given for the earlier engine of each pairing.
    pub fn entrant(mut self, entrant: Entrant) -> Self {
        self.entrants.push(entrant);
        self
    }

    /// Sets every engine's budget, overriding the same limits of its own. Without any, a move takes 0.5 s.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Plays the whole experiment at each of `budgets`, on the same openings. Each overrides the same
    /// [`limits`](Self::limits).
    pub fn sweep(self, budgets: impl IntoIterator<Item = Limits>) -> Self {
        Self { sweep: budgets.into_iter().collect(), ..self }
    }

    /// Chooses who meets whom.
    pub fn format(mut self, format: Format) -> Self {
        self.plan.format = format;
        self
    }

    /// Sets the seed of the openings and the engines, in place of 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// Ends each pairing as soon as `sprt` has a verdict.
    pub fn sprt(mut self, sprt: Sprt) -> Self {
        self.plan.sprt = Some(sprt);
        self
    }

    /// Sets when the referee steps in.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.plan.rules = rules;
        self
    }

    /// Plays it on one thread, without a log. A [`Runner`] offers more.
    ///
    /// # Errors
    ///
    /// As [`Runner::run`].
    pub fn run(&self) -> Result<Summary, ArenaError> {
        Ok(Runner::new().run(self)?.summary)
    }

    /// Only a match that `is_logged` takes the time to fingerprint its programs.
    pub(crate) fn prepare(&self, is_logged: bool) -> Result<(Plan, Vec<Stage>), ArenaError> {
        // First, since preparing a match that is too large takes long.
        self.plan.check_size(self.games.len() * self.sweep.len().max(1), self.entrants.len())?;
        let budgets = match &self.sweep[..] {
            [] => vec![(None, self.limits)],
            [only] => vec![(None, only.or(self.limits))],
            sweep => Vec::from_iter(
                sweep.iter().map(|&it| (Some(Budget::from(it).to_string()), it.or(self.limits))),
            ),
        };
        let (mut plan, mut stages) = (self.plan.clone(), Vec::new());
        for (name, variant, openings) in &self.games {
            let spec = full_spec(name, variant);
            let seed = Digest::new().number(plan.seed).text(&spec).finish();
            for (budget, limits) in budgets.iter().cloned() {
                let field =
                    Competitor::all_in_sweep(&self.entrants, name, variant, limits, budget.as_deref())?;
                let book = in_game_code(name, || Book::new(variant, openings, seed, plan.pairs))??;
                let engines = field.iter().map(|competitor| competitor.plan(variant)).collect();
                plan.engines = field.iter().map(|competitor| competitor.name.clone()).collect();
                plan.games.push(GamePlan {
                    name: name.clone(),
                    budget,
                    spec: spec.clone(),
                    openings: book.plan(),
                    engines,
                });
                stages.push(Stage { start: variant.start().clone(), book, field: field.into(), seed });
            }
        }
        plan.validate()?;
        let files = Vec::from_iter(plan.setups().filter(|_| is_logged).map(|setup| Files::of(&setup.engine)));
        stages.iter().flat_map(|stage| stage.field.iter()).try_for_each(|competitor| competitor.check())?;
        let mut known = HashMap::new();
        for (setup, files) in plan.games.iter_mut().flat_map(|game| &mut game.engines).zip(files) {
            setup.programs = files.fingerprints(&mut known);
        }
        Ok((plan, stages))
    }
}

impl Stage {
    /// The game in which the engines at `places` play `opening`, the `pair`th of the book.
    pub fn fixture(&self, pair: u32, opening: Arc<Opening>, places: [usize; 2], rules: Rules) -> Fixture {
        Fixture::new(&self.start, (pair, opening), &self.field, places, self.seed, rules)
    }
}

/// The game with every setting. A variant that no [`Game`](gamebench_core::Game) made goes by `name`.
pub(crate) fn full_spec(name: &str, variant: &Variant) -> String {
    let spec = variant.spec();
    if spec.name.is_empty() { format!("{name}{spec}") } else { spec.to_string() }
}

/// Runs `action`, in which only the game called `name` could panic.
pub(crate) fn in_game_code<T>(name: &str, action: impl FnOnce() -> T) -> Result<T, ArenaError> {
    caught(action)
        .map_err(|message| ArenaError::BrokenGame(format!("the code of {name} panicked: {message}")))
}
