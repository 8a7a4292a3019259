//! Other people's games and puzzles, from the folder that `GAMEBENCH_CORPUS` names.

use std::fs;
use std::path::PathBuf;

use gamebench_core::host::Point;
use gamebench_core::{Board, Player};
use gamebench_gomoku::{Ending, Gomoku, Refusal, RuleSet};
use serde_json::Value;

use crate::engine::first_win;
use crate::{after, sized};

fn path(name: &str) -> PathBuf {
    let corpus = std::env::var_os("GAMEBENCH_CORPUS").expect("GAMEBENCH_CORPUS is not set");
    PathBuf::from(corpus).join("gomoku").join(name)
}

fn json_lines(name: &str) -> Vec<Value> {
    fs::read_to_string(path(name)).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn pente_games_end_as_recorded() {
    let text = fs::read_to_string(path("pente-games.tsv")).unwrap();
    for line in text.lines().skip(1) {
        let (moves, expected) = line.split_once('\t').unwrap();
        let board = after(RuleSet::Pente, moves);
        let ending = if matches!(board.ending(), Some(Ending::Five(_))) { "five" } else { "captures" };
        let [first, second] = Player::BOTH.map(|player| board.pairs(player));
        assert_eq!(format!("{}\t{ending}\t{first}\t{second}", board.winner().unwrap()), expected, "{moves}");
    }
    assert_eq!(text.lines().count(), 501);
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn renju_fouls_are_as_recorded() {
    let point = |at: &Value| Point { x: at["x"].as_u64().unwrap() as u8, y: at["y"].as_u64().unwrap() as u8 };
    let cases = json_lines("renju-forbidden.jsonl");
    for case in &cases {
        let mut board =
            Gomoku::new(sized(RuleSet::Renju, case["board_size"].as_u64().unwrap() as u8)).unwrap();
        let stone = |mv: &Value| (point(mv), Some(Player::BOTH[usize::from(mv["side"] != 1)]));
        let stones: Vec<_> = case["moves"].as_array().unwrap().iter().map(stone).collect();
        board.set_stones(&stones, Player::First).unwrap();
        let expected = match case["expected"].as_str().unwrap() {
            "double_three" => Some(Refusal::DoubleThree),
            "double_four" => Some(Refusal::DoubleFour),
            "overline" => Some(Refusal::Overline),
            _ => None,
        };
        let candidate = point(&case["candidate"]);
        assert_eq!(board.check_for(candidate, Player::First).err(), expected, "{}\n{board}", case["name"]);
        assert_eq!(board.valid_moves().contains(&candidate), board.check(candidate).is_ok());
    }
    assert_eq!(cases.len(), 72);
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn gomocup_games_end_in_the_winners_five() {
    let files: Vec<_> = fs::read_dir(path("psq")).unwrap().map(|entry| entry.unwrap().path()).collect();
    for file in &files {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let set = RuleSet::ALL.into_iter().find(|set| name.to_lowercase().starts_with(set.name())).unwrap();
        let mut board = Gomoku::new(sized(set, if set == RuleSet::Freestyle { 20 } else { 15 })).unwrap();
        for line in fs::read_to_string(file).unwrap().lines().skip(1) {
            let [x, y, _] = line.split(',').collect::<Vec<_>>()[..] else { break };
            let [x, y] = [x, y].map(|text| text.parse::<u8>().unwrap() - 1);
            board.try_play(Point { x, y }).unwrap();
        }
        assert_eq!(
            board.ending(),
            Some(Ending::Five(Player::BOTH[usize::from(name.ends_with('2'))])),
            "{name}"
        );
    }
    assert_eq!(files.len(), 9);
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn renju_wins_are_proven() {
    let cases = json_lines("renju-wins.jsonl");
    let mut unproven = Vec::new();
    for case in &cases {
        let rows: String = case["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        let diagram = rows.replace('x', "O").replace('o', "X");
        let mut board = Gomoku::from(RuleSet::Renju);
        board.set_diagram(&diagram, Player::BOTH[usize::from(case["attacker"] == "white")]).unwrap();
        match first_win(&board, 100_000_000) {
            Some(proof) => println!("{}: {:?} {:?}", case["name"], proof.win_in(), proof.statistics),
            None => unproven.push(&case["name"]),
        }
    }
    assert_eq!((cases.len(), unproven), (15, Vec::new()));
}
