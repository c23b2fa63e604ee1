//! `cardhall ladder`: the ratings, and the games that made one player's.

use anyhow::Context;
use serde_json::{Value, json};

use super::shared::{
    kinds::Kinds,
    show_json, summary,
    venue::{self, Venue, VenueArgs},
};
use crate::{
    api::Hosted,
    client::{
        self, Client,
        pages::{PAGE, gather},
    },
    terminal::{
        clean, paint, show, table,
        words::{LanguageArgs, say},
    },
    wire::pb::{self, ladder_service_client::LadderServiceClient},
};

/// More than any game has levels: the rows to fetch beyond a table's limit, so that it is full once they are merged.
const MERGED_NAMES: usize = 50;

#[derive(clap::Args)]
pub struct Args {
    /// Any game that the server hosts [default: each of them]
    kind: Option<String>,
    /// Show this player's rated games, newest first: a name or a player id
    #[arg(long, value_name = "PLAYER")]
    history: Option<String>,
    /// List only people
    #[arg(long, conflicts_with_all = ["bots", "history"])]
    people: bool,
    /// List only bots, with the built-in ones
    #[arg(long, conflicts_with = "history")]
    bots: bool,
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
    fn chosen(&self, kinds: &Kinds) -> anyhow::Result<Vec<i32>> {
        Ok(match &self.kind {
            Some(name) => vec![kinds.named(name)?.kind],
            None => kinds.all().iter().map(|info| info.kind).collect(),
        })
    }
}

pub fn run(args: Args, hosted: &Hosted) -> anyhow::Result<()> {
    args.language.choose();
    venue::block_on(async {
        let client = venue::for_person(&Venue::to_look(&args.venue, hosted).await?.visitor().await?)?;
        let kinds = Kinds::of(&client).await?;
        match &args.history {
            Some(player) => show_history(&client, &kinds, &args, player.trim_start_matches('@')).await,
            None => show_ladders(&client, &kinds, &args).await,
        }
    })
}

async fn ratings(
    client: &Client,
    kind: i32,
    bots: Option<bool>,
    page_token: String,
) -> Result<(Vec<pb::LadderEntry>, String), client::Error> {
    let request = pb::ListRatingsRequest { kind, page_size: PAGE, page_token, bots };
    let page = client.call(|link| async { LadderServiceClient::new(link).list_ratings(request.clone()).await }).await?;
    Ok((page.entries, page.next_page_token))
}

async fn show_ladders(client: &Client, kinds: &Kinds, args: &Args) -> anyhow::Result<()> {
    let mut ladders = Vec::new();
    let bots = (args.bots || args.people).then_some(args.bots);
    let wanted = if args.json { args.limit } else { args.limit.saturating_add(MERGED_NAMES) };
    for kind in args.chosen(kinds)? {
        ladders.push((kind, gather(wanted, async |token| ratings(client, kind, bots, token).await).await?));
    }
    if args.json {
        let ladder = |(kind, entries): &(i32, Vec<pb::LadderEntry>)| {
            let entries: Vec<Value> = entries.iter().map(entry_json).collect();
            json!({ "kind": kinds.name(*kind), "entries": entries })
        };
        show_json(&json!({ "ladders": ladders.iter().map(ladder).collect::<Vec<_>>() }));
        return Ok(());
    }
    let header =
        [say!("column-rank"), say!("column-name"), say!("column-score"), say!("column-rating"), say!("column-games")];
    let tables: Vec<_> = ladders.iter().map(|(kind, entries)| (*kind, merged(entries, args.limit))).collect();
    let draw = |(kind, entries): &(i32, Vec<pb::LadderEntry>)| {
        let rows: Vec<_> = std::iter::once(header.to_vec()).chain(entries.iter().map(entry_row)).collect();
        format!("{}\n{}", paint::bold(&kinds.title(*kind)), table(&rows))
    };
    show(&tables.iter().map(draw).collect::<Vec<_>>().join("\n"));
    if tables.iter().flat_map(|(_, entries)| entries).any(|entry| entry.provisional) {
        paint::print([String::new(), paint::dim(&say!("what-establishes"))]);
    }
    Ok(())
}

/// With one row for all the names of a built-in bot, and ranks that count it once.
fn merged(entries: &[pb::LadderEntry], limit: usize) -> Vec<pb::LadderEntry> {
    let mut rows: Vec<pb::LadderEntry> = Vec::new();
    for entry in entries {
        let spec = &entry.built_in_spec;
        match rows.iter().position(|row| !spec.is_empty() && row.built_in_spec == *spec) {
            Some(same) => rows[same].name += &format!(" / {}", entry.name),
            None => rows.push(pb::LadderEntry { rank: rows.len() as u32 + 1, ..entry.clone() }),
        }
    }
    rows.truncate(limit);
    rows
}

fn entry_row(entry: &pb::LadderEntry) -> Vec<String> {
    let rating = entry.rating.unwrap_or_default();
    let name = match entry {
        _ if entry.built_in => say!("built-in-named", who = &entry.name),
        _ if entry.bot => say!("bot-named", who = &entry.name),
        _ => entry.name.clone(),
    };
    let name = if entry.provisional { say!("provisional-named", who = name) } else { name };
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
        "provisional": entry.provisional,
        "proof": entry.proof.map(proof_json),
        "built_in_spec": entry.built_in_spec,
    })
}

fn proof_json(proof: pb::Proof) -> Value {
    json!({ "rating": rating_json(proof.rating), "wins": proof.wins, "ceiling": proof.ceiling })
}

fn rating_json(rating: Option<pb::Rating>) -> Value {
    json!(rating.map(|rating| json!({ "mean": rating.mean, "uncertainty": rating.uncertainty, "score": rating.score })))
}

async fn find_player(client: &Client, kinds: &[i32], player: &str) -> anyhow::Result<pb::LadderEntry> {
    let is_meant = |entry: &pb::LadderEntry| {
        !entry.built_in && (entry.player_id == player || entry.name.to_lowercase() == player.to_lowercase())
    };
    let mut found = None;
    for &kind in kinds {
        if found.is_none() {
            let page = async |token| {
                let (entries, next) = ratings(client, kind, None, token).await?;
                Ok((entries.into_iter().filter(is_meant).collect(), next))
            };
            found = gather(1, page).await?.pop();
        }
    }
    found.with_context(|| say!("not-on-ladder", who = clean(player)))
}

async fn show_history(client: &Client, kinds: &Kinds, args: &Args, player: &str) -> anyhow::Result<()> {
    let pb::LadderEntry { player_id, name, .. } = find_player(client, &args.chosen(kinds)?, player).await?;
    let kind = kinds.filter(args.kind.as_deref())?;
    let history = gather(args.limit, async |page_token| {
        let request = pb::ListRatedGamesRequest {
            player_id: player_id.clone(),
            kind,
            page_size: PAGE,
            page_token,
            ..Default::default()
        };
        let list = |link| async { LadderServiceClient::new(link).list_rated_games(request.clone()).await };
        client.call(list).await.map(|page| (page.games, page.next_page_token))
    })
    .await?;
    if args.json {
        let game = |rated: &pb::RatedGame| {
            json!({
                "game": rated.game.as_ref().map(|game| summary::to_json(game, kinds)),
                "seat": rated.seat,
                "before": rating_json(rated.before),
                "after": rating_json(rated.after),
            })
        };
        let games: Vec<Value> = history.iter().map(game).collect();
        show_json(&json!({ "player_id": player_id, "name": name, "games": games }));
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
        vec![game.game_id.clone(), kinds.title(game.kind), summary::created(&game), score, summary::seats(&game)]
    };
    show(&table(&std::iter::once(header).chain(history.iter().map(row)).collect::<Vec<_>>()));
    Ok(())
}
