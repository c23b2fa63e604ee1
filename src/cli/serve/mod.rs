//! `cardhall serve`.

mod api_limits;
mod limits;
mod listener;
mod logs;

use std::{io::Write, net::IpAddr, pin::pin, sync::Arc, time::Duration};

use anyhow::Context;
use futures_util::StreamExt;
use logs::Log;
use tokio::net::{TcpListener, TcpSocket};

use super::shared::{
    database::{DEFAULT_DATABASE, open},
    runtime::run_on,
    server::DEFAULT_ADDRESS,
    signals::{self, stop_signal},
};
use crate::{
    api::{Hosted, Server},
    community::Community,
    hall::{self, Hall, NamedBot},
    store::{Access, Location, Store},
};

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen; port 0 takes any free one
    #[arg(long, env = "CARDHALL_LISTEN", value_name = "ADDR", default_value = DEFAULT_ADDRESS)]
    listen: String,
    /// A SQLite file, created if need be, or a postgres:// URL
    #[arg(long, env = "CARDHALL_DB", value_name = "PATH", default_value = DEFAULT_DATABASE, hide_env_values = true)]
    db: Location,
    /// Offer a bot under a name, such as mine=sarsa:weights=mine.json; any number of times
    #[arg(long, env = "CARDHALL_BOT", value_name = "NAME=BOT", value_delimiter = ',')]
    bot: Vec<NamedBot>,
    /// Threads for calls [default: one less than the cores]
    #[arg(long, env = "CARDHALL_THREADS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    logs: logs::Args,
    #[command(flatten)]
    listener: listener::ListenerArgs,
    #[command(flatten)]
    limits: limits::HallLimits,
    /// Close registration to all who do not know this secret
    #[arg(long, env = "CARDHALL_REGISTRATION_SECRET", value_name = "SECRET", hide_env_values = true)]
    #[arg(help_heading = "Access", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    registration_secret: Option<String>,
    /// Let bots upload ONNX models, which the server then plays
    #[arg(long, env = "CARDHALL_ALLOW_UPLOADS", help_heading = "Access", value_parser = clap::builder::BoolishValueParser::new())]
    allow_uploads: bool,
}

/// `load` reads the games' own files, once there is a log to tell of it.
pub fn run(args: Args, load: impl FnOnce() -> anyhow::Result<Hosted>) -> anyhow::Result<()> {
    let log = args.logs.start()?;
    // The database's thread wants a core too.
    let spare_cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
    let threads = args.threads.map_or(spare_cores.max(1), usize::from);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
    let served = run_on(&runtime, serve(args, load, log.clone()));
    // A bot that is still thinking has nobody left to tell.
    runtime.shutdown_background();
    log.wait_until_written();
    served
}

async fn serve(args: Args, load: impl FnOnce() -> anyhow::Result<Hosted>, log: Arc<Log>) -> anyhow::Result<()> {
    let (mut stop, mut reloads) = (pin!(stop_signal()?), pin!(signals::reload_signals()?));
    // A start may wait long for the database.
    let (server, store) = tokio::select! {
        started = start(args, load()?, &log) => started?,
        () = &mut stop => return Ok(()),
    };
    let address = server.address;
    // Whoever started the server may have stopped reading; that is no reason to stop serving.
    tokio::task::spawn_blocking(move || {
        log.wait_until_written();
        writeln!(std::io::stdout(), "listening on {address}").ok();
    });
    loop {
        tokio::select! {
            () = &mut stop => break,
            Some(()) = reloads.next() => match server.reload_certificate() {
                Ok(()) if server.has_tls => tracing::info!("certificate reloaded"),
                Ok(()) => tracing::info!("there is no certificate to reload"),
                Err(error) => tracing::error!("the old certificate stays in use: {error:#}"),
            },
        }
    }
    tracing::info!("stopping");
    server.stop().await;
    tokio::time::timeout(Duration::from_secs(1), store.close()).await.ok();
    Ok(())
}

async fn start(args: Args, hosted: Hosted, log: &Log) -> anyhow::Result<(Server, Arc<Store>)> {
    let socket = bind(&args.listen).await.with_context(|| format!("cannot listen on {}", args.listen))?;
    let store = open(&args.db, Access::Serve).await?;
    let uploads = args.allow_uploads.then(|| args.limits.of_models());
    let options = hall::Options { limits: args.limits.of_hall(), named_bots: args.bot, uploads, on_foul: None };
    let hall = Hall::open(store.clone(), hosted.registry, options).await?;
    let is_open = args.registration_secret.is_none();
    let options = args.limits.of_community(args.registration_secret);
    let listener = args.listener.into_options(log.dropped.clone());
    let server = Server::start(socket, Community::open(hall, options).await?, hosted.services, &listener).await?;

    let scheme = if server.has_tls { "https" } else { "http" };
    tracing::info!(database = %args.db, "to play in a browser, open {scheme}://{}/", server.address);
    for warning in warnings(server.address.ip(), server.has_tls, is_open) {
        tracing::warn!("{warning}");
    }
    Ok((server, store))
}

/// `is_open` says that anybody may register.
fn warnings(address: IpAddr, has_tls: bool, is_open: bool) -> Vec<&'static str> {
    if has_tls || address.to_canonical().is_loopback() {
        return Vec::new();
    }
    let readable = "listening beyond loopback without TLS: tokens and keys cross the network readable; see --tls-cert";
    let open = "registration is open: anybody who reaches this server can take a name; see --registration-secret";
    [readable].into_iter().chain(is_open.then_some(open)).collect()
}

/// With a longer backlog than `TcpListener::bind` asks for: after a restart every client connects at once.
async fn bind(listen: &str) -> anyhow::Result<TcpListener> {
    let address = tokio::net::lookup_host(listen).await?.min().context("the name has no address")?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    Ok(socket.listen(4096)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn open_registration_beyond_loopback_without_tls_is_warned_of() {
        let warns = |address: &str, has_tls, is_open| {
            warnings(address.parse().unwrap(), has_tls, is_open).concat().contains("--registration-secret")
        };
        assert!(warns("0.0.0.0", false, true) && warns("::", false, true));
        assert!(!warns("0.0.0.0", true, true) && !warns("0.0.0.0", false, false) && !warns("::1", false, true));
    }
}
