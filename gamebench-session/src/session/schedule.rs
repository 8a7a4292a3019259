//! What the engines work on next, and what becomes of their answers.

use std::time::Duration;

use gamebench_core::host::AnyMove;
use gamebench_core::{Analysis, Board, Choice, Limits, Mark, Player};

use super::appraisal::Appraisal;
use super::{Hold, Session, seat, shared};
use crate::host::{Job, News, Report};

/// The lines of live analysis.
const LINES: usize = 3;
/// The best move, and the best other one in case that was played.
const APPRAISED_LINES: usize = 2;
/// A move that a roll follows has no value but that of its own line.
const APPRAISED_LINES_WITH_DICE: usize = 8;
/// How many times slower an engine answers a line that is about to win, so that its notice can be read.
const SUSPENSE: u32 = 10;
/// The same for a roll.
const DICE_SUSPENSE: u32 = 2;
/// A first look at the position shown, before the graph is filled in.
const GLANCE: Duration = Duration::from_millis(300);
const GRAPH_POINT: Duration = Duration::from_millis(50);
/// Analysis ends after this, so that a forgotten window does not keep a core busy.
const STUDY: Duration = Duration::from_secs(30);

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Move(Player),
    Hint,
    Glance,
    /// The suite's case with this index.
    Suite(usize),
    /// A thorough look at the position after this many turns.
    Review(usize),
    /// A quick one.
    Graph(usize),
    Study,
}

/// What has been found out about the position shown.
#[derive(Debug, Default)]
pub struct Findings {
    pub analysis: Option<Analysis<AnyMove>>,
    pub hint: Option<AnyMove>,
    pub wants_hint: bool,
    pub fault: Option<String>,
    has_glanced: bool,
    has_studied: bool,
}

impl Session {
    /// Takes in the news of a job. Returns whether it was still of use.
    pub fn hear(&mut self, report: Report) -> bool {
        let Some(task) = self.task.filter(|_| !report.stop.is_stopped()) else { return false };
        match report.news {
            News::Progress(analysis) => {
                self.note(task, analysis);
                return true;
            }
            News::Answer(analysis) => self.conclude(task, analysis),
            News::Failed(cause) => self.fail(&cause),
        }
        self.task = None;
        self.schedule();
        true
    }

    pub(super) fn fail(&mut self, cause: &str) {
        self.findings.fault = Some(format!("The engine failed: {cause}"));
        (self.hold, self.findings.wants_hint) = (Hold::UntilMove, false);
        (self.is_analysing, self.is_seeking_mistakes) = (false, false);
        self.stop_suite();
    }

    /// Makes the host work on the most urgent task.
    pub(super) fn schedule(&mut self) {
        if self.roll_dice() {
            self.keep_if_kept();
        }
        let task = self.most_urgent();
        if task != self.task {
            self.task = task;
            std::mem::take(&mut self.stop).stop();
            if let Some(job) = task.and_then(|task| self.job(task)) {
                self.host.assign(job);
            }
        }
    }

    /// Drops the search that is running, because its position or its engine has changed.
    pub(super) fn interrupt(&mut self) {
        if self.task.take_if(|task| !matches!(task, Task::Suite(_))).is_some() {
            std::mem::take(&mut self.stop).stop();
        }
    }

    fn most_urgent(&mut self) -> Option<Task> {
        let is_open = self.scene.next.is_some() && !self.scene.is_roll_due;
        let urgent = [
            self.engine_to_move().filter(|_| self.hold == Hold::No && !self.is_reviewing).map(Task::Move),
            self.findings.wants_hint.then_some(Task::Hint),
            (self.is_analysing && is_open && !self.findings.has_glanced).then_some(Task::Glance),
            self.suite
                .as_ref()
                .filter(|suite| suite.is_running)
                .map(|suite| Task::Suite(suite.attempts.len())),
        ];
        if let Some(task) = urgent.into_iter().flatten().next() {
            return Some(task);
        }
        if self.is_seeking_mistakes {
            match self.last_gap(|appraisal| appraisal.is_thorough) {
                Some(count) => return Some(Task::Review(count)),
                None => self.is_seeking_mistakes = false,
            }
        }
        if !self.is_analysing {
            return None;
        }
        let study = (is_open && !self.findings.has_studied).then_some(Task::Study);
        self.last_gap(|_| true).map(Task::Graph).or(study)
    }

    /// The last position that is yet to be searched. Going backwards, the engine's table carries what it
    /// has proven to the positions before. One that cannot be searched is appraised here.
    fn last_gap(&mut self, is_enough: fn(&Appraisal) -> bool) -> Option<usize> {
        for count in (0..=self.timeline.end()).rev() {
            if self.timeline.notes(count).and_then(|notes| notes.appraisal.as_ref()).is_some_and(is_enough) {
                continue;
            }
            // A resignation says nothing of the position.
            let outcome = self.timeline.peek(count, |record| record.board().outcome());
            let outcome = outcome.filter(|_| !self.timeline.is_roll_due(count));
            self.timeline.notes_mut(count).appraisal = Some(match outcome {
                Some(None) => return Some(count),
                Some(Some(outcome)) => Appraisal::of_end(outcome),
                None => Appraisal::default().thorough(),
            });
        }
        None
    }

    fn job(&mut self, task: Task) -> Option<Job> {
        let count =
            if let Task::Review(count) | Task::Graph(count) = task { count } else { self.timeline.cursor() };
        let position = self.timeline.peek(count, |record| record.position().clone())?;
        let job = Job::new(self.analyst.clone(), position, Limits::time(self.time), &self.stop);
        let has_dice = self.variant().has_chance();
        let appraised = if has_dice { APPRAISED_LINES_WITH_DICE } else { APPRAISED_LINES };
        let (time, lines) = match task {
            Task::Move(player) => {
                let limits = self.seats[player.index()].limits(self.variant(), self.time);
                let engine = self.engines[player.index()].clone()?;
                let pace = match self.scene.has_mark(&Mark::Pending) {
                    true => self.pace * SUSPENSE,
                    false if has_dice => self.pace * DICE_SUSPENSE,
                    false => self.pace,
                };
                return Some(Job { engine, limits, pace, ..job });
            }
            Task::Suite(index) => {
                let (suite, variant) = (self.suite.as_mut()?, &self.timeline.record().variant);
                suite.settled = None;
                let engine = shared(seat::own_engine(variant).ok()?, &mut self.rng);
                return Some(Job { engine, position: suite.position(index, variant).ok()?, ..job });
            }
            Task::Hint => (self.time, 1),
            Task::Glance => (GLANCE, LINES),
            Task::Review(_) => (self.time, appraised),
            Task::Graph(_) => (GRAPH_POINT, appraised),
            Task::Study => (STUDY, LINES),
        };
        Some(Job { limits: Limits::time(time), lines, ..job })
    }

    fn note(&mut self, task: Task, analysis: Analysis<AnyMove>) {
        let new = analysis.statistics;
        let is_surpassed =
            |old: &Analysis<AnyMove>| old.statistics.nodes <= new.nodes || old.statistics.depth < new.depth;
        match task {
            Task::Move(_) => {}
            Task::Study if !self.findings.analysis.as_ref().is_none_or(is_surpassed) => return,
            Task::Glance | Task::Study => self.appraise(self.timeline.cursor(), &analysis, false),
            Task::Suite(_) => return self.suite.iter_mut().for_each(|suite| suite.note(&analysis)),
            Task::Hint | Task::Review(_) | Task::Graph(_) => return,
        }
        self.findings.analysis = Some(analysis);
    }

    fn appraise(&mut self, count: usize, analysis: &Analysis<AnyMove>, is_thorough: bool) {
        let mover = self.timeline.peek(count, |record| record.board().next_player()).unwrap_or_default();
        let found = Appraisal::of_search(analysis, mover);
        let known = self.timeline.notes_mut(count).appraisal.get_or_insert_default();
        known.update(if is_thorough { found.thorough() } else { found });
    }

    fn conclude(&mut self, task: Task, analysis: Analysis<AnyMove>) {
        self.note(task, analysis.clone());
        match task {
            Task::Move(player) => self.move_for(player, &analysis),
            Task::Hint => (self.findings.hint, self.findings.wants_hint) = (analysis.best_move(), false),
            Task::Glance => self.findings.has_glanced = true,
            Task::Review(count) => self.appraise(count, &analysis, true),
            Task::Graph(count) => self.appraise(count, &analysis, false),
            Task::Study => self.findings.has_studied = true,
            Task::Suite(_) => self.suite.iter_mut().for_each(|suite| suite.conclude(&analysis)),
        }
    }

    fn move_for(&mut self, player: Player, analysis: &Analysis<AnyMove>) {
        let (seat, time) = (&self.seats[player.index()], analysis.statistics.elapsed);
        let is_at_end = self.timeline.cursor() == self.timeline.end();
        let played = match (analysis.choice, analysis.best_move()) {
            (Choice::Play(mv), _) => self.timeline.play(mv, time, Some(seat.to_string())),
            // A resignation here would cut off the moves that follow.
            (Choice::Resign, Some(mv)) if !is_at_end => self.timeline.play(mv, time, Some(seat.to_string())),
            (Choice::Resign, _) => {
                self.timeline.resign(player);
                Ok(())
            }
        };
        match played {
            Ok(()) => self.play_on(),
            Err(error) => self.fail(&error.to_string()),
        }
    }
}
