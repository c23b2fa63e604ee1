//! Other people's text in a message. It is shown as it was typed, except for what could steer a terminal.

/// The most characters of a text that a message repeats.
const EXCERPT: usize = 200;

/// Control characters, and those that change the direction of the text after them.
fn is_steering(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with control and direction characters written as escapes.
pub fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    for character in text.chars() {
        if is_steering(character) {
            cleaned.extend(character.escape_default());
        } else {
            cleaned.push(character);
        }
    }
    cleaned
}

/// `text`, cleaned and in quotes. A long one is cut short, so a message stays small whatever was sent.
pub fn quoted(text: &str) -> String {
    quoted_start(text, EXCERPT)
}

/// [`quoted`], cut short after `characters`.
pub fn quoted_start(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("\"{}\"…", clean(&text[..end])),
        None => format!("\"{}\"", clean(text)),
    }
}

/// The same JSON value, with escapes for the steering characters that JSON itself lets through.
pub fn clean_json(json: &str) -> String {
    let mut cleaned = String::with_capacity(json.len());
    for character in json.chars() {
        // One below a space stands between values, since JSON escapes it in a string.
        if character > ' ' && is_steering(character) {
            cleaned.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            cleaned.push(character);
        }
    }
    cleaned
}

/// What a player's name is looked up by: letter case and Unicode forms are folded.
#[cfg(feature = "server")]
pub fn name_key(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkc(name).collect::<String>().to_lowercase()
}

/// What a panic that was caught had to say.
pub fn panic_message(panic: &(dyn std::any::Any + Send)) -> &str {
    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_never_reach_a_terminal() {
        assert_eq!(clean("a\u{1b}[2J\u{202e}森\n"), "a\\u{1b}[2J\\u{202e}森\\n");
    }

    #[test]
    fn a_message_repeats_what_was_typed() {
        assert_eq!(quoted("森\u{3000}e\u{301} \"C:\\x\"\u{9b}"), "\"森\u{3000}e\u{301} \"C:\\x\"\\u{9b}\"");
        assert_eq!(quoted_start("森森森", 2), "\"森森\"…");
    }

    #[test]
    fn cleaned_json_means_the_same() {
        let value = serde_json::json!({ "name": "a\u{9b}\u{7f}\u{202e}\n森" });
        let cleaned = clean_json(&format!("{value:#}"));
        assert!(!cleaned.chars().any(|character| character != '\n' && is_steering(character)));
        assert_eq!(serde_json::from_str::<serde_json::Value>(&cleaned).unwrap(), value);
    }
}
