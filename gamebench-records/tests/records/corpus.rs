//! Other people's files.

use std::fs;
use std::path::PathBuf;

use gamebench_core::{Board, Player};
use gamebench_records::stones;

use crate::{assert_refused, content, open, setting};

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GAMEBENCH_CORPUS").expect("GAMEBENCH_CORPUS names the test data"))
        .join(path)
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn corpus_sgf_files_read_as_expected() {
    let expected = fs::read_to_string(corpus("go/sgf/expected.tsv")).unwrap();
    assert!(expected.lines().count() > 10);
    for line in expected.lines().skip(1) {
        let name = line.split('\t').next().unwrap();
        let bytes = fs::read(corpus("go/sgf").join(name)).unwrap();
        if name == "nihon-kiin.sgf" {
            assert_refused("go", bytes, "encoding");
            continue;
        }
        let game = open("go", &bytes);
        let set_up = stones(game.history().start()).count();
        let moves = game.history().move_names();
        assert_eq!(format!("{name}\t{}\t{set_up}\t{}", setting(&game, "size"), moves.len()), line);
        assert_eq!(open("go", game.save().text).history().steps(), game.history().steps(), "{name}");
        // The other parser takes only valid UTF-8 that begins with the game.
        if let Some(text) =
            str::from_utf8(&bytes).ok().filter(|text| text.is_ascii() && text.starts_with('('))
        {
            let (saved, read) = (
                content(&game.save().text),
                content(&text.replace("\r\n", "\n").replace("\n\r", "\n").replace('\r', "\n")),
            );
            assert_eq!(saved.len(), read.len(), "{name}");
            saved.iter().zip(&read).for_each(|(saved, read)| assert_eq!(saved, read, "{name}"));
        }
    }
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn corpus_psq_games_end_with_the_winner_in_their_name() {
    let paths: Vec<_> =
        fs::read_dir(corpus("gomoku/psq")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let winner = if path.to_str().unwrap().ends_with("1.psq") { Player::First } else { Player::Second };
        let game = open("gomoku", fs::read(&path).unwrap());
        assert_eq!((game.board().winner(), game.notes.len()), (Some(winner), 0), "{path:?}");
    }
}
