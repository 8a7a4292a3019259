use gamebench_arena::{Entrant, Suite, SuiteRunner};
use gamebench_core::Limits;

use crate::faults::scripted;
use crate::variant;

const CLEAN: &str = "moves\tplies\twinning_moves\n1,2,1,2,1,2\t1\t1\n4,4,3,3\t3\t2,5\n";

#[test]
fn a_suite_tells_who_solved_what() {
    let variant = variant("connect4");
    let suite = Suite::parse(variant.start(), &format!("{CLEAN}121212\t\t7")).unwrap();
    let entrants = [Entrant::built_in("alphabeta"), scripted("faulty", |_, _| panic!("no idea")).0];
    let runner = SuiteRunner { limits: Limits::nodes(5000), jobs: 2, ..SuiteRunner::new(entrants) };
    let mut calls = 0;
    let results = runner.run(&variant, &suite, &mut |_| calls += 1).unwrap();
    let found = results.engines[0].attempts.iter().map(|attempt| (attempt.solved, attempt.win_in));
    assert_eq!(Vec::from_iter(found), [(true, Some(1)), (true, Some(3)), (false, Some(1))]);
    assert_eq!((calls, results.engines[0].solved, results.engines[1].solved), (6, 2, 0));
    assert_eq!(results.engines[1].attempts[0].fault.as_deref(), Some("panic: no idea"));
    assert!(results.to_string().contains("2/3"));
}

#[test]
fn files_are_read_as_people_save_them() {
    let parse = |text: &str| Suite::parse(variant("connect4").start(), text);
    let content = |text: &str| {
        Vec::from_iter(parse(text).unwrap().cases.into_iter().map(|case| {
            (case.play(variant("connect4").start()).unwrap().move_names(), case.right_moves, case.plies)
        }))
    };
    for text in [
        "\u{feff}My suite\r\n\r\nMoves,Plies,Winning moves\r\n\"1,2,1,2,1,2\",1,1\r\n,,\r\n4433,3,\"2,5\"\r\n",
        "id;best_moves;plies;position\na;1;1;121212\n# a comment\nb;2 5;3;4,4,3,3",
        "```tsv\nmoves\tplies\tbest\n121212\t1\t1\n4433\t3\t2,5\n```\n",
        "\"An open quote\nmoves,plies,best\n121212,1,1\n4433,3,2 5",
        "121212\t1.0\t1\r4433\t3.0\t2,5",
    ] {
        assert_eq!(content(text), content(CLEAN), "{text}");
    }
    for (text, message) in [
        ("moves\tbest\n\n44\t8", "line 3: right move 8"),
        ("moves\tbest\n48\t1", "line 2: move 2 (8)"),
        ("moves,best\n4,4,3", "line 2: more cells than columns"),
        ("moves\tbest\n\t4", "line 2: no moves; for the empty board, write `start`"),
        ("44", "line 1: no right move"),
        ("moves\tbest\n", "no row holds a position"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_name_may_begin_with_a_hash() {
    let names = |text: &str| {
        Vec::from_iter(
            Suite::parse(variant("connect4").start(), text).unwrap().cases.into_iter().map(|case| case.name),
        )
    };
    for heading in ["name", "#"] {
        let text = format!(
            "# moves;best\n{heading};moves;best\n#1;44;4\n# a remark\n#remark\n# 2;4;4\n# off;4;4\n\"#x\";4;4"
        );
        assert_eq!(names(&text), ["#1", "# 2", "#x"]);
    }
    assert_eq!(names("moves\tbest\n#44\t4\n4\t4"), ["line 3"]);
    for wrong in ["#1,48,4", "#1,,4", "#1,4,"] {
        assert!(
            Suite::parse(variant("connect4").start(), &format!("name,moves,best\n{wrong}\na,4,4")).is_err()
        );
    }
}
