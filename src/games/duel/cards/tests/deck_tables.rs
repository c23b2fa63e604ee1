use super::{assert_reads, entry, fire, parsed, problems, savings, written};
use crate::games::duel::cards::{DeckFormat, DeckList, Reason, export_deck};

#[test]
fn a_table_reads_the_same_under_any_header_and_separator() {
    for (header, row) in [
        ("Amount,Card,Type", "COUNT,NAME,Fighter"),
        ("\"Count\",\"Tradelist Count\",\"Name\",\"Edition\"", "\"COUNT\",\"0\",\"NAME\",\"ch1\""),
        ("sep=;\nQTY ; Card name ; Price", "COUNT ; NAME ; 0,25"),
        ("My deck,,\n,,\nNo.,カード名,枚数", "PLACE,JAPANESE,COUNT枚\n,,"),
        ("Name\tCost\tCopies", "NAME\t2\tCOUNT"),
        ("Name,Count,Notes", "NAME,COUNT,\"good,\nbetter than a Glass Cat\""),
        ("Name,Count", "\"NAME\n\",COUNT"),
        ("ID,Qty", "CODE,COUNT"),
        ("Name, Count, Notes", "\"NAME\", COUNT, \"a, b\""),
        ("\"Card\nName\",Count", "NAME,COUNT"),
        ("", "NAME,COUNT"),
        ("", "COUNT;\"NAME\";Fighter"),
    ] {
        assert_reads(format!("{header}\n{}", written(row)), &fire());
    }
    for (_, file) in savings(&format!("カード名,枚数\n{}", written("JAPANESE,COUNT"))) {
        assert_reads(file, &fire());
    }
}

#[test]
fn lists_side_by_side_are_all_read() {
    let rows = written("JAPANESE,COUNT");
    let pairs: Vec<String> = rows.lines().collect::<Vec<_>>().chunks(2).map(|pair| pair.join(",")).collect();
    for header in ["カード名,枚数,カード名,枚数", "Fighters,Qty,Tactics,Qty", ""] {
        assert_reads(format!("{header}\n{}", pairs.join("\n")), &fire());
    }
}

#[test]
fn a_card_outside_the_tables_columns_is_reported() {
    let table = format!("Name,Count\n{}", written("NAME,COUNT"));
    assert_eq!(
        problems(table.replacen(",2\n", ",2,Glass Cat,2\n", 1)),
        [(Reason::Unread, "Glass Cat".into(), Some(2))]
    );
}

#[test]
fn a_stray_quote_hides_no_rows() {
    let table = format!("Name,Count,Notes\n{}", written("NAME,COUNT,"));
    for rows in ["Unit,1,\"new\nGlass Cat,2,\n", "Unit,1,\"new\nGlass Cat,2,\nComet Rider,1,old\"\n"] {
        let problems = problems(format!("{table}{rows}"));
        assert_eq!((problems[0].0, problems[0].2), (Reason::Unread, Some(20)), "{rows}");
    }
}

#[test]
fn no_cell_of_an_export_is_a_formula() {
    let names = ["=1+1", "+A1", "-2", "@x", "\t=1", "a;=1", "＝1"];
    let list = DeckList { cards: names.map(|name| entry(name, 1)).into(), ..fire() };
    let file = export_deck(&list, DeckFormat::Csv, super::cards());
    for row in csv::Reader::from_reader(file.as_bytes()).records() {
        assert!(row.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@', '\t', '＝'])), "{file}");
    }
    assert_eq!(parsed(file).list, list);
}
