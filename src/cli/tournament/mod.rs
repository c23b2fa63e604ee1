//! `cardhall tournament`: creating, entering and following the tournaments of a running server.

mod context;
mod create;
mod enter;
mod lists;
mod standings;

use context::{Context, Named};

use super::shared::{
    arguments::{FindDeck, player_name},
    block_on,
    server::ServerArgs,
};
use crate::{
    terminal::{
        Screens, clean,
        words::{LanguageArgs, say},
    },
    wire::pb::{self, tournament_service_client::TournamentServiceClient},
};

#[derive(clap::Args)]
#[command(mut_arg("lang", |lang| lang.global(true)))]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Create a tournament, as its organiser
    Create(create::Args),
    /// Show the standings and the cross table
    Standings(standings::Args),
    /// List the tournaments, newest first
    List {
        /// The most tournaments to list
        #[arg(long, value_name = "N", default_value_t = 50)]
        limit: usize,
    },
    /// List a tournament's games, with the ids that `watch` and `replay` take
    Games(lists::GamesArgs),
    /// Enter a tournament, or accept its invitation
    Enter(enter::Args),
    /// Start a tournament of yours with those who have entered
    Start(Named),
    /// Leave a tournament, or as its organiser take an entrant out; games that have not begun are forfeited
    Withdraw {
        #[command(flatten)]
        named: Named,
        /// The entrant to take out [default: yourself]
        name: Option<String>,
        /// Withdraw this bot of yours, instead of yourself
        #[arg(long, value_name = "NAME", value_parser = player_name, conflicts_with = "name")]
        bot: Option<String>,
    },
    /// End a tournament of yours; the games in play do not count
    Cancel(Named),
}

pub fn run(args: &Args, find_deck: FindDeck, screens: &Screens) -> anyhow::Result<()> {
    args.language.choose();
    block_on(async {
        let context = Context::open(&args.server, args.json).await?;
        match &args.command {
            Command::Create(args) => create::run(&context, args).await,
            Command::Standings(args) => standings::run(&context, args).await,
            Command::List { limit } => lists::tournaments(&context, *limit).await,
            Command::Games(args) => lists::games(&context, args).await,
            Command::Enter(args) => enter::run(&context, args, find_deck, screens).await,
            Command::Start(named) => start(&context, named).await,
            Command::Withdraw { named, name, bot } => withdraw(&context, named, name.as_deref(), bot.as_deref()).await,
            Command::Cancel(named) => cancel(&context, named).await,
        }
    })
}

async fn start(context: &Context<'_>, named: &Named) -> anyhow::Result<()> {
    let request = pb::StartTournamentRequest { tournament: named.id.clone() };
    let start = |link| async { TournamentServiceClient::new(link).start_tournament(request.clone()).await };
    let tournament = context.signed_in(None).await?.call(start).await?.tournament.unwrap_or_default();
    context.report(&tournament, [vec![say!("tournament-started")], context.how_to_follow(&tournament)].concat());
    Ok(())
}

async fn withdraw(context: &Context<'_>, named: &Named, name: Option<&str>, bot: Option<&str>) -> anyhow::Result<()> {
    let request =
        pb::WithdrawEntrantRequest { tournament: named.id.clone(), name: name.unwrap_or_default().to_owned() };
    let withdraw = |link| async { TournamentServiceClient::new(link).withdraw_entrant(request.clone()).await };
    let tournament = context.signed_in(bot).await?.call(withdraw).await?.tournament.unwrap_or_default();
    let done =
        name.or(bot).map_or_else(|| say!("tournament-withdrawn"), |who| say!("tournament-removed", who = clean(who)));
    context.report(&tournament, vec![done]);
    Ok(())
}

async fn cancel(context: &Context<'_>, named: &Named) -> anyhow::Result<()> {
    let request = pb::CancelTournamentRequest { tournament: named.id.clone() };
    let cancel = |link| async { TournamentServiceClient::new(link).cancel_tournament(request.clone()).await };
    let tournament = context.signed_in(None).await?.call(cancel).await?.tournament.unwrap_or_default();
    context.report(&tournament, vec![say!("tournament-cancelled")]);
    Ok(())
}
