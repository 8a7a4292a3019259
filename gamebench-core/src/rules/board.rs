//! The trait that a game implements.

use std::fmt::Debug;
use std::hash::Hash;

use smallvec::SmallVec;

use super::history::History;
use crate::Rng;
use crate::guides::{Guide, HasMoves, NoGuide};
use crate::player::{Outcome, Player};
use crate::value::{Key, MAX_HEURISTIC, Value};

/// A list of moves, which lives on the stack while it is short. Build one with `collect` or `push`.
pub type MoveList<M> = SmallVec<[M; 32]>;

/// The rules of a two-player game without hidden information.
///
/// The six required methods give correct engines, as the [crate's example](crate) shows. The others
/// state further facts, which make the engines faster or stronger. Their examples continue
/// [`testkit::Nim`](crate::testkit::Nim). Mark small methods `#[inline]`, so that they are compiled into
/// the engines.
///
/// # Misuse
///
/// Engines trust a board. A false fact gives wrong answers but no undefined behaviour, and where an
/// engine notices one it returns a [`ContractError`](crate::ContractError). Run the
/// [test kit](crate::testkit) after each new method.
pub trait Board: Clone {
    /// A move. A pass is a move too.
    type Move: Copy + Eq + Hash + Debug + Send + Sync;

    /// How many low bits [`key`](Self::key) and [`solver_key`](Self::solver_key) use. Tables store
    /// every one of them, so a smaller number fits more positions in the same memory.
    const KEY_BITS: u32 = Key::BITS;

    /// A limit on the size of [`final_score`](Self::final_score). A small one shrinks the solver's
    /// table entries.
    const MAX_SCORE: Value = MAX_HEURISTIC;

    /// The number of values that [`move_index`](Self::move_index) takes; 0 if there is no index.
    const MOVE_INDICES: usize = 0;

    /// Whether some positions have [`chances`](Self::chances).
    const HAS_CHANCE: bool = false;

    /// The side to move. The same player may move twice in a row.
    fn next_player(&self) -> Player;

    /// Every legal move, best guess first. Engines never ask a finished position, and an unfinished
    /// one must have a move.
    fn valid_moves(&self) -> MoveList<Self::Move>;

    /// Plays a legal move. Any other may panic or corrupt the board, so play a move that comes from
    /// outside with [`Position::try_play`](crate::Position::try_play).
    fn do_move(&mut self, mv: Self::Move);

    /// Takes back `mv`, which must be the last move played. The board keeps what it needs for this;
    /// [`CopyMake`](crate::host::CopyMake) does so for a game that would rather be copied.
    fn undo_move(&mut self, mv: Self::Move);

    /// Who has won, if anyone. It need not be the last mover.
    fn winner(&self) -> Option<Player>;

    /// Whether the game is over. Without a winner, it is a draw.
    fn is_end_position(&self) -> bool;

    /// An estimate: positive when `First` stands better, whoever is to move. Engines clamp it to
    /// ±[`MAX_HEURISTIC`]. A game that leaves it at 0 is played by [`Mcts`](crate::Mcts).
    ///
    /// ```
    /// # gamebench_core::nim_with! {
    /// fn heuristic_value(&self) -> Value {
    ///     self.next.sign() * if self.stones % 4 == 0 { -100 } else { 100 }
    /// }
    /// # }
    /// ```
    #[inline]
    fn heuristic_value(&self) -> Value {
        0
    }

    /// Whether `mv` may be played now. No move may once the game is over.
    ///
    /// ```
    /// # gamebench_core::nim_with! {
    /// fn is_valid_move(&self, taken: u8) -> bool {
    ///     (1..=self.stones.min(3)).contains(&taken)
    /// }
    /// # }
    /// ```
    fn is_valid_move(&self, mv: Self::Move) -> bool {
        !self.is_end_position() && self.valid_moves().contains(&mv)
    }

    /// In an unfinished position where chance moves next: each of the valid moves with its probability.
    /// Such a *roll* is played, taken back and written like any move, and the next player is the one
    /// who rolls. Set [`HAS_CHANCE`](Self::HAS_CHANCE) too. Keep no seed in the board, or engines will read the
    /// future from it.
    ///
    /// ```
    /// # gamebench_core::nim_with! {
    /// const HAS_CHANCE: bool = true;
    /// fn chances(&self) -> Option<MoveList<(u8, f64)>> {
    ///     (self.stones == 7).then(|| [(1, 0.5), (2, 0.25), (3, 0.25)].into_iter().collect())
    /// }
    /// # }
    /// ```
    #[inline(always)]
    fn chances(&self) -> Option<MoveList<(Self::Move, f64)>> {
        None
    }

    /// A uniformly random legal move of this unfinished position, or a [`roll`] where chance moves. It is
    /// for a game that can pick one without listing them all.
    ///
    /// ```
    /// # gamebench_core::nim_with! {
    /// fn random_move(&self, rng: &mut Rng) -> Option<u8> {
    ///     Some(rng.u8(1..=self.stones.min(3)))
    /// }
    /// # }
    /// ```
    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Self::Move> {
        if let Some(outcome) = roll(self, rng) {
            return Some(outcome);
        }
        let moves = self.valid_moves();
        let pick = (u64::from(rng.u32(..)) * moves.len() as u64) >> 32;
        moves.get(pick as usize).copied()
    }

    /// Identifies the position, the side to move included, and switches on the transposition table.
    /// It need not be well mixed. A board that has a key has one in every position.
    ///
    /// ```
    /// # gamebench_core::nim_with! {
    /// const KEY_BITS: u32 = 9;
    /// fn key(&self) -> Option<Key> {
    ///     Some(Key::from(self.stones) << 1 | self.next.index() as Key)
    /// }
    /// # }
    /// ```
    #[inline]
    fn key(&self) -> Option<Key> {
        None
    }

    /// The solver's key. It may merge positions, such as mirror images, that have the same score
    /// for the side to move.
    ///
    /// ```
    /// # gamebench_core::nim_with! {
    /// fn solver_key(&self) -> Option<Key> {
    ///     Some(self.stones.into())
    /// }
    /// # }
    /// ```
    #[inline]
    fn solver_key(&self) -> Option<Key> {
        self.key()
    }

    /// Tells apart sizes and rules that share this type. An engine forgets its table when it changes.
    ///
    /// ```
    /// # const MOST_TAKEN: u8 = 3;
    /// # gamebench_core::nim_with! {
    /// fn rules_key(&self) -> u64 {
    ///     MOST_TAKEN.into()
    /// }
    /// # }
    /// ```
    #[inline]
    fn rules_key(&self) -> u64 {
        0
    }

    /// A number below [`MOVE_INDICES`](Self::MOVE_INDICES) that stands for `mv` in the engines'
    /// statistics, in place of its hash. The moves of one position have different indices.
    ///
    /// ```
    /// # gamebench_core::nim_with! {
    /// const MOVE_INDICES: usize = 3;
    /// fn move_index(&self, taken: u8) -> usize {
    ///     usize::from(taken - 1)
    /// }
    /// # }
    /// ```
    #[inline]
    fn move_index(&self, _mv: Self::Move) -> usize {
        0
    }

    /// What the game knows of this unfinished position without a search, such as that it is check. A
    /// forced result may ignore the [`history`](Self::history).
    ///
    /// ```
    /// # gamebench_core::nim_with! {
    /// fn tactics(&self) -> Tactics {
    ///     if self.stones <= 3 { Tactics::WinsIn(1) } else { Tactics::Unknown }
    /// }
    /// # }
    /// ```
    #[inline]
    fn tactics(&self) -> Tactics {
        Tactics::Unknown
    }

    /// The board's [`History`], in a game that repetition or a move limit can draw. The engines then find
    /// cycles, keep such draws out of their tables, and claim only wins that hold under the rule.
    ///
    /// ```
    /// use gamebench_core::rules::{DrawRule, History};
    /// use gamebench_core::{Board, MoveList, Player};
    ///
    /// /// The players push a token back and forth, for ever if no rule stopped them.
    /// #[derive(Clone)]
    /// struct Shuttle(History);
    ///
    /// impl Board for Shuttle {
    ///     type Move = ();
    /// #   fn next_player(&self) -> Player { Player::BOTH[self.0.key() as usize] }
    /// #   fn valid_moves(&self) -> MoveList<()> { [()].into_iter().collect() }
    /// #   fn winner(&self) -> Option<Player> { None }
    ///     fn do_move(&mut self, _: ()) {
    ///         self.0.push(self.0.key() ^ 1, false);
    ///     }
    ///     fn undo_move(&mut self, _: ()) {
    ///         self.0.pop();
    ///     }
    ///     fn is_end_position(&self) -> bool {
    ///         self.0.draw().is_some()
    ///     }
    ///     fn history(&self) -> Option<&History> {
    ///         Some(&self.0)
    ///     }
    /// }
    ///
    /// let board = Shuttle(History::new(DrawRule { occurrences: Some(3), ..DrawRule::default() }, 0, 0));
    /// assert_eq!([4, 5].map(|plies| gamebench_core::perft(&board, plies)), [Ok(1), Ok(0)]);
    /// ```
    #[inline(always)]
    fn history(&self) -> Option<&History> {
        None
    }

    /// The score of a finished game for `First`, such as a margin. Its sign agrees with the winner.
    ///
    /// ```
    /// # gamebench_core::nim_with! {
    /// const MAX_SCORE: Value = 5;
    /// fn final_score(&self) -> Value {
    ///     -5 * self.next.sign()
    /// }
    /// # }
    /// ```
    #[inline]
    fn final_score(&self) -> Value {
        self.winner().map_or(0, Player::sign)
    }

    /// The least and the greatest score for `First` that best play from this unfinished position
    /// can lead to.
    ///
    /// ```
    /// # gamebench_core::nim_with! {
    /// fn score_bounds(&self) -> (Value, Value) {
    ///     if self.stones <= 3 { (self.next.sign(), self.next.sign()) } else { (-1, 1) }
    /// }
    /// # }
    /// ```
    #[inline]
    fn score_bounds(&self) -> (Value, Value) {
        (-Self::MAX_SCORE, Self::MAX_SCORE)
    }

    /// Whether [`winner`](Self::winner) is a fact in this finished position. Where it is an estimate,
    /// as after two passes in Go, engines claim no forced win from it and the solver refuses the game.
    ///
    /// ```
    /// # gamebench_core::nim_with! {
    /// fn is_result_certain(&self) -> bool {
    ///     self.stones == 0
    /// }
    /// # }
    /// ```
    #[inline]
    fn is_result_certain(&self) -> bool {
        true
    }

    /// The game's own [advice to the engines](crate::guides), which they follow unless they are given
    /// another guide.
    ///
    /// ```
    /// # use gamebench_core::guides::*;
    /// #[derive(Clone)]
    /// struct Advice;
    ///
    /// impl SearchGuide<Nim> for Advice {}
    /// impl SolverGuide<Nim> for Advice {}
    /// impl MctsGuide<Nim> for Advice {
    ///     fn playout_move(&self, nim: &Nim, _: &mut Rng) -> Option<u8> {
    ///         (nim.stones <= 3).then_some(nim.stones)
    ///     }
    /// }
    ///
    /// # gamebench_core::nim_with! {
    /// // In `impl Board for Nim`:
    /// fn guide() -> impl Guide<Self> {
    ///     Advice
    /// }
    /// # }
    /// ```
    #[inline(always)]
    fn guide() -> impl Guide<Self> {
        NoGuide
    }
}

/// If chance moves next on `board`, an outcome drawn by its [probabilities](Board::chances). That takes
/// one number from `rng`, so that games with one seed get the same dice.
#[inline(always)]
pub fn roll<B: Board>(board: &B, rng: &mut Rng) -> Option<B::Move> {
    let chances = board.chances()?;
    let mut left = rng.f64();
    let drawn = chances.iter().find(|&&(_, chance)| {
        left -= chance;
        left < 0.0
    });
    drawn.or(chances.last()).map(|&(outcome, _)| outcome)
}

impl<B: Board> HasMoves for B {
    type Move = B::Move;
}

impl Outcome {
    /// The result of `board`, once the game is over.
    #[inline(always)]
    pub fn of(board: &impl Board) -> Option<Self> {
        board.is_end_position().then(
            #[inline(always)]
            || board.winner().into(),
        )
    }
}

/// What [`Board::tactics`] knows, from the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    /// Nothing.
    Unknown,
    /// The opponent is a few moves from a forced win. The heuristic value holds, but no reply is pruned.
    Pressed,
    /// The opponent threatens to win, as with a check, so the heuristic value means little and no reply is pruned.
    Threatened,
    /// The side to move wins in exactly this many plies with best play.
    WinsIn(u16),
    /// The side to move loses in exactly this many plies with best play.
    LosesIn(u16),
}
