//! A child process that cannot outlive us.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::lines::{self, BACKLOG, Input};
use crate::vocabulary::excerpt;

pub struct Process {
    child: Child,
    warden: Option<Child>,
    /// A thread does the writing, so that a program that does not read cannot block us.
    input: Sender<String>,
    pub output: Receiver<Input>,
    last_complaint: Arc<Mutex<String>>,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let mut warden = warden(&mut command)?;
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let child = spawned.inspect_err(|_| dismiss(&mut warden))?;
        let (input, commands) = mpsc::channel::<String>();
        let (answers, output) = mpsc::sync_channel(BACKLOG);
        let mut process = Self { child, warden, input, output, last_complaint: Arc::default() };
        let Child { stdin, stdout, stderr, .. } = &mut process.child;
        let (Some(mut stdin), Some(stdout), Some(stderr)) = (stdin.take(), stdout.take(), stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        thread::Builder::new()
            .spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        lines::forward(stdout, move |line| answers.send(line).is_ok())?;
        keep_last_line(stderr, process.last_complaint.clone())?;
        Ok(process)
    }

    /// A failure to write shows as the end of the output, or as silence.
    pub fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    /// How it ended, if it does within `patience`.
    pub fn wait_for_exit(&mut self, patience: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let status = self.child.try_wait().ok()?;
            if status.is_some() || started.elapsed() >= patience {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// The last line of its standard error.
    pub fn last_complaint(&self) -> String {
        self.last_complaint.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        dismiss(&mut self.warden);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn keep_last_line(source: impl Read + Send + 'static, last: Arc<Mutex<String>>) -> io::Result<()> {
    lines::forward(source, move |input| {
        if let Input::Line(line) = input
            && !line.trim().is_empty()
        {
            *last.lock().unwrap_or_else(PoisonError::into_inner) = excerpt(&line);
        }
        true
    })
}

/// Starts a shell in a new process group, which `command` will join. The shell kills the group when
/// its input closes. The system closes it even when we are killed, and the group takes in whatever a
/// wrapper script starts. It also keeps the terminal's Ctrl-C from passing for the engine's crash.
#[cfg(unix)]
fn warden(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;

    let warden = Command::new("/bin/sh")
        .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    command.process_group(warden.id().cast_signed());
    Ok(Some(warden))
}

#[cfg(not(unix))]
fn warden(_command: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

/// `wait` closes the warden's input first.
fn dismiss(warden: &mut Option<Child>) {
    let _ = warden.take().map(|mut warden| warden.wait());
}
