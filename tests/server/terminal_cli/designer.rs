//! `docs/designing-cards.md`, run as it is written.

use super::{
    alone::play_at_random,
    user::{User, assert_has, first_choices},
};

const PAGE: &str = include_str!("../../../docs/designing-cards.md");

/// The page's blocks of one kind.
fn blocks(kind: &str) -> Vec<&'static str> {
    PAGE.split(&format!("```{kind}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
fn the_designers_page_leads_from_a_spreadsheet_to_a_priced_set_and_a_game() {
    let (user, sheet) = (User::new(), blocks("csv")[0]);
    user.file("set.csv", &sheet.replace("'destroyed'", "'destoyed'"));
    assert_has(
        &user.error("serve --listen 127.0.0.1:0 --cards set.csv"),
        &[blocks("text")[0]["mistake: ".len()..].trim()],
    );

    user.file("set.csv", sheet);
    for block in blocks("console") {
        let (command, printed) = block.strip_prefix("$ cardhall ").unwrap().split_once('\n').unwrap();
        if command.starts_with("lab") {
            let priced = user.json(&format!("{command} --games 160"));
            assert_eq!((priced["cards"].as_array().unwrap().len(), &priced["cards"][0]["id"]), (10, &"MY-10".into()));
        } else {
            assert_eq!(user.run(command, ""), printed);
        }
    }

    user.file("set.csv", &sheet.replace("{damage: 2}", "{damage: 1}"));
    user.file("cannon.txt", blocks("deck")[0]);
    let commands = blocks("sh").concat();
    let [price, check, study, play] = commands.lines().map(|line| &line["cardhall ".len()..]).collect::<Vec<_>>()[..]
    else {
        panic!("{commands}");
    };
    assert_has(&user.run(&format!("{price} --games 16"), ""), &["MY-10"]);
    assert_eq!(user.json(check)["total"], 40);
    assert_has(&user.run(&format!("{study} --games 16"), ""), &["starter-dark"]);
    let shown = play_at_random(user.start(&format!("{play} --against random --seed 1")), 1);
    assert_has(&shown, &["Dawn Cannon", "At the end of your turn: deal 1 damage to your opponent."]);
    assert_eq!(user.json("games")["games"][0]["end_reason"], "rules");
}

#[test]
fn options_and_payments_of_abilities_are_asked_in_the_terminal() {
    let user = User::new();
    let ability = "{when: 'summoned', cost: {pay: 1}, one_of: [{draw: 1}, {damage: 1}]}";
    let cards = |number| format!("M{number},fighter,Owl {number},fire,0,0,\"{ability}\"\nT{number},tactics,,,0,1,\n");
    user.file(
        "set.csv",
        &format!("id,type,name,element,cost,energy,abilities\n{}", (1..=7).map(cards).collect::<String>()),
    );
    user.file("owls.txt", &(1..=7).fold("CH1-F00".to_owned(), |list, at| format!("{list}\n3 M{at}\n3 T{at}")));
    let shown = user.run("play duel --against random --seed 1 --cards set.csv --deck owls.txt", &first_choices());
    assert_has(&shown, &["choose an S card to pay with (1 energy to go)", "You chose (1) draw 1 card."]);
    assert!(!shown.contains("refused"), "an offer was illegal:\n{shown}");
}
