//! The database goes back in time, as a standby that lags is promoted. Acknowledged steps are lost then, so these
//! clients keep no record of their answers: they play whatever they are shown, and start over when told to.

use std::sync::{Arc, atomic::Ordering};

use futures_util::future::join_all;
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use tokio::{task::JoinSet, time::timeout};
use tonic::{Code, Status};

use super::{
    TABLES,
    nemesis::{Fault, Nemesis},
    seed, setting,
    world::{Rng, Ticket, World},
};
use crate::support::{
    pb::{GameKind, game_service_client::GameServiceClient, seat_access::Access},
    postgres::Postgres,
    *,
};

/// What a move may meet when the view that it answers has been lost. `DAMAGED_DATA` is not among them.
const OUTDATED: [&str; 6] =
    ["HISTORY_LOST", "DECISION_SETTLED", "NOT_YOUR_TURN", "ILLEGAL_ACTION", "GAME_OVER", "NO_SUCH_GAME"];

/// What a watcher has been told since it last started over.
#[derive(Default)]
struct Watched {
    events: Vec<pb::Event>,
    /// The last view's version and stamp.
    cursor: Option<(u32, u32)>,
    fresh_starts: u32,
}

struct TrackedGame {
    tickets: Vec<Ticket>,
    watched: Watched,
}

/// `None` for a refusal with one of these reasons.
fn unless<T>(reasons: &[&str], answer: Result<T, Status>) -> Result<Option<T>, Status> {
    answer.map(Some).or_else(|status| if reasons.contains(&&*reason(&status)) { Ok(None) } else { Err(status) })
}

/// Plays every seat, at random so that a second history differs from the first. False if the game is gone.
async fn play(world: &World, tickets: &[Ticket]) -> bool {
    loop {
        for ticket in tickets {
            let look = |seat: Seat| async move { unless(&["NO_SUCH_GAME"], seat.try_view(false).await) };
            let Some(view) = world.insist_as(ticket, look).await else { return false };
            if view.result.is_some() {
                return true;
            }
            if let Some(decision) = view.decision {
                let (id, index) = (decision.id, rand::random_range(0..decision.legal_actions.len() as u32));
                world.insist_as(ticket, |seat| async move { unless(&OUTDATED, seat.submit(id, index).await) }).await;
            }
        }
        sleep_ms(10).await;
    }
}

async fn follow(seat: &mut Seat, watched: &mut Watched) -> Result<(), Status> {
    let (game_id, token) = (seat.game_id.clone(), seat.token.clone());
    let (after_version, after_stamp) = watched.cursor.unzip();
    let request = pb::WatchGameRequest { game_id, token, after_version, after_stamp, with_stamps: true };
    let mut stream = seat.games.watch_game(request).await?.into_inner();
    while let Some(message) = stream.message().await? {
        watched.events.extend(message.events);
        if let Some(view) = message.view {
            watched.cursor = Some((view.version, message.stamp.unwrap()));
        }
    }
    Ok(())
}

/// Until the game is over or gone.
async fn watch(world: &World, ticket: &Ticket, watched: &mut Watched) {
    let watched = &tokio::sync::Mutex::new(watched);
    let until_broken = |mut seat: Seat| async move {
        let mut watched = watched.lock().await;
        loop {
            match follow(&mut seat, &mut watched).await {
                Err(status) if reason(&status) == "HISTORY_LOST" => {
                    assert_eq!(status.code(), Code::Aborted);
                    **watched = Watched { fresh_starts: watched.fresh_starts + 1, ..Watched::default() };
                }
                ended => return unless(&["NO_SUCH_GAME"], ended),
            }
        }
    };
    world.insist_as(ticket, until_broken).await;
}

impl TrackedGame {
    async fn create(world: &World, request: pb::CreateGameRequest) -> Self {
        let request_id = format!("{:032x}", rand::random::<u128>());
        let request = pb::CreateGameRequest { open_replay: true, request_id, ..request };
        let create = |channel| async { GameServiceClient::new(channel).create_game(request.clone()).await };
        let pb::CreateGameResponse { game_id, seats, .. } = world.insist(create).await.into_inner();
        let ticket = |(Access::Token(token) | Access::Invite(token))| Ticket { game_id: game_id.clone(), token };
        Self {
            tickets: seats.into_iter().filter_map(|seat| seat.access).map(ticket).collect(),
            watched: Watched::default(),
        }
    }

    /// The end that either sees may be lost afterwards, so the players do not wait for the watcher.
    async fn play_and_watch(&mut self, world: &World) {
        tokio::select! {
            _ = play(world, &self.tickets) => {}
            () = async {
                watch(world, &self.tickets[0], &mut self.watched).await;
                std::future::pending().await
            } => {}
        }
    }

    /// Once the faults have stopped. False if the whole game was lost.
    async fn settle(&mut self, world: &World) -> bool {
        if !play(world, &self.tickets).await {
            return false;
        }
        let (ticket, mut unbroken) = (&self.tickets[0], Watched::default());
        watch(world, ticket, &mut self.watched).await;
        watch(world, ticket, &mut unbroken).await;
        assert_eq!(self.watched.cursor, unbroken.cursor, "in game {}", ticket.game_id);
        assert_eq!(self.watched.events, unbroken.events, "in game {}", ticket.game_id);
        true
    }
}

async fn keep_playing(world: Arc<World>, mut rng: Rng) -> Vec<TrackedGame> {
    let mut tables = Vec::new();
    while world.goes_on() {
        let opponent = *["me", "random"].choose(&mut rng).unwrap();
        let request = pb::CreateGameRequest {
            clock: if rng.random() { clock(60_000, 0) } else { None },
            ..game(*KINDS.choose(&mut rng).unwrap(), &["me", opponent])
        };
        let mut table = TrackedGame::create(&world, request).await;
        table.play_and_watch(&world).await;
        tables.push(table);
    }
    tables
}

/// A duel with a deck that has not been recorded, since the order of its cards is new.
fn duel_with_new_deck(mut list: pb::DeckList, rng: &mut Rng) -> pb::CreateGameRequest {
    list.cards.shuffle(rng);
    let mut request = game(GameKind::Duel, &["me", "random"]);
    request.seats[0].deck = Some(pb::DeckChoice { deck: Some(pb::deck_choice::Deck::List(list)) });
    request
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs PostgreSQL"]
async fn no_game_is_damaged_when_a_standby_that_lags_is_promoted() {
    let mut rng = Rng::seed_from_u64(seed());
    let mut primary = Postgres::primary();
    let name = Proxy::to(&primary.address()).await;
    let database = Database::postgres(&format!("postgres://postgres@{}", name.address));
    let mut nemesis = Nemesis::start(&database, rng.fork()).await;
    let starter = nemesis.servers[0].decks().get_deck(pb::GetDeckRequest { id: "starter-fire".into() }).await;
    let starter = starter.unwrap().into_inner().deck.unwrap().list.unwrap();
    let world = Arc::new(World::new(&nemesis.proxies));
    let mut clients: JoinSet<_> = (0..TABLES).map(|_| keep_playing(world.clone(), rng.fork())).collect();

    let (promotions, mut tables) = (setting("CARDHALL_FAULT_PROMOTIONS").unwrap_or(3), Vec::new());
    for _ in 0..promotions {
        // Whatever the other clients' luck, one game loses all its steps, and one its row and its deck.
        let mut rewound = TrackedGame::create(&world, game(GameKind::Algolike, &[])).await;
        let standby = primary.standby();
        standby.stop();
        assert!(rewound.settle(&world).await);
        let duel = duel_with_new_deck(starter.clone(), &mut rng);
        let vanished = TrackedGame::create(&world, duel.clone()).await;
        nemesis.strike(&[Fault::Kill, Fault::Cut, Fault::Delay]).await;

        primary.crash();
        standby.start();
        standby.promote();
        name.lead_to(&standby.address());
        primary = standby;

        assert!(rewound.settle(&world).await);
        assert_eq!(rewound.watched.fresh_starts, 1);
        assert!(!play(&world, &vanished.tickets).await);
        tables.extend([rewound, TrackedGame::create(&world, duel).await]);
        nemesis.strike(&[Fault::Kill, Fault::Cut, Fault::Delay]).await;
        clients.try_join_next().transpose().expect("a client's check failed");
    }
    world.is_winding_down.store(true, Ordering::Relaxed);
    tables.extend(
        timeout(PATIENCE, clients.join_all()).await.expect("every game is able to finish").into_iter().flatten(),
    );
    let settled = join_all(tables.iter_mut().map(|table| table.settle(&world)));
    let are_stored = timeout(PATIENCE, settled).await.expect("every game that went back is able to finish");

    // What memory held must not hide what is stored.
    nemesis.servers.iter_mut().for_each(Server::restart);
    let server = &nemesis.servers[0];
    for (table, _) in tables.iter().zip(&are_stored).filter(|(_, is_stored)| **is_stored) {
        let Ticket { game_id, token } = &table.tickets[0];
        let replay = succeeds(&mut server.command(&["replay", "export", game_id, "--token", token]));
        succeeds(server.command(&["replay", "verify"]).arg(database.file("replay.json", replay)));
        let end = world.insist_as(&table.tickets[0], |seat| async move { seat.try_view(false).await }).await;
        assert_eq!(end.result.unwrap().reason(), pb::EndReason::Rules, "in game {game_id}");
        assert_eq!(Some(end.version), table.watched.cursor.map(|(version, _)| version), "in game {game_id}");
    }
    let checked = succeeds(&mut server.command(&["db", "check", "--db", &database.location]));
    println!(
        "survived {promotions} promotions and {:?}; {} watches started over and {} other games vanished; {checked}",
        nemesis.struck,
        tables.iter().map(|table| table.watched.fresh_starts).sum::<u32>(),
        are_stored.iter().filter(|is_stored| !**is_stored).count(),
    );
}
