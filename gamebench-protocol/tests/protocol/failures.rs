//! Programs that crash, hang, flood or talk nonsense.

use std::time::{Duration, Instant};

use gamebench_core::engines::StopHandle;
use gamebench_core::{AnyBoard, Engine, EngineError, Limits, Position, Request};
use gamebench_protocol::{OutsideEngine, Program, Protocol, build_engine};

use crate::{assert_has, position, variant};

/// A shell script that runs `on_move` when it is asked for a move, and `on_line` for every line.
pub fn script(protocol: Protocol, on_line: &str, on_move: &str) -> Program {
    let cases = match protocol {
        Protocol::Ugi => {
            "ugi) echo hi; echo option name Hash type spin; echo ugiok;; isready) echo readyok;; go*)"
        }
        Protocol::Uci => {
            "uci) echo option name UCI_ShowWDL type check; echo option name Skill Level type spin; \
             echo option name UCI_Variant type combo default chess var chess var Connect4; echo uciok;; \
             isready) echo readyok;; go*)"
        }
        Protocol::Gomocup => "START*|RESTART) echo hi; printf 'OK\\r';; BEGIN|TURN*|DONE)",
        Protocol::Gtp => {
            "list*) printf 'hi\\n= time_settings\\r\\ntime_left\\nset_free_handicap\\n\\n';; [!g]*) printf '=\\n\\n';; *)"
        }
    };
    let text = format!(
        "while read -r line; do {on_line}; case $line in quit|END) exit;; {cases} {on_move};; esac; done"
    );
    Program {
        arguments: vec!["-c".into(), text],
        timeout: Duration::from_secs(60),
        ..Program::new(protocol, "sh")
    }
}

pub fn mock(protocol: Protocol, on_move: &str) -> (OutsideEngine, Position<AnyBoard>) {
    let (game, moves) = match protocol {
        Protocol::Ugi | Protocol::Uci => ("connect4", "1 1 1 1 1 1"),
        Protocol::Gomocup => ("gomoku:rules=standard", "h8"),
        Protocol::Gtp => ("go:size=9", "E5"),
    };
    let variant = variant(game);
    (OutsideEngine::start(script(protocol, ":", on_move), &variant).unwrap(), position(&variant, moves))
}

fn failure(protocol: Protocol, on_move: &str) -> EngineError {
    let (mut engine, position) = mock(protocol, on_move);
    engine.think(&position, Limits::depth(1).into()).unwrap_err()
}

#[test]
fn a_crash_is_reported_with_its_status_and_the_program_starts_again() {
    for protocol in Protocol::ALL {
        let (mut engine, position) = mock(protocol, "sleep 600 & exit 3");
        for _ in 0..2 {
            let error = engine.think(&position, Limits::depth(1).into()).unwrap_err();
            assert!(matches!(&error, EngineError::Crashed(cause) if cause.contains("status: 3")), "{error}");
        }
    }
    assert_has(failure(Protocol::Gtp, "echo out of cheese >&2; sleep 0.5; exit"), ": out of cheese");
}

#[test]
fn floods_and_nonsense_are_protocol_errors() {
    for protocol in Protocol::ALL {
        for flood in ["yes banana", "yes ''", "yes | tr -d '\\n'", "yes '= x'"] {
            assert!(matches!(failure(protocol, flood), EngineError::Protocol(_)), "{protocol}: {flood}");
        }
    }
    assert_has(failure(Protocol::Gtp, "printf '? no\\n\\n'"), "answered `genmove white` with `? no`");
}

#[test]
fn a_brains_error_is_a_refusal_of_the_rules_only_until_it_has_moved() {
    let error = failure(Protocol::Gomocup, "echo ERROR no");
    assert!(matches!(error, EngineError::Unsupported(_)));
    assert_has(error, "refuses `INFO rule 1` or another setting: it answered `TURN 7,7` with `ERROR no`");

    let (mut engine, mut position) = mock(Protocol::Gomocup, "echo ${answer:-0,0}; answer='ERROR no'");
    engine.think(&position, Limits::depth(1).into()).unwrap();
    position.play_list("a15 h9").unwrap();
    assert!(matches!(engine.think(&position, Limits::depth(1).into()), Err(EngineError::Protocol(_))));
}

#[test]
fn a_windows_path_keeps_its_backslashes() {
    for (command, expected) in [
        (r"C:\go\gnugo.exe --mode gtp", [r"C:\go\gnugo.exe", "--mode", "gtp"]),
        (r#""d:\My Go\lz.exe" -w ..\nets\"#, [r"d:\My Go\lz.exe", "-w", r"..\nets\"]),
        (r"wine 'C:\a b\x.exe' \\server\share", ["wine", r"C:\a b\x.exe", r"\\server\share"]),
        (r"./my\ go --mode gtp", ["./my go", "--mode", "gtp"]),
    ] {
        let program =
            Program::from_options(Protocol::Gtp, &format!("cmd={command}").parse().unwrap()).unwrap();
        assert_eq!([vec![program.path], program.arguments].concat(), expected);
    }
}

#[test]
fn a_move_that_the_rules_refuse_is_illegal() {
    for (protocol, answer, cause) in [
        (Protocol::Ugi, "echo bestmove 1", "full"),
        (Protocol::Gomocup, "echo 7,7", "7,7: the point is occupied"),
        (Protocol::Gomocup, "echo -1,7", "off the board"),
        (Protocol::Gtp, "printf '= e5\\n\\n'", "occupied"),
        (Protocol::Gtp, "printf '= A10\\n\\n'", "off the board"),
    ] {
        let error = failure(protocol, answer);
        assert!(matches!(&error, EngineError::IllegalMove(text) if text.contains(cause)), "{error}");
    }
}

#[test]
fn the_stop_handle_ends_a_hang_even_under_a_flood_of_remarks() {
    std::thread::scope(|scope| {
        for (protocol, on_move) in
            [(Protocol::Ugi, "yes info"), (Protocol::Gomocup, ":"), (Protocol::Gtp, "sleep 600")]
        {
            scope.spawn(move || {
                let (mut engine, position) = mock(protocol, on_move);
                let stop = StopHandle::new();
                stop.stop();
                let error = engine.think(&position, Request::new(Limits::depth(1)).stop(&stop)).unwrap_err();
                assert!(matches!(error, EngineError::Unresponsive(_)), "{protocol}: {error}");
            });
        }
    });
}

#[test]
fn the_deadline_ends_a_hang() {
    let variant = variant("connect4");
    let program = Program { timeout: Duration::from_millis(300), ..script(Protocol::Ugi, ":", "sleep 600") };
    let limits = Limits::time(Duration::from_millis(10));
    // On a busy machine the start itself may miss this timeout, with the same error.
    let answer =
        OutsideEngine::start(program, &variant).and_then(|mut engine| engine.search(variant.start(), limits));
    assert!(matches!(answer, Err(EngineError::Unresponsive(_) | EngineError::Protocol(_))), "{answer:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn what_the_program_started_ends_with_it() {
    let (mut engine, position) = mock(Protocol::Gomocup, "sleep 600 & echo ERROR $!");
    let error = engine.think(&position, Limits::depth(1).into()).unwrap_err().to_string();
    let id = error.trim_end_matches('`').rsplit(' ').next().unwrap().parse::<u32>().unwrap();
    let started = Instant::now();
    while std::fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|command| !command.is_empty()) {
        assert!(started.elapsed() < Duration::from_secs(60), "process {id} is still running");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn what_cannot_work_is_refused_before_play() {
    for (game, engine, cause) in [
        ("go", "gtp:cmd=./no-such-program", "cannot run ./no-such-program"),
        ("go", "gtp", "cmd="),
        ("go", "gtp:cmd=a 'b", "quote"),
        ("connect4", "gomocup:cmd=true", "use ugi"),
        ("go", "xboard", "ugi, uci, gomocup, gtp"),
        (
            "go",
            "uci:cmd=sh -c 'read l; echo option name UCI_Variant type combo var chess; echo uciok; read l'",
            "UCI_Variant has no go",
        ),
        ("gomoku", "gomocup:cmd=sh -c 'read l; echo UNKNOWN; read l'", "no rules=captures"),
        ("gomoku:rules=renju", "gomocup:cmd=sh -c 'read l; echo ERROR; read l'", "refuses a 15x15 board"),
    ] {
        let error = build_engine(&variant(game), &engine.parse().unwrap(), &[]).err().unwrap();
        assert!(matches!(&error, EngineError::Unsupported(text) if text.contains(cause)), "{error}");
    }
}
