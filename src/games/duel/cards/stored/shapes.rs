//! Shapes of JSON that serde's own types read only by holding all of a stranger's value in memory first.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};

/// A list that is refused at the first item too many.
#[derive(Clone, PartialEq, Serialize)]
pub struct List<T, const MOST: usize>(pub Vec<T>);

impl<T, const MOST: usize> List<T, MOST> {
    pub fn of<'a, Item>(items: &'a [Item]) -> Self
    where
        T: From<&'a Item>,
    {
        Self(items.iter().map(T::from).collect())
    }

    pub fn into_vec<Item: From<T>>(self) -> Vec<Item> {
        self.0.into_iter().map(Item::from).collect()
    }
}

impl<T, const MOST: usize> Default for List<T, MOST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for List<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_seq(Self::default())
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Visitor<'de> for List<T, MOST> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() == MOST {
                return Err(A::Error::custom(format!("a list has more than {MOST} items")));
            }
            self.0.push(item);
        }
        Ok(self)
    }
}

/// A string, or else a number or an object.
#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum WordOr<W, T> {
    Word(W),
    Other(T),
}

impl<'de, W: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for WordOr<W, T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(WordOrVisitor(PhantomData))
    }
}

struct WordOrVisitor<W, T>(PhantomData<(W, T)>);

impl<'de, W: Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for WordOrVisitor<W, T> {
    type Value = WordOr<W, T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a word, a count or an object")
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<Self::Value, E> {
        W::deserialize(word.into_deserializer()).map(WordOr::Word)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        T::deserialize(number.into_deserializer()).map(WordOr::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(object)).map(WordOr::Other)
    }
}

/// An object whose first key names a variant of the enum `V`, and whose other keys are the fields of `R`.
#[derive(Clone, PartialEq, Serialize)]
pub struct FirstKey<V, R> {
    #[serde(flatten)]
    pub first: V,
    #[serde(flatten)]
    pub rest: R,
}

impl<'de, V: Deserialize<'de>, R: Deserialize<'de>> Deserialize<'de> for FirstKey<V, R> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(FirstKeyVisitor(PhantomData))
    }
}

struct FirstKeyVisitor<V, R>(PhantomData<(V, R)>);

impl<'de, V: Deserialize<'de>, R: Deserialize<'de>> Visitor<'de> for FirstKeyVisitor<V, R> {
    type Value = FirstKey<V, R>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let first = V::deserialize(MapAccessDeserializer::new(&mut object))?;
        Ok(FirstKey { first, rest: R::deserialize(MapAccessDeserializer::new(object))? })
    }
}
