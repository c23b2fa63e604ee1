//! The legal actions.

use rand::RngExt;

use super::{Action, Duel, Phase, Throw, opponent};
use crate::engine::{Rng, Seat};

impl Duel {
    /// Replaces `out` with the legal actions, but with at most `most_payments` of each play.
    #[inline]
    pub fn list(&self, seat: Seat, most_payments: usize, out: &mut Vec<Action>) {
        out.clear();
        match self.phase {
            Phase::Mulligan => out.extend([Action::Mulligan(false), Action::Mulligan(true)]),
            Phase::Janken => out.extend(Throw::ALL.map(Action::Throw)),
            Phase::Order => out.extend([Action::GoFirst(true), Action::GoFirst(false)]),
            Phase::Retreat => self.retreats(seat).for_each(|at| out.push(Action::Retreat(at))),
            Phase::XSkill => out.extend(self.check_x_skill(seat).is_ok().then_some(Action::XSkill)),
            Phase::Main => {
                self.each_play(seat, |play, purse| {
                    out.extend(purse.payments(play.cost, 0).take(most_payments).map(|pay| play.paid_with(pay)));
                });
                self.list_main_abilities(seat, out);
                self.list_attacks(seat, out);
                out.push(Action::EndTurn);
            }
            Phase::Adjust => out.extend(self.adjustments(seat).map(Action::Adjust)),
            Phase::Guard => out.extend(self.guards(seat).map(Action::Guard)),
            Phase::Destroyed => out.extend(self.destroyed(seat).map(|spot| Action::Retreat(spot.at))),
            Phase::Confirm => out.push(Action::Accept),
            Phase::Choose if self.is_picking_option() => {
                out.extend((0..self.ability().1.options.len() as u8).map(Action::Option));
            }
            Phase::Choose => self.each_choice(|spot| out.push(Action::Choose(spot))),
            Phase::Finished => {}
        }
        if self.may_decline() {
            out.push(Action::Decline);
        }
    }

    /// Picks evenly among the actions of the main phase, counting its plays and attacks rather than listing them.
    #[inline]
    pub(super) fn random_main_action(&self, seat: Seat, rng: &mut Rng, uses: &mut Vec<Action>) -> Action {
        let (mut plays, mut picked) = (0, None);
        self.each_play(seat, |play, purse| {
            let payments = purse.count_payments(play.cost) as u32;
            plays += payments;
            let payment = rng.random_range(0..plays);
            picked = if payment < payments { Some((play, payment)) } else { picked };
        });
        uses.clear();
        self.list_main_abilities(seat, uses);
        let targets = self.targets(opponent(seat)).count() as u32;
        let attacks = self.attackers(seat).count() as u32 * targets;

        let pick = rng.random_range(0..plays + attacks + uses.len() as u32 + 1);
        let action = if pick < plays {
            picked.and_then(|(play, payment)| {
                let pay = self.listed_payment(seat, play.element, play.cost, payment as usize)?;
                Some(play.paid_with(pay))
            })
        } else if pick < plays + attacks {
            let attacker = self.attackers(seat).nth(((pick - plays) / targets) as usize);
            let target = self.targets(opponent(seat)).nth(((pick - plays) % targets) as usize);
            attacker.zip(target).map(|(attacker, target)| Action::Attack { attacker, target })
        } else {
            uses.get((pick - plays - attacks) as usize).copied()
        };
        action.unwrap_or(Action::EndTurn)
    }
}
