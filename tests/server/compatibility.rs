//! What a release stored opens, whole, in every later one. Each folder in `tests/fixtures/` is one release's.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{pb::GameKind, *};

fn releases() -> Vec<PathBuf> {
    let folders: Vec<_> = std::fs::read_dir("tests/fixtures").unwrap().map(|folder| folder.unwrap().path()).collect();
    assert!(!folders.is_empty());
    folders
}

async fn own_games(server: &Server, key: &str) -> Vec<Seat> {
    let listed = server.games().list_games(with_key(key, pb::ListGamesRequest::default())).await.unwrap().into_inner();
    let seat = |game: pb::GameSummary| {
        let Some(pb::seat_access::Access::Token(token)) = game.access[0].access.clone() else { panic!("{game:?}") };
        Seat { games: server.games(), game_id: game.game_id, token }
    };
    listed.games.into_iter().map(seat).collect()
}

/// All that a player has on a server, in terms that later fields do not change.
async fn belongings(server: &Server, key: &str) -> Value {
    let mut games = Vec::new();
    for seat in own_games(server, key).await {
        let view = seat.view().await;
        let decision = view.decision.map(|decision| (decision.id, decision.legal_actions.len()));
        games.push(json!([
            seat.game_id,
            seat.token,
            view.kind,
            view.status,
            view.version,
            decision,
            view.result.map(|result| result.places)
        ]));
    }
    let decks =
        server.decks().list_decks(with_key(key, pb::ListDecksRequest::default())).await.unwrap().into_inner().decks;
    let deck = |deck: pb::Deck| {
        let list = deck.list.unwrap();
        json!([
            deck.name,
            list.first_energy,
            list.cards.iter().map(|entry| (&entry.name, entry.count)).collect::<Vec<_>>()
        ])
    };
    let mut ratings = Vec::new();
    for kind in KINDS {
        let request = pb::ListRatingsRequest { kind: kind.into(), ..Default::default() };
        let entries = server.ladder().list_ratings(request).await.unwrap().into_inner().entries.into_iter();
        ratings.extend(
            entries
                .filter(|entry| !entry.built_in)
                .map(|entry| json!([entry.name, entry.games, format!("{:.6}", entry.rating.unwrap().score)])),
        );
    }
    json!({"key": key, "games": games, "decks": decks.into_iter().filter(|deck| !deck.starter).map(deck).collect::<Vec<_>>(), "ratings": ratings})
}

#[tokio::test]
async fn every_released_database_opens_whole_and_plays_on() {
    for release in releases() {
        let (file, database) = (Database::sqlite(), Database::new());
        let opened = if database.is_postgres() { &file } else { &database };
        std::fs::copy(release.join("cardhall.db"), &opened.location).unwrap();
        drop(Server::on(opened, &[]));
        succeeds(cardhall().args(["db", "check", "--db", &opened.location]));
        if database.is_postgres() {
            succeeds(cardhall().args(["db", "copy", &file.location, &database.location]));
        }
        let server = Server::on(&database, &[]);
        let expected: Value = serde_json::from_slice(&std::fs::read(release.join("player.json")).unwrap()).unwrap();
        let key = expected["key"].as_str().unwrap();
        assert_eq!(belongings(&server, key).await, expected);

        let own = server.players().get_player(with_key(key, pb::GetPlayerRequest {})).await.unwrap().into_inner();
        let request = pb::ListPlayerGamesRequest { player_id: own.player_id, ..Default::default() };
        let on_page = server.profiles().list_player_games(request).await.unwrap().into_inner().games;
        assert!(!on_page.is_empty());
        for seat in own_games(&server, key).await {
            assert_eq!(on_page.iter().any(|game| game.game_id == seat.game_id), seat.view().await.spectators);
            match seat.view().await.status() {
                pb::GameStatus::Waiting => drop(seat.cancel().await.unwrap()),
                pb::GameStatus::Suspended => drop(seat.resume().await.unwrap()),
                _ => {}
            }
            assert!(seat.finish().await.result.is_some());
        }
    }
}

#[test]
fn every_released_replay_verifies() {
    for release in releases() {
        for kind in ["duel", "algolike", "birdhead"] {
            succeeds(cardhall().args(["replay", "verify"]).arg(release.join(format!("replay-{kind}.json"))));
        }
    }
}

#[test]
fn best_and_hard_take_the_options_that_they_had_in_the_first_release_and_then_play_as_they_did() {
    // The shares are those that the first release's arena gives.
    for (game, bots, released_share) in [
        ("duel", "best:rollout=random:sims=5,random", 0.75),
        ("duel", "hard:explore=1:sims=5,greedy", 0.6),
        ("birdhead", "best:rollout=greedy:sims=8,sarsa", 0.5),
        ("birdhead", "hard:explore=1:sims=8,sarsa", 0.55),
        ("birdhead", "best:weights=data/weights/birdhead.json:sims=8,sarsa", 0.55),
    ] {
        let report =
            succeeds(cardhall().args(["arena", "--json", "--games=40", "--seed=1", "--game", game, "--bots", bots]));
        assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["bots"][0]["win_share"], released_share, "{bots}");
    }
}

/// `CARDHALL_FIXTURES=tests/fixtures/v2 cargo test write_fixtures -- --ignored`, after a change of format.
#[tokio::test]
#[ignore = "writes files"]
async fn write_fixtures() {
    let folder = std::path::absolute(Path::new(&std::env::var("CARDHALL_FIXTURES").unwrap())).unwrap();
    let server = Server::on(&Database::sqlite(), &[]);
    let key = server.register("葵").await.key;
    let list = server
        .decks()
        .get_deck(pb::GetDeckRequest { id: "starter-dark".into() })
        .await
        .unwrap()
        .into_inner()
        .deck
        .unwrap()
        .list;
    server
        .decks()
        .create_deck(with_key(&key, pb::CreateDeckRequest { name: "夜のデッキ".into(), list, ..Default::default() }))
        .await
        .unwrap();
    server.create_as(&key, game(GameKind::Duel, &["me", "invite"])).await;
    for (kind, opponent) in KINDS.into_iter().zip(["greedy", "classic", "greedy"]) {
        let request = pb::CreateGameRequest { open_replay: true, seed: Some(1), ..game(kind, &["me", opponent]) };
        let finished = server.create_as(&key, request.clone()).await.remove(0);
        finished.finish().await;
        let file = folder.join(format!("replay-{}.json", format!("{kind:?}").to_lowercase()));
        succeeds(server.command(&["replay", "export", &finished.game_id, "--key", &key, "--out"]).arg(file));

        for suspends in [false, true] {
            let seat = server
                .create_as(&key, pb::CreateGameRequest { clock: clock(3_600_000, 1000), ..request.clone() })
                .await
                .remove(0);
            seat.submit(seat.wait().await.decision.unwrap().id, 0).await.unwrap();
            if suspends {
                seat.suspend().await.unwrap();
            }
        }
        let seek = pb::SeekRequest {
            kind: kind.into(),
            fill_after: Some(Default::default()),
            fill_bot: opponent.into(),
            ..Default::default()
        };
        server.seated(server.seek(&key, seek).await).await.finish().await;
    }
    let is_rated = |all: &Value| all["ratings"].as_array().unwrap().len() == KINDS.len();
    let all = eventually("the games were rated", async || Some(belongings(&server, &key).await).filter(is_rated)).await;
    std::fs::write(folder.join("player.json"), format!("{all}\n")).unwrap();
    succeeds(server.command(&["db", "backup", "--db", "test.db"]).arg(folder.join("cardhall.db")));
}
