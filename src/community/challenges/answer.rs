//! Accepting, declining and withdrawing. What has been done already succeeds and changes nothing.

use super::{
    Challenges,
    record::{Challenge, Record},
};
use crate::{
    community::players::checked_line,
    hall::{Brought, Caller, GameId, starter_draw},
    store::unix_ms,
    wire::{
        Reason, Result,
        pb::{self, ChallengeStatus},
    },
};

impl Challenges {
    pub async fn accept(&self, caller: &Caller, request: &pb::AcceptChallengeRequest) -> Result<pb::Challenge> {
        let (challenge, list) = self.find(caller, &request.challenge_id, &request.token).await?;
        self.accept_as(caller, challenge, &list, request.deck.as_ref()).await
    }

    pub(super) async fn accept_as(
        &self,
        caller: &Caller,
        challenge: Challenge,
        list: &str,
        deck: Option<&pb::DeckChoice>,
    ) -> Result<pb::Challenge> {
        let record = &challenge.record;
        if record.has_accepted(list) {
            return Ok(challenge.shown_to(list));
        }
        record.check_open()?;
        let _turn = self.hall.quota.turn(caller).await;
        self.hall.quota.check_room(caller, None).await?;
        let mut decks = Vec::new();
        for seat in (0..record.parties.len()).filter(|&seat| record.parties[seat].list == list) {
            decks.push((seat, self.bring(caller, record, seat, deck).await?));
        }
        let accept = |record: &mut Record| {
            if record.has_accepted(list) {
                return Ok(false);
            }
            record.check_open()?;
            decks.iter().for_each(|(seat, deck)| record.take_seat(*seat, deck.as_ref()));
            Ok(true)
        };
        Ok(self.change(challenge.id, accept).await?.shown_to(list))
    }

    /// The deck that a seat chooses, or else the one that it had in the last game, or else a starter.
    pub(super) async fn bring(
        &self,
        caller: &Caller,
        record: &Record,
        seat: usize,
        choice: Option<&pb::DeckChoice>,
    ) -> Result<Option<Brought>> {
        let (decks, kind) = (&self.hall.decks, self.hall.registry.of_setup(&record.setup)?);
        if choice.is_none_or(|choice| choice.deck.is_none())
            && let Some(kept) = decks.bring_again(kind, caller, &record.setup.seats[seat]).await?
        {
            return Ok(Some(kept));
        }
        decks.bring(kind, caller, choice, || starter_draw(&record.seed(), seat)).await
    }

    pub async fn decline(&self, caller: &Caller, request: &pb::DeclineChallengeRequest) -> Result<pb::Challenge> {
        let reason = checked_line("reason", &request.reason)?;
        let (challenge, list) = self.find(caller, &request.challenge_id, &request.token).await?;
        if list == challenge.record.challenger {
            return Err(Reason::BadRequest.because("this challenge is your own; withdraw it instead"));
        }
        Ok(self.decline_as(challenge.id, &list, &reason).await?.shown_to(&list))
    }

    pub(super) async fn decline_as(&self, id: GameId, list: &str, reason: &str) -> Result<Challenge> {
        self.change(id, |record| {
            let declines = record.end(ChallengeStatus::Declined)?;
            if declines {
                (record.declined_by, record.decline_reason) = (list.to_owned(), reason.to_owned());
            }
            Ok(declines)
        })
        .await
    }

    /// Withdraws the open challenges from a player, and declines those to them.
    pub async fn end_all_of(&self, player_id: &str) -> Result<()> {
        for id in self.hall.store.challenges_on(player_id, unix_ms(), 0).await?.into_iter().map(GameId) {
            let ended = match self.current(id).await?.record.challenger == player_id {
                true => self.change(id, |record| record.end(ChallengeStatus::Withdrawn)).await,
                false => self.decline_as(id, player_id, "").await,
            };
            if let Err(error) = ended
                && error.reason != Reason::ChallengeOver
            {
                return Err(error);
            }
        }
        Ok(())
    }

    pub async fn withdraw(&self, caller: &Caller, request: &pb::WithdrawChallengeRequest) -> Result<pb::Challenge> {
        let (challenge, list) = self.find(caller, &request.challenge_id, &request.token).await?;
        if list != challenge.record.challenger {
            return Err(Reason::BadRequest.because("only the challenger can withdraw a challenge; decline it instead"));
        }
        Ok(self.change(challenge.id, |record| record.end(ChallengeStatus::Withdrawn)).await?.shown_to(&list))
    }
}
