//! GNU Go as an opponent, and as a reader of our SGF.

use std::io::Write;
use std::process::{Command, Stdio};

use gamebench_core::host::StoneBoard;
use gamebench_core::{Board, Choice, Engine, Limits, Player, Random};
use gamebench_protocol::build_engine;
use gamebench_records::{RecordedGame, stones};

use crate::{position, variant};

#[test]
#[ignore = "needs gnugo on the PATH"]
fn gnugo_plays_a_whole_game_and_reads_our_record_of_it() {
    let variant = variant("go:size=9,handicap=2");
    let mut gnugo =
        build_engine(&variant, &"gtp:cmd=gnugo --mode gtp,options=level=0".parse().unwrap(), &[]).unwrap();
    let (mut random, mut position) = (Random::new(1), position(&variant, ""));
    while !position.board().is_end_position() {
        let engine: &mut dyn Engine<_> =
            if position.board().next_player() == Player::First { &mut gnugo } else { &mut random };
        let Choice::Play(mv) = engine.think(&position, Limits::depth(1).into()).unwrap().choice else {
            break;
        };
        position.try_play(mv).unwrap();
    }
    assert_eq!(position.board().winner(), Some(Player::First));

    let board = position.board().clone();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, RecordedGame::new(variant, position).save().text).unwrap();
    let mut reader = Command::new("gnugo")
        .args(["--mode", "gtp"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let script =
        format!("loadsgf {}\nget_komi\nlist_stones black\nlist_stones white\n", file.path().display());
    reader.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let said = String::from_utf8(reader.wait_with_output().unwrap().stdout).unwrap();
    let responses: Vec<_> =
        said.split_terminator("\n\n").skip(1).map(|response| response[1..].trim()).collect();
    let [black, white] = Player::BOTH.map(|player| {
        let own = stones(&board).filter(|&(_, owner)| owner == player);
        own.map(|(point, _)| board.move_at(point).unwrap().to_string()).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(responses, ["0.5", &black, &white]);
}
