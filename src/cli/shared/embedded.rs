//! A server inside another command's process, on a free port of loopback.

use std::{collections::HashMap, net::SocketAddr, path::Path, sync::Arc};

use parking_lot::Mutex;
use tokio::net::TcpListener;

use crate::{
    api::{self, Hosted, Server},
    bots::model::ModelLimits,
    community::{self, Community},
    engine::Seat,
    hall::{self, FoulHook, Hall},
    store::{Access, Location},
};

/// What becomes of an illegal action.
#[derive(Clone, Copy, PartialEq)]
pub enum OnFoul {
    Refuse,
    /// Its seat resigns too.
    Resign,
}

type Fouls = Arc<Mutex<HashMap<(String, Seat), String>>>;

/// It runs on the caller's runtime, logs nothing, and stops when it is dropped.
pub struct Embedded {
    pub hall: Arc<Hall>,
    server: Server,
    fouls: Fouls,
}

impl Embedded {
    pub async fn start(database: &Path, hosted: &Hosted, on_foul: OnFoul) -> anyhow::Result<Self> {
        let store = super::database::open(&Location::File(database.to_owned()), Access::Serve).await?;
        let fouls = Fouls::default();
        let noted = fouls.clone();
        let note: FoulHook =
            Arc::new(move |game, seat, why| drop(noted.lock().insert((game.into(), seat), why.into())));
        let options = hall::Options {
            on_foul: (on_foul == OnFoul::Resign).then_some(note),
            uploads: Some(ModelLimits::OWN),
            ..Default::default()
        };
        let hall = Hall::open(store, hosted.registry, options).await?;
        let community = Community::open(hall.clone(), community::Options::default()).await?;
        let socket = TcpListener::bind("127.0.0.1:0").await?;
        let server = Server::start(socket, community, hosted.services.clone(), &api::Options::default()).await?;
        Ok(Self { hall, server, fouls })
    }

    pub fn address(&self) -> SocketAddr {
        self.server.address
    }

    /// Why this seat's action was illegal, if it resigned for that. It is given once.
    pub fn refusal(&self, game_id: &str, seat: Seat) -> Option<String> {
        self.fouls.lock().remove(&(game_id.to_owned(), seat))
    }
}
