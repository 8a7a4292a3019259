//! One thread's search: select, expand, play out, back up.

use std::f32::consts::LN_2;
use std::{array, mem};

use fearless_simd::Simd;

use super::block::{Block, BlockId, LANES, NO_BLOCK, Rank, RaveBlock, Status, points_for};
use super::evaluator::{Evaluator, share_in, value_of};
use super::playout::{Playout, play_out};
use super::tree::{Edge, Tree};
use crate::cpu::{Isa, Portable};
use crate::engines::game_guide::search_moves;
use crate::engines::heuristic::Heuristic;
use crate::engines::move_id::{id_count, move_id};
use crate::engines::walker::ClaimHorizon;
use crate::guides::{MctsGuide, MctsSettings, Omitted, Order, Prior, Trace};
use crate::rules::{Board, Outcome, Player, Tactics, Value, roll};
use crate::{ContractError, EngineError, Rng};

/// A move on the way from the root to a leaf.
#[derive(Clone, Copy, Debug)]
struct Step {
    node: BlockId,
    edge: Edge,
    mover: Player,
    is_roll: bool,
}

/// Each move of a playout waits for the one before, which leaves most of the processor idle. So
/// several playouts take turns to move. Until one ends, it counts as lost for everyone on its path.
const SLOTS: usize = 4;

#[derive(Debug)]
struct Slot<B> {
    path: Vec<Step>,
    trace: Trace,
    playout: Option<Playout<B>>,
}

pub(super) struct Worker<B: Board, G> {
    pub tree: Tree<B::Move>,
    pub rng: Rng,
    pub evaluator: Option<Box<Evaluator<B>>>,
    guide: G,
    settings: MctsSettings,
    /// The exploration term of a move tried once, by the binary logarithm of its node's playouts.
    explorations: [f32; 32],
    /// On the heap, since each holds a board and those can be large.
    slots: Box<[Slot<B>]>,
    /// The slot that is free.
    free: usize,
    moves: Vec<B::Move>,
    priors: Vec<Prior>,
    /// The root's blocks with a bit for each of the game's natural moves, if it names any.
    natural: Vec<(BlockId, u8)>,
    horizon: ClaimHorizon,
    max_depth: usize,
    is_full: bool,
    /// Whether the root's result is proven.
    pub is_solved: bool,
}

/// At least one in so many playouts begins with a natural move.
const NATURAL_PERIOD: i32 = 3;

/// Stands for the omitted moves of a node that has none: any move is at least as good.
const NONE_OMITTED: Status = Status::Loss(0);

impl<B: Board, G: MctsGuide<B>> Worker<B, G> {
    /// Its tree takes `bytes`.
    pub fn new(
        guide: G,
        settings: MctsSettings,
        bytes: usize,
        evaluator: Option<Box<Evaluator<B>>>,
    ) -> Result<Self, EngineError> {
        let has_rave = settings.rave > 0;
        Ok(Self {
            tree: Tree::new(bytes, has_rave, evaluator.is_some())?,
            evaluator,
            rng: Rng::with_seed(0),
            guide,
            settings,
            explorations: array::from_fn(|log| settings.exploration * ((log as f32 + 0.5) * LN_2).sqrt()),
            slots: (0..SLOTS)
                .map(|_| Slot {
                    path: Vec::new(),
                    trace: Trace::new(if has_rave { id_count::<B>() } else { 0 }),
                    playout: None,
                })
                .collect(),
            free: 0,
            moves: Vec::new(),
            priors: Vec::new(),
            natural: Vec::new(),
            horizon: ClaimHorizon::default(),
            max_depth: 0,
            is_full: false,
            is_solved: false,
        })
    }

    /// Readies the root, so that there is an answer even without a playout, and no win at once is missed.
    pub fn begin(&mut self, board: &mut B, max_depth: usize, natural: &[B::Move]) -> Result<(), EngineError> {
        (self.max_depth, self.is_full, self.free) = (max_depth, false, 0);
        self.slots.iter_mut().for_each(|slot| slot.playout = None);
        self.horizon = ClaimHorizon::new(board);
        if self.tree.root == NO_BLOCK {
            self.tree.root = self.expand(board)?;
        }
        let (root, mover) = (self.tree.root, board.next_player());
        if root == NO_BLOCK {
            return Err(EngineError::Resources("the moves do not fit in the tree; raise table-mb".into()));
        }
        for edge in self.tree.edges(root).collect::<Vec<_>>() {
            let (mv, mut status) = (self.tree.mv(edge), self.tree.status(edge));
            board.do_move(mv);
            if board.is_end_position() && board.is_result_certain() {
                status = Status::of_ending(mover, board.winner().into());
            } else if !status.is_proven()
                && !board.is_end_position()
                && let Tactics::LosesIn(plies) = self.horizon.tactics(board)
            {
                status = Status::Loss(plies).one_ply_earlier(mover, board.next_player());
            }
            board.undo_move(mv);
            self.tree.set_status(root, edge, status);
        }
        self.is_solved = self.verdict(board, root)?.is_some();
        self.choose(Portable.simd(), root);
        self.evaluator.iter_mut().for_each(|evaluator| evaluator.heuristic.reset(board));
        self.revise(board, root);
        if self.tree.head_starts.is_empty() {
            self.tree.head_starts = self.tree.edges(root).map(|edge| self.tree.counts(edge)).collect();
        }
        let lanes = |id| {
            let moves = self.tree.block(id).moves.into_iter().rev();
            (id, moves.fold(0, |lanes, mv| lanes << 1 | u8::from(natural.contains(&mv))))
        };
        self.natural = self.tree.chain(root).filter(|_| !natural.is_empty()).map(lanes).collect();
        Ok(())
    }

    /// Makes the next playout begin with a natural move, so that the best of them is measured well
    /// even while another leads.
    #[inline(always)]
    fn choose_natural(&mut self, simd: impl Simd) {
        let (mut best, exploration) = (Rank::NOTHING, self.exploration(self.tree.root));
        for &(id, lanes) in &self.natural {
            let rank = self.rank(simd, id, lanes, exploration);
            if rank > best {
                let root = self.tree.block_mut(self.tree.root);
                (best, root.chosen_block, root.chosen_lane) = (rank, id, rank.lane() as u8);
            }
        }
    }

    /// Makes room in the tree, gives the natural moves their turn, and clears the free slot's trace.
    #[inline(always)]
    fn prepare(&mut self, simd: impl Simd) -> Result<(), ContractError> {
        if self.is_full {
            self.finish_playouts()?;
            self.tree.prune();
            self.is_full = false;
        }
        if !self.natural.is_empty() && self.tree.block(self.tree.root).total % NATURAL_PERIOD == 0 {
            self.choose_natural(simd);
        }
        if self.has_rave() {
            self.slots[self.free].trace.clear();
        }
        Ok(())
    }

    /// Starts one playout, and goes on until some playout ends. `board` is at the root before and after.
    #[inline(always)]
    pub fn simulate(&mut self, simd: impl Simd, board: &mut B) -> Result<(), ContractError> {
        self.prepare(simd)?;
        let (mut outcome, mut proof) = self.descend::<false>(simd, board)?;
        let slot = &mut self.slots[self.free];
        if outcome.is_none() {
            outcome = self.guide.playout(board, &mut self.rng, &mut slot.trace);
        }
        if outcome.is_none() {
            slot.playout = Some(Playout::new(board));
        }
        for ply in (0..slot.path.len()).rev() {
            let (step, next) = (self.slots[self.free].path[ply], board.next_player());
            board.undo_move(self.tree.mv(step.edge));
            if let Some(status) = proof {
                self.tree.set_status(step.node, step.edge, status.one_ply_earlier(step.mover, next));
                proof = self.verdict(board, step.node)?;
            }
        }
        self.is_solved = proof.is_some();
        let outcome = match outcome {
            Some(outcome) => outcome,
            None => match self.play_until_one_ends()? {
                Some(outcome) => outcome,
                None => return Ok(()),
            },
        };
        self.back_up(simd, self.free, outcome);
        Ok(())
    }

    /// [`simulate`](Self::simulate) with the heuristic, one playout at a time. Gives the nodes that it counts as.
    #[inline(never)]
    pub fn simulate_with_heuristic(&mut self, board: &mut B) -> Result<u64, ContractError> {
        let simd = Portable.simd();
        self.prepare(simd)?;
        let (outcome, mut proof) = self.descend::<true>(simd, board)?;
        let (mut share, mut value) = match outcome {
            Some(outcome) => (share_in(outcome), Some(value_of(outcome))),
            None => self.evaluate_leaf(board)?,
        };
        while let Some(step @ Step { node, edge, mover, .. }) = self.slots[self.free].path.pop() {
            let (mv, next) = (self.tree.mv(edge), board.next_player());
            board.undo_move(mv);
            self.evaluator.iter_mut().for_each(|evaluator| evaluator.heuristic.after_undo(board, mv));
            if let Some(status) = proof.map(|status| status.one_ply_earlier(mover, next)) {
                value = status.outcome(mover).map(value_of);
                self.tree.set_status(node, edge, status);
                proof = self.verdict(board, node)?;
            }
            let estimates = self.tree.estimates_mut(edge.block);
            estimates.values[edge.lane] =
                value.map_or(estimates.values[edge.lane], |value| mover.sign() * value);
            let points = estimates.round(edge.lane, if mover == Player::First { share } else { 1.0 - share });
            if self.credit(simd, self.free, step, points) {
                share = share_in(Outcome::Draw);
            }
            value = self.revise(board, node);
        }
        self.is_solved = proof.is_some();
        let best_first = self.evaluator.as_mut().filter(|evaluator| evaluator.is_best_first());
        Ok(best_first.map_or(1, |evaluator| mem::take(&mut evaluator.evaluations).max(1)))
    }

    /// `First`'s share of the points from the unfinished position at the end of the path and, if that is in
    /// the tree, its minimax value.
    fn evaluate_leaf(&mut self, board: &mut B) -> Result<(f32, Option<Value>), ContractError> {
        let leaf = self.slots[self.free].path.last().copied();
        let node = leaf.map(|leaf| self.tree.child(leaf.edge)).filter(|&node| node != NO_BLOCK);
        let value = node.and_then(|node| self.revise(board, node));
        let (trace, rng) = (&mut self.slots[self.free].trace, &mut self.rng);
        let (Some(evaluator), Some(Step { edge, mover, .. })) = (&mut self.evaluator, leaf) else {
            return Ok((share_in(Outcome::Draw), value));
        };
        let share = match self.settings.cutoff {
            Some(0) if evaluator.values_moves() => {
                let share = self.tree.estimates(edge.block).shares[edge.lane];
                if mover == Player::First { share } else { 1.0 - share }
            }
            Some(plies) => evaluator.cut_off_playout(&self.guide, board, plies, rng, trace)?,
            None => share_in(play_out(&self.guide, board, rng, trace)?),
        };
        Ok((evaluator.blurred(share, rng), value))
    }

    /// [`choose`](Self::choose) with the heuristic, if there is one. Gives the node's minimax value for `First`.
    fn revise(&mut self, board: &mut B, node: BlockId) -> Option<Value> {
        let exploration = self.exploration(node);
        let evaluator = self.evaluator.as_mut()?;
        Some(evaluator.revise(&mut self.tree, (node, exploration), &self.guide, board, &mut self.rng))
    }

    /// Finds a free slot, if need be by playing on until a playout ends. Gives that one's result.
    #[inline(always)]
    fn play_until_one_ends(&mut self) -> Result<Option<Outcome>, ContractError> {
        loop {
            for (index, slot) in self.slots.iter_mut().enumerate() {
                let outcome = match &mut slot.playout {
                    Some(playout) => match playout.step(&self.guide, &mut self.rng, &mut slot.trace)? {
                        None => continue,
                        outcome => outcome,
                    },
                    None => None,
                };
                (slot.playout, self.free) = (None, index);
                return Ok(outcome);
            }
        }
    }

    /// Plays to their end the playouts that are under way.
    #[cold]
    pub fn finish_playouts(&mut self) -> Result<(), ContractError> {
        for index in 0..SLOTS {
            while let Slot { playout: Some(playout), trace, .. } = &mut self.slots[index] {
                if let Some(outcome) = playout.step(&self.guide, &mut self.rng, trace)? {
                    self.slots[index].playout = None;
                    self.back_up(Portable.simd(), index, outcome);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn has_rave(&self) -> bool {
        self.settings.rave > 0
    }

    /// Goes down to a leaf. Returns its result if that is known, and any new proof for its side to move.
    #[inline(always)]
    fn descend<const HAS_HEURISTIC: bool>(
        &mut self,
        simd: impl Simd,
        board: &mut B,
    ) -> Result<(Option<Outcome>, Option<Status>), ContractError> {
        let mut node = self.tree.root;
        self.slots[self.free].path.clear();
        loop {
            let rolled = roll(board, &mut self.rng)
                .and_then(|mv| self.tree.edges(node).find(|&edge| self.tree.mv(edge) == mv));
            let (edge, mover) = (
                rolled.unwrap_or_else(
                    #[inline(always)]
                    || self.tree.chosen(node),
                ),
                board.next_player(),
            );
            let path = &mut self.slots[self.free].path;
            path.push(Step { node, edge, mover, is_roll: rolled.is_some() });
            let may_descend = path.len() < self.max_depth;
            self.tree.count_visit(node, edge);
            if HAS_HEURISTIC && let Some(evaluator) = &mut self.evaluator {
                evaluator.heuristic.before_move(board, self.tree.mv(edge));
            }
            board.do_move(self.tree.mv(edge));
            let status = self.tree.status(edge);
            let Status::Open(playouts) = status else { return Ok((status.outcome(mover), None)) };
            node = self.tree.child(edge);
            if node != NO_BLOCK && may_descend {
                continue;
            }
            if playouts == 0
                && let Some((outcome, proof)) = self.judge(board, edge)
            {
                return Ok((Some(outcome), proof));
            }
            self.tree.block_mut(edge.block).statuses[edge.lane] = Status::Open(playouts.saturating_add(1));
            if playouts >= self.settings.expand_after && may_descend {
                node = self.expand(board)?;
                self.tree.block_mut(edge.block).children[edge.lane] = node;
                if node != NO_BLOCK && !HAS_HEURISTIC {
                    self.choose(simd, node);
                } else if node != NO_BLOCK && playouts > 0 {
                    self.revise(board, node);
                }
            }
            if node == NO_BLOCK || !may_descend || playouts == 0 {
                return Ok((None, None));
            }
        }
    }

    /// What the rules and the game's tactics say of the position that `edge` has just led to.
    #[inline(always)]
    fn judge(&mut self, board: &B, edge: Edge) -> Option<(Outcome, Option<Status>)> {
        let next = board.next_player();
        if !board.is_result_certain()
            && board.is_end_position()
            && let Some(outcome) = self.guide.estimate_result(board, &mut self.rng)
        {
            return Some((outcome, None));
        }
        let status = match Outcome::of(board) {
            Some(outcome) if !board.is_result_certain() => {
                self.tree.block_mut(edge.block).statuses[edge.lane] = Status::Estimated(outcome);
                return Some((outcome, None));
            }
            Some(Outcome::Draw) => Status::Draw,
            Some(Outcome::Win(winner)) if winner == next => Status::Win(0),
            Some(Outcome::Win(_)) => Status::Loss(0),
            None => match self.horizon.tactics(board) {
                Tactics::WinsIn(plies) => Status::Win(plies),
                Tactics::LosesIn(plies) => Status::Loss(plies),
                Tactics::Unknown | Tactics::Pressed | Tactics::Threatened => return None,
            },
        };
        Some((status.outcome(next)?, Some(status)))
    }

    /// Chooses the move for the next playout through `node`. Done on the way up, the choices of all
    /// plies overlap in the processor; on the way down, each would wait for the one before.
    #[inline(always)]
    fn choose(&mut self, simd: impl Simd, node: BlockId) {
        let exploration = self.exploration(node);
        let (mut best, mut best_block) = (Rank::NOTHING, node);
        let mut id = node;
        while id != NO_BLOCK {
            let rank = self.rank(simd, id, u8::MAX, exploration);
            (best, best_block) = if rank > best { (rank, id) } else { (best, best_block) };
            id = self.tree.block(id).next;
        }
        let first = self.tree.block_mut(node);
        (first.chosen_block, first.chosen_lane) = (best_block, best.lane() as u8);
    }

    #[inline(always)]
    fn exploration(&self, node: BlockId) -> f32 {
        self.explorations[(self.tree.block(node).total as u32 | 1).ilog2() as usize]
    }

    /// The best move among some `lanes` of a block.
    #[inline(always)]
    fn rank(&self, simd: impl Simd, id: BlockId, lanes: u8, exploration: f32) -> Rank {
        let block = self.tree.block(id);
        let scores = if self.has_rave() {
            block.rave_scores(simd, self.tree.rave(id), exploration, 1.0 / self.settings.rave as f32)
        } else {
            block.uct_scores(simd, exploration)
        };
        block.best(simd, scores, lanes)
    }

    #[inline(always)]
    fn back_up(&mut self, simd: impl Simd, slot: usize, mut outcome: Outcome) {
        while let Some(step) = self.slots[slot].path.pop() {
            if self.credit(simd, slot, step, points_for(step.mover, outcome)) {
                outcome = Outcome::Draw;
            }
            self.choose(simd, step.node);
        }
    }

    /// Adds a playout's `points` to a move on its path. Proven moves get no playouts, so a sure draw stands in
    /// for a move that promises less: this says whether one does.
    #[inline(always)]
    fn credit(
        &mut self,
        simd: impl Simd,
        slot: usize,
        Step { node, edge, mover, is_roll }: Step,
        points: i32,
    ) -> bool {
        self.tree.block_mut(edge.block).add_points(simd, edge.lane, points);
        if self.has_rave() {
            let trace = &mut self.slots[slot].trace;
            trace.prepend(mover, self.tree.rave(edge.block).indices[edge.lane]);
            let mut id = node;
            while id != NO_BLOCK {
                self.tree.rave_mut(id).credit(simd, trace, mover, points);
                id = self.tree.block(id).next;
            }
        }
        let block = self.tree.block(edge.block);
        self.tree.block(node).has_draw && !is_roll && block.points[edge.lane] < block.visits[edge.lane]
    }

    /// The proven result of `node`, where `board` is. If there is none, a move is left to select.
    fn verdict(&mut self, board: &B, node: BlockId) -> Result<Option<Status>, ContractError> {
        if board.chances().is_some() {
            let agreed = |statuses| match statuses {
                (Status::Win(one), Status::Win(other)) => Some(Status::Win(one.max(other))),
                (Status::Loss(one), Status::Loss(other)) => Some(Status::Loss(one.max(other))),
                (one, other) => (one == Status::Draw && other == one).then_some(one),
            };
            let mut statuses = self.tree.edges(node).map(|edge| self.tree.status(edge));
            let first = self.tree.status(Edge { block: node, lane: 0 });
            return Ok(statuses.try_fold(first, |all, status| agreed((all, status))));
        }
        match (self.tree.proven(node), self.tree.block(node).omitted) {
            (Some(Status::Loss(plies)), Status::Loss(omitted)) => Ok(Some(Status::Loss(plies.max(omitted)))),
            (proof @ (None | Some(Status::Win(_))), _) | (proof, Status::Loss(_)) => Ok(proof),
            _ => self.widen(board, node),
        }
    }

    /// Adds the unlikely moves to a node whose other moves are all proven.
    #[cold]
    fn widen(&mut self, board: &B, node: BlockId) -> Result<Option<Status>, ContractError> {
        let mut moves = board.valid_moves();
        moves.retain(|&mut mv| self.tree.edges(node).all(|edge| self.tree.mv(edge) != mv));
        self.moves.clear();
        self.moves.extend(moves);
        let added = self.store_moves(board, NONE_OMITTED)?;
        if added == NO_BLOCK && !self.moves.is_empty() {
            // No room yet. Proving one move again leads back here after the tree has been pruned.
            let edge = Edge { block: node, lane: 0 };
            self.tree.cut_off(edge);
            self.tree.set_status(node, edge, Status::Open(0));
            return Ok(None);
        }
        let last = self.tree.chain(node).last().unwrap_or(node);
        self.tree.block_mut(last).next = added;
        self.tree.block_mut(node).omitted = NONE_OMITTED;
        self.verdict(board, node)
    }

    /// Makes a node for an unfinished position, or [`NO_BLOCK`] if the tree is full.
    #[inline(always)]
    fn expand(&mut self, board: &B) -> Result<BlockId, ContractError> {
        self.moves.clear();
        let omitted = match board.chances() {
            Some(_) => Omitted::Nothing,
            None => search_moves(&self.guide, board, Order::BestFirst, &mut self.moves),
        };
        let mut omitted = match self.horizon.omitted(board, omitted) {
            Omitted::Nothing => NONE_OMITTED,
            Omitted::LoseWithin(plies) => Status::Loss(plies),
            Omitted::Unlikely => Status::Open(0),
        };
        if self.moves.is_empty() {
            self.moves.extend(board.valid_moves());
            omitted = NONE_OMITTED;
        }
        if self.moves.is_empty() {
            return Err(ContractError::NoMoves);
        }
        self.store_moves(board, omitted)
    }

    /// Stores `self.moves` as a chain of blocks.
    #[inline(always)]
    fn store_moves(&mut self, board: &B, omitted: Status) -> Result<BlockId, ContractError> {
        // Blocks are reused only once the playouts that point to them have ended.
        if self.is_full || !self.tree.has_room(self.moves.len().div_ceil(LANES)) {
            self.is_full = true;
            return Ok(NO_BLOCK);
        }
        self.priors.clear();
        if board.chances().is_none()
            && !self.evaluator.as_ref().is_some_and(|evaluator| evaluator.replaces_priors())
        {
            self.guide.priors(board, &self.moves, &mut self.priors);
        }
        let (mut first, mut last) = (NO_BLOCK, NO_BLOCK);
        for (index, moves) in self.moves.chunks(LANES).enumerate() {
            let priors = self.priors.get(index * LANES..).unwrap_or_default();
            let rave = if self.has_rave() { Some(rave_block(board, moves)?) } else { None };
            let id = self.tree.add(Block::new(moves, priors, omitted), rave);
            if last == NO_BLOCK {
                first = id;
            } else {
                self.tree.block_mut(last).next = id;
            }
            last = id;
        }
        Ok(first)
    }
}

fn rave_block<B: Board>(board: &B, moves: &[B::Move]) -> Result<RaveBlock, ContractError> {
    let mut rave = RaveBlock::default();
    for (slot, &mv) in rave.indices.iter_mut().zip(moves) {
        *slot = move_id(board, mv).ok_or(ContractError::MoveIndexOutOfRange)?;
    }
    Ok(rave)
}
