//! What a stone would do to the chains around it.

use arrayvec::ArrayVec;

use crate::cells::{Cell, Colour, EDGE, EMPTY, NOWHERE, other};
use crate::chains::Chains;
use crate::liberties::Liberties;

/// The largest shape that can be given up and still leave the captor only one eye.
const MAX_NAKADE: usize = 6;

/// The chain that a stone would become part of, before any capture.
pub(super) struct Joined {
    cell: Cell,
    /// The chains that it joins, each once, and [`NOWHERE`] in the other places.
    heads: [Cell; 4],
    pub liberties: Liberties,
}

impl Chains {
    /// Whether only `colour` borders the empty `cell`, and the opponent does not hold the diagonals.
    #[inline(always)]
    pub(super) fn is_eye(&self, cell: Cell, colour: Colour) -> bool {
        self.is_surrounded(cell, colour) && !self.is_false(cell, colour)
    }

    /// Whether the empty `cell` would be an eye if `colour` took the empty points next to it.
    #[inline(always)]
    pub(super) fn would_be_eye(&self, cell: Cell, colour: Colour) -> bool {
        !self.touches(cell, other(colour)) && !self.is_false(cell, colour)
    }

    #[inline(always)]
    pub(super) fn is_surrounded(&self, cell: Cell, colour: Colour) -> bool {
        self.shape.neighbours(cell).into_iter().fold(colour, |all, neighbour| all & self.colour(neighbour))
            != 0
    }

    #[inline(always)]
    pub(super) fn is_false(&self, cell: Cell, colour: Colour) -> bool {
        let (mut enemies, mut on_edge) = (0, false);
        for diagonal in self.shape.diagonals(cell) {
            enemies += u8::from(self.colour(diagonal) == other(colour));
            on_edge |= self.colour(diagonal) == EDGE;
        }
        enemies + u8::from(on_edge) >= 2
    }

    #[inline(always)]
    pub(super) fn touches(&self, cell: Cell, colour: Colour) -> bool {
        self.shape
            .neighbours(cell)
            .into_iter()
            .fold(false, |any, neighbour| any | (self.colour(neighbour) == colour))
    }

    #[inline(always)]
    pub(super) fn captures(&self, cell: Cell, colour: Colour) -> bool {
        let is_victim = |neighbour| (self.colour(neighbour) == other(colour)) & self.in_atari(neighbour);
        self.shape.neighbours(cell).into_iter().fold(false, |any, neighbour| any | is_victim(neighbour))
    }

    #[inline(always)]
    pub(super) fn joined(&self, cell: Cell, colour: Colour) -> Joined {
        let mut joined = Joined { cell, heads: [NOWHERE; 4], liberties: self.liberties(cell) };
        for (i, neighbour) in self.shape.neighbours(cell).into_iter().enumerate() {
            let (head, is_friend) = (self.head(neighbour), self.colour(neighbour) == colour);
            let is_new = is_friend & !joined.includes(head);
            joined.heads[i] = if is_new { head } else { NOWHERE };
            joined.liberties +=
                self.liberties(neighbour).only_if(is_new) - Liberties::at(cell).only_if(is_friend);
        }
        joined
    }

    /// Whether a stone on the empty `cell` would capture nothing and have at most one liberty.
    #[inline(always)]
    pub(super) fn is_self_atari(&self, cell: Cell, colour: Colour) -> bool {
        self.liberties(cell).contacts() < 2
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
    pub(super) fn two_liberties(&self, stone: Cell) -> Option<[Cell; 2]> {
        // Two liberties seldom have more contacts, and most chains are spared the walk.
        if self.liberties(stone).contacts() > 6 {
            return None;
        }
        let first =
            self.stones(stone).map(|stone| self.a_liberty_of(stone)).find(|&liberty| liberty != NOWHERE)?;
        let rest = self.liberties_besides(stone, first);
        (rest.at_most_one() && rest != Liberties::NONE).then(|| [first, rest.only()])
    }

    /// An empty neighbour of `stone`, or [`NOWHERE`].
    #[inline(always)]
    pub(super) fn a_liberty_of(&self, stone: Cell) -> Cell {
        let neighbours = self.shape.neighbours(stone).into_iter();
        neighbours.fold(NOWHERE, |found, cell| if self.colour(cell) == EMPTY { cell } else { found })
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
            for neighbour in self.shape.neighbours(stone) {
                if (self.colour(neighbour) == enemy) & self.in_atari(neighbour) {
                    found(self.liberties(neighbour).only());
                }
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
        if size > MAX_NAKADE || last == NOWHERE || !self.touches(last, other(colour)) {
            return false;
        }
        let stones: ArrayVec<Cell, MAX_NAKADE> =
            heads().flat_map(|head| self.stones(head)).chain([cell]).collect();
        let is_short = |enemy| {
            let outside = self.liberties_besides(enemy, cell) + self.liberties_besides(enemy, last);
            (outside - self.liberties(enemy)).at_most_one()
        };
        let mut around = stones.iter().flat_map(|&stone| self.shape.neighbours(stone));
        self.is_one_eye(&stones) && around.all(|cell| self.colour(cell) != other(colour) || is_short(cell))
    }

    /// Whether a space of these connected points can be kept to one eye.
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
            for next in self.shape.neighbours(cell) {
                match self.colour(next) {
                    EMPTY if !space.contains(&next) => space.try_push(next).ok()?,
                    colour if colour == other(owner) => return None,
                    _ => {}
                }
            }
        }
        let centre = space.iter().copied().max_by_key(|&cell| self.liberties(cell).contacts())?;
        (space.len() >= 3 && self.is_one_eye(&space)).then_some(centre)
    }

    /// Whether the chain at `stone`, which is in atari, is caught in a ladder if it runs. It plays
    /// on this board, and follows only the more promising atari at each step.
    pub(super) fn is_caught_running(&mut self, stone: Cell) -> bool {
        let colour = self.colour(stone);
        loop {
            let way_out = self.liberties(stone).only();
            if self.is_suicide(way_out, colour) {
                return true;
            }
            self.play(way_out, colour, |_| ());
            if self.in_atari(stone) {
                return true;
            }
            let Some([one, another]) = self.two_liberties(stone) else { return false };
            let holds = |chase, run| {
                !self.is_self_atari(chase, other(colour)) && !self.gains_liberties(colour, run, chase)
            };
            let Some(chase) =
                [(one, another), (another, one)].into_iter().find(|&(chase, run)| holds(chase, run))
            else {
                return false;
            };
            self.play(chase.0, other(colour), |_| ());
            if !self.in_atari(stone) || self.captures(way_out, colour) {
                return false;
            }
        }
    }
}

impl Joined {
    #[inline(always)]
    fn includes(&self, head: Cell) -> bool {
        self.heads.into_iter().fold(false, |any, own| any | (own == head))
    }

    #[inline(always)]
    fn liberties_besides(&self, chains: &Chains, liberty: Cell) -> Liberties {
        let is_member = |cell| (cell == self.cell) | (self.includes(chains.head(cell)));
        let neighbours = chains.shape.neighbours(liberty).into_iter();
        neighbours.fold(self.liberties, |rest, cell| rest - Liberties::at(liberty).only_if(is_member(cell)))
    }
}
