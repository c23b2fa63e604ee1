//! The terminal client: the log, the table and the prompts.

pub mod dialog;
pub mod input;
mod layout;
mod output;
pub mod paint;
mod presenter;
mod program;
mod screen;
pub mod session;
pub mod words;

pub use output::{clean, show, table};
pub use presenter::Presenter;
pub use program::{program_name, this_program};
pub use screen::{Emphasis, OpenScreen, Opening, Screen, Screens};
