//! `cardhall cards explain`: what cards' abilities do, beside what their designer wrote.

use std::{path::PathBuf, sync::Arc};

use anyhow::Context;
use serde_json::json;

use crate::{
    cli::shared::show_json,
    engine::words::Language,
    games::duel::{
        cards::{Card, CardList},
        server::ArenaArgs,
    },
    terminal::{clean, show},
};

#[derive(clap::Args)]
pub struct Args {
    /// Card files, or cards by id or name [default: the cards of the files, or else the built-in ones]
    #[arg(value_name = "FILE|CARD")]
    wanted: Vec<String>,
    /// Add a card file to the built-in cards; may be repeated
    #[arg(long = "cards", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only this language: en or ja [default: both]
    #[arg(long, value_name = "LANG", value_parser = |tag: &str| Language::from_tag(tag).ok_or("use en or ja"))]
    lang: Option<Language>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (files, names): (Vec<_>, Vec<_>) = args.wanted.iter().partition(|wanted| PathBuf::from(wanted).is_file());
    let files: Vec<PathBuf> = args.files.iter().cloned().chain(files.into_iter().map(Into::into)).collect();
    let list = ArenaArgs { cards: files.clone() }.load()?.cards;
    let cards = if names.is_empty() {
        if files.is_empty() { list.cards() } else { list.added() }.to_vec()
    } else {
        names.into_iter().map(|name| find(&list, name)).collect::<Result<_, _>>()?
    };
    if args.json {
        let explained = |card: &Arc<Card>| {
            let [explained_en, explained] = Language::ALL.map(|language| card.explain(language));
            json!({
                "id": card.id, "name": card.name, "name_en": card.name_en,
                "effects": card.effects, "effects_en": card.effects_en,
                "explained": explained, "explained_en": explained_en,
            })
        };
        show_json(&json!({"cards": cards.iter().map(explained).collect::<Vec<_>>()}));
    } else {
        let languages = args.lang.map_or(Language::ALL.into(), |language| vec![language]);
        show(&cards.iter().map(|card| paragraph(card, &languages)).collect::<Vec<_>>().join("\n"));
    }
    Ok(())
}

fn find(list: &CardList, name: &str) -> anyhow::Result<Arc<Card>> {
    list.find(name).cloned().with_context(|| {
        let near = clean(&list.suggestions(name).join(", "));
        let advice = if near.is_empty() { near } else { format!("; nearest names: {near}") };
        format!("no file or card is called {name:?}{advice}")
    })
}

fn paragraph(card: &Card, languages: &[Language]) -> String {
    let title = [&card.id, &card.name, &card.name_en].into_iter().filter(|name| !name.is_empty());
    let mut lines = vec![title.map(String::as_str).collect::<Vec<_>>().join("  ")];
    for &language in languages {
        let written = if language == Language::English { &card.effects_en } else { &card.effects };
        for (source, text) in [("written", written), ("does", &card.explain(language))] {
            lines.extend(text.lines().map(|line| format!("  {} {source:7}  {line}", language.tag())));
        }
    }
    if card.abilities.is_empty() {
        lines.push(format!("  no abilities{}", if card.is_unenforced() { ": the text is not enforced" } else { "" }));
    }
    lines.iter().map(|line| clean(line) + "\n").collect()
}
