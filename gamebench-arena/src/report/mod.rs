//! A [`Summary`] as text, CSV, HTML and SVG.

mod csv;
mod figures;
mod html;
mod plot;
mod table;
mod text;

pub(crate) use table::Table;

use crate::{EngineSummary, GameSummary, Summary};

/// What a cell shows for a figure that does not exist.
const ABSENT: &str = "-";

/// `1 pair`, `2 pairs`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn or_absent(text: Option<impl ToString>) -> String {
    text.map_or_else(|| ABSENT.into(), |text| text.to_string())
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// No number of games makes a likelihood 0 or 1.
fn likelihood(chance: f64) -> String {
    match chance {
        ..0.001 => "<0.1%".into(),
        0.999.. => ">99.9%".into(),
        _ => percent(chance),
    }
}

/// A time to three figures, in the unit that suits it.
pub(crate) fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..0.001 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

/// Why an engine that is alone in its group has no rating.
fn unrated(engine: &EngineSummary) -> &'static str {
    match engine.total {
        total if total.games() == 0 => "no games",
        total if total.losses == 0 => "won every game",
        total if total.wins == 0 => "lost every game",
        _ => "only one-sided results",
    }
}

impl GameSummary {
    /// The engines, strongest first.
    pub fn ranking(&self) -> Vec<&EngineSummary> {
        let elo = |engine: &EngineSummary| engine.rating.elo.and_then(|elo| elo.value).unwrap_or(0.0);
        let mut engines: Vec<_> = self.engines.iter().collect();
        engines.sort_by(|a, b| a.rating.group.cmp(&b.rating.group).then(elo(b).total_cmp(&elo(a))));
        engines
    }

    /// Whether there are ratings that cannot be compared.
    fn has_groups(&self) -> bool {
        let mut groups =
            self.engines.iter().filter_map(|engine| engine.rating.elo.map(|_| engine.rating.group));
        groups.next().is_some_and(|first| groups.any(|group| group != first))
    }

    /// The results of each pairing.
    fn pairing_table(&self) -> Table {
        let headings =
            ["engine", "opponent", "pairs", "W-D-L", "score", "Elo [95%]", "LOS", "as first", "as second"];
        let mut table = Table::new(&headings, 2);
        for pairing in &self.pairings {
            table.rows.push(vec![
                pairing.engine.clone(),
                pairing.opponent.clone(),
                pairing.pairs.total().to_string(),
                pairing.total.to_string(),
                or_absent(pairing.estimate.map(|estimate| percent(estimate.score))),
                or_absent(pairing.estimate.map(|estimate| estimate.elo)),
                or_absent(pairing.estimate.map(|estimate| likelihood(estimate.los))),
                pairing.by_seat[0].to_string(),
                pairing.by_seat[1].to_string(),
            ]);
        }
        table
    }

    /// The engines' ratings and costs.
    fn engine_table(&self) -> Table {
        let headings = ["engine", "rating [95%]", "games", "score", "time/move", "nodes/move", "depth"];
        let mut table = Table::new(&headings, 1);
        table.headings.extend(self.has_groups().then_some("group"));
        for engine @ EngineSummary { name, total, rating, cost, .. } in self.ranking() {
            let reported = |total: u64| cost.per_move(total as f64).filter(|_| total > 0);
            let mut row = vec![
                name.clone(),
                rating.elo.map_or_else(|| unrated(engine).into(), |elo| elo.to_string()),
                total.games().to_string(),
                or_absent(total.share().map(percent)),
                or_absent(cost.per_move(cost.seconds).map(duration)),
                or_absent(reported(cost.nodes).map(f64::round)),
                or_absent(reported(cost.depth).map(|depth| format!("{depth:.1}"))),
            ];
            row.extend(self.has_groups().then(|| (rating.group + 1).to_string()));
            table.rows.push(row);
        }
        table
    }

    /// How many games were played, and what the first seat was worth.
    fn headline(&self) -> String {
        let games = counted(self.first_seat.games(), "game");
        match self.first_seat.share() {
            Some(share) => {
                format!("{games}; the first player scored {} ({})", percent(share), self.first_seat)
            }
            None => "no finished pair of games".into(),
        }
    }

    /// Sentences on whatever the tables do not show.
    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for pairing in &self.pairings {
            notes.extend(
                pairing.sprt.iter().map(|run| format!("{} - {}: {run}.", pairing.engine, pairing.opponent)),
            );
        }
        let waits = |pairing: &crate::PairingSummary| matches!(&pairing.sprt[..], [run] if run.verdict.is_none() && run.counts.total() < pairing.pairs.total());
        if self.pairings.iter().any(waits) {
            notes.push("An SPRT takes the pairs in order, and waits at the first that is missing.".into());
        }
        if self.pairings.iter().flat_map(|pairing| &pairing.sprt).any(|run| run.verdict.is_some()) {
            notes.push(
                "Intervals assume a fixed number of pairs; stopping at a verdict tends to overstate a lead."
                    .into(),
            );
        }
        if self.has_groups() {
            notes.push(
                "Ratings hold within a group: one group won every game against another, or they never met."
                    .into(),
            );
        }
        for engine in &self.engines {
            for faults in &engine.faults {
                let (name, games) = (&engine.name, counted(faults.games, "game"));
                notes.push(format!("{name} forfeited {games} by {}: {:.200}", faults.reason, faults.example));
            }
        }
        let mut count = |games: u64, what: &str| {
            notes.extend((games > 0).then(|| format!("{} {what}.", counted(games, "game"))));
        };
        count(self.move_limit_draws, "drawn at the move limit");
        count(self.unpaired_games, "not counted until the other game of the pair is played");
        notes
    }
}

impl Summary {
    fn repeats_note(&self) -> Option<String> {
        let games = counted(self.repeated_games, "repeated game");
        (self.repeated_games > 0).then(|| format!("{games} left out: each counts once."))
    }
}
