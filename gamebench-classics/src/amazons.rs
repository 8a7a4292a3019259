//! The game of the Amazons, which starts with 2,176 moves to choose from.

use std::ops::RangeInclusive;

use gamebench_core::host::PieceKind;
use gamebench_core::rules::{BitPlanes, Layout, Planes, PositionError, Symmetry};
use gamebench_core::{
    Appearance, Board, Cell, Grid, Heuristic, Key, Look, Mark, MoveError, MoveList, Notation, Player, Rng,
    Surface, Value,
};

use crate::bits::{nth_square, squares, zobrist};
use crate::text::{Fen, parse_squares, require, square_name};

const RULES: &str =
    "Move an amazon as a queen moves in chess, and then shoot an arrow from there in the same way.
The arrow blocks its square for good. Nothing is captured, and nothing passes over an amazon or an arrow.
Whoever cannot move loses.";

/// The lengths that a side of the board may have.
pub const SIZES: RangeInclusive<u8> = 6..=10;

/// Squares lie in rows of 11 from a1. The last of a row is never free, so no line wraps round.
const ROW: u8 = 11;
const STEPS: [u8; 4] = [1, ROW - 1, ROW, ROW + 1];

/// White's amazons, Black's, and arrows.
const FEN: Fen = Fen { pieces: &['Q', 'q', '*'], sides: ['w', 'b'] };
const ARROW: usize = 2;

/// An amazon's move, and where her arrow lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    from: u8,
    to: u8,
    arrow: u8,
}

/// A position of the Amazons. `First` is White, who starts at the bottom.
#[derive(Clone, Debug)]
pub struct Amazons {
    size: u8,
    free: u128,
    amazons: [u128; 2],
    next: Player,
    hash: u64,
}

impl Default for Amazons {
    /// The start on the usual board of 10 by 10.
    fn default() -> Self {
        Self::new(10).expect("it is in range")
    }
}

/// The `free` squares that a queen on any square of `from` reaches, by Kogge-Stone fills.
#[inline(always)]
fn reach(from: u128, free: u128) -> u128 {
    #[inline(always)]
    fn fill(mut set: u128, free: u128, step: u8, shift: impl Fn(u128, u8) -> u128) -> u128 {
        let pairs = free & shift(free, step);
        let fours = pairs & shift(pairs, 2 * step);
        set |= free & shift(set, step);
        set |= pairs & shift(set, 2 * step);
        set |= fours & shift(set, 4 * step);
        set |= free & shift(set, step);
        free & shift(set, step)
    }
    let mut reached = 0;
    for step in STEPS {
        reached |= fill(from, free, step, |set, by| set << by) | fill(from, free, step, |set, by| set >> by);
    }
    reached
}

/// The `free` squares beside any square of `from`.
#[inline(always)]
fn beside(from: u128, free: u128) -> u128 {
    STEPS.iter().fold(0, |set, step| set | from << step | from >> step) & free
}

#[inline(always)]
fn visit(set: u128, mut visit: impl FnMut(u8)) {
    for (half, base) in [(set as u64, 0), ((set >> 64) as u64, 64)] {
        for square in squares(half) {
            visit(base + square);
        }
    }
}

#[inline(always)]
fn random_square(set: u128, rng: &mut Rng) -> Option<u8> {
    let (number, low) = (rng.choice(0..set.count_ones())?, (set as u64).count_ones());
    Some(if number < low {
        nth_square(set as u64, number)
    } else {
        64 + nth_square((set >> 64) as u64, number - low)
    })
}

impl Amazons {
    /// The start on a board of `size` by `size`, or `None` if that is outside [`SIZES`].
    pub fn new(size: u8) -> Option<Self> {
        let mut board = SIZES.contains(&size).then(|| Self::empty(size, Player::First))?;
        let (near, last) = ((size - 1) / 3, size - 1);
        for (x, y) in [(0, near), (near, 0), (last - near, 0), (last, near)] {
            board.toggle(ROW * y + x, Player::First.index());
            board.toggle(ROW * (last - y) + x, Player::Second.index());
        }
        Some(board)
    }

    fn empty(size: u8, next: Player) -> Self {
        let free = (0..size).fold(0, |rows, _| rows << ROW | ((1 << size) - 1));
        // The size is in the hash, so that one engine can go from one board to another.
        Self { size, free, amazons: [0; 2], next, hash: zobrist(3 * 128 + usize::from(size)) }
    }

    /// Puts a piece of one of the kinds in [`FEN`] on `square`, or takes it off.
    #[inline(always)]
    fn toggle(&mut self, square: u8, kind: usize) {
        self.free ^= 1 << square;
        self.hash ^= zobrist(3 * usize::from(square) + kind);
        if kind != ARROW {
            self.amazons[kind] ^= 1 << square;
        }
    }

    #[inline(always)]
    fn toggle_move(&mut self, Move { from, to, arrow }: Move) {
        self.toggle(from, self.next.index());
        self.toggle(to, self.next.index());
        self.toggle(arrow, ARROW);
    }

    /// The arrows, and every bit that is no square.
    #[inline(always)]
    fn arrows(&self) -> u128 {
        !(self.free | self.amazons[0] | self.amazons[1])
    }

    fn kind_on(&self, square: u8) -> Option<usize> {
        let owner = self.amazons.iter().position(|amazons| amazons >> square & 1 == 1);
        (self.free >> square & 1 == 0).then(|| owner.unwrap_or(ARROW))
    }

    #[inline(always)]
    fn mobility(&self, player: Player) -> Value {
        let mut moves = 0;
        visit(
            self.amazons[player.index()],
            #[inline(always)]
            |from| moves += reach(1 << from, self.free).count_ones(),
        );
        moves as Value
    }

    /// The squares that White reaches first and those that Black does, by queen's moves or else by king's.
    #[inline(always)]
    fn territories<const AS_QUEENS: bool>(&self) -> [u128; 2] {
        let ([mut white, mut black], mut unclaimed, mut owned) = (self.amazons, self.free, [0; 2]);
        while white | black != 0 {
            for front in [&mut white, &mut black] {
                *front =
                    unclaimed & if AS_QUEENS { reach(*front, self.free) } else { beside(*front, self.free) };
            }
            owned = [owned[0] | white & !black, owned[1] | black & !white];
            unclaimed &= !(white | black);
        }
        owned
    }
}

impl Board for Amazons {
    type Move = Move;

    const KEY_BITS: u32 = 64;
    const MAX_SCORE: Value = 1;

    #[inline(always)]
    fn next_player(&self) -> Player {
        self.next
    }

    fn valid_moves(&self) -> MoveList<Move> {
        let mut moves = MoveList::new();
        visit(self.amazons[self.next.index()], |from| {
            visit(reach(1 << from, self.free), |to| {
                visit(reach(1 << to, self.free | 1 << from), |arrow| moves.push(Move { from, to, arrow }));
            });
        });
        moves
    }

    fn is_valid_move(&self, Move { from, to, arrow }: Move) -> bool {
        let amazon = self.amazons[self.next.index()] & 1 << from;
        reach(reach(amazon, self.free) & 1 << to, self.free | amazon) >> arrow & 1 == 1
    }

    #[inline(always)]
    fn do_move(&mut self, mv: Move) {
        self.toggle_move(mv);
        self.next = self.next.opponent();
    }

    #[inline(always)]
    fn undo_move(&mut self, mv: Move) {
        self.next = self.next.opponent();
        self.toggle_move(mv);
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        self.is_end_position().then(|| self.next.opponent())
    }

    /// An amazon that can step can also shoot back at the square that she left.
    #[inline(always)]
    fn is_end_position(&self) -> bool {
        beside(self.amazons[self.next.index()], self.free) == 0
    }

    fn heuristic_value(&self) -> Value {
        Room::Territory.value(self)
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some(Key::from(self.hash ^ self.next.index() as u64))
    }

    /// Picks an amazon, her square and her arrow in turn, which is not uniform but needs no list.
    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        let from = random_square(beside(self.free, self.amazons[self.next.index()]), rng)?;
        let to = random_square(reach(1 << from, self.free), rng)?;
        let arrow = random_square(reach(1 << to, self.free | 1 << from), rng)?;
        Some(Move { from, to, arrow })
    }
}

/// The shared plane holds the arrows. The hints are the squares that a side reaches first.
impl Planes for Amazons {
    fn layout(&self) -> Layout {
        let layout = Layout::new(self.size.into(), self.size.into(), 1).with_shared(1).with_hints(2);
        let layout = layout.numbered(|x, y| Some(usize::from(ROW) * y + x));
        layout.symmetric(&Symmetry::SQUARE).symmetric(&[Symmetry::SWAP_PLAYERS])
    }

    #[inline(always)]
    fn planes(&self, planes: &mut BitPlanes) {
        for player in Player::BOTH {
            planes.own(player, 0).set_bits(self.amazons[player.index()]);
        }
        planes.shared(0).set_bits(self.arrows());
    }

    #[inline(always)]
    fn planes_after(&self, Move { from, to, arrow }: Move, planes: &mut BitPlanes) -> Option<Player> {
        planes.own(self.next, 0).set_bits(self.amazons[self.next.index()] ^ (1 << from | 1 << to));
        planes.shared(0).set_bits(self.arrows() | 1 << arrow);
        Some(self.next.opponent())
    }

    #[inline(always)]
    fn hints(&self, hints: &mut BitPlanes) {
        for (kind, territories) in
            [self.territories::<true>(), self.territories::<false>()].into_iter().enumerate()
        {
            for player in Player::BOTH {
                hints.own(player, kind).set_bits(territories[player.index()]);
            }
        }
    }
}

/// The heuristics of the Amazons: how much more room White has than Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    /// The squares that a side reaches first, by queen's moves and by king's moves, as Lieberum counts.
    Territory,
    /// The squares that each amazon reaches in one move.
    Mobility,
}

impl Heuristic<Amazons> for Room {
    #[inline(always)]
    fn value(&mut self, board: &Amazons) -> Value {
        let lead = |[white, black]: [u128; 2]| white.count_ones() as Value - black.count_ones() as Value;
        match self {
            Self::Territory => 2 * lead(board.territories::<true>()) + lead(board.territories::<false>()),
            Self::Mobility => board.mobility(Player::First) - board.mobility(Player::Second),
        }
    }
}

fn name(square: u8) -> String {
    square_name(square % ROW, square / ROW)
}

impl Notation for Amazons {
    fn format_move(&self, Move { from, to, arrow }: Move) -> String {
        format!("{}-{}/{}", name(from), name(to), name(arrow))
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let [from, to, arrow] = parse_squares(text, self.size, "d1-d4/f4")?.map(|(x, y)| ROW * y + x);
        Ok(Move { from, to, arrow })
    }

    fn format_position(&self) -> Option<String> {
        Some(FEN.format(self.size, self.next, |x, y| self.kind_on(ROW * (self.size - 1 - y) + x)))
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let (pieces, next) = FEN.parse(text, self.size)?;
        let mut board = Self::empty(self.size, next);
        pieces.into_iter().for_each(|(x, y, kind)| board.toggle(ROW * (self.size - 1 - y) + x, kind));
        let is_manned = board.amazons.iter().all(|amazons| (1..=4).contains(&amazons.count_ones()));
        require(is_manned, "each side needs from 1 to 4 amazons")?;
        Ok(board)
    }
}

impl Appearance for Amazons {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Chequered, self.size.into(), self.size.into(), |x, y| {
            let square = ROW * (self.size - 1 - y as u8) + x as u8;
            let cell = Cell { action: Some(name(square)), ..Cell::default() };
            match self.kind_on(square) {
                None => cell,
                Some(ARROW) => Cell { marks: vec![Mark::Blocked], ..cell },
                Some(side) => Cell { piece: Some(Player::BOTH[side]), kind: Some(PieceKind::QUEEN), ..cell },
            }
        });
        Look {
            grid: Some(grid.labelled('a'.., (1..=self.size).rev())),
            player_names: ["White", "Black"],
            ending: self.is_end_position().then(|| "no move left".into()),
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some(RULES.into())
    }
}

/// The game `amazons`, with the option `size`.
#[cfg(feature = "game")]
pub fn game() -> gamebench_core::Game {
    gamebench_core::Game::with_variants("amazons", |options| {
        let size = options.number("size", SIZES)?.unwrap_or(10);
        let variant = gamebench_core::Variant::builder(Amazons::new(size).expect("it is in range"))
            .planes()
            .setting("size", size)
            .heuristic("territory", "the squares that each side reaches first", Room::Territory)
            .heuristic("mobility", "the squares that each amazon reaches in one move", Room::Mobility)
            .build();
        with_learned!(variant, "amazons")
    })
    .described("The Amazons: move a queen, shoot an arrow, and be the last to move")
    .option("size", "the length of a side, 6 to 10 (default 10)", [6, 8, 10])
}
