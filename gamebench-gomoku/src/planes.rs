//! The position as bit planes.

use gamebench_core::Player;
use gamebench_core::rules::{BitPlanes, Layout, Planes, Symmetry};

use crate::geometry::MAX_SIZE;
use crate::{Gomoku, PAIRS_TO_WIN, RuleSet};

/// Row 0 is the top one. A player has a flag for each pair captured.
impl Planes for Gomoku {
    fn layout(&self) -> Layout {
        let (size, set) = (usize::from(self.rules.size), self.rules.set);
        let flags = if set.has_captures() { PAIRS_TO_WIN.into() } else { 0 };
        let layout = Layout::new(size, size, 1).with_flags(flags).numbered(|x, y| Some(32 * y + x));
        match set {
            // The first stone goes on one of four middle points.
            RuleSet::Pente if size % 2 == 0 => layout.symmetric(&[Symmetry::TRANSPOSE]),
            RuleSet::Pente | RuleSet::Renju => layout.symmetric(&Symmetry::SQUARE),
            _ => layout.symmetric(&Symmetry::SQUARE).symmetric(&[Symmetry::SWAP_PLAYERS]),
        }
    }

    fn planes(&self, planes: &mut BitPlanes) {
        for player in Player::BOTH {
            let row = |y: usize| u64::from(self.stones.rows()[y][player.index()]);
            let words: [_; MAX_SIZE / 2] =
                std::array::from_fn(|word| row(2 * word) | row(2 * word + 1) << 32);
            planes.own(player, 0).set_words(&words);
            (0..self.pairs(player).min(PAIRS_TO_WIN)).for_each(|pair| planes.flag(player, pair.into(), true));
        }
    }
}
