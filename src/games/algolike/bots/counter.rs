//! A near-best response to one other bot, which measures how far that bot can be exploited.
//!
//! It knows the bot's plan for every holding, so it knows exactly what the bot's attacks say of its hand, and how the
//! bot would answer each lie. It tries every shot against every reply and every draw, up to its own next attack. From
//! the fifth turn on that settles the game, and its play is a true best response; before, the odds judge the rest.

use std::collections::HashSet;

use super::{
    exact::Exact,
    find_attack,
    odds::{FACE_DOWN, LAST_DRAW, after_miss, worth_of_hit},
    plan::Planner,
    reading::{Holding, Reading, Shot},
    sly::Sly,
    solver::Solver,
};
use crate::{
    bots::{Bot, BotError, Options},
    engine::{Rng, pace},
    games::algolike::{Action, Algolike, DECK, Numbers, View, opponent},
};

/// Between shots of equal value, it takes the one more likely to hit.
const TIE_BREAK: f32 = 1e-4;

pub struct Counter {
    victim: Box<dyn Planner>,
}

/// The bot that the option `of` names, the first of `names` by default, with its own options.
pub fn victim(options: &mut Options<'_>, names: &[&'static str]) -> Result<Box<dyn Planner>, BotError> {
    Ok(match options.word("of", names)? {
        "sly" => Box::new(Sly::with_options(options)?),
        "solver" => Box::new(Solver::with_options(options)?),
        _ => Box::new(Exact),
    })
}

impl Counter {
    pub fn with_options(options: &mut Options<'_>) -> Result<Self, BotError> {
        Ok(Self { victim: victim(options, &["sly", "exact", "solver"])? })
    }

    /// None if the opponent has done what the victim never would.
    fn best_shot(&self, reading: &Reading, holding: Holding) -> Option<Shot> {
        let tally = reading.tally(reading.defences(holding.cards()));
        let value = |shot| {
            let outcomes = [(true, tally.of(shot)), (false, tally.total - tally.of(shot))];
            let wins = outcomes.into_iter().filter(|&(_, weight)| weight > 0.0).map(|(hit, weight)| {
                if hit && reading.face_down() + 1 == FACE_DOWN {
                    weight
                } else if reading.turn() + 1 == LAST_DRAW {
                    weight * after_miss(reading.turn(), reading.face_down() + usize::from(hit))
                } else {
                    let attack = reading.attack(holding, shot, hit);
                    self.wins_under_reply(&self.victim.follow(reading, attack), holding.cards())
                }
            });
            wins.sum::<f32>() + TIE_BREAK * tally.of(shot)
        };
        let values = reading
            .shots()
            .into_iter()
            .take_while(|_| tally.total > 0.0 && pace::pause().is_ok())
            .map(|shot| (shot, value(shot)));
        values.max_by(|(_, first), (_, second)| first.total_cmp(second)).map(|(shot, _)| shot)
    }

    /// The weight of the victim's hands that `hand` goes on to beat, when the victim is to attack.
    fn wins_under_reply(&self, reading: &Reading, hand: Numbers) -> f32 {
        let plan = self.victim.plan(reading);
        let mut replies = Vec::new();
        let mut seen = HashSet::new();
        for (holding, _) in
            reading.holdings().filter(|&(holding, weight)| weight > 0.0 && (holding.cards() & hand).is_empty())
        {
            let attacks = plan.shots(holding).map(|(shot, _)| reading.attack(holding, shot, shot.hits(hand)));
            replies.extend(attacks.filter(|&attack| seen.insert(attack)));
        }
        let wins = replies.into_iter().map(|reply| {
            wins_by_likeliest_shot(&reading.after(reply, |holding| plan.chance(holding, Shot::of(reply))), hand)
        });
        wins.sum::<f32>() / (DECK - reading.turn()) as f32
    }
}

/// The same when `hand` is to draw and attack.
fn wins_by_likeliest_shot(reading: &Reading, hand: Numbers) -> f32 {
    let (turn, face_down) = (reading.turn(), reading.face_down());
    if face_down == 0 {
        return 0.0;
    }
    let (anyway, worth) = (after_miss(turn, face_down), worth_of_hit(turn, face_down));
    let tallies = reading.draws(hand).map(|holding| reading.tally(reading.defences(holding.cards())));
    tallies.map(|tally| tally.total * anyway + tally.most() * worth).sum::<f32>() / (DECK - turn) as f32
}

impl Bot<Algolike> for Counter {
    fn choose(&self, view: &View, legal: &[Action], rng: &mut Rng) -> usize {
        let reading = self.victim.reading(view, opponent(view.attacking_seat()));
        let shot = reading.zip(Holding::of(view)).and_then(|(reading, holding)| self.best_shot(&reading, holding));
        shot.map_or_else(|| Exact.choose(view, legal, rng), |shot| find_attack(legal, shot))
    }
}
