//! What the frontends read from a session.

use std::time::Duration;

use gamebench_core::engines::Line;
use gamebench_core::host::{AnyMove, Options};
use gamebench_core::{Appearance, Game, Player, Variant};

use super::appraisal::{self, Mistake, Stage};
use super::routes::places_of;
use super::schedule::Task;
use super::suite::OpenSuite;
use super::timeline::Timeline;
use super::{Scene, Seat, Session};
use crate::text::cost_text;

/// Live analysis in words.
pub struct Commentary {
    /// Who has the better chances, with the moves expected.
    pub lines: Vec<(String, Vec<AnyMove>)>,
    /// The depth, the nodes and the time.
    pub effort: String,
}

impl Session {
    /// The games on offer.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The options that a person last chose for `game`.
    pub(crate) fn chosen_options(&self, game: &Game) -> Options {
        self.chosen.get(game.name()).cloned().unwrap_or_default()
    }

    /// The game in hand, with its settings.
    pub fn variant(&self) -> &Variant {
        &self.timeline.record().variant
    }

    /// Who plays a side.
    pub fn seat(&self, player: Player) -> &Seat {
        &self.seats[player.index()]
    }

    /// The thinking time.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The moves.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The position shown.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// How long this position has been shown.
    pub fn shown_for(&self) -> Duration {
        self.host.now().saturating_sub(self.shown)
    }

    /// Differs whenever another position has been shown, so that a message can end with its cause.
    pub fn visit(&self) -> u64 {
        self.visit
    }

    /// News that has not been told, such as what was opened.
    pub fn take_message(&mut self) -> Option<String> {
        self.message.take()
    }

    /// How to play, a sentence or two on each line.
    pub fn rules_text(&self) -> Option<String> {
        self.variant().start().rules_text()
    }

    pub(crate) fn suite(&self) -> Option<&OpenSuite> {
        self.suite.as_ref()
    }

    /// The move that has been suggested.
    pub fn hint(&self) -> Option<AnyMove> {
        self.findings.hint
    }

    /// The columns and rows of the hint's cells.
    pub fn hinted_places(&self) -> Vec<(usize, usize)> {
        self.hint().map(|mv| places_of(&self.scene.look, mv)).unwrap_or_default()
    }

    /// How an engine has failed in this position.
    pub fn fault(&self) -> Option<&str> {
        self.findings.fault.as_deref()
    }

    pub(super) fn engine_to_move(&self) -> Option<Player> {
        self.scene.next.filter(|&next| !self.seat(next).is_person() && !self.scene.is_roll_due)
    }

    /// Whether an engine is choosing its move.
    pub fn is_thinking(&self) -> bool {
        matches!(self.task, Some(Task::Move(_)))
    }

    /// Whether an engine, or the dice, wait to be told to go on.
    pub fn is_waiting(&self) -> bool {
        self.scene.is_roll_due || (self.engine_to_move().is_some() && !self.is_thinking())
    }

    /// Whether a hint is on its way.
    pub fn is_seeking_hint(&self) -> bool {
        self.findings.wants_hint
    }

    /// Whether the first look of an analysis is still under way.
    pub fn is_glancing(&self) -> bool {
        self.task == Some(Task::Glance)
    }

    /// Whether live analysis is on.
    pub fn is_analysing(&self) -> bool {
        self.is_analysing
    }

    /// Whether a person may move now.
    pub fn can_play(&self) -> bool {
        self.check_turn().is_ok()
    }

    /// Where the position shown is in the tree, unless it is the end of the main line.
    pub fn whereabouts(&self) -> Option<String> {
        let timeline = &self.timeline;
        let [shown, all] = [timeline.cursor(), timeline.end()].map(|count| timeline.move_count(count));
        let line = if timeline.is_on_main_line() { "" } else { " in a variation" };
        match self.is_reviewing {
            true if shown == 0 => Some(format!("Reviewing the start{line}")),
            true => Some(format!("Reviewing move {shown} of {all}{line}")),
            false => (!timeline.is_on_main_line()).then(|| "In a variation".into()),
        }
    }

    pub(crate) fn is_reviewing(&self) -> bool {
        self.is_reviewing
    }

    /// Who is thinking or to move, or who has won.
    pub fn headline(&self) -> String {
        match self.task {
            Some(Task::Move(player)) => format!("{} is thinking…", self.scene.name(player)),
            _ => self.scene.headline(),
        }
    }

    /// Failures, the reason for the result, news, a hint and the game's notice: whichever there are.
    pub fn detail(&self) -> Option<String> {
        let look = &self.scene.look;
        let hint = self.hint().map(|mv| format!("Hint: {mv}"));
        let parts = [&self.findings.fault, &self.warning, &look.ending, &self.message, &hint, &look.notice];
        parts.into_iter().flatten().cloned().reduce(|all, part| all + " · " + &part)
    }

    /// What the game says of a move at the place written `text`.
    pub fn move_report(&self, text: &str) -> Vec<String> {
        self.scene.next.and_then(|_| self.timeline.board().move_report(text)).unwrap_or_default()
    }

    /// What live analysis has found.
    pub fn commentary(&self) -> Option<Commentary> {
        let analysis = self.findings.analysis.as_ref().filter(|_| self.is_analysing)?;
        let next = self.scene.next?;
        let verdict = |line: &Line<AnyMove>| {
            let is_ahead = line.win_in.map_or(line.expected >= 0.5, |plies| plies > 0);
            let leader = self.scene.name(if is_ahead { next } else { next.opponent() });
            match line.win_in {
                Some(plies) => format!("{leader} wins in {}", plies.abs()),
                // Only a proof is certain.
                None => format!("{leader} {}", percent(line.expected.max(1.0 - line.expected).min(0.99))),
            }
        };
        Some(Commentary {
            lines: analysis.lines.iter().map(|line| (verdict(line), line.moves.clone())).collect(),
            effort: format!("depth {}, {}", analysis.statistics.depth, cost_text(&analysis.statistics)),
        })
    }

    /// The result that `First` can expect in each position of the line, from 0 to 1.
    pub fn graph(&self) -> Vec<Option<f64>> {
        appraisal::outlooks(&self.stages()).into_iter().map(|outlook| Some(outlook?.first)).collect()
    }

    /// For each turn of the line, what was wrong with it.
    pub fn mistakes(&self) -> Vec<Option<Mistake>> {
        appraisal::mistakes(&self.stages())
    }

    /// Whether the search for mistakes is under way.
    pub fn is_seeking_mistakes(&self) -> bool {
        self.is_seeking_mistakes
    }

    /// How far the search for mistakes has come, or what it has found.
    pub fn review_text(&self) -> Option<String> {
        let stages = self.stages();
        let done = stages.iter().filter(|stage| stage.is_thorough()).count();
        if self.is_seeking_mistakes {
            return Some(format!("Looking for mistakes: {done} of {} positions", stages.len()));
        }
        let mistakes = appraisal::mistakes(&stages);
        let found = Player::BOTH.map(|player| {
            let movers =
                self.timeline.turns().zip(&mistakes).filter_map(|(turn, it)| it.as_ref().and(turn.mover));
            format!("{} {}", self.scene.name(player), movers.filter(|&mover| mover == player).count())
        });
        (done == stages.len() && done > 1).then(|| format!("Mistakes: {}", found.join(", ")))
    }

    fn stages(&self) -> Vec<Stage<'_>> {
        let stage = |count| Stage {
            appraisal: self.timeline.notes(count).and_then(|notes| notes.appraisal.as_ref()),
            is_roll_due: self.timeline.is_roll_due(count),
            played: self.timeline.turn_before(count + 1).and_then(|turn| Some((turn.mover?, turn.text))),
        };
        (0..=self.timeline.end()).map(stage).collect()
    }
}

impl Mistake {
    /// Such as "better was 4 (62% against 8%)".
    pub fn advice(&self) -> String {
        let [with_better, as_played] = self.chances.map(percent);
        format!("better was {} ({with_better} against {as_played})", self.better)
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
