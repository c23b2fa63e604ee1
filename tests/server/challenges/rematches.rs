//! A rematch is a challenge on the same terms, with the seats moved on.

use tonic::Code;

use super::{servers, start, to_bot};
use crate::support::{
    pb::{ChallengeStatus::*, GameKind},
    *,
};

/// Each seat's deck in a finished game with an open replay.
async fn decks(seat: &Seat) -> Vec<Vec<u8>> {
    seat.replay(None).await.unwrap().record.unwrap().setup.unwrap().seats.into_iter().map(|seat| seat.deck).collect()
}

#[tokio::test]
async fn guests_take_a_rematch_by_their_tokens_with_the_whole_clock_and_both_decks_unless_changed() {
    let server = Server::start(&[]);
    let mut request = pb::CreateGameRequest {
        clock: clock(30_000, 90_000),
        open_replay: true,
        seed: Some(1),
        ..game(GameKind::Duel, &["me", "me"])
    };
    request.seats[0].deck = server.deck_choice(1).await;
    let mut seats = server.create(request).await;
    refused(server.guest().rematch(&seats[0], None).await, Code::FailedPrecondition, "NOT_FINISHED");
    seats[0].resign().await.unwrap();
    refused(server.guest().rematch(&seats[0], None).await, Code::FailedPrecondition, "OFFLINE");

    for change in [None, server.deck_choice(2).await] {
        let [asking, asked] = [0, 1].map(|seat| server.guest().with_token(&seats[seat].token));
        let mut inbox = asked.inbox(person()).await;
        let sent = asking.rematch(&seats[0], None).await.unwrap();
        assert_eq!(inbox.challenge(Open).await.rematch_of, seats[0].game_id);
        asked.accept(&sent, change.clone()).await.unwrap();
        let last = decks(&seats[0]).await;
        seats = vec![asked.seat_in(&sent).await, asking.seat_in(&sent).await];

        let view = seats[0].view().await;
        let whole = clock(30_000, 90_000).unwrap();
        assert_eq!((view.seat(), view.per_decision, view.seats[0].reserve), (0, whole.per_decision, whole.reserve));
        assert!(!view.seeded);
        seats[0].resign().await.unwrap();
        let now = decks(&seats[0]).await;
        assert_eq!((now[0] == last[1], now[1] == last[0]), (change.is_none(), true));
    }
}

#[tokio::test]
async fn a_rematch_by_the_invited_player_keeps_the_reserve_and_the_deck_that_they_joined_with() {
    let server = Server::start(&[]);
    let (whole, invited) = (clock(20_000, 120_000), game(GameKind::Duel, &["me", "invite"]));
    let mut request = pb::CreateGameRequest { clock: whole, open_replay: true, ..invited };
    request.seats[0].deck = server.deck_choice(1).await;
    let seats = server.create(request).await;
    let join =
        pb::JoinGameRequest { invite: seats[1].token.clone(), deck: server.deck_choice(2).await, ..Default::default() };
    let friend = seats[1].with_token(&server.games().join_game(join).await.unwrap().into_inner().token);
    friend.resign().await.unwrap();
    let record = friend.replay(None).await.unwrap().record.unwrap();
    let brought = [record.steps[0].joiner.clone().unwrap().deck, record.setup.unwrap().seats[0].deck.clone()];

    let [host, asking] = [&seats[0], &friend].map(|seat| server.guest().with_token(&seat.token));
    let _online = host.inbox(person()).await;
    let sent = asking.rematch(&friend, None).await.unwrap();
    host.accept(&sent, None).await.unwrap();
    let next = asking.seat_in(&sent).await;
    let (view, whole) = (next.view().await, whole.unwrap());
    assert_eq!(
        (view.per_decision, [0, 1].map(|seat| view.seats[seat].reserve)),
        (whole.per_decision, [whole.reserve; 2])
    );
    next.resign().await.unwrap();
    assert_eq!(decks(&next).await, brought);
}

#[tokio::test]
async fn two_who_ask_at_once_get_one_rated_rematch() {
    let servers = servers(&[]);
    let (ann, opponent) = (servers[0].party("ann").await, servers.last().unwrap().party("bot").await);
    let _online = (ann.inbox(person()).await, opponent.inbox(bot(1)).await);
    let mut seats = start(&ann, &opponent, pb::CreateChallengeRequest { rated: true, ..to_bot() }).await;
    for games in 2..8 {
        let seat = seats[0].resign().await.unwrap().seat();
        let (own, other) = tokio::join!(ann.rematch(&seats[0], None), opponent.rematch(&seats[1], None));
        let sent = own.unwrap();
        assert_eq!(sent.id, other.unwrap().id);
        assert_eq!(ann.rematch(&seats[0], None).await.unwrap().status(), Started);
        seats = [ann.seat_in(&sent).await, opponent.seat_in(&sent).await];
        let view = seats[0].view().await;
        assert_eq!((view.seat(), view.rated, servers[0].database.count("games")), (1 - seat, true, games));
    }
}

#[tokio::test]
async fn a_declined_rematch_can_be_offered_again_and_a_players_token_alone_offers_none() {
    let server = Server::start(&[]);
    let (ann, opponent) = (server.party("ann").await, server.party("bot").await);
    let _online = opponent.inbox(bot(1)).await;
    let [own, _] = start(&ann, &opponent, to_bot()).await;
    own.resign().await.unwrap();
    refused(server.guest().rematch(&own, None).await, Code::Unauthenticated, "KEY_NEEDED");
    refused(opponent.rematch(&own, None).await, Code::PermissionDenied, "WRONG_TOKEN");
    let first = ann.rematch(&own, None).await.unwrap();
    assert_eq!(ann.rematch(&own, None).await.unwrap(), first);
    opponent.decline(&first, "").await.unwrap();
    assert_ne!(ann.rematch(&own, None).await.unwrap().id, first.id);
}

#[tokio::test]
async fn a_rematch_against_built_in_bots_starts_at_once_with_everybody_one_seat_on() {
    let server = Server::start(&[]);
    let own = server.create(game(GameKind::Birdhead, &["me", "random", "greedy"])).await.remove(0);
    own.resign().await.unwrap();
    own.watch_to_end(None).await;
    let started = server.guest().rematch(&own, None).await.unwrap();
    let view = server.guest().seat(&started.game_id, &started.access[0]).view().await;
    assert_eq!(view.seats.iter().map(|seat| &seat.name).collect::<Vec<_>>(), ["greedy", "", "random"]);
}
