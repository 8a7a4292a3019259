//! Published positions, from the folder that `GAMEBENCH_CORPUS` names.

use std::path::Path;

use gamebench_classics::chess::Chess;
use gamebench_classics::othello::Othello;
use gamebench_core::{Board, Notation, Solve, Solver};

use crate::fen;

fn read(file: &str) -> String {
    let folder = std::env::var("GAMEBENCH_CORPUS").expect("GAMEBENCH_CORPUS names the corpus");
    std::fs::read_to_string(Path::new(&folder).join(file)).unwrap()
}

/// Published counts play on with too little material to mate, where `perft` stops.
fn count_sequences(board: &mut Chess, depth: u32) -> u64 {
    let moves = board.valid_moves();
    if depth == 1 {
        return moves.len() as u64;
    }
    let count_after = |mv| {
        board.do_move(mv);
        let count = count_sequences(board, depth - 1);
        board.undo_move(mv);
        count
    };
    moves.into_iter().map(count_after).sum()
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn corpus_perft_of_chess() {
    let mut checked = 0;
    // The file has a stray null byte.
    for line in read("chess/perft.epd").replace('\0', "").lines().filter(|line| !line.trim().is_empty()) {
        let (position, counts) = line.split_once(';').unwrap();
        let board: Chess = fen(position);
        for (depth, known) in counts.split(';').filter_map(|field| field.trim().split_once(' ')) {
            let (depth, known): (u32, u64) = (depth[1..].parse().unwrap(), known.parse().unwrap());
            if known <= 300_000 {
                assert_eq!(count_sequences(&mut board.clone(), depth), known, "{position} at depth {depth}");
                checked += 1;
            }
        }
    }
    assert!(checked > 500, "{checked}");
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn corpus_best_moves_of_win_at_chess_are_read() {
    let text = read("chess/wac.epd");
    let suite = Vec::from_iter(text.lines().filter_map(|line| line.split_once(" bm ")));
    assert_eq!(suite.len(), 300);
    for (position, rest) in suite {
        for san in rest.split(';').next().unwrap().split_whitespace() {
            assert!(fen::<Chess>(position).read_move(san).is_ok(), "{san} in {position}");
        }
    }
}

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn corpus_margins_of_othello_are_exact() {
    let (text, mut solver) = (read("othello/fforum-1-19.obf"), Solver::new());
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
    assert_eq!(lines.len(), 19);
    for line in lines {
        let board: Othello = fen(line);
        let margins = Vec::from_iter(line.split(';').filter_map(|field| field.trim().split_once(':')));
        assert!(margins.iter().all(|(mv, _)| board.read_move(mv).is_ok()), "{line}");
        assert_eq!(Ok(solver.solve(&board).unwrap().score), margins[0].1.parse(), "{line}");
    }
}
