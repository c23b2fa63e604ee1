//! `GameService`.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use tonic::{Request, Streaming};

use super::{
    answer::{Answer, Stream, answer},
    asked::Asked,
    caller::{anonymous, identify, usage},
    play::{self, no_choice},
};
use crate::{
    community::{Challenges, Lobby, Players, names_a_player},
    engine::{Seat, Viewer},
    hall::{GameId, Hall, Live},
    wire::{
        Choice, Kind, Result,
        pb::{self, game_service_server::GameService, submit_action_request},
    },
};

pub struct Games {
    pub hall: Arc<Hall>,
    pub players: Arc<Players>,
    pub lobby: Arc<Lobby>,
    pub challenges: Arc<Challenges>,
    pub seats_per_stream: usize,
}

impl Games {
    async fn seated(&self, game_id: &str, token: &str) -> Result<(Arc<Live>, Seat)> {
        let game = self.hall.game(game_id).await?;
        let seat = game.seat(token)?;
        Ok((game, seat))
    }

    async fn view(&self, game: &Live, viewer: Viewer, wait: bool, asked: Asked) -> Result<Option<pb::View>> {
        let (hall, legal) = (&self.hall, asked.legal_actions());
        let view = if wait { hall.view_when_due(game, viewer, legal).await } else { hall.view(game, viewer, legal) }?;
        Ok(Some(asked.view(game.kind, view)))
    }

    async fn ask_for_suspension(
        &self,
        game_id: &str,
        token: &str,
        wanted: bool,
        asked: Asked,
    ) -> Result<Option<pb::View>> {
        let (game, seat) = self.seated(game_id, token).await?;
        self.hall.ask_for_suspension(&game, seat, wanted).await?;
        self.view(&game, Viewer::Seat(seat), false, asked).await
    }
}

#[tonic::async_trait]
impl GameService for Games {
    type WatchGameStream = Stream<pb::WatchGameResponse>;
    type PlayStream = Stream<pb::PlayResponse>;
    type SeekStream = Stream<pb::SeekResponse>;

    async fn create_game(&self, request: Request<pb::CreateGameRequest>) -> Answer<pb::CreateGameResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        if names_a_player(&request) {
            return answer(Box::pin(self.challenges.create_game(&caller, request)).await?);
        }
        answer(self.hall.create(caller, request).await?)
    }

    async fn join_game(&self, request: Request<pb::JoinGameRequest>) -> Answer<pb::JoinGameResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(self.hall.join(caller, request).await?)
    }

    async fn get_view(&self, request: Request<pb::GetViewRequest>) -> Answer<pb::GetViewResponse> {
        let (asked, request) = Asked::with_message(request);
        let game = self.hall.game(&request.game_id).await?;
        answer(pb::GetViewResponse { view: self.view(&game, game.viewer(&request.token)?, request.wait, asked).await? })
    }

    async fn submit_action(&self, request: Request<pb::SubmitActionRequest>) -> Answer<pb::SubmitActionResponse> {
        let (asked, request) = Asked::with_message(request);
        let game = self.hall.cached(GameId::parse(&request.game_id)?).await?;
        let seat = game.seat(&request.token)?;
        let choice = match request.choice.ok_or_else(no_choice)? {
            submit_action_request::Choice::Action(action) => Choice::Action(action),
            submit_action_request::Choice::Index(index) => Choice::Index(index),
        };
        self.hall.submit(&game, seat, request.decision_id, choice).await?;
        answer(pb::SubmitActionResponse { view: self.view(&game, Viewer::Seat(seat), request.wait, asked).await? })
    }

    async fn watch_game(&self, request: Request<pb::WatchGameRequest>) -> Answer<Self::WatchGameStream> {
        let (asked, request) = Asked::with_message(request);
        let game = self.hall.game(&request.game_id).await?;
        let (kind, watcher) = (game.kind, self.hall.watch(game, &request)?);
        let messages = stream::try_unfold(watcher, move |mut watcher| async move {
            Ok(watcher.next(asked.legal_actions()).await?.map(|next| (next, watcher)))
        });
        let worded = move |mut message: pb::WatchGameResponse| {
            asked.step(kind, &mut message.events, message.view.as_mut());
            message
        };
        answer(messages.map_ok(worded).boxed())
    }

    async fn play(&self, request: Request<Streaming<pb::PlayRequest>>) -> Answer<Self::PlayStream> {
        let usage = usage(&request).cloned();
        let (asked, requests) = Asked::with_message(request);
        answer(play::serve(self.hall.clone(), requests, usage, self.seats_per_stream, asked))
    }

    async fn list_game_kinds(&self, request: Request<pb::ListGameKindsRequest>) -> Answer<pb::ListGameKindsResponse> {
        let asked = Asked::of(&request);
        let info = |kind: &Kind| {
            let mut info = kind.info();
            info.bots.extend(self.hall.bots.added(kind));
            asked.describe_kind(kind, &mut info);
            info
        };
        answer(pb::ListGameKindsResponse { kinds: self.hall.registry.kinds().iter().map(info).collect() })
    }

    async fn resign(&self, request: Request<pb::ResignRequest>) -> Answer<pb::ResignResponse> {
        let (asked, request) = Asked::with_message(request);
        let (game, seat) = self.seated(&request.game_id, &request.token).await?;
        self.hall.resign(&game, seat).await?;
        answer(pb::ResignResponse { view: self.view(&game, Viewer::Seat(seat), false, asked).await? })
    }

    async fn cancel_game(&self, request: Request<pb::CancelGameRequest>) -> Answer<pb::CancelGameResponse> {
        let asked = Asked::of(&request);
        let (caller, request) = match request.get_ref().token.is_empty() {
            true => identify(&self.players, request).await?,
            false => (anonymous(&request), request.into_inner()),
        };
        let game = self.hall.game(&request.game_id).await?;
        self.hall.cancel(&game, &caller, &request.token).await?;
        let viewer = game.seat(&request.token).map_or(Viewer::Spectator, Viewer::Seat);
        answer(pb::CancelGameResponse { view: self.view(&game, viewer, false, asked).await? })
    }

    async fn suspend_game(&self, request: Request<pb::SuspendGameRequest>) -> Answer<pb::SuspendGameResponse> {
        let (asked, request) = Asked::with_message(request);
        answer(pb::SuspendGameResponse {
            view: self.ask_for_suspension(&request.game_id, &request.token, true, asked).await?,
        })
    }

    async fn resume_game(&self, request: Request<pb::ResumeGameRequest>) -> Answer<pb::ResumeGameResponse> {
        let (asked, request) = Asked::with_message(request);
        answer(pb::ResumeGameResponse {
            view: self.ask_for_suspension(&request.game_id, &request.token, false, asked).await?,
        })
    }

    async fn list_games(&self, request: Request<pb::ListGamesRequest>) -> Answer<pb::ListGamesResponse> {
        let (caller, request) = identify(&self.players, request).await?;
        answer(self.hall.list_games(&caller, &request).await?)
    }

    async fn get_replay(&self, request: Request<pb::GetReplayRequest>) -> Answer<pb::GetReplayResponse> {
        let (asked, request) = Asked::with_message(request);
        let game = self.hall.game(&request.game_id).await?;
        answer(asked.replay(game.kind, self.hall.replay(&game, &request).await?).await)
    }

    async fn seek(&self, request: Request<pb::SeekRequest>) -> Answer<Self::SeekStream> {
        let (caller, request) = identify(&self.players, request).await?;
        let seek = self.lobby.seek(caller, request).await?;
        let until_seated = stream::try_unfold(Some(seek), |seek| async {
            let Some(mut seek) = seek else { return Ok(None) };
            let next = seek.next().await?;
            let goes_on = next.game_id.is_empty().then_some(seek);
            Ok(Some((next, goes_on)))
        });
        answer(stream::iter([Ok(pb::SeekResponse::default())]).chain(until_seated).boxed())
    }

    async fn get_hint(&self, request: Request<pb::GetHintRequest>) -> Answer<pb::GetHintResponse> {
        let request = request.into_inner();
        let (game, seat) = self.seated(&request.game_id, &request.token).await?;
        answer(self.hall.hint(&game, seat).await?)
    }
}
