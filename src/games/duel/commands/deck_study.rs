//! The subcommands of `cardhall deck` that tell how good a deck is.

use std::path::Path;

use serde_json::{Value, json};

use super::{
    calls::{self, tool},
    deck::{is_file, parse},
    deck_links::{Own, ROUTE, shared},
    report,
};
use crate::{
    cli::shared::{show_json, venue::Venue},
    client::Client,
    terminal::{
        show, table,
        words::{Both, LanguageArgs},
    },
    wire::pb::{self, deck_choice::Deck},
};

const LONGEST_BAR: u32 = 60;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show your wins and losses with one of your decks
    Record(Own),
    /// Count a deck's cards by their cost
    Curve(Any),
    /// Deal sample opening hands
    Hands {
        #[command(flatten)]
        any: Any,
        /// How many, up to 100
        #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
        count: u32,
        /// The same seed deals the same hands [default: a random one]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        language: LanguageArgs,
    },
    /// Have the server's bot `greedy` play a deck against each starter deck
    Test {
        #[command(flatten)]
        any: Any,
        /// Against each starter, up to 1000 [default: 200]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        games: Option<u32>,
        /// Decks that are tested with one seed meet the same deals
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        language: LanguageArgs,
    },
}

#[derive(clap::Args)]
pub struct Any {
    /// A deck file, - for standard input, a link, or else a stored deck's name or id
    #[arg(value_name = "FILE_OR_DECK")]
    deck: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Any {
    /// Only a stored deck needs a player. A file's problems are told, since its list may lack a line.
    async fn find(&self, venue: &Venue) -> anyhow::Result<(Client, Option<pb::DeckChoice>)> {
        let (mut client, path) = (venue.anonymous().clone(), Path::new(&self.deck));
        let deck = if is_file(path) {
            let parsed = parse(path, venue).await?;
            eprint!("{}{}", report::problem_lines(&parsed.problems), report::note_lines(&parsed.notes));
            Deck::List(parsed.list.unwrap_or_default())
        } else if self.deck.contains(&format!("#/{ROUTE}")) {
            Deck::List(shared(&self.deck, venue).await?.list.unwrap_or_default())
        } else {
            client = venue.visitor().await?;
            Deck::Id(calls::find(&client, &self.deck).await?.id)
        };
        Ok((client, Some(pb::DeckChoice { deck: Some(deck) })))
    }
}

impl Command {
    pub async fn run(self, venue: &Venue) -> anyhow::Result<()> {
        match self {
            Self::Record(own) => record(&own, venue).await,
            Self::Curve(any) => curve(&any, venue).await,
            Self::Hands { any, count, seed, language } => {
                language.choose();
                hands(&any, count, seed, venue).await
            }
            Self::Test { any, games, seed, language } => {
                language.choose();
                test(&any, games.unwrap_or(0), seed, venue).await
            }
        }
    }
}

fn show_table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
    let rows = [header.map(str::to_owned)].into_iter().chain(rows);
    show(&table(&rows.map(Vec::from).collect::<Vec<_>>()));
}

fn note_unknown(copies: u32) {
    if copies > 0 {
        eprintln!("note: unknown cards are left out: {copies}");
    }
}

async fn record(own: &Own, venue: &Venue) -> anyhow::Result<()> {
    let client = venue.player().await?;
    let deck = calls::find(&client, &own.deck).await?;
    let request = pb::GetDeckRecordRequest { deck_id: deck.id.clone() };
    let record = tool!(client, get_deck_record, request)?;
    let parts =
        [("all", record.all), ("present_list", record.present_list), ("against_players", record.against_players)]
            .map(|(name, tally)| (name, tally.unwrap_or_default()));
    if own.json {
        let mut value = json!({ "id": deck.id, "name": deck.name });
        for (name, pb::DeckTally { wins, losses, draws }) in parts {
            value[name] = json!({ "wins": wins, "losses": losses, "draws": draws });
        }
        show_json(&value);
    } else {
        let row = |(name, tally): (&str, pb::DeckTally)| {
            [name.replace('_', " "), tally.wins.to_string(), tally.losses.to_string(), tally.draws.to_string()]
        };
        show_table(["GAMES", "WINS", "LOSSES", "DRAWS"], parts.map(row));
    }
    Ok(())
}

async fn curve(any: &Any, venue: &Venue) -> anyhow::Result<()> {
    let (client, deck) = any.find(venue).await?;
    let request = pb::GetEnergyCurveRequest { deck };
    let pb::GetEnergyCurveResponse { steps, mean_cost, unknown_cards } = tool!(client, get_energy_curve, request)?;
    if any.json {
        let step = |step: pb::EnergyCurveStep| {
            let pb::EnergyCurveStep { cost, fighters, tactics } = step;
            json!({ "cost": cost, "fighters": fighters, "tactics": tactics })
        };
        let steps: Vec<_> = steps.into_iter().map(step).collect();
        show_json(&json!({ "steps": steps, "mean_cost": mean_cost, "unknown_cards": unknown_cards }));
    } else {
        let row = |pb::EnergyCurveStep { cost, fighters, tactics }| {
            let bar = "#".repeat(fighters.saturating_add(tactics).min(LONGEST_BAR) as usize);
            [cost.to_string(), fighters.to_string(), tactics.to_string(), bar]
        };
        show_table(["COST", "FIGHTERS", "TACTICS", "CARDS"], steps.into_iter().map(row));
        show(&format!("mean cost {mean_cost:.2}\n"));
        note_unknown(unknown_cards);
    }
    Ok(())
}

async fn hands(any: &Any, count: u32, seed: Option<u64>, venue: &Venue) -> anyhow::Result<()> {
    let (client, deck) = any.find(venue).await?;
    let request = pb::DealSampleHandsRequest { deck, hands: count, seed };
    let pb::DealSampleHandsResponse { hands, unknown_cards } = tool!(client, deal_sample_hands, request)?;
    let cards = calls::all_cards(&client).await?;
    let cards_of = |hand: &pb::SampleHand| hand.card_ids.iter().filter_map(|id| cards.by_id(id)).collect::<Vec<_>>();
    if any.json {
        let hand = |hand| {
            let cards = cards_of(hand).into_iter();
            cards.map(|card| json!({ "id": card.id, "name": card.name, "name_en": card.name_en, "cost": card.cost() }))
        };
        let hands: Vec<Value> = hands.iter().map(|each| hand(each).collect()).collect();
        show_json(&json!({ "hands": hands, "unknown_cards": unknown_cards }));
    } else {
        let row = |(number, hand): (u32, &pb::SampleHand)| {
            let cards = cards_of(hand).into_iter();
            let names =
                cards.map(|card| format!("{} ({})", Both { en: &card.name_en, ja: card.title() }.pick(), card.cost()));
            [number.to_string(), names.collect::<Vec<_>>().join(", ")]
        };
        show_table(["HAND", "CARDS (COST)"], (1..).zip(&hands).map(row));
        note_unknown(unknown_cards);
    }
    Ok(())
}

async fn test(any: &Any, games: u32, seed: u64, venue: &Venue) -> anyhow::Result<()> {
    let (client, deck) = any.find(venue).await?;
    let request = pb::TestDeckRequest { deck, games, seed };
    let pb::TestDeckResponse { starters, overall } = tool!(client, test_deck, request)?;
    if any.json {
        let score = |score: Option<pb::DeckScore>| {
            let pb::DeckScore { games, win_share, low, high } = score.unwrap_or_default();
            json!({ "games": games, "win_share": win_share, "low": low, "high": high })
        };
        let starter = |starter: &pb::StarterResult| {
            let pb::StarterResult { id, name, name_en, .. } = starter;
            json!({ "id": id, "name": name, "name_en": name_en, "score": score(starter.score) })
        };
        show_json(&json!({ "starters": starters.iter().map(starter).collect::<Vec<_>>(), "overall": score(overall) }));
    } else {
        let row = |(name, score): (&str, Option<pb::DeckScore>)| {
            let pb::DeckScore { games, win_share, low, high } = score.unwrap_or_default();
            let [share, low, high] = [win_share, low, high].map(|share| format!("{:.0}%", 100.0 * share));
            [name.to_owned(), games.to_string(), share, format!("{low} to {high}")]
        };
        let each = starters.iter().map(|each| (Both { en: &each.name_en, ja: &each.name }.pick(), each.score));
        show_table(["AGAINST", "GAMES", "WINS", "95% INTERVAL"], each.chain([("all", overall)]).map(row));
    }
    Ok(())
}
