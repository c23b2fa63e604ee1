//! Tests of the real binary, over a socket and a database.
//!
//! With `CARDHALL_TEST_POSTGRES` set to a server's URL, the same tests run on PostgreSQL.

mod access;
mod admin;
mod arena_cli;
mod challenges;
mod clocks;
mod cluster;
mod compatibility;
mod costly;
mod counted;
mod deck_cli;
mod deck_tools;
mod decks;
#[cfg(target_os = "linux")]
mod deployment;
mod durability;
mod faults;
#[cfg(target_os = "linux")]
mod files;
mod lab_cli;
mod ladder;
mod leaving;
mod limits;
mod listing;
mod lobby;
mod lost_history;
mod messages;
mod models;
mod names;
#[cfg(unix)]
mod online_bots;
mod operating;
mod other_games_cli;
#[cfg(unix)]
mod own_game;
mod pages;
mod patience;
mod play_stream;
mod playing;
mod replays;
mod retries;
mod reviews;
mod rust_client;
mod seats;
mod sim;
mod storage;
mod support;
mod terminal_cli;
mod tournaments;
mod train_cli;
mod transport;
mod watching;
mod words;
