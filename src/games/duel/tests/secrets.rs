//! Who knows what, and what may be assumed of the rest.

use std::{collections::HashMap, sync::Arc};

use rand::SeedableRng;

use super::{random_cards, scene::*};
use crate::{
    engine::{Features, Game, Infer, NoEvents, Rng, Seed, Viewer},
    games::duel::{
        Duel, Marks, Phase, Prior,
        cards::{Card, CardList, ability::Zone::*},
        two_decks,
    },
};

fn spell(effect: &str) -> [Prop; 1] {
    [tactics("spell", 0, 0).able(&format!("{{when: 'activated', do: [{effect}]}}"))]
}

fn revealed(table: &TestDuel, seat: usize) -> Vec<String> {
    let side = &table.duel.view(Viewer::Spectator).sides[seat];
    side.revealed_hand.iter().map(|shown| shown.card.as_ref().unwrap().id.clone()).collect()
}

#[test]
fn hands_and_deck_lists_are_private_and_their_sizes_public() {
    let table = scene().own(Hand, [extra("held")]).begin();
    for viewer in [Viewer::Seat(1), Viewer::Spectator] {
        let side = &table.duel.view(viewer).sides[0];
        assert_eq!((side.hand.len(), side.unseen.len(), side.hand_count, side.deck_count), (0, 0, 1, 3));
    }
}

#[test]
fn an_x_card_from_the_deck_is_known_to_nobody_and_one_from_the_table_to_all() {
    let mut table = scene().own(F, vec![extra("wolf"); 2]).their(S, [tactics("coin", 1, 0)]).begin();
    table.act("wolf attacks first, wolf attacks coin");
    for viewer in [Viewer::Seat(0), Viewer::Seat(1), Viewer::Spectator] {
        let known: Vec<_> = table.duel.view(viewer).sides[1].x_zone.iter().map(|shown| shown.card.is_some()).collect();
        assert_eq!(known, [false, true]);
    }
    let unseen: Vec<_> = table.view(1).sides[1].unseen.iter().map(|(card, _)| card.id.clone()).collect();
    assert_eq!(unseen, ["last", "next", "top"]);
}

#[test]
fn a_search_is_asked_even_when_nothing_matches() {
    let mut table = scene().own(Hand, spell("{search: {type: 'tactics'}}")).begin();
    assert_eq!(table.act("play spell").legal(), "decline");
}

#[test]
fn a_search_reaches_the_unknown_x_cards_so_that_it_tells_nothing_of_them() {
    let x_zone = [extra("lost").marked(Marks::UNKNOWN), extra("known")];
    let mut table = scene().own(Hand, spell("{search: 1}")).own(X, x_zone).begin();
    assert_eq!(table.act("play spell").legal(), "choose last, choose lost, choose next, choose top, decline");
    table.act("choose lost");
    assert_eq!([Hand, X].map(|zone| table.zone(0, zone)), ["lost", "[?] [known]"]);
    assert_eq!(table.count(0, Deck), 2);
}

#[test]
fn a_discard_is_asked_even_of_a_hand_of_copies() {
    let scene = scene().own(Hand, spell("{discard: 1, side: 'opponent'}")).their(Hand, vec![extra("twin"); 2]);
    assert_eq!(scene.begin().act("play spell").asked(), (1, Phase::Choose));
}

#[test]
fn a_card_seen_going_to_the_hand_stays_known_until_any_copy_leaves() {
    let imp = || [fighter("imp", 0, 0)];
    let mut table = scene().own(Hand, spell("{return: {}}").into_iter().chain(imp())).own(F, imp()).begin();
    assert_eq!(revealed(table.act("play spell"), 0), ["imp"]);
    assert!(revealed(table.act("play imp"), 0).is_empty());
}

#[test]
fn features_show_the_hand_to_its_owner_alone() {
    let features = |power, seat| {
        let mut out = vec![0; Duel::FEATURE_COUNT];
        scene().own(Hand, [fighter("held", 3, power)]).begin().duel.features(seat, &mut out);
        out
    };
    assert_eq!(features(2500, 0)[24..32], [1, 5, 3, 3, 25, 0, 0, 0]);
    assert_eq!(features(2500, 1), features(9000, 1));
    assert_eq!((Duel::FEATURE_COUNT, Duel::ACTION_COUNT), (504, 235));
}

fn cards_of(duel: &Duel, seat: usize) -> impl Iterator<Item = &Arc<Card>> {
    duel.player(seat).pieces.iter().map(|piece| &duel.definition(piece).card)
}

#[test]
fn a_sampled_deck_has_at_most_three_of_a_name() {
    let mut rng = Rng::seed_from_u64(1);
    for _ in 0..30 {
        let (list, decks) = random_cards::list_and_decks(true, &mut rng);
        let mut duel = Duel::deal(&two_decks(decks.each_ref()), &Seed::from_rng(&mut rng), &mut NoEvents);
        for _ in 0..40 {
            let Some(seat) = duel.to_act().first() else { break };
            duel.apply(seat, duel.random_action(seat, &mut rng, &mut Vec::new()), &mut NoEvents);
        }
        let sample = Duel::sample(&Duel::belief(&duel.view(Viewer::Seat(0)), &Prior::new(&list)).unwrap(), &mut rng);
        let mut copies = HashMap::<_, u32>::new();
        cards_of(&sample, 1).for_each(|card| *copies.entry(&card.name).or_default() += 1);
        assert!(copies.values().all(|&copies| copies <= 3), "{copies:?}");
    }
}

#[test]
fn the_model_of_the_opponents_deck_sharpens_as_cards_appear() {
    let (list, mut rng) = (CardList::shipped(), Rng::seed_from_u64(1));
    let (deck, prior) = (&list.starters()[1].deck, Prior::new(&list));
    let mut table = TestDuel::dealt(deck, 1);
    let mut share_in_deck = |table: &TestDuel| {
        let belief = Duel::belief(&table.view(0), &prior).unwrap();
        let hits = |sample: Duel| {
            let hidden = sample.player(1).zone(Deck).iter().map(|piece| &sample.definition(piece).card);
            hidden.filter(|card| deck.cards.iter().any(|(listed, _)| listed == *card)).count()
        };
        (0..50).map(|_| hits(Duel::sample(&belief, &mut rng))).sum::<usize>() * 2 / table.count(1, Deck)
    };
    assert!(share_in_deck(&table) < 35);
    assert!(share_in_deck(table.act("keep, keep, paper, rock, go first")) > 55);
}
