//! How many eyes one connected space is worth. Doubt favours its owner: the opponent has passed.

use super::Set;
use super::survey::Side;
use crate::cells::{Cell, EDGE};

/// The cost of a point that can never become an eye.
const HOPELESS: usize = 100;

pub(super) struct EyeSpace<'a> {
    side: &'a Side<'a>,
    /// The space without its false eyes.
    room: Set,
    /// False eyes that the opponent has thrown a stone into.
    throw_ins: Set,
    /// False eyes where that could still happen.
    open_flaws: Set,
}

impl<'a> EyeSpace<'a> {
    pub fn new(side: &'a Side<'a>, space: &Set, false_points: &Set) -> Self {
        let flaws = space & false_points;
        Self {
            side,
            room: space - &flaws,
            throw_ins: &flaws & side.prisoners,
            open_flaws: &flaws & side.empty,
        }
    }

    /// 0, 1, or 2 for two and more.
    pub fn eyes(&self) -> usize {
        let prisoners = (&self.room & self.side.prisoners).len();
        if prisoners >= 8
            || self.is_roomy()
            || self.room.iter().any(|cell| self.splits_at(cell) || self.has_miai_at(cell))
            || self.capture_leaves_two_eyes()
        {
            2
        } else {
            usize::from(prisoners >= 5 || self.room.iter().any(|cell| self.cost(cell) <= 1))
        }
    }

    /// The moves that it takes to shield `cell` from the outside and from the false eyes.
    fn cost(&self, cell: Cell) -> usize {
        let to_block = |neighbour| {
            let inside = self.room.contains(neighbour);
            if self.side.empty.contains(neighbour) {
                usize::from(!inside || self.throw_ins.degree(neighbour) > 0)
            } else if self.throw_ins.contains(neighbour) {
                HOPELESS
            } else if inside && self.side.prisoners.contains(neighbour) {
                // A stone that is joined to a throw-in, or can be in two ways, cannot be cut off.
                match (self.throw_ins.degree(neighbour), self.open_flaws.degree(neighbour)) {
                    (0, ways @ (0 | 1)) => ways,
                    _ => HOPELESS,
                }
            } else {
                0
            }
        };
        self.side.diagram.shape.neighbours(cell).into_iter().map(to_block).sum()
    }

    /// Whether it is too large to be reduced to one eye.
    fn is_roomy(&self) -> bool {
        let (mut worth, mut breadth) = (0, 0);
        for cell in self.room.iter() {
            let degree = self.room.degree(cell);
            let is_invaded = self.side.prisoners.contains(cell) && degree >= 2;
            worth += 1 - self.cost(cell).min(2) as isize - isize::from(is_invaded);
            if self.side.empty.contains(cell) {
                breadth += degree.saturating_sub(2);
            }
        }
        worth >= 6 || breadth >= 6
    }

    /// For each part that stones on `walls` leave, its points that cost at most `allowance`.
    fn eye_points(&self, walls: &[Cell], allowance: usize) -> Vec<usize> {
        let rest = self.room.without(walls.iter().copied());
        rest.pieces().map(|part| part.iter().filter(|&cell| self.cost(cell) <= allowance).count()).collect()
    }

    /// Whether a stone on `cell` makes two eyes.
    fn splits_at(&self, cell: Cell) -> bool {
        // The stone may block a throw-in at the same time.
        let allowance = usize::from(self.throw_ins.degree(cell) == 1);
        self.side.can_play(cell) && at_least(&self.eye_points(&[cell], allowance), 1) >= 2
    }

    /// Whether `cell` and a neighbour form a waist across the space, as in the rectangular six.
    fn has_miai_at(&self, cell: Cell) -> bool {
        let diagram = self.side.diagram;
        let neighbours = diagram.shape.neighbours(cell);
        let is_central =
            |cell| self.room.contains(cell) && self.room.degree(cell) >= 3 && self.cost(cell) <= 1;
        let is_partner = |partner| {
            let is_free = self.side.empty.contains(partner);
            let parts = self.eye_points(&[cell, partner], 0);
            (is_free || (&self.room & self.side.empty).degree(partner) > 1)
                && at_least(&parts, 1) >= 2
                && at_least(&parts, 2) >= if is_free { 1 } else { 2 }
        };
        is_central(cell)
            && neighbours.iter().all(|&neighbour| diagram.colours[neighbour] != EDGE)
            && self.side.can_play(cell)
            && neighbours.into_iter().any(|partner| is_central(partner) && is_partner(partner))
    }

    /// Whether taking the dead stones leaves a living shape, whichever of their own eyes they keep.
    fn capture_leaves_two_eyes(&self) -> bool {
        let prisoners = &self.room & self.side.prisoners;
        let closed = (&self.room - &prisoners).filter(|cell| !self.side.can_play(cell));
        let whole = &prisoners | &closed;
        let lives = |shape: &Set| {
            let parts = shape.pieces().count();
            let is_vital =
                |&cell: &Cell| shape.degree(cell) >= 3 || shape.without([cell]).pieces().count() > parts;
            let vital_points = shape.iter().filter(is_vital).count() + usize::from(shape.len() >= 7);
            parts + vital_points / 2 >= 2 + self.throw_ins.len()
        };
        !prisoners.is_empty() && lives(&whole) && closed.iter().all(|cell| lives(&whole.without([cell])))
    }
}

fn at_least(counts: &[usize], least: usize) -> usize {
    counts.iter().filter(|&&count| count >= least).count()
}
