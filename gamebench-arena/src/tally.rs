//! The results of one experiment, without the moves: 24 bytes for each pair.

use std::collections::{BTreeMap, HashMap};

use gamebench_core::{Outcome, Player};

use crate::plan::title;
use crate::record::half_points;
use crate::stats::{PairCounts, SprtRun};
use crate::{ArenaError, Cost, GamePlan, GameRecord, Plan, Reason};

/// One opening between two engines.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pair {
    pub opening: u64,
    /// The games, by the side that the pairing's first engine played.
    pub outcomes: [Option<Outcome>; 2],
    /// Their [`GameRecord::course`]s.
    pub courses: [u32; 2],
}

/// A game with its place in an experiment, and without its moves.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    /// The numbers of the game, the pairing and the pair.
    pub place: (usize, usize, u32),
    pub opening: u64,
    pub course: u32,
    pub engines: [usize; 2],
    result: Outcome,
    reason: Reason,
    /// The particulars of a fault.
    detail: Option<String>,
    cost: [Cost; 2],
}

impl Played {
    /// The side that the pairing's first engine played.
    pub fn seat(&self) -> usize {
        usize::from(self.engines[0] > self.engines[1])
    }
}

impl Pair {
    /// What the pairing's first engine got as each side, once both games are over.
    pub fn half_points(&self) -> Option<[usize; 2]> {
        Some([half_points(self.outcomes[0]?, Player::First), half_points(self.outcomes[1]?, Player::Second)])
    }

    pub fn games(&self) -> u64 {
        self.outcomes.iter().flatten().count() as u64
    }
}

/// The pairs of one pairing in one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Series {
    pub pairs: Vec<Pair>,
    /// Every finished pair, for the running score.
    pub counts: PairCounts,
    pub sprt: Option<SprtRun>,
}

impl Series {
    pub fn pair(&self, number: u32) -> Pair {
        self.pairs.get(number as usize).copied().unwrap_or_default()
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.as_ref().is_some_and(|sprt| sprt.verdict.is_some())
    }

    /// The pairs that count: those past an SPRT's verdict depend on jobs and shards.
    pub fn counted(&self) -> &[Pair] {
        let decided = self.sprt.as_ref().filter(|_| self.is_decided());
        &self.pairs[..decided.map_or(self.pairs.len(), |sprt| sprt.counts.total() as usize)]
    }

    fn advance_test(&mut self) {
        while let Some(sprt) = self.sprt.as_mut().filter(|sprt| sprt.verdict.is_none())
            && let Some([a, b]) = self.pairs.get(sprt.counts.total() as usize).and_then(Pair::half_points)
        {
            sprt.add(a + b);
        }
    }
}

/// How often an engine forfeited for one reason, and the particulars of the first time.
#[derive(Clone, Debug, Default)]
pub(crate) struct FaultCount {
    pub games: u64,
    pub example: String,
}

#[derive(Clone, Debug)]
pub(crate) struct GameTally {
    /// In the order of the plan's pairings.
    pub series: Vec<Series>,
    /// By engine, as are the faults.
    pub costs: Vec<Cost>,
    pub faults: BTreeMap<(usize, Reason), FaultCount>,
    pub move_limit_draws: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub plan: Plan,
    pub pairings: Vec<[usize; 2]>,
    pub games: Vec<GameTally>,
    engine_numbers: HashMap<String, usize>,
}

impl Tally {
    pub fn new(plan: Plan) -> Self {
        let pairings = plan.pairings();
        let game = GameTally {
            series: vec![Series { sprt: plan.sprt.map(SprtRun::new), ..Series::default() }; pairings.len()],
            costs: vec![Cost::default(); plan.engines.len()],
            faults: BTreeMap::new(),
            move_limit_draws: 0,
        };
        let engine_numbers = plan.engines.iter().cloned().zip(0..).collect();
        Self { games: vec![game; plan.games.len()], plan, pairings, engine_numbers }
    }

    /// Finds the place of `record`, or says why it is no game of this experiment.
    pub fn place(&self, record: &GameRecord) -> Result<Played, String> {
        let number =
            |name: &str| self.engine_numbers.get(name).copied().ok_or_else(|| unknown("engine", name));
        let engines @ [a, b] = [number(&record.first)?, number(&record.second)?];
        let is_its_game =
            |game: &GamePlan| game.name == record.game && game.budget.as_deref() == record.budget.as_deref();
        let game = self.plan.games.iter().position(is_its_game);
        let game = game.ok_or_else(|| unknown("game", &title(&record.game, record.budget.as_ref())))?;
        let pairing = self.pairings.binary_search(&[a.min(b), a.max(b)]);
        let pairing =
            pairing.map_err(|_| unknown("pairing", &format!("{} - {}", record.first, record.second)))?;
        if record.pair >= self.plan.pairs {
            return Err(unknown("pair", &record.pair.to_string()));
        }
        Ok(Played {
            place: (game, pairing, record.pair),
            opening: record.opening_digest(),
            course: record.course(),
            engines,
            result: record.result,
            reason: record.reason,
            detail: record.detail.clone().filter(|_| record.reason.is_fault()),
            cost: record.cost,
        })
    }

    fn pair_of(&self, &Played { place: (game, pairing, number), .. }: &Played) -> Pair {
        self.games[game].series[pairing].pair(number)
    }

    /// Whether the very same game has been counted.
    pub fn holds(&self, played: &Played) -> bool {
        let pair = self.pair_of(played);
        pair.outcomes[played.seat()] == Some(played.result) && pair.courses[played.seat()] == played.course
    }

    pub fn has_room_for(&self, played: &Played) -> bool {
        let pair = self.pair_of(played);
        pair.outcomes[played.seat()].is_none() && (pair.games() == 0 || pair.opening == played.opening)
    }

    /// Counts a game for which it has room.
    pub fn add(&mut self, played: Played) -> Result<(), ArenaError> {
        let (seat, Played { place: (game, pairing, number), engines, .. }) = (played.seat(), &played);
        let game = &mut self.games[*game];
        let series = &mut game.series[*pairing];
        if let Some(missing @ 1..) = (*number as usize + 1).checked_sub(series.pairs.len()) {
            let reserved = series.pairs.try_reserve(missing);
            reserved.map_err(|_| ArenaError::Resources(format!("no memory for {number} pairs")))?;
            series.pairs.resize(*number as usize + 1, Pair::default());
        }
        let pair = &mut series.pairs[*number as usize];
        (pair.opening, pair.outcomes[seat], pair.courses[seat]) =
            (played.opening, Some(played.result), played.course);
        if let Some([a, b]) = pair.half_points() {
            series.counts.0[a + b] += 1;
            series.advance_test();
        }
        for (&engine, cost) in engines.iter().zip(played.cost) {
            game.costs[engine] += cost;
        }
        game.move_limit_draws += u64::from(played.reason == Reason::MoveLimit);
        if let (Outcome::Win(winner), true) = (played.result, played.reason.is_fault()) {
            let first = || FaultCount { games: 0, example: played.detail.clone().unwrap_or_default() };
            let loser = engines[winner.opponent().index()];
            game.faults.entry((loser, played.reason)).or_insert_with(first).games += 1;
        }
        Ok(())
    }
}

fn unknown(kind: &str, name: &str) -> String {
    format!("the experiment has no {kind} `{:.100}`", name.escape_debug().to_string())
}
