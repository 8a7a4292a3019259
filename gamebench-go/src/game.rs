//! Go by name, with its options.

use gamebench_core::cpu::Widest;
use gamebench_core::host::{OptionError, Options};
use gamebench_core::{Board, Game, Heuristic, Value, Variant};

use crate::settings::MAX_KOMI;
use crate::{Go, GoError, Letters, MAX_SIZE, Rules, Settings};

const LETTERS: [Letters; 2] = [Letters::WithoutI, Letters::WithI];

/// Any other `RU` is read as `rules=` is.
const SGF: &[(&str, &str)] = &[
    ("GM[1]", ""),
    ("RU[Japanese]", "rules=japanese"),
    ("RU[Chinese]", "rules=chinese"),
    ("RU[AGA]", "rules=aga"),
    ("RU[NZ]", "rules=nz"),
    ("RU[Tromp-Taylor]", "rules=tromp-taylor"),
];

const KGS_RULES: &[(&str, &str)] = &[
    ("japanese", "rules=japanese"),
    ("chinese", "rules=chinese"),
    ("aga", "rules=aga"),
    ("new_zealand", "rules=nz"),
];

/// The game `go`, with the options `size`, `komi`, `rules`, `handicap` and `letters`.
pub fn game() -> Game {
    Game::with_variants("go", variant)
        .described("surround territory and capture stones")
        .option("size", "lines a side, from 2 to 25, or WIDTHxHEIGHT; 19 by default", [9, 13, 19])
        .option(
            "komi",
            "White's compensation; by default 6.5, 7 or 7.5 as the rules have it, and at most 0.5 with a handicap",
            [0.5, 5.5, 6.5, 7.0, 7.5],
        )
        .option(
            "rules",
            "japanese (territory; the default), or by area: chinese, aga, nz or tromp-taylor (no dead stones)",
            Rules::NAMED.map(Rules::name),
        )
        .option("handicap", "Black's stones on the star points, up to 9", [0, 2, 3, 4, 5, 6, 7, 8, 9])
        .option("letters", "the columns: a-t skips the I, a-s keeps it", LETTERS.map(Letters::name))
        .speaks("sgf", SGF)
        .speaks("gtp", KGS_RULES)
}

/// The board's own value. Alpha-beta is no engine for Go, so it is compiled only once.
#[derive(Clone, Copy)]
struct Area;

impl Heuristic<Go> for Area {
    const WIDEST: Widest = Widest::Portable;

    fn value(&mut self, board: &Go) -> Value {
        board.heuristic_value()
    }
}

fn rules(text: &str) -> Result<Rules, OptionError> {
    text.parse().map_err(|_| {
        let names = Rules::NAMED.map(Rules::name).join(", ");
        OptionError::value("rules", text, format!("one of {names}, or KataGo's notation"))
    })
}

fn variant(options: &Options) -> Result<Variant, OptionError> {
    let size = options.get("size").unwrap_or("19");
    let wrong_size = || OptionError::value("size", size, format!("2 to {MAX_SIZE}, or WIDTHxHEIGHT"));
    let (width, height) = size.split_once(['x', 'X']).unwrap_or((size, size));
    let side = |text: &str| text.trim().parse::<u8>().map_err(|_| wrong_size());
    let settings = Settings {
        width: side(width)?,
        height: side(height)?,
        rules: options.get("rules").map(rules).transpose()?.unwrap_or_default(),
        komi: options.number("komi", -MAX_KOMI..=MAX_KOMI)?,
        handicap: options.number("handicap", 0..=9)?.unwrap_or(0),
        letters: options.choice("letters", &LETTERS.map(|set| (set.name(), set)))?.unwrap_or_default(),
    };
    let board = Go::new(settings).map_err(|error| match error {
        GoError::Size => wrong_size(),
        error => OptionError::Conflict(error.to_string()),
    })?;
    let Settings { width, height, .. } = settings;
    Ok(Variant::builder(board)
        .stones()
        .planes()
        .heuristic("area", "stones and the points next to them, in tenths of a point", Area)
        .default_engine("mcts")
        .setting("size", if width == height { width.to_string() } else { format!("{width}x{height}") })
        .setting("komi", settings.komi())
        .setting("rules", settings.rules)
        .setting("handicap", settings.handicap)
        .setting("letters", settings.letters.name())
        .build())
}
