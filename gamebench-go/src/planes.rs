//! The position as bit planes.

use gamebench_core::Player;
use gamebench_core::host::Point;
use gamebench_core::rules::{BitPlanes, Layout, Plane, Planes, Symmetry};

use crate::cells::{CELLS, Cell, NOWHERE, colour_of, other};
use crate::{Go, Move};

const HAS_PASSED: usize = 0;
const HAS_BUTTON: usize = 1;
const HAS_KOMI: usize = 2;

type Words = [u64; CELLS / 64];

impl Go {
    /// A bit for each cell with a stone of `player`.
    fn stone_bits(&self, player: Player) -> Words {
        let mut words = [0; _];
        for (index, word) in words.iter_mut().enumerate().take(self.chains.shape.cell_count().div_ceil(64)) {
            for bit in 0..64 {
                *word |= u64::from(self.chains.colour(64 * index + bit) == colour_of(player)) << bit;
            }
        }
        words
    }

    fn mark(&self, mut plane: Plane<'_>, cell: Cell, is_set: bool) {
        if cell != NOWHERE {
            let Point { x, y } = self.chains.shape.point(cell);
            if is_set { plane.set(x.into(), y.into()) } else { plane.clear(x.into(), y.into()) }
        }
    }
}

/// Row 0 is the top one, and the shared plane marks the ko. A player's flags say that they have just passed,
/// that they hold the button, and that they get the komi. Earlier positions and prisoners do not show.
///
/// The hints are a player's stones with one liberty, those with two, and the last one played.
impl Planes for Go {
    fn layout(&self) -> Layout {
        let (width, height) = (self.settings.width.into(), self.settings.height.into());
        let symmetries =
            if width == height { Symmetry::SQUARE } else { [Symmetry::FLIP_X, Symmetry::FLIP_Y] };
        let layout = Layout::new(width, height, 1).with_shared(1).with_flags(3).with_hints(3);
        let layout = layout.numbered(|x, y| self.chains.shape.cell(Point { x: x as u8, y: y as u8 }));
        layout.symmetric(&symmetries).symmetric(&[Symmetry::SWAP_PLAYERS])
    }

    fn planes(&self, planes: &mut BitPlanes) {
        self.mark(planes.shared(0), self.state.ko.into(), true);
        for player in Player::BOTH {
            planes.own(player, 0).set_words(&self.stone_bits(player));
            planes.flag(player, HAS_PASSED, self.state.passes > u8::from(player == self.state.next));
            planes.flag(player, HAS_BUTTON, self.state.button == Some(player));
        }
        planes.flag(Player::Second, HAS_KOMI, true);
    }

    fn planes_after(&self, mv: Move, planes: &mut BitPlanes) -> Option<Player> {
        let (chains, cell, mover, colour) =
            (&self.chains, mv.cell(), self.state.next, colour_of(self.state.next));
        if mv == Move::RESIGN || (mv.is_stone() && chains.is_suicide(cell, colour)) {
            return None;
        }
        self.mark(planes.shared(0), self.state.ko.into(), false);
        if mv == Move::PASS {
            let takes_button = self.clauses.has_button && self.state.button.is_none();
            planes.flag(mover, if takes_button { HAS_BUTTON } else { HAS_PASSED }, true);
            return Some(mover.opponent());
        }
        planes.flag(mover.opponent(), HAS_PASSED, false);
        self.mark(planes.own(mover, 0), cell, true);
        let ring = chains.ring(cell);
        if ring.stones(other(colour)) != 0 && ring.stones(other(colour)) & chains.ataris(cell) != 0 {
            let (mut count, mut last) = (0, NOWHERE);
            for stone in chains.victims(cell, colour).flat_map(|head| chains.stones(head)) {
                self.mark(planes.own(mover.opponent(), 0), stone, false);
                (count, last) = (count + 1, stone);
            }
            if count == 1 && ring.empty() | ring.stones(colour) == 0 {
                self.mark(planes.shared(0), last, true);
            }
        }
        Some(mover.opponent())
    }

    fn hints(&self, hints: &mut BitPlanes) {
        let chains = &self.chains;
        for player in Player::BOTH {
            let mut short: [Words; 2] = [[0; _]; 2];
            for (index, mut stones) in self.stone_bits(player).into_iter().enumerate() {
                while stones != 0 {
                    let head = 64 * index + stones.trailing_zeros() as usize;
                    stones &= stones - 1;
                    if chains.head(head) == head
                        && (chains.in_atari(head) || chains.two_liberties(head).is_some())
                    {
                        let words = &mut short[usize::from(!chains.in_atari(head))];
                        chains.stones(head).for_each(|stone| words[stone / 64] |= 1 << (stone % 64));
                    }
                }
            }
            short.iter().enumerate().for_each(|(kind, words)| hints.own(player, kind).set_words(words));
        }
        let last = self.last_move().filter(|mv| mv.is_stone()).map_or(NOWHERE, Move::cell);
        self.mark(hints.own(self.state.next.opponent(), 2), last, true);
    }
}
