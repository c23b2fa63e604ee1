//! What every request passes: the checks of origin and limits, then gRPC, gRPC-Web or a page.

use std::{
    net::IpAddr,
    num::NonZeroU32,
    path::PathBuf,
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::{Context, Poll},
    time::{Instant, SystemTime},
};

use bytes::Bytes;
use http::{HeaderValue, Method, Request, Response, StatusCode, header};
use http_body::{Body as _, Frame, SizeHint};
use hyper::body::Incoming;
use tokio::sync::watch;
use tonic::{Code, Status, body::Body};
use tower::{Layer, ServiceExt};

use super::{
    deadlines::Deadlines,
    error::for_unread_message,
    forwarded::forwarded_for,
    hosted::GameServices,
    limits::{Addresses, Count, Held, Usage},
    metrics::Metrics,
    origins::{Origins, share_with},
    pages,
    routes::Routes,
    unread::discarding_the_rest,
};
use crate::{
    hall::Hall,
    wire::{Error, Reason, Result},
};

/// Calls that read a file, a whole game or a long list, and what each counts as against the rate.
const COSTLY: [&str; 25] = [
    "CheckGames",
    "KeepGames",
    "ParseDeck",
    "CheckDeck",
    "CreateDeck",
    "UpdateDeck",
    "ListDecks",
    "GetSharedDeck",
    "CopySharedDeck",
    "GetDeckRecord",
    "GetEnergyCurve",
    "DealSampleHands",
    "TestDeck",
    "ListCards",
    "GetReplay",
    "ReviewGame",
    "ListRatings",
    "ListBots",
    "ListBlocks",
    "OpenInbox",
    "CreateTournament",
    "GetTournament",
    "EnterTournament",
    "ListTournaments",
    "ListTournamentGames",
];
const COSTLY_WEIGHT: NonZeroU32 = NonZeroU32::new(20).unwrap();
/// Its requests may be far larger than others, so few may be under way, and each counts as many calls.
const UPLOADS: &str = "/cardhall.v1.ModelService/";
const UPLOAD_WEIGHT: NonZeroU32 = NonZeroU32::new(250).unwrap();

pub struct Gate {
    pub hall: Arc<Hall>,
    pub routes: Routes,
    pub deadlines: Deadlines,
    pub addresses: Addresses,
    pub origins: Origins,
    pub on_loopback: bool,
    pub streams: Count,
    pub uploads: Count,
    pub connections: Count,
    pub metrics: Metrics,
    pub metrics_from: Vec<IpAddr>,
    pub games: Vec<Arc<dyn GameServices>>,
    pub web_dir: Option<PathBuf>,
    pub database_is_well: watch::Receiver<bool>,
}

pub struct Connection {
    address: IpAddr,
    is_proxy: bool,
    usage: Option<Arc<Usage>>,
    /// Its places among the connections, or why it has none and is only told so.
    pub admission: Result<(Held, Option<Held>)>,
    pub calls: Count,
    pub was_used: AtomicBool,
}

/// A response's body, which counts as an open stream until it is dropped.
pub struct Counted {
    body: Body,
    _held: [Option<Held>; 3],
}

impl http_body::Body for Counted {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<std::result::Result<Frame<Bytes>, Status>>> {
        Pin::new(&mut self.body).poll_frame(context)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Gate {
    pub fn connect(&self, address: IpAddr) -> Connection {
        let address = address.to_canonical();
        let is_proxy = self.addresses.limits.trusted_proxy.contains(&address);
        let usage = self.addresses.usage(address);
        let own_place = usage.as_ref().filter(|_| !is_proxy).map(|usage| usage.connections.hold()).transpose();
        let admission = own_place.and_then(|own_place| Ok((self.connections.hold()?, own_place)));
        Connection { address, is_proxy, usage, admission, calls: Count::new(u32::MAX, "calls"), was_used: false.into() }
    }

    pub async fn pass(&self, connection: &Connection, request: Request<Incoming>) -> Response<Counted> {
        let began = Instant::now();
        let mut request = discarding_the_rest(request, self.deadlines.arrival);
        connection.was_used.store(true, Ordering::Relaxed);
        let (uri, is_head) = (request.uri().clone(), request.method() == Method::HEAD);
        let grpc_kind =
            request.headers().get(header::CONTENT_TYPE).filter(|kind| kind.as_bytes().starts_with(b"application/grpc"));
        let grpc_kind = grpc_kind.cloned();
        let forwarded = connection.is_proxy.then(|| forwarded_for(request.headers())).flatten();
        let usage = forwarded.map_or_else(|| connection.usage.clone(), |address| self.addresses.usage(address));

        let origin = self.origins.check(&request, self.on_loopback);
        let admitted = origin.clone().and_then(|_| self.admit(connection, usage.as_deref(), uri.path()));
        let (mut response, held) = match (admitted, &grpc_kind) {
            (Ok((held, _upload)), Some(kind)) => {
                if let Some(usage) = usage {
                    request.extensions_mut().insert(usage);
                }
                (self.call(request, kind).await, held)
            }
            (Ok((held, _)), None) => (Box::pin(self.page(&request.map(drop), connection)).await, held),
            (Err(error), Some(kind)) => (grpc_refusal(error, kind), Default::default()),
            (Err(error), None) => (http_refusal(&error), Default::default()),
        };
        if let Ok(Some(origin)) = origin {
            share_with(origin, response.headers_mut());
        }
        // A page sets its clocks by this. Native gRPC is spared the bytes.
        if grpc_kind.as_ref().is_none_or(is_web)
            && let Ok(now) = HeaderValue::try_from(httpdate::fmt_http_date(SystemTime::now()))
        {
            response.headers_mut().insert(header::DATE, now);
        }
        let code =
            response.headers().get(Status::GRPC_STATUS).map_or(Code::Ok, |code| Code::from_bytes(code.as_bytes()));
        self.metrics.count_call(uri.path(), code, began.elapsed());
        if is_head {
            // hyper leaves the body out by itself only over HTTP/1.
            let length = std::mem::take(response.body_mut()).size_hint().exact();
            response.headers_mut().extend(length.map(|length| (header::CONTENT_LENGTH, HeaderValue::from(length))));
        }
        response.map(|body| Counted { body, _held: held })
    }

    /// Gives a call's places among the streams, and among the uploads.
    fn admit(
        &self,
        connection: &Connection,
        usage: Option<&Usage>,
        path: &str,
    ) -> Result<([Option<Held>; 3], Vec<Held>)> {
        self.hall.check_open()?;
        connection.admission.as_ref().map_err(Error::clone)?;
        let is_upload = path.starts_with(UPLOADS);
        let own_place = usage.map(|usage| {
            let is_costly = path.rsplit_once('/').is_some_and(|(_, method)| COSTLY.contains(&method));
            let weight = if is_costly { COSTLY_WEIGHT } else { NonZeroU32::MIN };
            usage.count_call(if is_upload { UPLOAD_WEIGHT } else { weight })?;
            usage.streams.hold()
        });
        let streams = [own_place.transpose()?, Some(self.streams.hold()?), Some(connection.calls.hold()?)];
        let uploads = usage.map(|usage| &usage.uploads).into_iter().chain([&self.uploads]).filter(|_| is_upload);
        Ok((streams, uploads.map(Count::hold).collect::<Result<_>>()?))
    }

    async fn call(&self, request: Request<Body>, kind: &HeaderValue) -> Response<Body> {
        let call = |request: Request<Body>| self.deadlines.call(&self.routes, request);
        let Ok(response) = if is_web(kind) {
            Box::pin(tonic_web::GrpcWebLayer::new().layer(tower::service_fn(call)).oneshot(request)).await
        } else {
            call(request).await
        };
        let refused =
            response.headers().contains_key(Status::GRPC_STATUS).then(|| Status::from_header_map(response.headers()));
        refused.flatten().as_ref().and_then(for_unread_message).map_or(response, |error| grpc_refusal(error, kind))
    }

    fn may_read_metrics(&self, request: &Request<()>, connection: &Connection) -> bool {
        match forwarded_for(request.headers()) {
            None => connection.address.is_loopback() || self.metrics_from.contains(&connection.address),
            Some(caller) => connection.is_proxy && self.metrics_from.contains(&caller),
        }
    }

    async fn page(&self, request: &Request<()>, connection: &Connection) -> Response<Body> {
        match (request.method(), request.uri().path()) {
            (&Method::OPTIONS, _) => pages::page(StatusCode::NO_CONTENT, "text/plain", ""),
            (method, _) if method != Method::GET && method != Method::HEAD => {
                pages::sentence(StatusCode::METHOD_NOT_ALLOWED, "this address takes gRPC, gRPC-Web and GET")
            }
            (_, "/healthz") if *self.database_is_well.borrow() => pages::sentence(StatusCode::OK, "serving"),
            (_, "/healthz") => pages::sentence(StatusCode::SERVICE_UNAVAILABLE, "the database takes no writes"),
            (_, "/metrics") => {
                if !self.may_read_metrics(request, connection) {
                    return pages::sentence(StatusCode::FORBIDDEN, "metrics are for loopback and for --metrics-from");
                }
                // This request is no stream of the caller's interest.
                let text = self.metrics.text(self.streams.open() - 1, self.connections.open());
                pages::page(StatusCode::OK, "application/openmetrics-text; version=1.0.0; charset=utf-8", text)
            }
            (_, path) => match path.strip_prefix("/pictures/") {
                Some(name) => pages::picture(name, &self.games).await,
                None => pages::web_client(path, self.web_dir.as_deref()).await,
            },
        }
    }
}

fn is_web(kind: &HeaderValue) -> bool {
    kind.as_bytes().starts_with(b"application/grpc-web")
}

fn grpc_refusal(error: Error, kind: &HeaderValue) -> Response<Body> {
    let mut response = Status::from(error).into_http::<Body>();
    response.headers_mut().insert(header::CONTENT_TYPE, kind.clone());
    response
}

fn http_refusal(error: &Error) -> Response<Body> {
    let status = match error.reason {
        Reason::ForeignOrigin => StatusCode::FORBIDDEN,
        Reason::ShuttingDown => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::TOO_MANY_REQUESTS,
    };
    pages::sentence(status, &error.message)
}
