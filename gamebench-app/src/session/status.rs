//! What the frontends read from a session.

use std::time::{Duration, Instant};

use gamebench_core::engines::Line;
use gamebench_core::host::{AnyMove, Options};
use gamebench_core::rules::MAX_HEURISTIC;
use gamebench_core::{Appearance, Game, Player, Value, Variant};

use super::routes::places_of;
use super::schedule::Task;
use super::suite::OpenSuite;
use super::timeline::Timeline;
use super::{Scene, Seat, Session};
use crate::commands::analyse::cost_text;

/// Keeps small values from filling the graph of an even game.
const LEAST_GRAPH_SCALE: f64 = 20.0;

/// Live analysis in words.
pub struct Commentary {
    /// Who stands better and by how much, with the moves expected.
    pub lines: Vec<(String, Vec<AnyMove>)>,
    pub effort: String,
}

impl Session {
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    pub fn seat(&self, player: Player) -> &Seat {
        &self.seats[player.index()]
    }

    pub fn time(&self) -> Duration {
        self.time
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn shown_since(&self) -> Instant {
        self.shown_since
    }

    pub fn suite(&self) -> Option<&OpenSuite> {
        self.suite.as_ref()
    }

    pub fn hint(&self) -> Option<AnyMove> {
        self.findings.hint
    }

    /// The columns and rows of the hint's cells.
    pub fn hinted_places(&self) -> Vec<(usize, usize)> {
        self.hint().map(|mv| places_of(&self.scene.look, mv)).unwrap_or_default()
    }

    pub fn fault(&self) -> Option<&str> {
        self.findings.fault.as_deref()
    }

    pub(super) fn engine_to_move(&self) -> Option<Player> {
        self.scene.next.filter(|&next| !self.seat(next).is_person())
    }

    /// Whether an engine is choosing its move.
    pub fn is_thinking(&self) -> bool {
        matches!(self.task, Some(Task::Move(_)))
    }

    /// Whether it is the turn of an engine that waits to be told to go on.
    pub fn is_waiting(&self) -> bool {
        self.engine_to_move().is_some() && !self.is_thinking()
    }

    pub fn is_seeking_hint(&self) -> bool {
        self.findings.wants_hint
    }

    /// Whether the first look of an analysis is still under way.
    pub fn is_glancing(&self) -> bool {
        self.task == Some(Task::Glance)
    }

    pub fn is_analysing(&self) -> bool {
        self.is_analysing
    }

    pub fn can_play(&self) -> bool {
        self.check_turn().is_ok()
    }

    pub fn can_undo(&self) -> bool {
        self.undo_target().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.redo_target().is_some()
    }

    pub fn headline(&self) -> String {
        match self.task {
            Some(Task::Move(player)) => format!("{} is thinking…", self.scene.name(player)),
            _ => self.scene.headline(),
        }
    }

    /// A failure, the reason for the result, a hint and the game's notice: whichever there are.
    pub fn detail(&self) -> Option<String> {
        let look = &self.scene.look;
        let hint = self.hint().map(|mv| format!("Hint: {mv}"));
        let parts = [self.fault(), look.ending.as_deref(), hint.as_deref(), look.notice.as_deref()];
        parts.into_iter().flatten().map(String::from).reduce(|all, part| all + " · " + &part)
    }

    /// What the game says of a move at the place written `text`.
    pub fn move_report(&self, text: &str) -> Vec<String> {
        self.scene.next.and_then(|_| self.timeline.board().move_report(text)).unwrap_or_default()
    }

    pub fn commentary(&self) -> Option<Commentary> {
        let analysis = self.findings.analysis.as_ref().filter(|_| self.is_analysing)?;
        let next = self.scene.next?;
        let verdict = |line: &Line<AnyMove>| {
            let leader = self.scene.name(if line.value < 0 { next.opponent() } else { next });
            match line.win_in {
                Some(plies) => format!("{leader} wins in {}", plies.abs()),
                None if line.value == 0 => "Even".into(),
                None => format!("{leader} +{}", line.value.abs()),
            }
        };
        Some(Commentary {
            lines: analysis.lines.iter().map(|line| (verdict(line), line.moves.clone())).collect(),
            effort: format!("depth {}, {}", analysis.statistics.depth, cost_text(&analysis.statistics)),
        })
    }

    /// The value for `First` in each position of the game, from -1 (lost) to 1 (won). Heuristics share
    /// no unit, so estimates are scaled by their mean size.
    pub fn graph(&self) -> Vec<Option<f64>> {
        let values = || (0..=self.timeline.turns().len()).map(|count| self.timeline.notes(count).value);
        let sizes: Vec<f64> =
            values().flatten().map(Value::abs).filter(|&size| size <= MAX_HEURISTIC).map(f64::from).collect();
        let scale = LEAST_GRAPH_SCALE + 2.0 * sizes.iter().sum::<f64>() / sizes.len().max(1) as f64;
        let height = |value: Value| match value.abs() > MAX_HEURISTIC {
            true => f64::from(value.signum()),
            false => f64::from(value) / (f64::from(value.abs()) + scale),
        };
        values().map(|value| value.map(height)).collect()
    }
}
