//! Answers the requests of the browser's page, whether they come over HTTP or from the page's own worker.

mod menu;
mod view;

use gamebench_core::Game;
use gamebench_records::{MAX_BYTES, Record};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::{GameChoice, Report, Session};

const MAX_COMMAND_BYTES: usize = 16 << 10;
/// Every position of a suite is part of every view.
const MAX_SUITE_BYTES: usize = 1 << 20;

/// A session, and a number that rises with each change to it.
pub struct Page {
    session: Session,
    revision: u64,
}

/// What a request gets.
#[derive(Debug)]
pub enum Answer {
    /// Data for the page's code.
    Json(Value),
    /// Text for a person.
    Text(String),
    /// A file to download.
    File {
        /// The name to offer.
        name: String,
        /// Its content.
        text: String,
    },
}

impl Page {
    /// The page of `session`.
    pub fn new(session: Session) -> Self {
        Self { session, revision: 1 }
    }

    /// Rises whenever the page must be drawn again.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// As [`Session::hear`].
    pub fn hear(&mut self, report: Report) {
        self.revision += u64::from(self.session.hear(report));
    }

    /// Changes the session, and answers with the new revision.
    ///
    /// # Errors
    ///
    /// Those of `change`.
    pub fn change(&mut self, change: impl FnOnce(&mut Session) -> Result<()>) -> Result<Answer> {
        change(&mut self.session)?;
        self.revision += 1;
        Ok(Answer::Json(self.revision.into()))
    }

    /// Answers a request without a body, which changes nothing.
    ///
    /// # Errors
    ///
    /// If there is no such `path`, or nothing to give.
    pub fn get(&self, path: &str) -> Result<Answer> {
        let session = &self.session;
        Ok(match path {
            "menu" => Answer::Json(menu::menu(session)),
            "view" => Answer::Json(view::view(session, self.revision)),
            "earlier" => Answer::Json(menu::earlier_games(session)),
            "moves" => Answer::Text(session.moves_text()?),
            "record" => {
                let file = session.saved_file();
                let name = format!("{}.{}", session.variant().spec().name, file.extension);
                Answer::File { name, text: file.text }
            }
            _ => return Err(unknown()),
        })
    }

    /// Answers a request with a body.
    ///
    /// # Errors
    ///
    /// If there is no such `path`, the body is too large or malformed, or the session refuses.
    pub fn post(&mut self, path: &str, body: &[u8]) -> Result<Answer> {
        if body.len() > max_bytes(path) {
            return Err(too_large(path));
        }
        match path {
            "command" => self.change(|session| session.apply(parse(body)?)),
            "record" => self.change(|session| session.open(&Record::parse(body).map_err(Error::input)?)),
            "variant" => {
                let choice: GameChoice = parse(body)?;
                let game = Game::find(self.session.games(), &choice.game)?;
                menu::preview(game, &choice.options()).map(Answer::Json)
            }
            "report" => Ok(Answer::Json(self.session.move_report(&parse::<String>(body)?).into())),
            _ => Err(unknown()),
        }
    }
}

/// The largest body that a request for `path` may have.
pub fn max_bytes(path: &str) -> usize {
    match path {
        "record" => MAX_BYTES,
        "suite" => MAX_SUITE_BYTES,
        _ => MAX_COMMAND_BYTES,
    }
}

/// The refusal of a larger one.
pub fn too_large(path: &str) -> Error {
    Error::Input(match max_bytes(path) {
        MAX_COMMAND_BYTES => format!("the request is larger than {} KiB", MAX_COMMAND_BYTES >> 10),
        limit => format!("the file is larger than {} MiB", limit >> 20),
    })
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(Error::input)
}

fn unknown() -> Error {
    Error::input("there is no such request")
}
