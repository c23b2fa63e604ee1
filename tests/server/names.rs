//! Which names a player may take, and taking another.

use futures_util::future::join_all;
use tonic::{Code, Status};

use crate::support::{pb::GameKind, *};

async fn register(server: &Server, name: &str) -> Result<String, Status> {
    let request = pb::RegisterRequest { name: name.into(), ..Default::default() };
    Ok(server.players().register(request).await?.into_inner().player_id)
}

/// By registering, and by renaming.
async fn assert_taken(server: &Server, names: &[&str]) {
    let other = server.party(&format!("{:x}", rand::random::<u64>())).await;
    for name in names {
        for answer in [register(server, name).await, other.rename(name, "").await] {
            assert_eq!(answer.map_err(|status| reason(&status)), Err("NAME_TAKEN".to_owned()), "{name:?}");
        }
    }
}

async fn id_of(server: &Server, name: &str) -> Result<String, Status> {
    let request = pb::GetProfileRequest { player: Some(pb::get_profile_request::Player::Name(name.into())) };
    Ok(server.profiles().get_profile(request).await?.into_inner().profile.unwrap().player_id)
}

fn names(seats: &[pb::SeatInfo]) -> Vec<&str> {
    seats.iter().map(|seat| &*seat.name).collect()
}

#[tokio::test]
async fn a_name_that_looks_like_another_players_is_taken() {
    let server = Server::start(&[]);
    for name in ["alice", "BOB", "Mary Ann", "lan", "カレン"] {
        server.register(name).await;
    }
    let invisible =
        ["ali\u{200e}ce", "al\u{200d}ice", "a\u{ad}lice", "alice\u{3164}", "alice\u{2800}", "alice\u{fe0f}"];
    assert_taken(&server, &invisible).await;
    let other_scripts = ["\u{430}lice", "\u{410}LICE", "ali\u{3f2}e", "\u{412}ob", "\u{41c}ary ann", "力レン"];
    assert_taken(&server, &other_scripts).await;
    assert_taken(&server, &["AIice", "a1ice", "B0B", "Ian", "Mary  Ann", "mary\u{a0}ann", "rnary ann"]).await;
}

#[tokio::test]
async fn nobody_takes_the_name_of_a_built_in_bot_or_of_the_reader() {
    let server = Server::start(&["--bot", "mine=greedy"]);
    assert_taken(&server, &["You", "Y\u{43e}u", "あなた", "Guest", "ゲスト", "\u{3164}", "\u{2800}", "(removed)"])
        .await;
    assert_taken(&server, &["best", "HARD", "r\u{430}ndom", "sly", "sarsa", "search:sims=100", "Mine"]).await;
    assert_taken(&server, &["Easy bot", "つよいボット", "hard (built-in bot)", "hard（内蔵ボット）"]).await;
    assert_taken(&server, &["alice (bot)", "alice（ボット）", "alice (B\u{39f}T)"]).await;
}

#[tokio::test]
async fn names_that_people_tell_apart_are_all_welcome() {
    let server = Server::start(&[]);
    let numbered =
        (0..=12).flat_map(|number| [format!("bot{number}"), format!("b{number}"), format!("player {number}")]);
    let ordinary = "alice,alice2,Alicia,mybot,my bot,bot,Bo,Ian,Lan,Ali,All,Jose,José,O'Brien,Anne-Marie,Your Majesty,\
        hardy,hardbot,best of 3,search: party,Easy Rider,葵,さくら,サクラ,ハル,バル,パル,김민수,Алиса,Νίκος,محمد,\
        علی\u{200c}رضا,שרה,प्रिया,สมชาย,🦊,🐺,👩\u{200d}🚀,Ren ❤\u{fe0f},Ren";
    for name in numbered.chain(ordinary.split(',').map(str::to_owned)) {
        let id = register(&server, &name).await.unwrap_or_else(|status| panic!("{}", status.message()));
        assert_eq!(id_of(&server, &format!("@{name}")).await.unwrap(), id);
    }
}

#[tokio::test]
async fn of_look_alikes_that_are_asked_for_together_one_is_given() {
    let server = Server::start(&[]);
    for round in 0..10 {
        let [one, two, three, four] =
            ["ace", "\u{430}ce", "a\u{441}e", "ac\u{435}"].map(|name| format!("{name} {round}"));
        let (ann, ben) = (server.party(&format!("ann {round}")).await, server.party(&format!("ben {round}")).await);
        let (registered, renamed) = tokio::join!(
            join_all([register(&server, &one), register(&server, &two)]),
            join_all([ann.rename(&three, ""), ben.rename(&four, "")])
        );
        let refusals: Vec<_> = registered.iter().chain(&renamed).flat_map(|answer| answer.as_ref().err()).collect();
        assert_eq!(refusals.into_iter().map(reason).collect::<Vec<_>>(), ["NAME_TAKEN"; 3]);
    }
}

#[tokio::test]
async fn names_that_the_first_release_stored_stay_valid_and_are_not_passed_for() {
    let database = Database::sqlite();
    std::fs::copy("tests/fixtures/v1/cardhall.db", &database.location).unwrap();
    let stored = [("a1", "alice"), ("a2", "\u{430}lice"), ("a3", "best")];
    for (id, name) in stored {
        database.execute(&format!("INSERT INTO players VALUES ('{id}', '{name}', '{name}', 0, x'{id}')"));
    }
    database.execute(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1200)
         INSERT INTO players SELECT 'f' || n, 'pupil ' || n, 'pupil ' || n, 0, randomblob(32) FROM numbers",
    );
    let server = Server::on(&database, &[]);
    for (id, name) in stored {
        assert_eq!(id_of(&server, &format!("@{}", name.to_uppercase())).await.unwrap(), id);
    }
    assert_taken(&server, &["alic\u{435}", "葵\u{200e}", "pupi1 1200"]).await;
    refused(id_of(&server, "@alic\u{435}").await, Code::NotFound, "NO_SUCH_PLAYER");
}

#[tokio::test]
async fn a_rename_can_be_retried_and_is_limited_to_five_a_day() {
    let server = Server::start(&[]);
    let ann = server.party("ann").await;
    refused(server.guest().rename("zed", "").await, Code::Unauthenticated, "KEY_NEEDED");
    refused(ann.rename("a\u{1b}[2J", "").await, Code::InvalidArgument, "BAD_REQUEST");
    refused(ann.rename(&"a".repeat(41), "").await, Code::ResourceExhausted, "TOO_LARGE");
    assert_eq!(ann.rename(" Ann ", "first").await.unwrap(), "Ann");
    refused(ann.rename("Bea", "first").await, Code::InvalidArgument, "REQUEST_ID_REUSED");
    for name in ["two", "two", "three", "four", "five"] {
        ann.rename(name, "").await.unwrap();
        assert_eq!(ann.rename(" Ann ", "first").await.unwrap(), "Ann");
        assert_eq!(id_of(&server, name).await.unwrap(), ann.player_id);
    }
    refused(ann.rename("six", "").await, Code::ResourceExhausted, "TOO_FAST");
    ann.rename("five", "").await.unwrap();
    server.party("ann").await.rename("six", "").await.unwrap();

    server.database.execute("UPDATE acts SET made = made - 24 * 60 * 60 * 1000");
    ann.rename("seven", "").await.unwrap();
}

#[tokio::test]
async fn games_and_challenges_show_the_new_name_and_never_the_old_again() {
    let mut server = Server::start(&[]);
    let (ann, ben) = (server.party("oldann").await, server.party("oldben").await);
    let start = async || {
        let request = pb::CreateGameRequest { open_replay: true, ..game(GameKind::Algolike, &["me", "invite"]) };
        let seats = server.create_as(&ann.key, request).await;
        [seats[0].clone(), seats[1].join(&ben.key).await.unwrap()]
    };
    let (over, live) = (start().await, start().await);
    over[1].resign().await.unwrap();
    let rated = pb::CreateChallengeRequest { rated: true, ..challenge(GameKind::Algolike, &["easy"]) };
    ann.seat_in(&ann.challenge(rated).await.unwrap()).await.resign().await.unwrap();
    let _online = ben.inbox(person()).await;
    let open = ann.challenge(challenge(GameKind::Algolike, &["@oldben"])).await.unwrap();
    let mut watching = live[0].watch(Some(1)).await.unwrap();

    ann.rename("Ann", "").await.unwrap();
    ben.rename("Ben", "").await.unwrap();
    assert_eq!(names(&live[0].view().await.seats), ["Ann", "Ben"]);
    let inbox = ben.inbox(pb::OpenInboxRequest { with_results: true, ..person() }).await;
    let shown =
        format!("{:?}", (inbox.opening, ben.get(&open, false).await, ann.rematch(&over[0], None).await.unwrap()));
    assert!(shown.contains("\"Ann\"") && !shown.contains("oldann") && !shown.contains("oldben"), "{shown}");
    live[0].resign().await.unwrap();
    let watched = eventually("the watcher saw the end", async || watching.message().await.unwrap().unwrap().view).await;
    assert_eq!(names(&watched.seats), ["Ann", "Ben"]);

    for _ in ["in memory", "after a restart"] {
        let listed = server.games().list_games(with_key(&ben.key, Default::default())).await.unwrap().into_inner();
        assert_eq!(listed.games.iter().map(|game| names(&game.seats)).collect::<Vec<_>>(), [["Ann", "Ben"]; 2]);
        let request = pb::ListRatedGamesRequest { player_id: ann.player_id.clone(), ..Default::default() };
        let rated = async || server.ladder().list_rated_games(request.clone()).await.unwrap().into_inner().games.pop();
        assert!(names(&eventually("it was rated", rated).await.game.unwrap().seats).contains(&"Ann"));

        let file = server.database.folder().join(format!("{:x}.json", rand::random::<u32>()));
        succeeds(server.command(&["replay", "export", &over[0].game_id, "--key", &ann.key, "--out"]).arg(&file));
        let replay = std::fs::read_to_string(&file).unwrap();
        assert!(replay.contains("\"Ben\"") && !replay.contains("oldann") && !replay.contains("oldben"));
        succeeds(server.command(&["replay", "verify"]).arg(file));
        server.restart();
    }
}
