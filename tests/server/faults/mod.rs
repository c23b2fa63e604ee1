//! The guarantees under faults. Many clients play on the real binary and keep their own record of what was
//! acknowledged, while faults drawn from a seed strike; then the faults stop, and everything must finish.
//!
//! `CARDHALL_FAULT_SEED` repeats a run's games and its order of faults; their timing is the machine's.

mod challengers;
mod checks;
mod clients;
mod nemesis;
#[cfg(unix)]
mod promotion;
mod world;

use std::{
    sync::{Arc, atomic::Ordering},
    time::{Duration, Instant},
};

use nemesis::{Fault, Nemesis};
use rand::SeedableRng;
use tokio::task::JoinSet;
use world::{Rng, World};

use crate::support::{Database, PATIENCE, Server};

const TABLES: u64 = 8;
const SEEKERS: u64 = 3;
const CHALLENGERS: u64 = 3;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap())
}

fn seed() -> u64 {
    let seed = setting("CARDHALL_FAULT_SEED").unwrap_or(1);
    println!("CARDHALL_FAULT_SEED={seed}");
    seed
}

/// Strikes with these faults until `is_enough`, and checks everything.
async fn run(faults: &[Fault], mut is_enough: impl FnMut(&Nemesis, &World) -> bool) {
    let seed = seed();
    let mut nemesis = Nemesis::start(&Database::new(), Rng::seed_from_u64(seed)).await;
    let world = Arc::new(World::new(&nemesis.proxies));
    let mut clients = JoinSet::new();
    let rng = |client: u64| Rng::seed_from_u64(seed << 8 | client);
    for table in 1..=TABLES {
        clients.spawn(clients::keep_creating(world.clone(), rng(table)));
    }
    for seeker in 1..=SEEKERS {
        let player = nemesis.servers[0].register(&format!("seeker {seeker}")).await;
        clients.spawn(clients::keep_seeking(world.clone(), player, rng(TABLES + seeker)));
    }
    let (bot, mut copies) = (nemesis.servers[0].party("bot").await, JoinSet::new());
    for copy in 0..2 {
        copies.spawn(challengers::keep_online(world.clone(), bot.clone(), copy));
    }
    for challenger in 1..=CHALLENGERS {
        let player = nemesis.servers[0].party(&format!("challenger {challenger}")).await;
        clients.spawn(challengers::keep_challenging(world.clone(), player, rng(TABLES + SEEKERS + challenger)));
    }

    let organiser = nemesis.servers[0].party("organiser").await;
    let organising = tokio::spawn(challengers::keep_organising(world.clone(), organiser, rng(0)));

    while !is_enough(&nemesis, &world) {
        nemesis.strike(faults).await;
        clients.try_join_next().transpose().expect("a client's check failed");
        copies.try_join_next().transpose().expect("the bot's check failed");
    }
    world.is_winding_down.store(true, Ordering::Relaxed);
    tokio::time::timeout(PATIENCE, clients.join_all()).await.expect("every game is able to finish");

    let database = &nemesis.servers[0].database;
    let challenges = database.count("challenges");
    assert!(challenges > 0 && challenges == database.count("challenges WHERE game_id IS NOT NULL"));
    let counted =
        tokio::time::timeout(PATIENCE, organising).await.expect("every tournament is able to finish").unwrap();
    assert_eq!(database.count("games JOIN listings ON game_id = id WHERE list LIKE '!%'"), counted);
    drop(copies);

    // What memory held must not hide what the disk has lost.
    nemesis.servers.iter_mut().for_each(Server::restart);
    checks::ends_are_stored(&world).await;
    let checked = crate::support::succeeds(&mut nemesis.servers[0].command(&[
        "db",
        "check",
        "--db",
        &nemesis.servers[0].database.location,
    ]));
    println!(
        "survived {:?} with {challenges} challenges, {counted} tournament games and {} acknowledged actions; {checked}",
        nemesis.struck,
        world.acknowledged.load(Ordering::Relaxed)
    );
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn nothing_is_lost_doubled_or_leaked_under_faults() {
    let (faults, games) = (Fault::all(), setting("CARDHALL_FAULT_GAMES").unwrap_or(40) as usize);
    run(&faults, |nemesis, world| {
        nemesis.struck.len() == faults.len() && nemesis.kills() >= 8 && world.games() >= games
    })
    .await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "long"]
async fn long_run_of_kills() {
    let kills = setting("CARDHALL_FAULT_KILLS").unwrap_or(1000);
    let faults = [Fault::all(), vec![Fault::Kill; 20]].concat();
    run(&faults, |nemesis, _| nemesis.kills() >= kills).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "long"]
async fn long_soak_with_flat_memory_handles_and_log() {
    let length = Duration::from_secs(60 * setting("CARDHALL_FAULT_MINUTES").unwrap_or(30));
    let (began, mut samples) = (Instant::now(), Vec::new());
    run(&[Fault::Cut, Fault::Delay, Fault::Rest, Fault::Rest], |nemesis, _| {
        let server = &nemesis.servers[0];
        let handles = std::fs::read_dir(format!("/proc/{}/fd", server.process.id())).unwrap().count();
        let log = std::fs::metadata(format!("{}-wal", server.database.location)).map_or(0, |file| file.len());
        samples.push([server.memory_mb(), handles as f64, log as f64 / f64::from(1 << 20)]);
        began.elapsed() > length
    })
    .await;
    for (at, what) in ["memory in MB", "file handles", "write-ahead log in MB"].into_iter().enumerate() {
        let peak = |part: &[[f64; 3]]| part.iter().map(|sample| sample[at]).fold(0.0, f64::max);
        let peaks: Vec<_> = samples.chunks(samples.len().div_ceil(6)).map(peak).collect();
        println!("{what}, the most in each sixth of the run: {peaks:.1?}");
        assert!(peaks[5] <= peaks[1] * 1.15 + 2.0, "{what} grows");
    }
}
