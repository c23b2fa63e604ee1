use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{assert_leaves_out, assert_reads, cards, fire, problems, read, written};
use crate::games::duel::cards::{DeckFileError, Flaw, Reason, parse_deck};

/// A sheet's XML from lines of cells between bars. A cell that starts with `<` is the XML inside it.
fn rows(table: &str) -> String {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) => format!("<c><v>{text}</v></c>"),
        _ if text.starts_with('<') => format!("<c>{text}</c>"),
        _ => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    table.lines().map(|row| format!("<row>{}</row>", row.split('|').map(cell).collect::<String>())).collect()
}

/// Each sheet has its attributes and its rows.
fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link =
        |id: usize, kind: &str, to: &str| format!(r#"<Relationship Id="r{id}" Type="{KIND}/{kind}" Target="{to}"/>"#);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, text: String| {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    };
    let (mut listed, mut links) = (String::new(), String::new());
    for (id, (attributes, rows)) in sheets.iter().enumerate() {
        add(&format!("xl/worksheets/{id}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"));
        listed += &format!(r#"<sheet {attributes} r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
    }
    add("xl/workbook.xml", format!(r#"<workbook xmlns:r="{KIND}"><sheets>{listed}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    add("_rels/.rels", format!("<Relationships>{}</Relationships>", link(0, "officeDocument", "xl/workbook.xml")));
    zip.finish().unwrap().into_inner()
}

fn deck() -> (&'static str, String) {
    ("name='Burn'", rows(&format!("Burn\n\n|Card|Qty\n{}|Total|<f>SUM(C4:C21)</f><v>41</v>", written("|NAME|COUNT"))))
}

#[test]
fn a_workbooks_deck_is_on_the_sheet_that_names_cards() {
    let cats = |attributes| (attributes, rows("Card|Qty\nGlass Cat|2"));
    assert_reads(workbook(&[("name='Read me'", rows("Hello")), deck(), cats("name='Old' state='hidden'")]), &fire());
    assert_reads(workbook(&[("name='Sheet1'", rows(&written("COUNT|JAPANESE")))]), &fire());
    assert_leaves_out(workbook(&[deck(), cats("name='Sideboard'")]), 2);
    assert_eq!(problems(workbook(&[deck(), cats("name='Cats'")])), [(Reason::Unread, "Cats".into(), None)]);
}

#[test]
fn a_workbooks_cards_are_on_each_sheet_with_their_header() {
    let fighters = rows("My set\nID|Card Type|Power\n7|Fighter|<f>1.1*1500</f><v>1650.0000000000002</v>");
    let sheets =
        [("name='A'", fighters), ("name='Notes'", rows("Hello")), ("name='B'", rows("番号|種類\nM2|タクティクス"))];
    let cards = read(workbook(&sheets)).unwrap();
    assert_eq!(cards.iter().map(|card| (&*card.id, card.power)).collect::<Vec<_>>(), [("7", Some(1650)), ("M2", None)]);
}

#[test]
fn a_formula_with_no_result_is_a_mistake_at_its_cell() {
    let sheets = [("name='A'", rows("id|type|power\nM1|fighter|<f>2*500</f>")), ("name='B'", String::new())];
    let mistake = read(workbook(&sheets)).unwrap_err()[0].to_string();
    assert!(
        mistake.starts_with(r#"mine.json, sheet "A", row 2, column C: card "M1": power is a formula"#),
        "{mistake}"
    );
}

#[test]
fn a_small_workbook_that_stands_for_a_huge_one_is_refused() {
    let far = r#"<row><c r="XFD1"><v>1</v></c></row>"#;
    let wide = (1..=100).map(|row| far.replace("XFD1", &format!("XFD{row}"))).collect();
    for sheet in [" ".repeat(5 << 20), wide, rows(&"Unit|1\n".repeat(1001))] {
        let file = workbook(&[("name='A'", sheet)]);
        assert!(file.len() < 20_000 && matches!(parse_deck(&file, cards()), Err(DeckFileError::TooLarge(_))));
    }
}

#[test]
fn a_damaged_workbook_is_refused_with_advice() {
    let file = workbook(&[deck()]);
    let error = parse_deck(&file[..file.len() / 2], cards()).unwrap_err();
    assert!(
        matches!(&error, DeckFileError::Unreadable(Flaw::BadWorkbook(why)) if why.ends_with("save it as XLSX or CSV"))
    );
}
