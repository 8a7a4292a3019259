//! Where UCI differs from UGI, which is UCI for any game.

/// The option through which our programs name the game and its settings.
pub const GAME_OPTION: &str = "GamebenchGame";
/// The option through which UCI names a game.
pub const VARIANT_OPTION: &str = "UCI_Variant";
pub const WDL_OPTION: &str = "UCI_ShowWDL";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Ugi,
    Uci,
}

impl Flavour {
    /// The first command. With `ok` it is the answer, and with `newgame` it starts a game.
    pub const fn greeting(self) -> &'static str {
        match self {
            Self::Ugi => "ugi",
            Self::Uci => "uci",
        }
    }

    /// The arguments of `go` for each player's clock.
    pub const fn time_words(self) -> [&'static str; 2] {
        match self {
            Self::Ugi => ["p1time", "p2time"],
            Self::Uci => ["wtime", "btime"],
        }
    }

    /// The arguments of `go` for each player's increment.
    pub const fn increment_words(self) -> [&'static str; 2] {
        match self {
            Self::Ugi => ["p1inc", "p2inc"],
            Self::Uci => ["winc", "binc"],
        }
    }

    /// What follows `bestmove` when there is none.
    pub const fn no_move(self) -> &'static str {
        match self {
            Self::Ugi => "none",
            Self::Uci => "0000",
        }
    }

    /// The `score mate` of a win in `plies`. UCI counts the winner's moves.
    pub const fn mate(self, plies: i32) -> i32 {
        match self {
            Self::Ugi => plies,
            Self::Uci => plies.signum() * ((plies.abs() + 1) / 2),
        }
    }

    /// The plies that a `score mate` stands for.
    pub const fn plies(self, mate: i32) -> i32 {
        match self {
            Self::Ugi => mate,
            Self::Uci => 2 * mate - (mate > 0) as i32,
        }
    }
}
