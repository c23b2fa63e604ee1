//! The report of `lab cards`.

use serde_json::{Value, json};

use super::{
    Report,
    plot::{Mark, Plot},
    text::{card_json, header, interval, joined, name, points},
};
use crate::{
    games::duel::{
        cards::MAX_FIRST_ENERGY,
        lab::{Outlier, Price, Pricing, Reference},
    },
    terminal::{clean, table},
};

/// A card that is played in fewer of the games that it is drawn in has hardly been tried.
const SELDOM: f64 = 0.1;

pub fn report(pricing: &Pricing) -> Report {
    let mark = |price: &Price| Mark {
        label: name(&price.card).to_owned(),
        change: price.change,
        stands_out: pricing.shipped.outlier(price.change).is_some(),
    };
    let plot = Plot {
        title: "What each card is worth".to_owned(),
        legend: "Lines are 95% intervals. Most built-in cards lie in the grey band, and outliers are red.",
        band: Some([pricing.shipped.low, pricing.shipped.high]),
        marks: pricing.prices.iter().map(mark).collect(),
    };
    Report { text: text(pricing), json: json(pricing), plot }
}

fn text(pricing: &Pricing) -> String {
    let percent = |share: Option<f64>| share.map_or("   -".to_owned(), |share| format!("{:3.0}%", 100.0 * share));
    let row = |price: &Price| {
        let abilities = price.abilities.map_or("    -".to_owned(), |added| {
            format!(
                "{} ±{:.1}",
                points(added.change),
                100.0 * (added.high - added.change).max(added.change - added.low)
            )
        });
        vec![
            price.card.id.clone(),
            name(&price.card).to_owned(),
            points(price.change.change),
            interval(price.change),
            percent(price.drawn),
            percent(price.played),
            abilities,
            notes(pricing, price).join("; "),
        ]
    };
    let titles = header(["ID", "NAME", "CHANGE", "95% INTERVAL", "DRAWN", "PLAYED", "ABILITIES", "NOTES"]);
    let rows: Vec<_> = [titles].into_iter().chain(pricing.prices.iter().map(row)).collect();
    let Reference { low, high, .. } = pricing.shipped;
    let illegal = pricing.illegal.iter().map(|card| clean(&format!("{} has no price: {}.", card.id, why_illegal())));
    let lines = [
        table(&rows),
        "A change is in points of win share, against the same decks with ordinary cards in its place.".to_owned(),
        format!("Most built-in cards lie between {} and {}.", points(low).trim_start(), points(high).trim_start()),
    ];
    lines.into_iter().chain(illegal).map(|line| line + "\n").collect()
}

fn why_illegal() -> String {
    format!("no deck may use a first energy over {MAX_FIRST_ENERGY}")
}

fn notes(pricing: &Pricing, price: &Price) -> Vec<String> {
    let outlier = pricing.shipped.outlier(price.change).map(|outlier| match outlier {
        Outlier::Strong => "outlier: too strong",
        Outlier::Weak => "outlier: too weak",
    });
    let use_of_it = price.played.zip(price.drawn).and_then(|(played, drawn)| match played {
        0.0 => Some("never played"),
        _ => (played < SELDOM * drawn).then_some("seldom played"),
    });
    let unenforced = price.card.is_unenforced().then_some("its text is not enforced");
    let lacking = price.lacks_partner.then_some("it needs a card that does not exist");
    let fene = price.needs_fene_energy.then_some("only FENE energy pays for it");
    let partners = match &price.partners[..] {
        [] => None,
        [one] => Some(format!("played with {}", one.id)),
        [one, other] => Some(format!("played with {} and {}", one.id, other.id)),
        [one, more @ ..] => Some(format!("played with {} and {} more", one.id, more.len())),
    };
    [outlier, use_of_it, fene, unenforced, lacking].into_iter().flatten().map(str::to_owned).chain(partners).collect()
}

fn json(pricing: &Pricing) -> Value {
    let card = |price: &Price| {
        let details = json!({
            "win_share": price.win_share,
            "control_win_share": price.control_win_share,
            "drawn": price.drawn,
            "played": price.played,
            "abilities": price.abilities,
            "outlier": pricing.shipped.outlier(price.change),
            "partners": price.partners.iter().map(|card| &card.id).collect::<Vec<_>>(),
            "notes": notes(pricing, price),
        });
        joined(joined(card_json(&price.card), price.change), details)
    };
    let unpriced = pricing.illegal.iter().map(|card| joined(card_json(card), json!({ "reason": why_illegal() })));
    json!({
        "cards": pricing.prices.iter().map(card).collect::<Vec<_>>(),
        "built_in": pricing.shipped,
        "unpriced": unpriced.collect::<Vec<_>>(),
    })
}
