//! `cardhall replay`.

mod file;
mod raw;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tonic::Code;

use super::{
    client::{Client, ServerArgs},
    play::venue::{Venue, VenueArgs},
    terminal::{clean, show},
};
use crate::wire::pb::{self, game_service_client::GameServiceClient, seat_access::Access};

const LARGEST_PAGE_BYTES: usize = 64 << 20;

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
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.task {
        Task::Export { game, out, token, seat, venue } => super::block_on(async {
            let venue = Venue::to_look(&venue).await?;
            let server = venue.server();
            let token = match token {
                Some(token) => token,
                None => own_token(&server, &game, seat).await?,
            };
            let text = export(&Client::anonymous(&server)?, &game, &token, seat).await?;
            match out {
                Some(path) => {
                    std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?
                }
                None => show(&text),
            }
            Ok(())
        }),
        Task::Verify { file } => verify(&file).map_err(|error| anyhow::anyhow!("{}", clean(&format!("{error:#}")))),
    }
}

/// The text of a replay file. An empty token asks as a spectator, and no seat means the token's own.
pub async fn export(client: &Client, game_id: &str, token: &str, seat: Option<u32>) -> anyhow::Result<String> {
    let mut request = pb::GetReplayRequest { game_id: game_id.into(), token: token.into(), seat, ..Default::default() };
    let mut replay = pb::GetReplayResponse::default();
    loop {
        let get = |link| async {
            GameServiceClient::new(link).max_decoding_message_size(LARGEST_PAGE_BYTES).get_replay(request.clone()).await
        };
        let page = client.call(get).await?;
        replay.steps.extend(page.steps);
        replay.record = replay.record.or(page.record);
        if page.next_page_token.is_empty() {
            return file::write(&replay);
        }
        request.page_token = page.next_page_token;
    }
}

/// Empty if the user has no seat in that game.
async fn own_token(server: &ServerArgs, game_id: &str, seat: Option<u32>) -> anyhow::Result<String> {
    let Some(client) = Client::known_player(server).await? else { return Ok(String::new()) };
    let request = pb::ListGamesRequest { game_id: game_id.to_owned(), ..Default::default() };
    let games =
        match client.try_call(|link| async { GameServiceClient::new(link).list_games(request.clone()).await }).await {
            Ok(listed) => listed.games,
            Err(status) if status.code() == Code::NotFound => Vec::new(),
            Err(status) => return Err(client.explain(&status)),
        };
    let tokens = games.into_iter().flat_map(|game| game.access).filter_map(|access| match access.access {
        Some(Access::Token(token)) => Some((Some(access.seat) != seat, token)),
        _ => None,
    });
    Ok(tokens.min_by_key(|(is_another, _)| *is_another).map(|(_, token)| token).unwrap_or_default())
}

fn verify(path: &Path) -> anyhow::Result<()> {
    let size = std::fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?.len();
    if size > file::LARGEST_BYTES {
        bail!("{} has {size} bytes; a replay has {} at most", path.display(), file::LARGEST_BYTES);
    }
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let end = file::verify(&bytes).with_context(|| format!("{} does not verify", path.display()))?;
    let places = end.result.unwrap_or_default().places;
    show(&format!(
        "game {} verifies: {} steps follow the rules, and the places by seat are {places:?}\n",
        end.game_id, end.version
    ));
    Ok(())
}
