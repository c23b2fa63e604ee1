//! Undoes what an input method, a word processor or a chat window did to the punctuation of JSON.

/// The ASCII form of a full-width letter, digit or sign.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character),
        _ => character,
    }
}

/// The same lines, with plain signs and straight quotes around the strings, and no `#` comments or code fences.
pub fn straighten(text: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        rest = match narrow(first) {
            '"' | '\'' | '“' | '”' | '„' | '‘' | '’' => copy_string(first, after, &mut plain),
            '#' | '`' => after.trim_start_matches(|character| character != '\n'),
            '/' if after.starts_with(['/', '*']) => {
                let end = if after.starts_with('/') { "\n" } else { "*/" };
                let length = after[1..].find(end).map_or(after.len(), |at| 1 + at + end.len());
                plain.extend(["/", &after[..length]]);
                &after[length..]
            }
            sign => {
                plain.push(sign);
                after
            }
        };
    }
    plain
}

/// Gives what follows the string. Inside straight quotes, curly ones are text.
fn copy_string<'a>(opening: char, text: &'a str, plain: &mut String) -> &'a str {
    let (quote, closings) = match opening {
        '"' => ('"', "\""),
        '\'' => ('\'', "'"),
        '‘' | '’' | '＇' => ('\'', "'’＇"),
        _ => ('"', "\"“”＂"),
    };
    plain.push(quote);
    let mut rest = text.chars();
    while let Some(character) = rest.next() {
        match character {
            '\\' => plain.extend(['\\'].into_iter().chain(rest.next())),
            '\t' => plain.push_str("\\t"),
            _ if closings.contains(character) => {
                plain.push(quote);
                break;
            }
            _ => plain.push(character),
        }
    }
    rest.as_str()
}
