//! What a stone would do to the chains around it.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::cells::{Cell, Colour, EDGE, NOWHERE, other};
use crate::chains::Chains;
use crate::liberties::Liberties;
use crate::ring::{each_side, sides};

/// The largest shape that can be given up and still leave the captor only one eye.
const MAX_NAKADE: usize = 6;

/// Two liberties seldom have more contacts than this, so most chains need no closer look.
pub(super) const FEW_CONTACTS: u32 = 6;

/// The chain that a stone would become part of, before any capture.
pub(super) struct Joined {
    cell: Cell,
    /// The chains that it joins, each once, and [`NOWHERE`] in the other places.
    heads: [Cell; 4],
    pub liberties: Liberties,
}

impl Chains {
    /// Whether `colour` should leave the empty `cell` alone: it is an eye, or a false one whose chains
    /// would gain nothing from connecting, which a seki may depend on.
    #[inline(always)]
    pub(super) fn is_precious(&self, cell: Cell, colour: Colour) -> bool {
        let has_two = |next| self.colour(next) == EDGE || self.two_liberties(next).is_some();
        let ring = self.ring(cell);
        ring.is_surrounded(colour)
            && (!ring.is_false(colour) || self.shape.neighbours(cell).into_iter().all(has_two))
    }

    /// Whether a stone on the empty `cell` would finish an eye next to it.
    #[inline(always)]
    pub(super) fn makes_eye(&self, cell: Cell, colour: Colour) -> bool {
        let neighbours = self.shape.neighbours(cell);
        self.ring(cell).empty()
            & sides(
                #[inline(always)]
                |side| self.ring(neighbours[side]).is_almost_eye(colour),
            )
            != 0
    }

    #[inline(always)]
    fn captures(&self, cell: Cell, colour: Colour) -> bool {
        self.ring(cell).stones(other(colour)) & self.ataris(cell) != 0
    }

    #[inline(always)]
    pub(super) fn joined(&self, cell: Cell, colour: Colour) -> Joined {
        let mut joined = Joined { cell, heads: [NOWHERE; 4], liberties: self.liberties(cell) };
        let (friends, neighbours) = (self.ring(cell).stones(colour), self.shape.neighbours(cell));
        for (side, neighbour) in neighbours.into_iter().enumerate() {
            let (head, is_friend) = (self.head(neighbour), friends >> side & 1 == 1);
            let is_new = is_friend & !joined.includes(head);
            joined.heads[side] = select_unpredictable(is_new, head, NOWHERE);
            joined.liberties +=
                self.liberties(neighbour).only_if(is_new) - Liberties::at(cell).only_if(is_friend);
        }
        joined
    }

    /// Whether a stone on the empty `cell` would capture nothing and have at most one liberty.
    #[inline(always)]
    pub(super) fn is_self_atari(&self, cell: Cell, colour: Colour) -> bool {
        self.ring(cell).is_cramped()
            && self.joined(cell, colour).liberties.at_most_one()
            && !self.captures(cell, colour)
    }

    /// The liberties of the chain at `stone`, leaving out the empty point `cell`.
    #[inline(always)]
    fn liberties_besides(&self, stone: Cell, cell: Cell) -> Liberties {
        let head = self.head(stone);
        let contact = |neighbour| Liberties::at(cell).only_if(self.head(neighbour) == head);
        self.shape
            .neighbours(cell)
            .into_iter()
            .fold(self.liberties(stone), |rest, neighbour| rest - contact(neighbour))
    }

    /// The liberties of the chain at `stone`, if it has exactly two.
    #[inline(always)]
    pub(crate) fn two_liberties(&self, stone: Cell) -> Option<[Cell; 2]> {
        if self.liberties(stone).contacts() > FEW_CONTACTS {
            return None;
        }
        let first = self.a_liberty_of(self.stones(stone).find(|&stone| self.ring(stone).empty() != 0)?);
        let rest = self.liberties_besides(stone, first);
        (rest.at_most_one() && rest != Liberties::NONE).then(|| [first, rest.only()])
    }

    /// An empty neighbour of `cell`, or [`NOWHERE`].
    #[inline(always)]
    pub(super) fn a_liberty_of(&self, cell: Cell) -> Cell {
        let [north, west, east, south] = self.shape.neighbours(cell);
        [north, west, east, south, NOWHERE][(self.ring(cell).empty() | 1 << 4).trailing_zeros() as usize]
    }

    /// Whether playing on one of a chain's two liberties would give it three or more.
    #[inline(always)]
    pub(super) fn gains_liberties(&self, colour: Colour, played: Cell, kept: Cell) -> bool {
        !self.joined(played, colour).liberties_besides(self, kept).at_most_one()
    }

    /// Tells `found` of each point where a neighbour of the chain at `stone` can be captured.
    #[inline(always)]
    pub(super) fn counter_captures(&self, stone: Cell, mut found: impl FnMut(Cell)) {
        let enemy = other(self.colour(stone));
        for stone in self.stones(stone) {
            for side in each_side(self.ring(stone).stones(enemy) & self.ataris(stone)) {
                found(self.liberties(self.shape.neighbours(stone)[side]).only());
            }
        }
    }

    /// Whether a self-atari on `cell` gives up stones to some purpose: a single one, or a shape inside
    /// an enemy that is short of liberties itself and would get only one eye from it. Any other
    /// would lose a seki.
    #[inline]
    pub(super) fn is_sacrifice(&self, cell: Cell, colour: Colour) -> bool {
        let joined = self.joined(cell, colour);
        let heads = || joined.heads.into_iter().filter(|&head| head != NOWHERE);
        let size = 1 + heads().map(|head| self.size(head)).sum::<usize>();
        let last = joined.liberties.only();
        if size == 1 {
            return true;
        }
        if size > MAX_NAKADE || last == NOWHERE || self.ring(last).stones(other(colour)) == 0 {
            return false;
        }
        let stones: ArrayVec<Cell, MAX_NAKADE> =
            heads().flat_map(|head| self.stones(head)).chain([cell]).collect();
        let is_short = |enemy| {
            let outside = self.liberties_besides(enemy, cell) + self.liberties_besides(enemy, last)
                - self.liberties(enemy);
            outside == Liberties::NONE
                || (outside.at_most_one() && !self.ring(outside.only()).is_surrounded(other(colour)))
        };
        let mut around = stones.iter().flat_map(|&stone| self.shape.neighbours(stone));
        self.is_one_eye(&stones) && around.all(|cell| self.colour(cell) != other(colour) || is_short(cell))
    }

    /// Whether a space of these connected points can be kept to one eye: one of them touches all the
    /// others, but for the far corner of a square.
    #[inline]
    fn is_one_eye(&self, cells: &[Cell]) -> bool {
        let degree =
            |&cell: &Cell| self.shape.neighbours(cell).iter().filter(|next| cells.contains(next)).count();
        let (most, total) =
            cells.iter().map(degree).fold((0, 0), |(most, total), one| (one.max(most), total + one));
        let has_square = total >= 2 * cells.len();
        most + 1 + usize::from(has_square) >= cells.len()
    }

    /// The point that decides between one eye and two in the empty space at `start`, if that is small
    /// and only `owner` borders it.
    #[inline]
    pub(super) fn vital_point(&self, start: Cell, owner: Colour) -> Option<Cell> {
        let mut space = ArrayVec::<Cell, MAX_NAKADE>::new();
        space.push(start);
        let mut done = 0;
        while let Some(&cell) = space.get(done) {
            done += 1;
            if self.ring(cell).stones(other(owner)) != 0 {
                return None;
            }
            for next in each_side(self.ring(cell).empty()).map(|side| self.shape.neighbours(cell)[side]) {
                if !space.contains(&next) {
                    space.try_push(next).ok()?;
                }
            }
        }
        let centre = space.iter().copied().max_by_key(|&cell| self.liberties(cell).contacts())?;
        (space.len() >= 3 && self.is_one_eye(&space)).then_some(centre)
    }

    /// Whether the chain at `stone`, which is in atari, is caught in a ladder if it runs. It plays
    /// on this board, and follows only the first atari that holds at each step.
    pub(super) fn is_caught_running(&mut self, stone: Cell) -> bool {
        let colour = self.colour(stone);
        for _ in 0..self.shape.area() {
            let way_out = self.liberties(stone).only();
            if self.is_self_atari(way_out, colour) {
                return true;
            }
            self.play(way_out, colour, |_| ());
            let Some([one, another]) = self.two_liberties(stone) else { return self.in_atari(stone) };
            let holds = |&(chase, run): &_| {
                !self.is_self_atari(chase, other(colour)) && !self.gains_liberties(colour, run, chase)
            };
            let Some((chase, _)) = [(one, another), (another, one)].into_iter().find(holds) else { break };
            self.play(chase, other(colour), |_| ());
            if !self.in_atari(stone) || self.captures(way_out, colour) {
                break;
            }
        }
        false
    }
}

impl Joined {
    #[inline(always)]
    fn includes(&self, head: Cell) -> bool {
        self.heads.into_iter().fold(false, |any, own| any | (own == head))
    }

    #[inline(always)]
    fn liberties_besides(&self, chains: &Chains, liberty: Cell) -> Liberties {
        let is_member = |cell| (cell == self.cell) | self.includes(chains.head(cell));
        let neighbours = chains.shape.neighbours(liberty).into_iter();
        neighbours.fold(self.liberties, |rest, cell| rest - Liberties::at(liberty).only_if(is_member(cell)))
    }
}
