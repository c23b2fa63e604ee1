//! `cardhall replay`.

mod review;
mod story;

use std::path::{Path, PathBuf};

use anyhow::Context;
use tonic::Code;

use super::shared::{
    block_on, listing,
    replay::{
        export,
        file::{self, ReplayFile},
    },
    venue::{Venue, VenueArgs},
};
use crate::{
    api::Hosted,
    client::Client,
    terminal::{clean, show},
    wire::{Registry, pb},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Write a finished game, as one side saw it, to a JSON file
    Export {
        /// The game's id
        game: String,
        /// The file to write [default: standard output]
        #[arg(long, short, alias = "output", value_name = "FILE")]
        out: Option<PathBuf>,
        /// A seat's token [default: that of your own seat, if you have one]
        #[arg(long, env = "CARDHALL_TOKEN", hide_env_values = true)]
        token: Option<String>,
        /// Whose side to show; another than your own needs a game with an open replay
        #[arg(long, value_name = "N")]
        seat: Option<u32>,
        #[command(flatten)]
        venue: VenueArgs,
    },
    /// Referee an open replay again, with no server
    Verify { file: PathBuf },
    /// Tell a replay's game in sentences
    Show {
        file: PathBuf,
        #[command(flatten)]
        args: story::Args,
    },
    /// List the decisions where the bot `best` would have gained most
    Review {
        file: PathBuf,
        #[command(flatten)]
        args: review::Args,
    },
}

pub fn run(args: Args, hosted: &Hosted) -> anyhow::Result<()> {
    match args.task {
        Task::Export { game, out, token, seat, venue } => block_on(async {
            let venue = Venue::to_look(&venue, hosted).await?;
            let token = match token {
                Some(token) => token,
                None => own_token(&venue.visitor().await?, &game, seat).await?,
            };
            let text = export(&venue.anonymous().seat(&game, &token), seat).await?;
            match out {
                Some(path) => {
                    std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?
                }
                None => show(&text),
            }
            Ok(())
        }),
        Task::Verify { file } => with_file(&file, "does not verify", |file| verify(file, hosted.registry)),
        Task::Show { file, args } => {
            with_file(&file, "cannot be shown", |file| story::run(file, &args, hosted.registry))
        }
        Task::Review { file, args } => {
            with_file(&file, "cannot be reviewed", |file| review::run(file, &args, hosted.registry))
        }
    }
}

/// Empty if the user has no seat in that game.
async fn own_token(client: &Client, game_id: &str, seat: Option<u32>) -> anyhow::Result<String> {
    let filter = pb::ListGamesRequest { game_id: game_id.to_owned(), ..Default::default() };
    let games = match listing::games(client, &filter, String::new()).await {
        Err(error) if error.code() == Code::NotFound => Vec::new(),
        listed => listed?.0,
    };
    let best = games.iter().flat_map(listing::own_seats).min_by_key(|&(own, _)| Some(own) != seat);
    Ok(best.map(|(_, token)| token.to_owned()).unwrap_or_default())
}

/// `failure` says what is wrong with a file on which `work` fails.
fn with_file(path: &Path, failure: &str, work: impl FnOnce(ReplayFile) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let done = file::read_text(path).and_then(|text| {
        ReplayFile::open(&text).and_then(work).with_context(|| format!("{} {failure}", path.display()))
    });
    done.map_err(|error| anyhow::anyhow!("{}", clean(&format!("{error:#}"))))
}

fn verify(file: ReplayFile, registry: &'static Registry) -> anyhow::Result<()> {
    let end = file.verify(registry)?;
    let places = end.result.unwrap_or_default().places;
    show(&format!(
        "game {} verifies: {} steps follow the rules, and the places by seat are {places:?}\n",
        end.game_id, end.version
    ));
    Ok(())
}
