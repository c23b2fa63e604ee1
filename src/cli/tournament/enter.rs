//! `cardhall tournament enter`, and playing a tournament's games in the terminal.

use anyhow::Context as _;

use super::{
    context::{Context, Named},
    standings,
};
use crate::{
    cli::shared::{
        arguments::{FindDeck, player_name},
        listing::own_seats,
    },
    client::{
        Client, Seat,
        inbox::{Inbox, News},
        request_id,
    },
    terminal::{
        Screens, clean,
        input::Input,
        paint,
        session::{Place, Session},
        show,
        words::say,
    },
    wire::pb::{self, open_inbox_response::Item},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    named: Named,
    /// Your duel deck: a starter deck, one of your stored decks, or a deck file [default: a starter deck]
    #[arg(long)]
    deck: Option<String>,
    /// Stay, and play each of your games in this terminal
    #[arg(long, conflicts_with_all = ["bot", "json"])]
    play: bool,
    /// Enter this bot of yours, instead of yourself
    #[arg(long, value_name = "NAME", value_parser = player_name)]
    bot: Option<String>,
}

pub async fn run(context: &Context<'_>, args: &Args, find_deck: FindDeck, screens: &Screens) -> anyhow::Result<()> {
    let client = context.signed_in(args.bot.as_deref()).await?;
    let deck = match &args.deck {
        Some(deck) => Some(find_deck(&client, deck).await?),
        None => None,
    };
    let tournament = client.enter_tournament(&args.named.id, deck).await?;
    if args.play {
        return play(context, &client, &tournament, screens).await;
    }
    let lines = match &args.bot {
        Some(bot) => vec![say!("tournament-bot-entered", who = clean(bot))],
        None => vec![say!("tournament-entered"), how_to_play(context, &tournament)],
    };
    context.report(&tournament, lines);
    Ok(())
}

fn how_to_play(context: &Context<'_>, tournament: &pb::Tournament) -> String {
    context.command(&["enter", &tournament.id, "--play"])
}

/// Until the tournament is over or the player leaves.
async fn play(
    context: &Context<'_>,
    client: &Client,
    tournament: &pb::Tournament,
    screens: &Screens,
) -> anyhow::Result<()> {
    let terms = tournament.terms.clone().unwrap_or_default();
    // An entrant needs an offer to be present. Nobody here answers a challenge, so it is a narrow one.
    let (shortest_clock, longest_clock) = (terms.clock, terms.clock);
    let offer = Some(pb::Offer { rated: Some(false), shortest_clock, longest_clock, ..Default::default() });
    let request = pb::OpenInboxRequest { offer, kinds: vec![terms.kind], inbox_id: request_id(), ..Default::default() };
    let mut inbox = Inbox::open(client, request);
    loop {
        paint::print([say!("tournament-next-game")]);
        let seat = tokio::select! {
            seat = next_seat(client, &mut inbox, &tournament.id) => seat?,
            ended = context.ended(&tournament.id) => {
                show(&format!("\n{}", standings::to_text(context, &ended?)));
                return Ok(());
            }
            () = ignore_typing() => return Ok(()),
        };
        let place = Place { seat: seat.clone(), is_resumed: false };
        Session::open(place, Session::usual_pace(), screens).await?.play().await?;
        show("\n");
        if seat.view().await?.result.is_none() {
            paint::print([paint::alert(&say!("tournament-left")), how_to_play(context, tournament)]);
            return Ok(());
        }
    }
}

async fn next_seat(client: &Client, inbox: &mut Inbox, tournament_id: &str) -> anyhow::Result<Seat> {
    loop {
        let item = match inbox.recv().await.with_context(|| say!("feed-ended"))? {
            News::Item(item) => *item,
            News::Failed(error) => return Err(error.into()),
            News::Opened | News::Broke(_) => continue,
        };
        if let Item::Game(game) = &item
            && game.tournament_id == tournament_id
            && let Some((_, token)) = own_seats(game).next()
        {
            let seat = client.seat(&game.game_id, token);
            // An inbox may send a game twice.
            if seat.view().await?.result.is_none() {
                return Ok(seat);
            }
        }
    }
}

/// A line that is typed between two games must not be a move in the second. It returns at the end of the input.
async fn ignore_typing() {
    let mut input = Input::standard();
    if !input.is_terminal {
        return std::future::pending().await;
    }
    while input.line().await.is_some() {}
}
