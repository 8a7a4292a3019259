//! Random games with dice, against plain expectiminimax.

use gamebench_core::cpu::Widest;
use gamebench_core::engines::AlphaBetaConfig;
use gamebench_core::guides::MctsSettings;
use gamebench_core::testkit::{Rule, TestKit};
use gamebench_core::{
    AlphaBeta, Board, Engine, EngineError, Heuristic, Key, Limits, Mcts, MoveList, Player, Random, Rng,
    Solve, Solver, Value,
};
use proptest::prelude::*;

const PLIES: usize = 8;
const SCALE: Value = 100;

/// Each ply leads to one of a few rooms, where a player or chance may move next.
#[derive(Clone, Debug)]
struct Casino {
    seed: u64,
    rooms: Vec<u32>,
    /// What the probabilities add up to.
    total: f64,
}

impl Casino {
    fn draw(&self, topic: u32) -> u32 {
        Rng::with_seed(
            Rng::with_seed(self.seed ^ (self.key().unwrap() as u64) << 8 ^ u64::from(topic)).u64(..),
        )
        .u32(..)
    }

    fn after(&self, mv: u32) -> Self {
        let mut child = self.clone();
        child.do_move(mv);
        child
    }
}

impl Board for Casino {
    type Move = u32;
    const HAS_CHANCE: bool = true;

    fn next_player(&self) -> Player {
        Player::BOTH[self.draw(0) as usize % 2]
    }
    fn valid_moves(&self) -> MoveList<u32> {
        (0..=self.draw(1) % 4).collect()
    }
    fn chances(&self) -> Option<MoveList<(u32, f64)>> {
        let weight = |mv| f64::from(1 + self.draw(20 + mv) % 9);
        let sum: f64 = self.valid_moves().into_iter().map(weight).sum();
        let is_roll = !self.rooms.is_empty() && self.draw(2) % 5 < 2;
        is_roll
            .then(|| self.valid_moves().into_iter().map(|mv| (mv, self.total * weight(mv) / sum)).collect())
    }
    fn do_move(&mut self, mv: u32) {
        self.rooms.push(self.draw(10 + mv) % 12);
    }
    fn undo_move(&mut self, _mv: u32) {
        self.rooms.pop();
    }
    fn winner(&self) -> Option<Player> {
        Player::BOTH.get(self.draw(3) as usize % 9 / 4).copied().filter(|_| self.is_end_position())
    }
    fn is_end_position(&self) -> bool {
        self.rooms.len() == PLIES || (!self.rooms.is_empty() && self.draw(4).is_multiple_of(6))
    }
    fn key(&self) -> Option<Key> {
        Some(16 * self.rooms.len() as Key + Key::from(self.rooms.last().copied().unwrap_or(0)))
    }
}

#[derive(Clone)]
struct Hunch;

impl Heuristic<Casino> for Hunch {
    const WIDEST: Widest = Widest::Portable;

    fn value(&mut self, board: &Casino) -> Value {
        (board.draw(5) % 401) as Value - 200
    }
    fn scale(&self) -> Option<Value> {
        Some(SCALE)
    }
}

/// The expected result for `player`.
fn expectiminimax(board: &Casino, player: Player, depth: usize) -> f64 {
    let below = |mv| expectiminimax(&board.after(mv), player, depth - 1);
    if board.is_end_position() {
        board.winner().map_or(0.5, |winner| (winner == player).into())
    } else if depth == 0 {
        1.0 / (1.0 + (f64::from(-player.sign() * Hunch.value(board)) / f64::from(SCALE)).exp())
    } else if let Some(chances) = board.chances() {
        chances.into_iter().map(|(mv, chance)| chance * below(mv)).sum()
    } else {
        let pick = if board.next_player() == player { f64::max } else { f64::min };
        board.valid_moves().into_iter().map(below).reduce(pick).unwrap()
    }
}

/// Whether `player` wins within `plies` whatever the dice and the opponent do.
fn is_forced(board: &Casino, player: Player, plies: u32) -> bool {
    if board.is_end_position() || plies == 0 {
        return board.winner() == Some(player);
    }
    let mut results =
        board.valid_moves().into_iter().map(|mv| is_forced(&board.after(mv), player, plies - 1));
    if board.next_player() == player && board.chances().is_none() {
        results.any(|wins| wins)
    } else {
        results.all(|wins| wins)
    }
}

fn casino(seed: u64) -> Casino {
    Casino { seed, rooms: Vec::new(), total: 1.0 }
}

fn alpha_beta(selective: bool, table_mb: usize) -> AlphaBeta<Casino, Hunch> {
    AlphaBeta::with_heuristic(Hunch)
        .configured(AlphaBetaConfig { table_mb, selective, ..Default::default() })
        .unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn plain_search_equals_expectiminimax(board in any::<u64>().prop_map(casino), depth in 1..=PLIES, table_mb in 0..2usize) {
        let analysis = alpha_beta(false, table_mb).search(&board, Limits::depth(depth as u32)).unwrap();
        let truth = expectiminimax(&board, board.next_player(), depth);
        prop_assert!((analysis.expected().unwrap() - truth).abs() < 1e-3, "{analysis:?} {truth}");
        let reached = expectiminimax(&board.after(analysis.best_move().unwrap()), board.next_player(), depth - 1);
        prop_assert!(truth - reached < 1e-3);
    }

    #[test]
    fn deep_searches_reach_the_exact_chances(board in any::<u64>().prop_map(casino)) {
        let truth = expectiminimax(&board, board.next_player(), PLIES);
        prop_assert!((Solver::new().solve(&board).unwrap().expected - truth).abs() < 1e-9);
        let engines: [(Box<dyn Engine<Casino>>, _, _); 2] = [
            (Box::new(Solver::new()), Limits::default(), 1e-9),
            (Box::new(alpha_beta(true, 1)), Limits::depth(40), 1e-3),
        ];
        for (mut engine, limits, tolerance) in engines {
            let analysis = engine.search(&board, limits).unwrap();
            let reached = expectiminimax(&board.after(analysis.best_move().unwrap()), board.next_player(), PLIES);
            prop_assert!(truth - reached < tolerance, "{analysis:?} {truth} {reached}");
            prop_assert!((analysis.expected().unwrap() - truth).abs() < 2.0 * tolerance, "{analysis:?} {truth}");
        }
    }

    #[test]
    fn a_forced_result_holds_for_every_roll(board in any::<u64>().prop_map(casino), nodes in 1..2000u64) {
        let engines: [Box<dyn Engine<Casino>>; 2] = [Box::new(alpha_beta(true, 1)), Box::new(Mcts::new())];
        for mut engine in engines {
            let (analysis, mover) = (engine.search(&board, Limits::nodes(nodes)).unwrap(), board.next_player());
            match analysis.win_in() {
                Some(plies @ 1..) => prop_assert!(is_forced(&board.after(analysis.best_move().unwrap()), mover, plies as u32 - 1)),
                Some(plies) => prop_assert!(is_forced(&board, mover.opponent(), plies.unsigned_abs())),
                None => {}
            }
        }
    }
}

#[test]
fn playouts_approach_the_exact_chances() {
    for board in (0..40).map(casino) {
        let mut engine = Mcts::with_settings(MctsSettings { exploration: 1.5, ..MctsSettings::default() });
        let analysis = engine.search(&board, Limits::nodes(30_000)).unwrap();
        let truth = expectiminimax(&board, board.next_player(), PLIES);
        assert!((analysis.expected().unwrap() - truth).abs() < 0.05, "{analysis:?} {truth}");
    }
}

#[test]
fn no_engine_chooses_a_roll() {
    let board = (0..)
        .map(|seed| casino(seed).after(0))
        .find(|board| !board.is_end_position() && board.chances().is_some())
        .unwrap();
    let engines: [Box<dyn Engine<Casino>>; 4] = [
        Box::new(alpha_beta(true, 1)),
        Box::new(Mcts::new()),
        Box::new(Solver::new()),
        Box::new(Random::new(0)),
    ];
    for mut engine in engines {
        assert_eq!(engine.search(&board, Limits::nodes(10)), Err(EngineError::RollDue));
    }
}

#[test]
fn the_kit_checks_the_probabilities() {
    let run = |total| {
        TestKit::for_board(Casino { total, ..casino(3) })
            .positions(300)
            .run()
            .map(drop)
            .map_err(|failure| failure.rule)
    };
    assert_eq!([run(1.0), run(0.9), run(f64::NAN)], [Ok(()), Err(Rule::Chances), Err(Rule::Chances)]);
}
