//! The report of `lab deck`.

use serde_json::{Value, json};

use super::{
    Report,
    plot::{Mark, Plot},
    text::{card_json, header, interval, joined, name, points},
};
use crate::{
    games::duel::{
        cards::{CardList, Starter},
        lab::{DeckStudy, Record, TestedSwap},
    },
    terminal::table,
};

pub fn report(deck: &str, study: &DeckStudy) -> Report {
    let mark = |swap: &TestedSwap| Mark {
        label: format!("{} {} → {}", swap.copies, name(&swap.removed), name(&swap.added)),
        change: swap.change,
        stands_out: swap.is_confirmed(),
    };
    let plot = Plot {
        title: format!("Swaps for {deck}"),
        legend: "Lines are 99% intervals on fresh deals. Confirmed swaps are red.",
        band: None,
        marks: study.swaps.iter().map(mark).collect(),
    };
    Report { text: format!("{}\n{}", results(study), swaps(study)), json: json(deck, study), plot }
}

fn results(study: &DeckStudy) -> String {
    let row = |(against, Record { games, estimate, .. }): (&str, &Record)| {
        let [share, low, high] = [estimate.win_share, estimate.low, estimate.high].map(|share| 100.0 * share);
        vec![against.to_owned(), games.to_string(), format!("{share:4.1}%"), format!("{low:4.1}% to {high:.1}%")]
    };
    let shipped = CardList::shipped();
    let records = shipped.starters().iter().map(|starter| starter.id.as_str()).zip(&study.by_starter);
    let rows = records.chain([("all", &study.all)]).map(row);
    table(&[header(["AGAINST", "GAMES", "WINS", "95% INTERVAL"])].into_iter().chain(rows).collect::<Vec<_>>())
}

fn swaps(study: &DeckStudy) -> String {
    let row = |swap: &TestedSwap| {
        let [removed, added] =
            [&swap.removed, &swap.added].map(|card| format!("{} {} ({})", swap.copies, name(card), card.id));
        let confirmed = if swap.is_confirmed() { "yes" } else { "no" };
        vec![removed, added, points(swap.change.change), interval(swap.change), confirmed.to_owned()]
    };
    let titles = header(["TAKE OUT", "PUT IN", "CHANGE", "99% INTERVAL", "CONFIRMED"]);
    let rows = table(&[titles].into_iter().chain(study.swaps.iter().map(row)).collect::<Vec<_>>());
    let advice = if study.swaps.iter().any(TestedSwap::is_confirmed) {
        "Each swap was measured alone, on fresh deals. Make one, and run the lab again."
    } else {
        "Fresh deals confirm no swap. More --games would show smaller gains."
    };
    format!("{rows}\nA change is in points of win share. {advice}\n")
}

fn json(deck: &str, study: &DeckStudy) -> Value {
    let against = |(starter, record): (&Starter, &Record)| joined(json!({ "id": starter.id }), record);
    let swap = |swap: &TestedSwap| {
        let (remove, add) = (card_json(&swap.removed), card_json(&swap.added));
        joined(
            json!({ "remove": remove, "add": add, "copies": swap.copies, "confirmed": swap.is_confirmed() }),
            swap.change,
        )
    };
    json!({
        "deck": deck,
        "starters": CardList::shipped().starters().iter().zip(&study.by_starter).map(against).collect::<Vec<_>>(),
        "all": study.all,
        "swaps": study.swaps.iter().map(swap).collect::<Vec<_>>(),
    })
}
