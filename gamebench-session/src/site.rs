//! A page's session in its worker, with no server. The other side is `web/site/worker.js` in `gamebench-app`.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use gamebench_core::Game;
pub use wasm_bindgen;
use wasm_bindgen::prelude::*;

use crate::error::Error;
use crate::page::{Answer, Page};
use crate::{GameId, Host, Job, Opening, Report, Session, Shelf};

/// A worker hears nothing while it searches, so this is the longest that a click waits.
const SLICE: Duration = Duration::from_millis(20);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = shelf)]
    fn ids() -> Vec<u64>;
    #[wasm_bindgen(js_namespace = shelf)]
    fn get(id: u64) -> Option<String>;
    /// Returns why the browser keeps nothing, if it does not. No text deletes the game.
    #[wasm_bindgen(js_namespace = shelf)]
    fn put(id: u64, text: Option<&str>) -> Option<String>;
}

fn clock() -> Duration {
    Duration::from_millis(now() as u64)
}

struct Worker(Sender<Job>);

impl Host for Worker {
    fn now(&self) -> Duration {
        clock()
    }

    fn assign(&mut self, job: Job) {
        // The site has the receiver for as long as the session.
        let _ = self.0.send(job);
    }
}

struct Database;

impl Shelf for Database {
    fn ids(&self) -> Vec<GameId> {
        ids()
    }

    fn get(&self, id: GameId) -> Option<String> {
        get(id)
    }

    fn put(&mut self, id: GameId, text: &str) -> io::Result<()> {
        put(id, Some(text)).map_or(Ok(()), |cause| Err(io::Error::other(cause)))
    }

    fn remove(&mut self, id: GameId) -> io::Result<()> {
        put(id, None).map_or(Ok(()), |cause| Err(io::Error::other(cause)))
    }
}

struct Running {
    job: Job,
    started: Duration,
    answer: Option<Report>,
}

/// What the worker holds.
#[wasm_bindgen]
pub struct Site {
    page: Page,
    jobs: Receiver<Job>,
    running: Option<Running>,
}

impl Site {
    /// Goes on with the last game played, or else begins the first of `games`.
    pub fn new(games: &[Game]) -> Result<Self, Error> {
        let game = games.first().ok_or_else(|| Error::input("the site has no game"))?;
        let opening = Opening { shelf: Some(Box::new(Database)), ..Opening::new(game, Default::default())? };
        let (sender, jobs) = mpsc::channel();
        let mut session = Session::new(games, opening, Worker(sender))?;
        session.reopen_latest(false);
        Ok(Self { page: Page::new(session), jobs, running: None })
    }
}

#[wasm_bindgen]
impl Site {
    /// The text of the answer and, if it is a file, its name.
    pub fn ask(&mut self, path: &str, body: Option<Vec<u8>>) -> Result<Vec<String>, String> {
        let answer = match body {
            Some(body) => self.page.post(path, &body),
            None => self.page.get(path),
        };
        Ok(match answer.map_err(|error| error.to_string())? {
            Answer::Json(value) => vec![value.to_string()],
            Answer::Text(text) => vec![text],
            Answer::File { name, text } => vec![text, name],
        })
    }

    /// As [`Page::revision`].
    pub fn revision(&self) -> f64 {
        self.page.revision() as f64
    }

    /// Searches for one slice. Returns the milliseconds until the next call, unless there is nothing to do.
    pub fn work(&mut self) -> Option<u32> {
        if let Some(job) = self.jobs.try_iter().last() {
            self.running = Some(Running { job, started: clock(), answer: None });
        }
        let mut running = self.running.take().filter(|running| !running.job.is_cancelled())?;
        if running.answer.is_none() {
            running.answer = running.job.run_slice(SLICE, &mut |report| self.page.hear(report));
        }
        let rest = (running.started + running.job.pace).saturating_sub(clock());
        if let Some(answer) = running.answer.take_if(|_| rest.is_zero()) {
            self.page.hear(answer);
            return Some(0);
        }
        let wait = if running.answer.is_some() { rest.as_millis() as u32 } else { 0 };
        self.running = Some(running);
        Some(wait)
    }
}
