//! Built-in bots at the hall's tables. They think on threads of their own, so that no call waits for them.

use std::{collections::HashMap, sync::Arc};

use anyhow::{Context as _, bail};
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;

use super::{
    Hall, Live, Options,
    advance::step,
    keeper::RETRY,
    live::State,
    referee::{Player, Referee},
};
use crate::{
    bots::{self, Trust},
    engine::{Rng, Seat},
    scheduler::{self, Scheduler, Share},
    wire::{AnyBot, Choice, Kind, Position, Reason, Registry, Result, contain, pb},
};

/// Few, since a request can make up any number of options, and a bot may hold megabytes of plans.
const BOTS_IN_MEMORY: usize = 32;

/// A bot that the operator offers under a name of its own: `NAME=BOT`.
#[derive(Clone)]
pub struct NamedBot {
    name: String,
    spec: String,
}

impl std::str::FromStr for NamedBot {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        match text.split_once('=') {
            Some((name, spec)) if is_name(name) => Ok(Self { name: name.to_owned(), spec: spec.to_owned() }),
            _ => Err("write it as NAME=BOT, such as mine=sarsa:weights=mine.json"),
        }
    }
}

type BotsByName = HashMap<(i32, u32, String), Arc<dyn AnyBot>>;

/// A bot is built for one version of a game's rules.
fn key(kind: &Kind, name: &str) -> (i32, u32, String) {
    (kind.id, kind.rules_version, name.to_owned())
}

pub struct Bots {
    /// As requests see it: with the cap, and no files.
    pub trust: Trust,
    named: BotsByName,
    built: Mutex<BotsByName>,
    pub thinkers: Scheduler,
    queue: Gauge,
}

/// What a bot is asked. The same decision always gets the same answer.
pub(super) struct Decision {
    position: Box<dyn Position>,
    seat: Seat,
    rng: Rng,
}

impl Decision {
    pub fn of(referee: &Referee, seat: Seat) -> Result<Self> {
        let rng = referee.seed().bot_rng(seat as u32, referee.seats[seat].decided + 1);
        Ok(Self { position: referee.turn_of(seat)?.duplicate(), seat, rng })
    }

    /// Gives the action, and its place among the legal ones.
    pub fn make(mut self, bot: &dyn AnyBot) -> Result<(u32, pb::Action)> {
        let index = bot.choose(&mut *self.position, self.seat, &mut self.rng) as u32;
        Ok((index, self.position.resolve(self.seat, &Choice::Index(index))?))
    }
}

/// Counts a decision in the queue for as long as it lives.
struct Queued<'a>(&'a Gauge);

impl Drop for Queued<'_> {
    fn drop(&mut self) {
        self.0.dec();
    }
}

impl Bots {
    pub(super) fn new(registry: &Registry, options: &Options, queue: Gauge) -> anyhow::Result<Self> {
        let mut named = HashMap::new();
        for NamedBot { name, spec } in &options.named_bots {
            let base = spec.split(':').next().unwrap_or(spec);
            if registry.kinds().iter().any(|kind| kind.has_bot(name)) {
                bail!("--bot {name}: a built-in bot has that name; choose another");
            }
            let bots = Registry::bots(registry.kinds().iter(), spec).with_context(|| format!("--bot {name}"))?;
            if bots.is_empty() {
                bail!("--bot {name}: no game has a bot {}", crate::text::quoted(base));
            }
            named.extend(bots.into_iter().map(|(kind, bot)| (key(kind, name), bot)));
        }
        Ok(Self {
            trust: Trust::Request { most_simulations: options.limits.bot_simulations },
            named,
            built: Mutex::default(),
            thinkers: Scheduler::new(scheduler::threads(options.limits.bot_threads)),
            queue,
        })
    }

    /// Those that the operator has added to a game's own.
    pub fn added(&self, kind: &Kind) -> impl Iterator<Item = pb::BotInfo> {
        let mut names: Vec<_> = self.named.keys().filter(|(id, ..)| *id == kind.id).map(|(.., name)| name).collect();
        names.sort();
        let description = "Added by this server's operator.";
        names.into_iter().map(|name| pb::BotInfo { name: name.clone(), description: description.to_owned() })
    }

    pub fn find(&self, kind: &Kind, spec: &str) -> Result<Arc<dyn AnyBot>> {
        bots::check_spec(spec, self.trust)?;
        let wanted = key(kind, spec);
        if let Some(bot) = self.named.get(&wanted).cloned().or_else(|| self.built.lock().get(&wanted).cloned()) {
            return Ok(bot);
        }
        if let Some((name, _)) = spec.split_once(':').filter(|(name, _)| self.named.contains_key(&key(kind, name))) {
            return Err(Reason::UnknownBot.because(format!("the operator's bot {name} takes no options")));
        }
        let bot = contain(|| kind.bot(spec, self.trust))?;
        self.remember(kind, spec, bot.clone());
        Ok(bot)
    }

    fn remember(&self, kind: &Kind, spec: &str, bot: Arc<dyn AnyBot>) {
        let mut built = self.built.lock();
        if built.len() >= BOTS_IN_MEMORY {
            built.clear();
        }
        built.insert(key(kind, spec), bot);
    }

    /// The position and the action that a bot chooses for a seat. Dropping the future stops the bot's thinking.
    pub(super) async fn ask(
        &self,
        spec: &str,
        referee: &Referee,
        seat: Seat,
        share: Share,
    ) -> Result<(u32, pb::Action)> {
        // A stored game may name its bot with an overridden option that a request could not give.
        let bot =
            self.find(referee.kind, spec).or_else(|_| self.find(referee.kind, &bots::without_overridden(spec)))?;
        let (is_quick, decision) = (bot.is_quick(), Decision::of(referee, seat)?);
        let think = move || decision.make(&*bot);
        if is_quick {
            return contain(think);
        }
        self.queue.inc();
        let _queued = Queued(&self.queue);
        self.thinkers.run(share, think).await?
    }
}

impl Hall {
    /// Plays a game's built-in bots until an outside seat must act.
    pub(super) async fn run_bots(self: Arc<Self>, game: Arc<Live>) {
        while let Some((referee, reloads)) = self.next_bot_turn(&game) {
            if let Err(error) = self.take_bot_turn(&game, &referee, reloads).await {
                if !self.is_closing() {
                    game_log!(ERROR, game.id, %error, "a built-in bot cannot move");
                }
                // The game's next step, or its keeper's next look at it, tries again.
                game.state.lock().bots_are_running = false;
                return;
            }
        }
    }

    fn next_bot_turn(&self, game: &Live) -> Option<(Referee, u32)> {
        let mut state = game.state.lock();
        state.bots_are_running = state.is_kept && state.referee.bot_to_act().is_some() && !self.is_closing();
        state.bots_are_running.then(|| (state.referee.clone(), state.reloads))
    }

    async fn take_bot_turn(self: &Arc<Self>, game: &Arc<Live>, referee: &Referee, reloads: u32) -> Result<()> {
        let Some((seat, player)) = referee.bot_to_act() else { return Ok(()) };
        let decided = referee.seats[seat].decided;
        let is_open = move |state: &State| {
            state.reloads == reloads && state.referee.must_act(seat) && state.referee.seats[seat].decided == decided
        };
        let action = tokio::select! {
            biased;
            action = self.bot_action(game, referee, seat, player) => action?,
            // The bot stops thinking when its answer is no longer wanted.
            settled = self.until(game, |state| (!is_open(state)).then_some(())) => return settled,
        };
        loop {
            let action = action.clone();
            let taken = self.advance(game, move |state| {
                let step = || pb::Step { action: Some(action.clone()), ..step(pb::StepType::Unspecified, seat) };
                Ok(is_open(state).then(step))
            });
            match taken.await {
                Err(error) if error.is_transient() && !self.is_closing() => tokio::time::sleep(RETRY).await,
                done => return done,
            }
        }
    }

    async fn bot_action(
        &self,
        game: &Live,
        referee: &Referee,
        seat: Seat,
        mut player: Player<'_>,
    ) -> Result<pb::Action> {
        let stand_in = Player::BuiltIn(referee.kind.stand_in);
        loop {
            let error = match match player {
                Player::BuiltIn(spec) => {
                    self.bots.ask(spec, referee, seat, game.share()).await.map(|(_, action)| action)
                }
                Player::Model(id) => Box::pin(self.ask_model(game, id, referee, seat)).await,
            } {
                Err(error) if player != stand_in => error,
                chosen => return chosen,
            };
            self.check_open()?;
            if error.is_transient() {
                tokio::time::sleep(RETRY).await;
            } else {
                // The bot has failed, or the operator no longer offers it. The others must still be able to finish.
                game_log!(WARN, game.id, %error, "the stand-in moves for a built-in bot");
                player = stand_in;
            }
        }
    }

    pub async fn hint(&self, game: &Live, seat: Seat) -> Result<pb::GetHintResponse> {
        let referee = game.state.lock().referee.clone();
        let outside_seats = (0..referee.seats.len()).filter(|&seat| !referee.is_played_here(seat)).count();
        if referee.setup.rated || referee.setup.tournament != 0 || outside_seats > 1 {
            return Err(Reason::NoHints.because(
                "hints are given only in unrated games against built-in bots or models, outside tournaments",
            ));
        }
        referee.check_seated(seat)?;
        if !game.kind.has_bot("best") {
            return Err(game.kind.lacks("`sample`", "a hint"));
        }
        let (index, action) = self.bots.ask("best", &referee, seat, game.share()).await?;
        Ok(pb::GetHintResponse { decision_id: referee.seats[seat].decided + 1, action: Some(action), index })
    }
}
