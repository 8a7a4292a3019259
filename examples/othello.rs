//! Othello, with passes and bitboards: `cargo run --release --example othello -- play othello`.

use gamebench_core::{
    Appearance, Board, Cell, Counter, Game, Grid, Key, Look, MoveList, Notation, Player, Rng, Surface, Value,
};

/// The move of a player who has no other. The rest are squares, from 0 for a1 to 63 for h8.
pub const PASS: u8 = 64;

const CORNERS: u64 = 0x8100_0000_0000_0081;
const INNER_FILES: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The step along each kind of line, and the squares that such a line can pass through. Loops over
/// these four become vector instructions where the processor has them.
const STEPS: [u64; 4] = [1, 7, 8, 9];
const PASSABLE: [u64; 4] = [INNER_FILES, INNER_FILES, u64::MAX, INNER_FILES];

/// A position of Othello. A set of squares has a bit for each.
#[derive(Clone)]
pub struct Othello {
    /// The discs of the side to move.
    own: u64,
    other: u64,
    /// Where the side to move can play.
    playable: u64,
    next: Player,
    /// For each disc played, what it flipped and what was playable before.
    history: [(u64, u64); 64],
}

impl Default for Othello {
    fn default() -> Self {
        let (own, other) = (1 << 28 | 1 << 35, 1 << 27 | 1 << 36);
        Self { own, other, playable: playable(own, other), next: Player::First, history: [(0, 0); 64] }
    }
}

/// The unbroken rows of `discs` that begin next to `from`, along each kind of line.
#[inline(always)]
fn rows(from: u64, discs: u64, shift: impl Fn(u64, u64) -> u64) -> [u64; 4] {
    let mut rows = [0; 4];
    for line in 0..4 {
        let (step, discs) = (STEPS[line], discs & PASSABLE[line]);
        let pairs = discs & shift(discs, step);
        rows[line] = discs & shift(from, step);
        rows[line] |= discs & shift(rows[line], step);
        rows[line] |= pairs & shift(rows[line], 2 * step);
        rows[line] |= pairs & shift(rows[line], 2 * step);
    }
    rows
}

#[inline(always)]
fn playable(own: u64, other: u64) -> u64 {
    let (up, down) = (rows(own, other, |set, by| set << by), rows(own, other, |set, by| set >> by));
    (0..4).fold(0, |ends, line| ends | up[line] << STEPS[line] | down[line] >> STEPS[line]) & !(own | other)
}

#[inline(always)]
fn flips(disc: u64, own: u64, other: u64) -> u64 {
    let (up, down) = (rows(disc, other, |set, by| set << by), rows(disc, other, |set, by| set >> by));
    let if_closed = |row: u64, end: u64| if end & own != 0 { row } else { 0 };
    (0..4).fold(0, |flips, line| {
        flips
            | if_closed(up[line], up[line] << STEPS[line])
            | if_closed(down[line], down[line] >> STEPS[line])
    })
}

impl Othello {
    /// How many more of these squares First has than Second.
    #[inline(always)]
    fn lead_in(&self, squares: u64) -> Value {
        self.next.sign() * (count(self.own & squares) - count(self.other & squares))
    }
}

#[inline(always)]
fn count(squares: u64) -> Value {
    squares.count_ones() as Value
}

impl Board for Othello {
    type Move = u8;

    const MAX_SCORE: Value = 64;
    const MOVE_INDICES: usize = 65;

    #[inline(always)]
    fn next_player(&self) -> Player {
        self.next
    }

    #[inline(always)]
    fn valid_moves(&self) -> MoveList<u8> {
        // Unlike `collect`, this loop is compiled into the engines.
        let (mut moves, mut squares) = (MoveList::new(), self.playable);
        loop {
            // With no bit set, the lowest is number 64: the pass.
            moves.push(squares.trailing_zeros() as u8);
            squares &= squares.wrapping_sub(1);
            if squares == 0 {
                return moves;
            }
        }
    }

    #[inline(always)]
    fn is_valid_move(&self, mv: u8) -> bool {
        if mv < PASS {
            self.playable >> mv & 1 == 1
        } else {
            mv == PASS && self.playable == 0 && !self.is_end_position()
        }
    }

    #[inline(always)]
    fn do_move(&mut self, mv: u8) {
        if mv != PASS {
            let flipped = flips(1 << mv, self.own, self.other);
            self.history[usize::from(mv)] = (flipped, self.playable);
            self.own ^= flipped | 1 << mv;
            self.other ^= flipped;
        }
        (self.own, self.other, self.next) = (self.other, self.own, self.next.opponent());
        self.playable = playable(self.own, self.other);
    }

    #[inline(always)]
    fn undo_move(&mut self, mv: u8) {
        (self.own, self.other, self.next) = (self.other, self.own, self.next.opponent());
        self.playable = 0;
        if mv != PASS {
            let flipped;
            (flipped, self.playable) = self.history[usize::from(mv)];
            self.own ^= flipped | 1 << mv;
            self.other ^= flipped;
        }
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|player| self.is_end_position() && player.sign() * self.final_score() > 0)
    }

    #[inline(always)]
    fn is_end_position(&self) -> bool {
        self.playable == 0 && playable(self.other, self.own) == 0
    }

    /// Corners are good, the squares that give them away are bad, and choice is good.
    #[inline(always)]
    fn heuristic_value(&self) -> Value {
        let free = CORNERS & !(self.own | self.other);
        let risky = (free << 9 | free << 7 | free >> 7 | free >> 9) & 0x0042_0000_0000_4200;
        let choice = count(self.playable) - count(playable(self.other, self.own));
        12 * self.lead_in(CORNERS) - 5 * self.lead_in(risky) + self.next.sign() * choice
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        // d4 is always occupied, so its bit is free to tell the side to move.
        let occupied = (self.own | self.other) ^ (self.next.index() as u64) << 27;
        Some(Key::from(occupied) << 64 | Key::from(self.own))
    }

    #[inline(always)]
    fn move_index(&self, mv: u8) -> usize {
        mv.into()
    }

    /// Picks a square without listing them all.
    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<u8> {
        let skipped = rng.u32(..self.playable.count_ones().max(1));
        let rest = (0..skipped).fold(self.playable, |squares, _| squares & (squares - 1));
        Some(rest.trailing_zeros() as u8)
    }

    /// The difference in discs. Empty squares go to the winner.
    #[inline(always)]
    fn final_score(&self) -> Value {
        let lead = self.lead_in(u64::MAX);
        lead + lead.signum() * count(!(self.own | self.other))
    }
}

impl Notation for Othello {
    fn format_move(&self, mv: u8) -> String {
        if mv == PASS { "pass".into() } else { format!("{}{}", char::from(b'a' + mv % 8), mv / 8 + 1) }
    }
}

impl Appearance for Othello {
    fn look(&self) -> Look {
        let discs = Player::BOTH.map(|player| if player == self.next { self.own } else { self.other });
        let grid = Grid::new(Surface::Squares, 8, 8, |x, y| Cell {
            piece: Player::BOTH.into_iter().find(|player| discs[player.index()] >> (8 * y + x) & 1 == 1),
            action: Some(self.format_move((8 * y + x) as u8)),
            ..Cell::default()
        });
        Look {
            grid: Some(grid.labelled('a'.., 1..)),
            player_names: ["Black", "White"],
            counters: vec![Counter { name: "discs", values: discs.map(count) }],
            ..Look::default()
        }
    }
}

fn main() -> std::process::ExitCode {
    gamebench_app::run([Game::new("othello", Othello::default())])
}
