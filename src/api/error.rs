//! The one place where errors become statuses.

use std::collections::HashMap;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::{
    text::clean,
    wire::{Error, Reason},
};

/// A sentence may quote the request, and travels in headers, which clients limit to 8 KiB.
const LONGEST_SENTENCE_BYTES: usize = 900;
const LONGEST_SUBJECT_CHARACTERS: usize = 100;

impl From<Error> for Status {
    fn from(Error { reason, mut message, cause }: Error) -> Self {
        if message.len() > LONGEST_SENTENCE_BYTES {
            message.truncate(message.floor_char_boundary(LONGEST_SENTENCE_BYTES));
            message.push('…');
        }
        let mut metadata = HashMap::new();
        if let Some((cause, subject)) = cause.as_deref() {
            metadata.insert("cause".to_owned(), cause.name().to_owned());
            metadata.insert("subject".to_owned(), clean(subject).chars().take(LONGEST_SUBJECT_CHARACTERS).collect());
        }
        let details = ErrorDetails::with_error_info(reason.name(), "cardhall", metadata);
        Self::with_error_details(reason.code().into(), message, details)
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
