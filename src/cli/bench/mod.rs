//! `cardhall bench`.

mod engine;
mod serve;

use crate::api::Hosted;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// The rules alone, on one thread
    Engine(engine::Args),
    /// The real server over loopback, with every move on disk
    Serve(serve::Args),
}

pub fn run(args: Args, hosted: &Hosted) -> anyhow::Result<()> {
    match args.what {
        What::Engine(args) => engine::run(args, hosted.registry),
        What::Serve(args) => serve::run(args),
    }
}
