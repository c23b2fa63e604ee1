//! Tournaments. Each is a row that changes only from the revision that was read. A director plays it out.

mod attendance;
mod create;
mod director;
mod entering;
mod games;
mod record;
mod schedule;
mod showing;
mod standings;

use std::{collections::HashMap, sync::Arc, time::Duration};

pub use entering::invitation_of;
use prost::Message;
use record::Tournament;
use tokio::{
    sync::Notify,
    task::JoinHandle,
    time::{sleep, timeout},
};

use super::{Options, Players, mailboxes::Mailboxes};
use crate::{
    hall::{Caller, GameId, Hall, ToTheEnd, Turns},
    store::EntrantRow,
    wire::{
        Error, Reason, Result,
        pb::{self, TournamentStatus},
    },
};

/// How often a server looks for the tournaments of one that has died, and how soon a director tries again.
const LOOK_AGAIN: Duration = Duration::from_millis(500);
/// Entrants need time to reconnect to a server that has restarted, and a tournament's clock may give them less.
const RECONNECTING: Duration = Duration::from_secs(5);
const LONGEST_REFERENCE: usize = 64;

pub struct Tournaments {
    hall: Arc<Hall>,
    players: Arc<Players>,
    mailboxes: Arc<Mailboxes>,
    per_caller: u32,
    /// Many may enter at once. On one server they take turns, instead of racing for each revision.
    turns: Turns,
    pub(super) added: Notify,
}

fn no_such_tournament() -> Error {
    Reason::NoSuchTournament.because("there is no such tournament; check its id or its code")
}

impl Tournaments {
    pub(super) fn open(
        hall: Arc<Hall>,
        players: Arc<Players>,
        mailboxes: Arc<Mailboxes>,
        options: &Options,
    ) -> Arc<Self> {
        let per_caller = options.tournaments_per_caller;
        let tournaments =
            Arc::new(Self { hall, players, mailboxes, per_caller, turns: Turns::new(1), added: Notify::new() });
        tokio::spawn(tournaments.clone().keep_directing());
        tournaments
    }

    pub async fn start(&self, caller: &Caller, reference: &str) -> Result<pb::Tournament> {
        let start = |Tournament { record, .. }: &mut Tournament| {
            if matches!(record.status(), TournamentStatus::Running | TournamentStatus::Finished) {
                return Ok(None);
            }
            record.check_not_over()?;
            record.check_enough(record.remaining())?;
            record.start();
            Ok(Some(Vec::new()))
        };
        self.shown(caller, &self.change(self.organised(caller, reference).await?, start).await?).await
    }

    pub async fn cancel(&self, caller: &Caller, reference: &str) -> Result<pb::Tournament> {
        self.shown(caller, &self.call_off(self.organised(caller, reference).await?).await?).await
    }

    /// Cancels those that a player organises, and tells whether all their games have ended.
    pub(super) async fn cancel_all_of(&self, organiser: &str) -> Result<bool> {
        let directed = self.hall.store.directed_tournaments_of(organiser).await?;
        for &id in &directed {
            match self.call_off(GameId(id)).await {
                Err(error) if error.reason != Reason::TournamentOver => return Err(error),
                _ => {}
            }
        }
        Ok(directed.is_empty())
    }

    async fn call_off(&self, id: GameId) -> Result<Tournament> {
        let cancel = |Tournament { record, .. }: &mut Tournament| {
            if record.status() == TournamentStatus::Cancelled {
                return Ok(None);
            }
            record.check_not_over()?;
            record.set_status(TournamentStatus::Cancelled);
            Ok(Some(Vec::new()))
        };
        self.change(id, cancel).await
    }

    async fn end_wait(&self, id: GameId) -> Result<()> {
        let end = |Tournament { record, code, .. }: &mut Tournament| {
            match record.is_waiting() {
                true if code.is_empty() => record.start(),
                true => record.set_status(TournamentStatus::Cancelled),
                false => return Ok(None),
            }
            Ok(Some(Vec::new()))
        };
        self.change(id, end).await.map(drop)
    }

    async fn organised(&self, caller: &Caller, reference: &str) -> Result<GameId> {
        let (own, (tournament, _)) = (&caller.signed_in()?.id, self.find(reference).await?);
        if tournament.organiser != *own {
            return Err(Reason::NotOrganiser.because("only the player who created the tournament can do that"));
        }
        Ok(tournament.id)
    }

    /// By its id, its code, or a link that ends with either; and whether it was the code.
    async fn find(&self, reference: &str) -> Result<(Tournament, bool)> {
        let reference = reference.trim().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        if reference.len() > LONGEST_REFERENCE {
            return Err(no_such_tournament());
        }
        if let Ok(id) = GameId::parse(reference) {
            return Ok((self.read(id).await?, false));
        }
        let id = self.hall.store.tournament_of_code(&create::as_code(reference)).await?;
        Ok((self.read(GameId(id.ok_or_else(no_such_tournament)?)).await?, true))
    }

    async fn read(&self, id: GameId) -> Result<Tournament> {
        Tournament::read(self.hall.store.tournament(id.0).await?.ok_or_else(no_such_tournament)?)
    }

    /// Stores what `edit` does, and gives the tournament after it. `edit` gives the entrants that it has changed, or
    /// `None` if there is nothing to do. It is asked again if another server has changed the tournament meanwhile.
    async fn change(
        &self,
        id: GameId,
        edit: impl Fn(&mut Tournament) -> Result<Option<Vec<EntrantRow>>>,
    ) -> Result<Tournament> {
        let _turn = self.turns.take(&id.to_string()).await;
        loop {
            let mut tournament = self.read(id).await?;
            let Some(rows) = edit(&mut tournament)? else { return Ok(tournament) };
            tournament.start_if_answered();
            let (store, revision, body) =
                (self.hall.store.clone(), tournament.revision, tournament.record.encode_to_vec());
            let write = async move { store.change_tournament(id.0, revision, &body, &rows).await };
            if ToTheEnd(Some(Box::pin(write))).await? {
                return Ok(tournament);
            }
        }
    }

    /// Keeps a director running for each tournament that is this server's.
    async fn keep_directing(self: Arc<Self>) {
        let mut directors: HashMap<i64, JoinHandle<()>> = HashMap::new();
        let kinds: Vec<_> = self.hall.registry.kinds().iter().map(|kind| i64::from(kind.id)).collect();
        let store = &self.hall.store;
        if !store.is_shared() && store.kept_tournaments(&kinds).await.is_ok_and(|kept| !kept.is_empty()) {
            store.hold_clocks(RECONNECTING);
        }
        while !self.hall.is_closing() {
            directors.retain(|_, director| !director.is_finished());
            let kept = self.hall.store.kept_tournaments(&kinds).await;
            for &id in kept.iter().flatten() {
                directors.entry(id).or_insert_with(|| tokio::spawn(self.clone().insist_on_directing(GameId(id))));
            }
            let pause = if kept.is_ok() && !self.hall.store.is_shared() { Duration::MAX } else { LOOK_AGAIN };
            timeout(pause, self.added.notified()).await.ok();
        }
    }

    async fn insist_on_directing(self: Arc<Self>, id: GameId) {
        while let Err(error) = director::direct(&self, id).await {
            if self.hall.is_closing() || error.reason == Reason::NoSuchTournament {
                return;
            }
            if !error.is_transient() {
                tracing::error!(tournament_id = %id, %error, "the tournament cannot go on; trying again in a minute");
            }
            sleep(if error.is_transient() { LOOK_AGAIN } else { Duration::from_secs(60) }).await;
        }
    }
}
