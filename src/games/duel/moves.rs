//! Moves between zones, and the two ways to lose by them.

use super::{
    Cause, Definition, Duel, FATAL_DAMAGE, Happening, Log, Loss, Marks, Phase, Piece, S_LIMIT, Shown, Spot,
    opening::first_energy,
};
use crate::{engine::Seat, games::duel::cards::ability::Zone};

impl Duel {
    pub(super) fn is_over(&self) -> bool {
        self.phase == Phase::Finished
    }

    pub(super) fn next_handle(&mut self) -> u32 {
        self.last_handle += 1;
        self.last_handle
    }

    /// Whether the S total would stay within its limit with this card.
    pub fn fits(&self, seat: Seat, piece: &Piece) -> bool {
        self.player(seat).s_total + self.definition(piece).energy <= S_LIMIT
    }

    /// Moves a card, which then has these marks and no others.
    pub(super) fn relocate(&mut self, from: Spot, to: Zone, marks: Marks) -> Spot {
        let old = *self.piece(from);
        let handle = match (to, old.handle) {
            (Zone::Hand, _) => 0,
            (_, 0) => self.next_handle(),
            (_, handle) => handle,
        };
        let &Definition { energy, moments, .. } = self.definition(&old);
        let player = &mut self.players[from.seat()];
        if from.zone == Zone::S {
            player.s_total -= energy;
        } else if to == Zone::S {
            player.s_total += energy;
        }
        if matches!(to, Zone::F | Zone::S) {
            player.moments |= moments;
        }
        let at = player.relocate(from.zone, from.at(), to, Piece { handle, marks, ..Piece::new(old.definition) });
        Spot::new(from.seat(), to, at)
    }

    /// Moves a card in sight of all. The sixth card of an X zone ends the game at once.
    pub(super) fn send(&mut self, from: Spot, to: Zone, cause: Cause, events: &mut impl Log) {
        let old = *self.piece(from);
        let marks = match to {
            Zone::S => old.marks & (Marks::SPUN | Marks::SICK),
            Zone::X => Marks::FACE_DOWN | Marks::UNKNOWN.when(from.zone == Zone::Deck),
            Zone::Hand => Marks::REVEALED,
            _ => Marks::NONE,
        };
        let spot = self.relocate(from, to, marks);
        events.public(from.seat(), || {
            // A card that goes to the hand is told with the handle that it gives up.
            let card = Shown { handle: old.handle.max(self.piece(spot).handle), ..self.show(spot) };
            Happening::Moved { card, from: from.zone, to, cause }
        });
        if to == Zone::X && cause != Cause::Defeat && self.player(from.seat()).count(Zone::X) >= FATAL_DAMAGE {
            self.send(first_energy(from.seat()), Zone::X, Cause::Defeat, events);
            self.lose(from.seat(), Loss::Damage, events);
        }
    }

    /// A player who must draw from an empty deck loses.
    pub(super) fn draw(&mut self, seat: Seat, count: usize, events: &mut impl Log) {
        for _ in 0..count {
            let player = &mut self.players[seat];
            let Some(&top) = player.zone(Zone::Deck).first() else { return self.lose(seat, Loss::EmptyDeck, events) };
            let at = player.relocate(Zone::Deck, 0, Zone::Hand, top);
            events.private(
                seat,
                || Happening::Drew(self.show(Spot::new(seat, Zone::Hand, at))),
                || Happening::Drew(Shown::back(0)),
            );
        }
    }

    /// The top card of the deck goes to the X zone; nothing does if the deck is empty.
    pub(super) fn damage(&mut self, seat: Seat, cause: Cause, events: &mut impl Log) {
        if !self.is_over() && self.player(seat).count(Zone::Deck) > 0 {
            self.send(Spot::new(seat, Zone::Deck, 0), Zone::X, cause, events);
        }
    }

    /// The top cards of the deck, as many as it has, go to the graveyard.
    pub(super) fn mill(&mut self, seat: Seat, count: usize, events: &mut impl Log) {
        for _ in 0..count.min(self.player(seat).count(Zone::Deck)) {
            self.send(Spot::new(seat, Zone::Deck, 0), Zone::Graveyard, Cause::Effect, events);
        }
    }

    fn lose(&mut self, seat: Seat, loss: Loss, events: &mut impl Log) {
        self.ask(seat, Phase::Finished);
        (self.attack, self.interrupted) = Default::default();
        self.waiting.clear();
        events.public(seat, || Happening::Lost(loss));
    }
}
