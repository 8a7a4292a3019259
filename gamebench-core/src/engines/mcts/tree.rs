//! A search tree within a fixed amount of memory.
//!
//! Blocks are all of one size, so any that is freed can be used again. A subtree is cut off in
//! constant time and taken apart only as its blocks are needed: no search ever waits for a cleanup.

use std::{iter, mem};

use super::block::{Block, BlockId, LANES, NO_BLOCK, RaveBlock, Status};
use super::estimates::Estimates;
use crate::EngineError;

/// One move in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub block: BlockId,
    pub lane: usize,
}

#[derive(Debug)]
pub(super) struct Tree<M> {
    blocks: Vec<Block<M>>,
    /// Parallel to `blocks`, or empty without RAVE.
    rave: Vec<RaveBlock>,
    /// Parallel to `blocks`, or empty without a heuristic.
    estimates: Vec<Estimates>,
    has_estimates: bool,
    capacity: usize,
    pub root: BlockId,
    /// The visits and points that the root's moves had when the search began, priors included.
    pub head_starts: Vec<(i32, i32)>,
    /// Chains of blocks that are cut off, with their subtrees still attached.
    cut: Vec<BlockId>,
    /// A chain of blocks without subtrees.
    free: BlockId,
    free_count: usize,
    pruner: Pruner,
}

/// Goes round a full tree and cuts off the subtrees that have had the fewest playouts.
#[derive(Clone, Copy, Debug, Default)]
struct Pruner {
    hand: usize,
    threshold: i32,
    freed_this_round: usize,
}

impl<M: Copy + Eq> Tree<M> {
    /// Only reserves `bytes`: the system supplies them as the tree grows.
    pub fn new(bytes: usize, has_rave: bool, has_estimates: bool) -> Result<Self, EngineError> {
        let rave_bytes = if has_rave { size_of::<RaveBlock>() } else { 0 };
        let estimate_bytes = if has_estimates { size_of::<Estimates>() } else { 0 };
        let capacity = (bytes / (size_of::<Block<M>>() + rave_bytes + estimate_bytes)).min(NO_BLOCK as usize);
        let (mut blocks, mut rave, mut estimates) = (Vec::new(), Vec::new(), Vec::new());
        blocks
            .try_reserve_exact(capacity)
            .and_then(|()| rave.try_reserve_exact(if has_rave { capacity } else { 0 }))
            .and_then(|()| estimates.try_reserve_exact(if has_estimates { capacity } else { 0 }))
            .map_err(|_| EngineError::Resources(format!("no memory for a tree of {} MiB", bytes >> 20)))?;
        let pruner = Pruner::default();
        Ok(Self {
            blocks,
            rave,
            estimates,
            has_estimates,
            capacity,
            root: NO_BLOCK,
            head_starts: Vec::new(),
            cut: Vec::new(),
            free: NO_BLOCK,
            free_count: 0,
            pruner,
        })
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
        self.rave.clear();
        self.estimates.clear();
        self.cut.clear();
        (self.root, self.free, self.free_count) = (NO_BLOCK, NO_BLOCK, 0);
        self.pruner = Pruner::default();
    }

    #[inline(always)]
    pub fn block(&self, id: BlockId) -> &Block<M> {
        &self.blocks[id as usize]
    }

    #[inline(always)]
    pub fn block_mut(&mut self, id: BlockId) -> &mut Block<M> {
        &mut self.blocks[id as usize]
    }

    #[inline(always)]
    pub fn rave(&self, id: BlockId) -> &RaveBlock {
        &self.rave[id as usize]
    }

    #[inline(always)]
    pub fn rave_mut(&mut self, id: BlockId) -> &mut RaveBlock {
        &mut self.rave[id as usize]
    }

    pub fn has_estimates(&self) -> bool {
        self.has_estimates
    }

    #[inline(always)]
    pub fn estimates(&self, id: BlockId) -> &Estimates {
        &self.estimates[id as usize]
    }

    #[inline(always)]
    pub fn estimates_mut(&mut self, id: BlockId) -> &mut Estimates {
        &mut self.estimates[id as usize]
    }

    /// The blocks of `node`, which may be [`NO_BLOCK`].
    pub fn chain(&self, node: BlockId) -> impl Iterator<Item = BlockId> {
        let existing = |id| (id != NO_BLOCK).then_some(id);
        iter::successors(existing(node), move |&id| existing(self.block(id).next))
    }

    pub fn edges(&self, node: BlockId) -> impl Iterator<Item = Edge> {
        self.chain(node)
            .flat_map(|block| (0..self.block(block).len.into()).map(move |lane| Edge { block, lane }))
    }

    #[inline(always)]
    pub fn mv(&self, edge: Edge) -> M {
        self.block(edge.block).moves[edge.lane]
    }

    #[inline(always)]
    pub fn status(&self, edge: Edge) -> Status {
        self.block(edge.block).statuses[edge.lane]
    }

    #[inline(always)]
    pub fn child(&self, edge: Edge) -> BlockId {
        self.block(edge.block).children[edge.lane]
    }

    pub fn set_status(&mut self, node: BlockId, edge: Edge, status: Status) {
        self.block_mut(node).has_draw |= status == Status::Draw;
        let block = self.block_mut(edge.block);
        block.statuses[edge.lane] = status;
        block.selectable = block.selectable & !(1 << edge.lane) | u8::from(!status.is_proven()) << edge.lane;
    }

    /// MCTS-Solver: the proven result of the moves in `node`, if they have one.
    pub fn proven(&self, node: BlockId) -> Option<Status> {
        let (mut win, mut longest_loss, mut has_draw, mut is_open) = (None::<u16>, 0, false, false);
        for status in self.edges(node).map(|edge| self.status(edge)) {
            match status {
                Status::Win(plies) => win = Some(win.map_or(plies, |shortest| shortest.min(plies))),
                Status::Loss(plies) => longest_loss = longest_loss.max(plies),
                Status::Draw => has_draw = true,
                Status::Open(_) | Status::Estimated(_) => is_open = true,
            }
        }
        win.map(Status::Win).or((!is_open).then_some(if has_draw {
            Status::Draw
        } else {
            Status::Loss(longest_loss)
        }))
    }

    /// The visits and points of a move.
    pub fn counts(&self, edge: Edge) -> (i32, i32) {
        let block = self.block(edge.block);
        (block.visits[edge.lane], block.points[edge.lane])
    }

    /// Keeps only the subtree after `mv`.
    pub fn advance(&mut self, mv: M) {
        let edge = self.edges(self.root).find(|&edge| self.mv(edge) == mv);
        match edge.filter(|&edge| self.child(edge) != NO_BLOCK) {
            Some(edge) => {
                self.cut.push(self.root);
                self.root = self.child(edge);
                self.block_mut(edge.block).children[edge.lane] = NO_BLOCK;
                self.pruner.threshold = 0;
            }
            None => self.clear(),
        }
    }

    /// Whether `count` blocks can be added. It never touches the part of the tree that is in use.
    #[inline(always)]
    pub fn has_room(&mut self, count: usize) -> bool {
        while self.free_count < count
            && let Some(id) = self.cut.pop()
        {
            self.release(id);
        }
        self.free_count + (self.capacity - self.blocks.len()) >= count
    }

    fn release(&mut self, id: BlockId) {
        let block = &mut self.blocks[id as usize];
        self.cut.extend(block.children.into_iter().chain([block.next]).filter(|&id| id != NO_BLOCK));
        block.children = [NO_BLOCK; LANES];
        block.next = self.free;
        self.free = id;
        self.free_count += 1;
        self.pruner.freed_this_round += 1;
    }

    /// Stores a block, for which there [is room](Self::has_room).
    #[inline(always)]
    pub fn add(&mut self, block: Block<M>, rave: Option<RaveBlock>) -> BlockId {
        if self.free == NO_BLOCK {
            self.blocks.push(block);
            self.rave.extend(rave);
            if self.has_estimates {
                self.estimates.push(Estimates::default());
            }
            return (self.blocks.len() - 1) as BlockId;
        }
        let id = self.free;
        self.free = self.block(id).next;
        self.free_count -= 1;
        *self.block_mut(id) = block;
        if let Some(rave) = rave {
            *self.rave_mut(id) = rave;
        }
        if self.has_estimates {
            *self.estimates_mut(id) = Estimates::default();
        }
        id
    }

    /// Gives up the subtree after `edge`, if it has one.
    pub fn cut_off(&mut self, edge: Edge) {
        let child = mem::replace(&mut self.block_mut(edge.block).children[edge.lane], NO_BLOCK);
        self.cut.extend((child != NO_BLOCK).then_some(child));
    }

    /// Cuts off some little-used subtrees. Their moves keep their statistics.
    #[cold]
    pub fn prune(&mut self) {
        const BLOCKS_PER_CALL: usize = 512;
        for _ in 0..BLOCKS_PER_CALL {
            let Pruner { hand, threshold, freed_this_round } = self.pruner;
            if hand >= self.blocks.len() {
                let is_too_mild = freed_this_round < self.blocks.len() / 4;
                let threshold =
                    if is_too_mild { threshold.saturating_mul(2).max(1) } else { threshold * 7 / 8 };
                self.pruner =
                    Pruner { hand: 0, threshold: threshold.min(MAX_TOTAL / 8), freed_this_round: 0 };
                return;
            }
            self.pruner.hand += 1;
            for lane in 0..LANES {
                let child = self.blocks[hand].children[lane];
                if child != NO_BLOCK && self.block(child).total <= threshold {
                    self.cut_off(Edge { block: hand as BlockId, lane });
                }
            }
        }
    }

    #[inline(always)]
    pub fn chosen(&self, node: BlockId) -> Edge {
        let first = self.block(node);
        Edge { block: first.chosen_block, lane: usize::from(first.chosen_lane) % LANES }
    }

    #[inline(always)]
    pub fn count_visit(&mut self, node: BlockId, edge: Edge) {
        self.block_mut(edge.block).visits[edge.lane] += 1;
        let total = &mut self.block_mut(node).total;
        *total += 1;
        if *total >= MAX_TOTAL {
            self.halve(node);
        }
    }

    #[cold]
    fn halve(&mut self, node: BlockId) {
        for id in self.chain(node).collect::<Vec<_>>() {
            let Block { visits, points, total, .. } = &mut self.blocks[id as usize];
            let rave = self.rave.get_mut(id as usize).into_iter();
            let rave_counts = rave.flat_map(|rave| rave.visits.iter_mut().chain(&mut rave.points));
            visits.iter_mut().chain(points).chain([total]).chain(rave_counts).for_each(|count| *count /= 2);
        }
    }
}

/// Keeps every count within its 32 bits.
pub(super) const MAX_TOTAL: i32 = 1 << 29;
