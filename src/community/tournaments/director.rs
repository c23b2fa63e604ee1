//! Plays a tournament out. One server, its keeper, does this. All that it holds follows from the stored fixtures, so after
//! any failure it, or another server, starts again from those.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use futures_util::future::try_join_all;
use prost::Message;
use rand::seq::SliceRandom;
use tokio::time::{Instant, sleep, timeout};

use super::{
    Tournaments,
    attendance::Register,
    games::GameMaker,
    record::{Round, Tournament},
    schedule::{Deal, Schedule},
    standings::{Standings, place_seats},
};
use crate::{
    arena::tables,
    community::{
        challenges::time_until,
        mailboxes::{Mailbox, News},
    },
    hall::{GameId, read_summary},
    store::{FixtureRow, Progress, tournament_list, unix_ms},
    wire::{
        Reason, Result,
        pb::{self, EndReason, TournamentStatus},
    },
};

/// How often it looks at who is online, and stores the standings.
const LOOK: Duration = Duration::from_millis(250);
/// Results that arrive within this are stored together.
const GATHER: Duration = Duration::from_millis(10);

/// Returns when the tournament has no more need of this server.
pub async fn direct(tournaments: &Tournaments, id: GameId) -> Result<()> {
    let (hall, mailbox) = (&tournaments.hall, tournaments.mailboxes.for_list(&tournament_list(id.0)));
    // After a restart, the invited get a moment to come back.
    let earliest_start_ms = unix_ms() + 2000;
    loop {
        hall.check_open()?;
        mailbox.empty_into(&mut News::default());
        let tournament = tournaments.read(id).await?;
        let wait = time_until(tournament.wait_ends_ms().max(earliest_start_ms));
        match tournament.record.is_waiting() {
            _ if tournament.keeper != Some(hall.store.server_id()) => return Ok(()),
            false => Director::take_up(tournaments, tournament).await?.run(&mailbox).await?,
            true if wait.is_zero() => tournaments.end_wait(id).await?,
            true => _ = timeout(wait, mailbox.arrival()).await,
        }
    }
}

struct Director<'a> {
    tournaments: &'a Tournaments,
    tournament: Tournament,
    schedule: Schedule,
    standings: Standings,
    register: Register,
    maker: GameMaker,
    in_play: HashMap<GameId, pb::TournamentGame>,
    /// For each deal that some table has yet to finish: how many have, and their games that are hidden.
    deals: HashMap<Deal, (usize, Vec<pb::TournamentGame>)>,
    /// What has changed since it last stored, by number.
    changed: BTreeMap<u32, pb::TournamentGame>,
    opened: Vec<GameId>,
    has_new_standings: bool,
}

impl<'a> Director<'a> {
    async fn take_up(tournaments: &'a Tournaments, tournament: Tournament) -> Result<Self> {
        let (record, id) = (&tournament.record, tournament.id.0);
        let mut director = Self {
            tournaments,
            schedule: Schedule::new(record),
            standings: Standings::new(record.entrants.len(), record.is_swiss()),
            register: Register::new(record.entrants.len()),
            maker: GameMaker::new(tournaments.hall.clone()),
            in_play: HashMap::new(),
            deals: HashMap::new(),
            changed: BTreeMap::new(),
            opened: Vec::new(),
            has_new_standings: true,
            tournament,
        };
        director.schedule.add_rounds(&director.tournament.record, &mut director.standings);
        let mut last = -1;
        loop {
            let rows = tournaments.hall.store.fixtures_after(id, last, [None; 2], 500).await?;
            if rows.is_empty() {
                return Ok(director);
            }
            for (number, body) in rows {
                let game = pb::TournamentGame::decode(&body[..]).ok();
                let game = game.filter(|game| director.schedule.note_begun(game.number));
                director.note(game.ok_or_else(|| Reason::DamagedData.because("a stored fixture cannot be read"))?)?;
                last = number;
            }
        }
    }

    /// Returns when the tournament is released, or what is in memory can no longer be trusted.
    async fn run(mut self, mailbox: &Mailbox) -> Result<()> {
        let (hall, id) = (&self.tournaments.hall, self.tournament.id);
        let mut news = News { games: self.in_play.keys().map(|game| game.0).collect(), ..News::default() };
        let mut looked = None::<Instant>;
        loop {
            mailbox.empty_into(&mut news);
            let News { everything, games, tournaments, .. } = std::mem::take(&mut news);
            if !tournaments.is_empty() {
                self.tournament = self.tournaments.read(id).await?;
                self.schedule.add_rounds(&self.tournament.record, &mut self.standings);
                self.has_new_standings = true;
            }
            if everything || self.tournament.keeper != Some(hall.store.server_id()) {
                return Ok(());
            }
            let is_over = self.tournament.record.is_over();
            let to_read = self.in_play.keys().filter(|game| is_over || games.contains(&game.0));
            self.collect(to_read.copied().collect()).await?;

            let is_idle = self.in_play.is_empty() && (is_over || !self.schedule.has_waiting());
            if is_idle {
                std::mem::take(&mut self.deals).into_values().for_each(|(_, hidden)| self.open(hidden));
            }
            let looks = is_idle || looked.is_none_or(|at| at.elapsed() >= LOOK);
            if looks {
                self.register.inboxes = hall.store.inboxes_of(&players(&self.tournament)).await?;
                self.register.models =
                    hall.models_of(&players(&self.tournament), self.tournament.record.setup.kind).await?;
                looked = Some(Instant::now());
            }
            match self.advance(looks).await? {
                None => _ = news.tournaments.insert(id.0),
                Some(_) if is_idle && is_over => return Ok(hall.store.release_tournament(id.0).await?),
                Some(_) if is_idle => self.next_round().await?,
                Some(0) => _ = timeout(LOOK, mailbox.arrival()).await,
                Some(_) => {}
            }
            sleep(GATHER).await;
        }
    }

    /// Takes the results of those of these games that have ended, and makes any that a failure has left unmade.
    async fn collect(&mut self, games: Vec<GameId>) -> Result<()> {
        let hall = &self.tournaments.hall;
        for id in games {
            let Some(row) = hall.store.game(id.0).await? else {
                let plan = self.maker.plans(&self.tournament, &self.schedule, &[&self.in_play[&id]]).await?;
                try_join_all(plan.into_iter().map(|plan| hall.store_game(plan))).await?;
                continue;
            };
            let summary = read_summary(id, &row.summary);
            let Some(result) = summary.result else {
                if self.tournament.record.is_over() {
                    hall.end(&hall.cached(id).await?).await?;
                }
                continue;
            };
            let Some(mut game) = self.in_play.remove(&id) else { continue };
            for (seat, ended) in game.seats.iter_mut().zip(&summary.seats) {
                seat.forfeited |= ended.left() != EndReason::Unspecified;
                self.schedule.is_slow[seat.entrant as usize] = ended.left() == EndReason::TimedOut;
            }
            if result.reason() != EndReason::Abandoned {
                place_seats(&mut game.seats, &result.places);
            }
            game.finished = true;
            self.changed.insert(game.number, game.clone());
            self.note(game)?;
        }
        Ok(())
    }

    /// Takes account of a game that has begun or ended.
    fn note(&mut self, game: pb::TournamentGame) -> Result<()> {
        if !game.finished {
            self.in_play.insert(GameId::parse(&game.game_id)?, game);
            return Ok(());
        }
        self.standings.count(&game.seats);
        self.has_new_standings = true;
        let (deal, tables) = self.schedule.deal(game.number);
        let (finished, hidden) = self.deals.entry(deal).or_default();
        *finished += 1;
        hidden.extend(game.hidden.then_some(game));
        if *finished == tables {
            self.deals.remove(&deal).into_iter().for_each(|(_, hidden)| self.open(hidden));
        }
        Ok(())
    }

    fn open(&mut self, hidden: Vec<pb::TournamentGame>) {
        for game in hidden {
            self.opened.extend(GameId::parse(&game.game_id));
            self.changed.insert(game.number, pb::TournamentGame { hidden: false, ..game });
        }
    }

    /// Stores what has happened, and begins what can. Gives how many games that is, or `None` if the tournament has
    /// changed meanwhile.
    async fn advance(&mut self, with_standings: bool) -> Result<Option<usize>> {
        let (hall, tournament) = (&self.tournaments.hall, &self.tournament);
        let record = &tournament.record;
        let standings = (with_standings && self.has_new_standings).then(|| pb::Tournament {
            games_finished: self.standings.games,
            games_planned: self.schedule.planned(record),
            standings: self.standings.ranked(),
            ..Default::default()
        });
        let for_spectators = pb::GameSetup { spectators: true, ..Default::default() };
        let progress = Progress {
            tournament: tournament.id.0,
            revision: tournament.revision,
            kind: record.setup.kind.into(),
            changed: self.changed.values().map(|game| row_of(game, None)).collect(),
            standings: standings.map(|standings| standings.encode_to_vec()),
            opened: (self.opened.iter().map(|game| game.0).collect(), for_spectators.encode_to_vec()),
            counted: (players(tournament), &tournament.address),
        };
        let (mut begun, mut in_play) = (Vec::new(), vec![0; record.entrants.len()]);
        let seats = self.in_play.values().flat_map(|game| &game.seats);
        seats.filter(|seat| !seat.forfeited).for_each(|seat| in_play[seat.entrant as usize] += 1);
        let age = Duration::from_millis((unix_ms() - tournament.id.created_ms()).max(0) as u64);
        let begin = |loads: &[_]| {
            if !record.is_over() {
                begun = self.schedule.begin(&mut self.register.take(record, loads, &in_play, age), self.in_play.len());
            }
            let row = |game: &mut pb::TournamentGame| {
                if game.finished {
                    return row_of(game, None);
                }
                let id = GameId::next();
                (game.game_id, game.hidden) = (id.to_string(), self.schedule.deal(game.number).1 > 1);
                let playing = game.seats.iter().filter(|seat| !seat.forfeited);
                let players = playing.map(|seat| record.entrants[seat.entrant as usize].player_id.clone());
                row_of(game, Some((id.0, players.filter(|player| !player.is_empty()).collect())))
            };
            begun.iter_mut().map(row).collect()
        };
        if !hall.store.store_progress(&progress, begin).await? {
            return Ok(None);
        }
        self.has_new_standings &= progress.standings.is_none();
        self.changed.clear();
        self.opened.drain(..).for_each(|game| hall.forget(game));

        let played: Vec<_> = begun.iter().filter(|game| !game.finished).collect();
        let plans = self.maker.plans(&self.tournament, &self.schedule, &played).await?;
        try_join_all(plans.into_iter().map(|plan| hall.store_game(plan))).await?;
        let count = begun.len();
        begun.into_iter().try_for_each(|game| self.note(game))?;
        Ok(Some(count))
    }

    /// Once every game so far is finished and stored: pairs the next round of a Swiss, or ends the tournament.
    async fn next_round(&self) -> Result<()> {
        let (standings, played) = (&self.standings, self.tournament.record.rounds.len());
        let edit = |Tournament { record, .. }: &mut Tournament| {
            if record.is_over() || record.rounds.len() != played {
                return Ok(None);
            }
            if played >= record.terms.rounds as usize || record.check_enough(record.remaining()).is_err() {
                record.set_status(TournamentStatus::Finished);
                return Ok(Some(Vec::new()));
            }
            let mut ranked: Vec<_> = standings.ranked().iter().map(|row| row.entrant as usize).collect();
            ranked.retain(|&entrant| !record.entrants[entrant].is_out());
            if played == 0 {
                ranked.shuffle(&mut rand::rng());
            }
            let (met, byes) = (|one, other: usize| standings.of(one).met[other], |one| standings.of(one).byes);
            let order = tables::swiss_round(ranked, record.seats(), met, byes);
            record.rounds.push(Round { order: order.into_iter().map(|entrant| entrant as u32).collect() });
            Ok(Some(Vec::new()))
        };
        self.tournaments.change(self.tournament.id, edit).await.map(drop)
    }
}

fn players(tournament: &Tournament) -> Vec<&str> {
    tournament.record.entrants.iter().map(|entrant| &*entrant.player_id).filter(|id| !id.is_empty()).collect()
}

fn row_of(game: &pb::TournamentGame, takes: Option<(i64, Vec<String>)>) -> FixtureRow {
    let entrants = game.seats.iter().map(|seat| seat.entrant.into()).collect();
    FixtureRow { number: game.number.into(), entrants, body: game.encode_to_vec(), takes }
}
