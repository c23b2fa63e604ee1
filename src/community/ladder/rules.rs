//! How a result moves ratings. `docs/ladder.md` states these rules.
//!
//! Names are free, so a result against another player may have been arranged. One against built-in bots cannot be. Each
//! player therefore has a second rating from those games alone, which establishes them and limits their score.

use skillratings::{
    MultiTeamOutcome,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};

use crate::store::{Rating, Standing};

const NEW: Rating = Rating { mean: 25.0, uncertainty: 25.0 / 3.0 };
pub const NEWCOMER: Standing =
    Standing { rating: NEW, against_built_in: NEW, built_in_wins: 0, players_beaten: 0, provisional: true };

/// How much a player's strength may change from one game to the next. It keeps the uncertainty above 1.5 or so.
const DRIFT: f64 = 25.0 / 300.0;
/// The rating of `random` in every game.
const RANDOM: f64 = 10.0;
/// Keeps a score that stops at [`RANDOM`] from being rounded to just above it.
const ROUNDING: f64 = 1e-9;
const WINS_TO_ESTABLISH: i64 = 10;
/// What each different established player that one has beaten adds to one's ceiling.
const ROOM_PER_PLAYER: f64 = 1.0;

#[derive(Clone, Copy)]
pub enum Seat {
    BuiltIn(Rating),
    Player(Standing),
}

impl Seat {
    fn rating(&self) -> Rating {
        match *self {
            Self::BuiltIn(rating) | Self::Player(Standing { rating, .. }) => rating,
        }
    }

    fn is_provisional(&self) -> bool {
        matches!(self, Self::Player(standing) if standing.provisional)
    }
}

pub fn score(rating: Rating) -> f64 {
    rating.mean - 3.0 * rating.uncertainty
}

/// The highest score that a player can have, until they do better against built-in bots or beat somebody new.
pub fn ceiling(standing: &Standing) -> f64 {
    let proven = standing.against_built_in;
    let room = if standing.provisional { 0.0 } else { ROOM_PER_PLAYER * standing.players_beaten as f64 };
    (score(proven) + room).min(proven.mean).max(RANDOM)
}

/// The pairs of a winner's and a loser's seat that count towards `players_beaten`, the first time that they happen.
pub fn wins_among_established(seats: &[Seat], places: &[u32]) -> Vec<(usize, usize)> {
    let is_established = |&seat: &usize| matches!(seats[seat], Seat::Player(standing) if !standing.provisional);
    let established = || (0..seats.len()).filter(is_established);
    let pairs = established().flat_map(|winner| established().map(move |loser| (winner, loser)));
    pairs.filter(|&(winner, loser)| places[winner] < places[loser]).collect()
}

/// The standing of the player in seat `own` after a game. `seats` and `places` are by seat.
pub fn rate(own: usize, before: Standing, seats: &[Seat], places: &[u32]) -> Standing {
    let opponents = || seats.iter().zip(places).enumerate().filter(|&(seat, _)| seat != own).map(|(_, other)| other);
    let counted = || opponents().filter(|(seat, _)| before.provisional || !seat.is_provisional());
    let after_game = |rating| update(rating, places[own], counted().map(|(seat, &place)| (seat.rating(), place)));
    let mut after = Standing { rating: after_game(before.rating), ..before };

    // A second player at the table could help the first against the bots.
    if opponents().all(|(seat, _)| matches!(seat, Seat::BuiltIn(_))) {
        let proven = after_game(before.against_built_in);
        after.against_built_in = proven;
        after.built_in_wins += i64::from(opponents().any(|(_, &place)| places[own] < place));
        if before.provisional && score(proven) > score(after.rating) {
            after.rating = proven;
        }
        after.provisional = match before.provisional {
            true => after.built_in_wins < WINS_TO_ESTABLISH || score(proven) < RANDOM,
            // Or one could finish the games that go well first, and the others once established.
            false => proven.mean < RANDOM,
        };
    } else if before.provisional {
        after.rating = stopped_at_random(before.rating, after.rating);
    }
    if !after.provisional {
        after.rating = held_to(after.rating, ceiling(&after));
    }
    after
}

/// A rating without the change that one game made to it. The uncertainty stays within what play can lead to.
pub fn given_back(now: Rating, before: Rating, after: Rating) -> Rating {
    let uncertainty = now.uncertainty + before.uncertainty - after.uncertainty;
    Rating {
        mean: now.mean + before.mean - after.mean,
        uncertainty: uncertainty.max(now.uncertainty.min(before.uncertainty)).min(NEW.uncertainty),
    }
}

/// Weng and Lin's step, after the drift. With no opponents nothing changes.
fn update(own: Rating, place: u32, opponents: impl Iterator<Item = (Rating, u32)>) -> Rating {
    let drifted = Rating { uncertainty: own.uncertainty.hypot(DRIFT).min(NEW.uncertainty), ..own };
    let team = |(Rating { mean, uncertainty }, place)| ([WengLinRating { rating: mean, uncertainty }], place);
    let teams: Vec<_> = std::iter::once((drifted, place)).chain(opponents).map(team).collect();
    if teams.len() == 1 {
        return own;
    }
    let ranked: Vec<_> =
        teams.iter().map(|(team, place)| (&team[..], MultiTeamOutcome::new(*place as usize))).collect();
    let after = weng_lin_multi_team(&ranked, &WengLinConfig::new())[0][0];
    Rating { mean: after.rating, uncertainty: after.uncertainty }
}

/// As much of a change as leaves the score at or below that of `random`. A score that is above it does not move.
fn stopped_at_random(before: Rating, after: Rating) -> Rating {
    let room = RANDOM - ROUNDING - score(before);
    if score(before) > RANDOM {
        return before;
    } else if score(after) <= RANDOM {
        return after;
    }
    let share = room.max(0.0) / (score(after) - score(before));
    let part = |before: f64, after: f64| before + share * (after - before);
    Rating { mean: part(before.mean, after.mean), uncertainty: part(before.uncertainty, after.uncertainty) }
}

/// What lies above the ceiling is unproven, so it becomes uncertainty, up to a newcomer's.
fn held_to(rating: Rating, ceiling: f64) -> Rating {
    if score(rating) <= ceiling {
        return rating;
    }
    let mean = rating.mean.min(ceiling + 3.0 * NEW.uncertainty);
    Rating { mean, uncertainty: (mean - ceiling) / 3.0 }
}
