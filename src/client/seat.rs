//! Playing one seat.

use std::fmt;

use super::{Client, Error, RETRY_PAUSE, Watch};
use crate::wire::pb::{self, game_service_client::GameServiceClient, submit_action_request::Choice};

/// The game moved on while the bot thought, and a new view says how.
const OVERTAKEN: [&str; 6] =
    ["DECISION_SETTLED", "GAME_OVER", "HISTORY_LOST", "NOT_YOUR_TURN", "SEAT_LEFT", "SUSPENDED"];

/// The right to see and play one seat of one game.
#[derive(Clone)]
pub struct Seat {
    client: Client,
    game_id: String,
    token: String,
}

impl Client {
    /// The seat that a token stands for. With an empty token it is a spectator's, which can only look and watch.
    pub fn seat(&self, game_id: &str, token: &str) -> Seat {
        Seat { client: self.clone(), game_id: game_id.to_owned(), token: token.to_owned() }
    }
}

impl Seat {
    /// The game's id.
    pub fn game_id(&self) -> &str {
        &self.game_id
    }

    /// The seat's secret. With it and the game's id, [`Client::seat`] gives this seat again in another process.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// The client through which this seat plays.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// The game as it is now.
    pub async fn view(&self) -> Result<pb::View, Error> {
        self.get_view(false).await
    }

    /// Plays to the end of the game, and gives the final view.
    ///
    /// `bot` is given each view that has a decision, and answers with a position in its `legal_actions`. It runs on
    /// the caller's task. If the database loses steps, `bot` is asked again from the position that is stored.
    pub async fn play(&self, mut bot: impl FnMut(&pb::View) -> usize) -> Result<pb::View, Error> {
        let mut view = self.next_turn().await?;
        while let Some(decision) = &view.decision {
            view = self.take_turn(decision.id, bot(&view)).await?;
        }
        Ok(view)
    }

    /// The next view with a decision or the result.
    pub(super) async fn next_turn(&self) -> Result<pb::View, Error> {
        loop {
            let view = self.get_view(true).await?;
            if is_turn_or_end(&view) {
                return Ok(view);
            }
        }
    }

    /// Answers a decision, unless the game has moved on, and gives the next turn.
    pub(super) async fn take_turn(&self, decision_id: u32, index: usize) -> Result<pb::View, Error> {
        match self.send(decision_id, index, true).await {
            Ok(view) if is_turn_or_end(&view) => return Ok(view),
            Ok(_) => {}
            Err(error) if OVERTAKEN.contains(&error.reason()) => tokio::time::sleep(RETRY_PAUSE).await,
            Err(error) => return Err(error),
        }
        self.next_turn().await
    }

    /// Answers a decision with a position in its `legal_actions`, and gives the view once that is on disk.
    pub async fn submit(&self, decision_id: u32, index: usize) -> Result<pb::View, Error> {
        self.send(decision_id, index, false).await
    }

    /// Gives up, or cancels a game that has not started.
    pub async fn resign(&self) -> Result<pb::View, Error> {
        let request = pb::ResignRequest { game_id: self.game_id.clone(), token: self.token.clone() };
        let resign = |link| async { GameServiceClient::new(link).resign(request.clone()).await };
        Ok(self.client.call(resign).await?.view.unwrap_or_default())
    }

    /// Follows the game from its set-up, or from the step after that version.
    pub fn watch(&self, after_version: Option<u32>) -> Watch {
        Watch::start(self.clone(), after_version)
    }

    async fn get_view(&self, wait: bool) -> Result<pb::View, Error> {
        let request = pb::GetViewRequest { game_id: self.game_id.clone(), token: self.token.clone(), wait };
        let get = |link| async { GameServiceClient::new(link).get_view(request.clone()).await };
        Ok(self.client.call(get).await?.view.unwrap_or_default())
    }

    async fn send(&self, decision_id: u32, index: usize, wait: bool) -> Result<pb::View, Error> {
        let (game_id, token) = (self.game_id.clone(), self.token.clone());
        let choice = Some(Choice::Index(index.try_into().unwrap_or(u32::MAX)));
        let request = pb::SubmitActionRequest { game_id, token, decision_id, choice, wait };
        let submit = |link| async { GameServiceClient::new(link).submit_action(request.clone()).await };
        Ok(self.client.call(submit).await?.view.unwrap_or_default())
    }
}

fn is_turn_or_end(view: &pb::View) -> bool {
    view.decision.is_some() || view.result.is_some()
}

impl pb::SeatAccess {
    pub(crate) fn token(&self) -> Option<&str> {
        if let Some(pb::seat_access::Access::Token(token)) = &self.access { Some(token) } else { None }
    }
}

/// Without the token.
impl fmt::Debug for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Seat").field("game_id", &self.game_id).finish_non_exhaustive()
    }
}
