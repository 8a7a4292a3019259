//! Checks a game's planes and its symmetries.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rustc_hash::FxHashMap;

use super::failure::{Failure, Rule};
use crate::Rng;
use crate::rules::{Layout, Planes, Position, Symmetry};

const GAMES: usize = 200;
/// No further game begins once so many moves have been tried.
const MOVES: usize = 300_000;
const MAX_PLIES: usize = 300;
/// The first plies may have rules of their own, and always come from the same few positions.
const OPENING_PLIES: usize = 4;
/// A move that is legal in so many games must have an image that is legal in some.
const COMMON: usize = 50;

type Words = Vec<u64>;

/// Checks the [`Planes`] of the game that starts from `board`.
///
/// # Panics
///
/// With a short move list and what to fix, if [`try_planes`] finds a fault.
#[track_caller]
pub fn check_planes<B: Planes>(board: &B) {
    if let Err(failure) = try_planes(board) {
        panic!("{failure}");
    }
}

/// Checks in seeded random games that the planes show all that affects play, and that the symmetries hold.
///
/// A symmetry that keeps the start is checked exactly, by playing the image of each game. The images of the
/// others may be positions that no game reaches, so the check is only that common moves have legal images.
///
/// # Errors
///
/// The first fault that it finds. A panic in the game's code is one.
pub fn try_planes<B: Planes>(board: &B) -> Result<(), Failure> {
    let mut game = Position::new(board.clone());
    let checked = catch_unwind(AssertUnwindSafe(|| {
        let layout = board.layout().check().map_err(|error| (Rule::Planes, error.to_string()))?;
        Check { layout, offers: FxHashMap::default(), changes: BTreeMap::new(), moves: 0 }.run(&mut game)
    }));
    let checked = checked.unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err((Rule::NoPanic, format!("the game panicked: {}", message.unwrap_or("no message"))))
    });
    let moves = game.moves().iter().map(|mv| format!("{mv:?}")).collect();
    checked.map_err(|(rule, problem)| Failure { rule, problem, moves, other_moves: None })
}

/// What a move does: who makes it, the places that it sets and clears, and whether the turn passes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    mover: u64,
    places: Vec<(usize, bool)>,
    passes_turn: bool,
}

struct Sightings {
    games: usize,
    last_game: usize,
    name: String,
}

struct Check {
    layout: Layout,
    /// The positions that each position seen leads to.
    offers: FxHashMap<Words, Vec<Words>>,
    changes: BTreeMap<Change, Sightings>,
    moves: usize,
}

fn places(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let word = if index + 1 == words.len() { word & !1 } else { word };
        let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

/// A symmetry, with the image of each place.
struct Mapping(Symmetry, Vec<usize>);

impl Mapping {
    fn position(&self, words: &[u64]) -> Words {
        let mut image = vec![0; words.len()];
        places(words).for_each(|place| image[self.1[place] / 64] |= 1 << (self.1[place] % 64));
        image[words.len() - 1] |= words[words.len() - 1] & 1 ^ u64::from(self.0.swaps_players());
        image
    }

    fn change(&self, change: &Change) -> Change {
        let mut places: Vec<_> =
            change.places.iter().map(|&(place, is_set)| (self.1[place], is_set)).collect();
        places.sort_unstable();
        Change { mover: change.mover ^ u64::from(self.0.swaps_players()), places, ..*change }
    }
}

fn sorted(mut positions: Vec<Words>) -> Vec<Words> {
    positions.sort_unstable();
    positions
}

impl Check {
    fn run<B: Planes>(mut self, game: &mut Position<B>) -> Result<(), (Rule, String)> {
        let (start, mut rng) = (game.start().clone(), Rng::with_seed(0));
        let first = self.encode(&start);
        let mappings =
            self.layout.symmetries().iter().map(|&symmetry| Mapping(symmetry, self.layout.images(symmetry)));
        let (exact, others): (Vec<_>, Vec<_>) =
            mappings.partition(|mapping| mapping.position(&first) == first);
        for number in 0..GAMES {
            *game = Position::new(start.clone());
            // The identity is the first, and is left out unless it is the only one.
            self.play(game, &exact[exact.len() - 1 - number % (exact.len() - 1).max(1)], number, &mut rng)?;
            if self.moves > MOVES && number >= exact.len() {
                break;
            }
        }
        *game = Position::new(start);
        for (change, Sightings { games, name, .. }) in
            self.changes.iter().filter(|seen| seen.1.games >= COMMON)
        {
            if let Some(mapping) =
                others.iter().find(|mapping| !self.changes.contains_key(&mapping.change(change)))
            {
                let problem =
                    format!("{name} was legal in {games} games, and its image under {} in none", mapping.0);
                return Err((Rule::Symmetry, problem));
            }
        }
        Ok(())
    }

    /// Plays a random game, and its image beside it.
    fn play<B: Planes>(
        &mut self,
        game: &mut Position<B>,
        mapping: &Mapping,
        number: usize,
        rng: &mut Rng,
    ) -> Result<(), (Rule, String)> {
        let (mut twin, of_hints) = (game.start().clone(), self.layout.of_hints());
        let hint_images = of_hints.images(mapping.0);
        let hints = |board: &B| {
            let mut words = Vec::new();
            of_hints.encode_hints(board, &mut words);
            BTreeSet::from_iter(places(&words))
        };
        let differs =
            |what| (Rule::Symmetry, format!("the image of this game under {} has {what}", mapping.0));
        for ply in 0..MAX_PLIES {
            let board = game.board();
            if board.layout() != self.layout {
                return Err((Rule::Planes, "the layout has changed since the start".into()));
            }
            let result = |board: &B| {
                let is_certain = board.is_end_position() && board.is_result_certain();
                (board.is_end_position(), is_certain.then(|| (board.winner(), board.final_score())))
            };
            if result(board) != result(&twin) {
                return Err(differs("another result"));
            } else if board.is_end_position() {
                break;
            } else if BTreeSet::from_iter(hints(board).iter().map(|&place| hint_images[place]))
                != hints(&twin)
            {
                return Err(differs("other hints"));
            }
            let (moves, twin_moves) = (board.valid_moves(), twin.valid_moves());
            let (children, twin_children) =
                (self.children(board, &moves)?, self.children(&twin, &twin_moves)?);
            let position = self.encode(board);
            if ply >= OPENING_PLIES {
                moves.iter().zip(&children).for_each(|(mv, child)| self.note(&position, child, mv, number));
            }
            let offer = sorted(children.clone());
            if *self.offers.entry(position).or_insert_with(|| offer.clone()) != offer {
                return Err((
                    Rule::Planes,
                    "an earlier position had the same planes, but other moves".into(),
                ));
            }
            let images: Vec<_> = children.iter().map(|child| mapping.position(child)).collect();
            if sorted(images.clone()) != sorted(twin_children.clone()) {
                return Err(differs("other moves"));
            }
            let pick =
                rng.choice(0..moves.len()).ok_or((Rule::HasMove, "there is no valid move".to_owned()))?;
            let twin_pick = twin_children.iter().position(|child| *child == images[pick]);
            twin.do_move(twin_moves[twin_pick.ok_or_else(|| differs("other moves"))?]);
            game.play_unchecked(moves[pick]);
        }
        Ok(())
    }

    fn encode(&self, board: &impl Planes) -> Words {
        let mut words = Vec::new();
        self.layout.encode(board, &mut words);
        words
    }

    /// The position after each move.
    fn children<B: Planes>(&mut self, board: &B, moves: &[B::Move]) -> Result<Vec<Words>, (Rule, String)> {
        let (before, mut board, mut quick) = (self.encode(board), board.clone(), Vec::new());
        self.layout.encode_after(&board, &before, moves, &mut quick);
        self.moves += moves.len();
        let mut seen = FxHashMap::default();
        for (&mv, child) in moves.iter().zip(quick.chunks(before.len())) {
            board.do_move(mv);
            let (played, state) = (self.encode(&board), board.key());
            board.undo_move(mv);
            let (other, other_state) = *seen.entry(child).or_insert((mv, state));
            if self.encode(&board) != before {
                return Err((Rule::Undo, format!("playing and undoing {mv:?} changed the planes")));
            } else if played != child {
                return Err((Rule::Planes, format!("planes_after({mv:?}) differs from playing the move")));
            } else if other_state != state {
                return Err((
                    Rule::Planes,
                    format!("{other:?} and {mv:?} give other positions but the same planes"),
                ));
            }
        }
        Ok(quick.chunks(before.len()).map(Words::from).collect())
    }

    fn note(&mut self, before: &[u64], after: &[u64], mv: &dyn std::fmt::Debug, game: usize) {
        let changed: Words = before.iter().zip(after).map(|(before, after)| before ^ after).collect();
        let change = Change {
            mover: before[before.len() - 1] & 1,
            places: places(&changed)
                .map(|place| (place, after[place / 64] >> (place % 64) & 1 == 1))
                .collect(),
            passes_turn: Layout::next_player(before) != Layout::next_player(after),
        };
        let first = || Sightings { games: 1, last_game: game, name: format!("{mv:?}") };
        let seen = self.changes.entry(change).or_insert_with(first);
        seen.games += usize::from(std::mem::replace(&mut seen.last_game, game) != game);
    }
}
