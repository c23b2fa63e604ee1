use std::collections::HashSet;

use super::{cards, list_of};
use crate::games::duel::{
    cards::{Card, CardList, CardType, Element},
    lab::{
        hosts::Hosts,
        lineup::Lineup,
        rounds::{Round, Stage},
    },
};

fn controls(hosts: &Hosts) -> Vec<Lineup> {
    (0..12).map(|number| hosts.control(Round { seed: 1, stage: Stage::Measure, number })).collect()
}

fn decks_for(name: &str, cards: &CardList) -> Vec<Lineup> {
    let card = cards.find(name).unwrap();
    controls(&Hosts::new(card, cards)).iter().map(|control| control.hosting(card)).collect()
}

/// In the deck that has fewest.
fn fewest(decks: &[Lineup], fits: impl Fn(&Card) -> bool) -> usize {
    decks.iter().map(|deck| deck.cards.iter().filter(|card| fits(card)).count()).min().unwrap()
}

/// Those of the first energies.
fn elements(decks: &[Lineup]) -> HashSet<Element> {
    decks.iter().map(|deck| deck.first_energy.element()).collect()
}

fn is_spirit(card: &Card) -> bool {
    card.tags.iter().any(|tag| tag == "霊")
}

#[test]
fn every_deck_is_legal_with_the_card_and_without() {
    let cards = cards();
    for card in cards.cards().iter().filter(|card| card.is_legal()) {
        for control in controls(&Hosts::new(card, &cards)).iter().take(4) {
            for deck in [control, &control.hosting(card)] {
                assert_eq!(cards.resolve(&list_of(deck)).err(), None, "{}", card.id);
            }
        }
    }
}

#[test]
fn a_card_gets_many_decks_of_its_element_and_a_fene_card_those_of_every_element() {
    let (cards, count) = (cards(), |decks: Vec<Lineup>| {
        decks.iter().map(list_of).map(|list| format!("{list:?}")).collect::<HashSet<_>>().len()
    });
    let fire = decks_for("absurd", &cards);
    assert_eq!(elements(&fire), [Element::Fire].into());
    assert_eq!(fewest(&fire, |card| card.element() == Element::Fire), 40);
    assert_eq!(count(fire), 12);
    let cat = decks_for("Glass Cat", &cards);
    assert_eq!(cat.iter().map(|deck| deck.cards[39].element()).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn a_copy_of_a_shipped_card_gets_that_cards_decks() {
    let cards = cards();
    let [copy, original] = ["copy", "Lava Boxer"].map(|name| controls(&Hosts::new(cards.find(name).unwrap(), &cards)));
    assert_eq!(copy, original);
}

#[test]
fn a_fene_card_goes_to_the_element_that_has_the_tag_it_helps() {
    let decks = decks_for("tamer", &cards());
    assert_eq!(fewest(&decks, |card| [Element::Dark, Element::Fene].contains(&card.element())), 40);
    assert!(fewest(&decks, is_spirit) >= 9);
}

#[test]
fn a_card_that_needs_another_element_gets_it_with_a_first_energy_that_pays_for_both() {
    let decks = decks_for("medium", &cards());
    assert_eq!(elements(&decks), [Element::Fene].into());
    assert!(fewest(&decks, is_spirit) >= 9);
}

#[test]
fn a_card_is_not_given_what_it_destroys() {
    assert_eq!(fewest(&decks_for("exorcist", &cards()), |card| !is_spirit(card)), 40);
}

#[test]
fn other_new_cards_join_a_deck_only_where_the_card_needs_them() {
    let cards = cards();
    let partners = |name| Hosts::new(cards.find(name).unwrap(), &cards).partners();
    for name in ["beekeeper", "queen"] {
        assert_eq!(fewest(&decks_for(name, &cards), |card| card.id == "bee"), 3);
        assert_eq!(partners(name), [cards.find("bee").unwrap().clone()]);
    }
    assert_eq!(fewest(&decks_for("bee", &cards), |card| card.id.starts_with("CH")), 37);
    assert_eq!(partners("bee"), []);
}

#[test]
fn a_fene_card_gets_fene_energy_since_no_other_pays_for_it() {
    let [cheap, dear] = ["Glass Cat", "Comet Rider"].map(|name| decks_for(name, &cards()));
    assert_eq!([elements(&cheap), elements(&dear)], [[Element::Fene].into(), [Element::Fene].into()]);
    assert_eq!([cheap, dear].map(|decks| fewest(&decks, |card| card.element() == Element::Fene)), [3, 21]);
}

#[test]
fn a_dear_card_gets_more_energy() {
    let decks = decks_for("Mountainback Tortoise", &cards());
    assert!(fewest(&decks, |card| card.card_type == CardType::Tactics && card.energy() >= 2) >= 12);
}
