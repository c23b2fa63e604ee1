//! What the commands about tournaments share: the server, and how a tournament is shown.

use std::time::Duration;

use serde_json::{Value, json};

use crate::{
    cli::shared::{kinds::Kinds, server::ServerArgs, show_json, summary::json_name, venue::for_person},
    client::{Client, PATIENCE, keys::IfNew},
    terminal::{clean, paint, this_program, words::say},
    wire::pb::{self, TournamentStatus},
};

/// How often a command that waits for a tournament's end asks about it.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Named {
    /// The tournament's id, its code, or a link to it
    pub id: String,
}

pub struct Context<'a> {
    server: &'a ServerArgs,
    /// Its calls carry no key.
    pub client: Client,
    pub kinds: Kinds,
    pub as_json: bool,
}

impl<'a> Context<'a> {
    pub async fn open(server: &'a ServerArgs, as_json: bool) -> anyhow::Result<Self> {
        let client = for_person(&server.client()?)?;
        Ok(Self { server, kinds: Kinds::of(&client).await?, client, as_json })
    }

    /// As the user, who is registered on first use, or as that bot of theirs.
    pub async fn signed_in(&self, bot: Option<&str>) -> anyhow::Result<Client> {
        self.server.as_user_or_bot(&self.client, bot, self.server.registration()).await
    }

    /// With the user's key, if they have one here.
    pub async fn visitor(&self) -> anyhow::Result<Client> {
        self.server.as_user(&self.client, IfNew::StayWithout).await
    }

    /// The tournament, once it has finished or been cancelled. The wait outlasts a restart of the server.
    pub async fn ended(&self, reference: &str) -> anyhow::Result<pb::Tournament> {
        let client = self.client.with_patience(PATIENCE);
        loop {
            let tournament = client.tournament(reference).await?;
            if !matches!(tournament.status(), TournamentStatus::Waiting | TournamentStatus::Running) {
                return Ok(tournament);
            }
            tokio::time::sleep(LOOK_AGAIN).await;
        }
    }

    /// The link by which entrants come, if the caller may know the code.
    pub fn link(&self, tournament: &pb::Tournament) -> Option<String> {
        (!tournament.code.is_empty()).then(|| self.server.link(&format!("enter/{}", tournament.code)))
    }

    pub fn page(&self, tournament: &pb::Tournament) -> String {
        self.server.link(&format!("tournament/{}", tournament.id))
    }

    /// A line with the shell command that runs `tournament` with these arguments on the same server.
    pub fn command(&self, arguments: &[&str]) -> String {
        let flags = if self.server.server.is_empty() { Vec::new() } else { self.server.flags() };
        let words = [this_program(), "tournament".to_owned()].into_iter();
        let words = words.chain(arguments.iter().map(ToString::to_string)).chain(flags);
        format!("  {}", paint::bold(&clean(&shell_words::join(words))))
    }

    pub fn how_to_follow(&self, tournament: &pb::Tournament) -> Vec<String> {
        let (command, page) = (self.command(&["standings", &tournament.id]), self.page(tournament));
        vec![say!("tournament-follow-with"), command, format!("  {page}")]
    }

    /// Says what a command has done: in those lines, or as the tournament's JSON.
    pub fn report(&self, tournament: &pb::Tournament, lines: Vec<String>) {
        if self.as_json { show_json(&self.to_json(tournament)) } else { paint::print(lines) }
    }

    /// Without its standings.
    pub fn to_json(&self, tournament: &pb::Tournament) -> Value {
        let terms = tournament.terms.clone().unwrap_or_default();
        let clock = terms.clock.unwrap_or_default();
        let mut json = json!({
            "id": tournament.id,
            "status": json_name(tournament.status().as_str_name(), "TOURNAMENT_STATUS_"),
            "title": terms.title,
            "game": self.kinds.name(terms.kind),
            "format": json_name(terms.format().as_str_name(), "TOURNAMENT_FORMAT_").replace('_', "-"),
            "seats": terms.seats,
            "options": terms.options,
            "clock": { "per_decision": seconds(clock.per_decision), "reserve": seconds(clock.reserve) },
            "games_per_pairing": terms.games,
            "rounds": terms.rounds,
            "round": tournament.round,
            "duplicate": terms.duplicate,
            "wait": seconds(terms.wait),
            "organiser": tournament.organiser,
            "created": tournament.create_time.map(|time| time.to_string()),
            "entrants": tournament.entrants,
            "page": self.page(tournament),
        });
        if let Some(link) = self.link(tournament) {
            (json["code"], json["link"]) = (json!(tournament.code), json!(link));
        }
        json
    }
}

pub fn seconds(time: Option<prost_types::Duration>) -> f64 {
    time.and_then(|time| Duration::try_from(time).ok()).unwrap_or_default().as_secs_f64()
}

pub fn status_in_words(tournament: &pb::Tournament) -> String {
    say!("tournament-status", status = tournament.status().as_str_name())
}

pub fn format_in_words(tournament: &pb::Tournament) -> String {
    let terms = tournament.terms.clone().unwrap_or_default();
    say!("tournament-format", format = terms.format().as_str_name(), round = tournament.round, rounds = terms.rounds)
}
