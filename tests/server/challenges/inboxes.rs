//! What an inbox is sent, and how copies of a bot share its games.

use std::collections::BTreeSet;

use tonic::Code;

use super::{servers, start, to_bot};
use crate::support::{
    pb::{ChallengeStatus::*, GameKind, open_inbox_response::Item},
    *,
};

#[tokio::test]
async fn an_inbox_is_sent_games_from_invites_and_the_lobby_but_none_without_a_seat() {
    let servers = servers(&[]);
    let (server, ann) = (&servers[0], servers.last().unwrap().party("ann").await);
    let mut inbox = ann.inbox(pb::OpenInboxRequest { offer: None, ..bot(4) }).await;
    for seat in server.create_as(&ann.key, game(GameKind::Algolike, &["invite", "invite"])).await {
        seat.join("").await.unwrap();
    }
    let hosted = server.create_as(&ann.key, game(GameKind::Algolike, &["me", "invite"])).await;
    let joined = server.create(game(GameKind::Duel, &["me", "invite"])).await[1].join(&ann.key).await.unwrap();
    assert_eq!(token_of(&inbox.game().await.access[0]), joined.token);
    hosted[1].join("").await.unwrap();
    assert_eq!(token_of(&inbox.game().await.access[0]), hosted[0].token);
    let seek =
        pb::SeekRequest { kind: GameKind::Birdhead.into(), fill_after: Some(Default::default()), ..Default::default() };
    let sought = server.seated(server.seek(&ann.key, seek).await).await;
    assert_eq!(token_of(&inbox.game().await.access[0]), sought.token);
}

#[tokio::test]
async fn an_inbox_opens_with_all_that_is_open_and_the_recent_answers() {
    let mut server = Server::start(&[]);
    let (ann, opponent) = (server.party("ann").await, server.party("bot").await);
    let _online = opponent.inbox(bot(100)).await;
    let mut playing = Vec::new();
    for _ in 0..20 {
        playing.push(start(&ann, &opponent, to_bot()).await[0].clone());
    }
    let ended = playing.pop().unwrap().resign().await.unwrap();
    let (declined, open) = (ann.challenge(to_bot()).await.unwrap(), ann.challenge(to_bot()).await.unwrap());
    opponent.decline(&declined, "").await.unwrap();
    server.restart();

    let inbox = ann.on(&server).inbox(pb::OpenInboxRequest { with_results: true, ..person() }).await;
    assert_eq!(inbox.games(), playing.iter().map(|seat| &seat.game_id).collect::<Vec<_>>());
    let has = |id: &str, status| {
        inbox
            .opening
            .iter()
            .any(|item| matches!(item, Item::Challenge(sent) if sent.id == id && sent.status() == status))
    };
    assert!(has(&declined.id, Declined) && has(&open.id, Open));
    let results = inbox.opening.iter().filter_map(|item| if let Item::Result(game) = item { Some(game) } else { None });
    assert_eq!(
        results.map(|game| (&game.game_id, &game.result)).collect::<Vec<_>>(),
        [(&ended.game_id, &ended.result)]
    );
}

#[tokio::test]
async fn an_inbox_with_turns_and_submit_action_are_a_whole_bot() {
    let servers = servers(&[]);
    let (server, opponent) = (&servers[0], servers.last().unwrap().party("bot").await);
    let mut inbox = opponent.inbox(pb::OpenInboxRequest { with_turns: true, with_results: true, ..bot(2) }).await;
    let serving = async {
        let mut access = Vec::new();
        loop {
            match inbox.next().await.unwrap() {
                Item::Challenge(asked) if asked.to_answer => _ = opponent.accept(&asked, None).await.unwrap(),
                Item::Game(game) => access = game.access,
                Item::Turn(view) => {
                    let seat = opponent.seat(&view.game_id, access.iter().find(|own| own.seat == view.seat()).unwrap());
                    seat.submit(view.decision.as_ref().unwrap().id, any_index(&view)).await.unwrap();
                }
                Item::Result(game) => return game.result,
                _ => {}
            }
        }
    };
    let playing = async { server.create(game(GameKind::Birdhead, &["me", "@bot", "@bot"])).await[0].finish().await };
    let (result, end) = tokio::join!(serving, playing);
    assert_eq!(result, end.result);
}

#[tokio::test]
async fn two_copies_share_the_games_and_one_takes_over_when_the_other_goes() {
    let mut servers = servers(&[]);
    let (ann, opponent) = (servers[0].party("ann").await, servers[0].party("bot").await);
    let (mut staying, mut going) =
        (opponent.inbox(bot(6)).await, opponent.on(servers.last().unwrap()).inbox(bot(6)).await);
    let mut ids = BTreeSet::new();
    for _ in 0..6 {
        ids.insert(start(&ann, &opponent, to_bot()).await[0].game_id.clone());
    }
    let three = async |inbox: &mut Inbox| {
        BTreeSet::from([inbox.game().await.game_id, inbox.game().await.game_id, inbox.game().await.game_id])
    };
    let (kept, left) = (three(&mut staying).await, three(&mut going).await);
    assert_eq!(&kept | &left, ids);
    match servers.len() {
        1 => drop(going),
        _ => servers[1].kill(),
    }
    assert_eq!(three(&mut staying).await, left);
    assert_eq!(opponent.inbox(bot(6)).await.games(), [""; 0], "a newcomer takes no game away");
}

#[tokio::test]
async fn a_copy_that_is_stopping_keeps_its_games_and_is_given_no_others() {
    let server = Server::start(&[]);
    let (ann, opponent) = (server.party("ann").await, server.party("bot").await);
    let request = pb::OpenInboxRequest { inbox_id: "old".into(), ..bot(100) };
    let mut old = opponent.inbox(request.clone()).await;
    let [first, _] = start(&ann, &opponent, to_bot()).await;
    assert_eq!(old.game().await.game_id, first.game_id);

    let mut new = opponent.inbox(bot(1)).await;
    let stopping = opponent.inbox(pb::OpenInboxRequest { offer: None, ..request }).await;
    refused(old.end().await, Code::Unavailable, "INBOX_LOST");
    assert_eq!(stopping.games(), [&first.game_id]);
    let [second, _] = start(&ann, &opponent, to_bot()).await;
    assert_eq!(new.game().await.game_id, second.game_id);
}

#[tokio::test]
async fn copies_that_play_different_games_are_each_sent_their_own() {
    let server = Server::start(&[]);
    let (ann, opponent) = (server.party("ann").await, server.party("bot").await);
    let only = |kind: GameKind| pb::OpenInboxRequest { kinds: vec![kind.into()], ..bot(1) };
    let (_algolike, mut duel) =
        (opponent.inbox(only(GameKind::Algolike)).await, opponent.inbox(only(GameKind::Duel)).await);
    start(&ann, &opponent, to_bot()).await;
    let sent = ann.challenge(challenge(GameKind::Duel, &["@bot"])).await.unwrap();
    assert_eq!(duel.challenge(Open).await.id, sent.id);
    opponent.accept(&sent, None).await.unwrap();
    assert_eq!(duel.game().await.kind(), GameKind::Duel);
}

#[tokio::test]
async fn an_inbox_ends_when_its_key_is_replaced_or_its_server_stops() {
    let servers = servers(&[]);
    let (server, thief) = (&servers[0], servers.last().unwrap().party("bot").await);
    let mut stolen = thief.inbox(bot(1)).await;
    let key = server.players().replace_key(with_key(&thief.key, Default::default())).await.unwrap().into_inner().key;
    refused(stolen.end().await, Code::Unavailable, "INBOX_LOST");
    refused(thief.try_inbox(bot(1)).await, Code::Unauthenticated, "UNKNOWN_KEY");

    let mut own = Party { key, ..thief.on(server) }.inbox(bot(1)).await;
    server.signal("TERM");
    refused(own.end().await, Code::Unavailable, "SHUTTING_DOWN");
}

#[tokio::test]
async fn an_inbox_beyond_the_limits_is_refused() {
    let server = Server::start(&[]);
    let ann = server.party("ann").await;
    let offering = |offer| pb::OpenInboxRequest { offer: Some(offer), ..bot(1) };
    let described = |description: &str| offering(pb::Offer { description: description.into(), ..Default::default() });
    let crossed = pb::Offer { shortest_clock: clock(2, 0), longest_clock: clock(1, 0), ..Default::default() };
    for request in [described("a\nb"), offering(crossed), pb::OpenInboxRequest { kinds: vec![9], ..bot(1) }] {
        refused(ann.try_inbox(request).await, Code::InvalidArgument, "BAD_REQUEST");
    }
    for request in [described(&"長".repeat(301)), bot(10_001)] {
        refused(ann.try_inbox(request).await, Code::ResourceExhausted, "TOO_LARGE");
    }
    refused(server.guest().try_inbox(person()).await, Code::Unauthenticated, "KEY_NEEDED");
    refused(server.guest().with_token("any").try_inbox(bot(1)).await, Code::Unauthenticated, "KEY_NEEDED");
    let _open = futures_util::future::join_all((0..64).map(|_| ann.inbox(described("ok")))).await;
    refused(ann.try_inbox(person()).await, Code::ResourceExhausted, "TOO_MANY");
}
