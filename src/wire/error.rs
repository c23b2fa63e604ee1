//! Every refusal, with its status code and its name on the wire.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Cause;
use crate::{
    bots::BotError,
    engine::{Illegal, pace::Stop},
};

pub type Result<T> = std::result::Result<T, Error>;

/// A refusal: a reason for programs, and a sentence that says what to do instead.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub reason: Reason,
    pub message: String,
    /// With the limit or the name that it concerns, which may be empty.
    pub cause: Option<Box<(Cause, String)>>,
}

/// gRPC's status codes.
enum Code {
    InvalidArgument = 3,
    DeadlineExceeded = 4,
    NotFound = 5,
    AlreadyExists = 6,
    PermissionDenied = 7,
    ResourceExhausted = 8,
    FailedPrecondition = 9,
    Aborted = 10,
    Internal = 13,
    Unavailable = 14,
    DataLoss = 15,
    Unauthenticated = 16,
}

macro_rules! reasons {
    ($($code:ident { $($reason:ident = $name:literal,)+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Reason {
            $($($reason,)+)+
        }

        impl Reason {
            #[cfg(test)]
            const ALL: &[Self] = &[$($(Self::$reason,)+)+];

            pub fn code(self) -> i32 {
                match self {
                    $($(Self::$reason)|+ => Code::$code as i32,)+
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$reason => $name,)+)+
                }
            }
        }
    };
}

reasons! {
    InvalidArgument {
        BadRequest = "BAD_REQUEST",
        IllegalAction = "ILLEGAL_ACTION",
        UnreadableFile = "UNREADABLE_FILE",
        UnknownBot = "UNKNOWN_BOT",
        RequestIdReused = "REQUEST_ID_REUSED",
        ImpossibleView = "IMPOSSIBLE_VIEW",
        UnfitModel = "UNFIT_MODEL",
    }
    Unauthenticated {
        KeyNeeded = "KEY_NEEDED",
        UnknownKey = "UNKNOWN_KEY",
    }
    PermissionDenied {
        WrongToken = "WRONG_TOKEN",
        ClosedToSpectators = "CLOSED_TO_SPECTATORS",
        ReplayNotOpen = "REPLAY_NOT_OPEN",
        RegistrationClosed = "REGISTRATION_CLOSED",
        StarterDeck = "STARTER_DECK",
        NotOrganiser = "NOT_ORGANISER",
        NotInvited = "NOT_INVITED",
        Banned = "BANNED",
        ForeignOrigin = "FOREIGN_ORIGIN",
        UploadsClosed = "UPLOADS_CLOSED",
    }
    NotFound {
        NoSuchGame = "NO_SUCH_GAME",
        NoSuchInvite = "NO_SUCH_INVITE",
        NoSuchDeck = "NO_SUCH_DECK",
        NotAttached = "NOT_ATTACHED",
        NoSuchPosition = "NO_SUCH_POSITION",
        NoSuchPlayer = "NO_SUCH_PLAYER",
        NoSuchChallenge = "NO_SUCH_CHALLENGE",
        NoSuchTournament = "NO_SUCH_TOURNAMENT",
        NoSuchModel = "NO_SUCH_MODEL",
    }
    FailedPrecondition {
        NotYourTurn = "NOT_YOUR_TURN",
        NotStarted = "NOT_STARTED",
        AlreadyStarted = "ALREADY_STARTED",
        Suspended = "SUSPENDED",
        GameOver = "GAME_OVER",
        NotFinished = "NOT_FINISHED",
        SeatLeft = "SEAT_LEFT",
        IllegalDeck = "ILLEGAL_DECK",
        NoHints = "NO_HINTS",
        NoBatch = "NO_BATCH",
        NotHosted = "NOT_HOSTED",
        MissingPart = "MISSING_PART",
        Offline = "OFFLINE",
        NotAccepted = "NOT_ACCEPTED",
        ChallengeOver = "CHALLENGE_OVER",
        Declined = "DECLINED",
        TournamentOver = "TOURNAMENT_OVER",
        TooFewEntrants = "TOO_FEW_ENTRANTS",
        InTournament = "IN_TOURNAMENT",
    }
    Aborted {
        DecisionSettled = "DECISION_SETTLED",
        StaleRevision = "STALE_REVISION",
        HistoryLost = "HISTORY_LOST",
    }
    AlreadyExists {
        NameTaken = "NAME_TAKEN",
    }
    ResourceExhausted {
        TooLarge = "TOO_LARGE",
        TooMany = "TOO_MANY",
        TooFast = "TOO_FAST",
        TooSlow = "TOO_SLOW",
        NoPlace = "NO_PLACE",
    }
    DeadlineExceeded {
        DeadlinePassed = "DEADLINE_PASSED",
        SlowRequest = "SLOW_REQUEST",
    }
    Unavailable {
        DatabaseUnavailable = "DATABASE_UNAVAILABLE",
        ShuttingDown = "SHUTTING_DOWN",
        InboxLost = "INBOX_LOST",
    }
    DataLoss {
        DamagedData = "DAMAGED_DATA",
    }
    Internal {
        Internal = "INTERNAL",
    }
}

impl Reason {
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { reason: self, message: message.into(), cause: None }
    }
}

impl Error {
    pub fn caused_by(self, cause: Cause, subject: impl ToString) -> Self {
        Self { cause: Some(Box::new((cause, subject.to_string()))), ..self }
    }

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

    pub fn panicked() -> Self {
        Reason::Internal.because("this game hit a fault in the server; nothing was changed")
    }

    /// The same call may work in a moment.
    pub fn is_transient(&self) -> bool {
        self.reason == Reason::DatabaseUnavailable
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

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Reason::TooSlow.because(match stop {
            Stop::Cancelled => "the request was cancelled".into(),
            Stop::OverLimit(limit) => {
                format!("a request may work for {} ms at most; ask for fewer games or quicker bots", limit.as_millis())
            }
        })
    }
}

/// Keeps a panic in a game's rules or bots inside that game. They work on copies, so nothing is left half-changed.
pub fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Error::panicked()))
}

#[cfg(test)]
#[cfg(feature = "server")]
mod tests {
    use super::*;

    #[test]
    fn every_reason_is_documented_under_its_code() {
        let page = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/api.md"));
        for reason in Reason::ALL {
            let code = format!("{:?}", tonic::Code::from(reason.code())).to_uppercase();
            let row = page.lines().find(|line| line.replace('_', "").starts_with(&format!("| `{code}` |")));
            assert!(row.is_some_and(|row| row.contains(&format!("`{}`", reason.name()))), "{reason:?}");
        }
    }
}
