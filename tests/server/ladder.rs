//! Who stands where on the ladder.

use crate::support::{pb::GameKind, *};

/// The whole ladder, read in small pages.
pub async fn listed(server: &Server, kind: GameKind, bots: Option<bool>) -> Vec<pb::LadderEntry> {
    let mut request = pb::ListRatingsRequest { kind: kind.into(), page_size: 3, bots, ..Default::default() };
    let mut entries = Vec::new();
    loop {
        let page = server.ladder().list_ratings(request.clone()).await.unwrap().into_inner();
        entries.extend(page.entries);
        if page.next_page_token.is_empty() {
            assert!(entries.iter().map(|entry| entry.rank).eq(1..=entries.len() as u32));
            return entries;
        }
        request.page_token = page.next_page_token;
    }
}

async fn entry(server: &Server, kind: GameKind, name: &str) -> pb::LadderEntry {
    listed(server, kind, None).await.into_iter().find(|entry| entry.name == name).unwrap()
}

async fn change(server: &Server, player: &Party, game_id: &str) -> pb::RatedGame {
    let request = pb::ListRatedGamesRequest {
        player_id: player.player_id.clone(),
        game_id: game_id.into(),
        ..Default::default()
    };
    let counted = async || {
        let mut games = server.ladder().list_rated_games(request.clone()).await.unwrap().into_inner().games;
        assert!(games.iter().all(|rated| rated.game.as_ref().unwrap().game_id == game_id));
        games.pop()
    };
    eventually("the result was counted", counted).await
}

/// They all seek the same odd clock, and the losers resign. Gives the game's id.
async fn arrange_win(server: &Server, kind: GameKind, winner: &Party, losers: &[Party]) -> String {
    let seats = losers.len() as u32 + 1;
    let request = pb::SeekRequest { kind: kind.into(), seats, clock: clock(77_777, 0), ..Default::default() };
    let own = server.seek(&winner.key, request.clone()).await;
    let mut seeks = Vec::new();
    for loser in losers {
        seeks.push(server.seek(&loser.key, request.clone()).await);
    }
    for seek in seeks {
        server.seated(seek).await.resign().await.unwrap();
    }
    server.seated(own).await.game_id
}

#[tokio::test]
async fn fresh_names_that_resign_leave_their_owner_provisional_and_below_easy() {
    let server = Server::start(&[]);
    let farmer = server.party("farmer").await;
    for (kind, losers) in [(GameKind::Algolike, 1), (GameKind::Duel, 1), (GameKind::Birdhead, 3)] {
        let mut game_id = String::new();
        for game in 0..30 {
            let mut puppets = Vec::new();
            for seat in 0..losers {
                puppets.push(server.party(&format!("{kind:?} {game} {seat}")).await);
            }
            game_id = arrange_win(&server, kind, &farmer, &puppets).await;
        }
        change(&server, &farmer, &game_id).await;
        let (farmed, easy) = (entry(&server, kind, "farmer").await, entry(&server, kind, "easy").await);
        assert!(farmed.games == 30 && farmed.provisional && farmed.rank > easy.rank);
        assert!((1.0..=10.0).contains(&farmed.rating.unwrap().score));
    }
}

/// Players with the rating 30 ± 2, all of it from built-in bots.
async fn established<const N: usize>(server: &Server, names: [&str; N]) -> [Party; N] {
    let players = futures_util::future::join_all(names.map(|name| server.party(name))).await;
    server.database.execute(&format!(
        "INSERT INTO ratings (kind, player_id, mean, uncertainty, games, provisional, built_in_mean, built_in_uncertainty)
         SELECT {}, id, 30, 2, 100, FALSE, 30, 2 FROM players",
        GameKind::Algolike as i32
    ));
    players.try_into().ok().unwrap()
}

#[tokio::test]
async fn an_established_player_gains_one_point_from_one_rival_and_loses_nothing_to_a_newcomer() {
    let mut server = Server::start(&[]);
    let [ann, rival] = established(&server, ["ann", "rival"]).await;
    for _ in 0..2 {
        let mut game_id = String::new();
        for _ in 0..8 {
            game_id = arrange_win(&server, GameKind::Algolike, &ann, std::slice::from_ref(&rival)).await;
        }
        assert!((change(&server, &ann, &game_id).await.after.unwrap().score - 25.0).abs() < 1e-9);
        server.restart();
    }
    let newcomer = server.party("newcomer").await;
    let game_id = arrange_win(&server, GameKind::Algolike, &newcomer, std::slice::from_ref(&ann)).await;
    let lost = change(&server, &ann, &game_id).await;
    assert_eq!(lost.before, lost.after);
}

#[tokio::test]
async fn wins_over_built_in_bots_establish_a_player() {
    let server = Server::start(&[]);
    let ann = server.party("ann").await;
    let seek = pb::SeekRequest {
        kind: GameKind::Algolike.into(),
        fill_after: Some(Default::default()),
        fill_bot: "random".into(),
        ..Default::default()
    };
    let play = async || {
        let seat = server.seated(server.seek(&ann.key, seek.clone()).await).await;
        seat.finish().await;
        change(&server, &ann, &seat.game_id).await;
        entry(&server, GameKind::Algolike, "ann").await
    };
    let first = play().await;
    assert!(first.provisional && first.proof.unwrap().rating == first.rating);
    // One win short.
    server.database.execute("UPDATE ratings SET built_in_wins = 9, built_in_mean = 40, built_in_uncertainty = 2");
    let mut last = play().await;
    while last.proof.unwrap().wins < 10 {
        assert!(last.provisional);
        last = play().await;
    }
    assert!(!last.provisional && last.rank < entry(&server, GameKind::Algolike, "random").await.rank);
    let request = pb::GetProfileRequest { player: Some(pb::get_profile_request::Player::Name("ann".into())) };
    let shown = server.profiles().get_profile(request).await.unwrap().into_inner().profile.unwrap().ratings[0];
    assert_eq!((shown.provisional, shown.proof), (false, last.proof));
}

#[tokio::test]
async fn provisional_players_come_last_and_people_and_bots_are_listed_apart() {
    let server = Server::start(&[]);
    established(&server, ["ann", "ben"]).await;
    let request = pb::RegisterRequest { name: "robot".into(), bot: true, ..Default::default() };
    let pb::RegisterResponse { player_id, key } = server.players().register(request).await.unwrap().into_inner();
    let robot = Party { player_id, key, ..server.guest() };
    let game_id = arrange_win(&server, GameKind::Algolike, &robot, &[server.party("cy").await]).await;
    change(&server, &robot, &game_id).await;
    server.database.execute("UPDATE ratings SET mean = mean + 100 WHERE provisional");

    let all = listed(&server, GameKind::Algolike, None).await;
    let names = |entries: &[pb::LadderEntry]| entries.iter().map(|entry| entry.name.clone()).collect::<Vec<_>>();
    assert_eq!(names(&all[all.len() - 3..]), ["random", "robot", "cy"]);
    for bots in [true, false] {
        let expected: Vec<_> = all.iter().filter(|entry| entry.bot == bots).cloned().collect();
        assert_eq!(names(&listed(&server, GameKind::Algolike, Some(bots)).await), names(&expected));
    }
}

#[tokio::test]
async fn a_rating_of_the_first_release_is_established_if_it_came_from_built_in_bots() {
    let database = Database::sqlite();
    std::fs::copy("tests/fixtures/v1/cardhall.db", &database.location).unwrap();
    // Twelve wins each: `honest` alone at the table, and `farmer` over `puppet`.
    database.execute(
        "INSERT INTO players SELECT column1, column2, column2, column3, CAST(column1 AS BLOB)
         FROM (VALUES ('a', 'honest', 1), ('b', 'farmer', 0), ('c', 'puppet', 0));
         INSERT INTO ratings VALUES (2, 'a', 35, 5, 12), (2, 'b', 70, 5, 12), (2, 'c', 5, 5, 12);
         WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 12)
         INSERT INTO rated_games SELECT column1, column2 + n, 2, 0, 25, 8, column3, 8
         FROM numbers, (VALUES ('a', 0, 26), ('b', 100, 26), ('c', 100, 24))",
    );
    let server = Server::on(&database, &[]);
    let kind = GameKind::try_from(2).unwrap();
    let (honest, farmer) = (entry(&server, kind, "honest").await, entry(&server, kind, "farmer").await);
    assert_eq!((honest.provisional, honest.rating.unwrap().score), (false, 20.0));
    assert_eq!((farmer.provisional, farmer.rating.unwrap().score), (true, 55.0));
    assert!(listed(&server, kind, Some(true)).await.iter().any(|entry| entry.name == "honest"));
}
