//! `cardhall games`: the user's games, or those open to spectators.

use serde_json::{Value, json};

use super::{
    play::{
        games, listing,
        venue::{self, Venue, VenueArgs},
        words::{LanguageArgs, list, say},
    },
    terminal::{show, table},
};
use crate::wire::{kinds, pb};

#[derive(clap::Args)]
pub struct Args {
    /// List the games open to spectators, instead of your own
    #[arg(long)]
    spectate: bool,
    /// Only games in these states
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    status: Vec<Status>,
    /// Only duel, algolike or birdhead
    #[arg(long, value_parser = kinds::parse)]
    kind: Option<pb::GameKind>,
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

pub fn run(args: Args) -> anyhow::Result<()> {
    args.language.choose();
    let filter = pb::ListGamesRequest {
        statuses: args.status.iter().map(|&status| status as i32).collect(),
        kind: args.kind.unwrap_or_default().into(),
        spectate: args.spectate,
        ..pb::ListGamesRequest::default()
    };
    let games = venue::block_on(async {
        let venue = Venue::to_look(&args.venue).await?;
        listing::gather(args.limit, async |token| listing::games(&venue, &filter, token).await).await
    })?;
    if args.json {
        crate::cli::deck::show_json(&json!({ "games": games.iter().map(to_json).collect::<Vec<_>>() }));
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
        show(&table(&std::iter::once(header).chain(games.iter().map(row)).collect::<Vec<_>>()));
    }
    Ok(())
}

fn row(game: &pb::GameSummary) -> Vec<String> {
    let status = say!("status", status = game.status().as_str_name());
    vec![game.game_id.clone(), games::title(game.kind()), status, created(game), seats(game)]
}

/// To the minute, in UTC.
pub fn created(game: &pb::GameSummary) -> String {
    game.create_time.map(|time| time.to_string().replace('T', " ").chars().take(16).collect()).unwrap_or_default()
}

/// Who sits there, with their places once the game is over.
pub fn seats(game: &pb::GameSummary) -> String {
    let result = game.result.as_ref().filter(|result| result.reason() != pb::EndReason::Abandoned);
    list((0..).zip(&game.seats).map(|(seat, info)| {
        let name = match info {
            _ if info.invited => say!("invited"),
            _ if listing::own_seats(game).any(|(own, _)| own == seat) => say!("you"),
            _ if info.name.is_empty() => say!("seat", seat = seat),
            _ if info.bot => say!("bot-named", who = &info.name),
            _ => info.name.clone(),
        };
        match result.and_then(|result| result.places.get(seat as usize)) {
            Some(&place) => format!("{name} {}", say!("place", place = place)),
            None => name,
        }
    }))
}

/// `GAME_STATUS_PLAYING` is `playing`.
fn json_name(name: &str, prefix: &str) -> String {
    name.trim_start_matches(prefix).to_lowercase()
}

/// Without tokens and invites, since such output ends up in logs.
pub fn to_json(game: &pb::GameSummary) -> Value {
    let seat = |(seat, info): (u32, &pb::SeatInfo)| {
        json!({
            "name": info.name,
            "player_id": info.player_id,
            "bot": info.bot,
            "built_in": info.built_in,
            "invited": info.invited,
            "yours": listing::own_seats(game).any(|(own, _)| own == seat),
            "place": game.result.as_ref().and_then(|result| result.places.get(seat as usize)),
        })
    };
    json!({
        "id": game.game_id,
        "kind": json_name(game.kind().as_str_name(), "GAME_KIND_"),
        "status": json_name(game.status().as_str_name(), "GAME_STATUS_"),
        "created": game.create_time.map(|time| time.to_string()),
        "rated": game.rated,
        "end_reason": game.result.as_ref().map(|result| json_name(result.reason().as_str_name(), "END_REASON_")),
        "seats": (0..).zip(&game.seats).map(seat).collect::<Vec<_>>(),
    })
}
