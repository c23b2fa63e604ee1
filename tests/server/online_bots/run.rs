//! `cardhall bot run`.

use super::*;
use crate::support::fails;

const RANDOM: &str = "--name mybot --built-in random";

/// The arena's test program, started by a shell that first runs `prelude`.
fn program(prelude: &str, manner: &str) -> String {
    let (this, script) = (std::env::current_exe().unwrap(), format!("{prelude}\nexec \"$0\" \"$@\""));
    let bot = [this.to_str().unwrap(), "--exact", "arena_cli::outside_bot", "--ignored", &format!("manner={manner}")];
    format!("--name mybot -- sh -c {} {}", shell_words::quote(&script), shell_words::join(bot))
}

fn starts(server: &Server) -> usize {
    let names = std::fs::read_dir(server.database.folder()).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with("started-")).count()
}

async fn birdhead(client: &Client) -> Seat {
    challenge(client, "birdhead", "@mybot").await.unwrap()
}

#[tokio::test]
async fn a_built_in_bot_plays_every_game_that_has_it() {
    let server = Server::start(&[]);
    let greedy = Running::online(&server, "--name mybot --built-in greedy --deck starter-fire").await;
    let classic = Running::online(&server, "--name other --built-in classic").await;
    assert_eq!([greedy.log(), classic.log()], ["online for duel, birdhead\n", "online for algolike\n"]);
    let guest = guest(&server);
    for (game, opponent) in [("duel", "@mybot"), ("birdhead", "@MyBot"), ("algolike", "@other")] {
        play_out(&challenge(&guest, game, opponent).await.unwrap()).await;
    }
    assert_eq!(challenge(&guest, "algolike", "@mybot").await.unwrap_err().reason(), "NOT_ACCEPTED");
}

#[tokio::test]
async fn two_copies_started_together_share_the_games_and_one_takes_over_from_the_other() {
    let server = Server::start(&[]);
    let copies = [(); 2].map(|()| Running::start(&server, &format!("{RANDOM} --at-once 2")));
    for copy in &copies {
        copy.logs("online for", 1).await;
    }
    assert_eq!(server.database.count("players"), 1);
    assert!(server.database.folder().join("config/bot-mybot/local.keys").exists());

    let mut seats = Vec::new();
    for name in ["ann", "bob", "cid", "dan"] {
        seats.push(birdhead(&player(&server, name).await).await);
        begin(seats.last().unwrap()).await;
    }
    assert_eq!(copies.each_ref().map(|copy| copy.log().matches(": playing").count()), [2, 2]);
    let [killed, _survivor] = copies;
    drop(killed);
    for seat in &seats {
        play_out(seat).await;
    }
}

#[tokio::test]
async fn a_game_goes_on_after_either_side_is_killed() {
    for bot in [RANDOM, &program("", "once")] {
        let mut server = Server::start(&[]);
        let (running, ann) = (Running::online(&server, bot).await, player(&server, "ann").await);
        let seat = birdhead(&ann).await;
        begin(&seat).await;
        server.restart();
        running.logs("online for", 2).await;
        play_out(&seat).await;
        assert_eq!(starts(&server), usize::from(bot != RANDOM), "{}", running.log());

        let seat = birdhead(&ann).await;
        begin(&seat).await;
        drop(running);
        let _again = Running::start(&server, bot);
        play_out(&seat).await;
    }
}

#[tokio::test]
async fn a_program_that_dies_in_an_outage_is_started_again_in_the_same_game() {
    let mut server = Server::start(&[]);
    let prelude = "if mkdir once; then until [ -e outage ]; do sleep 0.05; done; exit 1; fi";
    let bot = Running::online(&server, &program(prelude, "once")).await;
    let seat = birdhead(&guest(&server)).await;
    eventually("the program started", async || server.database.folder().join("once").exists().then_some(())).await;
    server.kill();
    bot.logs("offline", 1).await;
    std::fs::write(server.database.folder().join("outage"), "").unwrap();
    server.restart();
    play_out(&seat).await;
}

#[tokio::test]
async fn the_first_ctrl_c_finishes_the_games_in_play_and_takes_no_new_ones() {
    let server = Server::start(&[]);
    let (mut bot, ann) = (Running::online(&server, &program("", "stays")).await, player(&server, "ann").await);
    let seat = birdhead(&ann).await;
    begin(&seat).await;
    bot.signal("INT");
    bot.logs("taking no new games; 1 still in play", 1).await;
    eventually("a challenge was refused", async || match ann.challenge("birdhead", against("@mybot")).await {
        Ok(unanswered) => unanswered.withdraw().await.unwrap().map(|_| panic!("it took a new game")),
        Err(_) => Some(()),
    })
    .await;
    assert!(bot.is_running());
    play_out(&seat).await;
    assert_eq!(bot.exit_code().await, Some(0));
    assert!(server.database.folder().join("dismissed").exists());
}

#[tokio::test]
async fn a_second_ctrl_c_or_sigterm_exits_and_leaves_the_game_open_and_no_process_behind() {
    let server = Server::start(&[]);
    let (folder, ann) = (server.database.folder(), player(&server, "ann").await);
    for (first, last) in [(Some("INT"), "INT"), (None, "TERM")] {
        // The program's child holds this pipe open for as long as it lives.
        succeeds(Command::new("mkfifo").arg(folder.join(last)));
        let launcher = format!("--name mybot --timeout 1000 -- sh -c 'sleep 1000 > {last} & wait'");
        let mut bot = Running::online(&server, &launcher).await;
        let seat = birdhead(&ann).await;
        let mut pipe = tokio::fs::File::open(folder.join(last)).await.unwrap();
        if let Some(first) = first {
            bot.signal(first);
            bot.logs("taking no new games", 1).await;
        }
        bot.signal(last);
        assert_eq!(bot.exit_code().await, Some(0));
        tokio::time::timeout(PATIENCE, tokio::io::copy(&mut pipe, &mut tokio::io::sink())).await.unwrap().unwrap();
        assert!(seat.view().await.unwrap().result.is_none());
        seat.resign().await.unwrap();
    }
}

#[tokio::test]
async fn an_idle_bot_exits_at_ctrl_c_even_in_an_outage_and_fails_when_its_key_is_gone() {
    let mut server = Server::start(&[]);
    let (mut first, mut second) = (Running::online(&server, RANDOM).await, Running::online(&server, RANDOM).await);
    server.kill();
    first.logs("offline", 1).await;
    first.signal("INT");
    assert_eq!(first.exit_code().await, Some(0));

    let _first_folder = std::mem::replace(&mut server.database, crate::support::Database::new());
    server.restart();
    assert_eq!(second.exit_code().await, Some(1));
    assert!(second.log().contains("does not know that key"), "{}", second.log());
}

#[tokio::test]
async fn a_program_that_crashes_or_hangs_loses_that_game_only() {
    for (fault, flags, cause) in [
        ("exit 3", "", "it ended before the game did (exit status: 3)"),
        ("sleep 1000", "--timeout 5", "no move in 5s"),
    ] {
        let server = Server::start(&[]);
        let program = program(&format!("if mkdir failed; then {fault}; fi"), "stays");
        let (bot, ann) = (Running::online(&server, &format!("{flags} {program}")).await, player(&server, "ann").await);
        win_by_forfeit(&birdhead(&ann).await).await;
        assert!(bot.log().contains(cause) && bot.log().contains("\"legal_actions\""), "{}", bot.log());
        for finished in 2..4 {
            play_out(&birdhead(&ann).await).await;
            bot.logs("finished in place", finished).await;
        }
        assert_eq!(starts(&server), 1);
    }
}

#[tokio::test]
async fn a_program_that_hangs_until_its_game_ends_is_not_given_the_next() {
    let server = Server::start(&[]);
    let program = program("if mkdir hung; then sleep 1000; fi", "stays");
    let (bot, ann) =
        (Running::online(&server, &format!("--timeout 1000 {program}")).await, player(&server, "ann").await);
    let seat = challenge(&ann, "duel", "@mybot").await.unwrap();
    eventually("the program hung", async || server.database.folder().join("hung").exists().then_some(())).await;
    seat.resign().await.unwrap();
    bot.logs("finished in place", 1).await;
    play_out(&birdhead(&ann).await).await;
}

#[tokio::test]
async fn a_mistake_is_named_and_registers_nobody() {
    let server = Server::start(&[]);
    let ann = server.register("ann").await;
    for (arguments, cause) in [
        ("--name x --built-in clasic", "no game has a built-in bot \"clasic\""),
        ("--name x --built-in search:speed=3", "speed"),
        ("--name x --built-in classic --game duel", "duel has no bot \"classic\""),
        ("--name x --built-in random --game chess", "no game \"chess\""),
        ("--name x -- ./missing", "cannot start \"./missing\""),
        ("--name Ann --built-in random", "give its key with --key"),
        (&format!("--name x --built-in random --key {}", ann.key), "--key is not the key of \"x\""),
    ] {
        let error = fails(&mut command(&server, &format!("bot run {arguments}")));
        assert!(error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!(server.database.count("players"), 1);
    Running::online(&server, &format!("--name ann --built-in random --key {}", ann.key)).await;
    // The variable may hold its owner's key.
    Running::spawn(command(&server, &format!("bot run {RANDOM}")).env("CARDHALL_KEY", &ann.key))
        .logs("online", 1)
        .await;
    assert_eq!(server.database.count("players"), 2);
}
