//! Who sent a request.

use std::{net::IpAddr, sync::Arc};

use tonic::Request;

use super::limits::Usage;
use crate::{
    community::Players,
    hall::Caller,
    wire::{Reason, Result},
};

/// What the caller's address has in use. The gate leaves it out for a caller that is exempt from limits.
pub fn usage<T>(request: &Request<T>) -> Option<&Arc<Usage>> {
    request.extensions().get()
}

/// `None` for a caller that is exempt from limits.
pub fn address<T>(request: &Request<T>) -> Option<IpAddr> {
    usage(request).map(|usage| usage.address)
}

/// The caller of a method that makes no use of a key.
pub fn anonymous<T>(request: &Request<T>) -> Caller {
    Caller { player: None, address: address(request) }
}

pub fn key<T>(request: &Request<T>) -> Result<Option<&str>> {
    let Some(header) = request.metadata().get("authorization") else { return Ok(None) };
    match header.to_str().ok().and_then(|text| text.split_once(' ')) {
        Some((scheme, key)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(key.trim())),
        _ => Err(Reason::UnknownKey.because("send the key as `authorization: Bearer KEY`")),
    }
}

/// A wrong key is refused even where none is needed: the caller would believe that the game or deck was theirs.
pub async fn identify<T>(players: &Players, request: Request<T>) -> Result<(Caller, T)> {
    let (address, key) = (address(&request), key(&request)?.map(str::to_owned));
    let message = request.into_inner();
    let player = match key {
        Some(key) => Some(Box::pin(players.of_key(&key)).await?),
        None => None,
    };
    Ok((Caller { player, address }, message))
}
