//! A summary as tables for a terminal.

use std::fmt;

use super::table::printable;
use crate::{GameSummary, Summary};

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.games.is_empty() {
            return writeln!(f, "no games");
        }
        let parts =
            self.games.iter().map(GameSummary::to_string).chain(self.repeats_note().map(|note| note + "\n"));
        f.write_str(&Vec::from_iter(parts).join("\n"))
    }
}

impl fmt::Display for GameSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}\n", printable(&self.name), self.headline())?;
        write!(f, "{}\n{}", self.pairing_table(), self.engine_table())?;
        let notes = self.notes();
        if !notes.is_empty() {
            writeln!(f)?;
        }
        notes.iter().try_for_each(|note| writeln!(f, "{}", printable(note)))
    }
}
