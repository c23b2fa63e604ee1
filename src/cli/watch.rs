//! `cardhall watch`: a game in sentences, from its start to its result.

use anyhow::bail;
use tonic::Code;

use super::play::{
    feed, games, listing, paint,
    scene::{Cards, Scene},
    venue::{self, Venue, VenueArgs},
    words::{LanguageArgs, say},
};
use crate::wire::pb::{self, game_service_client::GameServiceClient};

#[derive(clap::Args)]
pub struct Args {
    /// The game's id, as `cardhall games` shows it
    game: String,
    /// Watch from this seat of yours, with its cards [default: as a spectator, if the game allows them]
    #[arg(long, value_name = "N")]
    seat: Option<u32>,
    /// Draw the table after each step
    #[arg(long)]
    table: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten, next_help_heading = "Server")]
    venue: VenueArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.language.choose();
    venue::block_on(async {
        let venue = Venue::to_look(&args.venue).await?;
        let token = if args.seat.is_none() && is_open(&venue, &args.game).await? {
            String::new()
        } else {
            own_token(&venue, &args).await?
        };
        let request = pb::WatchGameRequest { game_id: args.game.clone(), token, ..Default::default() };
        let mut updates = feed::follow(venue.clone(), request);
        let mut cards = None;
        while let Some(update) = updates.recv().await {
            let feed::Update { events, view, starts_over } = update?;
            paint::print(starts_over.map(|_| paint::alert(&say!("history-lost"))));
            let cards: &Cards = match &cards {
                Some(cards) => cards,
                None => {
                    paint::print([Scene { view: &view, cards: &Cards::new() }.introduction()]);
                    cards.insert(listing::cards(&venue, &view).await?)
                }
            };
            let scene = Scene { view: &view, cards };
            paint::print(scene.narrate(&events));
            if args.table {
                paint::print(games::draw(scene));
            }
            if let Some(result) = &view.result {
                paint::print(scene.verdict(result));
                return Ok(());
            }
        }
        bail!(say!("feed-ended"))
    })
}

async fn is_open(venue: &Venue, game_id: &str) -> anyhow::Result<bool> {
    let request = pb::GetViewRequest { game_id: game_id.to_owned(), ..pb::GetViewRequest::default() };
    match venue.try_call(|link| async { GameServiceClient::new(link).get_view(request.clone()).await }).await {
        Ok(_) => Ok(true),
        Err(status) if status.code() == Code::PermissionDenied => Ok(false),
        Err(status) => Err(venue.explain(&status)),
    }
}

async fn own_token(venue: &Venue, args: &Args) -> anyhow::Result<String> {
    let filter = pb::ListGamesRequest { game_id: args.game.clone(), ..pb::ListGamesRequest::default() };
    let found = listing::own_game(venue, &filter, args.seat).await;
    let (_, token) =
        found.map_err(|error| if args.seat.is_none() { error.context(say!("closed-to-spectators")) } else { error })?;
    Ok(token)
}
