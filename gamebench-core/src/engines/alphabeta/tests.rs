//! The searches for threats against brute force. A whole search reaches them too late to test them so.

use std::sync::atomic::AtomicU64;

use super::entry::{Entry, SearchTable};
use super::proof_numbers::Graph;
use super::worker::{Shared, Worker, Workspace};
use crate::Rng;
use crate::engines::watch::Watch;
use crate::engines::{BoardValue, Limits, StopHandle};
use crate::guides::{Omitted, ThreatScope};
use crate::rules::{Board, Key, MoveList, Player, Tactics, Value};
use crate::value::win_in;

const CELLS: u8 = 11;

/// Players claim cells, and the first to own one of some random triples wins.
#[derive(Clone, Debug)]
struct Triples {
    goals: Vec<u16>,
    owned: [u16; 2],
    next: Player,
}

impl Triples {
    fn wins_with(&self, player: Player, cells: u16) -> bool {
        self.goals.iter().any(|goal| goal & !(self.owned[player.index()] | cells) == 0)
    }

    fn winning_cell(&self, player: Player) -> Option<u8> {
        self.valid_moves().into_iter().find(|cell| self.wins_with(player, 1 << cell))
    }

    fn is_won_within(&mut self, plies: i32) -> bool {
        if self.is_end_position() || plies == 0 {
            return self.winner() == Some(Player::First);
        }
        let (is_attacking, mut moves) = (self.next == Player::First, self.valid_moves().into_iter());
        let wins = |cell| {
            self.do_move(cell);
            let wins = self.is_won_within(plies - 1);
            self.undo_move(cell);
            wins
        };
        if is_attacking { moves.any(wins) } else { moves.all(wins) }
    }
}

impl Board for Triples {
    type Move = u8;
    const HAS_THREATS: bool = true;

    fn next_player(&self) -> Player {
        self.next
    }
    fn valid_moves(&self) -> MoveList<u8> {
        (0..CELLS).filter(|cell| (self.owned[0] | self.owned[1]) >> cell & 1 == 0).collect()
    }
    fn do_move(&mut self, cell: u8) {
        self.owned[self.next.index()] |= 1 << cell;
        self.next = self.next.opponent();
    }
    fn undo_move(&mut self, cell: u8) {
        self.next = self.next.opponent();
        self.owned[self.next.index()] &= !(1 << cell);
    }
    fn winner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.wins_with(player, 0))
    }
    fn is_end_position(&self) -> bool {
        self.winner().is_some() || self.owned[0] | self.owned[1] == (1 << CELLS) - 1
    }
    fn heuristic_value(&self) -> Value {
        0
    }
    fn key(&self) -> Option<Key> {
        Some(Key::from(self.owned[0]) << 16 | Key::from(self.owned[1]))
    }
    fn tactics(&self) -> Tactics {
        match [self.next, self.next.opponent()].map(|player| self.winning_cell(player)) {
            [Some(_), _] => Tactics::WinsIn(1),
            [None, Some(_)] => Tactics::Threatened,
            [None, None] => Tactics::Unknown,
        }
    }
    /// The moves left out as unlikely are often the only defence.
    fn search_moves(&self, moves: &mut Vec<u8>) -> Omitted {
        if self.tactics() == Tactics::Threatened {
            moves.extend(self.winning_cell(self.next.opponent()));
            return Omitted::LoseWithin(2);
        }
        moves.extend(self.valid_moves().into_iter().take(5));
        Omitted::Unlikely
    }
    fn threat_moves(&self, _scope: ThreatScope<u8>, moves: &mut Vec<u8>) {
        moves.extend(self.valid_moves());
    }
}

#[test]
fn wins_by_threats_are_true_however_often_the_search_is_interrupted() {
    let (mut table, mut space) = (SearchTable::<Triples>::new(1).unwrap(), Workspace::new::<Triples>());
    let mut wins = [0; 2];
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let goal = |_| rng.choose_multiple(0..CELLS, 3).iter().map(|cell| 1 << cell).sum();
        let mut board = Triples {
            goals: (0..5 + seed % 6).map(goal).collect(),
            owned: [u16::from(seed < 100), 0],
            next: Player::First,
        };
        for (kind, wins) in wins.iter_mut().enumerate() {
            table.clear();
            let shared = Shared {
                table: Some(&table),
                age: 0,
                graph_bytes: 0,
                is_selective: true,
                done: StopHandle::new(),
                nodes: AtomicU64::new(0),
                table_hits: AtomicU64::new(0),
            };
            let watch = Watch::start(&Limits::nodes(20_000), Player::First, None);
            let mut worker = Worker::new(board.clone(), BoardValue, &mut space, &shared, watch);
            let mut graph = Graph::new(Player::First, if seed % 2 == 0 { 1 << 20 } else { 1 << 10 });
            let mut work = |worker: &mut Worker<'_, _, _>| match kind {
                0 => worker.root_threats(),
                _ => _ = worker.prove_by_numbers(&mut graph),
            };
            while !worker.is_halted && !worker.within(rng.u64(1..2_000), &mut work) {}
            let entry = worker.slot().map(|(table, hash)| Entry::unpack(table.get(hash), 0)).unwrap();
            if let Some(plies) = win_in(entry.value) {
                assert!(board.is_won_within(plies), "{plies} plies in {board:?}");
                *wins += 1;
            }
        }
    }
    assert!(wins.iter().all(|wins| (10..190).contains(wins)), "{wins:?}");
}
