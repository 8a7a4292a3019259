//! One thread's walk through the game tree: a board, with the heuristic and the guide that follow it.

use super::budget::Budget;
use super::game_guide::search_moves;
use super::heuristic::Heuristic;
use crate::Rng;
use crate::guides::{Forcing, Omitted, Order, SearchGuide};
use crate::rules::{Board, MAX_HEURISTIC, Outcome, Player, Tactics, Value};
use crate::value::{expected_result, win_at};

pub(super) struct Walker<B, H, G> {
    pub budget: Budget,
    board: B,
    heuristic: H,
    guide: G,
    is_selective: bool,
    /// The heuristic's scale.
    scale: Value,
    horizon: ClaimHorizon,
}

/// How far a game's claims of forced results hold, given that they ignore its [`History`](crate::rules::History).
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ClaimHorizon {
    is_near_repetition: bool,
}

impl ClaimHorizon {
    /// For a search from `root`. A line that repeats a later position has a shorter one that does not.
    pub fn new(root: &impl Board) -> Self {
        Self { is_near_repetition: root.history().is_some_and(|history| history.is_near_repetition()) }
    }

    #[inline(always)]
    fn allows(self, board: &impl Board, plies: u16) -> bool {
        board.history().is_none_or(
            #[inline(always)]
            |history| u32::from(plies) < history.plies_left() && !(self.is_near_repetition && plies > 1),
        )
    }

    #[inline(always)]
    pub fn tactics(self, board: &impl Board) -> Tactics {
        match board.chances().map_or_else(
            #[inline(always)]
            || board.tactics(),
            |_| Tactics::Unknown,
        ) {
            Tactics::WinsIn(plies) if !self.allows(board, plies) => Tactics::Unknown,
            Tactics::LosesIn(plies) if !self.allows(board, plies) => Tactics::Threatened,
            tactics => tactics,
        }
    }

    #[inline(always)]
    pub fn omitted(self, board: &impl Board, omitted: Omitted) -> Omitted {
        match omitted {
            Omitted::LoseWithin(plies) if !self.allows(board, plies) => Omitted::Unlikely,
            omitted => omitted,
        }
    }
}

impl<B: Board, H: Heuristic<B>, G: SearchGuide<B>> Walker<B, H, G> {
    pub fn new(
        board: B,
        mut heuristic: H,
        guide: G,
        is_selective: bool,
        scale: Value,
        budget: Budget,
    ) -> Self {
        heuristic.reset(&board);
        Self { horizon: ClaimHorizon::new(&board), board, heuristic, guide, is_selective, scale, budget }
    }

    #[inline(always)]
    pub fn board(&self) -> &B {
        &self.board
    }

    /// If not, the value at each depth is that of plain minimax.
    #[inline(always)]
    pub fn is_selective(&self) -> bool {
        self.is_selective
    }

    #[inline(always)]
    pub fn has_threats(&self) -> bool {
        self.guide.has_threats() && !B::HAS_CHANCE
    }

    /// Whether the heuristic's move ratings steer the search.
    #[inline(always)]
    pub fn has_policy(&self) -> bool {
        self.heuristic.rates_moves() && self.is_selective
    }

    /// Plays `mv` as a node, unless the search must end.
    #[inline(always)]
    #[must_use]
    pub fn enter(&mut self, mv: B::Move) -> bool {
        let may_play = self.budget.spend();
        if may_play {
            self.play(mv);
        }
        may_play
    }

    #[inline(always)]
    pub fn play(&mut self, mv: B::Move) {
        self.heuristic.before_move(&self.board, mv);
        self.board.do_move(mv);
    }

    #[inline(always)]
    pub fn leave(&mut self, mv: B::Move) {
        self.board.undo_move(mv);
        self.heuristic.after_undo(&self.board, mv);
    }

    /// Hands the turn to the opponent, if the guide allows that here.
    #[inline(always)]
    pub fn enter_null_move(&mut self) -> bool {
        self.guide.do_null_move(&mut self.board)
    }

    #[inline(always)]
    pub fn leave_null_move(&mut self) {
        self.guide.undo_null_move(&mut self.board);
    }

    /// The heuristic's value for `player`, where it only guides the search.
    #[inline(always)]
    pub fn static_value(&mut self, player: Player) -> Value {
        let value = player.sign() * self.heuristic.value(&self.board).clamp(-MAX_HEURISTIC, MAX_HEURISTIC);
        if B::HAS_CHANCE { expected_result(value, self.scale) } else { value }
    }

    /// The heuristic's value for `player`, where it stands in for a search.
    #[inline(always)]
    pub fn estimate(&mut self, player: Player) -> Value {
        self.budget.note_estimate();
        self.static_value(player)
    }

    /// The value of this finished position for `player`.
    #[inline(always)]
    pub fn result(&self, player: Player, ply: usize) -> Value {
        let is_certain = self.board.is_result_certain();
        let guess = if is_certain || !self.is_selective { None } else { self.guess_result() };
        let size = if is_certain { win_at(ply) } else { MAX_HEURISTIC };
        match guess.unwrap_or_else(
            #[inline(always)]
            || self.board.winner().into(),
        ) {
            Outcome::Win(winner) => winner.sign() * player.sign() * size,
            Outcome::Draw => 0,
        }
    }

    #[inline(never)]
    fn guess_result(&self) -> Option<Outcome> {
        self.guide.estimate_result(&self.board, &mut Rng::with_seed(0))
    }

    #[inline(always)]
    pub fn tactics(&self) -> Tactics {
        self.horizon.tactics(&self.board)
    }

    #[inline(always)]
    pub fn search_moves(&self, order: Order, moves: &mut Vec<B::Move>) -> Omitted {
        self.horizon.omitted(&self.board, search_moves(&self.guide, &self.board, order, moves))
    }

    /// [`search_moves`](Self::search_moves), for code that is not worth a copy of the game's generator.
    #[inline(never)]
    pub fn best_moves(&self, moves: &mut Vec<B::Move>) -> Omitted {
        self.search_moves(Order::BestFirst, moves)
    }

    /// Appends the legal moves that are not among `moves[start..]`.
    #[inline(never)]
    pub fn other_moves(&self, moves: &mut Vec<B::Move>, start: usize) {
        let end = moves.len();
        for mv in self.board.valid_moves() {
            if !moves[start..end].contains(&mv) {
                moves.push(mv);
            }
        }
    }

    #[inline(always)]
    pub fn forcing_moves(&self, kind: Forcing<B::Move>, moves: &mut Vec<B::Move>) {
        self.guide.forcing_moves(&self.board, kind, moves);
    }

    /// Replaces `ratings` with those of `moves`, and says whether there are any.
    #[inline(always)]
    pub fn rate(&mut self, moves: &[B::Move], ratings: &mut Vec<i16>) -> bool {
        ratings.clear();
        if self.has_policy() && moves.len() > 1 {
            self.heuristic.rate_moves(&self.board, moves, ratings);
        }
        self.has_policy() && ratings.len() == moves.len()
    }

    /// The moves with how far each is rated below the best, the best first.
    #[inline(never)]
    pub fn by_policy(&mut self, moves: &[B::Move]) -> Vec<(B::Move, i32)> {
        let mut ratings = Vec::new();
        self.rate(moves, &mut ratings);
        ratings.resize(moves.len(), 0);
        gaps_in_order(&ratings).into_iter().map(|(gap, place)| (moves[place], gap)).collect()
    }
}

fn gaps_in_order(ratings: &[i16]) -> Vec<(i32, usize)> {
    let top = ratings.iter().copied().max().map_or(0, i32::from);
    let mut gaps: Vec<_> = ratings.iter().map(|&rating| top - i32::from(rating)).zip(0..).collect();
    gaps.sort_unstable();
    gaps
}
