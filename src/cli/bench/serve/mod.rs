//! `cardhall bench serve`: the real server under load, with every move on disk.

mod child;
mod link;
mod load;

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use child::ChildServer;
use http::{HeaderMap, HeaderValue};
use link::Link;
use load::Load;
use serde_json::json;
use tokio::{task::JoinSet, time::Instant};

use crate::{
    cli::shared::{
        arguments::{OptionArgs, seconds},
        block_on,
        server::ServerArgs,
    },
    client::url_of,
    terminal::show,
    text::quoted,
    wire::pb,
};

const WARM_UP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    /// SubmitAction with `wait`
    Unary,
    /// Play
    Stream,
}

#[derive(clap::Args)]
pub struct Args {
    /// Any game that the server hosts
    #[arg(long, value_name = "KIND", default_value = "algolike")]
    game: String,
    #[command(flatten)]
    options: OptionArgs,
    #[arg(long, default_value = "unary")]
    mode: Mode,
    /// Games being played at any moment
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = clap::value_parser!(u16).range(1..=2500))]
    in_flight: u16,
    /// How long to measure, after a second of warming up
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// Connections, over which the games are spread
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    connections: u16,
    /// Have each view list its legal actions, and not only count them
    #[arg(long)]
    list_actions: bool,
    /// The child server's database [default: a temporary file in this folder, so on a real disk]
    #[arg(long, value_name = "PATH", conflicts_with = "server")]
    db: Option<String>,
    /// Load a running server instead; with several, each game stays on one
    #[arg(long, value_name = "ADDR", value_delimiter = ',')]
    server: Vec<String>,
    /// Put a game's seats on different connections, and so on different servers
    #[arg(long)]
    scatter: bool,
    /// A PEM certificate to trust for TLS
    #[arg(long, value_name = "FILE", requires = "server")]
    tls_ca: Option<std::path::PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // With no subscriber at all, every span of the HTTP/2 client is offered to the `log` crate.
    tracing::subscriber::set_global_default(tracing::subscriber::NoSubscriber::new())?;
    block_on(async {
        // Dropping the child ends it and removes its files, also on Ctrl-C.
        tokio::select! {
            measured = measure(&args) => measured,
            _ = tokio::signal::ctrl_c() => anyhow::bail!("interrupted"),
        }
    })
}

async fn connect(args: &Args, addresses: impl Iterator<Item = &String>) -> anyhow::Result<Vec<Link>> {
    let tls_ca = args.tls_ca.as_ref().map(std::fs::read).transpose()?;
    let (mut metadata, mut links) = (HeaderMap::new(), Vec::new());
    if !args.list_actions {
        metadata.insert("legal-actions", HeaderValue::from_static("count"));
    }
    for url in addresses.map(|address| url_of(address.trim(), tls_ca.is_some())) {
        let link = Link::open(&url, tls_ca.as_deref(), metadata.clone()).await;
        links.push(link.with_context(|| format!("cannot connect to {}", quoted(&url)))?);
    }
    Ok(links)
}

async fn measure(args: &Args) -> anyhow::Result<()> {
    let child = args.server.is_empty().then(|| ChildServer::start(args.db.as_deref())).transpose()?;
    let addresses = child.as_ref().map_or_else(|| args.server.clone(), |child| vec![child.address.clone()]);
    let client =
        ServerArgs { server: addresses.clone(), tls_ca: args.tls_ca.clone(), ..Default::default() }.client()?;
    let game = client.game_kind(&args.game).await?;
    let connections = usize::from(args.connections).max(addresses.len());
    let links = connect(args, addresses.iter().cycle().take(connections)).await?;
    let request = pb::CreateGameRequest { kind: game.kind, options: args.options.values(), ..Default::default() };
    let load = Arc::new(Load::new(request, links, args.scatter));
    let mut players = JoinSet::new();
    match args.mode {
        Mode::Unary => load.start_unary(args.in_flight.into(), &mut players),
        Mode::Stream => {
            load.start_stream(args.in_flight.into(), &mut players).await.map_err(|status| client.error(&status))?;
        }
    }
    let mut let_play = async |time| match tokio::time::timeout(time, players.join_next()).await {
        Ok(Some(Ok(Err(status)))) => Err(client.error(&status).into()),
        Ok(_) => anyhow::bail!("the load ended early"),
        Err(_) => anyhow::Ok(()),
    };

    let_play(WARM_UP).await?;
    load.take_tally();
    let (began, cpu_before) = (Instant::now(), child.as_ref().and_then(ChildServer::cpu_us));
    let_play(args.seconds).await?;
    let (mut tally, took) = (load.take_tally(), began.elapsed().as_secs_f64());
    let cpu = child.as_ref().and_then(ChildServer::cpu_us).zip(cpu_before).map(|(after, before)| after - before);

    tally.latencies_us.sort_unstable();
    let actions = tally.latencies_us.len();
    let last = actions.checked_sub(1).context("no action was answered in that time")?;
    let quantile = |share: f64| (f64::from(tally.latencies_us[(share * last as f64) as usize]) / 10.0).round() / 100.0;
    let tenths = |value: f64| (value * 10.0).round() / 10.0;
    let figures = [
        ("game", json!(game.name)),
        ("mode", json!(args.mode)),
        ("in_flight", json!(args.in_flight)),
        ("connections", json!(connections)),
        ("actions_per_s", json!((actions as f64 / took).round() as u64)),
        ("games_per_s", json!((tally.games as f64 / took).round() as u64)),
        ("p50_ms", json!(quantile(0.5))),
        ("p99_ms", json!(quantile(0.99))),
        ("server_cpu_us_per_action", json!(cpu.map(|cpu| tenths(cpu / actions as f64)))),
        ("server_rss_mb", json!(child.as_ref().and_then(ChildServer::rss_mb).map(tenths))),
    ];
    if args.json {
        show(&format!("{}\n", figures.into_iter().collect::<serde_json::Value>()));
    } else {
        let known = figures.iter().filter(|(_, value)| !value.is_null());
        show(
            &known
                .map(|(name, value)| format!("{name:26}{}\n", value.to_string().trim_matches('"')))
                .collect::<String>(),
        );
    }
    Ok(())
}
