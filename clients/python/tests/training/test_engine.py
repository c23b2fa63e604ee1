"""The environments in this process. They need `cardhall_engine` and `oh_hell_engine`."""

import copy
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test.api_test import api_test

import cardhall
from cardhall.env import BatchEnv, GymEnv, PettingZooEnv, policy_bot
from support import ROOT, SEATS, run

COPIES: list[Callable[[Any], Any]] = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]


def lowest_id(observations: Any, masks: Any) -> Any:  # noqa: ANN401
    return masks.argmax(axis=1)


def batch_run(env: BatchEnv, steps: Any, count: int) -> tuple[list[bytes], Any]:  # noqa: ANN401
    rng, seen = np.random.default_rng(0), list[bytes]()
    for _ in range(count):
        steps = env.step(steps.random_actions(rng))
        seen.extend(array.tobytes() for array in vars(steps).values())
    return seen, steps


def aec_run(env: PettingZooEnv, count: int) -> list[object]:
    rng, seen = np.random.default_rng(0), list[object]()
    for _ in range(count):
        if not env.agents:
            env.reset()
        observation, reward, is_over, _, info = env.last()
        assert observation is not None
        seen.append((env.agent_selection, observation["observation"].tobytes(), reward, info))
        env.step(None if is_over else rng.choice(np.flatnonzero(observation["action_mask"])))
    return seen


@pytest.mark.parametrize("game", [*SEATS, "oh-hell"])
def test_the_engine_and_a_server_give_the_same_seeded_results(oh_hell_server: str, game: str) -> None:
    decks: list[Any] = [ROOT / "data/decks/fire.json", "aqua"] if game == "duel" else []

    def results(server: str | None, threads: int) -> list[object]:
        found: list[object] = []
        for against, size in [(None, 600), ("search:sims=2", 4), ("random", 4)]:
            with BatchEnv(game, size, against, server, seat=None, decks=decks, threads=threads) as env:
                found.append(batch_run(env, env.reset(seed=1), 100)[0])
        aec = PettingZooEnv(game, server, decks=decks)
        aec.reset(seed=2)
        found.append(aec_run(aec, 300))
        aec.reset()
        with cardhall.simulator(server, seed=3) as simulator:
            forks = simulator.fork(aec.view(aec.agent_selection), 5)
            found += simulator.roll_out(simulator.step(forks, [0] * 5), repeats=3) + simulator.show(forks)
        return found

    assert results(None, 1) == results(None, 2) == results(oh_hell_server, 1)


def test_a_server_is_used_only_if_it_is_named(dead_address: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("cardhall._connection.DEFAULT_ADDRESS", dead_address)
    monkeypatch.setattr("cardhall._connection.FIRST_PATIENCE", 0)
    uses: list[Callable[[], object]] = [
        lambda: BatchEnv("algolike").reset(),
        lambda: cardhall.Client().simulator().deal("algolike"),
        lambda: cardhall.simulator().deal("oh-hell"),
    ]
    for use in uses:
        use()
    with pytest.raises(ValueError, match="there is no game 'chess'"):
        BatchEnv("chess")
    with pytest.raises(cardhall.Error, match="a stored deck needs a server"):
        BatchEnv("duel", decks=["mine", "fire"])
    monkeypatch.setenv("CARDHALL_SERVER", dead_address)
    for use in uses:
        with pytest.raises(cardhall.Error, match="UNREACHABLE"):
            use()


@pytest.mark.filterwarnings("ignore:Observation (space for each agent probably|is not (a )?NumPy)")
@pytest.mark.parametrize("game", [*SEATS, "oh-hell"])
def test_the_libraries_own_checks_pass(game: str) -> None:
    api_test(PettingZooEnv(game, render_mode="ansi"), num_cycles=300)  # type: ignore[no-untyped-call]
    check_env(gymnasium.make("cardhall/Game-v0", game=game, against="easy").unwrapped)


@pytest.mark.parametrize("duplicate", COPIES)
@pytest.mark.parametrize("game", SEATS)
def test_a_copy_made_in_the_middle_of_a_game_goes_on_as_the_original_does(game: str, duplicate: Any) -> None:  # noqa: ANN401
    for against in (None, "random", "easy", lowest_id):
        batch = duplicate(BatchEnv(game, 5, against, seat=None))
        _, steps = batch_run(batch, batch.reset(), 47)
        twin = duplicate(batch)
        assert batch_run(twin, steps, 150)[0] == batch_run(batch, steps, 150)[0]

    aec = PettingZooEnv(game)
    aec.reset()
    aec_run(aec, 23)
    assert aec_run(duplicate(aec), 400) == aec_run(aec, 400)

    gym = GymEnv(game)
    gym.reset()
    action = gym.action_masks().argmax()
    assert np.array_equal(duplicate(gym).step(action)[0], gym.step(action)[0])


def test_random_actions_are_the_same_with_and_without_the_engine(monkeypatch: pytest.MonkeyPatch) -> None:
    all_steps = [BatchEnv(game, size).reset() for game in SEATS for size in (1, 7, 64)]
    with_it = [steps.random_actions(np.random.default_rng(0)).tolist() for steps in all_steps]
    monkeypatch.delitem(sys.modules, "cardhall_engine")
    assert [steps.random_actions(np.random.default_rng(0)).tolist() for steps in all_steps] == with_it


def test_an_illegal_action_changes_nothing() -> None:
    env = PettingZooEnv("birdhead")
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    with pytest.raises(cardhall.Error, match="ILLEGAL_ACTION"):
        env.step(int(env.observe(env.agent_selection)["action_mask"].argmin()))
    assert aec_run(copy.deepcopy(env), 20) == aec_run(env, 20) == aec_run(twin, 20)


def test_a_policy_plays_a_hosted_game_with_the_engines_features(client: cardhall.Client) -> None:
    ends = [cardhall.play(policy_bot(lowest_id, by), "duel", server=client, seed=1) for by in (None, client)]
    assert ends[0].duel == ends[1].duel


def test_other_threads_run_while_it_works_and_ctrl_c_stops_it() -> None:
    script = """
import os, signal, threading, cardhall.env
env = cardhall.env.BatchEnv("birdhead", 4, against="search:sims=4000000000", seat=3)
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    steps = env.reset(seed=1)
    env.step(steps.masks.argmax(axis=1))
except KeyboardInterrupt:
    print("stopped")
"""
    assert run(sys.executable, "-c", script) == "stopped\n"


def test_a_forked_child_goes_on_with_its_own_copy() -> None:
    script = """
import os, cardhall.env
env = cardhall.env.BatchEnv("birdhead", 1024)
actions = env.reset().masks.argmax(axis=1)
if child := os.fork():
    os.waitpid(child, 0)
print(hash(env.step(actions).observations.tobytes()), flush=True)
"""
    in_child, in_parent = run(sys.executable, "-c", script).split()
    assert in_child == in_parent


def test_the_variable_for_cards_adds_them(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "cards.json").write_text('[{"id": "M1", "pictures_path": "m.png", "card_type": "fighter"}]')
    deck = cardhall._engine.opened("cardhall_engine", "").deck(cardhall.v1.game_pb2.GAME_KIND_DUEL, "fire")
    deck.cards.add(name="M1", count=1)
    with pytest.raises(cardhall.Error, match="ILLEGAL_DECK"):
        BatchEnv("duel", decks=[deck, deck]).reset()
    monkeypatch.setenv("CARDHALL_CARDS", str(tmp_path / "cards.json"))
    assert BatchEnv("duel", decks=[deck, deck]).reset().masks.any()
