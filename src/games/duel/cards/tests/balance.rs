use crate::arena::{Contest, DeckPlan, Schedule, Terms, play};

#[test]
fn every_pairing_of_starter_decks_is_between_35_and_65_percent_under_greedy() {
    let kind = crate::app::built_in_games().named("duel").unwrap();
    let starters = kind.decks.as_ref().unwrap().starters();
    let decks = DeckPlan::ByContestant(starters.iter().map(|starter| starter.deck.clone()).collect());
    let terms = Terms { decks, ..Terms::usual(kind) };
    for (one, other) in (0..starters.len()).flat_map(|other| (0..other).map(move |one| (one, other))) {
        let schedule = Schedule::pairing([one, other], starters.len(), 2, 1);
        let contest = Contest { schedule, games: 500, sequential: false };
        let standings = play(&terms, &vec!["greedy"; starters.len()], &contest, 1);
        let share = standings.contestants[one].estimate().win_share;
        assert!((0.35..=0.65).contains(&share), "{} wins {share} against {}", starters[one].id, starters[other].id);
    }
}
