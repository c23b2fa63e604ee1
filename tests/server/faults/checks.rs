//! The invariants: the clients' own record against what the servers have stored.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::atomic::Ordering,
};

use prost::Message;

use super::{
    clients::Memory,
    world::{Ticket, World},
};
use crate::support::{
    pb::{game_service_client::GameServiceClient, ladder_service_client::LadderServiceClient, view::Table},
    *,
};

/// Also checks that each view that was shown is the stored one of its version, and holds no secret.
async fn stored_steps(world: &World, ticket: &Ticket, memory: &Memory) -> Vec<pb::ReplayStep> {
    let steps = world.insist_as(ticket, |seat| async move { seat.replay(None).await }).await.steps;
    for mut view in memory.views.iter().cloned() {
        shows_no_secret(&view);
        view.seats.iter_mut().for_each(|seat| seat.deadline = None);
        view.decision.iter_mut().for_each(|decision| decision.deadline = None);
        let stored = steps.get(view.version as usize).and_then(|step| step.view.as_ref());
        assert_eq!(Some(&view), stored, "a view was shown that is not on disk");
    }
    steps
}

fn shows_no_secret(view: &pb::View) {
    let is_own = |seat: usize| view.seat == Some(seat as u32);
    let is_discreet = match &view.table {
        Some(Table::Duel(duel)) => duel
            .sides
            .iter()
            .enumerate()
            .all(|(seat, side)| is_own(seat) || side.hand.is_empty() && side.unseen.is_empty()),
        Some(Table::Algolike(algolike)) => {
            let hides = |hand: &pb::AlgolikeHand| hand.cards.iter().all(|card| card.face_up || card.number.is_none());
            let has_drawn = view.decision.is_some();
            algolike.hands.iter().enumerate().all(|(seat, hand)| is_own(seat) || hides(hand))
                && (has_drawn || algolike.drawn.is_none())
        }
        Some(Table::Birdhead(birdhead)) => {
            birdhead.hand.len() as u32 == view.seat.map_or(0, |seat| birdhead.sides[seat as usize].hand_count)
        }
        _ => true,
    };
    assert!(is_discreet, "a secret was shown: {view:?}");
}

pub async fn every_answer_landed_once(world: &World, ticket: &Ticket, memory: &Memory) {
    let steps = stored_steps(world, ticket, memory).await;
    let stored: Vec<_> = steps.iter().filter_map(|step| step.action.as_ref()).collect();
    assert_eq!(stored, memory.answers.values().collect::<Vec<_>>(), "in game {}", ticket.game_id);
    world.acknowledged.fetch_add(stored.len() as u64, Ordering::Relaxed);
}

pub async fn stream_has_no_gap(world: &World, ticket: &Ticket, memory: &Memory) {
    stored_steps(world, ticket, memory).await;
    let unbroken = |seat: Seat| async move {
        let (mut stream, mut events) = (seat.watch(None).await?, Vec::new());
        while let Some(message) = stream.message().await? {
            events.extend(message.events);
        }
        Ok(events)
    };
    assert_eq!(memory.events, world.insist_as(ticket, unbroken).await, "in game {}", ticket.game_id);
}

fn digest(view: &pb::View) -> u64 {
    let mut hasher = DefaultHasher::new();
    view.encode_to_vec().hash(&mut hasher);
    hasher.finish()
}

pub fn remember_end(world: &World, ticket: &Ticket, end: &pb::View) {
    assert_eq!(end.result.as_ref().unwrap().reason(), pb::EndReason::Rules, "an outage was charged to a player");
    world.ends.lock().push((ticket.clone(), digest(end)));
}

pub async fn ends_are_stored(world: &World) {
    let ends = std::mem::take(&mut *world.ends.lock());
    for (ticket, shown) in ends {
        let view = world.insist_as(&ticket, |seat| async move { seat.try_view(false).await }).await;
        assert_eq!(digest(&view), shown, "game {} has another end than it had", ticket.game_id);
    }
}

/// Gives the number of the player's games.
pub async fn each_result_counted_once(world: &World, player: &pb::RegisterResponse) -> u32 {
    let mut played = 0;
    let mut request = pb::ListGamesRequest::default();
    loop {
        let list = |channel| async {
            GameServiceClient::new(channel).list_games(with_key(&player.key, request.clone())).await
        };
        let page = world.insist(list).await.into_inner();
        played += page.games.len() as u32;
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() {
            break;
        }
    }
    let request = pb::ListRatingsRequest { kind: pb::GameKind::Algolike.into(), ..Default::default() };
    let ladder = |channel| async { LadderServiceClient::new(channel).list_ratings(request.clone()).await };
    loop {
        let entries = world.insist(ladder).await.into_inner().entries;
        let counted = entries.iter().find(|entry| entry.player_id == player.player_id).map_or(0, |entry| entry.games);
        if counted >= played {
            assert_eq!(counted, played);
            return played;
        }
        sleep_ms(50).await;
    }
}
