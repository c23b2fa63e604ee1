//! Players and their keys. A key is kept only as its hash, and is looked up by it.

use std::sync::Arc;

use subtle::ConstantTimeEq;

use super::{
    Options, Retry,
    names::{Reserved, indexed},
};
use crate::{
    hall::{digest, random_bytes},
    store::{Name, OwnRename, Player, Renamed, Store, unix_ms},
    text::{name_key, quoted},
    wire::{Cause, Error, Reason, Result, pb},
};

pub const LONGEST_PLAYER_ID: usize = 64;
/// In a description, or in a reason for declining.
const LONGEST_LINE: usize = 300;
/// A longer text is not looked up as a name, unless the operator allows such names.
const LONGEST_SOUGHT_NAME: usize = 1000;
const RENAMES_A_DAY: i64 = 5;
const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// A name as it is stored: trimmed, of a limited length, and without characters that steer a terminal or hide.
pub fn checked_name(what: &str, name: &str, longest: usize) -> Result<String> {
    let name = name.trim();
    if name.is_empty() {
        return Err(Reason::BadRequest.because(format!("a {what} needs a name")).caused_by(Cause::EmptyName, ""));
    }
    if name.chars().nth(longest).is_some() {
        let refusal = Reason::TooLarge.because(format!("a {what}'s name may have {longest} characters at most"));
        return Err(refusal.caused_by(Cause::LongName, longest));
    }
    visible("name", name)
}

/// A line that a player writes for others to read. It may be empty.
pub fn checked_line(what: &str, line: &str) -> Result<String> {
    if line.trim().chars().nth(LONGEST_LINE).is_some() {
        let refusal = Reason::TooLarge.because(format!("a {what} may have {LONGEST_LINE} characters at most"));
        return Err(refusal.caused_by(Cause::LongLine, LONGEST_LINE));
    }
    visible(what, line.trim())
}

fn visible(what: &str, text: &str) -> Result<String> {
    let is_hidden = |c: &char| {
        c.is_control() || matches!(c, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    match text.chars().find(is_hidden).map(u32::from) {
        Some(code) => {
            let code = format!("U+{code:04X}");
            let refusal = Reason::BadRequest.because(format!("a {what} cannot hold the control character {code}"));
            Err(refusal.caused_by(Cause::HiddenCharacter, code))
        }
        None => Ok(text.to_owned()),
    }
}

pub fn checked_id(id: &str) -> Result<&str> {
    match (1..=LONGEST_PLAYER_ID).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        true => Ok(id),
        false => Err(Reason::BadRequest.because("player_id must be an id from Register or ListRatings")),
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

fn taken(name: &str) -> Error {
    Reason::NameTaken.because(format!("the name {} is taken, or looks like one that is; choose another", quoted(name)))
}

pub struct Players {
    store: Arc<Store>,
    options: Options,
    reserved: Reserved,
}

impl Players {
    /// Works out the looks of the names that an earlier release stored, so that new names are checked against them.
    pub(super) async fn open(store: Arc<Store>, options: Options, reserved: Reserved) -> Result<Self> {
        loop {
            let names = store.names_without_looks().await?;
            if names.is_empty() {
                return Ok(Self { store, options, reserved });
            }
            store.add_looks(&names.into_iter().map(|(id, name)| (id, indexed(name))).collect::<Vec<_>>()).await?;
        }
    }

    /// A name that a player may have, unless another player has one like it.
    fn allowed(&self, name: &str) -> Result<Name> {
        let name = checked_name("player", name, self.options.longest_name)?;
        if self.reserved.has(&name) {
            let why = "could be taken for a built-in bot, a guest or whoever reads it";
            return Err(Reason::NameTaken.because(format!("the name {} {why}; choose another", quoted(&name))));
        }
        Ok(indexed(name))
    }

    pub async fn register(&self, request: &pb::RegisterRequest) -> Result<pb::RegisterResponse> {
        if let Some(secret) = &self.options.registration_secret
            && !bool::from(digest(secret).ct_eq(&digest(&request.secret)))
        {
            return Err(Reason::RegistrationClosed.because("registration is closed; ask the operator for its secret"));
        }
        let (id, name) = (hex::encode(random_bytes(8)), self.allowed(&request.name)?);
        let retry = Retry::of("Register", "", &request.request_id, request)?;
        let answer = |salt: &str, player_id: &str| pb::RegisterResponse {
            player_id: player_id.to_owned(),
            key: key_of(salt, &request.request_id),
        };
        let salt = new_salt();
        let (registered, receipt) = (answer(&salt, &id), retry.receipt(&format!("{salt} {id}")));
        if self.store.add_player(&id, &name, request.bot, &digest(&registered.key), receipt.as_ref()).await? {
            tracing::info!(player_id = id, "player registered");
            return Ok(registered);
        }
        let earlier = retry.answer_despite(&self.store, taken(&name.text)).await?;
        let (salt, player_id) = earlier.split_once(' ').unwrap_or_default();
        Ok(answer(salt, player_id))
    }

    /// Gives the name as it is stored.
    pub async fn rename_self(&self, player: &Player, request: &pb::RenameRequest) -> Result<String> {
        let retry = Retry::of("Rename", &player.id, &request.request_id, request)?;
        let receipt = retry.receipt("");
        let own = OwnRename { receipt: receipt.as_ref(), since_ms: unix_ms() - DAY_MS, most: RENAMES_A_DAY };
        if let Err(refusal) = self.rename(&player.id, &request.name, Some(own)).await {
            retry.answer_despite(&self.store, refusal).await?;
        }
        Ok(request.name.trim().to_owned())
    }

    /// Gives the act's id, unless the player has that name already. Without `own` it is the operator's act.
    pub(super) async fn rename(&self, id: &str, name: &str, own: Option<OwnRename<'_>>) -> Result<Option<i64>> {
        let name = self.allowed(name)?;
        match self.store.rename(id, &name, own).await? {
            Renamed::Yes(act) => Ok(act),
            Renamed::Taken => Err(taken(&name.text)),
            Renamed::TooOften => Err(Reason::TooFast
                .because(format!("a player may take {RENAMES_A_DAY} new names in 24 hours; try again tomorrow"))
                .caused_by(Cause::Renames, RENAMES_A_DAY)),
            Renamed::Unmatched => Err(Reason::NoSuchPlayer.because("that player has been removed")),
        }
    }

    pub async fn of_key(&self, key: &str) -> Result<Player> {
        match self.store.player_of_key(&digest(key)).await?.ok_or_else(unknown_key)? {
            (_, true) => Err(Reason::Banned.because("the operator of this server has banned this player")),
            (player, false) => Ok(player),
        }
    }

    pub async fn of_id(&self, id: &str) -> Result<Player> {
        let unknown = || Reason::NoSuchPlayer.because("there is no such player; check the id");
        self.store.player(checked_id(id)?).await?.ok_or_else(unknown)
    }

    /// By a name with or without `@`. A name may itself begin with one.
    pub async fn named(&self, text: &str) -> Result<Player> {
        let name = text.trim().strip_prefix('@').unwrap_or(text).trim();
        if let Ok(text) = checked_name("player", text, self.options.longest_name.max(LONGEST_SOUGHT_NAME)) {
            for sought in [name, &text] {
                if let Some(player) = self.store.player_named(&name_key(sought)).await? {
                    return Ok(player);
                }
            }
        }
        let refusal = format!("there is no player named {}; check the spelling", quoted(name));
        Err(Reason::NoSuchPlayer.because(refusal).caused_by(Cause::UnknownName, name))
    }

    /// Whoever has stolen the old key must not get the new one, so the request's id is a secret of its own.
    pub async fn replace_key(&self, old: &str, request: &pb::ReplaceKeyRequest) -> Result<String> {
        let retry = Retry::of(&format!("ReplaceKey {old}"), "", &request.request_id, request)?;
        let salt = new_salt();
        let key = key_of(&salt, &request.request_id);
        if self.store.replace_key(&digest(old), &digest(&key), retry.receipt(&salt).as_ref()).await? {
            return Ok(key);
        }
        let refusal = self.of_key(old).await.err().unwrap_or_else(unknown_key);
        Ok(key_of(&retry.answer_despite(&self.store, refusal).await?, &request.request_id))
    }
}
