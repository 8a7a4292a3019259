//! What stands around a point, in one word.

use crate::cells::{BLACK, Colour, WHITE, other};

/// A bit for each of [`Shape::neighbours`](crate::cells::Shape::neighbours), or for each diagonal.
pub(crate) type Sides = u32;

pub(crate) const ALL_SIDES: Sides = 0b1111;

/// The sides for which `holds`.
#[inline(always)]
pub(crate) fn sides(holds: impl Fn(usize) -> bool) -> Sides {
    Sides::from(holds(0))
        | Sides::from(holds(1)) << 1
        | Sides::from(holds(2)) << 2
        | Sides::from(holds(3)) << 3
}

#[inline(always)]
pub(crate) fn each_side(mut sides: Sides) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let side = (sides != 0).then(|| sides.trailing_zeros() as usize % 4);
        sides &= sides.wrapping_sub(1);
        side
    })
}

/// Four [`Sides`], from the lowest: black neighbours, black diagonals, white neighbours and white
/// diagonals. The edge counts as both colours. Tests on it need no branches, which playouts would
/// mispredict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ring(pub u16);

impl Ring {
    pub const OFF_BOARD: Self = Self(u16::MAX);

    /// The bits of `colour` in the first place. The other seven places follow to the left.
    #[inline(always)]
    pub const fn unit(colour: Colour) -> u16 {
        (colour & BLACK) as u16 | ((colour & WHITE) as u16) << 7
    }

    #[inline(always)]
    fn bits(self, colour: Colour) -> Sides {
        Sides::from(self.0) >> ((colour & WHITE) * 4)
    }

    /// The neighbours that are stones of `colour`.
    #[inline(always)]
    pub fn stones(self, colour: Colour) -> Sides {
        self.bits(colour) & !self.bits(other(colour)) & ALL_SIDES
    }

    #[inline(always)]
    pub fn empty(self) -> Sides {
        !(self.bits(BLACK) | self.bits(WHITE)) & ALL_SIDES
    }

    /// Whether at most one neighbour is empty.
    #[inline(always)]
    pub fn is_cramped(self) -> bool {
        self.empty() & self.empty().wrapping_sub(1) == 0
    }

    /// Whether this can be a point of a small space that `owner` alone encloses.
    #[inline(always)]
    pub fn may_be_nakade(self, owner: Colour) -> bool {
        (self.stones(other(owner)) == 0) & (self.empty() != 0) & (self.all_empty().count_ones() <= 4)
    }

    /// The empty neighbours, and above them the empty diagonals.
    #[inline(always)]
    pub fn all_empty(self) -> u32 {
        !(self.bits(BLACK) | self.bits(WHITE)) & 0xff
    }

    #[inline(always)]
    pub fn is_surrounded(self, colour: Colour) -> bool {
        self.bits(colour) & ALL_SIDES == ALL_SIDES
    }

    /// Whether the opponent has two diagonals, or one on the edge.
    #[inline(always)]
    pub fn is_false(self, colour: Colour) -> bool {
        let lost = self.bits(other(colour)) & ALL_SIDES << 4;
        (lost & !self.bits(colour)).min(lost & lost.wrapping_sub(1)) != 0
    }

    #[inline(always)]
    pub fn is_eye(self, colour: Colour) -> bool {
        self.is_surrounded(colour) & !self.is_false(colour)
    }

    /// Whether `colour` needs only the one empty neighbour to make this an eye.
    #[inline(always)]
    pub fn is_almost_eye(self, colour: Colour) -> bool {
        (self.empty() != 0) & self.is_cramped() & (self.stones(other(colour)) == 0) & !self.is_false(colour)
    }
}
