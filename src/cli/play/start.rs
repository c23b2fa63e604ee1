//! The ways to a seat: a new game, an invite, the lobby, or a game left earlier.

use anyhow::{Context, bail};

use super::{
    Args, deck, games, listing, paint,
    venue::{RETRY, Venue, this_program},
    words::say,
};
use crate::{
    cli::client::{is_passing, request_id},
    wire::pb::{
        self, GameKind, GameStatus, game_service_client::GameServiceClient, seat_access::Access, seat_spec::Occupant,
    },
};

const USUAL_BOT: &str = "normal";
const FILL_AFTER: prost_types::Duration = prost_types::Duration { seconds: 10, nanos: 0 };

pub struct Place {
    pub game_id: String,
    pub token: String,
    /// The player has been here before, and needs no more than the end of the log.
    pub is_resumed: bool,
}

pub async fn take_a_seat(venue: &Venue, args: &Args) -> anyhow::Result<Place> {
    if let Some(game_id) = &args.resume {
        return resume(venue, args, game_id.as_deref()).await;
    }
    let deck = deck::find(venue, args.deck.as_deref()).await?;
    let (game_id, token) = if let Some(invite) = &args.join {
        let request = pb::JoinGameRequest { invite: invite.trim().to_owned(), deck, request_id: request_id() };
        let joined = venue.call(|link| async { GameServiceClient::new(link).join_game(request.clone()).await }).await?;
        (joined.game_id, joined.token)
    } else if args.seek {
        seek(venue, args, deck).await?
    } else {
        create(venue, args, deck).await?
    };
    Ok(Place { game_id, token, is_resumed: false })
}

fn kind(args: &Args) -> GameKind {
    args.kind.unwrap_or(GameKind::Duel)
}

async fn create(venue: &Venue, args: &Args, deck: Option<pb::DeckChoice>) -> anyhow::Result<(String, String)> {
    let list = |link| async { GameServiceClient::new(link).list_game_kinds(pb::ListGameKindsRequest {}).await };
    let hosted = venue.call(list).await?.kinds;
    let game = games::title(kind(args));
    let info =
        hosted.iter().find(|info| info.kind() == kind(args)).with_context(|| say!("not-hosted", game = &game))?;
    let (count, own) = (args.players.unwrap_or(info.usual_seats), args.seat.unwrap_or(0));
    if !(info.min_seats..=info.max_seats).contains(&count) {
        bail!(say!("bad-seat-count", game = game, least = info.min_seats, most = info.max_seats));
    }
    if own >= count {
        bail!(say!("bad-seat", seat = own, last = count.saturating_sub(1)));
    }
    if usize::from(args.invite) + args.against.len() >= count as usize {
        bail!(say!("too-many-opponents", count = count - 1));
    }

    let bot_deck = deck::find(venue, args.against_deck.as_deref()).await?;
    let bots = args.against.iter().map(String::as_str).cycle().chain(std::iter::repeat(USUAL_BOT));
    let bots = bots.map(|name| pb::SeatSpec { occupant: Some(Occupant::Bot(name.to_owned())), deck: bot_deck.clone() });
    let friends = vec![pb::SeatSpec { occupant: Some(Occupant::Invite(true)), deck: None }; args.invite.into()];
    let mut seats: Vec<pb::SeatSpec> = friends.into_iter().chain(bots).take(count as usize - 1).collect();
    seats.insert(own as usize, pb::SeatSpec { occupant: None, deck });
    let request = pb::CreateGameRequest {
        kind: info.kind,
        seats,
        seed: args.seed,
        clock: args.clock,
        spectators: args.spectators,
        request_id: request_id(),
        open_replay: args.open_replay,
        ..Default::default()
    };
    let created = venue.call(|link| async { GameServiceClient::new(link).create_game(request.clone()).await }).await?;
    if args.kind.is_none() {
        paint::print([paint::dim(&say!("other-games"))]);
    }
    show_invites(venue, &created.seats);
    let token = created
        .seats
        .into_iter()
        .find_map(|seat| if let Some(Access::Token(token)) = seat.access { Some(token) } else { None });
    Ok((created.game_id, token.unwrap_or_default()))
}

fn show_invites(venue: &Venue, seats: &[pb::SeatAccess]) {
    for seat in seats {
        let Some(Access::Invite(invite)) = &seat.access else { continue };
        let (advice, program) = if venue.is_local() {
            (say!("invite-here"), this_program())
        } else {
            (say!("invite"), "cardhall".to_owned())
        };
        paint::print([advice, format!("  {}", paint::bold(&venue.command(&program, &["--join", invite])))]);
    }
}

async fn seek(venue: &Venue, args: &Args, deck: Option<pb::DeckChoice>) -> anyhow::Result<(String, String)> {
    let request = pb::SeekRequest {
        kind: kind(args).into(),
        seats: args.players.unwrap_or(0),
        clock: args.clock,
        deck,
        fill_after: args.against.first().map(|_| FILL_AFTER),
        fill_bot: args.against.first().cloned().unwrap_or_default(),
        request_id: request_id(),
        ..Default::default()
    };
    let mut greeting = Some(say!("seeking", game = games::title(kind(args))));
    loop {
        let mut answers = venue.call(|link| async { GameServiceClient::new(link).seek(request.clone()).await }).await?;
        paint::print(greeting.take());
        loop {
            match answers.message().await {
                Ok(Some(answer)) if answer.game_id.is_empty() => {}
                Ok(Some(answer)) => return Ok((answer.game_id, answer.token)),
                Ok(None) => bail!(say!("seek-ended")),
                Err(status) if is_passing(&status) => break,
                Err(status) => return Err(venue.explain(&status)),
            }
        }
        tokio::time::sleep(RETRY).await;
    }
}

async fn resume(venue: &Venue, args: &Args, game_id: Option<&str>) -> anyhow::Result<Place> {
    let unfinished = [GameStatus::Waiting, GameStatus::Playing, GameStatus::Suspended].map(i32::from);
    let filter = pb::ListGamesRequest {
        statuses: if game_id.is_some() { Vec::new() } else { unfinished.to_vec() },
        kind: args.kind.unwrap_or_default().into(),
        game_id: game_id.unwrap_or_default().to_owned(),
        ..pb::ListGamesRequest::default()
    };
    let (game, token) = listing::own_game(venue, &filter, args.seat).await?;
    if game.status() == GameStatus::Waiting {
        show_invites(venue, &game.access);
    }
    Ok(Place { game_id: game.game_id, token, is_resumed: true })
}
