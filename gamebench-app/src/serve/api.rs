//! The page's requests over HTTP. A refusal is plain text for a person to read.

use std::io::Read;
use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use encoding_rs_io::DecodeReaderBytes;
use gamebench_arena::Suite;
use gamebench_session::page::{self, Answer};
use gamebench_session::{Case, Error, Session};

use super::Table;

type Shared = State<Arc<Table>>;

pub fn routes() -> Router<Arc<Table>> {
    Router::new().route("/change/{seen}", get(next_change)).route("/{path}", get(read).post(write))
}

/// Waits for a revision other than the one that the page has `seen`.
async fn next_change(State(table): Shared, Path(seen): Path<u64>) -> Json<u64> {
    Json(table.revision.subscribe().wait_for(|&now| now != seen).await.map_or(seen, |now| *now))
}

async fn read(State(table): Shared, Path(path): Path<String>) -> Response {
    respond(table.with(|page| page.get(&path)))
}

async fn write(State(table): Shared, Path(path): Path<String>, body: Body) -> Response {
    let body = to_bytes(body, page::max_bytes(&path)).await.map_err(|_| page::too_large(&path));
    respond(table.with(|page| match path.as_str() {
        "suite" => page.change(|session| open_suite(session, &body?)),
        _ => page.post(&path, &body?),
    }))
}

fn respond(answer: Result<Answer, Error>) -> Response {
    match answer {
        Ok(Answer::Json(value)) => Json(value).into_response(),
        Ok(Answer::Text(text)) => text.into_response(),
        Ok(Answer::File { name, text }) => {
            ([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], text)
                .into_response()
        }
        Err(Error::Input(cause)) => (StatusCode::BAD_REQUEST, cause).into_response(),
        Err(Error::Failed(cause)) => (StatusCode::INTERNAL_SERVER_ERROR, cause).into_response(),
    }
}

fn open_suite(session: &mut Session, file: &[u8]) -> Result<(), Error> {
    let variant = session.variant();
    let refused = |cause: String| Error::Input(format!("not a suite for {}: {cause}", variant.spec()));
    let mut text = String::new();
    DecodeReaderBytes::new(file).read_to_string(&mut text).map_err(|cause| refused(cause.to_string()))?;
    let suite = Suite::parse(variant.start(), &text).map_err(|cause| refused(cause.to_string()))?;
    session.open_suite(suite.cases.into_iter().map(|case| Case {
        name: case.name.clone(),
        position: case.position.clone(),
        right_moves: case.right_moves.clone(),
        accepts: Box::new(move |mv| case.accepts(mv)),
    }));
    Ok(())
}
