//! Where our UCI engine differs from the UGI engine. The program's own tests play chess with it.

use gamebench_core::Limits;
use gamebench_protocol::Protocol;

use crate::{Conversation, assert_has, host, talk};

const ENGINE: &str = "alphabeta:table-mb=1";

fn uci(script: &str) -> String {
    talk(Protocol::Uci, "connect4", ENGINE, Limits::default(), script)
}

#[test]
fn it_offers_its_game_as_the_only_variant() {
    let said = uci("uci\ndebug on\nsetoption name UCI_Variant value connect4\nucinewgame\nisready\n");
    assert!(
        said.ends_with("UCI_Variant type combo default connect4 var connect4\nuciok\nreadyok\n"),
        "{said}"
    );
    assert_has(uci("setoption name UCI_Variant value chess\n"), "plays connect4, not chess");
    assert_has(uci("ugi\n"), "unknown command");
}

#[test]
fn mate_is_counted_in_moves_under_every_kind_of_limit() {
    for limit in
        ["depth 5", "mate 2", "wtime 900000 btime 1 winc 0 binc 0", "wtime 900000 btime 1 movestogo 2"]
    {
        assert_has(
            uci(&format!("position startpos moves 4 4 3 3\ngo {limit}\n")),
            "wdl 1000 0 0 score mate 2 pv",
        );
    }
    assert_has(uci("position startpos moves 4 4 3 3 2\ngo depth 5\n"), "wdl 0 0 1000 score mate -1 pv");
    assert!(!uci("setoption name UCI_ShowWDL value false\ngo depth 1\n").contains("wdl"));
    assert_has(uci("position startpos moves 1 2 1 2 1 2 1\ngo depth 1\n"), "bestmove 0000");
}

#[test]
fn searchmoves_leaves_out_even_a_win() {
    let said = uci("position startpos moves 1 2 1 2 1 2\ngo searchmoves 7 2 depth 3\n");
    assert!(said.ends_with("bestmove 2\n") && !said.contains(" pv 1") && !said.contains("mate 1"), "{said}");
}

#[test]
fn pondering_lasts_until_stop_or_turns_into_the_search() {
    let mut server = Conversation::new(Protocol::Uci, host("connect4", ENGINE));
    server.ask("setoption name Ponder value true\nisready\n", |line| line == "readyok");
    for ending in ["stop\n", "ponderhit\n"] {
        server.ask("position startpos\ngo ponder depth 3\n", |line| line.starts_with("info depth 4"));
        server.assert_waits();
        let said = server.ask(ending, |line| line.starts_with("bestmove"));
        let [.., info, best] = &said[..] else { panic!("{said:?}") };
        // What was found while pondering counts.
        assert!(info.split(' ').nth(2).unwrap().parse::<u32>().unwrap() >= 4, "{info}");
        assert_has(best, " ponder ");
    }
}
