//! A server inside another command's process, on a free port of loopback.

use std::{collections::HashMap, net::SocketAddr, path::Path, sync::Arc};

use parking_lot::Mutex;
use tokio::net::TcpListener;

use crate::{
    api::Server,
    cards::CardList,
    engine::Seat,
    hall::{self, FoulHook, Hall},
    store::{Access, Location},
};

#[derive(Default)]
pub struct EmbeddedOptions {
    /// `None` means the shipped cards.
    pub cards: Option<Arc<CardList>>,
    /// An illegal action resigns its seat.
    pub strict: bool,
}

type Fouls = Arc<Mutex<HashMap<(String, Seat), String>>>;

/// It runs on the caller's runtime, logs nothing, and stops when it is dropped.
pub struct Embedded {
    server: Server,
    fouls: Fouls,
}

impl Embedded {
    pub async fn start(database: &Path, options: EmbeddedOptions) -> anyhow::Result<Self> {
        let store = super::database::open(&Location::File(database.to_owned()), Access::Serve).await?;
        let fouls = Fouls::default();
        let noted = fouls.clone();
        let on_foul: FoulHook =
            Arc::new(move |game, seat, why| drop(noted.lock().insert((game.into(), seat), why.into())));
        let hall_options = hall::Options { on_foul: options.strict.then_some(on_foul), ..Default::default() };
        let hall = Hall::open(store, options.cards.unwrap_or_else(CardList::shipped), hall_options).await?;
        let server = Server::start(TcpListener::bind("127.0.0.1:0").await?, hall, &hall::defaults()).await?;
        Ok(Self { server, fouls })
    }

    pub fn address(&self) -> SocketAddr {
        self.server.address
    }

    /// On a strict server: why this seat's action was illegal. It is given once.
    pub fn refusal(&self, game_id: &str, seat: Seat) -> Option<String> {
        self.fouls.lock().remove(&(game_id.to_owned(), seat))
    }
}
