//! Runs the built program.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// Each line of standard output as JSON.
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gamebench"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn start(args: &[&str]) -> Child {
    command(args).spawn().unwrap()
}

pub fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs a command line without quoting, with `input` on standard input.
pub fn run_with(line: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut child = start(&line.split(' ').collect::<Vec<_>>());
    // The program may refuse its input before reading all of it.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    finish(child)
}

pub fn run(line: &str) -> Ran {
    run_with(line, "")
}

/// The one object that a command prints with `--json`.
pub fn json(line: &str) -> Value {
    let ran = run(&format!("{line} --json"));
    assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
    let [object] = ran.objects().try_into().unwrap();
    object
}
