//! `CreateGame` with `@NAME` in a bot's place: a challenge with fixed seats, answered when its game has started.

use super::{Challenges, guest_list, parse_id};
use crate::{
    hall::Caller,
    text::quoted,
    wire::{
        Reason, Result,
        pb::{self, seat_spec::Occupant},
    },
};

pub fn names_a_player(request: &pb::CreateGameRequest) -> bool {
    request.seats.iter().any(|seat| matches!(&seat.occupant, Some(Occupant::Bot(name)) if name.starts_with('@')))
}

impl Challenges {
    pub async fn create_game(&self, caller: &Caller, request: pb::CreateGameRequest) -> Result<pb::CreateGameResponse> {
        let seats = request.seats.len() as u32;
        let created = self.create(caller, &as_challenge(request)?).await?;
        let list = if created.token.is_empty() { caller.player_id().to_owned() } else { guest_list(&created.token) };
        let challenge = self.settled(parse_id(&created.challenge.unwrap_or_default().id)?).await?.shown_to(&list);
        if challenge.game_id.is_empty() {
            let reason = &challenge.decline_reason;
            return Err(Reason::Declined.because(match challenge.seats.iter().find(|seat| seat.declined) {
                Some(seat) if reason.is_empty() => format!("{} declined the challenge", quoted(&seat.name)),
                Some(seat) => format!("{} declined the challenge: {reason}", quoted(&seat.name)),
                None => "the challenge was not answered in time, or was withdrawn".to_owned(),
            }));
        }
        let access = |seat| {
            let own = challenge.access.iter().find(|access| access.seat == seat);
            own.cloned().unwrap_or(pb::SeatAccess { seat, access: None })
        };
        let seats = (0..seats).map(access).collect();
        Ok(pb::CreateGameResponse { game_id: challenge.game_id, seats, cancel_token: String::new() })
    }
}

fn as_challenge(request: pb::CreateGameRequest) -> Result<pb::CreateChallengeRequest> {
    let pb::CreateGameRequest { kind, seats, seed, clock, spectators, request_id, open_replay, options } = request;
    let refusal = |what: &str| Err(Reason::BadRequest.because(format!("a game against @NAME {what}")));
    if open_replay {
        return refusal("cannot have an open replay, which would show their deck");
    }
    let (mut own, mut opponents) = (Vec::new(), Vec::new());
    for (seat, pb::SeatSpec { occupant, deck }) in (0..).zip(seats) {
        match occupant {
            Some(Occupant::Bot(name)) => opponents.push(pb::Opponent { name, deck }),
            Some(Occupant::Invite(true)) => return refusal("cannot have an invite; name every player"),
            Some(Occupant::Invite(false)) | None => own.push((seat, deck)),
        }
    }
    let Ok([(seat, deck)]) = <[_; 1]>::try_from(own) else { return refusal("has exactly one seat of yours") };
    Ok(pb::CreateChallengeRequest {
        kind,
        opponents,
        seat: Some(seat),
        deck,
        options,
        clock,
        spectators,
        seed,
        request_id,
        // No longer than any other call waits.
        expire_after: crate::hall::LONGEST_WAIT.try_into().ok(),
        rated: false,
    })
}
