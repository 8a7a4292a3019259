//! The controller's end of GTP.

use gamebench_core::host::{AnyMove, Options, StoneBoard};
use gamebench_core::{
    Analysis, AnyBoard, Board, Choice, EngineError, Limits, Player, Position, Request, Variant,
};
use gamebench_records::{History, Step};

use super::{
    Answer, Dialect, Link, milliseconds, size_command, stone_answer, time_allowed, time_left, with_expected,
};
use crate::vocabulary::{
    GTP_COLUMNS, GTP_GENMOVE_ANALYZE, GTP_LIMITS, GTP_SURE_WIN, excerpt, gtp_colour, gtp_text, gtp_vertex,
    rules_code, split_word,
};
use crate::{MAX_LINE_BYTES, Protocol};

/// How often a program is to report its analysis, of which we keep the last.
const ANALYSIS_CENTISECONDS: u32 = 50;

pub struct Gtp {
    commands: Vec<String>,
    height: u8,
    komi: Option<String>,
    /// What the engine has been told of or has played.
    known: Vec<Step>,
    /// The limits for a move that were sent in this game, and whether there is a clock.
    timing: Option<(Limits, bool)>,
}

impl Gtp {
    pub fn greet(link: &mut Link, variant: &Variant, settings: &Options) -> Result<Self, EngineError> {
        link.ask("list_commands");
        let list = response(link, true)?.unwrap_or_default();
        let (width, height) = variant.start().dimensions();
        let options = &variant.spec().options;
        let commands = list.split_whitespace().map(String::from).collect();
        let komi = options.get("komi").map(String::from);
        let gtp = Self { commands, height, komi, known: Vec::new(), timing: None };
        if usize::from(width.max(height)) > GTP_COLUMNS.len() {
            return Err(EngineError::Unsupported("GTP has no board of more than 25 lines".into()));
        }
        let size = size_command(variant.start(), "boardsize", "rectangular_boardsize", ' ');
        let rules = rules_code(Protocol::Gtp, variant).or(options.get("rules"));
        let rules = rules.filter(|_| gtp.knows("kgs-rules")).map(|rules| format!("kgs-rules {rules}"));
        let own = settings.iter().map(|(key, value)| format!("{key} {value}"));
        [size].into_iter().chain(rules).chain(own).try_for_each(|command| require(link, &command))?;
        Ok(gtp)
    }

    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    fn send_step(&self, link: &mut Link, step: &Step) -> Result<(), EngineError> {
        let vertex = |point| gtp_text(point, self.height);
        let mut play = |player, point| order(link, &format!("play {} {}", gtp_colour(player), vertex(point)));
        match step {
            Step::Move(player, point) => play(*player, *point),
            Step::Foul(player, point) => play(*player, Some(*point)),
            Step::SetUp { changes, .. }
                if changes.len() >= 2
                    && changes.iter().all(|&(_, stone)| stone == Some(Player::First))
                    && self.knows("set_free_handicap") =>
            {
                let vertices: Vec<_> = changes.iter().map(|&(point, _)| vertex(Some(point))).collect();
                order(link, &format!("set_free_handicap {}", vertices.join(" ")))
            }
            // Every part of a legal position is legal, so these stones capture nothing.
            Step::SetUp { changes, .. } => changes
                .iter()
                .try_for_each(|&(point, stone)| stone.map_or(Ok(()), |player| play(player, Some(point)))),
        }
    }

    /// GTP counts whole seconds and has no increment, which the engine then meets as a gift.
    fn send_limits(&mut self, link: &mut Link, limits: &Limits, player: Player) -> Result<(), EngineError> {
        let clock = time_left(limits, player).filter(|_| limits.time.is_none());
        let is_ours = self.knows(GTP_LIMITS);
        let time = limits.move_time(player).filter(|_| is_ours || clock.is_none());
        let timing = Some((Limits { time, clocks: None, ..*limits }, clock.is_some()));
        if std::mem::replace(&mut self.timing, timing) != timing {
            let (depth, nodes) = (limits.depth.unwrap_or(0), limits.nodes.unwrap_or(0));
            match (clock, time) {
                _ if is_ours => {
                    order(link, &format!("{GTP_LIMITS} {} {depth} {nodes}", time.map_or(0, milliseconds)))?
                }
                _ if !self.knows("time_settings") => {}
                (Some(left), _) => order(link, &format!("time_settings {} 0 0", seconds(left)))?,
                (None, Some(time)) => order(link, &format!("time_settings 0 {} 1", seconds(time)))?,
                (None, None) => {}
            }
        }
        let left = clock.map(|left| (left, 0)).or(time.map(|time| (time, 1)));
        match left.filter(|_| !is_ours && self.knows("time_left")) {
            Some((left, stones)) => {
                order(link, &format!("time_left {} {} {stones}", gtp_colour(player), seconds(left)))
            }
            None => Ok(()),
        }
    }
}

impl Dialect for Gtp {
    fn new_game(&mut self, link: &mut Link) -> Result<(), EngineError> {
        (self.known, self.timing) = (Vec::new(), None);
        order(link, "clear_board")?;
        self.komi.as_ref().map_or(Ok(()), |komi| require(link, &format!("komi {komi}")))
    }

    fn choose(
        &mut self,
        link: &mut Link,
        position: &Position<AnyBoard>,
        request: Request<'_, AnyMove>,
    ) -> Answer {
        let mut steps = History::from(position.clone()).steps();
        if !steps.starts_with(&self.known) {
            self.new_game(link)?;
        }
        steps[self.known.len()..].iter().try_for_each(|step| self.send_step(link, step))?;
        let board = position.board();
        let player = board.next_player();
        self.send_limits(link, &request.limits, player)?;
        let time = time_allowed(&request.limits, player);
        let colour = gtp_colour(player);
        let (written, info) = if self.knows(GTP_GENMOVE_ANALYZE) {
            link.ask_to_think(&format!("{GTP_GENMOVE_ANALYZE} {colour} {ANALYSIS_CENTISECONDS}"), time, None);
            analysed_move(link)?
        } else {
            link.ask_to_think(&format!("genmove {colour}"), time, None);
            (success(link)?, String::new())
        };
        let analysis = if written.eq_ignore_ascii_case("resign") {
            Analysis::bare(Choice::Resign)
        } else {
            let point = gtp_vertex(&written, self.height).ok_or_else(|| link.unexpected(&written))?;
            steps.push(Step::Move(player, point));
            let analysis = stone_answer(board, point, &written)?;
            match winrate(&info, &written) {
                Some(winrate) => with_expected(analysis, winrate, None),
                None => analysis,
            }
        };
        self.known = steps;
        Ok(analysis)
    }
}

fn seconds(time: std::time::Duration) -> u128 {
    (milliseconds(time) / 1000).max(1)
}

/// Sends a setting without which the game cannot be played.
fn require(link: &mut Link, command: &str) -> Result<(), EngineError> {
    link.ask(command);
    let refused = |cause| EngineError::Unsupported(format!("the program refuses `{command}`: {cause}"));
    response(link, false)?.map(drop).map_err(refused)
}

/// Sends a command that must succeed.
fn order(link: &mut Link, command: &str) -> Result<(), EngineError> {
    link.ask(command);
    success(link).map(drop)
}

fn success(link: &mut Link) -> Result<String, EngineError> {
    response(link, false)?.map_err(|cause| link.unexpected(&format!("? {cause}")))
}

/// The text after `=`, or after `?`, up to the blank line.
fn response(link: &mut Link, allows_banner: bool) -> Result<Result<String, String>, EngineError> {
    let mut text = first_line(link, allows_banner)?;
    loop {
        let line = link.line()?;
        if line.trim().is_empty() {
            let body = text[1..].trim();
            return Ok(if text.starts_with('=') { Ok(body.into()) } else { Err(excerpt(body)) });
        }
        if text.len() > MAX_LINE_BYTES {
            return Err(EngineError::Protocol(format!("a response of more than {MAX_LINE_BYTES} bytes")));
        }
        text.extend(["\n", &line]);
    }
}

fn first_line(link: &mut Link, allows_banner: bool) -> Result<String, EngineError> {
    loop {
        let line = link.line()?;
        if line.strip_prefix(['=', '?']).is_some_and(|rest| !rest.starts_with(['=', '?'])) {
            return Ok(line);
        }
        if !(allows_banner || line.trim().is_empty() || line.starts_with('#')) {
            return Err(link.unexpected(&line));
        }
        link.skip(&line)?;
    }
}

/// The move of a response that streams its analysis, and the last line of that.
fn analysed_move(link: &mut Link) -> Result<(String, String), EngineError> {
    let first = first_line(link, false)?;
    let mut line = first.strip_prefix('=').ok_or_else(|| link.unexpected(&first))?.to_owned();
    let (mut written, mut info) = (None, String::new());
    loop {
        match split_word(&line) {
            ("info", _) => info = line,
            ("play", vertex) if written.is_none() => written = Some(vertex.to_owned()),
            _ => link.skip(&line)?,
        }
        line = link.line()?;
        if line.trim().is_empty() {
            return Ok((written.ok_or_else(|| link.unexpected("no move"))?, info));
        }
    }
}

/// What a line of analysis expects of the move `written`.
fn winrate(info: &str, written: &str) -> Option<f64> {
    let words: Vec<&str> = info.split_whitespace().collect();
    let about_move = words
        .split(|&word| word == "info")
        .find(|words| matches!(words, ["move", vertex, ..] if vertex.eq_ignore_ascii_case(written)))?;
    let figure = about_move.iter().skip_while(|&&word| word != "winrate").nth(1)?;
    Some(figure.parse::<f64>().ok()? / GTP_SURE_WIN)
}
