//! Gomoku with captures in plain text, for two people: `cargo run --release --example gomoku`.
//! Add `black` or `white` to play that colour against the engine.

use std::error::Error;
use std::io::{self, BufRead, ErrorKind, Write};
use std::time::Duration;

use gamebench_core::{AlphaBeta, Appearance, Board, Engine, Limits, Notation, Player, Position};
use gamebench_gomoku::{Gomoku, Patterns, RuleSet};

const NAMES: [&str; 2] = ["Black", "White"];

fn play(engine_side: Option<Player>, out: &mut impl Write) -> io::Result<()> {
    let mut game = Position::new(Gomoku::from(RuleSet::Captures));
    let mut engine = AlphaBeta::with_heuristic(Patterns::new(RuleSet::Captures));
    let mut typed = io::stdin().lock().split(b'\n');
    loop {
        let board = game.board();
        let [black, white] = Player::BOTH.map(|player| board.pairs(player));
        writeln!(out, "\n{board}\nPairs captured: Black (X) {black}, White (O) {white}")?;
        if board.is_end_position() {
            return match board.winner() {
                Some(winner) => writeln!(out, "{} wins!", NAMES[winner.index()]),
                None => writeln!(out, "It is a draw."),
            };
        }
        board.look().notice.iter().try_for_each(|notice| writeln!(out, "{notice}"))?;
        let name = NAMES[board.next_player().index()];
        if engine_side == Some(board.next_player()) {
            let analysis = engine.think(&game, Limits::time(Duration::from_millis(500)).into());
            let Some(mv) = analysis.map_err(io::Error::other)?.best_move() else { return Ok(()) };
            writeln!(out, "{name} plays {}.", board.format_move(mv))?;
            game.play_unchecked(mv);
            continue;
        }
        loop {
            write!(out, "{name}, a point such as J9: ")?;
            out.flush()?;
            let Some(line) = typed.next().transpose()? else { return writeln!(out) };
            match game.play_text(&String::from_utf8_lossy(&line)) {
                Ok(_) => break,
                Err(error) => writeln!(out, "{error}")?,
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let engine_side = match std::env::args().nth(1).map(|colour| colour.to_lowercase()).as_deref() {
        None => None,
        Some("black") => Some(Player::Second),
        Some("white") => Some(Player::First),
        Some(_) => return Err("name your colour, black or white, or none for two people".into()),
    };
    match play(engine_side, &mut io::stdout()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
