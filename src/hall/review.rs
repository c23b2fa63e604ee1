//! Reviews of finished games, on the bots' threads.

use super::{Caller, Hall, Live, Page, Replay};
use crate::{
    engine::{pace, words::Language},
    sim::review::{Reviewer, label},
    wire::{Reason, Result, pb},
};

const DECISIONS_A_PAGE: usize = 8;

impl Hall {
    /// With labels, if a language is given. The work is the caller's, whoever created the game.
    pub async fn review(
        &self,
        caller: &Caller,
        game: &Live,
        request: &pb::ReviewGameRequest,
        language: Option<Language>,
    ) -> Result<pb::ReviewGameResponse> {
        let (history, last_version, side) = game.side_to_replay(&request.token, request.seat)?;
        if side.seat().is_none() {
            return Err(Reason::BadRequest.because("a spectator makes no decisions; pass a token, or name a seat"));
        }
        let first: u32 = Page::new(0, 1, &request.page_token).start()?.unwrap_or(0);
        if first > last_version {
            return Err(Page::bad_token());
        }
        let (id, kind) = (game.id, game.kind);
        let mut reviewer = Reviewer::new(kind, |name| self.bots.find(kind, name))?;
        reviewer.estimates_all = request.estimate_all;
        let review = move || {
            let (mut replay, mut decisions) = (Replay::new(id, &history, side)?, Vec::new());
            for (version, step) in (0..).zip(history.steps_after(0)) {
                pace::pause()?;
                if decisions.len() == DECISIONS_A_PAGE {
                    return Ok(pb::ReviewGameResponse {
                        decisions,
                        next_page_token: version.to_string(),
                        last_version,
                    });
                }
                if let Some(played) = step.action.as_ref().filter(|_| version >= first && side.is(step.seat as usize)) {
                    let view = replay.seen()?.view.unwrap_or_default();
                    let mut reviewed = reviewer.judge(&view, played)?;
                    if let (Some(language), Some(reviewed)) = (language, &mut reviewed) {
                        label(kind.narrator(language), &view, reviewed);
                    }
                    decisions.extend(reviewed);
                }
                replay.apply(step)?;
            }
            Ok(pb::ReviewGameResponse { decisions, next_page_token: String::new(), last_version })
        };
        self.bots.thinkers.run(caller.share(), review).await?
    }
}
