//! The command line, against a server that hosts a game of which this binary has never heard.

use std::{collections::HashMap, convert::Infallible, sync::Arc};

use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper_util::rt::{TokioExecutor, TokioIo};
use parking_lot::Mutex;
use prost::Message;
use serde_json::Value;
use tokio::{net::TcpListener, runtime::Runtime};

use crate::support::{cardhall, fails, pb, succeeds};

const WHIST: i32 = 4321;

/// By method: the last request's language and message.
type Requests = Arc<Mutex<HashMap<String, (Option<String>, Bytes)>>>;

/// It answers the calls that list things, and refuses the others.
struct Stranger {
    address: String,
    requests: Requests,
    _runtime: Runtime,
}

fn answer(method: &str) -> Option<Vec<u8>> {
    let kind = |kind, name: &str, title: &str| pb::GameKindInfo {
        kind,
        name: name.into(),
        title: title.into(),
        min_seats: 3,
        max_seats: 7,
        usual_seats: 4,
        bots: vec![pb::BotInfo { name: "random".into(), ..Default::default() }],
        ..Default::default()
    };
    let game = |kind| pb::GameSummary { kind, ..Default::default() };
    Some(match method {
        "ListGameKinds" => {
            pb::ListGameKindsResponse { kinds: vec![kind(WHIST, "whist", "Long Whist")] }.encode_to_vec()
        }
        "ListGames" => {
            pb::ListGamesResponse { games: vec![game(WHIST), game(9999)], ..Default::default() }.encode_to_vec()
        }
        "ListRatings" => Vec::new(),
        _ => return None,
    })
}

async fn serve(
    request: http::Request<hyper::body::Incoming>,
    requests: Requests,
) -> Result<http::Response<impl http_body::Body<Data = Bytes, Error = Infallible>>, Infallible> {
    let method = request.uri().path().rsplit('/').next().unwrap().to_owned();
    let language = request.headers().get("accept-language").map(|value| value.to_str().unwrap().to_owned());
    let frame = request.collect().await.map_or_else(|_| Bytes::new(), |body| body.to_bytes());
    requests.lock().insert(method.clone(), (language, frame.slice(frame.len().min(5)..)));
    let (status, frame) = match answer(&method) {
        Some(message) => (0, [&[0][..], &(message.len() as u32).to_be_bytes(), &message].concat()),
        None => (9, Vec::new()),
    };
    let trailers = http::HeaderMap::from_iter([(http::HeaderName::from_static("grpc-status"), status.into())]);
    let body = Full::from(frame).with_trailers(std::future::ready(Some(Ok(trailers))));
    Ok(http::Response::builder().header("content-type", "application/grpc").body(body).unwrap())
}

impl Stranger {
    fn start() -> Self {
        let (runtime, requests) = (Runtime::new().unwrap(), Requests::default());
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (address, noted) = (listener.local_addr().unwrap().to_string(), requests.clone());
        runtime.spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                let noted = noted.clone();
                let service = hyper::service::service_fn(move |request| serve(request, noted.clone()));
                let server = hyper::server::conn::http2::Builder::new(TokioExecutor::new());
                tokio::spawn(server.serve_connection(TokioIo::new(socket), service));
            }
        });
        Self { address, requests, _runtime: runtime }
    }

    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = cardhall();
        command.args(arguments.split(' ')).args(["--server", &self.address]);
        command.env("CARDHALL_KEY", "any").env("CARDHALL_LANG", "en");
        command
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&succeeds(self.command(arguments).arg("--json"))).unwrap()
    }

    fn request<T: Message + Default>(&self, method: &str) -> T {
        T::decode(self.requests.lock()[method].1.clone()).unwrap()
    }

    fn language(&self, method: &str) -> Option<String> {
        self.requests.lock()[method].0.clone()
    }
}

#[test]
fn lists_name_a_game_as_its_server_does() {
    let server = Stranger::start();
    let games = server.json("games --kind WHIST");
    assert_eq!([&games["games"][0]["kind"], &games["games"][1]["kind"]], ["whist", "9999"]);
    assert_eq!(server.request::<pb::ListGamesRequest>("ListGames").kind, WHIST);
    assert_eq!(server.json("ladder")["ladders"][0]["kind"], "whist");
    assert_eq!(server.request::<pb::ListRatingsRequest>("ListRatings").kind, WHIST);
    for list in ["games", "ladder whist"] {
        assert!(succeeds(&mut server.command(list)).contains("Long Whist"), "{list}");
    }
    for absent in ["play", "play duel", "ladder duel", "games --kind duel", "bench serve --game duel"] {
        let error = fails(&mut server.command(absent));
        assert!(error.contains("no game \"duel\"; choose from whist"), "{error}");
    }
}

#[test]
fn a_new_game_is_asked_for_with_its_number_its_options_and_a_bot_that_it_has() {
    let server = Stranger::start();
    let options = "--option tricks=5 --option jokers=-1 --option tricks=3";
    let sent = [("jokers".to_owned(), -1), ("tricks".to_owned(), 3)].into_iter().collect();
    fails(&mut server.command(&format!("play whist --players 7 {options}")));
    let created: pb::CreateGameRequest = server.request("CreateGame");
    assert_eq!((created.kind, &created.options), (WHIST, &sent));
    assert_eq!(created.seats[1..], vec![pb::SeatSpec::bot("random"); 6]);

    fails(&mut server.command(&format!("play whist --seek {options}")));
    let sought: pb::SeekRequest = server.request("Seek");
    assert_eq!((sought.kind, &sought.options), (WHIST, &sent));

    fails(&mut server.command(&format!("bench serve --in-flight 1 --game whist {options}")));
    let created: pb::CreateGameRequest = server.request("CreateGame");
    assert_eq!((created.kind, &created.options, created.seats.len()), (WHIST, &sent, 0));

    assert!(fails(&mut server.command("play whist --players 8")).contains("Long Whist is for 3 to 7 players"));
}

#[test]
fn an_option_is_a_name_and_a_whole_number_and_belongs_to_a_new_game() {
    let server = Stranger::start();
    for (arguments, cause) in [
        ("play --option tricks", "as in rounds=3"),
        ("play --option =3", "as in rounds=3"),
        ("play --option tricks=many", "not a whole number"),
        ("bench serve --option tricks=9999999999", "too large"),
        ("play --option tricks=3 --resume", "cannot be used with"),
    ] {
        let error = String::from_utf8(server.command(arguments).output().unwrap().stderr).unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn words_are_asked_for_in_the_players_language_and_never_for_a_replay() {
    let server = Stranger::start();
    fails(&mut server.command("watch some-game --lang ja"));
    assert_eq!(server.language("GetView").as_deref(), Some("ja"));
    fails(&mut server.command("replay export some-game"));
    assert_eq!(server.language("GetReplay"), None);
}

#[cfg(unix)]
#[test]
fn a_message_names_the_program_that_is_running() {
    use std::os::unix::process::CommandExt;
    let server = Stranger::start();
    let error = fails(server.command("play --resume some-game").arg0("/games/whist"));
    assert!(error.contains("whist games lists yours"), "{error}");
}
