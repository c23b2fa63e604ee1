//! What the operator does from outside a server. `acts.rs` has the servers' part.

use std::{sync::Arc, time::Duration};

use tokio::time::{Instant, sleep};

use super::{
    Options, Players, acts,
    ladder::given_back,
    names::{Reserved, indexed},
    players::checked_line,
};
use crate::{
    hall::{GameId, REMOVED_NAME, digest, erase_player, random_bytes, read_summary},
    store::{Account, Order, Store, gently, tournament_list},
    text::quoted,
    wire::{Reason, Registry, Result, pb::GameStatus},
};

const GAMES_A_COMMIT: usize = 100;
const LOOK_AGAIN: Duration = Duration::from_millis(50);

/// Each act tells whether a server has done its part, for which it waits a while.
pub struct Operator {
    store: Arc<Store>,
    players: Players,
    wait: Duration,
}

impl Operator {
    pub async fn open(store: Arc<Store>, registry: &Registry, longest_name: usize, wait: Duration) -> Result<Self> {
        let options = Options { longest_name, ..Options::default() };
        Ok(Self { players: Players::open(store.clone(), options, Reserved::new(registry, [])).await?, store, wait })
    }

    /// The players whose name has this text or looks like it, or whose id it is.
    pub async fn find(&self, text: &str, only_banned: bool, limit: i64) -> Result<Vec<Account>> {
        let text = text.trim().strip_prefix('@').unwrap_or(text.trim());
        Ok(self.store.accounts_like(&indexed(text.to_owned()), only_banned, limit).await?)
    }

    /// By id, or by name with or without `@`.
    pub async fn account(&self, who: &str) -> Result<Account> {
        match (self.store.account(who).await?, self.players.named(who).await) {
            // Or a player could have another banned in their place.
            (Some(account), Ok(named)) if named.id != account.player.id => Err(Reason::BadRequest.because(format!(
                "that is the id of {}, and the name of another player; give a name with @",
                quoted(&account.player.name)
            ))),
            (Some(account), _) => Ok(account),
            (None, named) => self.account_of(&named?.id).await,
        }
    }

    pub async fn account_of(&self, id: &str) -> Result<Account> {
        self.store.account(id).await?.ok_or_else(|| Reason::NoSuchPlayer.because("there is no such player"))
    }

    pub async fn rename(&self, id: &str, name: &str) -> Result<bool> {
        match self.players.rename(id, name, None).await? {
            Some(act) => self.is_done(act).await,
            None => Ok(true),
        }
    }

    /// Gives the new key too.
    pub async fn reset_key(&self, id: &str) -> Result<(String, bool)> {
        let key = hex::encode(random_bytes(32));
        let is_done = self.act(Order::ResetKey(&digest(&key)), id, "").await?;
        Ok((key, is_done))
    }

    pub async fn ban(&self, id: &str, reason: &str) -> Result<bool> {
        self.act(Order::Ban, id, &checked_line("reason", reason)?).await
    }

    pub async fn unban(&self, id: &str) -> Result<bool> {
        self.act(Order::Unban, id, "").await
    }

    /// The games are rewritten last, when the servers have stopped storing the name. A second try erases what an
    /// interrupted one has left.
    pub async fn remove(&self, id: &str) -> Result<bool> {
        let act = self.store.act(Order::Remove(REMOVED_NAME, &random_bytes(32)), id, "").await?;
        // However short the wait, every server that runs reads the log first.
        sleep(2 * acts::LOOK_AGAIN).await;
        let is_done = self.is_done(act).await?;
        self.store.erase_belongings(id).await?;
        let organised = self.store.tournaments_of(id).await?.into_iter().map(tournament_list);
        for list in organised.chain([id.to_owned()]) {
            for games in self.store.all_games_on(&list).await?.chunks(GAMES_A_COMMIT) {
                gently(self.store.erase_from_games(games, |game| erase_player(id, list != id, game))).await?;
            }
        }
        Ok(is_done)
    }

    /// Gives how many games no longer count. No server has a part in it.
    pub async fn void(&self, id: &str) -> Result<usize> {
        let act = self.store.act(Order::Void, id, "").await?;
        let mut games = 0;
        while let voided @ 1.. = gently(self.store.void_some(id, given_back)).await? {
            games += voided;
        }
        self.store.mark_done(act).await?;
        Ok(games)
    }

    pub async fn end(&self, game: GameId) -> Result<bool> {
        if self.is_over(game).await? {
            return Err(Reason::GameOver.because("that game is over already"));
        }
        let is_done = self.act(Order::End(game.0), "", "").await?;
        if is_done && !self.is_over(game).await? {
            return Err(Reason::DamagedData.because("the server cannot open that game; its log says why"));
        }
        Ok(is_done)
    }

    async fn is_over(&self, game: GameId) -> Result<bool> {
        let row = self.store.game(game.0).await?.ok_or_else(GameId::unknown)?;
        Ok(read_summary(game, &row.summary).status() == GameStatus::Finished)
    }

    async fn act(&self, order: Order<'_>, id: &str, note: &str) -> Result<bool> {
        self.is_done(self.store.act(order, id, note).await?).await
    }

    async fn is_done(&self, act: i64) -> Result<bool> {
        let deadline = Instant::now() + self.wait;
        while self.store.acts_from(act, 1).await?.iter().any(|act| act.pending) {
            if Instant::now() >= deadline {
                return Ok(false);
            }
            sleep(LOOK_AGAIN).await;
        }
        Ok(true)
    }
}
