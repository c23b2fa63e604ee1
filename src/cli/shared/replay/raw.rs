//! Walks JSON where it lies. A tree of values would take a hundred times the memory of a hostile file.

use serde::de::{DeserializeOwned, IgnoredAny};

/// The text of one valid JSON value, without space around it.
#[derive(Clone, Copy)]
pub struct Raw<'a>(&'a str);

impl<'a> Raw<'a> {
    pub fn new(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str::<IgnoredAny>(text).map(|_| Self(text.trim_ascii()))
    }

    pub fn text(self) -> &'a str {
        self.0
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// For a string, a number or another type that builds no more than its text.
    pub fn read<T: DeserializeOwned>(self) -> Option<T> {
        serde_json::from_str(self.0).ok()
    }

    /// `None` unless it is an array.
    pub fn items(self) -> Option<impl Iterator<Item = Self>> {
        self.0.strip_prefix('[').map(values)
    }

    /// `None` unless it is an object.
    pub fn members(self) -> Option<impl Iterator<Item = (String, Self)>> {
        let mut values = values(self.0.strip_prefix('{')?);
        Some(std::iter::from_fn(move || {
            let name = values.next()?;
            // A name with half a surrogate pair is no string, and must not end the walk.
            Some((name.read().unwrap_or_else(|| name.0.to_owned()), values.next()?))
        }))
    }

    /// The last member of that name, unless it is null.
    pub fn get(self, name: &str) -> Option<Self> {
        let (_, value) = self.members()?.filter(|(key, _)| key == name).last()?;
        (!value.is_null()).then_some(value)
    }
}

/// The names and values up to the closing bracket.
fn values(mut rest: &str) -> impl Iterator<Item = Raw<'_>> {
    std::iter::from_fn(move || {
        let start = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
        let mut stream = serde_json::Deserializer::from_str(start).into_iter::<IgnoredAny>();
        stream.next()?.ok()?;
        let value;
        (value, rest) = start.split_at(stream.byte_offset());
        Some(Raw(value))
    })
}
