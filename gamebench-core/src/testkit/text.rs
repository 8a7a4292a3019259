//! Checks a game's notation and look.

use std::collections::HashMap;

use super::failure::{Checked, require};
use crate::host::{AnyMove, Look, Playable};
use crate::rules::{Board, Notation, Position};

type MoveCheck<B> = fn(&B, &[<B as Board>::Move]) -> Checked<<B as Board>::Move>;

/// The methods of a [`Playable`] board, for one that is not known to have them.
pub(super) struct Presentation<B: Board> {
    /// Checks a position, with some of its moves.
    pub check_position: MoveCheck<B>,
    /// Checks a whole game from this start.
    pub check_line: MoveCheck<B>,
    pub format_line: fn(&B, &[B::Move]) -> Vec<String>,
    /// The look without what tells of the last move, if it shows the board.
    pub picture: fn(&B) -> Option<Look>,
}

impl<B: Playable> Presentation<B> {
    pub fn new() -> Self {
        Self { check_position, check_line, format_line: B::format_line, picture }
    }
}

fn check_position<B: Playable>(board: &B, moves: &[B::Move]) -> Checked<B::Move> {
    for &mv in moves {
        let text = board.format_move(mv);
        let has_separator = text.contains(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let is_fit = (1..=AnyMove::MAX_LENGTH).contains(&text.len()) && !has_separator;
        require!(is_fit, Notation, "{mv:?} is written as {text:?}");
        let is_short_enough = !board.has_one_character_moves() || text.chars().count() == 1;
        require!(
            is_short_enough,
            Notation,
            "has_one_character_moves is true, but {mv:?} is written as {text:?}"
        );
        let read = board.read_move(&text);
        require!(read == Ok(mv), Notation, "{mv:?} is written as {text:?}, which reads back as {read:?}");
    }
    if let Some(grid) = board.look().grid {
        let (width, height) = (grid.rows.first().map_or(0, Vec::len), grid.rows.len());
        require!(grid.rows.iter().all(|row| row.len() == width), Look, "the grid's rows differ in length");
        let (columns, rows) = (grid.column_labels.len(), grid.row_labels.len());
        let is_labelled = [0, width].contains(&columns) && [0, height].contains(&rows);
        require!(is_labelled, Look, "a grid of {width} by {height} has {columns} by {rows} labels");
    }
    Ok(())
}

fn check_line<B: Notation>(start: &B, line: &[B::Move]) -> Checked<B::Move> {
    let read = Position::parse(start.clone(), &start.format_line(line).join(" "));
    let read = read.as_ref().map(Position::moves);
    require!(read == Ok(line), Notation, "the move list reads back as {read:?}");
    let (mut board, mut texts) = (start.clone(), HashMap::new());
    for &played in line {
        for (mv, index) in board.valid_moves().into_iter().filter_map(|mv| Some((mv, board.text_index(mv)?)))
        {
            let text = board.format_move(mv);
            let earlier = texts.entry(index).or_insert_with(|| text.clone());
            require!(*earlier == text, Notation, "{earlier} and {text} both have the text_index {index}");
        }
        board.do_move(played);
    }
    Ok(())
}

fn picture<B: Playable>(board: &B) -> Option<Look> {
    let Look { mut grid, text, counters, .. } = board.look();
    grid.iter_mut().flat_map(|grid| grid.rows.iter_mut().flatten()).for_each(|cell| cell.marks.clear());
    (grid.is_some() || text.is_some()).then(|| Look { grid, text, counters, ..Look::default() })
}
