//! A client that retries, fails over, and outlasts a restart of the server. On it, a bot is a closure.
//!
//! ```no_run
//! use cardhall::{client::Client, pb};
//!
//! # async fn example() -> Result<(), cardhall::client::Error> {
//! let client = Client::new("127.0.0.1:50051")?;
//! let seats = vec![pb::SeatSpec::caller(), pb::SeatSpec::bot("random")];
//! let game = client.create("algolike", pb::CreateGameRequest { seats, ..Default::default() }).await?;
//! let end = game.seats[0].play(|_view| 0).await?;
//! println!("the places are {:?}", end.result.unwrap_or_default().places);
//! # Ok(())
//! # }
//! ```
//!
//! [`Client::serve`] keeps such a bot online for others to challenge.
//!
//! The methods take and give the API's own messages, [`pb`](crate::pb). [`Client::call`] makes any other call.

mod challenges;
mod connection;
mod error;
mod games;
pub(crate) mod inbox;
mod json;
pub(crate) mod keys;
pub(crate) mod pages;
mod seat;
pub(crate) mod serve;
mod tournaments;
mod watch;

use std::{fmt, sync::Arc, time::Duration};

pub use challenges::Challenging;
pub(crate) use connection::url_of;
pub use connection::{Builder, Link, Metadata};
pub use error::Error;
pub use games::{Created, Seeking};
pub use json::ReadJson;
pub use seat::Seat;
pub use serve::ServeOptions;
use tokio::time::Instant;
use tonic::{Response, Status};
pub use watch::{Update, Watch};

use connection::Connection;

/// How long a server that has answered before may stay away.
pub(crate) const PATIENCE: Duration = Duration::from_secs(300);
/// Long enough to send a request again whose answer was lost.
pub(crate) const BRIEF_PATIENCE: Duration = Duration::from_millis(3500);
/// A shorter break than this is not reported as an outage.
const NOTICEABLE: Duration = Duration::from_secs(2);
pub(crate) const RETRY_PAUSE: Duration = Duration::from_millis(200);

/// A connection to a server, or to several that share a database. Clones are cheap and share the connection.
///
/// It must be made and used inside a Tokio runtime. Nothing connects until the first call.
#[derive(Clone)]
pub struct Client {
    connection: Arc<Connection>,
    metadata: Metadata,
    patience: Duration,
    on_outage: Option<Arc<dyn Fn(Outage) + Send + Sync>>,
}

/// What [`Client::on_outage`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outage {
    /// A call has had no answer for two seconds, and is still being retried.
    Began,
    /// That call has been answered.
    Ended,
}

impl Client {
    /// A client of `HOST:PORT` or `https://HOST:PORT`. Several addresses, with commas, are tried in turn.
    pub fn new(addresses: &str) -> Result<Self, Error> {
        Self::builder(addresses).build()
    }

    /// As [`Client::new`], with more to say about how the server is reached.
    pub fn builder(addresses: &str) -> Builder {
        Builder::new(addresses)
    }

    /// A clone whose calls carry a player's key.
    pub fn with_key(&self, key: &str) -> Result<Self, Error> {
        Ok(Self { metadata: self.metadata.with_key(key)?, ..self.clone() })
    }

    /// A clone that asks for words and layouts in a language, such as `en` or `ja`.
    pub fn with_language(&self, language: &str) -> Result<Self, Error> {
        Ok(Self { metadata: self.metadata.with_language(language)?, ..self.clone() })
    }

    /// A clone that retries a call for this long, instead of five minutes.
    pub fn with_patience(&self, patience: Duration) -> Self {
        Self { patience, ..self.clone() }
    }

    /// A clone that calls `report` when a call begins to wait for the server, and when that wait ends.
    pub fn on_outage(&self, report: impl Fn(Outage) + Send + Sync + 'static) -> Self {
        Self { on_outage: Some(Arc::new(report)), ..self.clone() }
    }

    /// Whether calls carry a player's key.
    pub fn has_key(&self) -> bool {
        self.metadata.has_key()
    }

    /// Makes any call of the API, and repeats it on each address in turn while its failure is transient.
    ///
    /// A request that writes needs one [`request_id`] for all its tries. Until a server has answered once, a wrong
    /// address is likelier than an outage, so the call fails at once if nothing can be connected to.
    ///
    /// ```no_run
    /// use cardhall::pb::{self, player_service_client::PlayerServiceClient};
    ///
    /// # async fn example(client: cardhall::client::Client) -> Result<(), cardhall::client::Error> {
    /// let ask = |link| async { PlayerServiceClient::new(link).get_player(pb::GetPlayerRequest {}).await };
    /// println!("I am {}", client.call(ask).await?.name);
    /// # Ok(())
    /// # }
    /// ```
    pub async fn call<T, F>(&self, call: impl Fn(Link) -> F) -> Result<T, Error>
    where
        F: Future<Output = Result<Response<T>, Status>>,
    {
        let began = Instant::now();
        let (mut first_failure, mut is_outage) = (None, false);
        loop {
            let (error, may_have_arrived) = match self.try_each_address(&call).await {
                Round::Failed { error, may_have_arrived } => (error, may_have_arrived),
                Round::Answered(answer) => {
                    if is_outage {
                        self.report(Outage::Ended);
                    }
                    return answer;
                }
            };
            let patience = match (self.connection.is_known_to_exist(), may_have_arrived) {
                (true, _) => self.patience,
                (false, true) => self.patience.min(BRIEF_PATIENCE),
                (false, false) => Duration::ZERO,
            };
            if first_failure.get_or_insert_with(Instant::now).elapsed() >= patience {
                return Err(error);
            }
            if self.connection.is_known_to_exist() && !is_outage && began.elapsed() > NOTICEABLE {
                is_outage = true;
                self.report(Outage::Began);
            }
            tokio::time::sleep(RETRY_PAUSE).await;
            self.connection.relocate().await;
        }
    }

    async fn try_each_address<T, F>(&self, call: impl Fn(Link) -> F) -> Round<T>
    where
        F: Future<Output = Result<Response<T>, Status>>,
    {
        let (mut untried, mut may_have_arrived) = (self.connection.address_count(), false);
        loop {
            let (at, link) = self.connection.link(&self.metadata);
            match call(link).await {
                Err(status) if error::is_transient(&status) => {
                    self.connection.note_break();
                    self.connection.move_on_from(at);
                    may_have_arrived |= !error::is_failure_to_connect(&status);
                    untried -= 1;
                    if untried == 0 {
                        return Round::Failed { error: self.error(&status), may_have_arrived };
                    }
                }
                answer => {
                    self.connection.note_answer();
                    return Round::Answered(answer.map(Response::into_inner).map_err(|status| self.error(&status)));
                }
            }
        }
    }

    /// The address that is in use, for a generated client whose calls are not to be retried.
    pub fn link(&self) -> Link {
        self.connection.link(&self.metadata).1
    }

    pub(crate) fn error(&self, status: &Status) -> Error {
        Error::of_call(status, || self.addresses())
    }

    pub(crate) fn addresses(&self) -> Vec<String> {
        self.connection.addresses()
    }

    /// How often a call or an inbox on this connection has broken off.
    pub(crate) fn breaks(&self) -> u64 {
        self.connection.breaks()
    }

    fn report(&self, outage: Outage) {
        if let Some(report) = &self.on_outage {
            report(outage);
        }
    }
}

/// Without the key.
impl fmt::Debug for Client {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Client").field("addresses", &self.addresses()).finish_non_exhaustive()
    }
}

/// What came of trying each address once.
enum Round<T> {
    Answered(Result<T, Error>),
    Failed { error: Error, may_have_arrived: bool },
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct Manual;

/// A new random id, under which a request lands once however often it is sent.
pub fn request_id() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}
