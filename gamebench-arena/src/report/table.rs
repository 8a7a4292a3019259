//! Rows of text under headings.

use std::fmt;

use unicode_width::UnicodeWidthStr;

pub(crate) struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many columns on the left hold names. The others hold figures.
    pub name_columns: usize,
}

impl Table {
    pub fn new(headings: &[&str], name_columns: usize) -> Self {
        Self {
            headings: headings.iter().map(|&heading| heading.into()).collect(),
            rows: Vec::new(),
            name_columns,
        }
    }
}

/// `text` without the characters that a terminal would obey, or that XML forbids.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings = self.headings.iter().map(|heading| printable(heading)).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect());
        let lines: Vec<Vec<String>> = std::iter::once(headings).chain(rows).collect();
        let width = |column: usize| lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.headings.len()).map(width).collect();
        for line in &lines {
            let padded = line.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
                let padding = " ".repeat(width - cell.width());
                if column < self.name_columns { format!("{cell}{padding}") } else { padding + cell }
            });
            writeln!(f, "{}", Vec::from_iter(padded).join("  ").trim_end())?;
        }
        Ok(())
    }
}
