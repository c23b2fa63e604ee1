//! The ways to a seat: a new game, a challenge, an invite, the lobby, or a game left earlier.

use std::collections::BTreeSet;

use anyhow::{Context, bail};

use super::{
    args::{Args, Settings},
    challenge::Pending,
};
use crate::{
    cli::shared::{kinds::Kinds, listing, venue::Venue},
    client::{Client, Seat},
    terminal::{
        clean, paint, program_name,
        session::Place,
        this_program,
        words::{list, say},
    },
    wire::{
        model_named,
        pb::{self, GameStatus, seat_access::Access, seat_spec::Occupant},
        read_model,
    },
};

const FILL_AFTER: prost_types::Duration = prost_types::Duration { seconds: 10, nanos: 0 };

pub struct Start<'a> {
    pub venue: &'a Venue,
    pub client: Client,
    pub args: &'a Args,
    pub settings: &'a Settings,
    pub pending: &'a Pending,
}

impl Start<'_> {
    pub async fn take_a_seat(&self) -> anyhow::Result<Place> {
        let seat = match (&self.args.resume, &self.args.join) {
            (Some(game_id), _) => self.resume(game_id.as_deref()).await?,
            (None, Some(invite)) => self.client.join(invite, self.deck(&self.args.deck).await?).await?,
            (None, None) => {
                let kinds = Kinds::of(&self.client).await?;
                let info = kinds.named(self.args.kind.as_deref().unwrap_or(self.settings.default_game))?;
                match self.args.players_named().next() {
                    Some(_) => self.challenge(&kinds, info).await?,
                    None if self.args.seek => self.seek(&kinds, info).await?,
                    None => self.create(&kinds, info).await?,
                }
            }
        };
        Ok(Place { seat, is_resumed: self.args.resume.is_some() })
    }

    async fn deck(&self, named: &Option<String>) -> anyhow::Result<Option<pb::DeckChoice>> {
        let Some(named) = named else { return Ok(None) };
        Ok(Some((self.settings.find_deck)(&self.client, named).await?))
    }

    async fn create(&self, kinds: &Kinds, info: &pb::GameKindInfo) -> anyhow::Result<Seat> {
        let request = pb::CreateGameRequest {
            seats: self.seats(kinds, info).await?,
            seed: self.args.seed,
            clock: self.args.clock,
            spectators: self.args.spectators,
            open_replay: self.args.open_replay,
            options: self.args.options.values(),
            ..Default::default()
        };
        let mut created = self.client.create(&info.name, request).await?;
        if self.args.kind.is_none() && kinds.all().len() > 1 {
            let others = kinds.all().iter().filter(|other| other.kind != info.kind);
            let commands = list(others.map(|other| format!("play {}", clean(&other.name))));
            paint::print([paint::dim(&say!("other-games", commands = commands))]);
        }
        created.invites.iter().for_each(|invite| self.show_invite(invite));
        created.seats.pop().context("the server gave no seat")
    }

    async fn challenge(&self, kinds: &Kinds, info: &pb::GameKindInfo) -> anyhow::Result<Seat> {
        let mut seats = self.seats(kinds, info).await?;
        let own = seats.remove(self.args.seat.unwrap_or(0) as usize);
        let opponent = |seat: pb::SeatSpec| match seat.occupant {
            Some(Occupant::Bot(name)) => Some(pb::Opponent { name, deck: seat.deck }),
            _ => None,
        };
        let request = pb::CreateChallengeRequest {
            opponents: seats.into_iter().filter_map(opponent).collect(),
            seat: self.args.seat,
            deck: own.deck,
            options: self.args.options.values(),
            clock: self.args.clock,
            spectators: self.args.spectators,
            seed: self.args.seed,
            rated: self.args.rated,
            ..Default::default()
        };
        let players = list(self.args.players_named().map(clean).collect::<BTreeSet<_>>());
        self.pending.send(&self.client, &info.name, request, &players).await
    }

    async fn seats(&self, kinds: &Kinds, info: &pb::GameKindInfo) -> anyhow::Result<Vec<pb::SeatSpec>> {
        let args = self.args;
        let deck = self.deck(&args.deck).await?;
        let (count, own) = (args.players.unwrap_or(info.usual_seats), args.seat.unwrap_or(0));
        if !(info.min_seats..=info.max_seats).contains(&count) {
            bail!(say!("bad-seat-count", game = kinds.title(info.kind), least = info.min_seats, most = info.max_seats));
        }
        if own >= count {
            bail!(say!("bad-seat", seat = own, last = count.saturating_sub(1)));
        }
        if usize::from(args.invite) + args.against.len() >= count as usize {
            bail!(say!("too-many-opponents", count = count - 1));
        }

        if args.against_deck.is_some() && args.players_named().count() + 1 == count as usize {
            bail!(say!("players-choose-decks"));
        }

        let bot_deck = self.deck(&args.against_deck).await?;
        let usual_bot = if info.bots.iter().any(|bot| bot.name == "normal") { "normal" } else { "random" };
        let mut opponents = Vec::new();
        for name in args.opponents() {
            opponents.push(self.upload_if_model(name, info, &bot_deck).await?);
        }
        let bots = opponents.iter().map(String::as_str).cycle().chain(std::iter::repeat(usual_bot));
        // A player brings their own deck.
        let deck_of = |name: &str| bot_deck.clone().filter(|_| !name.starts_with('@'));
        let bots = bots.map(|name| pb::SeatSpec { deck: deck_of(name), ..pb::SeatSpec::bot(name) });
        let friends = vec![pb::SeatSpec::invite(); args.invite.into()];
        let mut seats: Vec<pb::SeatSpec> = friends.into_iter().chain(bots).take(count as usize - 1).collect();
        seats.insert(own as usize, pb::SeatSpec { deck, ..pb::SeatSpec::caller() });
        Ok(seats)
    }

    /// A request cannot name a file, so a model goes into the user's own database, as a bot with its file's name. A game
    /// against it can then be resumed.
    async fn upload_if_model(
        &self,
        bot: &str,
        info: &pb::GameKindInfo,
        deck: &Option<pb::DeckChoice>,
    ) -> anyhow::Result<String> {
        let Some(path) = model_named(bot).filter(|_| self.venue.is_local()).transpose()? else {
            return Ok(bot.to_owned());
        };
        let name = format!("{:.35}.onnx", path.file_stem().unwrap_or_default().to_string_lossy());
        let request = pb::UploadModelRequest {
            kind: info.kind,
            file: read_model(&path)?,
            deck: deck.clone(),
            ..Default::default()
        };
        self.venue.bot(&name).await?.upload_model(request).await.with_context(|| path.display().to_string())?;
        Ok(format!("@{name}"))
    }

    fn show_invite(&self, invite: &str) {
        let (advice, program) = if self.venue.is_local() {
            (say!("invite-here", program = program_name()), this_program())
        } else {
            (say!("invite"), program_name())
        };
        let command = self.settings.added.command(self.venue, &program, &["--join", invite]);
        paint::print([advice, format!("  {}", paint::bold(&command))]);
    }

    async fn seek(&self, kinds: &Kinds, info: &pb::GameKindInfo) -> anyhow::Result<Seat> {
        let fill_bot = self.args.against.first();
        let request = pb::SeekRequest {
            seats: self.args.players.unwrap_or(0),
            clock: self.args.clock,
            deck: self.deck(&self.args.deck).await?,
            fill_after: fill_bot.map(|_| FILL_AFTER),
            fill_bot: fill_bot.cloned().unwrap_or_default(),
            options: self.args.options.values(),
            ..Default::default()
        };
        let seeking = self.client.seek(&info.name, request).await?;
        paint::print([say!("seeking", game = kinds.title(info.kind))]);
        Ok(seeking.seat().await?)
    }

    async fn resume(&self, game_id: Option<&str>) -> anyhow::Result<Seat> {
        let unfinished = [GameStatus::Waiting, GameStatus::Playing, GameStatus::Suspended].map(i32::from);
        let filter = pb::ListGamesRequest {
            statuses: if game_id.is_some() { Vec::new() } else { unfinished.to_vec() },
            kind: Kinds::of(&self.client).await?.filter(self.args.kind.as_deref())?,
            game_id: game_id.unwrap_or_default().to_owned(),
            ..pb::ListGamesRequest::default()
        };
        let (game, seat) = listing::own_game(&self.client, &filter, self.args.seat).await?;
        for access in game.access.iter().filter(|_| game.status() == GameStatus::Waiting) {
            if let Some(Access::Invite(invite)) = &access.access {
                self.show_invite(invite);
            }
        }
        Ok(seat)
    }
}
