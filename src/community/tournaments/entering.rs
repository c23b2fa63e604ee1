//! Entering and withdrawing. An invitation is shown and answered as a challenge is.

use super::{
    Tournaments,
    record::{Entrant, Tournament},
};
use crate::{
    community::challenges::no_such_challenge,
    hall::{Brought, Caller, GameId},
    text::quoted,
    wire::{
        Cause, Kind, Reason, Result,
        pb::{self, ChallengeStatus, EntrantStatus},
    },
};

/// The tournament, if this is the id of an invitation rather than of a challenge.
pub fn invitation_of(challenge_id: &str) -> Option<GameId> {
    GameId::parse(challenge_id.strip_prefix('t')?).ok()
}

impl Tournaments {
    pub async fn enter(&self, caller: &Caller, request: &pb::EnterTournamentRequest) -> Result<pb::Tournament> {
        caller.signed_in()?;
        let (tournament, has_code) = self.find(&request.tournament).await?;
        self.shown(caller, &self.admit(caller, &tournament, has_code, request.deck.as_ref()).await?).await
    }

    async fn admit(
        &self,
        caller: &Caller,
        to: &Tournament,
        has_code: bool,
        choice: Option<&pb::DeckChoice>,
    ) -> Result<Tournament> {
        let (own, kind) = (caller.player_id(), self.hall.registry.of_setup(&to.record.setup)?);
        let has_entered = |entrant: &Entrant| entrant.status() == EntrantStatus::Entered;
        if !to.record.is_waiting() && to.record.entrant(own).is_some_and(has_entered) {
            return Ok(to.clone());
        }
        let is_chosen = choice.is_some_and(|choice| choice.deck.is_some());
        let deck = self.deck_of(kind, caller, choice).await?;
        let enter = |Tournament { record, .. }: &mut Tournament| {
            let status = record.entrant(own).map(Entrant::status);
            if status == Some(EntrantStatus::Entered) && !(record.is_waiting() && is_chosen) {
                return Ok(None);
            }
            record.check_not_over()?;
            match status {
                Some(EntrantStatus::Removed) => {
                    let refusal = Reason::NotInvited.because("the organiser has taken you out of it");
                    return Err(refusal.caused_by(Cause::TakenOut, ""));
                }
                Some(EntrantStatus::Invited) => {}
                None if !has_code => {
                    return Err(Reason::NotInvited.because("to enter, you need its code or an invitation"));
                }
                _ if !record.is_waiting() => {
                    return Err(Reason::AlreadyStarted.because("the tournament has started without you"));
                }
                Some(_) => {}
                None => {
                    record.check_size(record.entrants.len() + 1)?;
                    let slot = record.entrants.len() as u32;
                    record.entrants.push(Entrant { slot, player_id: own.to_owned(), ..Entrant::default() });
                }
            }
            Ok(record.entrant_mut(own).map(|entrant| {
                entrant.set_status(EntrantStatus::Entered);
                vec![entrant.row_with(deck.as_ref())]
            }))
        };
        self.change(to.id, enter).await
    }

    /// Without a choice it is that of the caller's model, or else a starter.
    pub(super) async fn deck_of(
        &self,
        kind: &Kind,
        caller: &Caller,
        choice: Option<&pb::DeckChoice>,
    ) -> Result<Option<Brought>> {
        if kind.decks.is_some()
            && choice.is_none_or(|choice| choice.deck.is_none())
            && let Some(model) = self.hall.models_of(&[caller.player_id()], kind.id).await?.pop()
        {
            return self.hall.decks.bring_models(kind, &model).map(Some);
        }
        self.hall.decks.bring(kind, caller, choice, || rand::random::<u32>() as usize).await
    }

    pub async fn withdraw(&self, caller: &Caller, request: &pb::WithdrawEntrantRequest) -> Result<pb::Tournament> {
        let (own, name) = (&caller.signed_in()?.id, request.name.trim());
        let (tournament, _) = self.find(&request.tournament).await?;
        let entrants = &tournament.record.entrants;
        let built_in = entrants.iter().filter(|entrant| !name.is_empty() && entrant.built_in == name);
        let entrant = match built_in.min_by_key(|entrant| entrant.is_out()) {
            Some(built_in) => Some(built_in),
            None if name.is_empty() => tournament.record.entrant(own),
            None => tournament.record.entrant(&self.players.named(name).await?.id),
        };
        let who = if name.is_empty() { "you are".to_owned() } else { format!("{} is", quoted(name)) };
        let entrant = entrant.ok_or_else(|| Reason::NotInvited.because(format!("{who} not in this tournament")))?;
        let status = if entrant.player_id == *own { EntrantStatus::Withdrawn } else { EntrantStatus::Removed };
        if status == EntrantStatus::Removed {
            self.organised(caller, &request.tournament).await?;
        }
        self.shown(caller, &self.take_out(tournament.id, entrant.slot, status).await?).await
    }

    async fn take_out(&self, id: GameId, slot: u32, status: EntrantStatus) -> Result<Tournament> {
        let take_out = |Tournament { record, .. }: &mut Tournament| {
            let is_in = |entrant: &Entrant| entrant.slot == slot && !entrant.is_out();
            let Some(at) = record.entrants.iter().position(is_in) else { return Ok(None) };
            record.check_not_over()?;
            record.entrants[at].set_status(status);
            Ok(Some(vec![record.entrants[at].row()]))
        };
        self.change(id, take_out).await
    }

    pub async fn get_invitation(&self, caller: &Caller, id: GameId) -> Result<pb::Challenge> {
        self.as_challenge(&self.invited_to(&caller.signed_in()?.id, id).await?, caller.player_id()).await
    }

    pub async fn accept_invitation(
        &self,
        caller: &Caller,
        id: GameId,
        deck: Option<&pb::DeckChoice>,
    ) -> Result<pb::Challenge> {
        let invited_to = self.invited_to(&caller.signed_in()?.id, id).await?;
        let entered = self.admit(caller, &invited_to, false, deck).await.map_err(|error| match error.reason {
            Reason::TournamentOver | Reason::NotInvited | Reason::AlreadyStarted => {
                Reason::ChallengeOver.because(error.message)
            }
            _ => error,
        })?;
        self.as_challenge(&entered, caller.player_id()).await
    }

    /// The first answer counts, so one copy of a bot cannot take out another that has accepted.
    pub async fn decline_invitation(&self, caller: &Caller, id: GameId) -> Result<pb::Challenge> {
        let own = &caller.signed_in()?.id;
        let decline = |Tournament { record, .. }: &mut Tournament| {
            let is_over = record.is_over();
            match record.entrant_mut(own) {
                Some(entrant) if entrant.status() == EntrantStatus::Entered => {
                    Err(Reason::ChallengeOver.because("you have entered the tournament; withdraw from it instead"))
                }
                Some(entrant) if !is_over && !entrant.is_out() => {
                    entrant.set_status(EntrantStatus::Withdrawn);
                    Ok(Some(vec![entrant.row()]))
                }
                _ => Ok(None),
            }
        };
        self.as_challenge(&self.change(id, decline).await?, own).await
    }

    /// For a player's inbox, with the set-up by which its offer judges it. `None` if they have blocked the organiser.
    pub(in crate::community) async fn invitation(
        &self,
        player_id: &str,
        id: GameId,
    ) -> Result<Option<(pb::Challenge, pb::GameSetup)>> {
        let tournament = self.read(id).await?;
        let came_by_code = tournament.record.entrant(player_id).is_some_and(|entrant| !entrant.was_invited);
        if came_by_code || self.hall.store.has_blocked(player_id, &tournament.organiser).await? {
            return Ok(None);
        }
        Ok(Some((self.as_challenge(&tournament, player_id).await?, tournament.record.setup)))
    }

    async fn invited_to(&self, player_id: &str, id: GameId) -> Result<Tournament> {
        let tournament = self.read(id).await?;
        tournament.record.entrant(player_id).ok_or_else(no_such_challenge)?;
        Ok(tournament)
    }

    async fn as_challenge(&self, tournament: &Tournament, player_id: &str) -> Result<pb::Challenge> {
        let (record, terms) = (&tournament.record, &tournament.record.terms);
        let status = match record.entrant(player_id).map(Entrant::status) {
            Some(EntrantStatus::Invited) if record.is_over() => ChallengeStatus::Expired,
            Some(EntrantStatus::Invited) => ChallengeStatus::Open,
            Some(EntrantStatus::Entered) => ChallengeStatus::Entered,
            Some(EntrantStatus::Removed) => ChallengeStatus::Withdrawn,
            _ => ChallengeStatus::Declined,
        };
        let players = self.hall.store.players(&[&tournament.organiser, player_id]).await?;
        let name = |id: &str| players.get(id).map(|player| player.name.clone()).unwrap_or_default();
        let mut seats = vec![pb::ChallengeSeat::default(); record.seats()];
        seats[0] = pb::ChallengeSeat {
            name: name(player_id),
            player_id: player_id.to_owned(),
            own: true,
            ..Default::default()
        };
        Ok(pb::Challenge {
            id: format!("t{}", tournament.id),
            status: status.into(),
            kind: terms.kind,
            seats,
            options: terms.options.clone(),
            clock: terms.clock,
            spectators: true,
            challenger: name(&tournament.organiser),
            to_answer: status == ChallengeStatus::Open,
            tournament_id: tournament.id.to_string(),
            tournament_title: terms.title.clone(),
            ..Default::default()
        })
    }
}
