//! A summary as one HTML page that needs no other file and no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::figures::distinct;
use super::plot::minus;
use super::{ABSENT, Table, counted, percent, unrated};
use crate::{EngineSummary, Format, GameSummary, OpeningsPlan, Plan, Summary};

/// With more pairings than this, their figure says less than their tables.
const MAX_DRAWN_PAIRINGS: usize = 15;

impl Summary {
    /// One self-contained page: engine by game, Elo with error bars, strength against cost, the course
    /// of each SPRT, every table, and the method.
    pub fn to_html(&self) -> String {
        let games: u64 = self.games.iter().map(|game| game.first_seat.games()).sum();
        let titles = distinct(self.games.iter().map(|game| game.name.clone())).join(" · ");
        let lead_figure =
            (1..=MAX_DRAWN_PAIRINGS).contains(&self.pairing_names().len()).then(|| self.lead_figure());
        let figures = [
            (
                self.sweep_figure(),
                "Strength against budget: each engine's lead over its opponents there, with its 95% confidence interval. An arrow marks an end that the games do not bound.",
            ),
            (
                self.rating_figure(),
                "Ratings with 95% confidence intervals. In each game the rated engines average zero.",
            ),
            (
                lead_figure,
                "The lead of the first engine named, with its 95% confidence interval. An arrow marks an end that the games do not bound.",
            ),
            (
                self.cost_figure(),
                "Strength against cost: each rating, with its 95% confidence interval, against the mean processor time for a move, or the time on the clock where that is not known.",
            ),
            (
                self.sprt_figure(),
                "The course of each sequential probability ratio test. It ends where it first crosses a bound.",
            ),
        ];
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "Match report: " (titles) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    h1 { "Match report" }
                    p.lead { (counted(games, "game")) " between " (counted(self.engine_names().len() as u64, "engine")) " in " (titles) }
                    @for note in self.cautions() { p.note { (note) } }
                    h2 { "Overview" }
                    (self.overview())
                    @for (figure, caption) in figures {
                        @if let Some(figure) = figure { figure { (figure) figcaption { (caption) } } }
                    }
                    @for game in &self.games { (section(game)) }
                    h2 { "Method" }
                    (self.method())
                }
            }
        };
        page.into_string() + "\n"
    }

    /// Each engine's rating in each game.
    fn overview(&self) -> Markup {
        html! {
            div.scroll { table.overview {
                caption { "Each engine's Elo rating in each game, ± its 95% margin, above its share of the points. Blue is above half of the points and orange below." }
                thead { tr { th.name { "engine" } @for game in &self.games { th { (game.title()) } } } }
                tbody { @for name in self.engine_names() { tr {
                    th.name scope="row" { (name) }
                    @for game in &self.games {
                        @match game.engines.iter().find(|engine| engine.name == name) {
                            Some(engine) => (overview_cell(game, engine)),
                            None => td { (ABSENT) },
                        }
                    }
                } } }
            } }
        }
    }

    fn method(&self) -> Markup {
        html! {
            @for plan in &self.experiments { p { (describe(plan)) } }
            p {
                "Each opening was played twice with sides swapped, and every pairing had the same openings. The pair is the sample, and only whole pairs count. "
                "Elo is logistic. Intervals come from the variance of the pairs' scores; where the pairs vary little they lean towards a likelihood ratio interval, and where all ended alike they are exact bounds. "
                "LOS is the likelihood of superiority. Ratings are maximum-likelihood Bradley-Terry estimates, whose margins follow from those of the pairings. No interval is corrected for multiple comparisons. "
                (self.notes().join(" "))
            }
            (table(&self.setup_table(), "How each engine was set up."))
        }
    }

    fn setup_table(&self) -> Table {
        let mut table = Table::new(&["game", "name", "engine", "budget", "weights"], 5);
        for game in &self.games {
            for (EngineSummary { name, setup, .. }, row) in game.engines.iter().zip(0..) {
                let weights = setup
                    .weights
                    .iter()
                    .map(|(name, value)| format!("{name} {:.2}", value.as_f64().unwrap_or_default()));
                let weights = if setup.weights.is_empty() {
                    "default".into()
                } else {
                    Vec::from_iter(weights).join(", ")
                };
                let spec = if row == 0 { game.spec.replace(',', ", ") } else { String::new() };
                table.rows.push(vec![
                    spec,
                    name.clone(),
                    setup.engine.clone(),
                    setup.budget.to_string(),
                    weights,
                ]);
            }
        }
        table
    }
}

fn overview_cell(game: &GameSummary, engine: &EngineSummary) -> Markup {
    let share = engine.total.share();
    let lead = share.map_or(0.0, |share| share - 0.5);
    let shade = format!(
        "background: rgb({} / {:.2})",
        if lead > 0.0 { "0 114 178" } else { "213 94 0" },
        0.8 * lead.abs()
    );
    let rating = engine
        .rating
        .elo
        .and_then(|elo| Some(format!("{:+} ± {:.0}", elo.value?.round() + 0.0, elo.margin()?.ceil())));
    html! {
        td style=(shade) {
            (rating.map_or_else(|| unrated(engine).into(), minus))
            small { (share.map(percent).unwrap_or_default()) @if game.has_groups() { ", group " (engine.rating.group + 1) } }
        }
    }
}

fn section(game: &GameSummary) -> Markup {
    html! {
        h2 { (game.title()) }
        p { (game.headline()) "." }
        (table(&game.pairing_table(), "Head to head, for the first engine named. W-D-L is wins, draws and losses."))
        (table(&game.engine_table(), "Ratings and costs."))
        @if let Some(differences) = game.difference_table() { (table(&differences, "Every setting in which the engines differ.")) }
        @for note in game.notes() { p.note { (note) } }
    }
}

fn table(table: &Table, caption: &str) -> Markup {
    html! {
        div.scroll { table {
            caption { (caption) }
            thead { tr { @for (column, heading) in table.headings.iter().enumerate() { th.name[column < table.name_columns] { (heading) } } } }
            tbody { @for row in &table.rows { tr {
                @for (column, cell) in row.iter().enumerate() { td.name[column < table.name_columns] { (cell) } }
            } } }
        } }
    }
}

fn describe(plan: &Plan) -> String {
    let format = if plan.format == Format::Gauntlet { "gauntlet" } else { "round robin" };
    let openings = plan.games.iter().map(|game| match &game.openings {
        OpeningsPlan::Level { plies: None } => format!("{}, random and level", game.name),
        OpeningsPlan::Level { plies: Some(plies) } => {
            format!("{}, {plies} random plies and level", game.name)
        }
        OpeningsPlan::RandomPlies(plies) => format!("{}, {plies} random plies", game.name),
        OpeningsPlan::Repeated(lists) => format!("{}, {} in turn, with fresh dice", game.name, lists.len()),
        OpeningsPlan::List(lists) => format!("{}, a list of {}", game.name, lists.len()),
    });
    let test = plan.sprt.map(|sprt| {
        let (elo0, elo1, model, alpha, beta) = (sprt.elo0, sprt.elo1, sprt.model, sprt.alpha, sprt.beta);
        format!(
            ", ended early by an SPRT of {elo0} against {elo1} {model} Elo with α = {alpha} and β = {beta}"
        )
    });
    format!(
        "A {format} with seed {}, planned for {} a pairing in each game{}. Openings: {}.",
        plan.seed,
        counted(plan.pairs.into(), "pair"),
        test.unwrap_or_default(),
        distinct(openings).join("; ")
    )
}
