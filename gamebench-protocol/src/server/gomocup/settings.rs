//! What a manager's `INFO` lines have set.

use std::time::Duration;

use gamebench_core::Limits;
use gamebench_core::engines::{AlphaBetaConfig, Clock};
use gamebench_core::host::Spec;
use gamebench_core::rules::MAX_PLY;

use super::Fallible;
use crate::Protocol;
use crate::server::host::{Host, with_margin};
use crate::vocabulary::{GOMOCUP_UNLIMITED, gomocup_rule, split_word};

/// The bit of `INFO rule` for a game that goes on after a five.
const CONTINUOUS: u32 = 2;

#[derive(Default)]
pub struct Settings {
    turn: Option<Duration>,
    /// Zero is no limit.
    whole_game: Option<Duration>,
    left: Option<Duration>,
    /// Whether `left` has come since our last move, and so is meant for the next.
    is_left_new: bool,
    increment: Duration,
    depth: Option<u32>,
    nodes: Option<u64>,
    most_table_mb: Option<u64>,
    /// Managers that follow Piskvork send `game_type`, and then `rule` as a bit mask. To Yixin-Board and
    /// its like, the rules are a plain number.
    is_rule_a_mask: bool,
    pub shows_detail: bool,
    /// Why the rules asked for cannot be played. `INFO` has no answer, so this waits for a move request.
    pub refusal: Option<String>,
}

impl Settings {
    pub fn hear(&mut self, host: &mut Host, text: &str) {
        let (key, value) = split_word(text);
        let key = key.to_ascii_lowercase();
        if key == "game" || key == "rule" {
            let result = if key == "game" { set_game(host, value) } else { self.set_rule(host, value) };
            self.refusal = result.err().map(|error| error.to_string());
        }
        let Ok(number) = value.parse::<i64>() else { return };
        let count = number.max(0).unsigned_abs();
        let time = Duration::from_millis(count);
        match key.as_str() {
            "timeout_turn" => self.turn = Some(time),
            "timeout_match" => self.whole_game = Some(time),
            "time_left" => {
                self.left = Some(if number < GOMOCUP_UNLIMITED { time } else { Duration::MAX });
                self.is_left_new = true;
            }
            "time_increment" => self.increment = time,
            "max_depth" => self.depth = (count > 0).then_some(count.min(MAX_PLY as u64) as u32),
            "max_node" => self.nodes = (count > 0).then_some(count),
            // With a number of threads that it cannot have, the engine plays as it is.
            "thread_num" => drop(host.set_engine_option("threads", value)),
            "max_memory" if count > 0 => {
                // Half is for the table, and the rest for the program itself.
                self.most_table_mb = Some(count >> 21);
                let now = host.engine_option("table-mb").and_then(|size| size.parse().ok());
                self.resize_table(host, now.unwrap_or(AlphaBetaConfig::default().table_mb as u64));
            }
            "hash_size" if count > 0 => self.resize_table(host, count >> 10),
            "game_type" => self.is_rule_a_mask = true,
            "show_detail" => self.shows_detail = count > 0,
            _ => {}
        }
    }

    /// Yixin-Board sends the clock and then `START`, before every move.
    pub fn new_game(&mut self) {
        self.left = self.left.filter(|_| self.is_left_new);
    }

    /// Keeps the clock for a manager that sends no `time_left`.
    pub fn charge(&mut self, time: Duration) {
        self.left = self.clock().map(|left| left.saturating_sub(time)).or(self.left);
        self.is_left_new = false;
    }

    pub fn limits(&self) -> Limits {
        let clock =
            self.clock().map(|left| Clock { remaining: with_margin(left), increment: self.increment });
        let time = self.turn.map(|turn| with_margin(turn).max(Duration::from_millis(1)));
        Limits { time, depth: self.depth, nodes: self.nodes, clocks: clock.map(|clock| [clock; 2]) }
    }

    fn clock(&self) -> Option<Duration> {
        let is_timed = self.whole_game != Some(Duration::ZERO);
        self.left.or(self.whole_game).filter(|&left| is_timed && left != Duration::MAX)
    }

    fn resize_table(&self, host: &mut Host, megabytes: u64) {
        let size = megabytes.min(self.most_table_mb.unwrap_or(u64::MAX)).max(1);
        let _ = host.set_engine_option("table-mb", &size.to_string());
    }

    fn set_rule(&self, host: &mut Host, text: &str) -> Fallible<()> {
        let number = text.parse::<u32>().map_err(|_| format!("rule `{text}` is not a number"))?;
        // Managers send 0 when they have nothing to say, so it leaves rules that have no number.
        if number == 0 && gomocup_rule(host.variant()).is_none() {
            return Ok(());
        }
        if self.is_rule_a_mask && number & CONTINUOUS != 0 {
            return Err(format!("rule {number} is a continuous game, which is not supported").into());
        }
        let changes = host.meaning_of(Protocol::Gomocup, &number.to_string());
        let changes = changes.ok_or_else(|| format!("rule {number} is not supported"))?;
        Ok(host.set_options(host.options_with(&changes.iter().collect::<Vec<_>>()))?)
    }
}

fn set_game(host: &mut Host, text: &str) -> Fallible<()> {
    Ok(host.set_options(text.parse::<Spec>()?.options)?)
}
