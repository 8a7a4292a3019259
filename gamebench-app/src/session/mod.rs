//! A game in progress: its players, history and result. `serve` and `play` both show one.
//!
//! A frontend sends [`Command`]s and passes on the [`Report`]s of the thinking thread. Neither waits
//! for a search.
#![cfg_attr(not(all(feature = "play", feature = "serve")), allow(dead_code, unused_imports))]

mod command;
mod palette;
mod records;
mod routes;
mod scene;
mod schedule;
mod seat;
mod status;
mod suite;
mod thinker;
mod timeline;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gamebench_core::host::{AnyEngine, Options, StoneBoard};
use gamebench_core::{Board, Game, MoveError, Notation, Outcome, Player, Rng, Variant};

pub use self::command::{Command, GameChoice};
pub use self::palette::Palette;
use self::routes::Progress;
pub use self::scene::Scene;
use self::schedule::{Findings, Task};
pub use self::seat::Seat;
use self::suite::OpenSuite;
pub use self::thinker::Report;
use self::thinker::{SharedEngine, Thinker};
use self::timeline::{Event, Timeline, Turn};
use crate::error::{Error, Result};

/// The thinking times that menus offer, in seconds.
pub const SECONDS: [f64; 6] = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0];

/// Long enough to see a move land before the reply comes.
pub const PACE: Duration = Duration::from_millis(400);

/// How a session begins.
pub struct Opening {
    pub game: Game,
    pub options: Options,
    pub seats: [Seat; 2],
    pub time: Duration,
    /// The least time between a move and an engine's reply.
    pub pace: Duration,
}

pub struct Session {
    games: Vec<Game>,
    game: Game,
    /// The options as chosen. A rematch may change who opens, and leaves these alone.
    options: Options,
    variant: Variant,
    seats: [Seat; 2],
    time: Duration,
    pace: Duration,
    timeline: Timeline,
    scene: Scene,
    shown_since: Instant,
    /// Whether the engines wait to be told to go on.
    is_held: bool,
    is_analysing: bool,
    findings: Findings,
    suite: Option<OpenSuite>,
    engines: [Option<SharedEngine>; 2],
    analyst: SharedEngine,
    task: Option<Task>,
    thinker: Thinker,
    rng: Rng,
}

impl Session {
    /// `tell` is called on another thread, with what must be passed to [`hear`](Self::hear).
    pub fn new(games: &[Game], opening: Opening, tell: impl Fn(Report) + Send + 'static) -> Result<Self> {
        let Opening { game, options, seats, time, pace } = opening;
        let variant = game.variant(&options)?;
        let timeline = Timeline::new(variant.start());
        let mut rng = Rng::with_seed(fresh_seed());
        let mut session = Self {
            games: games.into(),
            scene: Scene::new(&timeline, 0),
            shown_since: Instant::now(),
            is_held: false,
            is_analysing: false,
            findings: Findings::default(),
            suite: None,
            engines: engines(&seats, &variant, &mut rng)?,
            analyst: shared(seat::own_engine(&variant)?, &mut rng),
            task: None,
            thinker: Thinker::new(tell)?,
            game,
            options,
            variant,
            seats,
            time,
            pace,
            timeline,
            rng,
        };
        session.schedule();
        Ok(session)
    }

    /// Carries out `command`. If it is refused, nothing changes.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Play(text) => self.play(&text)?,
            Command::Choose(action) => self.choose(&action)?,
            Command::Resign => self.resign()?,
            Command::Undo => self.end_at(self.undo_target().ok_or_else(|| nothing_to("undo"))?),
            Command::Redo => self.end_at(self.redo_target().ok_or_else(|| nothing_to("redo"))?),
            Command::GoTo(count) if count.min(self.timeline.turns().len()) == self.timeline.cursor() => {}
            Command::GoTo(count) => {
                self.timeline.go_to(count);
                self.arrive();
            }
            Command::Pause => self.is_held = true,
            Command::Continue => {
                self.timeline.end_at(self.timeline.cursor());
                (self.is_held, self.findings.fault) = (false, None);
            }
            Command::ToggleDead(text) => self.toggle_dead(&text)?,
            Command::Resume if self.scene.scoring.is_none() => return Err(not_counting()),
            Command::Resume => self.take_turn(Event::SetUp(Vec::new()), self.timeline.board().next_player()),
            Command::Hint => self.findings.wants_hint = self.check_turn().map(|_| true)?,
            Command::Analyse(is_on) => self.is_analysing = is_on,
            Command::Seats(seats) => {
                self.engines = engines(&seats, &self.variant, &mut self.rng)?;
                self.seats = seats;
                self.interrupt();
            }
            Command::Seconds(seconds) if SECONDS.contains(&seconds) => {
                self.time = Duration::from_secs_f64(seconds)
            }
            Command::Seconds(_) => {
                return Err(Error::Input(format!("the seconds to think are one of {SECONDS:?}")));
            }
            Command::NewGame { choice, seats } => {
                let game = Game::find(&self.games, &choice.game)?.clone();
                self.begin(game.variant(&choice.options())?, seats)?;
                (self.game, self.options) = (game, choice.options());
            }
            Command::Rematch => self.begin(self.rematch_variant()?, self.seats.clone())?,
            Command::ShowCase(index) => self.show_case(index)?,
            Command::RunSuite(true) => self.run_suite()?,
            Command::RunSuite(false) => self.stop_suite(),
            Command::CloseSuite => self.close_suite(),
        }
        self.schedule();
        Ok(())
    }

    /// Clears the board for a game of `variant`.
    fn begin(&mut self, variant: Variant, seats: [Seat; 2]) -> Result<()> {
        let analyst = shared(seat::own_engine(&variant)?, &mut self.rng);
        self.engines = engines(&seats, &variant, &mut self.rng)?;
        self.suite.take_if(|_| variant.spec() != self.variant.spec());
        self.suite.iter_mut().for_each(|suite| suite.current = None);
        self.timeline = Timeline::new(variant.start());
        (self.variant, self.seats, self.analyst, self.is_held) = (variant, seats, analyst, false);
        self.arrive();
        Ok(())
    }

    /// The winner opens, where the game lets either side do so.
    fn rematch_variant(&self) -> Result<Variant> {
        let last = self.final_scene();
        let mut options = self.options.clone();
        if let Some(Outcome::Win(winner)) = last.outcome
            && let Some((key, value)) = self.game.option_to_open(winner)
        {
            options.set(key, value);
        }
        Ok(self.game.variant(&options).or_else(|_| self.game.variant(&self.options))?)
    }

    fn final_scene(&self) -> Scene {
        Scene::new(&self.timeline, self.timeline.turns().len())
    }

    /// Follows every change of the position shown.
    fn arrive(&mut self) {
        self.interrupt();
        self.scene = Scene::new(&self.timeline, self.timeline.cursor());
        self.findings = Findings::default();
        self.shown_since = Instant::now();
    }

    fn take_turn(&mut self, event: Event, player: Player) {
        let time = matches!(event, Event::Move(_)).then(|| self.shown_since.elapsed());
        self.timeline.push(Turn::new(event, player, time));
        self.is_held = false;
        self.arrive();
    }

    /// The side for which a person may move now. That includes an engine which is not thinking.
    fn check_turn(&self) -> Result<Player> {
        let next = self.scene.next.ok_or_else(|| Error::input(MoveError::GameOver))?;
        match self.is_thinking() {
            true => Err(Error::Input(format!("wait: {} is thinking", self.scene.name(next)))),
            false => Ok(next),
        }
    }

    fn play(&mut self, text: &str) -> Result<()> {
        let player = self.check_turn()?;
        let refused =
            |cause| Error::Input(format!("cannot play {:.60}: {cause}", text.escape_debug().to_string()));
        let mv = self.timeline.board().read_move(text).map_err(refused)?;
        self.take_turn(Event::Move(mv), player);
        Ok(())
    }

    fn choose(&mut self, action: &str) -> Result<()> {
        if self.scene.scoring.is_some() {
            return self.toggle_dead(action);
        }
        self.check_turn()?;
        match self.scene.routes.choose(action) {
            Progress::Complete(mv) => self.play(mv.as_str()),
            Progress::Partial => Ok(()),
            // The game says why not, unless one cell alone is never a move.
            Progress::Nowhere if self.timeline.board().parse_move(action).is_ok() => self.play(action),
            Progress::Nowhere => Err(Error::Input(format!("no move starts at {action:.60}"))),
        }
    }

    fn resign(&mut self) -> Result<()> {
        let next = self.scene.next.ok_or_else(|| Error::input(MoveError::GameOver))?;
        let person = [next, next.opponent()].into_iter().find(|&player| self.seat(player).is_person());
        self.take_turn(Event::Resignation, person.ok_or_else(|| Error::input("no person is playing"))?);
        Ok(())
    }

    /// Undo and redo stop before a person's move or, between engines, before any.
    fn is_stop(&self, turn: &Turn) -> bool {
        let has_person = self.seats.iter().any(Seat::is_person);
        turn.mover().is_some_and(|player| !has_person || self.seat(player).is_person())
    }

    fn undo_target(&self) -> Option<usize> {
        self.timeline.turns().iter().rposition(|turn| self.is_stop(turn))
    }

    fn redo_target(&self) -> Option<usize> {
        let (_, later) = self.timeline.undone().split_first()?;
        Some(self.timeline.turns().len() + 1 + later.iter().take_while(|turn| !self.is_stop(turn)).count())
    }

    fn end_at(&mut self, count: usize) {
        self.timeline.end_at(count);
        self.is_held = !self.seats.iter().any(Seat::is_person);
        self.arrive();
    }

    fn toggle_dead(&mut self, text: &str) -> Result<()> {
        let mut dead = self.scene.scoring.as_ref().ok_or_else(not_counting)?.dead.clone();
        let board = self.timeline.board();
        let point = board.point_of(board.parse_move(text).map_err(Error::input)?);
        let stone = point.filter(|&point| board.stone_at(point).is_some());
        let stone = stone.ok_or_else(|| Error::input("there is no stone on that point"))?;
        if dead.contains(&stone) {
            let chain = board.scoring(Some(&[stone])).unwrap_or_default().dead;
            dead.retain(|point| !chain.contains(point));
        } else {
            dead.push(stone);
        }
        let notes = self.timeline.notes_mut(self.timeline.cursor());
        (notes.dead, notes.value) = (Some(dead), None);
        self.arrive();
        Ok(())
    }
}

fn engines(seats: &[Seat; 2], variant: &Variant, rng: &mut Rng) -> Result<[Option<SharedEngine>; 2]> {
    let [first, second] = seats.each_ref().map(|seat| seat.engine(variant));
    Ok([first?, second?].map(|engine| Some(shared(engine?, rng))))
}

fn shared(mut engine: AnyEngine, rng: &mut Rng) -> SharedEngine {
    engine.new_game(rng.u64(..));
    Arc::new(Mutex::new(engine))
}

fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}

fn nothing_to(verb: &str) -> Error {
    Error::Input(format!("there is nothing to {verb}"))
}

fn not_counting() -> Error {
    Error::input("the game is not being counted")
}
