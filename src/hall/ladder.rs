//! Ratings. The step that ends a rated game marks it, and one transaction counts it and clears the mark, so it
//! counts once whatever crashes in between.

use std::{sync::Arc, time::Duration};

use skillratings::{
    MultiTeamOutcome,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};

use super::{GameId, Hall, Page, Result, create::kind_of, listing::read_summary};
use crate::{
    store::{Rating, RatingChange},
    wire::{pb, table::Kind},
};

/// Games that another server ended, or that a crash left, are found this soon.
const LOOK_AGAIN: Duration = Duration::from_secs(2);
const DEEPEST_RANK: usize = 100_000;

/// A built-in bot's rating has no uncertainty, and never moves.
fn fixed_rating(kind: &Kind, name: &str) -> Option<Rating> {
    Some(Rating { mean: kind.bots.iter().find(|bot| bot.name == name)?.rating?, uncertainty: 0.0 })
}

fn on_wire(Rating { mean, uncertainty }: Rating) -> Option<pb::Rating> {
    Some(pb::Rating { mean, uncertainty, score: mean - 3.0 * uncertainty })
}

/// `ratings` and `places` are by seat; a seat without a rating is new.
fn rate(ratings: impl Iterator<Item = Option<Rating>>, places: &[u32]) -> Vec<RatingChange> {
    let to_model = |Rating { mean, uncertainty }| WengLinRating { rating: mean, uncertainty };
    let from_model = |model: WengLinRating| Rating { mean: model.rating, uncertainty: model.uncertainty };
    let before: Vec<_> = ratings.map(|rating| [rating.map(to_model).unwrap_or_default()]).collect();
    let ranked = before.iter().zip(places).map(|(team, &place)| (&team[..], MultiTeamOutcome::new(place as usize)));
    let after = weng_lin_multi_team(&ranked.collect::<Vec<_>>(), &WengLinConfig::new());
    let change = |([before], after): (&[_; 1], Vec<_>)| RatingChange {
        before: from_model(*before),
        after: from_model(after[0]),
    };
    before.iter().zip(after).map(change).collect()
}

impl Hall {
    pub(super) async fn keep_rating(self: Arc<Self>) {
        while !self.is_closing() {
            if !self.rate_finished_games().await.unwrap_or(false) {
                tokio::time::timeout(LOOK_AGAIN, self.results_to_rate.notified()).await.ok();
            }
        }
    }

    /// Tells whether it found any.
    async fn rate_finished_games(&self) -> Result<bool> {
        let games = self.store.games_to_rate().await?;
        for (id, stored) in &games {
            let pb::GameSummary { kind, seats, result, .. } = read_summary(GameId(*id), stored);
            let places = result.unwrap_or_default().places;
            let players: Vec<_> =
                seats.iter().map(|seat| (!seat.built_in).then_some(seat.player_id.as_str())).collect();
            let changes = |stored: &[Option<Rating>]| {
                let rating = |(seat, stored): (&pb::SeatInfo, &Option<Rating>)| match seat.built_in {
                    true => fixed_rating(Kind::find(kind)?, &seat.name),
                    false => *stored,
                };
                rate(seats.iter().zip(stored).map(rating), &places)
            };
            self.store.rate_game(*id, kind.into(), &players, changes).await?;
        }
        Ok(!games.is_empty())
    }

    pub async fn ratings(&self, request: &pb::ListRatingsRequest) -> Result<pb::ListRatingsResponse> {
        let kind = kind_of(request.kind)?;
        let page = Page::new(request.page_size, Page::USUAL, &request.page_token);
        let above: usize = page.start()?.unwrap_or(0);
        if above > DEEPEST_RANK {
            return Err(Page::bad_token());
        }
        let players = self.store.best_players(request.kind.into(), above as i64 + page.to_fetch()).await?;
        let players = players.into_iter().map(|row| pb::LadderEntry {
            player_id: row.player_id,
            name: row.name,
            bot: row.bot,
            rating: on_wire(row.rating),
            games: row.games as u32,
            ..Default::default()
        });
        let bots = kind.bots.iter().filter_map(|bot| {
            let rating = on_wire(fixed_rating(kind, bot.name)?);
            Some(pb::LadderEntry { name: bot.name.to_owned(), bot: true, built_in: true, rating, ..Default::default() })
        });
        let mut all: Vec<_> = players.chain(bots).collect();
        let score = |entry: &pb::LadderEntry| entry.rating.map_or(0.0, |rating| rating.score);
        all.sort_by(|one, other| score(other).total_cmp(&score(one)));
        let ranked = (1..).zip(all).map(|(rank, entry)| pb::LadderEntry { rank, ..entry });
        let mut entries: Vec<_> = ranked.skip(above).collect();
        let next_page_token = page.cut(&mut entries, |entry| entry.rank.to_string());
        Ok(pb::ListRatingsResponse { entries, next_page_token })
    }

    pub async fn rated_games(&self, request: &pb::ListRatedGamesRequest) -> Result<pb::ListRatedGamesResponse> {
        if request.kind != 0 {
            kind_of(request.kind)?;
        }
        if request.player_id.is_empty() || !request.player_id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(super::Reason::BadRequest.because("player_id must be an id from Register or ListRatings"));
        }
        let page = Page::new(request.page_size, Page::USUAL, &request.page_token);
        let before = page.start()?.unwrap_or(i64::MAX);
        let mut rows = self.store.rated_games(&request.player_id, request.kind.into(), before, page.to_fetch()).await?;
        let next_page_token = page.cut(&mut rows, |row| row.game_id.to_string());
        let games = rows.into_iter().map(|row| pb::RatedGame {
            game: Some(read_summary(GameId(row.game_id), &row.summary)),
            seat: row.seat as u32,
            before: on_wire(Rating { mean: row.mean_before, uncertainty: row.uncertainty_before }),
            after: on_wire(Rating { mean: row.mean_after, uncertainty: row.uncertainty_after }),
        });
        Ok(pb::ListRatedGamesResponse { games: games.collect(), next_page_token })
    }
}
