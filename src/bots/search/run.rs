//! One simulation: down the tree, on by rollout, and the result back up.

use super::{
    Guide, Shares,
    tree::{Node, Tree},
};
use crate::engine::{Game, NoEvents, Rng, Seat, Seats, list_actions};

/// The search for one decision.
pub struct Run<'a, G: Game, R> {
    pub tree: Tree,
    guide: &'a R,
    view: &'a G::View,
    seat: Seat,
    scratch: Vec<G::Action>,
}

impl<'a, G: Game, R: Guide<G>> Run<'a, G, R> {
    pub fn new(guide: &'a R, view: &'a G::View, seat: Seat, tree: Tree) -> Self {
        Self { tree, guide, view, seat, scratch: Vec::new() }
    }

    /// `first` has just been selected at the root.
    pub fn simulate(&mut self, game: &mut G, first: G::Action, rng: &mut Rng) {
        let cut_off = self.descend(game, first, rng);
        let shares = cut_off.unwrap_or_else(|| self.guide.roll_out(self.view, game, rng, &mut self.scratch));
        self.tree.reward(&shares);
    }

    /// Follows the tree to its edge, unless the guide cuts the simulation off first.
    ///
    /// Seats that act at once all choose at the same `fork`, so that none answers what it could not have seen.
    fn descend(&mut self, game: &mut G, first: G::Action, rng: &mut Rng) -> Option<Shares> {
        let (mut fork, mut at_fork, mut have_chosen) = (Node::ROOT, game.to_act(), Seats::only(self.seat));
        let mut node = fork.after(self.seat, &first);
        game.apply(self.seat, first, &mut NoEvents);
        loop {
            let to_act = game.to_act();
            let yet_to_choose = to_act.iter().find(|&seat| at_fork.contains(seat) && !have_chosen.contains(seat));
            let seat = yet_to_choose.or(to_act.first())?;
            if yet_to_choose.is_none() {
                (fork, at_fork, have_chosen) = (node, to_act, Seats::NONE);
            }
            have_chosen = have_chosen.with(seat);
            if let Some(shares) = self.guide.cut_off(self.view, game, 0) {
                return Some(shares);
            }
            let action = if R::OTHERS_FOLLOW_POLICY && seat != self.seat {
                self.guide.rollout_action(game, seat, rng, &mut self.scratch)
            } else if self.tree.arrive(fork, seat) > R::VISITS_TO_BRANCH {
                list_actions(game, seat, &mut self.scratch);
                self.scratch[self.tree.select(fork, seat, &self.scratch).index].clone()
            } else {
                return None;
            };
            node = node.after(seat, &action);
            game.apply(seat, action, &mut NoEvents);
        }
    }
}
