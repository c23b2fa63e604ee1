//! From a view back to full positions.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{
    Change, Definition, Duel, Duration, EFFECTS_A_TURN, MAX_CARDS, Marks, Phase, Piece, Player, Prior, Resolving,
    Shown, ShownAbility, SideView, Source, Throw, View, opening::first_energy, prior::DeckModel,
};
use crate::{
    engine::{Dealer, Game, Illegal, Rng, Seat, Seed},
    games::duel::cards::{
        Card, CardType,
        ability::{Moment, Until, Zone},
    },
};

pub struct Belief {
    /// A position that gives the view, with stand-ins for the hidden cards.
    position: Duel,
    /// `None` for the viewer, who knows their own deck list.
    models: [Option<DeckModel>; 2],
}

/// One seat's part of the table of definitions, in order of id.
struct Cards<'a> {
    first: usize,
    cards: Vec<&'a Arc<Card>>,
}

impl<'a> Cards<'a> {
    fn new(first: usize, side: &'a SideView, candidates: &'a [Arc<Card>]) -> Self {
        let mut cards: Vec<_> = side.known().collect();
        cards.extend(candidates);
        // The sort is stable, so a card that is in the game wins over the list's card of that id.
        cards.sort_by_key(|card| &card.id);
        cards.dedup_by_key(|card| &card.id);
        Self { first, cards }
    }

    fn place(&self, card: &Card) -> Option<usize> {
        self.cards.binary_search_by_key(&&card.id, |card| &card.id).ok()
    }

    fn definition(&self, card: &Card) -> Option<u16> {
        self.place(card).map(|at| (self.first + at) as u16)
    }

    /// Some card that could lie in a hidden place.
    fn stand_in(&self, is_first_energy: bool) -> Option<u16> {
        let suits = |card: &&Arc<Card>| match card.card_type {
            CardType::FirstEnergy => is_first_energy && card.energy() <= super::S_LIMIT,
            _ => !is_first_energy,
        };
        self.cards.iter().position(suits).map(|at| (self.first + at) as u16)
    }

    fn piece(&self, shown: &Shown, zone: Zone) -> Option<Piece> {
        let Some(card) = &shown.card else {
            let marks = Marks::FACE_DOWN | Marks::UNKNOWN.when(zone == Zone::X);
            let definition = self.stand_in(zone == Zone::S).filter(|_| matches!(zone, Zone::X | Zone::S))?;
            return Some(Piece { handle: shown.handle, marks, ..Piece::new(definition) });
        };
        let mut piece = Piece { handle: shown.handle, ..Piece::new(self.definition(card)?) };
        piece.mark(Marks::SPUN.when(shown.spun) | Marks::SICK.when(shown.sick));
        piece.mark(Marks::FACE_DOWN.when(shown.face_down) | Marks::DESTROYED.when(shown.destroyed));
        piece.mark(Marks::GRANTED_GUARD.when(shown.guard && !shown.guard_is_lent && !card.can_guard()));
        piece.mark(Marks::UNGUARDABLE.when(shown.unguardable && !shown.unguardable_is_lent));
        let is_working = zone == if card.card_type == CardType::Fighter { Zone::F } else { Zone::S };
        for (index, _) in (0..).zip(&card.abilities).filter(|(_, ability)| ability.when == Moment::Main) {
            piece.mark(Marks::used(index).when(is_working && !shown.usable_abilities.contains(&index.into())));
        }
        Some(piece)
    }

    fn hand(&self, side: &SideView, own: bool) -> Option<Vec<Piece>> {
        let known = |shown: &Shown| Some(Piece::new(self.definition(shown.card.as_ref()?)?));
        let revealed = side.revealed_hand.iter().map(known).collect::<Option<Vec<_>>>()?;
        let mut hand = if own { side.hand.iter().map(known).collect::<Option<_>>()? } else { revealed.clone() };
        for piece in &revealed {
            hand.iter_mut().find(|held| *held == piece)?.mark(Marks::REVEALED);
        }
        if !own {
            hand.resize(side.hand_count, Piece::new(self.stand_in(false)?));
        }
        Some(hand)
    }

    fn player(&self, side: &SideView, own: bool) -> Option<Player> {
        let mut pieces = Vec::with_capacity(side.size());
        for (zone, cards) in side.table() {
            for shown in cards {
                pieces.push(self.piece(shown, zone)?);
            }
        }
        pieces.extend(self.hand(side, own)?);
        if side.deck_count > 0 {
            pieces.extend(std::iter::repeat_n(Piece::new(self.stand_in(false)?), side.deck_count));
        }
        let [graveyard, x, s, f] = side.table().map(|(_, cards)| cards.len());
        (pieces.len() == side.size()).then_some(())?;
        let mut player = Player::new(pieces, [graveyard, x, s, f, side.hand_count, side.deck_count]);

        let unseen = side.unseen.iter().flat_map(|(card, copies)| std::iter::repeat_n(card, *copies as usize));
        for (piece, card) in player.unseen_mut().zip(unseen) {
            piece.definition = self.definition(card)?;
        }
        player.sort_hand();
        player.mulligans = side.mulligans.try_into().ok()?;
        Some(player)
    }
}

impl SideView {
    fn table(&self) -> [(Zone, &[Shown]); 4] {
        [(Zone::Graveyard, &self.graveyard), (Zone::X, &self.x_zone), (Zone::S, &self.s_zone), (Zone::F, &self.f_zone)]
    }

    /// The cards on the table that the viewer knows, and those of the hand that everyone does.
    fn seen(&self) -> impl Iterator<Item = &Arc<Card>> {
        self.table().into_iter().flat_map(|(_, cards)| cards).chain(&self.revealed_hand).flat_map(|shown| &shown.card)
    }

    /// Every card that the viewer knows to be on this side.
    fn known(&self) -> impl Iterator<Item = &Arc<Card>> {
        let unseen = self.unseen.iter().map(|(card, _)| card);
        self.seen().chain(self.hand.iter().flat_map(|held| &held.card)).chain(unseen)
    }

    fn size(&self) -> usize {
        let on_table: usize = self.table().iter().map(|(_, cards)| cards.len()).sum();
        on_table.saturating_add(self.hand_count).saturating_add(self.deck_count)
    }
}

impl Belief {
    /// Builds a position from the view, and accepts it only if it is sound and gives that very view.
    pub(super) fn new(view: &View, prior: &Prior) -> Result<Self, Illegal> {
        let refusal = |reason| Illegal(format!("no duel gives this view: {reason}"));
        let lists = |side: &SideView| [side.size(), side.hand.len(), side.revealed_hand.len(), side.unseen.len()];
        if view.sides.iter().flat_map(lists).any(|size| size > MAX_CARDS) {
            return Err(refusal("a side has more cards than a deck may"));
        }
        let belief = Self::rebuild(view, prior).ok_or_else(|| refusal("its cards and its counts do not add up"))?;
        belief.position.check_soundness().map_err(refusal)?;
        if belief.position.view(view.viewer) != *view {
            return Err(refusal("its parts do not agree with each other, or with this server's cards"));
        }
        Ok(belief)
    }

    /// Only [`Belief::position`], which is much quicker. The caller checks that it gives the view.
    pub(super) fn stand_in_position(view: &View, prior: &Prior) -> Option<Duel> {
        Self::lay_out(view, prior).map(|(position, _)| position).filter(|position| position.check_soundness().is_ok())
    }

    fn lay_out<'a>(view: &'a View, prior: &'a Prior) -> Option<(Duel, [Cards<'a>; 2])> {
        let candidates = prior.candidates();
        let own = |seat: Seat| view.viewer.is(seat);
        let shared = prior.definitions_for(view.sides.iter().flat_map(SideView::known));
        let cards_of = |seat, first| match shared {
            Some(_) => Cards { first, cards: candidates.iter().collect() },
            None => Cards::new(first, &view.sides[seat], if own(seat) { &[] } else { candidates }),
        };
        let first = cards_of(0, 0);
        let second = cards_of(1, first.cards.len());
        let cards = [&first, &second];

        let define = || cards.iter().flat_map(|cards| &cards.cards).map(|card| Definition::new(card)).collect();
        let definitions = shared.unwrap_or_else(define);
        let players = [cards[0].player(&view.sides[0], own(0))?, cards[1].player(&view.sides[1], own(1))?];
        let mut position = Duel::seated(definitions, players, &Seed::from_number(0));
        position.restore(view, cards)?;
        Some((position, [first, second]))
    }

    fn rebuild(view: &View, prior: &Prior) -> Option<Self> {
        let (position, cards) = Self::lay_out(view, prior)?;
        let model = |seat: Seat| {
            let seen: Vec<_> = view.sides[seat].seen().filter_map(|card| cards[seat].place(card)).collect();
            let all: Vec<&Card> = cards[seat].cards.iter().map(|card| card.as_ref()).collect();
            DeckModel::new(cards[seat].first as u16, &all, &seen)
        };
        Some(Self { position, models: [0, 1].map(|seat| (!view.viewer.is(seat)).then(|| model(seat))) })
    }

    /// A position that gives the view. Its hidden cards are stand-ins, which mean nothing.
    pub fn position(&self) -> &Duel {
        &self.position
    }

    pub(super) fn sample(&self, rng: &mut Rng) -> Duel {
        let mut duel = self.position.clone();
        duel.dealer = Dealer::new(&Seed::from_rng(rng));
        for seat in 0..2 {
            match &self.models[seat] {
                Some(model) => duel.invent_secrets(seat, model, rng),
                None => {
                    let player = &mut duel.players[seat];
                    let mut unseen: ArrayVec<_, MAX_CARDS> = player.unseen().map(|piece| piece.definition).collect();
                    unseen.shuffle(rng);
                    player.unseen_mut().zip(&unseen).for_each(|(piece, &definition)| piece.definition = definition);
                }
            }
        }
        duel
    }
}

impl Duel {
    /// Takes from a view all but the places of the cards.
    fn restore(&mut self, view: &View, cards: [&Cards<'_>; 2]) -> Option<()> {
        self.phase = view.phase;
        self.actor = view.sides.iter().position(|side| side.to_act || side.lost)?;
        self.turn = view.turn;
        self.turn_seat = Some(view.turn_seat.unwrap_or(0)).filter(|&seat| seat < 2)?;
        self.ties = view.ties.try_into().ok()?;
        self.last_handle = view.last_handle;
        self.attack = view.attack.unwrap_or_default();
        self.effects_used = view.effects_used.try_into().ok()?;
        (view.prompt.is_some() == matches!(view.phase, Phase::Confirm | Phase::Choose)).then_some(())?;
        let resolving = |ability: &ShownAbility| {
            let definition = cards.get(ability.seat)?.definition(&ability.card)?;
            let source = Source { seat: ability.seat, handle: ability.handle, definition };
            Some(Resolving { summoned: ability.summoned, ..Resolving::of(source, ability.index.try_into().ok()?) })
        };
        if let Some(prompt) = &view.prompt {
            let (step, remaining) = (prompt.step.try_into().ok()?, prompt.remaining.try_into().ok()?);
            self.resolving = Resolving { step, remaining, ..resolving(&prompt.ability)? };
        }
        for ability in &view.waiting {
            self.waiting.push(resolving(ability)?);
        }
        self.interrupted = view.interrupted;
        for (seat, side) in view.sides.iter().enumerate() {
            let has_thrown = view.phase == Phase::Janken && !side.to_act;
            self.players[seat].thrown = has_thrown.then(|| side.thrown.unwrap_or(Throw::Rock));
            let last = usize::from(self.effects_used).min(EFFECTS_A_TURN);
            for (lasting, shown) in self.players[seat].lasting.iter_mut().zip(&side.f_zone) {
                *lasting = shown.lasting_change;
            }
            for (piece, shown) in self.players[seat].zone_mut(Zone::F).iter_mut().zip(&side.f_zone) {
                // A lasting change is not listed with its effect. Any other puts itself in place of this below.
                if shown.chosen {
                    let effect = last.checked_sub(1)?;
                    self.changes[effect] = Change { until: Until::Leaves, ..Change::NONE };
                    piece.changes |= 1 << effect;
                }
                for change in &shown.power_changes {
                    let Duration::Until(until, number) = change.duration else { continue };
                    let effect = (number as usize).checked_sub(1).filter(|&effect| effect < last)?;
                    let (amount, seat) = (change.amount, change.source_seat);
                    let definition = cards.get(seat)?.definition(&change.source)?;
                    self.changes[effect] = Change { amount, until, definition, seat: seat as u8 };
                    piece.changes |= 1 << effect;
                }
            }
        }
        Some(())
    }

    fn invent_secrets(&mut self, seat: Seat, model: &DeckModel, rng: &mut Rng) {
        if self.turn == 0 {
            self.piece_mut(first_energy(seat)).definition = model.first_energy(rng);
            self.players[seat].recount(&self.definitions);
        }
        let player = &mut self.players[seat];
        player.thrown = player.thrown.and_then(|_| Throw::ALL.choose(rng).copied());

        let in_hand = player.zone(Zone::Hand).iter().filter(|piece| !piece.is(Marks::REVEALED)).count();
        let mut cards = model.draw::<MAX_CARDS>(in_hand + player.unseen().count(), rng);
        // The limit of copies makes the later draws less typical than the first.
        cards.shuffle(rng);
        let (hand, unseen) = cards.split_at(in_hand);
        player.unseen_mut().zip(unseen).for_each(|(piece, &definition)| piece.definition = definition);
        let hidden = player.zone_mut(Zone::Hand).iter_mut().filter(|piece| !piece.is(Marks::REVEALED));
        hidden.zip(hand).for_each(|(piece, &definition)| piece.definition = definition);
        player.sort_hand();
    }
}
