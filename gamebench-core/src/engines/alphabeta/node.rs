//! A position under search.

use crate::engines::budget::Budget;
use crate::engines::transpositions::Entry;
use crate::guides::Omitted;
use crate::rules::{MAX_HEURISTIC, Player, Value, WIN};
use crate::value::{LIKELY_WIN, win_at};

/// From this depth, the moves that the guide calls unlikely are searched too.
const UNLIKELY_DEPTH: i32 = 12;

/// Values are for `player`, the side to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub player: Player,
    pub ply: usize,
    pub depth: i32,
    pub alpha: Value,
    pub beta: Value,
    pub is_threatened: bool,
    pub is_pressed: bool,
    /// The static value, where the node's late moves may be dropped by it.
    pub static_value: Option<Value>,
}

impl Node {
    #[inline(always)]
    pub fn new(player: Player, ply: usize, depth: i32, alpha: Value, beta: Value) -> Self {
        Self { player, ply, depth, alpha, beta, is_threatened: false, is_pressed: false, static_value: None }
    }

    /// The node one ply down, where `player` is to move, with the same window.
    #[inline(always)]
    pub fn below(&self, player: Player) -> Self {
        let (alpha, beta) =
            if player == self.player { (self.alpha, self.beta) } else { (-self.beta, -self.alpha) };
        Self::new(player, self.ply + 1, self.depth - 1, alpha, beta)
    }

    /// The lower and the upper bound that a search's `value` stands for.
    pub fn bounds(&self, value: Value) -> [Value; 2] {
        [if value > self.alpha { value } else { -WIN }, if value < self.beta { value } else { WIN }]
    }

    /// Whether it is a PV node: the exact value and its line are wanted, rather than a bound.
    #[inline(always)]
    pub fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Whether only the length of a forced result is in question. Estimates cannot settle that, so
    /// nothing is pruned or reduced.
    #[inline(always)]
    pub fn is_about_distance(&self) -> bool {
        self.alpha > LIKELY_WIN || self.beta < -LIKELY_WIN
    }

    /// Whether a win that is merely likely is not enough.
    #[inline(always)]
    pub fn needs_proof(&self) -> bool {
        self.alpha >= LIKELY_WIN || self.beta <= -LIKELY_WIN
    }

    /// The node's value given that its listed moves reach `best`, or `None` if the omitted moves
    /// must be searched.
    #[inline(always)]
    pub fn weigh_omitted(&self, omitted: Omitted, best: Value, budget: &mut Budget) -> Option<Value> {
        match omitted {
            Omitted::Nothing => Some(best),
            Omitted::LoseWithin(plies) => {
                let ceiling = -win_at(self.ply + usize::from(plies));
                (ceiling <= best.max(self.alpha)).then_some(best.max(ceiling))
            }
            // The shortest win may begin with any move.
            Omitted::Unlikely
                if self.depth >= UNLIKELY_DEPTH
                    || (self.alpha > LIKELY_WIN && best < win_at(self.ply + 2)) =>
            {
                None
            }
            Omitted::Unlikely => {
                budget.note_estimate();
                // Unless a proof is asked for, a loss that is merely likely will do.
                (best > -LIKELY_WIN || self.beta > -LIKELY_WIN).then_some(best.max(-LIKELY_WIN))
            }
        }
    }

    /// Whether `entry` settles a PV node, if its line can be done without.
    #[inline(always)]
    pub fn is_settled_by(&self, entry: Entry, is_selective: bool) -> bool {
        let is_exact = entry.is_lower && entry.is_upper && entry.value.abs() <= MAX_HEURISTIC;
        (is_exact || entry.decides(self.alpha, self.beta)) && self.is_answered_by(entry, is_selective)
    }

    /// Whether the bound in `entry` is as good as a search.
    #[inline(always)]
    pub fn can_trust(&self, entry: Entry, is_selective: bool) -> bool {
        let needs_line =
            self.is_principal() && !(is_selective && entry.decides_by_a_win(self.alpha, self.beta));
        !needs_line && self.is_answered_by(entry, is_selective)
    }

    /// Whether `entry` comes from a search as good as this one.
    #[inline(always)]
    pub fn is_answered_by(&self, entry: Entry, is_selective: bool) -> bool {
        if !is_selective {
            // A deeper estimate may be better, but it is not this depth's minimax value.
            return entry.depth == self.depth || (entry.is_complete && entry.depth < self.depth);
        }
        // In the end, a likely result is tested against the unlikely moves.
        let is_due = self.needs_proof() || (self.depth >= 2 * UNLIKELY_DEPTH && entry.depth < self.depth);
        if entry.value.abs() == LIKELY_WIN && is_due {
            return false;
        }
        let is_deep_enough = entry.depth >= self.depth && (entry.is_thorough || !self.is_about_distance());
        entry.decides_by_a_win(self.alpha, self.beta) || is_deep_enough || entry.is_complete
    }
}

/// The best move of a node so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub value: Value,
    pub id: Option<u16>,
    /// The earliest ply of the path that a draw behind the value depends on; negative for the game's earlier positions.
    pub dependence: i32,
}

/// The [`dependence`](Best::dependence) of a value that holds on any path.
pub(super) const INDEPENDENT: i32 = i32::MAX;

impl Best {
    #[inline(always)]
    pub fn new(value: Value, id: Option<u16>) -> Self {
        Self { value, id, dependence: INDEPENDENT }
    }
}
