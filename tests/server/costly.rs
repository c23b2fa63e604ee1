//! Requests that are within the limits on their size, and ask for much time or memory.

use serde_json::{Value, json};
use tonic::Code;

use crate::{
    sim::{Batch, Fork, deal, ids, open, roll_out, sample},
    support::{
        pb::{GameKind, batch_request, fork_move::Choice, fork_request::Request, sim_service_client::SimServiceClient},
        *,
    },
};

/// It would think about one decision for days.
const ENDLESS: &str = "search:sims=4000000000";
const NO_CAP: &str = "--max-bot-sims=4000000000";

/// A server with `count` more fighters, named `f0`, `f1` and so on, that cost nothing.
fn with_fighters(count: usize, abilities: &Value, options: &[&str]) -> Server {
    let fighter = |number| {
        let id = format!("f{number}");
        json!({"id": id, "pictures_path": "f.png", "card_type": "fighter", "energy": 0, "power": 1000, "abilities": abilities})
    };
    let database = Database::new();
    let file = database.file("cards.json", Value::from_iter((0..count).map(fighter)).to_string());
    Server::on(&database, &[&["--cards", file.to_str().unwrap()], options].concat())
}

/// A duel in which each seat has 198 of those fighters.
async fn large_table(server: &Server) -> Option<pb::SimTable> {
    let request = pb::GetDeckRequest { id: "starter-fire".into() };
    let starter = server.decks().get_deck(request).await.unwrap().into_inner().deck.unwrap().list.unwrap();
    let cards = (0..66).map(|number| pb::DeckEntry { name: format!("f{number}"), count: 3 }).collect();
    let deck = Some(pb::DeckChoice { deck: Some(pb::deck_choice::Deck::List(pb::DeckList { cards, ..starter })) });
    Some(pb::SimTable {
        kind: GameKind::Duel.into(),
        seats: vec![pb::SimSeat { bot: String::new(), deck }; 2],
        ..Default::default()
    })
}

fn duel(view: &pb::View) -> &pb::DuelView {
    let Some(pb::view::Table::Duel(table)) = &view.table else { panic!("it is no duel") };
    table
}

#[tokio::test]
async fn endless_bots_neither_stop_nor_change_another_players_game() {
    let server = Server::start(&["--bot-threads=1", NO_CAP]);
    let (hog, other) = (server.register("Hog").await.key, server.register("Aoi").await.key);
    let play = async |key: &str| {
        let request = pb::CreateGameRequest { seed: Some(1), ..game(GameKind::Algolike, &["me", "search:sims=300"]) };
        let seat = server.create_as(key, request).await.remove(0);
        tokio::time::timeout(PATIENCE, seat.finish()).await.unwrap().table
    };
    let alone = play(&other).await;
    let start_endless = async |count| {
        for _ in 0..count {
            server.create_as(&hog, game(GameKind::Duel, &[ENDLESS, ENDLESS])).await;
        }
    };
    start_endless(3).await;
    assert_eq!(play(&hog).await, alone);
    start_endless(150).await;
    assert_eq!(play(&other).await, alone);
    if cfg!(target_os = "linux") {
        let threads = std::fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap().count();
        assert!(threads < 40 + std::thread::available_parallelism().unwrap().get(), "{threads} threads");
    }
}

#[tokio::test]
async fn the_work_limit_stops_a_bot_in_the_middle_of_a_decision() {
    let server = Server::start(&["--sim-work-ms=100", NO_CAP]);
    for kind in KINDS {
        let mut fork = Fork::on(&server).await;
        let made = ids(fork.ask(deal(kind, 1)).await);
        let rolled = tokio::time::timeout(PATIENCE, fork.ask(roll_out(&made, &[ENDLESS], 1))).await;
        assert_eq!(rolled.unwrap().unwrap_err(), "TOO_SLOW");
    }
}

#[tokio::test]
async fn a_hang_up_stops_a_bot_in_the_middle_of_a_decision() {
    let server = Server::start(&["--sim-threads=1", "--sim-positions=3", "--sim-work-ms=9999999", NO_CAP]);
    let (mut hog, mut other) = (Fork::on(&server).await, Fork::on(&server).await);
    let made = ids(hog.ask(deal(GameKind::Duel, 3)).await);
    hog.requests.send(pb::ForkRequest { request: Some(roll_out(&made, &[ENDLESS], 1)), seed: None }).unwrap();
    for _ in 0..20 {
        let dealt = tokio::time::timeout(PATIENCE, other.ask(deal(GameKind::Duel, 1))).await;
        assert_eq!(dealt.unwrap().unwrap_err(), "TOO_MANY");
    }
    drop(hog);
    eventually("the work stops and frees its positions", async || other.ask(deal(GameKind::Duel, 1)).await.ok()).await;
}

#[tokio::test]
async fn a_request_of_many_empty_items_is_refused_before_it_is_decoded() {
    let server = Server::start(&[]);
    let view = server.create(game(GameKind::Duel, &["me", "me"])).await[0].view().await;
    let observe =
        async |view| SimServiceClient::new(server.channel()).observe(pb::ObserveRequest { view: Some(view) }).await;
    let with_sides = |sides| pb::View {
        table: Some(pb::view::Table::Duel(pb::DuelView { sides, ..Default::default() })),
        ..view.clone()
    };
    let with_actions = |action: &pb::Action| pb::View {
        decision: Some(pb::Decision { legal_actions: vec![action.clone(); 30_000], ..Default::default() }),
        ..view.clone()
    };
    let side = pb::DuelSide { hand: vec![pb::DuelCard::default(); 100], ..Default::default() };
    for (view, field) in [
        (with_sides(vec![pb::DuelSide::default(); 250_000]), "`sides`"),
        (with_sides(vec![side; 100]), "`hand`"),
        (with_actions(&pb::Action::default()), "`legal_actions`"),
    ] {
        assert!(refused(observe(view).await, Code::ResourceExhausted, "TOO_LARGE").contains(field));
    }
    let seats = pb::CreateGameRequest { seats: vec![pb::SeatSpec::default(); 250_000], ..game(GameKind::Duel, &[]) };
    refused(server.games().create_game(seats).await, Code::ResourceExhausted, "TOO_LARGE");
    let statuses = pb::ListGamesRequest { statuses: vec![1; 500_000], spectate: true, ..Default::default() };
    refused(server.games().list_games(statuses).await, Code::ResourceExhausted, "TOO_LARGE");

    let real = view.decision.clone().unwrap().legal_actions.remove(0);
    assert_eq!(observe(with_actions(&real)).await.unwrap().get_ref(), observe(view.clone()).await.unwrap().get_ref());
}

#[tokio::test]
async fn the_largest_step_that_the_limits_allow_is_taken() {
    let server = Server::start(&[]);
    let mut fork = Fork::on(&server).await;
    let made = ids(fork.ask(deal(GameKind::Algolike, 16_384)).await);
    let first = |&position_id| pb::ForkMove { position_id, seat: None, choice: Some(Choice::Index(0)) };
    let step = Request::Step(pb::ForkStep { moves: made.iter().map(first).collect() });
    assert_eq!(ids(fork.ask(step).await), made);
    fork.ask(Request::Free(pb::ForkFree { position_ids: made })).await.unwrap();
}

#[tokio::test]
async fn a_large_duel_counts_as_several_positions() {
    let server = with_fighters(66, &json!([]), &["--sim-positions-per-stream=300"]);
    let table = large_table(&server).await;
    let large = |count| Request::Deal(pb::ForkDeal { table: table.clone(), count });
    let mut fork = Fork::on(&server).await;
    assert_eq!(fork.ask(large(150)).await.unwrap_err(), "TOO_MANY");
    let made = ids(fork.ask(large(80)).await);
    let clone = Request::Clone(pb::ForkClone { position_ids: made.clone() });
    assert_eq!(fork.ask(clone).await.unwrap_err(), "TOO_MANY");
    fork.ask(Request::Free(pb::ForkFree { position_ids: made })).await.unwrap();

    // Each of these has a table of its cards to itself.
    let mut singles = Vec::new();
    while let Ok(made) = fork.ask(large(1)).await {
        singles.push(made[0].id);
    }
    assert!((50..80).contains(&singles.len()), "{}", singles.len());
    fork.ask(Request::Free(pb::ForkFree { position_ids: singles })).await.unwrap();
    fork.ask(deal(GameKind::Duel, 300)).await.unwrap();

    let mut batch = Batch::on(&server).await.unwrap();
    let request = batch_request::Request::Open(pb::BatchOpen { table, size: 150, seed: None, ..Default::default() });
    assert_eq!(batch.ask(request).await.unwrap_err(), "TOO_MANY");
    batch.ask(open(GameKind::Duel, &[], 300)).await.unwrap();
}

#[tokio::test]
async fn samples_share_one_table_of_all_cards() {
    let server = with_fighters(10_000, &json!([]), &["--sim-positions-per-stream=100"]);
    let view = server.create(game(GameKind::Duel, &["me", "me"])).await[0].view().await;
    let mut fork = Fork::on(&server).await;
    // A table of its own would count as more than a hundred positions.
    for _ in 0..100 {
        fork.ask(sample(&view, 1)).await.unwrap();
    }
}

#[tokio::test]
async fn each_of_180_fighters_gets_the_conditional_bonus_of_all() {
    let abilities = json!([
        {"when": "summoned", "if": {"zone": "deck", "side": "own", "at_least": 12}, "do": [{"draw": 3}]},
        {"when": "own_turn", "if": {"side": "own", "at_least": 180}, "do": [{"power": 10, "target": {"side": "own", "count": "all"}}]},
        {"when": "main", "if": {"side": "own", "power": {"at_least": 2800}, "at_least": 1}, "do": [{"draw": 1}]},
    ]);
    let server = with_fighters(66, &abilities, &[]);
    let mut fork = Fork::on(&server).await;
    let made = ids(fork.ask(Request::Deal(pb::ForkDeal { table: large_table(&server).await, count: 1 })).await);
    let show = |copies| Request::Show(pb::ForkShow { position_ids: vec![made[0]; copies], seat: None });
    loop {
        let view = fork.ask(show(1)).await.unwrap().remove(0).view.unwrap();
        let fighters = &duel(&view).sides[view.seat() as usize].f_zone;
        let power = if fighters.len() < 180 { 1000 } else { 2800 };
        assert!(fighters.iter().all(|fighter| fighter.power == power));
        let uses = |action: &&pb::Action| {
            use pb::{action::Action::Duel, duel_action::Action::UseAbility};
            matches!(action.action, Some(Duel(pb::DuelAction { action: Some(UseAbility(_)) })))
        };
        let usable = view.decision.as_ref().unwrap().legal_actions.iter().filter(uses).count();
        assert_eq!(usable, if fighters.len() < 180 { 0 } else { 180 });
        if fighters.len() == 180 {
            break;
        }
        // In the main phase, a summons comes first. Before it, the seats must not always throw alike.
        let index = if duel(&view).phase() == pb::DuelPhase::Janken { view.seat() } else { 0 };
        let moves = vec![pb::ForkMove { position_id: made[0], seat: None, choice: Some(Choice::Index(index)) }];
        fork.ask(Request::Step(pb::ForkStep { moves })).await.unwrap();
    }
    assert_eq!(fork.ask(show(1024)).await.unwrap_err(), "TOO_LARGE");
    fork.ask(roll_out(&made, &["greedy"], 1)).await.unwrap();
}

#[tokio::test]
async fn a_bots_name_is_checked_alike_wherever_it_is_given() {
    let server = Server::start(&[]);
    let mut batch = Batch::on(&server).await.unwrap();
    let long = |zeros| format!("search:sims={}5", "0".repeat(zeros));
    for (spec, code, reason) in [
        (long(490_000), Code::ResourceExhausted, "TOO_LARGE"),
        ("search:sims=ANY TEXT:sims=5".to_owned(), Code::InvalidArgument, "UNKNOWN_BOT"),
        ("search:sims=ANY-TEXT:sims=5".to_owned(), Code::InvalidArgument, "UNKNOWN_BOT"),
        ("normal:rollout=ANY-TEXT:rollout=random".to_owned(), Code::InvalidArgument, "UNKNOWN_BOT"),
    ] {
        refused(server.games().create_game(game(GameKind::Duel, &["me", &spec])).await, code, reason);
        assert_eq!(batch.ask(open(GameKind::Duel, &["", &spec], 1)).await.unwrap_err(), reason);
    }
    server.create(game(GameKind::Duel, &["me", "normal:sims=3:sims=5"])).await;
    for (spec, why) in [(long(5000), "4096 bytes at most"), ("search:sims=ANY TEXT:sims=5".into(), "is a number")] {
        assert!(fails(cardhall().args(["arena", "--game", "duel", "--bots", &format!("{spec},random")])).contains(why));
    }
}

#[tokio::test]
async fn a_text_longer_than_any_name_is_not_read() {
    let server = Server::start(&[]);
    let mut fork = Fork::on(&server).await;
    let with_deck = |id: String| {
        let deck = Some(pb::DeckChoice { deck: Some(pb::deck_choice::Deck::Id(id)) });
        let seats = vec![pb::SimSeat { bot: String::new(), deck }, pb::SimSeat::default()];
        Request::Deal(pb::ForkDeal {
            table: Some(pb::SimTable { kind: GameKind::Duel.into(), seats, ..Default::default() }),
            count: 1,
        })
    };
    fork.ask(with_deck(format!("{:200}", "fire"))).await.unwrap();
    for id in [format!("{:201}", "fire"), "\u{fdfa}".repeat(174_000)] {
        assert_eq!(fork.ask(with_deck(id)).await.unwrap_err(), "NO_SUCH_DECK");
    }
}
