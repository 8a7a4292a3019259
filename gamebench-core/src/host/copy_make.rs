//! A board for a game that would rather be copied than take a move back.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Deref;

use super::appearance::{Appearance, Look};
use crate::rules::{
    BitPlanes, Board, DrawRule, History, Key, Layout, MoveList, Notation, Outcome, Planes, Player, Tactics,
    Value,
};

/// The rules of a game that only copies and plays. [`CopyMake`] makes a [`Board`] of it, and has an
/// example. Each method is as its namesake there.
pub trait State: Clone {
    /// When the game is drawn by repetition or a move limit. Repetition needs a [`key`](Self::key).
    const DRAW_RULE: Option<DrawRule> = None;

    /// Whether some positions have [`chances`](Self::chances).
    const HAS_CHANCE: bool = false;

    /// A move, which is written as it displays.
    type Move: Copy + Eq + Hash + Debug + Display + Send + Sync;

    /// The side to move.
    fn next_player(&self) -> Player;

    /// Every legal move.
    fn valid_moves(&self) -> MoveList<Self::Move>;

    /// Plays a legal move.
    fn do_move(&mut self, mv: Self::Move);

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// Where chance moves, each valid move with its probability.
    fn chances(&self) -> Option<MoveList<(Self::Move, f64)>> {
        None
    }

    /// An estimate for `First`.
    fn heuristic_value(&self) -> Value {
        0
    }

    /// Identifies the position.
    fn key(&self) -> Option<Key> {
        None
    }

    /// Whether no position from before `mv` can come again, which starts the count of quiet plies afresh.
    fn is_irreversible(&self, _mv: Self::Move) -> bool {
        false
    }

    /// What is known without a search.
    fn tactics(&self) -> Tactics {
        Tactics::Unknown
    }

    /// How the position looks.
    fn look(&self) -> Look {
        Look::default()
    }

    /// For learning, as in [`Planes`]. The default has no cell.
    fn layout(&self) -> Layout {
        Layout::new(0, 0, 0)
    }

    /// Sets the bits of this position.
    fn planes(&self, _planes: &mut BitPlanes) {}

    /// Marks what is hard to see from near by.
    fn hints(&self, _hints: &mut BitPlanes) {}
}

/// A [`Board`] that keeps a copy of each earlier [`State`], and so needs no `undo_move`.
///
/// ```
/// use gamebench_core::host::{CopyMake, State};
/// use gamebench_core::{MoveList, Outcome, Player, testkit};
///
/// /// Whoever counts to ten wins.
/// #[derive(Clone)]
/// struct Count(u8, Player);
///
/// impl State for Count {
///     type Move = u8;
///
///     fn next_player(&self) -> Player {
///         self.1
///     }
///     fn valid_moves(&self) -> MoveList<u8> {
///         (self.0 + 1..=self.0 + 2).collect()
///     }
///     fn do_move(&mut self, number: u8) {
///         *self = Count(number, self.1.opponent());
///     }
///     fn outcome(&self) -> Option<Outcome> {
///         (self.0 >= 10).then_some(Outcome::Win(self.1.opponent()))
///     }
/// }
///
/// testkit::check_game(&CopyMake::new(Count(0, Player::First)));
/// ```
#[derive(Clone, Debug)]
pub struct CopyMake<S> {
    now: S,
    earlier: Vec<S>,
    history: Option<History>,
}

impl<S: State> CopyMake<S> {
    /// A board that starts from `state`.
    pub fn new(state: S) -> Self {
        let history = S::DRAW_RULE.map(|rule| History::new(rule, state.key().unwrap_or(0), 0));
        Self { now: state, earlier: Vec::new(), history }
    }
}

impl<S> Deref for CopyMake<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.now
    }
}

macro_rules! forward {
    ($($method:ident -> $answer:ty),*) => {
        $(#[inline(always)]
        fn $method(&self) -> $answer {
            self.now.$method()
        })*
    };
}

impl<S: State> Board for CopyMake<S> {
    type Move = S::Move;

    const HAS_CHANCE: bool = S::HAS_CHANCE;

    forward!(next_player -> Player, valid_moves -> MoveList<S::Move>, heuristic_value -> Value);
    forward!(key -> Option<Key>, tactics -> Tactics, chances -> Option<MoveList<(S::Move, f64)>>);

    #[inline(always)]
    fn do_move(&mut self, mv: S::Move) {
        let is_irreversible = self.now.is_irreversible(mv);
        self.earlier.push(self.now.clone());
        self.now.do_move(mv);
        // Without a key, no two positions are alike.
        let key = || self.now.key().unwrap_or(self.earlier.len() as Key);
        self.history.iter_mut().for_each(|history| history.push(key(), is_irreversible));
    }
    #[inline(always)]
    fn undo_move(&mut self, _mv: S::Move) {
        self.earlier.pop().into_iter().for_each(|before| self.now = before);
        self.history.iter_mut().for_each(History::pop);
    }
    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.now.outcome() == Some(Outcome::Win(player)))
    }
    #[inline(always)]
    fn is_end_position(&self) -> bool {
        self.now.outcome().is_some() || self.history().is_some_and(|history| history.draw().is_some())
    }
    #[inline(always)]
    fn history(&self) -> Option<&History> {
        S::DRAW_RULE.and(self.history.as_ref())
    }
}

impl<S: State> Notation for CopyMake<S> {
    fn format_move(&self, mv: S::Move) -> String {
        mv.to_string()
    }
}

impl<S: State> Planes for CopyMake<S> {
    forward!(layout -> Layout);

    #[inline(always)]
    fn planes(&self, planes: &mut BitPlanes) {
        self.now.planes(planes);
    }
    /// One copy is cheaper than playing the move and taking it back.
    #[inline(always)]
    fn planes_after(&self, mv: S::Move, planes: &mut BitPlanes) -> Option<Player> {
        let mut after = self.now.clone();
        after.do_move(mv);
        planes.clear();
        after.planes(planes);
        Some(after.next_player())
    }
    #[inline(always)]
    fn hints(&self, hints: &mut BitPlanes) {
        self.now.hints(hints);
    }
}

impl<S: State> Appearance for CopyMake<S> {
    forward!(look -> Look);
}
