use rand::{SeedableRng, seq::SliceRandom};

use crate::{
    conformance::built_in::{reason, words},
    engine::{Game, NoEvents, Rng, Seed, Setup},
    games::birdhead::{Birdhead, Cards, kind},
};

#[test]
fn a_card_has_a_reason_exactly_when_no_legal_play_has_it_beside_those_selected() {
    let (kind, mut legal) = (kind(), Vec::new());
    for seed in 0..9 {
        let (seats, mut rng) = (2 + seed as usize % 3, Rng::seed_from_u64(seed));
        let mut game = Birdhead::deal(&Setup::new::<Birdhead>(seats), &Seed::from_number(seed), &mut NoEvents);
        while let Some(seat) = game.to_act().first() {
            let next = (seat + 1) % seats;
            let waiting = words(&kind, &game, next);
            assert!(game.hand(next).each().all(|card| reason(&waiting, "", &card.to_string()).is_some()));

            let (words, play) = (words(&kind, &game, seat), game.random_action(seat, &mut rng, &mut legal));
            game.legal_actions(seat, &mut legal);
            let mut order: Vec<Cards> = play.each().collect();
            order.shuffle(&mut rng);
            for count in 0..=order.len() {
                let selected: Cards = order[..count].iter().copied().sum();
                for card in (game.hand(seat) - selected).each() {
                    let is_used = legal.iter().any(|play| play.contains(selected + card));
                    assert_eq!(
                        reason(&words, &selected.to_string(), &card.to_string()).is_none(),
                        is_used,
                        "seed {seed}"
                    );
                }
            }
            game.apply(seat, play, &mut NoEvents);
        }
    }
}
