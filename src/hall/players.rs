//! Players and their keys. A key is kept only as its hash, and is looked up by it.

use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;

use super::{
    Error, Hall, Reason, Result,
    secrets::{digest, random_bytes},
};
use crate::{store::Player, wire::pb};

/// A name as it is stored: trimmed, of a limited length, and without characters that steer a terminal or hide.
pub fn checked_name(what: &str, name: &str, longest: usize) -> Result<String> {
    let name = name.trim();
    if name.is_empty() {
        return Err(Reason::BadRequest.because(format!("a {what} needs a name")));
    }
    if name.chars().nth(longest).is_some() {
        return Err(Reason::TooLarge.because(format!("a {what}'s name may have {longest} characters at most")));
    }
    let is_hidden = |c: &char| {
        c.is_control() || matches!(c, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    match name.chars().find(is_hidden) {
        Some(hidden) => {
            Err(Reason::BadRequest.because(format!("a name cannot hold the control character U+{:04X}", hidden as u32)))
        }
        None => Ok(name.to_owned()),
    }
}

fn new_key() -> String {
    hex::encode(random_bytes(32))
}

fn unknown_key() -> Error {
    Reason::UnknownKey.because("this server does not know that key; it may have been replaced, or be another server's")
}

impl Hall {
    pub async fn register(&self, request: &pb::RegisterRequest) -> Result<pb::RegisterResponse> {
        if let Some(secret) = &self.options.registration_secret
            && !bool::from(digest(secret).ct_eq(&digest(&request.secret)))
        {
            return Err(Reason::RegistrationClosed.because("registration is closed; ask the operator for its secret"));
        }
        let name = checked_name("player", &request.name, self.options.limits.max_player_name)?;
        let folded = name.nfkc().collect::<String>().to_lowercase();
        let player = Player { id: hex::encode(random_bytes(8)), name, bot: request.bot };
        let key = new_key();
        if !self.store.add_player(&player, &folded, &digest(&key)).await? {
            return Err(Reason::NameTaken
                .because(format!("the name {} is taken; choose another", crate::text::quoted(&player.name))));
        }
        tracing::info!(player_id = player.id, "player registered");
        Ok(pb::RegisterResponse { player_id: player.id, key })
    }

    pub async fn player_of(&self, key: &str) -> Result<Player> {
        self.store.player_of_key(&digest(key)).await?.ok_or_else(unknown_key)
    }

    pub async fn replace_key(&self, old: &str) -> Result<String> {
        let key = new_key();
        if self.store.replace_key(&digest(old), &digest(&key)).await? { Ok(key) } else { Err(unknown_key()) }
    }
}
