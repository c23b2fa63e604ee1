//! Clients that behave as the docs say: they retry, resume, and find their games again.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use futures_util::future::join_all;
use parking_lot::Mutex;
use rand::{RngExt, seq::IndexedRandom};
use tonic::Status;

use super::{
    checks,
    world::{Rng, Ticket, World},
};
use crate::support::{
    pb::{
        game_service_client::GameServiceClient, play_response::Response, seat_access::Access,
        submit_action_request::Choice,
    },
    *,
};

/// What one seat or spectator was told.
#[derive(Default)]
pub struct Memory {
    pub views: Vec<pb::View>,
    pub events: Vec<pb::Event>,
    /// By decision.
    pub answers: BTreeMap<u32, pb::Action>,
    /// The last decision whose answer was acknowledged.
    acknowledged: u32,
}

impl Memory {
    fn see(&mut self, view: pb::View) {
        let latest = self.views.last().map_or(0, |view| view.version);
        assert!(view.version >= latest, "game {} went back from version {latest} to {}", view.game_id, view.version);
        if let Some(decision) = &view.decision {
            assert!(decision.id > self.acknowledged, "game {} lost an acknowledged action", view.game_id);
        }
        self.views.push(view);
    }

    /// The last view's decision and the answer to it, which is the same each time that it is asked.
    fn answer(&mut self) -> Option<(u32, u32)> {
        let view = self.views.last()?;
        let (decision, index) = (view.decision.as_ref()?, any_index(view));
        self.answers.insert(decision.id, decision.legal_actions[index as usize].clone());
        Some((decision.id, index))
    }

    fn is_over(&self) -> bool {
        self.views.last().is_some_and(|view| view.result.is_some())
    }
}

async fn play_unary(world: &Arc<World>, ticket: &Ticket) -> Memory {
    let (mut memory, mut duplicates) = (Memory::default(), tokio::task::JoinSet::new());
    while !memory.is_over() {
        let Some((id, index)) = memory.answer() else {
            memory.see(world.insist_as(ticket, |seat| async move { seat.try_view(true).await }).await);
            continue;
        };
        if id % 5 == 1 {
            // A copy that races the original, or that arrives long after it.
            let (world, ticket) = (world.clone(), ticket.clone());
            duplicates.spawn(async move {
                sleep_ms(u64::from(index % 3) * 60).await;
                world.insist_as(&ticket, |seat| async move { seat.submit(id, index).await }).await;
            });
        }
        let view = world
            .insist_as(ticket, |seat| async move { seat.answer(id, Choice::Index(index), id % 2 == 0).await })
            .await;
        memory.acknowledged = id;
        memory.see(view);
    }
    duplicates.join_all().await;
    memory
}

async fn play_on_stream(world: &World, ticket: &Ticket) -> Memory {
    let memory = &Mutex::new(Memory::default());
    let until_broken = |seat: Seat| async move {
        let mut play = Play::open(seat.games).await?;
        play.attach(1, &seat.game_id, &seat.token);
        // An acknowledgement may overtake the view before it, so it counts from the next stream on.
        let mut stored = 0;
        let outcome = loop {
            match play.next().await {
                Ok((_, Response::View(view))) => {
                    let mut memory = memory.lock();
                    memory.see(view);
                    match memory.answer() {
                        Some((id, index)) => play.answer(1, id, index, true),
                        None => break Ok(()),
                    }
                }
                Ok((_, Response::Stored(id))) => stored = id.max(stored),
                Ok((_, Response::Refusal(refusal))) => break Err(Status::new(refusal.code.into(), refusal.message)),
                Err(status) => break Err(status),
            }
        };
        let acknowledged = &mut memory.lock().acknowledged;
        *acknowledged = stored.max(*acknowledged);
        outcome
    };
    world.insist_as(ticket, until_broken).await;
    std::mem::take(&mut memory.lock())
}

async fn watch(world: &World, ticket: &Ticket) {
    let memory = &Mutex::new(Memory::default());
    let until_broken = |seat: Seat| async move {
        let after = memory.lock().views.last().map(|view| view.version);
        let mut stream = seat.watch(after).await?;
        while let Some(message) = stream.message().await? {
            let mut memory = memory.lock();
            memory.events.extend(message.events);
            message.view.into_iter().for_each(|view| memory.see(view));
        }
        Ok(())
    };
    world.insist_as(ticket, until_broken).await;
    let memory = std::mem::take(&mut *memory.lock());
    checks::stream_has_no_gap(world, ticket, &memory).await;
}

pub async fn play(world: &Arc<World>, ticket: &Ticket, on_stream: bool) -> pb::View {
    let mut memory = if on_stream { play_on_stream(world, ticket).await } else { play_unary(world, ticket).await };
    checks::every_answer_landed_once(world, ticket, &memory).await;
    memory.views.pop().unwrap()
}

/// Plays games of every kind: with itself, through invites, against built-in bots, and on clocks.
pub async fn keep_creating(world: Arc<World>, mut rng: Rng) {
    while world.goes_on() {
        let kind = *KINDS.choose(&mut rng).unwrap();
        let count = if kind == pb::GameKind::Birdhead { rng.random_range(2..=4) } else { 2 };
        let mut names: Vec<_> = (1..count).map(|_| *["me", "invite", "random"].choose(&mut rng).unwrap()).collect();
        names.insert(0, "me");
        let request = pb::CreateGameRequest {
            seed: Some(rng.random()),
            clock: if rng.random() { clock(60_000, 0) } else { None },
            spectators: true,
            request_id: format!("{:032x}", rng.random::<u128>()),
            ..game(kind, &names)
        };
        let create = |channel| async { GameServiceClient::new(channel).create_game(request.clone()).await };
        let pb::CreateGameResponse { game_id, seats, .. } = world.insist(create).await.into_inner();
        let ticket = |token| Ticket { game_id: game_id.clone(), token };

        let mut tickets = Vec::new();
        for access in seats.into_iter().filter_map(|seat| seat.access) {
            tickets.push(ticket(match access {
                Access::Token(token) => token,
                Access::Invite(invite) => {
                    let request = pb::JoinGameRequest { invite, deck: None, request_id: request.request_id.clone() };
                    let join = |channel| async { GameServiceClient::new(channel).join_game(request.clone()).await };
                    world.insist(join).await.into_inner().token
                }
            }));
        }
        let players: Vec<_> = tickets.iter().map(|ticket| play(&world, ticket, rng.random())).collect();
        let watched = if rng.random() { tickets[0].clone() } else { ticket(String::new()) };
        let (ends, ()) = tokio::join!(join_all(players), watch(&world, &watched));
        checks::remember_end(&world, &tickets[0], &ends[0]);
    }
}

/// Plays rated games, and at the end checks its rating against them.
pub async fn keep_seeking(world: Arc<World>, player: pb::RegisterResponse, mut rng: Rng) {
    let key = &player.key;
    loop {
        // A seat whose answer was lost is found again by the key.
        let playing = pb::ListGamesRequest { statuses: vec![pb::GameStatus::Playing.into()], ..Default::default() };
        let list = |channel| async { GameServiceClient::new(channel).list_games(with_key(key, playing.clone())).await };
        let found = world.insist(list).await.into_inner().games.into_iter().map(|game| match &game.access[..] {
            [pb::SeatAccess { access: Some(Access::Token(token)), .. }] => {
                Ticket { game_id: game.game_id, token: token.clone() }
            }
            other => panic!("a seeker has one seat, not {other:?}"),
        });
        let tickets: Vec<_> = found.collect();
        let games: Vec<_> = tickets.iter().map(|ticket| play(&world, ticket, rng.random())).collect();
        for (ticket, end) in tickets.iter().zip(join_all(games).await) {
            checks::remember_end(&world, ticket, &end);
        }
        if !world.goes_on() {
            // Another server may be seating this player's last seek just now.
            sleep_ms(1500).await;
            if world.insist(list).await.into_inner().games.is_empty() {
                checks::each_result_counted_once(&world, &player).await;
                return;
            }
            continue;
        }
        let seek = pb::SeekRequest {
            kind: pb::GameKind::Algolike.into(),
            fill_after: Duration::from_millis(200).try_into().ok(),
            fill_bot: "random".into(),
            ..Default::default()
        };
        let until_seated_or_broken = |channel| async {
            if let Ok(stream) = GameServiceClient::new(channel).seek(with_key(key, seek.clone())).await {
                let mut stream = stream.into_inner();
                while let Ok(Some(_)) = stream.message().await {}
            }
            Ok(())
        };
        world.insist(until_seated_or_broken).await;
        sleep_ms(20).await;
    }
}
