use crate::{
    bots::BotError,
    engine::{Seat, pace::Stop},
};

#[derive(Debug, thiserror::Error)]
pub enum SimError {
    #[error("{0}")]
    Malformed(String),
    #[error("{0}")]
    IllegalAction(String),
    #[error("no game gives this view: {0}")]
    ImpossibleView(String),
    #[error("{0}")]
    IllegalDeck(String),
    #[error("{0}")]
    NotToAct(String),
    #[error("open a batch before stepping it")]
    NoBatch,
    #[error("this stream holds no position {0}")]
    NoPosition(u64),
    #[error("the deck of seat {0} is no starter deck; give any other deck as a list")]
    NoDeck(Seat),
    #[error(transparent)]
    Bot(#[from] BotError),
    #[error("{0}")]
    TooLarge(String),
    #[error("{0}")]
    TooMany(String),
    /// The request was given up half-way.
    #[error("{0}")]
    TooSlow(String),
}

impl From<Stop> for SimError {
    fn from(stop: Stop) -> Self {
        Self::TooSlow(match stop {
            Stop::Cancelled => "the request was cancelled".into(),
            Stop::OverLimit(limit) => {
                format!("a request may work for {} ms at most; ask for fewer games or quicker bots", limit.as_millis())
            }
        })
    }
}
