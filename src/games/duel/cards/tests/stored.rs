//! Stored games hold these bytes, and name them by their digests. Both were taken from the first release.

use std::{collections::HashSet, mem::discriminant};

use sha2::{Digest, Sha256};

use super::read;
use crate::games::duel::cards::{
    CardList, CardType, Deck,
    ability::{Ability, parse},
};

/// It has every key and every word that the first release stored.
const EVERY_VERB: &str = include_str!("stored_every_verb.json");

fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

#[test]
fn the_starters_keep_their_released_digests() {
    let released = [
        "25c6411b97f54777f5c50260bf6a46cf117579ef4525150c156f6c1e66facd16",
        "1c0c752b42ae5716f7e01b0493d06eca19738acd9193e1aa494d25b5012269bb",
        "0102edc8a2b89e275eadc20a6801f0d74da49b8371844ef791dbffe113b07503",
        "9f611dba90df4b10620dd585f7a16c07fb3af0825d3f974155b40baa24aa1110",
    ];
    let digests: Vec<_> =
        CardList::shipped().starters().iter().map(|starter| digest(&starter.deck.to_json())).collect();
    assert_eq!(digests, released);
}

#[test]
fn a_deck_with_every_verb_keeps_its_released_bytes_and_meaning() {
    assert_eq!(digest(EVERY_VERB), "7e915f644143660a65393ca81c88e4e09b94dc3cb1d31da920e63606a90b6ca4");
    let deck = Deck::from_json(EVERY_VERB).unwrap();
    assert_eq!(deck.to_json(), EVERY_VERB);

    let cards: Vec<_> = deck.cards.iter().map(|(card, _)| card).chain([&deck.first_energy]).collect();
    let effects = cards.iter().flat_map(|card| &card.abilities).flat_map(Ability::steps);
    assert_eq!(effects.map(discriminant).collect::<HashSet<_>>().len(), 14);
    // The first release stored each card as a card file has it.
    for card in cards {
        assert!(EVERY_VERB.contains(&card.to_json()), "{}", card.id);
        assert_eq!(read(card.to_json()), Ok(vec![card.clone()]));
    }
}

#[test]
fn a_stored_deck_opens_though_nobody_could_bring_it_today() {
    let nine_copies = EVERY_VERB.replacen(r#"{"count":3,"card""#, r#"{"count":9,"card""#, 1);
    assert_eq!(Deck::from_json(&nine_copies).unwrap().cards[0].1, 9);
}

#[test]
fn the_words_that_came_later_keep_their_stored_spelling() {
    let first = r#"{"when":"summoned","optional":true,"do":[{"draw":1,"side":"own"},{"draw":10,"side":"opponent"}]}"#;
    assert!(EVERY_VERB.contains(first));
    for ability in [
        r#"{"when":"guard","cost":[{"pay":2},{"mill":1,"side":"own"}],"do":[{"grant":"unguardable","target":"foe"}]}"#,
        r#"{"when":"destroyed","one_of":[[{"return":"this"}],[{"heal":1}]]}"#,
        r#"{"when":"other_summoned","card":{"name":"a","skill":"b"},"do":[{"power":1,"until":"leaves","target":"that"}]}"#,
        r#"{"when":"turn_start","if":{"and":[{"at_least":1},{"spun":true,"at_most":2}]},"do":[{"heal":1}]}"#,
        r#"{"when":"turn_end","if":{"or":[{"at_least":1},{"zone":"x","at_least":1}]},"do":[{"heal":1}]}"#,
        r#"{"when":"always","if":{"or":[{"tag":"a"},{"tag":"b"}],"at_least":1},"do":[{"power":1,"target":"this"}]}"#,
        r#"{"when":"opponent_turn","do":[{"power":1,"target":"this","for_each":{"and":[{"tag":"a"},{"tag":"b"}]}}]}"#,
        r#"{"when":"in_hand","do":[{"discount":1,"for_each":{"zone":"x"}}]}"#,
    ] {
        let stored = EVERY_VERB.replacen(first, ability, 1);
        let deck = Deck::from_json(&stored).unwrap();
        assert_eq!(deck.to_json(), stored);
        assert!(deck.cards.iter().any(|(card, _)| card.abilities == parse(CardType::Fighter, ability)), "{ability}");
    }
}

#[test]
fn a_stored_deck_that_the_rules_could_not_play_is_refused() {
    let (count, draw) = (r#""count":3,"card""#, r#"{"draw":1,"side":"own"}"#);
    for (from, to, complaint) in [
        (r#""version":1"#, r#""version":2,"new":0"#, "format 2"),
        (count, r#""count":0,"card""#, "cannot be 0"),
        (count, r#""count":162,"card""#, "this has 201"),
        (count, r#""count":258,"card""#, "258"),
        (r#""id":"draw""#, r#""id":"E""#, "twice"),
        (r#""id":"draw""#, &format!(r#""id":"{}""#, "a".repeat(201)), "too long"),
        (r#""id":"draw""#, &format!(r#""{}":0"#, r"\u001b".repeat(9000)), "unknown field"),
        (r#""card_type":"fighter""#, r#""card_type":"first_energy""#, "its place"),
        (r#""card_type":"first_energy""#, r#""card_type":"fighter""#, "its place"),
        (r#""energy":2"#, r#""energy":11"#, "energy is too high"),
        (r#""energy":0"#, r#""energy":4294967295"#, "energy is too high"),
        (r#""power":1000000"#, r#""power":1000001"#, "power is too high"),
        (r#""power":-1000"#, r#""power":-2147483648"#, "power is out of range"),
        (r#""flip":2"#, r#""flip":99"#, "count is out of range"),
        (r#"{"flip":2}"#, draw, "cannot be paid"),
        (r#"{"flip":2}"#, r#"{"flip":2},{"flip":2}"#, "cannot be paid"),
        (r#""when":"summoned""#, r#""when":"x_skill""#, "does not suit its type"),
        (r#""when":"summoned""#, r#""when":"own_turn""#, "throughout a turn"),
        (draw, &[draw; 7].join(","), "more than 6"),
        (draw, r#"{"draw":1}"#, "lacks a key"),
        (draw, r#"{"draw":1,"side":"any"}"#, "both sides"),
        (draw, r#"{"flip":1}"#, "only be costs"),
        (draw, r#"{"pay":1}"#, "only be costs"),
        (draw, r#"{"discount":1}"#, "only there"),
        (draw, r#"{"spin":"that"}"#, "not summoned"),
        (draw, r#"{"draw":1,"side":"own","for_each":{}}"#, "never stored there"),
        (draw, r#"{"spin":{"or":[{"zone":"deck"},{}],"count":1}}"#, "a whole one"),
        (draw, r#"{"spin":{"or":[{"or":[{}]},{}],"count":1}}"#, "cannot read"),
        (r#""when":"summoned""#, r#""when":"other_summoned""#, "named amiss"),
        (r#""when":"summoned""#, r#""when":"summoned","one_of":[[],[]]"#, "never stored there"),
        (draw, r#"{"destroy":"foe"}"#, "outside a battle"),
        (draw, r#"{"power":1,"until":"battle","target":"this"}"#, "where there is none"),
        (draw, r#"{"destroy":{"zone":"deck","count":"all"}}"#, "out of reach"),
        (draw, r#"{"search":{"side":"opponent","count":1}}"#, "wrong place"),
    ] {
        let error = Deck::from_json(&EVERY_VERB.replacen(from, to, 1)).unwrap_err();
        assert!(error.contains(complaint), "{complaint}: {error}");
        assert!(error.len() < 2000 && !error.contains(char::is_control), "{complaint}");
    }

    let mut short = Deck::from_json(EVERY_VERB).unwrap();
    short.cards.pop();
    assert!(Deck::from_json(&short.to_json()).unwrap_err().contains("this has 39"));
}
