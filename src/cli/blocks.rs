//! `cardhall blocks`: the players whose challenges are refused.

use serde_json::json;

use super::shared::{arguments::player_name, block_on, server::ServerArgs, show_json};
use crate::{
    client::{Client, keys::IfNew},
    terminal::{
        clean, paint,
        words::{LanguageArgs, say},
    },
    wire::pb::{self, challenge_service_client::ChallengeServiceClient},
};

#[derive(clap::Args)]
#[command(mut_arg("lang", |lang| lang.global(true)))]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// Act for this bot of yours, instead of yourself
    #[arg(long, value_name = "NAME", value_parser = player_name, global = true)]
    bot: Option<String>,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Refuse a player's challenges, the open ones too
    Add {
        #[arg(value_parser = player_name)]
        name: String,
    },
    /// Take a player's challenges again
    Remove {
        #[arg(value_parser = player_name)]
        name: String,
    },
    /// List the players who are blocked
    List {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.language.choose();
    block_on(async {
        let client = sign_in(&args).await?;
        match args.command {
            Command::Add { name } => set(&client, name, true).await,
            Command::Remove { name } => set(&client, name, false).await,
            Command::List { json } => list(&client, json).await,
        }
    })
}

async fn sign_in(Args { command, bot, server, .. }: &Args) -> anyhow::Result<Client> {
    let if_new = if matches!(command, Command::List { .. }) { IfNew::StayWithout } else { server.registration() };
    server.as_user_or_bot(&server.client()?, bot.as_deref(), if_new).await
}

async fn set(client: &Client, name: String, blocked: bool) -> anyhow::Result<()> {
    let who = clean(&name);
    let request = pb::SetBlockRequest { name, blocked };
    client.call(|link| async { ChallengeServiceClient::new(link).set_block(request.clone()).await }).await?;
    paint::print([if blocked { say!("blocked", who = who) } else { say!("unblocked", who = who) }]);
    Ok(())
}

async fn list(client: &Client, as_json: bool) -> anyhow::Result<()> {
    let ask = |link| async { ChallengeServiceClient::new(link).list_blocks(pb::ListBlocksRequest {}).await };
    let players = if client.has_key() { client.call(ask).await?.players } else { Vec::new() };
    if as_json {
        let entry = |player: &pb::BlockedPlayer| json!({ "name": player.name, "player_id": player.player_id });
        show_json(&json!({ "blocked": players.iter().map(entry).collect::<Vec<_>>() }));
    } else if players.is_empty() {
        paint::print([say!("no-blocks")]);
    } else {
        paint::print(players.iter().map(|player| clean(&player.name)));
    }
    Ok(())
}
