//! Go for two players in plain text: `cargo run --release --example go`.

use std::io::{self, ErrorKind, Write};

use gamebench_core::{Board, Player, Position};
use gamebench_go::{Ending, Go, Settings};

const NAMES: [&str; 2] = ["Black (@)", "White (O)"];

/// The next line typed, or `None` for `quit` and at the end of the input.
fn ask(out: &mut impl Write, question: &str) -> io::Result<Option<String>> {
    write!(out, "{question}")?;
    out.flush()?;
    let line = io::BufRead::split(io::stdin().lock(), b'\n').next().transpose()?;
    let answer = line.map(|line| String::from_utf8_lossy(&line).trim().to_owned());
    Ok(answer.filter(|answer| !answer.eq_ignore_ascii_case("quit")))
}

fn play(out: &mut impl Write) -> io::Result<()> {
    let size = loop {
        let Some(answer) = ask(out, "Board size (9, 13 or 19): ")? else { return Ok(()) };
        if let Ok(size @ (9 | 13 | 19)) = answer.parse() {
            break size;
        }
    };
    let mut game = Position::new(Go::new(Settings::square(size)).map_err(io::Error::other)?);
    loop {
        let board = game.board();
        let [black, white] = Player::BOTH.map(|player| board.captures(player));
        writeln!(out, "\n{board}\nCaptures: Black {black}, White {white}")?;
        if let Some(ending) = board.ending() {
            if ending == Ending::Passes {
                let [black, white] = board.score().points;
                writeln!(out, "Score: Black {black}, White {white} with komi")?;
            }
            return match board.winner() {
                Some(winner) => writeln!(out, "{} wins.", NAMES[winner.index()]),
                None => writeln!(out, "Nobody wins."),
            };
        }
        let question = format!("{}, a point such as C3, pass or quit: ", NAMES[board.next_player().index()]);
        loop {
            let Some(answer) = ask(out, &question)? else { return Ok(()) };
            match game.play_text(&answer) {
                Ok(_) => break,
                Err(error) => writeln!(out, "{error}")?,
            }
        }
    }
}

fn main() -> io::Result<()> {
    play(&mut io::stdout())
        .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
