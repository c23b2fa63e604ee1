//! A tournament always ends, whoever stays away.

use super::{Class, played, spectator, waiting};
use crate::support::{pb::GameKind, *};

#[tokio::test]
async fn one_who_never_comes_and_one_who_hangs_forfeit_and_the_others_play_on() {
    let server = Server::start(&[]);
    let (teacher, class) = (server.party("teacher").await, Class::of(&server, 3, 16).await);
    let (_never, hung) = (server.party("never").await, server.party("hung").await);
    let mut inbox = hung.inbox(bot(16)).await;
    let quick = pb::TournamentTerms { clock: clock(3000, 0), ..waiting(terms(GameKind::Algolike, 2), 500) };
    let id = teacher.organise(quick, &class.with(&["@never", "@hung"])).await.unwrap().id;
    hung.accept(&inbox.challenge(pb::ChallengeStatus::Open).await, None).await.unwrap();
    let end = teacher.finished(&id).await;
    assert_eq!(["p0", "p1", "p2", "never"].map(|name| played(&end, name)), [(8, 0), (8, 0), (8, 0), (8, 8)]);
    // It wins by default against the one who never came, and an opponent can lose before its first turn.
    assert!(matches!(played(&end, "hung"), (8, 3..=6)));
    let last = end.standings.last().unwrap();
    assert_eq!((&*last.name, last.points, last.status()), ("never", 0.0, pb::EntrantStatus::Invited));
    assert_eq!(server.database.count("games"), 12);
}

#[tokio::test]
async fn one_who_is_away_holds_up_nobody_and_plays_the_rest_on_coming_back_after_a_kill() {
    let mut server = Server::start(&[]);
    let (teacher, mut class) = (server.party("teacher").await, Class::of(&server, 4, 2).await);
    let created = teacher.organise(waiting(terms(GameKind::Algolike, 6), 600_000), &[]).await.unwrap();
    for party in &class.parties {
        party.enter(&created.code, None).await.unwrap();
    }
    class.online.pop();
    eventually("it was offline", async || (server.database.count("inboxes") == 3).then_some(())).await;
    teacher.start(&created.id).await.unwrap();
    eventually("the others had met", async || {
        teacher.tournament(&created.id).await.ok().filter(|now| now.games_finished == 18)
    })
    .await;

    for _ in 0..3 {
        let games = server.database.count("games");
        server.restart();
        for party in &class.parties {
            class.online.push(party.on(&server).go_online(bot(2)).await);
        }
        eventually("it went on", async || (server.database.count("games") > games.min(35)).then_some(())).await;
    }
    let end = teacher.on(&server).finished(&created.id).await;
    assert!(end.standings.iter().all(|row| (row.games, row.forfeits) == (18, 0)));
    assert_eq!(server.database.count("games"), 36);
}

#[tokio::test]
async fn one_who_has_gone_forfeits_after_the_wait_and_a_stand_in_lets_the_others_meet() {
    let server = Server::start(&[]);
    let (teacher, gone) = (server.party("teacher").await, server.party("gone").await);
    let id =
        teacher.organise(waiting(terms(GameKind::Birdhead, 3), 500), &["@gone", "random", "random"]).await.unwrap().id;
    gone.enter(&id, None).await.unwrap();
    let end = teacher.finished(&id).await;
    assert_eq!((played(&end, "gone"), played(&end, "random")), ((3, 3), (3, 0)));
    assert_eq!(end.standings.iter().map(|row| row.points).sum::<f64>(), 4.5);
    for game in teacher.tournament_games(&id, &[]).await {
        let at = game.seats.iter().position(|seat| seat.forfeited).unwrap();
        assert_eq!((game.seats[at].place, &*spectator(&server, &game).view().await.seats[at].name), (3, "greedy"));
    }
}

#[tokio::test]
async fn after_a_restart_entrants_have_time_to_reconnect_before_the_clocks_run() {
    let mut server = Server::on(&Database::sqlite(), &[]);
    let (teacher, entrant) = (server.party("teacher").await, server.party("entrant").await);
    let mut inbox = entrant.inbox(bot(1)).await;
    let quick = pb::TournamentTerms { clock: clock(2000, 0), ..terms(GameKind::Duel, 1) };
    entrant.enter(&teacher.organise(quick, &["@entrant", "random"]).await.unwrap().id, None).await.unwrap();
    let game = inbox.game().await;
    server.restart();
    sleep_ms(2500).await;
    let seat = entrant.on(&server).seat(&game.game_id, &game.access[0]);
    assert!(seat.view().await.decision.is_some());
    let end = seat.watch_to_end(None).await.pop().unwrap().view.unwrap();
    assert_eq!(end.result.unwrap().reason(), pb::EndReason::TimedOut);
}

#[tokio::test]
async fn a_game_that_a_crash_left_unmade_is_made_once() {
    let mut server = Server::start(&[]);
    let (teacher, entrant) = (server.party("teacher").await, server.party("entrant").await);
    let mut inbox = entrant.inbox(bot(1)).await;
    let id = teacher.organise(terms(GameKind::Algolike, 2), &["@entrant", "random"]).await.unwrap().id;
    entrant.enter(&id, None).await.unwrap();
    let first = inbox.game().await.game_id;
    server.kill();
    server.database.execute("DELETE FROM steps; DELETE FROM games");
    server.restart();
    let _online = entrant.on(&server).go_online(bot(1)).await;
    assert_eq!(played(&teacher.on(&server).finished(&id).await, "entrant"), (2, 0));
    assert_eq!(
        (teacher.on(&server).tournament_games(&id, &[]).await[0].game_id.clone(), server.database.count("games")),
        (first, 2)
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn another_server_takes_a_tournament_over() {
    let database = Database::postgres(&std::env::var("CARDHALL_TEST_POSTGRES").unwrap());
    let [mut first, second] = [(); 2].map(|()| Server::on(&database, &[]));
    let (teacher, class) = (first.party("teacher").await, Class::of(&second, 3, 2).await);
    let id = teacher.organise(terms(GameKind::Algolike, 20), &class.with(&[])).await.unwrap().id;
    eventually("it had begun", async || (database.count("games") > 5).then_some(())).await;
    first.kill();
    let end = teacher.on(&second).finished(&id).await;
    assert!(end.standings.iter().all(|row| (row.games, row.forfeits) == (40, 0)));
    assert_eq!(database.count("games"), 60);
}
