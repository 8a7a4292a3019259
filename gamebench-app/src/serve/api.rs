//! What the page asks of the server. A refusal is plain text for a person to read.

use std::io::Read;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use encoding_rs_io::DecodeReaderBytes;
use gamebench_core::Game;
use gamebench_records::{MAX_BYTES, Record};
use serde_json::Value;

use super::{Table, menu, view};
use crate::error::{Error, Result};
use crate::session::{Command, GameChoice};

const MAX_COMMAND_BYTES: usize = 16 << 10;
/// Every position of a suite is part of every view.
const MAX_SUITE_BYTES: usize = 1 << 20;

type Shared = State<Arc<Table>>;
type Upload = std::result::Result<Bytes, BytesRejection>;

pub fn routes() -> Router<Arc<Table>> {
    Router::new()
        .route("/menu", get(menu))
        .route("/change/{seen}", get(next_change))
        .route("/view", get(view))
        .route("/earlier", get(earlier))
        .route("/command", post(command))
        .route("/variant", post(variant))
        .route("/report", post(report))
        .route("/moves", get(moves))
        .route("/record", get(save).post(open).layer(DefaultBodyLimit::max(MAX_BYTES)))
        .route("/suite", post(open_suite).layer(DefaultBodyLimit::max(MAX_SUITE_BYTES)))
        .layer(DefaultBodyLimit::max(MAX_COMMAND_BYTES))
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let is_input = matches!(self, Self::Input(_));
        let status = if is_input { StatusCode::BAD_REQUEST } else { StatusCode::INTERNAL_SERVER_ERROR };
        (status, self.to_string()).into_response()
    }
}

async fn menu(State(table): Shared) -> Json<Value> {
    Json(menu::menu(&table.session()))
}

/// Waits for a revision other than the one that the page has `seen`.
async fn next_change(State(table): Shared, Path(seen): Path<u64>) -> Json<u64> {
    Json(table.revision.subscribe().wait_for(|&now| now != seen).await.map_or(seen, |now| *now))
}

async fn view(State(table): Shared) -> Json<Value> {
    Json(view::view(&table.session(), *table.revision.borrow()))
}

async fn earlier(State(table): Shared) -> Json<Value> {
    Json(menu::earlier_games(&table.session()))
}

/// Answers with the revision that the command has made.
async fn command(State(table): Shared, Json(command): Json<Command>) -> Result<Json<u64>> {
    table.change(|session| session.apply(command)).map(|()| Json(*table.revision.borrow()))
}

/// What a choice of options comes to, before it is played.
async fn variant(State(table): Shared, Json(choice): Json<GameChoice>) -> Result<Json<Value>> {
    let game = Game::find(table.session().games(), &choice.game)?.clone();
    menu::preview(&game, &choice.options()).map(Json)
}

async fn report(State(table): Shared, Json(place): Json<String>) -> Json<Value> {
    Json(table.session().move_report(&place).into())
}

async fn moves(State(table): Shared) -> Result<String> {
    table.session().moves_text()
}

async fn save(State(table): Shared) -> Response {
    let session = table.session();
    let file = session.saved_file();
    let name = format!("attachment; filename=\"{}.{}\"", session.variant().spec().name, file.extension);
    ([(header::CONTENT_DISPOSITION, name)], file.text).into_response()
}

async fn open(State(table): Shared, upload: Upload) -> Result<()> {
    let record = Record::parse(&content(upload, MAX_BYTES)?).map_err(Error::input)?;
    table.change(|session| session.open(&record))
}

async fn open_suite(State(table): Shared, upload: Upload) -> Result<()> {
    let mut text = String::new();
    DecodeReaderBytes::new(&*content(upload, MAX_SUITE_BYTES)?)
        .read_to_string(&mut text)
        .map_err(Error::input)?;
    table.change(|session| session.open_suite(&text))
}

fn content(upload: Upload, limit: usize) -> Result<Bytes> {
    upload.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Error::Input(format!("the file is larger than {} MiB", limit >> 20)),
        _ => Error::input(rejection),
    })
}
