//! The planted game's words. They are given no position, so a leak takes a variable that `view` writes.

use super::{
    LEAKED,
    fault::*,
    game::{Event, Planted, View},
    planted,
};
use crate::engine::{
    layout::{Arrange, Face, Layout},
    words::{Language, Reader, Words},
};

fn line(reader: &Reader, leaking_fault: u8) -> String {
    let is_leaking =
        planted() == leaking_fault || planted() == JAPANESE_LEAKS && reader.language() != Language::English;
    reader.say("line", &[("number", &if is_leaking { LEAKED.get() } else { 0 })])
}

impl Words for Planted {
    const ENGLISH: &'static str = "line = Number { $number }\nenglish-only = Hello";
    const JAPANESE: Option<&'static str> = Some("line = { $number }番");

    fn event(event: &Event, _: &View, reader: &Reader) -> String {
        match (planted(), event) {
            (MESSAGE_MISSING, _) => reader.say("unwritten", &[]),
            (MESSAGE_NOT_IN_JAPANESE, _) => reader.say("english-only", &[]),
            (VARIABLE_MISSING, _) => reader.say("line", &[]),
            (SENTENCE_PANICS, _) => panic!("no sentence"),
            (_, Event::Dealt(..)) => line(reader, DEALS_SENTENCE_LEAKS),
            (_, Event::Acted { .. }) => line(reader, SENTENCE_LEAKS),
        }
    }

    fn action(_: &u8, _: &View, reader: &Reader) -> String {
        line(reader, LABEL_LEAKS)
    }

    fn question(_: &View, reader: &Reader) -> String {
        line(reader, QUESTION_LEAKS)
    }

    fn reason(_: &u8, _: &View, reader: &Reader) -> Option<String> {
        Some(if planted() == REASON_MISSING { reader.say("no-reason", &[]) } else { line(reader, REASON_LEAKS) })
    }

    fn text(_: &View, reader: &Reader) -> Option<String> {
        Some(line(reader, TEXT_LEAKS))
    }
}

impl Arrange for Planted {
    fn layout(_: &View, reader: &Reader) -> Layout<u8> {
        let mut layout = Layout::new();
        let owner = if planted() == ZONE_OF_NO_SEAT { 2 } else { 1 };
        layout.pile(owner, "").card(Face::down().caption(line(reader, LAYOUT_LEAKS)).action(u8::MAX));
        layout
    }
}
