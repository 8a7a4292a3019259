//! English draughts, or checkers, where one move may be a run of jumps.

use gamebench_core::guides::{Forcing, Guide, MctsGuide, SearchGuide, SolverGuide};
use gamebench_core::host::PieceKind;
use gamebench_core::rules::PositionError;
use gamebench_core::{
    Appearance, Board, Cell, Grid, Key, Look, MoveError, MoveList, Notation, Player, Surface, Tactics, Value,
};

use crate::bits::{count, owner, squares};
use crate::repetition::is_threefold;
use crate::text::{parse_side, require};
use crate::{Terms, Weighted};

const RULES: &str = "A man moves one square diagonally forward, and a king forward or back.
Jumping over an enemy piece captures it. You must jump if you can, and go on while that piece can.
A man that reaches the far row becomes a king, which ends the move. Whoever cannot move loses.
Threefold repetition draws, and so do forty moves each without a capture or a man's move.";

/// The plies without a capture or a man's move that draw the game.
const QUIET_LIMIT: u8 = 80;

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

fn number(bit: u64) -> String {
    let index = bit.trailing_zeros();
    (1 + index - index / 9).to_string()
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
    FortyMoves,
    Repetition,
}

/// A position of English draughts. `First` is Black, who starts at the top on squares 1 to 12.
#[derive(Clone, Debug)]
pub struct Draughts {
    pieces: Pieces,
    next: Player,
    ending: Option<Ending>,
    /// The plies since the last capture or move of a man.
    quiet_plies: u8,
    /// The pieces and the quiet plies before each move.
    earlier: Vec<(Pieces, u8)>,
}

impl Default for Draughts {
    fn default() -> Self {
        let sides = [(1..=12).map(bit).sum(), (21..=32).map(bit).sum()];
        Self::new(Pieces { sides, kings: 0 }, Player::First, 0)
    }
}

impl Draughts {
    fn new(pieces: Pieces, next: Player, quiet_plies: u8) -> Self {
        let mut board = Self { pieces, next, ending: None, quiet_plies, earlier: Vec::new() };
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
            self.draw_by_history()
        }
    }

    #[inline(always)]
    fn draw_by_history(&self) -> Option<Ending> {
        if self.quiet_plies >= QUIET_LIMIT {
            return Some(Ending::FortyMoves);
        }
        is_threefold(&self.earlier, self.quiet_plies.into(), |&(pieces, _)| pieces == self.pieces)
            .then_some(Ending::Repetition)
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

    #[inline(always)]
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

    #[inline(always)]
    fn do_move(&mut self, mv: Move) {
        self.earlier.push((self.pieces, self.quiet_plies));
        let (mover, from) = (self.next.index(), 1 << mv.from);
        let (to, captured) = mv.path().fold((from, 0), |(_, captured), (to, prey)| (to, captured | prey));
        let Pieces { sides, kings } = &mut self.pieces;
        let is_king = *kings & from != 0;
        sides[mover] ^= from ^ to;
        sides[1 - mover] ^= captured;
        *kings = *kings & !(from | captured) | if is_king { to } else { to & FAR_ROW[mover] };
        self.quiet_plies = if is_king && captured == 0 { self.quiet_plies + 1 } else { 0 };
        self.next = self.next.opponent();
        self.ending = self.find_ending();
    }

    #[inline(always)]
    fn undo_move(&mut self, _mv: Move) {
        (self.pieces, self.quiet_plies) = self.earlier.pop().expect("a move was played");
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
        let Pieces { sides: [black, white], kings } = self.pieces;
        Some(
            [black, white, kings]
                .into_iter()
                .fold(self.next.index() as Key, |key, set| key << 35 | Key::from(set)),
        )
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

#[derive(Clone)]
struct Advice;

impl SearchGuide<Draughts> for Advice {
    #[inline(always)]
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

impl Notation for Draughts {
    fn format_move(&self, mv: Move) -> String {
        let link = if mv.jumps == 0 { "-" } else { "x" };
        mv.path().fold(number(1 << mv.from), |text, (to, _)| text + link + &number(to))
    }

    /// Reads a legal move. A run of jumps needs only its two ends, if no other has the same.
    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let named: Option<Vec<u64>> = text.split(['-', 'x', 'X', ':']).map(parse_square).collect();
        let named = named.filter(|named| named.len() > 1).ok_or_else(|| {
            MoveError::Unreadable("a move looks like 11-15 or 15x24x31, with squares from 1 to 32".into())
        })?;
        let route = |mv: &Move| Vec::from_iter([1 << mv.from].into_iter().chain(mv.path().map(|(to, _)| to)));
        let mut moves = self.valid_moves();
        if let Some(&mv) = moves.iter().find(|mv| route(mv) == named) {
            return Ok(mv);
        }
        moves.retain(|mv| mv.path().last().is_some_and(|(to, _)| named == [1 << mv.from, to]));
        let cause = match moves[..] {
            [mv] => return Ok(mv),
            [_, _, ..] => "several jumps have these ends, so give every square",
            [] if self.jumpers() != 0 => "a jump must be played, and to its end",
            [] => "not a legal move here",
        };
        Err(MoveError::Illegal(cause.into()))
    }

    /// The FEN of PDN, as in `B:W18,K27:B1,12`, and after `:H` any quiet plies.
    fn format_position(&self) -> Option<String> {
        let name =
            |bit: u64| if self.pieces.kings & bit == 0 { number(bit) } else { format!("K{}", number(bit)) };
        let [black, white] =
            self.pieces.sides.map(|set| Vec::from_iter(squares(set).map(|at| name(1 << at))).join(","));
        let clock = if self.quiet_plies == 0 { String::new() } else { format!(":H{}", self.quiet_plies) };
        Some(format!("{}:W{white}:B{black}{clock}", ['B', 'W'][self.next.index()]))
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let text = text.split_whitespace().collect::<String>().to_ascii_uppercase();
        let mut fields = text.trim_matches('"').trim_end_matches('.').split(':');
        let next = parse_side(fields.next().unwrap_or_default(), ['B', 'W'])?;
        let (mut pieces, mut quiet_plies, mut lists) = (Pieces { sides: [0; 2], kings: 0 }, 0, [0; 2]);
        for field in fields {
            match field.split_at_checked(1).map(|(tag, rest)| (tag, rest, rest.parse::<u16>())) {
                Some((tag @ ("B" | "W"), list, _)) => {
                    let side = usize::from(tag == "W");
                    lists[side] += 1;
                    list.split(',')
                        .filter(|item| !item.is_empty())
                        .try_for_each(|item| pieces.add(side, item))?;
                }
                Some(("H", _, Ok(plies))) => quiet_plies = plies.min(QUIET_LIMIT.into()) as u8,
                Some(("F", _, Ok(_))) => {}
                _ => {
                    return Err(PositionError(format!(
                        "`{field:.20}` is no list of pieces, such as W21,22,K30"
                    )));
                }
            }
        }
        require(lists == [1; 2], "it needs one list of pieces for each side, as in B:W21-32:B1-12")?;
        require(pieces.sides.iter().all(|&set| count(set) <= 12), "a side has more than 12 pieces")?;
        require(pieces.sides[next.opponent().index()] != 0, "the side that has just moved has no piece")?;
        let uncrowned = (pieces.sides[0] & FAR_ROW[0] | pieces.sides[1] & FAR_ROW[1]) & !pieces.kings;
        require(uncrowned == 0, "a man on the far row must be a king")?;
        Ok(Self::new(pieces, next, quiet_plies))
    }
}

fn parse_square(text: &str) -> Option<u64> {
    text.parse().ok().filter(|number| (1..=32).contains(number)).map(bit)
}

impl Pieces {
    /// Adds what an item such as `21`, `K30` or `1-12` stands for.
    fn add(&mut self, side: usize, item: &str) -> Result<(), PositionError> {
        let range = item.strip_prefix('K').unwrap_or(item);
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let ends = parse_square(first).zip(parse_square(last)).filter(|(first, last)| first <= last);
        let (first, last) =
            ends.ok_or_else(|| PositionError(format!("`{item:.20}` is no square from 1 to 32")))?;
        let set = (2 * last - first) & BOARD;
        require(
            set & (self.sides[0] | self.sides[1]) == 0,
            format!("`{item:.20}` names a square a second time"),
        )?;
        self.sides[side] |= set;
        self.kings |= if item.starts_with('K') { set } else { 0 };
        Ok(())
    }
}

impl Appearance for Draughts {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Chequered, 8, 8, |x, y| {
            if (x + y) % 2 == 0 {
                return Cell::default();
            }
            let square = bit((4 * y + x / 2 + 1) as u8);
            Cell {
                piece: owner(self.pieces.sides, square.trailing_zeros() as u8),
                kind: (self.pieces.kings & square != 0).then_some(PieceKind::CROWNED),
                action: Some(number(square)),
                ..Cell::default()
            }
        });
        let ending = self.ending.map(|ending| match ending {
            Ending::NoMove => "no move left",
            Ending::FortyMoves => "the forty-move rule",
            Ending::Repetition => "threefold repetition",
        });
        Look {
            grid: Some(grid.labelled([""; 0], (0..8).map(|row| format!("{}-{}", 4 * row + 1, 4 * row + 4)))),
            player_names: ["Black", "White"],
            ending: ending.map(Into::into),
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some(RULES.into())
    }
}

/// The game `draughts`.
#[cfg(feature = "game")]
pub fn game() -> gamebench_core::Game {
    let variant = |_: &_| {
        Ok(gamebench_core::Variant::builder(Draughts::default())
            .heuristic("positional", "material, the back row, the centre, and trades when ahead", POSITIONAL)
            .heuristic("material", "men and kings alone", MATERIAL)
            .build())
    };
    gamebench_core::Game::with_variants("draughts", variant)
        .described("English draughts, or checkers: jump the enemy's pieces until none can move")
}
