//! `cardhall tournament create`.

use std::time::Duration;

use super::context::{Context, seconds};
use crate::{
    cli::shared::arguments::{OptionArgs, parse_clock, parse_seconds},
    client::request_id,
    terminal::{clean, paint, words::say},
    wire::pb::{self, tournament_service_client::TournamentServiceClient},
};

#[derive(clap::Args)]
pub struct Args {
    /// Any game that the server hosts
    #[arg(long, value_name = "KIND")]
    game: String,
    /// Seconds for each decision, and a reserve for each game, as in 30+300
    #[arg(long, value_name = "SECONDS[+RESERVE]", value_parser = parse_clock)]
    clock: pb::Clock,
    /// Who meets whom
    #[arg(long, default_value = "round-robin")]
    format: Format,
    /// The number of rounds of a Swiss
    #[arg(long, value_name = "N", required_if_eq("format", "swiss"))]
    rounds: Option<u32>,
    /// The entrants, with commas: @NAME invites a player, and any other name is a built-in bot's [default: entrants
    /// come by a code]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    players: Vec<String>,
    /// Let entrants come by a code too, beside --players, until you start it
    #[arg(long)]
    code: bool,
    /// The games that each pairing plays [default: one for each seat]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The seats at each table [default: the game's usual number]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seats: Option<u32>,
    #[command(flatten)]
    options: OptionArgs,
    /// Give different tables the same deals; this trusts the entrants not to confer
    #[arg(long)]
    duplicate: bool,
    /// How long the start waits for the invited, and the last games for an entrant who is away [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    wait: Option<Duration>,
    /// A name for it, which anybody can see
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    title: String,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Every entrant meets every other
    RoundRobin = pb::TournamentFormat::RoundRobin as isize,
    /// In each round, entrants with like points meet
    Swiss = pb::TournamentFormat::Swiss as isize,
}

pub async fn run(context: &Context<'_>, args: &Args) -> anyhow::Result<()> {
    let terms = pb::TournamentTerms {
        title: args.title.clone(),
        kind: context.kinds.named(&args.game)?.kind,
        format: args.format as i32,
        seats: args.seats.unwrap_or_default(),
        options: args.options.values(),
        clock: Some(args.clock),
        games: args.games.unwrap_or_default(),
        rounds: args.rounds.unwrap_or_default(),
        duplicate: args.duplicate,
        wait: args.wait.and_then(|wait| wait.try_into().ok()),
    };
    let request = pb::CreateTournamentRequest {
        terms: Some(terms),
        players: args.players.iter().map(|name| name.trim().to_owned()).collect(),
        by_code: args.code,
        request_id: request_id(),
    };
    let create = |link| async { TournamentServiceClient::new(link).create_tournament(request.clone()).await };
    let tournament = context.signed_in(None).await?.call(create).await?.tournament.unwrap_or_default();

    let mut lines = vec![say!("tournament-created", id = clean(&tournament.id))];
    match args.duplicate.then(|| say!("tournament-duplicate")) {
        Some(warning) if context.as_json => eprintln!("{warning}"),
        warning => lines.extend(warning),
    }
    lines.extend(how_it_starts(context, &tournament));
    lines.extend(context.how_to_follow(&tournament));
    context.report(&tournament, lines);
    Ok(())
}

fn how_it_starts(context: &Context<'_>, tournament: &pb::Tournament) -> Vec<String> {
    match context.link(tournament) {
        Some(link) => vec![
            say!("tournament-code", code = paint::bold(&clean(&tournament.code))),
            format!("  {link}"),
            say!("tournament-start-with"),
            context.command(&["start", &tournament.id]),
        ],
        None if tournament.status() == pb::TournamentStatus::Waiting => {
            vec![say!("tournament-waits", seconds = seconds(tournament.terms.as_ref().and_then(|terms| terms.wait)))]
        }
        None => vec![say!("tournament-started")],
    }
}
