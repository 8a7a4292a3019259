//! The page's files, which are part of the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

/// A name, a media type and the content.
type File = (&'static str, &'static str, &'static str);

macro_rules! files {
    ($folder:literal; $($kind:literal: $($name:literal),+;)+) => {
        &[$($(($name, $kind, include_str!(concat!("../../web/", $folder, "/", $name))),)+)+]
    };
}

const PAGE: &[File] = files! {
    "page";
    "text/html; charset=utf-8": "index.html";
    "text/css; charset=utf-8": "page.css", "board.css", "panel.css", "moves.css", "dialogs.css";
    "image/svg+xml": "icon.svg", "wood.svg";
    "text/javascript": "main.js", "api.js", "link.js", "dom.js", "board.js", "pieces.js", "surfaces.js";
    "text/javascript": "panel.js", "moves.js", "analysis.js", "suite.js", "long-list.js";
    "text/javascript": "dialog.js", "new-game.js", "earlier.js", "rules.js", "files.js";
};

/// What a static site adds or replaces.
const SITE: &[File] = files! {
    "site";
    "text/javascript": "link.js", "worker.js", "shelf.js";
};

pub fn routes() -> Router {
    PAGE.iter().fold(Router::new(), |router, &(name, kind, content)| {
        let path = format!("/{}", name.strip_suffix("index.html").unwrap_or(name));
        router.route(&path, get(move || async move { ([(CONTENT_TYPE, kind)], content) }))
    })
}

/// The name and the content of each.
pub fn site_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let shared = PAGE.iter().filter(|(name, ..)| SITE.iter().all(|(own, ..)| own != name));
    shared.chain(SITE).map(|&(name, _, content)| (name, content))
}
