//! An opponent that plays itself in a frame loop: `cargo run --release --example frame_loop -- easy`.

use std::error::Error;
use std::io::{self, Write};
use std::time::{Duration, Instant, SystemTime};

use gamebench_connect4::Connect4;
use gamebench_core::engines::{Level, Opponent, SlicedSearch};
use gamebench_core::{AlphaBeta, Board, Engine, Limits, Notation, Position};

const FRAME: Duration = Duration::from_micros(16_667);
const SLICE: Duration = Duration::from_millis(2);

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().nth(1).unwrap_or("medium".into());
    let level = Level::ALL.into_iter().find(|level| level.name == name);
    let level = level.ok_or("the level is beginner, easy, medium, hard or full")?;
    let limits = level.restrict(Limits::time(Duration::from_millis(100)));

    let mut opponent = Opponent::new(AlphaBeta::new(), level);
    opponent.new_game(SystemTime::UNIX_EPOCH.elapsed()?.as_nanos() as u64);
    let mut position = Position::new(Connect4::new());
    let mut search = SlicedSearch::new(limits);

    for frame in 1.. {
        let started = Instant::now();
        let analysis = search.advance(&mut opponent, &position, Limits::time(SLICE).into())?;
        if let Some(mv) = analysis.best_move().filter(|_| search.is_over()) {
            writeln!(io::stdout(), "frame {frame}: column {}", position.board().format_move(mv))?;
            position.try_play(mv)?;
            search = SlicedSearch::new(limits);
        }
        if position.board().is_end_position() {
            break;
        }
        // A game would read its input and draw here.
        std::thread::sleep(FRAME.saturating_sub(started.elapsed()));
    }
    Ok(())
}
