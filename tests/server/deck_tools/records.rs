//! A stored deck's record in its owner's games.

use tonic::Code;

use super::*;

impl Party {
    /// The wins and losses in all, with the present list, and against players.
    async fn record(&self, deck: &pb::Deck) -> [(u32, u32); 3] {
        let request = with_key(&self.key, pb::GetDeckRecordRequest { deck_id: deck.id.clone() });
        let record = self.tools().get_deck_record(request).await.unwrap().into_inner();
        [record.all, record.present_list, record.against_players].map(|tally| {
            let pb::DeckTally { wins, losses, draws } = tally.unwrap();
            assert_eq!(draws, 0);
            (wins, losses)
        })
    }

    async fn lose_to_a_bot(&self, server: &Server, deck: Option<pb::DeckChoice>) -> Seat {
        let seat = server.create_as(&self.key, duel(deck, "random")).await.remove(0);
        seat.resign().await.unwrap();
        seat
    }
}

#[tokio::test]
async fn a_game_counts_once_for_both_decks_however_it_was_started() {
    let server = Server::start(&[]);
    let (aoi, ren) = (server.party("Aoi").await, server.party("Ren").await);
    // Only an id tells these from the decks that are played.
    let twins =
        [aoi.store("Twin", aoi.starter("fire").await).await, ren.store("Twin", ren.starter("fire").await).await];
    let (winning, losing) = (aoi.store_burn().await, ren.store_burn().await);
    let mut games = 0;
    let mut ren_resigns = async |seat: &Seat| {
        assert_eq!(aoi.record(&winning).await, [(games, 0); 3], "a game in play does not count");
        seat.resign().await.unwrap();
        seat.resign().await.unwrap();
        games += 1;
        assert_eq!((aoi.record(&winning).await, ren.record(&losing).await), ([(games, 0); 3], [(0, games); 3]));
    };

    let open = pb::CreateGameRequest { open_replay: true, ..duel(by_id(&winning.id), "invite") };
    let invite = server.create_as(&aoi.key, open).await.remove(1);
    let join = pb::JoinGameRequest { invite: invite.token.clone(), deck: by_id(&losing.id), ..Default::default() };
    let joined = invite.with_token(&server.games().join_game(with_key(&ren.key, join)).await.unwrap().get_ref().token);
    ren_resigns(&joined).await;
    let replay = format!("{:?}", joined.replay(None).await.unwrap().record.unwrap());
    assert!(!replay.contains(&winning.id) && !replay.contains(&losing.id));

    let _online = (aoi.inbox(person()).await, ren.inbox(person()).await);
    let rematch = ren.rematch(&joined, None).await.unwrap();
    aoi.accept(&rematch, None).await.unwrap();
    ren_resigns(&ren.seat_in(&rematch).await).await;

    let asked = pb::CreateChallengeRequest { deck: by_id(&winning.id), ..challenge(GameKind::Duel, &["@Ren"]) };
    let asked = aoi.challenge(asked).await.unwrap();
    ren.accept(&asked, by_id(&losing.id)).await.unwrap();
    ren_resigns(&ren.seat_in(&asked).await).await;

    let seek = |id| pb::SeekRequest { kind: GameKind::Duel.into(), deck: by_id(id), ..Default::default() };
    let _seeking = server.seek(&aoi.key, seek(&winning.id)).await;
    ren_resigns(&server.seated(server.seek(&ren.key, seek(&losing.id)).await).await).await;

    let tournament = aoi.organise(terms(GameKind::Duel, 2), &["@Aoi", "@Ren"]).await.unwrap();
    aoi.enter(&tournament.id, by_id(&winning.id)).await.unwrap();
    ren.enter(&tournament.id, by_id(&losing.id)).await.unwrap();
    let playing = pb::ListGamesRequest { statuses: vec![pb::GameStatus::Playing.into()], ..Default::default() };
    let game = eventually("the tournament's first game began", async || {
        server.games().list_games(with_key(&ren.key, playing.clone())).await.unwrap().into_inner().games.pop()
    });
    let game = game.await;
    ren_resigns(&ren.seat(&game.game_id, &game.access[0])).await;
    assert_eq!([aoi.record(&twins[0]).await, ren.record(&twins[1]).await], [[(0, 0); 3]; 2]);
}

#[tokio::test]
async fn an_uploaded_model_plays_for_the_record_of_the_deck_that_it_came_with() {
    let server = Server::start(&["--allow-uploads"]);
    let register = pb::RegisterRequest { name: "net".into(), bot: true, ..Default::default() };
    let net = Party { key: server.players().register(register).await.unwrap().into_inner().key, ..server.guest() };
    let (deck, file) = (net.store_burn().await, onnx::Onnx::scoring(504, 235, |_| 0.0).bytes());
    let upload =
        pb::UploadModelRequest { kind: GameKind::Duel.into(), file, deck: by_id(&deck.id), ..Default::default() };
    let mut models = pb::model_service_client::ModelServiceClient::new(server.channel());
    models.upload_model(with_key(&net.key, upload)).await.unwrap();
    server.create(duel(None, "@net")).await[0].resign().await.unwrap();
    assert_eq!(net.record(&deck).await, [(1, 0); 3]);
}

#[tokio::test]
async fn an_edit_starts_the_present_lists_record_afresh_and_undoing_it_brings_that_back() {
    let server = Server::start(&[]);
    let aoi = server.party("Aoi").await;
    let deck = aoi.store_burn().await;
    let played_out = server.create_as(&aoi.key, duel(by_id(&deck.id), "random")).await[0].finish().await;
    let (wins, losses) = if played_out.result.unwrap().places[0] == 1 { (1, 0) } else { (0, 1) };
    let under_way = server.create_as(&aoi.key, duel(by_id(&deck.id), "random")).await.remove(0);

    let deck = aoi.edit(&deck, aoi.starter("aqua").await).await;
    under_way.resign().await.unwrap();
    assert_eq!(aoi.record(&deck).await, [(wins, losses + 1), (0, 0), (0, 0)]);
    aoi.lose_to_a_bot(&server, by_list(deck.list.as_ref().unwrap())).await;
    assert_eq!(aoi.record(&deck).await, [(wins, losses + 2), (0, 1), (0, 0)]);

    let reordered = aoi.edit(&deck, server.deck_list(3).await).await;
    assert_eq!(aoi.record(&deck).await, [(wins, losses + 2), (wins, losses + 1), (0, 0)]);
    aoi.edit(&reordered, list_of(&[])).await;
    succeeds(cardhall().args(["db", "prune", "--older-than-days", "0", "--db", &server.database.location]));
    assert_eq!((aoi.record(&deck).await, server.database.count("games")), ([(wins, losses + 2), (0, 0), (0, 0)], 0));
}

#[tokio::test]
async fn only_the_owners_own_play_to_a_result_against_another_counts() {
    let server = Server::start(&[]);
    let (aoi, ren) = (server.party("Aoi").await, server.party("Ren").await);
    let deck = aoi.store_burn().await;
    server.create_as(&aoi.key, duel(by_id(&deck.id), "invite")).await[0].cancel().await.unwrap();
    server.create_as(&aoi.key, duel(by_id(&deck.id), "me")).await[1].resign().await.unwrap();
    let mut lent = duel(by_id("starter-fire"), "random");
    lent.seats[1].deck = by_id(&deck.id);
    server.create_as(&aoi.key, lent).await[0].resign().await.unwrap();
    ren.lose_to_a_bot(&server, by_list(deck.list.as_ref().unwrap())).await;
    assert_eq!((aoi.record(&deck).await, server.database.count("deck_records")), ([(0, 0); 3], 0));
}

#[tokio::test]
async fn games_that_end_at_once_share_one_row_which_goes_with_the_deck_or_the_player() {
    let server = Server::start(&[]);
    let (aoi, ren) = (server.party("Aoi").await, server.party("Ren").await);
    let deck = aoi.store_burn().await;
    let mut seats = Vec::new();
    for _ in 0..21 {
        seats.push(server.create_as(&aoi.key, duel(by_id(&deck.id), "random")).await.remove(0));
    }
    futures_util::future::try_join_all(seats[1..].iter().map(Seat::resign)).await.unwrap();
    assert_eq!((aoi.record(&deck).await[0], server.database.count("deck_records")), ((0, 20), 1));
    aoi.delete(&deck).await;
    seats[0].resign().await.unwrap();
    assert_eq!(server.database.count("deck_records"), 0);

    ren.lose_to_a_bot(&server, by_id(&ren.store_burn().await.id)).await;
    assert_eq!(server.database.count("deck_records"), 1);
    admin(&server, "remove", "Ren");
    assert_eq!(server.database.count("deck_records"), 0);
}

#[tokio::test]
async fn no_game_is_dealt_a_starter_in_place_of_a_deck_that_is_gone_or_illegal() {
    let database = Database::new();
    let cards = database.file("cards.json", r#"[{"id": "imp", "pictures_path": "", "card_type": "fighter"}]"#);
    let mut server = Server::on(&database, &["--cards", cards.to_str().unwrap()]);
    let aoi = server.party("Aoi").await;
    let mut list = aoi.starter("fire").await;
    list.cards.extend(list_of(&[("imp", 3)]).cards);
    let (gone, draft) = (aoi.store("Imps", list).await, aoi.store("Draft", list_of(&[("imp", 1)])).await);
    let first = aoi.lose_to_a_bot(&server, by_id(&gone.id)).await;
    aoi.delete(&gone).await;

    for (deck, code, why) in
        [(&gone, Code::NotFound, "NO_SUCH_DECK"), (&draft, Code::FailedPrecondition, "ILLEGAL_DECK")]
    {
        let deck = || by_id(&deck.id);
        refused(aoi.rematch(&first, deck()).await, code, why);
        refused(server.games().create_game(with_key(&aoi.key, duel(deck(), "random"))).await, code, why);
        let asked = pb::CreateChallengeRequest { deck: deck(), ..challenge(GameKind::Duel, &["random"]) };
        refused(aoi.challenge(asked).await, code, why);
    }
    let second = aoi.seat_in(&aoi.rematch(&first, None).await.unwrap()).await;
    let view = second.resign().await.unwrap();
    let Some(pb::view::Table::Duel(table)) = &view.table else { panic!("it is no duel") };
    let own = &table.sides[view.seat() as usize];
    assert!(own.unseen.contains_key("imp") || own.hand.iter().any(|card| card.card_id == "imp"));

    server.options.clear();
    server.restart();
    let sentence = refused(aoi.on(&server).rematch(&second, None).await, Code::FailedPrecondition, "ILLEGAL_DECK");
    assert!(sentence.contains("imp"), "{sentence}");
}
