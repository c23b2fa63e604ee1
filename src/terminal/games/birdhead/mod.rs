//! BirdHead. Cards stand in brackets, so that they cannot be taken for the numbers of choices.

use crate::{
    terminal::{
        dialog::{Asked, Choice, Dialog, Question},
        paint,
        scene::Scene,
        words::{Both, list, say},
    },
    wire::pb::{BirdheadAction, BirdheadEvent, BirdheadRoundScored, BirdheadView, birdhead_event::Event},
};

pub const SENTENCES: Both = Both { en: include_str!("en.ftl"), ja: include_str!("ja.ftl") };
pub const RULES: Both = Both {
    en: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/birdhead.md")),
    ja: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules/birdhead.ja.md")),
};

fn faces(cards: &[u32]) -> String {
    cards.iter().map(|rank| format!("[{rank}]")).collect()
}

pub fn draw(scene: Scene, table: &BirdheadView) -> Vec<String> {
    let trick = table.tricks.last().filter(|_| scene.view.result.is_none());
    let on_table =
        |seat: u32| match trick.map(|trick| (trick.winner, trick.plays.iter().find(|play| play.seat == seat))) {
            Some((winner, Some(play))) if winner == seat => {
                say!("birdhead-highest", cards = paint::bold(&faces(&play.cards)))
            }
            Some((_, Some(play))) if play.discard => paint::dim(&say!("birdhead-discard", cards = faces(&play.cards))),
            Some((_, Some(play))) => faces(&play.cards),
            Some((_, None)) => String::new(),
            None => faces(table.last_cards.get(seat as usize..=seat as usize).unwrap_or_default()),
        };
    let last_column = if trick.is_some() { say!("birdhead-this-trick") } else { say!("birdhead-last-card") };
    let header = [String::new(), say!("birdhead-minus"), say!("birdhead-held"), last_column];
    let mut rows = vec![header.iter().map(|title| paint::dim(title)).collect()];
    rows.extend((0..).zip(&table.sides).map(|(seat, side)| {
        let minus = format!("{:>2} {}", side.minus_points, paint::dim(&faces(&side.minus_cards)));
        vec![scene.nameplate(seat), minus, format!("{:>2}", side.hand_count), on_table(seat)]
    }));
    // In playing order, from the leader.
    rows[1..].rotate_left(trick.map_or(0, |trick| trick.leader as usize).min(table.sides.len()));

    let mut lines = vec![paint::heading(&say!("birdhead-heading", round = table.round, trick = table.tricks.len()))];
    lines.extend(paint::align(&rows));
    if !table.hand.is_empty() {
        lines.push(say!("birdhead-hand", cards = paint::bold(&faces(&table.hand))));
    }
    lines
}

pub fn choose(table: &BirdheadView, legal: &[&BirdheadAction], dialog: &mut Dialog) -> Asked<BirdheadAction> {
    let title = match table.to_match[..] {
        [] => say!("birdhead-ask-lead"),
        _ => say!("birdhead-ask-follow", cards = faces(&table.to_match)),
    };
    let offer = |action: &&BirdheadAction| {
        let ranks: String = action.cards.iter().map(|rank| format!(" {rank}")).collect();
        Choice::new(faces(&action.cards)).or_typed(format!("p{ranks}"))
    };
    let at = dialog.ask(Question { compact: true, ..Question::new(title, legal.iter().map(offer)) })?;
    Ok(legal[at].clone())
}

pub fn describe(action: &BirdheadAction) -> String {
    say!("birdhead-play", cards = faces(&action.cards))
}

pub fn tell(scene: Scene, event: &BirdheadEvent) -> Vec<String> {
    let Some(event) = &event.event else { return Vec::new() };
    vec![match event {
        Event::RoundStarted(start) => paint::bold(&say!(
            "birdhead-round",
            round = start.round,
            count = start.hand_count,
            whose = scene.whose(start.leader)
        )),
        Event::HandDealt(hand) => say!("birdhead-dealt", who = scene.who(hand.seat), cards = faces(&hand.cards)),
        Event::Played(play) if play.discard => {
            say!("birdhead-discarded", who = scene.who(play.seat), cards = faces(&play.cards))
        }
        Event::Played(play) => say!("birdhead-played", who = scene.who(play.seat), cards = faces(&play.cards)),
        Event::TrickWon(won) => say!("birdhead-took", who = scene.who(won.seat), cards = faces(&won.cards)),
        Event::RoundScored(scored) => return tell_score(scene, scored),
    }]
}

fn tell_score(scene: Scene, scored: &BirdheadRoundScored) -> Vec<String> {
    let losers = list(scored.losers.iter().map(|&seat| scene.who(seat)));
    let row = |(seat, (&card, &total)): (u32, (&u32, &u32))| {
        let total = say!("birdhead-total", points = total);
        vec![scene.who(seat), faces(&[card]), if scored.losers.contains(&seat) { paint::alert(&total) } else { total }]
    };
    let rows: Vec<_> = (0..).zip(scored.last_cards.iter().zip(&scored.minus_points)).map(row).collect();
    let mut lines = vec![paint::bold(&say!("birdhead-scored", round = scored.round, who = losers))];
    lines.extend(paint::align(&rows).iter().map(|line| format!("  {line}")));
    lines
}
