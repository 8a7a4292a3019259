//! No file makes a reader panic, and whatever opens can be saved and opened again.

use gamebench_core::Board;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::try_open;

const SAMPLES: &[(&str, &str)] = &[
    (
        "go",
        "(;GM[1]CA[GBK]SZ[7]KM[375]HA[2]RU[AGA]AB[aa:ab]PB[x];W[cc](;B[tt];W[];B[dd];AE[cc]PL[B];B[ee])(;B[ff]))",
    ),
    ("gomoku", "(;GM[4]SZ[9]RU[42]XG[gomoku:opens=white];W[ee];B[dd];AB[aa];W[ff])"),
    ("gomoku", "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,9,10\r\nA\r\nB\r\n-1\r\n1,Renju"),
    ("gomoku", "[Game \"Pente\"]\n[Site \"pente.org\"]\n\n1. K10 L10 {é} 2. K7 1-0"),
    ("gomoku", "Title\n1. J9, K10\n2) A0 resign"),
    ("connect4", "(;GM[0]XG[connect4]C[a];B[4](;W[4]XR[1-0])(;W[3];B[1]))"),
    ("gomoku", ";GM[1]SZ[9]RU[Renju];B[ee];W[];B[ee](;W[aa])(;B[ab]))"),
    ("connect4", "Game 1\n4 4\n5 3"),
    ("connect4", "[Gamebench \"1\"]\n[Game \"connect4:width=8\"]\n\n4 8"),
];

const PIECES: &[&str] = &[
    "(",
    ")",
    ";",
    "[",
    "]",
    "\\",
    ":",
    "\"",
    "{",
    "}",
    ",",
    "\n",
    "\r",
    " ",
    "0",
    "99",
    "-",
    ".",
    "x",
    "é",
    "\u{feff}",
    "\u{2003}",
    "İ",
    ";B[aa]",
    ";W[bb]",
    "AW[aa:cc]",
    "AB[ZZ]",
    "PL[W]",
    "KM[nan]",
    "SZ[0]",
    "HA[9]",
    "1.",
    "start",
];

#[derive(Clone, Debug)]
enum Edit {
    Insert(&'static str),
    Byte(u8),
    Delete(usize),
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        3 => select(PIECES).prop_map(Edit::Insert),
        1 => any::<u8>().prop_map(Edit::Byte),
        1 => (1..9usize).prop_map(Edit::Delete),
    ]
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(4_000) })]

    #[test]
    fn damaged_files((game, sample) in select(SAMPLES), edits in prop::collection::vec((any::<Index>(), edit()), 0..4)) {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, edit) in edits {
            let at = place.index(bytes.len());
            match edit {
                Edit::Insert(piece) => drop(bytes.splice(at..at, piece.bytes())),
                Edit::Byte(byte) => bytes[at] = byte,
                Edit::Delete(count) => drop(bytes.drain(at..bytes.len().min(at + count))),
            }
            bytes.extend(bytes.is_empty().then_some(b' '));
        }
        if let Ok(mut opened) = try_open(game, &bytes) {
            // Counting a finished game of Go is slow, and not under test.
            opened.set_result(Some("?"));
            let (shown, saved) = (String::from_utf8_lossy(&bytes), opened.save().text);
            let again = try_open(game, &saved).map_err(|error| TestCaseError::fail(format!("{shown}: {error}")))?;
            prop_assert_eq!(again.history().steps(), opened.history().steps(), "{}", shown);
            prop_assert_eq!(again.board().next_player(), opened.board().next_player(), "{}", shown);
            prop_assert_eq!(again.variant.spec(), opened.variant.spec(), "{}", shown);
            let copied = try_open(game, opened.to_text()).map_err(|error| TestCaseError::fail(format!("{shown}: {error}")))?;
            prop_assert_eq!(copied.history().move_names(), opened.history().move_names(), "{}", shown);
            let (end, key) = (opened.cursor(), opened.board().key());
            for node in (0..40).filter_map(|index| opened.tree().node(index)).collect::<Vec<_>>() {
                let _ = (opened.event(node), opened.go_to(node));
            }
            prop_assert!(opened.go_to(end).is_ok() && opened.board().key() == key, "{}", shown);
        }
    }
}
