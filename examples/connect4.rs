//! Connect Four against the engine: `cargo run --release --example connect4`.

use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use gamebench_connect4::Connect4;
use gamebench_core::{AlphaBeta, Board, Engine, Limits, Notation, Player};

fn picture(board: &Connect4) -> String {
    let stone = |column, row| board.stone_at(column, row).map_or(". ", |player| ["X ", "O "][player.index()]);
    let row = |row| (0..7).map(|column| stone(column, row)).collect::<String>() + "\n";
    (0..6).rev().map(row).collect::<String>() + "1 2 3 4 5 6 7"
}

fn play(out: &mut impl Write) -> io::Result<()> {
    let (mut board, mut engine) = (Connect4::new(), AlphaBeta::new());
    let mut input = io::stdin().lines();
    while !board.is_end_position() {
        if board.next_player() == Player::First {
            writeln!(out, "{}\nYou are X. Your column?", picture(&board))?;
            let Some(line) = input.next() else { return Ok(()) };
            match board.read_move(&line?) {
                Ok(mv) => board.do_move(mv),
                Err(cause) => writeln!(out, "No: {cause}.")?,
            }
        } else {
            let analysis = engine.search(&board, Limits::time(Duration::from_millis(500)));
            let Some(mv) = analysis.map_err(io::Error::other)?.best_move() else { break };
            writeln!(out, "The engine plays {}.", board.format_move(mv))?;
            board.do_move(mv);
        }
    }
    let result = board.winner().map_or("A draw.", |winner| ["You win!", "The engine wins!"][winner.index()]);
    writeln!(out, "{}\n{result}", picture(&board))
}

fn main() -> io::Result<()> {
    play(&mut io::stdout())
        .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
