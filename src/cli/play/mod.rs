//! `cardhall play`: a game in the terminal, through the public API alone.

mod args;
mod start;

use std::{io::IsTerminal, time::Duration};

pub use args::{Args, Settings};
use start::Start;

use super::shared::venue::{self, Venue};
use crate::{
    api::Hosted,
    terminal::{session::Session, show, this_program},
};

/// The pause after each play, where somebody is watching.
const PACE: Duration = Duration::from_millis(700);

pub fn run(args: &Args, settings: &Settings, hosted: &Hosted) -> anyhow::Result<()> {
    args.language.choose();
    venue::block_on(async {
        let mut interrupted = std::pin::pin!(tokio::signal::ctrl_c());
        let sit_down = async {
            let venue = Venue::to_play(&args.venue, hosted).await?;
            let client = venue::for_person(&venue.player().await?)?;
            let place = Start { venue: &venue, client, args, settings }.take_a_seat().await?;
            let pace = args.pace.unwrap_or(if std::io::stdout().is_terminal() { PACE } else { Duration::ZERO });
            anyhow::Ok((venue, Session::open(place, pace, &settings.screens).await?))
        };
        let (venue, mut session) = tokio::select! {
            biased;
            _ = &mut interrupted => {
                show("\n");
                return Ok(());
            }
            seated = sit_down => seated?,
        };
        let played = tokio::select! {
            _ = interrupted => Ok(()),
            played = session.play() => played,
        };
        session.leave(|arguments| venue.command(&this_program(), arguments)).await;
        played
    })
}
