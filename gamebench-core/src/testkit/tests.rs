//! A game that is right, and the same game broken in one way for each rule.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::*;
use crate::Rng;
use crate::guides::*;
use crate::host::{Appearance, Cell, Grid, Look, Surface};
use crate::rules::{Key, MoveError, MoveList, Notation, Player, Position, Tactics, Value};
use crate::{Board, Heuristic};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    Panics,
    UndoForgetsTurn,
    UndoLeavesHiddenState,
    ClonesShare,
    Stuck,
    ListsTwice,
    AcceptsTakenCards,
    RefusesListed,
    AcceptsAfterTheEnd,
    WinnerTooEarly,
    ScoreForSecond,
    HugeHeuristic,
    InvertedHeuristic,
    HeuristicForMover,
    WideKey,
    KeyLacksOwners,
    KeyHasOrder,
    SolverKeyLacksOwners,
    SharedIndex,
    IllegalSearchMove,
    IllegalForcingMove,
    IllegalRandomMove,
    IllegalThreat,
    IllegalNaturalMove,
    ClearsTheList,
    NullMoveKeepsTurn,
    OmitsSilently,
    OmitsWithoutProof,
    FalseWin,
    TightBounds,
    SolverMovesMissOne,
    WrongPlies,
    FewPriors,
    SpaceInMove,
    ReadsNextCard,
    FewLabels,
}

const CARDS: u8 = 10;

/// The players take turns to pick the cards 0 to 9, and the higher sum wins.
#[derive(Clone)]
struct Cards {
    hands: [u16; 2],
    next: Player,
    picks: Vec<u8>,
    bug: Bug,
    undone: u8,
    shared: Arc<AtomicU8>,
}

impl Cards {
    fn new(bug: Bug) -> Self {
        Self { hands: [0; 2], next: Player::First, picks: Vec::new(), bug, undone: 0, shared: Arc::default() }
    }

    fn taken(&self) -> u16 {
        self.hands[0] | self.hands[1]
    }

    fn free(&self) -> impl Iterator<Item = u8> {
        (0..CARDS).rev().filter(|card| self.taken() >> card & 1 == 0)
    }

    fn lead(&self) -> Value {
        let sum = |hand: u16| (0..CARDS).filter(|card| hand >> card & 1 == 1).map(Value::from).sum::<Value>();
        sum(self.hands[0]) - sum(self.hands[1])
    }

    /// Whether `bug` is present and shows, which it does only once card 7 is taken.
    fn has(&self, bug: Bug) -> bool {
        self.bug == bug && self.taken() >> 7 & 1 == 1
    }
}

impl Board for Cards {
    type Move = u8;
    const KEY_BITS: u32 = 64;
    const MAX_SCORE: Value = 45;
    const MOVE_INDICES: usize = CARDS as usize;

    fn next_player(&self) -> Player {
        self.next
    }
    fn valid_moves(&self) -> MoveList<u8> {
        let twice = self.free().take(self.has(Bug::ListsTwice).into());
        self.free().chain(twice).filter(|_| !self.has(Bug::Stuck)).collect()
    }
    fn do_move(&mut self, card: u8) {
        assert!(!self.has(Bug::Panics) || card != 2, "a two after a seven");
        self.hands[self.next.index()] |= 1 << card;
        self.next = self.next.opponent();
        self.picks.push(card);
        self.shared.fetch_add(1, Relaxed);
    }
    fn undo_move(&mut self, card: u8) {
        self.next = if self.has(Bug::UndoForgetsTurn) { self.next } else { self.next.opponent() };
        self.undone |= u8::from(self.bug == Bug::UndoLeavesHiddenState && self.picks.len() == 1);
        self.hands = self.hands.map(|hand| hand & !(1 << card));
        self.picks.pop();
        self.shared.fetch_sub(1, Relaxed);
    }
    fn winner(&self) -> Option<Player> {
        let is_over = self.is_end_position() || self.has(Bug::WinnerTooEarly);
        Player::BOTH.into_iter().find(|player| is_over && player.sign() * self.lead() > 0)
    }
    fn is_end_position(&self) -> bool {
        self.picks.len() == CARDS.into()
    }
    fn heuristic_value(&self) -> Value {
        match self.bug {
            Bug::HugeHeuristic => 4000 * self.lead(),
            Bug::InvertedHeuristic => -self.lead(),
            Bug::HeuristicForMover => self.next.sign() * self.lead(),
            Bug::ClonesShare => self.shared.load(Relaxed).into(),
            Bug::KeyLacksOwners => 0,
            _ => self.lead() + Value::from(self.picks.len() > 3 && self.undone > 0),
        }
    }
    fn is_valid_move(&self, card: u8) -> bool {
        let is_lax = self.bug == Bug::AcceptsAfterTheEnd && self.is_end_position();
        (self.taken() >> card & 1 == 0 || is_lax || self.has(Bug::AcceptsTakenCards))
            && !self.has(Bug::RefusesListed)
    }
    fn key(&self) -> Option<Key> {
        Some(match self.bug {
            Bug::KeyLacksOwners => self.taken().into(),
            Bug::KeyHasOrder => self.picks.iter().fold(1, |key, &card| key << 4 | Key::from(card)),
            _ => {
                Key::from(self.hands[0]) << if self.has(Bug::WideKey) { 64 } else { 16 }
                    | Key::from(self.hands[1])
            }
        })
    }
    fn solver_key(&self) -> Option<Key> {
        let lead = if self.bug == Bug::SolverKeyLacksOwners { 0 } else { self.lead() };
        Some(((lead + 64) as Key) << 16 | Key::from(self.taken()))
    }
    fn move_index(&self, card: u8) -> usize {
        usize::from(card) >> u8::from(self.has(Bug::SharedIndex))
    }
    fn random_move(&self, _rng: &mut Rng) -> Option<u8> {
        if self.has(Bug::IllegalRandomMove) { Some(7) } else { self.free().next() }
    }
    fn tactics(&self) -> Tactics {
        let (left, lead) = (self.free().count() as u16, self.next.sign() * self.lead());
        let needed = if self.bug == Bug::FalseWin { -8 } else { 0 };
        if lead > needed { Tactics::WinsIn(left) } else { Tactics::Unknown }
    }
    fn final_score(&self) -> Value {
        if self.bug == Bug::ScoreForSecond { -self.lead() } else { self.lead() }
    }
    fn score_bounds(&self) -> (Value, Value) {
        let swing = if self.bug == Bug::TightBounds { 3 } else { 9 };
        (self.lead() - swing, self.lead() + swing)
    }
    fn guide() -> impl Guide<Self> {
        Advice
    }
}

#[derive(Clone)]
struct Advice;

impl SearchGuide<Cards> for Advice {
    fn search_moves(&self, cards: &Cards, _: Order, moves: &mut Vec<u8>) -> Option<Omitted> {
        if cards.has(Bug::ClearsTheList) {
            moves.clear();
        }
        moves.extend(cards.free().take(3).chain(cards.has(Bug::IllegalSearchMove).then_some(7)));
        Some(match cards.bug {
            Bug::OmitsSilently => Omitted::Nothing,
            Bug::OmitsWithoutProof => Omitted::LoseWithin(CARDS.into()),
            _ => Omitted::Unlikely,
        })
    }
    fn forcing_moves(&self, cards: &Cards, kind: Forcing<u8>, moves: &mut Vec<u8>) {
        let bug = if kind == Forcing::Captures { Bug::IllegalForcingMove } else { Bug::IllegalThreat };
        moves.extend(cards.has(bug).then_some(7));
    }
    fn do_null_move(&self, cards: &mut Cards) -> bool {
        cards.has(Bug::NullMoveKeepsTurn)
    }
    fn has_threats(&self) -> bool {
        true
    }
}

impl MctsGuide<Cards> for Advice {
    fn natural_moves(&self, cards: &Cards, _has_time: &dyn Fn() -> bool) -> Natural<u8> {
        Natural::Prefer(cards.has(Bug::IllegalNaturalMove).then_some(7).into_iter().collect())
    }
    fn priors(&self, cards: &Cards, moves: &[u8], priors: &mut Vec<Prior>) {
        priors.extend(moves.iter().skip(cards.has(Bug::FewPriors).into()).map(|_| Prior::default()));
    }
}

impl SolverGuide<Cards> for Advice {
    fn solver_moves(
        &self,
        cards: &Cards,
        _target: Value,
        add: &mut impl FnMut(Candidate<u8>),
    ) -> Option<Value> {
        (cards.free().count() > 1).then(|| {
            let mv = cards.free().nth(cards.has(Bug::SolverMovesMissOne).into()).unwrap();
            add(Candidate { mv, key: None, keeps_turn: false, order: 0 });
            -Cards::MAX_SCORE
        })
    }
    fn plies_to_score(&self, cards: &Cards, _score: Value) -> Option<u16> {
        Some(cards.free().count() as u16 + u16::from(cards.bug == Bug::WrongPlies))
    }
}

impl Notation for Cards {
    fn format_move(&self, card: u8) -> String {
        format!("{}{card}", if self.has(Bug::SpaceInMove) { "c " } else { "c" })
    }
    fn parse_move(&self, text: &str) -> Result<u8, MoveError> {
        Ok(text.as_bytes()[1] - b'0' + u8::from(self.has(Bug::ReadsNextCard)))
    }
}

impl Appearance for Cards {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Squares, CARDS.into(), 1, |card, _| Cell {
            piece: Player::BOTH.into_iter().find(|player| self.hands[player.index()] >> card & 1 == 1),
            ..Cell::default()
        });
        let labels = if self.has(Bug::FewLabels) { 3 } else { CARDS };
        Look { grid: Some(grid.labelled(0..labels, 1..)), ..Look::default() }
    }
}

fn kit(bug: Bug) -> TestKit<Cards> {
    TestKit::for_game(Cards::new(bug)).positions(500)
}

#[test]
fn a_correct_game_passes_without_warnings() {
    for report in [check_game(&Cards::new(Bug::None)), check_board(&Cards::new(Bug::None))] {
        assert!(report.games > 300 && report.solved > 10_000 && report.warnings.is_empty(), "{report:?}");
    }
}

#[test]
fn each_bug_is_named_with_a_short_move_list() {
    let cases = [
        (Bug::Panics, Rule::NoPanic, 3),
        (Bug::UndoForgetsTurn, Rule::Undo, 1),
        (Bug::UndoLeavesHiddenState, Rule::Undo, 4),
        (Bug::ClonesShare, Rule::Clone, 1),
        (Bug::Stuck, Rule::HasMove, 1),
        (Bug::ListsTwice, Rule::ValidMoves, 1),
        (Bug::AcceptsTakenCards, Rule::ValidMoves, 2),
        (Bug::RefusesListed, Rule::ValidMoves, 1),
        (Bug::AcceptsAfterTheEnd, Rule::AfterTheEnd, 10),
        (Bug::WinnerTooEarly, Rule::Ending, 1),
        (Bug::ScoreForSecond, Rule::FinalScore, 10),
        (Bug::HugeHeuristic, Rule::HeuristicRange, 1),
        (Bug::WideKey, Rule::KeyForm, 1),
        (Bug::KeyLacksOwners, Rule::KeysDiffer, 2),
        (Bug::KeyHasOrder, Rule::KeysAgree, 3),
        (Bug::SolverKeyLacksOwners, Rule::SolverKey, 9),
        (Bug::SharedIndex, Rule::MoveIndex, 1),
        (Bug::IllegalSearchMove, Rule::HookMoves, 1),
        (Bug::IllegalForcingMove, Rule::HookMoves, 1),
        (Bug::IllegalRandomMove, Rule::HookMoves, 1),
        (Bug::IllegalThreat, Rule::HookMoves, 1),
        (Bug::IllegalNaturalMove, Rule::HookMoves, 1),
        (Bug::ClearsTheList, Rule::HookMoves, 1),
        (Bug::NullMoveKeepsTurn, Rule::NullMove, 1),
        (Bug::OmitsSilently, Rule::Omitted, 0),
        (Bug::OmitsWithoutProof, Rule::Omitted, 5),
        (Bug::FalseWin, Rule::Tactics, 6),
        (Bug::TightBounds, Rule::ScoreBounds, 9),
        (Bug::SolverMovesMissOne, Rule::SolverMoves, 8),
        (Bug::WrongPlies, Rule::PliesToScore, 9),
        (Bug::FewPriors, Rule::MonteCarlo, 1),
        (Bug::SpaceInMove, Rule::Notation, 1),
        (Bug::ReadsNextCard, Rule::Notation, 1),
        (Bug::FewLabels, Rule::Look, 1),
    ];
    for (bug, rule, length) in cases {
        let failure = kit(bug).run().expect_err(&format!("{bug:?} went unnoticed"));
        assert!(failure.rule == rule && failure.moves.len() <= length, "{bug:?}: {failure}");
        assert!(failure.to_string().contains(rule.advice()));
    }
}

#[test]
fn the_move_list_reproduces_the_failure() {
    let failure = kit(Bug::Stuck).run().unwrap_err();
    let position = Position::parse(Cards::new(Bug::Stuck), &failure.moves.join(" ")).unwrap();
    assert!(position.board().valid_moves().is_empty());
}

#[test]
fn keys_are_checked_without_a_look_too() {
    let rule = |bug| TestKit::for_board(Cards::new(bug)).positions(1000).run().unwrap_err().rule;
    assert_eq!([Bug::KeyLacksOwners, Bug::KeyHasOrder].map(rule), [Rule::KeysDiffer, Rule::KeysAgree]);
    assert!(kit(Bug::KeyHasOrder).key_has_history().run().is_ok());
}

#[test]
fn a_wrong_sign_is_a_warning() {
    for (bug, words) in
        [(Bug::InvertedHeuristic, "wrong sign:"), (Bug::HeuristicForMover, "when Second is to move")]
    {
        let warnings = kit(bug).run().unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{warnings:?}");
    }
}

#[test]
fn incremental_state_is_checked() {
    #[derive(Clone)]
    struct Running {
        lead: Value,
        undoes: bool,
    }
    impl Heuristic<Cards> for Running {
        fn value(&mut self, _board: &Cards) -> Value {
            self.lead
        }
        fn reset(&mut self, board: &Cards) {
            self.lead = board.lead();
        }
        fn before_move(&mut self, board: &Cards, card: u8) {
            self.lead += board.next.sign() * Value::from(card);
        }
        fn after_undo(&mut self, board: &Cards, card: u8) {
            self.lead -= board.next.sign() * Value::from(card) * Value::from(self.undoes);
        }
    }
    let run = |undoes| kit(Bug::None).heuristic("running", Running { lead: 0, undoes }).run();
    assert!(run(true).is_ok());
    assert_eq!(run(false).unwrap_err().rule, Rule::HeuristicState);
}
