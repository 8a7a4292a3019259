//! Turns the tallies of experiments into one summary.

use std::collections::{HashMap, HashSet};

use crate::entrant::unused_name;
use crate::stats::{Encounter, Rating, ratings};
use crate::tally::{GameTally, Series, Tally};
use crate::{EnginePlan, EngineSummary, Faults, GamePlan, GameSummary, PairingSummary, Summary};

pub(crate) fn summarise(tallies: &[Tally]) -> Summary {
    let mut merges: Vec<Merge> = Vec::new();
    for tally in tallies {
        for (plan, results) in tally.plan.games.iter().zip(&tally.games) {
            let index = merges.iter().position(|merge| merge.game.spec == plan.spec).unwrap_or_else(|| {
                let name = unused_name(&plan.name, |name| merges.iter().any(|merge| merge.game.name == name));
                let game = GameSummary { name, spec: plan.spec.clone(), ..GameSummary::default() };
                merges.push(Merge { game, remembers_openings: tallies.len() > 1, ..Merge::default() });
                merges.len() - 1
            });
            merges[index].add(tally, plan, results);
        }
    }
    let repeats = tallies.iter().map(|tally| tally.repeats).chain(merges.iter().map(|merge| merge.repeats));
    Summary {
        repeated_games: repeats.sum(),
        games: merges.into_iter().map(Merge::finish).collect(),
        experiments: tallies.iter().map(|tally| tally.plan.clone()).collect(),
    }
}

/// One game's results so far.
#[derive(Default)]
struct Merge {
    game: GameSummary,
    /// Each engine's name as its experiment gave it.
    given_names: Vec<String>,
    /// The place in `game.pairings` for two engines, the earlier one first.
    pairings: HashMap<[usize; 2], usize>,
    /// The openings of each pairing in earlier experiments, where deterministic engines played the
    /// very same games.
    openings: HashSet<(usize, u64)>,
    remembers_openings: bool,
    repeats: u64,
}

impl Merge {
    fn add(&mut self, tally: &Tally, plan: &GamePlan, results: &GameTally) {
        let entrants = tally.plan.engines.iter().zip(&plan.engines);
        let engines: Vec<usize> = entrants.map(|(name, setup)| self.engine(name, setup)).collect();
        for (pairing, series) in tally.pairings.iter().zip(&results.series) {
            self.add_series(pairing.map(|engine| engines[engine]), series);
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
        let is_same = |&index: &usize| self.given_names[index] == name && engines[index].setup == *setup;
        (0..engines.len()).find(is_same).unwrap_or_else(|| {
            self.given_names.push(name.into());
            engines.push(EngineSummary {
                name: unused_name(name, |name| engines.iter().any(|engine| engine.name == name)),
                setup: setup.clone(),
                total: Default::default(),
                rating: Rating { group: 0, elo: None },
                cost: Default::default(),
                faults: Vec::new(),
            });
            engines.len() - 1
        })
    }

    fn add_series(&mut self, [a, b]: [usize; 2], series: &Series) {
        let game = &mut self.game;
        let is_reversed = self.pairings.contains_key(&[b, a]);
        let [a, b] = if is_reversed { [b, a] } else { [a, b] };
        let index = *self.pairings.entry([a, b]).or_insert_with(|| {
            let [engine, opponent] = [a, b].map(|engine| game.engines[engine].name.clone());
            game.pairings.push(PairingSummary { engine, opponent, ..PairingSummary::default() });
            game.pairings.len() - 1
        });
        let pairing = &mut game.pairings[index];
        // A test for the other engine would read as its opposite here.
        pairing.sprt.extend(series.sprt.clone().filter(|_| !is_reversed));
        for pair in series.counted() {
            let Some([first, second]) = pair.half_points() else {
                game.unpaired_games += pair.games();
                continue;
            };
            if self.remembers_openings && self.openings.contains(&(index, pair.opening)) {
                self.repeats += 2;
                continue;
            }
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
        if self.remembers_openings {
            let whole = series.counted().iter().filter(|pair| pair.games() == 2);
            self.openings.extend(whole.map(|pair| (index, pair.opening)));
        }
    }

    fn finish(mut self) -> GameSummary {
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
