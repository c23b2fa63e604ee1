//! When two spellings are one name, and which names are near.

use std::{
    collections::{BTreeMap, HashMap},
    ops::{Bound, Range},
};

use unicode_normalization::UnicodeNormalization;

use super::Card;

/// The most characters in a card's name or id, and in a deck entry.
pub const MAX_NAME: usize = 200;
/// Longer than any word of a file format.
pub const MAX_KEYWORD: usize = 24;
/// No text of a card is longer. Normalising holds back a run of combining marks, however little is taken from it.
const MAX_FOLDED: usize = 2000;
const SUGGESTIONS: usize = 3;
/// Edit distances are costly: only the names that share most characters get one, and only for their beginning.
const SHORTLIST: usize = 24;
const COMPARED_CHARACTERS: usize = 48;

/// Whether it is longer than any name or number. Ask before working on a stranger's text.
pub fn is_too_long(text: &str) -> bool {
    text.chars().nth(MAX_NAME).is_some()
}

/// What is left of a name without its Unicode form, letter case, spacing and style of punctuation.
pub fn fold(name: &str) -> String {
    folding(name).collect()
}

/// [`fold`], a character at a time. One character can unfold to eighteen, so take no more than is needed.
pub fn folding(name: &str) -> impl Iterator<Item = char> {
    let plain = |character| match character {
        '·' | '•' | '‧' | '∙' => '・',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '‐'..='―' | '−' => '-',
        '〜' => '~',
        'ς' => 'σ',
        _ => character,
    };
    let is_invisible = |character: &char| {
        character.is_whitespace()
            || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
    };
    name.chars()
        .take(MAX_FOLDED)
        .nfkc()
        .filter(move |character| !is_invisible(character))
        .flat_map(char::to_lowercase)
        .map(plain)
}

/// A word of a file format, so that `first_energy`, `firstEnergy` and `First Energy` are one.
pub fn keyword(word: &str) -> String {
    folding(word).filter(|character| !matches!(character, '_' | '-' | '・')).take(MAX_KEYWORD).collect()
}

/// A column's heading, of which only the letters and digits count: `Name (EN)` is `nameen`.
pub fn label(text: &str) -> String {
    folding(text).filter(|character| character.is_alphanumeric()).take(MAX_KEYWORD).collect()
}

/// [`folding`] without accents. The marks that voice kana stay, since they make another letter.
fn unaccented(name: &str) -> impl Iterator<Item = char> {
    let unstruck = |letter| match letter {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        _ => letter,
    };
    folding(name).nfd().filter(|mark| !matches!(mark, '\u{300}'..='\u{36f}')).map(unstruck)
}

/// The start of somebody's text, quoted and escaped for a message.
pub fn excerpt(text: &str) -> String {
    crate::text::quoted_start(text, 60)
}

/// The one of `words` that `typed` may be a slip for.
pub fn near_word<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = letters(&keyword(typed));
    let scored = words.into_iter().map(|word| (likeness(&typed, &letters(&keyword(word))), word));
    scored.filter(|&(likeness, _)| likeness >= SLIP).max_by_key(|&(likeness, _)| likeness).map(|(_, word)| word)
}

/// Likeness, in percent, at which a name is worth suggesting, and at which it was most likely meant.
const WORTH_SUGGESTING: usize = 34;
const SLIP: usize = 70;
/// How far behind the nearest name another is still suggested.
const RIVAL: usize = 20;

fn likeness(one: &[char], other: &[char]) -> usize {
    let longest = one.len().max(other.len()).max(1);
    100 - 100 * strsim::generic_damerau_levenshtein(one, other) / longest
}

/// A folded name for comparing. Hiragana for katakana is a common slip, so they count as the same.
fn letters(name: &str) -> Vec<char> {
    let katakana = |character| match character {
        'ぁ'..='ゖ' => char::from_u32(u32::from(character) + 0x60).unwrap_or(character),
        _ => character,
    };
    folding(name).take(COMPARED_CHARACTERS).map(katakana).collect()
}

/// A bit for each character, to tell cheaply which names have most in common.
fn signature(letters: &[char]) -> u128 {
    letters.iter().fold(0, |bits, &character| bits | 1 << (u32::from(character) % 127))
}

/// Finds a card's place in a list from what somebody calls it.
#[derive(Debug, Default)]
pub struct NameIndex {
    exact: HashMap<String, usize>,
    folded: HashMap<String, usize>,
    /// None where cards differ only by their accents.
    unaccented: BTreeMap<String, Option<usize>>,
    printings: HashMap<String, Vec<usize>>,
    /// The most characters in a key of `folded` or `unaccented`.
    longest: usize,
    spellings: Vec<Spelling>,
}

#[derive(Debug)]
struct Spelling {
    letters: Vec<char>,
    signature: u128,
    /// What to suggest: the name in the language that was typed.
    shown: String,
}

impl NameIndex {
    /// Where spellings clash, an exact id wins, then names, English names and readings; among equals the first card.
    pub fn new<'a>(cards: impl Iterator<Item = &'a Card> + Clone) -> Self {
        type Field = fn(&Card) -> &str;
        let mut index = Self::default();
        for field in [|card| &card.id, |card| &card.name] as [Field; 2] {
            for (place, card) in cards.clone().enumerate().filter(|(_, card)| !field(card).is_empty()) {
                index.exact.entry(field(card).to_owned()).or_insert(place);
            }
        }
        let fields: [(Field, Field); 4] = [
            (|card| &card.name, |card| &card.name),
            (|card| &card.id, |card| &card.id),
            (|card| &card.name_en, |card| &card.name_en),
            (|card| &card.furigana, |card| card.title()),
        ];
        for (field, shown) in fields {
            for (place, card) in cards.clone().enumerate() {
                let folded = fold(field(card));
                if !folded.is_empty() && !index.folded.contains_key(&folded) {
                    let letters = letters(field(card));
                    let shown = shown(card).to_owned();
                    index.spellings.push(Spelling { signature: signature(&letters), letters, shown });
                    let plain: String = unaccented(field(card)).collect();
                    index.longest = index.longest.max(folded.chars().count()).max(plain.chars().count());
                    let only = index.unaccented.entry(plain).or_insert(Some(place));
                    *only = only.filter(|&other| other == place);
                    index.folded.insert(folded, place);
                }
            }
        }
        for (place, card) in cards.enumerate().filter(|(_, card)| !card.name.is_empty()) {
            index.printings.entry(card.name.clone()).or_default().push(place);
        }
        index.unaccented.remove("");
        index
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let folded = || folding(name).take(self.longest + 1).collect::<String>();
        let plain = || unaccented(name).take(self.longest + 1).collect::<String>();
        self.exact
            .get(name)
            .or_else(|| self.folded.get(&folded()))
            .copied()
            .or_else(|| *self.unaccented.get(&plain())?)
    }

    pub fn printings(&self, name: &str) -> &[usize] {
        self.printings.get(name).map_or(&[], Vec::as_slice)
    }

    /// From each character it reads on only while some name begins so, which keeps the work in step with the line.
    pub fn mentions(&self, line: &str) -> Vec<(Range<usize>, usize)> {
        let stretches = line.char_indices().map(|(at, character)| at..at + character.len_utf8());
        let characters: Vec<(Range<usize>, String)> = (stretches
            .filter(|at| !matches!(&line[at.clone()], " " | "\u{3000}")))
        .map(|at| (at.clone(), unaccented(&line[at]).collect()))
        .collect();
        let (mut mentions, mut read) = (Vec::new(), String::new());
        for (first, (start, _)) in characters.iter().enumerate().filter(|(_, (_, plain))| !plain.is_empty()) {
            read.clear();
            // A tab ends a cell.
            for (end, plain) in
                characters[first..].iter().take(self.longest * 2).take_while(|(at, _)| &line[at.clone()] != "\t")
            {
                read.push_str(plain);
                let mut names = self.unaccented.range::<str, _>((Bound::Included(read.as_str()), Bound::Unbounded));
                let Some((name, _)) = names.next().filter(|(name, _)| name.starts_with(&read)) else { break };
                let stretch = start.start..end.end;
                if *name == read {
                    mentions.extend(self.find(&line[stretch.clone()]).map(|place| (stretch, place)));
                }
            }
        }
        mentions
    }

    /// Up to three names, nearest first.
    pub fn suggestions(&self, name: &str) -> Vec<String> {
        let nearest = self.nearest(name);
        let least = nearest.first().map_or(0, |(best, _)| best.saturating_sub(RIVAL)).max(WORTH_SUGGESTING);
        let mut names: Vec<String> = Vec::new();
        for (likeness, shown) in nearest {
            if likeness >= least && names.len() < SUGGESTIONS && !names.iter().any(|name| name == shown) {
                names.push(shown.to_owned());
            }
        }
        names
    }

    /// It is so like a card's name that it was most likely meant as one.
    pub fn is_slip(&self, name: &str) -> bool {
        self.nearest(name).first().is_some_and(|&(likeness, _)| likeness >= SLIP)
    }

    fn nearest(&self, name: &str) -> Vec<(usize, &str)> {
        let typed = letters(name);
        let bits = signature(&typed);
        let unlike = |spelling: &Spelling| {
            1000 * (spelling.signature ^ bits).count_ones() / (spelling.signature | bits).count_ones()
        };
        let mut shortlist: Vec<(u32, usize)> = self.spellings.iter().map(unlike).zip(0..).collect();
        if shortlist.len() > SHORTLIST {
            shortlist.select_nth_unstable(SHORTLIST);
            shortlist.truncate(SHORTLIST);
        }
        shortlist.sort_unstable();
        let score = |spelling: &Spelling| {
            let is_part = typed.len() >= 2 && spelling.letters.windows(typed.len()).any(|part| part == typed);
            likeness(&typed, &spelling.letters).max(if is_part { WORTH_SUGGESTING } else { 0 })
        };
        let spellings = shortlist.iter().map(|&(_, place)| &self.spellings[place]);
        let mut scored: Vec<_> = spellings.map(|spelling| (score(spelling), spelling.shown.as_str())).collect();
        scored.sort_by_key(|&(likeness, _)| std::cmp::Reverse(likeness));
        scored
    }
}
