//! Colour and layout. `console` leaves colour out for a pipe, for `NO_COLOR` and for a dumb terminal.

use console::{Style, Term, measure_text_width};

pub fn bold(text: &str) -> String {
    apply(&Style::new().bold(), text)
}

pub fn dim(text: &str) -> String {
    apply(&Style::new().dim(), text)
}

pub fn alert(text: &str) -> String {
    apply(&Style::new().yellow(), text)
}

/// The style goes on after a coloured word within the text.
fn apply(style: &Style, text: &str) -> String {
    text.split_inclusive("\u{1b}[0m").map(|part| style.apply_to(part).to_string()).collect()
}

fn width() -> usize {
    Term::stdout().size_checked().map_or(80, |(_, columns)| usize::from(columns).clamp(20, 120))
}

/// `text`, which may be coloured, with spaces up to that many columns.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(measure_text_width(text))))
}

pub fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| measure_text_width(text)).max().unwrap_or(0)
}

/// A title on a rule.
pub fn heading(title: &str) -> String {
    let rest = "-".repeat(width().min(80).saturating_sub(measure_text_width(title) + 5));
    format!("{} {} {}", dim("--"), bold(title), dim(&rest))
}

/// Rows of cells, which may be coloured, as lines with aligned columns. A column with nothing in it is left out,
/// and a row of one cell spans them all.
pub fn align(rows: &[Vec<String>]) -> Vec<String> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column| widest(rows.iter().filter(|row| row.len() > 1).filter_map(|row| row.get(column)));
    let widths: Vec<usize> = (0..columns).map(width).collect();
    let line = |row: &Vec<String>| {
        if let [whole] = &row[..] {
            return whole.clone();
        }
        let cells = row.iter().zip(&widths).filter(|&(_, &width)| width > 0).map(|(cell, &width)| pad(cell, width));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Short items side by side, as many to a line as fit.
pub fn flow(items: &[String]) -> Vec<String> {
    let columns = widest(items) + 2;
    let line = |items: &[String]| items.iter().map(|item| pad(item, columns)).collect::<String>().trim_end().to_owned();
    items.chunks((width() / columns).max(1)).map(line).collect()
}

/// Writes lines to standard output.
pub fn print(lines: impl IntoIterator<Item = String>) {
    crate::terminal::show(&lines.into_iter().map(|line| line + "\n").collect::<String>());
}
