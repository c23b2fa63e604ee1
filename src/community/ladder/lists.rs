//! A ladder, and a player's rated games, a page at a time.

use std::cmp::Ordering;

use super::{Ladder, fixed_rating, on_wire, proof_of};
use crate::{
    community::players::{LONGEST_PLAYER_ID, checked_id},
    hall::{GameId, Page, read_summary},
    store::{LadderPlace, Rating},
    wire::{Result, pb},
};

/// The token of the page after the row of this rank and place.
fn token((rank, place): (u32, LadderPlace)) -> String {
    let mark = if place.provisional { "p" } else { "" };
    format!("{mark}{rank}_{:x}_{}", place.order.to_bits(), place.player_id)
}

fn read_token(token: &str) -> Option<(u32, LadderPlace)> {
    let unmarked = token.strip_prefix('p');
    let [rank, order, id] = unmarked.unwrap_or(token).splitn(3, '_').collect::<Vec<_>>()[..] else { return None };
    let order = f64::from_bits(u64::from_str_radix(order, 16).ok()?);
    let is_sound =
        order.is_finite() && id.len() <= LONGEST_PLAYER_ID && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let place = LadderPlace { provisional: unmarked.is_some(), order, player_id: id.to_owned() };
    is_sound.then_some((rank.parse().ok()?, place))
}

impl Ladder {
    pub async fn ratings(&self, request: &pb::ListRatingsRequest) -> Result<pb::ListRatingsResponse> {
        let kind = self.hall.registry.kind(request.kind)?;
        let page = Page::new(request.page_size, Page::USUAL, &request.page_token);
        let (rank_above, above) = match page.token {
            "" => (0, LadderPlace::top(false)),
            token => read_token(token).ok_or_else(Page::bad_token)?,
        };
        let store = &self.hall.store;
        let mut players = store.players_after(kind.id.into(), request.bots, &above, page.to_fetch()).await?;
        let missing = page.to_fetch() - players.len() as i64;
        if !above.provisional && missing > 0 {
            players.extend(store.players_after(kind.id.into(), request.bots, &LadderPlace::top(true), missing).await?);
        }
        let players = players.into_iter().map(|row| {
            let entry = pb::LadderEntry {
                player_id: row.place.player_id.clone(),
                name: row.name,
                bot: row.bot,
                rating: on_wire(row.standing.rating),
                games: row.games as u32,
                provisional: row.standing.provisional,
                proof: proof_of(&row.standing),
                ..Default::default()
            };
            (row.place, entry)
        });
        let bots = kind.bots.iter().enumerate().filter(|_| request.bots != Some(false)).filter_map(|(number, bot)| {
            let rating = fixed_rating(kind, bot.name)?;
            // After any player of the same score, whose id is hexadecimal.
            let place = LadderPlace { provisional: false, order: -rating.mean, player_id: format!("z{number:04}") };
            let entry = pb::LadderEntry {
                name: bot.name.to_owned(),
                bot: true,
                built_in: true,
                rating: on_wire(rating),
                built_in_spec: bot.spec.to_owned(),
                ..Default::default()
            };
            (place > above).then_some((place, entry))
        });
        let mut rows: Vec<_> = players.chain(bots).collect();
        rows.sort_by(|(one, _), (other, _)| one.partial_cmp(other).unwrap_or(Ordering::Equal));
        let ranked = rows.into_iter().zip(1..).map(|((place, entry), below)| {
            let rank = rank_above.saturating_add(below);
            ((rank, place), pb::LadderEntry { rank, ..entry })
        });
        let (entries, next_page_token) = page.fill(ranked, token);
        Ok(pb::ListRatingsResponse { entries, next_page_token })
    }

    pub async fn rated_games(&self, request: &pb::ListRatedGamesRequest) -> Result<pb::ListRatedGamesResponse> {
        if request.kind != 0 {
            self.hall.registry.kind(request.kind)?;
        }
        checked_id(&request.player_id)?;
        let page = Page::new(request.page_size, Page::USUAL, &request.page_token);
        let before = page.start()?.unwrap_or(i64::MAX);
        let ids = match request.game_id.as_str() {
            "" => 0..before,
            id => GameId::parse(id).map(|GameId(id)| id..before.min(id.saturating_add(1)))?,
        };
        let rows = self.hall.store.rated_games(&request.player_id, request.kind.into(), ids, page.to_fetch()).await?;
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
        let (mut games, next_page_token) = page.fill(games, |id| id.to_string());
        games
            .iter_mut()
            .flat_map(|rated| &mut rated.game)
            .for_each(|game| self.hall.names.update_shown(&mut game.seats));
        Ok(pb::ListRatedGamesResponse { games, next_page_token })
    }
}
