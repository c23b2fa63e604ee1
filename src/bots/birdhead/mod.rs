//! The bots.
