//! `SeatService`.

use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::support::{
    pb::{GameKind, GameStatus, InviteStatus, seat_access::Access, seat_service_client::SeatServiceClient},
    *,
};

fn held(seat: &Seat, version: Option<u32>) -> pb::HeldGame {
    pb::HeldGame { game_id: seat.game_id.clone(), token: seat.token.clone(), version }
}

async fn check(server: &Server, key: &str, games: Vec<pb::HeldGame>) -> Result<Vec<pb::GameProgress>, Status> {
    let request = with_key(key, pb::CheckGamesRequest { games });
    Ok(SeatServiceClient::new(server.channel()).check_games(request).await?.into_inner().games)
}

async fn keep(server: &Server, key: &str, seats: &[&Seat]) -> Result<Vec<bool>, Status> {
    let request = with_key(key, pb::KeepGamesRequest { games: seats.iter().map(|seat| held(seat, None)).collect() });
    Ok(SeatServiceClient::new(server.channel()).keep_games(request).await?.into_inner().kept)
}

/// Each game's id and secrets, read one game a page.
async fn list(server: &Server, key: &str, filter: pb::ListGamesRequest) -> Vec<(String, Vec<String>)> {
    let (mut request, mut games) = (pb::ListGamesRequest { page_size: 1, ..filter }, Vec::new());
    loop {
        let page = server.games().list_games(with_key(key, request.clone())).await.unwrap().into_inner();
        for game in page.games {
            let secrets = game.access.into_iter().filter_map(|seat| seat.access);
            games.push((game.game_id, secrets.map(|(Access::Token(it) | Access::Invite(it))| it).collect()));
        }
        if page.next_page_token.is_empty() {
            return games;
        }
        request.page_token = page.next_page_token;
    }
}

fn with_kept() -> pb::ListGamesRequest {
    pb::ListGamesRequest { with_kept: true, ..Default::default() }
}

fn shown(seats: &[&Seat]) -> (String, Vec<String>) {
    (seats[0].game_id.clone(), seats.iter().map(|seat| seat.token.clone()).collect())
}

/// The server that is played on and the one that is asked. On SQLite there is one.
fn servers() -> Vec<Server> {
    let database = Database::new();
    (0..if database.is_postgres() { 2 } else { 1 }).map(|_| Server::on(&database, &[])).collect()
}

#[tokio::test]
async fn a_check_follows_a_game_from_its_invite_to_its_end_and_repeats_nothing() {
    let servers = servers();
    let request = pb::CreateGameRequest { clock: clock(60_000, 0), ..game(GameKind::Algolike, &["me", "invite"]) };
    let seats = servers[0].create(request).await;
    let ask =
        async |seat, version| check(servers.last().unwrap(), "", vec![held(seat, version)]).await.unwrap().remove(0);
    let status = |progress: &pb::GameProgress| progress.game.as_ref().unwrap().status();

    let waiting = ask(&seats[0], None).await;
    assert_eq!((status(&waiting), waiting.to_act), (GameStatus::Waiting, false));
    assert_eq!(ask(&seats[0], Some(waiting.version)).await, pb::GameProgress { found: true, ..Default::default() });

    let friend = seats[1].join("").await.unwrap();
    for seat in [&seats[0], &friend] {
        let (progress, view) = (ask(seat, Some(waiting.version)).await, seat.view().await);
        assert_eq!((status(&progress), progress.version), (GameStatus::Playing, view.version));
        assert_eq!([progress.to_act, progress.deadline.is_some()], [view.decision.is_some(); 2]);
    }
    friend.resign().await.unwrap();
    let over = ask(&seats[0], Some(1)).await;
    assert_eq!((over.to_act, over.game.unwrap().result.unwrap().places), (false, vec![1, 2]));
}

#[tokio::test]
async fn a_check_tells_nothing_of_a_game_without_one_of_its_secrets_or_its_creators_key() {
    let server = Server::start(&[]);
    let (owner, stranger) = (server.register("Aoi").await.key, server.register("Ren").await.key);
    let seats = server.create_as(&owner, game(GameKind::Algolike, &["me", "invite"])).await;
    let other = server.create(game(GameKind::Algolike, &[])).await.remove(0);
    seats[1].join("").await.unwrap();
    let lost = Seat { game_id: "nonsense".into(), ..other.clone() };
    let asked = [&seats[0].with_token(""), &seats[0].with_token(&other.token), &seats[1], &lost, &other];
    let asked = asked.map(|seat| held(seat, None)).to_vec();
    for (key, is_creator) in [("", false), (&*stranger, false), (&*owner, true)] {
        let answers = check(&server, key, asked.clone()).await.unwrap();
        let told: Vec<_> = answers.iter().map(|answer| *answer != pb::GameProgress::default()).collect();
        assert_eq!(told, [is_creator, false, false, false, true]);
    }
    assert_eq!(check(&server, "", Vec::new()).await.unwrap(), []);
    refused(check(&server, "", vec![held(&other, None); 201]).await, Code::ResourceExhausted, "TOO_LARGE");
}

#[tokio::test]
async fn kept_games_are_listed_among_a_players_own_with_only_the_secrets_that_were_shown() {
    let servers = servers();
    let (server, asked) = (&servers[0], servers.last().unwrap());
    let key = server.register("Aoi").await.key;
    let over = server.create(game(GameKind::Algolike, &[])).await;
    over[0].resign().await.unwrap();
    let own = server.create_as(&key, game(GameKind::Duel, &["me", "random"])).await.remove(0);
    let waiting = server.create(game(GameKind::Birdhead, &["me", "invite", "invite"])).await;
    let bots = server.games().create_game(game(GameKind::Algolike, &["random", "random"])).await.unwrap().into_inner();
    let bots = Seat { game_id: bots.game_id, token: bots.cancel_token, ..own.clone() };
    let before = over[0].view().await;

    for _ in 0..2 {
        assert_eq!(keep(server, &key, &[&over[0], &waiting[0], &waiting[1], &bots]).await.unwrap(), [true; 4]);
    }
    let all = [(bots.game_id, vec![]), shown(&[&waiting[0], &waiting[1]]), shown(&[&own]), shown(&[&over[0]])];
    assert_eq!(list(asked, &key, with_kept()).await, all);
    assert_eq!(list(asked, &key, Default::default()).await, all[2..3]);
    for (filter, at) in [
        (pb::ListGamesRequest { statuses: vec![GameStatus::Waiting.into()], ..with_kept() }, 1),
        (pb::ListGamesRequest { kind: GameKind::Birdhead.into(), ..with_kept() }, 1),
        (pb::ListGamesRequest { game_id: over[0].game_id.clone(), ..with_kept() }, 3),
    ] {
        assert_eq!(list(asked, &key, filter).await, all[at..=at]);
    }
    assert_eq!(list(asked, &key, pb::ListGamesRequest { spectate: true, ..with_kept() }).await, []);
    assert_eq!(over[0].view().await, before);

    waiting[1].join("").await.unwrap();
    assert_eq!(list(asked, &key, with_kept()).await[1], shown(&[&waiting[0]]), "an invite is not its seat's token");
}

#[tokio::test]
async fn nobody_keeps_another_players_seat_a_seat_without_its_token_or_too_many_games() {
    let server = Server::start(&[]);
    let (owner, thief) = (server.register("Aoi").await, server.register("Ren").await.key);
    let named = server.create_as(&owner.key, game(GameKind::Algolike, &[])).await.remove(0);
    let guest = server.create(game(GameKind::Algolike, &[])).await.remove(0);
    let asked = [&named, &guest.with_token(""), &guest.with_token(&named.token)];
    assert_eq!(keep(&server, &thief, &asked).await.unwrap(), [false; 3]);
    assert_eq!(list(&server, &thief, with_kept()).await, []);

    server.database.execute(&format!(
        "WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 2000)
         INSERT INTO kept_games SELECT '{}', id, 2, 1, 0 FROM ids",
        owner.player_id
    ));
    let refusal = keep(&server, &owner.key, &[&guest]).await.unwrap_err().get_details_error_info().unwrap();
    assert_eq!(
        [&refusal.reason, &refusal.metadata["cause"], &refusal.metadata["subject"]],
        ["TOO_MANY", "KEPT_GAMES", "2000"]
    );
    assert_eq!(server.database.count("kept_games"), 2000);
}

#[tokio::test]
async fn an_invite_shows_its_terms_while_it_is_open_and_then_only_whether_it_was_used_or_cancelled() {
    let server = Server::start(&[]);
    let look = async |invite: &str| {
        let request = pb::GetInviteRequest { invite: invite.to_owned() };
        SeatServiceClient::new(server.channel()).get_invite(request).await.map(tonic::Response::into_inner)
    };
    let whole = clock(20_000, 120_000);
    let seats = server
        .create(pb::CreateGameRequest { clock: whole, ..game(GameKind::Birdhead, &["me", "invite", "invite"]) })
        .await;
    let open = look(&seats[1].token).await.unwrap();
    assert_eq!((open.status(), &open.game_id, open.seat), (InviteStatus::Open, &seats[0].game_id, 1));
    let (view, whole) = (open.view.unwrap(), whole.unwrap());
    assert_eq!((view.per_decision, view.seats[1].reserve), (whole.per_decision, whole.reserve));
    for length in [0, 10, 17, 48] {
        refused(look(&seats[1].token[..length]).await, Code::NotFound, "NO_SUCH_INVITE");
    }

    seats[1].join("").await.unwrap();
    let used = look(&seats[1].token).await.unwrap();
    assert_eq!((used.status(), used.view), (InviteStatus::Used, None));
    seats[0].cancel().await.unwrap();
    let cancelled = look(&seats[2].token).await.unwrap();
    assert_eq!((cancelled.status(), cancelled.view), (InviteStatus::Cancelled, None));
}
