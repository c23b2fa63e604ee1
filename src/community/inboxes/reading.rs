//! One open inbox. It is told only that something has changed, and reads how it is now, so it needs no cursor.

use std::{
    collections::{BTreeSet, HashMap, HashSet, VecDeque},
    sync::Arc,
    time::Duration,
};

use futures_util::future::try_join_all;
use tokio::time::{Instant, sleep, timeout};

use super::Inboxes;
use crate::{
    community::{
        challenges::time_until,
        mailboxes::{Mailbox, News},
        offers::check_taken,
    },
    hall::{GameId, HEARTBEAT, finished_pairs, summary_for},
    store::{InboxRow, InboxWrite, unix_ms},
    wire::{
        Reason, Result,
        pb::{self, GameStatus, open_inbox_response::Item, seat_access::Access},
    },
};

/// An inbox opens with this many answers and as many results, if they are no older than this.
const RECENT: i64 = 50;
const RECENT_MS: i64 = 60 * 60 * 1000;
/// It reads no further ahead of a caller that does not read.
const ITEMS_A_READ: usize = 16;
const RETRY: Duration = Duration::from_millis(500);

pub struct Inbox {
    inboxes: Arc<Inboxes>,
    row: InboxRow,
    key_hash: Option<[u8; 32]>,
    with_results: bool,
    mailbox: Mailbox,
    unread: News,
    unsent: VecDeque<Item>,
    owes_ready: bool,
    /// When each open challenge expires. Nobody else may be looking at it then.
    expiries: HashMap<i64, i64>,
    /// Those that it has sent, while they last.
    games: HashSet<i64>,
}

fn take_some(ids: &mut BTreeSet<i64>) -> Vec<i64> {
    std::iter::from_fn(|| ids.pop_first()).take(ITEMS_A_READ).collect()
}

impl Inbox {
    pub(super) fn new(inboxes: Arc<Inboxes>, row: InboxRow, key_hash: Option<[u8; 32]>, with_results: bool) -> Self {
        Self {
            mailbox: inboxes.mailboxes.for_list(&row.owner),
            inboxes,
            row,
            key_hash,
            with_results,
            unread: News { everything: true, ..News::default() },
            unsent: VecDeque::new(),
            owes_ready: true,
            expiries: HashMap::new(),
            games: HashSet::new(),
        }
    }

    /// The next item, or `None` for a heartbeat.
    pub async fn next(&mut self) -> Result<Option<Item>> {
        let heartbeat = Instant::now() + HEARTBEAT;
        while self.unsent.is_empty() && Instant::now() < heartbeat {
            self.inboxes.hall.check_open()?;
            // Boxed, so that an idle inbox stays small.
            match Box::pin(self.read()).await {
                Ok(true) => {}
                Ok(false) => {
                    let expiry = self.expiries.values().min().map_or(HEARTBEAT, |&ends_ms| time_until(ends_ms));
                    let pause = expiry.min(heartbeat.saturating_duration_since(Instant::now()));
                    timeout(pause, self.mailbox.arrival()).await.ok();
                }
                Err(error) if error.is_transient() => {
                    self.unread.everything = true;
                    sleep(RETRY).await;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(self.unsent.pop_front())
    }

    /// False if there was nothing to read.
    async fn read(&mut self) -> Result<bool> {
        self.mailbox.empty_into(&mut self.unread);
        let now = unix_ms();
        self.unread.challenges.extend(self.expiries.extract_if(|_, ends_ms| *ends_ms <= now).map(|(id, _)| id));
        if std::mem::take(&mut self.unread.everything) {
            self.list_everything().await?;
        }
        let (challenges, games) = (take_some(&mut self.unread.challenges), take_some(&mut self.unread.games));
        let tournaments = take_some(&mut self.unread.tournaments);
        if challenges.is_empty() && games.is_empty() && tournaments.is_empty() {
            let is_ready = std::mem::take(&mut self.owes_ready);
            self.unsent.extend(is_ready.then_some(Item::Ready(true)));
            return Ok(is_ready);
        }
        self.read_challenges(challenges).await?;
        self.read_invitations(tournaments).await?;
        self.read_games(games).await?;
        Ok(true)
    }

    async fn list_everything(&mut self) -> Result<()> {
        let (hall, owner) = (&self.inboxes.hall, &self.row.owner);
        let _turn = self.inboxes.readers.acquire().await;
        if !hall.store.is_inbox_open(&self.row, self.key_hash.as_ref().map(|hash| &hash[..])).await? {
            return Err(Reason::InboxLost.because("this inbox has been closed or replaced; open it again"));
        }
        self.unread.challenges.extend(hall.store.challenges_on(owner, unix_ms() - RECENT_MS, RECENT).await?);
        self.unread.games.extend(hall.store.games_in_play(owner).await?.iter().chain(&self.games));
        self.unread.tournaments.extend(hall.store.invitations(owner).await?);
        if self.with_results {
            let finished = hall.store.listed_games(owner, &finished_pairs(hall.registry), i64::MAX, RECENT).await?;
            self.unread.games.extend(finished.iter().map(|game| game.id));
        }
        Ok(())
    }

    async fn read_challenges(&mut self, ids: Vec<i64>) -> Result<()> {
        let (inboxes, owner) = (&self.inboxes, &self.row.owner);
        for id in ids {
            let _turn = inboxes.readers.acquire().await;
            self.expiries.remove(&id);
            let challenge = match inboxes.challenges.current(GameId(id)).await {
                Err(error) if error.is_transient() => return Err(error),
                Err(_) => continue,
                Ok(challenge) => challenge,
            };
            let record = &challenge.record;
            if record.awaits(owner) && !self.may_answer(&record.setup) {
                continue;
            }
            self.expiries.extend(record.is_open().then_some((id, challenge.ends_ms)));
            self.unsent.push_back(Item::Challenge(challenge.shown_to(owner)));
        }
        Ok(())
    }

    async fn read_invitations(&mut self, tournaments: Vec<i64>) -> Result<()> {
        for id in tournaments {
            let _turn = self.inboxes.readers.acquire().await;
            match self.inboxes.tournaments.invitation(&self.row.owner, GameId(id)).await {
                Err(error) if error.is_transient() => return Err(error),
                Ok(Some((invitation, setup))) if !invitation.to_answer || self.may_answer(&setup) => {
                    self.unsent.push_back(Item::Challenge(invitation));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// What a bot's offer does not take is left for another copy of it to answer.
    fn may_answer(&self, setup: &pb::GameSetup) -> bool {
        self.row.places == 0 || check_taken(&self.row, setup, self.inboxes.hall.registry).is_ok()
    }

    async fn read_games(&mut self, ids: Vec<i64>) -> Result<()> {
        let (inboxes, owner) = (&self.inboxes, &self.row.owner);
        let mut started = Vec::new();
        for id in ids {
            let _turn = inboxes.readers.acquire().await;
            let Some(row) = inboxes.hall.store.inbox_game(owner, id).await? else {
                self.games.remove(&id);
                continue;
            };
            let mut game = summary_for(owner, &row.game);
            inboxes.hall.names.update_shown(&mut game.seats);
            game.access.retain(|seat| matches!(seat.access, Some(Access::Token(_))));
            match game.status() {
                _ if game.access.is_empty() || !self.row.kinds().any(|kind| kind == game.kind) => {}
                GameStatus::Finished => {
                    let is_news = self.games.remove(&id) || row.changed > unix_ms() - RECENT_MS;
                    self.unsent.extend((self.with_results && is_news).then_some(Item::Result(game)));
                }
                GameStatus::Playing | GameStatus::Suspended if !self.games.contains(&id) => {
                    started.push((id, row.inbox, game));
                }
                _ => {}
            }
        }
        let are_own = try_join_all(started.iter().map(|&(id, inbox, _)| self.is_own(id, inbox))).await?;
        for ((id, _, game), _) in started.into_iter().zip(are_own).filter(|&(_, is_own)| is_own) {
            self.games.insert(id);
            self.unsent.push_back(Item::Game(game));
        }
        Ok(())
    }

    /// Of a bot's inboxes, whichever first finds a game that none of them plays has it given to one.
    async fn is_own(&self, game: i64, inbox: Option<i64>) -> Result<bool> {
        let inbox = match inbox {
            _ if self.row.places == 0 => return Ok(true),
            None => self.inboxes.presence.write(InboxWrite::Assign { owner: self.row.owner.clone(), game }).await?,
            open => open,
        };
        Ok(inbox == Some(self.row.id))
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        self.inboxes.presence.write_some_time(InboxWrite::Close(self.row.clone()));
    }
}
