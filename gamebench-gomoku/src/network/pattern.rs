//! What a point sees along one line, as a number.

use gamebench_core::Player;
use gamebench_core::host::Point;

use crate::Gomoku;

/// How far a point sees.
pub(super) const REACH: usize = 4;

/// The steps along the four lines.
pub(super) const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// One side of a pattern is a number in base 3, nearest point first, plus `FIRST_SIDE[n]` where the
/// board has `n` points there.
const FIRST_SIDE: [u16; REACH + 2] = [0, 1, 4, 13, 40, 121];
const SIDES: u16 = FIRST_SIDE[REACH + 1];

/// What a digit of 1 adds to a pattern, at each distance behind and ahead.
pub(super) const DIGITS: [[u16; REACH]; 2] = [[SIDES, 3 * SIDES, 9 * SIDES, 27 * SIDES], [1, 3, 9, 27]];

const fn length(side: u16) -> usize {
    let mut length = REACH;
    while side < FIRST_SIDE[length] {
        length -= 1;
    }
    length
}

/// Each side with the colours exchanged.
const SWAPPED: [u16; SIDES as usize] = {
    let mut swapped = [0; SIDES as usize];
    let mut step = 0;
    while step < REACH * SIDES as usize {
        let (side, place) = (step / REACH, DIGITS[1][step % REACH]);
        let first = FIRST_SIDE[length(side as u16)];
        swapped[side] += (side as u16 - first) / place * 2 % 3 * place + if place == 1 { first } else { 0 };
        step += 1;
    }
    swapped
};

/// The stones and the edge within four points of a point, along one line. One player's stones are
/// called `X`, and the other's `O`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(pub(super) u16);

impl Pattern {
    /// The number of patterns.
    pub const COUNT: usize = SIDES as usize * SIDES as usize;

    /// The number of patterns that are not each other's mirror images.
    pub const CLASSES: usize = (Self::COUNT + SIDES as usize) / 2;

    /// The four patterns around `point`, where `player` has the `X` stones.
    pub fn around(board: &Gomoku, point: Point, player: Player) -> [Self; 4] {
        STEPS.map(|(dx, dy)| {
            let side = |sign: i32| {
                let at = |step| Point {
                    x: (i32::from(point.x) + sign * step * dx) as u8,
                    y: (i32::from(point.y) + sign * step * dy) as u8,
                };
                let points = (1..).map(at).take_while(|&at| board.rules.contains(at));
                // Each point adds its place to the first number of its length, and as much for each digit.
                let digit = |at| board.stones.at(at).map_or(1, |owner| if owner == player { 2 } else { 3 });
                points.zip(DIGITS[1]).map(|(at, place)| digit(at) * place).sum::<u16>()
            };
            Self(side(-1) * SIDES + side(1))
        })
    }

    /// The pattern with this [`index`](Self::index).
    pub fn from_index(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u16))
    }

    /// A number below [`COUNT`](Self::COUNT).
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// A number below [`CLASSES`](Self::CLASSES) that it shares with its mirror image.
    pub fn class(self) -> usize {
        let [behind, ahead] = self.codes().map(usize::from);
        let (low, high) = (behind.min(ahead), behind.max(ahead));
        high * (high + 1) / 2 + low
    }

    /// The pattern with `X` and `O` exchanged.
    #[must_use]
    pub fn swapped(self) -> Self {
        let [behind, ahead] = self.codes().map(|side| SWAPPED[usize::from(side)]);
        Self(behind * SIDES + ahead)
    }

    /// Its two sides, nearest point first, written with `X`, `O` and `.`. One ends early at the edge.
    pub fn sides(self) -> [String; 2] {
        self.codes().map(|side| {
            let symbol = |place| ['.', 'X', 'O'][usize::from((side - FIRST_SIDE[length(side)]) / place % 3)];
            DIGITS[1][..length(side)].iter().map(symbol).collect()
        })
    }

    fn codes(self) -> [u16; 2] {
        [self.0 / SIDES, self.0 % SIDES]
    }
}
