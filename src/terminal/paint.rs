//! The terminal's colours and width. `console` leaves colour out for a pipe, for `NO_COLOR` and for a dumb terminal.

use console::Term;
use unicode_width::UnicodeWidthStr;

use crate::wire::words::{Paint, pad, widest};

/// The paint for standard output, as it is now.
pub fn terminal() -> Paint {
    let columns = Term::stdout().size_checked().map_or(80, |(_, columns)| usize::from(columns).clamp(20, 120));
    Paint { has_colour: console::colors_enabled(), columns }
}

pub fn bold(text: &str) -> String {
    terminal().bold(text)
}

pub fn dim(text: &str) -> String {
    terminal().dim(text)
}

pub fn alert(text: &str) -> String {
    terminal().alert(text)
}

/// Short items side by side, as many to a line as fit.
pub fn flow(items: &[String]) -> Vec<String> {
    let columns = widest(items) + 2;
    let line = |items: &[String]| items.iter().map(|item| pad(item, columns)).collect::<String>().trim_end().to_owned();
    items.chunks((terminal().columns / columns).max(1)).map(line).collect()
}

/// Plain text in lines of at most that many columns. Japanese, which has no spaces, breaks where a line is full.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for character in text.chars() {
        line.push(character);
        if line.trim_end().width() > columns {
            let mut starts = line.char_indices().rev().filter(|&(_, start)| !"、。".contains(start));
            let end = line.rfind(' ').map(|space| space + 1).or(starts.next().map(|(at, _)| at)).unwrap_or(0);
            lines.push(line.drain(..end).collect::<String>().trim_end().to_owned());
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

/// Writes lines to standard output.
pub fn print(lines: impl IntoIterator<Item = String>) {
    super::show(&lines.into_iter().map(|line| line + "\n").collect::<String>());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_breaks_at_a_space_or_where_it_is_full_but_not_before_a_full_stop() {
        assert_eq!(wrap("take the last trick", 8), ["take the", "last", "trick"]);
        assert_eq!(wrap("あいう。えお", 6), ["あい", "う。え", "お"]);
    }
}
