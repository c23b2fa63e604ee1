//! One sitting at one game: the log as it comes, the table and a question when it is the player's turn.

mod asking;
mod commands;

use std::{io::IsTerminal, time::Duration};

use anyhow::Context;
use tokio::time::{Instant, sleep_until};
use tonic::Code;

use super::{Presenter, Screens, dialog::Answers, input::Input, paint, words::say};
use crate::{
    client::{self, Client, Seat, Update},
    terminal::show,
    wire::{
        pb::{self, GameStatus},
        words::{clock, time_until},
    },
};

/// How many steps of the log a resumed game shows again.
const RECAP: u32 = 6;
/// The player is warned when this much time is left.
const WARNING: Duration = Duration::from_secs(10);
/// The pauses of a whole turn of the others must fit in a small part of a decision's time.
const PAUSES_PER_DECISION: u32 = 40;

pub struct Place {
    pub seat: Seat,
    /// The player has been here before, and needs no more than the end of the log.
    pub is_resumed: bool,
}

pub struct Session {
    place: Place,
    presenter: Presenter,
    /// The game as far as it has been told.
    view: pb::View,
    /// Steps up to this version were over before the player sat down.
    present: u32,
    input: Input,
    pace: Duration,
    paused_until: Option<Instant>,
    warn_at: Option<Instant>,
    /// The last decision that was answered, and the last for which the table was drawn.
    answered: u32,
    asked: u32,
    answers: Answers,
    /// The cursor stands after a prompt.
    is_prompting: bool,
    /// The table as it was last drawn for a question.
    table: Vec<String>,
    /// The line that said whom the game waits for.
    waiting: String,
    is_leaving: bool,
}

impl Session {
    /// The pause after each play, where somebody is watching.
    pub fn usual_pace() -> Duration {
        Duration::from_millis(if std::io::stdout().is_terminal() { 700 } else { 0 })
    }

    pub async fn open(place: Place, pace: Duration, screens: &Screens) -> anyhow::Result<Self> {
        let view = place.seat.view().await?;
        let presenter = Presenter::open(place.seat.client(), view.kind, screens).await?;
        let per_decision = view.per_decision.and_then(|time| Duration::try_from(time).ok());
        Ok(Self {
            presenter,
            present: if place.is_resumed { view.version } else { 0 },
            place,
            view,
            input: Input::standard(),
            pace: per_decision.map_or(pace, |time| pace.min(time / PAUSES_PER_DECISION)),
            paused_until: None,
            warn_at: None,
            answered: 0,
            asked: 0,
            answers: Answers::default(),
            is_prompting: false,
            table: Vec::new(),
            waiting: String::new(),
            is_leaving: false,
        })
    }

    /// Until the game is over or the player leaves.
    pub async fn play(&mut self) -> anyhow::Result<()> {
        paint::print([self.presenter.introduction(&self.view)]);
        if !self.place.is_resumed {
            paint::print(self.presenter.goal(&self.view));
        }
        paint::print([paint::dim(&say!("how-to")), String::new()]);
        if self.place.is_resumed && self.wants_suspension() {
            self.present = self.set_suspension(false).await?.version;
        }
        let mut updates = self.place.seat.watch(self.present.checked_sub(RECAP));
        // Nothing is asked until the log has been told.
        self.take_in(updates.recv().await.with_context(|| say!("feed-ended"))??);

        while self.view.result.is_none() && !self.is_leaving {
            if self.paused_until.is_none() && updates.is_empty() && self.view.version >= self.present {
                self.prompt().await?;
            }
            let is_listening = self.input.is_terminal || self.is_prompting;
            tokio::select! {
                biased;
                () = at(self.paused_until) => self.paused_until = None,
                update = updates.recv(), if self.paused_until.is_none() => {
                    self.take_in(update.with_context(|| say!("feed-ended"))??);
                }
                line = self.input.line(), if is_listening => match line {
                    Some(line) => self.hear(&line).await?,
                    None => self.is_leaving = true,
                },
                () = at(self.warn_at) => {
                    self.warn_at = None;
                    self.print([paint::alert(&say!("hurry", seconds = WARNING.as_secs()))]);
                }
            }
        }
        if let Some(result) = self.view.result.clone() {
            let gap = || vec![String::new()];
            let verdict = self.presenter.scene(&self.view).verdict(&result);
            // A view's text ends with the result already.
            let table: Vec<String> = self.presenter.draw(&self.view);
            let table = table.strip_suffix(&verdict[..]).map_or_else(|| [table.clone(), gap()].concat(), <[_]>::to_vec);
            self.print([gap(), table, verdict].concat());
        }
        Ok(())
    }

    /// Stops an unfinished game if the others agree, and says how to go on with it. `command` gives the shell command
    /// that runs `play` with some arguments.
    pub async fn leave(&mut self, command: impl Fn(&[&str]) -> String) {
        if self.view.result.is_some() {
            return;
        }
        show("\n");
        let (mut status, mut left) = (self.view.status(), time_until(self.own_seat().deadline));
        // In a suspended game this takes a resume back, so that no clock starts while the player is away.
        if matches!(status, GameStatus::Playing | GameStatus::Suspended)
            && let Ok(Ok(view)) = tokio::time::timeout(Duration::from_secs(5), self.set_suspension(true)).await
        {
            status = view.status();
            left = view.seats.get(view.seat() as usize).and_then(|seat| time_until(seat.deadline));
        }
        let seat = self.view.seat().to_string();
        let mut arguments = vec!["--resume", self.place.seat.game_id()];
        let player = |seat: &pb::SeatInfo| seat.player_id == self.own_seat().player_id;
        if self.view.seats.iter().filter(|seat| player(seat)).count() > 1 {
            arguments.extend(["--seat", &seat]);
        }
        let clock_runs = status == GameStatus::Playing && self.view.per_decision.is_some();
        paint::print(clock_runs.then(|| paint::alert(&say!("clock-runs"))));
        paint::print((self.view.rated && status != GameStatus::Waiting).then(|| {
            paint::alert(&left.map_or_else(|| say!("rated-waits"), |left| say!("rated-waits-for", time = clock(left))))
        }));
        if let Some(left) = left.filter(|_| !self.view.rated && !clock_runs) {
            paint::print([paint::alert(&say!("bot-waits-for", time = clock(left)))]);
        }
        match self.client().has_key() {
            true => paint::print([say!("saved"), format!("  {}", paint::bold(&command(&arguments)))]),
            false => paint::print([say!("guest-leaves")]),
        }
    }

    /// The last view of a rated game that is over.
    pub fn rated_end(&self) -> Option<&pb::View> {
        Some(&self.view).filter(|view| view.rated && view.result.is_some())
    }

    pub fn client(&self) -> &Client {
        self.place.seat.client()
    }

    fn credentials(&self) -> (String, String) {
        (self.place.seat.game_id().to_owned(), self.place.seat.token().to_owned())
    }

    fn own_seat(&self) -> pb::SeatInfo {
        self.view.seats.get(self.view.seat() as usize).cloned().unwrap_or_default()
    }

    fn wants_suspension(&self) -> bool {
        self.own_seat().wants_suspension && self.view.result.is_none()
    }

    /// The decision that waits for the player.
    fn decision(&self) -> Option<&pb::Decision> {
        let is_live = self.view.status() == GameStatus::Playing && self.view.version >= self.present;
        self.view.decision.as_ref().filter(|decision| is_live && decision.id > self.answered)
    }

    /// The decision, once its question is on the screen.
    fn open_question(&self) -> Option<&pb::Decision> {
        self.decision().filter(|decision| decision.id == self.asked)
    }

    fn print(&mut self, lines: impl IntoIterator<Item = String>) {
        let mut lines = lines.into_iter().peekable();
        if lines.peek().is_some() && std::mem::take(&mut self.is_prompting) {
            show("\n");
        }
        paint::print(lines);
    }

    fn take_in(&mut self, Update { mut events, mut view, starts_over }: Update) {
        if let Some(present) = starts_over {
            self.print([paint::alert(&say!("history-lost"))]);
            (self.present, self.answered, self.asked) = (present, 0, 0);
            self.table.clear();
        }
        let was_own_step = self.view.decision.is_some();
        self.presenter.complete(&mut view, &mut events);
        self.view = view;
        let lines = self.presenter.log(&events);
        let goes_on_choosing = was_own_step && self.view.decision.is_some();
        if !lines.is_empty() && !self.pace.is_zero() && self.view.version > self.present && !goes_on_choosing {
            self.paused_until = Some(Instant::now() + self.pace);
        }
        self.print(lines);
        if self.open_question().is_none() {
            self.warn_at = None;
            self.is_prompting = false;
        }
        self.is_leaving |=
            self.view.version > self.present && self.view.status() == GameStatus::Suspended && self.wants_suspension();
    }

    /// Shows a refusal, after which the game goes on. Any other failure ends the sitting.
    fn report(&mut self, error: &client::Error) -> anyhow::Result<()> {
        match error.code() {
            Code::InvalidArgument | Code::FailedPrecondition | Code::Aborted | Code::ResourceExhausted => {
                self.print([paint::alert(&say!("refused", reason = error.to_string()))]);
                Ok(())
            }
            _ => Err(error.clone().into()),
        }
    }
}

/// That moment, or never.
async fn at(moment: Option<Instant>) {
    match moment {
        Some(moment) => sleep_until(moment).await,
        None => std::future::pending().await,
    }
}
