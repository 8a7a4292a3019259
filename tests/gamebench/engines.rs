//! The registry of engines, guides, and the search's settings as weights.

use gamebench_core::guides::NoGuide;
use gamebench_core::host::{CopyMake, State};
use gamebench_core::{
    Board, Engine, Game, Limits, Mcts, MoveList, Notation, Outcome, Player, Random, Variant,
};

use crate::program::{json, run};

/// Whoever counts to twenty wins. It has no heuristic, no key and no index for its moves.
#[derive(Clone, Default)]
struct Count(u8, Player);

impl State for Count {
    type Move = u8;

    fn next_player(&self) -> Player {
        self.1
    }
    fn valid_moves(&self) -> MoveList<u8> {
        (self.0 + 1..=self.0 + 3).collect()
    }
    fn do_move(&mut self, number: u8) {
        *self = Count(number, self.1.opponent());
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.0 >= 20).then_some(Outcome::Win(self.1.opponent()))
    }
}

#[test]
fn a_game_of_the_required_methods_alone_is_played_well() {
    let variant =
        Game::new("count", CopyMake::new(Count(10, Player::First))).variant(&Default::default()).unwrap();
    assert_eq!(variant.default_engine(), "mcts");
    for spec in ["mcts", "mcts:rave=on", "alphabeta", "solver"] {
        let analysis = variant
            .engine(&spec.parse().unwrap(), &[])
            .unwrap()
            .search(variant.start(), Limits::nodes(20_000))
            .unwrap();
        assert_eq!(
            (analysis.best_move().unwrap().as_str(), analysis.expected()),
            ("12", Some(1.0)),
            "{spec}"
        );
    }
}

#[test]
fn an_engine_is_registered_in_a_line() {
    let variant = Variant::builder(CopyMake::new(Count::default()))
        .engine("mine", "mine", || Random::new(1))
        .default_engine("mine")
        .build();
    let mut engine = variant.engine(&variant.default_engine().parse().unwrap(), &[]).unwrap();
    assert!(
        variant
            .start()
            .is_valid_move(engine.search(variant.start(), Limits::nodes(1)).unwrap().best_move().unwrap())
    );
    assert_eq!(json("analyse pig roll 6 roll 6 roll 6 roll 2 -e hold-at-20")["best_move"], "hold");
    assert_eq!(run("match pig:goal=30 -e hold-at-20 -e random --pairs 2").code, Some(0));
}

#[test]
fn without_its_guide_go_is_plain_uct() {
    let best = |guide| {
        json(&format!("analyse go:size=9,rules=tromp-taylor -e mcts:guide={guide} --nodes 200"))["line"]
            .clone()
    };
    let variant = gamebench_go::game().variant(&"size=9,rules=tromp-taylor".parse().unwrap()).unwrap();
    let board = variant.start().downcast::<gamebench_go::Go>().unwrap().board();
    let plain = Mcts::new().guided(NoGuide).search(board, Limits::nodes(200)).unwrap();
    assert_eq!(best("off"), serde_json::json!(board.format_line(&plain.lines[0].moves)));
    assert_ne!(best("on"), best("off"));
}

#[test]
fn version_1_weights_load_and_fake_no_proof() {
    let folder = tempfile::tempdir().unwrap();
    let analyse = |weights: &str| {
        let path = folder.path().join("weights.toml");
        std::fs::write(&path, format!("version = 1\nheuristic = \"patterns\"\n[weights]\n{weights}\n"))
            .unwrap();
        json(&format!(
            "analyse gomoku:rules=freestyle,size=15 h8 i9 --nodes 20000 -e alphabeta:weights={}",
            path.display()
        ))
    };
    let old = "futility_margin razor_margin doubt_limit doubt_per_ply move_limit moves_per_square late_reduction doubt_reduction doubt_weight";
    for (name, value) in old.split(' ').flat_map(|name| [(name, -10_000), (name, 1_000_000)]) {
        let answer = analyse(&format!("search_{name} = {value}"));
        assert!(
            answer["win_in"].is_null() && answer["value"].as_i64().unwrap().abs() < 30_000,
            "{name}: {answer}"
        );
    }
    assert_eq!(analyse("search_doubt_limit = 90")["line"], analyse("search_policy_limit = 90")["line"]);
    assert_ne!(analyse("search_doubt_limit = 90")["line"], analyse("")["line"]);
}
