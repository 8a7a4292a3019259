//! The browser frontend: a server on the loopback interface, with one game and the page that shows it.

mod api;
mod assets;
mod guard;
mod menu;
mod view;

use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::{Router, middleware};
use gamebench_core::Game;
use tokio::sync::{mpsc, watch};

use crate::error::{Error, Result};
use crate::session::{Opening, Session};

/// The game, and a number that rises with each change to it.
struct Table {
    session: Mutex<Session>,
    revision: watch::Sender<u64>,
}

impl Table {
    fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn announce(&self) {
        self.revision.send_modify(|revision| *revision += 1);
    }

    fn change<T>(&self, change: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        change(&mut self.session()).inspect(|_| self.announce())
    }
}

/// Answers on `listener` until the program ends. `on_ready` runs once the game has been set up.
pub fn run(
    games: &[Game],
    opening: Opening,
    is_game_named: bool,
    listener: TcpListener,
    on_ready: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let (reporter, mut reports) = mpsc::unbounded_channel();
    let mut session = Session::new(games, opening, move |report| drop(reporter.send(report)))?;
    session.reopen_latest(is_game_named);
    let table = Arc::new(Table { session: Mutex::new(session), revision: watch::Sender::new(1) });
    let router = Router::new()
        .nest("/api", api::routes().with_state(table.clone()))
        .merge(assets::routes())
        .layer(middleware::from_fn(guard::guard));
    let failed = |error| Error::Failed(format!("the server failed: {error}"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
    runtime.spawn(async move {
        while let Some(report) = reports.recv().await {
            if table.session().hear(report) {
                table.announce();
            }
        }
    });
    on_ready()?;
    let serve = async {
        listener.set_nonblocking(true)?;
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
    };
    runtime.block_on(serve).map_err(failed)
}
