//! Positions that a real game reaches only by chance, or only on a newer or a hostile server.

use console::strip_ansi_codes;

use super::*;
use crate::{
    terminal::{Presenter, dialog::Answers},
    wire::pb::{action::Action, submit_action_request::Choice as Sent, view::Table},
};

const HOSTILE: &str = "evil\u{1b}[2J\u{7}\u{202e}";

fn card(handle: u32, id: &str, element: pb::Element, energy: u32) -> pb::DuelCard {
    let (card_id, name) = (id.to_owned(), id.to_owned());
    pb::DuelCard { handle, card_id, name, element: element.into(), energy, cost: energy, ..pb::DuelCard::default() }
}

fn duel_action(action: pb::duel_action::Action) -> pb::Action {
    pb::Action { action: Some(Action::Duel(pb::DuelAction { action: Some(action) })) }
}

fn play(pay: &[u32]) -> pb::Action {
    duel_action(pb::duel_action::Action::Play(pb::DuelPlay { card_id: "wolf".into(), pay: pay.to_vec(), onto: 0 }))
}

/// A wolf of cost 4, and S cards of 4, 2, 2 and 2 that can pay for it, beside one that cannot.
fn wolf_to_play() -> (pb::View, Vec<pb::Action>) {
    let fire = |handle, id, energy| card(handle, id, pb::Element::Fire, energy);
    let s_zone = vec![
        fire(1, "four", 4),
        fire(2, "two", 2),
        fire(3, "two", 2),
        fire(4, "two", 2),
        card(5, "pond", pb::Element::Aqua, 4),
    ];
    let own = pb::DuelSide { hand: vec![fire(0, "wolf", 4)], s_zone, ..pb::DuelSide::default() };
    let table = pb::DuelView { sides: vec![own, pb::DuelSide::default()], ..pb::DuelView::default() };
    let view = pb::View { seat: Some(0), table: Some(Table::Duel(table)), ..pb::View::default() };
    (view, vec![play(&[1]), play(&[2, 3]), duel_action(pb::duel_action::Action::EndTurn(()))])
}

fn presenter(cards: Vec<pb::Card>) -> Presenter {
    Presenter::new(pb::GameKindInfo::default(), Some(Box::new(DuelWording::listing(|| cards))))
}

/// The log for events from a server that sends no words.
fn log(presenter: &Presenter, view: &pb::View, events: &mut [pb::Event]) -> Vec<String> {
    presenter.complete(&mut view.clone(), events);
    presenter.log(events)
}

/// What is sent after these lines, or else the question on the screen.
fn after(view: &pb::View, legal: &[pb::Action], lines: &[&str]) -> Result<Sent, String> {
    let decision = Some(pb::Decision { legal_actions: legal.to_vec(), ..pb::Decision::default() });
    let (presenter, mut view) = (presenter(Vec::new()), pb::View { decision, ..view.clone() });
    presenter.complete(&mut view, &mut []);
    let script = |dialog: &mut Dialog| presenter.choose(&view, dialog);
    let mut answers = Answers::default();
    for line in lines {
        answers.take(line, script).ok();
    }
    answers.run(script).map_err(|question| strip_ansi_codes(&question.draw(true).join("\n")).into_owned())
}

#[test]
fn the_checklist_starts_with_the_best_payment_and_offers_only_cards_that_can_pay() {
    let (view, legal) = wolf_to_play();
    let checklist = after(&view, &legal, &["1"]).unwrap_err();
    assert!(checklist.contains("4 of 4") && checklist.contains("[x]  four"), "{checklist}");
    assert_eq!(checklist.matches("[ ]  two").count(), 3, "{checklist}");
    assert!(!checklist.contains("pond"), "{checklist}");
    assert_eq!(after(&view, &legal, &["1", ""]), Ok(Sent::Action(play(&[1]))));
}

#[test]
fn the_checklist_keeps_a_running_total_and_sends_no_short_payment() {
    let (view, legal) = wolf_to_play();
    assert!(after(&view, &legal, &["1", "2 5", ""]).unwrap_err().contains("Only 2 of 4"));
    assert_eq!(after(&view, &legal, &["1", "2 5", "", "4", "1"]), Ok(Sent::Action(play(&[4, 3]))));
}

#[test]
fn the_checklist_for_a_rise_asks_for_the_cost_that_the_view_states() {
    let (mut view, _) = wolf_to_play();
    let Some(Table::Duel(table)) = &mut view.table else { unreachable!() };
    table.sides[0].f_zone = vec![card(6, "cub", pb::Element::Fire, 3)];
    table.sides[0].rises = vec![pb::DuelRise { card_id: "wolf".into(), onto: 6, cost: 1 }];
    let rise = pb::DuelPlay { card_id: "wolf".into(), pay: vec![2], onto: 6 };
    let checklist = after(&view, &[duel_action(pb::duel_action::Action::Play(rise))], &["1"]).unwrap_err();
    assert!(checklist.contains("2 of 1"), "{checklist}");
}

#[test]
fn the_servers_forecasts_and_reasons_are_shown_as_text() {
    let (mut view, legal) = wolf_to_play();
    let forecast = |actions: &[u32], text: &str| pb::Forecast { actions: actions.into(), text: text.into(), risk: 2 };
    let reason = |after: &str, text: &str| pb::CardReason {
        names: ["whale", "whale", HOSTILE].map(str::to_owned).into(),
        after: after.into(),
        text: text.into(),
        ..Default::default()
    };
    view.words = Some(pb::ViewWords {
        forecasts: vec![forecast(&[0, 1], "You lose."), forecast(&[2], HOSTILE)],
        reasons: vec![reason("", "Costs 9."), reason("pay:FIRE", "Spun.")],
        ..Default::default()
    });
    assert!(after(&view, &legal, &[]).unwrap_err().contains("End the turn\n       evil\\u{1b}"));
    assert!(after(&view, &legal, &["1"]).unwrap_err().contains("You lose."));
    let why = presenter(Vec::new()).reasons(&view).join("\n");
    assert!(strip_ansi_codes(&why).starts_with("Costs 9.\n  whale, evil\\u{1b}") && !why.contains("Spun"), "{why}");
}

#[test]
fn a_line_with_a_fault_changes_nothing() {
    let (view, legal) = wolf_to_play();
    for faulty in ["2 9", "2 x", "1 1", "0", "-1"] {
        assert_eq!(after(&view, &legal, &["1", faulty]), after(&view, &legal, &["1"]), "{faulty}");
    }
}

#[test]
fn an_action_of_an_unknown_sort_can_still_be_chosen() {
    let (view, mut legal) = wolf_to_play();
    legal.push(pb::Action { action: Some(Action::Duel(pb::DuelAction { action: None })) });
    assert_eq!(after(&view, &legal, &["4"]), Ok(Sent::Index(3)));
}

fn duel_event(event: Option<pb::duel_event::Event>) -> pb::Event {
    pb::Event { version: 1, sentence: None, detail: Some(Detail::Duel(pb::DuelEvent { seat: Some(1), event })) }
}

#[test]
fn unknown_events_and_values_are_skipped() {
    let mut events = [
        pb::Event { version: 1, sentence: None, detail: None },
        pb::Event {
            version: 1,
            sentence: None,
            detail: Some(Detail::Hall(pb::HallEvent { r#type: 99, ..pb::HallEvent::default() })),
        },
        duel_event(None),
        duel_event(Some(pb::duel_event::Event::PhaseBegan(pb::DuelPhaseBegan { turn: 1, phase: 99 }))),
        duel_event(Some(pb::duel_event::Event::Lost(99))),
        duel_event(Some(pb::duel_event::Event::Mulliganed(true))),
    ];
    assert_eq!(log(&presenter(Vec::new()), &wolf_to_play().0, &mut events), ["seat 2 took a mulligan."]);
}

#[test]
fn no_name_or_card_text_can_steer_the_terminal() {
    let text = || HOSTILE.to_owned();
    let change = pb::DuelPowerChange { source_name: text(), ..pb::DuelPowerChange::default() };
    let evil = pb::DuelCard { power_changes: vec![change], ..card(1, HOSTILE, pb::Element::Fene, 1) };
    let side = pb::DuelSide { f_zone: vec![evil.clone()], x_zone: vec![evil.clone()], ..pb::DuelSide::default() };
    let view = pb::View {
        seats: vec![pb::SeatInfo { name: text(), ..pb::SeatInfo::default() }; 2],
        table: Some(Table::Duel(pb::DuelView { sides: vec![side; 2], ..pb::DuelView::default() })),
        ..pb::View::default()
    };
    let listed = pb::Card {
        id: text(),
        name: text(),
        effects: text(),
        flavor_text: text(),
        card_class: text(),
        rising_from: text(),
        tags: vec![text()],
        skills: vec![text()],
        ..pb::Card::default()
    };
    let presenter = presenter(vec![listed]);
    let shown = [
        vec![presenter.introduction(&view)],
        presenter.draw(&view),
        presenter.look_up(&view, ""),
        presenter.look_up(&view, "evil"),
        log(&presenter, &view, &mut [duel_event(Some(pb::duel_event::Event::Guarded(evil)))]),
        presenter.scene(&view).verdict(&pb::GameResult { places: vec![1, 2], reason: 0 }),
    ];
    for text in shown.map(|lines| lines.join("\n")) {
        assert!(
            text.contains("evil") && !text.contains("\u{1b}[2J") && !text.contains(['\u{7}', '\u{202e}']),
            "{text:?}"
        );
    }
}
