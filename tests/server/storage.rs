//! What callers can make the server store and read, and how an operator gets rid of it.

use prost::Message;
use tonic::Code;

use crate::support::{pb::GameKind, *};

async fn store(server: &Server, key: &str, name: &str, list: pb::DeckList) -> pb::Deck {
    let request = pb::CreateDeckRequest { name: name.into(), list: Some(list), ..Default::default() };
    server.decks().create_deck(with_key(key, request)).await.unwrap().into_inner().deck.unwrap()
}

/// The pages of a player's decks, without the starters.
async fn deck_pages(server: &Server, key: &str) -> Vec<Vec<pb::Deck>> {
    let (mut request, mut pages) = (pb::ListDecksRequest { page_size: 200, page_token: String::new() }, Vec::new());
    loop {
        let page = server.decks().list_decks(with_key(key, request.clone())).await.unwrap().into_inner();
        assert!(page.encoded_len() < 2 << 20);
        pages.push(page.decks.into_iter().filter(|deck| !deck.starter).collect());
        if page.next_page_token.is_empty() {
            return pages;
        }
        request.page_token = page.next_page_token;
    }
}

fn db(server: &Server, arguments: &[&str]) -> std::process::Command {
    server.command(&[&["db"], arguments, &["--db", &server.database.location]].concat())
}

async fn duel_with_deck(server: &Server, order: usize, opponent: &str) -> pb::CreateGameRequest {
    let mut duel = game(GameKind::Duel, &["me", opponent]);
    duel.seats[0].deck = server.deck_choice(order).await;
    duel.seats[1].deck = (opponent != "invite").then(|| duel.seats[0].deck.clone()).flatten();
    duel
}

#[tokio::test]
async fn a_page_of_large_decks_ends_before_it_is_too_large_for_a_client() {
    let server = Server::start(&[]);
    let key = server.register("Aoi").await.key;
    let mut list = server.deck_list(0).await;
    let unknown = |number| {
        let mut entry = list.cards[0].clone();
        entry.name = format!("{number:03}{}", "森".repeat(197));
        entry
    };
    list.cards = (0..499).map(unknown).collect();
    for number in 0..7 {
        store(&server, &key, &number.to_string(), list.clone()).await;
    }
    let names: String = deck_pages(&server, &key).await.concat().into_iter().map(|deck| deck.name).collect();
    assert_eq!(names, "0123456");
}

#[tokio::test]
async fn a_damaged_deck_is_listed_as_such_found_by_db_check_and_can_be_overwritten() {
    let server = Server::start(&[]);
    let (key, list) = (server.register("Aoi").await.key, server.deck_list(0).await);
    let broken = store(&server, &key, "broken", list.clone()).await;
    let sound = store(&server, &key, "sound", list.clone()).await;
    let junk = if server.database.is_postgres() { r"'\xff'" } else { "x'ff'" };
    server.database.execute(&format!("UPDATE decks SET list = {junk} WHERE name = 'broken'"));

    let listed = deck_pages(&server, &key).await.concat();
    assert_eq!((listed[0].problems[0].reason(), &listed[1]), (pb::DeckProblemReason::Damaged, &sound));
    let get = with_key(&key, pb::GetDeckRequest { id: broken.id.clone() });
    refused(server.decks().get_deck(get).await, Code::DataLoss, "DAMAGED_DATA");
    assert!(fails(&mut db(&server, &["check"])).contains(&format!("the stored deck {} is damaged", broken.id)));

    let update = pb::UpdateDeckRequest { deck: Some(broken), ..Default::default() };
    server.decks().update_deck(with_key(&key, update)).await.unwrap();
    succeeds(&mut db(&server, &["check"]));
}

#[tokio::test]
async fn a_refused_game_join_or_seek_stores_nothing() {
    let server = Server::start(&[]);
    let duel = duel_with_deck(&server, 1, "no-such-bot").await;
    refused(server.games().create_game(duel).await, Code::InvalidArgument, "UNKNOWN_BOT");

    let invited = server.create(game(GameKind::Duel, &["invite", "invite"])).await.remove(0);
    invited.cancel().await.unwrap();
    let join = pb::JoinGameRequest { invite: invited.token, deck: server.deck_choice(2).await, ..Default::default() };
    refused(server.games().join_game(join).await, Code::FailedPrecondition, "GAME_OVER");

    let seek = pb::SeekRequest { kind: GameKind::Duel.into(), deck: server.deck_choice(3).await, ..Default::default() };
    drop(server.seek(&server.register("Aoi").await.key, seek).await);
    eventually("the seek was removed", async || (server.database.count("seeks") == 0).then_some(())).await;
    assert_eq!(server.database.count("recorded_decks"), 0);
}

#[tokio::test]
async fn prune_removes_idle_unfinished_games_and_the_recorded_decks_that_no_game_names() {
    let mut server = Server::start(&[]);
    let key = server.register("Aoi").await.key;
    let own = store(&server, &key, "mine", server.deck_list(1).await).await;
    let idle = server.create(duel_with_deck(&server, 1, "me").await).await.remove(0);
    let finished = server.create(duel_with_deck(&server, 2, "me").await).await.remove(0);
    finished.resign().await.unwrap();
    let joined = server.create(duel_with_deck(&server, 3, "invite").await).await;
    let join = pb::JoinGameRequest {
        invite: joined[1].token.clone(),
        deck: server.deck_choice(4).await,
        ..Default::default()
    };
    server.games().join_game(join).await.unwrap();
    // The first release kept no list of each game's decks.
    server.database.execute("UPDATE games SET changed = changed - 8 * 86400000; DELETE FROM game_decks");
    server.restart();
    let played = joined[0].on(&server);
    played.submit(played.wait().await.decision.unwrap().id, 0).await.unwrap();

    let prune = ["prune", "--unfinished", "--older-than-days", "7"];
    assert_eq!(succeeds(db(&server, &prune).arg("--dry-run")), "would remove 1 unfinished games\n");
    assert_eq!(server.database.count("recorded_decks"), 4);
    assert_eq!(succeeds(&mut db(&server, &prune)), "removed 1 unfinished games\n");
    assert_eq!(server.database.count("recorded_decks"), 3);
    refused(idle.on(&server).try_view(false).await, Code::NotFound, "NO_SUCH_GAME");
    assert_eq!(succeeds(&mut db(&server, &["check"])), "all 2 games replay\n");
    assert_eq!(deck_pages(&server, &key).await, [[own]]);
}

#[tokio::test]
async fn games_that_wait_for_a_caller_or_a_far_deadline_are_not_read_at_the_start() {
    let mut server = Server::start(&[]);
    for clock in [None, clock(3_600_000, 0)] {
        for kind in KINDS {
            let request = pb::CreateGameRequest { clock, ..game(kind, &["random", "me"]) };
            let seat = server.create(request).await.remove(1);
            let is_idle = |view: pb::View| view.decision.is_some() && !view.seats[0].to_act;
            eventually("the bot had moved", async || is_idle(seat.view().await).then_some(())).await;
        }
    }
    let due = server.create(pb::CreateGameRequest { clock: clock(1500, 0), ..game(GameKind::Algolike, &[]) }).await;
    server.restart();
    // By now the keeper has been through its list.
    let _held = due[1].on(&server).watch(None).await.unwrap();
    let is_over = || server.database.count("games WHERE status = 4") == 1;
    eventually("the short clock ran out", async || is_over().then_some(())).await;
    assert!(server.metric("live_games") <= 1.0);
}

#[tokio::test]
async fn seeks_count_as_the_games_that_they_may_become() {
    let server = Server::start(&["--limit-loopback", "--max-games-per-player", "5"]);
    let key = server.register("Aoi").await.key;
    let request = pb::SeekRequest {
        kind: GameKind::Algolike.into(),
        fill_after: std::time::Duration::from_millis(300).try_into().ok(),
        fill_bot: "random".into(),
        ..Default::default()
    };
    let seek = async |_| server.games().seek(with_key(&key, request.clone())).await;
    for answer in futures_util::future::join_all((0..20).map(seek)).await {
        match answer {
            Ok(seek) => drop(server.seated(seek.into_inner()).await),
            refusal => drop(refused(refusal, Code::ResourceExhausted, "TOO_MANY")),
        }
    }
    assert_eq!(server.database.count("games"), 5);
}

#[tokio::test]
async fn the_ladder_pages_through_many_players_who_share_scores() {
    let server = Server::start(&[]);
    let hash = if server.database.is_postgres() { "convert_to('k' || n, 'UTF8')" } else { "CAST('k' || n AS BLOB)" };
    let numbers = "WITH RECURSIVE numbers (n) AS (SELECT 1000 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1999)";
    server.database.execute(&format!(
        "{numbers} INSERT INTO players (id, name, name_key, bot, key_hash)
         SELECT 'a' || n, 'p' || n, 'p' || n, FALSE, {hash} FROM numbers;
         {numbers} INSERT INTO ratings (kind, player_id, mean, uncertainty, games, provisional)
         SELECT 2, 'a' || n, 20 + n % 7 * 3, 1, 1, n % 2 = 0 FROM numbers"
    ));
    let mut request = pb::ListRatingsRequest { kind: 2, page_size: 90, ..Default::default() };
    let mut entries = Vec::new();
    loop {
        let page = server.ladder().list_ratings(request.clone()).await.unwrap().into_inner();
        entries.extend(page.entries);
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            break;
        }
    }
    assert!(entries.iter().map(|entry| entry.rank).eq(1..=entries.len() as u32));
    assert!(entries.is_sorted_by_key(|entry| (entry.provisional, -entry.rating.unwrap().score)));
    let players: std::collections::HashSet<_> = entries.iter().map(|entry| &entry.player_id).collect();
    assert_eq!((players.len(), entries.iter().filter(|entry| !entry.built_in).count()), (1001, 1000));
}
