use std::sync::Arc;

use super::{read, savings};
use crate::games::duel::cards::{Card, CardList, Deck, Finding, card_file::CardFiles, cards_to_csv};

const CARDS: &str = r#"[
    {"id": "M1", "card_type": "fighter", "name": "森の番人", "element": "NATURE", "energy": 2, "power": 1500,
     "skills": ["guard", "flying"], "effects": "一行目\n二行目", "abilities": [{"when": "summoned", "do": [{"draw": 1}]}]},
    {"id": "M2", "card_type": "tactics", "name": "雨ごい", "required_energy": 3, "tags": ["天気", "水"]}]"#;

const ROWS: &str = r#"M1,Fighter,森の番人,Nature,2,"1,500","guard, flying",,"一行目
二行目","{""when"": ""summoned"", ""do"": [{""draw"": 1}]}"
,,,,,,,,,

M2,タクティクス, 雨ごい ,,3,-,,天気、水,,
"#;

fn warnings(file: impl AsRef<[u8]>) -> Vec<String> {
    let mut files = CardFiles::default();
    files.read("set.csv", file.as_ref());
    CardList::from_files(files).unwrap().warnings().collect()
}

#[test]
fn a_sheet_gives_the_same_cards_as_json_under_any_header_separator_and_encoding() {
    let cards = read(CARDS);
    for header in [
        "id,card_type,name,element,cost,power,skills,tags,effects,abilities",
        "My set\n,,\n ID ,Card Type,CARD NAME,Element,Cost,Power,Skills,Tags,Text,Abilities (JSON)",
        "自作カード,,,\nカード番号,種類,カード名,属性,コスト,パワー,スキル,タグ,効果,能力",
        "id,\"Card\nType\",name,element,cost,power,skills,tags,effects,abilities",
    ] {
        let sheet = format!("{header}\n{ROWS}");
        for (saving, file) in savings(&sheet) {
            assert_eq!(read(file), cards, "{saving}: {header}");
        }
        for separator in [b';', b'\t'] {
            let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
            let rows = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(sheet.as_bytes());
            rows.into_records().for_each(|row| writer.write_record(&row.unwrap()).unwrap());
            assert_eq!(read(writer.into_inner().unwrap()), cards, "{header}");
        }
    }
}

#[test]
fn a_mistake_names_the_row_and_column_as_a_spreadsheet_shows_them() {
    let sheet = "My set\n\nid,type,effects,power,abilities\nM1,fighter,\"a\nb\",1.500,\nM2,figther,,#REF!,\n\
        M1,fighter,,,\"{when: 'summoned',\ndo: {drwa: 1}}\"\nM4,fighter,,,{when\nM5,fighter,a, b,1000,[]\n,fighter,,1,";
    let mistakes = read(sheet).unwrap_err();
    let place = |mistake: &Finding| format!("{}{}", mistake.column.as_ref().unwrap(), mistake.line);
    assert_eq!(mistakes.iter().map(place).collect::<Vec<_>>(), ["D4", "D5", "B5", "A6", "E6", "E7", "F8", "A9"]);
    let expected = r#"mine.json, row 5, column B: card "M2": card_type cannot be "figther"; did you mean "fighter"?"#;
    assert_eq!(mistakes[2].to_string(), expected);
}

#[test]
fn a_sheet_that_cannot_be_read_says_why() {
    for (sheet, why) in [
        ("name,power\nOwl,1000", "no column \"id\""),
        ("M1,fighter,Owl", "no header row"),
        ("id,type,name\nM1,fighter,\"Owl\nM2,fighter,Cat", "row 2, column C: a quote is opened"),
        ("id,type,power,Power\nM1,fighter,1,2", "given twice"),
        ("id,type,cost,energy\nM1,fighter,1,2", "energy differs from the cost"),
        ("id,type,abilities\nM1,fighter,{when: summoned}", "put words in quotes"),
        ("id,type,abilities\nM1,fighter,Draw a card.", "the column Effects"),
    ] {
        let mistake = read(sheet).unwrap_err()[0].to_string();
        assert!(mistake.contains(why), "{mistake}");
    }
}

#[test]
fn what_a_sheet_holds_beside_its_cards_is_passed_over_with_a_warning() {
    let warned = warnings("id,type,pwoer,notes\nFighters,,,\nM1,fighter,1000,new\nTotal,,1000,");
    assert!(warned[0].starts_with("set.csv, row 2: \"Fighters\" is alone"), "{warned:?}");
    assert!(warned[1].starts_with("set.csv, row 1, column C:") && warned[1].ends_with("did you mean \"power\"?"));
    assert_eq!(warned[2..], ["set.csv, row 4: a row of totals is passed over"]);
}

#[test]
fn a_cost_is_the_field_that_the_cards_type_has_for_it() {
    let sheet =
        "id;type;cost;energy;power\nA;fighter;2;2;1\u{a0}500\nB;tactics;3;1;\nC;first energy;4;;\nD;first energy;0;5;";
    let numbers: Vec<_> = read(sheet).unwrap().iter().map(|card| (card.cost(), card.energy(), card.power())).collect();
    assert_eq!(numbers, [(2, 2, 1500), (3, 1, 0), (0, 4, 0), (0, 5, 0)]);
}

#[test]
fn an_unlikely_encoding_is_warned_of() {
    let warned = warnings(encoding_rs::WINDOWS_1251.encode("id,type,name\nM1,fighter,Лесная сова").0);
    assert!(warned[0].contains("its encoding was taken for windows-1251"), "{warned:?}");
}

#[test]
fn a_written_sheet_reads_back_equal_and_has_no_formula() {
    let odd =
        ["=1+1", "+1", "-", "@a", "'=1", "'a", "＝1", "#N/A", "a,\"b\"\nc", "a;=1", "007", "[\"a\"]", "id", "a\r\nb"];
    let card = |(text, number): (&str, u32)| {
        let text = serde_json::Value::from(text);
        format!(
            r#"{{"id": "-{number}", "card_type": "fighter", "name": {text}, "effects": {text}, "tags": [{text}]}},"#
        )
    };
    let odd = read(format!("[{}]", odd.into_iter().zip(1..).map(card).collect::<String>())).unwrap();
    let cards = [CardList::shipped().cards(), &odd].concat();
    let sheet = cards_to_csv(&cards.iter().map(|card| &**card).collect::<Vec<_>>());
    for row in csv::Reader::from_reader(sheet.as_bytes()).records() {
        assert!(row.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@', '＝'])));
    }
    assert_eq!(read(sheet), Ok(cards));
}

fn with_skill(skill: &str) -> String {
    format!(r#"{{"id": "M1", "card_type": "fighter", "skills": "{skill}"}}"#)
}

#[test]
fn guard_is_read_in_any_width_and_a_slip_for_it_is_warned_of() {
    for skill in ["ｇｕａｒｄ", "ｶﾞｰﾄﾞ", " Guard "] {
        assert!(read(with_skill(skill)).unwrap()[0].can_guard(), "{skill}");
        assert_eq!(warnings(with_skill(skill)), [""; 0]);
    }
    for skill in ["gaurd", "guard, flying", "ガード、飛行", "がーど", "【ガード】"] {
        assert!(warnings(with_skill(skill))[0].contains("does not guard"), "{skill}");
    }
    assert_eq!(warnings(with_skill("flying")), [""; 0]);
}

#[test]
fn a_stored_card_keeps_the_skill_that_never_guarded() {
    let mut deck = Deck::clone(&CardList::shipped().starters()[0].deck);
    let skills = ["ｇｕａｒｄ", "ｶﾞｰﾄﾞ", "guard, flying"].map(str::to_owned).to_vec();
    deck.cards.push((Arc::new(Card { id: "M1".into(), skills, ..Card::default() }), 1));
    let opened = Deck::from_json(&deck.to_json()).unwrap();
    assert!(!opened.cards.last().unwrap().0.can_guard());
    assert_eq!(opened, deck);
}
