//! Records of the three games, as people and programs save them.

mod corpus;
mod faults;
mod fen;
mod fouls;
mod fuzz;
mod lists;
mod output;
mod psq;
mod released;
mod saving;
mod sgf;
mod trees;

use gamebench_core::host::Spec;
use gamebench_core::{Game, Notation};
use gamebench_records::{NodeId, Record, RecordError, RecordedGame};

fn games() -> [Game; 3] {
    [gamebench_connect4::game(), gamebench_gomoku::game(), gamebench_go::game()]
}

fn try_open(game: &str, file: impl AsRef<[u8]>) -> Result<RecordedGame, RecordError> {
    let spec: Spec = game.parse()?;
    Record::parse(file.as_ref())?.open(Game::find(&games(), &spec.name)?, &spec.options)
}

#[track_caller]
fn open(game: &str, file: impl AsRef<[u8]>) -> RecordedGame {
    try_open(game, file).unwrap()
}

#[track_caller]
fn moves(game: &str, file: impl AsRef<[u8]>) -> String {
    open(game, file).history().move_names().join(" ")
}

#[track_caller]
fn assert_refused(game: &str, file: impl AsRef<[u8]>, expected: &str) {
    let message = try_open(game, file).map(|game| game.history().move_names()).unwrap_err().to_string();
    assert!(message.contains(expected), "`{message}` lacks `{expected}`");
}

fn setting<'a>(game: &'a RecordedGame, key: &str) -> &'a str {
    game.variant.spec().options.get(key).unwrap()
}

/// Saves `game` and opens the file, which must say by itself what game it is.
#[track_caller]
fn reopened(game: &RecordedGame) -> RecordedGame {
    imported(&game.save().text)
}

#[track_caller]
fn imported(text: &str) -> RecordedGame {
    let record = Record::parse(text.as_bytes()).unwrap();
    record.open(record.game_among(&games()).unwrap(), &Default::default()).unwrap()
}

#[track_caller]
fn play(game: &mut RecordedGame, moves: &str) -> NodeId {
    for name in moves.split_whitespace() {
        game.play(game.board().parse_move(name).unwrap()).unwrap();
    }
    game.cursor()
}

/// Each node of each game with its properties, as another parser reads them.
#[track_caller]
fn content(sgf: &str) -> Vec<(usize, Vec<String>)> {
    let games = sgf_parse::go::parse(sgf).unwrap();
    let (mut nodes, mut pending): (Vec<_>, Vec<_>) = (Vec::new(), games.iter().collect());
    while let Some(node) = pending.pop() {
        // It keeps points in sets, and so prints them in any order.
        let sorted = |text: String| text.split_inclusive(['[', ']']).map(String::from).collect::<Vec<_>>();
        let mut pieces: Vec<_> =
            node.properties().flat_map(|property| sorted(property.to_string())).collect();
        pieces.sort();
        nodes.push((node.children().count(), pieces));
        pending.extend(node.children());
    }
    nodes
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
