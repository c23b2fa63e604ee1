//! Sentences, labels and text for a caller that sends `accept-language`.

use std::collections::BTreeSet;

use prost::Message;
use tokio_stream::StreamExt;
use tonic::Request;

use crate::support::{pb::GameKind, *};

fn asking<T>(languages: &str, message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("accept-language", languages.parse().unwrap());
    request
}

async fn view_in(languages: &str, seat: &Seat) -> pb::View {
    let request = pb::GetViewRequest { game_id: seat.game_id.clone(), token: seat.token.clone(), wait: false };
    seat.games.clone().get_view(asking(languages, request)).await.unwrap().into_inner().view.unwrap()
}

/// Each step, to the game's end.
async fn watch_in(languages: &str, seat: &Seat) -> Vec<(Vec<pb::Event>, pb::View)> {
    let request =
        pb::WatchGameRequest { game_id: seat.game_id.clone(), token: seat.token.clone(), ..Default::default() };
    let messages = seat.games.clone().watch_game(asking(languages, request)).await.unwrap().into_inner();
    messages.map(Result::unwrap).filter_map(|message| Some((message.events, message.view?))).collect().await
}

/// What stands in brackets does not count: a card's English text names a class in Japanese too.
fn is_japanese(text: &str) -> bool {
    text.split(['(', ')'])
        .step_by(2)
        .flat_map(str::chars)
        .any(|character| matches!(character, 'ぁ'..='ヿ' | '一'..='鿿'))
}

/// Braces are what a missing message or variable leaves.
#[track_caller]
fn assert_written_in(language: &str, text: &str) {
    assert!(!text.trim().is_empty() && !text.contains(['{', '\u{1b}', '\u{2068}']), "{text:?}");
    assert_eq!(is_japanese(text), language == "ja", "{text:?}");
}

fn check_view(language: &str, view: &pb::View) {
    let words = view.words.as_ref().unwrap();
    assert_written_in(language, &words.text);
    let legal = view.decision.as_ref().map_or(0, |decision| decision.legal_actions.len());
    assert_eq!((words.labels.len(), words.question.is_empty()), (legal, legal == 0));
    let asked = words.labels.iter().chain(view.decision.as_ref().map(|_| &words.question));
    asked.for_each(|text| assert_written_in(language, text));
    assert_eq!(BTreeSet::from_iter(&words.labels).len(), legal, "two labels are alike: {:#?}", words.labels);
}

fn check_events(language: &str, events: &[pb::Event]) {
    use pb::{duel_event::Event, event::Detail};
    let runs_on = |event: &pb::Event| match &event.detail {
        Some(Detail::Duel(duel)) => matches!(duel.event, Some(Event::Drew(_) | Event::PhaseBegan(_))),
        _ => false,
    };
    for (at, event) in events.iter().enumerate() {
        let sentence = event.sentence.as_ref().unwrap();
        if !(sentence.is_empty() && runs_on(event) && runs_on(&events[at - 1])) {
            assert_written_in(language, sentence);
        }
    }
}

#[tokio::test]
async fn whole_games_have_a_sentence_for_every_event_and_a_label_for_every_action_in_both_languages() {
    let server = Server::start(&[]);
    let more_duels = [GameKind::Duel; 3];
    for (number, kind) in KINDS.into_iter().chain(more_duels).enumerate() {
        let mut request =
            pb::CreateGameRequest { spectators: true, seed: Some(number as u64), ..game(kind, &["me", "random"]) };
        if kind == GameKind::Duel {
            request.seats[0].deck = server.deck_choice(number % 4).await;
            request.seats[1].deck = server.deck_choice((number + 2) % 4).await;
        }
        let seat = server.create(request).await.remove(0);
        seat.finish().await;
        for viewer in [seat.with_token(""), seat] {
            let plain: Vec<_> =
                viewer.watch_to_end(None).await.into_iter().map(|step| (step.events, step.view.unwrap())).collect();
            for language in ["en", "ja"] {
                let mut steps = watch_in(language, &viewer).await;
                for (events, view) in &mut steps {
                    check_events(language, events);
                    check_view(language, view);
                    events.iter_mut().for_each(|event| event.sentence = None);
                    view.words = None;
                }
                assert!(steps == plain, "a caller that does not ask gets the same, less the words");
            }
        }
    }
}

#[tokio::test]
async fn the_language_is_the_best_that_the_server_has_of_those_named() {
    let server = Server::start(&[]);
    let seat = server.create(game(GameKind::Birdhead, &["me", "me"])).await.remove(0);
    let nonsense = "xx;q=NaN,yy;q=2,zz;q=-1,".repeat(100);
    for (languages, expected) in [
        ("JA-jp", Some("ja")),
        ("en;q=0.5, ja;q=0.8", Some("ja")),
        ("fr-CH, fr;q=0.9, ja;q=0.8, en;q=0.7, *;q=0.5", Some("ja")),
        ("en-GB,ja", Some("en")),
        ("fr", Some("en")),
        ("ja;q=0", Some("en")),
        (&nonsense, Some("en")),
        ("*", None),
        ("", None),
    ] {
        let given =
            view_in(languages, &seat).await.words.map(|words| if is_japanese(&words.text) { "ja" } else { "en" });
        assert_eq!(given, expected, "{languages}");
    }
}

#[tokio::test]
async fn every_call_that_gives_a_view_words_it() {
    let server = Server::start(&[]);
    let mut games = server.games();
    macro_rules! call {
        ($call:ident, $request:ident, $seat:expr $(, $field:ident: $value:expr)*) => {{
            let request = pb::$request { game_id: $seat.game_id.clone(), token: $seat.token.clone(), $($field: $value),* };
            let view = games.$call(asking("ja", request)).await.unwrap().into_inner().view.unwrap();
            check_view("ja", &view);
            view.words.unwrap().text
        }};
    }
    let waiting = server.create(game(GameKind::Duel, &["me", "invite"])).await.remove(0);
    assert!(call!(get_view, GetViewRequest, waiting, wait: false).contains("（招待中）"));
    assert!(call!(cancel_game, CancelGameRequest, waiting).contains("勝者なし"));

    let seat = server.create(game(GameKind::Duel, &["me", "random"])).await.remove(0);
    let attach = pb::PlayAttach { game_id: seat.game_id.clone(), token: seat.token.clone(), tag: 1 };
    let attach = pb::PlayRequest { request: Some(pb::play_request::Request::Attach(attach)) };
    let requests = tokio_stream::once(attach).chain(tokio_stream::pending());
    let responses = games.play(asking("ja", requests)).await.unwrap().into_inner();
    let first = responses.filter_map(|message| message.unwrap().response).next().await;
    let Some(pb::play_response::Response::View(view)) = first else { panic!("{first:?}") };
    check_view("ja", &view);

    let choice = Some(pb::submit_action_request::Choice::Index(0));
    call!(submit_action, SubmitActionRequest, seat, decision_id: 1, choice: choice, wait: true);
    assert!(call!(suspend_game, SuspendGameRequest, seat).contains("中断中"));
    assert!(call!(resume_game, ResumeGameRequest, seat).contains("手番"));
    assert!(call!(resign, ResignRequest, seat).contains("randomの勝ち"));
}

#[tokio::test]
async fn a_replay_has_the_words_of_the_watch_and_its_pages_keep_their_size() {
    let server = Server::start(&[]);
    let seats = server.create(pb::CreateGameRequest { seed: Some(1), ..game(GameKind::Duel, &["me", "me"]) }).await;
    // With no attack, the duel lasts until a deck runs out, and its steps fill more than a page.
    let stall = async |seat: &Seat| {
        let mut view = seat.wait().await;
        while let Some(decision) = &view.decision {
            use pb::{action::Action::Duel, duel_action::Action::Attack};
            let is_attack = |action: &pb::Action| matches!(&action.action, Some(Duel(duel)) if matches!(duel.action, Some(Attack(_))));
            let peaceful = decision.legal_actions.iter().rposition(|action| !is_attack(action)).unwrap();
            let index = if is_attack(&decision.legal_actions[any_index(&view) as usize]) {
                peaceful as u32
            } else {
                any_index(&view)
            };
            view = seat.answer(decision.id, pb::submit_action_request::Choice::Index(index), true).await.unwrap();
        }
    };
    tokio::join!(stall(&seats[0]), stall(&seats[1]));
    let (game_id, token) = (seats[0].game_id.clone(), seats[0].token.clone());
    let (mut request, mut steps, mut was_cut) =
        (pb::GetReplayRequest { game_id, token, ..Default::default() }, Vec::new(), false);
    loop {
        let page = server.games().get_replay(asking("ja", request.clone())).await.unwrap().into_inner();
        let plain = server.games().get_replay(request.clone()).await.unwrap().into_inner();
        was_cut |= page.steps.len() < plain.steps.len();
        assert!(page.steps.iter().map(Message::encoded_len).sum::<usize>() <= 1 << 20);
        steps.extend(page.steps.into_iter().map(|step| (step.events, step.view.unwrap())));
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            break;
        }
    }
    assert!(was_cut, "{} steps", steps.len());
    assert!(steps == watch_in("ja", &seats[0]).await);
}

#[tokio::test]
async fn an_export_is_the_same_whether_or_not_words_were_asked_for() {
    let server = Server::start(&[]);
    let seats = server.create(pb::CreateGameRequest { open_replay: true, ..game(GameKind::Algolike, &[]) }).await;
    tokio::join!(watch_in("ja", &seats[0]), finish(&seats));
    let export = |language| {
        let mut command = server.command(&["replay", "export", &seats[0].game_id, "--token", &seats[0].token]);
        succeeds(command.env("CARDHALL_LANG", language).env("LANG", language))
    };
    let exported = export("ja");
    assert!(
        exported.contains("\"events\"")
            && !["\"words\"", "\"sentence\"", "\"layout\""].iter().any(|key| exported.contains(key))
    );
    assert_eq!(exported, export("en"));
}

#[tokio::test]
async fn each_game_is_listed_with_its_title_goal_and_rules() {
    let server = Server::start(&[]);
    for (languages, language, page) in [("*", "en", "md"), ("ja", "ja", "ja.md")] {
        let listed = server.games().list_game_kinds(asking(languages, pb::ListGameKindsRequest {})).await.unwrap();
        assert_eq!(listed.get_ref().kinds.len(), KINDS.len());
        for info in listed.into_inner().kinds {
            assert_written_in(language, &info.title);
            assert_written_in(language, &info.goal);
            assert_eq!(info.rules, std::fs::read_to_string(format!("docs/rules/{}.{page}", info.name)).unwrap());
        }
    }
}

#[tokio::test]
async fn the_text_of_a_duel_says_what_its_cards_do_and_names_no_card_of_the_other_hand() {
    let server = Server::start(&[]);
    let mut request = pb::CreateGameRequest { seed: Some(2), ..game(GameKind::Duel, &["me", "me"]) };
    (request.seats[0].deck, request.seats[1].deck) = (server.deck_choice(0).await, server.deck_choice(1).await);
    let seats = server.create(request).await;
    let listed =
        server.decks().list_cards(pb::ListCardsRequest { page_size: 200, ..Default::default() }).await.unwrap();
    let (own, other) = (view_in("en", &seats[0]).await, view_in("en", &seats[1]).await.words.unwrap().text);
    let Some(pb::view::Table::Duel(table)) = &own.table else { panic!() };
    let hand =
        listed.get_ref().cards.iter().filter(|card| table.sides[0].hand.iter().any(|held| held.card_id == card.id));
    let with_text: Vec<_> = hand.filter(|card| !card.effects_en.is_empty()).collect();
    assert!(!with_text.is_empty());
    for card in with_text {
        let line = format!("{}: {}", card.name_en, card.effects_en.replace('\n', " "));
        assert!(own.words.as_ref().unwrap().text.contains(&line) && !other.contains(&card.name_en), "{line}");
    }
}

#[tokio::test]
async fn a_name_stays_text() {
    let server = Server::start(&[]);
    let key = server.register("{ $who } <b>").await.key;
    let request = pb::CreateGameRequest { spectators: true, ..game(GameKind::Algolike, &["me", "random"]) };
    let seat = server.create_as(&key, request).await.remove(0);
    seat.resign().await.unwrap();
    let (events, _) = watch_in("en", &seat.with_token("")).await.pop().unwrap();
    let told: Vec<&str> = events.iter().map(pb::Event::sentence).collect();
    assert_eq!(told, ["{ $who } <b> resigned.", "Game over: random won."]);
}
