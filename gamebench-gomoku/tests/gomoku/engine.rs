//! Alpha-beta on Gomoku. Node limits stand in for time, so that a loaded machine changes nothing.

use gamebench_core::engines::StopHandle;
use gamebench_core::host::Point;
use gamebench_core::{AlphaBeta, Analysis, Board, Engine, Limits, Notation, Player, Position, Request};
use gamebench_gomoku::{Gomoku, Patterns, RuleSet};

use crate::hooks::wins_after;
use crate::{after, random_game, sized};

/// Fewer nodes than half a second brings.
const NODES: u64 = 300_000;

fn engine(board: &Gomoku) -> impl Engine<Gomoku> + use<> {
    AlphaBeta::with_heuristic(Patterns::new(board.rules().set))
}

fn analyse(board: &Gomoku, nodes: u64) -> Analysis<Point> {
    engine(board).search(board, Limits::nodes(nodes)).unwrap()
}

fn answer(board: &Gomoku, nodes: u64) -> (String, Option<i32>) {
    let analysis = analyse(board, nodes);
    (board.format_move(analysis.best_move().unwrap()), analysis.win_in())
}

/// The first proof of a win, without the search for a shorter one.
pub fn first_win(board: &Gomoku, nodes: u64) -> Option<Analysis<Point>> {
    let stop = StopHandle::new();
    let mut watch = |analysis: &Analysis<Point>| {
        if analysis.win_in().is_some() {
            stop.stop();
        }
    };
    let request = Request::new(Limits::nodes(nodes)).stop(&stop).progress(&mut watch);
    let analysis = engine(board).think(&Position::new(board.clone()), request).unwrap();
    (analysis.win_in() > Some(0)).then_some(analysis)
}

#[test]
fn it_plays_the_shortest_win() {
    for line in include_str!("../data/capture-wins.tsv").lines().skip(1) {
        let [moves, plies, winners] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let mut board = after(RuleSet::Captures, moves);
        let (player, analysis) = (board.next_player(), analyse(&board, NODES));
        let best = board.format_move(analysis.best_move().unwrap());
        assert!(winners.split(',').any(|winner| winner == best), "{best} in {line}");
        assert_eq!(analysis.win_in(), plies.parse().ok(), "{line}");
        for &mv in &analysis.lines[0].moves {
            board.try_play(mv).unwrap();
        }
        assert_eq!(board.winner(), Some(player), "{line}");
    }
}

#[test]
fn it_plays_the_longest_defence() {
    let game = include_str!("../data/capture-wins.tsv").lines().nth(2).unwrap();
    let moves = game.split(',').take(36).collect::<Vec<_>>().join(",");
    assert_eq!(answer(&after(RuleSet::Captures, &moves), NODES), ("I4".into(), Some(-8)));
}

/// A 9x9 board under `captures` with Black to move, of which `rows` are the first rows.
fn position(rows: &str, pairs: [u8; 2]) -> Gomoku {
    let mut board = Gomoku::new(sized(RuleSet::Captures, 9)).unwrap();
    board.set_diagram(&format!("{:.<81}", rows.replace(' ', "")), Player::First).unwrap();
    board.set_pairs(pairs).unwrap();
    board
}

#[test]
fn a_four_wins_when_its_block_is_forbidden() {
    // White at B4 would stand with C4 between A4 and D4.
    let board = position("....X.... XXX...... ....O.... ....X....", [0, 0]);
    assert_eq!(answer(&board, NODES), ("B3".into(), Some(3)));
}

#[test]
fn a_capture_undoes_an_open_four() {
    // White cannot put the stone back, for C2 would stand with D3 between B1 and E4.
    let board = position("..X...... .XO...... .OOOO.... ...O..... ....X....", [0, 0]);
    let (best, win_in) = answer(&board, 20_000);
    assert!(win_in.is_none_or(|plies| plies < -4), "{best} {win_in:?}");
}

#[test]
fn a_five_that_can_be_broken_is_no_win_at_once() {
    let board = position("O........ X........ XXXX.....", [0, 0]);
    assert_ne!(answer(&board, 20_000).1, Some(1));
}

#[test]
fn a_four_wins_when_its_block_hands_over_the_fifth_pair() {
    // The block at B4 forms a pair with C4, which Black captures from D4.
    let board = position("....X.... XXX...... ....O....", [4, 0]);
    assert_eq!(answer(&board, NODES), ("B3".into(), Some(3)));
}

#[test]
fn two_capture_threats_win_at_four_pairs() {
    let board = position("......... ..OO..... .O....... .O.......", [4, 0]);
    assert_eq!(answer(&board, NODES), ("B1".into(), Some(3)));
}

#[test]
fn one_stone_saves_two_pairs_by_forbidding_a_capture() {
    let board = position("......... OXX...... ...O..... ....XXO.. ...X.....", [0, 4]);
    // White threatens B3 and D3. Black on B3 blocks one, and D3 would then stand with C3 between B3 and E3.
    let (best, win_in) = answer(&board, 20_000);
    assert!(best == "B3" && win_in != Some(-2), "{best} {win_in:?}");
}

#[test]
fn claimed_results_hold_against_every_move() {
    let mut claims = 0;
    for seed in 0..36 {
        let rules = sized(RuleSet::ALL[seed as usize % 6], 7);
        let mut engine = engine(&Gomoku::new(rules).unwrap());
        random_game(rules, seed, |board| {
            let Ok(analysis) = engine.search(board, Limits::nodes(3_000)) else { return };
            let (best, player) = (analysis.best_move().unwrap(), board.next_player());
            match analysis.win_in() {
                Some(plies @ 1..=5) => assert!(wins_after(board, best, player, plies as u16), "{board:?}"),
                Some(plies @ -4..=-1) => {
                    let loses = |mv| wins_after(&mut board.clone(), mv, player.opponent(), -plies as u16);
                    assert!(board.valid_moves().into_iter().all(loses), "{board:?}");
                }
                _ => return,
            }
            claims += 1;
        });
    }
    assert!(claims > 100, "{claims}");
}
