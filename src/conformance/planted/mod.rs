//! The suite can fail: each fault planted in a small game is caught, by the check that should catch it.

mod game;
mod sealed_bids;
mod words;

use std::cell::Cell;

use game::Planted;

use super::{Suite, built_in, walk::failure_of};
use crate::wire::Definition;

thread_local! {
    static PLANTED: Cell<u8> = const { Cell::new(0) };
    /// The deck's top card in the position that was last viewed.
    static LEAKED: Cell<u8> = const { Cell::new(0) };
}

/// The fault of this test, or 0.
fn planted() -> u8 {
    PLANTED.get()
}

fn suite(fault: u8) -> Suite<Planted> {
    PLANTED.set(fault);
    let kind = Definition::<Planted>::new().infer(()).features().words().layout().into_kind();
    built_in::suite(200, built_in::plain_cases(kind))
}

#[test]
fn without_a_fault_the_game_passes_every_check() {
    suite(0).run();
}

#[test]
fn a_failure_names_the_check_and_how_to_get_there_without_the_suite() {
    PLANTED.set(fault::EMPTY_LIST);
    let failure = failure_of(|| Suite::new(Definition::<Planted>::new()).run()).unwrap();
    for part in [
        "planted fails the check `every_game_ends_with_all_its_cards`: seat 1 must act, and has no legal action",
        "in game 0 of the suite, after 2 steps",
        "Setup::new::<Planted>(2).with_option(\"stake\", 5)\n    Seed::from_number(0)",
        "actions:\n    [(",
    ] {
        assert!(failure.contains(part), "{failure}");
    }
}

#[test]
fn only_an_audit_adds_the_leak_test() {
    PLANTED.set(fault::LOG_NAMES_A_CARD);
    Suite::new(Definition::<Planted>::new()).run();
    let failure = failure_of(|| Suite::new(Definition::<Planted>::new()).audit().run());
    assert!(failure.unwrap().contains("a leak: the events differ"));
}

#[test]
#[should_panic(expected = "an action that is not listed is accepted: 2")]
fn without_an_audit_an_illegal_move_that_is_accepted_is_still_caught() {
    PLANTED.set(fault::ILLEGAL_MOVE_ACCEPTED);
    Suite::new(Definition::<Planted>::new()).run();
}

#[test]
#[should_panic(expected = "line 1 of tests/golden/kuhn.txt has changed")]
fn a_transcript_that_differs_is_caught() {
    super::transcript::compare(std::path::Path::new("tests/golden/kuhn.txt"), "another game");
}

/// Each line numbers a fault, and says which check must fail with which words.
macro_rules! faults {
    ($($number:literal $fault:ident, $test:ident: $check:ident => $words:literal;)*) => {
        mod fault {
            $(pub const $fault: u8 = $number;)*
        }

        $(#[test]
        #[should_panic(expected = $words)]
        fn $test() {
            suite($number).run_only(stringify!($check));
        })*
    };
}

faults! {
    1 DEAL_TOLD_TO_ALL, a_deal_told_to_all_is_caught:
        the_deal_tells_no_secret => "a leak: the deal's events differ";
    2 DEAL_TOLD_TO_THE_OPPONENT, a_deal_told_to_the_opponent_is_caught:
        the_deal_tells_no_secret => "a leak: the deal's events differ for Seat";
    3 LOG_NAMES_A_CARD, a_card_in_the_log_is_caught:
        no_step_tells_a_secret => "a leak: the events differ";
    4 FACE_DOWN_CARD_HAS_AN_ID, the_id_of_a_face_down_card_is_caught:
        no_step_tells_a_secret => "a leak: the view differs";
    5 LIST_ORDERED_BY_A_SECRET, a_telling_order_of_a_list_is_caught:
        no_step_tells_a_secret => "a leak: the legal actions differ";
    6 SEED_IN_THE_VIEW, a_seed_in_the_view_is_caught:
        no_step_tells_a_secret => "a leak: the view differs";
    7 THROW_ANNOUNCED, a_throw_announced_before_the_other_is_caught:
        no_step_tells_a_secret => "a leak: the events differ";
    8 THROW_IN_THE_VIEW, a_throw_shown_before_the_other_is_caught:
        no_step_tells_a_secret => "the view differs";
    9 PROMPT_SKIPPED_FOR_A_HAND, a_prompt_skipped_for_some_hands_is_caught:
        no_step_tells_a_secret => "a leak in a step: who must act differs";
    10 ERROR_NAMES_A_CARD, a_card_in_an_error_is_caught:
        no_step_tells_a_secret => "a leak: the answer differs";
    11 FEATURE_SHOWS_THE_DECK, a_card_in_the_features_is_caught:
        no_step_tells_a_secret => "a leak: the features differ for Seat(0), whose view does not. Feature 0 is";
    12 AUDIT_REARRANGES_NOTHING, an_audit_that_rearranges_nothing_is_caught:
        no_step_tells_a_secret => "`rearrange` changes too little";
    13 AUDIT_EXCUSES_EVERYTHING, an_audit_that_excuses_every_step_is_caught:
        no_step_tells_a_secret => "`reveals_difference` excuses too much";
    14 ILLEGAL_MOVE_LISTED, an_illegal_move_in_the_list_is_caught:
        exactly_the_listed_actions_are_legal => "a listed action is refused";
    15 ILLEGAL_MOVE_ACCEPTED, an_illegal_move_that_is_accepted_is_caught:
        exactly_the_listed_actions_are_legal => "an action that is not listed is accepted";
    16 EMPTY_LIST, an_empty_list_is_caught:
        exactly_the_listed_actions_are_legal => "has no legal action";
    17 ENDLESS, an_endless_game_is_caught:
        every_game_ends_with_all_its_cards => "the game does not end";
    18 CARD_DUPLICATED, a_duplicated_card_is_caught:
        every_game_ends_with_all_its_cards => "cards are not conserved";
    19 STEP_ALLOCATES, a_step_that_allocates_is_caught:
        a_step_allocates_nothing => "allocates";
    20 SAMPLE_FORGETS_THE_HAND, a_sample_that_forgets_the_hand_is_caught:
        a_sample_gives_the_same_view_and_plays_to_an_end => "a bad sample: the view differs";
    21 CALL_NAMES_A_CARD, a_card_in_a_step_that_rightly_reveals_is_caught:
        a_revealing_step_tells_no_more_than_the_view_shows => "more than the view shows";
    22 SENTENCE_LEAKS, a_card_in_a_sentence_is_caught:
        no_step_tells_a_secret => "a leak: the sentences differ";
    23 DEALS_SENTENCE_LEAKS, a_card_in_a_sentence_of_the_deal_is_caught:
        the_deal_tells_no_secret => "a leak: the sentences differ";
    24 LABEL_LEAKS, a_card_in_a_label_is_caught:
        no_step_tells_a_secret => "a leak: the labels differ";
    25 QUESTION_LEAKS, a_card_in_the_question_is_caught:
        no_step_tells_a_secret => "a leak: the question differs";
    26 TEXT_LEAKS, a_card_in_the_text_is_caught:
        no_step_tells_a_secret => "a leak: the text differs";
    27 LAYOUT_LEAKS, a_card_in_the_layout_is_caught:
        no_step_tells_a_secret => "a leak: the layout differs";
    28 JAPANESE_LEAKS, a_card_in_japanese_alone_is_caught:
        no_step_tells_a_secret => "in Japanese";
    29 MESSAGE_MISSING, a_missing_message_is_caught:
        no_word_is_missing => "no catalogue has the message `unwritten`";
    30 MESSAGE_NOT_IN_JAPANESE, a_message_that_japanese_lacks_is_caught:
        no_word_is_missing => "the Japanese catalogue lacks the message `english-only`";
    31 VARIABLE_MISSING, a_missing_variable_is_caught:
        no_word_is_missing => "$number";
    32 SENTENCE_PANICS, a_panic_in_the_words_is_caught:
        no_word_is_missing => "the words or the layout panic: no sentence";
    33 ZONE_OF_NO_SEAT, a_zone_of_no_seat_is_caught:
        no_word_is_missing => "seat 2, which does not exist";
    34 HIGHEST_OPTION_PANICS, a_fault_at_the_end_of_an_options_range_is_caught:
        every_game_ends_with_all_its_cards => "\"stake\", 1000";
    35 SAMPLE_TRUSTS_THE_VIEW, a_sample_that_trusts_its_view_is_caught:
        a_damaged_view_is_refused_or_can_be_played_to_an_end => "The damaged message was this view, for ";
    36 REASON_LEAKS, a_card_in_a_reason_is_caught:
        no_step_tells_a_secret => "a leak: the reasons differ";
    37 REASON_MISSING, a_missing_reason_is_caught:
        no_word_is_missing => "no catalogue has the message `no-reason`";
}
