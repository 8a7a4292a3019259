//! What the root asks of a thread's search. The root's code is compiled once for each type of move, and
//! not again for every heuristic, guide and instruction set.

use super::node::Node;
use super::pruning::Pruning;
use crate::engines::budget::Budget;
use crate::engines::proof::Width;
use crate::guides::Omitted;
use crate::rules::{Tactics, Value};

/// The legal moves of a position.
pub(super) struct Listing<M> {
    /// Those that the guide lists, the table's first, each with how far the policy rates it below the best.
    pub listed: Vec<(M, i32)>,
    pub unlisted: Vec<M>,
    pub omitted: Omitted,
}

/// What kind of search it is.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub is_selective: bool,
    pub has_policy: bool,
    pub has_threats: bool,
    pub has_chance: bool,
}

pub(super) trait Searcher<M>: Send {
    fn budget(&mut self) -> &mut Budget;
    fn pruning(&self) -> &Pruning;
    fn traits(&self) -> Traits;

    /// Moves along a line, for no node.
    fn play(&mut self, mv: M);
    fn undo(&mut self, mv: M);

    /// The present position with an open window, unless the game is over or chance moves.
    fn node(&self, ply: usize, depth: i32) -> Option<Node>;
    fn tactics(&self) -> Tactics;
    fn static_value(&mut self) -> Value;
    fn moves(&mut self) -> Listing<M>;

    /// An iteration of this `depth` begins, after one of `last_nodes` that found `value`, or else goes on. The
    /// proof search gets its turn, and may return a winning move.
    fn begin_iteration(&mut self, depth: i32, last_nodes: Option<u64>, value: Option<Value>) -> Option<M>;

    /// The value of a move at the root for one node, and whether a search of one ply would say the same.
    fn glance(&mut self, mv: M) -> Option<(Value, bool)>;

    /// The value of a move at the root, if it wins within `plies`.
    fn short_win(&mut self, mv: M, plies: usize, width: Width) -> Option<Value>;

    /// The value of playing `mv` at `node`, unless the search is halted. Unless it `is_first`, it must
    /// first pass a test with a null window and `reduction` plies less.
    fn move_value(&mut self, node: &Node, mv: M, reduction: i32, is_first: bool) -> Option<Value>;

    /// `mv`, which has just got this `value` at the root, and the line below it if that is exact.
    fn line_of(&self, node: &Node, mv: M, value: Value) -> Vec<M>;
}
