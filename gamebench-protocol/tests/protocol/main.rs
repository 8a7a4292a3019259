//! Both ends of each protocol: the servers on scripts, and the clients against shell scripts.

#[cfg(unix)]
mod clients;
#[cfg(unix)]
mod failures;
mod fuzz;
mod gnugo;
mod gomocup;
mod gtp;
mod ugi;

use std::io::Cursor;

use gamebench_core::host::Spec;
use gamebench_core::{AnyBoard, Game, Limits, Position, Variant};
use gamebench_protocol::{Host, Protocol, serve};

fn game(text: &str) -> (Game, Spec) {
    let games = [gamebench_connect4::game(), gamebench_gomoku::game(), gamebench_go::game()];
    let spec: Spec = text.parse().unwrap();
    (Game::find(&games, &spec.name).unwrap().clone(), spec)
}

fn variant(text: &str) -> Variant {
    let (game, spec) = game(text);
    game.variant(&spec.options).unwrap()
}

fn position(variant: &Variant, moves: &str) -> Position<AnyBoard> {
    Position::parse(variant.start().clone(), moves).unwrap()
}

/// All that a server says to `script`.
fn talk(protocol: Protocol, game_text: &str, engine: &str, limits: Limits, script: &str) -> String {
    let (game, spec) = game(game_text);
    let host = Host::new(game, spec.options, engine.parse().unwrap(), Vec::new()).unwrap();
    let mut output = Vec::new();
    serve(protocol, host.limited(limits), Cursor::new(script.to_owned()), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
