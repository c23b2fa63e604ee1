//! The terminal client: the log, the table and the prompts.

pub mod dialog;
pub mod games;
pub mod input;
mod output;
pub mod paint;
mod program;
pub mod scene;
pub mod session;
pub mod words;

pub use output::{clean, show, table};
pub use program::{program_name, this_program};
