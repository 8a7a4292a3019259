//! Lines of Action: bring all your pieces together.

use gamebench_core::guides::{Forcing, Guide, MctsGuide, SearchGuide, SolverGuide};
use gamebench_core::rules::{BitPlanes, DrawRule, History, Layout, Planes, PositionError, Symmetry};
use gamebench_core::{
    Appearance, Board, Cell, Grid, Key, Look, MoveError, MoveList, Notation, Player, Surface, Value,
};

use crate::bits::{around, count, owner, packed_key, squares};
use crate::text::{Fen, parse_squares, require, square_name};
use crate::{Terms, Weighted};

const RULES: &str =
    "A piece moves along a row, column or diagonal by as many squares as that whole line has pieces.
It may jump over its own pieces but not the enemy's, and it captures by landing on one.
Whoever has all their pieces in one group wins. Corners count as touching, and if both do, the mover wins.
A player who cannot move loses, and threefold repetition draws.";

const FEN: Fen = Fen { pieces: &['b', 'w'], sides: ['b', 'w'] };

/// The default heuristic, after Winands: pieces should be close together, central, and in touch.
pub const FORMATION: Weighted<3> = Weighted([-10.0, 1.0, 0.5]);
/// Only how close together the pieces are.
pub const CONCENTRATION: Weighted<3> = Weighted([-10.0, 0.0, 0.0]);

/// The step along each kind of line, and the line of each kind through each square.
const STEPS: [u8; 4] = [1, 7, 8, 9];
static LINES: [[u64; 4]; 64] = {
    let (mut lines, mut pair) = ([[0; 4]; 64], 0);
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let (across, up) = (to as i8 % 8 - from as i8 % 8, to as i8 / 8 - from as i8 / 8);
        lines[from][0] |= ((up == 0) as u64) << to;
        lines[from][1] |= ((up == -across) as u64) << to;
        lines[from][2] |= ((across == 0) as u64) << to;
        lines[from][3] |= ((up == across) as u64) << to;
        pair += 1;
    }
    lines
};

/// The middle 6x6, 4x4 and 2x2 squares.
const RINGS: [u64; 3] = [0x007e_7e7e_7e7e_7e00, 0x0000_3c3c_3c3c_0000, 0x0000_0018_1800_0000];

/// A piece's move. Squares run from 0 for a1 to 63 for h8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The square that it leaves.
    pub from: u8,
    /// The square that it reaches.
    pub to: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    Connected(Player),
    NoMove,
    Repetition,
}

/// A position of Lines of Action. `First` is Black, who starts on the top and bottom rows.
#[derive(Clone, Debug)]
pub struct LinesOfAction {
    pieces: [u64; 2],
    next: Player,
    ending: Option<Ending>,
    history: History,
    /// The pieces before each move.
    earlier: Vec<[u64; 2]>,
}

impl Default for LinesOfAction {
    fn default() -> Self {
        Self::new([0x7e00_0000_0000_007e, 0x0081_8181_8181_8100], Player::First)
    }
}

#[inline(always)]
fn is_connected(pieces: u64) -> bool {
    let mut group = pieces & pieces.wrapping_neg();
    loop {
        let grown = around(group) & pieces;
        if grown == group {
            return group == pieces;
        }
        group = grown;
    }
}

impl LinesOfAction {
    fn new(pieces: [u64; 2], next: Player) -> Self {
        let history = History::new(
            DrawRule { occurrences: Some(3), ..DrawRule::default() },
            packed_key(pieces, next),
            0,
        );
        let mut board = Self { pieces, next, ending: None, history, earlier: Vec::new() };
        board.ending = board.find_ending();
        board
    }

    /// Black's and White's pieces, with a bit for each square from a1 to h8.
    #[inline(always)]
    pub fn pieces(&self) -> [u64; 2] {
        self.pieces
    }

    /// The pieces of the side to move, and the others.
    #[inline(always)]
    fn sides(&self) -> (u64, u64) {
        (self.pieces[self.next.index()], self.pieces[self.next.opponent().index()])
    }

    /// Where the mover's piece on `from` can go.
    #[inline(always)]
    fn targets(&self, from: u8) -> u64 {
        let ((own, other), piece, mut targets) = (self.sides(), 1_u64 << from, 0);
        for (line, step) in LINES[usize::from(from)].into_iter().zip(STEPS) {
            let shift = (line & (own | other)).count_ones() * u32::from(step);
            let (up, down) = (piece.unbounded_shl(shift) & line, piece.unbounded_shr(shift) & line);
            // A higher bit minus a lower one sets the bits from the lower up to the higher.
            let is_clear = |span: u64| span & line & other == 0;
            targets |= if is_clear(up.wrapping_sub(piece)) { up } else { 0 };
            targets |= if is_clear(piece.wrapping_sub(down << 1)) { down } else { 0 };
        }
        targets & !own
    }

    #[inline(always)]
    fn find_ending(&self) -> Option<Ending> {
        let (own, other) = self.sides();
        if is_connected(other) {
            Some(Ending::Connected(self.next.opponent()))
        } else if is_connected(own) {
            Some(Ending::Connected(self.next))
        } else if squares(own).all(|from| self.targets(from) == 0) {
            Some(Ending::NoMove)
        } else {
            self.history.draw().map(|_| Ending::Repetition)
        }
    }
}

impl Board for LinesOfAction {
    type Move = Move;

    const MAX_SCORE: Value = 1;
    const MOVE_INDICES: usize = 64 * 64;

    #[inline(always)]
    fn next_player(&self) -> Player {
        self.next
    }

    #[inline(always)]
    fn valid_moves(&self) -> MoveList<Move> {
        let mut moves = MoveList::new();
        for from in squares(self.sides().0) {
            for to in squares(self.targets(from)) {
                moves.push(Move { from, to });
            }
        }
        moves
    }

    #[inline(always)]
    fn is_valid_move(&self, Move { from, to }: Move) -> bool {
        let is_own = from.max(to) < 64 && self.sides().0 >> from & 1 == 1;
        self.ending.is_none() && is_own && self.targets(from) >> to & 1 == 1
    }

    #[inline(always)]
    fn do_move(&mut self, Move { from, to }: Move) {
        self.earlier.push(self.pieces);
        self.pieces[self.next.index()] ^= 1 << from | 1 << to;
        self.next = self.next.opponent();
        let captured = self.pieces[self.next.index()] & 1 << to;
        self.pieces[self.next.index()] ^= captured;
        self.history.push(packed_key(self.pieces, self.next), captured != 0);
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
        match self.ending? {
            Ending::Connected(player) => Some(player),
            Ending::NoMove => Some(self.next.opponent()),
            Ending::Repetition => None,
        }
    }

    #[inline(always)]
    fn is_end_position(&self) -> bool {
        self.ending.is_some()
    }

    #[inline(always)]
    fn heuristic_value(&self) -> Value {
        FORMATION.sum(self)
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some(self.history.key())
    }

    #[inline(always)]
    fn move_index(&self, Move { from, to }: Move) -> usize {
        64 * usize::from(from) + usize::from(to)
    }

    #[inline(always)]
    fn history(&self) -> Option<&History> {
        Some(&self.history)
    }

    fn guide() -> impl Guide<Self> {
        Advice
    }
}

impl Planes for LinesOfAction {
    fn layout(&self) -> Layout {
        Layout::new(8, 8, 1).symmetric(&Symmetry::SQUARE).symmetric(&[Symmetry::SWAP_PLAYERS])
    }

    #[inline(always)]
    fn planes(&self, planes: &mut BitPlanes) {
        for player in Player::BOTH {
            planes.own(player, 0).set_bits(self.pieces[player.index()]);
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

impl SearchGuide<LinesOfAction> for Advice {
    /// Captures of pieces off the edge, since taking a straggler mostly helps its owner.
    #[inline(always)]
    fn forcing_moves(&self, board: &LinesOfAction, _: Forcing<Move>, moves: &mut Vec<Move>) {
        let (own, other) = board.sides();
        for from in squares(own) {
            moves.extend(squares(board.targets(from) & other & RINGS[0]).map(|to| Move { from, to }));
        }
    }

    #[inline(always)]
    fn do_null_move(&self, board: &mut LinesOfAction) -> bool {
        board.next = board.next.opponent();
        board.history.push(packed_key(board.pieces, board.next), true);
        board.ending = board.find_ending();
        true
    }

    #[inline(always)]
    fn undo_null_move(&self, board: &mut LinesOfAction) {
        (board.next, board.ending) = (board.next.opponent(), None);
        board.history.pop();
    }
}

impl SolverGuide<LinesOfAction> for Advice {}
impl MctsGuide<LinesOfAction> for Advice {}

/// The terms of one side. The last two are means over its pieces, in hundredths.
#[inline(always)]
fn formation(pieces: u64) -> [Value; 3] {
    let total = count(pieces).max(1);
    let (files, ranks) = squares(pieces).fold((0, 0), |(x, y), square| (x + square % 8, y + square / 8));
    let mean = |sum: u8| (Value::from(sum) + total / 2) / total;
    // The sum of the distances to the centre of mass, beyond the least that so many pieces can have.
    let (mut near, mut spread) = (1 << (8 * mean(ranks) + mean(files)), 1 - total - (total - 9).max(0));
    while pieces & !near != 0 {
        spread += count(pieces & !near);
        near = around(near);
    }
    let centre: Value = RINGS.iter().map(|ring| count(pieces & ring)).sum();
    let (left, right) = (pieces & !0x0101_0101_0101_0101, pieces & !0x8080_8080_8080_8080);
    let links: Value =
        [right << 1, left << 7, pieces << 8, right << 9].iter().map(|set| count(set & pieces)).sum();
    [spread, 100 * centre / total, 100 * links / total]
}

impl Terms<3> for LinesOfAction {
    const NAMES: [&'static str; 3] = ["spread", "centre", "links"];

    #[inline(always)]
    fn terms(&self) -> [Value; 3] {
        let (black, white) = (formation(self.pieces[0]), formation(self.pieces[1]));
        std::array::from_fn(|term| black[term] - white[term])
    }
}

fn name(square: u8) -> String {
    square_name(square % 8, square / 8)
}

impl Notation for LinesOfAction {
    fn format_move(&self, Move { from, to }: Move) -> String {
        format!("{}{}{}", name(from), if owner(self.pieces, to).is_some() { 'x' } else { '-' }, name(to))
    }

    #[inline]
    fn text_index(&self, mv: Move) -> Option<u16> {
        Some(self.move_index(mv) as u16 * 2 + u16::from(owner(self.pieces, mv.to).is_some()))
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let [from, to] = parse_squares(text, 8, "b1-b3")?.map(|(file, rank)| 8 * rank + file);
        Ok(Move { from, to })
    }

    fn format_position(&self) -> Option<String> {
        Some(FEN.format(8, self.next, |x, y| owner(self.pieces, 8 * (7 - y) + x).map(Player::index)))
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let ((placements, next), mut pieces) = (FEN.parse(text, 8)?, [0; 2]);
        for (x, y, side) in placements {
            pieces[side] |= 1 << (8 * (7 - y) + x);
        }
        require(
            pieces.iter().all(|&set| (1..=12).contains(&count(set))),
            "each side needs from 1 to 12 pieces",
        )?;
        Ok(Self::new(pieces, next))
    }
}

impl Appearance for LinesOfAction {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Chequered, 8, 8, |x, y| {
            let square = (8 * (7 - y) + x) as u8;
            Cell { piece: owner(self.pieces, square), action: Some(name(square)), ..Cell::default() }
        });
        let ending = self.ending.map(|ending| match ending {
            Ending::Connected(_) => "all pieces in one group",
            Ending::NoMove => "no move left",
            Ending::Repetition => "threefold repetition",
        });
        Look {
            grid: Some(grid.labelled('a'.., (1..=8).rev())),
            player_names: ["Black", "White"],
            ending: ending.map(Into::into),
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some(RULES.into())
    }
}

/// The game `lines-of-action`.
#[cfg(feature = "game")]
pub fn game() -> gamebench_core::Game {
    let variant = |_: &_| {
        let variant = gamebench_core::Variant::builder(LinesOfAction::default())
            .planes()
            .heuristic("formation", "how close together, central and linked the pieces are", FORMATION)
            .heuristic("concentration", "the distances to the centre of mass", CONCENTRATION)
            .build();
        with_learned!(variant, "lines-of-action")
    };
    gamebench_core::Game::with_variants("lines-of-action", variant)
        .described("Lines of Action: bring all your pieces together")
}
