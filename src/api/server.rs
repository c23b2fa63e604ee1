//! The listener: one port for gRPC, gRPC-Web and the pages.

use std::{
    convert::Infallible,
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    pin::pin,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use anyhow::Context;
use hyper_util::{
    rt::{TokioExecutor, TokioIo, TokioTimer},
    server::conn::auto,
};
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    sync::watch,
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;

use super::{
    cork::Corked,
    deadlines::Deadlines,
    gate::{Connection, Gate},
    hosted::GameServices,
    limits::{Addresses, Count, Limits},
    metrics::Metrics,
    origins::Origins,
    services,
    sim::SimLimits,
    tls::Tls,
};
use crate::community::Community;

const HANDSHAKE: Duration = Duration::from_secs(10);
/// How long calls in flight may take to finish once the server or a connection is closing.
const GRACE: Duration = Duration::from_secs(3);
/// Connections over a limit that are kept for a moment to be told so. Any more are closed unanswered.
const BEING_REFUSED: u32 = 256;
const IDLE_CHECKS: u32 = 4;

#[derive(Clone, Default)]
pub struct Options {
    /// A folder to serve the web client from, instead of the embedded copy.
    pub web_dir: Option<PathBuf>,
    pub tls: Tls,
    pub origins: Origins,
    /// The addresses beside loopback that may read `/metrics`.
    pub metrics_from: Vec<IpAddr>,
    pub limits: Limits,
    pub simulation: SimLimits,
    /// Whoever writes the log counts here.
    pub dropped_log_lines: Counter,
}

/// `None` without TLS.
type Acceptor = Arc<Mutex<Option<TlsAcceptor>>>;

pub struct Server {
    pub address: SocketAddr,
    pub has_tls: bool,
    community: Community,
    tls: Tls,
    acceptor: Acceptor,
    /// The listener and every connection hold a receiver.
    stopping: watch::Sender<bool>,
}

struct Listener {
    gate: Gate,
    acceptor: Acceptor,
    http: auto::Builder<TokioExecutor>,
    refusing: Count,
}

impl Server {
    pub async fn start(
        socket: TcpListener,
        community: Community,
        games: Vec<Arc<dyn GameServices>>,
        options: &Options,
    ) -> anyhow::Result<Self> {
        let address = socket.local_addr().context("cannot tell the listener's address")?;
        let hall = &community.hall;
        let limits = &options.limits;
        let gate = Gate {
            routes: services::routes(&community, &games, limits, &options.simulation).await?,
            deadlines: Deadlines::new(Duration::from_secs(limits.max_request_seconds.get().into()))?,
            addresses: Addresses::new(limits.clone()),
            origins: options.origins.clone(),
            on_loopback: address.ip().is_loopback(),
            streams: Count::new(limits.max_streams, "streams and unanswered calls in all"),
            uploads: Count::new(16, "uploads under way in all"),
            connections: Count::new(limits.max_connections, "connections in all"),
            metrics: Metrics::new(hall, options.dropped_log_lines.clone())?,
            metrics_from: options.metrics_from.clone(),
            games,
            web_dir: options.web_dir.clone(),
            database_is_well: hall.database_is_well(),
            hall: hall.clone(),
        };
        let acceptor = options.tls.acceptor()?;
        let (has_tls, acceptor) = (acceptor.is_some(), Arc::new(Mutex::new(acceptor)));
        let (http, refusing) = (http_settings(limits), Count::new(BEING_REFUSED, "refusals"));
        let listener = Listener { gate, acceptor: acceptor.clone(), http, refusing };
        let stopping = watch::Sender::new(false);
        tokio::spawn(Arc::new(listener).accept(socket, stopping.subscribe()));
        Ok(Self { address, has_tls, community, tls: options.tls.clone(), acceptor, stopping })
    }

    /// Reads the certificate and its key again, for new connections. After an error the old ones stay in use.
    pub fn reload_certificate(&self) -> anyhow::Result<()> {
        let acceptor = self.tls.acceptor()?;
        *self.acceptor.lock() = acceptor;
        Ok(())
    }

    /// Stops taking work, tells streams to resume, and waits a moment for what is in flight.
    pub async fn stop(self) {
        self.begin_stopping();
        timeout(GRACE, self.stopping.closed()).await.ok();
    }

    fn begin_stopping(&self) {
        self.community.close();
        self.stopping.send_replace(true);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.begin_stopping();
    }
}

fn http_settings(limits: &Limits) -> auto::Builder<TokioExecutor> {
    let dead_after = Duration::from_secs(limits.dead_peer_seconds.get().into());
    let mut http = auto::Builder::new(TokioExecutor::new());
    http.http1().max_buf_size(64 << 10);
    http.http2()
        .timer(TokioTimer::new())
        // The gate refuses a stream too many with a reason; HTTP/2's own limit would leave it hanging.
        .max_concurrent_streams(limits.max_streams.saturating_add(100))
        .max_send_buf_size(32 << 10)
        .max_pending_accept_reset_streams(1000)
        .auto_date_header(false)
        // A client that thinks on its only thread answers no ping meanwhile, so the wait is the long part.
        .keep_alive_interval(dead_after / 6)
        .keep_alive_timeout(dead_after * 5 / 6);
    http
}

impl Listener {
    async fn accept(self: Arc<Self>, socket: TcpListener, mut stopping: watch::Receiver<bool>) {
        loop {
            let accepted = tokio::select! {
                accepted = socket.accept() => accepted,
                _ = stopping.changed() => return,
            };
            match accepted {
                Ok((stream, peer)) => {
                    tokio::spawn(self.clone().greet(stream, self.gate.connect(peer.ip()), stopping.clone()));
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(Duration::from_millis(200)).await;
                }
            }
        }
    }

    async fn greet(self: Arc<Self>, stream: TcpStream, connection: Connection, stopping: watch::Receiver<bool>) {
        let Ok(refusing) = connection.admission.is_err().then(|| self.refusing.hold()).transpose() else { return };
        stream.set_nodelay(true).ok();
        let acceptor = self.acceptor.lock().clone();
        let served = async {
            match acceptor {
                None => Box::pin(self.converse(stream, connection, stopping)).await,
                Some(tls) => {
                    if let Ok(Ok(stream)) = Box::pin(timeout(HANDSHAKE, tls.accept(stream))).await {
                        Box::pin(self.converse(stream, connection, stopping)).await;
                    }
                }
            }
        };
        match refusing {
            Some(_counted) => timeout(Duration::from_secs(1), served).await.unwrap_or(()),
            None => served.await,
        }
    }

    async fn converse(
        self: &Arc<Self>,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        connection: Connection,
        mut stopping: watch::Receiver<bool>,
    ) {
        let connection = Arc::new(connection);
        let (listener, caller) = (self.clone(), connection.clone());
        let service = hyper::service::service_fn(move |request| {
            let (listener, caller) = (listener.clone(), caller.clone());
            Box::pin(async move { Ok::<_, Infallible>(listener.gate.pass(&caller, request).await) })
        });
        Corked::drive(stream, |stream| async move {
            let mut serving = pin!(self.http.serve_connection(TokioIo::new(stream), service));
            let idle = Duration::from_secs(self.gate.addresses.limits.idle_seconds.get().into());
            tokio::select! {
                biased;
                _ = &mut serving => return,
                _ = stopping.changed() => {}
                () = until_idle(&connection, idle) => {}
            }
            serving.as_mut().graceful_shutdown();
            timeout(GRACE, serving).await.ok();
        })
        .await;
    }
}

async fn until_idle(connection: &Connection, idle: Duration) {
    let mut quiet_checks = 0;
    while quiet_checks <= IDLE_CHECKS {
        sleep(idle / IDLE_CHECKS).await;
        let is_busy = connection.was_used.swap(false, Ordering::Relaxed) || connection.calls.open() > 0;
        quiet_checks = if is_busy { 0 } else { quiet_checks + 1 };
    }
}
