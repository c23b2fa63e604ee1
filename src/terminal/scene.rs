//! A view, with the names of its seats and the sentences that every game shares.

use std::{
    collections::BTreeMap,
    time::{Duration, SystemTime},
};

use super::{
    games, paint,
    words::{list, say},
};
use crate::{
    client::{Client, pages},
    terminal::clean,
    wire::pb::{self, EndReason, HallEventType, event::Detail},
};

/// The server's card list, by id. Empty where no card text is shown.
pub type Cards = BTreeMap<String, pb::Card>;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub view: &'a pb::View,
    pub cards: &'a Cards,
}

impl Scene<'_> {
    pub fn is_mine(self, seat: u32) -> bool {
        self.view.seat == Some(seat)
    }

    /// "you", or the seat's name, with its number if it could be taken for another.
    pub fn who(self, seat: u32) -> String {
        if self.is_mine(seat) {
            return say!("you");
        }
        let name = self.view.seats.get(seat as usize).map_or("", |info| &info.name);
        let shared = self.view.seats.iter().filter(|info| info.name == name).count() > 1;
        match name {
            "" => say!("seat", seat = seat),
            _ if shared || name.to_lowercase() == say!("you") => format!("{}#{seat}", clean(name)),
            _ => clean(name),
        }
    }

    pub fn whose(self, seat: u32) -> String {
        if self.is_mine(seat) { say!("your") } else { say!("their", who = self.who(seat)) }
    }

    /// The seats of which `test` holds, by name.
    pub fn everyone(self, test: impl Fn(&pb::SeatInfo) -> bool) -> String {
        list((0..).zip(&self.view.seats).filter(|(_, info)| test(info)).map(|(seat, _)| self.who(seat)))
    }

    /// A seat's name as the table shows it, with its clock.
    pub fn nameplate(self, seat: u32) -> String {
        let name = paint::bold(&capitalise(self.who(seat)));
        let Some(info) = self.view.seats.get(seat as usize) else { return name };
        match (time_until(info.deadline), info.reserve.and_then(|reserve| reserve.try_into().ok())) {
            _ if info.left() != EndReason::Unspecified => format!("{name} {}", say!("has-left")),
            _ if info.built_in || self.view.result.is_some() => name,
            (Some(left), _) => format!("{name} [{}]", clock(left)),
            (None, Some(reserve)) => format!("{name} [+{}]", clock(reserve)),
            (None, None) => name,
        }
    }

    /// The seats of a game for two, as they are drawn: the far one, then the near one.
    pub fn far_and_near(self) -> [u32; 2] {
        if self.is_mine(1) { [0, 1] } else { [1, 0] }
    }

    pub fn introduction(self) -> String {
        let seats = (0..).zip(&self.view.seats).map(|(seat, info)| match info {
            _ if info.invited => say!("invited"),
            _ if info.bot => say!("bot-named", who = self.who(seat)),
            _ => self.who(seat),
        });
        let notes = [(self.view.rated, say!("rated")), (self.view.seeded, say!("seeded"))];
        let notes: String = notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| format!(" [{note}]")).collect();
        format!("{}: {}{notes}", paint::bold(&games::title(self.view.kind())), list(seats))
    }

    /// The log lines for these events. One of an unknown sort has none.
    pub fn narrate(self, events: &[pb::Event]) -> Vec<String> {
        let is_hall = |event: &pb::Event| matches!(event.detail, Some(Detail::Hall(_)));
        let tell = |run: &[pb::Event]| match &run[0].detail {
            Some(Detail::Hall(event)) => self.tell_hall(event),
            _ => games::tell(self, run),
        };
        events.chunk_by(|one, next| !is_hall(one) && !is_hall(next)).flat_map(tell).map(capitalise).collect()
    }

    fn tell_hall(self, event: &pb::HallEvent) -> Vec<String> {
        let who = self.who(event.seat());
        vec![match event.r#type() {
            HallEventType::Joined => say!("joined", who = who),
            HallEventType::Started => say!("started"),
            HallEventType::Resigned => say!("resigned", who = who),
            HallEventType::TimedOut => say!("timed-out", who = who),
            HallEventType::Cancelled => say!("cancelled"),
            HallEventType::AskedToSuspend => say!("asked-to-suspend", who = who),
            HallEventType::Suspended => say!("suspended"),
            HallEventType::AskedToResume => say!("asked-to-resume", who = who),
            HallEventType::Resumed => say!("resumed"),
            // The view has the result.
            HallEventType::Finished | HallEventType::Unspecified => return Vec::new(),
        }]
    }

    /// Who won, and with more than two seats, the ranking.
    pub fn verdict(self, result: &pb::GameResult) -> Vec<String> {
        let mut ranking: Vec<(u32, u32)> = result.places.iter().copied().zip(0..).collect();
        ranking.sort_unstable();
        let winners: Vec<u32> = ranking.iter().filter(|&&(place, _)| place == 1).map(|&(_, seat)| seat).collect();
        if winners.is_empty() || result.reason() == EndReason::Abandoned {
            return vec![paint::bold(&say!("over-no-winner"))];
        }
        let headline = match winners[..] {
            [seat] if self.is_mine(seat) => say!("over-you-won"),
            [seat] => say!("over-won", who = self.who(seat)),
            _ => say!("over-shared", who = list(winners.iter().map(|&seat| self.who(seat)))),
        };
        let places = ranking.iter().filter(|_| ranking.len() > 2);
        let places = places.map(|&(place, seat)| format!("  {}  {}", say!("place", place = place), self.who(seat)));
        std::iter::once(paint::bold(&headline)).chain(places).collect()
    }
}

/// "You" and "Your" at the start of a line. Names keep their own spelling.
fn capitalise(line: String) -> String {
    match line.split(' ').next() {
        Some("you" | "your" | "you,") => line.replacen('y', "Y", 1),
        _ => line,
    }
}

pub fn time_until(deadline: Option<prost_types::Timestamp>) -> Option<Duration> {
    Some(SystemTime::try_from(deadline?).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
}

/// As `4:05`.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs_f64().round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The card list, if the game is played with it.
pub async fn cards(client: &Client, view: &pb::View) -> anyhow::Result<Cards> {
    if view.kind != i32::from(pb::GameKind::Duel) {
        return Ok(Cards::new());
    }
    Ok(pages::cards(client).await?.into_iter().map(|card| (card.id.clone(), card)).collect())
}
