use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{bots::BotError, engine::Illegal, scheduler::Panicked, store};

pub type Result<T> = std::result::Result<T, Error>;

/// A refusal: a reason for programs, and a sentence that says what to do instead.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub reason: Reason,
    pub message: String,
}

/// `api/error.rs` gives each its status code and its name on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    BadRequest,
    IllegalAction,
    UnreadableFile,
    UnknownBot,
    RequestIdReused,
    KeyNeeded,
    UnknownKey,
    WrongToken,
    ClosedToSpectators,
    ReplayNotOpen,
    RegistrationClosed,
    StarterDeck,
    ForeignOrigin,
    NoSuchGame,
    NoSuchInvite,
    NoSuchDeck,
    NotAttached,
    NotYourTurn,
    NotStarted,
    AlreadyStarted,
    Suspended,
    GameOver,
    NotFinished,
    SeatLeft,
    IllegalDeck,
    NoHints,
    DecisionSettled,
    StaleRevision,
    HistoryLost,
    NameTaken,
    TooLarge,
    TooMany,
    TooFast,
    DatabaseUnavailable,
    ShuttingDown,
    DamagedData,
    Internal,
}

impl Reason {
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { reason: self, message: message.into() }
    }
}

impl Error {
    pub fn shutting_down() -> Self {
        Reason::ShuttingDown.because("the server is stopping; call again, and resume streams where they were")
    }

    pub fn key_needed() -> Self {
        Reason::KeyNeeded.because("this needs a key from Register, sent as `authorization: Bearer KEY`")
    }

    pub fn history_lost() -> Self {
        Reason::HistoryLost.because(
            "the database has lost this game's latest steps; it goes on from an earlier position, so look at it afresh",
        )
    }

    /// The same call may work in a moment.
    pub fn is_passing(&self) -> bool {
        self.reason == Reason::DatabaseUnavailable
    }
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::Failed(cause) => {
                tracing::debug!(cause, "the database failed");
                Reason::DatabaseUnavailable.because("the database cannot be used just now; send the same request again")
            }
            store::Error::BadValue(cause) => {
                Reason::BadRequest.because(format!("the database cannot hold a value of this request: {cause}"))
            }
            store::Error::Refused(cause) => Reason::DamagedData.because(format!("the database is damaged: {cause}")),
        }
    }
}

impl From<Illegal> for Error {
    fn from(Illegal(message): Illegal) -> Self {
        Reason::IllegalAction.because(message)
    }
}

impl From<BotError> for Error {
    fn from(error: BotError) -> Self {
        match error {
            BotError::Unknown(message) | BotError::BadOption(message) => Reason::UnknownBot.because(message),
            BotError::OverLimit(message) => Reason::TooLarge.because(message),
        }
    }
}

impl From<Panicked> for Error {
    fn from(_: Panicked) -> Self {
        Reason::Internal.because("this game hit a fault in the server; nothing was changed")
    }
}

/// Keeps a panic in a game's rules or bots inside that game. They work on copies, so nothing is left half-changed.
pub fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Panicked.into()))
}
