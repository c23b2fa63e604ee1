//! What tells apart the refusals of one reason, for a client that words them itself.

macro_rules! causes {
    ($($cause:ident = $name:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cause {
            $($cause,)+
        }

        impl Cause {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$cause,)+];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$cause => $name,)+
                }
            }
        }
    };
}

causes! {
    EmptyName = "EMPTY_NAME",
    LongName = "LONG_NAME",
    LongLine = "LONG_LINE",
    HiddenCharacter = "HIDDEN_CHARACTER",
    DeckName = "DECK_NAME",
    DeckLink = "DECK_LINK",
    UnknownName = "UNKNOWN_NAME",
    NamedTwice = "NAMED_TWICE",
    Yourself = "YOURSELF",
    Rounds = "ROUNDS",
    TakenOut = "TAKEN_OUT",

    NotText = "NOT_TEXT",
    NoCards = "NO_CARDS",
    BadJson = "BAD_JSON",
    BadXml = "BAD_XML",
    BadWorkbook = "BAD_WORKBOOK",
    LargeDeckFile = "LARGE_DECK_FILE",

    Blocked = "BLOCKED",
    NoOffer = "NO_OFFER",
    OtherGames = "OTHER_GAMES",
    RatedOnly = "RATED_ONLY",
    UnratedOnly = "UNRATED_ONLY",
    ShortClock = "SHORT_CLOCK",
    LongClock = "LONG_CLOCK",
    Guest = "GUEST",
    OwnShare = "OWN_SHARE",

    Renames = "RENAMES",
    Registrations = "REGISTRATIONS",
    Decks = "DECKS",
    Games = "GAMES",
    KeptGames = "KEPT_GAMES",
    Challenges = "CHALLENGES",
    Blocks = "BLOCKS",
    Tournaments = "TOURNAMENTS",
    Entrants = "ENTRANTS",
    TournamentGames = "TOURNAMENT_GAMES",
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cause_is_documented() {
        let page = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/api.md"));
        for cause in Cause::ALL {
            assert!(page.contains(&format!("`{}`", cause.name())), "{cause:?}");
        }
    }
}
