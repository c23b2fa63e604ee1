//! The register of games.

use super::{Wire, pb::GameKind};
use crate::text::quoted;

/// Work that is written once, for any game.
pub trait ForGame {
    type Output;

    fn call<G: Wire>(self) -> Self::Output;
}

macro_rules! register {
    ($($game:ty),* $(,)?) => {
        /// Every game that the server hosts.
        pub const KINDS: &[GameKind] = &[$(<$game>::KIND),*];

        /// Does `work` for the game of that kind, if there is one.
        pub fn for_game<F: ForGame>(kind: GameKind, work: F) -> Option<F::Output> {
            $(if kind == <$game>::KIND {
                return Some(work.call::<$game>());
            })*
            None
        }
    };
}

register![crate::games::duel::Duel, crate::games::algolike::Algolike, crate::games::birdhead::Birdhead,];

/// A game's name on the command line, such as `duel`.
pub fn name(kind: GameKind) -> &'static str {
    struct Name;
    impl ForGame for Name {
        type Output = &'static str;

        fn call<G: Wire>(self) -> &'static str {
            G::NAME
        }
    }
    for_game(kind, Name).unwrap_or("unknown")
}

/// The inverse of [`name`], in any letter case.
pub fn parse(text: &str) -> Result<GameKind, String> {
    KINDS.iter().copied().find(|&kind| name(kind).eq_ignore_ascii_case(text)).ok_or_else(|| {
        let names: Vec<_> = KINDS.iter().map(|&kind| name(kind)).collect();
        format!("there is no game {}; choose from {}", quoted(text), names.join(", "))
    })
}
