//! The games of the literature, a module and a feature each.
//!
//! They use only the public interface of [`gamebench_core`], so each is a model for a game of your own.
//!
//! ```
//! # #[cfg(feature = "chess")] {
//! use gamebench_classics::chess::Chess;
//! use gamebench_core::{AlphaBeta, Engine, Limits, Notation};
//!
//! let board = Chess::default().parse_position("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1")?;
//! let analysis = AlphaBeta::new().search(&board, Limits::depth(3))?;
//! assert_eq!(analysis.best_move(), Some(board.read_move("Ra8#")?));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(not(feature = "default"), allow(dead_code, reason = "no game needs all the shared helpers"))]

/// The variant, with the network of this name as its heuristic `learned` if that feature is on.
#[allow(unused_macros, reason = "not every set of features has a game with a network")]
macro_rules! with_learned {
    ($variant:ident, $name:literal) => {{
        #[cfg(feature = "learned")]
        let $variant = gamebench_learn::with_learned(
            $variant,
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/networks/", $name, ".safetensors")),
        )?;
        Ok($variant)
    }};
}

#[cfg(feature = "amazons")]
pub mod amazons;
#[cfg(feature = "breakthrough")]
pub mod breakthrough;
#[cfg(feature = "chess")]
pub mod chess;
#[cfg(feature = "draughts")]
pub mod draughts;
#[cfg(feature = "einstein")]
pub mod einstein;
#[cfg(feature = "hex")]
pub mod hex;
#[cfg(feature = "kalah")]
pub mod kalah;
#[cfg(feature = "lines-of-action")]
pub mod lines_of_action;
#[cfg(feature = "othello")]
pub mod othello;
#[cfg(feature = "pig")]
pub mod pig;

mod bits;
mod text;
mod weighted;

pub use weighted::{Terms, Weighted};

/// Every game whose feature is on, for the command line, the arena and the frontends.
#[cfg(feature = "game")]
pub fn games() -> Vec<gamebench_core::Game> {
    vec![
        #[cfg(feature = "amazons")]
        amazons::game(),
        #[cfg(feature = "breakthrough")]
        breakthrough::game(),
        #[cfg(feature = "chess")]
        chess::game(),
        #[cfg(feature = "draughts")]
        draughts::game(),
        #[cfg(feature = "einstein")]
        einstein::game(),
        #[cfg(feature = "hex")]
        hex::game(),
        #[cfg(feature = "kalah")]
        kalah::game(),
        #[cfg(feature = "lines-of-action")]
        lines_of_action::game(),
        #[cfg(feature = "othello")]
        othello::game(),
        #[cfg(feature = "pig")]
        pig::game(),
    ]
}
