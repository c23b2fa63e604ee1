//! Players and their keys. A key is kept only as its hash, and is looked up by it.

use std::sync::Arc;

use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;

use super::{Options, Retry};
use crate::{
    hall::{digest, random_bytes},
    store::{Player, Store},
    text::quoted,
    wire::{Error, Reason, Result, pb},
};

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

fn new_salt() -> String {
    hex::encode(random_bytes(32))
}

/// A receipt keeps only the salt, so a retry can be given the key and a reader of the database cannot.
fn key_of(salt: &str, request_id: &str) -> String {
    hex::encode(digest(format!("{salt}\n{request_id}")))
}

fn unknown_key() -> Error {
    Reason::UnknownKey.because("this server does not know that key; it may have been replaced, or be another server's")
}

pub struct Players {
    store: Arc<Store>,
    options: Options,
}

impl Players {
    pub(super) fn new(store: Arc<Store>, options: Options) -> Self {
        Self { store, options }
    }

    pub async fn register(&self, request: &pb::RegisterRequest) -> Result<pb::RegisterResponse> {
        if let Some(secret) = &self.options.registration_secret
            && !bool::from(digest(secret).ct_eq(&digest(&request.secret)))
        {
            return Err(Reason::RegistrationClosed.because("registration is closed; ask the operator for its secret"));
        }
        let name = checked_name("player", &request.name, self.options.longest_name)?;
        let folded = name.nfkc().collect::<String>().to_lowercase();
        let player = Player { id: hex::encode(random_bytes(8)), name, bot: request.bot };
        let retry = Retry::of("Register", "", &request.request_id, request)?;
        let answer = |salt: &str, player_id: &str| pb::RegisterResponse {
            player_id: player_id.to_owned(),
            key: key_of(salt, &request.request_id),
        };
        let salt = new_salt();
        let (registered, receipt) = (answer(&salt, &player.id), retry.receipt(&format!("{salt} {}", player.id)));
        if self.store.add_player(&player, &folded, &digest(&registered.key), receipt.as_ref()).await? {
            tracing::info!(player_id = player.id, "player registered");
            return Ok(registered);
        }
        let taken = Reason::NameTaken.because(format!("the name {} is taken; choose another", quoted(&player.name)));
        let earlier = retry.answer_despite(&self.store, taken).await?;
        let (salt, player_id) = earlier.split_once(' ').unwrap_or_default();
        Ok(answer(salt, player_id))
    }

    pub async fn of_key(&self, key: &str) -> Result<Player> {
        self.store.player_of_key(&digest(key)).await?.ok_or_else(unknown_key)
    }

    /// Whoever has stolen the old key must not get the new one, so the request's id is a secret of its own.
    pub async fn replace_key(&self, old: &str, request: &pb::ReplaceKeyRequest) -> Result<String> {
        let retry = Retry::of(&format!("ReplaceKey {old}"), "", &request.request_id, request)?;
        let salt = new_salt();
        let key = key_of(&salt, &request.request_id);
        if self.store.replace_key(&digest(old), &digest(&key), retry.receipt(&salt).as_ref()).await? {
            return Ok(key);
        }
        Ok(key_of(&retry.answer_despite(&self.store, unknown_key()).await?, &request.request_id))
    }
}
