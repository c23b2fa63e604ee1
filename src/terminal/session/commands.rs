//! What the player can type beside a choice.

use super::Session;
use crate::{
    terminal::{dialog::Answers, paint, presenter::label, words::say},
    wire::pb::{self, game_service_client::GameServiceClient, submit_action_request::Choice},
};

impl Session {
    /// Carries out the line, and says whether it was a command.
    pub(super) async fn obey(&mut self, line: &str) -> anyhow::Result<bool> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (word, rest) {
            ("n" | "back" | "やめる" | "やっぱりやめる", "") | ("never", "mind") => {
                self.answers = Answers::default();
                self.show_question();
            }
            ("?" | "help" | "ヘルプ", "") => self.print([say!("help")]),
            ("r" | "rules" | "ルール", "") => self.print(self.presenter.rules()),
            ("t" | "table" | "盤面", "") => {
                self.print(self.presenter.draw(&self.view));
                self.show_question();
            }
            ("c" | "card" | "カード", name) => self.print(self.presenter.look_up(&self.view, name)),
            ("w" | "why" | "なぜ", "") => self.print(self.presenter.reasons(&self.view)),
            ("h" | "hint" | "ヒント", "") => {
                if let Some(hint) = self.ask_for_hint().await? {
                    self.print([say!("hint", action = label(&self.view, hint.index as usize))]);
                }
            }
            ("auto" | "おまかせ", "") => {
                if let Some(hint) = self.ask_for_hint().await? {
                    self.submit(Choice::Index(hint.index)).await?;
                }
            }
            ("resign" | "投了", "") => self.print([paint::alert(&say!("really-resign"))]),
            ("resign" | "投了", "yes" | "はい") => self.resign().await?,
            ("suspend" | "中断", "") => self.ask_for_break(true).await?,
            ("resume" | "再開", "") => self.ask_for_break(false).await?,
            ("q" | "quit" | "exit" | "終了", "") => self.is_leaving = true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    async fn ask_for_hint(&mut self) -> anyhow::Result<Option<pb::GetHintResponse>> {
        if self.open_question().is_none() {
            self.print([paint::alert(&say!("not-your-turn"))]);
            return Ok(None);
        }
        let (game_id, token) = self.credentials();
        let request = pb::GetHintRequest { game_id, token };
        match self.client().call(|link| async { GameServiceClient::new(link).get_hint(request.clone()).await }).await {
            Ok(hint) => Ok(Some(hint).filter(|hint| hint.decision_id == self.asked)),
            Err(status) => self.report(&status).map(|()| None),
        }
    }

    async fn resign(&mut self) -> anyhow::Result<()> {
        match self.place.seat.resign().await {
            Ok(_) => {
                // The others may play on, and nobody wants to sit through that slowly.
                (self.answered, self.pace) = (u32::MAX, std::time::Duration::ZERO);
                Ok(())
            }
            Err(status) => self.report(&status),
        }
    }

    async fn ask_for_break(&mut self, wanted: bool) -> anyhow::Result<()> {
        match self.set_suspension(wanted).await {
            Ok(view) if wanted && view.status() == pb::GameStatus::Suspended => self.is_leaving = true,
            Ok(_) if wanted => self.print([say!("break-asked")]),
            Ok(_) => {}
            Err(status) => self.report(&status)?,
        }
        Ok(())
    }

    pub(super) async fn set_suspension(&self, wanted: bool) -> Result<pb::View, crate::client::Error> {
        let call = |link| async {
            let (mut games, (game_id, token)) = (GameServiceClient::new(link), self.credentials());
            Ok(match wanted {
                true => games.suspend_game(pb::SuspendGameRequest { game_id, token }).await?.map(|answer| answer.view),
                false => games.resume_game(pb::ResumeGameRequest { game_id, token }).await?.map(|answer| answer.view),
            })
        };
        Ok(self.client().call(call).await?.unwrap_or_default())
    }
}
