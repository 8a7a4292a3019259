//! The page's files, which are part of the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! files {
    ($($kind:literal: $($name:literal),+;)+) => {
        [$($((concat!("/", $name), $kind, include_str!(concat!("../../web/page/", $name))),)+)+]
    };
}

pub fn routes() -> Router {
    let files = files! {
        "text/html; charset=utf-8": "index.html";
        "text/css; charset=utf-8": "page.css", "board.css", "panel.css", "moves.css", "dialogs.css";
        "image/svg+xml": "icon.svg", "wood.svg";
        "text/javascript": "main.js", "api.js", "dom.js", "board.js", "pieces.js", "surfaces.js";
        "text/javascript": "panel.js", "moves.js", "analysis.js", "suite.js", "long-list.js";
        "text/javascript": "dialog.js", "new-game.js", "earlier.js", "rules.js", "files.js";
    };
    files.into_iter().fold(Router::new(), |router, (path, kind, content)| {
        let path = path.strip_suffix("index.html").unwrap_or(path);
        router.route(path, get(move || async move { ([(CONTENT_TYPE, kind)], content) }))
    })
}
