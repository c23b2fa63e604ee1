//! Reads the values of one card, noting each mistake and going on.

use std::{cell::RefCell, ops::RangeInclusive};

use crate::games::duel::cards::{
    json::{Node, Value},
    names::{keyword, near_word},
};

/// The most stray keys of one object, or items of one list, that are looked at. Far fewer are a mistake already.
const MAX_JUDGED: usize = 100;

#[derive(Debug)]
pub struct FieldMistake {
    pub line: u32,
    pub field: String,
    pub message: String,
}

/// A value, with its path from the card: `abilities[0].do[1].draw`.
#[derive(Clone)]
pub struct Field<'a> {
    pub node: &'a Node,
    path: String,
    mistakes: &'a RefCell<Vec<FieldMistake>>,
}

/// The spellings of a kind of word. The first for each meaning is the one that we write.
pub type Words<T> = &'static [(&'static str, T)];

pub fn spell<T: PartialEq>(words: Words<T>, meaning: &T) -> &'static str {
    words.iter().find(|(_, other)| other == meaning).map_or("", |&(word, _)| word)
}

pub fn meaning<T: Copy>(words: Words<T>, typed: &str) -> Option<T> {
    let typed = keyword(typed);
    words.iter().find(|(word, _)| keyword(word) == typed).map(|&(_, meaning)| meaning)
}

/// The word that `typed` is a slip for, or else all that it could have been.
pub fn advice(typed: &str, words: &[&str]) -> String {
    match near_word(typed, words.iter().copied()) {
        Some(word) => format!("did you mean {word:?}?"),
        None => format!("use one of: {}", words.join(", ")),
    }
}

impl<'a> Field<'a> {
    pub fn root(node: &'a Node, mistakes: &'a RefCell<Vec<FieldMistake>>) -> Self {
        Self { node, path: String::new(), mistakes }
    }

    /// Returns None, so that a reader can give up with it.
    pub fn wrong<T>(&self, message: impl Into<String>) -> Option<T> {
        self.refuse(message);
        None
    }

    pub fn refuse(&self, message: impl Into<String>) {
        let mistake = FieldMistake { line: self.node.line, field: self.path.clone(), message: message.into() };
        self.mistakes.borrow_mut().push(mistake);
    }

    pub fn refuse_unless(&self, is_valid: bool, message: &str) {
        if !is_valid {
            self.refuse(message);
        }
    }

    fn child(&self, key: &str, node: &'a Node) -> Self {
        let path = if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) };
        Self { node, path, mistakes: self.mistakes }
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.node.fields().unwrap_or_default().iter().map(|(key, _)| key.as_str())
    }

    /// The value of `key`, unless it is missing, `null` or `""`.
    pub fn get(&self, key: &str) -> Option<Self> {
        let mut values = self.node.fields()?.iter().filter(|(other, node)| other == key && !node.is_none());
        let field = self.child(key, &values.next()?.1);
        if let Some((_, again)) = values.next() {
            self.child(key, again).refuse("is given twice");
        }
        Some(field)
    }

    pub fn need(&self, key: &str) -> Option<Self> {
        self.get(key).or_else(|| self.child(key, self.node).wrong("is missing"))
    }

    /// Refuses anything but an object, and each key that is not one of `allowed`.
    pub fn object(&self, allowed: &[&str], example: &str) -> Option<()> {
        let Some(fields) = self.node.fields() else {
            return self.wrong(format!("is {}, and must be an object such as {example}", self.node));
        };
        for (key, node) in fields.iter().filter(|(key, _)| !allowed.contains(&key.as_str())).take(MAX_JUDGED) {
            let shown = crate::text::clean(&key.chars().take(40).collect::<String>());
            self.child(&shown, node).refuse(format!("does not belong here; {}", advice(key, allowed)));
        }
        Some(())
    }

    /// The items of a list, of which `read` may refuse some. One value stands for a list of one.
    pub fn list<T>(&self, most: usize, read: impl Fn(&Self) -> Option<T>) -> Vec<T> {
        let items = self.node.items();
        if items.len() > most {
            self.refuse(format!("has {} items, and may have at most {most}", items.len()));
        }
        let item = |(place, node)| Self { node, path: format!("{}[{place}]", self.path), mistakes: self.mistakes };
        items
            .iter()
            .take(MAX_JUDGED)
            .enumerate()
            .filter(|(_, node)| !node.is_none())
            .map(item)
            .filter_map(|item| read(&item))
            .collect()
    }

    pub fn text(&self, most: usize) -> Option<String> {
        match self.node.text() {
            Some(text) if text.chars().nth(most).is_some() => self.wrong(format!("is longer than {most} characters")),
            Some(text) => Some(text.trim().to_owned()),
            None => self.wrong(format!("is {}, and must be a string", self.node)),
        }
    }

    pub fn number(&self, range: RangeInclusive<u32>) -> Option<u32> {
        let (least, most) = (range.start(), range.end());
        let wrong = || self.wrong(format!("is {}, and must be a whole number from {least} to {most}", self.node));
        self.node.whole_number().filter(|number| range.contains(number)).or_else(wrong)
    }

    pub fn flag(&self) -> Option<bool> {
        match self.node.value {
            Value::Bool(flag) => Some(flag),
            _ => self.wrong(format!("is {}, and must be true or false", self.node)),
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.node.text().is_some_and(|text| keyword(&text) == word)
    }

    pub fn word<T: Copy>(&self, words: Words<T>) -> Option<T> {
        let typed = self.node.text().unwrap_or_default();
        let all: Vec<&str> = words.iter().map(|&(word, _)| word).collect();

        meaning(words, &typed).or_else(|| self.wrong(format!("cannot be {}; {}", self.node, advice(&typed, &all))))
    }
}
