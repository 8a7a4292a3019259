//! Other programs as engines.

mod gomocup;
mod gtp;
mod link;
mod process;
mod program;
mod ugi;

use std::fmt;
use std::time::{Duration, Instant};

use gamebench_core::engines::{Line, StopHandle};
use gamebench_core::host::{AnyMove, Point, StoneBoard};
use gamebench_core::{
    Analysis, AnyBoard, Board, Choice, Engine, EngineError, Limits, Notation, Player, Position, Request,
    Value, Variant,
};

use self::link::Link;
pub use self::program::{Program, build_engine, outside_engines};
use crate::Protocol;
use crate::flavour::Flavour;
use crate::vocabulary::excerpt;

/// The value of a sure win where a program gives only a win rate, as in our Monte Carlo search.
const SURE_VALUE: f64 = 1000.0;

type Answer = Result<Analysis<AnyMove>, EngineError>;

type Running = (Link, Box<dyn Dialect>);

/// One protocol's side of the talk with one process.
trait Dialect: Send {
    /// After an error the program is started afresh.
    fn new_game(&mut self, link: &mut Link) -> Result<(), EngineError>;

    /// Whether the program can be brought to `position` without a new game.
    fn can_reach(&self, _position: &Position<AnyBoard>) -> bool {
        true
    }

    fn choose(
        &mut self,
        link: &mut Link,
        position: &Position<AnyBoard>,
        request: Request<'_, AnyMove>,
    ) -> Answer;
}

/// Another program as an engine.
///
/// A program that fails is killed, and the next search starts it again. On Unix, it and the processes
/// that it has started end when this is dropped, and when our own process ends in any way.
pub struct OutsideEngine {
    program: Program,
    variant: Variant,
    running: Option<Running>,
    has_played: bool,
    /// What went wrong in `new_game`, which cannot say so.
    failure: Option<EngineError>,
    /// It has once ignored the command for a new game, and waiting for it again would only cost time.
    needs_relaunch: bool,
}

impl OutsideEngine {
    /// Starts `program` and readies it for a game of `variant`.
    ///
    /// # Errors
    ///
    /// [`EngineError::Unsupported`] if it cannot be run or cannot play this game, and otherwise
    /// whatever it did in place of answering.
    pub fn start(program: Program, variant: &Variant) -> Result<Self, EngineError> {
        program.protocol.check_game(variant)?;
        let mut engine = Self {
            program,
            variant: variant.clone(),
            running: None,
            has_played: false,
            failure: None,
            needs_relaunch: false,
        };
        engine.running = Some(engine.launch(None)?);
        Ok(engine)
    }

    fn launch(&self, stop: Option<StopHandle>) -> Result<Running, EngineError> {
        let mut link = Link::new(self.program.spawn()?, self.program.timeout);
        link.obey(stop);
        let (variant, settings) = (&self.variant, &self.program.settings);
        let mut dialect: Box<dyn Dialect> = match self.program.protocol {
            Protocol::Ugi => Box::new(ugi::Ugi::greet(Flavour::Ugi, &mut link, variant, settings)?),
            Protocol::Uci => Box::new(ugi::Ugi::greet(Flavour::Uci, &mut link, variant, settings)?),
            Protocol::Gomocup => Box::new(gomocup::Gomocup::greet(&mut link, variant, settings)?),
            Protocol::Gtp => Box::new(gtp::Gtp::greet(&mut link, variant, settings)?),
        };
        dialect.new_game(&mut link)?;
        Ok((link, dialect))
    }

    /// The program, ready for a new game.
    fn restart(&mut self, stop: Option<StopHandle>) -> Result<Running, EngineError> {
        let Some((mut link, mut dialect)) = self.running.take() else { return self.launch(stop) };
        if !self.has_played {
            return Ok((link, dialect));
        }
        link.obey(stop.clone());
        if !self.needs_relaunch {
            match dialect.new_game(&mut link) {
                Ok(()) => return Ok((link, dialect)),
                Err(error) => self.needs_relaunch = matches!(error, EngineError::Unresponsive(_)),
            }
        }
        link.close(self.farewell());
        self.launch(stop)
    }

    fn farewell(&self) -> &'static str {
        if self.program.protocol == Protocol::Gomocup { "END" } else { "quit" }
    }
}

impl Engine<AnyBoard> for OutsideEngine {
    fn new_game(&mut self, _seed: u64) {
        self.failure = self.restart(None).map(|running| self.running = Some(running)).err();
        self.has_played = false;
    }

    fn think(&mut self, position: &Position<AnyBoard>, request: Request<'_, AnyMove>) -> Answer {
        if position.board().is_end_position() {
            return Err(EngineError::GameOver);
        }
        self.failure.take().map_or(Ok(()), Err)?;
        let running = self.running.take_if(|(_, dialect)| dialect.can_reach(position));
        let (mut link, mut dialect) = running.map_or_else(|| self.restart(request.stop.clone()), Ok)?;
        let started = Instant::now();
        link.obey(request.stop.clone());
        let mut analysis = dialect.choose(&mut link, position, request)?;
        analysis.statistics.elapsed = started.elapsed();
        (self.running, self.has_played) = (Some((link, dialect)), true);
        Ok(analysis)
    }
}

impl Drop for OutsideEngine {
    fn drop(&mut self) {
        if let Some((link, _)) = self.running.take() {
            link.close(self.farewell());
        }
    }
}

impl fmt::Debug for OutsideEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OutsideEngine").field("program", &self.program).finish_non_exhaustive()
    }
}

/// What `player` has on the clock, if there is one.
fn time_left(limits: &Limits, player: Player) -> Option<Duration> {
    limits.clocks.map(|clocks| clocks[player.index()].remaining)
}

/// The most that `player` may take. Unlike our engines, another program shares out its own clock.
fn time_allowed(limits: &Limits, player: Player) -> Option<Duration> {
    time_left(limits, player).into_iter().chain(limits.time).min()
}

/// Whole milliseconds that any program can hold. Zero has meanings of its own.
fn milliseconds(time: Duration) -> u128 {
    time.as_millis().clamp(1, i32::MAX as u128)
}

fn illegal(written: &str, cause: impl fmt::Display) -> EngineError {
    EngineError::IllegalMove(format!("{}: {cause}", excerpt(written)))
}

/// The command for the board's size: `square` with the side, or else `oblong` with both around `between`.
fn size_command(board: &AnyBoard, square: &str, oblong: &str, between: char) -> String {
    match board.dimensions() {
        (width, height) if width == height => format!("{square} {width}"),
        (width, height) => format!("{oblong} {width}{between}{height}"),
    }
}

/// The answer of a program that wrote `written` for a stone on `point`, or for the pass.
fn stone_answer(board: &AnyBoard, point: Option<Point>, written: &str) -> Answer {
    let mv = point.map_or_else(|| board.pass_move(), |point| board.move_at(point));
    let mv = mv.ok_or_else(|| illegal(written, "off the board"))?;
    let mv = board.read_move(mv.as_str()).map_err(|cause| illegal(written, cause))?;
    Ok(Analysis::bare(Choice::Play(mv)))
}

/// Adds what a program expects of its move, where it tells only that and perhaps a `value`.
fn with_expected(mut analysis: Analysis<AnyMove>, expected: f64, value: Option<Value>) -> Analysis<AnyMove> {
    if let (Choice::Play(mv), true) = (analysis.choice, (0.0..=1.0).contains(&expected)) {
        let value = value.unwrap_or(((2.0 * expected - 1.0) * SURE_VALUE).round() as Value);
        analysis.lines = vec![Line { moves: vec![mv], value, win_in: None, expected, playouts: 0 }];
    }
    analysis
}

/// Whether moves alone describe `position`.
fn has_usual_start(position: &Position<AnyBoard>, usual: &AnyBoard) -> bool {
    let start = position.start();
    gamebench_records::stones(start).eq(gamebench_records::stones(usual))
        && start.next_player() == usual.next_player()
        && start.key() == usual.key()
        && start.format_position() == usual.format_position()
}

fn cannot_set_up(what: &str) -> EngineError {
    EngineError::Unsupported(format!("{what} cannot describe a position that was set up"))
}
