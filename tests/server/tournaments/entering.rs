//! Coming, going, starting and cancelling.

use tonic::Code;

use super::{played, spectator, waiting};
use crate::support::{
    pb::{ChallengeStatus, GameKind, TournamentStatus::*, open_inbox_response::Item},
    *,
};

#[tokio::test]
async fn an_invitation_is_answered_as_a_challenge_and_play_starts_when_all_have_answered() {
    let server = Server::start(&[]);
    let (teacher, yes, no) = (server.party("teacher").await, server.party("yes").await, server.party("no").await);
    let mut inbox = yes.inbox(bot(2)).await;
    let titled = pb::TournamentTerms { title: "Week 1".into(), ..waiting(terms(GameKind::Algolike, 2), 600_000) };
    let id = teacher.organise(titled, &["@yes", "@no", "random"]).await.unwrap().id;
    let asked = inbox.challenge(ChallengeStatus::Open).await;
    assert_eq!((&asked.tournament_id, &*asked.tournament_title, &*asked.challenger), (&id, "Week 1", "teacher"));
    assert_eq!(
        no.inbox(person())
            .await
            .opening
            .iter()
            .filter(|item| matches!(item, Item::Challenge(sent) if sent.to_answer))
            .count(),
        1
    );

    refused(teacher.accept(&asked, None).await, Code::NotFound, "NO_SUCH_CHALLENGE");
    refused(teacher.enter(&id, None).await, Code::PermissionDenied, "NOT_INVITED");
    for _ in 0..2 {
        assert_eq!(yes.accept(&asked, None).await.unwrap().status(), ChallengeStatus::Entered);
    }
    refused(yes.decline(&asked, "").await, Code::FailedPrecondition, "CHALLENGE_OVER");
    assert_eq!(teacher.tournament(&id).await.unwrap().status(), Waiting);
    no.decline(&asked, "busy").await.unwrap();
    let running = teacher.tournament(&id).await.unwrap();
    assert_eq!((running.status(), running.standings.len()), (Running, 2));
    assert_eq!(inbox.game().await.tournament_id, id);
}

#[tokio::test]
async fn entrants_come_by_a_code_that_only_the_organiser_is_shown_until_the_organiser_starts() {
    let server = Server::start(&[]);
    let (teacher, ann, eve) = (server.party("teacher").await, server.party("ann").await, server.party("eve").await);
    let pb::Tournament { id, code, .. } = teacher.organise(terms(GameKind::Algolike, 2), &[]).await.unwrap();
    let listed = ann.tournaments().list_tournaments(with_key(&ann.key, Default::default())).await.unwrap().into_inner();
    assert_eq!((&*ann.tournament(&id).await.unwrap().code, &*listed.tournaments[0].code), ("", ""));
    refused(ann.enter(&id, None).await, Code::PermissionDenied, "NOT_INVITED");
    refused(ann.enter("ABCDEFGHJK", None).await, Code::NotFound, "NO_SUCH_TOURNAMENT");
    refused(server.guest().enter(&code, None).await, Code::Unauthenticated, "KEY_NEEDED");
    for typed in [code.to_lowercase(), format!(" {}-{} ", &code[..5], &code[5..])] {
        assert_eq!(ann.enter(&typed, None).await.unwrap().entrants, 1);
    }
    refused(teacher.start(&id).await, Code::FailedPrecondition, "TOO_FEW_ENTRANTS");

    eve.enter(&code, None).await.unwrap();
    refused(eve.take_out(&id, "ann").await, Code::PermissionDenied, "NOT_ORGANISER");
    refused(eve.start(&code).await, Code::PermissionDenied, "NOT_ORGANISER");
    refused(eve.cancel(&code).await, Code::PermissionDenied, "NOT_ORGANISER");
    teacher.take_out(&id, "@eve").await.unwrap();
    refused(eve.enter(&code, None).await, Code::PermissionDenied, "NOT_INVITED");
    assert_eq!(ann.take_out(&id, "").await.unwrap().entrants, 0);
    for party in [&ann, &teacher] {
        party.enter(&code, None).await.unwrap();
    }
    for _ in 0..2 {
        assert_eq!(teacher.start(&id).await.unwrap().standings.len(), 2);
    }
    assert_eq!(ann.enter(&code, None).await.unwrap().status(), Running);
    refused(server.party("late").await.enter(&code, None).await, Code::FailedPrecondition, "ALREADY_STARTED");

    let _online = teacher.inbox(person()).await;
    ann.take_out(&id, "").await.unwrap();
    assert_eq!(played(&teacher.finished(&id).await, "ann"), (2, 2));
}

#[tokio::test]
async fn a_deck_can_be_changed_until_the_start_and_is_fixed_from_then_on() {
    let server = Server::start(&[]);
    let (teacher, ann, bob) = (server.party("teacher").await, server.party("ann").await, server.party("bob").await);
    let pb::Tournament { id, code, .. } = teacher.organise(terms(GameKind::Duel, 2), &[]).await.unwrap();
    let illegal = pb::DeckChoice { deck: Some(pb::deck_choice::Deck::List(Default::default())) };
    refused(ann.enter(&code, Some(illegal)).await, Code::FailedPrecondition, "ILLEGAL_DECK");
    for (party, deck) in [
        (&ann, server.deck_choice(1).await),
        (&ann, server.deck_choice(2).await),
        (&ann, None),
        (&bob, server.deck_choice(2).await),
    ] {
        party.enter(&code, deck).await.unwrap();
    }
    teacher.start(&id).await.unwrap();
    ann.enter(&code, server.deck_choice(3).await).await.unwrap();
    let (mut inbox, _online) = (ann.inbox(bot(2)).await, bob.inbox(bot(2)).await);
    for _ in 0..2 {
        inbox.game().await;
    }
    assert_eq!(server.database.count("recorded_decks"), 1, "both have the second deck");
}

#[tokio::test]
async fn cancelling_ends_the_games_in_play_and_the_invitations() {
    let server = Server::start(&[]);
    let (teacher, ann, late) = (server.party("teacher").await, server.party("ann").await, server.party("late").await);
    let (mut inbox, mut unanswered) = (ann.inbox(bot(2)).await, late.inbox(person()).await);
    let id = teacher
        .organise(waiting(terms(GameKind::Algolike, 50), 600_000), &["@ann", "@late", "exact"])
        .await
        .unwrap()
        .id;
    ann.enter(&id, None).await.unwrap();
    teacher.start(&id).await.unwrap();
    inbox.game().await;
    for _ in 0..2 {
        assert_eq!(teacher.cancel(&id).await.unwrap().status(), Cancelled);
    }
    let expired = unanswered.challenge(ChallengeStatus::Expired).await;
    refused(late.accept(&expired, None).await, Code::FailedPrecondition, "CHALLENGE_OVER");
    refused(teacher.start(&id).await, Code::FailedPrecondition, "TOURNAMENT_OVER");
    let last = teacher.tournament_games(&id, &[]).await.pop().unwrap();
    assert_eq!(spectator(&server, &last).view().await.result.unwrap().reason(), pb::EndReason::Abandoned);
    assert!(last.finished && last.seats.iter().all(|seat| seat.place == 0));
    assert_eq!((server.database.count("games WHERE status < 4"), server.database.count("entrants")), (0, 0));
}

#[tokio::test]
async fn creating_is_safe_to_retry_and_refuses_what_could_not_end() {
    let server = Server::start(&["--limit-loopback", "--max-tournaments=1"]);
    let teacher = server.party("teacher").await;
    let usual = || terms(GameKind::Algolike, 2);
    let no_clock = pb::TournamentTerms { clock: None, ..usual() };
    assert!(refused(teacher.organise(no_clock, &[]).await, Code::InvalidArgument, "BAD_REQUEST").contains("clock"));
    refused(teacher.organise(usual(), &["@teacher", "@TEACHER"]).await, Code::InvalidArgument, "BAD_REQUEST");
    refused(teacher.organise(usual(), &["@nobody", "random"]).await, Code::NotFound, "NO_SUCH_PLAYER");
    refused(teacher.organise(usual(), &["nobody", "random"]).await, Code::InvalidArgument, "UNKNOWN_BOT");
    refused(teacher.organise(usual(), &["random"; 257]).await, Code::ResourceExhausted, "TOO_MANY");
    refused(teacher.organise(terms(GameKind::Algolike, u32::MAX), &[]).await, Code::ResourceExhausted, "TOO_MANY");
    refused(server.guest().organise(usual(), &[]).await, Code::Unauthenticated, "KEY_NEEDED");

    let create = async |terms| {
        let request = pb::CreateTournamentRequest { terms: Some(terms), request_id: "1".into(), ..Default::default() };
        teacher.tournaments().create_tournament(with_key(&teacher.key, request)).await.map(tonic::Response::into_inner)
    };
    assert_eq!(create(usual()).await.unwrap(), create(usual()).await.unwrap());
    refused(create(terms(GameKind::Duel, 2)).await, Code::InvalidArgument, "REQUEST_ID_REUSED");
    refused(server.party("second name").await.organise(usual(), &[]).await, Code::ResourceExhausted, "TOO_MANY");
}
