//! BirdHead's bots. `docs/bots/birdhead.md` has their results.

mod greedy;

use std::sync::Arc;

use super::{Alias, Entry, Playable, search};
use crate::{
    cards::{CardList, Deck},
    games::birdhead::Birdhead,
};

impl Playable for Birdhead {
    const STAND_IN: &'static str = "greedy";
    const ALIASES: &'static [Alias] = &[
        Alias { name: "best", spec: "search", rating: 25.0 },
        Alias { name: "easy", spec: "random", rating: Entry::<Self>::RANDOM_RATING },
        Alias { name: "normal", spec: "greedy", rating: 20.0 },
        Alias { name: "hard", spec: "search", rating: 25.0 },
    ];

    fn setup(seats: usize, _: &[Arc<Deck>]) -> usize {
        seats
    }

    fn prior(_: &Arc<CardList>) {}

    fn roster() -> Vec<Entry<Self>> {
        vec![
            Entry::random(),
            Entry {
                name: "greedy",
                about: "Leads its longest, highest set and follows with its highest match.",
                rating: Some(20.0),
                build: |_, _| Ok(Arc::new(greedy::Greedy)),
            },
            Entry {
                name: "search",
                about: "Plays the round out in many deals that fit what it has seen.",
                rating: Some(25.0),
                build: |options, _| search::build(search::Unguided, (), options),
            },
        ]
    }
}
