import numpy as np
import pytest
from pettingzoo.test.api_test import api_test
from pettingzoo.test.seed_test import seed_test

import cardhall
from cardhall.env import BatchEnv, PettingZooEnv, policy_bot
from support import SEATS, Mortal


# PettingZoo advises against any dict observation but those of its own games, which it knows by name.
@pytest.mark.filterwarnings("ignore:Observation (space for each agent probably|is not (a )?NumPy)")
@pytest.mark.parametrize("game", SEATS)
def test_pettingzoos_own_tests_pass(client: cardhall.Client, game: str) -> None:
    api_test(PettingZooEnv(game, client, render_mode="ansi"), num_cycles=300)  # type: ignore[no-untyped-call]
    seed_test(lambda: PettingZooEnv(game, client), num_cycles=100)  # type: ignore[no-untyped-call]


def test_each_agent_is_told_its_reward_at_the_end(client: cardhall.Client) -> None:
    env, told = PettingZooEnv("algolike", client), {}
    env.reset(seed=3)
    for agent in env.agent_iter():
        observation, reward, over, _, info = env.last()
        if over:
            told[info["place"]] = reward
        assert observation is not None
        env.step(None if over else env.action_space(agent).sample(observation["action_mask"]))
    assert told == {1: 1, 2: -1}


@pytest.mark.parametrize("game", SEATS)
def test_a_batch_repeats_from_its_seed_and_deals_again_where_a_game_ends(client: cardhall.Client, game: str) -> None:
    with BatchEnv(game, 16, server=client) as env, BatchEnv(game, 16, server=client) as twin:
        rng, steps, ended = np.random.default_rng(0), env.reset(seed=7), 0
        assert not np.array_equal(twin.reset(seed=8).observations, steps.observations)
        twin.reset(seed=7)
        while ended < 40:
            actions = steps.random_actions(rng)
            steps = env.step(actions)
            assert np.array_equal(steps.observations, twin.step(actions).observations)
            assert steps.masks.any(axis=1).all()
            assert not steps.rewards[~steps.done].any()
            assert np.array_equal(steps.rewards.argmax(axis=1), steps.places.argmin(axis=1))
            ended += int(steps.done.sum())


def test_random_actions_are_even_over_the_mask(client: cardhall.Client) -> None:
    with BatchEnv("birdhead", 3, server=client) as env:
        steps, rng = env.reset(seed=1), np.random.default_rng(0)
    drawn = np.array([steps.random_actions(rng) for _ in range(3000)])
    for mask, actions in zip(steps.masks, drawn.T, strict=True):
        assert np.bincount(actions, minlength=mask.size) / 3000 == pytest.approx(mask / mask.sum(), abs=0.03)


def test_an_illegal_action_leaves_the_batch_usable(client: cardhall.Client) -> None:
    with BatchEnv("birdhead", 4, against="greedy", server=client, seat=2) as env:
        steps = env.reset(seed=1)
        with pytest.raises(cardhall.Error, match="not legal in game 0"):
            env.step(steps.masks.argmin(axis=1))
        with pytest.raises(ValueError, match="give 4 whole numbers"):
            env.step([0.5] * 4)
        assert env.step(steps.masks.argmax(axis=1)).seats.tolist() == [2] * 4


def test_a_restart_loses_the_games_and_reset_deals_anew(mortal: Mortal) -> None:
    with BatchEnv("algolike", 4, server=mortal.address) as env:
        steps = env.reset(seed=1)
        mortal.restart()
        with pytest.raises(cardhall.Error, match="SIMULATION_LOST"):
            env.step(steps.masks.argmax(axis=1))
        assert np.array_equal(env.reset(seed=1).observations, steps.observations)


def test_a_policy_makes_at_a_hosted_game_the_choice_that_its_action_id_names(client: cardhall.Client) -> None:
    lowest_id = policy_bot(lambda observations, masks: masks.argmax(axis=1), client)

    def bot(view: cardhall.View) -> cardhall.Choice:
        index = lowest_id(view)
        if not view.birdhead.to_match:
            assert list(view.decision.legal_actions[int(index)].birdhead.cards) == view.birdhead.hand[:1]  # type: ignore[arg-type]
        return index

    cardhall.play(bot, "birdhead", server=client, seed=1)
