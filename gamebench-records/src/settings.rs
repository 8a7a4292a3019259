//! From a record's size, komi and rules to a game's options, and back.
//!
//! The formats say where these stand. What a code means is in the table that the game
//! [declares](Game::speaks).

use gamebench_core::host::{Codes, Options, Spec, StoneBoard};
use gamebench_core::{Game, Player, Variant};

use crate::draft::{Draft, Origin};
use crate::error::excerpt;
use crate::sgf::{Properties, has_points, private};
use crate::{RecordError, Tree};

/// SGF's default, which editors also write for games that they do not know.
const DEFAULT_GAME: &str = "GM[1]";
const DEFAULT_GAME_SIZE: (u8, u8) = (19, 19);
/// For a game that has no number.
const NO_GAME: &str = "GM[0]";

/// What a record says of one game's options.
pub(crate) struct Settings<'a> {
    game: &'a Game,
    given: &'a Options,
    pub options: Options,
    pub dimensions: Option<(u8, u8)>,
    pub notes: Vec<String>,
}

/// Reads those properties of an SGF game that mean the same in every game.
pub(crate) fn sgf_draft(tree: Tree, notes: Vec<String>) -> Result<Draft, RecordError> {
    let wrong = |name: &str, cause: String| {
        RecordError::invalid(tree.line_in_file(tree.holder_of(name).unwrap_or(tree.root())), cause)
    };
    let read_spec = |text: String| text.parse().map_err(|cause| format!("{}: {cause}", private::GAME));
    let spec =
        tree.info(private::GAME).map(read_spec).transpose().map_err(|cause| wrong(private::GAME, cause))?;
    let read_size =
        |text: String| size(&text, ':').ok_or_else(|| format!("cannot read SZ[{}]", excerpt(&text)));
    let dimensions = tree.info("SZ").map(read_size).transpose().map_err(|cause| wrong("SZ", cause))?;
    Ok(Draft { tree, list: None, origin: Origin::Sgf, spec, dimensions, notes })
}

/// Whether the record says that it is one of `game`, by its format and not by name.
pub(crate) fn is_marked_as(draft: &Draft, game: &Game) -> bool {
    let codes = draft.origin.format().and_then(|format| game.codes(format));
    codes.is_some_and(|codes| draft.origin != Origin::Sgf || codes.options(&game_code(&draft.tree)).is_some())
}

/// Whether only SGF's default stands against a record being one of `variant`.
pub(crate) fn may_be_of(draft: &Draft, variant: &Variant) -> bool {
    let Some(codes) = variant.codes("sgf").filter(|codes| codes.options(DEFAULT_GAME).is_none()) else {
        return false;
    };
    let tree = &draft.tree;
    let is_zero = |name| tree.info(name).is_none_or(|number| number.trim_matches(['0', '.', ' ']).is_empty());
    draft.origin == Origin::Sgf
        && draft.spec.is_none()
        && game_code(tree) == DEFAULT_GAME
        && draft.dimensions.unwrap_or(DEFAULT_GAME_SIZE) == variant.start().dimensions()
        && ["KM", "HA"].into_iter().all(is_zero)
        && tree.info("RU").is_none_or(|rules| codes.options(&format!("RU[{rules}]")).is_some())
}

impl<'a> Settings<'a> {
    /// The notes leave out what `given` decides anyway.
    pub fn read(draft: &Draft, game: &'a Game, given: &'a Options) -> Result<Self, RecordError> {
        let mut settings = Self {
            game,
            given,
            options: Options::default(),
            dimensions: draft.dimensions,
            notes: Vec::new(),
        };
        settings.check_game(draft)?;
        draft.spec.iter().for_each(|spec| settings.adopt(&spec.options));
        let codes = draft.origin.format().and_then(|format| game.codes(format));
        match (&draft.origin, codes) {
            (Origin::Sgf, _) => settings.read_sgf(draft, codes),
            (Origin::Psq { league }, _) => {
                settings.read_rules(codes, league.as_deref().map(|name| (name, name)))
            }
            (Origin::PenteOrg { game }, Some(codes)) => settings.read_pente_org(codes, game.as_deref()),
            _ => {}
        }
        if let Some((width, height)) = settings.dimensions {
            settings.set("size", size_text(width, height, 'x'));
        }
        Ok(settings)
    }

    /// The record's options under those given.
    pub fn variant(&self) -> Result<Variant, RecordError> {
        let mut options = self.options.clone();
        self.given.iter().for_each(|(key, value)| options.set(key, value));
        Ok(self.game.variant(&options)?)
    }

    fn check_game(&mut self, draft: &Draft) -> Result<(), RecordError> {
        let name = self.game.name();
        let other = match (&draft.spec, &draft.origin) {
            _ if is_marked_as(draft, self.game) => return Ok(()),
            (Some(spec), _) if spec.name.eq_ignore_ascii_case(name) => return Ok(()),
            (Some(spec), _) => format!("a record of {}", excerpt(&spec.name)),
            (None, Origin::List) => return Ok(()),
            (None, Origin::Sgf)
                if game_code(&draft.tree) == DEFAULT_GAME && self.game.codes("sgf").is_some() =>
            {
                let mark = if draft.tree.info("GM").is_some() { "is marked GM[1]" } else { "has no GM" };
                self.notes.push(format!("the record {mark}, which means Go, but is read as {name}"));
                return Ok(());
            }
            (None, Origin::Sgf) => format!("a record of SGF's game {}", game_code(&draft.tree)),
            (None, origin) => format!("a {} record", origin.format().unwrap_or_default()),
        };
        Err(RecordError::Mismatch(format!("this is {other}, not one of {name}")))
    }

    fn read_sgf(&mut self, draft: &Draft, codes: Option<Codes>) {
        let tree = &draft.tree;
        self.adopt(&codes.and_then(|codes| codes.options(&game_code(tree))).unwrap_or_default());
        if game_code(tree) == DEFAULT_GAME && is_marked_as(draft, self.game) {
            self.dimensions.get_or_insert(DEFAULT_GAME_SIZE);
        }
        let rules = tree.info("RU").map(|name| (format!("RU[{name}]"), name));
        self.read_rules(codes, rules.as_ref().map(|(code, name)| (code.as_str(), name.as_str())));
        let handicap = tree.info("HA").and_then(|stones| stones.parse::<u8>().ok());
        if let Some(komi) = tree.info("KM") {
            self.read_komi(draft, &komi, handicap.unwrap_or(0));
        }
        if draft.spec.is_some() {
            return;
        }
        let opener = opener(tree);
        if let Some(stones) = handicap.filter(|_| matches!(opener, None | Some(Some(Player::Second)))) {
            // The stones are not listed, so they are on the usual points.
            self.set("handicap", stones);
        }
        if let Some(options) =
            codes.and_then(|codes| codes.options("PL[W]")).filter(|_| opener == Some(Some(Player::Second)))
        {
            let before = self.options.clone();
            self.adopt(&options);
            if self.variant().is_err() {
                self.options = before;
                self.notes.push("the second player begins, which these rules do not provide for".into());
            }
        }
    }

    /// `written` is the format's code for the rules, and their name within it.
    fn read_rules(&mut self, codes: Option<Codes>, written: Option<(&str, &str)>) {
        if !self.has("rules") {
            return;
        }
        let is_given = self.given.get("rules").is_some();
        if let Some((code, name)) = written {
            if let Some(options) = codes.and_then(|codes| codes.options(code)) {
                return self.adopt(&options);
            }
            if let Some(rules) = rules_called(self.game, name) {
                if !is_given && !rules.eq_ignore_ascii_case(name) {
                    self.notes.push(format!("{} is read as rules={rules}", excerpt(code)));
                }
                return self.set("rules", rules);
            }
        }
        if self.options.get("rules").is_some() {
            return;
        }
        self.adopt(&codes.and_then(|codes| codes.options("")).unwrap_or_default());
        let chosen = self.given.get("rules").or(self.options.get("rules"));
        self.notes.extend(match (written, chosen) {
            (Some((code, _)), Some(rules)) => {
                Some(format!("{} is unknown, so rules={rules} applies", excerpt(code)))
            }
            (Some((code, _)), None) => {
                Some(format!("{} is unknown, so the default rules apply", excerpt(code)))
            }
            (None, Some(rules)) if !is_given => {
                Some(format!("the record names no rules, so it is read as {rules}"))
            }
            (None, _) => None,
        });
    }

    /// The site's other games differ too much for a guess, so the game refuses them unless rules are given.
    fn read_pente_org(&mut self, codes: Codes, name: Option<&str>) {
        let name = name.unwrap_or_default();
        self.adopt(&codes.options(name).or_else(|| codes.options("")).unwrap_or_default());
        if codes.options(name).is_none() {
            self.set("rules", excerpt(name));
        }
        self.dimensions = self.options.get("size").and_then(|text| size(text, 'x'));
    }

    fn read_komi(&mut self, draft: &Draft, written: &str, handicap: u8) {
        let Ok(komi) = written.replace(' ', "").replace(',', ".").parse::<f64>() else {
            // The game refuses it, unless a komi is given.
            return self.set("komi", excerpt(written));
        };
        let root = draft.tree.properties(draft.tree.root());
        if draft.spec.is_some() {
            self.set("komi", komi);
        } else if komi != 0.0
            || handicap > 0
            || !root.values("AP").any(|name| name.trim().starts_with("foxwq"))
        {
            self.set("komi", komi_in_points(komi));
        } else if self.given.get("komi").is_none()
            && let Some(usual) =
                self.variant().ok().as_ref().and_then(|variant| variant.spec().options.get("komi"))
        {
            self.notes
                .push(format!("Fox writes KM[0] for the usual komi of an even game, so the komi is {usual}"));
            self.set("komi", usual);
        }
    }

    fn has(&self, key: &str) -> bool {
        self.game.options().iter().any(|option| option.name == key)
    }

    fn set(&mut self, key: &str, value: impl std::fmt::Display) {
        if self.has(key) {
            self.options.set(key, value);
        }
    }

    fn adopt(&mut self, options: &Options) {
        options.iter().for_each(|(key, value)| self.set(key, value));
    }
}

/// Writes every setting of `variant` into the game's properties. `game` is the one that read the tree, if
/// any did: an `RU` that it finds no fault with stays as it is.
pub(crate) fn stamp(tree: &mut Tree, variant: &Variant, game: Option<&Game>) {
    let Spec { name, mut options } = variant.spec().clone();
    let codes = variant.codes("sgf").filter(|_| has_points(variant.start()));
    let code_for = |property: &str| {
        let mut matching = codes.iter().flat_map(|codes| codes.matching(&variant.spec().options));
        matching.find(|code| code.starts_with(property))
    };
    let value_of = |code: &str| Properties::from_text(code).simple_text(&code[..2]).unwrap_or_default();
    tree.set_info("GM", &value_of(code_for("GM[").unwrap_or(NO_GAME)));
    if codes.is_some() {
        let (width, height) = variant.start().dimensions();
        options.take("size");
        tree.set_info("SZ", &size_text(width, height, ':'));
        if let Some(rules) = options.get("rules").map(String::from) {
            let meaning = |name: String| {
                let coded = codes?.options(&format!("RU[{name}]"));
                coded.and_then(|mut options| options.take("rules")).or_else(|| rules_called(game?, &name))
            };
            if tree.info("RU").map(meaning).is_none_or(|meant| meant.is_some_and(|meant| meant != rules)) {
                tree.set_info("RU", &code_for("RU[").map_or(rules, value_of));
                options.take("rules");
            }
        }
        options.take("komi").inspect(|komi| tree.set_info("KM", komi));
        let is_handicap = |stones: &&str| stones.parse::<u8>().is_ok_and(|stones| stones >= 2);
        options.get("handicap").filter(is_handicap).inspect(|stones| tree.set_info("HA", stones));
    }
    tree.set_info(private::GAME, &Spec { name, options }.to_string());
}

/// The game's own name for the rules that `rules=name` selects.
fn rules_called(game: &Game, name: &str) -> Option<String> {
    let mut options = Options::default();
    options.set("rules", name);
    game.variant(&options).ok()?.spec().options.get("rules").map(String::from)
}

fn game_code(tree: &Tree) -> String {
    tree.info("GM").map_or_else(|| DEFAULT_GAME.into(), |number| format!("GM[{}]", excerpt(&number)))
}

/// Who begins, if anything happens: `Some(None)` if stones are set up first.
fn opener(tree: &Tree) -> Option<Option<Player>> {
    tree.main_line().map(|node| tree.properties(node)).find_map(|properties| {
        let player = properties.mover().map(|(player, _)| player).or_else(|| properties.next_player());
        if properties.sets_stones_up() { Some(None) } else { player.map(Some) }
    })
}

/// Fox writes hundredths, and Chinese records count in stones, which are worth two points.
fn komi_in_points(komi: f64) -> f64 {
    let komi = if komi >= 200.0 && komi % 25.0 == 0.0 { komi / 100.0 } else { komi };
    if komi % 0.5 == 0.25 { komi * 2.0 } else { komi }
}

fn size(text: &str, separator: char) -> Option<(u8, u8)> {
    let (width, height) = text.split_once(separator).unwrap_or((text, text));
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

fn size_text(width: u8, height: u8, separator: char) -> String {
    if width == height { width.to_string() } else { format!("{width}{separator}{height}") }
}
