//! Move ordering: the table's move first, then by the policy, or else captures, killers, history and the game's own order.

use super::history::{Context, MoveHistory, Scored};
use crate::ContractError;
use crate::engines::heuristic::Heuristic;
use crate::engines::move_id::move_id;
use crate::engines::ranking::best_place;
use crate::engines::walker::Walker;
use crate::guides::{Forcing, Omitted, Order, SearchGuide};
use crate::rules::Board;

pub(super) const TABLE_MOVE_SCORE: i32 = 1 << 24;
const CAPTURE_SCORE: i32 = 1 << 17;

/// Which of the moves that the guide lists are wanted, by their policy gaps.
#[derive(Clone, Copy)]
pub(super) struct Selection {
    pub table_move: Option<u16>,
    pub gap_limit: i32,
    pub gap_weight: i32,
    /// The moves beyond the limit, rather than those within it.
    pub is_inverted: bool,
}

/// What [`MovePicker::list`] has left off the stack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Remainder {
    /// Whether the policy held back some of the moves that the guide lists.
    pub has_pruned: bool,
    /// The moves that the guide does not list.
    pub omitted: Omitted,
}

impl Remainder {
    pub const NONE: Self = Self { has_pruned: false, omitted: Omitted::Nothing };
}

pub(super) struct MovePicker<M> {
    history: MoveHistory,
    /// The moves of every node on the path, one list after another.
    stack: Vec<Scored<M>>,
    /// Where the guide writes its moves, and the heuristic its ratings.
    listed: Vec<M>,
    ratings: Vec<i16>,
}

impl<M: Copy + Eq> MovePicker<M> {
    pub fn new<B: Board<Move = M>>() -> Self {
        Self { history: MoveHistory::new::<B>(), stack: Vec::new(), listed: Vec::new(), ratings: Vec::new() }
    }

    pub fn history(&mut self) -> &mut MoveHistory {
        &mut self.history
    }

    pub fn clear(&mut self) {
        self.history.clear();
    }

    /// Where the next list will start.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.stack.len()
    }

    #[inline(always)]
    pub fn truncate(&mut self, end: usize) {
        self.stack.truncate(end);
    }

    #[inline(always)]
    pub fn moves_from(&mut self, start: usize) -> &mut [Scored<M>] {
        &mut self.stack[start..]
    }

    #[inline(always)]
    pub fn list<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        context: &Context,
        selection: Selection,
    ) -> Remainder {
        if !walker.is_selective() {
            self.push(walker, context, &walker.board().valid_moves(), selection.table_move);
            return Remainder::NONE;
        }
        let mut listed = std::mem::take(&mut self.listed);
        listed.clear();
        let omitted =
            walker.search_moves(if walker.has_policy() { Order::Any } else { Order::BestFirst }, &mut listed);
        let mut has_pruned = false;
        if walker.rate(&listed, &mut self.ratings) {
            has_pruned =
                self.push_rated(walker, context, &listed, selection) < listed.len() && !selection.is_inverted;
        } else {
            let start = self.stack.len();
            self.push(walker, context, &listed, selection.table_move);
            listed.clear();
            if !walker.has_policy() {
                walker.forcing_moves(Forcing::Captures, &mut listed);
            }
            for (place, &capture) in listed.iter().enumerate() {
                if let Some(scored) = self.stack[start..].iter_mut().find(|scored| scored.mv == capture) {
                    let is_table_move = Some(scored.id) == selection.table_move;
                    scored.score = i32::from(is_table_move) * TABLE_MOVE_SCORE + CAPTURE_SCORE - place as i32;
                    scored.is_capture = true;
                }
            }
        }
        self.listed = listed;
        Remainder { has_pruned, omitted }
    }

    #[inline(always)]
    pub fn list_captures<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
    ) {
        self.listed.clear();
        walker.forcing_moves(Forcing::Captures, &mut self.listed);
        for (place, &mv) in self.listed.iter().enumerate() {
            let id = move_id(walker.board(), mv).unwrap_or(0);
            self.stack.push(Scored { mv, id, is_capture: true, score: CAPTURE_SCORE - place as i32 });
        }
    }

    /// Adds the legal moves that are not on the stack from `start`, with scores from `base` down.
    #[cold]
    pub fn list_omitted<B: Board<Move = M>>(
        &mut self,
        board: &B,
        start: usize,
        table_move: Option<u16>,
        base: i32,
    ) {
        let end = self.stack.len();
        for (place, mv) in board.valid_moves().into_iter().enumerate() {
            if self.stack[start..end].iter().all(|listed| listed.mv != mv) {
                let id = move_id(board, mv).unwrap_or(0);
                let score = i32::from(Some(id) == table_move) * TABLE_MOVE_SCORE + base - place as i32;
                self.stack.push(Scored { mv, id, is_capture: false, score });
            }
        }
    }

    #[inline(always)]
    fn push<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        context: &Context,
        moves: &[M],
        table_move: Option<u16>,
    ) {
        let Some(&mv) = moves.first() else { return };
        let start = self.stack.len();
        // A plain loop over reserved slots stays inlined, and so keeps the chosen instruction set.
        self.stack.resize(start + moves.len(), Scored { mv, id: 0, is_capture: false, score: 0 });
        let mut are_ids_valid = true;
        for (place, (slot, &mv)) in self.stack[start..].iter_mut().zip(moves).enumerate() {
            let id = move_id(walker.board(), mv);
            are_ids_valid &= id.is_some();
            let id = id.unwrap_or(0);
            let bonus = i32::from(Some(id) == table_move) * TABLE_MOVE_SCORE - place_cost(place);
            *slot = Scored { mv, id, is_capture: false, score: self.history.score(context, id) + bonus };
        }
        if !are_ids_valid {
            walker.budget.fail(ContractError::MoveIndexOutOfRange);
        }
    }

    /// Returns how many moves it has pushed.
    #[inline(always)]
    fn push_rated<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        context: &Context,
        moves: &[M],
        Selection { table_move, gap_limit, gap_weight, is_inverted, .. }: Selection,
    ) -> usize {
        let (start, top) = (self.stack.len(), self.ratings.iter().copied().fold(i16::MIN, i16::max));
        let floor = i32::from(top).saturating_sub(gap_limit).clamp(i16::MIN.into(), top.into()) as i16;
        let table_place =
            table_move.and_then(|id| moves.iter().position(|&mv| move_id(walker.board(), mv) == Some(id)));
        for (part, ratings) in self.ratings.chunks(64).enumerate() {
            // Few moves pass, and a mask finds them without a branch for each.
            let mut passed = 0_u64;
            for (place, &rating) in ratings.iter().enumerate() {
                passed |= u64::from(rating >= floor) << place;
            }
            passed |= table_place.filter(|place| place / 64 == part).map_or(0, |place| 1 << (place % 64));
            if is_inverted {
                passed ^= u64::MAX >> (64 - ratings.len());
            }
            while passed != 0 {
                let place = 64 * part + passed.trailing_zeros() as usize;
                passed &= passed - 1;
                let Some(id) = move_id(walker.board(), moves[place]) else {
                    walker.budget.fail(ContractError::MoveIndexOutOfRange);
                    return 0;
                };
                let gap = i32::from(top) - i32::from(self.ratings[place]);
                let bonus = i32::from(Some(place) == table_place) * TABLE_MOVE_SCORE - gap * gap_weight;
                let score = self.history.score(context, id) + bonus;
                self.stack.push(Scored { mv: moves[place], id, is_capture: false, score });
            }
        }
        self.stack.len() - start
    }

    /// The most promising move of the list from `start`, after the `index` that have failed. Most nodes
    /// need only their first moves, so a long list is sorted in parts. Next to the leaves, sorting the
    /// last part would cost about as much as searching it.
    #[inline(always)]
    pub fn pick(&mut self, start: usize, index: usize, depth: i32) -> Scored<M> {
        const PICKED: usize = 8;
        const LIKELY: usize = 64;
        let rest = &mut self.stack[start + index..];
        if index < PICKED {
            rest.swap(0, best_place(rest, |scored| scored.score));
        } else if index == PICKED {
            sort_front(rest, LIKELY - PICKED);
        } else if index == LIKELY && depth > 1 {
            sort_front(rest, usize::MAX);
        }
        rest[0]
    }

    /// The move at `index` of the list from `start` has refuted the position.
    #[inline(always)]
    pub fn record_cutoff(&mut self, context: &Context, depth: i32, start: usize, index: usize) {
        self.history.learn(context, depth, &self.stack[start..=start + index]);
    }
}

/// What a move's place in the game's own list costs it, in points of history. The late places differ
/// little, so that a killer from the end of a long list still comes to the front.
#[inline(always)]
fn place_cost(place: usize) -> i32 {
    256 * place.min(8) as i32 + (place / 32).min(64) as i32
}

fn sort_front<M>(mut moves: &mut [Scored<M>], count: usize) {
    if count < moves.len() {
        (moves, ..) = moves.select_nth_unstable_by_key(count, |scored| -scored.score);
    }
    moves.sort_unstable_by_key(|scored| -scored.score);
}
