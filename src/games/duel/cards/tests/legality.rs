use super::{cards, entry, fire};
use crate::games::duel::cards::{Card, CardList, Deck, DeckEntry, DeckList, Reason};

fn reasons(list: &DeckList) -> Vec<(Reason, String, u32)> {
    let problems = cards().resolve(list).err().unwrap_or_default();
    problems.into_iter().map(|problem| (problem.reason, problem.card, problem.count)).collect()
}

fn with(extra: &[DeckEntry]) -> DeckList {
    DeckList { cards: [&fire().cards, extra].concat(), ..fire() }
}

/// So many different cards, one copy each.
fn singles(total: usize) -> Result<Deck, Vec<Reason>> {
    let mut cards = CardList::shipped().cards().to_vec();
    cards.extend((0..total).map(|id| Card { id: id.to_string(), ..Card::default() }.into()));
    let list = DeckList { cards: (0..total).map(|id| entry(&id.to_string(), 1)).collect(), ..fire() };
    CardList::new(cards).resolve(&list).map_err(|problems| problems.iter().map(|problem| problem.reason).collect())
}

#[test]
fn a_deck_has_from_40_to_200_cards() {
    assert_eq!(singles(39), Err(vec![Reason::TooFewCards]));
    assert_eq!((singles(40).unwrap().cards.len(), singles(200).unwrap().cards.len()), (40, 200));
    assert_eq!(singles(201), Err(vec![Reason::TooManyCards]));
}

#[test]
fn a_name_means_the_first_printing_and_reprints_count_together() {
    let deck = cards().resolve(&with(&[entry("unit", 2), entry("T9", 1)])).unwrap();
    let added: Vec<_> = deck.cards.iter().rev().take(2).map(|(card, count)| (card.id.as_str(), *count)).collect();
    assert_eq!(added, [("T9", 1), ("T3", 2)]);
    assert_eq!(reasons(&with(&[entry("Unit", 2), entry("T9", 2)])), [(Reason::TooManyCopies, "Unit".into(), 4)]);
}

#[test]
fn counts_cannot_wrap_around_to_a_legal_number() {
    assert_eq!(reasons(&with(&[entry("Unit", 257)]))[0], (Reason::TooManyCopies, "Unit".into(), 257));
    assert_eq!(reasons(&with(&[entry("Unit", u32::MAX), entry("T3", 2)]))[0].2, u32::MAX);
}

#[test]
fn there_is_exactly_one_first_energy_beside_the_cards_with_at_most_ten_energy() {
    let led_by = |name: &str| reasons(&DeckList { first_energy: name.to_owned(), ..fire() });
    assert_eq!(led_by(""), [(Reason::NoFirstEnergy, String::new(), 0)]);
    assert_eq!(led_by("Unit"), [(Reason::NotAFirstEnergy, "Unit".into(), 0)]);
    assert_eq!(led_by("Energy 11"), [(Reason::FirstEnergyTooHigh, "Energy 11".into(), 11)]);
    assert_eq!(reasons(&with(&[entry("白紙の星図", 1)])), [(Reason::FirstEnergyAmongCards, "白紙の星図".into(), 0)]);
}

#[test]
fn an_unknown_card_is_one_problem_with_the_nearest_names_in_the_language_typed() {
    for (typed, meant) in
        [("竜の雌", "竜の雛"), ("Dragon Hatchlnig", "Dragon Hatchling"), ("火の粉ネズミ", "火の粉ねずみ")]
    {
        let mut list = fire();
        list.cards[0].name = typed.to_owned();
        let problems = cards().resolve(&list).unwrap_err();
        assert_eq!((problems.len(), problems[0].reason), (1, Reason::UnknownCard));
        assert_eq!(problems[0].suggestions, [meant]);
    }
    assert_eq!(cards().suggestions("qqqqqq"), [""; 0]);
}

#[test]
fn respelling_merges_known_cards_and_keeps_unknown_ones() {
    let typed = [entry("ＵＮＩＴ", 1), entry("?", 2), entry("T3", 1), entry("t9", 1), entry("T10", 1), entry("T1", 0)];
    let list = cards().respell(&DeckList { cards: typed.into(), first_energy: "blank star chart".into() });
    assert_eq!(list.cards, [entry("Unit", 2), entry("?", 2), entry("T9", 1), entry("T10", 1)]);
    assert_eq!(list.first_energy, "白紙の星図");
}

#[test]
fn a_list_has_at_most_500_entries_and_200_characters_a_name() {
    let fits =
        |entries, length| DeckList { cards: vec![entry(&"森".repeat(length), 1); entries], ..fire() }.check_size();
    assert_eq!([fits(500, 200), fits(501, 1), fits(1, 201)].map(|fits| fits.is_ok()), [true, false, false]);
    assert!(DeckList { first_energy: "a".repeat(201), ..fire() }.check_size().is_err());
}
