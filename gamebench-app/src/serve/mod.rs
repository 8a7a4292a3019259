//! The browser frontend: a server on the loopback interface, with one game and the page that shows it.

mod api;
pub mod assets;
mod guard;

use std::net::TcpListener;
use std::sync::{Arc, Mutex, PoisonError};

use axum::{Router, middleware};
use gamebench_core::Game;
use gamebench_session::page::Page;
use gamebench_session::{Opening, Session};
use tokio::sync::{mpsc, watch};

use crate::error::{Error, Result};
use crate::host::Thinker;

struct Table {
    page: Mutex<Page>,
    /// The page's own, for requests that wait for it to change.
    revision: watch::Sender<u64>,
}

impl Table {
    fn with<T>(&self, act: impl FnOnce(&mut Page) -> T) -> T {
        let mut page = self.page.lock().unwrap_or_else(PoisonError::into_inner);
        let result = act(&mut page);
        self.revision.send_if_modified(|seen| std::mem::replace(seen, page.revision()) != page.revision());
        result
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
    let thinker = Thinker::new(move |report| drop(reporter.send(report)))?;
    let mut session = Session::new(games, opening, thinker)?;
    session.reopen_latest(is_game_named);
    let page = Page::new(session);
    let table = Arc::new(Table { revision: watch::Sender::new(page.revision()), page: Mutex::new(page) });
    let router = Router::new()
        .nest("/api", api::routes().with_state(table.clone()))
        .merge(assets::routes())
        .layer(middleware::from_fn(guard::guard));
    let failed = |error| Error::Failed(format!("the server failed: {error}"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
    runtime.spawn(async move {
        while let Some(report) = reports.recv().await {
            table.with(|page| page.hear(report));
        }
    });
    on_ready()?;
    let serve = async {
        listener.set_nonblocking(true)?;
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
    };
    runtime.block_on(serve).map_err(failed)
}
