//! What is saved opens to the same game.

use gamebench_core::host::Spec;
use gamebench_core::{Appearance, Board, Game, Position, Rng};
use gamebench_records::{Record, RecordedGame};

use crate::{games, open};

#[track_caller]
fn assert_round_trip(game: &RecordedGame) {
    for text in [game.save().text, game.to_text()] {
        let record = Record::parse(text.as_bytes()).unwrap();
        let opened = record.open(record.game_among(&games()).unwrap(), &Default::default()).unwrap();
        assert_eq!(opened.variant.spec(), game.variant.spec(), "{text}");
        assert_eq!(opened.history.move_names(), game.history.move_names(), "{text}");
        assert_eq!(opened.history.board().look().counters, game.history.board().look().counters, "{text}");
        assert_eq!(opened.history.board().key(), game.history.board().key(), "{text}");
        assert_eq!((&opened.players, opened.notes.len()), (&game.players, 0), "{text}");
    }
}

#[test]
fn random_games_of_every_kind_come_back() {
    let mut rng = Rng::with_seed(1);
    for text in [
        "connect4",
        "connect4:width=9,height=7",
        "gomoku:opens=white,size=7",
        "gomoku:rules=42,size=20",
        "gomoku:rules=pente,tournament=true",
        "gomoku:rules=renju",
        "go:size=4x3,komi=3.5",
        "go:size=21,komi=250,letters=a-s",
        "go:size=9,rules=chinese,handicap=5",
    ] {
        let spec: Spec = text.parse().unwrap();
        let variant = Game::find(&games(), &spec.name).unwrap().variant(&spec.options).unwrap();
        for length in [0, 1, 15, 60] {
            let mut position = Position::new(variant.start().clone());
            for _ in 0..length {
                rng.choice(position.board().valid_moves())
                    .into_iter()
                    .for_each(|mv| position.play_unchecked(mv));
            }
            let mut game = RecordedGame::new(variant.clone(), position);
            game.players = [Some("a]b\\ \"c\": (;B[aa])".into()), Some("李".into())];
            assert_round_trip(&game);
        }
    }
}

#[test]
fn set_ups_and_resumptions_come_back() {
    assert_round_trip(&open("go", "(;SZ[9]AW[aa]AB[ba];B[ab];W[];B[];W[ee];W[ff];AE[ee]AB[gg];B[hh];PL[B])"));
    assert_round_trip(&open("gomoku", "(;GM[4]RU[Renju]AB[hh][hi]AW[aa]PL[W];W[bb])"));
}

#[test]
fn sgf_is_written_in_one_plain_form() {
    let text = open("go", "(;SZ[9]KM[0.5]AB[gg][cc][ee];W[aa];B[tt])").save().text;
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(
        text,
        format!(
            "(;FF[4]GM[1]CA[UTF-8]AP[gamebench:{version}]SZ[9]RU[Japanese]KM[0.5]XG[go:handicap=0,letters=a-t]\
             AB[cc][ee][gg]PL[W]\n;W[aa];B[])\n"
        )
    );
}

#[test]
fn a_resignation_is_a_result_and_no_pass() {
    let mut game = open("go:size=9", "E5");
    game.history.position_mut().play_text("resign").unwrap();
    assert!(game.save().text.ends_with("RE[B+R]\n;B[ee])\n"), "{}", game.save().text);
}
