//! Who holds which part of the board, once the dead stones are known.

use super::{Diagram, Set};
use crate::cells::{BLACK, Cell, Colour, EDGE, EMPTY, WHITE, other};
use crate::template::Template;

/// Gaps in a wall through which the opponent cannot push: `X` is a living stone, and `x` anything
/// but the opponent's living stone.
const SAFE_GAPS: [Template; 6] = [
    Template("?XX ?.x ?Xx"), // a bamboo joint in the making
    Template("xX? x.x xX?"), // a one-point jump that nobody peeps at
    Template("Xxx x.X Xxx"), // a tiger's mouth
    Template("?x? X.X ###"), // a jump along the edge
    Template("?XX ?.x ###"), // the edge under two stones
    Template("xX? x.x ###"), // the edge under one stone
];

/// What each colour holds, by colour less one.
pub(super) struct Survey<'a> {
    diagram: &'a Diagram,
    stones: [Set; 2],
    prisoners: [Set; 2],
    gaps: [Set; 2],
    reach: [Set; 2],
    empty: Set,
    vacant: Set,
}

/// The board as one colour sees it.
pub(super) struct Side<'a> {
    pub diagram: &'a Diagram,
    /// Its living stones.
    pub stones: &'a Set,
    /// The opponent's living stones.
    pub enemies: &'a Set,
    /// The opponent's dead stones.
    pub prisoners: &'a Set,
    /// The opponent's safe gaps, which it can enter but not cross.
    pub barriers: &'a Set,
    pub empty: &'a Set,
    /// The empty points and those under dead stones.
    pub vacant: &'a Set,
    /// Its stones, and the points that only they can reach.
    pub sphere: Set,
    /// The points that belong to neither sphere.
    pub neutral: Set,
}

impl<'a> Survey<'a> {
    pub fn new(diagram: &'a Diagram, dead: &Set) -> Self {
        let all = [BLACK, WHITE].map(|colour| diagram.cells_of(colour));
        let stones = [&all[0] - dead, &all[1] - dead];
        let empty = diagram.cells_of(EMPTY);
        let vacant = &empty | dead;
        let gaps = [BLACK, WHITE].map(|colour| {
            // The owner's dead stones spoil a gap as the opponent's living ones do.
            let seen = |cell: Cell| match diagram.colours[cell] {
                stone if !dead.contains(cell) => stone,
                stone if stone == colour => other(colour),
                _ => EMPTY,
            };
            empty.filter(|cell| {
                let ring = diagram.shape.ring(cell).map(seen);
                ring.contains(&colour) && SAFE_GAPS.iter().any(|gap| gap.fits(ring, colour))
            })
        });
        let reach =
            [0, 1].map(|i| stones[i].spread(|from, to| vacant.contains(to) && !gaps[1 - i].contains(from)));
        Self { diagram, prisoners: [&all[1] & dead, &all[0] & dead], stones, gaps, reach, empty, vacant }
    }

    pub fn side(&self, colour: Colour) -> Side<'_> {
        let (own, theirs) = (usize::from(colour - BLACK), usize::from(other(colour) - BLACK));
        let one_sided = &(&self.reach[0] - &self.reach[1]) | &(&self.reach[1] - &self.reach[0]);
        Side {
            diagram: self.diagram,
            stones: &self.stones[own],
            enemies: &self.stones[theirs],
            prisoners: &self.prisoners[own],
            barriers: &self.gaps[theirs],
            empty: &self.empty,
            vacant: &self.vacant,
            sphere: &self.reach[own] - &self.reach[theirs],
            neutral: &self.vacant - &one_sided,
        }
    }
}

impl Side<'_> {
    /// The vacant points from which every path ends at one of its stones, safe gaps or not.
    pub fn enclosed(&self) -> Set {
        let reached = |stones| self.vacant.connected_to(&self.vacant.beside(stones));
        &reached(self.stones) - &reached(self.enemies)
    }

    /// Whether it could put a stone on `cell` as the board stands, dead stones and all.
    pub fn can_play(&self, cell: Cell) -> bool {
        let lets_in = |neighbour: Cell| {
            if self.enemies.contains(neighbour) || self.prisoners.contains(neighbour) {
                self.empty.beside(&self.diagram.chains_at([neighbour])).len() == 1
            } else {
                self.diagram.colours[neighbour] != EDGE
            }
        };
        self.empty.contains(cell) && self.diagram.shape.neighbours(cell).into_iter().any(lets_in)
    }
}
