//! Which program to run, and how.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use gamebench_core::host::{AnyEngine, EngineKind, OptionError, Options, Spec};
use gamebench_core::{EngineError, Variant, Weight};

use super::process::Process;
use crate::{OutsideEngine, Protocol};

const OPTIONS: &[&str] = &["cmd", "options", "threads", "timeout"];

/// An engine that is another program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// What it speaks.
    pub protocol: Protocol,
    /// Its path, or its name on the `PATH`.
    pub path: String,
    /// Its arguments, which no shell sees.
    pub arguments: Vec<String>,
    /// Its own settings: sent as UGI's or UCI's `setoption`, Gomocup's `INFO`, or GTP commands.
    pub settings: Options,
    /// How long it may take to start, or beyond its time for a move, before it counts as hung.
    pub timeout: Duration,
}

impl Program {
    /// The program at `path`, without arguments or settings and with a timeout of ten seconds.
    pub fn new(protocol: Protocol, path: impl Into<String>) -> Self {
        let (arguments, settings) = Default::default();
        Self { protocol, path: path.into(), arguments, settings, timeout: Duration::from_secs(10) }
    }

    /// The program that `cmd`, `options`, `threads` and `timeout` describe.
    ///
    /// # Errors
    ///
    /// If `cmd` is missing, or an option is unknown or wrong.
    pub fn from_options(protocol: Protocol, options: &Options) -> Result<Self, OptionError> {
        options.allow_only(protocol.name(), OPTIONS)?;
        let command = options.get("cmd").unwrap_or_default();
        // A path needs no quotes for its spaces or backslashes.
        let words =
            if Path::new(command).is_file() { Some(vec![command.into()]) } else { split_command(command) };
        let mut words = words.unwrap_or_default().into_iter();
        let expected = "a program and its arguments, with every quote closed";
        let mut program =
            Self::new(protocol, words.next().ok_or_else(|| OptionError::value("cmd", command, expected))?);
        program.arguments = words.collect();
        program.settings = options.get("options").unwrap_or_default().parse()?;
        match (options.number("threads", 1..=u16::MAX)?, protocol) {
            (None, _) => {}
            (Some(threads), Protocol::Ugi | Protocol::Uci) => program.settings.set("threads", threads),
            (Some(threads), Protocol::Gomocup) => program.settings.set("thread_num", threads),
            (Some(_), Protocol::Gtp) => {
                return Err(OptionError::Conflict(
                    "GTP cannot set threads; put the program's own flag in cmd".into(),
                ));
            }
        }
        if let Some(text) = options.get("timeout") {
            let time =
                humantime::parse_duration(text).or_else(|_| humantime::parse_duration(&format!("{text}s")));
            program.timeout = time.map_err(|_| OptionError::value("timeout", text, "a time such as 30s"))?;
        }
        Ok(program)
    }

    pub(super) fn spawn(&self) -> Result<Process, EngineError> {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments);
        Process::spawn(command).map_err(|error| {
            let is_here = error.kind() == ErrorKind::NotFound
                && !self.path.contains('/')
                && Path::new(&self.path).is_file();
            let hint =
                if is_here { format!("; for the file here, write ./{}", self.path) } else { String::new() };
            let cause = format!("cannot run {}: {error}{hint}", self.path);
            match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::OutOfMemory => EngineError::Resources(cause),
                _ => EngineError::Unsupported(cause),
            }
        })
    }
}

/// Splits as a shell does. On Windows, and wherever a path begins with a drive, a backslash is no escape.
fn split_command(command: &str) -> Option<Vec<String>> {
    // No command can hold this character.
    const STAND_IN: &str = "\0";
    let has_drive =
        |word: &str| matches!(word.as_bytes(), [letter, b':', b'\\', ..] if letter.is_ascii_alphabetic());
    if !cfg!(windows) && !command.split([' ', '"', '\'', '=']).any(has_drive) {
        return shell_words::split(command).ok();
    }
    let words = shell_words::split(&command.replace('\\', STAND_IN)).ok()?;
    Some(words.iter().map(|word| word.replace(STAND_IN, "\\")).collect())
}

/// The engines that are other programs, for the registry.
pub fn outside_engines() -> impl Iterator<Item = EngineKind> {
    Protocol::ALL.into_iter().map(|protocol| {
        let about = match protocol {
            Protocol::Ugi => "another program, over UGI",
            Protocol::Uci => "another program, over UCI",
            Protocol::Gomocup => "another program, over Gomocup's protocol",
            Protocol::Gtp => "another program, over GTP",
        };
        EngineKind::new(protocol.name(), about, OPTIONS, move |variant, options| {
            Ok(Box::new(OutsideEngine::start(Program::from_options(protocol, options)?, variant)?))
        })
    })
}

/// The engine that `spec` names: another program, as in `gtp:cmd=gnugo --mode gtp`, or a built-in one.
///
/// # Errors
///
/// [`EngineError::Unsupported`] if `spec` is wrong, and otherwise as [`OutsideEngine::start`].
pub fn build_engine(variant: &Variant, spec: &Spec, weights: &[Weight]) -> Result<AnyEngine, EngineError> {
    outside_engines().fold(variant.clone(), Variant::with_engine).engine(spec, weights)
}
