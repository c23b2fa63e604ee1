//! The web client, and the cards' pictures.

use std::{path::Path, sync::Arc};

use bytes::Bytes;
use http::{Response, StatusCode, header};
use http_body_util::Full;
use tonic::body::Body;

use super::hosted::GameServices;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! bundled {
    ($name:literal, $kind:literal) => {
        ($name, $kind, include_bytes!(concat!("../../clients/web/dist/", $name)))
    };
}

const BUNDLE: [(&str, &str, &[u8]); 4] = [
    bundled!("index.html", "text/html; charset=utf-8"),
    bundled!("app.js", "text/javascript; charset=utf-8"),
    bundled!("app.css", "text/css; charset=utf-8"),
    bundled!("icon.svg", "image/svg+xml"),
];

pub fn page(status: StatusCode, kind: &'static str, content: impl Into<Bytes>) -> Response<Body> {
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, kind)
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::REFERRER_POLICY, "no-referrer")
        .header(header::CACHE_CONTROL, if kind.starts_with("image/") { "max-age=3600" } else { "no-cache" })
        .body(Body::new(Full::new(content.into())))
        .expect("the headers are constants")
}

pub fn sentence(status: StatusCode, text: &str) -> Response<Body> {
    page(status, "text/plain; charset=utf-8", format!("{text}\n"))
}

fn not_found() -> Response<Body> {
    sentence(StatusCode::NOT_FOUND, "there is no such page")
}

/// A file of the web client: from `folder` if one is given, and otherwise the embedded one.
pub async fn web_client(path: &str, folder: Option<&Path>) -> Response<Body> {
    let wanted = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    let Some(&(name, kind, embedded)) = BUNDLE.iter().find(|(name, ..)| *name == wanted) else { return not_found() };
    match folder {
        Some(folder) => file(&folder.join(name), kind).await,
        None => page(StatusCode::OK, kind, embedded),
    }
}

async fn file(path: &Path, kind: &'static str) -> Response<Body> {
    tokio::fs::read(path).await.map_or_else(|_| not_found(), |content| page(StatusCode::OK, kind, content))
}

/// A picture of one of the games' cards.
pub async fn picture(encoded: &str, games: &[Arc<dyn GameServices>]) -> Response<Body> {
    let name = percent_encoding::percent_decode_str(encoded).decode_utf8_lossy();
    match games.iter().find_map(|game| game.picture(&name)) {
        Some((path, kind)) => file(&path, kind).await,
        None => not_found(),
    }
}
