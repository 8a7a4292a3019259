//! A game in progress, as a frontend shows it: its players, its tree of moves, analysis and earlier games.
//!
//! A [`Session`] has no thread, file or clock of its own. It hands its searches to a [`Host`] and its games to
//! a [`Shelf`], so it runs in WebAssembly too. [`page`] answers the browser's page from one, and [`site!`] does
//! that with no server.

mod error;
mod host;
pub mod page;
mod session;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod site;
pub mod text;

pub use error::Error;
pub use host::{GameId, Host, Job, Report, Shelf};
pub use session::{
    Case, ChosenEngine, Command, Commentary, GameChoice, Mistake, Opening, Palette, SECONDS, Scene, Seat,
    Session, Summary, Timeline, Turn,
};

/// Makes a library crate the code of a static site with these games, for `gamebench site` to build.
/// Outside WebAssembly it only checks their type.
///
/// ```
/// gamebench_session::site!([gamebench_connect4::game()]);
/// ```
#[macro_export]
macro_rules! site {
    ($games:expr $(,)?) => {
        const _: () = {
            #[allow(dead_code)]
            fn gamebench_games() -> impl IntoIterator<Item = $crate::Game> {
                $games
            }

            #[cfg(target_arch = "wasm32")]
            use $crate::site::wasm_bindgen;

            /// Sets up the last game played, or else the first of the site.
            #[cfg(target_arch = "wasm32")]
            #[wasm_bindgen::prelude::wasm_bindgen(wasm_bindgen = wasm_bindgen, js_name = openSite)]
            pub fn open_site() -> ::std::result::Result<$crate::site::Site, String> {
                $crate::site::Site::new(&Vec::from_iter(gamebench_games())).map_err(|error| error.to_string())
            }
        };
    };
}

#[doc(hidden)]
pub use gamebench_core::Game;
