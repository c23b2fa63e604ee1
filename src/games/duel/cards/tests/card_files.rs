use serde_json::{Value, json};

use super::{read, savings};
use crate::games::duel::cards::{
    CardList, CardType, Element, Finding, Review,
    ability::{Effect, Filter, Side, Target, Zone},
};

const ONE: &str =
    r#"{"id": "M1", "picures_path": "m.png", "card_type": "ファイター", "name": "森の番人", "power": 1500}"#;

fn places(findings: &[Finding]) -> Vec<(u32, &str)> {
    findings.iter().map(|finding| (finding.line, finding.field.as_str())).collect()
}

fn saved(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

/// `data/check_schema.py` holds the JSON Schema to the same cases.
#[test]
fn each_case_is_accepted_or_refused_at_its_field() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("card_cases.json")).unwrap();
    for case in cases {
        let mut card = json!({"id": "M1", "pictures_path": "m.png", "card_type": "fighter"});
        card.as_object_mut().unwrap().extend(case["card"].as_object().unwrap().clone());
        match read(json!([card]).to_string()) {
            Ok(cards) => {
                assert_eq!(case["wrong"], Value::Null, "{case} was accepted");
                assert_eq!(read(cards[0].to_json()), Ok(cards), "{case} does not read back");
            }
            Err(mistakes) => assert_eq!(places(&mistakes), [(1, case["wrong"].as_str().unwrap_or("?"))], "{case}"),
        }
    }
}

#[test]
fn a_file_is_an_array_or_an_object_that_holds_one_in_any_encoding() {
    let cards = read(format!("[{ONE}]")).unwrap();
    assert_eq!(
        (cards[0].pictures_path.as_str(), cards[0].name.as_str(), cards[0].power),
        ("m.png", "森の番人", Some(1500))
    );
    for file in [format!("{{\"packs\": [\"a\"],\n\"card_list\": [{ONE},], // mine\n}}"), ONE.to_owned()] {
        assert_eq!(read(&file).as_ref(), Ok(&cards));
        for (saving, bytes) in savings(&file) {
            assert_eq!(read(bytes).as_ref(), Ok(&cards), "{saving}");
        }
    }
    for file in ["3", "{\"a\": 1}", &format!("{{\"a\": [{ONE}], \"b\": [{ONE}]}}"), "[", &"[".repeat(100_000)] {
        assert_eq!(places(&read(file).unwrap_err()), [(0, "")]);
    }
}

#[test]
fn values_are_read_as_a_spreadsheet_writes_them() {
    let card = r#"{"id": 7, "pictures_path": "", "card_type": "First Energy", "element": "fire", "name": " a ",
        "energy": "２", "power": "1,500", "rarity": 3.0, "required_energy": "", "class": null, "tags": "竜", "skills": [""]}"#;
    let card = &read(card).unwrap()[0];
    assert_eq!(
        (&*card.id, &*card.name, card.card_type, card.element),
        ("7", "a", CardType::FirstEnergy, Some(Element::Fire))
    );
    assert_eq!([card.energy, card.power, card.rarity, card.required_energy], [Some(2), Some(1500), Some(3), None]);
    assert_eq!((&card.tags[..], card.skills.len()), (&["竜".to_owned()][..], 0));
}

#[test]
fn a_side_defaults_to_what_its_place_suggests() {
    let card = r#"{"id": "M", "pictures_path": "", "card_type": "fighter", "abilities": [{"when": "main", "if": {},
        "cost": [{"damage": 1}, {"spin": {}}], "do": [{"damage": 1}, {"spin": {}}, {"draw": 1}, {"search": 2}]}]}"#;
    let ability = &read(card).unwrap()[0].abilities[0];
    let filter = |side, zone| Filter { side, zone, ..Filter::default() };
    let spin = |side| Effect::Spin(Target::Chosen { count: 1, filter: filter(side, Zone::F) });
    let condition = ability.condition.as_ref().unwrap();
    assert_eq!(
        (&condition.tallies[0].filter, condition.tallies[0].count.at_least),
        (&filter(Side::Own, Zone::F), Some(1))
    );
    assert_eq!(ability.cost, [Effect::Damage { side: Side::Own, count: 1 }, spin(Side::Own)]);
    assert_eq!(ability.effects[..2], [Effect::Damage { side: Side::Opponent, count: 1 }, spin(Side::Any)]);
    let search = Effect::Search { count: 2, filter: filter(Side::Own, Zone::Deck) };
    assert_eq!(ability.effects[2..], [Effect::Draw { side: Side::Own, count: 1 }, search]);
}

#[test]
fn every_mistake_is_reported_at_once_with_file_card_and_field() {
    let file = saved(
        r#"[{"id": "CH1-N01", "pictures_path": "", "card_type": "fighter", "name": "写し"},
        {"id": "M2", "card_type": "figther", "power": -5, "energy": 1, "energy": 2,
         "abilities": [{"when": "sumoned", "do": [{"drwa": 1},
                                                  {"draw": 0, "side": "both"}]}]},
        7]"#,
    );
    let error = CardList::with_files(&[file.path().into(), "no-such.json".into()]).unwrap_err();
    let fields = [(1, "id"), (2, "card_type"), (2, "energy"), (2, "power"), (3, "abilities[0].when")];
    let effects = [(3, "abilities[0].do[0]"), (4, "abilities[0].do[1].side"), (4, "abilities[0].do[1].draw")];
    assert_eq!(places(&error.0), [&fields[..], &effects, &[(5, ""), (0, "")]].concat());
    let expected =
        format!(r#"{}:2: card "M2": card_type cannot be "figther"; did you mean "fighter"?"#, file.path().display());
    assert!(error.to_string().contains(&expected), "{error}");
}

#[test]
fn added_cards_follow_the_shipped_ones_and_change_the_digest() {
    let file = saved(&ONE.replace("\"power\"", "\"rising_from\": \"young stag\", \"power\""));
    let (shipped, list) = (CardList::shipped(), CardList::with_files(&[file.path().into()]).unwrap());
    assert_eq!(list.cards().split_last().unwrap().1, shipped.cards());
    assert_eq!(list.by_id("M1").unwrap().rising_from, "若角の鹿");
    assert_eq!((list.by_id("m1"), list.starters().len()), (None, 4));
    assert_ne!(list.digest(), shipped.digest());
    assert_eq!(CardList::new(shipped.cards().to_vec()).digest(), shipped.digest());
}

#[test]
fn a_review_warns_of_a_keyword_among_the_skills_a_free_tactics_card_and_a_name_that_no_card_has() {
    let file = saved(
        r#"[{"id": "M1", "card_type": "fighter", "skills": "Haste"},
        {"id": "M2", "card_type": "tactics", "energy": 3},
        {"id": "M3", "card_type": "fighter", "abilities": {"when": "main", "do": {"search": {"or": [{"name": "Lava Boxer"}, {"name": "Nobody"}]}}}}]"#,
    );
    let warned = [(1, "skills"), (2, "required_energy"), (3, "abilities")];
    assert_eq!(places(&Review::of(&[file.path().into()], false).warnings), warned);
}

#[test]
fn a_review_lists_unenforced_text_and_what_was_hardly_meant() {
    let file = saved(
        r#"[{"id": "M1", "pictures_path": "", "card_type": "fighter", "effects": "Draw.", "abilites": [], "artist": "Aoi"},
        {"id": "M2", "pictures_path": "", "card_type": "fighter", "name": "竜の雛", "rising_from": "Nobody"},
        {"id": "M3", "pictures_path": "", "card_type": "tactics", "abilities": {"when": "activated", "do": {"search": {"tag": "龍"}}}},
        {"id": "M4", "pictures_path": "", "card_type": "tactics", "effects": "Draw.", "abilities": [{"when": "activated"}]},
        {"id": "M5", "pictures_path": "", "card_type": "tactics", "effects": "Draw.", "abilities": [{"do": [{"draw": 1}]}]}]"#,
    );
    let review = Review::of(&[file.path().into()], false);
    assert_eq!(places(&review.mistakes), [(4, "abilities[0].do"), (5, "abilities[0].when")]);
    assert_eq!(places(&review.unenforced), [(1, "effects")]);
    let warned = [(1, "\"abilites\""), (2, "name"), (2, "rising_from"), (3, "abilities")];
    assert_eq!(places(&review.warnings), warned);
}
