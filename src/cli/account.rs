//! `cardhall account`: a player's own name and key.

use anyhow::{Context, ensure};

use super::shared::{arguments::player_name, block_on, server::ServerArgs};
use crate::{
    client::keys::{IfNew, Owner},
    terminal::{
        clean, paint,
        words::{LanguageArgs, say},
    },
    wire::pb::{self, account_service_client::AccountServiceClient, player_service_client::PlayerServiceClient},
};

#[derive(clap::Args)]
#[command(mut_arg("lang", |lang| lang.global(true)))]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Take another name; your key, games and ratings stay
    Rename {
        #[arg(value_parser = player_name)]
        name: String,
        /// Rename this bot of yours, instead of yourself
        #[arg(long, value_name = "NAME", value_parser = player_name)]
        bot: Option<String>,
    },
    /// Keep the key that --key gives in the config folder, where the terminal, Python and Rust find it
    KeepKey,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.language.choose();
    block_on(async {
        match args.command {
            Command::Rename { name, bot } => rename(&args.server, name, bot).await,
            Command::KeepKey => keep_key(&args.server).await,
        }
    })
}

async fn rename(server: &ServerArgs, name: String, bot: Option<String>) -> anyhow::Result<()> {
    let client = server.as_user_or_bot(&server.client()?, bot.as_deref(), IfNew::StayWithout).await?;
    ensure!(client.has_key(), say!("no-name-yet"));
    let request = pb::RenameRequest { name, request_id: hex::encode(rand::random::<[u8; 16]>()) };
    let name = client.call(|link| async { AccountServiceClient::new(link).rename(request.clone()).await }).await?.name;
    if let Some(old) = &bot {
        client.move_kept_key(old, &name).await?;
    }
    paint::print([say!("renamed", who = clean(&name))]);
    Ok(())
}

async fn keep_key(server: &ServerArgs) -> anyhow::Result<()> {
    let client = server.client()?.with_key(server.key.as_deref().with_context(|| say!("no-key-given"))?)?;
    let ask = |link| async { PlayerServiceClient::new(link).get_player(pb::GetPlayerRequest {}).await };
    let player = client.call(ask).await?;
    client.keep_key(if player.bot { Owner::Bot(&player.name) } else { Owner::User(None) }).await?;
    paint::print([say!("key-kept", who = clean(&player.name))]);
    Ok(())
}
