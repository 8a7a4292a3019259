//! A board with some of its hooks switched off.

use gamebench_core::guides::{Candidate, MctsSettings, Omitted, Prior, ThreatScope, Trace};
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
    const HAS_THREATS: bool = B::HAS_THREATS;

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

    #[inline(always)]
    fn search_moves(&self, moves: &mut Vec<B::Move>) -> Omitted {
        if let Some(board) = self.with(Hook::SearchMoves) {
            return board.search_moves(moves);
        }
        moves.extend_from_slice(&self.valid_moves());
        Omitted::Nothing
    }

    fn forcing_moves(&self, moves: &mut Vec<B::Move>) {
        self.with(Hook::ForcingMoves).inspect(|board| board.forcing_moves(moves));
    }

    fn threat_moves(&self, scope: ThreatScope<B::Move>, moves: &mut Vec<B::Move>) {
        self.with(Hook::ThreatMoves).inspect(|board| board.threat_moves(scope, moves));
    }

    fn solver_order(&self) -> Value {
        self.with(Hook::SolverOrder).map_or(0, B::solver_order)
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
    fn solver_moves(&self, target: Value, add: &mut impl FnMut(Candidate<B::Move>)) -> Option<Value> {
        self.with(Hook::SolverMoves)?.solver_moves(target, add)
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<B::Move> {
        if let Some(board) = self.with(Hook::RandomMove) {
            return board.random_move(rng);
        }
        let moves = self.valid_moves();
        Some(moves[rng.usize(..moves.len())])
    }

    #[inline(always)]
    fn playout(&self, rng: &mut Rng, trace: &mut Trace) -> Option<Outcome> {
        self.with(Hook::Playout)?.playout(rng, trace)
    }

    fn priors(&self, moves: &[B::Move], priors: &mut Vec<Prior>) {
        self.with(Hook::Priors).inspect(|board| board.priors(moves, priors));
    }

    fn mcts_settings(&self) -> MctsSettings {
        self.with(Hook::Rave).map_or_else(MctsSettings::default, B::mcts_settings)
    }
}
