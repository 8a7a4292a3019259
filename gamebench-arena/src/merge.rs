//! Turns the tallies of experiments into one summary.

use std::collections::{HashMap, HashSet};

use crate::digest::Digest;
use crate::entrant::unused_name;
use crate::ledger::Account;
use crate::settings::{BUDGET, differences};
use crate::stats::{Encounter, Rating, ratings};
use crate::tally::{GameTally, Series, Tally};
use crate::{
    Budget, EnginePlan, EngineSummary, Faults, GamePlan, GameSummary, OpeningsPlan, PairingSummary, Shard,
    Summary,
};

/// One game of one tally.
#[derive(Clone, Copy)]
struct Part<'a> {
    tally: &'a Tally,
    plan: &'a GamePlan,
    results: &'a GameTally,
    /// Whether the plan says how many pairs it should have. A later tally holds only those that were replayed.
    is_planned: bool,
}

impl Part<'_> {
    fn entrants(&self) -> impl Iterator<Item = (&String, &EnginePlan)> {
        self.tally.plan.engines.iter().zip(&self.plan.engines)
    }

    fn missing_pairs(&self) -> u64 {
        let planned = match &self.plan.openings {
            _ if !self.is_planned => 0,
            OpeningsPlan::List(openings) => openings.len() as u64,
            _ => self.tally.plan.pairs.into(),
        };
        let open = self.results.series.iter().filter(|series| !series.is_decided());
        open.map(|series| planned.saturating_sub(series.counts.total())).sum()
    }
}

pub(crate) fn summarise(accounts: &[Account]) -> Summary {
    let mut by_game: Vec<Vec<Part<'_>>> = Vec::new();
    for (index, tally) in accounts.iter().flat_map(|account| account.tallies.iter().enumerate()) {
        for (plan, results) in tally.plan.games.iter().zip(&tally.games) {
            let part = Part { tally, plan, results, is_planned: index == 0 };
            match by_game.iter_mut().find(|parts| parts[0].plan.spec == plan.spec) {
                Some(parts) => parts.push(part),
                None => by_game.push(vec![part]),
            }
        }
    }
    let (mut games, mut repeated_games) = (Vec::<GameSummary>::new(), 0);
    for parts in by_game {
        let name = unused_name(&parts[0].plan.name, |name| games.iter().any(|game| game.name == name));
        for (budget, parts) in by_budget(parts) {
            let spec = parts[0].plan.spec.clone();
            let game = GameSummary { name: name.clone(), spec, budget, ..GameSummary::default() };
            let mut merge = Merge { game, remembers_openings: parts.len() > 1, ..Merge::default() };
            parts.into_iter().for_each(|part| merge.add(part));
            repeated_games += merge.repeats;
            games.push(merge.finish());
        }
    }
    let mut warnings =
        Vec::from_iter(accounts.iter().filter_map(|account| Shard::describe_missing(&account.shards)));
    if accounts.iter().any(|account| account.is_mixed) {
        warnings.push(
            "A match was resumed with changed programs, so one name may stand for several engines.".into(),
        );
    }
    Summary {
        games,
        repeated_games: repeated_games + accounts.iter().map(|account| account.repeats).sum::<u64>(),
        warnings,
        experiments: accounts.iter().map(|account| account.plan().clone()).collect(),
    }
}

/// Splits a sweep into its budgets, the least first. An engine that stays the same across them puts
/// all on one scale, and then they stay together.
fn by_budget(mut parts: Vec<Part<'_>>) -> Vec<(Option<Budget>, Vec<Part<'_>>)> {
    let budget = |part: &Part<'_>| Budget::shared(part.plan.engines.iter().map(|setup| setup.budget));
    let are_joined = |a: &Part<'_>, b: &Part<'_>| {
        a.entrants().any(|(name, setup)| b.entrants().any(|other| other.0 == name && other.1.is_same(setup)))
    };
    let across = || {
        parts.iter().flat_map(|a| parts.iter().map(move |b| (a, b))).filter(|(a, b)| budget(a) != budget(b))
    };
    if across().next().is_none() || across().any(|(a, b)| are_joined(a, b)) {
        return vec![(None, parts)];
    }
    parts.sort_by(|a, b| budget(a).partial_cmp(&budget(b)).unwrap_or(std::cmp::Ordering::Equal));
    let titled = |parts: &[Part<'_>]| Some(budget(&parts[0])).filter(|&budget| budget != Budget::default());
    parts.chunk_by(|a, b| budget(a) == budget(b)).map(|parts| (titled(parts), parts.to_vec())).collect()
}

/// One game's results so far.
#[derive(Default)]
struct Merge {
    game: GameSummary,
    /// The place in `game.pairings` for two engines, the earlier one first.
    pairings: HashMap<[usize; 2], usize>,
    /// Each pairing's openings so far.
    openings: HashSet<(usize, u64)>,
    /// The same with the courses of their games: deterministic engines play the very same in each experiment.
    courses: HashSet<(usize, u64, [u32; 2])>,
    remembers_openings: bool,
    repeats: u64,
}

impl Merge {
    fn add(&mut self, part @ Part { tally, results, .. }: Part<'_>) {
        let engines: Vec<usize> = part.entrants().map(|(name, setup)| self.engine(name, setup)).collect();
        let dice = matches!(part.plan.openings, OpeningsPlan::Repeated(_)).then_some(tally.plan.seed);
        self.game.missing_pairs += part.missing_pairs();
        for (pairing, series) in tally.pairings.iter().zip(&results.series) {
            self.add_series(pairing.map(|engine| engines[engine]), series, dice);
        }
        for (&engine, &cost) in engines.iter().zip(&results.costs) {
            self.game.engines[engine].cost += cost;
        }
        for (&(engine, reason), count) in &results.faults {
            let faults = &mut self.game.engines[engines[engine]].faults;
            match faults.iter_mut().find(|faults| faults.reason == reason) {
                Some(faults) => faults.games += count.games,
                None => faults.push(Faults { reason, games: count.games, example: count.example.clone() }),
            }
        }
        self.game.move_limit_draws += results.move_limit_draws;
    }

    /// Engines of different experiments are one only if both name and setup agree.
    fn engine(&mut self, name: &str, setup: &EnginePlan) -> usize {
        let engines = &mut self.game.engines;
        let is_same = |engine: &EngineSummary| engine.name == name && engine.setup.is_same(setup);
        engines.iter().position(is_same).unwrap_or_else(|| {
            engines.push(EngineSummary {
                name: name.into(),
                family: name.into(),
                setup: setup.clone(),
                total: Default::default(),
                rating: Rating { group: 0, elo: None },
                cost: Default::default(),
                faults: Vec::new(),
            });
            engines.len() - 1
        })
    }

    /// `dice` is the seed in a game of chance.
    fn add_series(&mut self, [a, b]: [usize; 2], series: &Series, dice: Option<u64>) {
        let game = &mut self.game;
        let is_reversed = self.pairings.contains_key(&[b, a]);
        let [a, b] = if is_reversed { [b, a] } else { [a, b] };
        let index = *self.pairings.entry([a, b]).or_insert_with(|| {
            game.pairings.push(PairingSummary::default());
            game.pairings.len() - 1
        });
        let pairing = &mut game.pairings[index];
        // A test for the other engine would read as its opposite here.
        pairing.sprt.extend(series.sprt.clone().filter(|_| !is_reversed));
        for (pair, number) in series.counted().iter().zip(0..) {
            let Some([first, second]) = pair.half_points() else {
                game.unpaired_games += pair.games();
                continue;
            };
            if self.remembers_openings {
                let courses = if is_reversed { [pair.courses[1], pair.courses[0]] } else { pair.courses };
                let with_dice =
                    |seed| Digest::new().number(pair.opening).number(seed).number(number).finish();
                let opening = dice.map_or(pair.opening, with_dice);
                if !self.courses.insert((index, opening, courses)) {
                    self.repeats += 2;
                    continue;
                }
                game.replayed_pairs += u64::from(!self.openings.insert((index, opening)));
            }
            pairing.decided_by_seat += u64::from(first.abs_diff(second) == 2);
            let seats = if is_reversed { [2 - second, 2 - first] } else { [first, second] };
            pairing.pairs.0[seats[0] + seats[1]] += 1;
            for (seat, half_points) in seats.into_iter().enumerate() {
                pairing.by_seat[seat].add(half_points);
                pairing.total.add(half_points);
                game.engines[a].total.add(half_points);
                game.engines[b].total.add(2 - half_points);
                game.first_seat.add(if seat == 0 { half_points } else { 2 - half_points });
            }
        }
    }

    /// Adds to each name that several setups share whatever tells them apart.
    fn label_engines(&mut self) {
        let given = self.game.engines.clone();
        for (index, engine) in given.iter().enumerate() {
            let is_namesake = |other: &&EngineSummary| other.name == engine.name;
            let place = given[..index].iter().filter(is_namesake).count();
            let apart =
                differences(&Vec::from_iter(given.iter().filter(is_namesake).map(|other| &other.setup)));
            let label = |with_budget: bool| {
                let told = apart.iter().filter(|difference| with_budget || difference.setting != BUDGET);
                match &Vec::from_iter(told.map(|difference| difference.label(place))).join(", ")[..] {
                    "" => engine.name.clone(),
                    marks => format!("{} ({marks})", engine.name),
                }
            };
            let (earlier, rest) = self.game.engines.split_at_mut(index);
            rest[0].name = unused_name(&label(true), |name| earlier.iter().any(|other| other.name == name));
            rest[0].family = label(false);
        }
    }

    fn finish(mut self) -> GameSummary {
        self.label_engines();
        let game = &mut self.game;
        game.differences = differences(&Vec::from_iter(game.engines.iter().map(|engine| &engine.setup)));
        for (engines, &index) in &self.pairings {
            let pairing = &mut game.pairings[index];
            [pairing.engine, pairing.opponent] = engines.map(|engine| game.engines[engine].name.clone());
        }
        let encounter = |(engines, index): ([usize; 2], usize)| Encounter {
            engines,
            counts: self.game.pairings[index].pairs,
        };
        let mut encounters: Vec<Encounter> = self.pairings.into_iter().map(encounter).collect();
        // Sums of floats must not depend on a hash map's order.
        encounters.sort_by_key(|encounter| encounter.engines);
        let ratings = ratings(self.game.engines.len(), &encounters);
        self.game.engines.iter_mut().zip(ratings).for_each(|(engine, rating)| engine.rating = rating);
        self.game.pairings.iter_mut().for_each(|pairing| pairing.estimate = pairing.pairs.estimate());
        self.game
    }
}
