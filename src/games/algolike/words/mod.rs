//! Algolike in words. Positions are letters, from A for the lowest, so that they cannot be taken for numbers.

mod why;

use std::sync::LazyLock;

use console::Style;

use crate::{
    engine::words::{Catalogue, Language},
    say,
    wire::{
        pb::{self, AlgolikeAction, AlgolikeCard, AlgolikeView, algolike_event::Event, event::Detail},
        words::{Guidance, Scene, Wording, align, widest},
    },
};

pub struct AlgolikeWording;

impl Wording for AlgolikeWording {
    fn catalogue(&self) -> &Catalogue {
        static CATALOGUE: LazyLock<Catalogue> =
            LazyLock::new(|| Catalogue::new(include_str!("en.ftl"), Some(include_str!("ja.ftl"))));
        &CATALOGUE
    }

    fn rules(&self, language: Language) -> &str {
        language.pick(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/algolike.md")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/algolike.ja.md")),
        )
    }

    fn sentences(&self, scene: &Scene, events: &[&Detail]) -> Vec<Option<String>> {
        events.iter().map(|detail| Some(tell(scene, event(detail)?))).collect()
    }

    fn labels(&self, scene: &Scene, legal: &[pb::Action]) -> Vec<Option<String>> {
        legal.iter().map(|legal| Some(label(scene, action(legal)?))).collect()
    }

    fn question(&self, scene: &Scene) -> Option<String> {
        Some(if table(scene)?.card_drawn { say!(scene, "algolike-ask") } else { say!(scene, "algolike-ask-staking") })
    }

    fn guidance(&self, scene: &Scene) -> Guidance {
        table(scene).map(|table| why::guidance(scene, table)).unwrap_or_default()
    }

    fn draw(&self, scene: &Scene) -> Option<Vec<String>> {
        Some(draw(scene, table(scene)?))
    }

    fn notes(&self, scene: &Scene) -> Vec<String> {
        table(scene).map(|_| say!(scene, "algolike-legend")).into_iter().collect()
    }
}

pub fn table<'a>(scene: &Scene<'a>) -> Option<&'a AlgolikeView> {
    if let Some(pb::view::Table::Algolike(table)) = &scene.view.table { Some(table) } else { None }
}

pub fn action(action: &pb::Action) -> Option<&AlgolikeAction> {
    if let Some(pb::action::Action::Algolike(action)) = &action.action { Some(action) } else { None }
}

pub fn event(detail: &Detail) -> Option<&Event> {
    if let Detail::Algolike(event) = detail { event.event.as_ref() } else { None }
}

pub fn letter(position: u32) -> String {
    ('A'..='Z').nth(position as usize).unwrap_or('?').to_string()
}

pub fn cards(table: &AlgolikeView, seat: u32) -> &[AlgolikeCard] {
    table.hands.get(seat as usize).map_or(&[], |hand| &hand.cards)
}

/// Three lines. A face-down card is black, and hatched for those who see no colour.
fn face(scene: &Scene, card: &AlgolikeCard) -> [String; 3] {
    let number = card.number.map_or_else(|| "?".to_owned(), |number| number.to_string());
    let lines = if card.face_up {
        [".----.".to_owned(), format!("| {number:>2} |"), "'----'".to_owned()]
    } else {
        ["######".to_owned(), format!("# {number:>2} #"), "######".to_owned()]
    };
    let style = if card.face_up { Style::new().black().on_white() } else { Style::new().white().on_black() };
    lines.map(|line| scene.paint.styled(style.clone(), &line))
}

pub fn missed(scene: &Scene, card: &AlgolikeCard) -> String {
    if card.face_up || card.missed.is_empty() {
        String::new()
    } else {
        say!(scene, "algolike-not", numbers = scene.list(&card.missed))
    }
}

fn draw_hand(scene: &Scene, table: &AlgolikeView, seat: u32, is_far: bool) -> Vec<String> {
    let mut hand: Vec<(u32, &AlgolikeCard)> = (0..).zip(cards(table, seat)).collect();
    if is_far {
        hand.reverse();
    }
    let mut rows = vec![Vec::new(); 5];
    for (position, card) in hand {
        let [top, middle, bottom] = face(scene, card);
        let column = [format!("   {}", letter(position)), top, middle, bottom, scene.paint.dim(&missed(scene, card))];
        rows.iter_mut().zip(column).for_each(|(row, cell)| row.push(cell));
    }
    let order = if is_far { say!(scene, "algolike-lowest-right") } else { say!(scene, "algolike-lowest-left") };
    let drawn = align(&rows).into_iter().filter(|line| widest([line]) > 0).map(|line| format!("  {line}"));
    std::iter::once(format!("{}  {}", scene.nameplate(seat), scene.paint.dim(&order))).chain(drawn).collect()
}

fn draw(scene: &Scene, table: &AlgolikeView) -> Vec<String> {
    let [far, near] = scene.far_and_near();
    let mut lines = vec![scene.paint.heading(&say!(scene, "algolike-heading", deck = table.deck_count))];
    lines.extend(draw_hand(scene, table, far, true));
    lines.push(String::new());
    lines.extend(draw_hand(scene, table, near, false));
    lines.extend(
        table.drawn.map(|number| say!(scene, "algolike-drawn", number = scene.paint.bold(&number.to_string()))),
    );
    lines
}

fn label(scene: &Scene, action: &AlgolikeAction) -> String {
    let guess = say!(scene, "algolike-guess", letter = letter(action.target), number = action.guess);
    match action.attacker {
        Some(attacker) => say!(scene, "algolike-stake", letter = letter(attacker), guess = guess),
        None => guess,
    }
}

fn tell(scene: &Scene, event: &Event) -> String {
    match event {
        Event::Dealt(dealt) if dealt.numbers.is_empty() => {
            say!(scene, "algolike-dealt-hidden", who = scene.who(dealt.seat))
        }
        Event::Dealt(dealt) => {
            say!(scene, "algolike-dealt", who = scene.who(dealt.seat), numbers = scene.list(&dealt.numbers))
        }
        Event::Drew(drew) => match drew.number {
            Some(number) => say!(scene, "algolike-drew", who = scene.who(drew.seat), number = number),
            None => say!(scene, "algolike-drew-hidden", who = scene.who(drew.seat)),
        },
        Event::Attacked(attack) => {
            let (whose, attacker) = (scene.whose(attack.seat), letter(attack.attacker));
            let outcome = match attack.shown {
                Some(number) => say!(scene, "algolike-shown", whose = whose, letter = attacker, number = number),
                None if attack.drawn => say!(scene, "algolike-joined", whose = whose, letter = attacker),
                None => say!(scene, "algolike-stayed", whose = whose, letter = attacker),
            };
            let answer = if attack.hit { say!(scene, "algolike-yes") } else { say!(scene, "algolike-no") };
            say!(
                scene,
                "algolike-attacked",
                who = scene.who(attack.seat),
                whose = scene.whose(attack.seat ^ 1),
                letter = letter(attack.target),
                number = attack.guess,
                nth = u64::from(attack.target) + 1,
                answer = answer,
                outcome = outcome,
            )
        }
    }
}
