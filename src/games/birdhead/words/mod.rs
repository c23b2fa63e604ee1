//! BirdHead in words. Cards stand in brackets, so that they cannot be taken for the numbers of choices.

#[cfg(test)]
mod tests;
mod why;

use std::sync::LazyLock;

use crate::{
    engine::words::{Catalogue, Language},
    say,
    wire::{
        pb::{self, BirdheadAction, BirdheadRoundScored, BirdheadView, birdhead_event::Event, event::Detail},
        words::{Guidance, Scene, Wording, align},
    },
};

pub struct BirdheadWording;

impl Wording for BirdheadWording {
    fn catalogue(&self) -> &Catalogue {
        static CATALOGUE: LazyLock<Catalogue> =
            LazyLock::new(|| Catalogue::new(include_str!("en.ftl"), Some(include_str!("ja.ftl"))));
        &CATALOGUE
    }

    fn rules(&self, language: Language) -> &str {
        language.pick(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/birdhead.md")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/birdhead.ja.md")),
        )
    }

    fn sentences(&self, scene: &Scene, events: &[&Detail]) -> Vec<Option<String>> {
        events.iter().map(|detail| Some(tell(scene, event(detail)?))).collect()
    }

    fn labels(&self, scene: &Scene, legal: &[pb::Action]) -> Vec<Option<String>> {
        legal.iter().map(|legal| Some(say!(scene, "birdhead-play", cards = faces(&action(legal)?.cards)))).collect()
    }

    fn question(&self, scene: &Scene) -> Option<String> {
        Some(match &table(scene)?.to_match[..] {
            [] => say!(scene, "birdhead-ask-lead"),
            cards => say!(scene, "birdhead-ask-follow", cards = faces(cards)),
        })
    }

    fn guidance(&self, scene: &Scene) -> Guidance {
        table(scene).and_then(|table| why::guidance(scene, table)).unwrap_or_default()
    }

    fn draw(&self, scene: &Scene) -> Option<Vec<String>> {
        Some(draw(scene, table(scene)?))
    }

    /// A bot that counts cards needs the round's earlier tricks.
    fn notes(&self, scene: &Scene) -> Vec<String> {
        let earlier = table(scene).and_then(|table| table.tricks.split_last()).map_or(&[][..], |(_, earlier)| earlier);
        let line = |(number, trick): (u32, &pb::BirdheadTrick)| {
            let plays = trick.plays.iter().map(|play| format!("{} {}", scene.who(play.seat), faces(&play.cards)));
            say!(scene, "birdhead-earlier-trick", trick = number, plays = scene.list(plays))
        };
        (1..).zip(earlier).map(line).collect()
    }
}

pub fn table<'a>(scene: &Scene<'a>) -> Option<&'a BirdheadView> {
    if let Some(pb::view::Table::Birdhead(table)) = &scene.view.table { Some(table) } else { None }
}

pub fn action(action: &pb::Action) -> Option<&BirdheadAction> {
    if let Some(pb::action::Action::Birdhead(action)) = &action.action { Some(action) } else { None }
}

pub fn event(detail: &Detail) -> Option<&Event> {
    if let Detail::Birdhead(event) = detail { event.event.as_ref() } else { None }
}

pub fn faces(cards: &[u32]) -> String {
    cards.iter().map(|rank| format!("[{rank}]")).collect()
}

fn draw(scene: &Scene, table: &BirdheadView) -> Vec<String> {
    let trick = table.tricks.last().filter(|_| scene.view.result.is_none());
    let on_table =
        |seat: u32| match trick.map(|trick| (trick.winner, trick.plays.iter().find(|play| play.seat == seat))) {
            Some((winner, Some(play))) if winner == seat => {
                say!(scene, "birdhead-highest", cards = scene.paint.bold(&faces(&play.cards)))
            }
            Some((_, Some(play))) if play.discard => {
                scene.paint.dim(&say!(scene, "birdhead-discard", cards = faces(&play.cards)))
            }
            Some((_, Some(play))) => faces(&play.cards),
            Some((_, None)) => String::new(),
            None => faces(table.last_cards.get(seat as usize..=seat as usize).unwrap_or_default()),
        };
    let last_column =
        if trick.is_some() { say!(scene, "birdhead-this-trick") } else { say!(scene, "birdhead-last-card") };
    let header = [String::new(), say!(scene, "birdhead-minus"), say!(scene, "birdhead-held"), last_column];
    let mut rows = vec![header.iter().map(|title| scene.paint.dim(title)).collect()];
    rows.extend((0..).zip(&table.sides).map(|(seat, side)| {
        let minus = format!("{:>2} {}", side.minus_points, scene.paint.dim(&faces(&side.minus_cards)));
        vec![scene.nameplate(seat), minus, format!("{:>2}", side.hand_count), on_table(seat)]
    }));
    // In playing order, from the leader.
    rows[1..].rotate_left(trick.map_or(0, |trick| trick.leader as usize).min(table.sides.len()));

    let mut lines =
        vec![scene.paint.heading(&say!(scene, "birdhead-heading", round = table.round, trick = table.tricks.len()))];
    lines.extend(align(&rows));
    if !table.hand.is_empty() {
        lines.push(say!(scene, "birdhead-hand", cards = scene.paint.bold(&faces(&table.hand))));
    }
    lines
}

fn tell(scene: &Scene, event: &Event) -> String {
    match event {
        Event::RoundStarted(start) => say!(
            scene,
            "birdhead-round",
            round = start.round,
            count = start.hand_count,
            whose = scene.whose(start.leader)
        ),
        Event::HandDealt(hand) => say!(scene, "birdhead-dealt", who = scene.who(hand.seat), cards = faces(&hand.cards)),
        Event::Played(play) if play.discard => {
            say!(scene, "birdhead-discarded", who = scene.who(play.seat), cards = faces(&play.cards))
        }
        Event::Played(play) => say!(scene, "birdhead-played", who = scene.who(play.seat), cards = faces(&play.cards)),
        Event::TrickWon(won) => say!(scene, "birdhead-took", who = scene.who(won.seat), cards = faces(&won.cards)),
        Event::RoundScored(scored) => tell_score(scene, scored),
    }
}

fn tell_score(scene: &Scene, scored: &BirdheadRoundScored) -> String {
    let losers = scene.list(scored.losers.iter().map(|&seat| scene.who(seat)));
    let points = scored.last_cards.iter().max().unwrap_or(&0);
    let line = |(seat, (&card, total)): (u32, (&u32, &u32))| {
        format!("\n  {}", say!(scene, "birdhead-total", who = scene.who(seat), card = faces(&[card]), points = total))
    };
    let lines: String = (0..).zip(scored.last_cards.iter().zip(&scored.minus_points)).map(line).collect();
    say!(scene, "birdhead-scored", round = scored.round, who = losers, points = points) + &lines
}
