//! The local shapes in which a reply is urgent, after Gelly, Wang, Munos and Teytaud's MoGo.

use std::sync::LazyLock;

use crate::cells::{BLACK, Colour, WHITE};
use crate::ring::Ring;
use crate::template::Template;

/// The centre is worth playing for either side.
const FOR_BOTH: [Template; 11] = [
    Template("XOX ... ???"), // hane that encloses
    Template("XO. ... ?.?"), // hane that leaves no cut
    Template("XO? X.. o.?"), // turn at the head of a stone
    Template(".O. X.. ..."), // diagonal contact
    Template("XO? O.x ?x?"), // cut that is not protected
    Template("XO? O.X ???"), // cut that has been peeped at
    Template("?X? O.O xxx"), // push through a one-point jump
    Template("OX? x.O ???"), // cut across a knight's move
    Template("X.? O.? ###"), // chase along the edge
    Template("OX? X.O ###"), // cut on the edge
    Template("?X? o.O ###"), // block on the edge
];

/// The centre is worth playing for `X`.
const FOR_X: [Template; 3] = [
    Template("XOO ... ?.?"), // hane at two stones
    Template("?XO o.o ###"), // descent to the edge
    Template("?OX X.O ###"), // cut from the edge
];

/// A bit for each colour to move and each ring of eight colours.
pub(super) struct Patterns(Box<[u64; 1 << 11]>);

pub(super) static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let mut patterns = Patterns(Box::new([0; 1 << 11]));
    for own in [BLACK, WHITE] {
        for mover in [BLACK, WHITE] {
            let templates = FOR_BOTH.iter().chain(FOR_X.iter().filter(|_| mover == own));
            for allowed in templates.flat_map(|template| template.orientations(own)) {
                patterns.add(mover, Ring(0), &allowed);
            }
        }
    }
    patterns
});

impl Patterns {
    /// Adds every ring that has the `allowed` colours in its first places, and the rest from `ring`.
    fn add(&mut self, mover: Colour, ring: Ring, allowed: &[u8]) {
        let [rest @ .., last] = allowed else {
            let index = index(ring, mover);
            self.0[index / 64] |= 1 << (index % 64);
            return;
        };
        for colour in (0..4).filter(|colour| last >> colour & 1 == 1) {
            self.add(mover, Ring(ring.0 | Ring::unit(colour) << rest.len()), rest);
        }
    }

    #[inline(always)]
    pub fn suggest(&self, ring: Ring, mover: Colour) -> bool {
        let index = index(ring, mover);
        self.0[index / 64] >> (index % 64) & 1 == 1
    }
}

#[inline(always)]
fn index(ring: Ring, mover: Colour) -> usize {
    usize::from(ring.0) << 1 | usize::from(mover == WHITE)
}
