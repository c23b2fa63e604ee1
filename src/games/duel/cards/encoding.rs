//! From a file's bytes to its text, whichever editor saved it.

use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Debug, thiserror::Error)]
#[error("it is not plain text in UTF-8, UTF-16, Shift_JIS, EUC-JP or Windows-1252; save it as UTF-8 text")]
pub struct NotText;

/// The file's text, with `\n` for every kind of line end.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => strictly(encoding, &bytes[mark..]),
        None if bytes.contains(&0) => unmarked_utf16(bytes),
        None => str::from_utf8(bytes).ok().map(str::to_owned).or_else(|| legacy(bytes)),
    };
    let text = text.filter(|text| !text.contains('\0')).ok_or(NotText)?;
    // Files joined with `cat` keep their marks, and DOS tools end a file with ^Z.
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.trim_start_matches('\u{feff}').replace("\n\u{feff}", "\n"))
}

fn strictly(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
}

/// Kana, and the full-width signs that Japanese text mixes with them. A wrong guess yields almost none.
fn japanese_signs(text: &str) -> usize {
    text.chars().filter(|character| matches!(character, '\u{3000}'..='\u{30ff}' | '！'..='～' | '×')).count()
}

/// Other bytes read as UTF-16 give little but rare kanji.
fn unmarked_utf16(bytes: &[u8]) -> Option<String> {
    let familiar = |text: &String| japanese_signs(text) + text.chars().filter(char::is_ascii).count();
    [UTF_16BE, UTF_16LE]
        .into_iter()
        .filter_map(|encoding| strictly(encoding, bytes))
        .filter(|text| !has_controls(text) && 10 * familiar(text) >= text.chars().count())
        .max_by_key(familiar)
}

fn legacy(bytes: &[u8]) -> Option<String> {
    let japanese = [EUC_JP, SHIFT_JIS]
        .into_iter()
        .filter_map(|encoding| strictly(encoding, bytes))
        .max_by_key(|text| japanese_signs(text));
    if japanese.as_deref().is_some_and(|text| japanese_signs(text) > 0) {
        return japanese;
    }
    // Western text has its accents one or two at a time.
    let is_western = !bytes.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    strictly(WINDOWS_1252, bytes).filter(|text| is_western && !has_controls(text)).or(japanese)
}

fn has_controls(text: &str) -> bool {
    text.chars().any(|character| character.is_control() && !character.is_whitespace() && character != '\u{1a}')
}
