//! Games with a thousand moves a position and no hooks.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use gamebench_core::engines::StopHandle;
use gamebench_core::{AlphaBeta, Board, Engine, Limits, MoveList, Player, Position, Request, Solver, Value};

const WIDTH: u32 = 1_000;

/// After a corridor of forced moves, each player picks numbers. The second pick scores if it is 900.
#[derive(Clone, Default)]
struct Hall {
    corridor: usize,
    picks: Vec<u32>,
    /// The first pick raises it.
    stop: StopHandle,
    picks_made: Arc<AtomicU32>,
}

impl Board for Hall {
    type Move = u32;

    fn next_player(&self) -> Player {
        Player::BOTH[self.picks.len() % 2]
    }

    fn valid_moves(&self) -> MoveList<u32> {
        (0..if self.picks.len() < self.corridor { 1 } else { WIDTH }).collect()
    }

    fn do_move(&mut self, mv: u32) {
        self.picks.push(mv);
        if self.picks.len() > self.corridor {
            self.stop.stop();
            self.picks_made.fetch_add(1, Relaxed);
        }
    }

    fn undo_move(&mut self, _mv: u32) {
        self.picks.pop();
    }

    fn winner(&self) -> Option<Player> {
        None
    }

    fn is_end_position(&self) -> bool {
        self.picks.len() == self.corridor + 100
    }

    fn heuristic_value(&self) -> Value {
        -Value::from(self.picks.get(1) == Some(&900))
    }
}

#[test]
fn a_refutation_from_the_end_of_a_long_list_is_tried_first() {
    let analysis = AlphaBeta::new().search(&Hall::default(), Limits::depth(2)).unwrap();
    assert_eq!(analysis.value(), Some(-1));
    assert!(analysis.statistics.nodes < 10 * u64::from(WIDTH), "{}", analysis.statistics.nodes);
}

#[test]
fn the_solver_stops_soon_when_its_positions_turn_wide() {
    let hall = Hall { corridor: 400, ..Hall::default() };
    let request = Request::new(Limits::default()).stop(&hall.stop);
    Solver::new().think(&Position::new(hall.clone()), request).unwrap();
    assert!(hall.picks_made.load(Relaxed) < 2 * WIDTH, "{:?}", hall.picks_made);
}
