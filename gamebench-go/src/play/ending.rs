//! When to pass. Once a game is decided every move wins or loses alike, so the search cannot tell.

use gamebench_core::Board;
use gamebench_core::guides::Natural;
use gamebench_core::host::Point;

use crate::cells::{BLACK, Cells};
use crate::score::Estimate;
use crate::{Go, Move, Rules};

/// A point is contested while neither side's hold on it is beyond this.
const CONTESTED: f32 = 0.7;

impl Go {
    /// The safe moves on contested points or, when there are none, the pass.
    pub(crate) fn find_natural_moves(&self, has_time: &dyn Fn() -> bool) -> Natural<Move> {
        let (rollout, diagram) = (self.rollout(), self.diagram());
        let open_moves = |territory: &[Vec<Point>]| {
            let mut is_taken = Cells::filled(false);
            territory
                .iter()
                .flatten()
                .filter_map(|&point| self.chains.shape.cell(point))
                .for_each(|cell| is_taken[cell] = true);
            let is_open = |mv: &Move| mv.is_stone() && !is_taken[mv.cell()] && rollout.is_safe(mv.cell());
            self.valid_moves().into_iter().filter(is_open).collect::<Vec<_>>()
        };
        let is_opening = 8 * rollout.empty_count > 7 * self.chains.shape.area();
        if is_opening {
            return Natural::Prefer(open_moves(&[]));
        }
        let mut estimate = Estimate::new(&diagram);
        let had_time = estimate.refine(has_time);
        let dead = |estimate: &Estimate<'_>| {
            if self.settings.rules.removes_dead_stones() { estimate.dead() } else { Vec::new() }
        };
        let mut moves = open_moves(&diagram.count(&dead(&estimate), Rules::Chinese).territory);
        if !moves.is_empty() {
            // An area with a gap in its wall is no territory yet, but only the gap is worth a stone.
            let certainty = |mv: &Move| estimate.ownership.hold(mv.cell(), BLACK).abs();
            let limit = moves.iter().map(certainty).fold(1.0, f32::min).max(CONTESTED);
            moves.retain(|mv| certainty(mv) <= limit);
            return Natural::Prefer(moves);
        }
        // A second pass is scored at once, with no chance for the invasions that playouts fear.
        if self.state.passes == 1 && had_time && estimate.complete(has_time) {
            let (points, player) = (self.score_with(&dead(&estimate)).points, self.next_player());
            if points[player.index()] > points[player.opponent().index()] {
                return Natural::Insist(Move::PASS);
            }
        }
        Natural::Prefer(vec![Move::PASS])
    }
}
