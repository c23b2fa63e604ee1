//! XLSX. A small workbook can stand for a huge one in several ways, and `calamine` bounds none of them.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read},
};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};

use super::{DATE, NOT_CALCULATED, Row, Sheet};
use crate::{
    engine::pace::{self, Stop},
    text::quoted_start,
};

#[derive(Debug, thiserror::Error)]
pub enum WorkbookError {
    #[error("it cannot be opened as an XLSX workbook ({0}); save it as XLSX or CSV")]
    Damaged(String),
    #[error("a workbook may unpack to at most {} MiB; save the one sheet as CSV", .0 >> 20)]
    TooLarge(usize),
    #[error("the reading was stopped")]
    Stopped(Stop),
}

fn damaged(error: impl ToString) -> WorkbookError {
    WorkbookError::Damaged(quoted_start(&error.to_string(), 80))
}

pub fn is_workbook(file: &[u8]) -> bool {
    file.starts_with(b"PK\x03\x04")
}

/// The sheets that are not hidden. `most` bounds the bytes that are unpacked, and those that the cells take.
pub fn sheets_of(file: &[u8], most: usize) -> Result<Vec<Sheet>, WorkbookError> {
    let largest_part = largest_part(file, most)?;
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<String> =
        shown.filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|sheet| sheet.name.clone()).collect();
    // Every sheet might name the same part, which would then be unpacked for each.
    if names.len().saturating_mul(largest_part) > 4 * most {
        return Err(WorkbookError::TooLarge(most));
    }

    let (mut sheets, mut room) = (Vec::new(), most);
    for name in names {
        // Cell by cell, since a range takes memory for all the empty cells between two far ones.
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let mut rows = BTreeMap::<u32, Vec<String>>::new();
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            pace::pause().map_err(WorkbookError::Stopped)?;
            let text = match Data::from(cell.value) {
                Data::Empty if cell.formula.is_some() => NOT_CALCULATED.to_owned(),
                Data::DateTime(_) | Data::DateTimeIso(_) => DATE.to_owned(),
                // A spreadsheet shows 15 digits, so 1.1 * 1500 is 1650.
                Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
                value => value.to_string(),
            };
            room = room.checked_sub(text.len()).ok_or(WorkbookError::TooLarge(most))?;
            if !text.trim().is_empty() {
                let (row, column) = (rows.entry(cell.pos.0).or_default(), cell.pos.1 as usize);
                let added = (column + 1).saturating_sub(row.len());
                room = room.checked_sub(added * size_of::<String>()).ok_or(WorkbookError::TooLarge(most))?;
                row.resize(row.len() + added, String::new());
                row[column] = text.replace("\r\n", "\n");
            }
        }
        let rows = rows.into_iter().map(|(above, cells)| Row { number: above + 1, line: above + 1, cells });
        sheets.push(Sheet { name, separator: '\t', rows: rows.collect(), is_cut_short: false });
    }
    Ok(sheets)
}

/// It unpacks every part, because the sizes that an archive states may be false.
fn largest_part(file: &[u8], most: usize) -> Result<usize, WorkbookError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let (mut room, mut largest) = (most, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room as u64 + 1), &mut io::sink()).map_err(damaged)? as usize;
        room = room.checked_sub(size).ok_or(WorkbookError::TooLarge(most))?;
        largest = largest.max(size);
    }
    Ok(largest)
}
