//! The scorer against other people's positions and games.

use std::fs;
use std::path::PathBuf;

use gamebench_go::Rules;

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
        if scoring.territory != [points(grids[2], "z"), points(grids[2], "a")] || scoring.seki != seki {
            wrong.push(name);
        }
    }
    assert_eq!((sections(&text).count(), wrong), (91, Vec::new()));
}
