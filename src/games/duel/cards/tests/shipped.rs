use std::collections::HashSet;

use crate::games::duel::cards::{CardList, CardType, Deck, Element, Review, card_file::fields};

const FILE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/cards.json"));

#[test]
fn there_are_eighty_cards_over_five_elements_with_every_field_in_use() {
    let list = CardList::shipped();
    assert!(list.cards().len() >= 80);
    assert_eq!(list.cards().iter().map(|card| card.element()).collect::<HashSet<_>>().len(), 5);
    for field in fields() {
        assert!(FILE.contains(&format!("\"{field}\":")), "no card has {field}");
    }
}

#[test]
fn every_verb_and_moment_is_used() {
    let verbs = "draw discard damage heal flip recover search power grant spin respin destroy return retreat";
    for verb in verbs.split(' ') {
        assert!(FILE.contains(&format!("{{\"{verb}\":")), "no card has the verb {verb}");
    }
    let list = CardList::shipped();
    let abilities = list.cards().iter().flat_map(|card| &card.abilities);
    assert_eq!(abilities.map(|ability| ability.when).collect::<HashSet<_>>().len(), 7);
}

#[test]
fn abilities_and_text_in_both_languages_go_together() {
    let list = CardList::shipped();
    for card in list.cards() {
        assert!(!card.name.is_ascii() && !card.name_en.is_empty(), "{}", card.id);
        assert_eq!(card.effects.is_empty(), card.abilities.is_empty(), "{}", card.id);
        assert_eq!(card.effects_en.is_empty(), card.abilities.is_empty(), "{}", card.id);
        assert_eq!(card.flavor_text_en.is_empty(), card.flavor_text.is_empty(), "{}", card.id);
        assert!(card.card_type == CardType::Fighter || !card.abilities.is_empty(), "{}", card.id);
    }
    let fighters: Vec<_> = list.cards().iter().filter(|card| card.card_type == CardType::Fighter).collect();
    let percent = 100 * fighters.iter().filter(|card| !card.abilities.is_empty()).count() / fighters.len();
    assert!((40..=60).contains(&percent), "{percent}% of the fighters have abilities");
}

/// A 1 is often a word, or left unsaid.
pub fn numbers(text: &str) -> HashSet<u32> {
    let runs = text.split(|character: char| !character.is_ascii_digit());
    runs.filter_map(|run| run.parse().ok()).filter(|&number| number > 1).collect()
}

/// Catches a card that was rebalanced without its text.
#[test]
fn the_text_states_the_numbers_of_the_abilities() {
    for card in CardList::shipped().cards() {
        let meant = numbers(&card.abilities_json().unwrap_or_default());
        assert_eq!((&numbers(&card.effects), &numbers(&card.effects_en)), (&meant, &meant), "{}", card.id);
    }
}

#[test]
fn the_shipped_file_draws_no_remark() {
    let review = Review::of(&[concat!(env!("CARGO_MANIFEST_DIR"), "/data/cards.json").into()], true);
    assert_eq!(review.cards, CardList::shipped().cards().len());
    assert_eq!([review.mistakes, review.warnings, review.unenforced], [[], [], []]);
}

#[test]
fn each_element_but_fene_has_a_starter_found_by_id_element_or_name() {
    let list = CardList::shipped();
    let elements: Vec<_> = list.starters().iter().map(|starter| starter.deck.first_energy.element()).collect();
    assert_eq!(elements, [Element::Nature, Element::Fire, Element::Aqua, Element::Dark]);
    for (starter, element) in list.starters().iter().zip(elements) {
        assert!(starter.deck.cards.iter().all(|(card, _)| card.element() == element), "{} cannot pay", starter.id);
        for name in [&starter.id, &element.word().to_lowercase(), &starter.name, &starter.name_en] {
            assert_eq!(list.starter(name).unwrap().id, starter.id);
        }
        assert_eq!(Deck::from_json(&starter.deck.to_json()).as_ref(), Ok(&*starter.deck));
    }
    assert!(list.starter("fene").is_none());
}
