//! Sets a position up, and plays it in words.

use std::sync::Arc;

use crate::{
    engine::{Audience, Game, Seat, Seed, Viewer},
    games::duel::{
        Action, Definition, Duel, Event, Happening, Marks, Phase, Piece, Player, Shown, Spot, View,
        cards::{
            Card, CardType, Deck, Element,
            ability::{self, Zone},
        },
        player::ZONES,
        two_decks,
    },
    wire::{
        Wire,
        pb::{self, duel_action::Action as Sent},
    },
};

/// A card, and the states in which a scene places it. Its id is its name, and its element FENE.
#[derive(Clone)]
pub struct Prop {
    card: Card,
    marks: Marks,
}

fn prop(name: &str, card_type: CardType, energy: u32) -> Prop {
    let (id, name) = (name.to_owned(), name.to_owned());
    Prop { card: Card { id, name, card_type, energy: Some(energy), ..Card::default() }, marks: Marks::NONE }
}

pub fn fighter(name: &str, energy: u32, power: u32) -> Prop {
    prop(name, CardType::Fighter, energy).with(|card| card.power = Some(power))
}

pub fn tactics(name: &str, energy: u32, cost: u32) -> Prop {
    prop(name, CardType::Tactics, energy).with(|card| card.required_energy = Some(cost))
}

pub fn first_energy(energy: u32) -> Prop {
    prop("first", CardType::FirstEnergy, energy)
}

/// A card that does not matter, and is too dear to play.
pub fn extra(name: &str) -> Prop {
    fighter(name, 50, 0)
}

impl Prop {
    pub fn with(mut self, change: impl FnOnce(&mut Card)) -> Self {
        change(&mut self.card);
        self
    }

    pub fn of(self, element: Element) -> Self {
        self.with(|card| card.element = Some(element))
    }

    pub fn guard(self) -> Self {
        self.with(|card| card.skills.push("ガード".to_owned()))
    }

    pub fn rising_from(self, name: &str) -> Self {
        self.with(|card| card.rising_from = name.to_owned())
    }

    /// Adds abilities, as a card file spells them.
    pub fn able(self, abilities: &str) -> Self {
        self.with(|card| card.abilities.extend(ability::parse(card.card_type, abilities)))
    }

    pub fn marked(self, marks: Marks) -> Self {
        Self { marks: self.marks | marks, ..self }
    }

    pub fn spun(self) -> Self {
        self.marked(Marks::SPUN)
    }

    pub fn sick(self) -> Self {
        self.marked(Marks::SICK)
    }
}

/// Three copies of each card, filled up to 42 with extras.
pub fn deck(first_energy: Prop, cards: impl IntoIterator<Item = Prop>) -> Deck {
    let mut cards: Vec<_> = cards.into_iter().collect();
    cards.extend((cards.len()..14).map(|number| extra(&format!("extra{number}"))));
    let cards = cards.into_iter().map(|prop| (Arc::new(prop.card), 3)).collect();
    Deck { first_energy: Arc::new(first_energy.card), cards }
}

/// Seat 0's main phase in turn 3. Unless told otherwise, each seat has a first energy of 2 and a deck of three.
pub struct Scene([[Vec<Prop>; ZONES.len()]; 2]);

pub fn scene() -> Scene {
    let side = || [vec![], vec![], vec![first_energy(2)], vec![], vec![], ["top", "next", "last"].map(extra).into()];
    Scene([side(), side()])
}

impl Scene {
    fn place(mut self, seat: Seat, zone: Zone, props: impl IntoIterator<Item = Prop>) -> Self {
        let cards = &mut self.0[seat][zone as usize];
        cards.truncate(usize::from(zone == Zone::S));
        for prop in props {
            match prop.card.card_type {
                CardType::FirstEnergy => cards[0] = prop,
                _ => cards.push(prop.marked(Marks::FACE_DOWN.when(zone == Zone::X))),
            }
        }
        self
    }

    pub fn own(self, zone: Zone, props: impl IntoIterator<Item = Prop>) -> Self {
        self.place(0, zone, props)
    }

    pub fn their(self, zone: Zone, props: impl IntoIterator<Item = Prop>) -> Self {
        self.place(1, zone, props)
    }

    pub fn begin(self) -> TestDuel {
        let (mut definitions, mut last_handle) = (Vec::new(), 0);
        let players = self.0.map(|zones| {
            let mut cards: Vec<_> = zones.iter().flatten().map(|prop| &prop.card).collect();
            cards.sort_by_key(|card| &card.id);
            cards.dedup_by_key(|card| &card.id);
            let mut pieces = Vec::new();
            for (zone, prop) in
                ZONES.iter().zip(&zones).flat_map(|(zone, props)| props.iter().map(move |prop| (zone, prop)))
            {
                let definition = definitions.len() + cards.iter().position(|card| card.id == prop.card.id).unwrap();
                let is_on_table = !matches!(zone, Zone::Hand | Zone::Deck);
                last_handle += u32::from(is_on_table);
                let handle = if is_on_table { last_handle } else { 0 };
                pieces.push(Piece { handle, marks: prop.marks, ..Piece::new(definition as u16) });
            }
            definitions.extend(cards.into_iter().map(|card| Definition::new(&Arc::new(card.clone()))));
            let mut player = Player::new(pieces, zones.each_ref().map(Vec::len));
            player.sort_hand();
            player
        });
        let seated = Duel::seated(definitions.into(), players, &Seed::from_number(1));
        let duel = Duel { phase: Phase::Main, turn: 3, last_handle, ..seated };
        duel.check_soundness().unwrap();
        TestDuel { duel, events: Vec::new() }
    }
}

#[derive(Clone)]
pub struct TestDuel {
    pub duel: Duel,
    /// Those of the last action, or of the deal.
    pub events: Vec<(Audience, Event)>,
}

impl TestDuel {
    pub fn dealt(deck: &Deck, seed: u64) -> Self {
        let mut events = Vec::new();
        Self { duel: Duel::deal(&two_decks([deck, deck]), &Seed::from_number(seed), &mut events), events }
    }

    /// Who must decide what.
    pub fn asked(&self) -> (Seat, Phase) {
        (self.duel.to_act().first().expect("the game is not over"), self.duel.phase)
    }

    fn actions(&self) -> Vec<Action> {
        let mut legal = Vec::new();
        self.duel.legal_actions(self.asked().0, &mut legal);
        legal
    }

    fn words(&self, action: Action) -> String {
        let name = |spot| self.duel.chosen_card(spot).map_or("?", |card| &card.card.id);
        let own = |zone, at: u8| name(Spot::new(self.asked().0, zone, at.into()));
        match action {
            Action::Retreat(at) => format!("retreat {}", own(Zone::F, at)),
            Action::Play { card, onto, pay } => {
                let onto = onto.map(|at| format!(" onto {}", own(Zone::F, at))).unwrap_or_default();
                let pay: String = pay.places().map(|at| format!(" +{}", own(Zone::S, at as u8))).collect();
                format!("play {}{onto}{pay}", own(Zone::Hand, card))
            }
            Action::Adjust(at) => format!("adjust {}", own(Zone::S, at)),
            Action::Attack { attacker, target } => format!("{} attacks {}", own(Zone::F, attacker), name(target)),
            Action::Guard(at) => format!("guard {}", own(Zone::F, at)),
            Action::Use { card, ability } => format!("use {} {ability}", name(card)),
            Action::Choose(spot) => format!("choose {}", name(spot)),
            Action::Option(option) => format!("option {option}"),
            Action::Mulligan(again) => if again { "mulligan" } else { "keep" }.to_owned(),
            Action::GoFirst(first) => if first { "go first" } else { "go second" }.to_owned(),
            Action::Throw(throw) => format!("{throw:?}").to_lowercase(),
            Action::XSkill => "x-skill".to_owned(),
            Action::Accept => "accept".to_owned(),
            Action::Decline => "decline".to_owned(),
            Action::EndTurn => "end".to_owned(),
        }
    }

    pub fn legal(&self) -> String {
        self.actions().into_iter().map(|action| self.words(action)).collect::<Vec<_>>().join(", ")
    }

    /// What a bot would do, given the position in the legal actions that it picks.
    pub fn pick(&self, choose: impl FnOnce(&View, &[Action]) -> usize) -> String {
        let legal = self.actions();
        self.words(legal[choose(&self.view(self.asked().0), &legal)])
    }

    /// Takes, for each part of `script`, the first legal action that begins with it.
    #[track_caller]
    pub fn act(&mut self, script: &str) -> &mut Self {
        for part in script.split(", ") {
            let action = self.actions().into_iter().find(|&action| self.words(action).starts_with(part));
            let Some(action) = action else { panic!("{part:?} is not among: {}", self.legal()) };
            self.apply(action);
        }
        self
    }

    fn apply(&mut self, action: Action) {
        self.events.clear();
        self.duel.apply(self.asked().0, action, &mut self.events);
        self.duel.check_soundness().unwrap();
    }

    /// As a client would. Gives the reason if it is refused.
    pub fn send(&mut self, sent: Sent) -> Result<(), String> {
        let (seat, action) = (self.asked().0, pb::action::Action::Duel(pb::DuelAction { action: Some(sent) }));
        let action = self.duel.action_from_wire(seat, &pb::Action { action: Some(action) });
        self.apply(action.and_then(|action| self.duel.check(seat, action)).map_err(|reason| reason.0)?);
        Ok(())
    }

    pub fn view(&self, seat: Seat) -> View {
        self.duel.view(Viewer::Seat(seat))
    }

    /// The first card on the table with this name.
    pub fn card(&self, seat: Seat, name: &str) -> Shown {
        let side = &self.view(seat).sides[seat];
        let mut cards = side.f_zone.iter().chain(&side.s_zone).chain(&side.x_zone).chain(&side.graveyard);
        cards.find(|shown| shown.card.as_ref().is_some_and(|card| card.id == name)).expect("it is on the table").clone()
    }

    /// A zone as its owner sees it, with `*` for spun, `~` for sick, and brackets for face down.
    pub fn zone(&self, seat: Seat, zone: Zone) -> String {
        let words = self.duel.spots(seat, zone).map(|(spot, _)| {
            let shown = self.duel.show(spot);
            let name = shown.card.as_ref().map_or("?", |card| &card.id);
            let name = if shown.face_down { format!("[{name}]") } else { name.to_owned() };
            format!("{name}{}{}", if shown.spun { "*" } else { "" }, if shown.sick { "~" } else { "" })
        });
        words.collect::<Vec<_>>().join(" ")
    }

    pub fn count(&self, seat: Seat, zone: Zone) -> usize {
        self.duel.player(seat).count(zone)
    }

    pub fn heard(&self, viewer: Viewer) -> impl Iterator<Item = &Happening> {
        self.events.iter().filter(move |(audience, _)| audience.includes(viewer)).map(|(_, event)| &event.what)
    }

    /// The kinds of event that a spectator was told of.
    pub fn log(&self) -> String {
        let kind = |what: &Happening| match what {
            Happening::PhaseBegan { phase, .. } => format!("{phase:?}"),
            _ => format!("{what:?}").chars().take_while(char::is_ascii_alphabetic).collect(),
        };
        self.heard(Viewer::Spectator).map(kind).collect::<Vec<_>>().join(" ")
    }

    pub fn winner(&self) -> Option<Seat> {
        self.duel.outcome()?.places().iter().position(|&place| place == 1)
    }
}
