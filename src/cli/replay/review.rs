//! `cardhall replay review`.

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use crate::{
    cli::shared::{replay::file::ReplayFile, show_json},
    engine::Viewer,
    sim::review::{Reviewer, label},
    terminal::{
        clean, paint,
        words::{LanguageArgs, language, say},
    },
    wire::{Registry, contain, pb, to_json},
};

#[derive(clap::Args)]
#[group(id = "review")]
pub struct Args {
    /// The seat to review, counted from 0 [default: the file's own side]
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
    /// How many decisions to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: usize,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageArgs,
}

pub fn run(file: ReplayFile, args: &Args, registry: &'static Registry) -> anyhow::Result<()> {
    args.language.choose();
    let progress = ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{spinner} {pos}")?);
    let (mut reviewer, mut before, mut decisions) = (None, pb::View::default(), Vec::new());
    file.walk(registry, args.seat.map(Viewer::Seat), |step| {
        let view = step.view.unwrap_or_default();
        view.seat.context("a spectator makes no decisions; name a seat with --seat")?;
        let kind = registry.of_view(&view)?;
        let reviewer = match &reviewer {
            Some(reviewer) => reviewer,
            None => &*reviewer.insert(Reviewer::own(kind)?),
        };
        if let Some(played) = &step.action
            && let Some(mut reviewed) = contain(|| reviewer.judge(&before, played))?
        {
            label(kind.narrator(language()), &before, &mut reviewed);
            decisions.push(reviewed);
            progress.inc(1);
        }
        before = view;
        Ok(())
    })?;
    progress.finish_and_clear();

    let (choices, agreed) = (decisions.len(), decisions.iter().filter(|one| one.estimate.is_none()).count());
    decisions.retain(|one| gain(one) > 0.0);
    decisions.sort_by(|one, other| gain(other).total_cmp(&gain(one)));
    let none = decisions.is_empty().then(|| say!("review-no-gain"));
    decisions.truncate(args.top);
    if args.json {
        let decisions: Vec<Value> = decisions.iter().map(to_json).collect::<anyhow::Result<_>>()?;
        show_json(&json!({"seat": before.seat, "choices": choices, "agreed": agreed, "decisions": decisions}));
        return Ok(());
    }
    let narrator = registry.of_view(&before)?.narrator(language());
    let summary = say!("review-summary", seat = before.seat() + 1, choices = choices, agreed = agreed);
    paint::print([narrator.introduction(&before)].into_iter().chain(narrator.scene(&before).status()).chain([summary]));
    paint::print(decisions.iter().flat_map(in_words));
    paint::print([String::new()].into_iter().chain(none).chain(paint::wrap(&say!("review-estimates"), 80)));
    Ok(())
}

fn gain(decision: &pb::ReviewedDecision) -> f64 {
    decision.estimate.map_or(0.0, |estimate| estimate.best_chance - estimate.played_chance)
}

fn in_words(decision: &pb::ReviewedDecision) -> [String; 4] {
    let estimate = decision.estimate.unwrap_or_default();
    let [gain, margin] = [gain(decision), estimate.margin].map(|share| format!("{:.1}", 100.0 * share));
    let line = |chance: f64, said| format!("  {:5.1}%  {said}", 100.0 * chance);
    let [played, best] = [&decision.played_label, &decision.best_label].map(|label| clean(&label.replace('\n', " ")));
    [
        String::new(),
        paint::bold(&say!("review-step", step = decision.version + 1, gain = gain, margin = margin)),
        line(estimate.played_chance, say!("review-played", action = played)),
        line(estimate.best_chance, say!("review-best", action = best)),
    ]
}
