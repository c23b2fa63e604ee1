//! The gRPC services: authenticate, convert, call the hall, map errors.

mod sim;

use std::collections::HashMap;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

/// An error with a stable reason for programs and a sentence for people.
pub fn refusal(code: Code, reason: &str, message: impl Into<String>) -> Status {
    Status::with_error_details(code, message, ErrorDetails::with_error_info(reason, "cardhall", HashMap::new()))
}
