//! Putting a decision to the player, and sending the answer.

use tokio::time::Instant;
use tonic::Code;

use super::{Session, WARNING};
use crate::{
    terminal::{
        dialog::{Answers, Asked, Dialog, excerpt},
        paint, show,
        words::say,
    },
    wire::{
        pb::{self, GameStatus, game_service_client::GameServiceClient, submit_action_request::Choice},
        words::{clock, time_until},
    },
};

impl Session {
    fn script(&self, dialog: &mut Dialog) -> Asked<Choice> {
        self.presenter.choose(&self.view, dialog)
    }

    pub(super) async fn prompt(&mut self) -> anyhow::Result<()> {
        // A bot that acts at the same time goes first, so that its line does not break into the question.
        let bot_is_thinking = self.view.seats.iter().any(|seat| seat.built_in && seat.to_act);
        let Some(decision) = self.decision().filter(|_| !bot_is_thinking) else {
            self.say_who_is_awaited();
            return Ok(());
        };
        let (id, left) = (decision.id, time_until(decision.deadline));
        if id != self.asked {
            (self.asked, self.answers) = (id, Answers::default());
            if self.presenter.is_formality(&self.view) {
                return self.submit(Choice::Index(0)).await;
            }
            self.waiting.clear();
            self.warn_at = left.and_then(|left| left.checked_sub(WARNING)).map(|spare| Instant::now() + spare);
            let table = [vec![String::new()], self.presenter.draw(&self.view)].concat();
            if std::mem::replace(&mut self.table, table.clone()) != table {
                self.print(table);
            }
            self.show_question();
        }
        if !std::mem::replace(&mut self.is_prompting, true) {
            show(&format!("{}> ", left.map(|left| format!("[{}] ", clock(left))).unwrap_or_default()));
        }
        Ok(())
    }

    pub(super) fn show_question(&mut self) {
        if self.open_question().is_some()
            && let Err(question) = self.answers.run(|dialog| self.script(dialog))
        {
            self.print([vec![String::new()], question.draw(!self.answers.is_empty())].concat());
        }
    }

    /// Bots answer at once, so only people are waited for.
    fn say_who_is_awaited(&mut self) {
        let (own, scene) = (self.own_seat(), self.presenter.scene(&self.view));
        let waiting = match self.view.status() {
            GameStatus::Waiting => say!("waiting-for-invite"),
            GameStatus::Suspended => scene.status().concat(),
            _ => match scene.everyone(|seat| seat.to_act && !seat.built_in && !own.to_act) {
                nobody if nobody.is_empty() => return,
                who => say!("waiting-for", who = who),
            },
        };
        if waiting != self.waiting {
            self.print([paint::dim(&waiting)]);
            self.waiting = waiting;
        }
    }

    pub(super) async fn hear(&mut self, line: &str) -> anyhow::Result<()> {
        if std::mem::take(&mut self.is_prompting) && !self.input.is_terminal {
            show(&format!("{}\n", excerpt(line)));
        }
        let mut answers = self.answers.clone();
        let taken = self.open_question().map(|_| answers.take(line, |dialog| self.script(dialog)));
        if taken != Some(Ok(())) && self.obey(line).await? {
            return Ok(());
        }
        match taken {
            Some(Ok(())) => {
                self.answers = answers;
                match self.answers.run(|dialog| self.script(dialog)) {
                    Ok(choice) => self.submit(choice).await?,
                    Err(_) => self.show_question(),
                }
            }
            Some(Err(_)) if line.is_empty() => self.show_question(),
            Some(Err(fault)) => self.print([paint::alert(&fault)]),
            // What is typed before a question is shown never answers it.
            None if line.is_empty() => self.paused_until = None,
            None => self.print([paint::alert(&say!("not-your-turn"))]),
        }
        Ok(())
    }

    pub(super) async fn submit(&mut self, choice: Choice) -> anyhow::Result<()> {
        let (game_id, token) = self.credentials();
        let request =
            pb::SubmitActionRequest { game_id, token, decision_id: self.asked, choice: Some(choice), wait: false };
        let submit = |link| async { GameServiceClient::new(link).submit_action(request.clone()).await };
        match self.client().call(submit).await {
            Ok(_) => (self.answered, self.warn_at) = (self.asked, None),
            // The log is about to start over.
            Err(status) if status.is_history_lost() => self.answered = self.asked,
            Err(status) => {
                self.report(&status)?;
                self.answers.take_back_last();
                match status.code() {
                    // Another terminal has answered for this seat.
                    Code::Aborted => self.answered = self.asked,
                    _ => self.show_question(),
                }
            }
        }
        Ok(())
    }
}
