//! Golden transcripts: a few whole games in words, which pin the shuffle and the rules.

use std::{env, fmt::Write, fs, path::Path};

use super::{Audit, form::Form, walk::legal_actions};
use crate::engine::{Audience, Dealer, Seed, Setup};

/// Each seat count gets a game, and then more follow until the transcript has this many lines.
const LEAST_LINES: usize = 120;

pub fn check<G: Audit, F: Form<G>>() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{}.txt", G::NAME));
    let written = write::<G, F>();
    if env::var_os("CARDHALL_WRITE_GOLDEN").is_some() {
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, &written)).unwrap();
    }
    let advice = "If no stored game would replay differently, rewrite it with CARDHALL_WRITE_GOLDEN=1";
    let golden = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}. {advice}", path.display()));
    for (at, (golden, written)) in golden.lines().zip(written.lines()).enumerate() {
        assert_eq!(golden, written, "line {} of {} has changed. {advice}", at + 1, path.display());
    }
    assert_eq!(golden.lines().count(), written.lines().count(), "{} has another length. {advice}", path.display());
}

fn write<G: Audit, F: Form<G>>() -> String {
    let setups = G::golden_setups();

    let mut text =
        format!("{}, rules version {}. Fields that are zero or empty may be left out.\n", G::NAME, G::RULES_VERSION);
    for (played, setup) in setups.iter().cycle().enumerate() {
        if played >= setups.len() && text.lines().count() >= LEAST_LINES {
            break;
        }
        write_game::<G, F>(&mut text, setup, played as u64 + 1).unwrap();
    }
    text
}

fn write_game<G: Audit, F: Form<G>>(text: &mut String, setup: &Setup, seed: u64) -> std::fmt::Result {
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
            writeln!(text, "    {audience}{}", F::event_text(&event))?;
        }
        let Some(seat) = game.to_act().first() else { break };
        let legal = legal_actions(&game, seat);
        let at = chooser.pick(legal.len());
        writeln!(
            text,
            "Seat {seat}, choice {} of {}: {}",
            at + 1,
            legal.len(),
            F::action_text(&game, seat, legal[at])
        )?;
        game.apply(seat, legal[at], &mut events);
    }
    writeln!(text, "Places: {:?}", game.outcome().expect("nobody must act").places())
}
