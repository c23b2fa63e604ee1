//! `Client::serve`, `Client::challenge` and `Seat::rematch`.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering},
    mpsc,
};

use cardhall::client::ServeOptions;
use tokio::{sync::oneshot, task::JoinHandle};

use super::*;

/// The player `mybot`, online in this process.
struct Serving {
    task: JoinHandle<Result<(), Error>>,
    log: Arc<Mutex<String>>,
    finish: oneshot::Sender<()>,
    client: Client,
}

impl Serving {
    async fn start(
        server: &Server,
        bot: impl Fn(&pb::View) -> usize + Send + Sync + 'static,
        options: ServeOptions,
    ) -> Self {
        let (log, (finish, finished)) = (Arc::new(Mutex::new(String::new())), oneshot::channel());
        let written = log.clone();
        let options = options.log(move |line| written.lock().unwrap().push_str(&format!("{line}\n")));
        let options = options.finish_when(async { finished.await.unwrap_or_default() });
        let client = player(server, "mybot").await;
        let own = client.clone();
        let serving = Self { task: tokio::spawn(async move { own.serve(bot, options).await }), log, finish, client };
        serving.logs("online for").await;
        serving
    }

    async fn logs(&self, text: &str) -> String {
        eventually(text, async || self.log.lock().unwrap().lines().find(|line| line.contains(text)).map(String::from))
            .await
    }
}

#[tokio::test]
async fn a_panic_or_an_illegal_action_loses_that_game_only_and_is_logged_with_the_view() {
    let (server, calls) = (Server::start(&[]), AtomicUsize::new(0));
    let bot = move |_: &pb::View| match calls.fetch_add(1, Ordering::Relaxed) {
        0 => panic!("out of \u{1b}[2J ideas"),
        1 => 9999,
        _ => 0,
    };
    let (serving, ann) = (Serving::start(&server, bot, ServeOptions::default()).await, player(&server, "ann").await);
    for cause in [r"it panicked: out of \u{1b}[2J ideas", "it chose action 9999"] {
        let seat = challenge(&ann, "birdhead", "@mybot").await.unwrap();
        win_by_forfeit(&seat).await;
        let line = serving.logs(cause).await;
        let view: serde_json::Value = serde_json::from_str(line.split_once("its view was ").unwrap().1).unwrap();
        assert!(view["game_id"] == seat.game_id() && view["decision"]["legal_actions"].is_array(), "{line}");
    }
    play_out(&challenge(&ann, "birdhead", "@mybot").await.unwrap()).await;
}

#[tokio::test]
async fn a_bot_that_hangs_in_one_game_plays_the_others_and_can_still_finish() {
    let (server, (hung, has_hung)) = (Server::start(&[]), mpsc::channel());
    let bot = move |view: &pb::View| {
        while view.kind() == pb::GameKind::Duel {
            hung.send(()).ok();
            std::thread::park();
        }
        0
    };
    let (serving, ann) = (Serving::start(&server, bot, ServeOptions::default()).await, player(&server, "ann").await);
    let stuck = challenge(&ann, "duel", "@mybot").await.unwrap();
    let playing = stuck.clone();
    tokio::spawn(async move { playing.play(|_| 0).await });
    eventually("the bot hung", async || has_hung.try_recv().ok()).await;
    play_out(&challenge(&ann, "algolike", "@mybot").await.unwrap()).await;

    serving.finish.send(()).unwrap();
    stuck.resign().await.unwrap();
    tokio::time::timeout(PATIENCE, serving.task).await.unwrap().unwrap().unwrap();
}

#[tokio::test]
async fn the_options_say_what_is_taken_and_from_whom() {
    let server = Server::start(&[]);
    let judge = |challenge: &pb::Challenge| match challenge.challenger.as_str() {
        "bob" => Err(format!("not\nyou{}", "!".repeat(1000))),
        "eve" => panic!("a secret"),
        _ => Ok(()),
    };
    let options = ServeOptions::default().games(["Algolike"]).at_once(1).rated(false).accept(judge);
    let _serving = Serving::start(&server, |_| 0, options.shortest_clock(clock(50)).longest_clock(clock(500))).await;
    let terms = |seconds| pb::CreateChallengeRequest { clock: Some(clock(seconds)), ..against("@mybot") };
    let ask = async |client: &Client, game, request| client.challenge(game, request).await?.seat().await;

    let (ann, bob, eve) = (player(&server, "ann").await, player(&server, "bob").await, player(&server, "eve").await);
    let rated = pb::CreateChallengeRequest { rated: true, ..terms(100) };
    let refused = [terms(49), terms(501), against("@mybot"), rated].map(|request| ("algolike", request));
    for (game, request) in refused.into_iter().chain([("duel", terms(100))]) {
        assert_eq!(ask(&ann, game, request).await.unwrap_err().reason(), "NOT_ACCEPTED");
    }
    for (client, words) in [(&bob, "declined: not you!!"), (&eve, "declined: The bot cannot take this game")] {
        let error = ask(client, "algolike", terms(100)).await.unwrap_err();
        assert!(error.reason() == "DECLINED" && error.to_string().contains(words), "{error}");
    }
    let seat = ask(&ann, "algolike", terms(100)).await.unwrap();
    assert_eq!(ask(&bob, "algolike", terms(100)).await.unwrap_err().reason(), "NO_PLACE");
    play_out(&seat).await;
}

#[tokio::test]
async fn options_that_cannot_work_are_refused_at_once() {
    let server = Server::start(&[]);
    let (bot, usual) = (player(&server, "mybot").await, ServeOptions::default);
    for (client, options, cause) in [
        (&guest(&server), usual(), "needs a key"),
        (&guest(&server).with_key("stale").unwrap(), usual(), "does not know that key"),
        (&bot, usual().games(["chess"]), "no game \"chess\""),
        (&bot, usual().at_once(0), "at least one game"),
        (&bot, usual().seek(true).rated(false), "must take rated games"),
        (&bot, usual().games(["algolike"]).deck(Default::default()), "leave the deck out"),
        (&bot, usual().description("x".repeat(301)), "300"),
    ] {
        let error = client.serve(|_| 0, options.finish_when(std::future::pending())).await.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[tokio::test]
async fn a_bot_plays_an_invite_and_several_seats_of_one_game_and_brings_its_deck_only_to_the_duel() {
    let server = Server::start(&[]);
    let deck = server.deck_choice(0).await.unwrap();
    let serving = Serving::start(&server, |_| 0, ServeOptions::default().deck(deck)).await;
    let ann = player(&server, "ann").await;

    let seats = vec![pb::SeatSpec::caller(), pb::SeatSpec::invite()];
    let game = ann.create("algolike", pb::CreateGameRequest { seats, ..Default::default() }).await.unwrap();
    serving.client.join(&game.invites[0], None).await.unwrap();
    play_out(&game.seats[0]).await;

    let opponents = ["@mybot", "random", "@mybot"].map(pb::Opponent::named).to_vec();
    let mixed = ann.challenge("birdhead", pb::CreateChallengeRequest { opponents, ..Default::default() }).await;
    play_out(&mixed.unwrap().seat().await.unwrap()).await;
    challenge(&ann, "duel", "@mybot").await.unwrap();
}

#[tokio::test]
async fn a_player_and_a_guest_get_a_rematch_with_the_seats_moved_on() {
    let server = Server::start(&[]);
    let _serving = Serving::start(&server, |_| 0, ServeOptions::default()).await;
    for client in [player(&server, "ann").await, guest(&server)] {
        let first = challenge(&client, "algolike", "@mybot").await.unwrap();
        assert_eq!(first.rematch(None).await.unwrap_err().code(), tonic::Code::FailedPrecondition);
        play_out(&first).await;
        let asked = first.rematch(None).await.unwrap();
        let second = asked.seat().await.unwrap();
        assert_eq!(second.view().await.unwrap().seat, Some(1));
        assert_eq!(asked.withdraw().await.unwrap().unwrap().token(), second.token());
        assert!(!format!("{asked:?}").contains(first.token()));
        play_out(&second).await;
    }
}

#[tokio::test]
async fn an_idle_bot_seeks_one_rated_game_after_another() {
    let server = Server::start(&[]);
    let _serving = Serving::start(&server, |_| 0, ServeOptions::default().games(["algolike"]).seek(true)).await;
    let ann = player(&server, "ann").await;
    for _ in 0..2 {
        let seeking = ann.seek("algolike", Default::default()).await.unwrap();
        let seat = tokio::time::timeout(PATIENCE, seeking.seat()).await.unwrap().unwrap();
        assert!(seat.view().await.unwrap().rated);
        play_out(&seat).await;
    }
}
