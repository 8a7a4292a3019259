//! A summary as tables for a terminal.

use std::fmt;

use super::table::printable;
use crate::{GameSummary, Summary};

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::from_iter(self.games.iter().map(GameSummary::to_string));
        parts.extend(self.games.is_empty().then(|| "no games\n".into()));
        let notes = String::from_iter(self.notes().iter().map(|note| printable(note) + "\n"));
        parts.extend((!notes.is_empty()).then_some(notes));
        f.write_str(&parts.join("\n"))
    }
}

impl fmt::Display for GameSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}\n", printable(&self.title()), self.headline())?;
        write!(f, "{}\n{}", self.pairing_table(), self.engine_table())?;
        self.difference_table().iter().try_for_each(|table| write!(f, "\n{table}"))?;
        let notes = self.notes();
        if !notes.is_empty() {
            writeln!(f)?;
        }
        notes.iter().try_for_each(|note| writeln!(f, "{}", printable(note)))
    }
}
