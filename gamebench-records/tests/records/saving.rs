//! What is saved opens to the same game.

use gamebench_core::host::Spec;
use gamebench_core::{Appearance, Board, Game, Player, Position, Rng};
use gamebench_records::RecordedGame;

use crate::{games, imported, open, play};

#[track_caller]
fn assert_round_trip(game: &RecordedGame) {
    for text in [game.save().text, game.to_text()] {
        let opened = imported(&text);
        assert_eq!(opened.variant.spec(), game.variant.spec(), "{text}");
        assert_eq!(opened.history().move_names(), game.history().move_names(), "{text}");
        assert_eq!(opened.board().look().counters, game.board().look().counters, "{text}");
        assert_eq!(opened.board().key(), game.board().key(), "{text}");
        assert_eq!((opened.players(), opened.notes.len()), (game.players(), 0), "{text}");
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
        "go:size=5,rules=aga,komi=0",
        "go:size=3,rules=goe",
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
            game.set_player(Player::First, "a]b\\ \"c\": (;B[aa])");
            game.set_player(Player::Second, "李");
            assert_round_trip(&game);
        }
    }
}

#[test]
fn set_ups_resumptions_and_fouls_come_back_from_a_history() {
    for (game, file) in [
        ("go", "(;SZ[9]AW[aa]AB[ba];B[ab];W[];B[];W[ee];W[ff];AE[ee]AB[gg];B[hh];PL[B])"),
        ("go", "(;SZ[9]RU[Chinese]HA[3];B[cc];B[gg];B[cg];W[ee])"),
        ("go:size=9,handicap=2", "(;SZ[9]AE[gc][cg]PL[B];B[aa])"),
        ("gomoku", "(;GM[4]RU[Renju]AB[hh][hi]AW[aa]PL[W];W[bb];PL[W];W[cc])"),
    ] {
        let opened = open(game, file);
        let rebuilt = RecordedGame::from_history(opened.variant.clone(), opened.history());
        assert_eq!(rebuilt.history().steps(), opened.history().steps(), "{file}");
        assert_round_trip(&rebuilt);
        assert_round_trip(&opened);
    }
}

#[test]
fn a_new_game_is_written_in_one_plain_form() {
    let opened = open("go", "(;SZ[9]KM[0.5]AB[gg][cc][ee];W[aa];B[tt])");
    let text = RecordedGame::from_history(opened.variant.clone(), opened.history()).save().text;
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
    game.resign(Player::Second);
    assert!(game.save().text.ends_with("RE[B+R]\n;B[ee])\n"), "{}", game.save().text);
    let mut game = open("go:size=9", "E5");
    play(&mut game, "resign");
    assert!(game.save().text.ends_with("RE[B+R]\n;B[ee];XM[W:resign])\n"), "{}", game.save().text);
    assert_round_trip(&game);
    let game = imported(&open("connect4", "4 4 resign").save().text);
    assert_eq!(game.resigner(game.cursor()), Some(Player::First));
}

#[test]
fn options_that_were_given_are_saved_and_the_rest_is_kept() {
    let game = open("go:komi=3,rules=nz", "(;SZ[9]KM[650]RU[Korean]DT[2020];B[ee])");
    assert_eq!(game.save().text, "(;SZ[9]KM[3]RU[NZ]DT[2020]GM[1]XG[go:handicap=0,letters=a-t]\n;B[ee])\n");
    assert_round_trip(&game);
    let game = open("gomoku:rules=renju", "(;GM[1]SZ[15]RU[Swap2];B[hh])");
    assert!(game.save().text.starts_with("(;GM[4]SZ[15]RU[Swap2]XG[gomoku:rules=renju,"));
    assert_round_trip(&game);
}

#[test]
fn an_edit_does_not_change_the_settings() {
    // Without moves, HA alone would put the stones on the star points.
    let mut game = open("go", "(;SZ[9]HA[2];B[aa];B[bb])");
    game.remove(game.tree().root());
    assert_round_trip(&game);
}
