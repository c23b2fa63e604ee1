//! Who meets whom, in which seat and with which deal.

use std::collections::{BTreeSet, HashMap};

use tonic::Code;

use super::{Class, played, spectator};
use crate::support::{pb::GameKind, *};

#[tokio::test]
async fn in_a_round_robin_every_pair_plays_its_games_in_both_seats_and_the_standings_add_up() {
    let server = Server::start(&[]);
    let (teacher, class) = (server.party("teacher").await, Class::of(&server, 4, 4).await);
    let id = teacher.organise(terms(GameKind::Algolike, 4), &class.with(&["exact"])).await.unwrap().id;
    let end = server.guest().finished(&id).await;
    assert_eq!((end.games_finished, end.games_planned, server.database.count("games")), (40, 40, 40));
    assert!(end.standings.is_sorted_by(|one, other| one.points >= other.points && one.rank <= other.rank));

    let games = teacher.tournament_games(&id, &[]).await;
    for row in &end.standings {
        assert_eq!(played(&end, &row.name), (16, 0));
        assert_eq!(row.met, (0..5).map(|other| if other == row.entrant { 0 } else { 4 }).collect::<Vec<_>>());
        let own = || {
            games.iter().flat_map(|game| game.seats.iter().enumerate()).filter(|(_, seat)| seat.entrant == row.entrant)
        };
        assert_eq!(own().filter(|&(seat, _)| seat == 0).count(), 8);
        assert_eq!(row.points, own().filter(|(_, seat)| seat.place == 1).count() as f64);
        assert!(row.win_share == row.points / 16.0 && row.low <= row.win_share && row.win_share <= row.high);
    }
    let between = teacher.tournament_games(&id, &[4, 1]).await;
    assert_eq!(between.len(), 4);
    let view = spectator(&server, &between[0]).view().await;
    assert_eq!(view.seats.iter().map(|seat| &*seat.name).collect::<BTreeSet<_>>(), ["exact", "p1"].into());
    assert_eq!(view.result.unwrap().places, between[0].seats.iter().map(|seat| seat.place).collect::<Vec<_>>());
}

#[tokio::test]
async fn at_larger_tables_everybody_meets_and_nobody_has_two_seats() {
    let server = Server::start(&[]);
    let teacher = server.party("teacher").await;
    let few = teacher.organise(terms(GameKind::Birdhead, 1), &["random"; 3]).await.unwrap();
    assert_eq!(few.terms.unwrap().seats, 3);
    let too_few = pb::TournamentTerms { seats: 4, ..terms(GameKind::Birdhead, 1) };
    refused(teacher.organise(too_few, &["random"; 3]).await, Code::FailedPrecondition, "TOO_FEW_ENTRANTS");

    let id = teacher.organise(terms(GameKind::Birdhead, 1), &["random"; 7]).await.unwrap().id;
    for row in teacher.finished(&id).await.standings {
        assert_eq!((row.games, row.met.iter().sum::<u32>()), (4, 12));
        assert_eq!(row.met.iter().filter(|&&met| met > 0).count(), 6);
    }
}

#[tokio::test]
async fn a_swiss_plays_its_rounds_in_turn_with_a_bye_for_the_odd_one() {
    let server = Server::start(&[]);
    let (teacher, class) = (server.party("teacher").await, Class::of(&server, 3, 1).await);
    let swiss = |rounds| pb::TournamentTerms {
        format: pb::TournamentFormat::Swiss.into(),
        rounds,
        ..terms(GameKind::Algolike, 2)
    };
    refused(teacher.organise(swiss(0), &class.with(&[])).await, Code::InvalidArgument, "BAD_REQUEST");
    let id = teacher.organise(swiss(3), &class.with(&["random"; 6])).await.unwrap().id;
    let end = teacher.finished(&id).await;
    assert_eq!((end.round, end.games_finished, end.games_planned), (3, 24, 24));
    for row in &end.standings {
        assert!(row.games + 2 * row.byes == 6 && row.byes <= 1 && row.met.iter().all(|&met| met <= 2), "{row:?}");
    }
    assert_eq!(end.standings.iter().map(|row| row.points).sum::<f64>(), 24.0 + 3.0 * 2.0);
    let games = teacher.tournament_games(&id, &[]).await;
    assert_eq!(games.iter().map(|game| game.round).collect::<Vec<_>>(), [[1; 8], [2; 8], [3; 8]].concat());
}

/// Runs a tournament of BirdHead in which every game is resigned. Gives each hand dealt to seat 0, with those who sat at
/// the tables that had it.
async fn deals(duplicate: bool) -> HashMap<Vec<u32>, Vec<String>> {
    let server = Server::start(&[]);
    let (teacher, mut parties, mut inboxes) = (server.party("teacher").await, Vec::new(), Vec::new());
    let terms = pb::TournamentTerms { seats: 2, duplicate, ..terms(GameKind::Birdhead, 2) };
    let created = teacher.organise(terms, &[]).await.unwrap();
    for name in ["a", "b", "c", "d"] {
        let party = server.party(name).await;
        party.enter(&created.code, None).await.unwrap();
        inboxes.push(party.inbox(bot(6)).await);
        parties.push(party);
    }
    teacher.start(&created.id).await.unwrap();
    let mut tables: HashMap<Vec<u32>, Vec<Seat>> = HashMap::new();
    for (party, inbox) in parties.iter().zip(&mut inboxes) {
        for _ in 0..6 {
            let game = inbox.game().await;
            assert_eq!(game.tournament_id, created.id);
            let seat = party.seat(&game.game_id, &game.access[0]);
            if let (0, Some(pb::view::Table::Birdhead(table))) = (game.access[0].seat, seat.view().await.table) {
                tables.entry(table.hand).or_default().push(seat);
            }
        }
    }
    let mut seen = HashMap::new();
    for (hand, seats) in tables {
        let names: &mut Vec<_> = seen.entry(hand).or_default();
        for (at, seat) in seats.iter().enumerate() {
            let view = seat.resign().await.unwrap();
            assert!(!view.seeded);
            names.extend(view.seats.into_iter().map(|seat| seat.name));
            if at + 1 < seats.len() {
                sleep_ms(100).await;
                refused(seat.with_token("").replay(None).await, Code::PermissionDenied, "CLOSED_TO_SPECTATORS");
            }
        }
        eventually("the deal was open", async || seats[0].with_token("").replay(None).await.ok()).await;
    }
    teacher.finished(&created.id).await;
    assert!(teacher.tournament_games(&created.id, &[]).await.iter().all(|game| !game.hidden));
    let open = pb::ListGamesRequest { spectate: true, ..Default::default() };
    assert_eq!(server.games().list_games(open).await.unwrap().into_inner().games.len(), 12);
    seen
}

#[tokio::test]
async fn deals_differ_unless_duplicate_and_then_nobody_sees_one_twice_or_before_it_is_finished() {
    assert_eq!(deals(false).await.len(), 12);
    let shared = deals(true).await;
    assert_eq!(shared.len(), 6);
    for mut names in shared.into_values() {
        names.sort();
        assert_eq!(names, ["a", "b", "c", "d"]);
    }
}

#[tokio::test]
async fn nobody_is_given_more_games_than_they_take_even_by_two_tournaments_and_an_invitation_takes_half() {
    let server = Server::start(&[]);
    let (one, other) = (server.party("one").await, server.party("other").await);
    let (narrow, wide, human) = (server.party("narrow").await, server.party("wide").await, server.party("human").await);
    let mut inboxes = [narrow.inbox(bot(1)).await, wide.inbox(bot(6)).await, human.inbox(person()).await];
    let (to_narrow, to_all) = (["@narrow", "random"], ["@narrow", "@wide", "@human", "random"]);
    for (organiser, players) in [(&one, &to_narrow[..]), (&other, &to_all)] {
        organiser.organise(terms(GameKind::Algolike, 20), players).await.unwrap();
    }
    for (at, party) in [(0, &narrow), (0, &narrow), (1, &wide), (2, &human)] {
        party.accept(&inboxes[at].challenge(pb::ChallengeStatus::Open).await, None).await.unwrap();
    }
    let in_play =
        |party: &Party| server.database.count(&format!("listings WHERE list = '{}' AND status = 2", party.player_id));
    eventually("all were playing", async || (in_play(&wide) == 3).then_some(())).await;
    sleep_ms(600).await;
    assert_eq!([&narrow, &wide, &human].map(in_play), [1, 3, 1]);

    let game = inboxes[2].game().await;
    let seat = human.seat(&game.game_id, &game.access[0]);
    refused(seat.suspend().await, Code::FailedPrecondition, "IN_TOURNAMENT");
    let hint = pb::GetHintRequest { game_id: seat.game_id, token: seat.token };
    refused(server.games().get_hint(hint).await, Code::FailedPrecondition, "NO_HINTS");
}
