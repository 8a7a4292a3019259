//! Connect Four against the engine: `cargo run --release --example connect4`.

use std::error::Error;
use std::time::Duration;

use gamebench_connect4::Connect4;
use gamebench_core::{AlphaBeta, Board, Engine, Limits, Notation, Player};

fn print(board: &Connect4) {
    for row in (0..6).rev() {
        let stone = |column| board.stone_at(column, row).map_or(". ", |player| ["X ", "O "][player.index()]);
        println!("{}", (0..7).map(stone).collect::<String>());
    }
    println!("1 2 3 4 5 6 7");
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut board, mut engine) = (Connect4::new(), AlphaBeta::new());
    let mut input = std::io::stdin().lines();
    while !board.is_end_position() {
        if board.next_player() == Player::First {
            print(&board);
            println!("You are X. Your column?");
            let Some(line) = input.next() else { return Ok(()) };
            match board.read_move(&line?) {
                Ok(mv) => board.do_move(mv),
                Err(cause) => println!("No: {cause}."),
            }
        } else if let Some(mv) = engine.search(&board, Limits::time(Duration::from_millis(500)))?.best_move()
        {
            println!("The engine plays {}.", board.format_move(mv));
            board.do_move(mv);
        }
    }
    print(&board);
    println!(
        "{}",
        board.winner().map_or("A draw.", |winner| ["You win!", "The engine wins!"][winner.index()])
    );
    Ok(())
}
