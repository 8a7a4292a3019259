//! Positions drawn as text: `x` and `o` are living stones, `b` and `w` dead ones.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Player, Position};
use gamebench_go::{Diagram, Go, Settings};

pub fn points(rows: &[&str], letters: &str) -> Vec<Point> {
    let cells =
        (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| (Point { x, y }, c)));
    cells.filter(|&(_, c)| letters.contains(c)).map(|(point, _)| point).collect()
}

fn stone(rows: &[&str], Point { x, y }: Point) -> Option<Player> {
    match rows[usize::from(y)].as_bytes()[usize::from(x)] {
        b'x' | b'b' => Some(Player::First),
        b'o' | b'w' => Some(Player::Second),
        _ => None,
    }
}

pub fn diagram(rows: &[&str]) -> Diagram {
    Diagram::new(rows[0].len() as u8, rows.len() as u8, |point| stone(rows, point))
}

pub fn board(rows: &[&str], next: Player, settings: Settings) -> Go {
    let mut board =
        Go::new(Settings { width: rows[0].len() as u8, height: rows.len() as u8, ..settings }).unwrap();
    let stones: Vec<_> = points(rows, "xobw").into_iter().map(|point| (point, stone(rows, point))).collect();
    board.set_up(&stones, next).unwrap();
    board
}

/// The game that `moves` lead to under the options of `go:`.
pub fn play(options: &str, moves: &str) -> Position<Go> {
    let variant = gamebench_go::game().variant(&options.parse().unwrap()).unwrap();
    Position::parse(variant.start().downcast::<Go>().unwrap().board().clone(), moves).unwrap()
}
