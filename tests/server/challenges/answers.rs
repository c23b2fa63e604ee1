//! A challenge is accepted, declined or withdrawn, or it expires.

use std::time::Duration;

use futures_util::future::join_all;
use tonic::Code;

use super::{servers, start, to_bot};
use crate::support::{
    pb::{ChallengeStatus::*, GameKind},
    *,
};

#[tokio::test]
async fn the_game_starts_when_all_have_accepted_and_each_gets_only_their_own_token() {
    let servers = servers(&[]);
    let (here, there) = (&servers[0], servers.last().unwrap());
    let (ann, one, two) = (here.party("ann").await, there.party("One").await, here.party("two").await);
    let (mut first, mut second) = (one.inbox(bot(4)).await, two.inbox(person()).await);
    let request = pb::CreateChallengeRequest {
        clock: clock(60_000, 5000),
        ..challenge(GameKind::Birdhead, &["@one", "random", "@TWO"])
    };
    let sent = ann.challenge(request).await.unwrap();

    let asked = first.challenge(Open).await;
    assert!(asked.to_answer && !sent.to_answer && !asked.seats_known);
    assert_eq!((&*asked.challenger, asked.clock), ("ann", clock(60_000, 5000)));
    assert_eq!(one.accept(&asked, None).await.unwrap().status(), Open);
    assert_eq!(here.database.count("games"), 0);
    let (waited, accepted) = tokio::join!(ann.get(&sent, true), two.accept(&sent, None));

    let games = [first.game().await, second.game().await];
    let access = [&waited.as_ref().unwrap().access, &games[0].access, &games[1].access];
    assert_eq!(&accepted.unwrap().access, access[2]);
    let mut seats = Vec::new();
    for (access, name) in access.into_iter().zip(["ann", "One", "two"]) {
        let [own] = &access[..] else { panic!("{name} has {access:?}") };
        seats.push(ann.seat(&games[0].game_id, own));
        let view = seats.last().unwrap().view().await;
        assert_eq!(view.seats[view.seat() as usize].name, name);
    }
    assert_eq!(finish(&seats).await.result.unwrap().reason(), pb::EndReason::Rules);
}

#[tokio::test]
async fn seats_are_drawn_unless_an_unrated_challenger_picks_one() {
    let server = Server::start(&[]);
    let (ann, opponent) = (server.party("ann").await, server.party("bot").await);
    let _online = opponent.inbox(bot(1000)).await;
    let seats_of = async |seat, games| {
        let mut taken = std::collections::BTreeSet::new();
        for _ in 0..games {
            let [own, _] = start(&ann, &opponent, pb::CreateChallengeRequest { seat, ..to_bot() }).await;
            taken.insert(own.view().await.seat());
        }
        Vec::from_iter(taken)
    };
    assert_eq!(seats_of(None, 30).await, [0, 1]);
    assert_eq!(seats_of(Some(1), 8).await, [1]);
}

#[tokio::test]
async fn a_rated_challenge_counts_and_gives_its_challenger_no_choice_that_the_lobby_would_not() {
    let server = Server::start(&[]);
    let (ann, opponent) = (server.party("ann").await, server.party("bot").await);
    let _online = opponent.inbox(bot(4)).await;
    let rated = |request| pb::CreateChallengeRequest { rated: true, ..request };
    let mut weak_deck = challenge(GameKind::Duel, &["hard"]);
    weak_deck.opponents[0].deck = server.deck_choice(0).await;
    for unfair in [
        pb::CreateChallengeRequest { seat: Some(0), ..to_bot() },
        pb::CreateChallengeRequest { seed: Some(1), ..to_bot() },
        challenge(GameKind::Birdhead, &["@bot", "@bot"]),
        challenge(GameKind::Birdhead, &["@bot", "search:sims=1"]),
        weak_deck,
    ] {
        assert!(
            refused(ann.challenge(rated(unfair)).await, Code::InvalidArgument, "BAD_REQUEST").contains("a rated game")
        );
    }
    refused(server.guest().challenge(rated(to_bot())).await, Code::Unauthenticated, "KEY_NEEDED");
    refused(opponent.challenge(rated(to_bot())).await, Code::InvalidArgument, "BAD_REQUEST");
    assert_eq!(server.database.count("challenges"), 0);

    let [own, _] = start(&ann, &opponent, rated(to_bot())).await;
    assert!(own.resign().await.unwrap().spectators);
    eventually("it was counted", async || (server.database.count("rated_games") == 2).then_some(())).await;
}

#[tokio::test]
async fn each_brings_their_own_deck_and_an_illegal_one_leaves_the_challenge_open() {
    let server = Server::start(&[]);
    let (ann, opponent) = (server.party("ann").await, server.party("bot").await);
    let _online = opponent.inbox(bot(4)).await;
    let mut request = challenge(GameKind::Duel, &["@bot"]);
    request.opponents[0].deck = server.deck_choice(0).await;
    refused(ann.challenge(request).await, Code::InvalidArgument, "BAD_REQUEST");

    let request =
        pb::CreateChallengeRequest { deck: server.deck_choice(1).await, ..challenge(GameKind::Duel, &["@bot"]) };
    let sent = ann.challenge(request).await.unwrap();
    let empty = pb::DeckChoice { deck: Some(pb::deck_choice::Deck::List(Default::default())) };
    refused(opponent.accept(&sent, Some(empty)).await, Code::FailedPrecondition, "ILLEGAL_DECK");
    assert_eq!(server.database.count("recorded_decks"), 0);
    opponent.accept(&sent, server.deck_choice(2).await).await.unwrap();
    assert_eq!(server.database.count("recorded_decks"), 2);
    let own = ann.seat_in(&sent).await;
    let seat = own.resign().await.unwrap().seat();
    refused(own.replay(Some(1 - seat)).await, Code::PermissionDenied, "REPLAY_NOT_OPEN");
}

#[tokio::test]
async fn a_challenge_that_is_declined_withdrawn_or_expired_starts_no_game_and_everybody_is_told() {
    let server = Server::start(&[]);
    let (ann, opponent) = (server.party("ann").await, server.party("bot").await);
    let (mut own, mut other) = (ann.inbox(person()).await, opponent.inbox(bot(1)).await);

    let declined = ann.challenge(to_bot()).await.unwrap();
    refused(opponent.decline(&declined, "no\u{1b}[2J").await, Code::InvalidArgument, "BAD_REQUEST");
    refused(opponent.withdraw(&declined).await, Code::InvalidArgument, "BAD_REQUEST");
    opponent.decline(&declined, "I am training").await.unwrap();
    let told = own.challenge(Declined).await;
    assert_eq!(told.decline_reason, "I am training");
    assert_eq!(told.seats.iter().map(|seat| seat.declined).collect::<Vec<_>>(), [false, true]);

    let withdrawn = ann.challenge(to_bot()).await.unwrap();
    ann.withdraw(&withdrawn).await.unwrap();
    assert_eq!(other.challenge(Withdrawn).await.id, withdrawn.id);

    let expire_after = Duration::from_secs(1).try_into().ok();
    let expired = ann.challenge(pb::CreateChallengeRequest { expire_after, ..to_bot() }).await.unwrap();
    assert_eq!(
        (own.challenge(Expired).await.id, other.challenge(Expired).await.id),
        (expired.id.clone(), expired.id.clone())
    );

    for over in [declined, withdrawn, expired] {
        refused(opponent.accept(&over, None).await, Code::FailedPrecondition, "CHALLENGE_OVER");
    }
    assert_eq!(server.database.count("games"), 0);
}

#[tokio::test]
async fn an_acceptance_that_races_a_withdrawal_has_one_outcome() {
    let servers = servers(&[]);
    let (ann, opponent) = (servers[0].party("ann").await, servers.last().unwrap().party("bot").await);
    let _online = opponent.inbox(bot(1000)).await;
    let mut started = 0;
    for delay in 0..20 {
        let sent = ann.challenge(to_bot()).await.unwrap();
        let withdrawing = async {
            sleep_ms(delay % 4).await;
            ann.withdraw(&sent).await
        };
        let (accepted, again, withdrawn) =
            tokio::join!(opponent.accept(&sent, None), opponent.accept(&sent, None), withdrawing);
        assert_eq!((accepted.is_ok(), again.is_ok()), (withdrawn.is_err(), withdrawn.is_err()));
        started += i64::from(accepted.is_ok());
    }
    assert_eq!(servers[0].database.count("games"), started);
}

#[tokio::test]
async fn a_challenge_and_its_answers_survive_a_kill_and_land_once() {
    let mut server = Server::start(&[]);
    let opponent = server.party("bot").await;
    let _online = opponent.inbox(bot(2)).await;
    let request = pb::CreateChallengeRequest { request_id: "0123456789abcdef".into(), ..to_bot() };
    let create =
        async |server: &Server| server.guest().calls().create_challenge(request.clone()).await.unwrap().into_inner();
    let created = join_all((0..4).map(|_| create(&server))).await;
    assert!(created.iter().all(|again| *again == created[0]));

    server.restart();
    assert_eq!(create(&server).await, created[0], "the opponent is offline by now");
    let other = pb::CreateChallengeRequest { spectators: true, ..request.clone() };
    refused(server.guest().challenge(other).await, Code::InvalidArgument, "REQUEST_ID_REUSED");
    let sent = created[0].challenge.as_ref().unwrap();
    let accepted = opponent.on(&server).accept(sent, None).await.unwrap();
    server.restart();
    assert_eq!(opponent.on(&server).accept(sent, None).await.unwrap(), accepted);
    assert_eq!(server.guest().with_token(&created[0].token).seat_in(sent).await.game_id, accepted.game_id);
    assert_eq!((server.database.count("challenges"), server.database.count("games")), (1, 1));
}

#[tokio::test]
async fn nobody_else_can_see_or_answer_a_challenge() {
    let server = Server::start(&[]);
    let (ann, opponent, stranger) = (server.party("ann").await, server.party("bot").await, server.party("eve").await);
    let _online = opponent.inbox(bot(2)).await;
    let sent = ann.challenge(challenge(GameKind::Birdhead, &["@bot", "random"])).await.unwrap();
    for outsider in [stranger, server.guest().with_token("guess"), server.guest().with_token(&opponent.player_id)] {
        refused(outsider.get(&sent, false).await, Code::NotFound, "NO_SUCH_CHALLENGE");
        refused(outsider.accept(&sent, None).await, Code::NotFound, "NO_SUCH_CHALLENGE");
        refused(outsider.decline(&sent, "").await, Code::NotFound, "NO_SUCH_CHALLENGE");
    }
    refused(server.guest().get(&sent, false).await, Code::Unauthenticated, "KEY_NEEDED");
    assert_eq!(ann.accept(&sent, None).await.unwrap().status(), Open, "a challenger accepts for nobody else");
}

#[tokio::test]
async fn create_game_takes_a_player_wherever_it_takes_a_bot() {
    let server = Server::start(&[]);
    let opponent = server.party("bot").await;
    let mut inbox = opponent.inbox(bot(4)).await;
    let request = game(GameKind::Birdhead, &["@bot", "me", "random", "@bot"]);
    let accepting = async { opponent.accept(&inbox.challenge(Open).await, None).await.unwrap() };
    let (seats, accepted) = tokio::join!(server.create(request.clone()), accepting);
    assert_eq!(seats.iter().map(|seat| seat.token.is_empty()).collect::<Vec<_>>(), [true, false, true, true]);
    assert_eq!(accepted.access.iter().map(|access| access.seat).collect::<Vec<_>>(), [0, 3]);

    let mut games = server.games();
    let declining = async { opponent.decline(&inbox.challenge(Open).await, "not now").await.unwrap() };
    let (created, _) = tokio::join!(games.create_game(request.clone()), declining);
    assert_eq!(refused(created, Code::FailedPrecondition, "DECLINED"), "\"bot\" declined the challenge: not now");
    let peeking = pb::CreateGameRequest { open_replay: true, ..request };
    refused(games.create_game(peeking).await, Code::InvalidArgument, "BAD_REQUEST");
}
