//! Colour and columns, so that one piece of code draws a table both as plain text and for a terminal.

use console::{Style, measure_text_width};

#[derive(Clone, Copy)]
pub struct Paint {
    pub has_colour: bool,
    pub columns: usize,
}

impl Paint {
    pub const PLAIN: Self = Self { has_colour: false, columns: 80 };

    /// The style goes on after a coloured word within the text.
    pub fn styled(self, style: Style, text: &str) -> String {
        let style = style.force_styling(self.has_colour);
        text.split_inclusive("\u{1b}[0m").map(|part| style.apply_to(part).to_string()).collect()
    }

    pub fn bold(self, text: &str) -> String {
        self.styled(Style::new().bold(), text)
    }

    pub fn dim(self, text: &str) -> String {
        self.styled(Style::new().dim(), text)
    }

    pub fn alert(self, text: &str) -> String {
        self.styled(Style::new().yellow(), text)
    }

    /// A title on a rule.
    pub fn heading(self, title: &str) -> String {
        let rest = "-".repeat(self.columns.min(80).saturating_sub(measure_text_width(title) + 5));
        format!("{} {} {}", self.dim("--"), self.bold(title), self.dim(&rest))
    }
}

/// `text`, which may be coloured, with spaces up to that many columns.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(measure_text_width(text))))
}

pub fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| measure_text_width(text)).max().unwrap_or(0)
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
