//! `site`

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use gamebench_records::output;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::serve::assets::site_files;

const TARGET: &str = "wasm32-unknown-unknown";
/// Vectors, which every current browser has, and the stack of a native search.
const RUSTFLAGS: &str = r#"["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"]"#;
/// `web/site/worker.js` imports the games under this name.
const MODULE: &str = "games";

#[derive(Debug, clap::Args)]
#[command(after_help = "It needs Rust's target wasm32-unknown-unknown, and the program wasm-bindgen.")]
pub struct Args {
    /// The folder of a crate whose library calls `gamebench_session::site!`
    #[arg(value_name = "CRATE", default_value = ".")]
    folder: PathBuf,
    /// The folder to write, which must be new, empty or an earlier site
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let is_used = fs::read_dir(&self.out).is_ok_and(|mut files| files.next().is_some());
        if is_used && !self.out.join(format!("{MODULE}_bg.wasm")).exists() {
            return Err(Error::in_file(&self.out, "the folder holds other files than a site's"));
        }
        let manifest = self.folder.join("Cargo.toml");
        fs::metadata(&manifest).map_err(|cause| Error::in_file(&manifest, cause))?;
        output_of(Command::new("wasm-bindgen").arg("--version"))?;
        let module = compile(&manifest)?;
        if !fs::read(&module)?.windows(8).any(|name| name == b"openSite") {
            return Err(Error::in_file(&self.folder, "its library does not call `gamebench_session::site!`"));
        }
        let mut bind = Command::new("wasm-bindgen");
        bind.args(["--target", "web", "--no-typescript", "--remove-name-section", "--out-name", MODULE]);
        output_of(bind.arg("--out-dir").args([&self.out, &module]))?;
        for (name, text) in site_files() {
            let path = self.out.join(name);
            output::write(&path, text).map_err(|cause| Error::in_file(&path, cause))?;
        }
        Ok(writeln!(io::stdout(), "Wrote the site to {}. Put it on any file host.", self.out.display())?)
    }
}

/// Returns the path of the WebAssembly module.
fn compile(manifest: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["rustc", "--lib", "--release", "--crate-type", "cdylib", "--target", TARGET]);
    cargo.args(["--config", &format!("target.{TARGET}.rustflags={RUSTFLAGS}")]);
    cargo.args(["--message-format", "json-render-diagnostics", "--manifest-path"]).arg(manifest);
    let messages = output_of(&mut cargo)?;
    let module = serde_json::Deserializer::from_slice(&messages)
        .into_iter()
        .map_while(|it| it.ok())
        .filter_map(|message: Value| {
            let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
            files.find(|file| file.ends_with(".wasm")).map(PathBuf::from)
        });
    module.last().ok_or_else(|| Error::in_file(manifest, "cargo built no WebAssembly module"))
}

/// The program tells of its own errors.
fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let name = command.get_program().display().to_string();
    match command.stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => Ok(output.stdout),
        Ok(_) => Err(Error::Failed(format!("{name} failed"))),
        Err(cause) if cause.kind() == ErrorKind::NotFound && name == "wasm-bindgen" => {
            Err(Error::Failed("wasm-bindgen is missing; `cargo install wasm-bindgen-cli` installs it".into()))
        }
        Err(cause) => Err(Error::Failed(format!("cannot run {name}: {cause}"))),
    }
}
