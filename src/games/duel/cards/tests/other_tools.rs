//! Lists in the shapes that other games' sites and tools write.

use super::{assert_leaves_out, assert_reads, cards, entry, fire, parsed, problems, written};
use crate::games::duel::cards::{DeckFileError, Flaw, Reason, parse_deck};

#[test]
fn what_stands_around_a_card_and_its_count_changes_nothing() {
    for form in [
        "COUNT NAME (CH1) NUMBER",
        "COUNT NAME (CH1) NUMBER *F*",
        "COUNT NAME (CH1) NUMBERp *E* #burn #!owned",
        "COUNT NAME (CODE)",
        "COUNT NAME [CH1]",
        "COUNT NAME <borderless> [CH1] (F)",
        "COUNTx NAME (ch1) NUMBER *F* [Burn,Early{top}] ^Have,#37d67a^",
        "COUNT [CH1:NUMBER] NAME",
        "COUNT [CH1#NUMBER] NAME",
        "COUNT NAME|CH1|1",
        "COUNT NAME+|CH1",
        "COUNT NAME CH1 NUMBER",
        "COUNT NAME CH1 NUMBER PH",
        "* COUNT NAME PR-CH NUMBER",
        "COUNT CODE NAME",
        "COUNT NAME CODE",
        "COUNTxCODE",
        "PLACE. NAME xCOUNT",
        "PLACE) COUNT NAME",
        "- **NAME** ×COUNT",
        "- [x] COUNT [NAME](https://example.org/cards/CODE)",
        "COUNT [[NAME]]",
        "NAME: COUNT",
        "NAME - COUNT copies",
        "COUNT NAME $0.25",
        "COUNT《JAPANESE》",
        "COUNT 《JAPANESE/NAME》",
        "COUNT x 《JAPANESE》",
        "JAPANESE×COUNT",
        "JAPANESE（CODE） COUNT枚",
        "【CODE】JAPANESE ×COUNT",
        "JAPANESE…COUNT枚",
        "JAPANESE\tCOUNT\tCODE",
    ] {
        assert_reads(written(form), &fire());
    }
}

#[test]
fn each_tools_whole_file_gives_the_deck_without_its_sideboard() {
    let ids: String = (written("COUNT CODE").lines())
        .map(|line| format!("{}\n", &line[2..]).repeat(line[..1].parse().unwrap()))
        .collect();
    let layout = format!("LAYOUT MAIN:(1,9)(CMC,false,50)|({})", "[CH1:6],".repeat(200));
    for file in [
        // Arena
        format!("About\nName Burn 2\n\nDeck\n{}\nSideboard\n2 Glass Cat (CH1) 3\n", written("COUNT NAME (CH1) NUMBER")),
        format!("デッキ\n{}\nサイドボード\n2 ガラス細工の猫 (CH1) 3\n", written("COUNT JAPANESE (CH1) NUMBER")),
        // Moxfield
        format!("{}\nSIDEBOARD:\n2 Glass Cat (CH1) 3 *F*\n", written("COUNT NAME (CH1) NUMBER")),
        // Archidekt
        format!(
            "Burn\n{}\nDraw\n2x Glass Cat (ch1) 3 [Draw,Maybeboard{{noDeck}}{{noPrice}}]\n",
            written("COUNTx NAME (ch1) NUMBER [Burn]")
        ),
        // Forge
        format!(
            "[metadata]\nName=Burn 2\nDeck Type=constructed\n[Avatar]\n\n[Main]\n{}[Sideboard]\n2 Glass Cat|CH1|1\n[Planes]\n",
            written("COUNT NAME|CH1|1")
        ),
        // XMage
        format!(
            "NAME:Burn\n{}SB: 2 [CH1:3] Glass Cat\n{layout}\nLAYOUT SIDEBOARD:(1,1)(NONE,false,50)|([CH1:3])\n",
            written("COUNT [CH1:NUMBER] NAME")
        ),
        // Cockatrice
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?><cockatrice_deck version="1"><deckname>Glass Cat</deckname>
            <bannerCard providerId="">Lava Boxer</bannerCard><comments>Aoi &amp; Ren</comments><tags/>
            <zone name="main">{}</zone><zone name="side"><card number="2" name="Glass Cat"/></zone>
            </cockatrice_deck>"#,
            written(r#"<card number="COUNT" name="NAME" setShortName="CH1" collectorNumber="NUMBER"/>"#)
        ),
        // Magic Online
        format!(
            r#"<Deck><NetDeckID>0</NetDeckID>{}<Cards CatID="9" Quantity="2" Sideboard="true" Name="Glass Cat" /></Deck>"#,
            written(r#"<Cards CatID="NUMBER" Quantity="COUNT" Sideboard="false" Name="NAME" />"#)
        ),
        format!(
            "Card Name,Quantity,ID #,Rarity,Set,Collector #,Premium,Sideboarded,\n{}\"Glass Cat\",2,7,Rare,CH1,3/85,No,Yes\n",
            written("\"NAME\",COUNT,PLACE,Common,CH1,NUMBER/85,Yes,No")
        ),
        // OCTGN
        format!(
            r#"<deck><section name="Main">{}</section><section name="Sideboard"><card qty="2">Glass Cat</card></section></deck>"#,
            written(r#"<card qty="COUNT" id="0a-PLACE">NAME</card>"#)
        ),
        // YGOPro
        format!("#created by Aoi\n#main\n{}!side\nCH1-E03\nCH1-E03\n", ids.replace("CH1-F00", "#extra\nCH1-F00")),
        // Japanese deck pages
        format!(
            "【赤単】のデッキレシピ\n総数[40]\n\nモンスター[28]\n{}\nサイドデッキ[2]\nガラス細工の猫×2",
            written("JAPANESE×COUNT")
        ),
        format!(
            "メインボード40枚\n{}-呪文（12）-\nサイドボード2枚\n2 《ガラス細工の猫》",
            written("COUNT 《JAPANESE》")
        ),
        // Markdown
        format!(
            "# Burn\n\n| Qty | Card | Cost |\n|--:|:--|---|\n{}\n## Sideboard\n\n| Qty | Card |\n|---|---|\n| 2 | Glass Cat |",
            written("| COUNT | **NAME** | 2 |")
        ),
    ] {
        assert_leaves_out(file, 2);
    }
}

#[test]
fn a_numbered_list_with_no_counts_has_one_copy_a_line() {
    assert_eq!(parsed(written("PLACE. NAME")).list.total(), 17);
}

#[test]
fn pokemon_tcg_lives_headings_and_total_are_no_cards() {
    let list = written("COUNT NAME CH1 NUMBER").replace("3 Flint", "\nTrainer: 12\n3 Flint");
    let list = list.replace("1 Heartbeat", "\nEnergy: 1\n1 Heartbeat");
    assert_reads(format!("Pokémon: 28\n{list}\nTotal Cards: 41\n"), &fire());
}

#[test]
fn a_set_or_an_id_beside_a_name_picks_that_printing() {
    for file in [
        "2 Dragon Hatchling (CHP) 1",
        "2 Dragon Hatchling (CHP-001)",
        "2 [CHP:1] Dragon Hatchling",
        "Count,Name,Edition\n2,Dragon Hatchling,chp",
        r#"<deck><card number="2" name="Dragon Hatchling" setShortName="CHP"/></deck>"#,
    ] {
        assert_eq!(parsed(file).list.cards, [entry("CHP-001", 2)], "{file}");
    }
}

#[test]
fn a_line_may_list_several_cards_if_each_has_its_count() {
    for form in ["COUNT NAME,", "JAPANESE×COUNT、", "COUNTx NAME\t"] {
        assert_reads(written(form).replacen('\n', " ", 5), &fire());
    }
}

#[test]
fn an_unknown_card_keeps_its_name_and_count_in_any_tools_form() {
    assert_eq!(parsed("2 Charge! (CH1) 9").list.cards, [entry("Charge!", 2)]);
    for line in ["2 Glass Bat (CH1) 3 *F*", "2 [CH1:3] Glass Bat", "2 Glass Bat|CH1|1", "19. Glass Bat x2"] {
        let file = written("COUNT NAME") + line;
        assert_eq!(problems(&file), [(Reason::UnknownCard, "Glass Bat".into(), Some(19))], "{line}");
        assert_eq!(parsed(file).list.total(), 42);
    }
}

#[test]
fn damaged_xml_is_refused_at_its_line_and_its_own_entities_are_never_expanded() {
    for file in [
        "<deck>\n<card name=\"Unit\"></deck>",
        "<deck>\n<card name=\"Unit/></deck>",
        "<!DOCTYPE deck [<!ENTITY a \"Unit\">]>\n<deck><card>&a;</card></deck>",
        "<!DOCTYPE deck [<!ENTITY a \"Unit\">]>\n<deck><card name=\"&a;\"/></deck>",
        "<deck>\n<card name=\"Unit\"/>",
    ] {
        let read = parse_deck(file.as_bytes(), cards());
        assert!(matches!(read, Err(DeckFileError::Unreadable(Flaw::BadXml { line: 2, .. }))), "{file}: {read:?}");
    }
    for file in ["<a>".repeat(40) + "</a>", format!("<deck>{}</deck>", "<card name=\"Unit\"/>".repeat(1001))] {
        assert!(matches!(parse_deck(file.as_bytes(), cards()), Err(DeckFileError::TooLarge(_))));
    }
}
