//! The rule sets, what they differ in, and the names that other programs give them.

use std::fmt;
use std::str::FromStr;

use crate::GoError;

/// How repetition and suicide are handled, and how the game is counted.
///
/// [`parse`](str::parse) reads the names that SGF, GTP and KataGo use, in any letter case.
///
/// ```
/// use gamebench_go::Rules;
///
/// assert_eq!("New Zealand".parse(), Ok(Rules::NewZealand));
/// assert_eq!("koSIMPLEscoreTERRITORYtaxSEKIsui0".parse(), Ok(Rules::Japanese));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rules {
    /// Territory and prisoners count. A ko may not be retaken at once, and a longer cycle ends the game.
    #[default]
    Japanese,
    /// Area scoring and positional superko. White gets a point for each handicap stone.
    Chinese,
    /// Area scoring and situational superko. White gets a point for each handicap stone after the first.
    Aga,
    /// Area scoring, situational superko and suicide.
    NewZealand,
    /// Area scoring, positional superko and suicide. No stone is dead until it is captured.
    TrompTaylor,
    /// Any other combination that KataGo's notation can name.
    Custom(Clauses),
}

/// The points in which rule sets differ. Parse [`Rules`] to get a combination of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clauses {
    pub(crate) ko: Ko,
    pub(crate) counting: Counting,
    pub(crate) tax: Tax,
    pub(crate) allows_suicide: bool,
    /// The first pass earns half a point, and is not one of the two that end the game.
    pub(crate) has_button: bool,
    pub(crate) handicap_bonus: HandicapBonus,
}

/// Which repetitions are illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ko {
    /// Only the immediate recapture.
    Simple,
    /// The same stones.
    Positional,
    /// The same stones with the same side to move.
    Situational,
}

/// What a side counts besides its territory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Counting {
    /// Its living stones.
    Area,
    /// Its prisoners.
    Territory,
}

/// The enclosed points that count for nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tax {
    None,
    /// The eyes in a seki.
    Seki,
    /// Those, and two of every other group.
    All,
}

/// The handicap stones for which White gets a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HandicapBonus {
    None,
    AllButOne,
    All,
}

const KO: [(&str, Ko); 3] =
    [("SIMPLE", Ko::Simple), ("POSITIONAL", Ko::Positional), ("SITUATIONAL", Ko::Situational)];
const COUNTING: [(&str, Counting); 2] = [("AREA", Counting::Area), ("TERRITORY", Counting::Territory)];
const TAX: [(&str, Tax); 3] = [("NONE", Tax::None), ("SEKI", Tax::Seki), ("ALL", Tax::All)];
const BONUS: [(&str, HandicapBonus); 3] =
    [("0", HandicapBonus::None), ("N-1", HandicapBonus::AllButOne), ("N", HandicapBonus::All)];
const SWITCH: [(&str, bool); 4] = [("0", false), ("1", true), ("FALSE", false), ("TRUE", true)];

const TROMP_TAYLOR: Clauses = Clauses {
    ko: Ko::Positional,
    counting: Counting::Area,
    tax: Tax::None,
    allows_suicide: true,
    has_button: false,
    handicap_bonus: HandicapBonus::None,
};
const NEW_ZEALAND: Clauses = Clauses { ko: Ko::Situational, ..TROMP_TAYLOR };
const AGA: Clauses =
    Clauses { allows_suicide: false, handicap_bonus: HandicapBonus::AllButOne, ..NEW_ZEALAND };
const CHINESE: Clauses =
    Clauses { allows_suicide: false, handicap_bonus: HandicapBonus::All, ..TROMP_TAYLOR };
const JAPANESE: Clauses = Clauses {
    ko: Ko::Simple,
    counting: Counting::Territory,
    tax: Tax::Seki,
    allows_suicide: false,
    ..TROMP_TAYLOR
};

/// How names begin, once reduced to capitals and digits. The first that fits applies.
const NAMES: [(&[&str], Rules); 9] = [
    (&["JAPAN", "JP", "日本", "KOREA", "KR", "TERRITORY"], Rules::Japanese),
    (&["CHIN", "CN", "中国", "中國", "AREA"], Rules::Chinese),
    (&["AGABUTTON"], Rules::Custom(Clauses { has_button: true, ..AGA })),
    (&["AGA", "BGA", "FRENCH"], Rules::Aga),
    (&["NZ", "NEWZEALAND"], Rules::NewZealand),
    (&["TROMP"], Rules::TrompTaylor),
    (&["GOE", "ING"], Rules::Custom(Clauses { allows_suicide: true, ..CHINESE })),
    (
        &["STONESCORING", "ANCIENTAREA"],
        Rules::Custom(Clauses { counting: Counting::Area, tax: Tax::All, ..JAPANESE }),
    ),
    (&["ANCIENTTERRITORY"], Rules::Custom(Clauses { tax: Tax::All, ..JAPANESE })),
];

impl Rules {
    /// The rule sets that have a name.
    pub const NAMED: [Self; 5] =
        [Self::Japanese, Self::Chinese, Self::Aga, Self::NewZealand, Self::TrompTaylor];

    /// The name, such as `"japanese"`, or `"custom"`. `Display` spells a custom set out.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Japanese => "japanese",
            Self::Chinese => "chinese",
            Self::Aga => "aga",
            Self::NewZealand => "nz",
            Self::TrompTaylor => "tromp-taylor",
            Self::Custom(_) => "custom",
        }
    }

    pub(crate) const fn clauses(self) -> Clauses {
        match self {
            Self::Japanese => JAPANESE,
            Self::Chinese => CHINESE,
            Self::Aga => AGA,
            Self::NewZealand => NEW_ZEALAND,
            Self::TrompTaylor => TROMP_TAYLOR,
            Self::Custom(clauses) => clauses,
        }
    }

    /// Whether stones that could be captured are taken off before the count.
    pub(crate) fn removes_dead_stones(self) -> bool {
        self != Self::TrompTaylor
    }

    pub(crate) fn usual_komi(self, has_handicap: bool) -> f64 {
        let Clauses { counting, has_button, .. } = self.clauses();
        match (self == Self::NewZealand || has_button, has_handicap) {
            (true, true) => 0.0,
            (true, false) => 7.0,
            (false, true) => 0.5,
            (false, false) if counting == Counting::Territory => 6.5,
            (false, false) => 7.5,
        }
    }
}

/// Leaves out what programs disagree on: letter case, spaces and punctuation.
fn reduced(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_uppercase()).collect()
}

/// Takes one of `keys` and one of `values` off the front of `text`, if both are there.
fn take<T: Copy>(text: &mut &str, keys: &[&str], values: &[(&str, T)]) -> Option<T> {
    let after_key = keys.iter().find_map(|key| text.strip_prefix(key))?;
    let read = |&(word, value): &(&str, T)| Some((after_key.strip_prefix(&reduced(word))?, value));
    let (rest, value) = values.iter().find_map(read)?;
    *text = rest;
    Some(value)
}

impl Clauses {
    /// Reads KataGo's short form or its JSON, both [`reduced`]. As there, what is left out is as in
    /// Tromp-Taylor, except that territory scoring taxes a seki.
    fn read(mut text: &str) -> Option<Self> {
        let (mut clauses, mut tax) = (TROMP_TAYLOR, None);
        loop {
            if let Some(ko) = take(&mut text, &["KO"], &KO) {
                clauses.ko = ko;
            } else if let Some(counting) = take(&mut text, &["SCORE", "SCORING"], &COUNTING) {
                clauses.counting = counting;
            } else if let Some(given) = take(&mut text, &["TAX"], &TAX) {
                tax = Some(given);
            } else if let Some(is_on) = take(&mut text, &["SUICIDE", "SUI"], &SWITCH) {
                clauses.allows_suicide = is_on;
            } else if let Some(is_on) = take(&mut text, &["BUTTON", "HASBUTTON"], &SWITCH) {
                clauses.has_button = is_on;
            } else if let Some(bonus) = take(&mut text, &["WHB", "WHITEHANDICAPBONUS"], &BONUS) {
                clauses.handicap_bonus = bonus;
            } else {
                // This one advises KataGo when to pass, and is no rule.
                take(&mut text, &["FPOK", "FRIENDLYPASSOK"], &SWITCH)?;
            }
            if text.is_empty() {
                let usual = if clauses.counting == Counting::Territory { Tax::Seki } else { Tax::None };
                return Some(Self { tax: tax.unwrap_or(usual), ..clauses });
            }
        }
    }
}

impl FromStr for Rules {
    type Err = GoError;

    fn from_str(text: &str) -> Result<Self, GoError> {
        let text = reduced(text);
        let named = NAMES.iter().find(|(starts, _)| starts.iter().any(|start| text.starts_with(start)));
        if let Some(&(_, rules)) = named {
            return Ok(rules);
        }
        let clauses = Clauses::read(&text).ok_or(GoError::Rules)?;
        // KataGo leaves dead stones in safe territory uncaptured, whatever the clauses.
        let is_same = |rules: &Self| rules.clauses() == clauses && rules.removes_dead_stones();
        Ok(Self::NAMED.into_iter().find(is_same).unwrap_or(Self::Custom(clauses)))
    }
}

/// The name, or KataGo's short form of a custom set.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn word<T: PartialEq>(values: &[(&'static str, T)], value: T) -> &'static str {
            values.iter().find(|(_, listed)| *listed == value).map_or("", |&(word, _)| word)
        }
        let &Self::Custom(clauses) = self else { return f.write_str(self.name()) };
        write!(f, "ko{}score{}", word(&KO, clauses.ko), word(&COUNTING, clauses.counting))?;
        write!(f, "tax{}sui{}", word(&TAX, clauses.tax), word(&SWITCH, clauses.allows_suicide))?;
        if clauses.has_button {
            f.write_str("button1")?;
        }
        match clauses.handicap_bonus {
            HandicapBonus::None => Ok(()),
            bonus => write!(f, "whb{}", word(&BONUS, bonus)),
        }
    }
}
