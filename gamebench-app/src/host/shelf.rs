//! Where games are kept from one run of the program to the next: a JSON file for each.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use gamebench_records::output;
use gamebench_session::{GameId, Shelf};

/// Names the folder that is used in place of the platform's own.
const FOLDER_VARIABLE: &str = "GAMEBENCH_DATA";

/// The folder among the user's data, if they have a home.
pub fn user_shelf() -> Option<Box<dyn Shelf>> {
    let named = std::env::var_os(FOLDER_VARIABLE).filter(|name| !name.is_empty()).map(PathBuf::from);
    let data = named.or_else(|| Some(choose_native_strategy().ok()?.data_dir().join("gamebench")))?;
    Some(Box::new(Folder(data.join("games"))))
}

struct Folder(PathBuf);

impl Folder {
    fn path(&self, id: GameId) -> PathBuf {
        self.0.join(format!("{id}.json"))
    }
}

impl Shelf for Folder {
    fn ids(&self) -> Vec<GameId> {
        let id = |file: fs::DirEntry| file.file_name().to_str()?.strip_suffix(".json")?.parse().ok();
        fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(id).collect()
    }

    fn get(&self, id: GameId) -> Option<String> {
        fs::read_to_string(self.path(id)).ok()
    }

    /// No other user may look into the folder.
    fn put(&mut self, id: GameId, text: &str) -> io::Result<()> {
        let (mut folder, path) = (DirBuilder::new(), self.path(id));
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        let written = folder.recursive(true).create(&self.0).and_then(|()| output::write(&path, text));
        written.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
    }

    fn remove(&mut self, id: GameId) -> io::Result<()> {
        match fs::remove_file(self.path(id)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }
}
