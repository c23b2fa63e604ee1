//! `cardhall replay show`.

use crate::{
    cli::shared::replay::file::ReplayFile,
    engine::Viewer,
    terminal::{
        clean, paint,
        words::{LanguageArgs, language},
    },
    wire::Registry,
};

#[derive(clap::Args)]
#[group(id = "story")]
pub struct Args {
    /// Tell it as this seat saw it, counted from 0 [default: the file's own side]
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
    /// Tell it as a spectator saw it
    #[arg(long, conflicts_with = "seat")]
    spectator: bool,
    /// Draw the table before each of the side's decisions
    #[arg(long)]
    table: bool,
    #[command(flatten)]
    language: LanguageArgs,
}

/// Each step's first line has its number, by which a review refers to it.
pub fn run(file: ReplayFile, args: &Args, registry: &'static Registry) -> anyhow::Result<()> {
    args.language.choose();
    let side = args.seat.map(Viewer::Seat).or(args.spectator.then_some(Viewer::Spectator));
    file.walk(registry, side, |mut step| {
        let mut view = step.view.unwrap_or_default();
        let narrator = registry.of_view(&view)?.narrator(language());
        if view.version == 0 {
            paint::print([narrator.introduction(&view)]);
        }
        narrator.describe_events(&mut step.events, &view);
        let lines = step.events.iter().flat_map(|event| event.sentence().lines());
        let numbers = std::iter::once(view.version.to_string()).chain(std::iter::repeat(String::new()));
        paint::print(numbers.zip(lines).map(|(number, line)| format!("{number:>4}  {}", clean(line))));
        if args.table && view.decision.is_some() {
            narrator.describe_view(&mut view);
            paint::print(format!("\n{}\n\n", view.words.unwrap_or_default().text).lines().map(clean));
        }
        Ok(())
    })
}
