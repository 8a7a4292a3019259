use gamebench_arena::stats::Sprt;
use gamebench_arena::{Entrant, Experiment, Openings, Summary};
use gamebench_core::Limits;

use crate::{connect4, variant};

fn csv(summary: &Summary) -> String {
    let mut bytes = Vec::new();
    summary.write_csv(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn names_stay_text() {
    let named = |name| Entrant::built_in("random").named(name);
    let experiment =
        connect4(6, &[]).entrant(named("<script>\"&")).entrant(named("=1+1")).entrant(named("a,\u{1b}b"));
    let summary = experiment.sprt(Sprt::new(0.0, 5.0)).run().unwrap();
    for page in [summary.to_html(), summary.to_svg()] {
        assert!(page.contains("&lt;script&gt;&quot;&amp;") && !page.contains("<script"));
    }
    assert!(!summary.to_string().contains('\u{1b}') && !summary.to_svg().contains('\u{1b}'));
    let text = csv(&summary);
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(
        [&rows[0][1], &rows[0][2], &rows[1][2], &rows[0][3]],
        ["<script>\"&", "'=1+1", "a,\u{1b}b", "6"]
    );
}

#[test]
fn a_figure_is_xml_whatever_the_names() {
    let summary = connect4(1, &["random"]).entrant(Entrant::built_in("random").named("a\u{fffe}\u{ffff}\0b"));
    assert!(summary.run().unwrap().to_svg().contains("a   b"));
}

#[test]
fn the_page_has_every_figure_and_needs_nothing_else() {
    let engines = ["alphabeta", "alphabeta:heuristic=columns", "mcts"];
    let page = connect4(10, &engines).sprt(Sprt::new(0.0, 10.0)).run().unwrap().to_html();
    for title in
        ["Elo rating", "Elo difference", "Strength against cost", "The course of each sequential test"]
    {
        assert!(page.contains(&format!("aria-label=\"{title}\"")), "{title}");
    }
    assert!(["src=", "href=", "url("].iter().all(|link| !page.contains(link)));
}

#[test]
fn degenerate_matches_print_no_impossible_figure() {
    for (pairs, engines, phrase) in [
        (0, ["random", "random"], "no finished pair of games"),
        (1, ["alphabeta", "alphabeta"], "+0.0 [-759.1, +759.1]"),
        (5, ["alphabeta", "random"], "at least -15.2"),
    ] {
        let summary = connect4(pairs, &engines).sprt(Sprt::new(0.0, 5.0)).run().unwrap();
        assert!(summary.to_string().contains(phrase), "{summary}");
        for text in [summary.to_string(), summary.to_html(), summary.to_svg(), csv(&summary)] {
            let mut words = text.split(|c: char| !c.is_alphabetic());
            assert!(words.all(|word| word != "NaN" && word != "inf"), "{text}");
        }
    }
}

#[test]
fn the_figure_of_a_gauntlet_shows_each_challengers_lead() {
    let experiment = connect4(3, &["random", "alphabeta", "mcts"]);
    let figure = experiment.clone().format(gamebench_arena::Format::Gauntlet).run().unwrap().to_svg();
    assert!(figure.contains("Elo against random") && !figure.contains('≤'), "{figure}");
    assert!(experiment.run().unwrap().to_svg().contains("Elo rating"));
}

#[test]
fn every_report_lists_what_differs() {
    let gomoku = |entrants: [Entrant; 2]| {
        let experiment =
            Experiment::new(1).game("gomoku", variant("gomoku:size=7")).limits(Limits::nodes(20));
        entrants.into_iter().fold(experiment, Experiment::entrant).run().unwrap()
    };
    let settings =
        |summary: &Summary| Vec::from_iter(summary.games[0].differences.iter().map(|it| it.setting.clone()));
    assert_eq!(settings(&gomoku(["patterns", "zero"].map(Entrant::heuristic))), ["heuristic"]);
    let confounded = gomoku(["alphabeta", "alphabeta:heuristic=zero"].map(Entrant::built_in));
    assert_eq!(settings(&confounded), ["heuristic", "ratings"]);
    for text in [confounded.to_string(), confounded.to_html(), confounded.to_svg(), csv(&confounded)] {
        assert!(text.contains("ratings"), "{text}");
    }
    assert!(csv(&confounded).contains("heuristic: patterns / zero; ratings: patterns / off"));
}

#[test]
fn a_report_says_when_the_seat_decided() {
    let won = Openings::List(["121212", "131313", "141414", "151515", "161616"].map(String::from).into());
    let experiment = Experiment::new(5).game_from("connect4", variant("connect4"), won);
    let entrants = ["alphabeta:depth=1", "alphabeta:depth=6"].map(Entrant::built_in);
    let summary = entrants.into_iter().fold(experiment, Experiment::entrant).run().unwrap();
    assert!(summary.to_string().contains("the seat decided 5 of 5 pairs"), "{summary}");
    assert_eq!(connect4(10, &["alphabeta", "random"]).run().unwrap().cautions(), [""; 0]);
}
