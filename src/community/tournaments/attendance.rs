//! Which entrants are online, and how many more games each can take.

use std::time::Duration;

use tokio::time::Instant;

use super::{record::Record, schedule::Attendance};
use crate::{
    store::{InboxRow, Load, ModelRow},
    wire::pb::EntrantStatus,
};

const BUILT_IN_PLACES: usize = 4;
/// An entrant whose places are all taken by other games is waited for longer than any of those can stand still.
const LONGEST_BUSY: Duration = Duration::from_secs(2 * 60 * 60);

pub struct Register {
    pub inboxes: Vec<InboxRow>,
    pub models: Vec<ModelRow>,
    /// By entrant: since when it has been away, and since when it has been too busy.
    since: Vec<[Option<Instant>; 2]>,
}

impl Register {
    pub fn new(entrants: usize) -> Self {
        Self { inboxes: Vec::new(), models: Vec::new(), since: vec![[None; 2]; entrants] }
    }

    /// `in_play` has each entrant's games in this tournament, and `age` is the tournament's.
    pub fn take(&mut self, record: &Record, loads: &[Load], in_play: &[usize], age: Duration) -> Vec<Attendance> {
        let now = Instant::now();
        let attendance = |entrant: usize| {
            let own = &record.entrants[entrant];
            let has_model = self.models.iter().any(|model| model.player_id == own.player_id);
            let free = match own.player_id.is_empty() || (has_model && own.status() == EntrantStatus::Entered) {
                true => Some(BUILT_IN_PLACES.saturating_sub(in_play[entrant])),
                false => free_places(record, entrant, &self.inboxes, loads, in_play[entrant]),
            };
            let [away, busy] = &mut self.since[entrant];
            *away = free.is_none().then(|| away.unwrap_or(now));
            *busy = (free == Some(0) && in_play[entrant] == 0).then(|| busy.unwrap_or(now));
            let has_lasted = |since: &Option<Instant>, limit| since.is_some_and(|since| now - since >= limit);
            match (record.entrants[entrant].status(), free) {
                (EntrantStatus::Withdrawn | EntrantStatus::Removed, _) => Attendance::Out,
                // The start has waited for it already.
                (EntrantStatus::Invited, _) if age >= record.wait() => Attendance::Overdue,
                _ if has_lasted(away, record.wait()) || has_lasted(busy, LONGEST_BUSY) => Attendance::Overdue,
                (_, free) => free.map_or(Attendance::Away, Attendance::Here),
            }
        };
        (0..record.entrants.len()).map(attendance).collect()
    }
}

/// `None` if it is not online.
fn free_places(record: &Record, entrant: usize, inboxes: &[InboxRow], loads: &[Load], in_play: usize) -> Option<usize> {
    let entrant = &record.entrants[entrant];
    let plays = |inbox: &InboxRow, kind: i64| inbox.kinds().any(|own| i64::from(own) == kind);
    let own = inboxes.iter().filter(|inbox| inbox.owner == entrant.player_id && inbox.offer.is_some());
    let own: Vec<_> = own.filter(|inbox| plays(inbox, record.setup.kind.into())).collect();
    if own.is_empty() || entrant.status() != EntrantStatus::Entered {
        return None;
    }
    let places: i64 = own.iter().map(|inbox| inbox.places).sum();
    if places == 0 {
        // A person plays one game at a time.
        return Some(usize::from(in_play == 0));
    }
    let counts = |load: &&Load| load.kind == 0 || own.iter().any(|inbox| inbox.places > 0 && plays(inbox, load.kind));
    let loads = || loads.iter().filter(|load| load.list == entrant.player_id).filter(counts);
    let share = if entrant.was_invited { (places + 1) / 2 } else { places };
    let free = (places - loads().map(|load| load.taken).sum::<i64>())
        .min(share - loads().map(|load| load.by_caller).sum::<i64>());
    Some(free.max(0) as usize)
}
