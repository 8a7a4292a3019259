//! Columns and positions as text, and the board as a picture.

use gamebench_core::rules::{PositionError, format_rows, parse_rows};
use gamebench_core::{Appearance, Board, Cell, Grid, Look, Mark, MoveError, Notation, Player, Surface};

use crate::lines::{cells_of_fours, has_four};
use crate::size::Geometry;
use crate::{Bits, Column, Connect4, Size};

/// Red's and Yellow's letters, as they are written and as they are also read.
const LETTERS: [char; 4] = ['r', 'y', 'x', 'o'];

impl<S: Size> Connect4<S> {
    fn dimensions(&self) -> (u8, u8) {
        (self.size.width() as u8, self.size.height() as u8)
    }

    /// Refuses stones that float, are not in turn, or were played after the end.
    fn check_stones(&self) -> Result<(), PositionError> {
        let (size, enemy) = (self.size, self.enemy());
        let is_stacked = |column| {
            let count = (self.filled & size.column(column)).count() as u32;
            (0..count).all(|row| (self.filled & size.cell(column, row)).any())
        };
        let could_be_last = |column| {
            let top = (self.filled + size.bottom()) >> 1 & size.column(column) & enemy;
            top.any() && !has_four(size, enemy ^ top)
        };
        let cause = if !(0..size.width()).all(is_stacked) {
            "a stone has an empty cell below it"
        } else if self.own.count() != self.plies / 2 {
            "Red must have as many stones as Yellow, or one more"
        } else if has_four(size, self.own) || (has_four(size, enemy) && !(0..size.width()).any(could_be_last))
        {
            "stones have been played after a four in a row"
        } else {
            return Ok(());
        };
        Err(PositionError(cause.into()))
    }

    fn no_such_column(&self) -> String {
        format!("off the board: the columns are 1 to {}", self.size.width())
    }
}

impl<S: Size> Notation for Connect4<S> {
    fn format_move(&self, mv: Column) -> String {
        (u32::from(mv.0) + 1).to_string()
    }

    #[inline]
    fn text_index(&self, mv: Column) -> Option<u16> {
        Some(mv.0.into())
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

    fn format_position(&self) -> Option<String> {
        let stone = |x: u8, y: u8| self.stone_at(x.into(), self.size.height() - 1 - u32::from(y));
        let rows = format_rows(&LETTERS, self.dimensions(), |x, y| stone(x, y).map(Player::index));
        Some(format!("{rows} {}", LETTERS[self.next_player().index()]))
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let (rows, side) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        let stones = parse_rows(&LETTERS, self.dimensions(), rows)?;
        let mut board = Self { plies: stones.len() as i32, ..Self::with_size(self.size) };
        let next = board.next_player().index();
        for (x, y, letter) in stones {
            let cell = self.size.cell(x.into(), self.size.height() - 1 - u32::from(y));
            (board.filled, board.own) = (board.filled | cell, board.own | cell.when(letter % 2 == next));
        }
        board.check_stones()?;
        let names = [String::new(), LETTERS[next].into(), LETTERS[next + 2].into()];
        if !names.contains(&side.trim().to_ascii_lowercase()) {
            let cause = format!(
                "with these stones the side to move is {}, and only `moves` may follow",
                LETTERS[next]
            );
            return Err(PositionError(cause));
        }
        Ok(board)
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
