//! The servers, and what is done to them.

use std::{collections::BTreeMap, process::Command, time::Duration};

use rand::{RngExt, seq::IndexedRandom};

use super::world::Rng;
use crate::support::{Database, Proxy, Server, sleep_ms, succeeds};

/// A shell command that stops PostgreSQL without warning and starts it again.
const RESTART_POSTGRES: &str = "CARDHALL_TEST_POSTGRES_RESTART";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Kill,
    Terminate,
    Cut,
    Delay,
    FullDisk,
    LockedDatabase,
    Pause,
    DatabaseRestart,
    Rest,
}

impl Fault {
    /// Those that this machine and this database allow.
    pub fn all() -> Vec<Self> {
        let is_set = |name| std::env::var_os(name).is_some();
        let on_postgres = is_set("CARDHALL_TEST_POSTGRES");
        let possible = [
            (Self::Kill, true),
            (Self::Cut, true),
            (Self::Delay, true),
            (Self::LockedDatabase, true),
            (Self::Terminate, cfg!(unix)),
            (Self::Pause, cfg!(unix) && on_postgres),
            (Self::FullDisk, cfg!(target_os = "linux") && !on_postgres),
            (Self::DatabaseRestart, is_set(RESTART_POSTGRES)),
        ];
        possible.into_iter().filter(|(_, is_possible)| *is_possible).map(|(fault, _)| fault).collect()
    }
}

pub struct Nemesis {
    pub servers: Vec<Server>,
    pub proxies: Vec<Proxy>,
    pub struck: BTreeMap<Fault, u64>,
    rng: Rng,
}

impl Nemesis {
    pub async fn start(database: &Database, rng: Rng) -> Self {
        let count = if database.is_postgres() { 3 } else { 1 };
        let servers: Vec<_> = (0..count).map(|_| Server::on(database, &["--log", "warn"])).collect();
        let proxies = futures_util::future::join_all(servers.iter().map(|server| Proxy::to(&server.address))).await;
        Self { servers, proxies, struck: BTreeMap::new(), rng }
    }

    pub fn kills(&self) -> u64 {
        self.struck.get(&Fault::Kill).copied().unwrap_or(0)
    }

    pub async fn strike(&mut self, faults: &[Fault]) {
        sleep_ms(self.rng.random_range(20..400)).await;
        // Each fault comes once before any comes again, so that a short run has them all; kills come often.
        let unseen = faults.iter().find(|fault| !self.struck.contains_key(fault));
        let usual = if faults.contains(&Fault::Kill) && self.rng.random_bool(0.6) { &[Fault::Kill] } else { faults };
        let fault = *unseen.or(usual.choose(&mut self.rng)).unwrap();
        let victim = self.rng.random_range(0..self.servers.len());
        let (server, proxy) = (&mut self.servers[victim], &self.proxies[victim]);
        let (short, long) = (self.rng.random_range(50..500), self.rng.random_range(1000..3500));
        match fault {
            Fault::Kill => tokio::task::block_in_place(|| server.restart()),
            Fault::Terminate => tokio::task::block_in_place(|| {
                server.signal("TERM");
                assert!(server.process.wait().unwrap().success());
                server.restart();
            }),
            Fault::Cut => proxy.cut(),
            Fault::Delay => proxy.stall_for(Duration::from_millis(short)).await,
            Fault::FullDisk => {
                server.set_disk_full(true);
                sleep_ms(short).await;
                server.set_disk_full(false);
            }
            Fault::LockedDatabase => server.database.locked(sleep_ms(long)).await,
            Fault::Pause => {
                server.signal("STOP");
                sleep_ms(long + 2000).await;
                server.signal("CONT");
            }
            Fault::DatabaseRestart => {
                let restart = std::env::var(RESTART_POSTGRES).unwrap();
                tokio::task::block_in_place(|| succeeds(Command::new("sh").args(["-c", &restart])));
            }
            Fault::Rest => sleep_ms(long).await,
        }
        *self.struck.entry(fault).or_default() += 1;
        for server in &mut self.servers {
            assert_eq!(server.process.try_wait().unwrap(), None, "a server died by itself:\n{}", server.log());
        }
    }
}
