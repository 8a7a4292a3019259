//! What the engines work on next, and what becomes of their answers.

use std::time::Duration;

use gamebench_core::host::AnyMove;
use gamebench_core::rules::WIN;
use gamebench_core::{Analysis, AnyBoard, Board, Choice, Limits, Outcome, Player, Position};

use super::thinker::{Job, News, Report};
use super::timeline::{Event, Turn};
use super::{Scene, Session};

/// The lines of live analysis.
const LINES: usize = 3;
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
    Suite,
    /// The value after this many turns.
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
    /// Takes in what the thinking thread has sent. Returns whether it was still of use.
    pub fn hear(&mut self, report: Report) -> bool {
        let (Some(task), Some(news)) = (self.task, self.thinker.news(report)) else { return false };
        match news {
            News::Progress(analysis) => {
                self.note(task, analysis);
                return true;
            }
            News::Attempt(attempt) => {
                self.suite.iter_mut().for_each(|suite| suite.attempts.push(attempt.clone()));
                return true;
            }
            News::Answer(analysis, time) => self.conclude(task, analysis, time),
            News::SuiteDone => self.stop_suite(),
            News::Failed(cause) => {
                self.findings.fault = Some(format!("The engine failed: {cause}"));
                (self.is_held, self.is_analysing, self.findings.wants_hint) = (true, false, false);
                self.stop_suite();
            }
        }
        self.task = None;
        self.schedule();
        true
    }

    /// Makes the thinking thread work on the most urgent task.
    pub(super) fn schedule(&mut self) {
        let task = self.most_urgent();
        if task != self.task {
            self.task = task;
            match task.and_then(|task| self.job(task)) {
                Some(job) => self.thinker.start(job),
                None => self.thinker.cancel(),
            }
        }
    }

    /// Drops the search that is running, because its position or its engine has changed.
    pub(super) fn interrupt(&mut self) {
        if self.task.take_if(|task| *task != Task::Suite).is_some() {
            self.thinker.cancel();
        }
    }

    fn most_urgent(&mut self) -> Option<Task> {
        let is_open = self.scene.next.is_some();
        let urgent = [
            self.engine_to_move().filter(|_| !self.is_held && self.timeline.is_at_end()).map(Task::Move),
            self.findings.wants_hint.then_some(Task::Hint),
            (self.is_analysing && is_open && !self.findings.has_glanced).then_some(Task::Glance),
            self.suite.as_ref().is_some_and(|suite| suite.is_running).then_some(Task::Suite),
        ];
        match urgent.into_iter().flatten().next() {
            None if self.is_analysing => {
                let study = (is_open && !self.findings.has_studied).then_some(Task::Study);
                self.gap_in_graph().map(Task::Graph).or(study)
            }
            task => task,
        }
    }

    /// The first position without a value. A finished one gets its value here.
    fn gap_in_graph(&mut self) -> Option<usize> {
        for count in 0..=self.timeline.turns().len() {
            if self.timeline.notes(count).value.is_none() {
                self.timeline.notes_mut(count).value = match Scene::new(&self.timeline, count).outcome {
                    Some(Outcome::Win(winner)) => Some(WIN * winner.sign()),
                    Some(Outcome::Draw) => Some(0),
                    None => return Some(count),
                };
            }
        }
        None
    }

    fn job(&self, task: Task) -> Option<Job> {
        let shown = || self.timeline.position().clone();
        let analyse = |position: Position<AnyBoard>, time, lines| {
            let (engine, limits) = (self.analyst.clone(), Limits::time(time));
            Job::Search { engine, position, limits, lines, pace: Duration::ZERO }
        };
        Some(match task {
            Task::Move(player) => {
                let (limits, lines) = self.seats[player.index()].search(self.time);
                let engine = self.engines[player.index()].clone()?;
                Job::Search { engine, position: shown(), limits, lines, pace: self.pace }
            }
            Task::Hint => analyse(shown(), self.time, 1),
            Task::Suite => {
                let (suite, limits) = (self.suite.as_ref()?.unattempted(), Limits::time(self.time));
                Job::Suite { variant: self.variant.clone(), suite, limits }
            }
            Task::Glance => analyse(shown(), GLANCE, LINES),
            Task::Graph(count) => analyse(self.timeline.position_after(count), GRAPH_POINT, 1),
            Task::Study => analyse(shown(), STUDY, LINES),
        })
    }

    fn note(&mut self, task: Task, analysis: Analysis<AnyMove>) {
        let new = analysis.statistics;
        let is_surpassed =
            |old: &Analysis<AnyMove>| old.statistics.nodes <= new.nodes || old.statistics.depth < new.depth;
        let is_worth_showing = match task {
            Task::Move(_) | Task::Glance => true,
            Task::Study => self.findings.analysis.as_ref().is_none_or(is_surpassed),
            Task::Hint | Task::Suite | Task::Graph(_) => false,
        };
        if !is_worth_showing {
            return;
        }
        if !matches!(task, Task::Move(player) if !self.seats[player.index()].is_full()) {
            let (count, sign) = (self.timeline.cursor(), self.timeline.board().next_player().sign());
            self.timeline.notes_mut(count).value = analysis.value().map(|value| value * sign);
        }
        self.findings.analysis = Some(analysis);
    }

    fn conclude(&mut self, task: Task, analysis: Analysis<AnyMove>, time: Duration) {
        self.note(task, analysis.clone());
        match task {
            Task::Move(player) => {
                let event = match self.seats[player.index()].choose(&analysis, &mut self.rng) {
                    Choice::Play(mv) => Event::Move(mv),
                    Choice::Resign => Event::Resignation,
                };
                self.timeline.push(Turn::new(event, player, Some(time)));
                self.arrive();
            }
            Task::Hint => (self.findings.hint, self.findings.wants_hint) = (analysis.best_move(), false),
            Task::Glance => self.findings.has_glanced = true,
            Task::Graph(count) => {
                let sign = self.timeline.position_after(count).board().next_player().sign();
                self.timeline.notes_mut(count).value = Some(analysis.value().unwrap_or(0) * sign);
            }
            Task::Study => self.findings.has_studied = true,
            Task::Suite => {}
        }
    }
}
