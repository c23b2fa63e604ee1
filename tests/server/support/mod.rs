//! Starting servers, and playing on them.

mod database;
mod http;
mod inbox;
pub mod onnx;
#[cfg(unix)]
pub mod postgres;
mod proxy;
mod seat;
mod server;
mod stream;
mod tournament;

use std::time::Duration;

pub use cardhall::pb;
pub use database::Database;
pub use inbox::*;
pub use proxy::Proxy;
pub use seat::*;
pub use server::{Server, cardhall};
pub use stream::Play;
use tonic::{Code, Request, Status};
use tonic_types::StatusExt;
pub use tournament::terms;

/// Only a test that fails waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

pub fn with_key<T>(key: &str, message: T) -> Request<T> {
    let mut request = Request::new(message);
    if !key.is_empty() {
        request.metadata_mut().insert("authorization", format!("Bearer {key}").parse().unwrap());
    }
    request
}

pub fn reason(status: &Status) -> String {
    status.get_details_error_info().map(|info| info.reason).unwrap_or_default()
}

/// Asserts a refusal's code and reason, and gives its sentence.
#[track_caller]
pub fn refused<T: std::fmt::Debug>(result: Result<T, Status>, code: Code, why: &str) -> String {
    let status = result.expect_err("the call should be refused");
    assert_eq!((status.code(), reason(&status).as_str()), (code, why), "{}", status.message());
    status.message().to_owned()
}

/// Asks until there is an answer.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let asking = async {
        loop {
            if let Some(answer) = ask().await {
                return answer;
            }
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
    };
    tokio::time::timeout(PATIENCE, asking).await.unwrap_or_else(|_| panic!("it never happened that {what}"))
}

pub async fn sleep_ms(ms: u64) {
    tokio::time::sleep(Duration::from_millis(ms)).await;
}

/// The standard output of a command that must succeed.
#[track_caller]
pub fn succeeds(command: &mut std::process::Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// All the output of a command that must fail with an error of its own.
#[track_caller]
pub fn fails(command: &mut std::process::Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}
