//! The searches for threats against brute force. A whole search reaches them too late to test them so.

use super::*;
use crate::Rng;
use crate::engines::budget::Budget;
use crate::engines::transpositions::SearchTable;
use crate::engines::watch::Watch;
use crate::engines::{BoardValue, Limits};
use crate::guides::{Forcing, Omitted, Order};
use crate::rules::{Key, MoveList, Tactics};
use crate::value::win_in;

const CELLS: u8 = 11;

/// Players claim cells, and the first to own one of some random triples wins.
#[derive(Clone, Debug)]
struct Triples {
    goals: Vec<u16>,
    owned: [u16; 2],
    next: Player,
    played: Vec<u8>,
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

    fn next_player(&self) -> Player {
        self.next
    }
    fn valid_moves(&self) -> MoveList<u8> {
        (0..CELLS).filter(|cell| (self.owned[0] | self.owned[1]) >> cell & 1 == 0).collect()
    }
    fn do_move(&mut self, cell: u8) {
        self.owned[self.next.index()] |= 1 << cell;
        self.played.push(cell);
        self.next = self.next.opponent();
    }
    fn undo_move(&mut self, cell: u8) {
        self.next = self.next.opponent();
        self.owned[self.next.index()] &= !(1 << cell);
        self.played.pop();
    }
    fn winner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.wins_with(player, 0))
    }
    fn is_end_position(&self) -> bool {
        self.winner().is_some() || self.owned[0] | self.owned[1] == (1 << CELLS) - 1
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
}

#[derive(Clone)]
struct Narrow;

impl SearchGuide<Triples> for Narrow {
    /// The moves left out as unlikely are often the only defence.
    fn search_moves(&self, board: &Triples, _: Order, moves: &mut Vec<u8>) -> Option<Omitted> {
        if board.tactics() == Tactics::Threatened {
            moves.extend(board.winning_cell(board.next.opponent()));
            return Some(Omitted::LoseWithin(2));
        }
        // The order depends on the way to the position, as that of a game with a last move may.
        let mut valid = board.valid_moves();
        let turn = usize::from(board.played.last().copied().unwrap_or(0)) % valid.len();
        valid.rotate_left(turn);
        moves.extend(valid.into_iter().take(5));
        Some(Omitted::Unlikely)
    }
    fn forcing_moves(&self, board: &Triples, _: Forcing<u8>, moves: &mut Vec<u8>) {
        moves.extend(board.valid_moves());
    }
}

#[test]
fn wins_by_threats_are_true_however_often_the_search_is_interrupted() {
    let mut table = SearchTable::<Triples>::new(1).unwrap();
    let mut wins = [0; 2];
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let goal = |_| rng.choose_multiple(0..CELLS, 3).iter().map(|cell| 1 << cell).sum();
        let mut board = Triples {
            goals: (0..5 + seed % 6).map(goal).collect(),
            owned: [u16::from(seed < 100), 0],
            next: Player::First,
            played: Vec::new(),
        };
        for (kind, wins) in wins.iter_mut().enumerate() {
            table.clear();
            let table = Transpositions::new(Some(&table), 0);
            let watch = Watch::start(&Limits::nodes(20_000), Player::First, None);
            let walker = &mut Walker::new(board.clone(), BoardValue, Narrow, true, 1, Budget::new(watch));
            let mut graph = Graph::new(Player::First, if seed % 2 == 0 { 1 << 20 } else { 1 << 10 });
            let threats = &mut ThreatSearch::new();
            loop {
                let outer = walker.budget.begin_part(rng.u64(1..2_000));
                match kind {
                    0 => threats.prove(walker, &table),
                    _ => _ = ProofNumbers { walker, table: &table, threats }.prove(&mut graph),
                }
                if walker.budget.end_part(outer) || walker.budget.is_halted() {
                    break;
                }
            }
            let entry = table.get(table.slot(walker), 0);
            if let Some(plies) = win_in(entry.value) {
                assert!(board.is_won_within(plies), "{plies} plies in {board:?}");
                *wins += 1;
            }
        }
    }
    assert!(wins.iter().all(|wins| (10..190).contains(wins)), "{wins:?}");
}
