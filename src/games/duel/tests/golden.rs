//! The decks of the golden transcript. Changing them changes it.

use std::sync::Arc;

use super::scene::{deck, fighter, first_energy, tactics};
use crate::games::duel::cards::{Deck, Element::Fire};

/// A game of plain cards, and two with every verb and moment.
pub fn decks() -> Vec<Arc<Deck>> {
    let (plain, fierce, sly) = (Arc::new(plain()), Arc::new(fierce()), Arc::new(sly()));
    vec![plain.clone(), plain, fierce.clone(), sly.clone(), sly, fierce]
}

fn plain() -> Deck {
    let fighters = (0..10).map(|number| {
        let card = fighter(&format!("fighter{number}"), number / 2, 500 * (number + 1)).of(Fire);
        if number % 3 == 0 { card.guard() } else { card }
    });
    deck(first_energy(2), fighters.chain((0..4).map(|number| tactics(&format!("tactics{number}"), number + 1, number))))
}

fn fierce() -> Deck {
    let cards = [
        fighter("cub", 1, 1000),
        fighter("pup", 1, 1500).guard(),
        fighter("lion", 3, 3000).rising_from("cub"),
        fighter("wolf", 2, 2500).rising_from("pup").able("{when: 'summoned', do: [{search: {type: 'fighter'}}]}"),
        fighter("fox", 2, 1500).able("{when: 'summoned', do: [{grant: 'haste'}]}"),
        fighter("boar", 2, 2000).able("{when: 'attack', do: [{power: 1000, until: 'battle'}]}"),
        fighter("chief", 2, 1000).able("{when: 'own_turn', do: [{power: 500, target: {side: 'own', count: 'all'}}]}"),
        fighter("shaman", 1, 500).able("{when: 'main', cost: [{spin: 'this'}], do: [{draw: 1}]}"),
        fighter("ox", 2, 2000).guard().able("{when: 'battle', optional: true, do: [{power: 1000}]}"),
        tactics("spark", 2, 1).able("{when: 'activated', do: [{damage: 1}]}"),
        tactics("fence", 2, 1).able("{when: 'activated', do: [{grant: 'guard', target: {side: 'own'}}]}"),
        tactics("blast", 1, 2).able("{when: 'activated', do: [{destroy: {power: {at_most: 2000}}}]}"),
        tactics("rally", 3, 2).able("{when: 'activated', do: [{respin: {side: 'own', zone: 's', count: 2}}]}"),
        tactics("track", 2, 0).able("{when: 'activated', do: [{search: {energy: {at_most: 2}, count: 2}}]}"),
    ];
    deck(first_energy(2).able("{when: 'x_skill', cost: [{flip: 2}], do: [{heal: 1}]}"), cards)
}

fn sly() -> Deck {
    let cards = [
        fighter("wisp", 0, 500).guard(),
        fighter("crab", 1, 1000).guard(),
        fighter("eel", 2, 2000),
        fighter("crow", 1, 1000).able("{when: 'summoned', do: [{discard: 1, side: 'opponent'}]}"),
        fighter("otter", 1, 1500).able("{when: 'summoned', do: [{draw: 2}, {discard: 1}]}"),
        fighter("adder", 2, 1000).guard().able("{when: 'battle', do: [{power: -1000, target: 'foe'}]}"),
        fighter("siren", 2, 1500).able("{when: 'attack', optional: true, do: [{spin: {side: 'opponent'}}]}"),
        fighter("mole", 2, 1500).able("{when: 'main', do: [{retreat: 'this'}]}"),
        fighter("ghoul", 2, 2000).able("{when: 'summoned', if: {zone: 'graveyard'}, do: [{recover: 1}]}"),
        tactics("wave", 2, 1).able("{when: 'activated', do: [{return: {}}]}"),
        tactics("pact", 2, 1).able("{when: 'activated', cost: [{damage: 1}], do: [{draw: 2}]}"),
        tactics("balm", 3, 2).able("{when: 'activated', do: [{heal: 1}]}"),
        tactics("curse", 2, 1).able("{when: 'activated', do: [{power: -1000, target: {count: 2}}]}"),
        tactics("flag", 1, 1).able("{when: 'own_turn', do: [{grant: 'haste', target: {side: 'own', count: 'all'}}]}"),
    ];
    deck(first_energy(2).able("{when: 'x_skill', cost: [{flip: 1}], do: [{recover: {type: 'fighter'}}]}"), cards)
}
