use super::{Counter, cards, named};
use crate::games::duel::{
    cards::CardList,
    lab::{Lab, Outlier, Price},
};

#[test]
fn the_absurd_card_comes_first_the_useless_one_last_and_a_copy_scores_as_its_original() {
    let (cards, counter) = (cards(), Counter::default());
    let chosen = named(&cards, &["useless", "copy", "absurd", "Lava Boxer", "idle"]);
    let pricing = counter.lab(800).price(&cards, &chosen).unwrap();
    let of = |id: &str| pricing.prices.iter().find(|price| price.card.id == id).unwrap();
    let [absurd, .., useless] = &pricing.prices[..] else { panic!() };
    assert_eq!([&absurd.card.id, &useless.card.id], ["absurd", "useless"]);

    assert_eq!(pricing.shipped.outlier(absurd.change), Some(Outlier::Strong));
    assert!(absurd.abilities.unwrap().low > 0.05, "{absurd:?}");
    assert!(absurd.played <= absurd.drawn && absurd.played > Some(0.4), "{absurd:?}");
    assert!(useless.change.high < 0.0 && useless.drawn > Some(0.5), "{useless:?}");
    assert_eq!((useless.played, useless.abilities), (Some(0.0), None));

    let (copy, original) = (of("copy"), of("CH1-F06"));
    assert!((copy.change.change - original.change.change).abs() < 0.005, "{copy:?} {original:?}");
    assert_eq!([copy, original].map(|price| pricing.shipped.outlier(price.change)), [None, None]);

    // On the same deals, an ability that never works changes no game.
    assert_eq!((of("idle").abilities.unwrap().change, of("idle").lacks_partner), (0.0, true));
    assert!(!absurd.lacks_partner);

    assert!(pricing.shipped.mean.abs() < 0.03, "{:?}", pricing.shipped);
    let (expected, played) = counter.expected_and_played();
    assert_eq!(expected, played);
}

#[test]
fn every_shipped_card_is_played_in_its_decks() {
    let (cards, counter) = (CardList::shipped(), Counter::default());
    let prices = counter.lab(48).price(&cards, cards.cards()).unwrap().prices;
    let unplayed: Vec<_> =
        prices.iter().filter(|price| price.played == Some(0.0)).map(|price| &price.card.id).collect();
    // `greedy` sees no gain in these, though it can pay for them.
    assert!(unplayed.iter().all(|id| ["CH1-E09", "CH1-E10", "CH1-E11"].contains(&id.as_str())), "{unplayed:?}");
}

#[test]
fn the_shortest_run_is_short_and_has_a_range_all_the_same() {
    let (cards, counter) = (cards(), Counter::default());
    let pricing = counter.lab(1).price(&cards, &named(&cards, &["copy"])).unwrap();
    assert!(pricing.shipped.low < pricing.shipped.high, "{:?}", pricing.shipped);
    assert_eq!(pricing.shipped.outlier(pricing.prices[0].change), None);
    assert!(counter.expected_and_played().1 < 200);
}

#[test]
fn a_first_energy_takes_the_place_of_the_usual_one_unless_no_deck_may_use_it() {
    let (cards, counter) = (cards(), Counter::default());
    let pricing = counter.lab(80).price(&cards, &named(&cards, &["CH1-A00", "flood", "spring"])).unwrap();
    let [spring, usual] = &pricing.prices[..] else { panic!() };
    assert!(spring.card.id == "spring" && spring.change.low > 0.0, "{spring:?}");
    assert_eq!((usual.change.change, usual.drawn, usual.played), (0.0, None, None));
    assert_eq!(pricing.illegal, named(&cards, &["flood"]));
}

#[test]
fn a_price_depends_on_the_seed_and_not_on_the_threads_or_on_what_else_is_priced() {
    let (cards, counter) = (cards(), Counter::default());
    let price = |seed, threads: usize, names: &[&str]| {
        let lab = Lab { seed, threads: threads.try_into().unwrap(), ..counter.lab(40) };
        lab.price(&cards, &named(&cards, names)).unwrap()
    };
    let alone = price(1, 1, &["tamer"]);
    let among = price(1, 5, &["absurd", "tamer"]);
    let tamer: Vec<Price> = among.prices.iter().filter(|price| price.card.id == "tamer").cloned().collect();
    assert_eq!(alone.prices, tamer);
    assert_eq!(alone.shipped, among.shipped);
    assert_ne!(alone.prices, price(2, 1, &["tamer"]).prices);
}
