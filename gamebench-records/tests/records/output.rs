#![cfg(unix)]

use std::fs::{self, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use gamebench_records::output::{self, Lock, OutputError};

const NO_INPUTS: [&Path; 0] = [];

fn names(folder: &Path) -> Vec<String> {
    let entries =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names = Vec::from_iter(entries);
    names.sort();
    names
}

#[test]
fn every_name_of_an_input_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("input"), "kept").unwrap();
    fs::create_dir(at("below")).unwrap();
    fs::hard_link(at("input"), at("hard")).unwrap();
    symlink("input", at("soft")).unwrap();
    symlink(".", at("here")).unwrap();
    symlink("new", at("dangling")).unwrap();
    for name in ["input", "./input", "below/../input", "hard", "soft", "here/soft"] {
        for (output, input) in [(name, "input"), ("input", name)] {
            let refusal = output::check([at(output)], [at(input)]);
            assert!(matches!(refusal, Err(OutputError::IsInput { .. })), "{name}");
        }
    }
    for name in ["new", "below/../new", "here/new", "dangling"] {
        assert!(
            matches!(output::check([at("new"), at(name)], NO_INPUTS), Err(OutputError::Twice(_))),
            "{name}"
        );
    }
    output::check([at("new"), at("below/new"), "/dev/null".into(), "/dev/null".into()], [at("input")])
        .unwrap();
    assert_eq!(names(folder.path()), ["below", "dangling", "hard", "here", "input", "soft"]);
}

#[test]
fn what_cannot_be_written_is_known_beforehand() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    symlink("loop", at("loop")).unwrap();
    for (path, cause) in [
        (at(""), "a folder"),
        (at("new/"), "a folder"),
        (at("absent/file"), "its folder does not exist"),
        (at("loop"), "symbolic links"),
    ] {
        let error = output::check([&path], NO_INPUTS).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(output::write(&path, "text").is_err());
    }
    if cfg!(target_os = "linux") {
        let refusal = output::check(["/dev/full"], NO_INPUTS);
        assert!(
            matches!(refusal, Err(OutputError::Unwritable { cause, .. }) if cause.kind() == ErrorKind::StorageFull)
        );
    }
}

#[test]
fn a_file_keeps_its_links_and_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let mode = |name: &str| at(name).metadata().unwrap().permissions().mode() & 0o777;
    symlink("file", at("link")).unwrap();
    output::write(at("link"), "first").unwrap();
    fs::write(at("plain"), "").unwrap();
    assert_eq!(mode("file"), mode("plain"));

    fs::set_permissions(at("file"), Permissions::from_mode(0o640)).unwrap();
    output::write(at("link"), "second").unwrap();
    assert_eq!(output::write_new(at("link"), "third").unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!((fs::read_to_string(at("file")).unwrap().as_str(), mode("file")), ("second", 0o640));
    assert!(at("link").is_symlink());

    fs::set_permissions(at("file"), Permissions::from_mode(0o440)).unwrap();
    let is_privileged = fs::File::options().append(true).open(at("file")).is_ok();
    assert_eq!(output::write(at("file"), "fourth").is_ok(), is_privileged);
    assert_eq!(names(folder.path()), ["file", "link", "plain"]);
}

#[test]
fn an_open_descriptor_is_written_to_and_not_replaced() {
    use std::os::fd::AsRawFd;

    let (reader, writer) = std::io::pipe().unwrap();
    let path = format!("/dev/fd/{}", writer.as_raw_fd());
    output::check([&path], NO_INPUTS).unwrap();
    output::write(&path, "piped").unwrap();
    drop(writer);
    assert_eq!(std::io::read_to_string(reader).unwrap(), "piped");

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "earlier, ").unwrap();
    let appending = fs::File::options().append(true).open(&file).unwrap();
    output::write(format!("/dev/fd/{}", appending.as_raw_fd()), "later").unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "earlier, later");
}

#[test]
fn a_lock_outlasts_writes_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    symlink("file", at("link")).unwrap();
    let lock = Lock::new(at("file")).unwrap();
    output::write(at("file"), "text").unwrap();
    assert_eq!(Lock::new(at("link")).unwrap_err().kind(), ErrorKind::WouldBlock);
    drop(lock);
    drop(Lock::new(at("link")).unwrap());
    assert_eq!(names(folder.path()), ["file", "link"]);
}
