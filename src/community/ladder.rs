//! Ratings. The step that ends a rated game marks it, and one transaction counts it and clears the mark, so it
//! counts once whatever crashes in between.

use std::{cmp::Ordering, sync::Arc, time::Duration};

use skillratings::{
    MultiTeamOutcome,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};

use super::players::{LONGEST_PLAYER_ID, checked_id};
use crate::{
    hall::{GameId, Hall, Page, read_summary},
    store::{Rating, RatingChange},
    wire::{Kind, Result, pb},
};

/// Games that another server ended, or that a crash left, are found this soon.
const LOOK_AGAIN: Duration = Duration::from_secs(2);

/// A row's place on a ladder, and as text the token of the page after it.
#[derive(Clone)]
struct Place {
    rank: u32,
    /// The ladder is in rising order of these two.
    order: f64,
    id: String,
}

impl Place {
    fn compare(&self, other: &Self) -> Ordering {
        self.order.partial_cmp(&other.order).unwrap_or(Ordering::Equal).then_with(|| self.id.cmp(&other.id))
    }

    fn token(self) -> String {
        format!("{}_{:x}_{}", self.rank, self.order.to_bits(), self.id)
    }

    fn of_token(token: &str) -> Option<Self> {
        let [rank, order, id] = token.splitn(3, '_').collect::<Vec<_>>()[..] else { return None };
        let order = f64::from_bits(u64::from_str_radix(order, 16).ok()?);
        let is_sound =
            order.is_finite() && id.len() <= LONGEST_PLAYER_ID && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_sound.then_some(Self { rank: rank.parse().ok()?, order, id: id.to_owned() })
    }
}

/// A built-in bot's rating has no uncertainty, and never moves.
pub fn fixed_rating(kind: &Kind, name: &str) -> Option<Rating> {
    Some(Rating { mean: kind.bots.iter().find(|bot| bot.name == name)?.rating?, uncertainty: 0.0 })
}

pub fn on_wire(Rating { mean, uncertainty }: Rating) -> Option<pb::Rating> {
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

pub struct Ladder {
    hall: Arc<Hall>,
}

impl Ladder {
    pub(super) fn open(hall: Arc<Hall>) -> Arc<Self> {
        let ladder = Arc::new(Self { hall });
        tokio::spawn(ladder.clone().keep_rating());
        ladder
    }

    async fn keep_rating(self: Arc<Self>) {
        while !self.hall.is_closing() {
            if !self.rate_finished_games().await.unwrap_or(false) {
                tokio::time::timeout(LOOK_AGAIN, self.hall.rated_game_ended.notified()).await.ok();
            }
        }
    }

    /// Tells whether it counted any.
    async fn rate_finished_games(&self) -> Result<bool> {
        let mut has_rated = false;
        for (id, stored) in &self.hall.store.games_to_rate().await? {
            let pb::GameSummary { kind, seats, result, .. } = read_summary(GameId(*id), stored);
            // It waits for a program that has the game, and so knows the ratings of its bots.
            let Ok(kind) = self.hall.registry.kind(kind) else { continue };
            let places = result.unwrap_or_default().places;
            let players: Vec<_> =
                seats.iter().map(|seat| (!seat.built_in).then_some(seat.player_id.as_str())).collect();
            let changes = |stored: &[Option<Rating>]| {
                let rating = |(seat, stored): (&pb::SeatInfo, &Option<Rating>)| match seat.built_in {
                    true => fixed_rating(kind, &seat.name),
                    false => *stored,
                };
                rate(seats.iter().zip(stored).map(rating), &places)
            };
            self.hall.store.rate_game(*id, kind.id.into(), &players, changes).await?;
            has_rated = true;
        }
        Ok(has_rated)
    }

    pub async fn ratings(&self, request: &pb::ListRatingsRequest) -> Result<pb::ListRatingsResponse> {
        let kind = self.hall.registry.kind(request.kind)?;
        let page = Page::new(request.page_size, Page::USUAL, &request.page_token);
        let above = match page.token {
            "" => Place { rank: 0, order: f64::MIN, id: String::new() },
            token => Place::of_token(token).ok_or_else(Page::bad_token)?,
        };
        let players =
            self.hall.store.players_after(request.kind.into(), above.order, &above.id, page.to_fetch()).await?;
        let players = players.into_iter().map(|row| {
            let place = Place { rank: 0, order: row.order, id: row.player_id.clone() };
            let (player_id, rating, games) = (row.player_id, on_wire(row.rating), row.games as u32);
            (place, pb::LadderEntry { player_id, name: row.name, bot: row.bot, rating, games, ..Default::default() })
        });
        let bots = kind.bots.iter().enumerate().filter_map(|(number, bot)| {
            let rating = fixed_rating(kind, bot.name)?;
            // After any player of the same score, whose id is hexadecimal.
            let place = Place { rank: 0, order: -rating.mean, id: format!("z{number:04}") };
            let (name, rating) = (bot.name.to_owned(), on_wire(rating));
            Some((place, pb::LadderEntry { name, bot: true, built_in: true, rating, ..Default::default() }))
        });
        let mut rows: Vec<_> = players.chain(bots.filter(|(place, _)| place.compare(&above).is_gt())).collect();
        rows.sort_by(|(one, _), (other, _)| one.compare(other));
        let ranked = rows.into_iter().zip(1..).map(|((place, entry), below)| {
            let rank = above.rank.saturating_add(below);
            (Place { rank, ..place }, pb::LadderEntry { rank, ..entry })
        });
        let (entries, next_page_token) = page.fill(ranked, Place::token);
        Ok(pb::ListRatingsResponse { entries, next_page_token })
    }

    pub async fn rated_games(&self, request: &pb::ListRatedGamesRequest) -> Result<pb::ListRatedGamesResponse> {
        if request.kind != 0 {
            self.hall.registry.kind(request.kind)?;
        }
        checked_id(&request.player_id)?;
        let page = Page::new(request.page_size, Page::USUAL, &request.page_token);
        let before = page.start()?.unwrap_or(i64::MAX);
        let rows =
            self.hall.store.rated_games(&request.player_id, request.kind.into(), before, page.to_fetch()).await?;
        let games = rows.into_iter().map(|row| {
            (
                row.game_id,
                pb::RatedGame {
                    game: Some(read_summary(GameId(row.game_id), &row.summary)),
                    seat: row.seat as u32,
                    before: on_wire(Rating { mean: row.mean_before, uncertainty: row.uncertainty_before }),
                    after: on_wire(Rating { mean: row.mean_after, uncertainty: row.uncertainty_after }),
                },
            )
        });
        let (games, next_page_token) = page.fill(games, |id| id.to_string());
        Ok(pb::ListRatedGamesResponse { games, next_page_token })
    }
}
