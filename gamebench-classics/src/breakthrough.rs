//! Breakthrough: a race of pawns to the far side of the board.

use gamebench_core::guides::{Forcing, Guide, MctsGuide, SearchGuide, SolverGuide};
use gamebench_core::host::PieceKind;
use gamebench_core::rules::{BitPlanes, Layout, Planes, PositionError, Symmetry};
use gamebench_core::{
    Appearance, Board, Cell, Grid, Key, Look, MoveError, MoveList, Notation, Player, Rng, Surface, Tactics,
    Value,
};

use crate::bits::{count, nth_square, owner, packed_key, squares};
use crate::text::{Fen, parse_squares, require, square_name};
use crate::{Terms, Weighted};

const RULES: &str = "A pawn moves one square forward, straight or diagonally, onto an empty square.
It captures one square diagonally forward. Capturing is optional.
Whoever reaches the far row or captures every enemy pawn wins.";

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
/// The row that each player must reach, and the row before it.
const GOAL: [u64; 2] = [0xff << 56, 0xff];
const BRINK: [u64; 2] = [0xff << 48, 0xff << 8];

const FEN: Fen = Fen { pieces: &['P', 'p'], sides: ['w', 'b'] };

/// The default heuristic: pawns, how far they have come, their cover, and the guard of the home row.
pub const STRUCTURE: Weighted<4> = Weighted([100.0, 2.0, 6.0, 20.0]);
/// The difference in pawns.
pub const MATERIAL: Weighted<4> = Weighted([100.0, 0.0, 0.0, 0.0]);

/// A pawn's step. Squares run from 0 for a1 to 63 for h8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The square that it leaves.
    pub from: u8,
    /// The square that it reaches.
    pub to: u8,
}

/// A position of Breakthrough. `First` is White, who starts at the bottom.
#[derive(Clone, Debug)]
pub struct Breakthrough {
    pawns: [u64; 2],
    next: Player,
    /// For each move played, the set that it captured.
    captures: Vec<u64>,
}

impl Default for Breakthrough {
    fn default() -> Self {
        Self { pawns: [0xffff, 0xffff << 48], next: Player::First, captures: Vec::new() }
    }
}

/// Where `pawns` would land by a step to the left, straight on and to the right.
#[inline(always)]
fn steps(player: Player, pawns: u64) -> [u64; 3] {
    let ahead = if player == Player::First { pawns << 8 } else { pawns >> 8 };
    [(ahead & !FILE_A) >> 1, ahead, (ahead & !FILE_H) << 1]
}

#[inline(always)]
fn attacks(player: Player, pawns: u64) -> u64 {
    let [left, _, right] = steps(player, pawns);
    left | right
}

impl Breakthrough {
    /// The pawns of the side to move, and the others.
    #[inline(always)]
    fn sides(&self) -> (u64, u64) {
        (self.pawns[self.next.index()], self.pawns[self.next.opponent().index()])
    }

    /// Where the side to move can go by each of the three [`steps`].
    #[inline(always)]
    fn targets(&self) -> [u64; 3] {
        let (own, other) = self.sides();
        let [left, ahead, right] = steps(self.next, own);
        [left & !own, ahead & !(own | other), right & !own]
    }

    #[inline(always)]
    fn move_to(&self, to: u8, step: usize) -> Move {
        let behind = if self.next == Player::First { to - 8 } else { to + 8 };
        Move { from: behind + 1 - step as u8, to }
    }

    #[inline(always)]
    fn visit_moves(&self, onto: u64, mut visit: impl FnMut(Move)) {
        for (step, targets) in self.targets().into_iter().enumerate() {
            for to in squares(targets & onto) {
                visit(self.move_to(to, step));
            }
        }
    }

    #[inline(always)]
    fn has_won(&self, player: Player) -> bool {
        self.pawns[player.index()] & GOAL[player.index()] != 0 || self.pawns[player.opponent().index()] == 0
    }
}

impl Board for Breakthrough {
    type Move = Move;

    const MAX_SCORE: Value = 1;
    const MOVE_INDICES: usize = 3 * 64;

    #[inline(always)]
    fn next_player(&self) -> Player {
        self.next
    }

    /// The foremost pawn can always step diagonally, so there is no stalemate.
    #[inline(always)]
    fn valid_moves(&self) -> MoveList<Move> {
        let (mut moves, (_, other)) = (MoveList::new(), self.sides());
        self.visit_moves(other, |mv| moves.push(mv));
        self.visit_moves(!other, |mv| moves.push(mv));
        moves
    }

    #[inline(always)]
    fn is_valid_move(&self, Move { from, to }: Move) -> bool {
        if from.max(to) >= 64 || self.is_end_position() {
            return false;
        }
        let (own, other) = self.sides();
        let [left, ahead, right] = steps(self.next, own & 1 << from);
        (left | ahead & !other | right) & !own & 1 << to != 0
    }

    #[inline(always)]
    fn do_move(&mut self, Move { from, to }: Move) {
        self.pawns[self.next.index()] ^= 1 << from | 1 << to;
        self.next = self.next.opponent();
        let captured = self.pawns[self.next.index()] & 1 << to;
        self.pawns[self.next.index()] ^= captured;
        self.captures.push(captured);
    }

    #[inline(always)]
    fn undo_move(&mut self, Move { from, to }: Move) {
        self.pawns[self.next.index()] ^= self.captures.pop().expect("a move was played");
        self.next = self.next.opponent();
        self.pawns[self.next.index()] ^= 1 << from | 1 << to;
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        self.is_end_position().then(|| self.next.opponent())
    }

    #[inline(always)]
    fn is_end_position(&self) -> bool {
        self.has_won(self.next.opponent())
    }

    #[inline(always)]
    fn heuristic_value(&self) -> Value {
        STRUCTURE.sum(self)
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some(packed_key(self.pawns, self.next))
    }

    #[inline(always)]
    fn move_index(&self, Move { from, to }: Move) -> usize {
        usize::from(3 * to + 1 + from % 8 - to % 8)
    }

    fn guide() -> impl Guide<Self> {
        Advice
    }

    /// A pawn on the brink cannot be blocked, so it must be captured at once.
    #[inline(always)]
    fn tactics(&self) -> Tactics {
        let (own, other) = self.sides();
        let can_take_all = |pawns: u64| pawns.is_power_of_two() && attacks(self.next, own) & pawns != 0;
        if own & BRINK[self.next.index()] != 0 || can_take_all(other) {
            return Tactics::WinsIn(1);
        }
        match other & BRINK[self.next.opponent().index()] {
            0 => Tactics::Unknown,
            runners if can_take_all(runners) => Tactics::Threatened,
            _ => Tactics::LosesIn(2),
        }
    }

    /// Picks uniformly without listing the moves.
    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        let targets = self.targets();
        let [left, ahead, right] = targets.map(u64::count_ones);
        let number = rng.choice(0..left + ahead + right)?;
        let step = usize::from(number >= left) + usize::from(number >= left + ahead);
        Some(self.move_to(nth_square(targets[step], number - [0, left, left + ahead][step]), step))
    }
}

impl Planes for Breakthrough {
    fn layout(&self) -> Layout {
        Layout::new(8, 8, 1).symmetric(&[Symmetry::FLIP_X, Symmetry::FLIP_Y.then(Symmetry::SWAP_PLAYERS)])
    }

    #[inline(always)]
    fn planes(&self, planes: &mut BitPlanes) {
        for player in Player::BOTH {
            planes.own(player, 0).set_bits(self.pawns[player.index()]);
        }
    }

    #[inline(always)]
    fn planes_after(&self, Move { from, to }: Move, planes: &mut BitPlanes) -> Option<Player> {
        let (own, other) = self.sides();
        planes.own(self.next, 0).set_bits(own ^ (1 << from | 1 << to));
        planes.own(self.next.opponent(), 0).set_bits(other & !(1 << to));
        Some(self.next.opponent())
    }
}

/// What the engines are told beyond the rules.
#[derive(Clone)]
struct Advice;

impl SearchGuide<Breakthrough> for Advice {
    /// Captures, those of the most advanced pawns first.
    fn forcing_moves(&self, board: &Breakthrough, _: Forcing<Move>, moves: &mut Vec<Move>) {
        let start = moves.len();
        board.visit_moves(board.sides().1, |mv| moves.push(mv));
        moves[start..].sort_unstable_by_key(|mv| board.next.sign() * Value::from(mv.to / 8));
    }
}

impl SolverGuide<Breakthrough> for Advice {}
impl MctsGuide<Breakthrough> for Advice {}

impl Terms<4> for Breakthrough {
    const NAMES: [&'static str; 4] = ["pawns", "advance", "covered", "guards"];

    #[inline(always)]
    fn terms(&self) -> [Value; 4] {
        /// These four pawns cover every square of the row before them.
        const GUARDS: u64 = 0b0110_0110;
        // Black's pawns are mirrored, so that both sides move up.
        let [white, black] = [self.pawns[0], self.pawns[1].swap_bytes()].map(
            #[inline(always)]
            |pawns| {
                let advance = (1..7).map(|row| row * row * count(pawns & 0xff << (8 * row))).sum();
                [count(pawns), advance, count(pawns & attacks(Player::First, pawns)), count(pawns & GUARDS)]
            },
        );
        std::array::from_fn(|term| white[term] - black[term])
    }
}

fn name(square: u8) -> String {
    square_name(square % 8, square / 8)
}

impl Notation for Breakthrough {
    fn format_move(&self, Move { from, to }: Move) -> String {
        name(from) + &name(to)
    }

    #[inline]
    fn text_index(&self, mv: Move) -> Option<u16> {
        Some(self.move_index(mv) as u16 * 2 + u16::from(mv.to > mv.from))
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let [from, to] = parse_squares(text, 8, "a2a3")?.map(|(file, rank)| 8 * rank + file);
        Ok(Move { from, to })
    }

    fn format_position(&self) -> Option<String> {
        Some(FEN.format(8, self.next, |x, y| owner(self.pawns, 8 * (7 - y) + x).map(Player::index)))
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let (pieces, next) = FEN.parse(text, 8)?;
        let mut board = Self { pawns: [0; 2], next, captures: Vec::new() };
        for (x, y, side) in pieces {
            board.pawns[side] |= 1 << (8 * (7 - y) + x);
        }
        require(board.pawns.iter().all(|&pawns| count(pawns) <= 16), "a side has more than 16 pawns")?;
        require(!board.has_won(next), "the side to move has already won")?;
        Ok(board)
    }
}

impl Appearance for Breakthrough {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Chequered, 8, 8, |x, y| {
            let square = (8 * (7 - y) + x) as u8;
            let piece = owner(self.pawns, square);
            Cell {
                piece,
                kind: piece.and(Some(PieceKind::PAWN)),
                action: Some(name(square)),
                ..Cell::default()
            }
        });
        let ending = if self.sides().0 == 0 { "every pawn captured" } else { "a pawn on the far row" };
        Look {
            grid: Some(grid.labelled('a'.., (1..=8).rev())),
            player_names: ["White", "Black"],
            ending: self.is_end_position().then(|| ending.into()),
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some(RULES.into())
    }
}

/// The game `breakthrough`.
#[cfg(feature = "game")]
pub fn game() -> gamebench_core::Game {
    let variant = |_: &_| {
        let variant = gamebench_core::Variant::builder(Breakthrough::default())
            .planes()
            .heuristic("structure", "pawns, their advance and cover, and the home row's guards", STRUCTURE)
            .heuristic("material", "the difference in pawns", MATERIAL)
            .build();
        with_learned!(variant, "breakthrough")
    };
    gamebench_core::Game::with_variants("breakthrough", variant)
        .described("Breakthrough: race a pawn to the far row")
}
