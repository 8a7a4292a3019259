//! The game of the Amazons, with the required methods and at most a key.

use gamebench_core::{Board, Key, MoveList, Player, Rng, Value};

/// Squares lie in rows of 16, with blocked ones all round the board.
const ROW: u8 = 16;
const STEPS: [i8; 8] = [1, -1, 15, -15, 16, -16, 17, -17];

/// A queen's move, and where her arrow lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    from: u8,
    to: u8,
    arrow: u8,
}

#[derive(Clone)]
pub struct Amazons {
    is_free: [bool; 256],
    queens: [[u8; 4]; 2],
    next: Player,
    hash: Option<u64>,
}

impl Amazons {
    pub fn new(size: u8, has_key: bool) -> Self {
        let (near, far) = (size / 3 + 1, size - size / 3);
        let home = [(1, near), (near, 1), (far, 1), (size, near)];
        let queens = [home.map(|(x, y)| y * ROW + x), home.map(|(x, y)| (size + 1 - y) * ROW + x)];
        let is_free = std::array::from_fn(|square| {
            let square = square as u8;
            [square % ROW, square / ROW].iter().all(|line| (1..=size).contains(line))
                && !queens.as_flattened().contains(&square)
        });
        Self { is_free, queens, next: Player::First, hash: has_key.then_some(0) }
    }

    /// Visits the squares in a queen's reach of `from`, where `vacated` counts as free.
    #[inline(always)]
    fn reach(&self, from: u8, vacated: u8, mut visit: impl FnMut(u8)) {
        for step in STEPS {
            let mut square = from.wrapping_add_signed(step);
            while self.is_free[usize::from(square)] || square == vacated {
                visit(square);
                square = square.wrapping_add_signed(step);
            }
        }
    }

    #[inline(always)]
    fn mobility(&self, player: Player) -> Value {
        let mut count = 0;
        for queen in self.queens[player.index()] {
            self.reach(queen, queen, |_| count += 1);
        }
        count
    }

    /// Plays `mv` for the side to move, or takes it back.
    #[inline(always)]
    fn toggle(&mut self, Move { from, to, arrow }: Move) {
        let side = self.next.index();
        for (square, kind) in [(from, side), (to, side), (arrow, 2)] {
            self.is_free[usize::from(square)] ^= true;
            self.hash =
                self.hash.map(|hash| hash ^ Rng::with_seed(u64::from(square) * 3 + kind as u64).u64(..));
        }
        for queen in &mut self.queens[side] {
            if *queen == from || *queen == to {
                *queen ^= from ^ to;
            }
        }
    }
}

impl Board for Amazons {
    type Move = Move;

    fn next_player(&self) -> Player {
        self.next
    }

    fn valid_moves(&self) -> MoveList<Move> {
        let mut moves = MoveList::new();
        for from in self.queens[self.next.index()] {
            self.reach(from, from, |to| self.reach(to, from, |arrow| moves.push(Move { from, to, arrow })));
        }
        moves
    }

    fn do_move(&mut self, mv: Move) {
        self.toggle(mv);
        self.next = self.next.opponent();
    }

    fn undo_move(&mut self, mv: Move) {
        self.next = self.next.opponent();
        self.toggle(mv);
    }

    fn winner(&self) -> Option<Player> {
        self.is_end_position().then(|| self.next.opponent())
    }

    fn is_end_position(&self) -> bool {
        let can_move =
            |queen: &u8| STEPS.iter().any(|&step| self.is_free[usize::from(queen.wrapping_add_signed(step))]);
        !self.queens[self.next.index()].iter().any(can_move)
    }

    fn heuristic_value(&self) -> Value {
        self.mobility(Player::First) - self.mobility(Player::Second)
    }

    /// The number of arrows tells the side to move.
    fn key(&self) -> Option<Key> {
        self.hash.map(Key::from)
    }
}
