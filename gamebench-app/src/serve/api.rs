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
use gamebench_core::{Appearance, Game};
use gamebench_records::{MAX_BYTES, Record};
use serde_json::{Value, json};

use super::{Table, view};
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
        .route("/view/{seen}", get(next_view))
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
    Json(view::menu(table.session().games()))
}

/// Waits until the game differs from the revision that the page has `seen`.
async fn next_view(State(table): Shared, Path(seen): Path<u64>) -> Json<Value> {
    let changed = table.revision.subscribe().wait_for(|&now| now != seen).await.map_or(seen, |now| *now);
    Json(view::view(&table.session(), changed))
}

async fn command(State(table): Shared, Json(command): Json<Command>) -> Result<()> {
    table.change(|session| session.apply(command))
}

/// What a choice of options comes to, before it is played.
async fn variant(State(table): Shared, Json(choice): Json<GameChoice>) -> Result<Json<Value>> {
    let variant = Game::find(table.session().games(), &choice.game)?.variant(&choice.options())?;
    let names = variant.start().look().player_names;
    Ok(Json(json!({ "settings": view::options(&variant.spec().options), "names": names })))
}

async fn report(State(table): Shared, Json(place): Json<String>) -> Json<Value> {
    Json(table.session().move_report(&place).into())
}

async fn moves(State(table): Shared) -> Result<String> {
    table.session().moves_text()
}

async fn save(State(table): Shared) -> Result<Response> {
    let session = table.session();
    let file = session.record()?;
    let name = format!("attachment; filename=\"{}.{}\"", session.variant().spec().name, file.extension);
    Ok(([(header::CONTENT_DISPOSITION, name)], file.text).into_response())
}

async fn open(State(table): Shared, upload: Upload) -> Result<String> {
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
