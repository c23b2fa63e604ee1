//! `cardhall::client`, against the real binary.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use cardhall::{
    client::{Client, Error, Outage, Seat},
    pb::{self, SeatSpec},
};
use tonic::Code;

use crate::support::{Proxy, Server, eventually};

fn table(seats: impl Into<Vec<SeatSpec>>) -> pb::CreateGameRequest {
    pb::CreateGameRequest { seats: seats.into(), ..Default::default() }
}

async fn against_bots(client: &Client) -> Seat {
    let seats = [SeatSpec::caller(), SeatSpec::bot("random"), SeatSpec::bot("random")];
    client.create("birdhead", table(seats)).await.unwrap().seats.remove(0)
}

async fn player(client: &Client, name: &str) -> Client {
    let registered = client.register(pb::RegisterRequest { name: name.into(), ..Default::default() }).await.unwrap();
    client.with_key(&registered.key).unwrap()
}

fn ended_by_the_rules(view: &pb::View) -> bool {
    view.result.as_ref().is_some_and(|result| result.reason() == pb::EndReason::Rules)
}

/// The address of a server that has gone.
fn dead_address() -> String {
    Server::start(&[]).address.clone()
}

#[tokio::test]
async fn a_bot_is_asked_once_for_each_decision_and_a_watch_has_no_gap_across_a_restart() {
    let mut server = Server::start(&[]);
    let seat = against_bots(&Client::new(&server.address).unwrap()).await;
    let mut watch = seat.watch(None);
    let mut asked = Vec::new();
    let bot = |view: &pb::View| {
        asked.push(view.decision.as_ref().unwrap().id);
        if asked.len() == 3 {
            server.restart();
        }
        0
    };
    let end = seat.play(bot).await.unwrap();
    assert!(ended_by_the_rules(&end));
    assert!(asked.len() > 3 && asked.iter().copied().eq(1..=asked.len() as u32), "{asked:?}");

    let mut versions = Vec::new();
    while let Some(update) = watch.recv().await {
        versions.push(update.unwrap().view.version);
    }
    assert_eq!(versions, (0..=end.version).collect::<Vec<_>>());
    assert!(seat.watch(Some(end.version)).recv().await.is_none_or(|last| last.unwrap().view == end));
}

#[tokio::test]
async fn an_outage_is_reported_and_sat_out_for_as_long_as_the_patience() {
    let mut server = Server::start(&[]);
    let reports = Arc::new(Mutex::new(Vec::new()));
    let noted = reports.clone();
    let client = Client::new(&server.address).unwrap().on_outage(move |outage| noted.lock().unwrap().push(outage));
    let seat = against_bots(&client).await;
    server.kill();

    let error = client.with_patience(Duration::from_millis(300)).game_kinds().await.unwrap_err();
    assert_eq!((error.reason(), error.is_transient()), (Error::UNREACHABLE, true));
    reports.lock().unwrap().clear();
    let waiting = tokio::spawn(async move { seat.view().await });
    eventually("the outage was reported", async || reports.lock().unwrap().first().copied()).await;
    server.restart();
    waiting.await.unwrap().unwrap();
    assert_eq!(*reports.lock().unwrap(), [Outage::Began, Outage::Ended]);
}

#[tokio::test]
async fn a_dead_address_is_passed_over_and_alone_it_is_named() {
    let (dead, server) = (dead_address(), Server::start(&[]));
    let client = Client::new(&format!("{dead},{}", server.address)).unwrap();
    assert!(ended_by_the_rules(&against_bots(&client).await.play(|_| 0).await.unwrap()));

    let error = Client::new(&dead).unwrap().game_kinds().await.unwrap_err();
    assert_eq!((error.code(), error.reason()), (Code::Unavailable, Error::UNREACHABLE));
    assert!(error.to_string().contains(&dead), "{error}");
}

#[tokio::test]
async fn a_server_that_has_moved_is_located() {
    let server = Server::start(&[]);
    let address = server.address.clone();
    let client = Client::builder(&dead_address()).locate(move || std::future::ready(Some(address.clone())));
    assert_eq!(client.build().unwrap().game_kind("Algolike").await.unwrap().name, "algolike");
}

#[tokio::test]
async fn a_write_whose_answer_is_lost_lands_once() {
    let server = Server::start(&[]);
    let proxy = Proxy::to(&server.address).await;
    let client = Client::new(&proxy.address).unwrap();
    // Every unary answer has a message of less than 64 KiB, whose frame begins so.
    let lose_next_answer = || proxy.lose_answer_with(&[0, 0, 0, 0]);
    client.game_kinds().await.unwrap();

    lose_next_answer();
    let client = player(&client, "ann").await;
    lose_next_answer();
    let game = client.create("algolike", table([SeatSpec::caller(), SeatSpec::invite()])).await.unwrap();
    let guest = player(&client, "bob").await;
    lose_next_answer();
    let joined = guest.join(&game.invites[0], None).await.unwrap();
    assert!(proxy.has_lost_answer());
    assert_eq!((server.database.count("players"), server.database.count("games")), (2, 1));
    assert_eq!(joined.view().await.unwrap().seat, Some(1));
}

#[tokio::test]
async fn two_seekers_meet_across_a_restart_and_play_a_rated_game() {
    let mut server = Server::start(&[]);
    let client = Client::new(&server.address).unwrap();
    let (ann, bob) = (player(&client, "ann").await, player(&client, "bob").await);
    let first = ann.seek("birdhead", pb::SeekRequest { seats: 2, ..Default::default() }).await.unwrap();
    server.restart();
    let second = bob.seek("birdhead", pb::SeekRequest { seats: 2, ..Default::default() }).await.unwrap();
    let (first, second) = tokio::try_join!(first.seat(), second.seat()).unwrap();
    assert_eq!(first.game_id(), second.game_id());
    let (end, _) = tokio::try_join!(first.play(|_| 0), second.play(|_| 0)).unwrap();
    assert!(end.rated && ended_by_the_rules(&end));
}

#[tokio::test]
async fn after_lost_history_a_bot_plays_on_and_a_watch_starts_over() {
    let server = Server::start(&[]);
    let seat = against_bots(&Client::new(&server.address).unwrap()).await;
    let mut watch = seat.watch(None);
    let mut view = seat.view().await.unwrap();
    while view.version < 4 || view.decision.is_none() {
        if let Some(decision) = &view.decision {
            seat.submit(decision.id, 0).await.unwrap();
        }
        let seen = view.version;
        while view.version == seen {
            view = watch.recv().await.unwrap().unwrap().view;
        }
    }
    server.database.execute(&format!("DELETE FROM steps WHERE version = {}", view.version));
    let end = seat.play(|_| 0).await.unwrap();
    assert!(ended_by_the_rules(&end));
    let again = watch.recv().await.unwrap().unwrap();
    assert_eq!((again.view.version, again.starts_over.is_some()), (0, true));
}

#[tokio::test]
async fn a_game_that_ends_while_the_bot_thinks_gives_its_final_view() {
    let server = Server::start(&[]);
    let clock = pb::Clock { per_decision: Some(Duration::from_secs(1).try_into().unwrap()), reserve: None };
    let request = pb::CreateGameRequest { clock: Some(clock), ..table([SeatSpec::caller(), SeatSpec::bot("random")]) };
    let game = Client::new(&server.address).unwrap().create("algolike", request).await.unwrap();
    let slow = |_: &pb::View| {
        std::thread::sleep(Duration::from_secs(2));
        0
    };
    assert_eq!(game.seats[0].play(slow).await.unwrap().result.unwrap().reason(), pb::EndReason::TimedOut);
}

#[tokio::test]
async fn a_refusal_has_its_stable_reason_and_secrets_stay_out_of_debug_output() {
    let server = Server::start(&[]);
    let client = Client::new(&server.address).unwrap();
    let seat = against_bots(&client).await;
    assert_eq!(seat.play(|_| usize::MAX).await.unwrap_err().reason(), "ILLEGAL_ACTION");
    assert_eq!(client.join("nothing", None).await.unwrap_err().reason(), "NO_SUCH_INVITE");
    assert_eq!(client.seat(seat.game_id(), "wrong").play(|_| 0).await.unwrap_err().reason(), "WRONG_TOKEN");
    let unknown = client.create("chess", table([])).await.unwrap_err();
    assert!(unknown.to_string().contains("algolike") && !unknown.is_transient(), "{unknown}");
    for bad in [Client::new("no address"), client.with_key("a\nb"), client.with_language("a\nb")] {
        assert_eq!(bad.unwrap_err().reason(), "BAD_REQUEST");
    }
    assert!(!format!("{seat:?}").contains(seat.token()));
    assert!(!format!("{:?}", client.with_key("secret").unwrap()).contains("secret"));
}
