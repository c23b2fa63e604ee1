//! `cardhall admin` beside a running server, and `cardhall account`.

use std::process::Command;

use serde_json::{Value, json};
use tonic::{Code, Status, metadata::MetadataValue};

use crate::support::{
    pb::{ChallengeStatus, EndReason, GameKind},
    *,
};

fn admin(database: &Database, arguments: &[&str]) -> Command {
    let mut command = cardhall();
    command.args(["admin", "--db", &database.location]).args(arguments);
    command
}

/// It returns when a server has done its part.
fn act(server: &Server, arguments: &[&str]) -> Value {
    let answer: Value =
        serde_json::from_str(&succeeds(admin(&server.database, arguments).args(["--json", "--wait", "90"]))).unwrap();
    assert_ne!(answer["done"], false);
    answer
}

fn column<'a>(rows: &'a Value, name: &str) -> Vec<&'a str> {
    rows.as_array().unwrap().iter().map(|row| row[name].as_str().unwrap()).collect()
}

async fn name_of(server: &Server, key: &str) -> Result<String, Status> {
    Ok(server.players().get_player(with_key(key, pb::GetPlayerRequest {})).await?.into_inner().name)
}

async fn ladder(server: &Server) -> Vec<pb::LadderEntry> {
    eventually("all was rated", async || (server.database.count("games WHERE to_rate") == 0).then_some(())).await;
    let request = pb::ListRatingsRequest { kind: GameKind::Algolike.into(), ..Default::default() };
    let entries = server.ladder().list_ratings(request).await.unwrap().into_inner().entries;
    entries.into_iter().filter(|entry| !entry.built_in).collect()
}

fn seek(kind: GameKind) -> pb::SeekRequest {
    pb::SeekRequest { kind: kind.into(), ..Default::default() }
}

async fn rated_game(server: &Server, one: &Party, other: &Party) -> [Seat; 2] {
    let first = server.seek(&one.key, seek(GameKind::Algolike)).await;
    let second = server.seek(&other.key, seek(GameKind::Algolike)).await;
    [server.seated(first).await, server.seated(second).await]
}

async fn beat(server: &Server, winner: &Party, loser: &Party) {
    rated_game(server, winner, loser).await[1].resign().await.unwrap();
    ladder(server).await;
}

/// On PostgreSQL, a second server of the same database.
fn another(server: &Server) -> Option<Server> {
    server.database.is_postgres().then(|| Server::on(&server.database, &[]))
}

#[tokio::test]
async fn players_are_found_by_part_of_a_name_by_a_look_alike_and_by_id() {
    let server = Server::start(&[]);
    let (alice, _, _) = (server.party("Alice").await, server.party("malice 100%").await, server.party("葵").await);
    server.create_as(&alice.key, game(GameKind::Algolike, &["me", "invite"])).await;
    let _online = alice.inbox(person()).await;
    let found = |arguments: &[&str]| column(&act(&server, arguments)["players"], "name").join(",");
    assert_eq!(found(&["players"]), "Alice,malice 100%,葵");
    assert_eq!(found(&["find", "LIC"]), "Alice,malice 100%");
    assert_eq!(found(&["players", "%"]), "malice 100%");
    assert_eq!(found(&["players", "@\u{430}lice"]), "Alice");
    assert_eq!(found(&["players", "--banned"]), "");
    assert_eq!(act(&server, &["players", "--limit", "2"])["more"], true);
    let shown = json!({
        "player_id": alice.player_id, "name": "Alice", "bot": false, "online": true, "banned": false, "removed": false,
        "games": 1,
    });
    assert_eq!(act(&server, &["players", &alice.player_id]), json!({ "players": [shown], "more": false }));

    server.register(&alice.player_id).await;
    assert!(fails(&mut admin(&server.database, &["ban", &alice.player_id])).contains("the name of another player"));
    assert!(fails(&mut admin(&server.database, &["ban", "nobody"])).contains("no player named \"nobody\""));
    assert_eq!(act(&server, &["log"]), json!({ "acts": [] }));
}

#[tokio::test]
async fn a_stored_name_cannot_steer_the_operators_terminal() {
    let server = Server::start(&[]);
    let id = server.register("eve").await.player_id;
    server.database.execute("UPDATE players SET name = 'eve\u{1b}[2J\u{9b}\u{202e}'");
    for arguments in [&["players"][..], &["void", &id], &["log"], &["log", "--json"], &["players", "--json"]] {
        let shown = succeeds(&mut admin(&server.database, arguments));
        assert!(shown.contains("eve\\u") && !shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{shown:?}");
    }
}

#[tokio::test]
async fn the_operators_rename_reaches_every_server_and_is_logged() {
    let server = Server::start(&[]);
    let second = another(&server);
    let (rude, _) = (server.party("rudeword").await, server.party("ben").await);
    let seat = server.create_as(&rude.key, game(GameKind::Algolike, &["me", "random"])).await.remove(0);
    let elsewhere = seat.on(second.as_ref().unwrap_or(&server));
    assert_eq!(elsewhere.view().await.seats[0].name, "rudeword");
    for taken in ["b\u{435}n", "hard"] {
        assert!(fails(&mut admin(&server.database, &["rename", "rudeword", taken])).contains("choose another"));
    }
    assert_eq!(act(&server, &["rename", "@RudeWord", "Team 7"])["name"], "Team 7");
    for seat in [&seat, &elsewhere] {
        eventually("it showed", async || (seat.view().await.seats[0].name == "Team 7").then_some(())).await;
    }
    rude.rename("Team 8", "").await.unwrap();
    act(&server, &["ban", "ben", "--reason", "spam"]);
    let log = &act(&server, &["log", "Team 8"])["acts"];
    assert_eq!([column(log, "by"), column(log, "note")], [["player", "operator"], ["was Team 7", "was rudeword"]]);
    assert_eq!(column(&act(&server, &["log", "--limit", "1"])["acts"], "note"), ["spam"]);
}

#[tokio::test]
async fn a_rename_that_the_database_has_lost_is_no_longer_shown() {
    let server = Server::start(&[]);
    let ann = server.party("ann").await;
    let seat = server.create_as(&ann.key, game(GameKind::Algolike, &["me", "invite"])).await.remove(0);
    ann.rename("zoe", "").await.unwrap();
    assert_eq!(seat.view().await.seats[0].name, "zoe");
    server.database.execute("UPDATE players SET name = 'ann', name_key = 'ann'; DELETE FROM acts");
    eventually("the stored name showed", async || (seat.view().await.seats[0].name == "ann").then_some(())).await;
}

#[tokio::test]
async fn a_reset_key_ends_the_old_ones_inboxes_and_is_never_logged() {
    let server = Server::start(&["--log", "debug"]);
    let ann = server.party("ann").await;
    let mut inbox = ann.inbox(bot(2)).await;
    let seat = server.create_as(&ann.key, game(GameKind::Algolike, &["me", "random"])).await.remove(0);
    let key = act(&server, &["reset-key", "ann"])["key"].as_str().unwrap().to_owned();
    refused(inbox.end().await, Code::Unavailable, "INBOX_LOST");
    refused(name_of(&server, &ann.key).await, Code::Unauthenticated, "UNKNOWN_KEY");
    assert_eq!(Party { key: key.clone(), ..ann }.inbox(bot(2)).await.games(), [&seat.game_id]);
    let logs = server.log() + &act(&server, &["log"]).to_string();
    assert!(logs.matches("reset-key").count() == 2 && !logs.contains(&key), "{logs}");

    let shown = succeeds(&mut admin(&server.database, &["reset-key", "ann"]));
    let key = shown.split_whitespace().find(|word| word.len() == key.len()).unwrap();
    assert!(fails(&mut server.command(&["account", "rename", "Ann"])).contains("no name on this server yet"));
    assert!(fails(&mut server.command(&["account", "keep-key", "--key", "0000"])).contains("does not know that key"));
    succeeds(&mut server.command(&["account", "keep-key", "--key", key]));
    succeeds(&mut server.command(&["account", "rename", "Annie"]));
    assert_eq!(name_of(&server, key).await.unwrap(), "Annie");
}

#[tokio::test]
async fn a_bots_key_is_found_in_any_letter_case_and_follows_its_name() {
    let server = Server::start(&[]);
    let request = pb::RegisterRequest { name: "MyBot É".into(), bot: true, ..Default::default() };
    let key = server.players().register(request).await.unwrap().into_inner().key;
    server.register("ann").await;
    let has_key = |name| server.command(&["blocks", "list", "--bot", name]).output().unwrap().status.success();
    assert!(!has_key("mybot é"));
    succeeds(&mut server.command(&["account", "keep-key", "--key", &key]));
    assert!(has_key("mybot é"));

    assert!(fails(&mut server.command(&["account", "rename", "Ann", "--bot", "mybot é"])).contains("is taken"));
    succeeds(&mut server.command(&["account", "rename", "Sly-2", "--bot", "mybot é"]));
    assert_eq!(["MyBot É", "Ann", "Sly-2"].map(has_key), [false, false, true]);
    succeeds(&mut server.command(&["account", "rename", "SLY-2", "--bot", "Sly-2"]));
    assert!(has_key("Sly-2"));
    assert_eq!(name_of(&server, &key).await.unwrap(), "SLY-2");
}

#[tokio::test]
async fn a_ban_ends_all_that_a_player_has_open_and_an_unban_lets_them_back() {
    let server = Server::start(&[]);
    let second = another(&server);
    let elsewhere = second.as_ref().unwrap_or(&server);
    let (eve, ann) = (server.party("eve").await, server.party("ann").await);
    beat(&server, &eve, &ann).await;
    let [rated, _] = rated_game(&server, &eve, &ann).await;
    let waiting = server.create_as(&eve.key, game(GameKind::Algolike, &["me", "invite"])).await.remove(0);
    let crowd = server.create_as(&eve.key, game(GameKind::Birdhead, &["me", "invite", "invite"])).await;
    let others = [crowd[1].join(&ann.key).await.unwrap(), crowd[2].join("").await.unwrap()];
    let (mut inbox, _online) = (eve.on(elsewhere).inbox(bot(8)).await, ann.inbox(person()).await);
    let sent = eve.challenge(challenge(GameKind::Algolike, &["@ann"])).await.unwrap();
    let received = ann.challenge(challenge(GameKind::Algolike, &["@eve"])).await.unwrap();
    let mut seeking = elsewhere.seek(&eve.key, seek(GameKind::Duel)).await;
    let is_listed = async || {
        let bots = server.profiles().list_bots(pb::ListBotsRequest::default()).await.unwrap().into_inner().bots;
        bots.iter().any(|bot| bot.name == "eve")
    };
    assert!(is_listed().await);

    assert_eq!(act(&server, &["ban", "eve"])["banned"], true);
    refused(name_of(&server, &eve.key).await, Code::PermissionDenied, "BANNED");
    refused(eve.try_inbox(bot(8)).await, Code::PermissionDenied, "BANNED");
    let replace = server.players().replace_key(with_key(&eve.key, pb::ReplaceKeyRequest::default())).await;
    refused(replace, Code::PermissionDenied, "BANNED");
    refused(inbox.end().await, Code::Unavailable, "INBOX_LOST");
    eventually("the seek ended", async || seeking.message().await.err()).await;
    assert!(!is_listed().await);
    assert_eq!(ann.get(&sent, false).await.unwrap().status(), ChallengeStatus::Withdrawn);
    assert_eq!(ann.get(&received, false).await.unwrap().status(), ChallengeStatus::Declined);
    let lost = rated.view().await;
    assert_eq!(lost.result.as_ref().unwrap().places[lost.seat() as usize], 2);
    assert_eq!(waiting.view().await.result.unwrap().reason(), EndReason::Abandoned);
    assert_eq!(finish(&others).await.seats[0].left(), EndReason::Resigned);
    let ranks = async || ladder(&server).await.into_iter().map(|entry| (entry.name, entry.games)).collect::<Vec<_>>();
    assert_eq!(ranks().await, [("ann".to_owned(), 2)]);
    assert_eq!(column(&act(&server, &["players", "--banned"])["players"], "name"), ["eve"]);

    act(&server, &["unban", "eve"]);
    eve.inbox(bot(8)).await;
    assert!(ranks().await.contains(&("eve".to_owned(), 2)));
}

#[tokio::test]
async fn acts_wait_for_a_server_and_any_game_can_be_ended() {
    let mut server = Server::start(&[]);
    let [eve, ann, ben] = [server.party("eve").await, server.party("ann").await, server.party("ben").await];
    let [ended, _] = rated_game(&server, &ann, &ben).await;
    let [later, _] = rated_game(&server, &ann, &ben).await;
    let [forfeited, _] = rated_game(&server, &eve, &ann).await;
    let pardoned = server.create_as(&ben.key, game(GameKind::Algolike, &["me", "invite"])).await.remove(0);
    act(&server, &["end", &ended.game_id]);
    assert_eq!(ended.view().await.result.unwrap().reason(), EndReason::Abandoned);
    assert_eq!(ladder(&server).await, []);
    assert!(fails(&mut admin(&server.database, &["end", &ended.game_id])).contains("over already"));
    assert!(fails(&mut admin(&server.database, &["end", "0000000000000001"])).contains("no such game"));

    server.kill();
    for arguments in [["end", &later.game_id], ["ban", "eve"], ["ban", "ben"], ["unban", "ben"]] {
        assert!(succeeds(admin(&server.database, &arguments).args(["--wait", "0"])).contains("No server has done"));
    }
    server.restart();
    eventually("all was done", async || (server.database.count("acts WHERE pending") == 0).then_some(())).await;
    assert_eq!(later.on(&server).view().await.result.unwrap().reason(), EndReason::Abandoned);
    assert_eq!(forfeited.on(&server).view().await.result.unwrap().reason(), EndReason::Resigned);
    assert_eq!(pardoned.on(&server).view().await.result, None);
}

#[tokio::test]
async fn voiding_gives_each_opponent_back_what_those_games_changed_once() {
    let server = Server::start(&[]);
    let [eve, ann, ben] = [server.party("eve").await, server.party("ann").await, server.party("ben").await];
    beat(&server, &ann, &ben).await;
    let honest = ladder(&server).await;
    for (winner, loser) in [(&eve, &ann), (&ben, &eve), (&eve, &ann), (&eve, &server.party("sock").await)] {
        beat(&server, winner, loser).await;
    }
    let figures = |ladder: &[pb::LadderEntry]| -> Vec<_> {
        let row = |entry: &pb::LadderEntry| {
            let pb::Rating { mean, uncertainty, .. } = entry.rating.unwrap();
            format!("{} {} {mean:.6} {uncertainty:.6}", entry.name, entry.games)
        };
        ladder.iter().map(row).collect()
    };
    assert!(figures(&ladder(&server).await).iter().all(|row| !figures(&honest).contains(row)));
    for voided in [4, 0] {
        assert_eq!(act(&server, &["void", "eve"])["voided"], voided);
        assert_eq!(figures(&ladder(&server).await), figures(&honest));
        assert_eq!(server.database.count("rated_games"), 2);
    }
}

/// Every byte that a backup of the database holds.
fn dump(database: &Database) -> String {
    if database.is_postgres() {
        return succeeds(Command::new("pg_dump").arg(&database.location).env("PGOPTIONS", "-c bytea_output=escape"));
    }
    let file = database.folder().join(format!("{:x}.db", rand::random::<u32>()));
    succeeds(cardhall().args(["db", "backup", "--db", &database.location]).arg(&file));
    String::from_utf8_lossy(&std::fs::read(file).unwrap()).into_owned()
}

#[tokio::test]
async fn removal_erases_a_player_from_the_database_and_their_games_still_replay() {
    let server = Server::start(&["--trusted-proxy", "127.0.0.1"]);
    let (gone, ann) = (server.party("firstname").await, server.party("annabel").await);
    fn from_home<T>(key: &str, message: T) -> tonic::Request<T> {
        let mut request = with_key(key, message);
        request.metadata_mut().insert("x-forwarded-for", MetadataValue::from_static("192.0.2.77"));
        request
    }
    let deck = pb::CreateDeckRequest {
        name: "secret plan".into(),
        list: Some(server.deck_list(0).await),
        ..Default::default()
    };
    server.decks().create_deck(with_key(&gone.key, deck)).await.unwrap();
    let request = pb::CreateGameRequest { open_replay: true, ..game(GameKind::Duel, &["me", "invite"]) };
    let joined = server.create_as(&ann.key, request).await;
    joined[1].join(&gone.key).await.unwrap().resign().await.unwrap();
    gone.rename("secondname", "").await.unwrap();
    beat(&server, &gone, &ann).await;

    // One goes on without them, and another has their join as its latest step.
    let crowd = from_home(&gone.key, game(GameKind::Birdhead, &["me", "invite", "random"]));
    let created = server.games().create_game(crowd).await.unwrap().into_inner();
    let Some(pb::seat_access::Access::Invite(invite)) = &created.seats[1].access else { panic!("{created:?}") };
    let going_on = gone.seat(&created.game_id, &created.seats[0]).with_token(invite).join(&ann.key).await.unwrap();
    let waiting = server.create_as(&ann.key, game(GameKind::Birdhead, &["me", "invite", "invite"])).await;
    waiting[1].join(&gone.key).await.unwrap();
    let _online = ann.inbox(person()).await;
    gone.calls().create_challenge(from_home(&gone.key, challenge(GameKind::Duel, &["@annabel"]))).await.unwrap();
    let terms = Some(terms(GameKind::Algolike, 2));
    let cup =
        pb::CreateTournamentRequest { terms, players: vec!["@annabel".into(), "random".into()], ..Default::default() };
    let cup =
        gone.tournaments().create_tournament(from_home(&gone.key, cup)).await.unwrap().into_inner().tournament.unwrap();
    ann.enter(&cup.id, None).await.unwrap();
    eventually("its first game began", async || (server.database.count("games") == 5).then_some(())).await;
    ann.block("secondname", true).await.unwrap();
    gone.block("annabel", true).await.unwrap();
    act(&server, &["rename", "secondname", "thirdname"]);
    let personal = ["firstname", "secondname", "thirdname", "secret plan", "192.0.2.77"];
    let before = dump(&server.database);
    assert_eq!(personal.map(|text| before.contains(text)), [true; 5]);

    assert_eq!(act(&server, &["remove", "thirdname"])["removed"], true);
    assert_eq!(going_on.finish().await.seats[0].name, "(removed)");
    let after = dump(&server.database);
    assert_eq!(personal.map(|text| after.contains(text)), [false; 5]);
    assert!(after.contains("annabel"));
    let cup = ann.tournament(&cup.id).await.unwrap();
    assert_eq!((cup.status(), &*cup.organiser), (pb::TournamentStatus::Cancelled, "(removed)"));
    assert_eq!(server.database.count("blocks"), 0);
    refused(name_of(&server, &gone.key).await, Code::Unauthenticated, "UNKNOWN_KEY");
    assert_eq!(ladder(&server).await.len(), 1);
    assert!(!server.log().contains("lost steps"));

    assert!(
        succeeds(cardhall().args(["db", "check", "--db", &server.database.location])).contains("all 5 games replay")
    );
    succeeds(&mut server.command(&["replay", "export", &joined[0].game_id, "--key", &ann.key, "--out", "game.json"]));
    succeeds(&mut server.command(&["replay", "verify", "game.json"]));
    assert!(fails(&mut admin(&server.database, &["unban", &gone.player_id])).contains("has been removed"));
    act(&server, &["remove", &gone.player_id]);
    server.register("thirdname").await;
}
