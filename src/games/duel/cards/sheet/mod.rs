//! Spreadsheets as rows of text, for decks and for cards: CSV, pasted cells and XLSX.

mod workbook;

pub use workbook::{WorkbookError, is_workbook, sheets_of};

use super::punctuation::narrow;

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];
const MAX_HEADER_LINES: usize = 3;
/// What a workbook's cell is given as, if it has no value that can be used.
const NOT_CALCULATED: &str = "#FORMULA!";
const DATE: &str = "#DATE!";
const ERRORS: [&str; 8] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"];

pub struct Sheet {
    /// Empty for a text file.
    pub name: String,
    pub separator: char,
    /// Without the empty ones.
    pub rows: Vec<Row>,
    /// A quote in the last row is never closed, so that row has swallowed the rest of the file.
    pub is_cut_short: bool,
}

pub struct Row {
    /// As a spreadsheet counts, from 1.
    pub number: u32,
    /// As a text editor counts, to which a cell with a line break is two lines.
    pub line: u32,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// The cells that hold something, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(|cell| cell.trim()).enumerate().filter(|(_, cell)| !cell.is_empty())
    }
}

impl Sheet {
    /// The table in `text`, if some line is its header. That line shows the separator. Each line above it is one cell.
    pub fn in_text(text: &str, is_header: impl Fn(&[&str]) -> bool) -> Option<Self> {
        let (mut rows, mut start) = (Vec::new(), 0);
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            let header = first_row(&text[start..]).unwrap_or(line);
            let splits = |&separator: &char| {
                header.contains(separator) && is_header(&header.split(separator).collect::<Vec<_>>())
            };
            if let Some(separator) = SEPARATORS.into_iter().find(splits) {
                let mut sheet = Self { name: String::new(), separator, rows, is_cut_short: false };
                // Whoever types `Count, Name` also types a space before a quote, where CSV has none.
                match line.contains(&format!("{separator} ")) {
                    true => sheet
                        .read(&text[start..].replace(&format!("{separator} \""), &format!("{separator}\"")), number),
                    false => sheet.read(&text[start..], number),
                }
                return Some(sheet);
            }
            rows.extend((!line.trim().is_empty()).then(|| Row { number, line: number, cells: vec![line.to_owned()] }));
            start += line.len();
        }
        None
    }

    fn read(&mut self, table: &str, first_line: u32) {
        // `csv` takes the end of the text for a closing quote. This last line is a row only if no quote is open.
        let table = format!("{table}\n\0");
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.separator as u8);
        let mut breaks_in_cells = 0;
        self.is_cut_short = true;
        for record in builder.from_reader(table.as_bytes()).into_records().map_while(Result::ok) {
            let Some(position) = record.position() else { continue };
            // A record's position is that of the empty lines before it.
            let skipped = table.bytes().skip(position.byte() as usize).take_while(|&byte| byte == b'\n').count();
            let line = first_line - 1 + position.line() as u32 + skipped as u32;
            let row = Row { number: line - breaks_in_cells, line, cells: record.iter().map(str::to_owned).collect() };
            breaks_in_cells += record.as_slice().matches('\n').count() as u32;
            if record.as_slice() == "\0" {
                self.is_cut_short = false;
            } else if row.filled().next().is_some() {
                self.rows.push(row);
            }
        }
    }
}

/// The lines up to the first that ends outside quotes, since a heading may be wrapped in its cell.
fn first_row(text: &str) -> Option<&str> {
    let (mut length, mut quotes) = (0, 0);
    text.split_inclusive('\n').take(MAX_HEADER_LINES).find_map(|line| {
        (length, quotes) = (length + line.len(), quotes + line.matches('"').count());
        (quotes % 2 == 0).then(|| &text[..length])
    })
}

/// `A` for 0, and `AA` for 26.
pub fn column_letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// Why a cell does not hold what its writer meant.
pub fn flaw(cell: &str) -> Option<String> {
    match cell {
        NOT_CALCULATED => {
            Some("is a formula with no saved result; open the file in a spreadsheet, and save it".to_owned())
        }
        DATE => Some("has been turned into a date; format the cell as text, and type it again".to_owned()),
        _ => ERRORS.contains(&cell).then(|| format!("is the spreadsheet's error {cell}")),
    }
}

/// Whether a spreadsheet would take it for something other than text, were it not for any apostrophes in front.
fn needs_apostrophe(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.trim_start().starts_with(|first| matches!(narrow(first), '=' | '+' | '-' | '@' | '−' | '–' | '—'))
        || flaw(text).is_some()
}

/// A cell's text, without the apostrophe that [`to_csv`] may have put before it.
pub fn text_of(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_apostrophe(text)).unwrap_or(cell)
}

/// CSV in which no cell is a formula. It starts with a byte order mark, by which Excel knows UTF-8.
pub fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    // All text is in quotes, since some spreadsheets also end a cell at a semicolon.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::from("\u{feff}"));
    for row in rows {
        let cells = row.into_iter().map(|cell| if needs_apostrophe(&cell) { format!("'{cell}") } else { cell });
        writer.write_record(cells).expect("the rows are of one length");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("a vector takes any bytes")).into_owned()
}
