//! The weights file as a tuning's memory.

use std::io::ErrorKind;
use std::path::PathBuf;

use gamebench_core::Weight;
use gamebench_records::output::Lock;
use serde::Serialize;
use toml::{Table, Value};

use super::{Step, Subject, Tuned, Tuner};
use crate::plan::difference;
use crate::{ArenaError, Budget, Rules, WeightsFile};

/// All that decides a tuning's course.
#[derive(Serialize)]
struct Settings<'a, M> {
    game: String,
    heuristic: &'a str,
    engine: String,
    seed: String,
    only: &'a [String],
    start: Vec<f64>,
    budget: Budget,
    rules: Rules,
    method: M,
}

/// The weights after a whole number of steps.
pub(super) struct Checkpoint {
    pub done: u32,
    planned: u32,
    resumed: u32,
    file: WeightsFile,
    settings: Table,
    path: Option<PathBuf>,
    _lock: Option<Lock>,
}

impl Checkpoint {
    /// Goes on from the tuner's file if it has one of this very tuning, or else begins.
    pub fn resume(
        tuner: &Tuner,
        subject: &Subject,
        method: impl Serialize,
        planned: u32,
    ) -> Result<Self, ArenaError> {
        let settings = Settings {
            game: tuner.game(),
            heuristic: &subject.heuristic,
            engine: tuner.engine.to_string(),
            // TOML's integers end at 2^63.
            seed: tuner.seed.to_string(),
            only: &tuner.only,
            start: subject.start.iter().map(|weight| weight.value).collect(),
            budget: tuner.limits.into(),
            rules: tuner.rules,
            method,
        };
        let settings = Table::try_from(settings).map_err(ArenaError::invalid)?;
        let file = WeightsFile {
            game: Some(tuner.game()),
            ..WeightsFile::new(&subject.heuristic, subject.start.clone())
        };
        let lock = |path: &PathBuf| {
            Lock::new(path).map_err(|cause| match cause.kind() {
                ErrorKind::WouldBlock => ArenaError::Locked(path.clone()),
                _ => ArenaError::io(path)(cause),
            })
        };
        let (path, _lock) = (tuner.out.clone(), tuner.out.as_ref().map(lock).transpose()?);
        let mut checkpoint = Self { done: 0, planned, resumed: 0, file, settings, path, _lock };
        match &tuner.out {
            // Reading a pipe or a device would wait for ever.
            Some(path) if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) => {
                let stored = WeightsFile::read(path)?;
                let refusal = |difference| ArenaError::DifferentExperiment { path: path.clone(), difference };
                checkpoint.adopt(stored).map_err(refusal)?;
            }
            // Written at once, so that a wrong path does not cost a step's work.
            _ => checkpoint.save()?,
        }
        Ok(checkpoint)
    }

    fn adopt(&mut self, stored: WeightsFile) -> Result<(), String> {
        let mut settings = stored.tuning.ok_or("no tuning wrote it")?;
        let done = settings.remove("steps_done").and_then(|done| done.try_into().ok());
        let names = |weights: &[Weight]| Vec::from_iter(weights.iter().map(|weight| weight.name.clone()));
        difference(&settings, &self.settings).map_or(Ok(()), Err)?;
        if names(&stored.weights) != names(self.weights()) {
            return Err("it has other weights".into());
        }
        self.done = done.ok_or("it does not say how many steps are done")?;
        (self.resumed, self.file.weights) = (self.done, stored.weights);
        Ok(())
    }

    fn save(&mut self) -> Result<(), ArenaError> {
        let mut tuning = Table::from_iter([("steps_done".into(), Value::from(self.done))]);
        tuning.extend(self.settings.clone());
        self.file.tuning = Some(tuning);
        self.path.as_ref().map_or(Ok(()), |path| self.file.write(path))
    }

    pub fn weights(&self) -> &[Weight] {
        &self.file.weights
    }

    pub fn is_finished(&self) -> bool {
        self.done >= self.planned
    }

    /// Records one more step.
    pub fn advance(
        &mut self,
        weights: Vec<Weight>,
        on_step: &mut dyn FnMut(&Step<'_>),
    ) -> Result<(), ArenaError> {
        (self.done, self.file.weights) = (self.done + 1, weights);
        self.save()?;
        on_step(&Step { done: self.done, planned: self.planned, weights: self.weights() });
        Ok(())
    }

    pub fn into_tuned(self, subject: Subject) -> Tuned {
        let (forfeits, quality, openings) = Default::default();
        let (is_finished, resumed_steps) = (self.is_finished(), self.resumed);
        Tuned {
            start: subject.start,
            weights: self.file.weights,
            resumed_steps,
            is_finished,
            forfeits,
            quality,
            openings,
        }
    }
}
