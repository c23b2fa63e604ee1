//! `cardhall ladder`: the ratings, and the games that made one player's.

use anyhow::Context;
use serde_json::{Value, json};

use super::{
    games as summary,
    play::{
        games,
        listing::{PAGE, gather},
        paint,
        venue::{self, Venue, VenueArgs},
        words::{LanguageArgs, say},
    },
    terminal::{clean, show, table},
};
use crate::wire::{
    kinds,
    pb::{self, GameKind, ladder_service_client::LadderServiceClient},
};

#[derive(clap::Args)]
pub struct Args {
    /// duel, algolike or birdhead [default: each of them]
    #[arg(value_parser = kinds::parse)]
    kind: Option<GameKind>,
    /// Show this player's rated games, newest first: a name or a player id
    #[arg(long, value_name = "PLAYER")]
    history: Option<String>,
    /// The most rows of a ladder or a history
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

impl Args {
    fn kinds(&self) -> &[GameKind] {
        self.kind.as_ref().map_or(kinds::KINDS, std::slice::from_ref)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.language.choose();
    venue::block_on(async {
        let venue = Venue::to_look(&args.venue).await?;
        match &args.history {
            Some(player) => show_history(&venue, &args, player).await,
            None => show_ladders(&venue, &args).await,
        }
    })
}

async fn ratings(venue: &Venue, kind: GameKind, page_token: String) -> anyhow::Result<(Vec<pb::LadderEntry>, String)> {
    let request = pb::ListRatingsRequest { kind: kind.into(), page_size: PAGE, page_token };
    let page = venue.call(|link| async { LadderServiceClient::new(link).list_ratings(request.clone()).await }).await?;
    Ok((page.entries, page.next_page_token))
}

async fn show_ladders(venue: &Venue, args: &Args) -> anyhow::Result<()> {
    let mut ladders = Vec::new();
    for &kind in args.kinds() {
        ladders.push((kind, gather(args.limit, async |token| ratings(venue, kind, token).await).await?));
    }
    if args.json {
        let ladder = |(kind, entries): &(GameKind, Vec<pb::LadderEntry>)| json!({ "kind": kinds::name(*kind), "entries": entries.iter().map(entry_json).collect::<Vec<_>>() });
        crate::cli::deck::show_json(&json!({ "ladders": ladders.iter().map(ladder).collect::<Vec<_>>() }));
        return Ok(());
    }
    let header =
        [say!("column-rank"), say!("column-name"), say!("column-score"), say!("column-rating"), say!("column-games")];
    let draw = |(kind, entries): &(GameKind, Vec<pb::LadderEntry>)| {
        let rows: Vec<_> = std::iter::once(header.to_vec()).chain(entries.iter().map(entry_row)).collect();
        format!("{}\n{}", paint::bold(&games::title(*kind)), table(&rows))
    };
    show(&ladders.iter().map(draw).collect::<Vec<_>>().join("\n"));
    Ok(())
}

fn entry_row(entry: &pb::LadderEntry) -> Vec<String> {
    let rating = entry.rating.unwrap_or_default();
    let name = match entry {
        _ if entry.built_in => say!("built-in-named", who = &entry.name),
        _ if entry.bot => say!("bot-named", who = &entry.name),
        _ => entry.name.clone(),
    };
    let games = if entry.built_in { "-".to_owned() } else { entry.games.to_string() };
    let spread = format!("{:5.1} +/- {:.1}", rating.mean, rating.uncertainty);
    vec![entry.rank.to_string(), name, format!("{:5.1}", rating.score), spread, games]
}

fn entry_json(entry: &pb::LadderEntry) -> Value {
    json!({
        "rank": entry.rank,
        "player_id": entry.player_id,
        "name": entry.name,
        "bot": entry.bot,
        "built_in": entry.built_in,
        "rating": rating_json(entry.rating),
        "games": entry.games,
    })
}

fn rating_json(rating: Option<pb::Rating>) -> Value {
    json!(rating.map(|rating| json!({ "mean": rating.mean, "uncertainty": rating.uncertainty, "score": rating.score })))
}

async fn find_player(venue: &Venue, args: &Args, player: &str) -> anyhow::Result<pb::LadderEntry> {
    let is_meant = |entry: &pb::LadderEntry| {
        !entry.built_in && (entry.player_id == player || entry.name.to_lowercase() == player.to_lowercase())
    };
    let mut found = None;
    for &kind in args.kinds() {
        if found.is_none() {
            let page = async |token| {
                let (entries, next) = ratings(venue, kind, token).await?;
                Ok((entries.into_iter().filter(is_meant).collect(), next))
            };
            found = gather(1, page).await?.pop();
        }
    }
    found.with_context(|| say!("not-on-ladder", who = clean(player)))
}

async fn show_history(venue: &Venue, args: &Args, player: &str) -> anyhow::Result<()> {
    let pb::LadderEntry { player_id, name, .. } = find_player(venue, args, player).await?;
    let history = gather(args.limit, async |page_token| {
        let kind = args.kind.unwrap_or_default().into();
        let request = pb::ListRatedGamesRequest { player_id: player_id.clone(), kind, page_size: PAGE, page_token };
        let list = |link| async { LadderServiceClient::new(link).list_rated_games(request.clone()).await };
        venue.call(list).await.map(|page| (page.games, page.next_page_token))
    })
    .await?;
    if args.json {
        let game = |rated: &pb::RatedGame| {
            json!({
                "game": rated.game.as_ref().map(summary::to_json),
                "seat": rated.seat,
                "before": rating_json(rated.before),
                "after": rating_json(rated.after),
            })
        };
        let games: Vec<Value> = history.iter().map(game).collect();
        crate::cli::deck::show_json(&json!({ "player_id": player_id, "name": name, "games": games }));
        return Ok(());
    }
    let header = vec![
        say!("column-id"),
        say!("column-game"),
        say!("column-created"),
        say!("column-score"),
        say!("column-seats"),
    ];
    let row = |rated: &pb::RatedGame| {
        let game = rated.game.clone().unwrap_or_default();
        let [before, after] = [rated.before, rated.after].map(|rating| rating.unwrap_or_default().score);
        let score = format!("{after:5.1} ({:+.1})", after - before);
        vec![game.game_id.clone(), games::title(game.kind()), summary::created(&game), score, summary::seats(&game)]
    };
    show(&table(&std::iter::once(header).chain(history.iter().map(row)).collect::<Vec<_>>()));
    Ok(())
}
