//! Changes in win share with their intervals, as an SVG picture with a row for each.

use unicode_width::UnicodeWidthStr;

use super::text::points;
use crate::{games::duel::lab::Change, terminal::clean};

const MARGIN: f64 = 20.0;
const TOP: f64 = 84.0;
const ROW: f64 = 24.0;
const AXIS: f64 = 480.0;
/// Room for one column of a label. A Japanese character takes two.
const COLUMN: f64 = 7.5;
const LONGEST_LABEL: usize = 64;
const MOST_TICKS: f64 = 10.0;

pub struct Plot {
    pub title: String,
    pub legend: &'static str,
    /// The lowest and highest change of a range to shade.
    pub band: Option<[f64; 2]>,
    pub marks: Vec<Mark>,
}

pub struct Mark {
    pub label: String,
    pub change: Change,
    pub stands_out: bool,
}

fn shortened(text: &str) -> String {
    console::truncate_str(&clean(text), LONGEST_LABEL, "…").into_owned()
}

/// XML has no way at all to write the last two characters of the basic plane.
fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn text(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escaped(text))
}

impl Plot {
    /// Whole numbers of points, from below the lowest figure to above the highest, with 0 among them.
    fn ticks(&self) -> Vec<i32> {
        let ends = self.marks.iter().flat_map(|mark| [mark.change.low, mark.change.high]);
        let all = ends.chain(self.band.into_iter().flatten()).map(|change| 100.0 * change);
        let (low, high) = all.fold((-1.0, 1.0), |(low, high), points| (points.min(low), points.max(high)));
        let step = [1, 2, 5, 10].into_iter().find(|&step| high - low <= MOST_TICKS * f64::from(step)).unwrap_or(20);
        let steps = (low / f64::from(step)).floor() as i32..=(high / f64::from(step)).ceil() as i32;
        steps.map(|steps| steps * step).collect()
    }

    pub fn draw(&self, method: &str) -> String {
        let labels: Vec<String> = self.marks.iter().map(|mark| shortened(&mark.label)).collect();
        let left = 2.0 * MARGIN + COLUMN * labels.iter().map(|label| label.width()).fold(12, usize::max) as f64;
        let (width, bottom) = (left + AXIS + 4.0 * MARGIN, TOP + ROW * self.marks.len() as f64);
        let ticks = self.ticks();
        let [first, last] = [ticks[0], ticks[ticks.len() - 1]].map(f64::from);
        let x = |change: f64| left + AXIS * (100.0 * change - first) / (last - first);

        let (title, height) = (escaped(&shortened(&self.title)), bottom + 56.0);
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">"#
            ),
            format!("<title>{title}</title>"),
            format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
            format!(r#"<text x="{MARGIN}" y="28" font-size="17">{title}</text>"#),
            text(MARGIN, 50.0, "start", method),
            text(MARGIN, 68.0, "start", self.legend),
            text(left + AXIS / 2.0, bottom + 42.0, "middle", "Change in win share, in points"),
        ];
        if let Some([low, high]) = self.band.map(|band| band.map(x)) {
            lines.push(format!(r##"<path d="M{low:.1} {TOP}H{high:.1}V{bottom}H{low:.1}z" fill="#eee"/>"##));
        }
        for tick in ticks {
            let (x, colour) = (x(f64::from(tick) / 100.0), if tick == 0 { "gray" } else { "gainsboro" });
            lines.push(format!(r#"<path d="M{x:.1} {TOP}V{bottom}" stroke="{colour}"/>"#));
            lines.push(text(x, bottom + 18.0, "middle", &tick.to_string()));
        }
        for (row, (Mark { change, stands_out, .. }, label)) in self.marks.iter().zip(&labels).enumerate() {
            let (y, colour) = (TOP + ROW * (row as f64 + 0.5), if *stands_out { "crimson" } else { "royalblue" });
            let [low, centre, high] = [change.low, change.change, change.high].map(x);
            lines.push(text(left - MARGIN, y + 4.0, "end", label));
            lines.push(format!(r#"<path d="M{low:.1} {y}H{high:.1}" stroke="{colour}" stroke-width="2"/>"#));
            lines.push(format!(r#"<circle cx="{centre:.1}" cy="{y}" r="3.5" fill="{colour}"/>"#));
            lines.push(text(width - MARGIN, y + 4.0, "end", points(change.change).trim_start()));
        }
        lines.join("\n") + "\n</svg>\n"
    }
}
