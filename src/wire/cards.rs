//! Conversions of cards and decks.
