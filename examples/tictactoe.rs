//! Tic-tac-toe, with only the required methods: `cargo run --example tictactoe -- play tictactoe`.

use gamebench_core::host::PieceKind;
use gamebench_core::{Appearance, Board, Cell, Game, Grid, Look, MoveList, Notation, Player, Surface, Value};

/// The rows, columns and diagonals. Each octal digit is a row of squares.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];

/// The squares that each player has marked, a bit each.
#[derive(Clone, Default)]
pub struct TicTacToe([u16; 2]);

impl Board for TicTacToe {
    /// A square, from 0 at the top left to 8.
    type Move = usize;

    fn next_player(&self) -> Player {
        Player::BOTH[(self.0[0] | self.0[1]).count_ones() as usize % 2]
    }
    fn valid_moves(&self) -> MoveList<usize> {
        (0..9).filter(|square| (self.0[0] | self.0[1]) >> square & 1 == 0).collect()
    }
    fn do_move(&mut self, square: usize) {
        self.0[self.next_player().index()] |= 1 << square;
    }
    fn undo_move(&mut self, square: usize) {
        self.0 = self.0.map(|marks| marks & !(1 << square));
    }
    fn winner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|player| LINES.iter().any(|line| line & !self.0[player.index()] == 0))
    }
    fn is_end_position(&self) -> bool {
        self.winner().is_some() || self.0[0] | self.0[1] == 0o777
    }
    fn heuristic_value(&self) -> Value {
        let lines_blocked_by = |marks| LINES.iter().filter(|&line| line & marks != 0).count() as Value;
        lines_blocked_by(self.0[0]) - lines_blocked_by(self.0[1])
    }
}

impl Notation for TicTacToe {
    fn format_move(&self, square: usize) -> String {
        format!("{}{}", ["a", "b", "c"][square % 3], square / 3 + 1)
    }
}

impl Appearance for TicTacToe {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Squares, 3, 3, |x, y| {
            let piece =
                Player::BOTH.into_iter().find(|player| self.0[player.index()] >> (3 * y + x) & 1 == 1);
            let kind = piece.map(|player| [PieceKind::CROSS, PieceKind::NOUGHT][player.index()]);
            Cell { piece, kind, action: Some(self.format_move(3 * y + x)), ..Cell::default() }
        });
        Look { grid: Some(grid.labelled('a'.., 1..)), ..Look::default() }
    }
}

fn main() -> std::process::ExitCode {
    gamebench_app::run([Game::new("tictactoe", TicTacToe::default())])
}
