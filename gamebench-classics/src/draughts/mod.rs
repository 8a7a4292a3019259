//! English draughts, or checkers, where one move may be a run of jumps.

mod presentation;

use gamebench_core::guides::{Forcing, Guide, MctsGuide, SearchGuide, SolverGuide};
use gamebench_core::rules::{BitPlanes, Draw, DrawRule, History, Layout, Planes, Symmetry};
use gamebench_core::{Board, Key, MoveList, Player, Tactics, Value};

use crate::bits::{count, squares};
use crate::{Terms, Weighted};

/// The plies without a capture or a man's move that draw the game.
const QUIET_LIMIT: u32 = 80;
const DRAW_RULE: DrawRule = DrawRule { occurrences: Some(3), quiet_plies: Some(QUIET_LIMIT), plies: None };

/// The 32 dark squares have a bit each, with a gap after every eight. A diagonal step is then always
/// 4 or 5 bits, and one off the side falls into a gap.
const BOARD: u64 = 0xff | 0xff << 9 | 0xff << 18 | 0xff << 27;
/// The directions, as rotations to the left. Black's men take the first two and White's the others.
const STEPS: [u32; 4] = [4, 5, 64 - 4, 64 - 5];
/// Where each player's men are crowned.
const FAR_ROW: [u64; 2] = [0xf << 31, 0xf];

/// The default heuristic, after Samuel: material, the back row, the centre, and the lead in trades.
pub const POSITIONAL: Weighted<5> = Weighted([100.0, 135.0, 8.0, 4.0, 1.0]);
/// Men and kings alone.
pub const MATERIAL: Weighted<5> = Weighted([100.0, 135.0, 0.0, 0.0, 0.0]);

/// The bit of the square with this number, from 1 to 32.
const fn bit(number: u8) -> u64 {
    1 << (number - 1 + (number - 1) / 8)
}

/// A step, or a whole run of jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    from: u8,
    jumps: u8,
    /// The direction of the step or of each jump, in two bits each from the lowest.
    directions: u32,
}

impl Move {
    /// Each square that the piece lands on, with the one that it jumps over to get there, if any.
    #[inline(always)]
    fn path(self) -> impl Iterator<Item = (u64, u64)> {
        (0..self.jumps.max(1)).scan(1_u64 << self.from, move |piece, hop| {
            let step = STEPS[self.directions as usize >> (2 * hop) & 3];
            let near = piece.rotate_left(step);
            *piece = if self.jumps == 0 { near } else { near.rotate_left(step) };
            Some((*piece, near & !*piece))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pieces {
    sides: [u64; 2],
    kings: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    NoMove,
    Draw(Draw),
}

impl Pieces {
    #[inline(always)]
    fn key(self, next: Player) -> Key {
        let Self { sides: [black, white], kings } = self;
        [black, white, kings].into_iter().fold(next.index() as Key, |key, set| key << 35 | Key::from(set))
    }
}

/// A position of English draughts. `First` is Black, who starts at the top on squares 1 to 12.
#[derive(Clone, Debug)]
pub struct Draughts {
    pieces: Pieces,
    next: Player,
    ending: Option<Ending>,
    history: History,
    /// The pieces before each move.
    earlier: Vec<Pieces>,
}

impl Default for Draughts {
    fn default() -> Self {
        let sides = [(1..=12).map(bit).sum(), (21..=32).map(bit).sum()];
        Self::new(Pieces { sides, kings: 0 }, Player::First, 0)
    }
}

impl Draughts {
    fn new(pieces: Pieces, next: Player, quiet_plies: u32) -> Self {
        let history = History::new(DRAW_RULE, pieces.key(next), quiet_plies);
        let mut board = Self { pieces, next, ending: None, history, earlier: Vec::new() };
        board.ending = board.find_ending();
        board
    }

    #[inline(always)]
    fn empty(&self) -> u64 {
        BOARD & !(self.pieces.sides[0] | self.pieces.sides[1])
    }

    #[inline(always)]
    fn enemies(&self) -> u64 {
        self.pieces.sides[self.next.opponent().index()]
    }

    /// The mover's pieces that may go in `direction`.
    #[inline(always)]
    fn facing(&self, direction: usize) -> u64 {
        let own = self.pieces.sides[self.next.index()];
        if direction / 2 == self.next.index() { own } else { own & self.pieces.kings }
    }

    #[inline(always)]
    fn steppers(&self, direction: usize) -> u64 {
        self.facing(direction) & self.empty().rotate_right(STEPS[direction])
    }

    #[inline(always)]
    fn jumpers(&self) -> u64 {
        (0..4).fold(0, |jumpers, direction| {
            let prey = self.enemies() & self.empty().rotate_right(STEPS[direction]);
            jumpers | self.facing(direction) & prey.rotate_right(STEPS[direction])
        })
    }

    /// Lists every way to finish `run`, whose piece is now `at` and has these `enemies` left. A man
    /// stays one throughout, so it stops on the far row.
    fn finish_run(&self, run: Move, at: u64, enemies: u64, moves: &mut MoveList<Move>) {
        let (start, listed) = (1 << run.from, moves.len());
        for (direction, step) in STEPS.into_iter().enumerate() {
            let prey = at.rotate_left(step) & enemies;
            let landing = prey.rotate_left(step) & (self.empty() | start);
            if landing != 0 && self.facing(direction) & start != 0 {
                let directions = run.directions | (direction as u32) << (2 * run.jumps);
                self.finish_run(
                    Move { jumps: run.jumps + 1, directions, ..run },
                    landing,
                    enemies ^ prey,
                    moves,
                );
            }
        }
        if moves.len() == listed {
            moves.push(run);
        }
    }

    /// The longest come first.
    #[inline(always)]
    fn jumps(&self) -> MoveList<Move> {
        let mut moves = MoveList::new();
        for from in squares(self.jumpers()) {
            self.finish_run(Move { from, jumps: 0, directions: 0 }, 1 << from, self.enemies(), &mut moves);
        }
        moves.sort_unstable_by_key(|mv| std::cmp::Reverse(mv.jumps));
        moves
    }

    #[inline(always)]
    fn find_ending(&self) -> Option<Ending> {
        if (0..4).all(|direction| self.steppers(direction) == 0) && self.jumpers() == 0 {
            Some(Ending::NoMove)
        } else {
            self.history.draw().map(Ending::Draw)
        }
    }
}

impl Board for Draughts {
    type Move = Move;

    const KEY_BITS: u32 = 3 * 35 + 1;
    const MAX_SCORE: Value = 1;

    #[inline(always)]
    fn next_player(&self) -> Player {
        self.next
    }

    fn valid_moves(&self) -> MoveList<Move> {
        let mut moves = self.jumps();
        if moves.is_empty() {
            for direction in 0..4 {
                for from in squares(self.steppers(direction)) {
                    moves.push(Move { from, jumps: 0, directions: direction as u32 });
                }
            }
        }
        moves
    }

    fn do_move(&mut self, mv: Move) {
        self.earlier.push(self.pieces);
        let (mover, from) = (self.next.index(), 1 << mv.from);
        let (to, captured) = mv.path().fold((from, 0), |(_, captured), (to, prey)| (to, captured | prey));
        let Pieces { sides, kings } = &mut self.pieces;
        let is_king = *kings & from != 0;
        sides[mover] ^= from ^ to;
        sides[1 - mover] ^= captured;
        *kings = *kings & !(from | captured) | if is_king { to } else { to & FAR_ROW[mover] };
        self.next = self.next.opponent();
        self.history.push(self.pieces.key(self.next), !is_king || captured != 0);
        self.ending = self.find_ending();
    }

    #[inline(always)]
    fn undo_move(&mut self, _mv: Move) {
        self.pieces = self.earlier.pop().expect("a move was played");
        self.history.pop();
        (self.next, self.ending) = (self.next.opponent(), None);
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        (self.ending == Some(Ending::NoMove)).then(|| self.next.opponent())
    }

    #[inline(always)]
    fn is_end_position(&self) -> bool {
        self.ending.is_some()
    }

    #[inline(always)]
    fn heuristic_value(&self) -> Value {
        POSITIONAL.sum(self)
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some(self.history.key())
    }

    #[inline(always)]
    fn history(&self) -> Option<&History> {
        Some(&self.history)
    }

    fn guide() -> impl Guide<Self> {
        Advice
    }

    /// A jump cannot be declined, so as in a check, the position must not be judged as it stands.
    #[inline(always)]
    fn tactics(&self) -> Tactics {
        if self.jumpers() == 0 { Tactics::Unknown } else { Tactics::Threatened }
    }
}

/// Men are the first kind of piece, and kings the second.
impl Planes for Draughts {
    fn layout(&self) -> Layout {
        let bit = |x, y| ((x + y) % 2 == 1).then(|| bit((4 * y + x / 2 + 1) as u8).trailing_zeros() as usize);
        Layout::new(8, 8, 2).numbered(bit).symmetric(&[Symmetry::HALF_TURN.then(Symmetry::SWAP_PLAYERS)])
    }

    #[inline(always)]
    fn planes(&self, planes: &mut BitPlanes) {
        let Pieces { sides, kings } = self.pieces;
        for player in Player::BOTH {
            planes.own(player, 0).set_bits(sides[player.index()] & !kings);
            planes.own(player, 1).set_bits(sides[player.index()] & kings);
        }
    }
}

/// What the engines are told beyond the rules.
#[derive(Clone)]
struct Advice;

impl SearchGuide<Draughts> for Advice {
    fn forcing_moves(&self, board: &Draughts, _: Forcing<Move>, moves: &mut Vec<Move>) {
        moves.extend_from_slice(&board.jumps());
    }
}

impl SolverGuide<Draughts> for Advice {}
impl MctsGuide<Draughts> for Advice {}

impl Terms<5> for Draughts {
    const NAMES: [&'static str; 5] = ["men", "kings", "back-row", "centre", "trades"];

    #[inline(always)]
    fn terms(&self) -> [Value; 5] {
        const CENTRE: u64 = bit(10) | bit(11) | bit(14) | bit(15) | bit(18) | bit(19) | bit(22) | bit(23);
        let Pieces { sides: [black, white], kings } = self.pieces;
        let lead = |set: u64| count(black & set) - count(white & set);
        let back_row = count(black & !kings & FAR_ROW[1]) - count(white & !kings & FAR_ROW[0]);
        // A lead counts for more with each piece that has left the board.
        [lead(!kings), lead(kings), back_row, lead(CENTRE), lead(BOARD) * (24 - count(black | white))]
    }
}

/// The game `draughts`.
#[cfg(feature = "game")]
pub fn game() -> gamebench_core::Game {
    let variant = |_: &_| {
        let variant = gamebench_core::Variant::builder(Draughts::default())
            .planes()
            .heuristic("positional", "material, the back row, the centre, and trades when ahead", POSITIONAL)
            .heuristic("material", "men and kings alone", MATERIAL)
            .build();
        with_learned!(variant, "draughts")
    };
    gamebench_core::Game::with_variants("draughts", variant)
        .described("English draughts, or checkers: jump the enemy's pieces until none can move")
}
