//! A view with its reader, and the sentences that every game shares.

use std::{
    fmt::Display,
    time::{Duration, SystemTime},
};

use super::{Paint, capitalise};
use crate::{
    engine::{
        Seat, Viewer,
        words::{Catalogue, Language, Reader},
    },
    say,
    text::clean,
    wire::pb::{self, EndReason, GameStatus, HallEventType},
};

pub struct Scene<'a> {
    pub view: &'a pb::View,
    /// The reader of the game's own catalogue.
    pub reader: Reader,
    pub paint: Paint,
    /// Nameplates show the time left. Text that is sent does not, since it would soon be wrong.
    pub shows_clocks: bool,
    /// The view is of a later step than the events that are being told.
    pub is_later: bool,
    /// The language that was asked for, which the game may lack.
    asked: Language,
}

impl<'a> Scene<'a> {
    /// For plain text.
    pub fn new(view: &'a pb::View, catalogue: &Catalogue, language: Language) -> Self {
        let shared = Catalogue::shared().reader(language, Vec::new(), Viewer::Spectator);
        let names = view.seats.iter().map(|info| name_for_people(info, &shared)).collect();
        let viewer = view.seat.map_or(Viewer::Spectator, |seat| Viewer::Seat(seat as Seat));
        let reader = catalogue.reader(language, names, viewer);
        Self { view, reader, paint: Paint::PLAIN, shows_clocks: false, is_later: false, asked: language }
    }

    /// The same scene with the shared catalogue, whose messages a game cannot replace by using their names.
    pub fn shared(&self) -> Self {
        Self { paint: self.paint, ..Self::new(self.view, Catalogue::shared(), self.asked) }
    }

    /// Prepares to tell the events of a step. A later view does not say who had left by then.
    pub(super) fn turn_to(&mut self, version: u32) {
        self.is_later = version != self.view.version;
        let left = self.view.seats.iter().enumerate().filter(|(_, info)| info.left() != EndReason::Unspecified);
        self.reader.stand_ins = if self.is_later { Vec::new() } else { left.map(|(seat, _)| seat).collect() };
    }

    pub fn say(&self, name: &str, variables: &[(&str, &dyn Display)]) -> String {
        self.reader.say(name, variables)
    }

    pub fn list(&self, items: impl IntoIterator<Item = impl Display>) -> String {
        self.reader.list(items)
    }

    pub fn who(&self, seat: u32) -> String {
        self.reader.who(seat as Seat)
    }

    pub fn whose(&self, seat: u32) -> String {
        self.reader.whose(seat as Seat)
    }

    pub fn is_mine(&self, seat: u32) -> bool {
        self.view.seat == Some(seat)
    }

    /// The reader has a seat, has not left it, and the game is under way.
    pub fn is_playing(&self) -> bool {
        let own = self.view.seat.and_then(|seat| self.view.seats.get(seat as usize));
        self.view.status() == GameStatus::Playing && own.is_some_and(|info| info.left() == EndReason::Unspecified)
    }

    /// Empty unless the reader must act.
    pub fn legal(&self) -> &'a [pb::Action] {
        self.view.decision.as_ref().map_or(&[], |decision| &decision.legal_actions)
    }

    /// The seats of which `test` holds, by name.
    pub fn everyone(&self, test: impl Fn(&pb::SeatInfo) -> bool) -> String {
        self.list((0..).zip(&self.view.seats).filter(|(_, info)| test(info)).map(|(seat, _)| self.who(seat)))
    }

    /// A seat's name as the table shows it, with its clock.
    pub fn nameplate(&self, seat: u32) -> String {
        let name = self.paint.bold(&capitalise(&self.who(seat)));
        let Some(info) = self.view.seats.get(seat as usize) else { return name };
        match (time_until(info.deadline), info.reserve.and_then(|reserve| reserve.try_into().ok())) {
            _ if info.left != i32::from(EndReason::Unspecified) => {
                format!("{name} {}", say!(self.shared(), "has-left"))
            }
            _ if !self.shows_clocks || info.built_in || self.view.result.is_some() => name,
            (Some(left), _) => format!("{name} [{}]", clock(left)),
            (None, Some(reserve)) => format!("{name} [+{}]", clock(reserve)),
            (None, None) => name,
        }
    }

    /// The seats of a game for two, as they are drawn: the far one, then the near one.
    pub fn far_and_near(&self) -> [u32; 2] {
        if self.is_mine(1) { [0, 1] } else { [1, 0] }
    }

    /// The game's title, and who sits at it.
    pub fn introduction(&self, title: Option<&str>) -> String {
        let (view, shared) = (self.view, self.shared());
        let seats = (0..).zip(&view.seats).map(|(seat, info)| match info {
            _ if info.invited => say!(shared, "invited"),
            _ if info.bot && !is_level(info) => say!(shared, "bot-named", who = shared.who(seat)),
            _ => shared.who(seat),
        });
        let notes = [view.rated.then(|| say!(shared, "rated")), view.seeded.then(|| say!(shared, "seeded"))];
        let options = view.options.iter().map(|(name, value)| format!("{}={value}", clean(name)));
        let notes: String = options.chain(notes.into_iter().flatten()).map(|note| format!(" [{note}]")).collect();
        let title = title.map_or_else(|| say!(shared, "seats"), clean);
        format!("{}: {}{notes}", self.paint.bold(&title), shared.list(seats))
    }

    /// Whom the game waits for, or how it ended.
    pub fn status(&self) -> Vec<String> {
        let shared = self.shared();
        vec![match (&self.view.result, self.view.status()) {
            (Some(result), _) => return self.verdict(result),
            (None, GameStatus::Waiting) => say!(shared, "not-begun"),
            (None, GameStatus::Suspended) => {
                say!(shared, "waiting-to-resume", who = shared.everyone(|seat| seat.wants_suspension))
            }
            (None, _) => say!(shared, "to-act", who = shared.everyone(|seat| seat.to_act)),
        }]
    }

    pub(super) fn tell_hall(&self, event: &pb::HallEvent) -> Option<String> {
        let shared = self.shared();
        let who = shared.who(event.seat());
        let leaving = |sentence| match self.view.result {
            Some(_) => sentence,
            None => format!("{sentence}\n{}", say!(shared, "stand-in-plays")),
        };
        Some(match event.r#type() {
            HallEventType::Joined => say!(shared, "joined", who = who),
            HallEventType::Started => say!(shared, "started"),
            HallEventType::Resigned => leaving(say!(shared, "resigned", who = who)),
            HallEventType::TimedOut => leaving(say!(shared, "timed-out", who = who)),
            HallEventType::Cancelled => say!(shared, "cancelled"),
            HallEventType::AskedToSuspend => say!(shared, "asked-to-suspend", who = who),
            HallEventType::Suspended => say!(shared, "suspended"),
            HallEventType::AskedToResume => say!(shared, "asked-to-resume", who = who),
            HallEventType::Resumed => say!(shared, "resumed"),
            HallEventType::Finished => self.verdict(event.result.as_ref()?).join("\n"),
            HallEventType::Unspecified => return None,
        })
    }

    /// Who won, and with more than two seats, the ranking.
    pub fn verdict(&self, result: &pb::GameResult) -> Vec<String> {
        let shared = self.shared();
        let mut ranking: Vec<(u32, u32)> = result.places.iter().copied().zip(0..).collect();
        ranking.sort_unstable();
        // Seats that all forfeit at once share the first place.
        let has_left =
            |seat: u32| self.view.seats.get(seat as usize).is_some_and(|info| info.left() != EndReason::Unspecified);
        let winners: Vec<u32> =
            ranking.iter().filter(|&&(place, seat)| place == 1 && !has_left(seat)).map(|&(_, seat)| seat).collect();
        if winners.is_empty() || result.reason() == EndReason::Abandoned {
            return vec![self.paint.bold(&say!(shared, "over-no-winner"))];
        }
        let headline = match winners[..] {
            [seat] if self.is_mine(seat) => say!(shared, "over-you-won"),
            [seat] => say!(shared, "over-won", who = shared.who(seat)),
            _ => say!(shared, "over-shared", who = shared.list(winners.iter().map(|&seat| shared.who(seat)))),
        };
        let line =
            |&(place, seat): &(u32, u32)| format!("  {}  {}", say!(shared, "place", place = place), shared.who(seat));
        std::iter::once(self.paint.bold(&headline))
            .chain(ranking.iter().filter(|_| ranking.len() > 2).map(line))
            .collect()
    }
}

fn is_level(info: &pb::SeatInfo) -> bool {
    info.built_in && matches!(&*info.name, "easy" | "normal" | "hard")
}

/// The web client's nameplates have the same names, so that its log fits its table.
fn name_for_people(info: &pb::SeatInfo, shared: &Reader) -> String {
    match &*info.name {
        level if is_level(info) => say!(shared, "level-bot", level = level),
        "" if !info.invited => say!(shared, "guest"),
        name => name.to_owned(),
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
