//! `cardhall games`: the user's games, or those open to spectators.

use serde_json::json;

use super::shared::{
    kinds::Kinds,
    listing, show_json, summary,
    venue::{self, Venue, VenueArgs},
};
use crate::{
    api::Hosted,
    client::pages::gather,
    terminal::{
        show, table,
        words::{LanguageArgs, say},
    },
    wire::pb,
};

#[derive(clap::Args)]
pub struct Args {
    /// List the games open to spectators, instead of your own
    #[arg(long)]
    spectate: bool,
    /// Only games in these states
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    status: Vec<Status>,
    /// Only the game of this name
    #[arg(long)]
    kind: Option<String>,
    /// The most games to list, newest first
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: usize,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten, next_help_heading = "Server")]
    venue: VenueArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Status {
    Waiting = pb::GameStatus::Waiting as isize,
    Playing = pb::GameStatus::Playing as isize,
    Suspended = pb::GameStatus::Suspended as isize,
    Finished = pb::GameStatus::Finished as isize,
}

pub fn run(args: Args, hosted: &Hosted) -> anyhow::Result<()> {
    args.language.choose();
    let (kinds, games) = venue::block_on(list(&args, hosted))?;
    if args.json {
        show_json(&json!({ "games": games.iter().map(|game| summary::to_json(game, &kinds)).collect::<Vec<_>>() }));
    } else if games.is_empty() {
        show(&(say!("no-games") + "\n"));
    } else {
        let header = vec![
            say!("column-id"),
            say!("column-game"),
            say!("column-status"),
            say!("column-created"),
            say!("column-seats"),
        ];
        show(&table(&std::iter::once(header).chain(games.iter().map(|game| row(game, &kinds))).collect::<Vec<_>>()));
    }
    Ok(())
}

async fn list(args: &Args, hosted: &Hosted) -> anyhow::Result<(Kinds, Vec<pb::GameSummary>)> {
    let client = venue::for_person(&Venue::to_look(&args.venue, hosted).await?.visitor().await?)?;
    // Someone who has never played has no games, and needs no server to say so.
    if !args.spectate && !client.has_key() && args.kind.is_none() {
        return Ok(Default::default());
    }
    let kinds = Kinds::of(&client).await?;
    let filter = pb::ListGamesRequest {
        statuses: args.status.iter().map(|&status| status as i32).collect(),
        kind: kinds.filter(args.kind.as_deref())?,
        spectate: args.spectate,
        ..pb::ListGamesRequest::default()
    };
    Ok((kinds, gather(args.limit, async |token| listing::games(&client, &filter, token).await).await?))
}

fn row(game: &pb::GameSummary, kinds: &Kinds) -> Vec<String> {
    let status = say!("status", status = game.status().as_str_name());
    vec![game.game_id.clone(), kinds.title(game.kind), status, summary::created(game), summary::seats(game)]
}
