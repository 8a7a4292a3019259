//! The protocols, and which games each one carries.

use std::fmt;
use std::str::FromStr;

use gamebench_core::host::OptionError;
use gamebench_core::{EngineError, Variant};

/// A way for a referee and an engine to talk over standard input and output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// The Universal Game Interface, for any game.
    Ugi,
    /// The Universal Chess Interface, for chess and for any game that the other program knows.
    Uci,
    /// Gomocup's protocol, for Gomoku.
    Gomocup,
    /// The Go Text Protocol, version 2.
    Gtp,
}

impl Protocol {
    /// Every protocol.
    pub const ALL: [Self; 4] = [Self::Ugi, Self::Uci, Self::Gomocup, Self::Gtp];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ugi => "ugi",
            Self::Uci => "uci",
            Self::Gomocup => "gomocup",
            Self::Gtp => "gtp",
        }
    }

    pub(crate) fn check_game(self, variant: &Variant) -> Result<(), EngineError> {
        if matches!(self, Self::Ugi | Self::Uci) || variant.codes(self.name()).is_some() {
            return Ok(());
        }
        let game = &variant.spec().name;
        Err(EngineError::Unsupported(format!("{game} does not speak {self}; use ugi")))
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Protocol {
    type Err = OptionError;

    fn from_str(name: &str) -> Result<Self, OptionError> {
        let found = Self::ALL.into_iter().find(|protocol| protocol.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| OptionError::unknown("protocol", name, Self::ALL))
    }
}
