use rand::RngExt;

use super::{
    form::whole_view,
    sight::Sight,
    subject::Subject,
    walk::{look_different, play_out, viewers, walk},
};
use crate::{
    engine::{Rng, Viewer},
    wire::{Belief, PositionOf, Wire},
};

/// From every view of a game in play, `sample` builds a position that looks the same and is a whole game.
pub fn check_samples<G: Wire>(subject: &Subject<G>) {
    let (mut uncertain, mut with_variety) = (0, 0);
    walk(subject, 8, |visit, rng| {
        let (game, kind) = (visit.game, &*visit.case.kind);
        for viewer in viewers(game).filter(|_| visit.next.is_some()) {
            let belief = match kind.belief(&whole_view(game, viewer), viewer) {
                Ok(belief) => belief,
                // Only seats search.
                Err(_) if viewer == Viewer::Spectator => continue,
                Err(reason) => panic!("`sample` refuses the true view of {viewer:?}: {reason}"),
            };
            let [mut sample, another] = [(); 2].map(|()| sample::<G>(&belief, rng));
            Sight::of(kind, game, viewer).assert_same(&Sight::of(kind, &sample, viewer), viewer, "a bad sample");
            uncertain += usize::from(look_different(game, &sample));
            with_variety += usize::from(look_different(&sample, &another));

            let cards = subject.sorted_cards(&sample);
            // Where seats bring their own decks, a sample has to guess at those too.
            if kind.decks.is_none() {
                assert_eq!(cards, subject.sorted_cards(game), "a bad sample: it has other cards than the game");
            }
            if rng.random_ratio(1, 16) {
                play_out(&mut sample, rng, |_, _, _| {});
                assert_eq!(subject.sorted_cards(&sample), cards, "a bad sample: its cards are not conserved");
            }
        }
    });
    assert!(
        with_variety * 4 >= uncertain,
        "samples hardly vary: {uncertain} differ from the game, yet only {with_variety} from the next sample"
    );
}

pub fn sample<G: Wire>(belief: &Belief, rng: &mut Rng) -> G {
    PositionOf::<G>::of(&*belief(rng)).game.clone()
}
