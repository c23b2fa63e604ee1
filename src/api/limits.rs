//! Limits on what one address, and all together, may ask of the server.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::{Duration, Instant},
};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter, clock::Clock};
use parking_lot::Mutex;

use crate::wire::{Cause, Reason, Result};

/// An address that has been gone this long has earned its whole allowance back, and can be forgotten.
const HOUR: Duration = Duration::from_secs(60 * 60);

/// `docs/limits.md` explains each.
#[derive(Clone)]
pub struct Limits {
    pub max_message_bytes: usize,
    pub max_request_seconds: NonZeroU32,
    pub max_calls_per_second: NonZeroU32,
    pub max_registrations_per_hour: NonZeroU32,
    pub max_streams: u32,
    pub max_streams_per_address: u32,
    pub max_play_seats: u32,
    pub max_connections: u32,
    pub max_connections_per_address: u32,
    pub idle_seconds: NonZeroU32,
    pub dead_peer_seconds: NonZeroU32,
    pub limit_loopback: bool,
    pub trusted_proxy: Vec<IpAddr>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_message_bytes: 512 << 10,
            max_request_seconds: const { NonZeroU32::new(30).unwrap() },
            max_calls_per_second: const { NonZeroU32::new(1000).unwrap() },
            max_registrations_per_hour: const { NonZeroU32::new(200).unwrap() },
            max_streams: 50_000,
            max_streams_per_address: 500,
            max_play_seats: 10_000,
            max_connections: 15_000,
            max_connections_per_address: 300,
            idle_seconds: const { NonZeroU32::new(300).unwrap() },
            dead_peer_seconds: const { NonZeroU32::new(180).unwrap() },
            limit_loopback: false,
            trusted_proxy: Vec::new(),
        }
    }
}

/// Things of which only so many may be open at once.
#[derive(Clone)]
pub struct Count {
    open: Arc<AtomicU32>,
    most: u32,
    what: &'static str,
}

/// One of a [`Count`], until it is dropped.
pub struct Held(Arc<AtomicU32>);

impl Count {
    pub fn new(most: u32, what: &'static str) -> Self {
        Self { open: Arc::default(), most, what }
    }

    pub fn hold(&self) -> Result<Held> {
        let before = self.open.fetch_add(1, Ordering::Relaxed);
        let held = Held(self.open.clone());
        if before >= self.most {
            return Err(
                Reason::TooMany.because(format!("this server allows {} {}; close some first", self.most, self.what))
            );
        }
        Ok(held)
    }

    pub fn open(&self) -> u32 {
        self.open.load(Ordering::Relaxed)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// What one address has in use.
pub struct Usage {
    pub address: IpAddr,
    pub connections: Count,
    pub streams: Count,
    pub uploads: Count,
    seats: Count,
    calls: DefaultDirectRateLimiter,
    calls_per_second: NonZeroU32,
    registrations: DefaultDirectRateLimiter,
}

impl Usage {
    /// A call that takes the server long counts as several.
    pub fn count_call(&self, weight: NonZeroU32) -> Result<()> {
        let most = self.calls_per_second;
        match self.calls.check_n(weight.min(most)) {
            Ok(Ok(())) => Ok(()),
            _ => Err(Reason::TooFast.because(format!("an address may make {most} calls a second; slow down"))),
        }
    }

    /// On a stream the same rate holds, by reading more slowly.
    pub async fn wait_for_call(&self) {
        while let Err(not_until) = self.calls.check() {
            tokio::time::sleep(not_until.wait_time_from(self.calls.clock().now())).await;
        }
    }

    pub fn count_registration(&self) -> Result<()> {
        self.registrations.check().map_err(|not_until| {
            let seconds = not_until.wait_time_from(self.registrations.clock().now()).as_secs() + 1;
            Reason::TooFast
                .because(format!("this address has registered too many players; try again in {seconds} s"))
                .caused_by(Cause::Registrations, seconds)
        })
    }

    pub fn attach_seat(&self) -> Result<Held> {
        self.seats.hold()
    }
}

pub struct Addresses {
    pub limits: Limits,
    known: Mutex<HashMap<IpAddr, (Arc<Usage>, Instant)>>,
}

impl Addresses {
    pub fn new(limits: Limits) -> Self {
        Self { limits, known: Mutex::default() }
    }

    /// `None` for an address that is exempt.
    pub fn usage(&self, address: IpAddr) -> Option<Arc<Usage>> {
        let address = match address.to_canonical() {
            local if local.is_loopback() && !self.limits.limit_loopback => return None,
            // One subscriber has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let mut known = self.known.lock();
        if known.len() == known.capacity() && !known.contains_key(&address) {
            known.retain(|_, (usage, seen)| seen.elapsed() < HOUR || Arc::strong_count(usage) > 1);
        }
        let (usage, seen) = known.entry(address).or_insert_with(|| (self.new_usage(address), Instant::now()));
        *seen = Instant::now();
        Some(usage.clone())
    }

    fn new_usage(&self, address: IpAddr) -> Arc<Usage> {
        let limits = &self.limits;
        Arc::new(Usage {
            address,
            connections: Count::new(limits.max_connections_per_address, "connections from an address"),
            streams: Count::new(limits.max_streams_per_address, "streams and unanswered calls from an address"),
            uploads: Count::new(2, "uploads under way from an address"),
            seats: Count::new(limits.max_play_seats, "seats on an address's Play streams"),
            calls: RateLimiter::direct(Quota::per_second(limits.max_calls_per_second)),
            calls_per_second: limits.max_calls_per_second,
            registrations: RateLimiter::direct(Quota::per_hour(limits.max_registrations_per_hour)),
        })
    }
}
