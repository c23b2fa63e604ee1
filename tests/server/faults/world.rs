//! What the clients share: the ways to the servers, and their own record.

use std::{
    error::Error,
    sync::atomic::{AtomicBool, AtomicU64, Ordering},
};

use parking_lot::Mutex;
use rand::seq::IndexedRandom;
use tonic::{Code, Status, transport::Channel};

use crate::support::{Proxy, Seat, pb::game_service_client::GameServiceClient, sleep_ms};

pub type Rng = rand::rngs::Xoshiro256PlusPlus;

#[derive(Clone)]
pub struct Ticket {
    pub game_id: String,
    /// Empty for a spectator.
    pub token: String,
}

impl Ticket {
    pub fn on(&self, channel: Channel) -> Seat {
        Seat { games: GameServiceClient::new(channel), game_id: self.game_id.clone(), token: self.token.clone() }
    }
}

pub struct World {
    channels: Vec<Channel>,
    pub is_winding_down: AtomicBool,
    pub acknowledged: AtomicU64,
    /// For each game, a seat and a digest of the last view that it was shown.
    pub ends: Mutex<Vec<(Ticket, u64)>>,
}

impl World {
    pub fn new(proxies: &[Proxy]) -> Self {
        let channels = proxies.iter().map(Proxy::channel).collect();
        Self { channels, is_winding_down: false.into(), acknowledged: 0.into(), ends: Mutex::default() }
    }

    pub fn goes_on(&self) -> bool {
        !self.is_winding_down.load(Ordering::Relaxed)
    }

    pub fn games(&self) -> usize {
        self.ends.lock().len()
    }

    /// Repeats a call, on any server, for as long as it fails in a way that a client is meant to retry.
    pub async fn insist<T, F: Future<Output = Result<T, Status>>>(&self, mut call: impl FnMut(Channel) -> F) -> T {
        loop {
            let channel = self.channels.choose(&mut rand::rng()).unwrap().clone();
            match call(channel).await {
                Ok(answer) => return answer,
                Err(status) if status.code() == Code::Unavailable || status.source().is_some() => sleep_ms(20).await,
                Err(status) => panic!("a sound request was refused: {status:?}"),
            }
        }
    }

    pub async fn insist_as<T, F: Future<Output = Result<T, Status>>>(
        &self,
        ticket: &Ticket,
        call: impl Fn(Seat) -> F,
    ) -> T {
        self.insist(|channel| call(ticket.on(channel))).await
    }
}
