//! An evaluation as a table and as CSV.

use std::{fmt, io};

use super::Evaluation;
use crate::openings::move_list;
use crate::record::half_points;
use crate::report::{Table, as_text, counted, or_absent, percent};

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings = [
            "heuristic",
            "phase",
            "plies",
            "solved",
            "rank correlation",
            "sign accuracy",
            "blunders",
            "of positions",
        ];
        let mut table = Table::new(&headings, 2);
        for agreement in self.agreements() {
            table.rows.push(vec![
                agreement.heuristic,
                agreement.phase.into(),
                format!("{}-{}", agreement.plies[0], agreement.plies[1]),
                format!("{}/{}", agreement.solved, agreement.positions),
                or_absent(agreement.rank_correlation.map(|correlation| format!("{correlation:+.3}"))),
                or_absent(agreement.sign_accuracy.map(percent)),
                or_absent(agreement.blunder_rate.map(percent)),
                agreement.critical.to_string(),
            ]);
        }
        write!(f, "{table}")?;
        match self.positions.iter().filter(|position| position.score.is_none()).count() as u64 {
            0 => Ok(()),
            unsolved => {
                let positions = counted(unsolved, "position");
                writeln!(
                    f,
                    "\n{positions} beyond the solver's budget left out, so the figures are for the easier ones."
                )
            }
        }
    }
}

impl Evaluation {
    /// Writes a row for each position, with a column `value_NAME` for each heuristic. All is for the side to
    /// move: a `result` is 1, 0.5 or 0. What is not known is an empty cell.
    ///
    /// # Errors
    ///
    /// If `output` cannot be written.
    pub fn write_csv(&self, output: impl io::Write) -> io::Result<()> {
        let (mut writer, phases) = (csv::Writer::from_writer(output), self.phases());
        let columns =
            ["moves", "fen", "ply", "phase", "to_move", "result", "score", "best_moves"].map(String::from);
        writer.write_record(
            columns.into_iter().chain(self.heuristics.iter().map(|name| format!("value_{name}"))),
        )?;
        for position in &self.positions {
            let phase = phases.iter().find(|(_, plies)| plies.contains(&position.sample.ply));
            let result =
                position.sample.result.map(|result| half_points(result, position.mover) as f64 / 2.0);
            let cells = [
                Some(as_text(&position.sample.position)),
                position.fen.as_deref().map(as_text),
                Some(position.sample.ply.to_string()),
                phase.map(|&(name, _)| name.into()),
                Some(position.mover.name().into()),
                result.map(|result| result.to_string()),
                position.score.map(|score| score.to_string()),
                (!position.best_moves.is_empty()).then(|| as_text(&move_list(&position.best_moves))),
            ];
            let values = position.values.iter().map(ToString::to_string);
            writer.write_record(cells.into_iter().map(Option::unwrap_or_default).chain(values))?;
        }
        writer.flush()
    }
}
