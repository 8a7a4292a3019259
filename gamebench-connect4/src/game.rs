//! Connect Four by name.

use gamebench_core::host::{OptionError, Options};
use gamebench_core::{Game, Variant};

use crate::size::{HEIGHTS, WIDTHS};
use crate::{Columns, Connect4, Custom, Largest, Size, Standard, Threats};

/// The game `connect4`, with the options `width` and `height`.
pub fn game() -> Game {
    Game::with_variants("connect4", variant)
        .described("Connect Four: drop discs to make four in a row")
        .option("width", "columns, 4 to 9 (default 7)", WIDTHS)
        .option("height", "rows, 4 to 7 (default 6)", HEIGHTS)
}

fn variant(options: &Options) -> Result<Variant, OptionError> {
    let width = options.number("width", WIDTHS)?.unwrap_or(Standard.width());
    let height = options.number("height", HEIGHTS)?.unwrap_or(Standard.height());
    if (width, height) == (Standard.width(), Standard.height()) {
        let variant = of_size(Standard);
        #[cfg(feature = "learned")]
        let variant =
            gamebench_learn::with_learned(variant, include_bytes!("../networks/connect4.safetensors"))?;
        Ok(variant)
    } else if (width, height) == (Largest.width(), Largest.height()) {
        Ok(of_size(Largest))
    } else {
        Custom::new(width, height).map(of_size).map_err(|error| OptionError::Conflict(error.to_string()))
    }
}

fn of_size(size: impl Size) -> Variant {
    Variant::builder(Connect4::with_size(size))
        .planes()
        .setting("width", size.width())
        .setting("height", size.height())
        .heuristic("threats", "open lines, and threats by the parity of their row", Threats::default())
        .heuristic("columns", "a weight for each stone's column", Columns::new(size))
        .build()
}
