//! A bot that stays online in two copies, and players who challenge it, take rematches and invite it to tournaments.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use rand::RngExt;
use tokio::task::{AbortHandle, JoinSet};
use tonic::{Status, transport::Channel};

use super::{
    checks,
    clients::play,
    world::{Rng, Ticket, World},
};
use crate::support::{
    pb::{ChallengeStatus, open_inbox_response::Item},
    *,
};

fn through(channel: Channel, party: &Party) -> Party {
    Party { channel, ..party.clone() }
}

/// A refusal that waiting cures is retried like an outage.
fn patiently<T>(outcome: Result<T, Status>) -> Result<T, Status> {
    outcome.map_err(|status| match &*reason(&status) {
        "OFFLINE" | "NO_PLACE" => Status::unavailable(status.message()),
        _ => status,
    })
}

/// Its answers are the same each time, so the other copy may take over at any point.
async fn play_for_bot(world: Arc<World>, ticket: Ticket) {
    let play = |seat: Seat| async move {
        loop {
            let view = seat.try_view(true).await?;
            if view.result.is_some() {
                return Ok(());
            }
            if let Some(decision) = &view.decision {
                seat.submit(decision.id, any_index(&view)).await?;
            }
        }
    };
    world.insist_as(&ticket, play).await;
}

/// One copy of the bot. It knows of challenges and games by its inbox alone, and runs until it is dropped.
pub async fn keep_online(world: Arc<World>, own: Party, copy: u64) {
    let playing = &Mutex::new((JoinSet::new(), HashMap::<String, AbortHandle>::new()));
    let until_broken = async |own: Party| -> Result<(), Status> {
        let mut inbox = own.try_inbox(pb::OpenInboxRequest { inbox_id: format!("copy {copy}"), ..bot(2) }).await?;
        playing.lock().1.extract_if(|id, _| !inbox.games().contains(&&**id)).for_each(|(_, game)| game.abort());
        let mut opening = std::mem::take(&mut inbox.opening).into_iter();
        loop {
            match if let Some(item) = opening.next() { item } else { inbox.next().await? } {
                Item::Challenge(asked) if asked.to_answer => _ = own.accept(&asked, None).await?,
                Item::Game(pb::GameSummary { game_id, access, .. }) => {
                    let (tasks, games) = &mut *playing.lock();
                    while let Some(ended) = tasks.try_join_next() {
                        assert!(!ended.is_err_and(|error| error.is_panic()), "the bot was refused a move");
                    }
                    let ticket = Ticket { game_id: game_id.clone(), token: token_of(&access[0]) };
                    games.entry(game_id).or_insert_with(|| tasks.spawn(play_for_bot(world.clone(), ticket)));
                }
                _ => {}
            }
        }
    };
    world.insist(|channel| until_broken(through(channel, &own))).await;
}

/// Plays rated games against `@bot`, and at the end checks that each request made one game.
pub async fn keep_challenging(world: Arc<World>, own: Party, mut rng: Rng) {
    let (mut played, mut last) = (BTreeSet::new(), None::<Ticket>);
    while world.goes_on() {
        let request = pb::CreateChallengeRequest {
            rated: true,
            expire_after: Duration::from_secs(600).try_into().ok(),
            request_id: format!("{:x}", rng.random::<u64>()),
            ..challenge(pb::GameKind::Algolike, &["@bot"])
        };
        let sent = match last.filter(|_| rng.random()) {
            Some(last) => {
                let rematch = async |seat: Seat, own: Party| patiently(own.rematch(&seat, None).await);
                world.insist(|channel| rematch(last.on(channel.clone()), through(channel, &own))).await
            }
            None => {
                world
                    .insist(|channel| async { patiently(through(channel, &own).challenge(request.clone()).await) })
                    .await
            }
        };
        let started = loop {
            let now = world.insist(|channel| async { through(channel, &own).get(&sent, true).await }).await;
            match now.status() {
                ChallengeStatus::Open => {}
                ChallengeStatus::Started => break now,
                other => panic!("the bot never heard of challenge {}: {other:?}", sent.id),
            }
        };
        let ticket = Ticket { game_id: started.game_id.clone(), token: token_of(&started.access[0]) };
        checks::remember_end(&world, &ticket, &play(&world, &ticket, rng.random()).await);
        assert!(played.insert(started.game_id));
        last = Some(ticket);
    }
    let player = pb::RegisterResponse { player_id: own.player_id, key: own.key };
    assert_eq!(checks::each_result_counted_once(&world, &player).await, played.len() as u32);
}

/// Runs tournaments between `@bot` and built-in bots, and checks that each game was made and counted once.
pub async fn keep_organising(world: Arc<World>, own: Party, mut rng: Rng) -> i64 {
    let mut games = 0;
    while world.goes_on() {
        let (format, rounds) = if rng.random() { (pb::TournamentFormat::Swiss, 3) } else { (Default::default(), 0) };
        let (wait, duplicate) = (Duration::from_secs(600).try_into().ok(), rng.random());
        let terms =
            pb::TournamentTerms { format: format.into(), rounds, duplicate, wait, ..terms(pb::GameKind::Algolike, 1) };
        let request = pb::CreateTournamentRequest {
            terms: Some(terms),
            players: ["@bot", "random", "random", "random"].map(String::from).into(),
            request_id: format!("{:x}", rng.random::<u64>()),
            ..Default::default()
        };
        let create = |channel| async {
            through(channel, &own).tournaments().create_tournament(with_key(&own.key, request.clone())).await
        };
        let mut now = world.insist(create).await.into_inner().tournament.unwrap();
        while now.status() != pb::TournamentStatus::Finished {
            sleep_ms(100).await;
            now = world.insist(|channel| async { through(channel, &own).tournament(&now.id).await }).await;
        }
        assert!(now.standings.iter().all(|row| (row.games, row.forfeits) == (3, 0)), "{now:?}");
        assert_eq!(now.standings.iter().map(|row| row.points).sum::<f64>(), 6.0);
        games += 6;
    }
    games
}
