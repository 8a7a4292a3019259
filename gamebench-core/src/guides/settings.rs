//! What can be adjusted in a search.

use std::ops::RangeInclusive;

/// Declares the settings once, with the default and the range of each.
macro_rules! search_settings {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $range:expr,)*) => {
        /// How boldly [`AlphaBeta`](crate::AlphaBeta) prunes. The defaults suit any game and heuristic,
        /// and no value can fake a forced result.
        ///
        /// A move's *policy gap* is how far [`Heuristic::rate_moves`](crate::Heuristic::rate_moves) puts
        /// it below the best move, where 256 is a factor of e. Reductions are in 256ths of a ply.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct SearchSettings {
            $(
                $(#[$doc])*
                #[doc = concat!("\n\nThe default is ", $default, ", and the range `", stringify!($range), "`.")]
                pub $name: i32,
            )*
        }

        impl Default for SearchSettings {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl SearchSettings {
            /// Each setting with its name and its range.
            pub(crate) fn fields(&mut self) -> Vec<(&'static str, RangeInclusive<i32>, &mut i32)> {
                vec![$((stringify!($name), $range, &mut self.$name),)*]
            }
        }
    };
}

search_settings! {
    /// Reverse futility pruning: how often in a thousand it may be wrong, by the search's own count. 0 is off.
    futility_risk = 22 in 0..=500,
    /// The same for dropping a node's late moves: futility and late move pruning.
    late_move_risk = 25 in 0..=500,
    /// ProbCut's margin is the gap that the static value fails to hold this often in a thousand. 0 is off,
    /// which played best in the classic games.
    probcut_risk = 0 in 0..=500,
    /// Late move reductions without move ratings, for each unit of log2(depth) * log2(place in the order).
    reduction = 100 in 0..=1_000,
    /// With move ratings, the margin for each ply of reverse futility pruning. 0 takes it from the
    /// heuristic's scale.
    futility_margin = 0 in 0..=10_000,
    /// With move ratings, the margin for each ply of razoring. 0 takes it from the heuristic's scale.
    razor_margin = 0 in 0..=10_000,
    /// The largest policy gap that is searched with no depth left.
    policy_limit = 600 in 0..=10_000,
    /// What each remaining ply adds to that limit.
    policy_per_ply = 110 in 1..=10_000,
    /// Late move pruning with move ratings: the moves searched with no depth left.
    move_limit = 3 in 1..=10_000,
    /// What the square of the remaining depth adds to that number, in 256ths.
    moves_per_square = 100 in 1..=2_000,
    /// The share of the moves within the policy's limit that is added too, in 256ths, for wide games.
    move_share = 40 in 0..=256,
    /// Late move reductions with move ratings, for each unit of log2(depth) * log2(place in the order).
    late_reduction = 100 in 0..=10_000,
    /// The reduction for each 256 of policy gap.
    policy_reduction = 260 in 0..=2_000,
    /// How many points of history a point of policy gap outweighs in the move order.
    policy_weight = 32 in 1..=200,
    /// With move ratings, whether the quiescence search tries captures. A value that already allows for
    /// them does better without.
    policy_captures = 1 in 0..=1,
}

/// How [`Mcts`](crate::Mcts) searches. A game supplies its own through
/// [`MctsGuide::mcts_settings`](super::MctsGuide::mcts_settings).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MctsSettings {
    /// The weight of UCT's exploration term, for results from 0 to 1.
    pub exploration: f32,
    /// Switches on RAVE, which credits a move with the playouts that played it later: roughly the
    /// number of a move's own playouts at which both count alike. 0 is off.
    pub rave: u32,
    /// The playouts that start from a position before it enters the tree.
    pub expand_after: u16,
    /// With a heuristic: the plies after which its value ends a playout. 0 values the leaf itself, and `None`
    /// plays to the end.
    pub cutoff: Option<u16>,
    /// With a heuristic: the weight, from 0 to 1, of implicit minimax backups. A move is then chosen by a blend
    /// of its mean result and the heuristic's minimax value over its subtree.
    pub minimax: f32,
    /// With a heuristic: the weight of progressive bias, which adds a move's lead in static value over the
    /// mean of its siblings, as results from 0 to 1, divided by its playouts plus one.
    pub bias: f32,
    /// With a heuristic: above 0, PUCT with this weight replaces UCT, and the heuristic's move ratings replace
    /// the guide's priors.
    pub puct: f32,
    /// The engine resigns when its best move scores less than this share. 0 is never.
    pub resign_below: f32,
    /// The number of threads. Each grows a tree of its own, and the results are added up.
    pub threads: usize,
    /// The most memory that the trees take together, in MiB.
    pub table_mb: usize,
    /// Where the random numbers come from until [`Engine::new_game`](crate::Engine::new_game).
    pub seed: u64,
}

impl MctsSettings {
    /// The options of the engine `mcts` of which any one makes it use a heuristic.
    pub const HEURISTIC_OPTIONS: [&str; 6] = ["heuristic", "ratings", "cutoff", "minimax", "bias", "puct"];

    /// These settings, changed to suit a heuristic: PUCT with its values at the leaves if it `rates_moves`,
    /// and otherwise short playouts with implicit minimax backups.
    #[must_use]
    pub fn for_heuristic(self, rates_moves: bool) -> Self {
        let (cutoff, minimax, puct) = if rates_moves { (0, 0.0, 0.7) } else { (4, 0.6, 0.0) };
        Self { exploration: 0.2, rave: 0, expand_after: 1, cutoff: Some(cutoff), minimax, puct, ..self }
    }
}

impl Default for MctsSettings {
    fn default() -> Self {
        Self {
            exploration: 0.55,
            rave: 0,
            expand_after: 3,
            cutoff: None,
            minimax: 0.0,
            bias: 0.0,
            puct: 0.0,
            resign_below: 0.0,
            threads: 1,
            table_mb: 128,
            seed: 0,
        }
    }
}
