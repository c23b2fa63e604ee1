//! What cards do.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ability {}
