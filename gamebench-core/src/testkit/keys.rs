//! Checks that keys are equal exactly where positions are.
//!
//! Two positions count as the same if they look alike and the same random games go alike from both.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::cursor::{Cursor, Snapshot, digest, replay};
use super::failure::{Checked, Fault, Rule};
use super::text::Presentation;
use crate::Rng;
use crate::rules::{Board, Key, MAX_PLY, Outcome, Player, Value};

/// Fewer transpositions than this decide nothing.
const ENOUGH_TRANSPOSITIONS: usize = 12;
const GAMES_TO_TELL_APART: usize = 8;

/// The game under test.
pub(super) struct Subject<B: Board> {
    pub start: B,
    pub key_has_history: bool,
    pub presentation: Option<Presentation<B>>,
}

/// A position that was seen, as the end of a chain of moves.
#[derive(Clone, Copy)]
struct Sighting {
    last_link: Option<usize>,
    behaviour: (Option<Player>, u64, Option<Value>),
}

pub(super) struct Keys<M> {
    sightings: FxHashMap<Key, Sighting>,
    /// Each move seen, with the link before it.
    links: Vec<(Option<usize>, M)>,
    /// The links of the cursor's line.
    trail: Vec<usize>,
    plies_left: usize,
    agreeing: usize,
    disagreeing: usize,
    pub warnings: BTreeSet<&'static str>,
}

enum Likeness {
    Same,
    /// One is drawn sooner, as by repetition.
    DrawnApart,
    Different(String),
}

impl<M: Copy + Eq + std::hash::Hash + std::fmt::Debug> Keys<M> {
    pub fn new(plies: usize) -> Self {
        Self {
            sightings: FxHashMap::default(),
            links: Vec::new(),
            trail: Vec::new(),
            plies_left: plies,
            agreeing: 0,
            disagreeing: 0,
            warnings: BTreeSet::new(),
        }
    }

    /// Compares the cursor's position with any earlier one of its key. Every position before it on the
    /// cursor's line must have been passed here.
    pub fn check_distinct<B: Board<Move = M>>(
        &mut self,
        game: &Subject<B>,
        cursor: &Cursor<B>,
        now: &Snapshot<M>,
        rng: &mut Rng,
    ) -> Checked<M> {
        self.trail.truncate(cursor.line.len().saturating_sub(1));
        if let Some(&mv) = cursor.line.last() {
            self.links.push((self.trail.last().copied(), mv));
            self.trail.push(self.links.len() - 1);
        }
        let Some(key) = now.key else { return Ok(()) };
        let sighting = Sighting {
            last_link: self.trail.last().copied(),
            behaviour: (now.next, digest(&now.moves), now.value),
        };
        let earlier = *self.sightings.entry(key).or_insert(sighting);
        let is_alike = earlier.behaviour == sighting.behaviour;
        if earlier.last_link == sighting.last_link || (is_alike && self.plies_left == 0) {
            return Ok(());
        }
        let links = std::iter::successors(earlier.last_link, |&link| self.links[link].0);
        let mut line: Vec<M> = links.map(|link| self.links[link].1).collect();
        line.reverse();
        let Some(other) = (line != cursor.line).then(|| replay(&game.start, &line)).flatten() else {
            return Ok(());
        };
        match self.likeness(game, &cursor.board, &other, if is_alike { 1 } else { GAMES_TO_TELL_APART }, rng)
        {
            Likeness::Different(how) => {
                let problem = format!("two positions have the key {key:#x}, but {how}");
                return Err(Fault { rule: Rule::KeysDiffer, problem, other_line: Some(line) });
            }
            Likeness::DrawnApart if other.history().is_none() => self.warnings.insert(
                "positions with one key are drawn at different times. If that is by repetition or a move \
                 limit, keep a History, so that the engines allow for it",
            ),
            Likeness::Same if !is_alike => {
                self.warnings.insert("positions with one key have different heuristic values")
            }
            Likeness::Same | Likeness::DrawnApart => false,
        };
        Ok(())
    }

    /// Tries the cursor's last moves in another order. Some positions are alike without being equal, so
    /// it fails only if the keys differ in most cases.
    pub fn check_transposition<B: Board<Move = M>>(
        &mut self,
        game: &Subject<B>,
        cursor: &Cursor<B>,
        rng: &mut Rng,
    ) -> Checked<M> {
        let (length, key) = (cursor.line.len(), cursor.board.key());
        // Two rolls may leave the same moves, and still be different positions.
        if game.key_has_history || B::HAS_CHANCE || key.is_none() || length < 3 || self.plies_left == 0 {
            return Ok(());
        }
        let mut line = cursor.line.clone();
        line.swap(length - 1, length - 3);
        let Some(other) = (line != cursor.line).then(|| replay(&game.start, &line)).flatten() else {
            return Ok(());
        };
        if other.is_end_position() || other.heuristic_value() != cursor.board.heuristic_value() {
            return Ok(());
        }
        if other.key() == key {
            self.agreeing += 1;
        } else if let Likeness::Same = self.likeness(game, &cursor.board, &other, GAMES_TO_TELL_APART, rng) {
            self.disagreeing += 1;
            if self.disagreeing >= ENOUGH_TRANSPOSITIONS.max(self.agreeing) {
                let problem =
                    "two orders of the same moves lead to the same position, but to different keys".into();
                return Err(Fault { rule: Rule::KeysAgree, problem, other_line: Some(line) });
            }
            if game.presentation.as_ref().is_some_and(|shown| (shown.picture)(&other).is_some()) {
                self.warnings.insert("some positions that look and play alike have different keys");
            }
        }
        Ok(())
    }

    fn likeness<B: Board<Move = M>>(
        &mut self,
        game: &Subject<B>,
        one: &B,
        other: &B,
        games: usize,
        rng: &mut Rng,
    ) -> Likeness {
        if game.presentation.as_ref().is_some_and(|shown| (shown.picture)(one) != (shown.picture)(other)) {
            return Likeness::Different("they look different".into());
        }
        for _ in 0..games {
            let (mut boards, mut line) = ([one.clone(), other.clone()], Vec::new());
            while line.len() < MAX_PLY {
                self.plies_left = self.plies_left.saturating_sub(1);
                let [first, second] = boards.each_ref().map(Snapshot::of_rules);
                match (first.difference(&second), first.result, second.result) {
                    (None, ..) => {}
                    (_, Some((Outcome::Draw, _)), None) | (_, None, Some((Outcome::Draw, _))) => {
                        return Likeness::DrawnApart;
                    }
                    (Some(how), ..) if line.is_empty() => {
                        return Likeness::Different(format!("the first has {how}"));
                    }
                    (Some(how), ..) => {
                        return Likeness::Different(format!("after {line:?} the first has {how}"));
                    }
                }
                let Some(mv) = rng.choice(first.moves) else { break };
                boards.iter_mut().for_each(|board| board.do_move(mv));
                line.push(mv);
            }
        }
        Likeness::Same
    }
}
