//! Which challenges an inbox takes.

use std::time::Duration;

use prost::Message;

use super::players::checked_line;
use crate::{
    hall::millis,
    store::InboxRow,
    wire::{Cause, Reason, Registry, Result, pb},
};

/// A clock's two parts in milliseconds, each with what an absent one stands for.
fn parts(clock: Option<pb::Clock>, absent: u64) -> Result<[u64; 2]> {
    let pb::Clock { per_decision, reserve } = clock.unwrap_or_default();
    let part = |name, time: Option<_>| time.map_or(Ok(absent), |time| millis(name, Some(time)));
    Ok([part("per_decision", per_decision)?, part("reserve", reserve)?])
}

/// The least and the most that a clock may give.
fn range(offer: &pb::Offer) -> Result<([u64; 2], [u64; 2])> {
    Ok((parts(offer.shortest_clock, 0)?, parts(offer.longest_clock, u64::MAX)?))
}

/// An offer as it is stored.
pub fn checked_offer(offer: &pb::Offer) -> Result<Vec<u8>> {
    let (least, most) = range(offer)?;
    if least[0] > most[0] || least[1] > most[1] {
        return Err(Reason::BadRequest.because("the shortest clock is longer than the longest, so no game would fit"));
    }
    Ok(pb::Offer { description: checked_line("description", &offer.description)?, ..*offer }.encode_to_vec())
}

pub fn offer_of(inbox: &InboxRow) -> Option<pb::Offer> {
    pb::Offer::decode(inbox.offer.as_deref()?).ok()
}

/// Why an inbox does not take a game, with a sentence that lacks its subject.
type Untaken = (Cause, String);

pub fn check_taken(inbox: &InboxRow, setup: &pb::GameSetup, registry: &Registry) -> std::result::Result<(), Untaken> {
    let offer = offer_of(inbox).ok_or_else(|| (Cause::NoOffer, "takes no challenges just now".to_owned()))?;
    if !inbox.kinds().any(|kind| kind == setup.kind) {
        let names: Vec<_> = inbox.kinds().filter_map(|kind| Some(registry.kind(kind).ok()?.name)).collect();
        return Err((Cause::OtherGames, format!("plays only {}", names.join(", "))));
    }
    if offer.rated.is_some_and(|rated| rated != setup.rated) {
        let (cause, which) = if setup.rated { (Cause::UnratedOnly, "unrated") } else { (Cause::RatedOnly, "rated") };
        return Err((cause, format!("plays only {which} games")));
    }
    let clock = [setup.per_decision_ms, setup.reserve_ms];
    let (least, most) = range(&offer).map_err(|error| (Cause::NoOffer, error.message))?;
    let has_clock = clock != [0, 0];
    if has_clock && (clock[0] < least[0] || clock[1] < least[1]) {
        return Err((Cause::ShortClock, format!("needs a clock of at least {}", in_words(least, 0))));
    }
    if offer.longest_clock.is_some() && (!has_clock || clock[0] > most[0] || clock[1] > most[1]) {
        let bound =
            if most == [u64::MAX; 2] { String::new() } else { format!(" of at most {}", in_words(most, u64::MAX)) };
        return Err((Cause::LongClock, format!("needs a clock{bound}")));
    }
    Ok(())
}

fn in_words(clock: [u64; 2], absent: u64) -> String {
    let parts = clock.into_iter().zip(["a decision", "in reserve"]).filter(|&(ms, _)| ms != absent);
    let words = parts.map(|(ms, what)| format!("{} {what}", humantime::format_duration(Duration::from_millis(ms))));
    words.collect::<Vec<_>>().join(" and ")
}
