//! Tests of the real binary, over a socket and a database.
//!
//! With `CARDHALL_TEST_POSTGRES` set to a server's URL, the same tests run on PostgreSQL.

mod arena_cli;
mod deck_cli;
mod playing;
mod sim;
mod support;
mod terminal_cli;
mod train_cli;
