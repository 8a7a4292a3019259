//! The manager's end of Gomocup's protocol.

use std::fmt::Write;
use std::time::{Duration, Instant};

use gamebench_core::host::{AnyMove, Options, Point, StoneBoard};
use gamebench_core::rules::{MAX_HEURISTIC, Value};
use gamebench_core::{AnyBoard, Board, EngineError, Limits, Player, Position, Request, Variant};
use gamebench_records::stones;

use super::{
    Answer, Dialect, Link, cannot_set_up, has_usual_start, milliseconds, size_command, stone_answer,
    time_allowed, time_left, with_expected,
};
use crate::vocabulary::{
    GOMOCUP_EXTENSION, GOMOCUP_UNLIMITED, excerpt, gomocup_point, gomocup_rule, gomocup_text, split_word,
};

/// A brain must be given some time for a move, even under a depth limit. This is Gomocup's own.
const USUAL_TURN: Duration = Duration::from_secs(30);

/// Some brains, Rapfi among them, print their move while they still drop commands as if thinking.
const SETTLING_TIME: Duration = Duration::from_millis(12);

/// `RESTART` is optional, and a brain that lacks it may stay silent.
const RESTART_PATIENCE: Duration = Duration::from_secs(2);

type Stone = (Point, Player);

pub struct Gomocup {
    variant: Variant,
    settings: Options,
    /// The stones that the brain has been told of or has played, in order.
    known: Vec<Stone>,
    /// The clock at the brain's first move.
    match_time: Option<Duration>,
    moved_at: Option<Instant>,
    /// Whether this process has ever moved, and so has accepted the rules.
    has_moved: bool,
}

impl Gomocup {
    pub fn greet(link: &mut Link, variant: &Variant, settings: &Options) -> Result<Self, EngineError> {
        if gomocup_rule(variant).is_none() {
            link.ask("ABOUT");
            if !reply(link, |line| line.contains("=\""), |_| {})?
                .is_ok_and(|about| about.contains(GOMOCUP_EXTENSION))
            {
                return Err(EngineError::Unsupported(format!(
                    "Gomocup's protocol has no rules={}, and this program lacks the extension for them",
                    variant.spec().options.get("rules").unwrap_or_default()
                )));
            }
        }
        Ok(Self {
            variant: variant.clone(),
            settings: settings.clone(),
            known: Vec::new(),
            match_time: None,
            moved_at: None,
            has_moved: false,
        })
    }

    /// Waits only if the opponent has answered the brain's last move almost at once.
    fn let_it_settle(&mut self) {
        if let Some(moved_at) = self.moved_at.take() {
            std::thread::sleep(SETTLING_TIME.saturating_sub(moved_at.elapsed()));
        }
    }

    /// Sends the limits, and returns the time for this move.
    fn send_limits(&mut self, link: &Link, limits: &Limits, player: Player) -> Duration {
        let turn = time_allowed(limits, player).unwrap_or(USUAL_TURN);
        let left = time_left(limits, player);
        let whole = left.map_or(0, |left| milliseconds(left.max(*self.match_time.get_or_insert(left))));
        let settings = [
            ("timeout_turn", Some(milliseconds(turn))),
            ("timeout_match", Some(whole)),
            ("time_left", Some(left.map_or(GOMOCUP_UNLIMITED as u128, milliseconds))),
            ("max_depth", limits.depth.map(u128::from)),
            ("max_node", limits.nodes.map(u128::from)),
        ];
        let lines = settings.iter().filter_map(|&(key, value)| Some(format!("INFO {key} {}", value?)));
        link.tell(&lines.collect::<Vec<_>>().join("\n"));
        turn
    }

    /// The opponent's stone, if that is all that the brain lacks of `game`.
    fn next_turn(&self, game: &[Stone], player: Player) -> Option<Point> {
        let (&(point, mover), before) = game.split_last()?;
        (before == self.known && mover != player).then_some(point)
    }

    /// The command that brings the brain to `game` and asks for its move.
    fn move_request(&self, game: &[Stone], player: Player) -> String {
        if let Some(point) = self.next_turn(game, player) {
            return format!("TURN {}", gomocup_text(point));
        }
        if game.is_empty() {
            return "BEGIN".into();
        }
        let mut command = String::from("BOARD\n");
        for &(point, mover) in game {
            let _ = writeln!(command, "{},{}", gomocup_text(point), if mover == player { 1 } else { 2 });
        }
        command + "DONE"
    }

    fn rules_command(&self) -> String {
        match gomocup_rule(&self.variant) {
            Some(rule) => format!("INFO rule {rule}"),
            None => format!("INFO game {}", self.variant.spec()),
        }
    }

    /// `INFO` has no answer, so a brain refuses the rules or a setting when it is first asked for a move.
    fn blame(&self, link: &Link, refusal: &str) -> EngineError {
        match link.unexpected(refusal) {
            EngineError::Protocol(cause) if !self.has_moved => EngineError::Unsupported(format!(
                "the program refuses `{}` or another setting: {cause}",
                self.rules_command()
            )),
            error => error,
        }
    }
}

impl Dialect for Gomocup {
    /// To Piskvork's templates, `START` does not clear the board.
    fn new_game(&mut self, link: &mut Link) -> Result<(), EngineError> {
        self.let_it_settle();
        (self.known, self.match_time) = (Vec::new(), None);
        if self.has_moved {
            link.has_interrupted = false;
            link.ask_briefly("RESTART", RESTART_PATIENCE);
        } else {
            link.ask(&size_command(self.variant.start(), "START", "RECTSTART", ','));
        }
        let (width, height) = self.variant.start().dimensions();
        reply(link, |line| line.eq_ignore_ascii_case("OK"), |_| {})?.map_err(|refusal| {
            EngineError::Unsupported(format!("the program refuses a {width}x{height} board: {refusal}"))
        })?;
        link.tell(&self.rules_command());
        self.settings.iter().for_each(|(key, value)| link.tell(&format!("INFO {key} {value}")));
        Ok(())
    }

    /// Some brains add a `BOARD` to the stones that they have, so those must go first.
    fn can_reach(&self, position: &Position<AnyBoard>) -> bool {
        let player = position.board().next_player();
        self.known.is_empty() || self.next_turn(&stones_in_order(position), player).is_some()
    }

    fn choose(
        &mut self,
        link: &mut Link,
        position: &Position<AnyBoard>,
        request: Request<'_, AnyMove>,
    ) -> Answer {
        if gomocup_rule(&self.variant).is_none() && !has_usual_start(position, self.variant.start()) {
            return Err(cannot_set_up("under these rules, Gomocup's protocol"));
        }
        let board = position.board();
        let player = board.next_player();
        let mut game = stones_in_order(position);
        self.let_it_settle();
        let command = self.move_request(&game, player);
        let time = self.send_limits(link, &request.limits, player);
        link.ask_to_think(&command, Some(time), Some("YXSTOP"));
        let is_suggestion = |line: &str| split_word(line).0.eq_ignore_ascii_case("SUGGEST");
        let mut remarks = Remarks::default();
        let (point, written) = loop {
            // Real brains print stray lines while they think, such as the second half of a remark.
            let line = reply(
                link,
                |line| gomocup_point(line).is_some() || is_suggestion(line),
                |text| remarks.hear(text),
            )?;
            let line = line.map_err(|refusal| self.blame(link, &refusal))?;
            if let Some(point) = gomocup_point(&line) {
                break (point, line);
            }
            link.skip(&line)?;
            link.tell(&format!("PLAY {}", split_word(&line).1));
        };
        (self.moved_at, self.has_moved) = (Some(Instant::now()), true);
        let analysis = stone_answer(board, Some(point), &written)?;
        game.push((point, player));
        self.known = game;
        Ok(match remarks.winrate {
            Some(winrate) => with_expected(analysis, winrate, remarks.value),
            None => analysis,
        })
    }
}

/// The last figures that a brain has printed while it thought, as `winrate 0.53` and `eval 24`.
#[derive(Default)]
struct Remarks {
    winrate: Option<f64>,
    value: Option<Value>,
}

impl Remarks {
    fn hear(&mut self, text: &str) {
        let words = || text.split_whitespace();
        for (key, figure) in words().zip(words().skip(1)) {
            if key.eq_ignore_ascii_case("winrate") {
                self.winrate = figure.parse().ok();
            } else if key.eq_ignore_ascii_case("eval") {
                self.value =
                    figure.parse().ok().map(|value: Value| value.clamp(-MAX_HEURISTIC, MAX_HEURISTIC));
            }
        }
    }
}

/// The next line that `is_wanted`, or the brain's refusal. Remarks go to `hear`.
fn reply(
    link: &mut Link,
    is_wanted: impl Fn(&str) -> bool,
    mut hear: impl FnMut(&str),
) -> Result<Result<String, String>, EngineError> {
    loop {
        let line = link.line()?;
        match split_word(&line).0.to_ascii_uppercase().as_str() {
            "MESSAGE" | "DEBUG" | "INFO" | "FORBID" => hear(&line),
            // YXSTOP is an extension, and a brain that lacks it says so after its move.
            "UNKNOWN" if link.has_interrupted => {}
            "ERROR" | "UNKNOWN" => return Ok(Err(excerpt(&line))),
            word if !word.is_empty() && is_wanted(line.trim()) => return Ok(Ok(line.trim().into())),
            _ => link.skip(&line)?,
        }
    }
}

/// Stones that were set up come first, in turns as far as they go, since many brains ignore whose they are.
fn stones_in_order(position: &Position<AnyBoard>) -> Vec<Stone> {
    let mut board = position.start().clone();
    let last_mover = board.next_player().opponent();
    let mut counts = [0; 2];
    let number = |(point, player): Stone| {
        counts[player.index()] += 1;
        (counts[player.index()], player != last_mover, (point, player))
    };
    let mut set_up: Vec<_> = stones(&board).map(number).collect();
    set_up.sort_unstable();
    let mut game: Vec<Stone> = set_up.into_iter().rev().map(|(_, _, stone)| stone).collect();
    for &mv in position.moves() {
        game.extend(board.point_of(mv).map(|point| (point, board.next_player())));
        board.do_move(mv);
    }
    game
}
