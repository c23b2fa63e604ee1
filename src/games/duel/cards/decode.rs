//! From a file's bytes to its text, whichever editor saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Debug, thiserror::Error)]
#[error("it is neither plain text nor an XLSX workbook; save it as UTF-8 text, CSV or XLSX")]
pub struct NotText;

/// The file's text, and a warning if its encoding is an unlikely one: a few signs can mislead the detector.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<String>), NotText> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrules the guess.
    let (text, encoding, is_malformed) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(NotText);
    }
    let is_usual = [UTF_8, UTF_16LE, UTF_16BE, SHIFT_JIS, EUC_JP, WINDOWS_1252].contains(&encoding);
    let doubt = (!is_usual)
        .then(|| format!("its encoding was taken for {}, which may be wrong; save it as UTF-8", encoding.name()));
    // DOS tools end a file with ^Z.
    Ok((plain_lines(text.trim_end_matches('\u{1a}').trim_start_matches('\u{feff}')), doubt))
}

/// With `\n` for every kind of line end, and without the marks of files that were joined with `cat`.
pub fn plain_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace("\n\u{feff}", "\n")
}
