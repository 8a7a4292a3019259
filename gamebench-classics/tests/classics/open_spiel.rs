//! Replays the games that `open_spiel_games.py` wrote to the file that `OPEN_SPIEL_GAMES` names.

use std::collections::{BTreeSet, HashSet};

use gamebench_classics::amazons::Amazons;
use gamebench_classics::breakthrough::Breakthrough;
use gamebench_classics::chess::Chess;
use gamebench_classics::draughts::Draughts;
use gamebench_classics::hex::Hex;
use gamebench_classics::kalah::Kalah;
use gamebench_classics::lines_of_action::LinesOfAction;
use gamebench_classics::othello::Othello;
use gamebench_core::host::Spec;
use gamebench_core::{Notation, Player};

fn replay<B: Notation>(mut board: B, record: &serde_json::Value) {
    let turns: Vec<(usize, Vec<String>, String)> = serde_json::from_value(record["turns"].clone()).unwrap();
    let name = format!("{} with seed {}", record["game"], record["seed"]);
    for (mover, legal, played) in turns {
        let place = || format!("{name} at {}", board.format_position().unwrap());
        let read = |text: &String| {
            board.read_move(text).unwrap_or_else(|cause| panic!("{text} in {}: {cause}", place()))
        };
        let theirs: HashSet<_> = legal.iter().map(read).collect();
        assert_eq!(HashSet::from_iter(board.valid_moves()), theirs, "{}", place());
        assert_eq!((board.next_player().index(), theirs.len()), (mover, legal.len()), "{}", place());
        let mv = read(&played);
        board.do_move(mv);
    }
    if let Some(result) = record["result"].as_i64() {
        let ours = board.is_end_position().then(|| board.winner().map_or(0, Player::sign).into());
        assert_eq!(ours, Some(result), "{name} at {}", board.format_position().unwrap());
    }
}

#[test]
#[ignore = "needs OPEN_SPIEL_GAMES"]
fn legal_moves_and_results_are_those_of_open_spiel() {
    let file = std::env::var("OPEN_SPIEL_GAMES").expect("OPEN_SPIEL_GAMES names a file of games");
    let mut finished = BTreeSet::new();
    for line in std::fs::read_to_string(file).unwrap().lines() {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let Spec { name, options } = record["game"].as_str().unwrap().parse().unwrap();
        match name.as_str() {
            "amazons" => replay(Amazons::default(), &record),
            "breakthrough" => replay(Breakthrough::default(), &record),
            "chess" => replay(Chess::default(), &record),
            "draughts" => replay(Draughts::default(), &record),
            "hex" => {
                let (size, swap) = (options.number("size", 3..=19).unwrap(), options.flag("swap").unwrap());
                replay(Hex::new(size.unwrap(), swap.unwrap()).unwrap(), &record);
            }
            "kalah" => replay(Kalah::default(), &record),
            "lines-of-action" => replay(LinesOfAction::default(), &record),
            "othello" => replay(Othello::default(), &record),
            _ => panic!("{name} is unknown"),
        }
        finished.extend(record["result"].is_i64().then_some(name));
    }
    assert_eq!(finished.len(), 8, "{finished:?}");
}
