//! A board with some of its hooks switched off.

use gamebench_core::guides::{
    Candidate, Forcing, Guide, MctsGuide, MctsSettings, Omitted, Order, Prior, SearchGuide, SolverGuide,
    Trace,
};
use gamebench_core::{Board, Key, MoveList, Outcome, Player, Rng, Tactics, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Key,
    SearchMoves,
    ForcingMoves,
    ThreatMoves,
    Tactics,
    ScoreBounds,
    SolverKey,
    SolverOrder,
    SolverMoves,
    RandomMove,
    Playout,
    Priors,
    Rave,
}

#[derive(Clone)]
pub struct Masked<B> {
    board: B,
    off: u32,
}

impl<B: Board> Masked<B> {
    pub fn new(board: &B, off: &[Hook]) -> Self {
        Self { board: board.clone(), off: off.iter().map(|&hook| 1 << hook as u32).sum() }
    }

    /// The board, if `hook` is on.
    #[inline(always)]
    fn with(&self, hook: Hook) -> Option<&B> {
        (self.off >> hook as u32 & 1 == 0).then_some(&self.board)
    }
}

macro_rules! forward {
    ($(fn $name:ident(&self $(, $argument:ident: $kind:ty)*) -> $result:ty;)*) => {
        $(#[inline(always)]
        fn $name(&self $(, $argument: $kind)*) -> $result {
            self.board.$name($($argument),*)
        })*
    };
}

impl<B: Board> Board for Masked<B> {
    type Move = B::Move;
    const KEY_BITS: u32 = B::KEY_BITS;
    const MAX_SCORE: Value = B::MAX_SCORE;
    const MOVE_INDICES: usize = B::MOVE_INDICES;

    forward! {
        fn next_player(&self) -> Player;
        fn valid_moves(&self) -> MoveList<B::Move>;
        fn winner(&self) -> Option<Player>;
        fn is_end_position(&self) -> bool;
        fn heuristic_value(&self) -> Value;
        fn is_result_certain(&self) -> bool;
        fn move_index(&self, mv: B::Move) -> usize;
        fn final_score(&self) -> Value;
    }

    #[inline(always)]
    fn do_move(&mut self, mv: B::Move) {
        self.board.do_move(mv);
    }

    #[inline(always)]
    fn undo_move(&mut self, mv: B::Move) {
        self.board.undo_move(mv);
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        self.with(Hook::Key)?.key()
    }

    fn tactics(&self) -> Tactics {
        self.with(Hook::Tactics).map_or(Tactics::Unknown, B::tactics)
    }

    fn score_bounds(&self) -> (Value, Value) {
        self.with(Hook::ScoreBounds).map_or((-B::MAX_SCORE, B::MAX_SCORE), B::score_bounds)
    }

    fn solver_key(&self) -> Option<Key> {
        self.with(Hook::SolverKey).map_or_else(|| self.key(), B::solver_key)
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<B::Move> {
        if let Some(board) = self.with(Hook::RandomMove) {
            return board.random_move(rng);
        }
        let moves = self.valid_moves();
        Some(moves[rng.usize(..moves.len())])
    }

    fn guide() -> impl Guide<Self> {
        MaskedGuide
    }
}

#[derive(Clone)]
struct MaskedGuide;

impl<B: Board> SearchGuide<Masked<B>> for MaskedGuide {
    #[inline(always)]
    fn search_moves(&self, masked: &Masked<B>, order: Order, moves: &mut Vec<B::Move>) -> Option<Omitted> {
        B::guide().search_moves(masked.with(Hook::SearchMoves)?, order, moves)
    }

    fn forcing_moves(&self, masked: &Masked<B>, kind: Forcing<B::Move>, moves: &mut Vec<B::Move>) {
        let hook = if kind == Forcing::Captures { Hook::ForcingMoves } else { Hook::ThreatMoves };
        masked.with(hook).inspect(|board| B::guide().forcing_moves(board, kind, moves));
    }

    fn has_threats(&self) -> bool {
        B::guide().has_threats()
    }
}

impl<B: Board> SolverGuide<Masked<B>> for MaskedGuide {
    fn solver_order(&self, masked: &Masked<B>) -> Option<Value> {
        masked.with(Hook::SolverOrder).map_or(Some(0), |board| B::guide().solver_order(board))
    }

    #[inline(always)]
    fn solver_moves(
        &self,
        masked: &Masked<B>,
        target: Value,
        add: &mut impl FnMut(Candidate<B::Move>),
    ) -> Option<Value> {
        B::guide().solver_moves(masked.with(Hook::SolverMoves)?, target, add)
    }
}

impl<B: Board> MctsGuide<Masked<B>> for MaskedGuide {
    #[inline(always)]
    fn playout_move(&self, masked: &Masked<B>, rng: &mut Rng) -> Option<B::Move> {
        B::guide().playout_move(masked.with(Hook::RandomMove)?, rng)
    }

    #[inline(always)]
    fn playout(&self, masked: &Masked<B>, rng: &mut Rng, trace: &mut Trace) -> Option<Outcome> {
        B::guide().playout(masked.with(Hook::Playout)?, rng, trace)
    }

    fn priors(&self, masked: &Masked<B>, moves: &[B::Move], priors: &mut Vec<Prior>) {
        masked.with(Hook::Priors).inspect(|board| B::guide().priors(board, moves, priors));
    }

    fn mcts_settings(&self, masked: &Masked<B>) -> MctsSettings {
        masked.with(Hook::Rave).map_or_else(MctsSettings::default, |board| B::guide().mcts_settings(board))
    }
}
