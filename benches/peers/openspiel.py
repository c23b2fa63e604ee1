"""Baseline: OpenSpiel 2.0.2's C++ core on Oh Hell with four seats and ten tricks, one thread.

    pip install -r requirements.txt
    python openspiel.py [seconds per figure]

Prints one JSON line. Whole games run inside C++; only players' decisions are counted, while
the time includes dealing.
"""

import json
import random
import sys
import time
from collections.abc import Callable

import pyspiel  # type: ignore[import-not-found, unused-ignore]

SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 3.0
GAME = "oh_hell(players=4,num_tricks_fixed=10)"
# Our search copies the deals that it has sampled, so theirs does too. It is quicker so than by sampling each anew.
DEALS_KEPT = 100


def rate(work: Callable[[], int]) -> int:
    done, start = 0, time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        done += work()
    return round(done / (time.perf_counter() - start))


def dealt(game: pyspiel.Game) -> pyspiel.State:
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.chance_outcomes())[0])
    return state


def measure(name: str) -> dict[str, object]:
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    sample = game.new_initial_state()
    pyspiel.evaluate_bots(sample, bots, 0)
    decisions = sum(step.player >= 0 for step in sample.full_history())

    def playout() -> int:
        pyspiel.evaluate_bots(game.new_initial_state(), bots, random.getrandbits(30))
        return decisions

    def python_steps() -> int:
        state = dealt(game)
        while not state.is_terminal():
            state.information_state_tensor() if tensor else state.information_state_string()
            state.apply_action(random.choice(state.legal_actions()))
        return decisions

    def search() -> int:
        searcher.step(dealt(game))
        return simulations

    tensor = game.get_type().provides_information_state_tensor
    simulations = 1000
    searcher = pyspiel.ISMCTSBot(
        1,
        pyspiel.RandomRolloutEvaluator(1, 1),
        2.0,
        simulations,
        DEALS_KEPT,
        pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        False,
        False,
    )
    return {
        "peer": "OpenSpiel",
        "game": name,
        "random_decisions_per_s": rate(playout),
        "python_steps_with_observation_per_s": rate(python_steps),
        "ismcts_simulations_per_s": rate(search),
    }


print(json.dumps(measure(GAME)))
