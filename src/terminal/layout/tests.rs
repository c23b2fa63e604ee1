use console::strip_ansi_codes;

use super::*;
use crate::{
    engine::words::{Catalogue, Language},
    terminal::{Presenter, dialog::Answers},
    wire::{pb::submit_action_request::Choice, words::tests::tricks},
};

fn drawn(view: &pb::View, language: Language, paint: Paint) -> Vec<String> {
    let mut scene = Scene::new(view, Catalogue::shared(), language);
    scene.paint = paint;
    draw(&scene, "Tricks", view.layout.as_ref().unwrap())
}

fn presenter(text: &str) -> Presenter {
    let [title, goal, rules] = [text; 3].map(str::to_owned);
    Presenter::new(pb::GameKindInfo { title, goal, rules, ..Default::default() }, None)
}

fn question(view: &pb::View) -> String {
    let asked = Answers::default().run(|dialog| presenter("").choose(view, dialog));
    strip_ansi_codes(&asked.unwrap_err().draw(false).join("\n")).into_owned()
}

#[test]
fn a_layout_is_drawn_as_a_card_table() {
    let view = tricks(Language::English, &["me", "aki", "bo"]);
    let table = "\
-- Tricks ---------------------------------------
  aki                  bo
  Bid 1                Bid 2
  Hand [[[[[[[#] 7     Hand [[[[[[[#] 7

  Trumps ♥
  Deck (11)   Trick
  .---.       .===.
  |###|       |12♥|
  '---'       '==='
              aki

> You
  Bid 0
  Hand
  .---. .---. .---. .---. .---. .---. .---.
  |4♥ | |5♠ | |6♥ | |7♠ | |8♥ | |9♠ | |10♥|
  '---' '---' '---' '---' '---' '---' '---'
   3)                                  2)";
    assert_eq!(drawn(&view, Language::English, Paint { columns: 50, ..Paint::PLAIN }).join("\n"), table);
}

#[test]
fn eight_seats_fit_at_every_width_in_both_languages_and_lose_no_card() {
    let names = ["me", "あきら", &"長".repeat(40), &"w".repeat(40), "e", "f", "g", "h"];
    for language in [Language::English, Language::Japanese] {
        let view = tricks(language, &names);
        for columns in 20..=120 {
            let table = drawn(&view, language, Paint { has_colour: false, columns });
            let text = table.join("\n");
            assert!(widest(&table) <= columns, "{columns}:\n{text}");
            assert_eq!((text.matches('|').count(), text.matches("[#]").count()), (2 * 9, 7), "{columns}:\n{text}");
            let coloured = drawn(&view, language, Paint { has_colour: true, columns });
            assert!(
                coloured != table
                    && coloured.iter().map(|line| strip_ansi_codes(line)).eq(table.iter().map(String::as_str))
            );
        }
    }
}

#[test]
fn a_number_picks_the_legal_action_whose_card_it_stands_under() {
    let view = tricks(Language::English, &["me", "aki"]);
    assert!(question(&view).starts_with("Your card?\n  1) Pass"), "{}", question(&view));
    let (presenter, mut answers) = (presenter(""), Answers::default());
    assert!(answers.take("4", |dialog| presenter.choose(&view, dialog)).is_err());
    answers.take("3", |dialog| presenter.choose(&view, dialog)).unwrap();
    assert_eq!(answers.run(|dialog| presenter.choose(&view, dialog)).ok(), Some(Choice::Index(2)));
}

#[test]
fn a_game_with_no_layout_shows_its_text_and_one_with_no_words_still_has_numbers() {
    let mut view = pb::View { layout: None, ..tricks(Language::English, &["me", "aki"]) };
    assert_eq!(presenter("").draw(&view).join("\n"), view.words.take().unwrap().text);
    assert!(question(&view).contains("3) (unknown"));
}

#[test]
fn nothing_that_a_server_sends_can_steer_or_flood_the_terminal() {
    let evil = || "evil\u{1b}[2J\u{7}\u{202e}".to_owned();
    let card = pb::LayoutCard {
        face: evil(),
        suit: evil(),
        caption: evil(),
        colour: 99,
        highlighted: true,
        actions: vec![u32::MAX],
    };
    let zone = |seat, shape| pb::LayoutZone { seat, label: evil(), shape, cards: vec![card.clone()], hidden: u32::MAX };
    let closed = pb::LayoutZone { cards: Vec::new(), ..zone(Some(1), 1) };
    let counters = vec![pb::LayoutCounter { seat: Some(99), label: evil(), value: evil() }];
    let layout =
        Some(pb::Layout { zones: vec![zone(None, 99), zone(Some(0), 2), zone(Some(99), 1), closed], counters });
    let words = Some(pb::ViewWords { text: evil(), question: evil(), labels: vec![evil()], ..Default::default() });
    let view = pb::View { layout, words, ..tricks(Language::English, &["me", &evil()]) };
    let presenter = presenter(&evil());
    for lines in [
        vec![presenter.introduction(&view), question(&view)],
        presenter.goal(&view),
        presenter.rules(),
        presenter.draw(&view),
        presenter.draw(&pb::View { seat: Some(u32::MAX), seats: Vec::new(), ..view.clone() }),
        presenter.draw(&pb::View { layout: None, ..view.clone() }),
        presenter.log(&[pb::Event { sentence: Some(evil()), ..Default::default() }]),
    ] {
        let text = lines.join("\n");
        assert!(text.contains("evil") && text.len() < 5000, "{text:?}");
        assert!(!text.contains("\u{1b}[2J") && !text.contains(['\u{7}', '\u{202e}']), "{text:?}");
    }
}
