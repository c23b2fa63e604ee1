//! `cardhall tournament list` and `games`.

use std::{collections::HashMap, iter::once};

use anyhow::Context as _;
use serde_json::{Value, json};

use super::context::{Context, Named, format_in_words, status_in_words};
use crate::{
    cli::shared::{arguments::player_name, show_json, summary::to_the_minute},
    client::pages::{PAGE, gather},
    terminal::{
        paint, show, table,
        words::{list, say},
    },
    text::quoted,
    wire::pb::{self, tournament_service_client::TournamentServiceClient},
};

#[derive(clap::Args)]
pub struct GamesArgs {
    #[command(flatten)]
    named: Named,
    /// Only the games of this entrant; name two for their games together
    #[arg(long, value_name = "NAME", value_parser = player_name)]
    entrant: Vec<String>,
}

/// A column that is empty throughout is left out.
fn show_table<const N: usize>(header: [String; N], rows: &[[String; N]], if_none: String) {
    if rows.is_empty() {
        return paint::print([if_none]);
    }
    let used: Vec<_> = (0..N).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
    let line = |row: &[String; N]| used.iter().map(|&at| row[at].clone()).collect();
    show(&table(&once(&header).chain(rows).map(line).collect::<Vec<_>>()));
}

pub async fn tournaments(context: &Context<'_>, limit: usize) -> anyhow::Result<()> {
    // An organiser is shown the codes of their own.
    let client = context.visitor().await?;
    let all = gather(limit, async |page_token| {
        let request = pb::ListTournamentsRequest { page_size: PAGE, page_token };
        let list = |link| async { TournamentServiceClient::new(link).list_tournaments(request.clone()).await };
        client.call(list).await.map(|page| (page.tournaments, page.next_page_token))
    })
    .await?;
    if context.as_json {
        show_json(&json!({ "tournaments": all.iter().map(|one| context.to_json(one)).collect::<Value>() }));
        return Ok(());
    }
    let row = |one: &pb::Tournament| {
        let terms = one.terms.clone().unwrap_or_default();
        [
            one.id.clone(),
            context.kinds.title(terms.kind),
            format_in_words(one),
            status_in_words(one),
            one.entrants.to_string(),
            to_the_minute(one.create_time),
            one.organiser.clone(),
            one.code.clone(),
            terms.title,
        ]
    };
    let columns = [
        say!("column-id"),
        say!("column-game"),
        say!("column-format"),
        say!("column-status"),
        say!("column-entrants"),
        say!("column-created"),
        say!("column-organiser"),
        say!("column-code"),
        say!("column-title"),
    ];
    show_table(columns, &all.iter().map(row).collect::<Vec<_>>(), say!("no-tournaments"));
    Ok(())
}

pub async fn games(context: &Context<'_>, args: &GamesArgs) -> anyhow::Result<()> {
    let pb::Tournament { id, standings, .. } = context.client.tournament(&args.named.id).await?;
    let number = |name: &String| {
        let row = standings.iter().find(|row| row.name.to_lowercase() == name.to_lowercase());
        row.map(|row| row.entrant).with_context(|| say!("tournament-not-entrant", who = quoted(name)))
    };
    let entrants = args.entrant.iter().map(number).collect::<anyhow::Result<_>>()?;
    let filter = pb::ListTournamentGamesRequest { tournament: id, entrants, page_size: PAGE, ..Default::default() };
    let games = gather(usize::MAX, async |page_token| {
        let request = pb::ListTournamentGamesRequest { page_token, ..filter.clone() };
        let list = |link| async { TournamentServiceClient::new(link).list_tournament_games(request.clone()).await };
        context.client.call(list).await.map(|page| (page.games, page.next_page_token))
    })
    .await?;
    let names: Names = standings.iter().map(|row| (row.entrant, row.name.as_str())).collect();
    if context.as_json {
        show_json(&json!({ "games": games.iter().map(|game| game_json(game, &names)).collect::<Value>() }));
    } else {
        let rows: Vec<_> = games.iter().map(|game| game_row(game, &names)).collect();
        show_table(
            [say!("column-id"), say!("column-round"), say!("column-status"), say!("column-seats")],
            &rows,
            say!("no-games"),
        );
    }
    Ok(())
}

/// By entrant.
type Names<'a> = HashMap<u32, &'a str>;

fn game_json(game: &pb::TournamentGame, names: &Names) -> Value {
    let seat = |seat: &pb::TournamentSeat| {
        json!({
            "name": names.get(&seat.entrant),
            "place": (seat.place > 0).then_some(seat.place),
            "forfeited": seat.forfeited,
        })
    };
    json!({
        "id": (!game.game_id.is_empty()).then_some(&game.game_id),
        "round": game.round,
        "finished": game.finished,
        "hidden": game.hidden,
        "seats": game.seats.iter().map(seat).collect::<Value>(),
    })
}

fn game_row(game: &pb::TournamentGame, names: &Names) -> [String; 4] {
    let seat = |seat: &pb::TournamentSeat| match names.get(&seat.entrant).copied().unwrap_or_default() {
        name if seat.forfeited => say!("forfeited", who = name),
        name if seat.place > 0 => format!("{name} {}", say!("place", place = seat.place)),
        name => name.to_owned(),
    };
    let status = if game.finished { pb::GameStatus::Finished } else { pb::GameStatus::Playing };
    [
        if game.game_id.is_empty() { "-".to_owned() } else { game.game_id.clone() },
        if game.round == 0 { String::new() } else { game.round.to_string() },
        list(once(say!("status", status = status.as_str_name())).chain(game.hidden.then(|| say!("game-hidden")))),
        list(game.seats.iter().map(seat)),
    ]
}
