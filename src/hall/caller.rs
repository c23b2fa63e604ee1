use std::net::IpAddr;

use crate::{
    scheduler::Share,
    store::Player,
    wire::{Error, Result},
};

/// Who is calling.
#[derive(Clone, Default)]
pub struct Caller {
    pub player: Option<Player>,
    /// `None` for a caller that is exempt from limits.
    pub address: Option<IpAddr>,
}

impl Caller {
    /// Empty without a key.
    pub fn player_id(&self) -> &str {
        self.player.as_ref().map_or("", |player| &player.id)
    }

    pub fn signed_in(&self) -> Result<&Player> {
        self.player.as_ref().ok_or_else(Error::key_needed)
    }

    /// Whose share of the threads its work draws on.
    pub fn share(&self) -> Share {
        Share::new(self.address, self.player_id(), ())
    }

    /// The list that counts this address's games; empty for an exempt caller.
    pub fn address_list(&self) -> String {
        self.address.map(|address| format!("@{address}")).unwrap_or_default()
    }
}
