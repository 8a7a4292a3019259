//! What a manager's `INFO` lines have set.

use std::time::Duration;

use gamebench_core::engines::{AlphaBetaConfig, Clock};
use gamebench_core::host::Spec;
use gamebench_core::rules::MAX_PLY;
use gamebench_core::{EngineError, Limits};

use crate::server::host::{Host, with_margin};
use crate::vocabulary::{GOMOCUP_RULES, GOMOCUP_UNLIMITED, gomocup_rule, split_word};

#[derive(Default)]
pub struct Settings {
    turn: Option<Duration>,
    /// Zero is no limit.
    whole_game: Option<Duration>,
    left: Option<Duration>,
    depth: Option<u32>,
    nodes: Option<u64>,
    /// Why the rules asked for cannot be played. `INFO` has no answer, so this waits for a move request.
    pub refusal: Option<String>,
}

impl Settings {
    pub fn hear(&mut self, host: &mut Host, text: &str) {
        let (key, value) = split_word(text);
        let key = key.to_ascii_lowercase();
        if key == "game" || key == "rule" {
            let result = if key == "game" { set_game(host, value) } else { set_rule(host, value) };
            self.refusal = result.err().map(|error| error.to_string());
        }
        let Ok(number) = value.parse::<i64>() else { return };
        let count = number.max(0).unsigned_abs();
        let time = Duration::from_millis(count);
        match key.as_str() {
            "timeout_turn" => self.turn = Some(time),
            "timeout_match" => self.whole_game = Some(time),
            "time_left" => self.left = Some(if number < GOMOCUP_UNLIMITED { time } else { Duration::MAX }),
            "max_depth" => self.depth = (count > 0).then_some(count.min(MAX_PLY as u64) as u32),
            "max_node" => self.nodes = (count > 0).then_some(count),
            // With a number of threads that it cannot have, the engine plays as it is.
            "thread_num" => drop(host.set_engine_option("threads", value)),
            "max_memory" if count > 0 => limit_memory(host, count),
            _ => {}
        }
    }

    pub fn new_game(&mut self) {
        self.left = None;
    }

    /// Keeps the clock for a manager that sends no `time_left`.
    pub fn charge(&mut self, time: Duration) {
        self.left = self.clock().map(|left| left.saturating_sub(time)).or(self.left);
    }

    pub fn limits(&self) -> Limits {
        let clock =
            self.clock().map(|left| Clock { remaining: with_margin(left), increment: Duration::ZERO });
        let time = self.turn.map(|turn| with_margin(turn).max(Duration::from_millis(1)));
        Limits { time, depth: self.depth, nodes: self.nodes, clocks: clock.map(|clock| [clock; 2]) }
    }

    fn clock(&self) -> Option<Duration> {
        let is_timed = self.whole_game != Some(Duration::ZERO);
        self.left.or(self.whole_game).filter(|&left| is_timed && left != Duration::MAX)
    }
}

fn set_game(host: &mut Host, text: &str) -> Result<(), EngineError> {
    let spec = text.parse::<Spec>().map_err(|error| EngineError::Unsupported(error.to_string()))?;
    host.set_options(spec.options)
}

fn set_rule(host: &mut Host, text: &str) -> Result<(), EngineError> {
    let mask = match text.parse::<u32>() {
        // Managers send 0 when they have nothing to say, and no number means captures.
        Ok(0) if gomocup_rule(host.variant()).is_none() => return Ok(()),
        // Renju has "exactly five" in it already.
        Ok(5) => Some(4),
        other => other.ok(),
    };
    let unknown = || {
        EngineError::Unsupported(format!(
            "rule {text} is none of 0 (freestyle), 1 (exactly five) and 4 (renju)"
        ))
    };
    let (rules, _) = GOMOCUP_RULES.iter().find(|&&(_, rule)| Some(rule) == mask).ok_or_else(unknown)?;
    host.set_options(host.options_with(&[("rules", rules)]))
}

/// Half is for the table, and the rest for the program itself.
fn limit_memory(host: &mut Host, bytes: u64) {
    let most = (bytes >> 21).max(1);
    let now = host.engine_option("table-mb").and_then(|size| size.parse().ok());
    let size = most.min(now.unwrap_or(AlphaBetaConfig::default().table_mb as u64));
    let _ = host.set_engine_option("table-mb", &size.to_string());
}
