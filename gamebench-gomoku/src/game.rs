//! Gomoku as the command line, the arena and the frontends see it.

use gamebench_core::cpu::Widest;
use gamebench_core::host::{OptionError, Options};
use gamebench_core::{Game, Heuristic, Player, Value, Variant};

use crate::{Gomoku, Patterns, RuleSet, Rules, SIZES, captures, lines};

const OPENERS: [(&str, Player); 2] = [("black", Player::First), ("white", Player::Second)];

/// The numbers are Gomocup's, as c-gomoku-cli writes them, and the last names are renju's opening rules.
/// Other programs' files come from games without captures, whatever our default is.
const SGF: &[(&str, &str)] = &[
    ("GM[4]", ""),
    ("PL[W]", "opens=white"),
    ("", "rules=freestyle"),
    ("RU[Freestyle]", "rules=freestyle"),
    ("RU[Standard]", "rules=standard"),
    ("RU[Renju]", "rules=renju"),
    ("RU[Captures]", "rules=captures"),
    ("RU[Pente]", "rules=pente"),
    ("RU[0]", "rules=freestyle"),
    ("RU[1]", "rules=standard"),
    ("RU[4]", "rules=renju"),
    ("RU[Gomoku]", "rules=freestyle"),
    ("RU[Free]", "rules=freestyle"),
    ("RU[RIF]", "rules=renju"),
    ("RU[Yamaguchi]", "rules=renju"),
    ("RU[Soosyrv]", "rules=renju"),
    ("RU[Soosyrv-8]", "rules=renju"),
    ("RU[Taraguchi]", "rules=renju"),
    ("RU[Taraguchi-10]", "rules=renju"),
];

/// Any other league is read as `rules=` is. Caro is listed so that it is refused, and not taken for freestyle.
const GOMOCUP_LEAGUES: &[(&str, &str)] =
    &[("Fastgame", "rules=freestyle"), ("Caro", "rules=caro"), ("", "rules=freestyle")];

/// D-Pente and G-Pente differ from Pente only in how the first moves are chosen.
const PENTE_ORG_GAMES: &[(&str, &str)] = &[
    ("Pente", "rules=pente,size=19"),
    ("D-Pente", "rules=pente,size=19"),
    ("G-Pente", "rules=pente,size=19"),
    ("Gomoku", "rules=standard,size=19"),
    ("Renju", "rules=renju,size=15"),
    ("", "rules=pente,size=19"),
];

/// `INFO rule`. Yixin-Board sends 2 for renju, and renju has the "exactly five" of 5 in it already.
const GOMOCUP_RULES: &[(&str, &str)] = &[
    ("0", "rules=freestyle"),
    ("1", "rules=standard"),
    ("4", "rules=renju"),
    ("2", "rules=renju"),
    ("5", "rules=renju"),
    ("", "rules=freestyle"),
];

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
        .opener("opens", OPENERS.map(|(name, _)| name))
        .option("tournament", "true keeps Black's second stone in pente away from the centre", [false, true])
        .speaks("sgf", SGF)
        .speaks("psq", GOMOCUP_LEAGUES)
        .speaks("pente.org", PENTE_ORG_GAMES)
        .speaks("gomocup", GOMOCUP_RULES)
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
    let variant = describe(board, None);
    #[cfg(feature = "learn")]
    let variant =
        gamebench_learn::train::with_architecture(variant, crate::network::fit::LinePatterns(rules));
    Ok(variant)
}

/// The variant that starts from `board`, perhaps with one more `network`.
pub(crate) fn describe(board: Gomoku, network: Option<Patterns>) -> Variant {
    let rules @ Rules { set, .. } = board.rules();
    let builder = Variant::builder(board)
        .stones()
        .planes()
        .setting("rules", set)
        .setting("size", rules.size)
        .setting("opens", OPENERS[rules.opens.index()].0)
        .setting("tournament", rules.tournament)
        .heuristic("patterns", "line patterns and threats, fitted to self-play", Patterns::new(set))
        .heuristic("lines", "stretches of five that one player alone has stones in", Simple(lines))
        .heuristic("captures", "captured pairs alone", Simple(captures));
    network
        .into_iter()
        .fold(builder, |builder, it| builder.heuristic("network", "line patterns from a file", it))
        .build()
}
