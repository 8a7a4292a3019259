//! The position as bit planes.

use gamebench_core::Player;
use gamebench_core::rules::{BitPlanes, Layout, Planes, Symmetry};

use crate::Go;
use crate::cells::{NOWHERE, player_of};

/// Row 0 is the top one, and the shared plane marks the ko. A player's flags say that they have just passed,
/// and that they hold the button. Earlier positions and prisoners do not show.
impl Planes for Go {
    fn layout(&self) -> Layout {
        let (width, height) = (self.settings.width.into(), self.settings.height.into());
        let symmetries =
            if width == height { Symmetry::SQUARE } else { [Symmetry::FLIP_X, Symmetry::FLIP_Y] };
        Layout::new(width, height, 1).with_shared(1).with_flags(2).symmetric(&symmetries)
    }

    fn planes(&self, planes: &mut BitPlanes) {
        let shape = self.chains.shape;
        for (cell, colour) in self.stones() {
            let point = shape.point(cell);
            if let Some(player) = player_of(colour) {
                planes.own(player, 0).set(point.x.into(), point.y.into());
            }
        }
        if usize::from(self.state.ko) != NOWHERE {
            let point = shape.point(self.state.ko.into());
            planes.shared(0).set(point.x.into(), point.y.into());
        }
        for player in Player::BOTH {
            planes.flag(player, 0, self.state.passes > u8::from(player == self.state.next));
            planes.flag(player, 1, self.state.button == Some(player));
        }
    }
}
