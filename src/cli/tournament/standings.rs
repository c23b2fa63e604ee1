//! `cardhall tournament standings`: as tables, as JSON and as CSV.

use std::iter::once;

use serde_json::{Value, json};

use super::context::{Context, Named, format_in_words, status_in_words};
use crate::{
    cli::shared::{show_json, summary::json_name},
    terminal::{
        clean, paint, show, table,
        words::{list, say},
    },
    wire::pb::{self, Standing},
};

/// With more entrants, the lines of a cross table would be broken by most terminals.
const WIDEST_CROSS_TABLE: usize = 16;
/// Fields of the JSON. The cross table follows them.
const CSV_COLUMNS: [&str; 11] =
    ["rank", "name", "points", "games", "forfeits", "byes", "win_share", "low", "high", "tie_break", "status"];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    named: Named,
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// First wait until it has finished or been cancelled
    #[arg(long)]
    wait: bool,
}

pub async fn run(context: &Context<'_>, args: &Args) -> anyhow::Result<()> {
    let id = &args.named.id;
    let tournament = if args.wait { context.ended(id).await? } else { context.client.tournament(id).await? };
    let rows = &tournament.standings;
    if args.csv {
        show(&to_csv(rows)?);
    } else if context.as_json {
        let mut json = context.to_json(&tournament);
        json["games_finished"] = json!(tournament.games_finished);
        json["games_planned"] = json!(tournament.games_planned);
        json["standings"] = rows.iter().map(|row| row_json(row, rows)).collect();
        show_json(&json);
    } else {
        show(&to_text(context, &tournament));
    }
    Ok(())
}

/// A cell of the cross table: their games together, and those in which `row` finished ahead.
fn against(row: &Standing, other: &Standing) -> (u32, f32) {
    let at = other.entrant as usize;
    (row.met.get(at).copied().unwrap_or_default(), row.ahead.get(at).copied().unwrap_or_default())
}

/// `None` if they have not met.
fn ahead_of(row: &Standing, other: &Standing) -> Option<String> {
    let (met, ahead) = against(row, other);
    (met > 0).then(|| ahead.to_string())
}

fn row_json(row: &Standing, all: &[Standing]) -> Value {
    let (met, ahead): (Vec<_>, Vec<_>) = all.iter().map(|other| against(row, other)).unzip();
    json!({
        "rank": row.rank,
        "name": row.name,
        "player_id": row.player_id,
        "bot": row.bot,
        "built_in": row.built_in,
        "status": json_name(row.status().as_str_name(), "ENTRANT_STATUS_"),
        "points": row.points,
        "games": row.games,
        "forfeits": row.forfeits,
        "byes": row.byes,
        "win_share": row.win_share,
        "low": row.low,
        "high": row.high,
        "tie_break": row.tie_break,
        "met": met,
        "ahead": ahead,
    })
}

fn to_csv(rows: &[Standing]) -> anyhow::Result<String> {
    // All text is in quotes, since some spreadsheets also end a cell at a semicolon.
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    let opponents = rows.iter().map(|row| format!("vs {}", clean(&row.name)));
    writer.write_record(CSV_COLUMNS.map(String::from).into_iter().chain(opponents))?;
    for row in rows {
        let json = row_json(row, &[]);
        let cells = CSV_COLUMNS.map(|column| json[column].as_str().map_or_else(|| json[column].to_string(), as_text));
        writer
            .write_record(cells.into_iter().chain(rows.iter().map(|other| ahead_of(row, other).unwrap_or_default())))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// A spreadsheet takes a cell that begins with an apostrophe for text. Japanese ones also compute full-width signs.
fn as_text(text: &str) -> String {
    let text = clean(text);
    if text.trim_start().starts_with(|first| "=+-@＝＋－＠".contains(first)) { format!("'{text}") } else { text }
}

pub fn to_text(context: &Context<'_>, tournament: &pb::Tournament) -> String {
    let (terms, rows) = (tournament.terms.clone().unwrap_or_default(), &tournament.standings);
    let is_waiting = tournament.status() == pb::TournamentStatus::Waiting;
    let (finished, planned) = (tournament.games_finished, tournament.games_planned);
    let progress = match is_waiting {
        true => say!("tournament-gathering", entrants = tournament.entrants),
        false => {
            say!("tournament-progress", status = status_in_words(tournament), finished = finished, planned = planned)
        }
    };
    let heading = [
        (!terms.title.is_empty()).then(|| paint::bold(&clean(&terms.title))),
        Some(list([context.kinds.title(terms.kind), format_in_words(tournament), progress])),
        terms.duplicate.then(|| say!("tournament-duplicate")),
    ];
    let heading: String = heading.into_iter().flatten().map(|line| line + "\n").collect();
    let parts = match rows.len() {
        0 => vec![heading],
        _ if is_waiting => vec![heading, table(&rows.iter().map(|row| vec![name(row)]).collect::<Vec<_>>())],
        1..=WIDEST_CROSS_TABLE => {
            vec![heading, ranking(rows), format!("{}\n{}", say!("cross-table"), cross_table(rows))]
        }
        _ => {
            vec![heading, ranking(rows), format!("{}\n  {}\n", say!("cross-table-elsewhere"), context.page(tournament))]
        }
    };
    parts.join("\n")
}

fn name(row: &Standing) -> String {
    let name = if row.built_in { say!("built-in-named", who = &row.name) } else { row.name.clone() };
    say!("entrant-named", who = name, status = row.status().as_str_name())
}

fn ranking(rows: &[Standing]) -> String {
    let has_byes = rows.iter().any(|row| row.byes > 0);
    let columns = [
        say!("column-rank"),
        say!("column-name"),
        say!("column-points"),
        say!("column-wins"),
        say!("column-interval"),
        say!("column-games"),
        say!("column-forfeits"),
        say!("column-tie-break"),
    ];
    let header = columns.into_iter().chain(has_byes.then(|| say!("column-byes")));
    let line = |row: &Standing| {
        let [share, low, high] = [row.win_share, row.low, row.high].map(|share| 100.0 * share);
        let if_played = |cell| if row.games > 0 { cell } else { "     -".to_owned() };
        let cells = [
            format!("{:4}", row.rank),
            name(row),
            format!("{:6.2}", row.points),
            if_played(format!("{share:5.1}%")),
            if_played(format!("{low:5.1}-{high:.1}%")),
            format!("{:5}", row.games),
            format!("{:8}", row.forfeits),
            format!("{:9.2}", row.tie_break),
        ];
        cells.into_iter().chain(has_byes.then(|| format!("{:4}", row.byes))).collect()
    };
    table(&once(header.collect()).chain(rows.iter().map(line)).collect::<Vec<_>>())
}

/// Its rows and columns have letters, since entrants may share a rank.
fn cross_table(rows: &[Standing]) -> String {
    let letters = || ('A'..).take(rows.len()).map(String::from);
    let header = [String::new(), String::new()].into_iter().chain(letters()).collect();
    let line = |(letter, row): (String, &Standing)| {
        let cells = rows.iter().map(|other| ahead_of(row, other).unwrap_or_else(|| "-".to_owned()));
        [letter, row.name.clone()].into_iter().chain(cells).collect()
    };
    table(&once(header).chain(letters().zip(rows).map(line)).collect::<Vec<_>>())
}
