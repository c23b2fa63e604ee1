//! Algolike. Positions are letters, from A for the lowest, so that they cannot be taken for numbers.

use console::style;

use crate::{
    terminal::{
        dialog::{Asked, Choice, Dialog, Question, distinct},
        paint,
        scene::Scene,
        words::{Both, list, say},
    },
    wire::pb::{AlgolikeAction, AlgolikeCard, AlgolikeEvent, AlgolikeView, algolike_event::Event},
};

pub const SENTENCES: Both = Both { en: include_str!("en.ftl"), ja: include_str!("ja.ftl") };
pub const RULES: Both = Both {
    en: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/algolike.md")),
    ja: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/algolike.ja.md")),
};

fn letter(position: u32) -> String {
    ('A'..='Z').nth(position as usize).unwrap_or('?').to_string()
}

fn numbers(numbers: &[u32]) -> String {
    list(numbers.iter().map(u32::to_string))
}

fn cards(table: &AlgolikeView, seat: u32) -> &[AlgolikeCard] {
    table.hands.get(seat as usize).map_or(&[], |hand| &hand.cards)
}

/// Three lines. A face-down card is black, and hatched for those who see no colour.
fn face(card: &AlgolikeCard) -> [String; 3] {
    let number = card.number.map_or_else(|| "?".to_owned(), |number| number.to_string());
    let lines = if card.face_up {
        [".----.".to_owned(), format!("| {number:>2} |"), "'----'".to_owned()]
    } else {
        ["######".to_owned(), format!("# {number:>2} #"), "######".to_owned()]
    };
    lines.map(|line| {
        if card.face_up { style(line).black().on_white() } else { style(line).white().on_black() }.to_string()
    })
}

fn missed(card: &AlgolikeCard) -> String {
    if card.face_up || card.missed.is_empty() {
        String::new()
    } else {
        say!("algolike-not", numbers = numbers(&card.missed))
    }
}

fn draw_hand(scene: Scene, table: &AlgolikeView, seat: u32, is_far: bool) -> Vec<String> {
    let mut hand: Vec<(u32, &AlgolikeCard)> = (0..).zip(cards(table, seat)).collect();
    if is_far {
        hand.reverse();
    }
    let mut rows = vec![Vec::new(); 5];
    for (position, card) in hand {
        let [top, middle, bottom] = face(card);
        let column = [format!("   {}", letter(position)), top, middle, bottom, paint::dim(&missed(card))];
        rows.iter_mut().zip(column).for_each(|(row, cell)| row.push(cell));
    }
    let order = if is_far { say!("algolike-lowest-right") } else { say!("algolike-lowest-left") };
    let drawn =
        paint::align(&rows).into_iter().filter(|line| paint::widest([line]) > 0).map(|line| format!("  {line}"));
    std::iter::once(format!("{}  {}", scene.nameplate(seat), paint::dim(&order))).chain(drawn).collect()
}

pub fn draw(scene: Scene, table: &AlgolikeView) -> Vec<String> {
    let [far, near] = scene.far_and_near();
    let mut lines = vec![paint::heading(&say!("algolike-heading", deck = table.deck_count))];
    lines.extend(draw_hand(scene, table, far, true));
    lines.push(String::new());
    lines.extend(draw_hand(scene, table, near, false));
    lines.extend(table.drawn.map(|number| say!("algolike-drawn", number = paint::bold(&number.to_string()))));
    lines
}

pub fn choose(
    scene: Scene,
    table: &AlgolikeView,
    legal: &[&AlgolikeAction],
    dialog: &mut Dialog,
) -> Asked<AlgolikeAction> {
    let [far, near] = scene.far_and_near();
    let offer = |seat: u32, position: u32| {
        let card = cards(table, seat).get(position as usize).cloned().unwrap_or_default();
        let number = card.number.map(|number| format!("[{number}]")).unwrap_or_default();
        let label = say!("algolike-card", letter = letter(position));
        Choice::row(vec![label, number, paint::dim(&missed(&card))]).or_typed(letter(position).to_lowercase())
    };
    let attackers = distinct(legal.iter().filter_map(|action| action.attacker));
    let attacker = match attackers[..] {
        [] => None,
        _ => Some(dialog.pick(say!("algolike-ask-attacker"), &attackers, |&position| offer(near, position))?),
    };
    let legal = legal.iter().filter(|action| action.attacker == attacker);
    let targets = distinct(legal.clone().map(|action| action.target));
    let target = dialog.pick(say!("algolike-ask-target"), &targets, |&position| offer(far, position))?;

    let guesses: Vec<u32> = legal.filter(|action| action.target == target).map(|action| action.guess).collect();
    let tried = cards(table, far).get(target as usize).map_or(&[][..], |card| &card.missed);
    let in_sight = |guess: u32| {
        table.drawn == Some(guess)
            || table.hands.iter().flat_map(|hand| &hand.cards).any(|card| card.number == Some(guess))
    };
    let note = |&guess: &u32| match guess {
        _ if in_sight(guess) => Choice::new(paint::dim(&say!("algolike-in-sight"))),
        _ if tried.contains(&guess) => Choice::new(paint::dim(&say!("algolike-tried"))),
        _ => Choice::new(say!("algolike-unseen")),
    };
    let question = Question::new(say!("algolike-ask-number", letter = letter(target)), guesses.iter().map(note));
    let guess = guesses[dialog.ask(Question { compact: true, numbers: Some(guesses.clone()), ..question })?];
    Ok(AlgolikeAction { attacker, target, guess })
}

pub fn describe(action: &AlgolikeAction) -> String {
    let guess = say!("algolike-guess", letter = letter(action.target), number = action.guess);
    match action.attacker {
        Some(attacker) => say!("algolike-stake", letter = letter(attacker), guess = guess),
        None => guess,
    }
}

pub fn tell(scene: Scene, event: &AlgolikeEvent) -> Option<String> {
    Some(match event.event.as_ref()? {
        Event::Dealt(dealt) if dealt.numbers.is_empty() => say!("algolike-dealt-hidden", who = scene.who(dealt.seat)),
        Event::Dealt(dealt) => say!("algolike-dealt", who = scene.who(dealt.seat), numbers = numbers(&dealt.numbers)),
        Event::Drew(drew) => match drew.number {
            Some(number) => say!("algolike-drew", who = scene.who(drew.seat), number = number),
            None => say!("algolike-drew-hidden", who = scene.who(drew.seat)),
        },
        Event::Attacked(attack) => {
            let (whose, attacker) = (scene.whose(attack.seat), letter(attack.attacker));
            let outcome = match attack.shown {
                Some(number) => say!("algolike-shown", whose = whose, letter = attacker, number = number),
                None if attack.drawn => say!("algolike-joined", whose = whose, letter = attacker),
                None => say!("algolike-stayed", whose = whose, letter = attacker),
            };
            let answer =
                if attack.hit { style(say!("algolike-yes")).green() } else { style(say!("algolike-no")).red() };
            say!(
                "algolike-attacked",
                who = scene.who(attack.seat),
                whose = scene.whose(attack.seat ^ 1),
                letter = letter(attack.target),
                number = attack.guess,
                answer = answer.bold().to_string(),
                outcome = outcome,
            )
        }
    })
}
