//! Golden transcripts: a few whole games in words, which pin the shuffle and the rules.

use std::{env, fmt::Write, fs, path::Path};

use super::{
    form::{event_message, reflect},
    walk::legal_actions,
};
use crate::{
    engine::{Audience, Dealer, Seed, Setup},
    wire::{Wire, pb},
};

/// Each set-up gets a game, and then more follow until the transcript has this many lines.
const LEAST_LINES: usize = 120;

pub fn check<G: Wire>(path: &Path, setups: &[Setup]) {
    let written = write::<G>(setups);
    if env::var_os("CARDHALL_WRITE_GOLDEN").is_some() {
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, &written)).unwrap();
    }
    compare(path, &written);
}

pub fn compare(path: &Path, written: &str) {
    let advice = "If no stored game would replay differently, rewrite it with CARDHALL_WRITE_GOLDEN=1. Otherwise \
                  raise RULES_VERSION too, and keep the old rules";
    let golden = fs::read_to_string(path).unwrap_or_else(|error| {
        panic!("{}: {error}. To write it, run the test with CARDHALL_WRITE_GOLDEN=1", path.display())
    });
    for (at, (golden, written)) in golden.lines().zip(written.lines()).enumerate() {
        assert_eq!(golden, written, "line {} of {} has changed. {advice}", at + 1, path.display());
    }
    assert_eq!(golden.lines().count(), written.lines().count(), "{} has another length. {advice}", path.display());
}

fn write<G: Wire>(setups: &[Setup]) -> String {
    let mut text =
        format!("{}, rules version {}. Fields that are zero or empty may be left out.\n", G::NAME, G::RULES_VERSION);
    for (played, setup) in setups.iter().cycle().enumerate() {
        if played >= setups.len() && text.lines().count() >= LEAST_LINES {
            break;
        }
        write_game::<G>(&mut text, setup, played as u64 + 1).unwrap();
    }
    text
}

fn write_game<G: Wire>(text: &mut String, setup: &Setup, seed: u64) -> std::fmt::Result {
    // The choices come from a dealer too, as no release of rand can change what that gives.
    let mut chooser = Dealer::new(&Seed::from_number(!seed));
    let mut events = Vec::new();
    let mut game = G::deal(setup, &Seed::from_number(seed), &mut events);
    writeln!(text, "\nSeed {seed}, {} seats", game.seat_count())?;
    loop {
        for (audience, event) in events.drain(..) {
            let audience = match audience {
                Audience::All => String::new(),
                Audience::Only(seat) => format!("(to seat {seat}) "),
                Audience::AllBut(seat) => format!("(to all but seat {seat}) "),
            };
            writeln!(text, "    {audience}{}", event_text::<G>(&event))?;
        }
        let Some(seat) = game.to_act().first() else { break };
        let legal = legal_actions(&game, seat);
        let at = chooser.pick(legal.len());
        writeln!(
            text,
            "Seat {seat}, choice {} of {}: {}",
            at + 1,
            legal.len(),
            action_text(&game.action_to_wire(seat, legal[at].clone()))
        )?;
        game.apply(seat, legal[at].clone(), &mut events);
    }
    writeln!(text, "Places: {:?}", game.outcome().expect("nobody must act").places())
}

fn event_text<G: Wire>(event: &G::Event) -> String {
    match event_message::<G>(event) {
        pb::Event { detail: Some(pb::event::Detail::Json(_)), .. } => format!("{event:?}"),
        message => message_text("Event", &message),
    }
}

/// From the form in which it is stored, so that a change of that form shows.
fn action_text(action: &pb::Action) -> String {
    match &action.action {
        Some(pb::action::Action::Json(json)) => without_quotes(json),
        _ => message_text("Action", action),
    }
}

/// Protobuf's JSON, without the outer fields that only name the game.
fn message_text(name: &str, message: &impl prost::Message) -> String {
    let message = reflect(name, message);
    let (_, of_the_game) = message.fields().next().expect("the message is of some game");
    let json = serde_json::to_string(of_the_game.as_message().unwrap()).unwrap();
    without_quotes(&json[1..json.len() - 1])
}

fn without_quotes(json: &str) -> String {
    json.replace("\":", ": ").replace(",\"", ", ").replace('"', "")
}
