//! Random games with cycles, whose keys leave out their history, against plain minimax.

use gamebench_core::engines::AlphaBetaConfig;
use gamebench_core::rules::{DrawRule, History, WIN};
use gamebench_core::{
    AlphaBeta, Board, Engine, Key, Limits, Mcts, MoveList, Player, Position, Rng, Solve, Solver, Tactics,
    Value, testkit,
};
use proptest::prelude::*;

use crate::reference::{minimax, move_value};

/// A token moves between rooms, and now and then down to another floor, which is irreversible.
#[derive(Clone, Debug)]
struct Tower {
    seed: u64,
    rooms: u32,
    history: History,
}

const FLOORS: u32 = 3;

impl Tower {
    fn draw(&self, key: Key, topic: u32) -> u32 {
        Rng::with_seed(Rng::with_seed(self.seed ^ (key as u64) << 8 ^ u64::from(topic)).u64(..)).u32(..)
    }

    fn behind(&self, key: Key, door: u32) -> Key {
        let floor = key as u32 / 64 + u32::from(self.draw(key, 10 + door).is_multiple_of(8));
        Key::from(64 * floor + self.draw(key, 20 + door) % self.rooms * 2 + (!key as u32 & 1))
    }

    fn doors(&self, key: Key) -> MoveList<u32> {
        (0..=self.draw(key, 1) % 3).collect()
    }

    /// Whether the side to move there has lost.
    fn is_trap(&self, key: Key) -> bool {
        key > 0 && (key as u32 / 64 == FLOORS || self.draw(key, 2).is_multiple_of(7))
    }
}

impl Board for Tower {
    type Move = u32;
    const MAX_SCORE: Value = 1;

    fn next_player(&self) -> Player {
        Player::BOTH[self.history.key() as usize % 2]
    }
    fn valid_moves(&self) -> MoveList<u32> {
        self.doors(self.history.key())
    }
    fn do_move(&mut self, door: u32) {
        let (from, to) = (self.history.key(), self.behind(self.history.key(), door));
        self.history.push(to, from / 64 != to / 64);
    }
    fn undo_move(&mut self, _door: u32) {
        self.history.pop();
    }
    fn winner(&self) -> Option<Player> {
        self.is_trap(self.history.key()).then(|| self.next_player().opponent())
    }
    fn is_end_position(&self) -> bool {
        self.winner().is_some() || self.history.draw().is_some()
    }
    fn heuristic_value(&self) -> Value {
        (self.draw(self.history.key(), 3) % 201) as Value - 100
    }
    fn key(&self) -> Option<Key> {
        Some(self.history.key())
    }
    fn history(&self) -> Option<&History> {
        Some(&self.history)
    }

    /// The claims ignore the history, as they may.
    fn tactics(&self) -> Tactics {
        let wins = |key| self.doors(key).into_iter().any(|door| self.is_trap(self.behind(key, door)));
        let mut replies = self.valid_moves().into_iter().map(|door| self.behind(self.history.key(), door));
        if wins(self.history.key()) {
            Tactics::WinsIn(1)
        } else if replies.all(wins) {
            Tactics::LosesIn(2)
        } else {
            Tactics::Unknown
        }
    }
}

/// No game lasts longer.
const PLIES: u32 = 12;

fn tower() -> impl Strategy<Value = Tower> {
    (any::<u64>(), 2..9u32, prop::option::of(2..4u8), prop::option::of(3..9u32)).prop_map(
        |(seed, rooms, occurrences, quiet_plies)| {
            let rule = DrawRule { occurrences, quiet_plies, plies: Some(PLIES) };
            Tower { seed, rooms, history: History::new(rule, 0, 0) }
        },
    )
}

fn alpha_beta(selective: bool) -> AlphaBeta<Tower> {
    AlphaBeta::new().configured(AlphaBetaConfig { table_mb: 1, selective, ..Default::default() }).unwrap()
}

/// Calls `visit` with the positions of a random game and then with them in reverse, so that an engine
/// meets its table's entries under both more and less history.
fn back_and_forth(board: Tower, mut visit: impl FnMut(&Position<Tower>)) {
    let (mut rng, mut position) = (Rng::with_seed(board.seed), Position::new(board));
    while !position.board().is_end_position() {
        visit(&position);
        position.try_play(rng.choice(position.board().valid_moves()).unwrap()).unwrap();
    }
    while position.undo().is_some() {
        visit(&position);
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn plain_search_equals_minimax(board in tower(), depth in 1..12u32) {
        let mut engine = alpha_beta(false);
        back_and_forth(board, |position| {
            let value = engine.think(position, Limits::depth(depth).into()).unwrap().value();
            assert_eq!(value, Some(position.board().next_player().sign() * minimax(position.board(), depth, 0)));
        });
    }

    #[test]
    fn a_deep_search_finds_the_true_result(board in tower()) {
        let mut engine = alpha_beta(true);
        back_and_forth(board, |position| {
            let (board, analysis) = (position.board(), engine.think(position, Limits::depth(3 * PLIES).into()).unwrap());
            let truth = board.next_player().sign() * minimax(board, PLIES, 0);
            assert_eq!(analysis.win_in().map_or(0, i32::signum), truth.signum(), "{position:?}");
            assert_eq!(move_value(board, analysis.best_move().unwrap(), PLIES).signum(), truth.signum());
        });
    }

    #[test]
    fn every_engine_claims_only_true_results(board in tower(), nodes in 1..300u64) {
        let engines: [Box<dyn Engine<Tower>>; 2] = [Box::new(alpha_beta(true)), Box::new(Mcts::new())];
        for mut engine in engines {
            back_and_forth(board.clone(), |position| {
                let (board, analysis) = (position.board(), engine.think(position, Limits::nodes(nodes).into()).unwrap());
                match analysis.win_in() {
                    Some(plies @ 1..) => assert!(move_value(board, analysis.best_move().unwrap(), PLIES) >= WIN - plies),
                    Some(plies) => assert!(board.next_player().sign() * minimax(board, PLIES, 0) <= -WIN - plies),
                    None => {}
                }
            });
        }
    }

    #[test]
    fn the_solver_allows_for_the_history(board in tower()) {
        let mut solver = Solver::new();
        back_and_forth(board, |position| {
            let truth = position.board().next_player().sign() * minimax(position.board(), PLIES, 0);
            assert_eq!(solver.solve(position.board()).unwrap().score, truth.signum());
        });
    }
}

#[test]
fn the_kit_accepts_a_key_of_the_position_alone() {
    for seed in 0..6 {
        let rule = DrawRule { occurrences: Some(2), quiet_plies: Some(6), plies: None };
        let board = Tower { seed, rooms: 6, history: History::new(rule, 0, 0) };
        let warnings = testkit::TestKit::for_board(board).positions(300).run().unwrap().warnings;
        assert!(warnings.iter().all(|warning| warning.contains("wrong sign")), "{warnings:?}");
    }
}
