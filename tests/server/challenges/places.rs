//! Who is refused at once, and how a bot keeps its places.

use futures_util::future::join_all;
use tonic::Code;

use super::{servers, start, to_bot};
use crate::support::{pb::GameKind, *};

#[tokio::test]
async fn an_unknown_or_offline_opponent_is_refused_in_words() {
    let mut server = Server::start(&[]);
    let ann = server.party("ann").await;
    assert!(refused(ann.challenge(to_bot()).await, Code::NotFound, "NO_SUCH_PLAYER").contains("\"bot\""));
    let opponent = server.party("bot").await;
    assert!(
        refused(ann.challenge(to_bot()).await, Code::FailedPrecondition, "OFFLINE").contains("\"bot\" is not online")
    );
    let is_offline = async |server: &Server| {
        eventually("it was offline", async || (server.database.count("inboxes") == 0).then_some(())).await;
        refused(ann.on(server).challenge(to_bot()).await, Code::FailedPrecondition, "OFFLINE");
    };
    drop(opponent.inbox(bot(1)).await);
    is_offline(&server).await;
    let _online = opponent.inbox(bot(1)).await;
    server.restart();
    is_offline(&server).await;
}

#[tokio::test]
async fn the_server_refuses_what_an_offer_does_not_take() {
    let server = Server::start(&[]);
    let (ann, opponent) = (server.party("ann").await, server.party("bot").await);
    let longest_clock = Some(pb::Clock { reserve: None, ..clock(10_000, 0).unwrap() });
    let offer = pb::Offer { rated: Some(false), shortest_clock: clock(2000, 0), longest_clock, ..Default::default() };
    let kinds = vec![GameKind::Algolike.into()];
    let request = pb::OpenInboxRequest { offer: Some(offer), kinds, inbox_id: "copy".into(), ..bot(8) };
    let _online = opponent.inbox(request.clone()).await;
    let timed = |clock| pb::CreateChallengeRequest { clock, ..to_bot() };
    for (request, words) in [
        (challenge(GameKind::Duel, &["@bot"]), "plays only algolike"),
        (pb::CreateChallengeRequest { rated: true, ..to_bot() }, "plays only unrated games"),
        (timed(clock(1999, 60_000)), "needs a clock of at least 2s a decision"),
        (timed(clock(10_001, 0)), "needs a clock of at most 10s a decision"),
        (timed(None), "needs a clock of at most 10s a decision"),
    ] {
        assert_eq!(
            refused(ann.challenge(request).await, Code::FailedPrecondition, "NOT_ACCEPTED"),
            format!("\"bot\" {words}")
        );
    }
    ann.challenge(timed(clock(2000, 600_000))).await.unwrap();
    let _leaving = opponent.inbox(pb::OpenInboxRequest { offer: None, ..request }).await;
    refused(ann.challenge(timed(clock(2000, 0))).await, Code::FailedPrecondition, "NOT_ACCEPTED");
}

#[tokio::test]
async fn one_caller_gets_half_of_a_bots_places_and_a_full_bot_is_refused() {
    let servers = servers(&[]);
    let (ann, bob, opponent) =
        (servers[0].party("ann").await, servers[0].party("bob").await, servers[0].party("bot").await);
    let _online = opponent.inbox(bot(6)).await;
    let rush = async |party: &Party| {
        let tries = (0..10).map(async |at| party.on(&servers[at % servers.len()]).challenge(to_bot()).await);
        let (sent, refusals): (Vec<_>, Vec<_>) = join_all(tries).await.into_iter().partition(Result::is_ok);
        refusals.into_iter().for_each(|refusal| _ = refused(refusal, Code::ResourceExhausted, "NO_PLACE"));
        sent.into_iter().flatten().collect::<Vec<_>>()
    };
    let own = rush(&ann).await;
    assert_eq!(own.len(), 3);
    join_all(own.iter().map(async |sent| opponent.accept(sent, None).await.unwrap())).await;
    assert_eq!(rush(&ann).await.len(), 0, "games count as challenges do");
    assert_eq!(rush(&servers[0].guest()).await.len(), 3);
    assert!(
        refused(bob.challenge(to_bot()).await, Code::ResourceExhausted, "NO_PLACE").contains("all the games it can")
    );
    ann.seat_in(&own[0]).await.resign().await.unwrap();
    assert_eq!(rush(&bob).await.len(), 1);
}

#[tokio::test]
async fn new_names_at_one_address_are_one_caller() {
    let server = Server::start(&["--limit-loopback"]);
    let opponent = server.party("bot").await;
    let _online = opponent.inbox(bot(4)).await;
    for name in ["one", "two"] {
        start(&server.party(name).await, &opponent, to_bot()).await;
    }
    refused(server.party("three").await.challenge(to_bot()).await, Code::ResourceExhausted, "NO_PLACE");
    refused(server.guest().challenge(to_bot()).await, Code::ResourceExhausted, "NO_PLACE");
}

#[tokio::test]
async fn a_challenger_who_never_moves_gives_a_bots_place_back_but_may_keep_a_person_waiting() {
    let mut server = Server::start(&["--rated-patience", "2s"]);
    let (ann, bob, opponent) = (server.party("ann").await, server.party("bob").await, server.party("bot").await);
    let _online = (opponent.inbox(bot(1)).await, bob.inbox(person()).await);
    let [unhurried, _] = start(&ann, &bob, challenge(GameKind::Algolike, &["@bob"])).await;
    let [idle, _] = start(&ann, &opponent, pb::CreateChallengeRequest { seat: Some(0), ..to_bot() }).await;
    assert!(idle.view().await.decision.unwrap().deadline.is_some());
    server.restart();
    eventually("it ended", async || (server.database.count("games WHERE status = 4") == 1).then_some(())).await;
    assert_eq!(idle.on(&server).view().await.result.unwrap().places, [2, 1]);
    assert_eq!(unhurried.on(&server).view().await.result, None);
    let _online = opponent.on(&server).inbox(bot(1)).await;
    bob.on(&server).challenge(to_bot()).await.unwrap();
}

#[tokio::test]
async fn a_person_is_spared_guests_floods_and_those_whom_they_block() {
    let server = Server::start(&[]);
    let (ann, bob, eve) = (server.party("ann").await, server.party("bob").await, server.party("Eve").await);
    let _online = bob.inbox(person()).await;
    let to_bob = || challenge(GameKind::Algolike, &["@bob"]);
    refused(server.guest().challenge(to_bob()).await, Code::FailedPrecondition, "NOT_ACCEPTED");
    let welcome = ann.challenge(to_bob()).await.unwrap();
    let sent = join_all((0..3).map(async |_| eve.challenge(to_bob()).await.unwrap())).await;
    refused(eve.challenge(to_bob()).await, Code::ResourceExhausted, "NO_PLACE");

    for _ in 0..2 {
        bob.block("@eve", true).await.unwrap();
    }
    assert_eq!(eve.get(&sent[2], false).await.unwrap().status(), pb::ChallengeStatus::Declined);
    assert!(bob.get(&welcome, false).await.unwrap().to_answer);
    refused(eve.challenge(to_bob()).await, Code::FailedPrecondition, "NOT_ACCEPTED");
    let blocked = bob.calls().list_blocks(with_key(&bob.key, pb::ListBlocksRequest {})).await.unwrap().into_inner();
    assert_eq!(blocked.players, [pb::BlockedPlayer { player_id: eve.player_id.clone(), name: "Eve".into() }]);
    bob.block("eve", false).await.unwrap();
    eve.challenge(to_bob()).await.unwrap();
}

#[tokio::test]
async fn open_challenges_are_limited_for_each_player_and_address() {
    let server =
        Server::start(&["--limit-loopback", "--max-challenges-per-player=2", "--max-challenges-per-address=3"]);
    let (ann, bob, opponent) = (server.party("ann").await, server.party("bob").await, server.party("bot").await);
    let _online = opponent.inbox(bot(100)).await;
    let first = ann.challenge(to_bot()).await.unwrap();
    ann.challenge(to_bot()).await.unwrap();
    assert!(
        refused(ann.challenge(to_bot()).await, Code::ResourceExhausted, "TOO_MANY").contains("a player may have 2")
    );
    bob.challenge(to_bot()).await.unwrap();
    assert!(
        refused(bob.challenge(to_bot()).await, Code::ResourceExhausted, "TOO_MANY").contains("an address may have 3")
    );
    opponent.accept(&first, None).await.unwrap();
    ann.challenge(to_bot()).await.unwrap();
}
