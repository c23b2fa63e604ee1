use arrayvec::ArrayVec;

use crate::{
    engine::{Illegal, Seat, Viewer},
    games::algolike::{Action, Algolike, Attack, CARDS, Card, Event, Hand, Numbers, View},
    wire::{Wire, pb},
};

impl Wire for Algolike {
    type Known = ();

    fn kind() -> i32 {
        pb::GameKind::Algolike.into()
    }

    fn view_to_wire(view: &View) -> pb::view::Table {
        let hand = |hand: &Hand| pb::AlgolikeHand { cards: hand.0.iter().map(card_to_wire).collect() };
        pb::view::Table::Algolike(pb::AlgolikeView {
            hands: view.hands.iter().map(hand).collect(),
            deck_count: view.deck_count as u32,
            drawn: view.drawn.map(u32::from),
            card_drawn: view.card_drawn,
            history: view.history.iter().map(attack_to_wire).collect(),
        })
    }

    fn view_from_wire(view: &pb::View, viewer: Viewer, (): &()) -> Result<View, Illegal> {
        let Some(pb::view::Table::Algolike(table)) = &view.table else {
            return Err(Illegal::new("this view has no Algolike table"));
        };
        let [first, second] = &table.hands[..] else { return Err(Illegal::new("an Algolike table has two hands")) };
        let hand = |hand: &pb::AlgolikeHand| list_from_wire(&hand.cards, "cards in a hand", card_from_wire).map(Hand);
        Ok(View {
            viewer,
            hands: [hand(first)?, hand(second)?],
            deck_count: table.deck_count as usize,
            // A client that does not know this field leaves it out. The one card that is nowhere else tells the same.
            card_drawn: table.card_drawn
                || (first.cards.len() + second.cards.len() + 1).saturating_add(table.deck_count as usize)
                    == usize::from(CARDS),
            drawn: table.drawn.map(number_from_wire).transpose()?,
            history: list_from_wire(&table.history, "attacks in a game", attack_from_wire)?,
        })
    }

    fn event_to_wire(event: &Event) -> pb::event::Detail {
        use pb::algolike_event::Event as Detail;
        let event = match *event {
            Event::Dealt { seat, numbers } => Detail::Dealt(pb::AlgolikeDealt {
                seat: seat as u32,
                numbers: numbers_to_wire(numbers.unwrap_or_default()),
            }),
            Event::Drew { seat, number } => {
                Detail::Drew(pb::AlgolikeDrew { seat: seat as u32, number: number.map(u32::from) })
            }
            Event::Attacked(attack) => Detail::Attacked(attack_to_wire(&attack)),
        };
        pb::event::Detail::Algolike(pb::AlgolikeEvent { event: Some(event) })
    }

    fn action_to_wire(&self, _: Seat, action: Action) -> pb::Action {
        let action = pb::AlgolikeAction {
            attacker: action.attacker.map(u32::from),
            target: action.target.into(),
            guess: action.guess.into(),
        };
        pb::Action { action: Some(pb::action::Action::Algolike(action)) }
    }

    fn action_from_wire(&self, _: Seat, action: &pb::Action) -> Result<Action, Illegal> {
        let Some(pb::action::Action::Algolike(action)) = &action.action else {
            return Err(Illegal::new("this is a game of Algolike: send an Algolike action"));
        };
        Ok(Action { attacker: action.attacker.map(narrow), target: narrow(action.target), guess: narrow(action.guess) })
    }
}

fn card_to_wire(card: &Card) -> pb::AlgolikeCard {
    pb::AlgolikeCard { number: card.number.map(u32::from), face_up: card.face_up, missed: numbers_to_wire(card.missed) }
}

fn card_from_wire(card: &pb::AlgolikeCard) -> Result<Card, Illegal> {
    Ok(Card {
        number: card.number.map(number_from_wire).transpose()?,
        face_up: card.face_up,
        missed: card.missed.iter().copied().map(number_from_wire).collect::<Result<_, _>>()?,
    })
}

fn attack_to_wire(attack: &Attack) -> pb::AlgolikeAttack {
    pb::AlgolikeAttack {
        seat: attack.seat.into(),
        attacker: attack.attacker.into(),
        drawn: attack.drawn,
        target: attack.target.into(),
        guess: attack.guess.into(),
        hit: attack.is_hit(),
        shown: attack.shown.map(u32::from),
    }
}

fn attack_from_wire(attack: &pb::AlgolikeAttack) -> Result<Attack, Illegal> {
    if attack.hit == attack.shown.is_some() {
        return Err(Illegal::new("an attack either hits or shows its attacker"));
    }
    Ok(Attack {
        seat: narrow(attack.seat),
        attacker: narrow(attack.attacker),
        drawn: attack.drawn,
        target: narrow(attack.target),
        guess: number_from_wire(attack.guess)?,
        shown: attack.shown.map(number_from_wire).transpose()?,
    })
}

fn numbers_to_wire(numbers: Numbers) -> Vec<u32> {
    numbers.iter().map(u32::from).collect()
}

fn number_from_wire(number: u32) -> Result<u8, Illegal> {
    match narrow(number) {
        number @ ..CARDS => Ok(number),
        _ => Err(Illegal(format!("the cards are numbered from 0 to {}, so there is no {number}", CARDS - 1))),
    }
}

fn list_from_wire<W, T, const MOST: usize>(
    items: &[W],
    what: &str,
    read: fn(&W) -> Result<T, Illegal>,
) -> Result<ArrayVec<T, MOST>, Illegal> {
    if items.len() > MOST {
        return Err(Illegal(format!("there are at most {MOST} {what}")));
    }
    items.iter().map(read).collect()
}

/// A value that is too large stays too large, for the rules to refuse.
fn narrow(value: u32) -> u8 {
    value.try_into().unwrap_or(u8::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::{Game, Infer},
        games::algolike::tests::played,
    };

    fn read(table: pb::AlgolikeView) -> Result<View, Illegal> {
        let view = pb::View { table: Some(pb::view::Table::Algolike(table)), ..Default::default() };
        Algolike::view_from_wire(&view, Viewer::Seat(0), &())
    }

    fn table_of(view: &View) -> pb::AlgolikeView {
        let pb::view::Table::Algolike(table) = Algolike::view_to_wire(view) else { panic!("another game's table") };
        table
    }

    #[test]
    fn a_view_can_be_forked_with_only_its_hands_deck_count_and_drawn_card() {
        let view = played(&[(0, 0), (2, 8)]).view(Viewer::Seat(0));
        let bare = read(pb::AlgolikeView { card_drawn: false, history: Vec::new(), ..table_of(&view) }).unwrap();
        assert!(Algolike::belief(&bare, &()).is_ok());
        assert_eq!(bare, View { history: Default::default(), ..view });
    }

    #[test]
    fn a_view_with_a_number_that_no_card_has_is_refused() {
        let table = pb::AlgolikeView { drawn: Some(261), ..table_of(&played(&[]).view(Viewer::Seat(0))) };
        assert_eq!(read(table), Err(Illegal::new("the cards are numbered from 0 to 11, so there is no 261")));
    }

    #[test]
    fn a_huge_guess_does_not_wrap_round_to_a_legal_one() {
        let game = played(&[]);
        let action = pb::action::Action::Algolike(pb::AlgolikeAction { attacker: None, target: 0, guess: 256 });
        let action = game.action_from_wire(0, &pb::Action { action: Some(action) }).unwrap();
        assert_eq!(game.check(0, action), Err(Illegal::new("guess a number from 0 to 11")));
    }
}
