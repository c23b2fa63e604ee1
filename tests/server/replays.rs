//! `GetReplay`, and `cardhall replay`.

use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tonic::Code;

use crate::support::{pb::GameKind, *};

/// A finished game with an invited seat and an open replay, and its exported file.
async fn exported(server: &Server, kind: GameKind) -> String {
    let request = pb::CreateGameRequest { open_replay: true, ..game(kind, &["me", "invite"]) };
    let seats = server.create(request).await;
    assert!(finish(&[seats[0].clone(), seats[1].join("").await.unwrap()]).await.open_replay);
    succeeds(&mut server.command(&["replay", "export", &seats[0].game_id, "--token", &seats[0].token]))
}

fn verify(database: &Database, content: impl AsRef<[u8]>) -> std::process::Command {
    let mut command = cardhall();
    command.args(["replay", "verify"]).arg(database.file("replay.json", content));
    command
}

#[tokio::test]
async fn a_replay_is_the_game_as_that_seat_saw_it() {
    let server = Server::start(&[]);
    for kind in KINDS {
        let seats = server.create(game(kind, &["me", "me"])).await;
        refused(seats[1].replay(None).await, Code::FailedPrecondition, "NOT_FINISHED");
        let (watched, _) = tokio::join!(seats[1].watch_to_end(None), finish(&seats));
        let replay = seats[1].replay(None).await.unwrap();
        assert_eq!(replay.record, None);
        for (before, step) in replay.steps.iter().zip(&replay.steps[1..]).filter(|(_, step)| step.action.is_some()) {
            let view = before.view.as_ref().unwrap();
            assert_eq!(
                step.action.as_ref(),
                view.decision.as_ref().unwrap().legal_actions.get(any_index(view) as usize)
            );
        }
        assert!(
            replay
                .steps
                .into_iter()
                .map(|step| pb::WatchGameResponse { events: step.events, view: step.view, stamp: None })
                .eq(watched)
        );
    }
}

#[tokio::test]
async fn the_hidden_cards_of_others_are_shown_only_if_the_creator_chose_that() {
    let server = Server::start(&[]);
    for open_replay in [false, true] {
        let seats = server
            .create(pb::CreateGameRequest { open_replay, spectators: true, ..game(GameKind::Algolike, &[]) })
            .await;
        refused(seats[0].replay(Some(1)).await, Code::FailedPrecondition, "NOT_FINISHED");
        finish(&seats).await;
        for asker in [seats[0].clone(), seats[0].with_token("")] {
            assert_eq!(asker.replay(None).await.unwrap().record.is_some(), open_replay);
            match asker.replay(Some(1)).await {
                Ok(replay) if open_replay => assert_eq!(replay, seats[1].replay(None).await.unwrap()),
                other => drop(refused(other, Code::PermissionDenied, "REPLAY_NOT_OPEN")),
            }
        }
    }
}

#[tokio::test]
async fn an_open_replay_verifies_with_no_server_however_it_was_saved() {
    let mut server = Server::start(&[]);
    let files = futures_util::future::join_all(KINDS.map(|kind| exported(&server, kind))).await;
    server.kill();
    for file in &files {
        assert!(succeeds(&mut verify(&server.database, file)).contains("steps follow the rules"));
    }
    let utf16: Vec<_> =
        format!("\u{feff}{}", files[1].replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    succeeds(&mut verify(&server.database, utf16));
}

#[tokio::test]
async fn a_replay_that_was_changed_does_not_verify_and_the_error_says_where() {
    let server = Server::start(&[]);
    let file: Value = serde_json::from_str(&exported(&server, GameKind::Algolike).await).unwrap();
    let last = file["steps"].as_array().unwrap().len() - 1;
    for (place, value, why) in [
        (format!("/steps/{last}/view/result/places"), json!([1, 1]), "view.result.places["),
        ("/steps/1/view/algolike/deck_count".to_owned(), json!(0), "steps[1].view.algolike.deck_count"),
        ("/record/steps/1/seat".to_owned(), json!(1), "step 2 is not allowed: it is not this seat's turn"),
        ("/record".to_owned(), Value::Null, "only a game created with `open_replay`"),
        ("/version".to_owned(), json!(2), "a newer release wrote it"),
        ("/format".to_owned(), json!("other"), "it is not a cardhall replay"),
    ] {
        let mut changed = file.clone();
        *changed.pointer_mut(&place).unwrap() = value;
        let error = fails(&mut verify(&server.database, changed.to_string()));
        assert!(error.contains(why), "{place}: {error}");
    }
}

#[tokio::test]
async fn no_replay_file_can_crash_its_reader() {
    fn places(value: &Value, at: String, found: &mut Vec<String>) {
        match value {
            Value::Object(fields) => {
                fields.iter().for_each(|(name, value)| places(value, format!("{at}/{name}"), found))
            }
            Value::Array(items) => {
                (0..3).zip(items).for_each(|(index, value)| places(value, format!("{at}/{index}"), found))
            }
            _ => {}
        }
        found.push(at);
    }
    let server = Server::start(&[]);
    let file: Value = serde_json::from_str(&exported(&server, GameKind::Algolike).await).unwrap();
    let mut targets = vec!["/steps".to_owned(), "/steps/0/view".to_owned(), "/steps/0/view/seat".to_owned()];
    places(&file["record"], "/record".to_owned(), &mut targets);
    let values = [
        json!(null),
        json!(3),
        json!(u32::MAX),
        json!(u64::MAX.to_string()),
        json!(""),
        json!([]),
        json!({}),
        json!(true),
    ];
    let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    for place in targets {
        let mut changed = file.clone();
        *changed.pointer_mut(&place).unwrap() = values[rng.random_range(0..values.len())].clone();
        let output = verify(&server.database, changed.to_string()).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)) && !error.contains("panicked"), "{place}: {error}");
    }
    fails(&mut verify(&server.database, "[".repeat(100_000)));
}

#[tokio::test]
async fn export_finds_the_users_own_seat_by_their_key() {
    let server = Server::start(&[]);
    let key = server.register("Aoi").await.key;
    let seat = server.create_as(&key, game(GameKind::Algolike, &["random", "me"])).await.remove(1);
    seat.finish().await;
    assert!(fails(&mut server.command(&["replay", "export", &seat.game_id])).contains("closed to spectators"));
    succeeds(&mut server.command(&["replay", "export", &seat.game_id, "--key", &key, "--out", "mine.json"]));
    let file: Value =
        serde_json::from_slice(&std::fs::read(server.database.folder().join("mine.json")).unwrap()).unwrap();
    assert_eq!((&file["version"], &file["steps"][0]["view"]["seat"]), (&json!(1), &json!(1)));
}

#[test]
fn a_game_played_in_the_terminal_with_an_open_replay_verifies() {
    let server = Server::start(&[]);
    let answers = std::fs::File::open(server.database.file("answers", "auto\n".repeat(50))).unwrap();
    succeeds(
        server.command(&["play", "algolike", "--against", "random", "--open-replay", "--lang", "en"]).stdin(answers),
    );
    let listed = succeeds(&mut server.command(&["games"]));
    let game_id = listed.split_whitespace().find(|word| word.len() == 16 && hex::decode(word).is_ok()).unwrap();
    succeeds(&mut verify(&server.database, succeeds(&mut server.command(&["replay", "export", game_id]))));
}

#[tokio::test]
async fn a_bots_side_has_the_decision_that_each_of_its_actions_answered() {
    let server = Server::start(&[]);
    let request = pb::CreateGameRequest { open_replay: true, ..game(GameKind::Algolike, &["me", "classic"]) };
    let seat = server.create(request).await.remove(0);
    seat.finish().await;
    let steps = seat.replay(Some(1)).await.unwrap().steps;
    let mut answered = 0;
    for (before, step) in steps.iter().zip(&steps[1..]) {
        let decision = &before.view.as_ref().unwrap().decision;
        assert_eq!(decision.is_some(), step.action.is_some());
        if let Some((decision, action)) = decision.as_ref().zip(step.action.as_ref()) {
            answered += 1;
            assert!(decision.id == answered && decision.legal_actions.contains(action));
        }
    }
    assert!(answered > 0);

    let file =
        succeeds(&mut server.command(&["replay", "export", &seat.game_id, "--token", &seat.token, "--seat", "1"]));
    succeeds(&mut verify(&server.database, &file));
    // The first release left these decisions out.
    let mut older: Value = serde_json::from_str(&file).unwrap();
    for step in older["steps"].as_array_mut().unwrap() {
        step["view"].as_object_mut().unwrap().remove("decision");
    }
    succeeds(&mut verify(&server.database, older.to_string()));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn verifying_takes_little_more_memory_than_the_file() {
    let server = Server::start(&[]);
    let file: Value = serde_json::from_str(&exported(&server, GameKind::Algolike).await).unwrap();
    let empties = format!("[{}{{}}]", "{},".repeat(1_500_000));
    for (place, why) in [
        ("/steps", "it has no steps"),
        ("/steps/1/events", "steps[1].events is not what the rules give"),
        ("/record/steps", "differ in length"),
        ("/record/decks", "more decks than"),
        ("/record/setup/seats", "bytes at most"),
    ] {
        let mut changed = file.clone();
        *changed.pointer_mut(place).unwrap() = json!("EMPTIES");
        let command = verify(&server.database, changed.to_string().replace("\"EMPTIES\"", &empties));
        let mut capped = std::process::Command::new("prlimit");
        let error = fails(capped.arg("--data=150000000").arg(command.get_program()).args(command.get_args()));
        assert!(error.contains(why), "{place}: {error}");
    }
}
