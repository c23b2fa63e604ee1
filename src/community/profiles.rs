//! What anybody may know of players and bots.

use std::sync::Arc;

use super::{
    Players,
    ladder::{fixed_rating, on_wire, proof_of},
    offers::offer_of,
};
use crate::{
    hall::{Hall, Page},
    store::Player,
    wire::{
        Kind, Reason, Result,
        pb::{self, get_profile_request},
    },
};

const LONGEST_PAGE_TOKEN: usize = 16 << 10;

pub struct Profiles {
    pub(super) hall: Arc<Hall>,
    pub(super) players: Arc<Players>,
}

impl Profiles {
    pub async fn get(&self, request: &pb::GetProfileRequest) -> Result<pb::Profile> {
        let player = match &request.player {
            Some(get_profile_request::Player::PlayerId(id)) => self.players.of_id(id).await?,
            Some(get_profile_request::Player::Name(name)) => self.players.named(name).await?,
            None => return Err(Reason::BadRequest.because("say whose profile: set `player_id` or `name`")),
        };
        Ok(self.of(&[&player]).await?.pop().unwrap_or_default())
    }

    pub async fn bots(&self, request: &pb::ListBotsRequest) -> Result<pb::ListBotsResponse> {
        let registry = self.hall.registry;
        let kinds = match request.kind {
            0 => registry.kinds(),
            kind => std::slice::from_ref(registry.kind(kind)?),
        };
        let page = Page::new(request.page_size, Page::USUAL, &request.page_token);
        let after = Some(page.token).filter(|token| token.len() <= LONGEST_PAGE_TOKEN);
        let after = after.and_then(|token| String::from_utf8(hex::decode(token).ok()?).ok());
        let after = after.ok_or_else(Page::bad_token)?;
        let with_models = self.hall.models.limits.is_some();
        let online = self.hall.store.online_bots(request.kind.into(), with_models, &after, page.to_fetch()).await?;
        let profiles = self.of(&online.iter().map(|bot| &bot.player).collect::<Vec<_>>()).await?;
        let (online, next_page_token) = page.fill(online.iter().map(|bot| &bot.name_key).zip(profiles), hex::encode);
        let built_in = kinds.iter().filter(|_| after.is_empty()).flat_map(|kind| self.built_in(kind));
        Ok(pb::ListBotsResponse { bots: built_in.chain(online).collect(), next_page_token })
    }

    pub async fn games(&self, request: pb::ListPlayerGamesRequest) -> Result<pb::ListPlayerGamesResponse> {
        let pb::ListPlayerGamesRequest { player_id, page_size, page_token } = request;
        let player = self.players.of_id(&player_id).await?;
        let page = pb::ListGamesRequest { page_size, page_token, ..Default::default() };
        let pb::ListGamesResponse { games, next_page_token } = self.hall.list_open_games(&player.id, &page).await?;
        Ok(pb::ListPlayerGamesResponse { games, next_page_token })
    }

    fn built_in(&self, kind: &Kind) -> Vec<pb::Profile> {
        let profile = |pb::BotInfo { name, description }| {
            let rated = |rating| pb::GameRating { kind: kind.id, rating: on_wire(rating), ..Default::default() };
            pb::Profile {
                ratings: fixed_rating(kind, &name).map(rated).into_iter().collect(),
                name,
                bot: true,
                built_in: true,
                online: true,
                offer: Some(pb::Offer { description, ..Default::default() }),
                kinds: vec![kind.id],
                ..Default::default()
            }
        };
        kind.info().bots.into_iter().chain(self.hall.bots.added(kind)).map(profile).collect()
    }

    async fn of(&self, players: &[&Player]) -> Result<Vec<pb::Profile>> {
        let ids: Vec<_> = players.iter().map(|player| player.id.as_str()).collect();
        let kinds: Vec<_> = self.hall.registry.kinds().iter().map(|kind| i64::from(kind.id)).collect();
        let inboxes = self.hall.store.inboxes_of(&ids).await?;
        let ratings = self.hall.store.ratings_of(&ids, &kinds).await?;
        let models = self.hall.models_of(&ids, 0).await?;
        let profile = |Player { id, name, bot }: &Player| {
            let models = || models.iter().filter(|model| model.player_id == *id);
            let uploaded_kinds: Vec<_> = models().map(|model| model.kind as i32).collect();
            let of_model =
                models().next().map(|model| pb::Offer { description: model.description.clone(), ..Default::default() });
            let own = || inboxes.iter().filter(|inbox| inbox.owner == *id);
            // A bot speaks before its author's browser does.
            let is_playing = own().any(|inbox| inbox.offer.is_some() && inbox.places > 0);
            let taking: Vec<_> =
                own().filter(|inbox| inbox.offer.is_some() && (inbox.places > 0) == is_playing).collect();
            let kinds = self.hall.registry.kinds().iter().map(|kind| kind.id);
            let is_taken = |kind: &i32| {
                uploaded_kinds.contains(kind) || taking.iter().any(|inbox| inbox.kinds().any(|own| own == *kind))
            };
            let ratings = ratings.iter().filter(|row| row.player_id == *id).map(|row| pb::GameRating {
                kind: row.kind as i32,
                rating: on_wire(row.standing.rating),
                provisional: row.standing.provisional,
                proof: proof_of(&row.standing),
                games: row.games as u32,
            });
            pb::Profile {
                player_id: id.clone(),
                name: name.clone(),
                bot: *bot,
                built_in: false,
                online: own().next().is_some() || of_model.is_some(),
                offer: of_model.or_else(|| offer_of(taking.first()?)),
                kinds: kinds.filter(is_taken).collect(),
                places: taking.iter().map(|inbox| inbox.places as u32).sum(),
                ratings: ratings.collect(),
                uploaded_kinds,
            }
        };
        Ok(players.iter().map(|player| profile(player)).collect())
    }
}
