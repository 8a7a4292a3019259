//! Matches of a network against the game's other players.

use gamebench_arena::{Entrant, Experiment, Runner, Summary};
use gamebench_core::{Limits, Variant};

use super::LearnError;
use super::learner::{Learner, Run};
use super::model::{HEURISTIC, architecture};
use super::self_play::small_engine;
use crate::NetworkFile;

/// The nodes for a move in the matches of the learning curve.
const CURVE_NODES: u64 = 300;
/// Those matches have a pair for so many games of self-play, within these bounds.
const GAMES_PER_PAIR: u64 = 100;
const CURVE_PAIRS: (u64, u64) = (4, 40);
/// The other players meet in a fifth as many pairs as the final match has.
const QUALIFYING_PARTS: u32 = 5;

impl Learner {
    /// Plays `pairs` openings between the network and the best of the game's other players, which a shorter
    /// match among those picks. The summary's first engine is the network.
    ///
    /// # Errors
    ///
    /// If the network is not for the game, or the game breaks its contract.
    pub fn verify(&self, file: &NetworkFile, pairs: u32, limits: Limits) -> Result<Summary, LearnError> {
        let variant = architecture(&self.variant).play(&self.variant, file)?;
        let default = variant.default_engine();
        let others = ["alphabeta", "mcts"].into_iter().filter(|kind| !default.starts_with(kind));
        let rivals = Vec::from_iter([default].into_iter().chain(others).map(Entrant::built_in));
        let ranking = self.compete(&variant, rivals.clone(), pairs.div_ceil(QUALIFYING_PARTS), limits)?;
        let share = |rival: &Entrant| {
            let mut engines = ranking.games.iter().flat_map(|game| &game.engines);
            engines
                .find(|engine| engine.name == rival.name())
                .and_then(|engine| engine.total.share())
                .unwrap_or(0.0)
        };
        let best = rivals.into_iter().rev().max_by(|a, b| share(a).total_cmp(&share(b)));
        let network = Entrant::built_in(&format!("alphabeta:heuristic={HEURISTIC}")).named(HEURISTIC);
        self.compete(&variant, [network].into_iter().chain(best).collect(), pairs, limits)
    }

    fn compete(
        &self,
        variant: &Variant,
        entrants: Vec<Entrant>,
        pairs: u32,
        limits: Limits,
    ) -> Result<Summary, LearnError> {
        let name =
            Some(self.variant.spec().name.as_str()).filter(|name| !name.is_empty()).unwrap_or("the game");
        let experiment = Experiment::new(pairs).game(name, variant.clone()).limits(limits).seed(self.seed);
        let experiment = entrants.into_iter().fold(experiment, Experiment::entrant);
        Ok(Runner::new().jobs(self.jobs).stop(&self.stop).run(&experiment)?.summary)
    }
}

/// The learning curve of a network, as an SVG figure.
pub fn plot(file: &NetworkFile) -> String {
    let points =
        Vec::from_iter(file.training.curve.iter().map(|point| [point.games as f64, 100.0 * point.score]));
    let title =
        format!("{}: the network against the default engine, at {CURVE_NODES} nodes a move", file.game);
    gamebench_arena::score_figure(&title, "games of self-play", &points)
}

/// The score for the learning curve, after another `games` of self-play. A stopped match has none.
pub(super) fn quick_score(run: &Run<'_>, games: u64) -> Result<Option<f64>, LearnError> {
    let variant = run.architecture.play(&run.learner.variant, &run.file)?;
    let network = small_engine("alphabeta", Some(HEURISTIC)).to_string();
    let entrants = [network.as_str(), variant.default_engine()].map(Entrant::built_in).into();
    let pairs = (games / GAMES_PER_PAIR).clamp(CURVE_PAIRS.0, CURVE_PAIRS.1) as u32;
    let summary = run.learner.compete(&variant, entrants, pairs, Limits::nodes(CURVE_NODES))?;
    let pairing = summary.games.first().and_then(|game| game.pairings.first());
    Ok(pairing.and_then(|pairing| pairing.total.share()).filter(|_| !run.learner.stop.is_stopped()))
}
