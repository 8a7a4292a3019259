//! Fingerprints of the files that make an engine what it is.

use std::collections::{BTreeMap, HashMap};
use std::env;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};
use std::time::SystemTime;

use gamebench_core::host::Spec;

use crate::digest::Digest;

/// The name under which a log knows the program that runs the match.
const THIS_PROGRAM: &str = "this program";

static OWN_PATH: OnceLock<PathBuf> = OnceLock::new();

static OWN_FINGERPRINT: LazyLock<String> =
    LazyLock::new(|| fingerprint(OWN_PATH.get_or_init(|| env::current_exe().unwrap_or_default())));

/// Names the file that holds the built-in engines, where that is a library and not the running program. Logs
/// keep its fingerprint. Only a first call before any logged match counts.
pub fn set_program(path: PathBuf) {
    OWN_PATH.get_or_init(|| path);
}

/// A larger file is taken for no wrapper script.
const MAX_SCRIPT_BYTES: u64 = 1 << 16;

/// A fingerprint for each file, by the name that the engine's options give it.
pub(crate) type Programs = BTreeMap<String, String>;

/// The files that the options of an engine or a game name, each with the word that does: the program and
/// the arguments in `cmd=`, a network, a book.
pub fn named_files(spec: &Spec) -> Vec<(String, PathBuf)> {
    let mut files = Vec::new();
    // `weights.go=` is `weights=` in one game.
    let options = spec.options.iter().map(|(key, value)| (key.split('.').next().unwrap_or(key), value));
    for (key, value) in options.filter(|&(key, _)| key != "name") {
        let quoted = shell_words::split(value).unwrap_or_default();
        let words = || quoted.iter().map(String::as_str).chain(value.split_whitespace());
        let program = words().next().filter(|_| key == "cmd");
        files.extend(program.and_then(|name| Some((name.to_owned(), on_the_path(name)?))));
        // Elsewhere a plain word is a value such as `columns`, even if a file happens to have that name.
        let takes_files = ["cmd", "options", "weights", "network"].contains(&key);
        let parts = words().flat_map(|word| word.split(['=', ',']));
        for word in [value].into_iter().chain(words()).chain(parts) {
            if (takes_files || word.contains(['.', '/', '\\'])) && Path::new(word).is_file() {
                files.push((word.into(), word.into()));
            }
        }
    }
    files.sort();
    files.dedup();
    files
}

fn on_the_path(name: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH").filter(|_| !name.contains(std::path::is_separator))?;
    let names = [name.to_owned(), format!("{name}{}", env::consts::EXE_SUFFIX)];
    env::split_paths(&folders)
        .flat_map(|folder| names.clone().map(|name| folder.join(name)))
        .find(|path| path.is_file())
}

/// The programs and modules that a script names by their paths.
fn called_by(script: &Path) -> Vec<(String, PathBuf)> {
    let is_short = script.metadata().is_ok_and(|file| file.len() <= MAX_SCRIPT_BYTES);
    let text =
        is_short.then(|| fs::read_to_string(script).ok()).flatten().filter(|text| text.starts_with("#!"));
    let is_program = |path: &Path| {
        let is_executable = || {
            let mut start = [0; 4];
            let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
            read.is_ok() && matches!(&start, [b'#', b'!', ..] | b"\x7fELF")
        };
        let is_source =
            path.extension().is_some_and(|kind| ["py", "js", "jar", "exe"].iter().any(|it| kind == *it));
        path.is_file() && (is_source || is_executable())
    };
    let words = text.iter().flat_map(|text| text.split(|c: char| c.is_whitespace() || "\"'=;()".contains(c)));
    words.filter(|word| is_program(Path::new(word))).map(|word| (word.into(), word.into())).collect()
}

/// An engine's files, as they were before it started.
pub(crate) struct Files {
    named: Vec<(String, PathBuf, Stamp)>,
    is_built_in: bool,
}

type Stamp = Option<(u64, SystemTime)>;

impl Files {
    /// Those of the engine that `description` names. One without a `cmd` is part of this program.
    pub fn of(description: &str) -> Self {
        let spec: Spec = description.parse().unwrap_or_default();
        let mut files = named_files(&spec);
        files.retain(|(_, path)| path.extension().is_none_or(|kind| kind != "log"));
        files.extend(files.clone().iter().flat_map(|(_, path)| called_by(path)));
        let named = files.into_iter().map(|(name, path)| (name, path.clone(), stamp(&path))).collect();
        Self { named, is_built_in: spec.options.get("cmd").is_none() }
    }

    /// Leaves out the files that the engine has written to since, which are its output.
    pub fn fingerprints(self, known: &mut HashMap<PathBuf, String>) -> Programs {
        let unchanged = self.named.into_iter().filter(|(_, path, before)| stamp(path) == *before);
        let mut programs = Programs::new();
        for (name, path, _) in unchanged {
            programs.insert(name, known.entry(path).or_insert_with_key(|path| fingerprint(path)).clone());
        }
        programs.extend(self.is_built_in.then(|| (THIS_PROGRAM.into(), OWN_FINGERPRINT.clone())));
        programs
    }
}

fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

fn fingerprint(path: &Path) -> String {
    digest(path).map_or_else(|_| "unreadable".into(), |digest| format!("{digest:016x}"))
}

fn digest(path: &Path) -> io::Result<u64> {
    let (file, mut digest, mut block) = (File::open(path)?, Digest::new(), Vec::with_capacity(1 << 16));
    while (&file).take(1 << 16).read_to_end(&mut block)? > 0 {
        digest = digest.block(&block);
        block.clear();
    }
    Ok(digest.finish())
}

/// The first file that both know and that differs. One that only one side knows is the engine's output.
pub(crate) fn changed<'a>(a: &'a Programs, b: &Programs) -> Option<&'a str> {
    let differs = |(name, digest): &(&String, &String)| b.get(*name).is_some_and(|other| other != *digest);
    a.iter().find(differs).map(|(name, _)| name.as_str())
}

/// Whether they are the same programs, as far as is known, and are known either for both or for neither.
pub(crate) fn agree(a: &Programs, b: &Programs) -> bool {
    a.is_empty() == b.is_empty() && changed(a, b).is_none()
}
