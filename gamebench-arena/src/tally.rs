//! The results of one experiment, without the moves: 16 bytes for each pair.

use std::collections::{BTreeMap, HashMap};

use gamebench_core::{Outcome, Player};

use crate::record::half_points;
use crate::stats::{PairCounts, SprtRun};
use crate::{Cost, GameRecord, Plan, Reason};

/// One opening between two engines.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pair {
    pub opening: u64,
    /// The games, by the side that the pairing's first engine played.
    pub outcomes: [Option<Outcome>; 2],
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
    pub repeats: u64,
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
        Self { games: vec![game; plan.games.len()], plan, pairings, repeats: 0, engine_numbers }
    }

    fn engines(&self, record: &GameRecord) -> Result<[usize; 2], String> {
        let number =
            |name: &str| self.engine_numbers.get(name).copied().ok_or_else(|| unknown("engine", name));
        Ok([number(&record.first)?, number(&record.second)?])
    }

    /// The numbers of the game and the pairing to which `record` belongs.
    pub fn place(&self, record: &GameRecord) -> Result<(usize, usize), String> {
        let [a, b] = self.engines(record)?;
        let game = self.plan.games.iter().position(|game| game.name == record.game);
        let pairing = self.pairings.binary_search(&[a.min(b), a.max(b)]);
        Ok((
            game.ok_or_else(|| unknown("game", &record.game))?,
            pairing.map_err(|_| unknown("pairing", &format!("{} - {}", record.first, record.second)))?,
        ))
    }

    /// Counts a game, unless it has been counted before.
    pub fn add(&mut self, record: &GameRecord) -> Result<(), String> {
        let (engines, (game, pairing)) = (self.engines(record)?, self.place(record)?);
        let game = &mut self.games[game];
        let series = &mut game.series[pairing];
        if record.pair >= self.plan.pairs {
            return Err(unknown("pair", &record.pair.to_string()));
        }
        if let Some(missing @ 1..) = (record.pair as usize + 1).checked_sub(series.pairs.len()) {
            series.pairs.try_reserve(missing).map_err(|_| format!("no memory for {} pairs", record.pair))?;
            series.pairs.resize(record.pair as usize + 1, Pair::default());
        }
        let (pair, opening) = (&mut series.pairs[record.pair as usize], record.opening_digest());
        if pair.games() > 0 && pair.opening != opening {
            return Err(format!(
                "pair {} had another opening before; was it played by another build?",
                record.pair
            ));
        }
        let outcome = &mut pair.outcomes[usize::from(engines[0] > engines[1])];
        if outcome.is_some() {
            self.repeats += 1;
            return Ok(());
        }
        (*outcome, pair.opening) = (Some(record.result), opening);
        if let Some([a, b]) = pair.half_points() {
            series.counts.0[a + b] += 1;
            series.advance_test();
        }
        for (engine, cost) in engines.into_iter().zip(record.cost) {
            game.costs[engine] += cost;
        }
        game.move_limit_draws += u64::from(record.reason == Reason::MoveLimit);
        if let (Outcome::Win(winner), true) = (record.result, record.reason.is_fault()) {
            let first = || FaultCount { games: 0, example: record.detail.clone().unwrap_or_default() };
            let loser = engines[winner.opponent().index()];
            game.faults.entry((loser, record.reason)).or_insert_with(first).games += 1;
        }
        Ok(())
    }
}

fn unknown(kind: &str, name: &str) -> String {
    format!("the experiment has no {kind} `{:.100}`", name.escape_debug().to_string())
}
