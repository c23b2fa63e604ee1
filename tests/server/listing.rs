//! `ListGames`.

use tonic::Code;

use crate::support::{
    pb::{GameKind, GameStatus, ListGamesRequest, seat_access::Access},
    *,
};

/// Every page, two games at a time.
async fn list(server: &Server, key: &str, mut request: ListGamesRequest) -> Vec<pb::GameSummary> {
    let mut games = Vec::new();
    request.page_size = 2;
    loop {
        let page = server.games().list_games(with_key(key, request.clone())).await.unwrap().into_inner();
        assert!(page.games.len() <= 2);
        games.extend(page.games);
        if page.next_page_token.is_empty() {
            return games;
        }
        request.page_token = page.next_page_token;
    }
}

#[tokio::test]
async fn a_players_games_are_paged_newest_first_by_status_and_kind() {
    let server = Server::start(&[]);
    let key = server.register("Aoi").await.key;
    let mut ids = Vec::new();
    for (at, kind) in KINDS.repeat(2).into_iter().enumerate() {
        let seat = server.create_as(&key, game(kind, &["me", if at == 0 { "invite" } else { "me" }])).await.remove(0);
        if at >= 4 {
            seat.resign().await.unwrap();
        }
        ids.push(seat.game_id);
    }
    server.create_as(&server.register("Ren").await.key, game(GameKind::Duel, &[])).await;

    let by_status = |statuses: &[GameStatus]| ListGamesRequest {
        statuses: statuses.iter().map(|&status| status.into()).collect(),
        ..Default::default()
    };
    for (request, expected) in [
        (by_status(&[]), vec![5, 4, 3, 2, 1, 0]),
        (by_status(&[GameStatus::Playing]), vec![3, 2, 1]),
        (by_status(&[GameStatus::Waiting, GameStatus::Finished]), vec![5, 4, 0]),
        (by_status(&[GameStatus::Suspended]), vec![]),
        (ListGamesRequest { kind: GameKind::Duel.into(), ..by_status(&[]) }, vec![3, 0]),
        (ListGamesRequest { game_id: ids[2].clone(), ..by_status(&[]) }, vec![2]),
        (ListGamesRequest { game_id: ids[2].clone(), ..by_status(&[GameStatus::Waiting]) }, vec![]),
    ] {
        let listed = list(&server, &key, request).await.into_iter().map(|game| game.game_id);
        assert_eq!(
            listed.collect::<Vec<_>>(),
            expected.into_iter().map(|at: usize| ids[at].clone()).collect::<Vec<_>>()
        );
    }
    let bad_token = ListGamesRequest { page_token: "next".into(), ..Default::default() };
    refused(server.games().list_games(with_key(&key, bad_token)).await, Code::InvalidArgument, "BAD_REQUEST");
}

#[tokio::test]
async fn a_player_gets_back_their_own_tokens_and_unused_invites_and_nobody_elses() {
    let mut server = Server::start(&[]);
    let [host, guest, stranger] =
        [server.register("Aoi").await, server.register("Ren").await, server.register("Mio").await];
    let request =
        pb::CreateGameRequest { spectators: true, ..game(GameKind::Birdhead, &["me", "invite", "invite", "greedy"]) };
    let seats = server.create_as(&host.key, request).await;
    let joined = seats[1].join(&guest.key).await.unwrap();
    server.create_as(&host.key, game(GameKind::Duel, &[])).await[0].resign().await.unwrap();
    server.restart();

    let access = async |key: &str, spectate| {
        let statuses = if spectate { vec![] } else { vec![GameStatus::Waiting.into()] };
        let games = list(&server, key, ListGamesRequest { spectate, statuses, ..Default::default() }).await;
        assert_eq!(games.len(), 1);
        games[0].access.iter().map(|access| (access.seat, access.access.clone().unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(
        access(&host.key, false).await,
        [(0, Access::Token(seats[0].token.clone())), (2, Access::Invite(seats[2].token.clone()))]
    );
    assert_eq!(access(&guest.key, false).await, [(1, Access::Token(joined.token))]);
    assert_eq!(access(&stranger.key, true).await, []);
    assert_eq!(access("", true).await, []);
}
