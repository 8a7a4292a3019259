//! The scorer against other people's positions and games.

use std::fs;
use std::path::PathBuf;

use gamebench_core::host::{Options, StoneBoard};
use gamebench_core::{Notation, Player};
use gamebench_go::{Go, Rules};
use gamebench_records::{Record, score_text};

use crate::diagrams::{diagram, points};

fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GAMEBENCH_CORPUS").expect("GAMEBENCH_CORPUS is not set"))
        .join("go")
        .join(name)
}

/// Each position's name and lines.
fn sections(text: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    text.split("## ").skip(1).map(|section| {
        let mut lines = section.lines().filter(|line| !line.is_empty());
        (lines.next().unwrap(), lines.collect())
    })
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn corpus_territory_is_exact() {
    let text = fs::read_to_string(path("territory-and-seki.txt")).unwrap();
    let mut wrong = Vec::new();
    for (name, lines) in sections(&text) {
        let grids: Vec<_> = lines.split(|line| line.ends_with(':')).collect();
        let scoring = diagram(grids[1]).count(&points(grids[1], "bw"), Rules::Japanese);
        let living = points(grids[1], "xo");
        let seki: Vec<_> =
            points(grids[3], "xo").into_iter().filter(|point| living.contains(point)).collect();
        if scoring.territory != [points(grids[2], "z"), points(grids[2], "a")]
            || scoring.marked("seki") != seki
        {
            wrong.push(name);
        }
    }
    assert_eq!((sections(&text).count(), wrong), (91, Vec::new()));
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn corpus_dead_stones_are_found() {
    let text = fs::read_to_string(path("dead-stones.txt")).unwrap();
    let mut wrong = Vec::new();
    for (name, lines) in sections(&text) {
        let numbers =
            |line: &&str| line.split_whitespace().map(str::parse).collect::<Result<Vec<i8>, _>>().ok();
        let grids: Vec<_> = lines.iter().filter_map(numbers).collect();
        let (stones, marks) = grids.split_at(grids.len() / 2);
        let letter = |(stone, mark): (&i8, &i8)| {
            ["ow", "..", "xb"][(stone + 1) as usize].chars().nth((*mark != 0).into())
        };
        let row =
            |(stones, marks): (&Vec<i8>, &Vec<i8>)| stones.iter().zip(marks).filter_map(letter).collect();
        let rows: Vec<String> = stones.iter().zip(marks).map(row).collect();
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        if diagram(&rows).dead_stones().unwrap() != points(&rows, "bw") {
            wrong.push(name);
        }
    }
    println!("wrong: {wrong:?}");
    assert_eq!(sections(&text).count(), 54);
    assert!(wrong.len() <= 2, "{wrong:?}");
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn corpus_games_are_scored() {
    let table = fs::read_to_string(path("scored/expected.tsv")).unwrap();
    let mut wrong = Vec::new();
    for line in table.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let record = Record::parse(&fs::read(path("scored").join(fields[0])).unwrap()).unwrap();
        let game = record.open(&gamebench_go::game(), &Options::default()).unwrap();
        let board = game.board().downcast::<Go>().unwrap().board();
        assert_eq!(Player::BOTH.map(|player| board.captures(player).to_string()), fields[5..7], "{line}");
        let dead: Vec<_> =
            fields[8].split(' ').filter_map(|name| board.point_of(board.parse_move(name).ok()?)).collect();
        assert_eq!(score_text(&board.score_with(&dead)), fields[4], "{line}");
        if score_text(board.score()) != fields[4] {
            wrong.push(fields[0]);
        }
    }
    println!("wrong: {wrong:?}");
    assert_eq!(table.lines().count(), 54);
    assert!(wrong.len() <= 2, "{wrong:?}");
}
