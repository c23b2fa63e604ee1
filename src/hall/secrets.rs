//! Tokens and invites, and the digests by which a retried request is known.

use prost::Message;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::GameId;
use crate::{
    engine::Seat,
    wire::{Error, Reason, Result},
};

const BYTES: usize = 16;
const SHORTEST_ANONYMOUS_REQUEST_ID: usize = 16;
const LONGEST_REQUEST_ID: usize = 200;

/// The part of a stored game that no replay shows.
#[derive(Clone, Message)]
#[prost(skip_debug)]
pub struct Secrets {
    /// 128 random bits for each seat.
    #[prost(bytes = "vec", tag = "1")]
    tokens: Vec<u8>,
    /// The same; empty in a game without invites.
    #[prost(bytes = "vec", tag = "2")]
    invites: Vec<u8>,
    /// A digest of the request that created the game, if it had an id.
    #[prost(bytes = "vec", tag = "3")]
    pub request: Vec<u8>,
    /// The creator's address as a list's name; empty if it was exempt from limits.
    #[prost(string, tag = "4")]
    pub address: String,
}

impl Secrets {
    pub fn new(seats: usize, has_invites: bool) -> Self {
        let invites = if has_invites { random_bytes(seats * BYTES) } else { Vec::new() };
        Self { tokens: random_bytes(seats * BYTES), invites, ..Self::default() }
    }

    pub fn fit(&self, seats: usize) -> bool {
        self.tokens.len() == seats * BYTES && [0, seats * BYTES].contains(&self.invites.len())
    }

    pub fn token(&self, seat: Seat) -> String {
        nth(&self.tokens, seat)
    }

    pub fn invite(&self, game: GameId, seat: Seat) -> String {
        format!("{game}-{}", nth(&self.invites, seat))
    }

    /// Stops a game of bots alone. No seat's token can be worked out from it.
    pub fn cancel_token(&self) -> String {
        nth(&digest(&self.tokens), 0)
    }

    pub fn is_cancel_token(&self, token: &str) -> bool {
        position(&digest(&self.tokens)[..BYTES], token).is_some()
    }

    pub fn seat_of_token(&self, token: &str) -> Option<Seat> {
        position(&self.tokens, token)
    }

    pub fn seat_of_invite(&self, invite: &str) -> Option<Seat> {
        position(&self.invites, invite.split_once('-')?.1)
    }
}

/// A seat's token, from the secrets in a game's row.
pub fn stored_token(secrets: &[u8], seat: Seat) -> Option<String> {
    Secrets::decode(secrets).ok().map(|secrets| secrets.token(seat))
}

pub fn game_of_invite(invite: &str) -> Option<GameId> {
    GameId::parse(invite.split_once('-')?.0).ok()
}

/// From the thread's cryptographic generator, which the operating system seeds.
pub fn random_bytes(count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    rand::fill(&mut bytes[..]);
    bytes
}

pub fn digest(bytes: impl AsRef<[u8]>) -> [u8; 32] {
    Sha256::digest(bytes).into()
}

/// What a retry of a player's request has in common with it, or `None` if the request has no id. With no player,
/// the id alone is the right to the answer.
pub fn request_digest(player_id: &str, request_id: &str) -> Result<Option<Vec<u8>>> {
    if request_id.is_empty() {
        return Ok(None);
    }
    if request_id.len() > LONGEST_REQUEST_ID {
        return Err(Reason::TooLarge.because(format!("request_id may have {LONGEST_REQUEST_ID} bytes at most")));
    }
    if player_id.is_empty() && request_id.len() < SHORTEST_ANONYMOUS_REQUEST_ID {
        return Err(Reason::BadRequest.because(format!(
            "whoever guesses this request_id gets your tokens or your key; use a random UUID, or \
             {SHORTEST_ANONYMOUS_REQUEST_ID} random characters or more"
        )));
    }
    Ok(Some(digest(format!("{player_id}\n{request_id}"))[..BYTES].to_vec()))
}

/// Tells one request from another with the same id.
pub fn fingerprint(request: &impl Message) -> Vec<u8> {
    digest(request.encode_to_vec())[..8].to_vec()
}

pub fn id_reused() -> Error {
    Reason::RequestIdReused.because("that request_id belongs to another request; use a new one")
}

fn nth(secrets: &[u8], seat: Seat) -> String {
    secrets.chunks(BYTES).nth(seat).map(hex::encode).unwrap_or_default()
}

fn position(secrets: &[u8], text: &str) -> Option<Seat> {
    let mut given = [0; BYTES];
    hex::decode_to_slice(text, &mut given).ok()?;
    secrets.chunks(BYTES).position(|secret| secret.ct_eq(&given).into())
}
