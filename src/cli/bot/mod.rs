//! `cardhall bot`: a program or a built-in bot that is kept online, or a model that the server plays.

mod args;
mod built_in;
mod programs;
mod proxy;
mod uploaded;

use args::Args;
use programs::Programs;

use super::shared::{arguments::FindDeck, block_on, kinds::Kinds, signals::terminate_signal};
use crate::api::Hosted;

/// `Games` are the options that the games add.
#[derive(clap::Subcommand)]
pub enum Command<Games: clap::Args> {
    /// Keep a program or a built-in bot online; Ctrl-C finishes its games, and a second one exits
    Run {
        #[command(flatten)]
        games: Games,
        #[command(flatten)]
        args: Box<Args>,
    },
    /// Give a bot of yours an ONNX model, which the server plays while you are away; it replaces an earlier one
    Upload(uploaded::UploadArgs),
    /// Have an uploaded model play rated games against built-in bots
    Rate(uploaded::RateArgs),
    /// Take a bot's uploaded model away
    Remove(uploaded::RemoveArgs),
}

impl<Games: clap::Args + Default> Command<Games> {
    pub fn run(self, find_deck: FindDeck, host: impl FnOnce(Games) -> anyhow::Result<Hosted>) -> anyhow::Result<()> {
        let (hosted, args) = match self {
            Self::Run { games, args } => (host(games)?, args),
            Self::Upload(args) => return block_on(uploaded::upload(args, find_deck, host(Games::default())?.registry)),
            Self::Rate(args) => return block_on(uploaded::rate(args)),
            Self::Remove(args) => return block_on(uploaded::remove(args)),
        };
        block_on(async {
            tokio::select! {
                () = terminate_signal()? => Ok(()),
                done = stay_online(&args, find_deck, &hosted) => done,
            }
        })
    }
}

async fn stay_online(args: &Args, find_deck: FindDeck, hosted: &Hosted) -> anyhow::Result<()> {
    let anonymous = args.server.client()?;
    let kinds = Kinds::of(&anonymous).await?;
    let games: Vec<_> = args.game.iter().map(|name| kinds.named(name)).collect::<anyhow::Result<_>>()?;
    let mut options = args.options();
    // The bot is checked first, so that a mistake in it registers no name.
    let (play, programs) = match &args.built_in {
        Some(spec) => {
            let bots = built_in::Bots::new(spec, hosted.registry, &games, kinds.all())?;
            options = options.games(bots.games());
            (bots.into_play(), None)
        }
        None => {
            let programs = Programs::new(&args.command, args.timeout, &anonymous).await?;
            (programs.clone().into_play(), Some(programs))
        }
    };
    let client = args.server.as_bot(&anonymous, &args.name, args.server.registration()).await?;
    if let Some(deck) = &args.deck {
        options = options.deck(find_deck(&client, deck).await?);
    }
    let served = client.serve_seats(play, options).await;
    if let Some(programs) = programs {
        programs.dismiss().await;
    }
    Ok(served?)
}
