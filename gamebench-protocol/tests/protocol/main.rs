//! Both ends of each protocol: the servers on scripts, and the clients against shell scripts.

#[cfg(unix)]
mod clients;
#[cfg(unix)]
mod failures;
mod fuzz;
mod gnugo;
mod gomocup;
mod gtp;
mod pondering;
mod uci;
mod ugi;
mod yixin;

use std::io::{self, BufRead, BufReader, Cursor, Lines, PipeReader, PipeWriter, Write};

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

fn host(game_text: &str, engine: &str) -> Host {
    let (game, spec) = game(game_text);
    Host::new(game, spec.options, engine.parse().unwrap(), Vec::new()).unwrap()
}

/// All that a server says to `script`.
fn talk(protocol: Protocol, game: &str, engine: &str, limits: Limits, script: &str) -> String {
    let mut output = Vec::new();
    serve(protocol, host(game, engine).limited(limits), Cursor::new(script.to_owned()), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

/// A server whose input stays open, as under a real client.
struct Conversation {
    input: PipeWriter,
    output: Lines<BufReader<PipeReader>>,
}

impl Conversation {
    fn new(protocol: Protocol, host: Host) -> Self {
        let ((commands, input), (output, answers)) = (io::pipe().unwrap(), io::pipe().unwrap());
        std::thread::spawn(move || serve(protocol, host, commands, answers));
        Self { input, output: BufReader::new(output).lines() }
    }

    /// Sends `commands`, and returns the lines up to the first that `is_last`.
    fn ask(&mut self, commands: &str, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        self.input.write_all(commands.as_bytes()).unwrap();
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| is_last(line)) {
            lines.push(self.output.next().unwrap().unwrap());
        }
        lines
    }

    /// Checks that the search that is running holds back its `bestmove`.
    fn assert_waits(&mut self) {
        std::thread::sleep(std::time::Duration::from_millis(200));
        let said = self.ask("isready\n", |line| line == "readyok").join("\n");
        assert!(!said.contains("bestmove"), "{said}");
    }
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
