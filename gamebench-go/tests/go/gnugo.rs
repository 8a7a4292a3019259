//! The rules against GNU Go's. `GNUGO` names the program.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use gamebench_core::host::StoneBoard;
use gamebench_core::{Board, Notation, Player, Rng};
use gamebench_go::{Ending, Go, Move};

use crate::diagrams::play;

/// The arena's client only asks for moves, and these tests ask other questions.
struct GnuGo(Child, BufReader<ChildStdout>);

impl GnuGo {
    fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(std::env::var_os("GNUGO").expect("GNUGO is not set"));
        command.args(["--mode", "gtp"]).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    /// The words of the answer, sorted.
    fn ask(&mut self, command: &str) -> Vec<String> {
        writeln!(self.0.stdin.as_ref().unwrap(), "{command}").unwrap();
        let lines = (&mut self.1).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let answer = lines.collect::<Vec<_>>().join(" ");
        sorted(answer.strip_prefix('=').expect(command).split_whitespace().map(String::from))
    }
}

impl Drop for GnuGo {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.0.wait();
    }
}

fn sorted(words: impl Iterator<Item = String>) -> Vec<String> {
    let mut words: Vec<_> = words.collect();
    words.sort();
    words
}

fn legal_stones(board: &Go) -> Vec<String> {
    sorted(board.valid_moves().into_iter().filter(|&mv| mv != Move::PASS).map(|mv| board.format_move(mv)))
}

#[test]
#[ignore = "needs GNU Go"]
fn gnugo_agrees_on_legal_moves_and_captures() {
    let mut rng = Rng::with_seed(1);
    let mut positions = 0;
    for (rules, flag) in [("japanese", "--simple-ko"), ("chinese", "--positional-superko")] {
        let mut gnugo = GnuGo::start(&[flag]);
        for size in [[2, 3, 4, 5].repeat(20), vec![9, 9, 9, 13, 19]].concat() {
            gnugo.ask(&format!("boardsize {size}"));
            let mut game = play(&format!("size={size},rules={rules}"), "");
            while !game.board().is_end_position() && game.moves().len() < 490 {
                let (board, colour) = (game.board(), ["black", "white"][game.board().next_player().index()]);
                assert_eq!(
                    gnugo.ask(&format!("all_legal {colour}")),
                    legal_stones(board),
                    "{:?}",
                    game.move_names()
                );
                let captures = board.captures(board.next_player()).to_string();
                assert_eq!(gnugo.ask(&format!("captures {colour}")), [captures]);
                let mv = rng.choice(board.valid_moves()).unwrap();
                gnugo.ask(&format!("play {colour} {}", board.format_move(mv)));
                game.try_play(mv).unwrap();
                if rng.u8(..10) == 0 || game.board().ending() == Some(Ending::Passes) && rng.bool() {
                    gnugo.ask("undo");
                    game.undo();
                }
                positions += 1;
            }
        }
    }
    assert!(positions > 5000, "{positions}");
}

#[test]
#[ignore = "needs GNU Go"]
fn gnugo_agrees_on_handicap_points() {
    let mut gnugo = GnuGo::start(&[]);
    for size in 7..=19 {
        for handicap in 2..=if size > 7 && size % 2 == 1 { 9 } else { 4 } {
            gnugo.ask(&format!("boardsize {size}"));
            let board = play(&format!("size={size},handicap={handicap}"), "").board().clone();
            let black = gamebench_records::stones(&board).filter(|&(_, player)| player == Player::First);
            let names = black.filter_map(|(point, _)| board.move_at(point)).map(|mv| board.format_move(mv));
            assert_eq!(gnugo.ask(&format!("fixed_handicap {handicap}")), sorted(names), "size {size}");
        }
    }
}
