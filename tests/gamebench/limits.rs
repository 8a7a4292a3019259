//! Closed pipes, endless input and too little memory.

use std::io::Write;

use crate::program::{command, finish};

const MATCH: &str = "match connect4 -e random -e random --nodes 1 --pairs 1";

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("suite.tsv"), "44\t4\n").unwrap();
    for (line, input) in [
        ("--help", ""),
        ("games", ""),
        ("show connect4", ""),
        ("show connect4 --batch -", "4\n"),
        ("analyse connect4 --depth 1", ""),
        ("solve connect4 434343", ""),
        ("perft connect4 1", ""),
        (&format!("{MATCH} --out -"), ""),
        (&format!("{MATCH} --out log"), ""),
        ("report log --json", ""),
        ("report log --html -", ""),
        ("suite connect4 suite.tsv --depth 1", ""),
        ("tune connect4 --depth 1 --generations 1 --samples 1 --verify 0 --out weights", ""),
        ("play connect4", "4\n"),
        ("serve --port 0 --no-open", ""),
        ("engine connect4", "go infinite\n"),
        ("engine gomoku --protocol gomocup", "ABOUT\n"),
        ("engine go --protocol gtp", "name\n"),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = command(&Vec::from_iter(line.split(' ')));
        let mut child = command.current_dir(&folder).stdout(closed).spawn().unwrap();
        // The program may have ended before it reads.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let ran = finish(child);
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn under_a_memory_cap_too_much_is_refused_with_its_cause() {
    for (line, cause) in [
        ("show go --file /dev/zero", "more than 8388608 bytes"),
        ("show go --batch /dev/zero", "longer than 1 MiB"),
        ("report /dev/zero", "longer than 64 MiB"),
        (&format!("{MATCH} --openings /dev/zero"), "larger than 32 MiB"),
        ("match --config /dev/zero", "larger than 1 MiB"),
        ("suite connect4 /dev/zero", "larger than 16 MiB"),
        ("analyse connect4 --engine alphabeta:weights=/dev/zero", "larger than 1 MiB"),
        ("solve connect4 --table-mb 4000", "memory"),
        ("analyse connect4 --engine alphabeta:table-mb=4000", "memory"),
        ("analyse connect4 --engine mcts:table-mb=4000", "memory"),
    ] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", "ulimit -v 500000 && exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_gamebench")]);
        let output = shell.args(line.split(' ')).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)) && message.contains(cause), "{line}: {message}");
    }
}
