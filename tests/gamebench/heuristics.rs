//! The heuristics that every game has, their sums, and the searches that use them.

use gamebench_core::rules::roll;
use gamebench_core::{AnyBoard, Board, Engine, Game, Limits, Rng, Value, Variant};

use crate::program::{json, run};

fn games() -> Vec<Game> {
    let own = [gamebench_connect4::game(), gamebench_gomoku::game(), gamebench_go::game()];
    own.into_iter().chain(gamebench_classics::games()).collect()
}

fn variant(spec: &str) -> Variant {
    let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
    Game::find(&games(), name).unwrap().variant(&options.parse().unwrap()).unwrap()
}

fn after(variant: &Variant, moves: &str) -> AnyBoard {
    let mut board = variant.start().clone();
    board.play_list(moves).unwrap();
    board
}

/// The value for `First`.
fn value(game: &str, moves: &str, heuristic: &str) -> Value {
    let variant = variant(game);
    variant.evaluator(Some(heuristic), &[]).unwrap()(&after(&variant, moves)).unwrap()
}

#[test]
fn generic_heuristics_count_what_they_say() {
    for (game, moves, heuristic, expected) in [
        ("othello", "d3", "material", 300),
        ("chess", "e2e4 d7d5 e4d5", "generic.material", 100),
        ("kalah", "f", "material", -600),
        ("gomoku:rules=freestyle,size=15", "h8 a1", "centre", 100),
        ("hex:size=5", "a1 c1 e5", "edges", 100),
        ("hex:size=5", "a1 c1 e5", "corners", 200),
        ("breakthrough", "a2a3 a7a6 a3a4", "advancement", 43 - 14 - (29 - 14)),
        ("draughts", "11-15", "advancement", 43 - 29),
        ("othello", "d3", "advancement", 0),
        ("go:size=9,handicap=2", "start", "advancement", 0),
        // The bottom of the middle column lies in seven lines, and a corner in three.
        ("connect4", "4", "generic.lines", 7 * 2),
        ("connect4", "41", "generic.lines", (6 - 2) * 2),
        ("go:size=9", "E5 A1 F6 A2 E6", "connectedness", 25 * (3 - 1)),
        // The last cell of one row does not touch the first of the next.
        ("go:size=9", "J5 E5 A4 E1 A6", "connectedness", 0),
    ] {
        assert_eq!(value(game, moves, heuristic), expected, "{heuristic} after {moves} in {game}");
    }
}

#[test]
fn the_baselines_do_what_they_say_in_every_game() {
    // Filling a column takes a move from both sides, so the difference shows only just before.
    assert_ne!(value("connect4", "44444", "mobility"), 0);
    assert_eq!(value("connect4", "4444", "mobility"), 0);
    // Random play seldom completes these fours at once, as the game's own playouts always would.
    let four = "a1 a9 b1 b9 c1 c9 d1 d9";
    assert!(value("gomoku:rules=freestyle,size=9", four, "playouts") < 1000);
}

#[test]
fn every_game_has_every_generic_heuristic_and_search() {
    let names =
        ["material", "mobility", "centre", "edges", "corners", "advancement", "lines", "connectedness"];
    let sum = names.map(|name| format!("generic.{name}")).join("+");
    for game in games() {
        let variant = game.variant(&Default::default()).unwrap();
        let mut board = variant.start().clone();
        while let Some(mv) = roll(&board, &mut Rng::with_seed(0)) {
            board.do_move(mv);
        }
        for engine in ["alphabeta", "mcts", "best-first"] {
            for heuristic in ["default"].into_iter().chain(variant.layout().map(|_| &sum[..])) {
                let spec = format!("{engine}:heuristic={heuristic}").parse().unwrap();
                let analysis = variant.engine(&spec, &[]).unwrap().search(&board, Limits::nodes(20));
                let best = analysis.unwrap().best_move().unwrap();
                assert!(board.is_valid_move(best), "{spec} in {}", game.name());
            }
        }
    }
}

#[test]
fn a_sum_is_read_as_people_write_it() {
    let value = |heuristic| value("hex:size=5", "a1 c1 e5", heuristic);
    for text in [
        "2*corners-0.5*edges",
        " 2 * Corners - 0.5 * generic.edges",
        "-5e-1*edges+2*corners",
        "2*corners+-.5*edges",
    ] {
        assert_eq!(value(text), 350, "{text}");
    }
    assert_eq!(value("two-distance-edges"), value("two-distance") - 100);
    assert_eq!(value("-default"), -value("two-distance"));
    for (text, cause) in [
        ("edges+edge", "unknown heuristic `edge`"),
        ("two-distances", "unknown heuristic `two-distances`"),
        ("generic.two-distance", "unknown heuristic"),
        ("edges+", "a sum such as"),
        ("edges*2", "a sum such as"),
        ("inf*edges", "a sum such as"),
        ("", "a sum such as"),
        ("edges+2*edges", "edges only once"),
    ] {
        let error = variant("hex").heuristic(Some(text)).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_sum_is_tuned_and_its_file_plays() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("sum.toml").display().to_string();
    let budget = "--generations 2 --samples 4 --nodes 20 --verify 0";
    let tuned = json(&format!("tune connect4 --heuristic centre-0.5*generic.lines --out {out} {budget}"));
    assert_eq!(tuned["start"], serde_json::json!({ "centre": 1.0, "lines": -0.5 }));
    assert_ne!(tuned["weights"], tuned["start"]);
    let [centre, lines] = ["centre", "lines"].map(|name| tuned["weights"][name].as_f64().unwrap());
    let values =
        json(&format!("evaluate connect4 44 --heuristic {out},{centre}*centre+{lines}*generic.lines"));
    let values = Vec::from_iter(values["values"].as_object().unwrap().values());
    assert_eq!(values[0], values[1]);
    assert_eq!(run(&format!("analyse connect4 -e mcts:weights={out} --nodes 10")).code, Some(0));
}

#[test]
fn heuristics_are_compared_alone_in_any_search() {
    for engine in ["mcts", "best-first"] {
        let line =
            format!("match gomoku:size=7 --heuristics default,centre -e {engine} --nodes 10 --pairs 1");
        let differences = &json(&line)["games"][0]["differences"];
        assert_eq!(
            *differences,
            serde_json::json!([{ "setting": "heuristic", "values": ["patterns", "centre"] }])
        );
    }
}
