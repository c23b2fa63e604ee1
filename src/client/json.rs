//! Views, actions and events of the games that travel as JSON.

use serde::de::{DeserializeOwned, Error as _};

use crate::wire::pb;

/// Reads the JSON of a game that has no messages of its own into a type of yours.
///
/// ```
/// use cardhall::{client::ReadJson, pb};
///
/// #[derive(serde::Deserialize)]
/// struct Hand {
///     cards: Vec<u8>,
/// }
///
/// let table = pb::view::Table::Json(r#"{"cards": [3, 7], "round": 1}"#.to_owned());
/// let view = pb::View { table: Some(table), ..Default::default() };
/// assert_eq!(view.read_json::<Hand>()?.cards, [3, 7]);
/// assert!(pb::View::default().read_json::<Hand>().is_err());
/// # Ok::<(), serde_json::Error>(())
/// ```
pub trait ReadJson {
    /// The JSON text. There is none in a game with messages of its own, before the deal, or in an event of the hall.
    fn json(&self) -> Option<&str>;

    /// The JSON as a `T`. It fails if there is none, or if it does not fit.
    fn read_json<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        serde_json::from_str(self.json().ok_or_else(|| serde_json::Error::custom("this message holds no JSON"))?)
    }
}

impl ReadJson for pb::View {
    fn json(&self) -> Option<&str> {
        if let Some(pb::view::Table::Json(json)) = &self.table { Some(json) } else { None }
    }
}

impl ReadJson for pb::Action {
    fn json(&self) -> Option<&str> {
        if let Some(pb::action::Action::Json(json)) = &self.action { Some(json) } else { None }
    }
}

impl ReadJson for pb::Event {
    fn json(&self) -> Option<&str> {
        if let Some(pb::event::Detail::Json(json)) = &self.detail { Some(json) } else { None }
    }
}
