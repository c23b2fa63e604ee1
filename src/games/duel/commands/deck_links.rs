//! The subcommands of `cardhall deck` that share a deck by a link.

use anyhow::{Context, bail};
use serde_json::json;

use super::{
    calls::{self, NO_DECK, tool},
    report,
};
use crate::{
    cli::shared::{show_json, venue::Venue},
    client::request_id,
    terminal::{clean, show, words::LanguageArgs},
    text::quoted,
    wire::pb,
};

/// The web client's page for a link, before its code.
pub const ROUTE: &str = "shared-deck/";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a link by which anybody can see and copy your deck; it keeps the link that it has
    Share(Own),
    /// Print your deck's link, with exit code 1 if it is not shared
    Link(Own),
    /// Withdraw your deck's link for good
    Unshare(Own),
    /// Show the deck that a link leads to
    Shared {
        /// The whole link, or the code at its end
        link: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        language: LanguageArgs,
    },
    /// Store a copy of the deck that a link leads to
    Copy {
        /// The whole link, or the code at its end
        link: String,
        /// The copy's name [default: the deck's, with a number if you have one of that name]
        #[arg(long)]
        name: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
pub struct Own {
    /// The name or id of one of your decks
    pub deck: String,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl Command {
    pub async fn run(self, venue: &Venue) -> anyhow::Result<()> {
        match self {
            Self::Share(own) => {
                let client = venue.player().await?;
                let deck = calls::find(&client, &own.deck).await?;
                let request = pb::ShareDeckRequest { deck_id: deck.id.clone(), request_id: request_id() };
                show_link(&deck, &tool!(client, share_deck, request)?.code, own.json, venue);
            }
            Self::Link(own) => {
                let client = venue.player().await?;
                let deck = calls::find(&client, &own.deck).await?;
                let request = pb::GetDeckLinkRequest { deck_id: deck.id.clone() };
                let code = tool!(client, get_deck_link, request)?.code;
                show_link(&deck, &code, own.json, venue);
                if code.is_empty() {
                    bail!("{} is not shared", quoted(&deck.name));
                }
            }
            Self::Unshare(own) => {
                let client = venue.player().await?;
                let deck = calls::find(&client, &own.deck).await?;
                let request = pb::WithdrawDeckLinkRequest { deck_id: deck.id.clone(), request_id: request_id() };
                tool!(client, withdraw_deck_link, request)?;
                match own.json {
                    true => show_link(&deck, "", true, venue),
                    false => show(&format!("{} is not shared now\n", quoted(&deck.name))),
                }
            }
            Self::Shared { link, json, language } => {
                language.choose();
                report::show_deck(&shared(&link, venue).await?, json, venue.anonymous()).await?;
            }
            Self::Copy { link, name, json } => {
                let client = venue.player().await?;
                let (name, request_id) = (name.unwrap_or_default(), request_id());
                let request = pb::CopySharedDeckRequest { link: link.clone(), name, request_id };
                let copied = tool!(client, copy_shared_deck, request).map_err(|error| advised(error, &link, venue))?;
                let deck = copied.deck.context(NO_DECK)?;
                match json {
                    true => show_json(&report::deck_json(&deck)),
                    false => show(&report::stored(&deck)),
                }
            }
        }
        Ok(())
    }
}

pub async fn shared(link: &str, venue: &Venue) -> anyhow::Result<pb::Deck> {
    let request = pb::GetSharedDeckRequest { link: link.to_owned() };
    let answer = tool!(venue.anonymous(), get_shared_deck, request).map_err(|error| advised(error, link, venue))?;
    answer.deck.context(NO_DECK)
}

/// A link is another's text, so it never decides where this player's key is sent.
fn advised(error: crate::client::Error, link: &str, venue: &Venue) -> anyhow::Error {
    let is_from_here = venue.link(ROUTE).is_some_and(|page| link.trim().starts_with(&page));
    match link.trim().split_once("/#/") {
        Some((origin, _)) if error.reason() == "NO_SUCH_DECK" && !is_from_here => {
            anyhow::anyhow!("{error}; to look on the link's own server, add --server {}", clean(origin))
        }
        _ => error.into(),
    }
}

/// A data folder has no address, so there the code stands alone.
fn show_link(deck: &pb::Deck, code: &str, json: bool, venue: &Venue) {
    let code = Some(code).filter(|code| !code.is_empty());
    let link = code.and_then(|code| venue.link(&format!("{ROUTE}{code}")));
    if json {
        show_json(&json!({ "id": deck.id, "name": deck.name, "code": code, "link": link }));
    } else if let Some(shown) = link.as_deref().or(code) {
        show(&format!("{}\n", clean(shown)));
    }
}
