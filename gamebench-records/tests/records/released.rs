//! Files that version 0.1.0 saved open whole.

use std::fs;

use crate::imported;

#[test]
fn files_of_the_first_release_open_and_are_saved_unchanged() {
    for (name, spec, moves, result) in [
        ("connect4.txt", "connect4:width=8,height=7", "4 4 8", Some("1-0 by resignation")),
        ("connect4-won.txt", "connect4:width=7,height=6", "1 2 1 2 1 2 1", Some("1-0")),
        ("42.sgf", "gomoku:rules=42,size=20,opens=black,tournament=false", "A0 T19", None),
        (
            "captures.sgf",
            "gomoku:rules=captures,size=19,opens=white,tournament=false",
            "J9 J10 A0 J11 J12",
            None,
        ),
        ("pente.sgf", "gomoku:rules=pente,size=19,opens=black,tournament=true", "K10 L10 K7", Some("B+R")),
        ("renju.sgf", "gomoku:rules=renju,size=15,opens=black,tournament=false", "h8 i9 j8", None),
        (
            "handicap.sgf",
            "go:size=9,komi=250,rules=chinese,handicap=3,letters=a-s",
            "I1 pass pass",
            Some("W+172"),
        ),
        (
            "resumed.sgf",
            "go:size=5x4,komi=6.5,rules=japanese,handicap=0,letters=a-t",
            "C3 pass pass B2 D2",
            Some("B+R"),
        ),
    ] {
        let text =
            fs::read_to_string(format!("{}/tests/data/0.1.0/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let game = imported(&text);
        assert_eq!(game.variant.spec().to_string(), spec);
        assert_eq!(game.history().move_names().join(" "), moves);
        assert_eq!((game.result().as_deref(), &game.notes[..]), (result, &[][..]), "{name}");
        assert_eq!(game.save().text, text);
    }
}
