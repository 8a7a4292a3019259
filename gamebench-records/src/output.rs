//! Writes files whole or not at all, and never over an input.
//!
//! A command calls [`check`] before its work and [`write()`] after it:
//!
//! ```
//! use gamebench_records::output;
//!
//! let folder = tempfile::tempdir()?;
//! let (openings, table) = (folder.path().join("openings.txt"), folder.path().join("table.csv"));
//! output::write(&openings, "4453")?;
//!
//! assert!(output::check([folder.path().join("./openings.txt")], [&openings]).is_err());
//! output::check([&table], [&openings])?;
//! output::write(&table, "wins,losses")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::ffi::OsString;
use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use thiserror::Error;

/// As many symbolic links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Why [`check`] refused an output.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum OutputError {
    /// It is one of the inputs, by whatever name.
    #[error("{}: writing it would destroy the input {}; choose another file", output.display(), input.display())]
    IsInput {
        /// The output, as it was named.
        output: PathBuf,
        /// The input, as it was named.
        input: PathBuf,
    },
    /// Two outputs are one file.
    #[error("{}: named for two outputs; give each its own file", .0.display())]
    Twice(PathBuf),
    /// It cannot be written.
    #[error("{}: {cause}", path.display())]
    Unwritable {
        /// The output.
        path: PathBuf,
        /// What stands in the way.
        cause: io::Error,
    },
}

/// Finds out, before any work is done, whether `outputs` may and can be written. It changes no file.
///
/// # Errors
///
/// If an output is one of `inputs` or another output, under any spelling or link, or if it is a folder,
/// has no folder, is read-only or is on a full disk.
pub fn check(
    outputs: impl IntoIterator<Item: AsRef<Path>>,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<(), OutputError> {
    let outputs = Vec::from_iter(outputs);
    check_apart(&outputs, inputs)?;
    outputs.iter().map(AsRef::as_ref).try_for_each(|path| {
        try_out(path).map_err(|cause| OutputError::Unwritable { path: path.into(), cause })
    })
}

/// The first half of [`check`], which is all that a file needs that is appended to and not replaced.
///
/// # Errors
///
/// If an output is one of `inputs` or another output.
pub fn check_apart(
    outputs: impl IntoIterator<Item: AsRef<Path>>,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<(), OutputError> {
    let inputs = Vec::from_iter(inputs.into_iter().map(|path| (Identity::of(path.as_ref()), path)));
    let mut earlier = Vec::new();
    for output in outputs {
        let (output, identity) = (output.as_ref(), Identity::of(output.as_ref()));
        if identity.is_none() {
            continue;
        }
        if let Some((_, input)) = inputs.iter().find(|(other, _)| *other == identity) {
            return Err(OutputError::IsInput { output: output.into(), input: input.as_ref().into() });
        }
        if earlier.contains(&identity) {
            return Err(OutputError::Twice(output.into()));
        }
        earlier.push(identity);
    }
    Ok(())
}

/// Makes or replaces the file at `path` in one step, so that any failure leaves the old one whole.
///
/// The file keeps its permissions, and a symbolic link to it stays one. Its other hard links keep the old
/// content. A pipe, a device or a name such as `/dev/stdout` is written to as it is.
///
/// # Errors
///
/// If the file is read-only, or no new file can be written in its folder.
pub fn write(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> io::Result<()> {
    let (path, content) = (path.as_ref(), content.as_ref());
    match Target::of(path)? {
        Target::File(path) => Ok(draft(&path, content)?.persist(&path).map(drop)?),
        // Opened anew, a redirected standard output would have a second position in its file.
        Target::Stream if is_standard_output(path) => {
            io::stdout().write_all(content).and_then(|()| io::stdout().flush())
        }
        Target::Stream => File::options().append(true).open(path)?.write_all(content),
    }
}

/// As [`write()`], but it replaces no file.
///
/// # Errors
///
/// As `write`, and [`ErrorKind::AlreadyExists`] if there is a file.
pub fn write_new(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> io::Result<()> {
    match Target::of(path.as_ref())? {
        Target::File(path) if path.exists() => Err(ErrorKind::AlreadyExists.into()),
        Target::File(path) => Ok(draft(&path, content.as_ref())?.persist_noclobber(&path).map(drop)?),
        Target::Stream => write(path, content),
    }
}

/// Whether `path` leads to where standard output goes, as `/dev/stdout` does.
pub fn is_standard_output(path: &Path) -> bool {
    let named = path.metadata().ok().and_then(|file| system::inode(&file));
    named.is_some() && named == system::standard_output().and_then(|file| system::inode(&file))
}

/// The sole right to rewrite a file, which other processes respect until this is dropped.
#[derive(Debug)]
pub struct Lock(Option<(File, PathBuf)>);

impl Lock {
    /// Locks the file at `path`, which need not exist yet.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WouldBlock`] if it is locked already, and otherwise as [`write()`].
    pub fn new(path: impl AsRef<Path>) -> io::Result<Self> {
        let Target::File(path) = Target::of(path.as_ref())? else { return Ok(Self(None)) };
        // Each write replaces the file itself, so the lock is held on one beside it.
        let name = [".".as_ref(), path.file_name().unwrap_or_default(), ".lock".as_ref()];
        let path = path.with_file_name(OsString::from_iter(name));
        loop {
            let file = File::options().append(true).read(true).create(true).open(&path)?;
            // Some network file systems have no locks, and work must go on there too.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(ErrorKind::WouldBlock.into());
            }
            // The last holder may have removed this file meanwhile.
            let locked = system::inode(&file.metadata()?);
            if path.metadata().is_ok_and(|named| system::inode(&named) == locked) {
                return Ok(Self(Some((file, path))));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some((_, path)) = &self.0 {
            // One that stays behind stops nobody.
            let _ = fs::remove_file(path);
        }
    }
}

/// What a path names.
enum Target {
    /// A file that may not exist yet, by its path without links.
    File(PathBuf),
    /// Something that cannot be replaced, only written to.
    Stream,
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        let is_a_folder = || io::Error::new(ErrorKind::IsADirectory, "this is a folder, not a file");
        match path.metadata() {
            Ok(file) if file.is_dir() => return Err(is_a_folder()),
            Ok(file) if !file.is_file() => return Ok(Self::Stream),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ if path.to_string_lossy().ends_with(std::path::is_separator) => return Err(is_a_folder()),
            _ => {}
        }
        // Link by link, because the last may lead to a file that is yet to be made.
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let folder = folder_of(&path).canonicalize().map_err(|error| match error.kind() {
                ErrorKind::NotFound => io::Error::new(ErrorKind::NotFound, "its folder does not exist"),
                _ => error,
            })?;
            // These name a descriptor that is open, even if a file is behind it.
            if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
                return Ok(Self::Stream);
            }
            match path.read_link() {
                Ok(onward) => path = folder.join(onward),
                Err(_) => return Ok(Self::File(folder.join(path.file_name().ok_or_else(is_a_folder)?))),
            }
        }
        Err(io::Error::other("too many symbolic links"))
    }
}

/// Equal for all the names of one file.
#[derive(PartialEq)]
enum Identity {
    Inode([u64; 2]),
    Path(PathBuf),
}

impl Identity {
    /// `None` for a pipe or a device, which holds nothing that could be destroyed.
    fn of(path: &Path) -> Option<Self> {
        let inode = path.metadata().ok().filter(Metadata::is_file).and_then(|file| system::inode(&file));
        inode.map(Self::Inode).or_else(|| match Target::of(path).ok()? {
            Target::File(path) => Some(Self::Path(path.canonicalize().unwrap_or(path))),
            Target::Stream => None,
        })
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// A file beside `path` that holds `content` on the disk, and is removed unless it takes that name.
fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    // Renaming would pay no heed to a file's being read-only.
    let old = match File::options().append(true).open(path) {
        Ok(file) => Some(file.metadata()?),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let mut draft = tempfile::Builder::new()
        .prefix(".gamebench-")
        .make_in(folder_of(path), |path| system::create(path, old.as_ref()))?;
    let file = draft.as_file_mut();
    file.write_all(content)?;
    file.sync_all()?;
    Ok(draft)
}

fn try_out(path: &Path) -> io::Result<()> {
    match Target::of(path)? {
        Target::File(path) => draft(&path, b"\n").map(drop),
        Target::Stream if system::is_device(&path.metadata()?) && !is_standard_output(path) => {
            File::options().append(true).open(path)?.write(&[]).map(drop)
        }
        // Opening a pipe would wait for its reader, and closing it would send that reader away.
        Target::Stream => Ok(()),
    }
}

#[cfg(unix)]
mod system {
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt, fchown};

    use super::{File, Metadata, Path, io};

    pub fn inode(file: &Metadata) -> Option<[u64; 2]> {
        Some([file.dev(), file.ino()])
    }

    pub fn is_device(file: &Metadata) -> bool {
        file.file_type().is_char_device()
    }

    pub fn standard_output() -> Option<Metadata> {
        File::from(io::stdout().as_fd().try_clone_to_owned().ok()?).metadata().ok()
    }

    /// A new file with the owner and the permissions of the `old` one, as far as the system lets it.
    pub fn create(path: &Path, old: Option<&Metadata>) -> io::Result<File> {
        let mode = if old.is_some() { 0o600 } else { 0o666 };
        let file = File::options().write(true).create_new(true).mode(mode).open(path)?;
        if let Some(old) = old {
            let _ = fchown(&file, Some(old.uid()), None);
            let _ = fchown(&file, None, Some(old.gid()));
            let _ = file.set_permissions(old.permissions());
        }
        Ok(file)
    }
}

#[cfg(not(unix))]
mod system {
    use super::{File, Metadata, Path, io};

    pub fn inode(_: &Metadata) -> Option<[u64; 2]> {
        None
    }

    pub fn is_device(_: &Metadata) -> bool {
        false
    }

    pub fn standard_output() -> Option<Metadata> {
        None
    }

    pub fn create(path: &Path, _: Option<&Metadata>) -> io::Result<File> {
        File::create_new(path)
    }
}
