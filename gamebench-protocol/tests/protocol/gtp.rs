//! Our GTP engine.

use gamebench_core::Limits;
use gamebench_protocol::Protocol;

use crate::{Conversation, assert_has, host, talk};

/// Each command of `dialogue` must get the response beside it.
#[track_caller]
fn check(dialogue: &[(&str, &str)]) {
    let script: String = dialogue.iter().map(|(command, _)| format!("{command}\n")).collect();
    let said = talk(Protocol::Gtp, "go:letters=a-s", "mcts", Limits::nodes(50), &script);
    let responses = said.split_terminator("\n\n").map(str::trim_end);
    assert_eq!(dialogue.iter().map(|&(command, _)| command).zip(responses).collect::<Vec<_>>(), dialogue);
}

#[test]
fn ids_comments_and_unknown_commands() {
    check(&[
        ("# hello\n\n7 protocol_version # which?", "=7 2"),
        ("known_command\tundo\r", "= true"),
        ("known_command fly", "= false"),
        ("8 fly", "?8 unknown command"),
        ("boardsize 26", "? unacceptable size"),
        ("komi much", "? syntax error"),
        ("play green a1", "? syntax error"),
        ("quit", "="),
    ]);
}

#[test]
fn either_colour_plays_at_any_time_and_undo_crosses_every_break() {
    check(&[
        ("boardsize 3", "="),
        ("play B a1", "="),
        ("play white A2", "="),
        ("play w b1", "="),
        ("play b a1", "? illegal move"),
        ("play b d1", "? illegal move"),
        ("play b pass", "="),
        ("play w PASS", "="),
        ("play w c3", "="),
        ("komi 0", "="),
        ("showboard", "= \n   A B C\n 3 . . O\n 2 O . .\n 1 . O ."),
        ("undo", "="),
        ("undo", "="),
        ("undo", "="),
        ("undo", "="),
        ("showboard", "= \n   A B C\n 3 . . .\n 2 O . .\n 1 X . ."),
        ("clear_board", "="),
        ("undo", "? cannot undo"),
    ]);
}

#[test]
fn handicaps() {
    check(&[
        ("fixed_handicap 1", "? invalid number of stones"),
        ("fixed_handicap 10", "? invalid number of stones"),
        ("fixed_handicap 3", "= D16 Q16 D4"),
        ("undo", "? cannot undo"),
        ("place_free_handicap 2", "? board not empty"),
        ("clear_board", "="),
        ("set_free_handicap a1 a1", "? bad vertex list"),
        ("set_free_handicap a1 pass", "? bad vertex list"),
        ("set_free_handicap a1 t19", "="),
        ("play w t19", "? illegal move"),
        ("boardsize 5", "="),
        ("place_free_handicap 2", "= C3 D2"),
    ]);
}

#[test]
fn a_loaded_game_is_scored_with_its_dead_stones() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a game.sgf");
    std::fs::write(&path, "(;SZ[7]KM[0.5]AB[da:dg]AW[ea:eg][bd];B[];W[];B[aa])").unwrap();
    check(&[
        (&format!("loadsgf {} 3", path.display()), "="),
        ("final_status_list dead", "= B4"),
        ("final_status_list seki", "="),
        ("final_score", "= B+7.5"),
        (
            "loadsgf missing.sgf",
            &format!("? cannot load file: {}", std::fs::File::open("missing.sgf").unwrap_err()),
        ),
        ("kgs-rules chinese", "="),
        ("final_score", "= B+6.5"),
    ]);
}

#[test]
fn every_kind_of_clock_ends_a_search() {
    for clock in [
        "time_settings 1 0 0",
        "time_settings 0 1 25",
        "time_settings 9000 0 0\ntime_left w 0 0",
        "kgs-time_settings byoyomi 9000 0.05 3\ntime_left w 0.05 3",
        "gamebench-limits 10 0 0",
    ] {
        let script = format!("boardsize 9\n{clock}\ngenmove w\nprintsgf\n");
        assert_has(
            talk(Protocol::Gtp, "go", "mcts:resign-below=0", Limits::nodes(u64::MAX), &script),
            "\n;W[",
        );
    }
}

/// The commands that put `diagram` on the board, whose rows are from the top.
fn set_up(diagram: &str) -> String {
    let rows: Vec<&str> = diagram.split_whitespace().collect();
    let mut script = format!("boardsize {}\nkomi 0.5\n", rows.len());
    for (row, stones) in (1..).zip(rows.iter().rev()) {
        for (column, stone) in "ABCDEFGHJ".chars().zip(stones.chars()).filter(|&(_, stone)| stone != '.') {
            script += &format!("play {} {column}{row}\n", if stone == 'X' { "b" } else { "w" });
        }
    }
    script
}

/// White has two dead chains on the left, and Black one on the right.
const DEAD_STONES: &str = "
    ....XO...
    .OO.XO...
    ....XO...
    ....XO...
    ....XO.X.
    ....XO...
    ....XO...
    O...XO...
    ....XO...";

#[test]
fn a_status_list_has_a_chain_on_each_line() {
    let script = set_up(DEAD_STONES) + "final_status_list dead\nfinal_status_list alive\n";
    let said = talk(Protocol::Gtp, "go", "mcts", Limits::nodes(50), &script);
    let walls = "E9 E8 E7 E6 E5 E4 E3 E2 E1\nF9 F8 F7 F6 F5 F4 F3 F2 F1";
    assert!(said.ends_with(&format!("= B8 C8\nH5\nA2\n\n= {walls}\n\n")), "{said}");
}

#[test]
fn in_the_cleanup_it_passes_only_when_the_dead_stones_are_gone() {
    // In the second game White is lost and would resign. In the third it has an eye, to be filled last.
    let one_eye = ".O.XO.... OO.XO.... ...XO.... XXXXO.... ...XO.... ...XO.... ...XO.... ...XO.... ...XO....";
    for (diagram, rules, [colour, other], dead) in [
        (DEAD_STONES, "chinese", ["b", "w"], "B8 C8 A2"),
        (DEAD_STONES, "aga", ["w", "b"], "H5"),
        (one_eye, "new_zealand", ["b", "w"], "B9 A8 B8"),
    ] {
        let mut server = Conversation::new(Protocol::Gtp, host("go", "mcts").limited(Limits::nodes(200)));
        let script = format!("kgs-rules {rules}\n{}play b pass\nplay w pass\n1 name\n", set_up(diagram));
        server.ask(&script, |line| line.starts_with("=1"));
        let turn = format!("2 kgs-genmove_cleanup {colour}\nplay {other} pass\n");
        let mut answers = (0..81).map(|_| server.ask(&turn, |line| line.contains("2 ")).pop().unwrap());
        assert!(answers.any(|answer| answer == "=2 pass"));
        let mut said = server.ask("3 final_status_list dead\n4 name\n", |line| line.starts_with("=4"));
        said.retain(|line| line.split(' ').any(|stone| dead.split(' ').any(|dead| dead == stone)));
        assert_eq!(said, [""; 0], "{colour} under {rules}");
    }
}

#[test]
fn kgs_rules_are_the_real_ones() {
    let suicide = "boardsize 3\nplay b a1\nplay w b1\nplay w b2\nplay w a3\nplay b a2\n";
    let answer = |script: &str| {
        let said = talk(Protocol::Gtp, "go", "random", Limits::default(), script);
        said.trim_end().lines().last().unwrap().to_owned()
    };
    assert_eq!(answer(&format!("kgs-rules new_zealand\n{suicide}")), "=");
    assert_eq!(answer(&format!("kgs-rules NZ\n{suicide}")), "=");
    assert_eq!(answer(&format!("kgs-rules aga\n{suicide}")), "? illegal move");
    let handicap = "boardsize 9\nkomi 0.5\nset_free_handicap c3 g7 c7\nfinal_score\n";
    assert_eq!(answer(&format!("kgs-rules chinese\n{handicap}")), "= B+77.5");
    assert_eq!(answer(&format!("kgs-rules aga\n{handicap}")), "= B+78.5");
}

/// The vertex, visits and win rate of each move in a line of analysis.
fn analysed(line: &str) -> Vec<(String, u32, u32)> {
    let read = |(order, text): (usize, &str)| match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["move", vertex, "visits", visits, "winrate", winrate, "order", rank, "pv", first, ..]
            if first == vertex && rank == order.to_string() =>
        {
            (vertex.into(), visits.parse().unwrap(), winrate.parse().unwrap())
        }
        _ => panic!("{line}"),
    };
    line.split("info ").skip(1).enumerate().map(read).collect()
}

#[test]
fn analysis_streams_until_any_line_comes() {
    let mut server = Conversation::new(Protocol::Gtp, host("go:size=7,komi=30.5,letters=a-s", "mcts"));
    // As Lizzie asks, and as Sabaki does.
    for (command, ending, is_white) in
        [("7 lz-analyze 10", "name\n", false), ("7 lz-analyze W 5", "\n", true)]
    {
        let is_deep = |line: &str| matches!(analysed(line)[..], [(_, 100.., _), _, ..]);
        let said = server.ask(&format!("{command}\n"), is_deep);
        assert!(said.contains(&"=7".into()), "{said:?}");
        let moves = analysed(said.last().unwrap());
        assert!((moves[0].2 > 5000) == is_white && moves[0].2 <= 10000, "{moves:?}");
        let rest = server.ask(ending, str::is_empty);
        assert!(rest.iter().all(|line| line.is_empty() || line.starts_with("info move ")), "{rest:?}");
    }
    let said = server
        .ask("lz-analyze 1 avoid b D4 1 allow b D4,A1 1 allow w B2 1\n", |line| line.starts_with("info"));
    assert_eq!(analysed(said.last().unwrap()).iter().map(|(vertex, ..)| vertex).collect::<Vec<_>>(), ["A1"]);
    let said = server.ask("lz-analyze b soon\n", |line| line.starts_with('?'));
    assert_eq!(said[said.len() - 2..], ["", "? syntax error"]);
}

#[test]
fn a_move_comes_with_its_analysis_and_is_played() {
    let script = "boardsize 5\n3 lz-genmove_analyze B 50\nundo\n";
    let said = talk(Protocol::Gtp, "go:komi=0.5", "mcts", Limits::nodes(500), script);
    let lines: Vec<_> = said.lines().collect();
    let ["= ", "", "=3", .., info, play, "", "= ", ""] = lines[..] else { panic!("{said}") };
    assert_eq!(play, format!("play {}", analysed(info)[0].0));
}
