//! The rules, and the advice for the engines.

use gamebench_core::guides::{Candidate, Guide, MctsGuide, Omitted, Order, SearchGuide, SolverGuide};
use gamebench_core::rules::{BitPlanes, Layout, Planes, Symmetry};
use gamebench_core::{Board, Key, MoveList, Player, Tactics, Value};

use crate::lines::{has_four, safe_cells, threats};
use crate::ordering::MoveOrder;
use crate::size::{Geometry, MAX_WIDTH};
use crate::{Bits, Size, Standard, Threats};

/// A move: the column to drop a stone into, counted from 0 on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(pub u8);

/// A Connect Four position.
///
/// ```
/// use gamebench_connect4::{Column, Connect4, Custom};
/// use gamebench_core::{Board, Player};
///
/// let mut board = Connect4::with_size(Custom::new(8, 7)?);
/// board.do_move(Column(7));
/// assert_eq!(board.stone_at(7, 0), Some(Player::First));
/// # Ok::<(), gamebench_connect4::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Connect4<S: Size = Standard> {
    /// The stones of the side to move.
    pub(crate) own: S::Bits,
    pub(crate) filled: S::Bits,
    pub(crate) size: S,
    pub(crate) plies: i32,
}

impl Connect4 {
    /// The empty 7x6 board.
    pub fn new() -> Self {
        Self::with_size(Standard)
    }
}

impl Default for Connect4 {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Size> Connect4<S> {
    /// The empty board of this size.
    pub fn with_size(size: S) -> Self {
        Self { own: S::Bits::NONE, filled: S::Bits::NONE, size, plies: 0 }
    }

    /// Its size.
    pub fn size(&self) -> S {
        self.size
    }

    /// Whose stone is in this column and row, both counted from 0 at the bottom left.
    pub fn stone_at(&self, column: u32, row: u32) -> Option<Player> {
        let cell =
            (column < self.size.width() && row < self.size.height()).then(|| self.size.cell(column, row))?;
        Player::BOTH.into_iter().find(|&player| (self.stones(player) & cell).any())
    }

    /// The cells that hold `player`'s stones. Bit `column * (height + 1) + row` stands for a cell.
    #[inline(always)]
    pub fn stones(&self, player: Player) -> S::Bits {
        self.own ^ self.filled.when(player != self.next_player())
    }

    /// The stones of the side that has just moved.
    #[inline(always)]
    pub(crate) fn enemy(&self) -> S::Bits {
        self.own ^ self.filled
    }

    #[inline(always)]
    pub(crate) fn playable(&self) -> S::Bits {
        self.size.playable(self.filled)
    }

    #[inline(always)]
    fn landing(&self, mv: Column) -> S::Bits {
        (self.filled + self.size.bottom()) & self.size.column(mv.0.into())
    }

    #[inline(always)]
    fn winning_cells(&self) -> S::Bits {
        threats(self.size, self.own, self.filled) & self.playable()
    }

    /// The columns that have a cell in `cells`, from the centre outwards.
    #[inline(always)]
    fn columns_of(&self, cells: S::Bits) -> MoveList<Column> {
        let (mut columns, mut count) = ([Column(0); _], 0);
        for column in self.size.centre_first().into_iter().take(self.size.width() as usize) {
            columns[count] = Column(column);
            count += usize::from((cells & self.size.column(column.into())).any());
        }
        MoveList::from_buf_and_len(columns, count)
    }
}

/// Row 0 is the bottom one.
impl<S: Size> Planes for Connect4<S> {
    fn layout(&self) -> Layout {
        let (width, height) = (self.size.width() as usize, self.size.height() as usize);
        Layout::new(width, height, 1)
            .numbered(|x, y| Some(x * (height + 1) + y))
            .symmetric(&[Symmetry::FLIP_X])
    }

    #[inline(always)]
    fn planes(&self, planes: &mut BitPlanes) {
        for player in Player::BOTH {
            planes.own(player, 0).set_bits(self.stones(player));
        }
    }
}

impl<S: Size> Board for Connect4<S> {
    type Move = Column;
    const KEY_BITS: u32 = S::BITS;
    const MAX_SCORE: Value = S::MAX_SCORE;
    const MOVE_INDICES: usize = S::BITS as usize;

    #[inline(always)]
    fn next_player(&self) -> Player {
        if self.plies & 1 == 0 { Player::First } else { Player::Second }
    }

    #[inline(always)]
    fn valid_moves(&self) -> MoveList<Column> {
        self.columns_of(self.playable())
    }

    #[inline(always)]
    fn do_move(&mut self, mv: Column) {
        self.own = self.enemy();
        self.filled = self.filled | self.landing(mv);
        self.plies += 1;
    }

    #[inline(always)]
    fn undo_move(&mut self, mv: Column) {
        self.filled = self.filled ^ ((self.filled + self.size.bottom()) >> 1 & self.size.column(mv.0.into()));
        self.own = self.enemy();
        self.plies -= 1;
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        has_four(self.size, self.enemy()).then(|| self.next_player().opponent())
    }

    #[inline(always)]
    fn is_end_position(&self) -> bool {
        has_four(self.size, self.enemy()) | (self.plies == self.size.cell_count())
    }

    #[inline(always)]
    fn heuristic_value(&self) -> Value {
        Threats::DEFAULT.judge(self)
    }

    #[inline]
    fn is_valid_move(&self, mv: Column) -> bool {
        u32::from(mv.0) < self.size.width() && self.landing(mv).any() && !self.is_end_position()
    }

    /// The sum is unique: a column of `n` stones adds up to at least `2^n - 1` and less than `2^(n+1) - 1`.
    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some((self.own + self.filled).into())
    }

    #[inline]
    fn rules_key(&self) -> u64 {
        u64::from(self.size.width()) * MAX_WIDTH as u64 + u64::from(self.size.height())
    }

    /// The cell that the stone lands in, since the same column is another move at another height.
    #[inline(always)]
    fn move_index(&self, mv: Column) -> usize {
        self.landing(mv).first_index() as usize
    }

    #[inline(always)]
    fn tactics(&self) -> Tactics {
        let (playable, threats) = (self.playable(), threats(self.size, self.enemy(), self.filled));
        if self.winning_cells().any() {
            Tactics::WinsIn(1)
        } else if !safe_cells(playable, threats).any() {
            Tactics::LosesIn(2)
        } else if (playable & threats).any() {
            Tactics::Threatened
        } else {
            Tactics::Unknown
        }
    }

    #[inline]
    fn final_score(&self) -> Value {
        self.winner().map_or(0, |winner| winner.sign() * self.size.win_score(self.plies - 1))
    }

    #[inline]
    fn score_bounds(&self) -> (Value, Value) {
        let best = |plies| self.size.win_score(plies).min(S::MAX_SCORE);
        let (soon, later) = (best(self.plies), best(self.plies + 1));
        if self.next_player() == Player::First { (-later, soon) } else { (-soon, later) }
    }

    #[inline]
    fn solver_key(&self) -> Option<Key> {
        let key = self.own + self.filled;
        Some(key.min(self.size.mirror(key)).into())
    }

    #[inline(always)]
    fn guide() -> impl Guide<Self> {
        Connect4Guide
    }
}

/// Leaves out the moves that lose at once, and judges the solver's moves without playing them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Connect4Guide;

impl<S: Size> SearchGuide<Connect4<S>> for Connect4Guide {
    #[inline(always)]
    fn search_moves(&self, board: &Connect4<S>, _: Order, moves: &mut Vec<Column>) -> Option<Omitted> {
        let (playable, wins) = (board.playable(), board.winning_cells());
        let safe = safe_cells(playable, threats(board.size, board.enemy(), board.filled));
        let listed = if wins.any() || !safe.any() { playable } else { safe };
        moves.extend_from_slice(&board.columns_of(listed));
        Some(if listed == playable { Omitted::Nothing } else { Omitted::LoseWithin(2) })
    }
}

impl<S: Size> SolverGuide<Connect4<S>> for Connect4Guide {
    #[inline]
    fn plies_to_score(&self, board: &Connect4<S>, score: Value) -> Option<u16> {
        let parity = i32::from(score < 0);
        let before_the_win =
            (parity..).step_by(2).find(|&plies| board.size.win_score(board.plies + plies) <= score.abs())?;
        (score != 0).then_some(before_the_win as u16 + 1)
    }

    /// Each point of score that is in question brings the deciding move two plies nearer.
    #[inline(always)]
    fn is_nearly_solved(&self, board: &Connect4<S>, target: Value) -> bool {
        const NEAR_PLIES: i32 = 18;
        board.size.cell_count() - board.plies - 2 * (target - 1).max(-target) <= NEAR_PLIES
    }

    #[inline(always)]
    fn solver_moves(
        &self,
        board: &Connect4<S>,
        target: Value,
        add: &mut impl FnMut(Candidate<Column>),
    ) -> Option<Value> {
        Some(board.open_moves(target, &MoveOrder::FITTED, add))
    }
}

impl<S: Size> MctsGuide<Connect4<S>> for Connect4Guide {}

impl<S: Size> SearchGuide<Connect4<S>> for MoveOrder {}

impl<S: Size> SolverGuide<Connect4<S>> for MoveOrder {
    #[inline(always)]
    fn is_nearly_solved(&self, board: &Connect4<S>, target: Value) -> bool {
        Connect4Guide.is_nearly_solved(board, target)
    }

    #[inline(always)]
    fn solver_moves(
        &self,
        board: &Connect4<S>,
        target: Value,
        add: &mut impl FnMut(Candidate<Column>),
    ) -> Option<Value> {
        Some(board.open_moves(target, self, add))
    }
}
