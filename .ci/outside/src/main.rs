//! Plays one game of Connect Four: alpha-beta against random moves. Then it prints the fingerprint.

use gamebench_connect4::Connect4;
use gamebench_core::{AlphaBeta, Board, Engine, Limits, Player, Position, Random};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engines: [Box<dyn Engine<Connect4>>; 2] = [Box::new(AlphaBeta::new()), Box::new(Random::new(1))];
    let mut position = Position::new(Connect4::new());
    while !position.board().is_end_position() {
        let engine = &mut engines[position.board().next_player().index()];
        let analysis = engine.think(&position, Limits::depth(6).into())?;
        position.try_play(analysis.best_move().ok_or("no move")?)?;
    }
    eprintln!("{}", position.move_names().join(" "));
    assert_eq!(position.board().winner(), Some(Player::First));
    println!("{}", outside::fingerprint());
    Ok(())
}
