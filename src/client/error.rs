//! Why a call failed.

use std::error::Error as StdError;

use tonic::{Code, Status};
use tonic_types::StatusExt;

use crate::text::clean;

/// Why a call failed. It displays as a sentence that is safe to print; a program tests [`Error::reason`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    code: Code,
    reason: String,
    message: String,
}

impl Error {
    /// The reason when no server answered before the client's patience ran out. The code is `Unavailable`.
    pub const UNREACHABLE: &str = "UNREACHABLE";

    /// The reason when the server's certificate was refused. The code is `Unavailable`.
    pub const UNTRUSTED: &str = "UNTRUSTED";

    /// The gRPC status code.
    pub fn code(&self) -> Code {
        self.code
    }

    /// The stable reason, such as `NO_SUCH_INVITE`. It is empty if something other than a Cardhall server refused.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Whether the same call may succeed later. The client has already retried it for as long as its patience.
    pub fn is_transient(&self) -> bool {
        self.code == Code::Unavailable
    }

    /// The database has gone back in time, so what was shown of the game no longer holds.
    pub(crate) fn is_history_lost(&self) -> bool {
        self.reason == "HISTORY_LOST"
    }

    /// A fault that is found before anything is sent, under the reason that a server would give it.
    pub(super) fn bad_request(message: String) -> Self {
        Self { code: Code::InvalidArgument, reason: "BAD_REQUEST".to_owned(), message }
    }

    pub(super) fn of_key_file(message: String) -> Self {
        Self { code: Code::FailedPrecondition, reason: "KEY_FILE".to_owned(), message }
    }

    /// A challenge that has ended without a game.
    pub(super) fn declined(message: String) -> Self {
        Self { code: Code::FailedPrecondition, reason: "DECLINED".to_owned(), message }
    }

    pub(super) fn of_call(status: &Status, addresses: impl FnOnce() -> Vec<String>) -> Self {
        match status.source() {
            Some(cause) => {
                let (cause, servers) = (root_cause(cause).to_string(), addresses().join(" or "));
                let (reason, message) = match cause.contains("certificate") {
                    true => (Self::UNTRUSTED, format!("cannot trust {servers}: {cause}")),
                    false => (Self::UNREACHABLE, format!("no answer from {servers} ({cause})")),
                };
                Self { code: Code::Unavailable, reason: reason.to_owned(), message: clean(&message) }
            }
            None => Self {
                code: status.code(),
                reason: status.get_details_error_info().map(|info| info.reason).unwrap_or_default(),
                message: clean(status.message()),
            },
        }
    }
}

fn causes<'a>(error: &'a (dyn StdError + 'static)) -> impl Iterator<Item = &'a (dyn StdError + 'static)> {
    std::iter::successors(Some(error), |&error| error.source())
}

pub(super) fn root_cause<'a>(error: &'a (dyn StdError + 'static)) -> &'a dyn StdError {
    causes(error).last().unwrap_or(error)
}

/// The connection broke or the server asks for a retry, as against a refusal of the request itself.
pub(super) fn is_transient(status: &Status) -> bool {
    status.code() == Code::Unavailable || status.source().is_some()
}

/// The same for an open stream, where a connection that is cut in the middle of a message shows as INTERNAL.
pub(super) fn is_broken_stream(status: &Status) -> bool {
    is_transient(status) || status.code() == Code::Internal
}

/// Nothing was sent.
pub(super) fn is_failure_to_connect(status: &Status) -> bool {
    causes(status).any(|cause| cause.is::<tonic::ConnectError>())
}
