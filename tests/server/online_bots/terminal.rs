//! `cardhall play --against @NAME`, `cardhall bots` and `cardhall blocks`.

use cardhall::pb::{challenge_service_client::ChallengeServiceClient, open_inbox_response::Item};
use serde_json::{Value, json};

use super::*;
use crate::{
    support::fails,
    terminal_cli::user::{User, assert_has, first_choices},
};

pub fn user(server: &Server, name: &str) -> User {
    User::new().with("CARDHALL_SERVER", &server.address).with("CARDHALL_PLAYER", name)
}

fn names_in_latest_game(user: &User) -> Vec<String> {
    let seats = user.json("games")["games"][0]["seats"].take();
    seats.as_array().unwrap().iter().map(|seat| seat["name"].as_str().unwrap().to_owned()).collect()
}

fn listed(user: &User, arguments: &str, name: &str) -> Vec<Value> {
    let bots = user.json(&format!("bots {arguments}"))["bots"].take();
    bots.as_array().unwrap().iter().filter(|bot| bot["name"] == name).cloned().collect()
}

#[tokio::test]
async fn players_and_built_in_bots_are_seated_as_they_are_named() {
    let server = Server::start(&[]);
    let _a = Running::online(&server, "--name a --built-in random").await;
    let _b = Running::online(&server, "--name b --built-in random").await;
    let ann = user(&server, "ann");
    ann.run("play birdhead --players 4 --against @a,greedy,@b --seat 1", &first_choices());
    assert_eq!(names_in_latest_game(&ann), ["a", "ann", "greedy", "b"]);
    assert_eq!(ann.json("games")["games"][0]["end_reason"], "rules");

    let left = ann.run("play birdhead --players 3 --against @a --seat 2", "");
    assert_eq!(names_in_latest_game(&ann), ["a", "a", "ann"]);
    assert_has(&left, &["Waiting for @a to accept", "A bot is waiting: you forfeit unless"]);
    let mut resumed = ann.start_printed(&left, "--resume");
    resumed.send(first_choices());
    resumed.finish();
    assert_eq!(ann.json("games")["games"][0]["end_reason"], "rules");
}

#[tokio::test]
async fn bots_are_listed_with_their_games_and_the_ladders_rating() {
    let server = Server::start(&[]);
    let flags = "--name mybot --built-in random --game algolike,duel --description 'Plays 森 at random.'";
    let (bot, ann) = (Running::online(&server, flags).await, user(&server, "ann"));
    let entry = json!({"name": "mybot", "games": ["duel", "algolike"], "online": true, "built_in": false,
        "rating": null, "description": "Plays 森 at random."});
    let mut found = listed(&ann, "", "mybot");
    found[0]["games"].as_array_mut().unwrap().sort_by_key(|game| game != "duel");
    assert_eq!(found, [entry]);
    assert_eq!(listed(&ann, "--game birdhead", "mybot"), [""; 0]);
    let [hard] = &listed(&ann, "", "hard")[..] else { panic!("hard is not listed once") };
    assert_eq!((&hard["games"], &hard["built_in"]), (&json!(["duel", "algolike", "birdhead"]), &json!(true)));
    assert!(hard["rating"].is_number() && hard["description"].as_str().unwrap().contains("The same as"), "{hard}");

    ann.run("play algolike --against @mybot --rated", &first_choices());
    let rating = eventually("the game was rated", async || listed(&ann, "", "mybot")[0]["rating"].as_f64()).await;
    let ladder = ann.json("ladder algolike")["ladders"][0]["entries"].take();
    let on_ladder = ladder.as_array().unwrap().iter().find(|entry| entry["name"] == "mybot").unwrap();
    assert_eq!((on_ladder["rating"]["mean"].as_f64(), &on_ladder["bot"]), (Some(rating), &json!(true)));
    assert_eq!(listed(&ann, "--game duel", "mybot")[0]["rating"], Value::Null);
    assert_has(&ann.run("bots --lang ja", ""), &["説明", "@mybot", &format!("{rating:.1}"), "Plays 森 at random."]);

    drop(bot);
    eventually("the bot left the list", async || listed(&ann, "", "mybot").is_empty().then_some(())).await;
}

#[tokio::test]
async fn a_refusal_and_a_decline_are_told_in_both_languages() {
    let server = Server::start(&[]);
    let _bot = Running::online(&server, "--name mybot --built-in random --unrated --only-from @Bob").await;
    server.register("away").await;
    let ann = user(&server, "ann");
    for (arguments, english, japanese) in [
        ("--against @nobody", "nobody", "プレイヤーが見つかりません：@nobody"),
        ("--against @away", "away", "オンラインではありません：@away"),
        ("--against @mybot --rated", "rated", "受け付けていません：@mybot"),
        (
            "--against @mybot",
            "@mybot declined the challenge: This bot plays only",
            "@mybotに申し込みを断られました：This",
        ),
        ("--against @mybot --seek", "--seek cannot be used in a challenge", "--seek は使えません"),
        ("--against @mybot --invite", "--invite cannot be used in a challenge", "--invite は使えません"),
        ("--against @mybot --against-deck fire", "chooses their own deck", "自分でデッキを選びます"),
        ("--against hard --rated", "--rated needs a player", "--rated には"),
    ] {
        assert_has(&ann.error(&format!("play duel {arguments} --lang en")), &[english]);
        assert_has(&ann.error(&format!("play duel {arguments} --lang ja")), &[japanese]);
    }
    assert_has(&user(&server, "bob").run("play duel --against @mybot", ""), &["The game is saved"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn ctrl_c_withdraws_a_challenge_that_waits() {
    let server = Server::start(&[]);
    let mut service = ChallengeServiceClient::new(player(&server, "bob").await.link());
    let request = pb::OpenInboxRequest { offer: Some(Default::default()), ..Default::default() };
    let mut inbox = service.open_inbox(request).await.unwrap().into_inner();
    while !matches!(inbox.message().await.unwrap().unwrap().item, Some(Item::Ready(_))) {}

    let ann = user(&server, "ann");
    let mut terminal = ann.start("play algolike --against @bob");
    terminal.until("Ctrl-C withdraws");
    terminal.press_ctrl_c();
    assert_has(&terminal.finish(), &["The challenge is withdrawn."]);
    eventually("bob heard of it", async || match inbox.message().await.unwrap().unwrap().item? {
        Item::Challenge(challenge) if challenge.status() == pb::ChallengeStatus::Withdrawn => Some(()),
        _ => None,
    })
    .await;
}

#[tokio::test]
async fn where_registration_is_closed_a_guest_challenges_a_bot() {
    let server = Server::start(&["--registration-secret", "sesame"]);
    let _bot = Running::online(&server, "--name mybot --built-in random --registration-secret sesame").await;
    let ann = user(&server, "ann");
    assert_has(&ann.run("play birdhead --against @mybot", ""), &["mybot", "You played as a guest"]);
    assert_has(&ann.error("play algolike --against @mybot --rated"), &["registration is closed"]);
}

#[tokio::test]
async fn a_blocked_player_is_refused_until_the_block_is_removed() {
    let server = Server::start(&[]);
    let (_bot, ann) = (Running::online(&server, "--name mybot --built-in random").await, player(&server, "ann").await);
    let blocks = |arguments: &str| succeeds(&mut command(&server, &format!("blocks {arguments} --lang en")));
    assert_eq!(blocks("list"), "Nobody is blocked.\n");
    assert_eq!(blocks("add @ann --bot mybot"), "ann is blocked.\n");
    assert_eq!(challenge(&ann, "algolike", "@mybot").await.unwrap_err().reason(), "NOT_ACCEPTED");
    assert_eq!([blocks("list --bot mybot"), blocks("list")], ["ann\n", "Nobody is blocked.\n"]);
    assert_eq!(serde_json::from_str::<Value>(&blocks("list --bot mybot --json")).unwrap()["blocked"][0]["name"], "ann");
    blocks("remove ann --bot mybot");
    challenge(&ann, "algolike", "@mybot").await.unwrap();

    blocks("add ann");
    assert_eq!([blocks("list --bot mybot"), blocks("list")], ["Nobody is blocked.\n", "ann\n"]);
    assert_has(&fails(&mut command(&server, "blocks add nobody")), &["nobody"]);
    assert_has(&fails(&mut command(&server, "blocks list --bot other --lang en")), &["no key of the bot \"other\""]);
}
