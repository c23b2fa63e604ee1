//! Keeping a bot online.

mod options;
mod seats;
mod tasks;
mod terms;
mod thinking;

use std::{pin::pin, sync::Arc, task::Poll, time::Duration};

use futures_util::{FutureExt, Stream, StreamExt, stream};
pub use options::ServeOptions;
pub use seats::{Failure, PlaySeat, has_left};
use tasks::{Done, Tasks};
use terms::Terms;
use tokio::{task::JoinSet, time::Instant};

use super::{
    Client, Error,
    inbox::{Inbox, News},
    request_id,
};
use crate::wire::pb::{self, open_inbox_response::Item};

/// How long after an answer or a seek its game may still be on the way to the inbox.
const TIME_TO_ARRIVE: Duration = Duration::from_secs(1);

impl Client {
    /// Keeps a bot online, where anyone can challenge it as `@NAME`, and plays all the games that it is given.
    ///
    /// `bot` is given each view that has a decision, and answers with a position in its `legal_actions`. Each call has
    /// a thread of its own, so calls for different games overlap. A panic or an illegal answer resigns that game, and
    /// is logged with the view. Once online, the bot waits out any outage of the server.
    ///
    /// After the first Ctrl-C it takes no new games, and returns when those in play are over. After the second it
    /// returns at once. Dropping the future stops it too. The next run goes on with the games that are left.
    ///
    /// ```no_run
    /// use cardhall::client::{Client, ServeOptions};
    ///
    /// # async fn example() -> Result<(), cardhall::client::Error> {
    /// let client = Client::new("127.0.0.1:50051")?.as_bot("mybot").await?;
    /// client.serve(|_view| 0, ServeOptions::default().games(["algolike"])).await
    /// # }
    /// ```
    pub async fn serve(
        &self,
        bot: impl Fn(&pb::View) -> usize + Send + Sync + 'static,
        options: ServeOptions,
    ) -> Result<(), Error> {
        self.serve_seats(by_closure(move |view| Ok(bot(view))), options).await
    }

    /// [`Client::serve`] for any way to play a seat.
    pub(crate) async fn serve_seats(&self, play: PlaySeat, options: ServeOptions) -> Result<(), Error> {
        let terms = Arc::new(Terms::new(self, &options).await?);
        if let Some(code) = &options.tournament {
            terms.enter(code).await?;
        }
        let mut stops = pin!(match options.finish {
            Some(moment) => stream::once(moment.into_inner()).chain(stream::pending()).left_stream(),
            None => interrupts().right_stream(),
        });
        let request = pb::OpenInboxRequest {
            offer: Some(options.offer),
            kinds: terms.kinds.iter().map(|info| info.kind).collect(),
            places: options.at_once,
            inbox_id: request_id(),
            ..Default::default()
        };
        let mut online = Online {
            inbox: Inbox::open(&terms.client, request),
            tasks: Tasks::new(terms.clone(), play),
            terms,
            seeks: options.seeks,
            seeking: JoinSet::new(),
            is_ready: false,
            is_finishing: false,
            settled_at: Instant::now(),
        };
        loop {
            online.seek_if_idle();
            let is_finished = online.is_finishing && online.tasks.is_idle();
            tokio::select! {
                biased;
                Some(()) = stops.next() => match online.is_finishing {
                    true => return Ok(()),
                    false => online.finish(),
                },
                Some(done) = online.tasks.next_done() => if done == Done::Answer {
                    online.settled_at = Instant::now() + TIME_TO_ARRIVE;
                },
                Some(news) = online.inbox.recv() => online.hear(news)?,
                () = tokio::time::sleep_until(online.settled_at), if is_finished => return Ok(()),
            }
        }
    }
}

/// Plays each seat by asking `bot`, whose `Err` says why it cannot move.
pub fn by_closure(bot: impl Fn(&pb::View) -> Result<usize, String> + Send + Sync + 'static) -> PlaySeat {
    let bot = Arc::new(bot);
    Arc::new(move |seat| thinking::play(seat, bot.clone()).boxed())
}

/// One item for each Ctrl-C.
fn interrupts() -> impl Stream<Item = ()> {
    #[cfg(unix)]
    let mut signal = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::interrupt()).ok();
    #[cfg(windows)]
    let mut signal = tokio::signal::windows::ctrl_c().ok();
    stream::poll_fn(move |context| signal.as_mut().map_or(Poll::Pending, |signal| signal.poll_recv(context)))
}

struct Online {
    terms: Arc<Terms>,
    inbox: Inbox,
    tasks: Tasks,
    seeks: bool,
    seeking: JoinSet<()>,
    is_ready: bool,
    is_finishing: bool,
    /// From when no game that the bot has agreed to is still on its way.
    settled_at: Instant,
}

impl Online {
    fn hear(&mut self, news: News) -> Result<(), Error> {
        match news {
            News::Opened => self.tasks.begin_opening(),
            News::Item(item) => match *item {
                Item::Challenge(challenge) if !self.is_finishing => self.tasks.take_challenge(challenge),
                Item::Game(game) => self.tasks.take_game(&game),
                Item::Ready(_) => {
                    self.tasks.end_opening();
                    if !std::mem::replace(&mut self.is_ready, true) {
                        let games: Vec<_> = self.terms.kinds.iter().map(|info| info.name.as_str()).collect();
                        self.terms.log.write(&format!("online for {}", games.join(", ")));
                    }
                }
                Item::Challenge(_) | Item::Turn(_) | Item::Result(_) => {}
            },
            News::Broke(error) => {
                if std::mem::take(&mut self.is_ready) {
                    self.terms.log.write(&format!("offline: {error}; trying again"));
                }
            }
            News::Failed(error) => return Err(error),
        }
        Ok(())
    }

    fn finish(&mut self) {
        self.is_finishing = true;
        self.inbox.withdraw_offer();
        self.terms.log.write(&format!("taking no new games; {} still in play", self.tasks.seats_in_play()));
    }

    fn seek_if_idle(&mut self) {
        let is_wanted = self.seeks && self.is_ready && !self.is_finishing && self.tasks.seats_in_play() == 0;
        if is_wanted && self.seeking.is_empty() {
            let terms = self.terms.clone();
            self.seeking.spawn(async move { terms.seek().await });
        } else if !is_wanted && !self.seeking.is_empty() {
            self.seeking = JoinSet::new();
            self.settled_at = Instant::now() + TIME_TO_ARRIVE;
        }
    }
}
