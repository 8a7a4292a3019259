//! No line makes either end panic or lose its place.

use gamebench_core::Limits;
use gamebench_protocol::Protocol;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::talk;

const VALUES: &str = "0 1 2 3 5 9 -1 255 256 1e30 nan inf 99999999999999999999 18446744073709551615 é \u{1b} \u{0} # , \
                      b w a1 b2 c3 z99 a0 pass 1,1 2,2 3,3,1 4,4,2 -1,300 name value moves startpos fen";

/// Lines that begin with one of `commands`, which `|` separates.
fn script(commands: &'static str) -> impl Strategy<Value = Vec<String>> {
    let values = prop::collection::vec(select(VALUES.split(' ').collect::<Vec<_>>()), 0..4);
    let line = (select(commands.split('|').collect::<Vec<_>>()), values);
    prop::collection::vec(
        line.prop_map(|(command, values)| format!("{command} {}\n", values.join(" "))),
        0..40,
    )
}

fn config(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn ugi_and_uci_answer_every_go(protocol in select(&[Protocol::Ugi, Protocol::Uci][..]), lines in script(
        "|ugi|uci|go ponder|ponderhit|go searchmoves|go mate|go wtime 9 movestogo|uginewgame|position|position startpos moves|position fen|go|go depth|go p1time|go movetime|go infinite|\
         stop|query result|setoption|setoption name MultiPV value|setoption name GamebenchGame value"
    )) {
        let said = talk(protocol, "connect4", "random", Limits::default(), &lines.concat());
        let answers = said.lines().filter(|line| line.starts_with("bestmove ")).count();
        prop_assert_eq!(answers, lines.iter().filter(|line| line.starts_with("go ")).count());
    }

    #[test]
    fn gomocup_can_always_start_again(lines in script(
        "||START|RECTSTART|RESTART|BEGIN|TURN|BOARD|DONE|DONE|PLAY|TAKEBACK|SWAP2BOARD|YXBOARD|YXSHOWFORBID|YXNBEST|YXSWAP2STEP1|YXSWAP2STEP2|\
         INFO hash_size|INFO time_increment|INFO rule|\
         INFO time_left|INFO timeout_turn|INFO timeout_match|INFO max_depth|INFO game|INFO game gomoku:rules=42,size="
    )) {
        let script = format!("START 5\n{}DONE\nSTART 15\n", lines.concat());
        let said = talk(Protocol::Gomocup, "gomoku", "random", Limits::default(), &script);
        prop_assert!(said.ends_with("\nOK\n"), "{}", said);
    }

    #[test]
    fn gtp_gives_one_response_to_each_command(lines in script(
        "7|boardsize|rectangular_boardsize|clear_board|komi|play b|play w|genmove|reg_genmove|undo|fixed_handicap|\
         place_free_handicap|set_free_handicap|time_settings|time_left b|kgs-time_settings|kgs-time_settings byoyomi|\
         kgs-rules|lz-analyze|lz-analyze b avoid|lz-genmove_analyze|kgs-genmove_cleanup|gamebench-limits|showboard|known_command"
    )) {
        let said = talk(Protocol::Gtp, "go:size=3", "random", Limits::default(), &lines.concat());
        let responses: Vec<_> = said.split_terminator("\n\n").collect();
        prop_assert_eq!(responses.len(), lines.len(), "{}", said);
        prop_assert!(responses.iter().all(|response| response.starts_with(['=', '?'])));
    }
}

#[cfg(unix)]
proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_client_returns_a_legal_move_or_an_error(protocol in select(&Protocol::ALL[..]), lines in script(
        "|=|?|bestmove|info depth|info score mate|info wdl|MESSAGE winrate|info score mate -99999999999 pv 2 |info score cp 5 pv|info multipv 2 score cp 1 pv|SUGGEST|MESSAGE"
    )) {
        use gamebench_core::{Board, Engine};
        let answer = lines.concat().replace('\0', "");
        let (mut engine, position) = crate::failures::mock(protocol, &format!("printf %s '{answer}'; exit"));
        if let Ok(analysis) = engine.think(&position, Limits::depth(1).into()) {
            prop_assert!(analysis.best_move().is_some_and(|mv| position.board().is_valid_move(mv)));
        }
    }
}
