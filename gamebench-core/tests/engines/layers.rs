//! Imports point one way: between the layers of core, and between any two of its files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom. The files beside `lib.rs` lie below them all.
const LAYERS: [&str; 5] = ["guides", "rules", "engines", "host", "testkit"];

fn sources(folder: &Path, found: &mut BTreeMap<PathBuf, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            sources(&path, found);
        } else if !path.ends_with("tests.rs") && !path.ends_with("lib.rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            found.insert(path, code.collect::<Vec<_>>().join("\n"));
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn layer(path: &Path) -> Option<usize> {
    LAYERS.iter().position(|layer| path.iter().any(|part| part == *layer))
}

#[test]
fn no_file_imports_a_higher_layer_or_its_own_importer() {
    let mut files = BTreeMap::new();
    sources(Path::new("src"), &mut files);
    let mut homes: BTreeMap<&str, Vec<&PathBuf>> = BTreeMap::new();
    for (path, code) in &files {
        for line in code.lines().filter(|line| line.starts_with("pub")) {
            let mut rest = words(line)
                .skip_while(|word| !["struct", "enum", "trait", "type", "const", "fn"].contains(word));
            rest.nth(1).into_iter().for_each(|name| homes.entry(name).or_default().push(path));
        }
    }
    let mut imports = BTreeSet::new();
    for (path, code) in &files {
        for statement in code.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next()) {
            if ["std", "rustc_hash", "fearless_simd"].iter().any(|other| statement.starts_with(other)) {
                continue;
            }
            // Of two items with one name, a file means the nearer.
            let shared = |home: &&&PathBuf| home.iter().zip(path).take_while(|(a, b)| a == b).count();
            let found = words(statement)
                .filter(|word| !statement.contains(&format!("{word}::")))
                .filter_map(|word| homes.get(word)?.iter().max_by_key(shared));
            imports.extend(found.filter(|&&home| home != path).map(|&home| (path, home)));
        }
    }
    assert!(imports.len() > 300, "{}", imports.len());
    let wrong =
        imports.iter().filter(|&&(from, to)| layer(to) > layer(from) || imports.contains(&(to, from)));
    assert_eq!(wrong.collect::<Vec<_>>(), [] as [&(&PathBuf, &PathBuf); 0]);
}
