//! Waiting for the answer to a challenge.

use std::{cell::OnceCell, time::Duration};

use anyhow::{anyhow, bail};

use crate::{
    client::{Challenging, Client, Seat},
    terminal::{
        clean, paint,
        words::{list, say},
    },
    wire::pb::{self, ChallengeStatus},
};

/// A player who has pressed Ctrl-C is kept no longer. The challenge then expires by itself.
const TIME_TO_WITHDRAW: Duration = Duration::from_secs(5);

/// The challenge that has been sent, if any. It outlives the wait, so that Ctrl-C can withdraw it.
#[derive(Default)]
pub struct Pending(OnceCell<Challenging>);

impl Pending {
    /// `players` names the opponents that are not built in, and is safe to print.
    pub async fn send(
        &self,
        client: &Client,
        game: &str,
        request: pb::CreateChallengeRequest,
        players: &str,
    ) -> anyhow::Result<Seat> {
        let sent = client.challenge(game, request).await.map_err(|error| match error.is_transient() {
            true => error.into(),
            false => anyhow!(say!("challenge-refused", reason = error.reason(), message = error, who = players)),
        })?;
        let sent = self.0.get_or_init(|| sent);
        paint::print([say!("challenging", who = players)]);
        let challenge = sent.answer().await?;
        if let Some(seat) = sent.seat_in(&challenge) {
            return Ok(seat);
        }
        let named = |is_meant: fn(&pb::ChallengeSeat) -> bool| {
            let mut names: Vec<_> =
                challenge.seats.iter().filter(|seat| is_meant(seat)).map(|seat| &seat.name).collect();
            names.sort();
            names.dedup();
            if names.is_empty() {
                players.to_owned()
            } else {
                list(names.iter().map(|name| clean(&format!("@{name}"))))
            }
        };
        let (decliners, reason) = (named(|seat| seat.declined), clean(&challenge.decline_reason));
        bail!(match challenge.status() {
            ChallengeStatus::Declined if reason.is_empty() => say!("challenge-declined", who = decliners),
            ChallengeStatus::Declined => say!("challenge-declined-because", who = decliners, reason = reason),
            ChallengeStatus::Withdrawn => say!("challenge-withdrawn"),
            _ => say!("challenge-expired", who = named(|seat| !(seat.accepted || seat.built_in || seat.challenger))),
        })
    }

    pub async fn withdraw(&self) -> anyhow::Result<()> {
        let Some(sent) = self.0.get() else { return Ok(()) };
        let withdraw = async {
            paint::print([match sent.withdraw().await? {
                Some(seat) => seat.resign().await.map(|_| say!("challenge-resigned"))?,
                None => say!("challenge-withdrawn"),
            }]);
            Ok(())
        };
        tokio::time::timeout(TIME_TO_WITHDRAW, withdraw).await.unwrap_or(Ok(()))
    }
}
