//! Packs a learned network into the compact form that the crate compiles in: `pack NETWORK OUT`.

use gamebench_gomoku::network::Parameters;
use gamebench_learn::NetworkFile;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, network, out] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: pack NETWORK OUT".into());
    };
    let parameters = Parameters::from_file(&NetworkFile::from_bytes(&std::fs::read(network)?)?)?;
    Ok(gamebench_records::output::write(out, parameters.to_bytes())?)
}
