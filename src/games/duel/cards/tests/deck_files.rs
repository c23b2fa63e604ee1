use unicode_normalization::UnicodeNormalization;

use super::{assert_reads, cards, entry, fire, parsed, problems, savings, utf16, written};
use crate::games::duel::cards::{
    Card, CardList, DeckEntry, DeckFileError, DeckFormat, DeckList, NoteKind, ParsedDeck, Reason, export_deck,
    json::quote, parse_deck,
};

type Spell = fn(&str, u32) -> String;

fn awkward() -> DeckList {
    let names = ["3 Musketeers", "Unit 2", "Unit", "Note: Café x2", "X Blade", "#1 Fan", "７号機・ガンマ", "T9", "T10"];
    let extra = names.into_iter().zip([3, 2, 1].into_iter().cycle()).map(|(name, count)| entry(name, count));
    DeckList { cards: fire().cards.into_iter().chain(extra).collect(), ..fire() }
}

fn lines(list: &DeckList, spell: Spell) -> String {
    list.cards.iter().map(|entry| spell(&entry.name, entry.count) + "\n").collect()
}

/// The fire starter as `3 Name` lines, with its first energy on the last.
fn clean() -> String {
    lines(&fire(), |name, count| format!("{count} {name}")) + &fire().first_energy + "\n"
}

fn wide(text: &str) -> String {
    let widen = |character| match character {
        ' ' => '\u{3000}',
        '0'..='9' | 'x' => char::from_u32(u32::from(character) + 0xfee0).unwrap(),
        _ => character,
    };
    text.chars().map(widen).collect()
}

#[test]
fn every_way_to_write_a_count_gives_the_same_deck_whatever_the_names_hold() {
    let spellings: [Spell; 19] = [
        |name, count| format!("{count} {name}"),
        |name, count| format!("{count}x {name}"),
        |name, count| format!("{count} x {name}"),
        |name, count| format!("{count}×{name}"),
        |name, count| format!("x{count} {name}"),
        |name, count| format!("{count}枚 {name}"),
        |name, count| format!("\"{count}\" {name},"),
        |name, count| format!("{count}\t{name}\t\t"),
        |name, count| format!("\"{count}\",\"{name}\""),
        |name, count| format!("- {count} {name}  # a remark"),
        |name, count| format!("| {count} | {name} |"),
        |name, count| wide(&format!("{count} x {name} ")),
        |name, count| format!("{name} x{count}"),
        |name, count| format!("{name} ×{count}"),
        |name, count| format!("「{name}」×{count}"),
        |name, count| format!("・{name} {count}枚"),
        |name, count| format!("{name} ({count})"),
        |name, count| vec![name; count as usize].join("\n"),
        |name, count| format!("{count} {}", name.to_uppercase().nfd().collect::<String>()),
    ];
    for spell in spellings {
        assert_reads(format!("{}\n{}", awkward().first_energy, lines(&awkward(), spell)), &awkward());
    }
}

#[test]
fn a_count_may_stand_on_a_line_of_its_own() {
    let spellings: [Spell; 2] = [|name, count| format!("{name}\n×{count}"), |name, count| format!("{count}\n{name}")];
    for spell in spellings {
        assert_reads(lines(&fire(), spell) + &fire().first_energy, &fire());
    }
}

#[test]
fn a_spreadsheet_is_read_by_its_header_row() {
    let rows = lines(&awkward(), |name, count| format!(",5,\"{}\",2000,{count}.0,\"a, b\"", name.replace('"', "\"\"")));
    let sheet =
        format!("My list,,\n,Cost,Card Name,Power,Qty,Notes\n{rows},,{},,,\n,,Total,,58,", awkward().first_energy);
    assert_reads(&sheet, &awkward());
    assert_reads(sheet.replace(',', "\t"), &awkward());
    assert_eq!(
        problems("枚数;名前\n2;[Nobody]\n,;Unit")[..2],
        [(Reason::UnknownCard, "[Nobody]".into(), Some(2)), (Reason::BadCount, "Unit".into(), Some(3))]
    );
}

#[test]
fn one_card_on_two_lines_is_added_up() {
    let first = &fire().cards[0];
    let split = clean().replacen(&first.count.to_string(), "1", 1) + &format!("{} x{}", first.name, first.count - 1);
    assert_reads(split, &fire());
}

#[test]
fn every_encoding_gives_the_same_deck() {
    for text in [clean(), wide(&clean()), export_deck(&fire(), DeckFormat::Json, cards())] {
        savings(&text).into_iter().for_each(|(_, file)| assert_reads(file, &fire()));
    }
    let cards = cards();
    let english = |name: &str| &cards.find(name).unwrap().name_en;
    let text: String =
        fire().cards.iter().map(|entry| format!("{} ×{}\n", english(&entry.name), entry.count)).collect();
    for (encoding, title) in
        [(encoding_rs::WINDOWS_1252, "Aoi’s café deck"), (encoding_rs::SHIFT_JIS, "わたしのデッキ")]
    {
        assert_reads(encoding.encode(&format!("{title}\n{text}{}", english(&fire().first_energy))).0, &fire());
    }
}

#[test]
fn a_file_whose_few_signs_mislead_the_detector_is_refused_for_its_encoding() {
    let error = parse_deck(&encoding_rs::SHIFT_JIS.encode(&written("NAME ×COUNT")).0, cards()).unwrap_err();
    assert!(error.to_string().ends_with("save it as UTF-8"), "{error}");
}

#[test]
fn titles_headings_and_comments_are_passed_over() {
    let titles = [
        "My burn list",
        "Burn v2\nby Aoi\n2026-04-01",
        "40 card fire deck",
        "竜の雛デッキ",
        "デッキ名：竜の雛",
        "[Burn]",
    ];
    for title in titles {
        assert_reads(format!("{title}\n{}", clean()), &fire());
    }
    let headings = "Fighters|Fighters (28)|FIGHTERS: 28 cards|28 Fighters|Tactics x12|【タクティクス】12枚|■ 序盤|[Early game]|\
        Removal:|2-drops:|■ 2コスト|== Late ==|-----|**Finishers**|Total: 40|合計 ４０枚|First energy|First Energy (1)|ファーストエナジー：1枚|\
        Count,Name|# 3 竜の雛|// 3 竜の雛|※メモ|```|,,|\u{3000}";
    for heading in headings.split('|') {
        assert_reads(clean().replacen('\n', &format!("\n\n{heading}\n"), 3), &fire());
    }
}

#[test]
fn the_first_energy_is_recognised_by_its_type_or_a_label() {
    let cards = lines(&fire(), |name, count| format!("{count} {name}"));
    for before in ["", "1 ", "1x ", "First energy: ", "FE\t", "ファーストエナジー：", "[First Energy]\n", "Energy: "]
    {
        assert_reads(format!("{before}{}\n{cards}", fire().first_energy), &fire());
    }
    let two = format!("{}白紙の星図", clean());
    assert_eq!(
        problems(&two),
        [(Reason::FirstEnergyAmongCards, "白紙の星図".into(), Some(two.lines().count() as u32))]
    );
    assert_eq!(problems(format!("First energy\nNo Such\n{cards}")), [(Reason::UnknownCard, "No Such".into(), Some(2))]);
}

#[test]
fn json_as_people_type_it_gives_the_same_deck() {
    let (list, first_energy) = (fire(), quote(&fire().first_energy));
    let entries: [Spell; 6] = [
        |name, count| format!(r#"{{"name": "{name}", "count": "{count}"}},"#),
        |name, count| format!(r#"{{"count": {}, "name": " {name} "}}，"#, wide(&count.to_string())),
        |name, count| format!("{{name: '{name}', Count: {count}.0, /* why */ foil: true}}, // a remark"),
        |name, count| format!("{{“name”: “{name}”, “qty”: {count}}}, null,"),
        |name, count| format!(r#"{{"name": "{name}"}},"#).repeat(count as usize),
        |name, count| format!(r#""{name}","#).repeat(count as usize),
    ];
    for spell in entries {
        let deck = lines(&list, spell);
        for value in [first_energy.clone(), format!("{{name: {first_energy}}}"), format!("[{first_energy},]")] {
            assert_reads(
                format!("# mine\n{{\"title\": \"x\", \"deck\": [{deck}], \"first_energy\": {value},}}"),
                &list,
            );
        }
        assert_reads(format!("[{deck} {first_energy}]"), &list);
    }
    let counts = lines(&list, |name, count| format!("\"{name}\": {count},"));
    assert_reads(format!("{{\"cards\": {{{counts}}}, \"firstEnergy\": {first_energy}}}"), &list);
}

#[test]
fn an_unknown_card_is_reported_with_its_line_and_kept() {
    for line in ["2 竜の雌", "竜の雌 ×2", "2x 竜の雌 # new", "● 竜の雌 x2", "Fighters: 2 竜の雌"] {
        let ParsedDeck { list, problems, .. } = parsed(format!("# mine\n\n{line}\n{}", clean()));
        assert_eq!((&list.cards[0], problems.len()), (&entry("竜の雌", 2), 1), "{line}");
        assert!(problems[0].message.starts_with(r#"line 3: there is no card named "竜の雌"; did you mean "竜の雛""#));
    }
    let json =
        export_deck(&fire(), DeckFormat::Json, cards()).replacen('[', "[ /* \n */ \n{\"name\": \"\\u7adc\"},", 1);
    assert_eq!(problems(&json), [(Reason::UnknownCard, "竜".into(), Some(4))]);
}

#[test]
fn nothing_is_dropped_in_silence() {
    let reason_of = |file: String| problems(&file).first().map(|problem| problem.0);
    for (line, reason) in [
        ("No Such Card", Reason::UnknownCard),
        ("12 No Such Card", Reason::UnknownCard),
        ("[Dragon Hatchlnig]", Reason::UnknownCard),
        ("3x Fighters", Reason::UnknownCard),
        ("-1 Unit", Reason::BadCount),
        ("2.5 Unit", Reason::BadCount),
        ("Unit x99999999999", Reason::BadCount),
        ("2 Glass Cat Token", Reason::UnknownCard),
        ("2. Glass Cat", Reason::Unread),
        ("~~2 Glass Cat~~", Reason::Unread),
        ("Glass Cat (two copies)", Reason::Unread),
        ("2 Glass Cat x3", Reason::Unread),
        ("Glass Cat (CH1) 3", Reason::Unread),
        ("2 Glass Cat / Comet Rider", Reason::Unread),
    ] {
        assert_eq!(reason_of(format!("{}{line}", clean())), Some(reason), "{line}");
    }
    assert_eq!(reason_of(format!("Dragon Hatchlnig\n{}", clean())), Some(Reason::UnknownCard));
    assert_eq!(reason_of("No Such Card\nUnit\nUnit".to_owned()), Some(Reason::UnknownCard));

    let json = export_deck(&fire(), DeckFormat::Json, cards());
    for (from, to, reason) in [
        ("[", r#"[{"count": 2},"#, Reason::Unread),
        ("[", r#"[["Unit", 2],"#, Reason::Unread),
        ("[", r#"[{"name": "Unit", "name": "X Blade"},"#, Reason::Unread),
        ("[", r#"[{"name": "Unit", "count": "some"},"#, Reason::BadCount),
        ("[", r#"[{"name": "Unit", "count": null},"#, Reason::BadCount),
        ("{", r#"{"more": [{"name": "Unit"}],"#, Reason::Unread),
        ("}]", r#"}, "Unit"]"#, Reason::SeveralFirstEnergies),
        ("}]", r#", "count": 2}]"#, Reason::FirstEnergyAmongCards),
    ] {
        assert_eq!(reason_of(json.replacen(from, to, 1)), Some(reason), "{to}");
    }
}

#[test]
fn a_file_that_is_no_deck_is_unreadable() {
    let files: [&[u8]; 6] =
        [b"", b"# only this\n", b"{\"deck\": [", b"{\"a\": 1}", b"{\"deck\": []} {}", b"PK\x03\x04\0\0\x08"];
    for file in files {
        assert!(matches!(parse_deck(file, cards()), Err(DeckFileError::Unreadable(_))), "{file:?}");
    }
    let error = parse_deck(b"{\"deck\": [\n{\"name\": \"a\"}\n{}]}", cards()).unwrap_err();
    assert!(error.to_string().contains("line 2, column 14: expected comma"), "{error}");
}

#[test]
fn files_over_a_limit_are_too_large() {
    for file in [
        " ".repeat(256 * 1024 + 1),
        "Unit\n".repeat(1001),
        format!("[{}]", "\"Unit\",".repeat(1001)),
        (0..501).map(|number| format!("1 No {number}\n")).collect(),
        format!("1 {}", "a".repeat(201)),
        "a".repeat(100_000),
        format!("Name,Count\n{}", "a,".repeat(2001)),
        format!("{{\"deck\": {}", "[".repeat(100_000)),
    ] {
        assert!(matches!(parse_deck(file.as_bytes(), cards()), Err(DeckFileError::TooLarge(_))), "{}", &file[..20]);
    }
}

#[test]
fn every_exported_deck_reads_back_equal() {
    let odd =
        ["Aoi, the \"Swift\"", " spaced ", "", "a\nb", "a # b", "Fighters", "Blade", "2", "[x]", "x 3", "白紙の星図"];
    let drafts =
        odd.map(|name| DeckList { cards: vec![entry(name, 1), entry("Unit", u32::MAX)], first_energy: String::new() });
    let leads = odd.map(|name| DeckList { cards: Vec::<DeckEntry>::new(), first_energy: name.to_owned() });
    for list in [fire(), awkward()].into_iter().chain(drafts).chain(leads) {
        for format in [DeckFormat::Json, DeckFormat::Text, DeckFormat::Csv] {
            for named in [&list, &cards().in_english(&list)] {
                let file = export_deck(named, format, cards());
                assert_eq!(parsed(&file).list, list, "{file}");
            }
        }
    }
}

#[test]
fn an_export_in_english_has_no_japanese_and_keeps_a_reprint_apart() {
    let list = DeckList { cards: vec![entry("竜の雛", 2), entry("CHP-001", 1)], ..fire() };
    let file = export_deck(&cards().in_english(&list), DeckFormat::Text, cards());
    assert_eq!(file, "First energy: Heartbeat of Embers\n\n2x Dragon Hatchling\n1x CHP-001\n");
}

#[test]
fn a_name_without_its_accents_is_found_if_only_one_card_fits() {
    let card = |name: &str| Card { id: name.to_uppercase() + "-1", name: name.to_owned(), ..Card::default() }.into();
    let cards = CardList::new(["Éowyn's Café", "Rosé", "Rôse", "Pate", "Pâté", "ガラス"].map(card).into());
    let list = parse_deck("2 Eowyn's cafe (SET) 4\n1 Rose\n3 pate\n1 PÂTÉ\n1 カラス".as_bytes(), &cards).unwrap().list;
    let expected = [("Éowyn's Café", 2), ("Rose", 1), ("Pate", 3), ("Pâté", 1), ("カラス", 1)];
    assert_eq!(list.cards, expected.map(|(name, count)| entry(name, count)));
    assert_eq!((cards.find("Rose"), cards.find("カラス")), (None, None));
}

#[test]
fn a_first_line_that_names_a_card_is_no_silent_title() {
    let with = |first: &str| parsed(format!("{first}\n{}", written("COUNT NAME")));
    // Its number in the set is 3 too.
    assert_eq!(with("Glass Cat (CH1) 3").problems[0].line, Some(1));
    assert_eq!(with("Glass Cat (foil)").problems[0].line, Some(1));
    assert_eq!(with("Comet Rider (CH1) 3").list.cards[0], entry("流れ星の騎手", 3));
    let titled = with("Glass Cat Rush");
    assert_eq!((titled.list, titled.notes[0].kind, titled.notes[0].line), (fire(), NoteKind::Title, 1));
}

#[test]
fn utf_16_without_its_mark_is_refused_with_advice() {
    let error = parse_deck(&utf16(&clean(), u16::to_le_bytes), cards()).unwrap_err();
    assert!(error.to_string().contains("save it as UTF-8"), "{error}");
}
