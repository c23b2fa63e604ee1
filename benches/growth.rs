//! How the server holds up as it fills: `cargo bench --bench growth [-- NAME...]`. Linux only.
//!
//! Each measure runs at a tenth of its size and at its size, on the real binary and a real file.

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/server/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use futures_util::{StreamExt, future::join_all, stream};
use support::{pb::GameKind, *};

fn quantile_ms(times: &mut [Duration], share: f64) -> f64 {
    times.sort_unstable();
    times[(share * (times.len() - 1) as f64) as usize].as_secs_f64() * 1000.0
}

async fn timed<T>(times: &mut Vec<Duration>, work: impl Future<Output = T>) -> T {
    let began = Instant::now();
    let outcome = work.await;
    times.push(began.elapsed());
    outcome
}

fn server() -> Server {
    Server::start(&[])
}

/// Plays a game's seats from one loop, and gives how long each move took to be acknowledged.
async fn time_moves(seats: &[Seat], think: Duration) -> Vec<Duration> {
    let (mut view, mut times) = (seats[0].view().await, Vec::new());
    while let Some(acting) = view.seats.iter().position(|seat| seat.to_act) {
        let own = seats[acting].view().await;
        tokio::time::sleep(think).await;
        view =
            timed(&mut times, seats[acting].submit(own.decision.as_ref().unwrap().id, any_index(&own))).await.unwrap();
    }
    times
}

async fn create_many(
    server: &Server,
    key: &str,
    count: usize,
    request: impl Fn(usize) -> pb::CreateGameRequest,
) -> Vec<Seat> {
    let games = server.games();
    let create = |at| {
        let (mut games, request) = (games.clone(), with_key(key, request(at)));
        async move {
            let mut created = games.create_game(request).await.unwrap().into_inner();
            let token = created.seats.remove(0).access.map(|access| match access {
                pb::seat_access::Access::Token(secret) | pb::seat_access::Access::Invite(secret) => secret,
            });
            Seat { games, game_id: created.game_id, token: token.unwrap_or_default() }
        }
    };
    stream::iter(0..count).map(create).buffer_unordered(256).collect().await
}

/// A server with that many finished games of Algolike, all one player's: a thousand played, the rest copies of them.
async fn filled(games: usize) -> (Server, String) {
    let mut server = server();
    let key = server.register("veteran").await.key;
    let played = games.min(1000);
    for seat in create_many(&server, &key, played, |_| game(GameKind::Algolike, &["me", "random"])).await.chunks(100) {
        join_all(seat.iter().map(Seat::finish)).await;
    }
    server.kill();
    let copy = |table: &str, id: &str, rest: &str| {
        format!(
            "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {})
             INSERT INTO {table} SELECT {id} - (n << 36), {rest} FROM copies, (SELECT * FROM {table}) ORDER BY 1, 2;",
            games / played - 1
        )
    };
    if games > played {
        server.database.execute(&copy(
            "games",
            "id",
            "setup, secrets, owner, request, status, summary, changed, keeper, to_rate, due",
        ));
        server.database.execute(
            &(copy("steps", "game_id", "version, body") + &copy("listings", "game_id", "list, status, kind, inbox")),
        );
        // Rows that come in order of time fill their pages, as these do only when they are packed again.
        server.database.execute("VACUUM");
    }
    server.restart();
    (server, key)
}

async fn stored_games() {
    let mut servers = Vec::new();
    for games in [100, 100_000, 1_000_000] {
        let (mut server, key) = filled(games).await;
        server.database.execute("PRAGMA wal_checkpoint");
        let bytes = std::fs::metadata(&server.database.location).unwrap().len();
        let mut starts = Vec::new();
        for _ in 0..5 {
            server.kill();
            timed(&mut starts, async { server.restart() }).await;
        }
        println!(
            "{games} stored games: {} bytes a game, starts in {:.0} ms",
            bytes / games as u64,
            quantile_ms(&mut starts, 0.5)
        );
        servers.push((games, server, key, Vec::new(), Vec::new()));
    }
    // In turns, since the machine's speed drifts.
    for _ in 0..5 {
        for (_, server, key, rates, lists) in &mut servers {
            let mut games = server.games();
            for _ in 0..200 {
                timed(lists, games.list_games(with_key(key, pb::ListGamesRequest::default()))).await.unwrap();
            }
            let load =
                succeeds(cardhall().args(["bench", "serve", "--json", "--seconds", "2", "--server", &server.address]));
            rates.push(serde_json::from_str::<serde_json::Value>(&load).unwrap()["actions_per_s"].as_u64().unwrap());
        }
    }
    for (games, _, _, mut rates, mut lists) in servers {
        rates.sort_unstable();
        println!("{games} stored games: {} actions/s, ListGames in {:.2} ms", rates[2], quantile_ms(&mut lists, 0.5));
    }
}

async fn memory() {
    for games in [10_000, 100_000] {
        let server = server();
        let seats = create_many(&server, "", games, |at| game(KINDS[at % 3], &["me", "random"])).await;
        let mut watches = Vec::new();
        // Ten streams to a connection.
        for seats in seats[..games / 10].chunks(10) {
            let games = server.games();
            for seat in seats {
                let mut watch = Seat { games: games.clone(), ..seat.clone() }.watch(None).await.unwrap();
                watch.message().await.unwrap();
                watches.push(watch);
            }
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
        let peak: f64 = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
        println!(
            "{games} unfinished games and {} watches: {:.0} MB, at most {:.0} MB",
            watches.len(),
            server.memory_mb(),
            peak / 1024.0
        );
    }
}

/// Each connection watches a game of its own, as its one player. The last count is what 20,000 open files allow.
async fn idle_connections() {
    for count in [1000, 10_000, 19_800] {
        let server = Server::start(&["--max-connections", "20000"]);
        let seats = create_many(&server, "", count, |at| game(KINDS[at % 3], &["me", "random"])).await;
        let watch = async |seat: Seat| {
            let mut watch = seat.on(&server).watch(None).await.unwrap();
            watch.message().await.unwrap();
            watch
        };
        let watches: Vec<_> = stream::iter(seats).map(watch).buffer_unordered(100).collect().await;
        let cpu = cpu_seconds(&server);
        // Long enough for each to have a heartbeat and a ping.
        sleep_ms(35_000).await;
        let share = (cpu_seconds(&server) - cpu) / 35.0 * 100.0;
        assert_eq!(server.metric("streams"), watches.len() as f64);
        println!(
            "{} connections, each with a watch: {:.0} MB, {share:.1}% of a core",
            server.metric("connections") - 1.0,
            server.memory_mb()
        );
    }
}

async fn spectators() {
    let server = server();
    let mut times = [(0, Vec::new()), (100, Vec::new()), (1000, Vec::new())];
    for seed in 0..8 {
        for (crowd, times) in &mut times {
            let seats = server
                .create(pb::CreateGameRequest { spectators: true, seed: Some(seed), ..game(GameKind::Birdhead, &[]) })
                .await;
            // On a thread of their own, as they would be on machines of their own.
            let (address, game_id, crowd) = (server.address.clone(), seats[0].game_id.clone(), *crowd);
            let watching = std::thread::spawn(move || {
                let watch = async |_| {
                    let games =
                        pb::game_service_client::GameServiceClient::connect(format!("http://{address}")).await.unwrap();
                    Seat { games, game_id: game_id.clone(), token: String::new() }.watch_to_end(None).await.len()
                };
                tokio::runtime::Builder::new_current_thread()
                    .enable_all()
                    .build()
                    .unwrap()
                    .block_on(join_all((0..crowd).map(watch)));
            });
            eventually("the crowd had come", async || (server.metric("streams") == f64::from(crowd)).then_some(()))
                .await;
            sleep_ms(200).await;
            times.extend(time_moves(&seats, Duration::from_millis(10)).await);
            watching.join().unwrap();
        }
    }
    for (crowd, mut times) in times {
        let mean = times.iter().sum::<Duration>().as_secs_f64() * 1000.0 / times.len() as f64;
        println!(
            "{crowd} spectators: a move takes {:.3} ms at the median, {mean:.3} ms on average",
            quantile_ms(&mut times, 0.5)
        );
    }
}

async fn long_duels() {
    for cards in [40, 200] {
        let mut server = server();
        let all = server.decks().list_cards(pb::ListCardsRequest::default()).await.unwrap().into_inner().cards;
        let (first, others): (Vec<_>, Vec<_>) =
            all.iter().partition(|card| card.card_type() == pb::CardType::FirstEnergy);
        let entry = |at: usize| pb::DeckEntry { name: others[at / 3].id.clone(), count: 1 };
        let list = pb::DeckList { cards: (0..cards).map(entry).collect(), first_energy: first[0].id.clone() };
        let deck = Some(pb::DeckChoice { deck: Some(pb::deck_choice::Deck::List(list)) });
        let request = pb::CreateGameRequest {
            seats: vec![pb::SeatSpec { occupant: None, deck }; 2],
            ..game(GameKind::Duel, &[])
        };

        let (mut first, mut last, mut games, mut steps) = (Vec::new(), Vec::new(), Vec::new(), 0);
        let (mut first_views, mut last_views) = (Vec::new(), Vec::new());
        for _ in 0..20 {
            let (seats, mut times, mut views) = (server.create(request.clone()).await, Vec::new(), Vec::new());
            let mut view = seats[0].view().await;
            // Nobody attacks, so the duel lasts until a deck runs out.
            while let Some(acting) = view.seats.iter().position(|seat| seat.to_act) {
                let decision = timed(&mut views, seats[acting].view()).await.decision.unwrap();
                let passes = |action: &pb::Action| {
                    use pb::duel_action::Action::{Decline, EndTurn};
                    matches!(
                        &action.action,
                        Some(pb::action::Action::Duel(pb::DuelAction { action: Some(Decline(()) | EndTurn(())) }))
                    )
                };
                let index =
                    decision.legal_actions.iter().position(passes).unwrap_or(acting % decision.legal_actions.len());
                view = timed(&mut times, seats[acting].submit(decision.id, index as u32)).await.unwrap();
            }
            first.extend(&times[..10]);
            last.extend(&times[times.len() - 10..]);
            first_views.extend(&views[..10]);
            last_views.extend(&views[views.len() - 10..]);
            steps = view.version;
            games.push(seats[0].clone());
        }
        server.restart();
        let (connection, mut wakes) = (server.games(), Vec::new());
        for seat in games {
            timed(&mut wakes, Seat { games: connection.clone(), ..seat }.view()).await;
        }
        let [first, last, wake, first_view, last_view] =
            [first, last, wakes, first_views, last_views].map(|mut times| quantile_ms(&mut times, 0.5));
        println!(
            "a duel of {steps} steps: the first moves take {first:.3} ms, the last {last:.3} ms, waking it {wake:.2} ms"
        );
        println!("    a view alone takes {first_view:.3} ms at first, and {last_view:.3} ms at last");
    }
}

async fn time_other_games(servers: &[&Server]) -> Vec<Duration> {
    let (began, mut times) = (Instant::now(), Vec::new());
    while began.elapsed() < Duration::from_secs(5) {
        let seats = servers[0].create(game(GameKind::Algolike, &[])).await;
        let seats = [seats[0].clone(), seats[1].on(servers[servers.len() - 1])];
        while let Some(acting) = seats[0].view().await.seats.iter().position(|seat| seat.to_act) {
            let own = seats[acting].view().await;
            // Until the other seat, which was waiting, has its view.
            let (waiting, moving) = (seats[1 - acting].wait(), async {
                sleep_ms(2).await;
                let sent = Instant::now();
                seats[acting].submit(own.decision.as_ref().unwrap().id, any_index(&own)).await.unwrap();
                sent
            });
            let (_, sent) = tokio::join!(waiting, moving);
            times.push(sent.elapsed());
        }
    }
    times
}

async fn thinking_bots() {
    for games in [0, 10, 100] {
        let server = server();
        create_many(&server, "", games, |at| game(KINDS[at % 2 * 2], &["best", "best"])).await;
        let p99 = quantile_ms(&mut time_other_games(&[&server]).await, 0.99);
        println!("{} games waiting on best: other games' moves take {p99:.2} ms at p99", server.metric("bot_queue"));
    }
}

/// The server's CPU time so far, in seconds.
fn cpu_seconds(server: &Server) -> f64 {
    let threads = std::fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap();
    let nanoseconds = |stat: String| stat.split(' ').next().unwrap().parse::<f64>().unwrap();
    threads
        .map(|thread| std::fs::read_to_string(thread.unwrap().path().join("schedstat")).map_or(0.0, nanoseconds))
        .sum::<f64>()
        / 1e9
}

/// Keeps that many bots online, each on a connection of its own, until the answer is dropped. They are on a thread of
/// their own, as they would be on machines of their own.
async fn idle_bots(server: &Server, count: usize) -> tokio::sync::oneshot::Sender<()> {
    let shared = server.players();
    let register = async |at| {
        let request = pb::RegisterRequest { name: format!("idle {at}"), bot: true, ..Default::default() };
        shared.clone().register(request).await.unwrap().into_inner().key
    };
    let keys: Vec<_> = stream::iter(0..count).map(register).buffer_unordered(4).collect().await;
    let (address, (stop, stopped)) = (format!("http://{}", server.address), tokio::sync::oneshot::channel::<()>());
    let online = async move {
        let open = async |key| {
            let channel = tonic::transport::Endpoint::from_shared(address.clone()).unwrap().connect_lazy();
            let mut inbox = Party { channel, key, player_id: String::new(), token: String::new() }.inbox(bot(16)).await;
            tokio::spawn(async move { inbox.end().await });
        };
        stream::iter(keys).for_each_concurrent(100, open).await;
        stopped.await.ok();
    };
    std::thread::spawn(|| tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(online));
    eventually("all were online", async || (server.database.count("inboxes") == count as i64).then_some(())).await;
    stop
}

/// From sending a challenge until the bot's first move is on disk.
async fn time_challenges(server: &Server, count: usize) -> Vec<Duration> {
    let name = format!("@bot {:x}", rand::random::<u32>());
    let (guest, opponent, mut times) = (server.guest(), server.party(&name[1..]).await, Vec::new());
    let mut inbox = opponent.inbox(pb::OpenInboxRequest { with_turns: true, ..bot(16) }).await;
    for _ in 0..count {
        let request = pb::CreateChallengeRequest { seat: Some(1), ..challenge(GameKind::Algolike, &[&name]) };
        let answering = async {
            opponent.accept(&inbox.challenge(pb::ChallengeStatus::Open).await, None).await.unwrap();
            let game = inbox.game().await;
            let seat = opponent.seat(&game.game_id, &game.access[0]);
            inbox.until(|item| matches!(item, pb::open_inbox_response::Item::Turn(_)).then_some(())).await;
            seat.submit(1, 0).await.unwrap();
            seat
        };
        let (sent, seat) = timed(&mut times, async { tokio::join!(guest.challenge(request), answering) }).await;
        sent.unwrap();
        seat.resign().await.unwrap();
    }
    times
}

async fn online_bots() {
    let mut servers = Vec::new();
    for count in [0, 1000, 10_000] {
        let server = server();
        time_challenges(&server, 20).await;
        let before = server.memory_mb();
        let online = idle_bots(&server, count).await;
        sleep_ms(2000).await;
        let cpu = cpu_seconds(&server);
        sleep_ms(20_000).await;
        let each_kb = (server.memory_mb() - before) * 1024.0 / count.max(1) as f64;
        println!(
            "{count} idle bots: {each_kb:.0} KB each, {:.2}% of a core",
            (cpu_seconds(&server) - cpu) / 20.0 * 100.0
        );
        servers.push((count, server, online, Vec::new(), Vec::new()));
    }
    // In turns, since the machine's speed drifts.
    for _ in 0..4 {
        for (_, server, _, challenges, moves) in &mut servers {
            challenges.extend(time_challenges(server, 100).await);
            moves.extend(time_other_games(&[server]).await);
        }
    }
    for (count, _, _, mut challenges, mut moves) in servers {
        let [p50, p99] = [0.5, 0.99].map(|share| quantile_ms(&mut challenges, share));
        let moves = quantile_ms(&mut moves, 0.99);
        println!(
            "{count} idle bots: challenge to first move {p50:.1} ms, p99 {p99:.1} ms; other games' moves p99 {moves:.2} ms"
        );
    }
}

/// A round robin of Algolike, two games a pairing, between bots that answer at once, each on a connection of its own.
async fn tournament() {
    for count in [32, 100] {
        let (server, mut names, mut online) = (server(), Vec::new(), Vec::new());
        for number in 0..count {
            online.push(server.party(&format!("entrant {number}")).await.go_online(bot(16)).await);
            names.push(format!("@entrant {number}"));
        }
        let (organiser, began) = (server.party("organiser").await, Instant::now());
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let id = organiser.organise(terms(GameKind::Algolike, 2), &names).await.unwrap().id;
        while organiser.tournament(&id).await.unwrap().status() != pb::TournamentStatus::Finished {
            sleep_ms(250).await;
        }
        let (seconds, end) = (began.elapsed().as_secs_f64(), organiser.finished(&id).await);
        let forfeits: u32 = end.standings.iter().map(|row| row.forfeits).sum();
        println!("a round robin of {count}: {} games in {seconds:.1} s, {forfeits} forfeits", end.games_finished);
    }
}

/// Needs `CARDHALL_TEST_POSTGRES`.
async fn two_servers() {
    let one = server();
    let mut times = time_other_games(&[&one, &Server::on(&one.database, &[])]).await;
    let [p50, p99] = [0.5, 0.99].map(|share| quantile_ms(&mut times, share));
    println!("a move reaches a seat on another server in {p50:.2} ms at the median, {p99:.2} ms at p99");
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wanted = |name: &str| named.is_empty() || named.iter().any(|given| given == name);
    if Database::new().is_postgres() {
        return two_servers().await;
    }
    for (name, measure) in [
        ("stored", Box::pin(stored_games()) as std::pin::Pin<Box<dyn Future<Output = ()>>>),
        ("memory", Box::pin(memory())),
        ("connections", Box::pin(idle_connections())),
        ("spectators", Box::pin(spectators())),
        ("duels", Box::pin(long_duels())),
        ("bots", Box::pin(thinking_bots())),
        ("online", Box::pin(online_bots())),
        ("tournament", Box::pin(tournament())),
    ] {
        if wanted(name) {
            measure.await;
        }
    }
}
