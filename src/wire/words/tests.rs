//! A small trick-taking game that travels as JSON. The terminal's tests draw it too.

use serde::Deserialize;

use super::{json::Phrases, *};
use crate::engine::{
    layout::{Face, Layout},
    words::Reader,
};

#[derive(Deserialize)]
pub struct View {
    hand: Vec<u8>,
    trick: Vec<(usize, u8)>,
    seats: usize,
}

#[derive(Deserialize, PartialEq)]
pub enum Action {
    Play(u8),
    Pass,
}

#[derive(Deserialize)]
pub enum Event {
    Played(usize, u8),
    Jammed,
}

type Tricks = super::json::JsonWording<View, Action, Event>;

const ENGLISH: &str = "title = Tricks\ngoal = Take them.\noption-size = Hand size\nask = Your card?\npass = Pass
play = Play { $rank }\nplayed = { $who } played { $rank }.\nstarted = Not the hall's.";
const JAPANESE: &str =
    "title = トリック\nask = どれ？\npass = パス\nplay = { $rank }を出す\nplayed = { $who }は{ $rank }。";

fn worded(japanese: Option<&str>) -> Tricks {
    let mut wording = Tricks::default();
    wording.catalogue = Catalogue::new(ENGLISH, japanese);
    wording.phrases = Some(Phrases {
        event: |event, _, reader| match event {
            Event::Played(seat, rank) => say!(reader, "played", who = reader.who(*seat), rank = rank),
            Event::Jammed => panic!("a fault in the game's words"),
        },
        action: |action, _, reader| match action {
            Action::Play(rank) => say!(reader, "play", rank = rank),
            Action::Pass => say!(reader, "pass"),
        },
        question: |_, reader| say!(reader, "ask"),
        reason: |action, _, _| matches!(action, Action::Play(..=6)).then(|| "your card is too low.".to_owned()),
        text: |_, _| None,
    });
    wording
}

fn arrange(view: &View, reader: &Reader) -> Layout<Action> {
    let face = |rank: u8| Face::new(rank).suit(if rank.is_multiple_of(2) { "♥" } else { "♠" });
    let label = |english, japanese| reader.language().pick(english, japanese);
    let mut layout = Layout::new();
    layout.counter(None, label("Trumps", "切り札"), "♥").pile(None, label("Deck", "山札")).hidden(11);
    let played = |&(seat, rank): &(usize, u8)| face(rank).caption(reader.who(seat)).highlighted(rank == 12);
    layout.row(None, label("Trick", "トリック")).cards(view.trick.iter().map(played));
    for seat in 0..view.seats {
        let hand = layout.counter(seat, label("Bid", "ビッド"), seat).hand(seat, label("Hand", "手札"));
        match reader.seat() == Some(seat) {
            true => hand.cards(view.hand.iter().map(|&rank| face(rank).action(Action::Play(rank)))),
            false => hand.hidden(view.hand.len()),
        };
    }
    layout
}

fn arranged(mut wording: Tricks) -> Tricks {
    wording.arrange = Some(arrange);
    wording
}

/// Seat 0 holds 4 to 10, and may pass or play the 10 or the 4.
fn described(wording: &Tricks, language: Language, names: &[&str]) -> pb::View {
    let seat = |(at, &name): (usize, &&str)| pb::SeatInfo { name: name.into(), to_act: at == 0, ..Default::default() };
    let action = |json: &str| pb::Action { action: Some(pb::action::Action::Json(json.to_owned())) };
    let table = format!(r#"{{"hand":[4,5,6,7,8,9,10],"seats":{},"trick":[[1,12]]}}"#, names.len());
    let legal_actions = [r#""Pass""#, r#"{"Play":10}"#, r#"{"Play":4}"#].map(action).to_vec();
    let mut view = pb::View {
        kind: 1234,
        seat: Some(0),
        status: pb::GameStatus::Playing.into(),
        seats: names.iter().enumerate().map(seat).collect(),
        decision: Some(pb::Decision { legal_actions, ..Default::default() }),
        table: Some(pb::view::Table::Json(table)),
        ..Default::default()
    };
    Narrator { wording, language }.describe_view(&mut view);
    view
}

/// A view with words and a layout.
pub fn tricks(language: Language, names: &[&str]) -> pb::View {
    described(&arranged(worded(Some(JAPANESE))), language, names)
}

fn sentences(wording: &Tricks, language: Language) -> Vec<String> {
    let started = Detail::Hall(pb::HallEvent { r#type: pb::HallEventType::Started.into(), ..Default::default() });
    let own = [r#"{"Played":[0,3]}"#, r#""Jammed""#, r#"{"Played":[1,12]}"#].map(|json| Detail::Json(json.to_owned()));
    let event = |detail| pb::Event { detail: Some(detail), ..Default::default() };
    let mut events: Vec<_> = std::iter::once(started).chain(own).map(event).collect();
    Narrator { wording, language }.describe_events(&mut events, &described(wording, language, &["me", "aki"]));
    events.into_iter().map(|event| event.sentence.unwrap()).collect()
}

#[test]
fn a_card_stands_for_those_of_its_actions_that_are_legal() {
    let layout = tricks(Language::English, &["me", "aki"]).layout.unwrap();
    let actions: Vec<&[u32]> = layout.zones[2].cards.iter().map(|card| &card.actions[..]).collect();
    assert_eq!(actions, [&[2][..], &[], &[], &[], &[], &[], &[1]]);
}

#[test]
fn a_card_that_stands_for_no_legal_action_has_its_games_reason_while_its_seat_plays() {
    let mut view = tricks(Language::English, &["me", "aki"]);
    let [reason] = &view.words.as_ref().unwrap().reasons[..] else { panic!("{:?}", view.words) };
    assert_eq!(reason.text, "Your card is too low.");
    assert_eq!((reason.cards.join(" "), reason.names.join(" ")), ("2:1 2:2".to_owned(), "5♠ 6♥".to_owned()));

    view.seats[0].left = pb::EndReason::Resigned.into();
    Narrator { wording: &arranged(worded(None)), language: Language::English }.describe_view(&mut view);
    assert_eq!(view.words.unwrap().reasons, []);
}

#[test]
fn with_no_text_of_its_own_a_game_is_listed_from_its_layout() {
    let words = tricks(Language::English, &["me", "aki"]).words.unwrap();
    let table = "Trumps: ♥\nDeck: 11 face down\nTrick: 12♥* (aki)\nYou\n  Bid: 0\n  Hand: 4♥, 5♠, 6♥, 7♠, 8♥, 9♠, 10♥\n\
                 aki\n  Bid: 1\n  Hand: 7 face down";
    assert_eq!(words.text, format!("Tricks: you, aki\n\n{table}\n\nTo act: you."));
    assert_eq!((&*words.question, words.labels.join("/")), ("Your card?", "Pass/Play 10/Play 4".to_owned()));
}

#[test]
fn with_nothing_at_all_the_json_stands_in() {
    let view = described(&Tricks::default(), Language::English, &["me", "aki"]);
    let words = view.words.unwrap();
    assert!(words.text.contains("\n  \"hand\": [4,5,6,7,8,9,10],\n"), "{}", words.text);
    assert_eq!((&*words.question, &*words.labels[1], view.layout), ("Choose:", r#"{"Play":10}"#, None));
    assert_eq!(sentences(&Tricks::default(), Language::English)[1], r#"{"Played":[0,3]}"#);
}

#[test]
fn a_layout_needs_no_words() {
    let view = described(&arranged(Tricks::default()), Language::Japanese, &["me", "aki"]);
    assert_eq!(view.layout, tricks(Language::Japanese, &["me", "aki"]).layout);
}

#[test]
fn a_panic_costs_only_the_words_that_it_was_making() {
    let told = sentences(&worded(None), Language::English);
    assert_eq!(told, ["The game began.", "You played 3.", "\"Jammed\"", "aki played 12."]);
    let mut wording = worded(None);
    wording.arrange = Some(|_, _| panic!("a fault in the game's layout"));
    let view = described(&wording, Language::English, &["me", "aki"]);
    assert_eq!((view.layout, &*view.words.unwrap().labels[0]), (None, "Pass"));
}

#[test]
fn a_game_without_japanese_speaks_english_and_the_hall_does_not() {
    assert_eq!(sentences(&worded(None), Language::Japanese)[..2], ["対戦開始。", "You played 3."]);
    assert_eq!(sentences(&worded(Some(JAPANESE)), Language::Japanese)[1], "あなたは3。");
}

#[test]
fn the_catalogue_gives_the_title_the_goal_and_the_labels_of_options() {
    let listed = |wording: Tricks| {
        let options = vec![pb::GameOption { name: "size".into(), ..Default::default() }];
        let mut info = pb::GameKindInfo { name: "tricks".into(), options, ..Default::default() };
        Narrator { wording: &wording, language: Language::Japanese }.describe_kind(&mut info);
        [info.title, info.goal, info.rules, info.options.remove(0).label]
    };
    let wording = worded(Some(JAPANESE)).with_rules(Language::English, "# Tricks");
    assert_eq!(listed(wording), ["トリック", "Take them.", "# Tricks", "Hand size"]);
    assert_eq!(listed(Tricks::default()), ["tricks", "", "", "size"]);
}

fn described_again(mut view: pb::View, language: Language) -> String {
    Narrator { wording: &worded(Some(JAPANESE)), language }.describe_view(&mut view);
    view.words.unwrap().text
}

#[test]
fn levels_and_guests_have_names_in_the_readers_language() {
    let mut view = tricks(Language::English, &["", "easy", "easy", "hard", "", "normal"]);
    view.seats[1..4].iter_mut().for_each(|info| (info.bot, info.built_in) = (true, true));
    let seats = |language| described_again(view.clone(), language).lines().next().unwrap().to_owned();
    assert_eq!(seats(Language::English), "Tricks: you, Easy bot#2, Easy bot#3, Hard bot, Guest#5, normal");
    assert!(seats(Language::Japanese).ends_with("やさしいボット#3、つよいボット、ゲスト#5、normal"));
}

#[test]
fn seats_that_all_forfeit_at_once_have_not_won() {
    let mut view = tricks(Language::English, &["me", "aki"]);
    view.seats.iter_mut().for_each(|info| info.left = pb::EndReason::TimedOut.into());
    view.result = Some(pb::GameResult { places: vec![1, 1], reason: pb::EndReason::TimedOut.into() });
    assert!(described_again(view, Language::English).ends_with("Game over, with no winner."));
}
