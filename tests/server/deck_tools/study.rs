//! The energy curve, sample hands, and the test against the starters.

use serde_json::json;
use tonic::Code;

use super::*;

impl Party {
    async fn hands(
        &self,
        deck: Option<pb::DeckChoice>,
        hands: u32,
        seed: Option<u64>,
    ) -> Result<Vec<Vec<String>>, Status> {
        let dealt = self.tools().deal_sample_hands(pb::DealSampleHandsRequest { deck, hands, seed }).await?;
        Ok(dealt.into_inner().hands.into_iter().map(|hand| hand.card_ids).collect())
    }

    async fn test(&self, deck: Option<pb::DeckChoice>, games: u32, seed: u64) -> Result<pb::TestDeckResponse, Status> {
        Ok(self.tools().test_deck(with_key(&self.key, pb::TestDeckRequest { deck, games, seed })).await?.into_inner())
    }
}

/// With `small`, `large` and `spell`, and 14 fighters named `dud0`, `dud1` and so on that nobody can pay for.
fn with_cards(options: &[&str]) -> Server {
    fn card(id: &str, kind: &str, energy: u32, required: Option<u32>) -> serde_json::Value {
        json!({"id": id, "pictures_path": "", "card_type": kind, "energy": energy, "required_energy": required})
    }
    let mut cards = vec![
        card("small", "fighter", 1, None),
        card("large", "fighter", 7, None),
        card("spell", "tactics", 4, Some(1)),
    ];
    cards.extend((0..14).map(|number| card(&format!("dud{number}"), "fighter", 99, None)));
    let database = Database::new();
    let file = database.file("cards.json", json!(cards).to_string());
    Server::on(&database, &[&["--cards", file.to_str().unwrap()], options].concat())
}

#[tokio::test]
async fn the_curve_counts_a_drafts_cards_by_what_it_takes_to_play_them() {
    let server = with_cards(&[]);
    let curve = async |cards| {
        let request = pb::GetEnergyCurveRequest { deck: by_list(&list_of(cards)) };
        server.guest().tools().get_energy_curve(request).await.unwrap().into_inner()
    };
    let step = |cost, fighters, tactics| pb::EnergyCurveStep { cost, fighters, tactics };
    assert_eq!(
        curve(&[("large", 2), ("small", 1), ("spell", 3), ("Nonesuch", 4), ("small", 2), ("熾火の鼓動", 1)]).await,
        pb::GetEnergyCurveResponse { steps: vec![step(1, 3, 3), step(7, 2, 0)], mean_cost: 2.5, unknown_cards: 4 }
    );
    assert_eq!(curve(&[]).await, pb::GetEnergyCurveResponse::default());
    assert_eq!(curve(&[("small", u32::MAX), ("spell", u32::MAX), ("small", 1)]).await.mean_cost, 1.0);
}

#[tokio::test]
async fn a_sample_hand_is_the_one_that_a_game_with_its_seed_deals() {
    let server = Server::start(&[]);
    let (guest, deck) = (server.guest(), server.deck_choice(5).await);
    for seed in [Some(1), Some(2), Some(3)] {
        let view = server.create(pb::CreateGameRequest { seed, ..duel(deck.clone(), "me") }).await[0].view().await;
        let Some(pb::view::Table::Duel(table)) = view.table else { panic!("it is no duel") };
        let mut sample = guest.hands(deck.clone(), 0, seed).await.unwrap().concat();
        sample.sort();
        assert_eq!(sample, table.sides[0].hand.iter().map(|card| card.card_id.clone()).collect::<Vec<_>>());
    }
    let unseeded = guest.hands(deck.clone(), 100, None).await.unwrap();
    assert!(unseeded.len() == 100 && unseeded[..50] != unseeded[50..]);
    assert_ne!(guest.hands(deck.clone(), 100, None).await.unwrap(), unseeded);
    refused(guest.hands(deck, 101, None).await, Code::ResourceExhausted, "TOO_LARGE");

    let boxers = async |copies| guest.hands(by_list(&list_of(&[("Lava Boxer", copies), ("?", 9)])), 1, None).await;
    assert_eq!(boxers(5).await.unwrap()[0].len(), 5);
    for copies in [4, 201, u32::MAX] {
        refused(boxers(copies).await, Code::FailedPrecondition, "ILLEGAL_DECK");
    }
}

#[tokio::test]
async fn a_test_tells_a_useless_deck_from_a_starter_repeats_and_stores_nothing() {
    let server = with_cards(&[]);
    let aoi = server.party("Aoi").await;
    let (fire, stored) = (aoi.starter("fire").await, aoi.store_burn().await);
    let tested = aoi.test(by_id(&stored.id), 19, 1).await.unwrap();
    let met: Vec<_> =
        tested.starters.iter().map(|met| (&met.id["starter-".len()..], met.score.unwrap().games)).collect();
    assert_eq!(met, [("nature", 20), ("fire", 20), ("aqua", 20), ("dark", 20)]);
    assert_eq!(server.guest().test(by_list(&fire), 20, 1).await.unwrap(), tested);
    assert_ne!(aoi.test(by_list(&fire), 20, 2).await.unwrap(), tested);

    let cards = (0..14).map(|number| pb::DeckEntry { name: format!("dud{number}"), count: 3 }).collect();
    let useless = aoi.test(by_list(&pb::DeckList { cards, ..fire }), 20, 1).await.unwrap().overall.unwrap();
    let pb::DeckScore { games, win_share, low, high } = tested.overall.unwrap();
    assert!(games == 80 && useless.high < low && low < win_share && win_share < high, "{useless:?} {tested:?}");
    assert_eq!(server.database.count("games") + server.database.count("deck_records"), 0);

    refused(aoi.test(by_id(&stored.id), 1001, 0).await, Code::ResourceExhausted, "TOO_LARGE");
    refused(aoi.test(by_list(&list_of(&[("small", 3)])), 0, 0).await, Code::FailedPrecondition, "ILLEGAL_DECK");
    refused(aoi.test(None, 0, 0).await, Code::InvalidArgument, "BAD_REQUEST");
}

#[tokio::test]
async fn long_tests_hold_up_nobody_and_stop_when_their_caller_leaves() {
    let server = Server::start(&["--bot-threads=1"]);
    let (hog, aoi) = (server.party("Hog").await, server.party("Aoi").await);
    // Minutes of work.
    let long_test = |seed| {
        let hog = hog.clone();
        async move { hog.test(by_id("starter-fire"), 1000, seed).await.unwrap() }
    };
    let mut long_tests = tokio::task::JoinSet::from_iter((0..200).map(long_test));
    aoi.test(by_id("starter-fire"), 10, 0).await.unwrap();
    server.create_as(&aoi.key, duel(None, "greedy")).await[0].wait().await;
    let finished = std::iter::from_fn(|| long_tests.try_join_next()).map(Result::unwrap).count();
    assert!(finished < 100, "{finished} long tests went first");

    long_tests.shutdown().await;
    // Work that went on would be ahead of this in the caller's own queue.
    tokio::time::timeout(PATIENCE, hog.on(&server).test(by_id("starter-fire"), 2, 0)).await.unwrap().unwrap();
}
