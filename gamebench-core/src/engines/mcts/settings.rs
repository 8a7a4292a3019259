//! What can be adjusted in a Monte Carlo search.

use std::ops::RangeInclusive;

use crate::engines::{MAX_TABLE_MB, MAX_THREADS};
use crate::host::{OptionError, Options};

/// How [`Mcts`](super::Mcts) searches. A game supplies its own through
/// [`Board::mcts_settings`](crate::Board::mcts_settings).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MctsSettings {
    /// The weight of UCT's exploration term, for results from 0 to 1.
    pub exploration: f32,
    /// Switches on RAVE, which credits a move with the playouts that played it later: roughly the
    /// number of a move's own playouts at which both count alike. 0 is off. It needs
    /// [`Board::move_index`](crate::Board::move_index).
    pub rave: u32,
    /// The playouts that start from a position before it enters the tree.
    pub expand_after: u16,
    /// The engine resigns when its best move scores less than this share. 0 is never.
    pub resign_below: f32,
    /// The number of threads. Each grows a tree of its own, and the results are added up.
    pub threads: usize,
    /// The most memory that the trees take together, in MiB.
    pub table_mb: usize,
    /// Where the random numbers come from until [`Engine::new_game`](crate::Engine::new_game).
    pub seed: u64,
}

impl Default for MctsSettings {
    fn default() -> Self {
        Self {
            exploration: 0.55,
            rave: 0,
            expand_after: 3,
            resign_below: 0.0,
            threads: 1,
            table_mb: 128,
            seed: 0,
        }
    }
}

const EXPLORATION: RangeInclusive<f32> = 0.0..=100.0;
const SHARE: RangeInclusive<f32> = 0.0..=1.0;
const THREADS: RangeInclusive<usize> = 1..=MAX_THREADS;
const TABLE_MB: RangeInclusive<usize> = 1..=MAX_TABLE_MB;

impl MctsSettings {
    pub(crate) const OPTIONS: &[&str] =
        &["exploration", "rave", "expand-after", "resign-below", "threads", "table-mb", "seed"];

    /// These settings, with those replaced that `options` name.
    pub(crate) fn with_options(self, options: &Options) -> Result<Self, OptionError> {
        const USUAL_RAVE: u32 = 1000;
        let rave = match options.flag("rave") {
            Ok(Some(true)) if self.rave == 0 => Some(USUAL_RAVE),
            Ok(Some(false)) => Some(0),
            Ok(_) => None,
            Err(_) => options.number("rave", 0..=u32::MAX)?,
        };
        Ok(Self {
            exploration: options.number("exploration", EXPLORATION)?.unwrap_or(self.exploration),
            rave: rave.unwrap_or(self.rave),
            expand_after: options.number("expand-after", 0..=u16::MAX)?.unwrap_or(self.expand_after),
            resign_below: options.number("resign-below", SHARE)?.unwrap_or(self.resign_below),
            threads: options.number("threads", THREADS)?.unwrap_or(self.threads),
            table_mb: options.number("table-mb", TABLE_MB)?.unwrap_or(self.table_mb),
            seed: options.number("seed", 0..=u64::MAX)?.unwrap_or(self.seed),
        })
    }

    /// Why a game with this many move indices cannot be searched so.
    pub(crate) fn fault(&self, move_indices: usize) -> Option<&'static str> {
        let checks = [
            (EXPLORATION.contains(&self.exploration), "exploration must be from 0 to 100"),
            (SHARE.contains(&self.resign_below), "resign_below must be from 0 to 1"),
            (THREADS.contains(&self.threads), "threads must be from 1 to MAX_THREADS"),
            (TABLE_MB.contains(&self.table_mb), "table_mb must be from 1 to MAX_TABLE_MB"),
            (
                self.rave == 0 || (1..=1 << 16).contains(&move_indices),
                "RAVE needs a game that has move_index, with at most 65536 MOVE_INDICES",
            ),
        ];
        checks.into_iter().find_map(|(holds, fault)| (!holds).then_some(fault))
    }
}
