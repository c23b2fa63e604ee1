//! `SimService`.
