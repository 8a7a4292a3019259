//! Where games are kept from one run of the program to the next: a JSON file for each.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use gamebench_records::output;

use crate::session::earlier::{GameId, KeptGame};

/// Names the folder that is used in place of the platform's own.
const FOLDER_VARIABLE: &str = "GAMEBENCH_DATA";

/// The default one lasts only as long as the program.
#[derive(Debug, Default)]
pub struct Shelf {
    folder: Option<PathBuf>,
    /// The games that are in no file.
    unwritten: BTreeMap<GameId, KeptGame>,
}

impl Shelf {
    /// The one among the user's data.
    pub fn of_user() -> Self {
        let named = std::env::var_os(FOLDER_VARIABLE).filter(|name| !name.is_empty()).map(PathBuf::from);
        let data = named.or_else(|| Some(choose_native_strategy().ok()?.data_dir().join("gamebench")));
        Self { folder: data.map(|data| data.join("games")), ..Self::default() }
    }

    /// The latest first.
    pub fn ids(&self) -> Vec<GameId> {
        let files = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let id = |file: fs::DirEntry| file.file_name().to_str()?.strip_suffix(".json")?.parse().ok();
        let mut ids: Vec<_> = files.filter_map(id).chain(self.unwritten.keys().copied()).collect();
        ids.sort_unstable_by(|one, other| other.cmp(one));
        ids.dedup();
        ids
    }

    pub fn get(&self, id: GameId) -> Option<KeptGame> {
        let read = || serde_json::from_slice(&fs::read(self.path(id)?).ok()?).ok();
        self.unwritten.get(&id).cloned().or_else(read)
    }

    /// After an error, the game is still there until the program ends.
    pub fn put(&mut self, id: GameId, game: KeptGame) -> io::Result<()> {
        let written = self.path(id).map(|path| {
            write(&path, &game).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
        });
        match written {
            Some(Ok(())) => self.unwritten.remove(&id),
            _ => self.unwritten.insert(id, game),
        };
        written.unwrap_or(Ok(()))
    }

    pub fn remove(&mut self, id: GameId) -> io::Result<()> {
        let was_unwritten = self.unwritten.remove(&id).is_some();
        match self.path(id).map(fs::remove_file) {
            Some(Err(error)) if error.kind() != ErrorKind::NotFound && !was_unwritten => Err(error),
            _ => Ok(()),
        }
    }

    fn path(&self, id: GameId) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{id}.json")))
    }
}

/// No other user may look into the folder.
fn write(path: &Path, game: &KeptGame) -> io::Result<()> {
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path.parent().unwrap_or(path))?;
    output::write(path, serde_json::to_vec(game)?)
}
