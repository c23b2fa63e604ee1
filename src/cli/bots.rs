//! `cardhall bots`: the opponents to pick from.

use serde_json::{Value, json};

use super::shared::{
    kinds::Kinds,
    show_json,
    venue::{self, Venue, VenueArgs},
};
use crate::{
    api::Hosted,
    client::pages::{PAGE, gather},
    terminal::{
        show, table,
        words::{LanguageArgs, list, say},
    },
    wire::pb::{self, profile_service_client::ProfileServiceClient},
};

#[derive(clap::Args)]
pub struct Args {
    /// Only the bots that play this game, with their ratings in it
    #[arg(long, value_name = "KIND")]
    game: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten, next_help_heading = "Server")]
    venue: VenueArgs,
}

pub fn run(args: Args, hosted: &Hosted) -> anyhow::Result<()> {
    args.language.choose();
    venue::block_on(async {
        let client = venue::for_person(Venue::to_look(&args.venue, hosted).await?.anonymous())?;
        let kinds = Kinds::of(&client).await?;
        let kind = kinds.filter(args.game.as_deref())?;
        let bots = gather(usize::MAX, async |page_token| {
            let request = pb::ListBotsRequest { kind, page_size: PAGE, page_token };
            let list = |link| async { ProfileServiceClient::new(link).list_bots(request.clone()).await };
            client.call(list).await.map(|page| (page.bots, page.next_page_token))
        });
        let listing = Listing { bots: bots.await?, kinds, kind };
        if args.json {
            show_json(&listing.to_json())
        } else {
            show(&listing.to_table())
        }
        Ok(())
    })
}

struct Listing {
    /// A built-in bot has a profile for each game.
    bots: Vec<pb::Profile>,
    kinds: Kinds,
    /// The game that was asked for, or 0.
    kind: i32,
}

impl Listing {
    fn games(&self, bot: &pb::Profile) -> Vec<String> {
        bot.kinds.iter().map(|&kind| self.kinds.name(kind)).collect()
    }

    /// In the game that was asked for, or else in the one of its games that it has played most.
    fn rating(&self, bot: &pb::Profile) -> Option<f64> {
        let counts = |kind: i32| if self.kind == 0 { bot.kinds.contains(&kind) } else { kind == self.kind };
        let ratings = bot.ratings.iter().filter(|rated| counts(rated.kind));
        Some(ratings.rev().max_by_key(|rated| rated.games)?.rating?.mean)
    }

    fn to_table(&self) -> String {
        let header = vec![say!("column-name"), say!("column-game"), say!("column-rating"), say!("column-description")];
        let row = |bot: &pb::Profile| {
            let name = if bot.built_in { bot.name.clone() } else { format!("@{}", bot.name) };
            let rating = self.rating(bot).map_or_else(|| "    -".to_owned(), |rating| format!("{rating:5.1}"));
            vec![name, list(self.games(bot)), rating, description(bot).to_owned()]
        };
        table(&std::iter::once(header).chain(self.bots.iter().map(row)).collect::<Vec<_>>())
    }

    /// With one entry for a built-in bot, whatever the number of its games.
    fn to_json(&self) -> Value {
        let mut groups: Vec<Vec<&pb::Profile>> = Vec::new();
        for bot in &self.bots {
            let is_namesake = |group: &&mut Vec<&pb::Profile>| group[0].built_in && group[0].name == bot.name;
            match bot.built_in.then(|| groups.iter_mut().find(is_namesake)).flatten() {
                Some(group) => group.push(bot),
                None => groups.push(vec![bot]),
            }
        }
        json!({ "bots": groups.iter().map(|group| self.entry(group)).collect::<Vec<_>>() })
    }

    fn entry(&self, profiles: &[&pb::Profile]) -> Value {
        let first = profiles[0];
        let by_game = |bot: &&pb::Profile| format!("{}: {}", self.games(bot).join(", "), description(bot));
        let description = match profiles.iter().all(|bot| description(bot) == description(first)) {
            true => description(first).to_owned(),
            false => profiles.iter().map(by_game).collect::<Vec<_>>().join(" "),
        };
        json!({
            "name": first.name,
            "games": profiles.iter().flat_map(|bot| self.games(bot)).collect::<Vec<_>>(),
            "online": first.online,
            "built_in": first.built_in,
            "rating": profiles.iter().find_map(|bot| self.rating(bot)),
            "description": description,
        })
    }
}

fn description(bot: &pb::Profile) -> &str {
    bot.offer.as_ref().map_or("", |offer| &offer.description)
}
