//! One game on the arena's server, from its creation to the replay of a forfeit.

use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use tonic::{Code, Streaming};

use super::venue::{Timeouts, Venue};
use crate::{
    arena::{Fixture, Forfeit, Played, Terms, Thinking, pauses},
    cli::shared::{
        entrants::Label,
        program::{Program, Ticket},
    },
    engine::{MAX_SEATS, Outcome, Rng, Seat},
    text::clean,
    wire::{
        AnyBot, Deck,
        pb::{self, seat_access::Access},
    },
};

/// A program that ends after so long a pause may have given up on its server, and is started again.
const PAUSE_THAT_BREAKS: Duration = Duration::from_secs(1);

pub enum Occupant<'a> {
    BuiltIn(&'a dyn AnyBot, Rng),
    Program(Box<Program>),
}

pub struct LiveGame<'a> {
    venue: &'a Venue,
    id: String,
    /// By seat.
    tokens: Vec<String>,
    thinking: [Thinking; MAX_SEATS],
    /// By seat: why the arena resigned it.
    faults: [Option<String>; MAX_SEATS],
    /// By seat: when its program was last given it.
    seated: [Instant; MAX_SEATS],
    keeps_steps: bool,
}

impl<'a> LiveGame<'a> {
    pub async fn create(
        venue: &'a Venue,
        Terms { kind, options, decks: plan, keeps_steps }: &Terms,
        fixture: &Fixture<'_>,
    ) -> anyhow::Result<Self> {
        let decks = plan.choose(fixture);
        let seat =
            |seat| pb::SeatSpec { occupant: None, deck: decks.get(seat).map(|&at: &usize| choice(&plan.decks()[at])) };
        let request = pb::CreateGameRequest {
            kind: kind.id,
            options: options.clone(),
            seats: (0..fixture.seating.len()).map(seat).collect(),
            seed: Some(fixture.seed),
            spectators: true,
            open_replay: true,
            ..Default::default()
        };
        let created = venue.games().create_game(request).await?.into_inner();
        let token = |seat: pb::SeatAccess| match seat.access {
            Some(Access::Token(token)) => Ok(token),
            _ => bail!("the arena's server gave no token"),
        };
        let tokens = created.seats.into_iter().map(token).collect::<anyhow::Result<_>>()?;
        let (thinking, faults) = Default::default();
        let (seated, keeps_steps) = ([Instant::now(); MAX_SEATS], *keeps_steps);
        Ok(Self { venue, id: created.game_id, tokens, thinking, faults, seated, keeps_steps })
    }

    pub async fn play(
        mut self,
        fixture: &Fixture<'_>,
        labels: &[Label],
        occupants: &mut [Occupant<'_>],
    ) -> anyhow::Result<Played> {
        let request = pb::WatchGameRequest { game_id: self.id.clone(), ..Default::default() };
        let mut updates = self.venue.games().watch_game(request).await?.into_inner();
        for (seat, occupant) in occupants.iter_mut().enumerate() {
            if let Occupant::Program(program) = occupant {
                program.seat(&self.ticket(seat)).await?;
            }
        }
        let mut view = next_view(&mut updates, 0).await?;
        let places = loop {
            if let Some(result) = view.result {
                break result.places;
            }
            // The server's own stand-in plays for a seat that has left.
            let due = view.seats.iter().position(|seat| seat.to_act && seat.left() == pb::EndReason::Unspecified);
            view = match due.map(|seat| (seat, &mut occupants[seat])) {
                Some((seat, Occupant::BuiltIn(bot, rng))) => self.decide(seat, *bot, rng).await?,
                Some((seat, Occupant::Program(program))) => {
                    let entrant = fixture.seating[seat];
                    self.wait_for(seat, (entrant, &labels[entrant].name), program, &mut updates, view.version).await?
                }
                None => next_view(&mut updates, view.version + 1).await?,
            };
        };

        let mut forfeits = Vec::new();
        for (seat, occupant) in occupants.iter_mut().enumerate() {
            let illegal =
                self.venue.server.refusal(&self.id, seat).map(|why| format!("it made an illegal move: {why}"));
            if let (Some(reason), Occupant::Program(program)) = (illegal.or(self.faults[seat].take()), occupant) {
                program.kill().await;
                let replay = self.venue.save_replay(&self.id, &self.tokens[seat]).await?;
                forfeits.push(Forfeit { contestant: fixture.seating[seat], seat, reason, replay });
            }
        }
        let steps = if self.keeps_steps { self.steps().await? } else { Vec::new() };
        Ok(Played { outcome: Outcome::lowest_first(&places), thinking: self.thinking, forfeits, steps })
    }

    async fn steps(&self) -> anyhow::Result<Vec<pb::Step>> {
        let request = pb::GetReplayRequest { game_id: self.id.clone(), page_size: 1, ..Default::default() };
        Ok(self.venue.games().get_replay(request).await?.into_inner().record.unwrap_or_default().steps)
    }

    /// Makes a built-in bot's move, and gives the game after it.
    async fn decide(&mut self, seat: Seat, bot: &dyn AnyBot, rng: &mut Rng) -> anyhow::Result<pb::View> {
        let sent = self.view(seat).await?;
        let Some(decision) = &sent.decision else { return Ok(sent) };
        let position = self.venue.server.hall.game(&self.id).await?.position();
        // Another seat may have ended the game meanwhile.
        let Some(mut position) = position.filter(|position| position.to_act().contains(seat)) else {
            return self.view(seat).await;
        };

        let started = Instant::now();
        let index = bot.choose(&mut *position, seat, rng) as u32;
        self.thinking[seat].add_decision(pauses::awake_since(started));

        let request = pb::SubmitActionRequest {
            game_id: self.id.clone(),
            token: self.tokens[seat].clone(),
            decision_id: decision.id,
            choice: Some(pb::submit_action_request::Choice::Index(index)),
            wait: false,
        };
        match self.venue.games().submit_action(request).await {
            // Another seat has ended the game meanwhile.
            Err(status) if status.code() == Code::FailedPrecondition => self.view(seat).await,
            answer => answer?.into_inner().view.context(NO_VIEW),
        }
    }

    /// Waits for a program's move, resigns its seat if none comes, and gives the game after that.
    async fn wait_for(
        &mut self,
        seat: Seat,
        (entrant, name): (usize, &str),
        program: &mut Program,
        updates: &mut Streaming<pb::WatchGameResponse>,
        version: u32,
    ) -> anyhow::Result<pb::View> {
        let (asked, Timeouts { decision, startup }) = (Instant::now(), self.venue.timeouts);
        let ticket = Ticket { game_id: &self.id, token: &self.tokens[seat] };
        let (view, fault) = loop {
            let allowed = if program.is_starting() { startup } else { decision };
            let Some(left) = allowed.checked_sub(pauses::awake_since(asked)) else {
                let flag = if program.is_starting() { " of its start (see --startup-timeout)" } else { "" };
                break (self.view(seat).await?, format!("it made no move in {allowed:?}{flag}"));
            };
            tokio::select! {
                view = next_view(updates, version + 1) => break (view?, String::new()),
                status = program.failure(&ticket) => {
                    if pauses::paused_since(self.seated[seat]) < PAUSE_THAT_BREAKS {
                        // Its move may have overtaken the stream.
                        break (self.view(seat).await?, format!("it ended before the game did ({})", status?));
                    }
                    self.seated[seat] = Instant::now();
                    program.seat(&ticket).await?;
                }
                () = tokio::time::sleep(left) => {}
            }
        };
        if view.version > version {
            if !program.is_starting() {
                self.thinking[seat].add_decision(pauses::awake_since(asked));
            }
            program.note_move();
            self.venue.note_move(entrant);
            return Ok(view);
        }
        program.kill().await;
        if !self.venue.has_moved(entrant) {
            bail!("{} failed before its first move: {fault}; any output of its own is above", clean(name));
        }
        self.faults[seat] = Some(fault);
        let request = pb::ResignRequest { game_id: self.id.clone(), token: self.tokens[seat].clone() };
        match self.venue.games().resign(request).await {
            Err(status) if status.code() == Code::FailedPrecondition => self.view(seat).await,
            answer => answer?.into_inner().view.context(NO_VIEW),
        }
    }

    async fn view(&self, seat: Seat) -> anyhow::Result<pb::View> {
        let request = pb::GetViewRequest { game_id: self.id.clone(), token: self.tokens[seat].clone(), wait: false };
        self.venue.games().get_view(request).await?.into_inner().view.context(NO_VIEW)
    }

    fn ticket(&self, seat: Seat) -> Ticket<'_> {
        Ticket { game_id: &self.id, token: &self.tokens[seat] }
    }
}

const NO_VIEW: &str = "the arena's server gave no view";

/// The first view that has reached `version`.
async fn next_view(updates: &mut Streaming<pb::WatchGameResponse>, version: u32) -> anyhow::Result<pb::View> {
    loop {
        if let Some(view) = updates.message().await?.context(NO_VIEW)?.view.filter(|view| view.version >= version) {
            return Ok(view);
        }
    }
}

fn choice(deck: &Deck) -> pb::DeckChoice {
    pb::DeckChoice { deck: Some(pb::deck_choice::Deck::List(deck.to_list())) }
}
