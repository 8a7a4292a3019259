//! `report`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gamebench_arena::{LogReader, Summary};

use crate::error::{Error, Result};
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
    /// Write the figure of Elo with error bars
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.output.check(&self.logs)?;
        let spinner = Spinner::new();
        spinner.set_message(|| "reading".into());
        let summary = Summary::read(&self.logs)?;
        drop(spinner);
        self.output.save(&summary)?;
        self.output.print(&summary)
    }
}

impl OutputArgs {
    /// These flags, with `fallback` supplying those that are not given.
    pub fn or(self, fallback: Self) -> Self {
        let (html, csv, svg) =
            (self.html.or(fallback.html), self.csv.or(fallback.csv), self.svg.or(fallback.svg));
        Self { html, csv, svg, json: self.json || fallback.json }
    }

    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.html, &self.csv, &self.svg].into_iter().flatten()
    }

    /// Refuses, before any work, a file that has no folder or would replace a match log.
    pub fn check(&self, logs: &[PathBuf]) -> Result<()> {
        let is_log = |path: &Path| {
            path.is_file() && matches!(LogReader::open(path).and_then(|mut log| log.read()), Ok(Some(_)))
        };
        let is_among_logs = |path: &Path| {
            logs.iter().any(|log| std::path::absolute(log).ok() == std::path::absolute(path).ok())
        };
        for path in self.files() {
            if is_among_logs(path) || is_log(path) {
                return Err(Error::in_file(path, "this is a match log, which a report must not replace"));
            }
            if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
                return Err(Error::in_file(path, "its folder does not exist"));
            }
        }
        Ok(())
    }

    pub fn save(&self, summary: &Summary) -> Result<()> {
        let mut csv = Vec::new();
        summary.write_csv(&mut csv)?;
        save(&self.csv, || csv)?;
        save(&self.html, || summary.to_html().into())?;
        save(&self.svg, || summary.to_svg().into())
    }

    pub fn print(&self, summary: &Summary) -> Result<()> {
        if self.json {
            writeln!(io::stdout(), "{}", serde_json::json!(summary))?;
        } else if !self.files().any(|path| is_standard_output(path)) {
            write!(io::stdout(), "{summary}")?;
        }
        Ok(())
    }
}

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

fn save(path: &Option<PathBuf>, content: impl FnOnce() -> Vec<u8>) -> Result<()> {
    match path {
        None => Ok(()),
        Some(path) if is_standard_output(path) => Ok(io::stdout().write_all(&content())?),
        Some(path) => {
            gamebench_records::output::write(path, content()).map_err(|error| Error::in_file(path, error))
        }
    }
}
