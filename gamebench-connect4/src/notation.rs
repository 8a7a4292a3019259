//! Columns as text, and the board as a picture.

use gamebench_core::{Appearance, Board, Cell, Grid, Look, Mark, MoveError, Notation, Surface};

use crate::lines::cells_of_fours;
use crate::size::Geometry;
use crate::{Bits, Column, Connect4, Size};

impl<S: Size> Connect4<S> {
    fn no_such_column(&self) -> String {
        format!("off the board: the columns are 1 to {}", self.size.width())
    }
}

impl<S: Size> Notation for Connect4<S> {
    fn format_move(&self, mv: Column) -> String {
        (u32::from(mv.0) + 1).to_string()
    }

    fn parse_move(&self, text: &str) -> Result<Column, MoveError> {
        match text.parse::<u64>() {
            Ok(number) if (1..=self.size.width().into()).contains(&number) => Ok(Column(number as u8 - 1)),
            Ok(_) => Err(MoveError::Illegal(self.no_such_column())),
            Err(_) => Err(MoveError::Unreadable(format!("not a column from 1 to {}", self.size.width()))),
        }
    }

    fn refusal(&self, mv: Column) -> Option<String> {
        if u32::from(mv.0) >= self.size.width() {
            return Some(self.no_such_column());
        }
        (!self.is_valid_move(mv)).then(|| "the column is full".into())
    }

    fn has_one_character_moves(&self) -> bool {
        true
    }
}

impl<S: Size> Appearance for Connect4<S> {
    fn look(&self) -> Look {
        let (width, height) = (self.size.width(), self.size.height());
        let winning = cells_of_fours(self.size, self.enemy());
        let name = |column: u32| self.format_move(Column(column as u8));
        let mut grid = Grid::new(Surface::Slots, width as usize, height as usize, |x, y| {
            let (column, row) = (x as u32, height - 1 - y as u32);
            let marks =
                (winning & self.size.cell(column, row)).any().then_some(Mark::Winning).into_iter().collect();
            Cell { piece: self.stone_at(column, row), action: Some(name(column)), marks, ..Cell::default() }
        });
        grid.column_labels = (0..width).map(name).collect();
        let ending =
            self.is_end_position().then(|| if winning.any() { "four in a row" } else { "the board is full" });
        Look {
            grid: Some(grid),
            player_names: ["Red", "Yellow"],
            ending: ending.map(Into::into),
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        let text = "Take turns to drop a disc into a column, where it falls to the lowest free place.\n\
                    The first to have four in a row wins: across, down or diagonally.\n\
                    If the board fills up before that, the game is a draw.";
        Some(text.into())
    }
}
