use rand::SeedableRng;

use crate::{
    conformance::built_in::{reason, words},
    engine::{Game, NoEvents, Rng, Seed, Setup},
    games::algolike::{Algolike, kind},
};

#[test]
fn a_card_has_a_reason_exactly_when_no_legal_action_uses_it() {
    let (kind, mut legal) = (kind(), Vec::new());
    for seed in 0..40 {
        let mut game = Algolike::deal(&Setup::new::<Algolike>(2), &Seed::from_number(seed), &mut NoEvents);
        let mut rng = Rng::seed_from_u64(seed);
        while let Some(actor) = game.to_act().first() {
            game.legal_actions(actor, &mut legal);
            for reader in 0..2 {
                let words = words(&kind, &game, reader);
                for (owner, position) in
                    (0..2).flat_map(|seat| (0..game.hands[seat].len() as u8).map(move |at| (seat, at)))
                {
                    let is_used = reader == actor
                        && legal.iter().any(|action| match owner == actor {
                            true => action.attacker == Some(position),
                            false => action.target == position,
                        });
                    assert_eq!(reason(&words, "", &format!("{owner}:{position}")).is_none(), is_used, "seed {seed}");
                }
            }
            game.apply(actor, game.random_action(actor, &mut rng, &mut legal), &mut NoEvents);
        }
    }
}
