//! `OpenInbox`: an inbox's items, and on request the turns of the games among them.

use std::sync::Arc;

use futures_util::{
    StreamExt, TryStreamExt,
    stream::{self, BoxStream, SelectAll},
};

use super::{
    answer::Stream,
    asked::Asked,
    limits::{Held, Usage},
};
use crate::{
    community::Inbox,
    engine::Seat,
    hall::{Hall, Live, SeenDecision},
    wire::{
        Result,
        pb::{self, open_inbox_response::Item},
    },
};

/// `None` is a heartbeat.
type Items = BoxStream<'static, Result<Option<Item>>>;

/// What it takes to follow games.
pub struct Turns {
    pub hall: Arc<Hall>,
    pub usage: Option<Arc<Usage>>,
    pub asked: Asked,
}

pub fn serve(inbox: Inbox, turns: Option<Turns>) -> Stream<pb::OpenInboxResponse> {
    let items = stream::try_unfold(inbox, |mut inbox| async { Ok(Some((inbox.next().await?, inbox))) }).boxed();
    let items = match turns {
        None => items,
        Some(turns) => stream::try_unfold((turns, SelectAll::from_iter([items])), |(turns, mut sources)| async move {
            let Some(item) = sources.try_next().await? else { return Ok(None) };
            if let Some(Item::Game(game)) = &item {
                sources.extend(turns.follow(game).await?);
            }
            Ok(Some((item, (turns, sources))))
        })
        .boxed(),
    };
    items.map_ok(|item| pb::OpenInboxResponse { item }).map_err(Into::into).boxed()
}

impl Turns {
    /// A game that cannot be opened has no turns, and does not cost the caller the others.
    async fn follow(&self, summary: &pb::GameSummary) -> Result<Vec<Items>> {
        let game = match self.hall.game(&summary.game_id).await {
            Err(error) if error.is_transient() => return Err(error),
            Err(_) => return Ok(Vec::new()),
            Ok(game) => game,
        };
        let follow = |access: &pb::SeatAccess| {
            let follower = Follower {
                _counted: self.usage.as_ref().map(|usage| usage.attach_seat()).transpose()?,
                hall: self.hall.clone(),
                game: game.clone(),
                seat: access.seat as Seat,
                asked: self.asked,
            };
            Ok(stream::unfold((follower, SeenDecision::default()), |(follower, mut seen)| async move {
                let view = follower.next_turn(&mut seen).await?;
                Some((Ok(Some(Item::Turn(view))), (follower, seen)))
            })
            .boxed())
        };
        summary.access.iter().map(follow).collect()
    }
}

struct Follower {
    hall: Arc<Hall>,
    game: Arc<Live>,
    seat: Seat,
    asked: Asked,
    _counted: Option<Held>,
}

impl Follower {
    /// `None` when the game is over or gone.
    async fn next_turn(&self, seen: &mut SeenDecision) -> Option<pb::View> {
        loop {
            self.hall.until_new_decision(&self.game, self.seat, *seen).await.ok()?;
            if let Some(view) = self.hall.new_decision(&self.game, self.seat, seen, self.asked.legal_actions()).ok()? {
                return view.result.is_none().then(|| self.asked.view(self.game.kind, view));
            }
        }
    }
}
