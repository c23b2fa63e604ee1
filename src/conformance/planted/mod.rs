//! The suite can fail: each fault planted in a small game is caught, by the check that should catch it.

mod game;

use game::Planted;

use super::{Unencoded, revelations, rules, sampling, secrets};

const GAMES: usize = 200;

/// Each line numbers a fault, and says which check must fail with which words.
macro_rules! faults {
    ($($number:literal $fault:ident, $test:ident: $module:ident::$check:ident$(<$form:ty>)? => $words:literal;)*) => {
        mod fault {
            $(pub const $fault: u8 = $number;)*
        }

        $(#[test]
        #[should_panic(expected = $words)]
        fn $test() {
            $module::$check::<Planted<$number> $(, $form)?>(GAMES);
        })*

        #[test]
        fn without_a_fault_the_game_passes_the_same_checks() {
            $($module::$check::<Planted<0> $(, $form)?>(GAMES);)*
        }
    };
}

faults! {
    1 DEAL_TOLD_TO_ALL, a_deal_told_to_all_is_caught:
        revelations::check_deals<Unencoded> => "a leak: the deal's events differ";
    2 DEAL_TOLD_TO_THE_OPPONENT, a_deal_told_to_the_opponent_is_caught:
        revelations::check_deals<Unencoded> => "a leak: the deal's events differ for Seat";
    3 LOG_NAMES_A_CARD, a_card_in_the_log_is_caught:
        secrets::check_steps<Unencoded> => "a leak: the events differ";
    4 FACE_DOWN_CARD_HAS_AN_ID, the_id_of_a_face_down_card_is_caught:
        secrets::check_steps<Unencoded> => "a leak: the view differs";
    5 LIST_ORDERED_BY_A_SECRET, a_telling_order_of_a_list_is_caught:
        secrets::check_steps<Unencoded> => "a leak: the legal actions differ";
    6 SEED_IN_THE_VIEW, a_seed_in_the_view_is_caught:
        secrets::check_steps<Unencoded> => "a leak: the view differs";
    7 THROW_ANNOUNCED, a_throw_announced_before_the_other_is_caught:
        secrets::check_steps<Unencoded> => "a leak: the events differ";
    8 THROW_IN_THE_VIEW, a_throw_shown_before_the_other_is_caught:
        secrets::check_steps<Unencoded> => "the view differs";
    9 PROMPT_SKIPPED_FOR_A_HAND, a_prompt_skipped_for_some_hands_is_caught:
        secrets::check_steps<Unencoded> => "a leak in a step: who must act differs";
    10 ERROR_NAMES_A_CARD, a_card_in_an_error_is_caught:
        secrets::check_steps<Unencoded> => "a leak: the answer differs";
    11 FEATURE_SHOWS_THE_DECK, a_card_in_the_features_is_caught:
        secrets::check_steps<Unencoded> => "a leak: the features differ";
    12 AUDIT_REARRANGES_NOTHING, an_audit_that_rearranges_nothing_is_caught:
        secrets::check_steps<Unencoded> => "`rearrange` changes too little";
    13 AUDIT_EXCUSES_EVERYTHING, an_audit_that_excuses_every_step_is_caught:
        secrets::check_steps<Unencoded> => "`reveals_difference` excuses too much";
    14 ILLEGAL_MOVE_LISTED, an_illegal_move_in_the_list_is_caught:
        rules::check_legality => "a listed action is refused";
    15 ILLEGAL_MOVE_ACCEPTED, an_illegal_move_that_is_accepted_is_caught:
        rules::check_legality => "an action that is not listed is accepted";
    16 EMPTY_LIST, an_empty_list_is_caught:
        rules::check_legality => "has no legal action";
    17 ENDLESS, an_endless_game_is_caught:
        rules::check_endings => "the game does not end";
    18 CARD_DUPLICATED, a_duplicated_card_is_caught:
        rules::check_endings => "cards are not conserved";
    19 STEP_ALLOCATES, a_step_that_allocates_is_caught:
        rules::check_allocations => "allocates";
    20 SAMPLE_FORGETS_THE_HAND, a_sample_that_forgets_the_hand_is_caught:
        sampling::check_samples<Unencoded> => "a bad sample: the view differs";
    21 CALL_NAMES_A_CARD, a_card_in_a_step_that_rightly_reveals_is_caught:
        revelations::check_revealing_steps<Unencoded> => "more than the view shows";
}
