//! What the codes of a record format or a protocol mean in one game.

use crate::host::Options;

/// Each code of a format with the options that it stands for, as a game
/// [declares](crate::Game::speaks) them. The empty code says what holds where none is given.
#[derive(Clone, Copy, Debug)]
pub struct Codes(pub(super) &'static [(&'static str, &'static str)]);

impl Codes {
    /// The options that `code`, in any letter case, stands for.
    pub fn options(self, code: &str) -> Option<Options> {
        self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(code))?.1.parse().ok()
    }

    /// The codes whose options all hold in `settings`, in the order of their declaration.
    pub fn matching(self, settings: &Options) -> impl Iterator<Item = &'static str> {
        let holds = |options: Options| options.iter().all(|(key, value)| settings.get(key) == Some(value));
        self.0.iter().filter(move |(_, options)| options.parse().is_ok_and(holds)).map(|&(code, _)| code)
    }
}
