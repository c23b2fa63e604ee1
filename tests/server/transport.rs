//! What gRPC and HTTP promise beneath the services: compression, deadlines, and a proxy's headers.

use std::{
    convert::Infallible,
    io::{self, Read, Write},
};

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http_body::Frame;
use http_body_util::{BodyExt, StreamBody};
use hyper_util::rt::{TokioExecutor, TokioIo};
use prost::Message;
use tonic::{Code, Request, Status, codec::CompressionEncoding::Gzip};

use crate::support::{
    pb::{GameKind, play_response::Response},
    *,
};

fn framed(message: &impl Message) -> Vec<u8> {
    [&[0][..], &(message.encoded_len() as u32).to_be_bytes(), &message.encode_to_vec()].concat()
}

/// A connection on which the start of an HTTP/1 request has been sent.
fn begun(server: &Server, start: &[u8]) -> std::net::TcpStream {
    let mut socket = std::net::TcpStream::connect(&server.address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.write_all(start).unwrap();
    socket
}

/// The status with which the server ends a call. Unlike tonic's client, this one never gives up by itself.
async fn ending(server: &Server, method: &str, timeout: Option<&str>, bytes: &[u8], is_whole: bool) -> Status {
    let socket = TokioIo::new(tokio::net::TcpStream::connect(&server.address).await.unwrap());
    let (mut sender, connection) = hyper::client::conn::http2::handshake(TokioExecutor::new(), socket).await.unwrap();
    tokio::spawn(connection);
    let sent = stream::iter([Ok::<_, Infallible>(Frame::data(Bytes::copy_from_slice(bytes)))]);
    let body = if is_whole { sent.left_stream() } else { sent.chain(stream::pending()).right_stream() };
    let mut request = http::Request::post(format!("http://{}/cardhall.v1.{method}", server.address));
    if let Some(timeout) = timeout {
        request = request.header("grpc-timeout", timeout);
    }
    let request = request.header("content-type", "application/grpc").body(StreamBody::new(body)).unwrap();
    let answer = async {
        let (head, body) = sender.send_request(request).await.unwrap().into_parts();
        match Status::from_header_map(&head.headers) {
            Some(status) => status,
            None => Status::from_header_map(body.collect().await.unwrap().trailers().unwrap()).unwrap(),
        }
    };
    tokio::time::timeout(PATIENCE, answer).await.expect("the server ends the call")
}

#[tokio::test]
async fn every_service_takes_gzip_and_the_limit_holds_for_what_it_unpacks_to() {
    let server = Server::start(&[]);
    server.games().send_compressed(Gzip).create_game(game(GameKind::Duel, &[])).await.unwrap();
    server.decks().send_compressed(Gzip).list_decks(pb::ListDecksRequest::default()).await.unwrap();
    let ratings = pb::ListRatingsRequest { kind: GameKind::Duel.into(), ..Default::default() };
    server.ladder().send_compressed(Gzip).list_ratings(ratings).await.unwrap();
    let space = pb::GetSpaceRequest { kind: GameKind::Algolike.into() };
    pb::sim_service_client::SimServiceClient::new(server.channel())
        .send_compressed(Gzip)
        .get_space(space)
        .await
        .unwrap();

    let mut players = server.players().send_compressed(Gzip);
    players.register(pb::RegisterRequest { name: "Aoi".into(), ..Default::default() }).await.unwrap();
    let packs_small = pb::RegisterRequest { name: "a".repeat(4 << 20), ..Default::default() };
    assert!(refused(players.register(packs_small).await, Code::ResourceExhausted, "TOO_LARGE").contains("524288"));
}

#[tokio::test]
async fn the_callers_timeout_ends_a_call_that_waits_and_a_stream() {
    let server = Server::start(&[]);
    let Seat { game_id, token, .. } = server.create(game(GameKind::Algolike, &[])).await.remove(1);
    let watch = framed(&pb::WatchGameRequest { game_id: game_id.clone(), token: token.clone(), ..Default::default() });
    let view = |wait| framed(&pb::GetViewRequest { game_id: game_id.clone(), token: token.clone(), wait });
    for (method, request) in [("GameService/GetView", view(true)), ("GameService/WatchGame", watch)] {
        let status = ending(&server, method, Some("200m"), &request, true).await;
        refused::<()>(Err(status), Code::DeadlineExceeded, "DEADLINE_PASSED");
    }
    for timeout in ["1M", "99999999H", "4294967295H", "soon", ""] {
        assert_eq!(ending(&server, "GameService/GetView", Some(timeout), &view(false), true).await.code(), Code::Ok);
    }
}

#[tokio::test]
async fn a_request_that_lacks_its_last_byte_is_ended_but_a_stream_may_be_silent() {
    let server = Server::start(&["--max-request-seconds", "1"]);
    let seat = server.create(game(GameKind::Algolike, &[])).await.remove(0);
    let mut silent = Play::open(server.games()).await.unwrap();
    silent.attach(1, &seat.game_id, &seat.token);
    silent.next().await.unwrap();

    let whole = framed(&pb::GetDeckRequest { id: "starter-fire".into() });
    let short = &whole[..whole.len() - 1];
    let calls = [
        ("DeckService/GetDeck", short),
        ("DeckService/GetDeck", &whole),
        ("DeckService/GetDeck", &[]),
        ("GameService/WatchGame", short),
        ("GameService/Play", short),
        ("GameService/Play", &whole[..2]),
        ("SimService/Batch", short),
        ("SimService/Fork", short),
    ];
    let endings = calls.map(|(method, bytes)| ending(&server, method, None, bytes, false));
    for (status, call) in futures_util::future::join_all(endings).await.iter().zip(calls) {
        assert_eq!((status.code(), reason(status).as_str()), (Code::DeadlineExceeded, "SLOW_REQUEST"), "{call:?}");
    }
    let web = "POST /cardhall.v1.DeckService/GetDeck HTTP/1.0\r\nhost: localhost\r\n\
               content-type: application/grpc-web\r\ncontent-length: 99\r\n\r\n";
    let socket = begun(&server, &[web.as_bytes(), short].concat());
    assert!(io::read_to_string(socket).unwrap().contains("grpc-status: 4"));

    silent.answer(1, 1, 0, true);
    while !matches!(silent.next().await.unwrap(), (1, Response::Stored(1))) {}
}

#[test]
fn a_caller_that_sends_its_whole_request_before_it_reads_is_told_why_it_was_refused() {
    let server = Server::start(&[]);
    // More than the sockets' buffers hold.
    let film = framed(&pb::ParseDeckRequest { file: vec![0; 32 << 20] });
    let (web, foreign) = ("content-type: application/grpc-web", "origin: https://example.org");
    for (request_line, headers, refusal) in [
        ("POST /cardhall.v1.DeckService/ParseDeck", &[web][..], "grpc-status: 8"),
        ("POST /cardhall.v1.DeckService/ParseDeck", &[web, foreign], "grpc-status: 7"),
        ("POST /cardhall.v1.DeckService/Unknown", &[web], "grpc-status: 12"),
        ("POST /", &[], " 405 "),
    ] {
        let answer = server.http(request_line, headers, &film);
        assert!(answer.contains(refusal), "{answer}");
    }
}

#[test]
fn a_refused_request_is_cut_off_when_it_stalls_and_when_it_never_ends() {
    let head = b"POST / HTTP/1.1\r\nhost: localhost\r\ncontent-length: 999999999\r\n\r\n";
    let hurried = Server::start(&["--max-request-seconds", "1"]);
    assert!(io::read_to_string(begun(&hurried, head)).unwrap().contains(" 405 "));
    let patient = Server::start(&[]);
    assert!(io::copy(&mut io::repeat(0).take(128 << 20), &mut begun(&patient, head)).is_err());
}

#[tokio::test]
async fn a_forwarded_address_may_have_a_port_and_an_unreadable_one_is_not_exempt() {
    let server = Server::start(&["--trusted-proxy", "127.0.0.1", "--max-registrations-per-hour", "1"]);
    let register = async |caller: &str| {
        let name = format!("p{:x}", rand::random::<u64>());
        let mut request = Request::new(pb::RegisterRequest { name, ..Default::default() });
        request.metadata_mut().insert("x-forwarded-for", caller.parse().unwrap());
        server.players().register(request).await
    };
    for [first, same] in [["192.0.2.1:4711", "192.0.2.1"], ["[2001:db8::1]:4711", "2001:db8::2"], ["unknown", ""]] {
        register(first).await.unwrap();
        refused(register(same).await, Code::ResourceExhausted, "TOO_FAST");
        assert!(server.http("GET /metrics", &[&format!("x-forwarded-for: {first}")], b"").contains(" 403 "));
    }
}
