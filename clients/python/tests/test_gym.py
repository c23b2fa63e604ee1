import copy
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from numpy.typing import NDArray

import cardhall
from cardhall.env import BatchEnv, GymEnv
from support import SEATS, run


def lowest_id(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> NDArray[np.intp]:
    return np.asarray(masks.argmax(axis=1))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", SEATS)
@pytest.mark.parametrize("against", ["easy", lowest_id])
def test_gymnasiums_checker_passes(server: str, game: str, against: str) -> None:
    with gymnasium.make(f"cardhall/{game.capitalize()}-v0", against=against, server=server) as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize("against", ["greedy", lowest_id])
def test_episodes_draw_their_seats_and_an_illegal_action_is_a_loss(client: cardhall.Client, against: str) -> None:
    with GymEnv("birdhead", against, client) as env:
        seats = set()
        for episode in range(30):
            observation, info = env.reset(seed=1 if episode == 0 else None)
            seats.add(info["seat"])
            last, reward, is_over, _, info = env.step(env.action_masks().argmin())
            assert (reward, is_over, info["illegal_action"], info["place"]) == (-1, True, True, 4)
            assert np.array_equal(last, observation)
        assert seats == {0, 1, 2, 3}
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)

        env.reset()
        is_over = False
        while not is_over:
            _, reward, is_over, _, info = env.step(env.action_masks().argmax())
            assert not info["illegal_action"]
            assert is_over or reward == 0


def test_against_a_policy_a_batch_gives_the_games_that_the_caller_would_play_for_both(client: cardhall.Client) -> None:
    def games(env: BatchEnv) -> list[list[tuple[bytes, float]]]:
        """By row, what seat 1 sees at each of its decisions, and is given since the last."""
        steps, rewards, seen = env.reset(seed=2), np.zeros(4), [list[tuple[bytes, float]]() for _ in range(4)]
        while min(map(len, seen)) < 150:
            rewards += steps.rewards[:, 1]
            for row in np.flatnonzero(steps.seats == 1):
                seen[row].append((steps.observations[row].tobytes(), rewards[row]))
            steps = env.step(lowest_id(steps.observations, steps.masks))
        assert rewards.any()
        return [row[:150] for row in seen]

    assert games(BatchEnv("birdhead", 4, lowest_id, client, seat=1, seats=3)) == games(
        BatchEnv("birdhead", 4, None, client, seats=3)
    )
    with pytest.raises(ValueError, match="not in its mask"):
        BatchEnv("birdhead", 9, lambda _, masks: masks.argmin(axis=1), client, seat=None).reset(seed=1)


@pytest.mark.parametrize("against", [object(), ["greedy", lowest_id, "random"], "onnx:model=my.onnx"])
def test_an_opponent_of_another_kind_is_told_how_to_become_a_policy(client: cardhall.Client, against: str) -> None:
    with pytest.raises(TypeError, match="given as a policy"):
        GymEnv("birdhead", against, client)


def test_an_environment_on_a_server_says_that_it_cannot_be_copied(client: cardhall.Client) -> None:
    with pytest.raises(TypeError, match="on a server"):
        copy.deepcopy(GymEnv("algolike", server=client))


def test_the_environments_need_no_engine_and_no_learning_library(server: str) -> None:
    script = f"""
import sys
sys.modules["torch"] = sys.modules["stable_baselines3"] = sys.modules["cardhall_engine"] = None
import cardhall.env
cardhall.env.GymEnv("algolike", server="{server}").reset()
try:
    cardhall.env.VecEnv
except ModuleNotFoundError as error:
    print(error)
"""
    assert "cardhall[train]" in run(sys.executable, "-c", script)
