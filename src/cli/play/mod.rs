//! `cardhall play`: a game in the terminal, through the public API alone.

mod added_cards;
mod args;
mod challenge;
mod rating;
mod start;

pub use added_cards::AddedCards;
use anyhow::ensure;
pub use args::{Args, Settings};
use challenge::Pending;
use start::Start;

use super::shared::venue::{self, Venue};
use crate::{
    api::Hosted,
    client::{self, Client},
    terminal::{session::Session, show, this_program, words::say},
};

pub fn run(args: &Args, settings: &Settings, hosted: &Hosted) -> anyhow::Result<()> {
    args.language.choose();
    venue::block_on(async {
        let mut interrupted = std::pin::pin!(tokio::signal::ctrl_c());
        let pending = Pending::default();
        let sit_down = async {
            let (venue, client) = arrive(args, hosted).await?;
            settings.added.check_host(&venue).await?;
            let client = venue::for_person(&client)?;
            let place = Start { venue: &venue, client, args, settings, pending: &pending }.take_a_seat().await?;
            let pace = args.pace.unwrap_or_else(Session::usual_pace);
            anyhow::Ok((venue, Session::open(place, pace, &settings.screens).await?))
        };
        let (venue, mut session) = tokio::select! {
            biased;
            _ = &mut interrupted => {
                show("\n");
                return pending.withdraw().await;
            }
            seated = sit_down => seated?,
        };
        let played = tokio::select! {
            _ = interrupted => Ok(()),
            played = session.play() => played,
        };
        session.leave(|arguments| settings.added.command(&venue, &this_program(), arguments)).await;
        if let Some(view) = session.rated_end() {
            tokio::select! {
                _ = tokio::signal::ctrl_c() => {}
                () = rating::show_change(session.client(), view, &venue) => {}
            }
        }
        played
    })
}

async fn arrive(args: &Args, hosted: &Hosted) -> anyhow::Result<(Venue, Client)> {
    let is_challenge = args.players_named().next().is_some();
    let flags = [("--invite", args.invite > 0), ("--seek", args.seek), ("--open-replay", args.open_replay)];
    for (flag, is_given) in flags {
        ensure!(!(is_challenge && is_given), say!("not-in-a-challenge", flag = flag));
    }
    ensure!(is_challenge || args.seek || !args.rated, say!("rated-needs-player"));
    let venue = match is_challenge {
        true => Venue::to_meet_players(&args.venue, hosted).await?,
        false => Venue::to_play(&args.venue, hosted).await?,
    };
    let is_closed = |error: &client::Error| error.reason() == "REGISTRATION_CLOSED";
    let client = match venue.player().await {
        // A guest may challenge a bot.
        Err(error) if is_challenge && !args.rated && error.downcast_ref().is_some_and(is_closed) => {
            venue.anonymous().clone()
        }
        player => player?,
    };
    Ok((venue, client))
}
