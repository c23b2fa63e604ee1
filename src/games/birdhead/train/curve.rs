//! The learning curve as an SVG picture.

use std::{fs::File, io::Read, path::Path};

use crate::games::birdhead::bots::sarsa::Progress;

const LEFT: f64 = 60.0;
const RIGHT: f64 = 670.0;
const TOP: f64 = 60.0;
const BOTTOM: f64 = 350.0;
const HIGHEST_PERCENT: u32 = 80;
/// What one of four equal players wins.
const FAIR_PERCENT: f64 = 25.0;

/// Whether a curve would take the place of something other than a picture.
pub fn would_destroy(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = path.is_file() && File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start)).is_ok();
    is_read && !start.is_empty() && !start.windows(4).any(|bytes| bytes == b"<svg")
}

pub fn draw(progress: &Progress) -> String {
    let planned = f64::from(progress.games_planned.max(1));
    let x = |games: f64| LEFT + (RIGHT - LEFT) * games / planned;
    let y = |percent: f64| BOTTOM - (BOTTOM - TOP) * percent / f64::from(HIGHEST_PERCENT);
    let level = |percent, style| format!(r#"<path d="M{LEFT} {:.1}H{RIGHT}" {style}/>"#, y(percent));
    let label = |x: f64, y: f64, anchor, text: &str| {
        format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
    };

    let title = "BirdHead: sarsa's wins against three greedy";
    let method = format!("Seed {}, {} games a point", progress.seed, progress.evaluation_games());
    let mut lines = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 400" font-family="sans-serif" font-size="13">"#
            .to_owned(),
        format!("<title>{title}</title>"),
        r#"<rect width="720" height="400" fill="white"/>"#.to_owned(),
        format!(r#"<text x="{LEFT}" y="26" font-size="17">{title}</text>"#),
        label(LEFT, 46.0, "start", &method),
        label((LEFT + RIGHT) / 2.0, BOTTOM + 40.0, "middle", "Games of training"),
    ];
    for percent in (0..=HIGHEST_PERCENT).step_by(10) {
        lines.push(level(percent.into(), r#"stroke="gainsboro""#));
        lines.push(label(LEFT - 8.0, y(percent.into()) + 4.0, "end", &format!("{percent}%")));
    }
    for quarter in 0..=4 {
        let games = planned * f64::from(quarter) / 4.0;
        lines.push(label(x(games), BOTTOM + 20.0, "middle", &format!("{games:.0}")));
    }
    lines.push(level(FAIR_PERCENT, r#"stroke="gray" stroke-dasharray="5 4""#));
    lines.push(label(RIGHT, y(FAIR_PERCENT) - 5.0, "end", "as good as greedy"));
    let points: Vec<String> = (progress.curve.iter())
        .map(|point| format!("{:.1},{:.1}", x(point.after_games.into()), y(100.0 * f64::from(point.win_share))))
        .collect();
    lines.push(format!(r#"<polyline points="{}" fill="none" stroke="royalblue" stroke-width="2"/>"#, points.join(" ")));
    lines.join("\n") + "\n</svg>\n"
}
