//! Whose turn it is: addresses take turns, so do the players of each, and so do each player's games.

use std::{
    collections::{BTreeMap, HashMap},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

/// A paused job holds a thread and its memory, so a job may begin only while fewer than this many are paused.
const MOST_PAUSED: usize = 96;
/// What a paused job counts towards that limit: for any job, and on top of that for one of its own address, player
/// and game. So one player can pause 11 jobs and one address 24, and there is room left for others.
const WEIGHTS: [usize; 4] = [1, 3, 5, 0];

/// Whose time a job uses.
#[derive(Clone, Copy)]
pub struct Share([u64; 3]);

impl Share {
    /// `address` is `None` for a caller that is exempt from limits. Each such player counts as an address.
    pub fn new(address: Option<impl Hash>, player: impl Hash, game: impl Hash) -> Self {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let player = hasher.hash_one(player);
        Self([address.map_or(player, |address| hasher.hash_one(address)), player, hasher.hash_one(game)])
    }

    pub(super) fn path(self, job: u64) -> Path {
        let Self([address, player, game]) = self;
        [address, player, game, job]
    }
}

pub type Path = [u64; 4];

/// The jobs that wait for a thread: all of them, or those of one address, player or game, or one job.
pub struct Queue<T> {
    job: Option<T>,
    /// How many of them have begun.
    paused: usize,
    /// Each with its place in `order`.
    members: HashMap<u64, (u64, Self)>,
    order: BTreeMap<u64, u64>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { job: None, paused: 0, members: HashMap::new(), order: BTreeMap::new() }
    }
}

impl<T> Queue<T> {
    pub fn push(&mut self, path: &[u64], job: T, has_begun: bool) {
        self.paused += usize::from(has_begun);
        let [key, rest @ ..] = path else { return self.job = Some(job) };
        let (_, member) = self.members.entry(*key).or_insert_with(|| (append(&mut self.order, *key), Self::default()));
        member.push(rest, job, has_begun);
    }

    pub fn remove(&mut self, path: &[u64]) -> Option<T> {
        let [key, rest @ ..] = path else {
            self.paused = 0;
            return self.job.take();
        };
        let (place, member) = self.members.get_mut(key)?;
        let paused = member.paused;
        let job = member.remove(rest)?;
        self.paused -= paused - member.paused;
        if member.members.is_empty() {
            self.order.remove(place);
            self.members.remove(key);
        }
        Some(job)
    }

    /// Puts the address, the player and the game of this path behind all the others.
    pub fn send_back(&mut self, path: &[u64]) {
        if let [key, rest @ ..] = path
            && let Some((place, member)) = self.members.get_mut(key)
        {
            self.order.remove(place);
            *place = append(&mut self.order, *key);
            member.send_back(rest);
        }
    }

    /// Takes the job whose turn it is.
    pub fn pop(&mut self) -> Option<T> {
        let mut path = Path::default();
        self.find_next(&mut path, 0, MOST_PAUSED).then_some(())?;
        self.send_back(&path);
        self.remove(&path)
    }

    /// Writes into `path` the way to the first job that has begun or has `room` to begin, if there is one.
    fn find_next(&self, path: &mut Path, depth: usize, room: usize) -> bool {
        if room == 0 && self.paused == 0 {
            return false;
        }
        let Some(weight) = WEIGHTS.get(depth) else { return true };
        let room = room.saturating_sub(weight * self.paused);
        self.order.values().any(|key| {
            path[depth] = *key;
            self.members[key].1.find_next(path, depth + 1, room)
        })
    }
}

/// Gives the place that `key` got.
fn append(order: &mut BTreeMap<u64, u64>, key: u64) -> u64 {
    let place = order.last_key_value().map_or(0, |(last, _)| last + 1);
    order.insert(place, key);
    place
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An address, a player and a game.
    type Owner = (u32, u32, u32);

    /// The jobs that get the first `count` turns, if none of them ever ends.
    fn turns(owners: &[Owner], count: usize) -> Vec<usize> {
        let path = |job: usize| Share::new(Some(owners[job].0), owners[job].1, owners[job].2).path(job as u64);
        let mut queue = Queue::default();
        (0..owners.len()).for_each(|job| queue.push(&path(job), job, false));
        let turn = |_| {
            let job = queue.pop().unwrap();
            queue.push(&path(job), job, true);
            job
        };
        (0..count).map(turn).collect()
    }

    fn begun(owners: &[Owner]) -> std::collections::HashSet<usize> {
        turns(owners, 2000).into_iter().collect()
    }

    #[test]
    fn time_is_shared_between_addresses_then_players_then_games() {
        let turns = turns(&[(1, 1, 1), (1, 1, 1), (1, 1, 2), (1, 2, 3), (2, 3, 4)], 160);
        let shares = [0, 1, 2, 3, 4].map(|job| turns.iter().filter(|&&turn| turn == job).count());
        assert_eq!(shares, [10, 10, 20, 40, 80]);
    }

    #[test]
    fn few_jobs_begin_however_many_wait() {
        let many = |owner: fn(u32) -> Owner| begun(&(0..300).map(owner).collect::<Vec<_>>()).len();
        assert_eq!([many(|n| (0, 0, n)), many(|n| (0, n, n)), many(|n| (n, n, n))], [11, 24, MOST_PAUSED]);
    }

    #[test]
    fn a_player_who_may_begin_no_more_leaves_room_for_a_neighbour() {
        let mut queue = Queue::default();
        let path = |player: &str, job: u64| Share::new(Some("address"), player, job).path(job);
        (0..11).for_each(|job| queue.push(&path("greedy", job), "paused", true));
        queue.push(&path("greedy", 11), "twelfth", false);
        queue.push(&path("modest", 12), "modest", false);
        assert_eq!([queue.pop(), queue.pop()], [Some("paused"), Some("modest")]);
    }
}
