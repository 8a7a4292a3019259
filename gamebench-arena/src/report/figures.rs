//! A summary's figures, each with a panel for each game.

use maud::{Markup, html};

use super::plot::{
    Axis, FAINT, FOOT, INK, Layout, PLOT_HEIGHT, WIDTH, colour, dashed, figure, fitted, heading, legend,
    line, marker, minus, polyline, text, text_width,
};
use super::unrated;
use crate::stats::{Elo, SprtRun};
use crate::{EngineSummary, GameSummary, PairingSummary, Summary};

const ROW_HEIGHT: f64 = 30.0;

/// What one row of a panel of intervals shows.
enum Entry {
    Interval(Elo, Option<usize>),
    Remark(&'static str),
}

/// The distinct `names`, in the order in which they first occur.
pub(super) fn distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    names.into_iter().filter(|name| seen.insert(name.clone())).collect()
}

fn pairing_name(pairing: &PairingSummary) -> String {
    format!("{} vs {}", pairing.engine, pairing.opponent)
}

impl Summary {
    /// The main figure as an SVG file, with a panel for each game and 95% intervals: in a sweep strength
    /// against budget, in a gauntlet each challenger's lead, and otherwise the engines' ratings or, with two
    /// engines, the lead of the first.
    pub fn to_svg(&self) -> String {
        self.sweep_figure()
            .or_else(|| self.gauntlet_figure())
            .or_else(|| self.rating_figure())
            .unwrap_or_else(|| self.lead_figure())
            .into_string()
            + "\n"
    }

    pub(super) fn engine_names(&self) -> Vec<String> {
        distinct(self.games.iter().flat_map(|game| &game.engines).map(|engine| engine.name.clone()))
    }

    pub(super) fn pairing_names(&self) -> Vec<String> {
        distinct(self.games.iter().flat_map(|game| &game.pairings).map(pairing_name))
    }

    pub(super) fn rating_figure(&self) -> Option<Markup> {
        let entry = |game: &GameSummary, name: &str| {
            let engine = game.engines.iter().find(|engine| engine.name == name)?;
            let group = game.has_groups().then_some(engine.rating.group);
            Some(engine.rating.elo.map_or(Entry::Remark(unrated(engine)), |elo| Entry::Interval(elo, group)))
        };
        let names = self.engine_names();
        (names.len() > 2).then(|| self.intervals(&names, "Elo rating", &entry))
    }

    /// `None` unless one engine is in every pairing, and has several opponents.
    fn gauntlet_figure(&self) -> Option<Markup> {
        let pairings = || self.games.iter().flat_map(|game| &game.pairings);
        let host = &pairings().next()?.engine;
        let names = distinct(pairings().map(|pairing| pairing.opponent.clone()));
        let entry = |game: &GameSummary, name: &str| {
            let pairing = game.pairings.iter().find(|pairing| pairing.opponent == name)?;
            let estimate = pairing.pairs.reversed().estimate();
            Some(estimate.map_or(Entry::Remark("no games"), |estimate| Entry::Interval(estimate.elo, None)))
        };
        (names.len() > 1 && pairings().all(|pairing| pairing.engine == *host))
            .then(|| self.intervals(&names, &fitted(&format!("Elo against {host}"), 240.0), &entry))
    }

    pub(super) fn lead_figure(&self) -> Markup {
        let entry = |game: &GameSummary, name: &str| {
            let pairing = game.pairings.iter().find(|pairing| pairing_name(pairing) == name)?;
            Some(
                pairing
                    .estimate
                    .map_or(Entry::Remark("no games"), |estimate| Entry::Interval(estimate.elo, None)),
            )
        };
        self.intervals(&self.pairing_names(), "Elo difference", &entry)
    }

    /// A forest plot: a row for each of `names`, and in it the `entry` of each game.
    fn intervals(
        &self,
        names: &[String],
        title: &str,
        entry: &dyn Fn(&GameSummary, &str) -> Option<Entry>,
    ) -> Markup {
        let margin = names.iter().map(|name| text_width(name)).fold(0.0, f64::max).min(300.0);
        let layout = Layout::new(
            self.games.len(),
            [margin + 10.0, 0.0],
            ROW_HEIGHT * names.len() as f64 + 30.0 + FOOT,
        );
        let panel = |index: usize, game: &GameSummary| {
            let (across, [bottom, top]) = layout.frame(index, 16.0);
            let entries: Vec<_> = names.iter().map(|name| entry(game, name)).collect();
            let ends = entries.iter().flat_map(|entry| match entry {
                Some(Entry::Interval(elo, _)) => {
                    [elo.lower, elo.value, elo.upper].map(|end| end.map(|end| end * 1.1))
                }
                _ => [None; 3],
            });
            let axis = Axis::linear(ends.flatten().chain([-5.0, 5.0]), across);
            html! {
                (heading(across, top - 10.0, &game.title()))
                (axis.horizontal([bottom, top], title))
                (dashed([axis.at(0.0), top], [axis.at(0.0), bottom]))
                @for (row, (name, entry)) in names.iter().zip(&entries).enumerate() {
                    @let y = top + ROW_HEIGHT * (row as f64 + 0.65);
                    @if index.is_multiple_of(layout.columns) { (text([margin + 12.0, y + 4.0], "end", INK, &fitted(name, margin))) }
                    @match entry {
                        Some(Entry::Interval(elo, group)) => (interval(&axis, y, elo, *group, row)),
                        Some(Entry::Remark(remark)) => (text([across[0] + 4.0, y + 4.0], "start", FAINT, remark)),
                        None => {}
                    }
                }
            }
        };
        let panels = html! { @for (index, game) in self.games.iter().enumerate() { (panel(index, game)) } };
        self.figure_with_footnote(layout.height, title, panels)
    }

    /// A figure that says what it compares, since it may leave its report.
    pub(super) fn figure_with_footnote(&self, height: f64, description: &str, content: Markup) -> Markup {
        let settings =
            distinct(self.games.iter().flat_map(|game| &game.differences).map(|it| it.setting.clone()));
        let settings = if settings.is_empty() { "nothing".into() } else { settings.join(", ") };
        let note =
            fitted(&format!("Bars are 95% intervals. The engines differ in: {settings}."), WIDTH - 24.0);
        figure(
            height + 22.0,
            description,
            html! { (content) (text([12.0, height + 12.0], "start", FAINT, &note)) },
        )
    }

    /// `None` if no engine has both a rating and a time.
    pub(super) fn cost_figure(&self) -> Option<Markup> {
        let names = self.engine_names();
        let points = |game: &GameSummary| {
            // Ratings of different groups share no scale, so only the strongest rated group is drawn.
            let group = game
                .engines
                .iter()
                .filter(|engine| engine.rating.elo.is_some())
                .map(|engine| engine.rating.group)
                .min();
            let point = |engine: &EngineSummary| {
                let seconds = engine.cost.time_per_move().filter(|&seconds| seconds > 0.0)?;
                let elo = engine.rating.elo.filter(|_| Some(engine.rating.group) == group)?;
                Some((
                    names.iter().position(|name| *name == engine.name)?,
                    seconds.log10(),
                    [elo.lower?, elo.value?, elo.upper?],
                ))
            };
            Vec::from_iter(game.engines.iter().filter_map(point))
        };
        let panels: Vec<_> = self
            .games
            .iter()
            .map(|game| (game, points(game)))
            .filter(|(_, points)| !points.is_empty())
            .collect();
        let (key, key_height) = legend(&names);
        let layout = Layout::new(panels.len(), [0.0, key_height], PLOT_HEIGHT);
        let content = html! {
            (key)
            @for (index, (game, points)) in panels.iter().enumerate() {
                @let (across, up) = layout.frame(index, 60.0);
                @let time = Axis::times(points.iter().map(|point| point.1), across);
                @let elo = Axis::linear(points.iter().flat_map(|point| point.2), up);
                (heading(across, up[1] - 10.0, &game.title()))
                (time.horizontal(up, "processor time for a move"))
                (elo.vertical(across, "Elo rating"))
                @for &(series, logarithm, [lower, value, upper]) in points {
                    @let x = time.at(logarithm);
                    (line([x, elo.at(lower)], [x, elo.at(upper)], colour(series), 1.5))
                    (marker([x, elo.at(value)], series))
                }
            }
        };
        (!panels.is_empty()).then(|| figure(layout.height, "Strength against cost", content))
    }

    /// `None` if there was no sequential test.
    pub(super) fn sprt_figure(&self) -> Option<Markup> {
        let names = self.pairing_names();
        let series = |pairing: &PairingSummary| {
            names.iter().position(|name| *name == pairing_name(pairing)).unwrap_or(0)
        };
        let mut panels: Vec<(String, Vec<(usize, &SprtRun)>)> = Vec::new();
        for game in &self.games {
            let runs: Vec<_> = game
                .pairings
                .iter()
                .flat_map(|pairing| pairing.sprt.iter().map(|run| (series(pairing), run)))
                .collect();
            panels.extend((!runs.is_empty()).then(|| (game.title(), runs)));
        }
        let (key, key_height) = legend(&names);
        let layout = Layout::new(panels.len(), [0.0, key_height], PLOT_HEIGHT);
        let content = html! {
            (key)
            @for (index, (game, runs)) in panels.iter().enumerate() {
                @let (across, up) = layout.frame(index, 60.0);
                @let pairs = Axis::linear(runs.iter().map(|(_, run)| run.counts.total() as f64), across);
                @let llr = Axis::linear(runs.iter().flat_map(|(_, run)| run.test.bounds().map(|bound| 1.15 * bound).into_iter().chain([run.llr])), up);
                (heading(across, up[1] - 10.0, game))
                (pairs.horizontal(up, "pairs"))
                (llr.vertical(across, "log likelihood ratio"))
                @for (index, &(series, run)) in runs.iter().enumerate() {
                    @if runs[..index].iter().all(|(_, earlier)| earlier.test != run.test) {
                        @for (bound, label, offset) in run.test.bounds().into_iter().zip([("accept H0", 14.0), ("accept H1", -5.0)]).map(|(bound, (label, offset))| (llr.at(bound), label, offset)) {
                            (dashed([across[0], bound], [across[1], bound]))
                            (text([across[0] + 6.0, bound + offset], "start", FAINT, label))
                        }
                    }
                    (polyline(run.trace().map(|(count, ratio)| [pairs.at(count as f64), llr.at(ratio)]), colour(series), 1.5))
                    (marker([pairs.at(run.counts.total() as f64), llr.at(run.llr)], series))
                }
            }
        };
        (!panels.is_empty()).then(|| figure(layout.height, "The course of each sequential test", content))
    }
}

/// An error bar. An end without a finite value runs to the edge and ends in an arrow.
fn interval(axis: &Axis, y: f64, elo: &Elo, group: Option<usize>, series: usize) -> Markup {
    let ends = [(elo.lower, axis.pixels[0], 6.0), (elo.upper, axis.pixels[1], -6.0)];
    let [left, right] = ends.map(|(end, edge, _)| end.map_or(edge, |end| axis.at(end)));
    let label = match (elo.value, elo.lower, elo.upper) {
        (Some(value), ..) => format!("{:+}", value.round() + 0.0),
        (_, Some(lower), _) => format!("≥ {:+}", lower.floor()),
        (.., upper) => format!("≤ {:+}", upper.unwrap_or_default().ceil()),
    };
    let label = minus(label) + &group.map(|group| format!(" (group {})", group + 1)).unwrap_or_default();
    let anchor = axis.at(elo.value.or(elo.lower).or(elo.upper).unwrap_or_default());
    html! {
        (line([left, y], [right, y], colour(series), 1.5))
        @for ((end, _, barb), x) in ends.into_iter().zip([left, right]) {
            @let barb = if end.is_some() { 0.0 } else { barb };
            (polyline([[x + barb, y - 4.0], [x, y], [x + barb, y + 4.0]], colour(series), 1.5))
        }
        @if elo.value.is_some() { (marker([anchor, y], series)) }
        // The pad keeps grid lines from striking the label through.
        @let half = 0.45 * text_width(&label) + 2.0;
        (line([anchor - half, y - 12.0], [anchor + half, y - 12.0], "#fff", 11.0))
        g font-size="10.5" { (text([anchor, y - 8.0], "middle", INK, &label)) }
    }
}
