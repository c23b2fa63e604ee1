//! What stands on top of the hall: players, challenges, inboxes, tournaments, uploads, the lobby and the ladder, a
//! struct each.

mod acts;
mod challenges;
mod inboxes;
mod ladder;
mod lobby;
mod mailboxes;
mod names;
mod offers;
mod operator;
mod players;
mod profiles;
mod retry;
mod tournaments;
mod uploads;

use std::sync::Arc;

use acts::Acts;
pub use challenges::{Challenges, names_a_player};
pub use inboxes::{Inbox, Inboxes};
pub use ladder::Ladder;
pub use lobby::Lobby;
use mailboxes::Mailboxes;
use names::Reserved;
pub use operator::Operator;
pub use players::{Players, checked_name};
pub use profiles::Profiles;
pub use retry::Retry;
pub use tournaments::{Tournaments, invitation_of};
use uploads::Uploads;

use crate::{hall::Hall, wire::Result};

#[derive(Clone)]
pub struct Options {
    /// The characters in a player's name.
    pub longest_name: usize,
    /// Closes registration to all who do not know it.
    pub registration_secret: Option<String>,
    /// The open challenges that one may have sent.
    pub challenges_per_player: u32,
    pub challenges_per_address: u32,
    /// The unfinished tournaments of a player, and of an address.
    pub tournaments_per_caller: u32,
    /// The uploaded models that are kept.
    pub models: u32,
    pub models_per_address: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            longest_name: 40,
            registration_secret: None,
            challenges_per_player: 100,
            challenges_per_address: 500,
            tournaments_per_caller: 20,
            models: 500,
            models_per_address: 50,
        }
    }
}

#[derive(Clone)]
pub struct Community {
    pub hall: Arc<Hall>,
    pub acts: Arc<Acts>,
    pub players: Arc<Players>,
    pub lobby: Arc<Lobby>,
    pub ladder: Arc<Ladder>,
    pub challenges: Arc<Challenges>,
    pub inboxes: Arc<Inboxes>,
    pub profiles: Arc<Profiles>,
    pub tournaments: Arc<Tournaments>,
    pub uploads: Arc<Uploads>,
}

impl Community {
    /// Starts the background work too.
    pub async fn open(hall: Arc<Hall>, options: Options) -> Result<Self> {
        tokio::spawn(retry::keep_removing_receipts(Arc::downgrade(&hall.store)));
        let mailboxes = Arc::<Mailboxes>::default();
        hall.store.set_listener(mailboxes.clone());
        let added_bots = hall.registry.kinds().iter().flat_map(|kind| hall.bots.added(kind)).map(|bot| bot.name);
        let reserved = Reserved::new(hall.registry, added_bots);
        let players = Arc::new(Players::open(hall.store.clone(), options.clone(), reserved).await?);
        let challenges = Challenges::open(hall.clone(), players.clone(), mailboxes.clone(), &options);
        let tournaments = Tournaments::open(hall.clone(), players.clone(), mailboxes.clone(), &options);
        Ok(Self {
            acts: Acts::open(hall.clone(), challenges.clone(), tournaments.clone()).await?,
            inboxes: Arc::new(Inboxes::new(hall.clone(), challenges.clone(), tournaments.clone(), mailboxes)),
            tournaments,
            profiles: Arc::new(Profiles { hall: hall.clone(), players: players.clone() }),
            players,
            challenges,
            uploads: Uploads::open(hall.clone(), &options),
            lobby: Lobby::open(hall.clone()),
            ladder: Ladder::open(hall.clone()),
            hall,
        })
    }

    /// Stops the background work, and sends everyone who waits away to resume later.
    pub fn close(&self) {
        self.hall.close();
        self.lobby.turn_away();
        self.tournaments.added.notify_one();
        self.hall.store.tell_missed();
    }
}
