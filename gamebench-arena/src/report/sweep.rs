//! The figure of strength against budget.

use maud::{Markup, html};

use super::figures::distinct;
use super::plot::{Axis, Layout, PLOT_HEIGHT, colour, dashed, heading, legend, line, marker, polyline};
use crate::stats::{Elo, PairCounts};
use crate::{Budget, EngineSummary, GameSummary, Summary};

/// A limit that may be swept.
struct Measure {
    title: &'static str,
    of: fn(&Budget) -> Option<f64>,
    is_logarithmic: bool,
}

const MEASURES: [Measure; 4] = [
    Measure { title: "nodes for a move", of: |budget| Some(budget.nodes? as f64), is_logarithmic: true },
    Measure { title: "seconds for a move", of: |budget| budget.time, is_logarithmic: true },
    Measure { title: "depth", of: |budget| budget.depth.map(f64::from), is_logarithmic: false },
    Measure { title: "seconds for a game", of: |budget| Some(budget.clock?[0]), is_logarithmic: true },
];

/// One engine at one budget.
struct Point {
    series: usize,
    budget: f64,
    lead: Elo,
}

struct Panel<'a> {
    game: &'a str,
    measure: &'static Measure,
    /// By series, and then by budget.
    points: Vec<Point>,
}

impl Summary {
    /// `None` unless an engine has played at several budgets.
    pub(super) fn sweep_figure(&self) -> Option<Markup> {
        let names =
            distinct(self.games.iter().flat_map(|game| &game.engines).map(|engine| engine.family.clone()));
        let games = self.games.chunk_by(|a, b| a.spec == b.spec);
        let panels = Vec::from_iter(games.filter_map(|games| Panel::new(games, &names)));
        let (key, key_height) = legend(&names);
        let layout = Layout::new(panels.len(), [0.0, key_height], PLOT_HEIGHT);
        let content = html! {
            (key)
            @for (index, panel) in panels.iter().enumerate() { (panel.draw(layout.frame(index, 60.0), names.len())) }
        };
        (!panels.is_empty())
            .then(|| self.figure_with_footnote(layout.height, "Strength against budget", content))
    }
}

impl<'a> Panel<'a> {
    /// The panel for one game at all its budgets, if some limit varies.
    fn new(games: &'a [GameSummary], names: &[String]) -> Option<Self> {
        MEASURES.iter().find_map(|measure| {
            let point = |(game, engine): (&GameSummary, &EngineSummary)| {
                Some(Point {
                    series: names.iter().position(|name| *name == engine.family)?,
                    budget: (measure.of)(&engine.setup.budget).filter(|&budget| budget > 0.0)?,
                    lead: pairs_of(game, engine).estimate()?.elo,
                })
            };
            let engines = games.iter().flat_map(|game| game.engines.iter().map(move |engine| (game, engine)));
            let mut points = Vec::from_iter(engines.filter_map(point));
            points.sort_by(|a, b| a.series.cmp(&b.series).then(a.budget.total_cmp(&b.budget)));
            let varies =
                points.windows(2).any(|two| two[0].series == two[1].series && two[0].budget != two[1].budget);
            varies.then(|| Self { game: &games[0].name, measure, points })
        })
    }

    fn draw(&self, (across, up): ([f64; 2], [f64; 2]), series_count: usize) -> Markup {
        let scaled = |budget: f64| if self.measure.is_logarithmic { budget.log10() } else { budget };
        let mut budgets = Vec::from_iter(self.points.iter().map(|point| point.budget));
        budgets.sort_by(f64::total_cmp);
        budgets.dedup();
        let budget =
            Axis::with_ticks(budgets.iter().map(|&it| (scaled(it), it.to_string())).collect(), across);
        let ends = self.points.iter().flat_map(|Point { lead, .. }| [lead.lower, lead.value, lead.upper]);
        let elo = Axis::linear(ends.flatten().map(|end| 1.1 * end), up);
        // Series stand side by side, so that their bars do not hide each other.
        let step = (24.0 / series_count as f64).min(5.0);
        let place = |Point { series, budget: limit, lead }: &Point| {
            let x = budget.at(scaled(*limit)) + step * (*series as f64 - (series_count - 1) as f64 / 2.0);
            [x, elo.at(lead.value.or(lead.lower).or(lead.upper).unwrap_or_default())]
        };
        html! {
            (heading(across, up[1] - 10.0, self.game))
            (budget.horizontal(up, self.measure.title))
            (elo.vertical(across, "Elo against its opponents"))
            (dashed([across[0], elo.at(0.0)], [across[1], elo.at(0.0)]))
            @for series in self.points.chunk_by(|a, b| a.series == b.series) {
                (polyline(series.iter().map(place), colour(series[0].series), 1.5))
            }
            @for point in &self.points {
                @let ([x, y], ink) = (place(point), colour(point.series));
                @for (end, edge, barb) in [(point.lead.lower, up[0], -6.0), (point.lead.upper, up[1], 6.0)] {
                    (line([x, y], [x, end.map_or(edge, |end| elo.at(end))], ink, 1.0))
                    @if end.is_none() { (polyline([[x - 4.0, edge + barb], [x, edge], [x + 4.0, edge + barb]], ink, 1.0)) }
                }
                (marker([x, y], point.series))
            }
        }
    }
}

/// All the pairs of `engine`, against any opponent.
fn pairs_of(game: &GameSummary, engine: &EngineSummary) -> PairCounts {
    let mut all = PairCounts::default();
    for pairing in &game.pairings {
        let own = match &engine.name {
            name if *name == pairing.engine => pairing.pairs,
            name if *name == pairing.opponent => pairing.pairs.reversed(),
            _ => continue,
        };
        all.0.iter_mut().zip(own.0).for_each(|(all, own)| *all += own);
    }
    all
}
