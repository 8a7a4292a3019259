//! Describes a match.

use std::sync::Arc;

use gamebench_core::{AnyBoard, Limits, Variant};

use crate::digest::Digest;
use crate::entrant::Competitor;
use crate::openings::Book;
use crate::play::caught;
use crate::stats::Sprt;
use crate::{ArenaError, Entrant, Format, GamePlan, Openings, Plan, Rules, Runner, Summary};

/// Engines, games, and how they meet. See the [crate's example](crate).
#[derive(Clone, Debug)]
#[must_use]
pub struct Experiment {
    games: Vec<(String, Variant, Openings)>,
    entrants: Vec<Entrant>,
    limits: Limits,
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
        Self { games: Vec::new(), entrants: Vec::new(), limits: Limits::default(), plan }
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

    pub(crate) fn prepare(&self) -> Result<(Plan, Vec<Stage>), ArenaError> {
        // First, since preparing a match that is too large takes long.
        self.plan.check_size(self.games.len(), self.entrants.len())?;
        let (mut plan, mut stages) = (self.plan.clone(), Vec::new());
        for (name, variant, openings) in &self.games {
            let field = Competitor::all(&self.entrants, name, variant, self.limits)?;
            let spec = full_spec(name, variant);
            let seed = Digest::new().number(plan.seed).text(&spec).finish();
            let book = in_game_code(name, || Book::new(variant, openings, seed, plan.pairs))??;
            let engines = field.iter().map(|competitor| (&competitor.setup).into()).collect();
            plan.engines = field.iter().map(|competitor| competitor.name.clone()).collect();
            plan.games.push(GamePlan { name: name.clone(), spec, openings: book.plan(), engines });
            stages.push(Stage { start: variant.start().clone(), book, field: field.into(), seed });
        }
        plan.validate()?;
        stages.iter().flat_map(|stage| stage.field.iter()).try_for_each(|competitor| competitor.check())?;
        Ok((plan, stages))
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
