//! Prints 1,000 random games for `check_openspiel.py`, as a line of JSON each. They cover every seat count with every
//! number of tricks.

use cardhall::game::{Game, NoEvents, Rng, Seed, Setup, Viewer, rand::SeedableRng};
use oh_hell::OhHell;
use serde_json::json;

fn main() {
    let setups = OhHell::SEATS.flat_map(|seats| {
        (1..=51 / seats as i32).map(move |tricks| Setup::new::<OhHell>(seats).with_option("tricks", tricks))
    });
    let mut rng = Rng::seed_from_u64(1);
    for (seed, setup) in (0..1000).zip(setups.cycle()) {
        let mut game = OhHell::deal(&setup, &Seed::from_number(seed), &mut NoEvents);
        let hands: Vec<_> = (0..setup.seats()).map(|seat| game.view(Viewer::Seat(seat)).hand).collect();
        let mut steps = Vec::new();
        while let Some(seat) = game.to_act().first() {
            let mut legal = Vec::new();
            game.legal_actions(seat, &mut legal);
            let action = game.random_action(seat, &mut rng, &mut Vec::new());
            steps.push(json!({ "seat": seat, "legal": legal, "action": action }));
            game.apply(seat, action, &mut NoEvents);
        }
        let scores: Vec<_> = (0..setup.seats()).map(|seat| game.table.score(seat)).collect();
        println!("{}", json!({ "hands": hands, "trump": game.table.trump, "steps": steps, "scores": scores }));
    }
}
