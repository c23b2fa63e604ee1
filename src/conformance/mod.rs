//! The suite that every game must pass.

mod audit;

pub use audit::Audit;
