use std::collections::HashSet;

use super::{Counter, cards};
use crate::games::duel::{
    cards::{CardList, DeckEntry, DeckList},
    lab::{
        Judge, Lab, StarterTest,
        rounds::{Round, Stage},
    },
};

fn swapped(mut list: DeckList, cards: &CardList, removed: &str, added: &str, copies: u32) -> DeckList {
    let is_removed = |name: &str| cards.find(name) == cards.find(removed);
    match list.cards.iter_mut().find(|entry| is_removed(&entry.name)) {
        Some(entry) => {
            entry.count -= copies;
            list.cards.push(DeckEntry { name: added.to_owned(), count: copies });
        }
        None => list.first_energy = added.to_owned(),
    }
    list
}

#[test]
fn the_best_swap_takes_out_the_useless_card_and_puts_in_the_absurd_one() {
    let (cards, counter) = (cards(), Counter::default());
    let list = swapped(cards.starter("fire").unwrap().list.clone(), &cards, "Lava Boxer", "useless", 3);
    let study = counter.lab(1600).study(&cards.resolve(&list).unwrap(), &cards).unwrap();
    let best = &study.swaps[0];
    assert_eq!((&*best.removed.id, &*best.added.id, best.copies, best.is_confirmed()), ("useless", "absurd", 3, true));
    let (expected, played) = counter.expected_and_played();
    assert!((expected * 9 / 10..=expected).contains(&played), "{played} of {expected}");
}

#[test]
fn every_swap_leaves_a_legal_deck() {
    let (cards, counter) = (cards(), Counter::default());
    for starter in cards.starters() {
        let swaps = counter.lab(8).study(&starter.deck, &cards).unwrap().swaps;
        assert_eq!(swaps.len(), 5);
        for swap in swaps {
            let list = swapped(starter.list.clone(), &cards, &swap.removed.id, &swap.added.id, swap.copies as u32);
            assert_eq!((cards.resolve(&list).err(), list.total()), (None, 40), "{swap:?}");
        }
    }
}

#[test]
fn a_decks_results_are_those_of_its_test_against_the_starters_on_any_number_of_threads() {
    let (cards, counter) = (CardList::shipped(), Counter::default());
    let deck = &cards.starter("dark").unwrap().deck;
    let [one, many] = [1, 5]
        .map(|threads| Lab { threads: threads.try_into().unwrap(), ..counter.lab(40) }.study(deck, &cards).unwrap());
    assert_eq!(one, many);
    let mut test = StarterTest::new(deck, Judge::Greedy, 1);
    (0..20).for_each(|_| test.play_deal().unwrap());
    assert_eq!((one.by_starter, one.all), (test.by_starter(), test.all()));
}

#[test]
fn no_two_stages_share_a_deal() {
    let stages = [Stage::Measure, Stage::Screen, Stage::Shortlist, Stage::Confirm];
    let rounds =
        stages.into_iter().flat_map(|stage| [0, 1, 2, 9_999_999].map(|number| Round { seed: 1, stage, number }));
    let deals: Vec<u64> = rounds.flat_map(Round::deals).map(|deal| deal.number).collect();
    assert_eq!(deals.iter().collect::<HashSet<_>>().len(), deals.len());
}
