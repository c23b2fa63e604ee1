use std::num::NonZeroUsize;

use crate::{
    bots::{
        self, Context,
        arena::{Contest, DeckPlan, InProcess, Schedule},
    },
    cards::CardList,
    games::duel::Duel,
};

#[test]
fn every_pairing_of_starter_decks_is_between_35_and_65_percent_under_greedy() {
    let cards = CardList::shipped();
    let starters = cards.starters();
    let greedy = bots::build::<Duel>("greedy", &Context { cards: cards.clone(), request_cap: None }).unwrap();
    let bots = vec![greedy; starters.len()];
    let decks = DeckPlan::ByContestant(starters.iter().map(|starter| starter.deck.clone()).collect());
    for (one, other) in (0..starters.len()).flat_map(|other| (0..other).map(move |one| (one, other))) {
        let schedule = Schedule::pairing([one, other], starters.len(), 2, 1);
        let contest = Contest { schedule, games: 500, sequential: false };
        let standings = contest.run(NonZeroUsize::MIN, || InProcess::new(&bots, &decks), |_| {}).unwrap();
        let share = standings.contestants[one].estimate().win_share;
        assert!((0.35..=0.65).contains(&share), "{} wins {share} against {}", starters[one].id, starters[other].id);
    }
}
