//! One player against bots, with no server but the one that `play` starts.

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::user::{Terminal, User, assert_has, first_choices};

/// Answers every question with one of the choices on the screen, "never mind" among them.
pub fn play_at_random(mut terminal: Terminal, seed: u64) -> String {
    let mut random = StdRng::seed_from_u64(seed);
    while let Some(screen) = terminal.screen() {
        let question = screen.rsplit("\n\n").next().unwrap();
        let is_key = |key: &&str| *key == "n" || key.parse::<u8>().is_ok();
        let menu = question.lines().filter(|line| line.split_whitespace().next().is_some_and(|key| key.ends_with(')')));
        let keys: Vec<&str> =
            menu.flat_map(str::split_whitespace).filter_map(|word| word.strip_suffix(')')).filter(is_key).collect();
        assert!(!keys.is_empty(), "a choice was refused:\n{}", terminal.all());
        // The first choice pays, so that a checklist comes to an end.
        let at = if random.random_bool(0.4) { 0 } else { random.random_range(0..keys.len()) };
        terminal.send(format!("{}\n", keys[at]));
    }
    terminal.finish()
}

fn finishes_in_both_languages(game: &str, english: &[&str], japanese: &[&str]) {
    for (seed, locale, parts) in [(1, "en_US.UTF-8", english), (2, "ja_JP.UTF-8", japanese)] {
        let user = User::new().with("LANG", locale);
        let shown = play_at_random(
            user.start(&format!("play {game} --against random --seat {} --seed {seed}", seed - 1)),
            seed,
        );
        assert_has(&shown, parts);
        assert!(!shown.contains(['\u{1b}', '{', '\u{2068}']), "colour or an unfilled sentence in:\n{shown}");
        assert!(!shown.contains("refused") && !shown.contains("断られ"), "an offer was illegal:\n{shown}");
        assert_eq!(user.json("games")["games"][0]["end_reason"], "rules");
    }
}

#[test]
fn a_duel_is_finished_through_a_pipe() {
    finishes_in_both_languages(
        "duel",
        &["First energy, open!", "Main phase", "[x]", "Never mind", "You summoned", "attacked", "Game over"],
        &["「ファーストエナジー、オープン！」", "メインフェーズ", "やっぱりやめる", "を召喚した", "ゲーム終了"],
    );
}

#[test]
fn algolike_is_finished_through_a_pipe() {
    finishes_in_both_languages(
        "algolike",
        &["You asked: is random's card", "Game over"],
        &["のアタック", "ゲーム終了"],
    );
}

#[test]
fn birdhead_is_finished_through_a_pipe() {
    finishes_in_both_languages(
        "birdhead",
        &["took the trick", "last cards are shown", "1st"],
        &["トリックを取った", "1位"],
    );
}

#[test]
fn play_alone_is_a_game_at_once() {
    assert_has(&User::new().run("play", ""), &["Energy Duel: you, Normal bot", "Keep this hand?", "--resume"]);
}

#[test]
fn the_rules_can_be_read_at_the_table() {
    let last_line = |page: &'static str| page.lines().rfind(|line| !line.is_empty() && !line.contains('*')).unwrap();
    let user = User::new();
    assert_has(
        &user.run("play birdhead --against random", "rules\n"),
        &[last_line(include_str!("../../../docs/rules/birdhead.md"))],
    );
    assert_has(
        &user.run("play --resume --lang ja", "ルール\n"),
        &[last_line(include_str!("../../../docs/rules/birdhead.ja.md"))],
    );
}

#[test]
fn the_lang_option_overrules_the_locale() {
    assert_has(&User::new().with("LANG", "ja_JP.UTF-8").run("play algolike --lang en", ""), &["Which card"]);
}

#[test]
fn bad_input_is_asked_again_and_changes_nothing() {
    let user = User::new();
    let command = "play algolike --against random --seed 3";
    let mut terminal = user.start(command);
    terminal.screen();
    for bad in ["0", "99", "-1", "1.5", "banana", "1 99", "\u{1b}[2J", &"9".repeat(5000)] {
        assert_has(&terminal.answer(bad), &["is not a choice"]);
    }
    assert_has(&terminal.answer("1 1 1"), &["Nothing was played"]);
    assert_has(&terminal.answer(""), &["Which card do you attack?"]);
    terminal.send(b"\xff\xfe\n");
    // As a Japanese keyboard and Windows write it.
    terminal.send("１\r\n");
    terminal.send(first_choices());
    let shown = terminal.finish();
    assert!(!shown.contains('\u{1b}'));
    let log = |shown: &str| shown.lines().filter(|line| line.contains("asked:")).collect::<Vec<_>>().join("\n");
    assert_has(&log(&shown), &["You asked"]);
    assert_eq!(log(&shown), log(&user.run(command, &first_choices())));
}

#[test]
fn never_mind_goes_back_with_nothing_played() {
    let user = User::new();
    let mut terminal = user.start("play duel --against random --seed 4");
    let mut screen = terminal.screen().unwrap();
    while !screen.contains("1) Play") {
        screen = terminal.answer("1");
    }
    let table = terminal.answer("table");
    assert_has(&terminal.answer("1"), &["costs", "[x]", "n) Never mind"]);
    assert_has(&terminal.answer("2"), &["[", "of"]);
    assert_has(&terminal.answer("never mind"), &["Main phase: what do you do?"]);
    assert_eq!(terminal.answer("table"), table);
}

#[test]
fn a_game_left_by_ctrl_c_or_suspend_resumes_at_the_same_table() {
    let user = User::new();
    let table = |screen: &str| screen[screen.rfind("-- BirdHead").unwrap()..].to_owned();
    let mut terminal = user.start("play birdhead --against greedy --seat 2");
    terminal.screen();
    let left_at = table(&terminal.answer("1"));
    terminal.press_ctrl_c();
    let farewell = terminal.finish();
    assert_eq!(user.json("games --status suspended")["games"][0]["kind"], "birdhead");

    let mut terminal = user.start_printed(&farewell, "--resume");
    assert_eq!(table(&terminal.screen().unwrap()), left_at);
    terminal.send("suspend\n");
    terminal.until("The game is saved");
    terminal.finish();

    // Dropping it kills it, with no chance to tidy up.
    assert_eq!(table(&user.start("play --resume").screen().unwrap()), left_at);
    assert_has(&user.run("play --resume", &first_choices()), &["Game over"]);
    assert_has(&user.error("play --resume"), &["no unfinished game"]);
}

#[test]
fn a_hint_names_the_play_that_auto_makes() {
    let user = User::new();
    let mut terminal = user.start("play birdhead --against greedy --seed 5");
    terminal.screen();
    let hint = terminal.answer("hint");
    let cards = hint.split("Hint: Play ").nth(1).unwrap().split('.').next().unwrap();
    let played = terminal.answer("auto");
    assert!(played.lines().nth(1).unwrap().ends_with(&format!(" {cards}.")), "{hint}{played}");
}

#[test]
fn resigning_takes_a_second_word() {
    let user = User::new();
    let mut terminal = user.start("play algolike --against random");
    terminal.screen();
    assert_has(&terminal.answer("resign"), &["resign yes"]);
    terminal.send("resign yes\n");
    assert_has(&terminal.finish(), &["You resigned.", "Game over: random won."]);
}

#[test]
fn the_clock_shows_at_the_prompt_and_ends_the_game() {
    let user = User::new();
    assert_has(&user.run("play algolike --clock 600+1230", ""), &["\n[30:"]);
    user.start("play algolike --against random --clock 1").until("You ran out of time.");
}

#[test]
fn a_deck_is_a_starter_or_a_file_and_its_cards_can_be_read() {
    let user = User::new();
    let by_id = user.run("play duel --against random --deck starter-aqua --seed 6", "");
    assert_has(&by_id, &["AQUA"]);
    let name = by_id.split("You drew ").nth(1).unwrap().split(',').next().unwrap();
    let text = user.run("play --resume", &format!("card {name}\ncard zzzz\n"));
    assert_has(&text, &["Type", "Energy", "No card's name has \"zzzz\""]);

    user.file("fire deck.json", include_str!("../../../data/decks/fire.json"));
    assert_has(&user.run("play duel --against random --deck 'fire deck.json'", ""), &["FIRE"]);
    user.file("small.txt", "3 nothing at all");
    assert_has(&user.error("play duel --deck small.txt"), &["cannot be played", "nothing at all"]);
    assert_has(&user.error("play duel --deck small.txt --lang ja"), &["というカードはありません"]);
    assert_has(&user.error("play duel --deck missing"), &["neither a file nor a deck", "starter-fire"]);
}

#[test]
fn a_sheet_of_cards_is_played_unless_the_folders_host_has_others() {
    let user = User::new();
    let rows: String = (1..=14).map(|number| format!("M{number},fighter,Owl {number},1000\n")).collect();
    user.file("set.csv", &format!("id,type,name,power\n{rows}"));
    user.file("stronger.csv", &format!("id,type,name,power\n{}", rows.replace("1000", "2000")));
    user.file("owls.txt", &(1..=14).fold("CH1-F00".to_owned(), |list, number| format!("{list}\n3 M{number}")));

    let mut host = user.start("play duel --against random --cards set.csv --deck owls.txt");
    assert_has(&host.screen().unwrap(), &["Owl "]);
    assert_has(&user.error("play duel --cards stronger.csv --deck owls.txt"), &["another command", "M1"]);
    let left = host.finish();
    assert_has(&left, &["--cards"]);
    assert_has(&user.start_printed(&left, "--resume").finish(), &["Owl "]);
}

#[test]
fn bad_options_name_their_cause() {
    let user = User::new();
    for (arguments, cause) in [
        ("play chess", "algolike"),
        ("play algolike --seat 2", "the seats are 0 to 1"),
        ("play birdhead --players 9", "2 to 4 players"),
        ("play duel --invite --against easy", "more opponents"),
        ("play algolike --against nobody", "nobody"),
        ("play --clock soon", "not a number of seconds"),
        ("play --pace NaN", "not a number of seconds"),
        ("play --resume nothing", "no such game"),
        ("play --join nothing", "invite"),
        ("watch nothing", "game"),
    ] {
        assert_has(&user.error(arguments), &[cause]);
    }
    assert_eq!(user.run("games", ""), "No games.\n");
}

#[test]
fn a_second_terminal_joins_and_takes_over_when_the_first_has_gone() {
    let user = User::new();
    let mut host = user.start("play algolike --invite");
    let mut guest = user.start_printed(&host.until("Waiting for your friends"), "--join");
    host.screen();
    host.send("1 1\n");
    guest.screen();
    drop(host);

    guest.send(first_choices());
    guest.until("You asked");
    let resumed = user.run("play --resume --seat 0", &first_choices());
    let both = resumed + &guest.finish();
    assert_eq!((both.matches("Game over").count(), both.matches("you won!").count()), (2, 1), "{both}");
}
