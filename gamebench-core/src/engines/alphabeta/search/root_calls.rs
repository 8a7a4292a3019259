//! The search's answers to the root.

use super::{Search, known_result};
use crate::dispatch;
use crate::engines::alphabeta::node::Node;
use crate::engines::alphabeta::pruning::Pruning;
use crate::engines::alphabeta::searcher::{Listing, Searcher, Traits};
use crate::engines::budget::Budget;
use crate::engines::engine::require_choice;
use crate::engines::heuristic::Heuristic;
use crate::engines::move_id::move_id;
use crate::engines::proof::Width;
use crate::guides::{Forcing, Omitted, SearchGuide};
use crate::rules::{Board, Player, Tactics, Value, WIN};
use crate::value::LIKELY_WIN;

impl<B: Board, H: Heuristic<B>, G: SearchGuide<B>> Search<'_, B, H, G> {
    /// What is known for `player` of the position after a root move, without a search, and whether it is quiet.
    fn judge(&mut self, player: Player) -> (Value, bool) {
        if self.walker.board().is_end_position() {
            return (self.walker.result(player, 1), true);
        } else if !self.walker.is_selective() {
            return (self.walker.estimate(player), true);
        }
        let (tactics, slot) = (self.walker.tactics(), self.table.slot(&mut self.walker));
        let (entry, mut captures) = (self.table.probe(&self.walker, slot, 1), Vec::new());
        match known_result(tactics, 1).map(|(value, _)| value).or(entry.is_proof().then_some(entry.value)) {
            Some(value) => (value * player.sign() * self.walker.board().next_player().sign(), false),
            None => {
                if !B::HAS_CHANCE {
                    self.walker.forcing_moves(Forcing::Captures, &mut captures);
                }
                let is_quiet = tactics != Tactics::Threatened
                    && captures.is_empty()
                    && !self.walker.has_threats()
                    && !B::HAS_CHANCE;
                (self.walker.estimate(player), is_quiet)
            }
        }
    }
}

impl<B: Board + Send, H: Heuristic<B>, G: SearchGuide<B>> Searcher<B::Move> for Search<'_, B, H, G> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.walker.budget
    }

    fn pruning(&self) -> &Pruning {
        &self.pruning
    }

    fn traits(&self) -> Traits {
        let walker = &self.walker;
        Traits {
            is_selective: walker.is_selective(),
            has_policy: walker.has_policy(),
            has_threats: walker.has_threats(),
            has_chance: B::HAS_CHANCE,
        }
    }

    #[inline(never)]
    fn play(&mut self, mv: B::Move) {
        self.walker.play(mv);
    }

    #[inline(never)]
    fn undo(&mut self, mv: B::Move) {
        self.walker.leave(mv);
    }

    fn node(&self, ply: usize, depth: i32) -> Option<Node> {
        let node = Node::new(self.walker.board().next_player(), ply, depth, -WIN, WIN);
        let is_threatened = || self.walker.is_selective() && self.tactics() == Tactics::Threatened;
        require_choice(self.walker.board()).ok().map(|()| Node { is_threatened: is_threatened(), ..node })
    }

    #[inline(never)]
    fn tactics(&self) -> Tactics {
        self.walker.tactics()
    }

    fn static_value(&mut self) -> Value {
        self.walker.static_value(self.walker.board().next_player())
    }

    fn moves(&mut self) -> Listing<B::Move> {
        let mut moves = Vec::new();
        let omitted =
            if self.walker.is_selective() { self.walker.best_moves(&mut moves) } else { Omitted::Unlikely };
        let count = moves.len();
        if omitted != Omitted::Nothing {
            self.walker.other_moves(&mut moves, 0);
        }
        let (mut listed, unlisted) = (self.walker.by_policy(&moves[..count]), moves.split_off(count));
        let table_move = self.table.get(self.table.slot(&mut self.walker), 0).best;
        if let Some(place) = listed
            .iter()
            .position(|&(mv, _)| table_move.is_some() && move_id(self.walker.board(), mv) == table_move)
        {
            listed[..=place].rotate_right(1);
            listed[0].1 = 0;
        }
        Listing { listed, unlisted, omitted }
    }

    fn begin_iteration(
        &mut self,
        depth: i32,
        last_nodes: Option<u64>,
        value: Option<Value>,
    ) -> Option<B::Move> {
        self.root_depth = depth;
        self.pruning.adapt(&self.walker.budget.statistics());
        let lead = value.filter(|value| value.abs() < LIKELY_WIN).map(|value| value > 0);
        self.proofs.take_turn(&mut self.walker, &self.table, last_nodes?, lead)
    }

    fn glance(&mut self, mv: B::Move) -> Option<(Value, bool)> {
        let player = self.walker.board().next_player();
        self.walker.budget.spend().then(|| {
            self.play(mv);
            let judgement = self.judge(player);
            self.undo(mv);
            judgement
        })
    }

    fn short_win(&mut self, mv: B::Move, plies: usize, width: Width) -> Option<Value> {
        self.proofs.short_win(&mut self.walker, &self.table, mv, plies, width)
    }

    fn move_value(&mut self, node: &Node, mv: B::Move, reduction: i32, is_first: bool) -> Option<Value> {
        let id = move_id(self.walker.board(), mv).unwrap_or(0);
        if !self.walker.budget.spend() {
            return None;
        }
        self.memory.picker.history().note_move(node.ply, id);
        self.play(mv);
        let value = dispatch!(self.cpu, up to H::WIDEST, isa => self.scout(isa, node, node.depth - 1, reduction, is_first));
        self.undo(mv);
        self.assumptions.drop_from(0);
        (!self.walker.budget.is_halted()).then_some(value)
    }

    fn line_of(&self, node: &Node, mv: B::Move, value: Value) -> Vec<B::Move> {
        let below = self.memory.variations.line(1).filter(|_| node.alpha < value && value < node.beta);
        std::iter::once(mv).chain(below).collect()
    }
}
