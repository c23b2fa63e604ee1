"""Plays the same deals and actions in OpenSpiel's `oh_hell`, and compares the turns, legal actions and scores.

From the repository's root:

    pip install --no-deps open-spiel==2.0.2
    cargo run --package oh-hell --example oh_hell_games | python examples/oh-hell/check_openspiel.py
"""

import json
import sys
from typing import Any

import pyspiel  # type: ignore[import-not-found, unused-ignore]

FEWEST_DEALS = 1000
SUITS = ["clubs", "diamonds", "spades", "hearts"]
FIRST_BID = 52


def card_id(card: dict[str, Any]) -> int:
    return (int(card["rank"]) - 2) * len(SUITS) + SUITS.index(card["suit"])


def action_id(action: dict[str, Any]) -> int:
    return FIRST_BID + int(action["bid"]) if "bid" in action else card_id(action["play"])


def dealt(hands: list[list[dict[str, Any]]], trump: dict[str, Any]) -> pyspiel.State:
    seats, tricks = len(hands), len(hands[0])
    state = pyspiel.load_game("oh_hell", {"players": seats, "num_tricks_fixed": tricks}).new_initial_state()
    # Chance chooses the number of tricks, the dealer, a card for each seat in turn, and the turned card.
    cards = [card_id(hand[at]) for at in range(tricks) for hand in hands]
    for outcome in [tricks, seats - 1, *cards, card_id(trump)]:
        state.apply_action(outcome)
    return state


def difference(game: dict[str, Any]) -> str | None:
    state = dealt(game["hands"], game["trump"])
    for number, step in enumerate(game["steps"]):
        ours = (step["seat"], sorted(action_id(action) for action in step["legal"]))
        theirs = (state.current_player(), state.legal_actions())
        if ours != theirs:
            return f"at step {number}, the seat and its actions are {ours} here and {theirs} in OpenSpiel"
        state.apply_action(action_id(step["action"]))
    if not state.is_terminal():
        return "the game goes on in OpenSpiel"
    if state.returns() != game["scores"]:
        return f"the scores are {game['scores']} here and {state.returns()} in OpenSpiel"
    return None


def main() -> None:
    games = [json.loads(line) for line in sys.stdin]
    if len(games) < FEWEST_DEALS:
        sys.exit(f"read {len(games)} deals, and need {FEWEST_DEALS}")
    for number, game in enumerate(games):
        if found := difference(game):
            sys.exit(f"deal {number}: {found}")
    print(f"{len(games)} deals and {sum(len(game['steps']) for game in games)} decisions agree with OpenSpiel")


if __name__ == "__main__":
    main()
