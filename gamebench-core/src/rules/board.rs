//! The trait that a game implements.

use std::fmt::Debug;
use std::hash::Hash;

use smallvec::SmallVec;

use crate::Rng;
use crate::engines::mcts;
use crate::guides::{MctsSettings, Natural, Prior, Trace};
use crate::rules::{MAX_HEURISTIC, Outcome, Player, Value};

/// A list of moves, which lives on the stack while it is short. Build one with `collect` or `push`.
pub type MoveList<M> = SmallVec<[M; 32]>;

/// What identifies a position: a packed board or a hash of one.
pub type Key = u128;

/// A position of a two-player game without chance or hidden information.
///
/// The seven required methods give correct engines. The rest are hooks that make them faster or
/// stronger. Mark small methods `#[inline]`, so that they are compiled into the engines.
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

    /// Whether [`threat_moves`](Self::threat_moves) ever lists anything.
    const HAS_THREATS: bool = false;

    /// The side to move. The same player may move twice in a row.
    fn next_player(&self) -> Player;

    /// Every legal move, best guess first. Engines never ask a finished position.
    fn valid_moves(&self) -> MoveList<Self::Move>;

    /// Plays a legal move.
    fn do_move(&mut self, mv: Self::Move);

    /// Takes back `mv`, the last move played. The board keeps what it needs for this.
    fn undo_move(&mut self, mv: Self::Move);

    /// Who has won, if anyone. It need not be the last mover.
    fn winner(&self) -> Option<Player>;

    /// Whether the game is over. Without a winner, it is a draw.
    fn is_end_position(&self) -> bool;

    /// An estimate within ±[`MAX_HEURISTIC`]: positive when `First` stands better, whoever is to move.
    fn heuristic_value(&self) -> Value;

    /// Whether `mv` may be played now.
    fn is_valid_move(&self, mv: Self::Move) -> bool {
        !self.is_end_position() && self.valid_moves().contains(&mv)
    }

    /// The result, once the game is over.
    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.is_end_position().then(|| self.winner().into())
    }

    /// Identifies the position, the side to move included, and switches on the transposition table.
    ///
    /// It need not be well mixed. A board that has a key has one in every position.
    #[inline]
    fn key(&self) -> Option<Key> {
        None
    }

    /// Tells apart sizes and rules that share this type. An engine forgets its table when it changes.
    #[inline]
    fn rules_key(&self) -> u64 {
        0
    }

    /// Whether [`winner`](Self::winner) is a fact in this finished position. Where it is an estimate,
    /// as after two passes in Go, engines claim no forced win from it.
    #[inline]
    fn is_result_certain(&self) -> bool {
        true
    }

    /// A number below [`MOVE_INDICES`](Self::MOVE_INDICES) that stands for `mv` in the engines'
    /// statistics. The moves of one position have different indices.
    #[inline]
    fn move_index(&self, _mv: Self::Move) -> usize {
        0
    }

    /// Appends the moves worth searching, best guess first, and says what the others are.
    #[inline]
    fn search_moves(&self, moves: &mut Vec<Self::Move>) -> Omitted {
        moves.extend_from_slice(&self.valid_moves());
        Omitted::Nothing
    }

    /// [`search_moves`](Self::search_moves) in any order, for a heuristic that rates them itself.
    #[inline]
    fn unordered_search_moves(&self, moves: &mut Vec<Self::Move>) -> Omitted {
        self.search_moves(moves)
    }

    /// Appends the moves to follow beyond the search depth, such as captures.
    #[inline]
    fn forcing_moves(&self, _moves: &mut Vec<Self::Move>) {}

    /// Appends legal moves after which the opponent is likely to be [`Tactics::Threatened`]. Alpha-beta
    /// follows runs of them in search of a forced win, if [`HAS_THREATS`](Self::HAS_THREATS) is set.
    #[inline]
    fn threat_moves(&self, _scope: ThreatScope<Self::Move>, _moves: &mut Vec<Self::Move>) {}

    /// What the game knows of this unfinished position without a search.
    #[inline]
    fn tactics(&self) -> Tactics {
        Tactics::Unknown
    }

    /// The score of a finished game for `First`, such as a margin. Its sign agrees with the winner.
    #[inline]
    fn final_score(&self) -> Value {
        self.winner().map_or(0, Player::sign)
    }

    /// The least and the greatest score for `First` that best play from this unfinished position
    /// can lead to.
    #[inline]
    fn score_bounds(&self) -> (Value, Value) {
        (-Self::MAX_SCORE, Self::MAX_SCORE)
    }

    /// The solver's key. It may merge positions, such as mirror images, that have the same score
    /// for the side to move.
    #[inline]
    fn solver_key(&self) -> Option<Key> {
        self.key()
    }

    /// An estimate for `First` by which the solver orders the moves that lead here.
    #[inline]
    fn solver_order(&self) -> Value {
        self.heuristic_value()
    }

    /// Tells the solver about all moves at once, which can be much faster than its playing each.
    ///
    /// The solver asks whether the side to move scores at least `target`. If that is evident, return
    /// a lower bound on the score that reaches it. Otherwise `add` each move that might, and return an
    /// upper bound, below `target`, on the scores of all the others; a move that ends the game is one
    /// of those. `None` leaves the work to the solver, with the hooks above.
    #[inline]
    fn solver_moves(&self, _target: Value, _add: &mut impl FnMut(Candidate<Self::Move>)) -> Option<Value> {
        None
    }

    /// Whether so few moves still matter to `target` that the solver will settle it in a few dozen
    /// nodes. It then keeps this position's children in a small table that needs no trip to memory.
    #[inline]
    fn is_nearly_solved(&self, _target: Value) -> bool {
        false
    }

    /// How many plies are left under best play, in a game whose score for the side to move tells that.
    #[inline]
    fn plies_to_score(&self, _score: Value) -> Option<u16> {
        None
    }

    /// A legal move for a playout from this unfinished position. The default picks uniformly from
    /// [`valid_moves`](Self::valid_moves), and gives `None` if that is empty.
    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Self::Move> {
        mcts::uniform_move(self, rng)
    }

    /// The result of one quick game from this position, whose moves `trace` hears of. It may run on a
    /// lighter board. With `None`, engines play [`random_move`](Self::random_move)s.
    ///
    /// In a finished position whose result is not [certain](Self::is_result_certain), it stands in for
    /// a [`winner`](Self::winner) that is too slow for a search. No other finished position is asked.
    #[inline(always)]
    fn playout(&self, _rng: &mut Rng, _trace: &mut Trace) -> Option<Outcome> {
        None
    }

    /// Appends a [`Prior`] for each of `moves`, to steer [`Mcts`](crate::Mcts) before it has results.
    #[inline]
    fn priors(&self, _moves: &[Self::Move], _priors: &mut Vec<Prior>) {}

    /// The moves that a person would expect here, which keep [`Mcts`](crate::Mcts) sensible when every
    /// move wins alike. It is asked once a search, and may think for as long as `has_time` says.
    fn natural_moves(&self, _has_time: &dyn Fn() -> bool) -> Natural<Self::Move> {
        Natural::Prefer(Vec::new())
    }

    /// The settings of [`Mcts`](crate::Mcts) that suit this game.
    fn mcts_settings(&self) -> MctsSettings {
        MctsSettings::default()
    }
}

/// The legal moves that [`Board::search_moves`] left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omitted {
    /// There are none.
    Nothing,
    /// Each provably loses within this many plies, itself included.
    LoseWithin(u16),
    /// They look useless. Engines search them before they claim a forced result.
    Unlikely,
}

/// Which threats [`Board::threat_moves`] is asked for. A game may always list more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreatScope<M> {
    /// Every one.
    All,
    /// Those that may lead to a further threat.
    Promising,
    /// The promising ones that build on this move, the player's last.
    Following(M),
}

/// What [`Board::tactics`] knows, from the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    /// Nothing.
    Unknown,
    /// The opponent is a few moves from a forced win. The heuristic value holds, but no reply is pruned.
    Pressed,
    /// The opponent threatens to win, so the heuristic value means little and no reply is pruned.
    Threatened,
    /// The side to move wins in exactly this many plies with best play.
    WinsIn(u16),
    /// The side to move loses in exactly this many plies with best play.
    LosesIn(u16),
}

/// A move that [`Board::solver_moves`] leaves for the solver to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate<M> {
    /// The move, which does not end the game.
    pub mv: M,
    /// The [`solver_key`](Board::solver_key) after it, or `None` to keep that position out of the table.
    pub key: Option<Key>,
    /// Whether the same player moves again.
    pub keeps_turn: bool,
    /// Higher is searched first.
    pub order: i32,
}
