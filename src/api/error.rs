//! The one place where errors become statuses.

use std::collections::HashMap;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::hall::{Error, Reason};

/// A sentence may quote the request, and travels in headers, which clients limit to 8 KiB.
const LONGEST_SENTENCE_BYTES: usize = 900;

/// An error with a stable reason for programs and a sentence for people.
pub fn refusal(code: Code, reason: &str, message: impl Into<String>) -> Status {
    let mut message = message.into();
    if message.len() > LONGEST_SENTENCE_BYTES {
        message.truncate(message.floor_char_boundary(LONGEST_SENTENCE_BYTES));
        message.push('…');
    }
    Status::with_error_details(code, message, ErrorDetails::with_error_info(reason, "cardhall", HashMap::new()))
}

pub fn code_and_name(reason: Reason) -> (Code, &'static str) {
    match reason {
        Reason::BadRequest => (Code::InvalidArgument, "BAD_REQUEST"),
        Reason::IllegalAction => (Code::InvalidArgument, "ILLEGAL_ACTION"),
        Reason::UnreadableFile => (Code::InvalidArgument, "UNREADABLE_FILE"),
        Reason::UnknownBot => (Code::InvalidArgument, "UNKNOWN_BOT"),
        Reason::RequestIdReused => (Code::InvalidArgument, "REQUEST_ID_REUSED"),
        Reason::KeyNeeded => (Code::Unauthenticated, "KEY_NEEDED"),
        Reason::UnknownKey => (Code::Unauthenticated, "UNKNOWN_KEY"),
        Reason::WrongToken => (Code::PermissionDenied, "WRONG_TOKEN"),
        Reason::ClosedToSpectators => (Code::PermissionDenied, "CLOSED_TO_SPECTATORS"),
        Reason::ReplayNotOpen => (Code::PermissionDenied, "REPLAY_NOT_OPEN"),
        Reason::RegistrationClosed => (Code::PermissionDenied, "REGISTRATION_CLOSED"),
        Reason::StarterDeck => (Code::PermissionDenied, "STARTER_DECK"),
        Reason::ForeignOrigin => (Code::PermissionDenied, "FOREIGN_ORIGIN"),
        Reason::NoSuchGame => (Code::NotFound, "NO_SUCH_GAME"),
        Reason::NoSuchInvite => (Code::NotFound, "NO_SUCH_INVITE"),
        Reason::NoSuchDeck => (Code::NotFound, "NO_SUCH_DECK"),
        Reason::NotAttached => (Code::NotFound, "NOT_ATTACHED"),
        Reason::NotYourTurn => (Code::FailedPrecondition, "NOT_YOUR_TURN"),
        Reason::NotStarted => (Code::FailedPrecondition, "NOT_STARTED"),
        Reason::AlreadyStarted => (Code::FailedPrecondition, "ALREADY_STARTED"),
        Reason::Suspended => (Code::FailedPrecondition, "SUSPENDED"),
        Reason::GameOver => (Code::FailedPrecondition, "GAME_OVER"),
        Reason::NotFinished => (Code::FailedPrecondition, "NOT_FINISHED"),
        Reason::SeatLeft => (Code::FailedPrecondition, "SEAT_LEFT"),
        Reason::IllegalDeck => (Code::FailedPrecondition, "ILLEGAL_DECK"),
        Reason::NoHints => (Code::FailedPrecondition, "NO_HINTS"),
        Reason::DecisionSettled => (Code::Aborted, "DECISION_SETTLED"),
        Reason::StaleRevision => (Code::Aborted, "STALE_REVISION"),
        Reason::HistoryLost => (Code::Aborted, "HISTORY_LOST"),
        Reason::NameTaken => (Code::AlreadyExists, "NAME_TAKEN"),
        Reason::TooLarge => (Code::ResourceExhausted, "TOO_LARGE"),
        Reason::TooMany => (Code::ResourceExhausted, "TOO_MANY"),
        Reason::TooFast => (Code::ResourceExhausted, "TOO_FAST"),
        Reason::DatabaseUnavailable => (Code::Unavailable, "DATABASE_UNAVAILABLE"),
        Reason::ShuttingDown => (Code::Unavailable, "SHUTTING_DOWN"),
        Reason::DamagedData => (Code::DataLoss, "DAMAGED_DATA"),
        Reason::Internal => (Code::Internal, "INTERNAL"),
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let (code, name) = code_and_name(error.reason);
        refusal(code, name, error.message)
    }
}

/// Our own error for a message that tonic would not read, to which it gives codes that blame the server.
pub fn for_unread_message(status: &Status) -> Option<Error> {
    let message = status.message();
    match status.code() {
        Code::OutOfRange => Some(Reason::TooLarge.because(message.trim_start_matches("Error, "))),
        Code::ResourceExhausted if status.details().is_empty() => {
            Some(Reason::TooLarge.because(message.trim_start_matches("Error decompressing: ")))
        }
        Code::Internal if message.ends_with("recursion limit reached") => {
            Some(Reason::TooLarge.because("the message is nested too deeply"))
        }
        Code::Internal if status.details().is_empty() => Some(Reason::BadRequest.because(message)),
        _ => None,
    }
}
