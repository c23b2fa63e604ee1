//! What a browser meets: the web client's files, gRPC-Web, origins and pictures.

use serde_json::json;

use crate::support::*;

const LIST_KINDS: &str = "POST /cardhall.v1.GameService/ListGameKinds";
const GRPC_WEB: &str = "content-type: application/grpc-web+proto";
const EMPTY_MESSAGE: &[u8] = &[0; 5];

#[tokio::test]
async fn the_web_client_is_served_under_a_strict_policy_and_grpc_web_beside_it() {
    let server = Server::start(&[]);
    for path in ["/", "/app.js", "/app.css", "/icon.svg"] {
        let answer = server.get(path);
        assert!(answer.contains(" 200 OK") && answer.contains("content-security-policy: default-src 'none'"), "{path}");
    }
    assert!(server.get("/../Cargo.toml").contains(" 404 "));
    let own_origin = format!("origin: http://{}", server.address);
    assert!(server.http(LIST_KINDS, &[GRPC_WEB, &own_origin], EMPTY_MESSAGE).contains("birdhead"));
    let link = format!("http://{}/", server.address);
    eventually("the log gave the link", async || server.log().contains(&link).then_some(())).await;
}

#[test]
fn calls_from_another_origin_are_refused_unless_it_is_named() {
    let server = Server::start(&["--allow-origin", "https://friend.example"]);
    for origin in ["origin: https://other.example", "origin: null"] {
        let answer = server.http(LIST_KINDS, &[GRPC_WEB, origin], EMPTY_MESSAGE);
        assert!(
            answer.contains("grpc-status: 7") && !answer.contains("birdhead") && !answer.contains("access-control")
        );
        assert!(server.http("OPTIONS /", &[origin], b"").contains(" 403 "));
    }
    let (friend, shared) = ("origin: https://friend.example", "access-control-allow-origin: https://friend.example");
    assert!(server.http("OPTIONS /", &[friend], b"").contains(shared));
    let answer = server.http(LIST_KINDS, &[GRPC_WEB, friend], EMPTY_MESSAGE);
    assert!(answer.contains(shared) && answer.contains("birdhead"));
}

#[test]
fn a_server_on_loopback_refuses_a_foreign_host() {
    let server = Server::start(&["--allow-host", "cards.example"]);
    for (host, status) in [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        ("cards.example", 200),
        ("rebound.example", 403),
        ("127.0.0.1.example", 403),
    ] {
        assert!(server.http("GET /", &[&format!("host: {host}")], b"").contains(&format!(" {status} ")), "{host}");
    }
    assert!(server.http(LIST_KINDS, &[GRPC_WEB, "host: rebound.example"], EMPTY_MESSAGE).contains("grpc-status: 7"));
}

#[cfg(unix)]
#[tokio::test]
async fn picture_paths_cannot_leave_their_folder() {
    let database = Database::new();
    std::fs::create_dir(database.folder().join("pictures")).unwrap();
    database.file("pictures/森 1.png", "a picture");
    database.file("pictures/unnamed.png", "private");
    let outside = database.file("outside.png", "private");
    std::os::unix::fs::symlink(&outside, database.folder().join("pictures/link.png")).unwrap();
    let paths = ["森 1.png", "../outside.png", "link.png", outside.to_str().unwrap()];
    let cards: Vec<_> = (0..)
        .zip(paths)
        .map(|(at, path)| json!({"id": format!("P-{at}"), "pictures_path": path, "card_type": "fighter"}))
        .collect();
    database.file("cards.json", json!(cards).to_string());
    let server = Server::on(&database, &["--cards", "cards.json", "--pictures", "pictures"]);

    assert_eq!(
        server.decks().list_cards(pb::ListCardsRequest::default()).await.unwrap().into_inner().pictured_ids,
        ["P-0"]
    );
    assert!(server.get("/pictures/%E6%A3%AE%201.png").ends_with("a picture"));
    for path in paths[1..].iter().chain(&["%2e%2e%2foutside.png", "unnamed.png", "../test.db"]) {
        assert!(server.get(&format!("/pictures/{path}")).contains(" 404 "), "{path}");
    }
}
