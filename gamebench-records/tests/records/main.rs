//! Records of the three games, as people and programs save them.

mod corpus;
mod fuzz;
mod lists;
mod output;
mod psq;
mod saving;
mod sgf;

use gamebench_core::Game;
use gamebench_core::host::Spec;
use gamebench_records::{Record, RecordError, RecordedGame};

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
    open(game, file).history.move_names().join(" ")
}

#[track_caller]
fn assert_refused(game: &str, file: impl AsRef<[u8]>, expected: &str) {
    let message = try_open(game, file).map(|game| game.history.move_names()).unwrap_err().to_string();
    assert!(message.contains(expected), "`{message}` lacks `{expected}`");
}

fn setting<'a>(game: &'a RecordedGame, key: &str) -> &'a str {
    game.variant.spec().options.get(key).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
