use std::{net::TcpStream, time::Duration};

use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Code, transport::Channel};

use super::{
    machine::{Daemon, Machine},
    recipes,
};
use crate::support::{
    pb::{GameKind, game_service_client::GameServiceClient, sim_service_client::SimServiceClient},
    postgres::{Postgres, free_port},
    *,
};

/// HAProxy in front of two servers on PostgreSQL.
struct Site {
    _haproxy: Daemon,
    servers: [Server; 2],
    address: String,
    machine: Machine,
    postgres: Postgres,
}

impl Site {
    async fn start(options: &str, changes: &[(String, String)]) -> Self {
        let postgres = Postgres::primary();
        let mut machine = Machine::with_database(&postgres, &postgres.address());
        let servers = [(); 2].map(|()| machine.serve_on_postgres(options));
        let address = format!("127.0.0.1:{}", free_port());
        machine.change("FRONT :443", &format!("FRONT {address}"));
        machine.change("10.0.0.11:50051", &servers[0].address);
        machine.change("10.0.0.12:50051", &servers[1].address);
        changes.iter().for_each(|(from, to)| machine.change(from, to));
        let [start] = recipes("Behind a proxy");
        let haproxy = machine.daemon(&mut machine.lasting(&start));
        let site = Self { _haproxy: haproxy, servers, address, machine, postgres };
        eventually("HAProxy answered", async || (site.status("127.0.0.2", "/", "") == "200").then_some(())).await;
        site
    }

    fn channel(&self) -> Channel {
        self.machine.channel_over_tls(&self.address)
    }

    async fn create(&self) -> Vec<Seat> {
        let seats = self.servers[0].create(game(GameKind::Algolike, &[])).await;
        let games = GameServiceClient::new(self.channel());
        seats.into_iter().map(|seat| Seat { games: games.clone(), ..seat }).collect()
    }

    /// The HTTP status that a caller at this loopback address gets.
    fn status(&self, caller: &str, path: &str, more: &str) -> String {
        let url = self.address.replace("127.0.0.1", "https://cards.example") + path;
        let curl = "curl -4 -s --cacert cert.pem -o /dev/null -w '%{http_code}'";
        self.machine.run(&format!("{curl} --interface {caller} {more} {url} || true"))
    }
}

#[tokio::test]
#[ignore = "needs HAProxy"]
async fn a_game_goes_on_when_one_server_dies() {
    let mut site = Site::start("", &[]).await;
    let seats = site.create().await;
    seats[0].submit(1, 0).await.unwrap();
    site.servers[0].kill();
    let twice = async || seats[0].try_view(false).await.and(seats[1].try_view(false).await).ok();
    eventually("the other server answered", twice).await;
    assert!(finish(&seats).await.result.is_some());
}

#[tokio::test]
#[ignore = "needs HAProxy"]
async fn a_seeker_whose_connection_has_ended_is_not_seated() {
    let site = Site::start("", &[]).await;
    let (server, network) = (&site.servers[0], Proxy::to(&site.address).await);
    let seek = pb::SeekRequest { kind: GameKind::Algolike.into(), ..Default::default() };
    let mut gone = GameServiceClient::new(site.machine.channel_over_tls(&network.address));
    let mut stream = gone.seek(with_key(&server.register("Gone").await.key, seek.clone())).await.unwrap().into_inner();
    stream.message().await.unwrap();
    network.cut();
    // Well before the heartbeat that would show HAProxy the closed connection anyway.
    sleep_ms(3000).await;

    let first = server.seek(&server.register("Aoi").await.key, seek.clone()).await;
    let _second = server.seek(&server.register("Ren").await.key, seek).await;
    let mut names: Vec<_> = server.seated(first).await.view().await.seats.into_iter().map(|seat| seat.name).collect();
    names.sort();
    assert_eq!(names, ["Aoi", "Ren"]);
}

#[tokio::test]
#[ignore = "needs HAProxy"]
async fn reads_go_through_while_no_server_can_write() {
    let site = Site::start("", &[]).await;
    let seats = site.create().await;
    site.postgres.set("default_transaction_read_only", "on");
    for server in &site.servers {
        eventually("it was unwell", async || server.get("/healthz").contains(" 503 ").then_some(())).await;
    }
    // Past the two failed checks that mark a server down.
    sleep_ms(4000).await;
    assert_eq!(seats[0].view().await.version, 0);
    refused(seats[0].submit(1, 0).await, Code::Unavailable, "DATABASE_UNAVAILABLE");
    site.postgres.set("default_transaction_read_only", "off");
    eventually("play resumed", async || seats[0].submit(1, 0).await.ok()).await;
}

#[tokio::test]
#[ignore = "needs HAProxy"]
async fn a_simulation_stream_outlasts_an_hour_of_silence() {
    // Each time-out runs so fast that an hour takes three seconds, but lasts at least one.
    let faster = |line: &str| {
        let (name, time) = line.trim().strip_prefix("timeout ")?.split_once(' ')?;
        let time = (humantime::parse_duration(time).unwrap() / 1200).max(Duration::from_secs(1));
        Some((line.to_owned(), format!("timeout {name} {}ms", time.as_millis())))
    };
    let changes: Vec<_> = std::fs::read_to_string("deploy/haproxy.cfg").unwrap().lines().filter_map(faster).collect();
    let site = Site::start("", &changes).await;
    let (requests, queue) = tokio::sync::mpsc::unbounded_channel();
    let mut simulation = SimServiceClient::new(site.channel());
    let mut answers = simulation.fork(UnboundedReceiverStream::new(queue)).await.unwrap().into_inner();
    for silence_ms in [0, 3000] {
        sleep_ms(silence_ms).await;
        requests.send(pb::ForkRequest::default()).unwrap();
        assert!(answers.message().await.unwrap().is_some());
    }
}

#[tokio::test]
#[ignore = "needs HAProxy"]
async fn one_address_has_300_connections_and_others_still_connect() {
    let site = Site::start("", &[]).await;
    let mut held: Vec<_> = (0..300).map(|_| TcpStream::connect(&site.address).unwrap()).collect();
    assert_eq!(site.status("127.0.0.2", "/", ""), "200");
    assert_eq!(site.status("127.0.0.1", "/", ""), "000");
    held.pop();
    eventually("a place was free", async || (site.status("127.0.0.1", "/", "") == "200").then_some(())).await;
}

#[tokio::test]
#[ignore = "needs HAProxy"]
async fn metrics_are_for_the_named_caller_and_not_for_all_behind_the_proxy() {
    let site = Site::start("--metrics-from 127.0.0.1,127.0.0.5", &[]).await;
    assert_eq!(site.status("127.0.0.5", "/metrics", ""), "200");
    assert_eq!(site.status("127.0.0.6", "/metrics", ""), "403");
    assert_eq!(site.status("127.0.0.6", "/metrics", "-H 'x-forwarded-for: 127.0.0.5'"), "403");
}
