use super::{assert_leaves_out, assert_reads, fire, parsed, written};
use crate::games::duel::cards::NoteKind;

#[test]
fn a_sideboard_under_any_heading_is_left_out_with_a_note() {
    let headings = "Sideboard|SIDEBOARD:|//Sideboard|// Sideboard (2)|## Sideboard|[Sideboard]|**Side board**|!side|\
        Side Deck: 2 cards|--- Side ---|2 Sideboard|Maybeboard|Considering|Sidebaord|# Sideboard against Aqua|SB|\
        ｓｉｄｅｂｏａｒｄ|サイドボード|【サイド】2枚|■サイドデッキ|Sideboard\nFighters (2)|Extra deck|\
        // Side cards|Side (against Aqua):|■サイド候補|Bench:";
    for heading in headings.split('|') {
        assert_leaves_out(format!("{}\n{heading}\n2 Glass Cat\n", written("COUNT NAME")), 2);
    }
}

#[test]
fn a_line_marked_as_the_sideboards_is_left_out_and_the_deck_goes_on() {
    for line in [
        "SB: 2 Glass Cat",
        "SB:2x Glass Cat",
        "sb 2 Glass Cat",
        "2 Glass Cat (sideboard)",
        "2 Glass Cat # SB",
        "SB: 2 No Such",
        "2 Glass Cat SB",
        "2 Glass Cat (in sideboard)",
    ] {
        assert_leaves_out(written("COUNT NAME").replacen('\n', &format!("\n{line}\n"), 1), 2);
    }
}

#[test]
fn the_main_decks_heading_ends_a_sideboard() {
    for main in ["Main deck", "// Mainboard", "Deck", "メインデッキ（40）"] {
        assert_leaves_out(format!("Sideboard\n2 Glass Cat\n1 Lava Boxer\n{main}\n{}", written("COUNT NAME")), 3);
    }
}

#[test]
fn a_tables_sideboard_is_left_out_however_the_table_marks_it() {
    for (header, row, last) in [
        ("Card Name,Quantity,Sideboarded", "NAME,COUNT,No", "Glass Cat,2,Yes"),
        ("Name,Count,Is Sideboard", "NAME,COUNT,FALSE", "Glass Cat,2,TRUE"),
        ("Name,Count,Board", "NAME,COUNT,main", "Glass Cat,2,side"),
        ("Name,Count,Maybeboard,In sideboard?", "NAME,COUNT,no,no", "Glass Cat,2,no,yes"),
        ("Name,Count,Main,Inside", "NAME,COUNT,yes,x", "Glass Cat,2,no,"),
        ("Name,Count,Sideboard Count", "NAME,COUNT,0", "Glass Cat,0,2"),
        ("Name,Main,Side", "NAME,COUNT,", "Glass Cat,,2"),
        ("カード名,枚数,サイド", "JAPANESE,COUNT,", "ガラス細工の猫,2,○"),
        ("Name,Count", "NAME,COUNT", "Sideboard,\nGlass Cat,2"),
        ("Count,Name", "COUNT,NAME", "Sideboard,\n2,Glass Cat"),
        ("Main,,Sideboard,\nName,Count,Name,Count", "NAME,COUNT,,", ",,Glass Cat,2"),
    ] {
        assert_leaves_out(format!("{header}\n{}{last}", written(row)), 2);
    }
}

#[test]
fn a_sideboard_in_json_is_left_out() {
    let deck = written(r#"{"name": "NAME", "count": COUNT},"#);
    assert_leaves_out(format!(r#"{{"mainboard": [{deck}], "sideboard": {{"Glass Cat": 2}}}}"#), 2);
    assert_leaves_out(format!(r#"[{deck} {{"name": "Glass Cat", "count": 2, "board": "side"}}]"#), 2);
}

#[test]
fn the_note_has_the_sideboards_line_and_an_empty_one_needs_none() {
    let notes = parsed(written("COUNT NAME") + "//Sideboard\n2 Glass Cat").notes;
    assert_eq!(notes[0].to_string(), "line 20: a sideboard of 2 cards was left out, since a duel has none");
    assert_reads(written("COUNT NAME") + "Sideboard\n", &fire());
    assert_reads(format!("# Burn, with no sideboard\n{}", written("COUNT NAME")), &fire());
}

#[test]
fn a_few_cards_set_apart_after_a_whole_deck_join_it_with_a_note() {
    for gap in ["", "// Spare", "【入れ替え用】"] {
        let deck = parsed(format!("{}{gap}\n2 Glass Cat", written("COUNT NAME")));
        assert_eq!((deck.list.total(), deck.notes[0].kind, deck.notes[0].count), (42, NoteKind::AfterGap, 2));
    }
    let in_groups = parsed(written("COUNT NAME").replace("3 Flint", "\n3 Flint") + "\n2 Glass Cat");
    assert_eq!((in_groups.notes[0].kind, in_groups.notes[0].count), (NoteKind::AfterGap, 2));
}

#[test]
fn a_set_between_bars_need_not_be_the_cards_own() {
    assert_reads(written("COUNT NAME|XYZ|1"), &fire());
}

#[test]
fn a_comment_that_only_speaks_of_a_sideboard_starts_none() {
    assert_reads(written("COUNT NAME").replacen('\n', "\n# weak after sideboarding, maybe cut\n", 1), &fire());
    assert_reads(format!("Tokens\n{}", written("COUNT NAME # maybe")), &fire());
}

#[test]
fn cards_that_the_deck_needs_join_it_with_a_note_under_a_doubtful_heading() {
    for heading in ["# TODO: add a sideboard", "[Side quests]", "Maybe"] {
        let deck = parsed(written("COUNT NAME").replace("3 Flint", &format!("{heading}\n3 Flint")));
        assert_eq!((deck.list, deck.notes[0].kind, deck.notes[0].count), (fire(), NoteKind::AfterGap, 12));
    }
}
