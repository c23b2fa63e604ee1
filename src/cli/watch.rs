//! `cardhall watch`: a game in sentences, from its start to its result.

use anyhow::bail;
use tonic::Code;

use super::shared::{
    listing,
    venue::{self, Venue, VenueArgs},
};
use crate::{
    api::Hosted,
    client::{Client, Seat, Update},
    terminal::{
        Presenter, Screens, paint,
        words::{LanguageArgs, say},
    },
    wire::pb,
};

#[derive(clap::Args)]
pub struct Args {
    /// The game's id, as the `games` command shows it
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

pub fn run(args: Args, screens: &Screens, hosted: &Hosted) -> anyhow::Result<()> {
    args.language.choose();
    venue::block_on(async {
        let client = venue::for_person(&Venue::to_look(&args.venue, hosted).await?.visitor().await?)?;
        let mut updates = choose_side(&client, &args).await?.watch(None);
        let mut opened = None;
        while let Some(update) = updates.recv().await {
            let Update { mut events, mut view, starts_over, .. } = update?;
            paint::print(starts_over.map(|_| paint::alert(&say!("history-lost"))));
            let presenter = match &opened {
                Some(presenter) => presenter,
                None => {
                    let presenter = Presenter::open(&client, view.kind, screens).await?;
                    paint::print([presenter.introduction(&view)]);
                    &*opened.insert(presenter)
                }
            };
            presenter.complete(&mut view, &mut events);
            paint::print(presenter.log(&events));
            if args.table {
                paint::print(presenter.draw(&view));
            }
            if let Some(result) = &view.result {
                paint::print(presenter.scene(&view).verdict(result));
                return Ok(());
            }
        }
        bail!(say!("feed-ended"))
    })
}

async fn choose_side(client: &Client, args: &Args) -> anyhow::Result<Seat> {
    if args.seat.is_none() {
        let spectator = client.seat(&args.game, "");
        match spectator.view().await {
            Ok(_) => return Ok(spectator),
            Err(error) if error.code() == Code::PermissionDenied => {}
            Err(error) => return Err(error.into()),
        }
    }
    let filter = pb::ListGamesRequest { game_id: args.game.clone(), ..pb::ListGamesRequest::default() };
    let found = listing::own_game(client, &filter, args.seat).await;
    let (_, seat) =
        found.map_err(|error| if args.seat.is_none() { error.context(say!("closed-to-spectators")) } else { error })?;
    Ok(seat)
}
