//! Who may call what, and how secrets are kept.

use std::collections::BTreeSet;

use bytes::{Buf, BufMut};
use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, MethodDescriptor};
use serde_json::json;
use tonic::{
    Code, Status,
    codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
};
use tonic_reflection::pb::v1::{
    ServerReflectionRequest, server_reflection_client::ServerReflectionClient,
    server_reflection_request::MessageRequest, server_reflection_response::MessageResponse,
};

use crate::support::{pb::GameKind, *};

/// Messages as bytes, so that any method can be called.
#[derive(Clone, Copy)]
struct Raw;

impl Codec for Raw {
    type Encode = Vec<u8>;
    type Decode = Vec<u8>;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for Raw {
    type Item = Vec<u8>;
    type Error = Status;

    fn encode(&mut self, message: Vec<u8>, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put_slice(&message);
        Ok(())
    }
}

impl Decoder for Raw {
    type Item = Vec<u8>;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Vec<u8>>, Status> {
        Ok(Some(buffer.copy_to_bytes(buffer.remaining()).to_vec()))
    }
}

/// The first answer to one message.
async fn call(server: &Server, method: &MethodDescriptor, key: &str, message: Vec<u8>) -> Result<Vec<u8>, Status> {
    let mut client = tonic::client::Grpc::new(server.channel());
    client.ready().await.unwrap();
    let path = format!("/{}/{}", method.parent_service().full_name(), method.name()).parse().unwrap();
    let request = futures_util::StreamExt::chain(tokio_stream::once(message), tokio_stream::pending());
    let mut answers = if method.is_client_streaming() {
        client.streaming(with_key(key, request), path, Raw).await?
    } else {
        client.streaming(with_key(key, futures_util::StreamExt::take(request, 1)), path, Raw).await?
    };
    Ok(answers.get_mut().message().await?.unwrap_or_default())
}

/// Every method of ours, as a client with no proto files learns them from the server.
async fn methods(server: &Server) -> Vec<MethodDescriptor> {
    let ask = async |request| {
        let request =
            tokio_stream::once(ServerReflectionRequest { host: String::new(), message_request: Some(request) });
        let mut answers = ServerReflectionClient::new(server.channel()).server_reflection_info(request).await.unwrap();
        answers.get_mut().message().await.unwrap().unwrap().message_response.unwrap()
    };
    let MessageResponse::ListServicesResponse(listed) = ask(MessageRequest::ListServices(String::new())).await else {
        panic!()
    };
    let ours = listed.service.into_iter().filter(|service| service.name.starts_with("cardhall."));
    let mut wanted: Vec<_> = ours.map(|service| MessageRequest::FileContainingSymbol(service.name)).collect();
    let mut files = std::collections::BTreeMap::new();
    while let Some(request) = wanted.pop() {
        let MessageResponse::FileDescriptorResponse(found) = ask(request).await else { panic!() };
        let file = prost_types::FileDescriptorProto::decode(&found.file_descriptor_proto[0][..]).unwrap();
        wanted.extend(
            file.dependency
                .iter()
                .filter(|name| !files.contains_key(*name))
                .cloned()
                .map(MessageRequest::FileByFilename),
        );
        files.insert(file.name().to_owned(), file);
    }
    let pool = DescriptorPool::from_file_descriptor_set(prost_types::FileDescriptorSet {
        file: files.into_values().collect(),
    })
    .unwrap();
    pool.services().flat_map(|service| service.methods().collect::<Vec<_>>()).collect()
}

const OK: Code = Code::Ok;
const NO_KEY: Code = Code::Unauthenticated;
const DENIED: Code = Code::PermissionDenied;
const UNKNOWN: Code = Code::NotFound;
const NOT_NOW: Code = Code::FailedPrecondition;
const INVALID: Code = Code::InvalidArgument;

#[tokio::test]
async fn every_rpc_answers_nobody_another_player_another_seat_and_the_owner_as_it_should() {
    let server = Server::start(&["--max-bot-sims", "10", "--allow-uploads"]);
    let seat = json!({"game_id": "<playing>", "token": "<token>"});
    // The owner has challenged the other seat's player, and invited them to a tournament.
    let (challenge, tournament) = (json!({"challenge_id": "<challenge>"}), json!({"tournament": "<tournament>"}));
    let table = [
        ("CreateGame", json!({"kind": 1, "seats": [{"deck": {"id": "<deck>"}}, {}]}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("JoinGame", json!({"invite": "<waiting>-<token>"}), [UNKNOWN; 4]),
        ("GetView", seat.clone(), [DENIED, DENIED, OK, OK]),
        (
            "SubmitAction",
            json!({"game_id": "<playing>", "token": "<token>", "decision_id": 1, "index": 0}),
            [DENIED, DENIED, NOT_NOW, OK],
        ),
        ("WatchGame", seat.clone(), [DENIED, DENIED, OK, OK]),
        ("Play", json!({"attach": {"game_id": "<finished>", "token": "<token>"}}), [DENIED, DENIED, OK, OK]),
        ("ListGameKinds", json!({}), [OK; 4]),
        ("Resign", seat.clone(), [DENIED, DENIED, OK, OK]),
        ("CancelGame", json!({"game_id": "<waiting>", "token": "<token>"}), [DENIED, DENIED, OK, OK]),
        ("SuspendGame", seat.clone(), [DENIED, DENIED, OK, OK]),
        ("ResumeGame", seat.clone(), [DENIED, DENIED, OK, OK]),
        ("ListGames", json!({}), [NO_KEY, OK, OK, OK]),
        // A game that the token does not open is left out of the answer, which `seats.rs` checks.
        ("CheckGames", json!({"games": [seat]}), [OK; 4]),
        ("KeepGames", json!({"games": [seat]}), [NO_KEY, OK, OK, OK]),
        ("GetInvite", json!({"invite": "<waiting>-<token>"}), [UNKNOWN; 4]),
        ("GetReplay", json!({"game_id": "<finished>", "token": "<token>", "seat": 0}), [DENIED, DENIED, DENIED, OK]),
        ("ReviewGame", json!({"game_id": "<finished>", "token": "<token>", "seat": 0}), [DENIED, DENIED, DENIED, OK]),
        ("Seek", json!({"kind": 1, "deck": {"id": "<deck>"}}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("GetHint", seat, [DENIED, DENIED, NOT_NOW, NOT_NOW]),
        ("CreateDeck", json!({"name": "new"}), [NO_KEY, OK, OK, OK]),
        ("GetDeck", json!({"id": "<deck>"}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("ListDecks", json!({}), [OK; 4]),
        ("UpdateDeck", json!({"deck": {"id": "<deck>", "name": "new", "revision": 1}}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("DeleteDeck", json!({"id": "<deck>"}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("ExportDeck", json!({"deck": {"id": "<deck>"}}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("ShareDeck", json!({"deck_id": "<deck>"}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("GetDeckLink", json!({"deck_id": "<deck>"}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("WithdrawDeckLink", json!({"deck_id": "<deck>"}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        // A deck's id is no link.
        ("GetSharedDeck", json!({"link": "<deck>"}), [UNKNOWN; 4]),
        ("CopySharedDeck", json!({"link": "<deck>"}), [NO_KEY, UNKNOWN, UNKNOWN, UNKNOWN]),
        ("GetDeckRecord", json!({"deck_id": "<deck>"}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("GetEnergyCurve", json!({"deck": {"id": "<deck>"}}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("DealSampleHands", json!({"deck": {"id": "<deck>"}}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("TestDeck", json!({"deck": {"id": "<deck>"}, "games": 2}), [NO_KEY, UNKNOWN, UNKNOWN, OK]),
        ("ParseDeck", json!({"file": "MyBWaXNpdG9y"}), [OK; 4]),
        ("CheckDeck", json!({}), [OK; 4]),
        ("ListCards", json!({}), [OK; 4]),
        ("Register", json!({"name": "<caller>"}), [OK; 4]),
        ("GetPlayer", json!({}), [NO_KEY, OK, OK, OK]),
        ("ReplaceKey", json!({}), [NO_KEY, OK, OK, OK]),
        ("Rename", json!({"name": "renamed <caller>"}), [NO_KEY, OK, OK, OK]),
        ("ListRatings", json!({"kind": 1}), [OK; 4]),
        ("ListRatedGames", json!({"player_id": "00"}), [OK; 4]),
        ("OpenInbox", json!({}), [NO_KEY, OK, OK, OK]),
        (
            "CreateChallenge",
            json!({"kind": 1, "opponents": [{"name": "random"}], "deck": {"id": "<deck>"}}),
            [NO_KEY, UNKNOWN, UNKNOWN, OK],
        ),
        ("Rematch", json!({"game_id": "<finished>", "token": "<token>"}), [DENIED, DENIED, NOT_NOW, OK]),
        ("GetChallenge", challenge.clone(), [NO_KEY, UNKNOWN, OK, OK]),
        ("AcceptChallenge", challenge.clone(), [NO_KEY, UNKNOWN, OK, OK]),
        ("DeclineChallenge", challenge.clone(), [NO_KEY, UNKNOWN, OK, INVALID]),
        ("WithdrawChallenge", challenge, [NO_KEY, UNKNOWN, INVALID, OK]),
        ("SetBlock", json!({"name": "<opponent>"}), [NO_KEY, OK, INVALID, OK]),
        ("ListBlocks", json!({}), [NO_KEY, OK, OK, OK]),
        ("ListBots", json!({}), [OK; 4]),
        ("GetProfile", json!({"name": "<opponent>"}), [OK; 4]),
        ("ListPlayerGames", json!({"player_id": "<owner id>"}), [OK; 4]),
        ("CreateTournament", json!({"terms": {"kind": 2, "clock": {"reserve": "9s"}}}), [NO_KEY, OK, OK, OK]),
        ("GetTournament", tournament.clone(), [OK; 4]),
        ("ListTournaments", json!({}), [OK; 4]),
        ("ListTournamentGames", tournament.clone(), [OK; 4]),
        ("EnterTournament", tournament.clone(), [NO_KEY, DENIED, OK, DENIED]),
        ("WithdrawEntrant", json!({"tournament": "<tournament>", "name": "<opponent>"}), [NO_KEY, DENIED, OK, OK]),
        ("StartTournament", tournament.clone(), [NO_KEY, DENIED, DENIED, OK]),
        ("CancelTournament", tournament, [NO_KEY, DENIED, DENIED, OK]),
        // These callers are people, who can have no model.
        ("UploadModel", json!({"kind": 2}), [NO_KEY, INVALID, INVALID, INVALID]),
        ("RemoveModel", json!({}), [NO_KEY, UNKNOWN, UNKNOWN, UNKNOWN]),
        // Simulations touch no stored game: they are open to all, and a game's id and token are no way into them.
        ("GetSpace", json!({"kind": 2}), [OK; 4]),
        ("Observe", json!({"view": {"game_id": "<playing>", "kind": 2, "seat": 0}}), [INVALID; 4]),
        ("Batch", json!({}), [OK; 4]),
        ("Fork", json!({}), [OK; 4]),
    ];
    let methods = methods(&server).await;
    let listed: BTreeSet<_> = methods.iter().map(MethodDescriptor::name).collect();
    assert_eq!(listed, table.iter().map(|(name, ..)| *name).collect(), "every RPC needs a row");
    let list = server
        .decks()
        .get_deck(pb::GetDeckRequest { id: "starter-fire".into() })
        .await
        .unwrap()
        .into_inner()
        .deck
        .unwrap()
        .list;

    for (name, template, expected) in table {
        let method = methods.iter().find(|method| method.name() == name).unwrap();
        for (caller, expected) in expected.into_iter().enumerate() {
            let (mut parties, opponent) = (vec![server.guest()], format!("@opponent {name} {caller}"));
            for role in ["stranger", "opponent", "owner"] {
                parties.push(server.party(&format!("{role} {name} {caller}")).await);
            }
            let keys: Vec<_> = parties.iter().map(|party| party.key.clone()).collect();
            let _online = parties[2].inbox(person()).await;
            let asked =
                parties[3].challenge(crate::support::challenge(GameKind::Algolike, &[&opponent])).await.unwrap();
            let organised = parties[3].organise(terms(GameKind::Algolike, 1), &[&opponent, "random"]).await.unwrap();
            let deck = pb::CreateDeckRequest { name: "secret plan".into(), list: list.clone(), ..Default::default() };
            let deck =
                server.decks().create_deck(with_key(&keys[3], deck)).await.unwrap().into_inner().deck.unwrap().id;
            let elsewhere = server.create_as(&keys[1], game(GameKind::Algolike, &[])).await.remove(0);
            let template = template.to_string();
            let waits = template.contains("<waiting>");
            let request = if waits {
                game(GameKind::Birdhead, &["me", "invite", "invite"])
            } else {
                game(GameKind::Algolike, &["me", "invite"])
            };
            let seats = server.create_as(&keys[3], request).await;
            let tokens = ["", &elsewhere.token, &seats[1].join(&keys[2]).await.unwrap().token, &seats[0].token];
            if template.contains("<finished>") {
                seats[0].resign().await.unwrap();
            }
            let text = ["<playing>", "<waiting>", "<finished>"]
                .iter()
                .fold(template, |text, name| text.replace(name, &seats[0].game_id));
            let text = text
                .replace("<token>", tokens[caller])
                .replace("<deck>", &deck)
                .replace("<challenge>", &asked.id)
                .replace("<tournament>", &organised.id)
                .replace("<opponent>", &opponent)
                .replace("<owner id>", &parties[3].player_id)
                .replace("<caller>", &caller.to_string());
            let request =
                DynamicMessage::deserialize(method.input(), &mut serde_json::Deserializer::from_str(&text)).unwrap();

            let answer = call(&server, method, &keys[caller], request.encode_to_vec()).await;
            let code = match (name, &answer) {
                ("Play", Ok(bytes)) => match pb::PlayResponse::decode(&bytes[..]).unwrap().response {
                    Some(pb::play_response::Response::Refusal(refusal)) => refusal.code.into(),
                    _ => OK,
                },
                _ => answer.as_ref().map_or_else(Status::code, |_| OK),
            };
            assert_eq!(code, expected, "{name} as caller {caller}: {:?}", answer.err());
            let answer = String::from_utf8_lossy(&answer.unwrap_or_default()).into_owned();
            let secrets = [&seats[0].token, &keys[3], &deck];
            assert!(
                caller == 3 || !secrets.iter().any(|secret| answer.contains(*secret)),
                "{name} tells caller {caller} a secret"
            );
        }
    }
}

#[tokio::test]
async fn no_message_however_malformed_is_answered_with_a_fault_of_the_server() {
    use rand::{RngExt, SeedableRng};
    let server = Server::start(&[]);
    let key = server.register("Aoi").await.key;
    let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    for method in methods(&server).await {
        let too_deep = vec![0x7b; 5000];
        let mebibytes = if method.parent_service().name() == "ModelService" { 9 } else { 1 };
        let too_long = vec![0; (mebibytes << 20) + 1];
        for message in [too_deep, too_long] {
            let refusal = call(&server, &method, "", message).await;
            assert_eq!(
                refusal.map_err(|status| (status.code(), reason(&status))),
                Err((Code::ResourceExhausted, "TOO_LARGE".into())),
                "{}",
                method.name()
            );
        }
        for _ in 0..if method.name() == "ReplaceKey" { 0 } else { 12 } {
            let mut field = || [rng.random_range(1..8) << 3 | rng.random_range(0..2) << 1, rng.random_range(0..5)];
            let message = [field(), field(), field()].concat();
            if let Err(status) = call(&server, &method, &key, message.clone()).await {
                assert!(
                    !reason(&status).is_empty() && status.code() != Code::Internal,
                    "{} {message:?}: {status:?}",
                    method.name()
                );
            }
        }
    }
    assert!(!server.log().contains("ERROR"));
}

#[tokio::test]
async fn a_replaced_key_stops_working_and_the_new_one_is_the_same_player() {
    let server = Server::start(&[]);
    let old = server.register("Aoi").await;
    let new = server
        .players()
        .replace_key(with_key(&old.key, pb::ReplaceKeyRequest::default()))
        .await
        .unwrap()
        .into_inner()
        .key;
    refused(server.players().get_player(with_key(&old.key, pb::GetPlayerRequest {})).await, NO_KEY, "UNKNOWN_KEY");
    refused(server.games().create_game(with_key(&old.key, game(GameKind::Duel, &[]))).await, NO_KEY, "UNKNOWN_KEY");
    let player = server.players().get_player(with_key(&new, pb::GetPlayerRequest {})).await.unwrap().into_inner();
    assert_eq!((player.player_id, player.name), (old.player_id, "Aoi".into()));
}

#[tokio::test]
async fn registration_can_be_closed_behind_a_secret() {
    let server = Server::start(&["--registration-secret", "open sesame"]);
    let register = async |secret: &str| {
        server
            .players()
            .register(pb::RegisterRequest { name: "Aoi".into(), secret: secret.into(), ..Default::default() })
            .await
    };
    refused(register("").await, DENIED, "REGISTRATION_CLOSED");
    refused(register("open").await, DENIED, "REGISTRATION_CLOSED");
    register("open sesame").await.unwrap();
}

#[tokio::test]
async fn keys_are_stored_as_hashes_in_a_private_file_and_no_secret_reaches_the_log() {
    let server = Server::on(&Database::sqlite(), &["--log", "debug"]);
    let key = server.register("Aoi").await.key;
    let request = pb::CreateGameRequest { seed: Some(987_654_321_987), ..game(GameKind::Algolike, &["me", "invite"]) };
    let seats = server.create_as(&key, request).await;
    let guest = seats[1].join("").await.unwrap();
    finish(&[seats[0].clone(), guest.clone()]).await;

    let log =
        eventually("the end was logged", async || Some(server.log()).filter(|log| log.contains("game finished"))).await;
    assert!(log.contains(&seats[0].game_id) && log.contains("step stored"));
    let invite = seats[1].token.split_once('-').unwrap().1;
    for secret in [&key, &seats[0].token, invite, &guest.token] {
        assert!(secret.len() >= 32 && !log.contains(secret));
    }
    assert!(!log.contains("987654321987"));
    for path in ["", "-wal"].map(|suffix| format!("{}{suffix}", server.database.location)) {
        let stored = std::fs::read(&path).unwrap();
        assert!(!hex::encode(&stored).contains(&key) && !String::from_utf8_lossy(&stored).contains(&key));
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(path).unwrap()) & 0o777, 0o600);
    }
}

#[test]
fn tls_serves_a_client_that_trusts_the_certificate_and_no_other() {
    let mut server = Server::start(&[]);
    let host = server.address.split_once(':').unwrap().0.to_owned();
    let issued = rcgen::generate_simple_self_signed([host]).unwrap();
    server.database.file("cert.pem", issued.cert.pem());
    server.database.file("key.pem", issued.signing_key.serialize_pem());
    server.options = ["--tls-cert", "cert.pem", "--tls-key", "key.pem"].map(String::from).into();
    server.restart();
    assert!(succeeds(&mut server.command(&["deck", "list", "--tls-ca", "cert.pem"])).contains("starter-fire"));
    let load = ["bench", "serve", "--seconds", "0.2", "--in-flight", "1", "--tls-ca", "cert.pem", "--server"];
    assert!(succeeds(server.command(&load).arg(&server.address)).contains("actions_per_s"));
    fails(&mut server.command(&["deck", "list"]));
    assert!(
        fails(&mut server.command(&["deck", "list", "--server", &format!("https://{}", server.address)]))
            .contains("certificate")
    );
    let swapped = Server::try_on(&server.database, &["--tls-cert", "key.pem", "--tls-key", "cert.pem"]);
    assert!(swapped.is_err());
}
