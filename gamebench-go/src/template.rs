//! Shapes of three by three points around an empty one.

use crate::cells::{Colour, EDGE, EMPTY, other};

/// Three rows with a space between them, which apply in all eight orientations.
///
/// `X` and `O` are the two colours, `x` is `X` or empty, and `o` is `O` or empty. `.` is empty, `#` is
/// off the board, and `?` is anything.
#[derive(Clone, Copy)]
pub(crate) struct Template(pub &'static str);

/// Where the points around the centre stand in a template's text, clockwise from the north-west.
const CLOCKWISE: [usize; 8] = [0, 1, 2, 6, 10, 9, 8, 4];

/// Where the points of [`Shape::ring`](crate::cells::Shape::ring) stand in that order.
const RING: [usize; 8] = [1, 7, 3, 5, 0, 2, 6, 4];

impl Template {
    /// For each orientation and each point of the ring, a bit for each colour that may be there when
    /// `X` is `own`.
    pub fn orientations(self, own: Colour) -> impl Iterator<Item = [u8; 8]> {
        let allowed = CLOCKWISE.map(|index| match self.0.as_bytes()[index] {
            b'X' => 1 << own,
            b'O' => 1 << other(own),
            b'x' => 1 << own | 1 << EMPTY,
            b'o' => 1 << other(own) | 1 << EMPTY,
            b'.' => 1 << EMPTY,
            b'#' => 1 << EDGE,
            _ => 0b1111,
        });
        let turned = move |turn: usize, step: usize| RING.map(|i| allowed[(2 * turn + step * i) % 8]);
        (0..4).flat_map(move |turn| [turned(turn, 1), turned(turn, 7)])
    }

    pub fn fits(self, ring: [Colour; 8], own: Colour) -> bool {
        self.orientations(own).any(|allowed| (0..8).all(|i| allowed[i] >> ring[i] & 1 == 1))
    }
}
