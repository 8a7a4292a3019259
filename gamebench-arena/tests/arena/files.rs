//! What the readers of openings, suites and weights have in common: encodings and limits.

use std::fs;
use std::path::Path;

use gamebench_arena::{ArenaError, Entrant, Experiment, Openings, Suite, WeightsFile};
use tempfile::NamedTempFile;

use crate::{connect4, variant};

type Reader = fn(&Path) -> Result<String, ArenaError>;

/// Each reader, with a sample and its limit in MiB.
const READERS: [(Reader, &str, u64); 3] = [
    (|path| Openings::read(variant("connect4").start(), path).map(shown), "# é\n44\n12\n", 32),
    (|path| Suite::read(variant("connect4").start(), path).map(shown), "# é\n44\t3\n", 16),
    (|path| WeightsFile::read(path).map(shown), "# é\nversion = 1\n[weights]\na = 2\n", 1),
];

fn shown(content: impl std::fmt::Debug) -> String {
    format!("{content:?}")
}

fn read(reader: Reader, bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    reader(file.path()).map_err(|error| error.to_string())
}

#[test]
fn utf_16_is_read_and_other_encodings_are_named() {
    for (reader, sample, _) in READERS {
        let wide = Vec::from_iter(format!("\u{feff}{sample}").encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(read(reader, wide).unwrap(), read(reader, sample).unwrap());
        let latin = Vec::from_iter(sample.chars().map(|c| c as u8));
        assert!(read(reader, latin).unwrap_err().ends_with("line 1: not UTF-8 text; save the file as UTF-8"));
    }
}

#[test]
fn files_and_lines_have_limits() {
    let huge = NamedTempFile::new().unwrap();
    huge.as_file().set_len(33 << 20).unwrap();
    for (reader, _, limit) in READERS {
        let error = reader(huge.path()).unwrap_err().to_string();
        assert!(error.contains(&format!("larger than {limit} MiB")), "{error}");
        assert!(read(reader, "4".repeat((1 << 20) + 1)).unwrap_err().contains("than 1 MiB"));
    }
}

#[test]
fn deep_toml_gets_a_short_message() {
    for text in [format!("a = {}", "[".repeat(5000)), "a.".repeat(5000) + "a = 1"] {
        let error = read(READERS[2].0, format!("version = 1\n{text}")).unwrap_err();
        assert!(error.contains("line 2: not TOML") && error.len() < 400, "{error}");
    }
}

#[test]
fn a_match_that_is_too_large_is_refused_before_it_is_prepared() {
    let refusal = |games: usize, engines: usize| {
        let experiment = (1..games).fold(connect4(1, &[]), |all, _| all.game("again", variant("connect4")));
        let entrants = std::iter::repeat_n(Entrant::built_in("random"), engines);
        entrants.fold(experiment, Experiment::entrant).run().unwrap_err().to_string()
    };
    assert_eq!(refusal(1, 50_000), "a match needs from 2 to 256 engines");
    assert_eq!(refusal(257, 2), "a match has at most 256 games, counting each budget of a sweep");
    assert_eq!(refusal(4, 256), "a match has at most 100000 pairings over all its games");
}
