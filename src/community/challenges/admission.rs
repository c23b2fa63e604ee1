//! Whether a challenge may be made: each opponent is online, takes it, and has a place for this caller.

use super::{Challenges, record::Record};
use crate::{
    community::offers::check_taken,
    hall::Caller,
    store::{Bound, InboxRow},
    text::quoted,
    wire::{Cause, Error, Reason, Result},
};

/// The open challenges that one caller may have with one person.
const MOST_TO_A_PERSON: i64 = 3;

#[derive(Default)]
pub struct Admission {
    /// They are counted in the transaction that stores the challenge. Each has the refusal for passing it.
    pub bounds: Vec<(Bound, Error)>,
    /// An online bot is among the opponents.
    pub takes_place: bool,
}

impl Challenges {
    /// `senders` are the challenger's player id and address, where it has them.
    pub(super) async fn admit(&self, caller: &Caller, record: &Record, senders: &[String]) -> Result<Admission> {
        let mut admission = Admission::default();
        for sender in senders.iter().filter(|_| caller.address.is_some()) {
            let (who, most) = match *sender == record.address {
                true => ("an address", self.per_address),
                false => ("a player", self.per_player),
            };
            let refusal = format!("{who} may have {most} open challenges; wait for answers, or withdraw some");
            let refusal = Reason::TooMany.because(refusal).caused_by(Cause::Challenges, most);
            admission.bounds.push((Bound::on_sent(sender, most.into()), refusal));
        }
        for list in record.lists().iter().filter(|list| **list != record.challenger) {
            let name = record.seat_of(list).map_or("", |seat| &seat.name);
            let name = if name.is_empty() { "the other player".to_owned() } else { quoted(name) };
            if record.seat_of(list).is_some_and(|seat| seat.model.is_some()) {
                self.check_unblocked(record, list, &name).await?;
                continue;
            }
            let inboxes = self.hall.store.inboxes_of(&[list]).await?;
            let (playing, others) = self.check_welcome(record, list, &name, &inboxes).await?;

            let kinds = playing.iter().flat_map(|inbox| inbox.kinds()).map(i64::from).collect();
            let all = Bound { list: list.clone(), kinds, other_inboxes: others, ..Bound::default() };
            let places: i64 = playing.iter().map(|inbox| inbox.places).sum();
            let (share, refusal) = match (places + 1) / 2 {
                0 => (MOST_TO_A_PERSON, format!("{name} has {MOST_TO_A_PERSON} of your challenges to answer first")),
                half => (half, format!("one caller gets {half} of the {places} places of {name}; finish a game first")),
            };
            if places > 0 {
                admission.takes_place = true;
                let full = Reason::NoPlace.because(format!("{name} is playing all the games it can; try again soon"));
                admission.bounds.push((Bound { most: places, ..all.clone() }, full));
            }
            for sender in senders {
                let bound = Bound { most: share, sender: sender.clone(), ..all.clone() };
                admission.bounds.push((bound, Reason::NoPlace.because(&refusal).caused_by(Cause::OwnShare, share)));
            }
        }
        Ok(admission)
    }

    async fn check_unblocked(&self, record: &Record, list: &str, name: &str) -> Result<()> {
        if self.hall.store.has_blocked(list, &record.challenger).await? {
            let refusal = Reason::NotAccepted.because(format!("{name} takes no challenges from you"));
            return Err(refusal.caused_by(Cause::Blocked, ""));
        }
        Ok(())
    }

    /// Gives the opponent's inboxes that would play this game, and the ids of the others.
    async fn check_welcome<'a>(
        &self,
        record: &Record,
        list: &str,
        name: &str,
        inboxes: &'a [InboxRow],
    ) -> Result<(Vec<&'a InboxRow>, Vec<i64>)> {
        let refusal = |cause, why: &str| Reason::NotAccepted.because(format!("{name} {why}")).caused_by(cause, "");
        let taken = |inbox| check_taken(inbox, &record.setup, self.hall.registry);
        let offline = || Reason::Offline.because(format!("{name} is not online; try again later"));
        let latest = taken(inboxes.first().ok_or_else(offline)?);
        self.check_unblocked(record, list, name).await?;
        if !inboxes.iter().any(|inbox| taken(inbox).is_ok()) {
            latest.map_err(|(cause, why)| refusal(cause, &why))?;
        }
        let (playing, others): (Vec<_>, Vec<_>) =
            inboxes.iter().partition(|inbox| inbox.places > 0 && taken(inbox).is_ok());
        let is_guest = record.seat_of(&record.challenger).is_none_or(|seat| seat.player_id.is_empty());
        if is_guest && playing.is_empty() && record.rematch_of.is_none() {
            return Err(refusal(Cause::Guest, "is not a bot, and a guest can challenge only bots; take a name first"));
        }
        Ok((playing, others.iter().map(|inbox| inbox.id).collect()))
    }
}
