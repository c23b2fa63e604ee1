//! The web client, and the cards' pictures.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::Context;
use bytes::Bytes;
use http::{Response, StatusCode, header};
use http_body_util::Full;
use tonic::body::Body;

use crate::cards::CardList;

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

const PICTURE_KINDS: [(&str, &str); 7] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("avif", "image/avif"),
    ("svg", "image/svg+xml"),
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

/// The pictures that the card list names and that `--pictures` held at the start. No other file is ever served.
#[derive(Default)]
pub struct Pictures {
    folder: PathBuf,
    present: HashSet<String>,
}

impl Pictures {
    pub fn find(folder: Option<&Path>, cards: &CardList) -> anyhow::Result<Self> {
        let Some(folder) = folder else { return Ok(Self::default()) };
        let folder = folder.canonicalize().with_context(|| format!("cannot open --pictures {}", folder.display()))?;
        let mut pictures = Self { folder, present: HashSet::new() };
        let named = cards.cards().iter().map(|card| &card.pictures_path);
        pictures.present = named.filter(|name| pictures.locate(name).is_some()).cloned().collect();
        tracing::info!(pictures = pictures.present.len(), "pictures found");
        Ok(pictures)
    }

    pub fn has(&self, name: &str) -> bool {
        self.present.contains(name)
    }

    pub async fn serve(&self, encoded: &str) -> Response<Body> {
        let name = percent_encoding::percent_decode_str(encoded).decode_utf8_lossy();
        // A browser drops the `./` of a path before it asks.
        let is_named = self.has(&name) || self.has(&format!("./{name}"));
        match is_named.then(|| self.locate(&name)).flatten() {
            Some((path, kind)) => file(&path, kind).await,
            None => not_found(),
        }
    }

    /// Links and `..` are resolved first, so that neither leads out of the folder.
    fn locate(&self, name: &str) -> Option<(PathBuf, &'static str)> {
        let path = self.folder.join(name.replace('\\', "/")).canonicalize().ok()?;
        let extension = path.extension()?;
        let &(_, kind) = PICTURE_KINDS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
        (path.starts_with(&self.folder) && path.is_file()).then_some((path, kind))
    }
}
