//! Thinking on the opponent's time.

use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use gamebench_core::host::{AnyMove, EngineKind};
use gamebench_core::{Analysis, AnyBoard, Board, Engine, EngineError, Player, Position, Random, Request};
use gamebench_protocol::{Host, Protocol};

use crate::{Conversation, game, host};

/// Tells whose turn it is in each position that it is asked about.
struct Spy(Sender<Player>);

impl Engine<AnyBoard> for Spy {
    fn new_game(&mut self, _seed: u64) {}

    fn think(
        &mut self,
        position: &Position<AnyBoard>,
        request: Request<'_, AnyMove>,
    ) -> Result<Analysis<AnyMove>, EngineError> {
        self.0.send(position.board().next_player()).unwrap();
        // Only pondering may take this long.
        while request.limits.time > Some(Duration::from_secs(30))
            && !request.stop.as_ref().unwrap().is_stopped()
        {
            std::thread::sleep(Duration::from_millis(1));
        }
        Random::new(0).think(position, request)
    }
}

#[test]
fn a_host_ponders_after_its_move_until_the_next_command() {
    let cases = [
        (Protocol::Gtp, "go:size=9", "genmove b\n", "name\n"),
        (Protocol::Gomocup, "gomoku", "START 15\nBEGIN\n", "ABOUT\n"),
    ];
    for (protocol, name, opening, question) in cases {
        let ((game, spec), (sender, turns)) = (game(name), channel());
        let spy = EngineKind::new("spy", "", &[], move |_, _| Ok(Box::new(Spy(sender.clone()))));
        let host = Host::new(game.engine(spy), spec.options, "spy".parse().unwrap(), Vec::new()).unwrap();
        let mut server = Conversation::new(protocol, host.pondering(true));
        server.ask(opening, |_| true);
        assert_eq!([0; 2].map(|_| turns.recv_timeout(Duration::from_secs(20)).unwrap()), Player::BOTH);
        server.ask(question, |line| line.contains("gamebench"));
    }
}

#[test]
fn ugi_ponders_until_the_hit() {
    let mut server = Conversation::new(Protocol::Ugi, host("connect4", "alphabeta"));
    server.ask("position startpos\ngo ponder depth 2\n", |line| line.starts_with("info depth 4"));
    server.assert_waits();
    server.ask("ponderhit\n", |line| line.starts_with("bestmove"));
}
