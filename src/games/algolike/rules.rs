use std::{array, ops::RangeInclusive};

use rand::RngExt;

use super::{Action, Algolike, Attack, CARDS, DEALT, DECK, Event, History, Numbers, View, belief::Belief, opponent};
use crate::engine::{Audience, Dealer, Game, Illegal, Infer, Outcome, Rng, Seat, Seats, Seed, Setup, Sink, Viewer};

impl Game for Algolike {
    const NAME: &'static str = "algolike";
    const SEATS: RangeInclusive<usize> = 2..=2;
    const USUAL_SEATS: usize = 2;
    const RULES_VERSION: u32 = 1;

    type Action = Action;
    type View = View;
    type Event = Event;

    fn deal(_: &Setup, seed: &Seed, events: &mut impl Sink<Event>) -> Self {
        let mut cards = array::from_fn(|number| number as u8);
        Dealer::new(seed).shuffle(&mut cards);
        Self::dealt_from(cards, events)
    }

    fn seat_count(&self) -> usize {
        2
    }

    fn to_act(&self) -> Seats {
        if self.loser().is_some() { Seats::NONE } else { Seats::only(self.turn % 2) }
    }

    fn legal_actions(&self, seat: Seat, out: &mut Vec<Action>) {
        out.clear();
        let mut attack_with = |attacker| {
            for target in self.face_down_positions(opponent(seat)) {
                out.extend((0..CARDS).map(|guess| Action { attacker, target, guess }));
            }
        };
        match self.drawn() {
            Some(_) => attack_with(None),
            None => self.face_down_positions(seat).map(Some).for_each(attack_with),
        }
    }

    fn check(&self, seat: Seat, action: Action) -> Result<Action, Illegal> {
        match (self.drawn(), action.attacker) {
            (Some(_), None) => {}
            (Some(_), Some(_)) => return Err(Illegal::new("the card you drew is your attacker: leave attacker unset")),
            (None, Some(position)) if self.is_face_down(seat, position) => {}
            (None, _) => {
                let choices = self.spell_face_down(seat);
                return Err(Illegal(format!(
                    "the deck is empty, so stake one of your own face-down cards: attacker may be {choices}"
                )));
            }
        }
        if !self.is_face_down(opponent(seat), action.target) {
            let choices = self.spell_face_down(opponent(seat));
            return Err(Illegal(format!("attack one of the opponent's face-down cards: target may be {choices}")));
        }
        if action.guess >= CARDS {
            return Err(Illegal(format!("guess a number from 0 to {}", CARDS - 1)));
        }
        Ok(action)
    }

    fn apply(&mut self, seat: Seat, action: Action, events: &mut impl Sink<Event>) {
        let Action { attacker: staked, target, guess } = action;
        let attacking = staked.map_or(self.drawn(), |position| self.hands[seat].at(position));
        let attacking = attacking.expect("a legal attack has an attacker");
        let attacked = self.hands[opponent(seat)].at(target).expect("a legal attack has a target");

        self.hands[seat] = self.hands[seat].with(attacking);
        let shown = if guess == attacked {
            self.face_up = self.face_up.with(attacked);
            None
        } else {
            self.face_up = self.face_up.with(attacking);
            let missed = &mut self.missed[usize::from(attacked)];
            *missed = missed.with(guess);
            Some(attacking)
        };

        let attacker = self.hands[seat].position(attacking);
        let attack = Attack { seat: seat as u8, attacker, drawn: staked.is_none(), target, guess, shown };
        self.history.push(attack);
        events.announce(|| Event::Attacked(attack));

        self.turn += 1;
        self.tell_of_draw(events);
    }

    fn view(&self, viewer: Viewer) -> View {
        View::of(self, viewer)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.loser().map(|loser| Outcome::won_by(opponent(loser)))
    }

    fn random_action(&self, seat: Seat, rng: &mut Rng, _: &mut Vec<Action>) -> Action {
        let mut any_face_down = |seat| {
            let nth = rng.random_range(0..self.face_down(seat).len());
            self.face_down_positions(seat).nth(nth).expect("it is one of so many")
        };
        let attacker = self.drawn().is_none().then(|| any_face_down(seat));
        let target = any_face_down(opponent(seat));
        Action { attacker, target, guess: rng.random_range(0..CARDS) }
    }
}

impl Infer for Algolike {
    type Prior = ();
    type Belief = Belief;

    fn belief(view: &View, (): &()) -> Result<Belief, Illegal> {
        Belief::new(view)
    }

    fn sample(belief: &Belief, rng: &mut Rng) -> Self {
        belief.sample(rng)
    }
}

impl Algolike {
    /// Seat 0 takes the first two cards and seat 1 the next two. The rest are the deck, top first.
    pub fn dealt_from(cards: [u8; CARDS as usize], events: &mut impl Sink<Event>) -> Self {
        let game = Self {
            hands: array::from_fn(|seat| cards[seat * DEALT..][..DEALT].iter().copied().collect()),
            face_up: Numbers::NONE,
            deck: array::from_fn(|turn| cards[2 * DEALT + turn]),
            turn: 0,
            missed: Default::default(),
            history: History::new(),
        };
        for (seat, hand) in game.hands.into_iter().enumerate() {
            events.tell(Audience::Only(seat), || Event::Dealt { seat, numbers: Some(hand) });
            events.tell(Audience::AllBut(seat), || Event::Dealt { seat, numbers: None });
        }
        game.tell_of_draw(events);
        game
    }

    /// The card that the seat to act has drawn.
    pub(super) fn drawn(&self) -> Option<u8> {
        (self.turn < DECK && self.loser().is_none()).then(|| self.deck[self.turn])
    }

    pub(super) fn face_down(&self, seat: Seat) -> Numbers {
        self.hands[seat] - self.face_up
    }

    /// A player whose cards are all face up has lost.
    fn loser(&self) -> Option<Seat> {
        (0..2).find(|&seat| self.face_down(seat).is_empty())
    }

    pub(super) fn face_down_positions(&self, seat: Seat) -> impl Iterator<Item = u8> {
        self.face_down(seat).iter().map(move |number| self.hands[seat].position(number))
    }

    fn is_face_down(&self, seat: Seat, position: u8) -> bool {
        self.hands[seat].at(position).is_some_and(|number| !self.face_up.contains(number))
    }

    fn spell_face_down(&self, seat: Seat) -> String {
        self.face_down_positions(seat).map(|position| position.to_string()).collect::<Vec<_>>().join(" or ")
    }

    fn tell_of_draw(&self, events: &mut impl Sink<Event>) {
        if let Some(number) = self.drawn() {
            let seat = self.turn % 2;
            events.tell(Audience::Only(seat), || Event::Drew { seat, number: Some(number) });
            events.tell(Audience::AllBut(seat), || Event::Drew { seat, number: None });
        }
    }
}
