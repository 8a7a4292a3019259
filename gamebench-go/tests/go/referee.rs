//! Life and death in one eye space, by a search that shares nothing with the scorer's.

use std::collections::HashMap;

use crate::textbook::{Shape, Spot, beside};

/// The attacker's stones, the defender's, the point banned by ko, and the outside liberties.
pub type Stones = (u8, u8, u8, u8);

/// A plain search of one eye space inside one chain, to tell the right answer. Points are bits.
pub struct Referee {
    neighbours: Vec<u8>,
    /// The points next to the chain.
    rim: u8,
    /// By the stones, whether the attacker is to move, and the stone that the defender is after, if any.
    known: HashMap<(Stones, bool, u8), bool>,
}

impl Referee {
    pub fn new(space: &Shape, group: &Shape) -> Self {
        let bits = |holds: &dyn Fn(Spot) -> bool| {
            space.iter().enumerate().map(|(i, &spot)| u8::from(holds(spot)) << i).sum::<u8>()
        };
        Self {
            neighbours: space.iter().map(|&spot| bits(&|other| beside(spot).contains(&other))).collect(),
            rim: bits(&|spot| beside(spot).iter().any(|next| group.contains(next))),
            known: HashMap::new(),
        }
    }

    fn around(&self, set: u8) -> u8 {
        self.neighbours.iter().enumerate().fold(0, |all, (i, &one)| all | (one * (set >> i & 1)))
    }

    fn spread(&self, seeds: u8, within: u8) -> u8 {
        let wider = (seeds | self.around(seeds)) & within;
        if wider == seeds { seeds } else { self.spread(wider, within) }
    }

    /// The stones that keep a liberty, and whether the chain around the space does.
    pub fn breathing(&self, own: u8, theirs: u8, is_defender: bool, outside: u8) -> (u8, bool) {
        let empty = ((1 << self.neighbours.len()) - 1) & !own & !theirs;
        let joined = if is_defender { self.spread(own & self.rim, own) } else { 0 };
        let stands = !is_defender || outside > 0 || (self.rim | self.around(joined)) & empty != 0;
        (self.spread(self.around(empty) & own, own) | joined, stands)
    }

    pub fn dies(&mut self, stones: Stones, attacks: bool) -> bool {
        if let Some(&answer) = self.known.get(&(stones, attacks, 0)) {
            return answer;
        }
        self.known.insert((stones, attacks, 0), false);
        let answer = self.successors(stones, attacks).is_none_or(|after| {
            after.into_iter().any(|next| self.dies(next, !attacks) == attacks) == attacks
        });
        self.known.insert((stones, attacks, 0), answer);
        answer
    }

    /// Whether the defender can capture the stone on `prey`, and live.
    pub fn clears(&mut self, stones: Stones, attacks: bool, prey: u8) -> bool {
        if stones.0 & prey == 0 {
            return !self.dies(stones, attacks);
        }
        if let Some(&answer) = self.known.get(&(stones, attacks, prey)) {
            return answer;
        }
        self.known.insert((stones, attacks, prey), false);
        let answer = self.successors(stones, attacks).is_some_and(|mut after| {
            // Now it is the attacker who may wait.
            after.retain(|&next| next != stones);
            after.extend(attacks.then_some((stones.0, stones.1, 0, stones.3)));
            after.into_iter().any(|next| self.clears(next, !attacks, prey) != attacks) != attacks
        });
        self.known.insert((stones, attacks, prey), answer);
        answer
    }

    /// `None` if the chain can be captured at once.
    fn successors(&self, (attacker, defender, ko, outside): Stones, attacks: bool) -> Option<Vec<Stones>> {
        let mut after = Vec::new();
        after.extend((!attacks || ko != 0).then_some((attacker, defender, 0, outside)));
        if attacks && outside > 0 {
            after.push((attacker, defender, 0, outside - 1));
        }
        let (own, theirs) = if attacks { (attacker, defender) } else { (defender, attacker) };
        let mut is_captured = attacks && outside == 1 && !self.breathing(defender, attacker, true, 0).1;
        for stone in (0..self.neighbours.len()).map(|i| 1 << i).filter(|bit| (own | theirs | ko) & bit == 0) {
            let (left, stands) = self.breathing(theirs, own | stone, attacks, outside);
            is_captured |= !stands;
            if self.breathing(own | stone, left, !attacks, outside) == (own | stone, true) {
                let taken = theirs ^ left;
                let is_alone = self.around(stone) & !theirs == 0 && (attacks || self.rim & stone == 0);
                let ko = if is_alone && taken.count_ones() == 1 { taken } else { 0 };
                after.push(if attacks {
                    (own | stone, left, ko, outside)
                } else {
                    (left, own | stone, ko, outside)
                });
            }
        }
        (!is_captured).then_some(after)
    }
}
