//! A [`Summary`](crate::Summary) as text, CSV, HTML and SVG.

mod csv;
mod curve;
mod figures;
mod html;
mod notes;
mod plot;
mod sweep;
mod table;
mod text;

pub(crate) use self::csv::as_text;
pub use curve::score_figure;
pub(crate) use table::Table;

use crate::{EngineSummary, GameSummary};

/// What a cell shows for a figure that does not exist.
const ABSENT: &str = "-";

/// `1 pair`, `2 pairs`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn or_absent(text: Option<impl ToString>) -> String {
    text.map_or_else(|| ABSENT.into(), |text| text.to_string())
}

pub(crate) fn percent(share: f64) -> String {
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
        let headings = ["engine", "rating [95%]", "games", "score", "CPU/move", "nodes/move", "depth"];
        let mut table = Table::new(&headings, 1);
        table.headings.extend(self.has_groups().then(|| "group".into()));
        for engine @ EngineSummary { name, total, rating, cost, .. } in self.ranking() {
            let reported = |total: u64| cost.per_move(total as f64).filter(|_| total > 0);
            let mut row = vec![
                name.clone(),
                rating.elo.map_or_else(|| unrated(engine).into(), |elo| elo.to_string()),
                total.games().to_string(),
                or_absent(total.share().map(percent)),
                or_absent(
                    cost.time_per_move()
                        .map(|time| duration(time) + if cost.cpu_seconds.is_some() { "" } else { "*" }),
                ),
                or_absent(reported(cost.nodes).map(f64::round)),
                or_absent(reported(cost.depth).map(|depth| format!("{depth:.1}"))),
            ];
            row.extend(self.has_groups().then(|| (rating.group + 1).to_string()));
            table.rows.push(row);
        }
        table
    }

    /// What differs between the engines, if anything does.
    fn difference_table(&self) -> Option<Table> {
        let mut table = Table::new(&["what differs"], 1 + self.differences.len());
        table.headings.extend(self.differences.iter().map(|difference| difference.setting.clone()));
        for (index, engine) in self.engines.iter().enumerate() {
            let values = self.differences.iter().map(|difference| difference.values[index].clone());
            table.rows.push([engine.name.clone()].into_iter().chain(values).collect());
        }
        (!self.differences.is_empty()).then_some(table)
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
}
