//! What the conformance suite needs to know of a duel's insides.

use std::{rc::Rc, sync::Arc};

use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom, SliceRandom},
};

use super::{
    Action, Duel, Happening, Marks, Phase, Piece, Prior, Spot, Throw,
    opening::{LAST_TIE, first_energy},
    player::ZONES,
    tests::{golden, random_cards},
};
use crate::{
    conformance::{
        Audit, Suite,
        built_in::{self, Case},
    },
    engine::{Dealer, Game, Rng, Seat, Seed, Setup, Viewer},
    games::duel::{
        cards::{CardList, CardType, Deck, ability::Zone},
        two_decks,
    },
};

pub fn suite() -> Suite<Duel> {
    let cases = Box::new(|_, rng: &mut Rng| {
        let (setup, list) = any_setup(rng);
        Case { setup, kind: Rc::new(super::kind(&list)), known: Prior::new(&list) }
    });
    // These decks are written out in the test, so that editing a starter deck does not change the transcript.
    let decks = golden::decks();
    let deck = |at: usize| &*decks[at % decks.len()];
    let golden = (0..decks.len().div_ceil(2)).map(|game| two_decks([deck(2 * game), deck(2 * game + 1)]));
    built_in::suite(160, cases).transcript_of("tests/golden/duel.txt".into(), golden.collect())
}

/// Starter decks, decks of plain cards, and decks of random cards with random abilities, with their card list.
pub fn any_setup(rng: &mut Rng) -> (Setup, Arc<CardList>) {
    let (list, decks) = match rng.random_range(0..5) {
        0 | 1 => {
            let list = CardList::shipped();
            let decks = [(); 2].map(|()| Deck::clone(&list.starters().choose(rng).unwrap().deck));
            return (two_decks(decks.each_ref()), list);
        }
        kind => random_cards::list_and_decks(kind > 2, rng),
    };
    (two_decks(decks.each_ref()), Arc::new(list))
}

impl Audit for Duel {
    fn rearrange(&self, viewer: Viewer, rng: &mut Rng) -> Self {
        let mut twin = self.clone();
        twin.dealer = Dealer::new(&Seed::from_rng(rng));
        for seat in 0..2 {
            let is_own = viewer.is(seat);
            let mut secrets: Vec<_> = (ZONES.into_iter().flat_map(|zone| self.spots(seat, zone)))
                .filter(|(spot, piece)| match spot.zone {
                    Zone::Deck => true,
                    Zone::X => piece.is(Marks::UNKNOWN),
                    Zone::Hand => !is_own && !piece.is(Marks::REVEALED),
                    _ => false,
                })
                .map(|(spot, piece)| (spot, piece.definition))
                .collect();
            let mut cards: Vec<_> = secrets.iter().map(|&(_, card)| card).collect();
            cards.shuffle(rng);
            if !is_own {
                // The deck list is a secret too: some cards give way to others, of either deck.
                for card in cards.iter_mut().take(rng.random_range(0..8)) {
                    *card = self.any_definition(false, rng);
                }
                if self.turn == 0 {
                    secrets.push((first_energy(seat), 0));
                    cards.push(self.any_definition(true, rng));
                }
                twin.players[seat].thrown = self.players[seat].thrown.map(|_| *Throw::ALL.choose(rng).unwrap());
            }
            for (&(spot, _), card) in secrets.iter().zip(cards) {
                twin.piece_mut(spot).definition = card;
            }
            twin.players[seat].sort_hand();
            twin.players[seat].recount(&self.definitions);
        }
        twin
    }

    fn all_cards(&self) -> Vec<u32> {
        let cards = |seat| ZONES.into_iter().flat_map(move |zone| self.spots(seat, zone));
        (0..2).flat_map(cards).map(|(spot, piece)| (spot.seat() as u32) << 16 | u32::from(piece.definition)).collect()
    }

    fn any_action(&self, seat: Seat, rng: &mut Rng) -> Option<Action> {
        let place = |seat, zone, rng: &mut Rng| rng.random_range(0..=self.player(seat).count(zone)) as u8;
        let spot = |zones: &[Zone], rng: &mut Rng| {
            let (seat, zone) = (rng.random_range(0..2), *zones.choose(rng).unwrap());
            Spot::new(seat, zone, place(seat, zone, rng).into())
        };
        let kind = match self.phase {
            _ if rng.random_ratio(1, 4) => rng.random_range(0..16),
            Phase::Retreat | Phase::Destroyed => 3,
            Phase::XSkill => 4,
            Phase::Main => rng.random_range(5..8),
            Phase::Adjust => 8,
            Phase::Guard => 9,
            _ if self.is_picking_option() => 15,
            _ => 10,
        };
        Some(match kind {
            0 => Action::Mulligan(rng.random()),
            1 => Action::Throw(*Throw::ALL.choose(rng).unwrap()),
            2 => Action::GoFirst(rng.random()),
            3 => Action::Retreat(place(seat, Zone::F, rng)),
            4 => Action::XSkill,
            5 => Action::Play {
                card: place(seat, Zone::Hand, rng),
                onto: rng.random_ratio(1, 4).then(|| place(seat, Zone::F, rng)),
                pay: (0..=usize::from(place(seat, Zone::S, rng))).filter(|_| rng.random_ratio(2, 3)).collect(),
            },
            6 => {
                Action::Attack { attacker: place(seat, Zone::F, rng), target: spot(&[Zone::F, Zone::S, Zone::X], rng) }
            }
            7 => Action::Use { card: spot(&[Zone::F, Zone::S, Zone::Hand], rng), ability: rng.random_range(0..3) },
            8 => Action::Adjust(place(seat, Zone::S, rng)),
            9 => Action::Guard(place(seat, Zone::F, rng)),
            10 | 11 => Action::Choose(spot(&ZONES, rng)),
            12 => Action::Accept,
            13 => Action::Decline,
            15 => Action::Option(rng.random_range(0..4)),
            _ => Action::EndTurn,
        })
    }

    /// A play that is listed with some payment may be made with any other that covers its cost.
    fn is_legal_unlisted(&self, seat: Seat, action: Action) -> bool {
        let Action::Play { card, onto, pay } = action else { return false };
        let mut legal = Vec::new();
        self.legal_actions(seat, &mut legal);
        if legal.contains(&action) || !legal.iter().any(|listed| listed.is_same_play(action)) {
            return false;
        }
        let held = |zone, at: usize| self.player(seat).zone(zone).get(at);
        let cost = self.standing().cost(Spot::new(seat, Zone::Hand, card.into()));
        let card = self.definition(held(Zone::Hand, card.into()).unwrap());
        let discount = onto.map_or(0, |at| self.definition(held(Zone::F, at.into()).unwrap()).energy);
        let gives = |piece: &Piece| {
            let payer = self.definition(piece);
            (!piece.is(Marks::SPUN) && payer.pays_for(card.element)).then_some(payer.energy)
        };
        let given: Option<u32> = pay.places().map(|at| gives(held(Zone::S, at)?)).sum();
        given.is_some_and(|given| given + discount >= cost)
    }

    fn reveals_difference(&self, other: &Self, seat: Seat, action: Action, viewer: Viewer) -> bool {
        let throws = |duel: &Self| duel.players.each_ref().map(|player| player.thrown);
        let shows_throws = self.phase == Phase::Janken && (throws(self) != throws(other) || self.ties + 1 == LAST_TIE);
        shows_throws || self.cards_shown(seat, action, viewer) != other.cards_shown(seat, action, viewer)
    }
}

impl Duel {
    fn any_definition(&self, is_first_energy: bool, rng: &mut Rng) -> u16 {
        let cards = (0..).zip(self.definitions.iter());
        cards.filter(|(_, card)| (card.card_type == CardType::FirstEnergy) == is_first_energy).choose(rng).unwrap().0
    }

    /// From "Who knows what": for each seat, the cards that the viewer knows, in their order.
    fn known_cards(&self, viewer: Viewer) -> [Vec<u16>; 2] {
        [0, 1].map(|seat| {
            let is_known = |(spot, piece): &(Spot, &Piece)| match spot.zone {
                Zone::Deck => false,
                Zone::Hand => viewer.is(seat) || piece.is(Marks::REVEALED),
                Zone::S => viewer.is(seat) || self.turn > 0,
                _ => !piece.is(Marks::UNKNOWN),
            };
            let cards = ZONES.into_iter().flat_map(|zone| self.spots(seat, zone));
            cards.filter(is_known).map(|(_, piece)| piece.definition).collect()
        })
    }

    /// The cards that an action may show the viewer: the one that it names, those that the viewer draws, those
    /// that go from a deck to a graveyard, and those that the viewer knows afterwards.
    fn cards_shown(&self, seat: Seat, action: Action, viewer: Viewer) -> impl PartialEq {
        let named = match action {
            Action::Play { card, .. } => self.chosen_card(Spot::new(seat, Zone::Hand, card.into())),
            Action::Choose(spot) => self.chosen_card(spot),
            _ => None,
        };
        let (mut duel, mut events) = (self.clone(), Vec::new());
        duel.apply(seat, action, &mut events);
        events.retain(|(_, event)| match event.what {
            Happening::Drew(_) => event.seat == viewer.seat(),
            Happening::Moved { from, to, .. } => (from, to) == (Zone::Deck, Zone::Graveyard),
            _ => false,
        });
        (named.map(|named| named.card.clone()), events, duel.known_cards(viewer))
    }
}
