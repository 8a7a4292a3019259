//! A game in progress: its players, its tree of moves and its result.

mod appraisal;
mod command;
mod earlier;
mod palette;
mod records;
mod routes;
mod scene;
mod schedule;
mod seat;
mod status;
mod suite;
mod timeline;
mod turns;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gamebench_core::engines::StopHandle;
use gamebench_core::host::{AnyEngine, Options};
use gamebench_core::{Game, Outcome, Position, Rng, Variant};
use gamebench_records::RecordedGame;

pub use self::appraisal::Mistake;
pub use self::command::{Command, GameChoice};
pub use self::earlier::Summary;
use self::earlier::{Earlier, Place};
pub use self::palette::Palette;
pub use self::scene::Scene;
use self::schedule::{Findings, Task};
pub use self::seat::{ChosenEngine, Seat};
pub use self::status::Commentary;
pub use self::suite::Case;
use self::suite::OpenSuite;
pub use self::timeline::{Timeline, Turn};
use crate::error::{Error, Result};
use crate::host::{Host, SharedEngine, Shelf};

/// The thinking times that menus offer, in seconds.
pub const SECONDS: [f64; 6] = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0];

/// How a session begins.
pub struct Opening {
    /// The game on the board.
    pub game: Game,
    /// The options as a person chose them.
    pub options: Options,
    /// What has been played so far.
    pub record: RecordedGame,
    /// Who plays, by [`Player::index`](gamebench_core::Player::index).
    pub seats: [Seat; 2],
    /// The time for an engine's move or a hint.
    pub time: Duration,
    /// The least time between a move and an engine's reply.
    pub pace: Duration,
    /// Without one, earlier games last as long as the session.
    pub shelf: Option<Box<dyn Shelf>>,
}

impl Opening {
    /// Long enough to see a move land before the reply comes.
    pub const PACE: Duration = Duration::from_millis(400);

    /// A new game, in which a person moves first against the full engine.
    ///
    /// # Errors
    ///
    /// If the game refuses the options.
    pub fn new(game: &Game, options: Options) -> Result<Self> {
        Ok(Self {
            game: game.clone(),
            record: fresh_record(game.variant(&options)?),
            options,
            seats: [Seat::Person, Seat::FULL],
            time: Duration::from_secs_f64(SECONDS[0]),
            pace: Self::PACE,
            shelf: None,
        })
    }
}

/// Why the engines do not move. A person's move or `Continue` always lets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hold {
    No,
    /// Both sides have become engines, perhaps only on the way to changing sides.
    UntilSeated,
    UntilMove,
}

/// A game in progress. A frontend sends it [`Command`]s, and passes on the [`Report`](crate::Report)s of the
/// searches that its [`Host`] runs. Neither waits for a search.
pub struct Session {
    games: Vec<Game>,
    game: Game,
    /// The options last chosen for each game. Neither a record nor a rematch changes them.
    chosen: HashMap<&'static str, Options>,
    seats: [Seat; 2],
    time: Duration,
    pace: Duration,
    timeline: Timeline,
    scene: Scene,
    /// When the position was first shown.
    shown: Duration,
    /// Rises whenever another position is shown.
    visit: u64,
    hold: Hold,
    /// Whether a person has stepped back from the end of the line, and has not played on from there.
    is_reviewing: bool,
    is_analysing: bool,
    is_seeking_mistakes: bool,
    findings: Findings,
    /// News that lasts until another position is shown.
    message: Option<String>,
    /// Why the game is not being kept.
    warning: Option<String>,
    suite: Option<OpenSuite>,
    earlier: Earlier,
    place: Place,
    engines: [Option<SharedEngine>; 2],
    analyst: SharedEngine,
    task: Option<Task>,
    /// Cancels the task's job.
    stop: StopHandle,
    host: Box<dyn Host>,
    rng: Rng,
}

impl Session {
    /// A session that offers `games`. The time at which it begins is its seed.
    ///
    /// # Errors
    ///
    /// If an engine cannot be started.
    pub fn new(games: &[Game], opening: Opening, host: impl Host + 'static) -> Result<Self> {
        let Opening { game, options, record, seats, time, pace, shelf } = opening;
        let mut rng = Rng::with_seed(host.now().as_nanos() as u64);
        let mut session = Self {
            games: games.into(),
            chosen: [(game.name(), options)].into(),
            scene: Scene::new(&record),
            shown: host.now(),
            visit: 0,
            hold: Hold::No,
            is_reviewing: false,
            is_analysing: false,
            is_seeking_mistakes: false,
            findings: Findings::default(),
            message: None,
            warning: None,
            suite: None,
            place: Place::None,
            engines: engines(&seats, &record.variant, &mut rng)?,
            analyst: shared(seat::own_engine(&record.variant)?, &mut rng),
            task: None,
            stop: StopHandle::new(),
            host: Box::new(host),
            timeline: Timeline::new(record),
            game,
            seats,
            time,
            pace,
            earlier: Earlier::new(shelf),
            rng,
        };
        session.set_scene();
        session.schedule();
        Ok(session)
    }

    /// Carries out `command`.
    ///
    /// # Errors
    ///
    /// If it is refused. Nothing has changed then.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Play(text) => self.play(&text)?,
            Command::Choose(action) => self.choose(&action)?,
            Command::Resign => self.resign()?,
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::GoTo(count) => self.go_to(count)?,
            Command::Step(by) => self.go_to(self.timeline.cursor().saturating_add_signed(by))?,
            Command::Follow(index) => self.follow(index)?,
            Command::NextVariation => self.next_variation()?,
            Command::MainLine => {
                self.timeline.return_to_main_line()?;
                self.arrive();
            }
            Command::Promote => {
                self.timeline.make_main_line();
                self.keep();
            }
            Command::ShowPart(part) => self.show_part(part)?,
            Command::Pause => self.hold = Hold::UntilMove,
            Command::Continue => {
                (self.hold, self.is_reviewing, self.findings.fault) = (Hold::No, false, None)
            }
            Command::ToggleDead(text) => self.toggle_dead(&text)?,
            Command::Resume => self.resume()?,
            Command::Hint => self.findings.wants_hint = self.check_turn().map(|_| true)?,
            Command::Analyse(is_on) => self.is_analysing = is_on,
            Command::FindMistakes(is_on) => self.is_seeking_mistakes = is_on,
            Command::Seats(seats) => self.seat_players(seats)?,
            Command::SwapSides => self.seat_players([1, 0].map(|index| self.seats[index].clone()))?,
            Command::Seconds(seconds) => self.set_time(seconds)?,
            Command::NewGame { choice, seats } => {
                let game = Game::find(&self.games, &choice.game)?.clone();
                self.begin(
                    game.clone(),
                    Timeline::new(fresh_record(game.variant(&choice.options())?)),
                    seats,
                )?;
                self.chosen.insert(game.name(), choice.options());
            }
            Command::Rematch => {
                let timeline = Timeline::new(fresh_record(self.rematch_variant()));
                self.begin(self.game.clone(), timeline, self.seats.clone())?;
            }
            Command::Reopen(id) => self.reopen(id)?,
            Command::Forget(id) => self.forget(id)?,
            Command::ShowCase(index) => self.show_case(index)?,
            Command::StepCase(by) => self.step_case(by)?,
            Command::RunSuite(true) => self.run_suite()?,
            Command::RunSuite(false) => self.stop_suite(),
            Command::CloseSuite => self.close_suite(),
        }
        self.schedule();
        Ok(())
    }

    /// Puts another game on the board. The last one is on the shelf already.
    fn begin(&mut self, game: Game, timeline: Timeline, seats: [Seat; 2]) -> Result<()> {
        let variant = &timeline.record().variant;
        let analyst = shared(seat::own_engine(variant)?, &mut self.rng);
        self.engines = engines(&seats, variant, &mut self.rng)?;
        self.suite.take_if(|_| variant.spec() != self.timeline.record().variant.spec());
        self.suite.iter_mut().for_each(|suite| suite.current = None);
        (self.game, self.seats, self.analyst) = (game, seats, analyst);
        self.replace_timeline(timeline, Hold::No);
        Ok(())
    }

    fn replace_timeline(&mut self, timeline: Timeline, hold: Hold) {
        (self.timeline, self.hold, self.place) = (timeline, hold, Place::None);
        (self.is_seeking_mistakes, self.warning) = (false, None);
        self.arrive();
    }

    /// The winner opens, where the game lets either side do so.
    fn rematch_variant(&mut self) -> Variant {
        let mut options = self.variant().spec().options.clone();
        if let Some(Outcome::Win(winner)) = self.final_scene().outcome
            && let Some((key, value)) = self.game.option_to_open(winner)
        {
            options.set(key, value);
        }
        self.game.variant(&options).unwrap_or_else(|_| self.variant().clone())
    }

    fn final_scene(&mut self) -> Scene {
        let last = self.timeline.peek(self.timeline.end(), Scene::new);
        last.unwrap_or_else(|| Scene::new(self.timeline.record()))
    }

    fn seat_players(&mut self, seats: [Seat; 2]) -> Result<()> {
        self.engines = engines(&seats, &self.timeline.record().variant, &mut self.rng)?;
        let [had_person, has_person] = [&self.seats, &seats].map(|seats| seats.iter().any(Seat::is_person));
        self.hold = match self.hold {
            Hold::No if had_person && !has_person => Hold::UntilSeated,
            Hold::UntilSeated if has_person => Hold::No,
            hold => hold,
        };
        self.seats = seats;
        self.interrupt();
        self.set_scene();
        self.keep_if_kept();
        Ok(())
    }

    fn set_time(&mut self, seconds: f64) -> Result<()> {
        if !SECONDS.contains(&seconds) {
            return Err(Error::Input(format!("the seconds to think are one of {SECONDS:?}")));
        }
        self.time = Duration::from_secs_f64(seconds);
        self.keep_if_kept();
        Ok(())
    }

    fn go_to(&mut self, count: usize) -> Result<()> {
        if count.min(self.timeline.end()) != self.timeline.cursor() {
            self.timeline.go_to(count)?;
            self.arrive();
        }
        Ok(())
    }

    fn follow(&mut self, index: usize) -> Result<()> {
        let node = self.timeline.record().tree().node(index);
        self.timeline.follow(node.ok_or_else(|| Error::input("the game has no such move"))?)?;
        self.arrive();
        // Looking at a variation's end is no request to play on from it.
        self.hold = Hold::UntilMove;
        Ok(())
    }

    fn next_variation(&mut self) -> Result<()> {
        let forks = [self.timeline.alternatives(), self.timeline.continuations()];
        let fork = forks.iter().find(|fork| !fork.is_empty());
        let fork = fork.ok_or_else(|| Error::input("there is no variation here"))?;
        let followed = fork.iter().position(|turn| self.timeline.is_on_line(turn.node));
        self.follow(fork[followed.map_or(0, |place| (place + 1) % fork.len())].node.index())
    }

    /// Follows every change of the position shown.
    fn arrive(&mut self) {
        self.interrupt();
        self.set_scene();
        (self.findings, self.message, self.shown) = (Findings::default(), None, self.host.now());
        self.is_reviewing = self.timeline.cursor() < self.timeline.end();
        self.visit += 1;
    }

    /// A person who plays an engine has their own army in front of them.
    fn set_scene(&mut self) {
        self.scene = Scene::new(self.timeline.record());
        let far = scene::far_side(self.variant().start());
        if far.is_some_and(|far| self.seat(far).is_person() && !self.seat(far.opponent()).is_person()) {
            self.scene.turn_round();
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

fn fresh_record(variant: Variant) -> RecordedGame {
    let start = Position::new(variant.start().clone());
    RecordedGame::new(variant, start)
}

fn engines(seats: &[Seat; 2], variant: &Variant, rng: &mut Rng) -> Result<[Option<SharedEngine>; 2]> {
    let [first, second] = seats.each_ref().map(|seat| seat.engine(variant));
    Ok([first?, second?].map(|engine| Some(shared(engine?, rng))))
}

fn shared(mut engine: AnyEngine, rng: &mut Rng) -> SharedEngine {
    engine.new_game(rng.u64(..));
    Arc::new(Mutex::new(engine))
}
