//! Proven results, and how they rise through the tree.

use super::{NONE_OMITTED, Worker};
use crate::ContractError;
use crate::engines::mcts::block::{BlockId, NO_BLOCK, Status};
use crate::engines::mcts::tree::Edge;
use crate::rules::Board;

impl<B: Board> Worker<B> {
    pub(super) fn set_status(&mut self, node: BlockId, edge: Edge, status: Status) {
        self.tree.block_mut(node).has_draw |= status == Status::Draw;
        let block = self.tree.block_mut(edge.block);
        block.statuses[edge.lane] = status;
        block.selectable = block.selectable & !(1 << edge.lane) | u8::from(!status.is_proven()) << edge.lane;
    }

    /// The proven result of `node`, where `board` is. If there is none, a move is left to select.
    pub(super) fn verdict(&mut self, board: &B, node: BlockId) -> Result<Option<Status>, ContractError> {
        let omitted = self.tree.block(node).omitted;
        let (mut win, mut longest_loss, mut has_draw, mut is_open) = (None::<u16>, 0, false, false);
        for status in self.tree.edges(node).map(|edge| self.tree.status(edge)) {
            match status {
                Status::Win(plies) => win = Some(win.map_or(plies, |shortest| shortest.min(plies))),
                Status::Loss(plies) => longest_loss = longest_loss.max(plies),
                Status::Draw => has_draw = true,
                Status::Open(_) | Status::Estimated(_) => is_open = true,
            }
        }
        match (win, omitted) {
            (Some(plies), _) => Ok(Some(Status::Win(plies))),
            _ if is_open => Ok(None),
            (_, Status::Loss(_)) if has_draw => Ok(Some(Status::Draw)),
            (_, Status::Loss(plies)) => Ok(Some(Status::Loss(longest_loss.max(plies)))),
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
            self.set_status(node, edge, Status::Open(0));
            return Ok(None);
        }
        let last = self.tree.chain(node).last().unwrap_or(node);
        self.tree.block_mut(last).next = added;
        self.tree.block_mut(node).omitted = NONE_OMITTED;
        self.verdict(board, node)
    }
}
