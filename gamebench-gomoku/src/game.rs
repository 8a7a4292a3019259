//! Gomoku as the command line, the arena and the frontends see it.

use gamebench_core::cpu::Widest;
use gamebench_core::host::{OptionError, Options};
use gamebench_core::{Game, Heuristic, Player, Value, Variant};

use crate::{Gomoku, Patterns, RuleSet, Rules, SIZES, captures, lines};

const OPENERS: [(&str, Player); 2] = [("black", Player::First), ("white", Player::Second)];

/// One type for the simple heuristics, so that the engines are compiled once for them.
#[derive(Clone, Copy)]
struct Simple(fn(&Gomoku) -> Value);

impl Heuristic<Gomoku> for Simple {
    const WIDEST: Widest = Widest::Portable;

    fn value(&mut self, board: &Gomoku) -> Value {
        self.0(board)
    }
}

/// The game `gomoku`, with the options `rules`, `size`, `opens` and `tournament`.
pub fn game() -> Game {
    Game::with_variants("gomoku", variant)
        .described("Five in a row, with or without captures")
        .option("rules", "captures (the default), 42, pente, freestyle, standard or renju", RuleSet::ALL)
        .option("size", "5 to 20; 15 for standard and renju, else 19", SIZES)
        .option("opens", "black, or white except in pente and renju", OPENERS.map(|(name, _)| name))
        .option("tournament", "true keeps Black's second stone in pente away from the centre", [false, true])
}

fn variant(options: &Options) -> Result<Variant, OptionError> {
    let set = options.choice("rules", &RuleSet::ALL.map(|set| (set.name(), set)))?.unwrap_or_default();
    let rules = Rules {
        set,
        size: options.number("size", SIZES)?.unwrap_or(set.default_size()),
        opens: options.choice("opens", &OPENERS)?.unwrap_or_default(),
        tournament: options.flag("tournament")?.unwrap_or_default(),
    };
    let board = Gomoku::new(rules).map_err(|error| OptionError::Conflict(error.to_string()))?;
    Ok(Variant::builder(board)
        .stones()
        .setting("rules", set)
        .setting("size", rules.size)
        .setting("opens", OPENERS[rules.opens.index()].0)
        .setting("tournament", rules.tournament)
        .heuristic("patterns", "line patterns and threats, fitted to self-play", Patterns::new(set))
        .heuristic("lines", "stretches of five that one player alone has stones in", Simple(lines))
        .heuristic("captures", "captured pairs alone", Simple(captures))
        .build())
}
