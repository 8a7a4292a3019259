//! How a game presents itself to the command line, the arena and the frontends.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::any::Playable;
use super::codes::Codes;
use super::options::{OptionError, Options};
use super::variant::{EngineKind, Variant};
use crate::rules::Player;

type Build = dyn Fn(&Options) -> Result<Variant, OptionError> + Send + Sync;

/// A named game, whose options select a [`Variant`].
#[derive(Clone)]
pub struct Game {
    name: &'static str,
    about: &'static str,
    options: Vec<OptionInfo>,
    formats: Vec<(&'static str, Codes)>,
    opener: Option<(&'static str, [&'static str; 2])>,
    engines: Vec<EngineKind>,
    build: Arc<Build>,
}

/// An option of a [`Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionInfo {
    /// Its key.
    pub name: &'static str,
    /// What it sets, and the values that it takes.
    pub about: &'static str,
    /// Values for a menu to offer.
    pub choices: Vec<String>,
}

impl Game {
    /// A game without options that starts from `board`.
    pub fn new<B: Playable>(name: &'static str, board: B) -> Self {
        Self::with_variants(name, move |_| Ok(Variant::builder(board.clone()).build()))
    }

    /// A game that `build` sets up from its options. Different options may give different board types.
    pub fn with_variants(
        name: &'static str,
        build: impl Fn(&Options) -> Result<Variant, OptionError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            about: "",
            options: Vec::new(),
            formats: Vec::new(),
            opener: None,
            engines: Vec::new(),
            build: Arc::new(build),
        }
    }

    /// Adds a one-line description.
    #[must_use]
    pub fn described(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Declares an option, with values for a menu to offer. Undeclared options are refused.
    #[must_use]
    pub fn option(
        mut self,
        name: &'static str,
        about: &'static str,
        choices: impl IntoIterator<Item: Display>,
    ) -> Self {
        let choices = choices.into_iter().map(|choice| choice.to_string()).collect();
        self.options.push(OptionInfo { name, about, choices });
        self
    }

    /// Registers an engine for every variant. It then plays in every command, by its name.
    #[must_use]
    pub fn engine(mut self, kind: EngineKind) -> Self {
        self.engines.push(kind);
        self
    }

    /// This game with `change` made to each of its variants.
    #[must_use]
    pub fn map_variants(self, change: impl Fn(Variant) -> Variant + Send + Sync + 'static) -> Self {
        let unchanged = self.clone();
        Self { build: Arc::new(move |options| unchanged.variant(options).map(&change)), ..self }
    }

    /// Declares a record format or a protocol, with the options that each of its codes stands for, as in
    /// `.speaks("gomocup", &[("0", "rules=free"), ("1", "rules=exact")])`.
    #[must_use]
    pub fn speaks(mut self, format: &'static str, codes: &'static [(&'static str, &'static str)]) -> Self {
        self.formats.push((format, Codes(codes)));
        self
    }

    /// The codes of `format`, if the game speaks it.
    pub fn codes(&self, format: &str) -> Option<Codes> {
        self.formats.iter().find(|(name, _)| *name == format).map(|&(_, codes)| codes)
    }

    /// Declares that the option `name` says who moves first, with its value for each player. The
    /// winner of a game then opens the rematch, where the other options allow it.
    #[must_use]
    pub fn opener(self, name: &'static str, values: [&'static str; 2]) -> Self {
        Self { opener: Some((name, values)), ..self }
    }

    /// The option and the value with which `player` moves first, if the game has an [`opener`](Self::opener).
    pub fn option_to_open(&self, player: Player) -> Option<(&'static str, &'static str)> {
        self.opener.map(|(name, values)| (name, values[player.index()]))
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its description.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// Its options.
    pub fn options(&self) -> &[OptionInfo] {
        &self.options
    }

    /// The game under these options.
    ///
    /// # Errors
    ///
    /// If an option is unknown or has a wrong value.
    pub fn variant(&self, options: &Options) -> Result<Variant, OptionError> {
        let known: Vec<_> = self.options.iter().map(|option| option.name).collect();
        options.allow_only(self.name, &known)?;
        let mut variant = self.engines.iter().cloned().fold((self.build)(options)?, Variant::with_engine);
        variant.spec.name = self.name.into();
        variant.formats.clone_from(&self.formats);
        for (key, value) in options.iter() {
            if variant.spec.options.get(key).is_none() {
                variant.spec.options.set(key, value);
            }
        }
        Ok(variant)
    }

    /// The game called `name` among `games`, in any letter case.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn find<'a>(games: &'a [Self], name: &str) -> Result<&'a Self, OptionError> {
        let found = games.iter().find(|game| game.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| OptionError::unknown("game", name, games.iter().map(Self::name)))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("name", &self.name).finish_non_exhaustive()
    }
}
