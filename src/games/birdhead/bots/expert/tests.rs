use rand::SeedableRng;

use super::inputs::Stakes;
use crate::{
    engine::{Game, NoEvents, Rng, Seed, Setup, Viewer, pace},
    games::birdhead::{
        Birdhead, Cards,
        bots::tests::{try_bot, win_share},
    },
};

#[test]
fn the_network_alone_beats_sarsa_at_a_table_of_two() {
    let share = win_share("expert:sims=1", "sarsa", 2, 200);
    assert!(share > 0.53, "{share}");
}

#[test]
fn a_seat_stakes_a_loss_on_its_own_last_card_and_a_gain_on_the_leaders() {
    let stakes = Stakes::new(&[3, 12, 7], 2);
    let [own, leader, _, empty] = stakes.gains.as_chunks::<5>().0 else { panic!("there are four seats") };
    assert!(own.iter().all(|&gain| gain < 0.0) && leader.iter().all(|&gain| gain > 0.0));
    assert_eq!(empty, &[0.0; 5]);
    assert_eq!(stakes.gain(&[3, 12, 7 + 11]), own[4]);
}

/// Each position of a game between four `sarsa`.
fn positions(seed: u64) -> impl Iterator<Item = Birdhead> {
    let first = Birdhead::deal(&Setup::new::<Birdhead>(4), &Seed::from_number(seed), &mut NoEvents);
    std::iter::successors(Some(first), |game| {
        let mut next = game.clone();
        next.apply(game.table().turn(), super::sarsa::SHIPPED.play(game, &mut Vec::new()), &mut NoEvents);
        (!next.table().is_over()).then_some(next)
    })
}

fn choice(spec: &str, game: &Birdhead) -> Cards {
    let (seat, mut legal) = (game.table().turn(), Vec::new());
    game.legal_actions(seat, &mut legal);
    legal[try_bot(spec).unwrap().choose(&game.view(Viewer::Seat(seat)), &legal, &mut Rng::seed_from_u64(1))]
}

#[test]
fn simulations_overrule_the_network_now_and_then() {
    let differs = |game: &Birdhead| choice("expert:sims=100", game) != choice("expert:sims=1", game);
    let overruled = positions(1).take(100).filter(differs).count();
    assert!((2..30).contains(&overruled), "{overruled}");
}

#[test]
fn it_stops_thinking_when_told_to() {
    for game in positions(2).take(20) {
        let stopped = pace::paced(|| Err(pace::Stop::Cancelled), || choice("expert:sims=4000000000", &game));
        assert_eq!(stopped, choice("expert:sims=1", &game));
    }
}
