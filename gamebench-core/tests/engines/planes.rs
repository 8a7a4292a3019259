//! The test kit's check of planes, symmetries and hints.

use gamebench_core::host::{self, CopyMake};
use gamebench_core::rules::{BitPlanes, Layout, Planes, Symmetry};
use gamebench_core::testkit::try_planes;
use gamebench_core::{Board, Key, MoveList, Outcome, Player};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    HidesCells,
    ClaimsAFalseSymmetry,
    HintsAskew,
    TakesAWrongShortcut,
}

/// The players fill a board of 3 by 3, and whoever has the middle of the top row wins.
#[derive(Clone)]
struct Top([u16; 2], Fault);

impl Top {
    fn filled(&self) -> u16 {
        self.0[0] | self.0[1]
    }
}

impl Board for Top {
    type Move = u8;

    fn next_player(&self) -> Player {
        Player::BOTH[self.filled().count_ones() as usize % 2]
    }
    fn valid_moves(&self) -> MoveList<u8> {
        (0..9).filter(|cell| self.filled() >> cell & 1 == 0).collect()
    }
    fn do_move(&mut self, cell: u8) {
        self.0[self.next_player().index()] |= 1 << cell;
    }
    fn undo_move(&mut self, cell: u8) {
        self.0 = self.0.map(|stones| stones & !(1 << cell));
    }
    fn is_end_position(&self) -> bool {
        self.filled() == 511
    }
    fn winner(&self) -> Option<Player> {
        self.is_end_position().then(|| Player::BOTH[usize::from(self.0[1] >> 1 & 1)])
    }
    fn key(&self) -> Option<Key> {
        Some(Key::from(self.0[0]) << 9 | Key::from(self.0[1]))
    }
}

impl Planes for Top {
    fn layout(&self) -> Layout {
        let flip = if self.1 == Fault::ClaimsAFalseSymmetry { Symmetry::FLIP_Y } else { Symmetry::FLIP_X };
        Layout::new(3, 3, 1).with_hints(1).symmetric(&[flip])
    }

    fn planes(&self, planes: &mut BitPlanes) {
        let shown = if self.1 == Fault::HidesCells { 0b010_111_111 } else { 511 };
        for player in Player::BOTH {
            planes.own(player, 0).set_bits(self.0[player.index()] & shown);
        }
    }

    fn planes_after(&self, _: u8, _: &mut BitPlanes) -> Option<Player> {
        (self.1 == Fault::TakesAWrongShortcut).then(|| self.next_player().opponent())
    }

    fn hints(&self, hints: &mut BitPlanes) {
        hints.own(Player::First, 0).set_bits(self.0[0] << u8::from(self.1 == Fault::HintsAskew));
    }
}

#[test]
fn each_fault_is_named() {
    try_planes(&Top([0; 2], Fault::None)).unwrap();
    for (fault, words) in [
        (Fault::HidesCells, "same planes"),
        (Fault::ClaimsAFalseSymmetry, "FLIP_Y has another result"),
        (Fault::HintsAskew, "other hints"),
        (Fault::TakesAWrongShortcut, "planes_after"),
    ] {
        let message = try_planes(&Top([0; 2], fault)).unwrap_err().to_string();
        assert!(message.contains(words), "{fault:?}: {message}");
    }
}

#[derive(Clone)]
struct Copied(Top);

impl host::State for Copied {
    type Move = u8;

    fn next_player(&self) -> Player {
        self.0.next_player()
    }
    fn valid_moves(&self) -> MoveList<u8> {
        self.0.valid_moves()
    }
    fn do_move(&mut self, cell: u8) {
        self.0.do_move(cell);
    }
    fn outcome(&self) -> Option<Outcome> {
        Outcome::of(&self.0)
    }
    fn layout(&self) -> Layout {
        self.0.layout()
    }
    fn planes(&self, planes: &mut BitPlanes) {
        self.0.planes(planes);
    }
    fn hints(&self, hints: &mut BitPlanes) {
        self.0.hints(hints);
    }
}

#[test]
fn a_game_that_is_copied_has_planes_and_hints_too() {
    let checked = |fault| try_planes(&CopyMake::new(Copied(Top([0; 2], fault))));
    checked(Fault::None).unwrap();
    assert!(checked(Fault::HintsAskew).is_err());
}
