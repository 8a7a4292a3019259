//! Hex, with the swap rule, on a board whose size is chosen at run time.

mod bridges;
mod heuristics;

use std::ops::RangeInclusive;

use gamebench_core::guides::{Guide, MctsGuide, MctsSettings, SearchGuide, SolverGuide, Trace};
use gamebench_core::rules::{BitPlanes, Layout, Planes, PositionError, Symmetry};
use gamebench_core::{
    Appearance, Board, Cell, Grid, Heuristic, Key, Look, MoveError, MoveList, Notation, Outcome, Player, Rng,
    Surface, Value,
};
pub use heuristics::Distance;

use crate::bits::zobrist;
use crate::text::{Fen, parse_squares, require, square_name};

const RULES: &str = "Place a stone on any empty cell.
Black wins by joining the top and bottom edges with a chain of stones, and White by joining left and right.";
const SWAP_RULE: &str = "
In place of a first move White may swap: Black's stone turns white, and is mirrored in the long diagonal.";

/// The lengths that a side of the board may have.
pub const SIZES: RangeInclusive<u8> = 3..=19;

/// White's choice to take over the first stone. The other moves are cells.
pub const SWAP: u16 = 0;

/// The cells lie in rows of this length. Each edge is a row of its owner's stones, with walls beyond.
const ROW: i16 = 22;
const CELLS: usize = 512;
const STEPS: [i16; 6] = [-ROW, 1 - ROW, -1, 1, ROW - 1, ROW];

const FEN: Fen = Fen { pieces: &['b', 'w'], sides: ['b', 'w'] };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Empty,
    Wall,
    Stone(Player),
    /// A stone with a chain to its owner's near edge, which is the top or the left.
    Linked(Player),
}

impl Content {
    #[inline(always)]
    fn owner(self) -> Option<Player> {
        if let Self::Stone(player) | Self::Linked(player) = self { Some(player) } else { None }
    }
}

/// A position of Hex. `First` is Black, who joins top and bottom.
#[derive(Clone, Debug)]
pub struct Hex {
    size: u8,
    has_swap_rule: bool,
    cells: [Content; CELLS],
    /// The linked stones in the order of their linking, so that undoing a move is cutting this short.
    linked: Vec<u16>,
    stones: [u16; 2],
    /// Each player's stones, with bit 0 for the top left cell.
    bits: [[u64; CELLS / 64]; 2],
    next: Player,
    hash: u64,
}

/// The cell in a column and a row, counted from 0 at the top left.
#[inline(always)]
fn cell_at(x: impl Into<i16>, y: impl Into<i16>) -> u16 {
    ((y.into() + 2) * ROW + x.into() + 1) as u16
}

fn coordinates(cell: u16) -> (u8, u8) {
    ((cell as i16 % ROW - 1) as u8, (cell as i16 / ROW - 2) as u8)
}

#[inline(always)]
fn neighbours(cell: u16) -> [u16; 6] {
    STEPS.map(|step| cell.wrapping_add_signed(step))
}

/// Cells are below [`CELLS`] anyway, and saying so spares a bounds check.
#[inline(always)]
fn index(cell: u16) -> usize {
    usize::from(cell) % CELLS
}

impl Hex {
    /// The empty board, or `None` if `size` is outside [`SIZES`].
    pub fn new(size: u8, has_swap_rule: bool) -> Option<Self> {
        SIZES.contains(&size).then(|| Self::empty(size, has_swap_rule))
    }

    fn empty(size: u8, has_swap_rule: bool) -> Self {
        let mut cells = [Content::Wall; CELLS];
        for line in 0..size {
            (0..size).for_each(|x| cells[index(cell_at(x, line))] = Content::Empty);
            cells[index(cell_at(line, -1_i8))] = Content::Linked(Player::First);
            cells[index(cell_at(-1_i8, line))] = Content::Linked(Player::Second);
            cells[index(cell_at(line, size))] = Content::Stone(Player::First);
            cells[index(cell_at(size, line))] = Content::Stone(Player::Second);
        }
        // The rules are in the hash, so that one engine can go from one kind of board to another.
        let hash = zobrist(2 * (CELLS + usize::from(size)) + usize::from(has_swap_rule));
        let (linked, stones, bits, next) = Default::default();
        Self { size, has_swap_rule, cells, linked, stones, bits, next, hash }
    }

    /// Whose stone is in a column and a row, counted from 0 at the top left.
    pub fn stone_at(&self, x: u8, y: u8) -> Option<Player> {
        (x.max(y) < self.size).then(|| self.content(cell_at(x, y)).owner()).flatten()
    }

    #[inline(always)]
    fn content(&self, cell: u16) -> Content {
        self.cells[index(cell)]
    }

    #[inline(always)]
    fn all_cells(&self) -> impl Iterator<Item = u16> {
        (0..self.size).flat_map(|y| (0..self.size).map(move |x| cell_at(x, y)))
    }

    /// Writes the empty cells into `list` after its first `count`, and gives the new count.
    #[inline(always)]
    fn list_empty_cells(&self, list: &mut [u16; CELLS], mut count: usize) -> usize {
        for first in (0..self.size).map(|y| cell_at(0_u8, y)) {
            for (cell, &content) in (first..).zip(&self.cells[first.into()..][..self.size.into()]) {
                // Without a branch, which could not be predicted.
                list[count % CELLS] = cell;
                count += usize::from(content == Content::Empty);
            }
        }
        count
    }

    /// A cell of the near edge of `player`, and one of the far edge.
    #[inline(always)]
    fn edges(&self, player: Player) -> [u16; 2] {
        let lines = [-1, i16::from(self.size)];
        lines.map(|line| if player == Player::First { cell_at(0_u8, line) } else { cell_at(line, 0_u8) })
    }

    #[inline(always)]
    fn has_won(&self, player: Player) -> bool {
        self.content(self.edges(player)[1]) == Content::Linked(player)
    }

    #[inline(always)]
    fn can_swap(&self) -> bool {
        self.stones == [1, 0] && self.has_swap_rule
    }

    #[inline(always)]
    fn toggle(&mut self, cell: u16, player: Player) {
        let bit = index(cell - cell_at(0_u8, 0_u8));
        self.bits[player.index()][bit / 64] ^= 1 << (bit % 64);
        self.hash ^= zobrist(2 * index(cell) + player.index());
    }

    /// Each stone is linked at most once in a game, so finding the winner takes a few steps a move.
    #[inline(always)]
    fn place(&mut self, cell: u16, player: Player) {
        self.cells[index(cell)] = Content::Stone(player);
        self.stones[player.index()] += 1;
        self.toggle(cell, player);
        if !neighbours(cell).map(|near| self.content(near)).contains(&Content::Linked(player)) {
            return;
        }
        let mut done = self.linked.len();
        self.cells[index(cell)] = Content::Linked(player);
        self.linked.push(cell);
        while let Some(&stone) = self.linked.get(done) {
            for near in neighbours(stone) {
                if self.content(near) == Content::Stone(player) {
                    self.cells[index(near)] = Content::Linked(player);
                    self.linked.push(near);
                }
            }
            done += 1;
        }
    }

    /// Removes the stone that was placed last.
    #[inline(always)]
    fn remove(&mut self, cell: u16, player: Player) {
        while self.content(cell) == Content::Linked(player)
            && let Some(stone) = self.linked.pop()
        {
            self.cells[index(stone)] = Content::Stone(player);
        }
        self.cells[index(cell)] = Content::Empty;
        self.stones[player.index()] -= 1;
        self.toggle(cell, player);
    }

    /// Mirrors the only stone, which belongs to `owner`, and gives it to the opponent.
    #[cold]
    fn swap(&mut self, owner: Player) {
        let cell =
            self.all_cells().find(|&cell| self.content(cell) != Content::Empty).expect("a stone was played");
        let (x, y) = coordinates(cell);
        self.remove(cell, owner);
        self.place(cell_at(y, x), owner.opponent());
    }
}

impl Board for Hex {
    type Move = u16;

    const KEY_BITS: u32 = 64;
    const MAX_SCORE: Value = 1;
    const MOVE_INDICES: usize = CELLS;

    #[inline(always)]
    fn next_player(&self) -> Player {
        self.next
    }

    fn valid_moves(&self) -> MoveList<u16> {
        let mut moves = [SWAP; CELLS];
        let count = self.list_empty_cells(&mut moves, self.can_swap().into());
        MoveList::from_slice(&moves[..count])
    }

    #[inline(always)]
    fn is_valid_move(&self, mv: u16) -> bool {
        let is_empty = self.cells.get(usize::from(mv)) == Some(&Content::Empty);
        !self.is_end_position() && (is_empty || (mv == SWAP && self.can_swap()))
    }

    #[inline(always)]
    fn do_move(&mut self, mv: u16) {
        if mv == SWAP {
            self.swap(Player::First)
        } else {
            self.place(mv, self.next)
        }
        self.next = self.next.opponent();
    }

    #[inline(always)]
    fn undo_move(&mut self, mv: u16) {
        self.next = self.next.opponent();
        if mv == SWAP { self.swap(Player::Second) } else { self.remove(mv, self.next) }
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        self.is_end_position().then(|| self.next.opponent())
    }

    #[inline(always)]
    fn is_end_position(&self) -> bool {
        self.has_won(self.next.opponent())
    }

    fn guide() -> impl Guide<Self> {
        Advice
    }

    fn heuristic_value(&self) -> Value {
        Distance::TwoDistance.value(self)
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some(Key::from(self.hash ^ self.next.index() as u64))
    }

    #[inline(always)]
    fn move_index(&self, mv: u16) -> usize {
        mv.into()
    }

    /// Draws cells until one is empty. The only stone's cell stands for the swap.
    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<u16> {
        loop {
            let cell = cell_at(rng.u8(..self.size), rng.u8(..self.size));
            if self.content(cell) == Content::Empty {
                return Some(cell);
            } else if self.can_swap() {
                return Some(SWAP);
            }
        }
    }
}

/// What the engines are told beyond the rules.
#[derive(Clone)]
struct Advice;

impl SearchGuide<Hex> for Advice {}
impl SolverGuide<Hex> for Advice {}

impl MctsGuide<Hex> for Advice {
    /// A stone is worth much the same whenever it is placed, so RAVE does all the exploring.
    fn mcts_settings(&self, _: &Hex) -> MctsSettings {
        MctsSettings { rave: 1000, exploration: 0.0, ..MctsSettings::default() }
    }

    /// Fills the board and only then looks for the winner, which later stones cannot change.
    fn playout(&self, hex: &Hex, rng: &mut Rng, trace: &mut Trace) -> Option<Outcome> {
        if hex.has_swap_rule && hex.stones[1] == 0 {
            return None;
        }
        let (mut empty, mut mover, mut black) = ([0; CELLS], hex.next, hex.bits[0]);
        for last in (0..hex.list_empty_cells(&mut empty, 0)).rev() {
            let drawn = index(((u64::from(rng.u32(..)) * (last as u64 + 1)) >> 32) as u16);
            let (cell, bit) = (empty[drawn], index(empty[drawn] - cell_at(0_u8, 0_u8)));
            empty[drawn] = empty[last];
            black[bit / 64] |= u64::from(mover == Player::First) << (bit % 64);
            trace.record(mover, cell.into());
            mover = mover.opponent();
        }
        Some(Outcome::Win(if joins_rows(&black, hex.size) { Player::First } else { Player::Second }))
    }
}

/// Whether `stones` join the top row to the bottom one.
fn joins_rows(stones: &[u64; CELLS / 64], size: u8) -> bool {
    let (size, mut rows, mut reached) = (usize::from(size), [0; ROW as usize], [0; ROW as usize]);
    for (y, row) in rows[1..=size].iter_mut().enumerate() {
        *row = bridges::row(stones, y) & ((1 << size) - 1);
    }
    reached[0] = u32::MAX;
    loop {
        let mut growth = 0;
        for y in 1..=size {
            let [above, own, below] = [reached[y - 1], reached[y], reached[y + 1]];
            reached[y] = rows[y] & (above | above >> 1 | own | own << 1 | own >> 1 | below | below << 1);
            growth |= reached[y] ^ own;
        }
        if growth == 0 || reached[size] != 0 {
            return reached[size] != 0;
        }
    }
}

/// The flag is the right to swap. The hints are the stones that hang on an edge.
impl Planes for Hex {
    fn layout(&self) -> Layout {
        let size = usize::from(self.size);
        let layout = Layout::new(size, size, 1)
            .with_flags(1)
            .with_hints(2)
            .numbered(|x, y| Some(ROW as usize * y + x));
        layout.symmetric(&[Symmetry::HALF_TURN, Symmetry::TRANSPOSE.then(Symmetry::SWAP_PLAYERS)])
    }

    #[inline(always)]
    fn planes(&self, planes: &mut BitPlanes) {
        for player in Player::BOTH {
            planes.own(player, 0).set_words(&self.bits[player.index()]);
        }
        planes.flag(Player::Second, 0, self.can_swap());
    }

    #[inline(always)]
    fn planes_after(&self, mv: u16, planes: &mut BitPlanes) -> Option<Player> {
        (self.stones[1] > 0).then(|| {
            let (x, y) = coordinates(mv);
            planes.own(self.next, 0).set(x.into(), y.into());
            self.next.opponent()
        })
    }

    fn hints(&self, hints: &mut BitPlanes) {
        for (edge, stones) in self.anchored().iter().enumerate() {
            hints.own(Player::BOTH[edge / 2], edge % 2).set_words(stones);
        }
    }
}

impl Notation for Hex {
    fn format_move(&self, mv: u16) -> String {
        if mv == SWAP {
            return "swap".into();
        }
        let (x, y) = coordinates(mv);
        square_name(x, y)
    }

    #[inline]
    fn text_index(&self, mv: u16) -> Option<u16> {
        Some(mv)
    }

    fn parse_move(&self, text: &str) -> Result<u16, MoveError> {
        if ["swap", "swap-pieces"].iter().any(|swap| text.eq_ignore_ascii_case(swap)) {
            return Ok(SWAP);
        }
        parse_squares(text, self.size, "b2").map(|[(x, y)]| cell_at(x, y))
    }

    fn refusal(&self, mv: u16) -> Option<String> {
        let cause = match mv {
            SWAP if self.has_swap_rule => "only the second move may be a swap",
            SWAP => "the swap rule is off",
            _ => "the cell is taken",
        };
        Some(cause.into())
    }

    fn format_position(&self) -> Option<String> {
        Some(FEN.format(self.size, self.next, |x, y| self.stone_at(x, y).map(Player::index)))
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let (stones, next) = FEN.parse(text, self.size)?;
        let mut board = Self { next, ..Self::empty(self.size, self.has_swap_rule) };
        stones.into_iter().for_each(|(x, y, side)| board.place(cell_at(x, y), Player::BOTH[side]));
        let [black, white] = board.stones;
        let lead = u16::from(next == Player::Second);
        let has_swapped = self.has_swap_rule && white > 0 && black + 1 == white + lead;
        let cause = format!("{black} black and {white} white stones do not fit the side to move");
        require(black == white + lead || has_swapped, cause)?;
        require(!board.has_won(next), "the side to move has already won")?;
        Ok(board)
    }
}

impl Appearance for Hex {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Hexagons, self.size.into(), self.size.into(), |x, y| {
            let (x, y) = (x as u8, y as u8);
            Cell { piece: self.stone_at(x, y), action: Some(square_name(x, y)), ..Cell::default() }
        });
        Look {
            grid: Some(grid.with_edges(Player::First).labelled('a'.., 1..)),
            player_names: ["Black", "White"],
            ending: self.is_end_position().then(|| "a chain from edge to edge".into()),
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some([RULES, if self.has_swap_rule { SWAP_RULE } else { "" }].concat())
    }
}

/// The game `hex`, with the options `size` and `swap`.
#[cfg(feature = "game")]
pub fn game() -> gamebench_core::Game {
    gamebench_core::Game::with_variants("hex", |options| {
        let size = options.number("size", SIZES)?.unwrap_or(11);
        let swap = options.flag("swap")?.unwrap_or(true);
        let variant = gamebench_core::Variant::builder(Hex::empty(size, swap))
            .planes()
            .setting("size", size)
            .setting("swap", swap)
            .default_engine("mcts")
            .heuristic("two-distance", "the second best way from edge to edge", Distance::TwoDistance)
            .heuristic("shortest-path", "the stones that each side still needs", Distance::ShortestPath)
            .build();
        with_learned!(variant, "hex")
    })
    .described("Hex: join your two edges with a chain of stones")
    .option("size", "the length of a side, 3 to 19 (default 11)", [5, 7, 9, 11, 13, 19])
    .option("swap", "whether White may take over the first stone (default true)", [true, false])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_board_has_the_winner_of_the_game_that_led_to_it() {
        let mut rng = Rng::with_seed(1);
        for size in SIZES.flat_map(|size| [size; 20]) {
            let mut hex = Hex::empty(size, false);
            while !hex.is_end_position() {
                hex.do_move(hex.random_move(&mut rng).unwrap());
            }
            assert_eq!(Advice.playout(&hex, &mut rng, &mut Trace::default()), Outcome::of(&hex));
        }
    }
}
