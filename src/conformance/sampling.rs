use rand::RngExt;

use super::{
    Audit,
    form::Form,
    sight::Sight,
    walk::{play_out, sorted_cards, viewers, walk},
};
use crate::engine::Viewer;

/// From every view of a game in play, `sample` builds a position that looks the same and is a whole game.
pub fn check_samples<G: Audit, F: Form<G>>(games: usize) {
    let (mut beliefs, mut with_variety) = (0, 0);
    walk::<G>(games, |visit, rng| {
        let game = visit.game;
        for viewer in viewers(game).filter(|_| visit.next.is_some()) {
            let belief = match G::belief(&game.view(viewer), visit.prior) {
                Ok(belief) => belief,
                // Only seats search.
                Err(_) if viewer == Viewer::Spectator => continue,
                Err(reason) => panic!("the true view of {viewer:?} is refused: {reason}"),
            };
            let [mut sample, another] = [(); 2].map(|()| G::sample(&belief, rng));
            Sight::of::<F>(game, viewer).assert_same(&Sight::of::<F>(&sample, viewer), viewer, "a bad sample");
            beliefs += 1;
            with_variety += usize::from(viewers(game).any(|other| sample.view(other) != another.view(other)));

            let cards = sorted_cards(&sample);
            if !G::USES_DECKS {
                assert_eq!(cards, sorted_cards(game), "a bad sample: it has other cards than the game");
            }
            if rng.random_ratio(1, 16) {
                play_out(&mut sample, rng, |_, _, _| {});
                assert_eq!(sorted_cards(&sample), cards, "a bad sample: its cards are not conserved");
            }
        }
    });
    assert!(with_variety * 4 >= beliefs, "samples hardly vary: {with_variety} pairs of {beliefs} differ");
}
