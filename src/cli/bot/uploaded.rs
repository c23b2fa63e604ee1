//! `cardhall bot upload`, `remove` and `rate`: a model that the server plays.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    bots::model::ModelLimits,
    cli::shared::{
        arguments::{FindDeck, player_name},
        kinds::Kinds,
        ratings::{counted, profile},
        server::ServerArgs,
    },
    client::{Client, PATIENCE, keys::IfNew, request_id},
    terminal::{clean, show},
    wire::{
        Registry,
        pb::{self, get_profile_request::Player, model_service_client::ModelServiceClient},
        read_model,
    },
};

const GAMES_AT_ONCE: usize = 4;

#[derive(clap::Args)]
pub struct Bot {
    /// The bot's name; others challenge it as @NAME
    #[arg(long, value_parser = player_name)]
    name: String,
    #[command(flatten, next_help_heading = "Server")]
    server: ServerArgs,
}

impl Bot {
    /// A client with the key of a bot that the user has had before.
    async fn signed_in(&self) -> anyhow::Result<Client> {
        self.server.as_user_or_bot(&self.server.client()?, Some(&self.name), IfNew::StayWithout).await
    }
}

#[derive(clap::Args)]
pub struct UploadArgs {
    /// An ONNX model
    file: PathBuf,
    /// The game that it plays
    #[arg(long, value_name = "KIND")]
    game: String,
    /// Its duel deck: a starter deck or a deck file [default: the first starter deck]
    #[arg(long)]
    deck: Option<String>,
    /// A line for those who look for an opponent
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    description: String,
    #[command(flatten)]
    bot: Bot,
}

pub async fn upload(args: UploadArgs, find_deck: FindDeck, registry: &Registry) -> anyhow::Result<()> {
    let UploadArgs { file: path, game, deck, description, bot: Bot { name, server } } = args;
    let (file, anonymous) = (read_model(&path)?, server.client()?);
    let kinds = Kinds::of(&anonymous).await?;
    let info = kinds.named(&game)?;
    // The model is checked here first, so that a mistake in it registers no name.
    if let Ok(kind) = registry.kind(info.kind) {
        kind.model_bot(file.clone(), ModelLimits::OWN).with_context(|| path.display().to_string())?;
    }
    let client = server.as_bot(&anonymous, &name, server.registration()).await?;
    let deck = match &deck {
        Some(deck) => Some(find_deck(&client, deck).await?),
        None => None,
    };
    client
        .upload_model(pb::UploadModelRequest { kind: info.kind, file, deck, description, ..Default::default() })
        .await?;
    let profile = profile(&client, Player::Name(name)).await?;
    let link = server.link(&format!("player/{}", profile.player_id));
    show(&format!("@{} now plays {} by this model: {link}\n", clean(&profile.name), clean(&info.name)));
    Ok(())
}

#[derive(clap::Args)]
pub struct RemoveArgs {
    /// Only its model for this game [default: all]
    #[arg(long, value_name = "KIND")]
    game: Option<String>,
    #[command(flatten)]
    bot: Bot,
}

pub async fn remove(RemoveArgs { game, bot }: RemoveArgs) -> anyhow::Result<()> {
    let client = bot.signed_in().await?;
    let request =
        pb::RemoveModelRequest { kind: Kinds::of(&client).await?.filter(game.as_deref())?, request_id: request_id() };
    client.call(|link| async { ModelServiceClient::new(link).remove_model(request.clone()).await }).await?;
    show(&format!("removed the model of @{}; its name and its ratings stay yours\n", clean(&bot.name)));
    Ok(())
}

#[derive(clap::Args)]
pub struct RateArgs {
    /// The game to rate it in
    #[arg(long, value_name = "KIND")]
    game: String,
    /// The built-in bots that it meets, in turn
    #[arg(long, value_name = "BOT,BOT,..", value_delimiter = ',', default_value = "random,easy,normal,hard")]
    against: Vec<String>,
    /// The rated games to play
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    bot: Bot,
}

pub async fn rate(RateArgs { game, against, games, bot }: RateArgs) -> anyhow::Result<()> {
    let client = &bot.signed_in().await?.with_patience(PATIENCE);
    let (info, own) = (&client.game_kind(&game).await?, profile(client, Player::Name(bot.name)).await?);
    let (name, player_id) = (clean(&own.name), &own.player_id);
    ensure!(
        own.uploaded_kinds.contains(&info.kind),
        "@{name} has no model for {}; upload one first",
        clean(&info.name)
    );

    let progress =
        &ProgressBar::new(games.into()).with_style(ProgressStyle::with_template("{bar:40} {pos}/{len} games")?);
    let play = |opponent: &String| {
        let opponents = vec![pb::Opponent::named(opponent.trim()); info.usual_seats as usize - 1];
        async move {
            let request = pb::CreateChallengeRequest { opponents, rated: true, ..Default::default() };
            let seat = client.challenge(&info.name, request).await?.seat().await?;
            // The model makes every decision, so this only waits for the end.
            let end = seat.play(|_| 0).await?;
            counted(client, player_id, seat.game_id()).await?;
            progress.inc(1);
            anyhow::Ok(u32::from(end.result.as_ref().is_some_and(|result| result.places[end.seat() as usize] == 1)))
        }
    };
    let results = stream::iter(against.iter().cycle().take(games as usize)).map(play).buffer_unordered(GAMES_AT_ONCE);
    let wins = results.try_fold(0, async |wins, won| Ok(wins + won)).await?;
    progress.finish_and_clear();

    let ratings = profile(client, Player::PlayerId(player_id.clone())).await?.ratings;
    let standing = ratings.into_iter().find(|rated| rated.kind == info.kind).unwrap_or_default();
    let (rating, note) = (standing.rating.unwrap_or_default(), if standing.provisional { ", provisional" } else { "" });
    show(&format!(
        "@{name} came first in {wins} of {games} games. Its rating is {:.1} ± {:.1}{note}.\n",
        rating.mean, rating.uncertainty
    ));
    Ok(())
}
