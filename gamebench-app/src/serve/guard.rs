//! Keeps other sites away from the server, and the page away from other sites.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const RESPONSE_HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match is_from_own_page(request.headers()) {
        true => next.run(request).await,
        false => {
            (StatusCode::FORBIDDEN, "this server answers only its own page, on localhost").into_response()
        }
    };
    response
        .headers_mut()
        .extend(RESPONSE_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// A foreign `Host` is a name that someone has pointed at this machine. Any port will do, since a
/// tunnel may change it.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_own = |origin: &HeaderValue| origin.as_bytes().strip_prefix(b"http://") == Some(host.as_bytes());
    ["127.0.0.1", "localhost"].iter().any(|own| own.eq_ignore_ascii_case(name))
        && port.parse::<u16>().is_ok()
        && headers.get_all(header::ORIGIN).iter().all(is_own)
}
