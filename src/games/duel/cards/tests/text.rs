//! The text that is made from a card's abilities.

use std::collections::HashMap;

use rand::SeedableRng;

use super::shipped::numbers;
use crate::{
    engine::{Rng, words::Language},
    games::duel::{
        cards::{Card, CardType, ability},
        tests::random_cards,
    },
    wire::pb,
};

fn fighter(abilities: &str) -> Card {
    Card { abilities: ability::parse(CardType::Fighter, abilities), ..Card::default() }
}

#[test]
fn a_card_with_abilities_and_no_text_gets_its_text_from_them_in_both_languages() {
    for (ability, english, japanese) in [
        (
            "{when: 'destroyed', optional: true, do: [{draw: 2}, {discard: 1}]}",
            "When this fighter is destroyed, if you wish: draw 2 cards, then discard 1 card.",
            "【破壊時】望むなら、カードを2枚引く。その後、手札を1枚捨てる。",
        ),
        (
            "{when: 'other_summoned', card: {element: 'FIRE'}, do: {power: 500, until: 'leaves'}}",
            "When you summon another FIRE fighter: this fighter gets +500 power while in the F zone.",
            "【他の召喚時】自分がFIREのファイターを召喚したとき、Fゾーンにいる間、このファイターのパワー+500。",
        ),
        (
            "{when: 'always', do: {power: 500, target: {power: {at_most: 2000}, count: 'all'}}}",
            "Always: all fighters in both players’ F zones with printed power 2000 or less get +500 power.",
            "【常時】お互いのFゾーンの元々のパワー2000以下のファイターすべてのパワー+500。",
        ),
        (
            "{when: 'in_hand', if: {zone: 'x', at_least: 3}, do: {discount: 1}}",
            "In your hand, if there are 3 or more cards in your X zone: this card costs 1 less.",
            "【手札】自分のXゾーンのカードの数が3以上である場合、このカードのコストは1少なくなる。",
        ),
        (
            "{when: 'main', cost: {pay: 2}, one_of: [{mill: 2, side: 'opponent'}, {grant: 'unguardable'}]}",
            "Main, once a turn, pay 2 energy: choose one: (1) put the top 2 cards of your opponent’s deck into their \
             graveyard; (2) this fighter cannot be guarded this turn.",
            "【メイン】ターンに1回、エナジー2を支払う：次から1つ選ぶ。（1）相手のデッキの上から2枚を墓地に置く。\
             （2）このターン、このファイターの攻撃はガードされない。",
        ),
        (
            "{when: 'always', do: {power: 500, for_each: {other: true, or: [{tag: '竜'}, {skill: 'guard'}]}}}",
            "Always: this fighter gets +500 power for each other fighter in your F zone (fighters with the tag “竜” or \
             fighters with the skill guard).",
            "【常時】自分のFゾーンの他のファイター（タグ「竜」を持つファイター、またはスキル「ガード」を持つファイター）\
             1体につき、このファイターのパワー+500。",
        ),
    ] {
        let sent = pb::Card::from(&fighter(ability));
        assert_eq!((&*sent.effects_en, &*sent.effects, sent.unenforced), (english, japanese, false));
        assert_eq!(Card::try_from(sent).unwrap().effects, "");
    }
}

#[test]
fn a_designers_text_in_either_language_is_never_replaced() {
    let card = Card { effects: "1枚引く。".to_owned(), ..fighter("{when: 'summoned', do: {draw: 1}}") };
    let sent = pb::Card::from(&card);
    assert_eq!((&*sent.effects, &*sent.effects_en), ("1枚引く。", ""));
}

#[test]
fn the_text_of_any_ability_is_whole_and_states_its_numbers() {
    let (mut rng, mut english_of) = (Rng::seed_from_u64(1), HashMap::new());
    for list in (0..30).map(|_| random_cards::list_and_decks(true, &mut rng).0) {
        for card in list.cards().iter().filter(|card| !card.abilities.is_empty()) {
            let [english, japanese] = Language::ALL.map(|language| card.explain(language));
            let meant = numbers(&card.abilities_json().unwrap());
            for text in [&english, &japanese] {
                assert!(numbers(text).is_superset(&meant) && !text.contains(['{', '}']), "{text}");
                assert!([" ,", " .", " :", "()"].iter().all(|gap| !text.contains(gap)), "{text}");
                assert_eq!(text.lines().count(), card.abilities.len(), "{text}");
            }
            let same = english_of.entry(japanese).or_insert_with(|| (card.card_type, english.clone()));
            assert!(same.0 != card.card_type || same.1 == english, "one text for {english} and {}", same.1);
        }
    }
}
