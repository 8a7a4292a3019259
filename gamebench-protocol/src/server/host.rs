//! The game and the engine that a server offers.

use std::time::Duration;

use gamebench_core::host::{AnyEngine, OptionError, Options, Spec};
use gamebench_core::{EngineError, Game, Limits, Variant, Weight};

use crate::{Protocol, build_engine};

/// A game whose settings a referee may change, and the engine that plays it.
pub struct Host {
    game: Game,
    options: Options,
    variant: Variant,
    spec: Spec,
    weights: Vec<Weight>,
    limits: Limits,
    engine: AnyEngine,
    games_played: u64,
    ponders: bool,
}

impl Host {
    /// Offers `game` under `options`, played by the engine that `spec` and `weights` describe.
    ///
    /// # Errors
    ///
    /// If the game's options are refused, and as [`build_engine`].
    pub fn new(game: Game, options: Options, spec: Spec, weights: Vec<Weight>) -> Result<Self, EngineError> {
        let variant = game.variant(&options).map_err(refused)?;
        let engine = build_engine(&variant, &spec, &weights)?;
        Ok(Self {
            game,
            options,
            variant,
            spec,
            weights,
            limits: Limits::default(),
            engine,
            games_played: 0,
            ponders: false,
        })
    }

    /// Keeps every search within `limits`, whatever more the referee allows.
    #[must_use]
    pub fn limited(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether to think on the opponent's time under Gomocup and GTP. Under UGI and UCI, the GUI asks for that.
    #[must_use]
    pub fn pondering(self, ponders: bool) -> Self {
        Self { ponders, ..self }
    }

    pub(super) fn ponders(&self) -> bool {
        self.ponders
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The options that have been given, without the defaults.
    pub(super) fn options(&self) -> &Options {
        &self.options
    }

    pub(super) fn variant(&self) -> &Variant {
        &self.variant
    }

    pub(super) fn games_played(&self) -> u64 {
        self.games_played
    }

    pub(super) fn engine(&mut self) -> &mut AnyEngine {
        &mut self.engine
    }

    /// Replaces the game's options. Nothing changes if they are refused.
    pub(super) fn set_options(&mut self, options: Options) -> Result<(), EngineError> {
        let variant = self.game.variant(&options).map_err(refused)?;
        if variant.spec() != self.variant.spec() {
            self.engine = build_engine(&variant, &self.spec, &self.weights)?;
        }
        (self.options, self.variant) = (options, variant);
        Ok(())
    }

    /// The options given so far, with those of `changes` that the game has.
    pub(super) fn options_with(&self, changes: &[(&str, &str)]) -> Options {
        let mut options = self.options.clone();
        for (key, value) in changes {
            if self.game.options().iter().any(|option| option.name == *key) {
                options.set(key, value);
            }
        }
        options
    }

    /// The options that the game declares for one of `protocol`'s codes.
    pub(super) fn meaning_of(&self, protocol: Protocol, code: &str) -> Option<Options> {
        self.game.codes(protocol.name())?.options(code)
    }

    /// The options given so far, with this size of board.
    pub(super) fn options_with_size(&self, width: i64, height: i64) -> Options {
        let size = if width == height { width.to_string() } else { format!("{width}x{height}") };
        self.options_with(&[("size", &size)])
    }

    /// The value of an engine's option such as `threads`: `None` if it has none, empty at its default.
    pub(super) fn engine_option(&self, key: &str) -> Option<&str> {
        let info = self.variant.engines().iter().find(|info| info.name == self.spec.name)?;
        info.options.contains(&key).then(|| self.spec.options.get(key).unwrap_or_default())
    }

    /// Does nothing if the engine has no such option.
    pub(super) fn set_engine_option(&mut self, key: &str, value: &str) -> Result<(), EngineError> {
        if self.engine_option(key).is_some_and(|known| known != value) {
            let mut spec = self.spec.clone();
            spec.options.set(key, value);
            self.engine = build_engine(&self.variant, &spec, &self.weights)?;
            self.spec = spec;
        }
        Ok(())
    }

    /// Games differ from one another, and the same series of commands gives the same games.
    pub(super) fn new_game(&mut self) {
        let seed: u64 = self.spec.options.get("seed").and_then(|seed| seed.parse().ok()).unwrap_or(0);
        self.engine.new_game(seed.wrapping_add(self.games_played));
        self.games_played += 1;
    }

    /// The tighter of the referee's limits and our own.
    pub(super) fn limits(&self, asked: Limits) -> Limits {
        fn least<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
            a.into_iter().chain(b).min()
        }
        let limits = Limits {
            time: least(asked.time, self.limits.time),
            depth: least(asked.depth, self.limits.depth),
            nodes: least(asked.nodes, self.limits.nodes),
            clocks: asked.clocks,
        };
        limits.or_usual_time()
    }
}

impl std::fmt::Debug for Host {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Host")
            .field("game", self.variant.spec())
            .field("engine", &self.spec)
            .finish_non_exhaustive()
    }
}

fn refused(error: OptionError) -> EngineError {
    EngineError::Unsupported(error.to_string())
}

/// What to think for when a late move loses: the rest is for the pipe and a busy machine.
pub(super) fn with_margin(time: Duration) -> Duration {
    time - (time / 8).clamp(Duration::from_millis(40), Duration::from_millis(500)).min(time / 2)
}
