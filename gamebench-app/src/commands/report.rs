//! `report`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gamebench_arena::{LogReader, Summary};
use gamebench_records::output;

use crate::error::{Error, Result, warn};
use crate::progress::Spinner;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Match logs: shards of one experiment, or several experiments
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

/// The forms in which results are wanted. The FILE `-` is standard output, in place of the tables.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write one self-contained page with figures, tables and method
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a row for each pairing in each game (`-` is standard output)
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the figure of Elo with error bars or, in a sweep, of strength against budget
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.output.check(None, &self.logs)?;
        let spinner = Spinner::new();
        spinner.set_message(|| "reading".into());
        let summary = Summary::read(&self.logs)?;
        drop(spinner);
        let saved = self.output.save(&summary);
        let printed = self.output.print(&summary);
        saved.and(printed)
    }
}

impl OutputArgs {
    /// These flags, with `fallback` supplying those that are not given.
    pub fn or(self, fallback: Self) -> Self {
        let (html, csv, svg) =
            (self.html.or(fallback.html), self.csv.or(fallback.csv), self.svg.or(fallback.svg));
        Self { html, csv, svg, json: self.json || fallback.json }
    }

    fn files(&self) -> impl Iterator<Item = &Path> + Clone {
        [&self.html, &self.csv, &self.svg].into_iter().flatten().map(PathBuf::as_path)
    }

    /// Refuses, before any work, a file that cannot be written or would replace an input or any match log.
    /// `log` is the one that the command appends to.
    pub fn check(&self, log: Option<&Path>, inputs: &[PathBuf]) -> Result<()> {
        self.files().try_for_each(spare_log)?;
        let printed = self.files().filter(|path| is_standard_output(path)).count();
        if printed + usize::from(self.json || log.is_some_and(is_standard_output)) > 1 {
            return Err(Error::input("standard output is named for two outputs; give one of them a file"));
        }
        let is_named = |path: &&Path| *path != Path::new("-");
        let inputs = inputs.iter().cloned().chain(std::env::current_exe());
        output::check_apart(self.files().chain(log).filter(is_named), inputs)?;
        Ok(output::check(self.files().filter(is_named), None::<&Path>)?)
    }

    /// Writes every file that it can, and reports those that it cannot.
    pub fn save(&self, summary: &Summary) -> Result<()> {
        let mut failures = Vec::new();
        for path in self.files().filter(|path| !is_standard_output(path)) {
            let written = self.content(path, summary).and_then(|content| output::write(path, content));
            failures.extend(written.err().map(|error| format!("{}: {error}", path.display())));
        }
        if failures.is_empty() { Ok(()) } else { Err(Error::Failed(failures.join("; "))) }
    }

    /// Prints the tables, or what takes their place.
    pub fn print(&self, summary: &Summary) -> Result<()> {
        let text = match self.files().find(|path| is_standard_output(path)) {
            Some(path) => {
                summary.cautions().iter().for_each(|caution| warn(format_args!("note: {caution}")));
                self.content(path, summary)?
            }
            None if self.json => {
                let mut object = serde_json::json!(summary);
                object["cautions"] = summary.cautions().into();
                format!("{object}\n").into()
            }
            None => summary.to_string().into(),
        };
        Ok(io::stdout().write_all(&text)?)
    }

    /// What goes into `path`, which is one of the files.
    fn content(&self, path: &Path, summary: &Summary) -> io::Result<Vec<u8>> {
        let mut csv = Vec::new();
        match Some(path) {
            path if path == self.html.as_deref() => Ok(summary.to_html().into()),
            path if path == self.svg.as_deref() => Ok(summary.to_svg().into()),
            _ => summary.write_csv(&mut csv).map(|()| csv),
        }
    }
}

/// Checks that a report may be written to `path`.
///
/// # Errors
///
/// If a match log is there.
pub fn spare_log(path: &Path) -> Result<()> {
    if path.is_file() && matches!(LogReader::open(path).and_then(|mut log| log.read()), Ok(Some(_))) {
        return Err(Error::in_file(path, "this is a match log, which a report must not replace"));
    }
    Ok(())
}

/// Whether `path` is `-`, or another name for it such as `/dev/stdout`.
pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-") || (path != Path::new("/dev/null") && output::is_standard_output(path))
}
