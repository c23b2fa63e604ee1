//! `Seek`, and the ladder that its games feed.

use std::{collections::HashSet, time::Duration};

use tonic::Code;

use crate::support::{
    pb::{GameKind, SeekRequest},
    *,
};

fn seek(kind: GameKind) -> SeekRequest {
    SeekRequest { kind: kind.into(), ..Default::default() }
}

fn or_bots(kind: GameKind, after_ms: u64) -> SeekRequest {
    SeekRequest { fill_after: Duration::from_millis(after_ms).try_into().ok(), fill_bot: "random".into(), ..seek(kind) }
}

async fn ladder(server: &Server, kind: GameKind) -> Vec<pb::LadderEntry> {
    crate::ladder::listed(server, kind, None).await
}

async fn entry_after(server: &Server, kind: GameKind, name: &str, games: u32) -> pb::LadderEntry {
    let counted =
        async || ladder(server, kind).await.into_iter().find(|entry| entry.name == name && entry.games >= games);
    eventually("the result was counted", counted).await
}

#[tokio::test]
async fn seekers_are_seated_in_random_order_each_with_their_own_token() {
    let server = Server::start(&[]);
    let (aoi, ren) = (server.register("Aoi").await, server.register("Ren").await);
    let mut seats_of_the_first = HashSet::new();
    for _ in 0..40 {
        let first = server.seek(&aoi.key, seek(GameKind::Duel)).await;
        let second = server.seated(server.seek(&ren.key, seek(GameKind::Duel)).await).await.view().await;
        let first = server.seated(first).await.view().await;
        assert!(first.game_id == second.game_id && first.rated && first.spectators && !first.seeded);
        assert_eq!([&first, &second].map(|view| view.seats[view.seat() as usize].name.as_str()), ["Aoi", "Ren"]);
        seats_of_the_first.insert(first.seat());
        if seats_of_the_first.len() == 2 {
            return;
        }
    }
    panic!("the first seeker always got the same seat");
}

#[tokio::test]
async fn nobody_is_matched_with_themselves_a_seeker_who_left_or_one_who_wants_another_game() {
    let server = Server::start(&[]);
    let mut keys = Vec::new();
    for name in ["gone", "twice", "clocked", "other kind", "last"] {
        keys.push(server.register(name).await.key);
    }
    drop(server.seek(&keys[0], seek(GameKind::Algolike)).await);
    eventually("the seeker had gone", async || (server.metric("streams") == 0.0).then_some(())).await;
    let twice = server.seek(&keys[1], seek(GameKind::Algolike)).await;
    let _still_waiting = [
        server.seek(&keys[1], seek(GameKind::Algolike)).await,
        server.seek(&keys[2], SeekRequest { clock: clock(1000, 0), ..seek(GameKind::Algolike) }).await,
        server.seek(&keys[3], seek(GameKind::Duel)).await,
    ];
    let last = server.seated(server.seek(&keys[4], seek(GameKind::Algolike)).await).await;
    assert_eq!(server.seated(twice).await.game_id, last.game_id);
    let open = pb::ListGamesRequest { spectate: true, ..Default::default() };
    assert_eq!(server.games().list_games(open).await.unwrap().into_inner().games.len(), 1);
}

#[tokio::test]
async fn bots_fill_the_table_after_the_wait_but_only_for_those_who_asked() {
    let server = Server::start(&[]);
    let _people_only = server.seek(&server.register("Mio").await.key, seek(GameKind::Birdhead)).await;
    let _patient = server.seek(&server.register("Ren").await.key, or_bots(GameKind::Birdhead, 600_000)).await;
    let key = server.register("Aoi").await.key;
    let view = server.seated(server.seek(&key, or_bots(GameKind::Birdhead, 100)).await).await.view().await;
    let mut names: Vec<_> = view.seats.iter().map(|seat| seat.name.as_str()).collect();
    names.sort_unstable();
    assert_eq!(names, ["Aoi", "Ren", "random", "random"]);

    let tuned = SeekRequest { fill_bot: "search:sims=1".into(), ..or_bots(GameKind::Birdhead, 0) };
    refused(server.games().seek(with_key(&key, tuned)).await, Code::InvalidArgument, "UNKNOWN_BOT");
}

#[tokio::test]
async fn a_result_counts_once_across_a_crash_and_the_history_leads_to_its_replay() {
    let mut server = Server::start(&[]);
    let (aoi, ren) = (server.register("Aoi").await, server.register("Ren").await);
    let _winner = server.seek(&aoi.key, seek(GameKind::Algolike)).await;
    let loser = server.seated(server.seek(&ren.key, seek(GameKind::Algolike)).await).await;
    let hint = pb::GetHintRequest { game_id: loser.game_id.clone(), token: loser.token.clone() };
    refused(server.games().get_hint(hint).await, Code::FailedPrecondition, "NO_HINTS");
    loser.resign().await.unwrap();
    server.restart();
    let won = entry_after(&server, GameKind::Algolike, "Aoi", 1).await;
    server.restart();
    let lost = entry_after(&server, GameKind::Algolike, "Ren", 1).await;
    assert_eq!((won.games, lost.games), (1, 1));
    let (won, lost) = (won.rating.unwrap(), lost.rating.unwrap());
    assert!(won.mean > 25.0 && lost.mean < 25.0 && won.uncertainty < 25.0 / 3.0);

    let request = pb::ListRatedGamesRequest { player_id: aoi.player_id, ..Default::default() };
    let history = server.ladder().list_rated_games(request).await.unwrap().into_inner().games;
    assert_eq!((history.len(), history[0].before.unwrap().mean, history[0].after), (1, 25.0, Some(won)));
    assert_eq!(history[0].game.as_ref().unwrap().game_id, loser.game_id);
    assert_eq!(loser.on(&server).with_token("").replay(None).await.unwrap().steps.len(), 2);
}

#[tokio::test]
async fn built_in_bots_are_fixed_points_and_games_outside_the_lobby_never_count() {
    let server = Server::start(&[]);
    let key = server.register("Aoi").await.key;
    let before = ladder(&server, GameKind::Birdhead).await;
    assert!(before.iter().all(|entry| entry.built_in && entry.bot) && before.iter().any(|entry| entry.name == "best"));
    server.create_as(&key, game(GameKind::Birdhead, &["me", "random"])).await[0].finish().await;
    server.seated(server.seek(&key, or_bots(GameKind::Birdhead, 0)).await).await.finish().await;

    assert_eq!(entry_after(&server, GameKind::Birdhead, "Aoi", 1).await.games, 1);
    let after = ladder(&server, GameKind::Birdhead).await;
    assert!(after.iter().map(|entry| entry.rank).eq(1..=before.len() as u32 + 1));
    assert!(after.is_sorted_by_key(|entry| (entry.provisional, -entry.rating.unwrap().score)));
    assert!(
        after
            .iter()
            .filter(|entry| entry.built_in)
            .map(|entry| entry.rating)
            .eq(before.iter().map(|entry| entry.rating))
    );
}
