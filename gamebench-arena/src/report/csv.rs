//! A summary as one row for each pairing in each game.

use std::io;

use crate::settings::differences;
use crate::{Budget, GameSummary, PairingSummary, Summary};

const COLUMNS: &str = "game,engine,opponent,pairs,wins,draws,losses,score,elo,elo_lower,elo_upper,los,\
    normalized_elo,p0,p1,p2,p3,p4,first_wins,first_draws,first_losses,second_wins,second_draws,second_losses,\
    engine_rating,engine_seconds_per_move,engine_nodes_per_move,engine_forfeits,\
    opponent_rating,opponent_seconds_per_move,opponent_nodes_per_move,opponent_forfeits,llr,verdict,\
    nodes,depth,time,engine_budget,opponent_budget,engine_cpu_seconds_per_move,opponent_cpu_seconds_per_move,\
    decided_by_seat,differences";

impl Summary {
    /// Writes one row for each pairing in each game at each budget. A figure that does not exist is an empty cell.
    ///
    /// # Errors
    ///
    /// If `output` cannot be written.
    pub fn write_csv(&self, output: impl io::Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(output);
        writer.write_record(COLUMNS.split(','))?;
        for game in &self.games {
            game.pairings.iter().try_for_each(|pairing| writer.write_record(row(game, pairing)))?;
        }
        writer.flush()
    }
}

fn row(game: &GameSummary, pairing: &PairingSummary) -> Vec<String> {
    let decimal = |value: Option<f64>| value.map_or_else(String::new, |value| format!("{value:.9}"));
    let scores =
        |score: &crate::Score| [score.wins, score.draws, score.losses].map(|count| count.to_string());
    let mut row = Vec::from([&game.name, &pairing.engine, &pairing.opponent].map(|name| as_text(name)));
    row.push(pairing.pairs.total().to_string());
    row.extend(scores(&pairing.total));
    let figures = pairing.estimate.map_or([None; 6], |estimate| {
        let elo = estimate.elo;
        [Some(estimate.score), elo.value, elo.lower, elo.upper, Some(estimate.los), estimate.normalized_elo]
    });
    row.extend(figures.map(decimal));
    row.extend(pairing.pairs.0.map(|count| count.to_string()));
    row.extend(pairing.by_seat.iter().flat_map(scores));
    let place = |name: &String| game.engines.iter().position(|engine| engine.name == *name);
    let places = Vec::from_iter([&pairing.engine, &pairing.opponent].into_iter().filter_map(place));
    let engines = || places.iter().map(|&place| &game.engines[place]);
    for engine in engines() {
        let (rating, cost) = (engine.rating.elo.and_then(|elo| elo.value), engine.cost);
        row.extend([rating, cost.per_move(cost.seconds), cost.per_move(cost.nodes as f64)].map(decimal));
        row.push(engine.faults.iter().map(|faults| faults.games).sum::<u64>().to_string());
    }
    let sprt = pairing.sprt.first();
    row.push(decimal(sprt.map(|run| run.llr)));
    row.push(sprt.and_then(|run| run.verdict).map_or_else(String::new, |verdict| format!("{verdict:?}")));
    let Budget { nodes, depth, time, .. } = Budget::shared(engines().map(|engine| engine.setup.budget));
    row.extend(
        [nodes, depth.map(u64::from)].map(|limit| limit.map_or_else(String::new, |limit| limit.to_string())),
    );
    row.push(time.map_or_else(String::new, |time| time.to_string()));
    row.extend(engines().map(|engine| engine.setup.budget.to_string()));
    row.extend(
        engines()
            .map(|engine| decimal(engine.cost.cpu_seconds.and_then(|total| engine.cost.per_move(total)))),
    );
    row.push(pairing.decided_by_seat.to_string());
    let apart = differences(&Vec::from_iter(engines().map(|engine| &engine.setup)));
    let told =
        apart.iter().map(|difference| format!("{}: {}", difference.setting, difference.values.join(" / ")));
    row.push(as_text(&Vec::from_iter(told).join("; ")));
    row
}

/// Keeps a spreadsheet from taking a name for a formula.
pub(crate) fn as_text(name: &str) -> String {
    let is_formula = name.starts_with(['\t', '\r']) || name.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{name}") } else { name.into() }
}
