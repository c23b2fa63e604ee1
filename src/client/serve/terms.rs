//! How a bot that stays online comes by games: it enters a tournament, answers challenges, and seeks.

use std::time::Duration;

use futures_util::future::join_all;

use super::{
    options::{Accept, Log, ServeOptions},
    thinking::on_own_thread,
};
use crate::{
    client::{Client, Error},
    wire::pb::{self, challenge_service_client::ChallengeServiceClient},
};

/// All that a challenger learns of a fault. The details may be about the bot's deck.
const OUT_OF_ORDER: &str = "The bot cannot take this game just now.";
const LONGEST_REASON: usize = 300;
/// Long enough for a game that was found to arrive by the inbox.
const BETWEEN_SEEKS: Duration = Duration::from_secs(2);

/// The author's options, checked against the server's games.
pub struct Terms {
    pub client: Client,
    pub log: Log,
    pub kinds: Vec<pb::GameKindInfo>,
    deck: Option<pb::DeckChoice>,
    accept: Option<Accept>,
    at_once: usize,
    seek_clock: Option<pb::Clock>,
}

impl Terms {
    pub async fn new(client: &Client, options: &ServeOptions) -> Result<Self, Error> {
        let mut kinds = if options.games.is_empty() { client.game_kinds().await? } else { Vec::new() };
        for name in &options.games {
            let info = client.game_kind(name).await?;
            if !kinds.contains(&info) {
                kinds.push(info);
            }
        }
        let faults = [
            (!client.has_key(), "a bot needs a key to be online; call `as_bot` or `with_key` first"),
            (options.at_once == 0, "a bot must play at least one game at once"),
            (options.seeks && options.offer.rated == Some(false), "a bot that seeks must take rated games"),
            (
                options.deck.is_some() && !kinds.iter().any(|info| info.uses_decks),
                "none of this bot's games is played with a deck; leave the deck out",
            ),
        ];
        if let Some((_, fault)) = faults.into_iter().find(|&(is_so, _)| is_so) {
            return Err(Error::bad_request(fault.to_owned()));
        }
        let shortest = options.offer.shortest_clock.unwrap_or_default();
        Ok(Self {
            client: client.with_patience(Duration::MAX),
            log: options.log.clone(),
            kinds,
            deck: options.deck.clone(),
            accept: options.accept.clone(),
            at_once: options.at_once as usize,
            seek_clock: options.offer.longest_clock.map(|longest| pb::Clock {
                per_decision: longest.per_decision.or(shortest.per_decision),
                reserve: longest.reserve.or(shortest.reserve),
            }),
        })
    }

    pub fn kind(&self, kind: i32) -> Option<&pb::GameKindInfo> {
        self.kinds.iter().find(|info| info.kind == kind)
    }

    fn deck_for(&self, kind: i32) -> Option<pb::DeckChoice> {
        self.deck.clone().filter(|_| self.kind(kind).is_some_and(|info| info.uses_decks))
    }

    pub async fn enter(&self, code: &str) -> Result<(), Error> {
        let kind = self.client.tournament(code).await?.terms.unwrap_or_default().kind;
        if self.kind(kind).is_none() {
            let hosted = self.client.game_kinds().await?.into_iter().find(|info| info.kind == kind);
            let game = crate::text::quoted(&hosted.unwrap_or_default().name);
            return Err(Error::bad_request(format!("the tournament's game is {game}, which this bot does not play")));
        }
        let tournament = self.client.enter_tournament(code, self.deck_for(kind)).await?;
        let state = match tournament.status() {
            pb::TournamentStatus::Waiting => "has yet to start",
            pb::TournamentStatus::Running => "has started",
            _ => "is over",
        };
        self.log.write(&format!("tournament {}: entered; it {state}", tournament.id));
        Ok(())
    }

    pub async fn answer(&self, challenge: pb::Challenge) {
        let from = if challenge.challenger.is_empty() { "a guest" } else { &challenge.challenger };
        let subject = match challenge.tournament_id.as_str() {
            "" => format!("challenge from {from}"),
            id => format!("invitation from {from} to tournament {id}"),
        };
        let note = |what: String| self.log.write(&format!("{subject}: {what}"));
        let out_of_order = |why: String| {
            note(why);
            Err(OUT_OF_ORDER.to_owned())
        };
        let mut verdict = match self.accept.clone().zip(Some(challenge.clone())) {
            Some((accept, shown)) => on_own_thread(move || accept(&shown)).await.unwrap_or_else(out_of_order),
            None => Ok(()),
        };
        if verdict.is_ok() {
            let accepted = self.accept(&challenge).await;
            if accepted.is_ok() && !challenge.tournament_id.is_empty() {
                note("accepted".to_owned());
            }
            verdict = unless_over(accepted).or_else(|error| out_of_order(error.to_string()));
        }
        if let Err(reason) = verdict {
            match unless_over(self.decline(&challenge, &reason).await) {
                Ok(()) => note(format!("declined: {reason}")),
                Err(error) => note(format!("cannot decline it: {error}")),
            }
        }
    }

    async fn accept(&self, challenge: &pb::Challenge) -> Result<(), Error> {
        let (challenge_id, deck) = (challenge.id.clone(), self.deck_for(challenge.kind));
        let request = pb::AcceptChallengeRequest { challenge_id, deck, ..Default::default() };
        let accept = |link| async { ChallengeServiceClient::new(link).accept_challenge(request.clone()).await };
        self.client.call(accept).await.map(drop)
    }

    async fn decline(&self, challenge: &pb::Challenge, reason: &str) -> Result<(), Error> {
        // The server takes one short line, and a refused answer would leave the challenger waiting.
        let reason = crate::text::clean(&reason.split_whitespace().collect::<Vec<_>>().join(" "));
        let (challenge_id, reason) = (challenge.id.clone(), reason.chars().take(LONGEST_REASON).collect());
        let request = pb::DeclineChallengeRequest { challenge_id, reason, ..Default::default() };
        let decline = |link| async { ChallengeServiceClient::new(link).decline_challenge(request.clone()).await };
        self.client.call(decline).await.map(drop)
    }

    /// Waits in the lobby of each game until this is dropped. With fewer places than games, it draws some.
    pub async fn seek(&self) {
        let kinds = self.kinds.iter().cycle().skip(rand::random_range(0..self.kinds.len().max(1)));
        join_all(kinds.take(self.at_once.min(self.kinds.len())).map(|info| self.keep_seeking(info))).await;
    }

    async fn keep_seeking(&self, info: &pb::GameKindInfo) {
        let request = pb::SeekRequest { clock: self.seek_clock, deck: self.deck_for(info.kind), ..Default::default() };
        let mut has_complained = false;
        loop {
            let sought = async { self.client.seek(&info.name, request.clone()).await?.seat().await };
            if let Err(error) = sought.await
                && !std::mem::replace(&mut has_complained, true)
            {
                self.log.write(&format!("cannot seek a game of {}: {error}", info.name));
            }
            tokio::time::sleep(BETWEEN_SEEKS).await;
        }
    }
}

/// Another copy has answered first, or the challenger has gone.
fn unless_over(answered: Result<(), Error>) -> Result<(), Error> {
    answered.or_else(|error| if error.reason() == "CHALLENGE_OVER" { Ok(()) } else { Err(error) })
}
