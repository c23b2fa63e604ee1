"""Real learners, from the `train` extra."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3 import DQN
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.vec_env import VecNormalize

import cardhall
from cardhall.env import GymEnv, VecEnv, export_onnx
from support import BINARY, run

torch.set_num_threads(1)


def assert_plays_as(file: Path, game: str, choose: Any) -> None:  # noqa: ANN401
    """The exported bot makes each choice that the policy makes in Python."""
    run(BINARY, "dataset", "--game", game, f"--bots=onnx:model={file},random", "--games=20", "--out", f"{file}.npz")
    with np.load(f"{file}.npz") as rows:
        own = rows["seats"] == 0
        # Two scores may differ by less than the rounding of a float.
        assert (choose(rows["observations"][own], rows["masks"][own]) == rows["actions"][own]).mean() > 0.99


def by_scores(module: Any) -> Any:  # noqa: ANN401
    return lambda rows, masks: np.where(masks, module(torch.tensor(rows).float()).detach(), -np.inf).argmax(axis=1)


def test_maskable_ppo_learns_and_its_export_makes_the_same_choices(tmp_path: Path) -> None:
    env = VecNormalize(VecEnv("algolike", size=128, against="random"), norm_reward=False)
    model = MaskablePPO("MlpPolicy", env, n_steps=32, batch_size=512, n_epochs=4, learning_rate=3e-3, seed=1)
    before = evaluate_policy(model, env, 500, warn=False)[0]
    model.learn(60_000)
    assert evaluate_policy(model, env, 500, warn=False)[0] > before + 0.3
    export_onnx(model, file := tmp_path / "ppo.onnx", "algolike")
    assert_plays_as(
        file,
        "algolike",
        lambda rows, masks: model.predict(env.normalize_obs(rows), action_masks=masks, deterministic=True)[0],
    )
    assert str(tmp_path.parent).encode() not in file.read_bytes()
    assert b"site-packages" not in file.read_bytes()
    report = json.loads(run(BINARY, "arena", "--game=algolike", f"--bots=onnx:model={file},random", "--json"))
    assert report["bots"][0]["low"] > 0.6


def test_the_vector_gives_the_last_observation_of_each_episode_and_takes_self_play() -> None:
    env = VecEnv("birdhead", size=8, against=lambda rows, masks: model.predict(rows, action_masks=masks)[0])
    model: Any = MaskablePPO("MlpPolicy", env, n_steps=16, batch_size=64, n_epochs=1)
    model.learn(128)
    before, actions = env.reset(), env.action_masks().argmax(axis=1)
    actions[3] = env.action_masks()[3].argmin()
    after, rewards, dones, infos = env.step(actions)
    assert (np.flatnonzero(dones).tolist(), rewards[3], infos[3]["illegal_action"]) == ([3], -1, True)
    assert np.array_equal(infos[3]["terminal_observation"], before[3])
    assert not np.array_equal(after[3], before[3])


def test_the_library_takes_the_single_environment_and_a_q_network_is_exported(tmp_path: Path) -> None:
    check_env(env := GymEnv("duel", against="greedy"))
    model = DQN("MlpPolicy", env, buffer_size=1000, learning_starts=10).learn(50)
    export_onnx(model, tmp_path / "dqn.onnx", "duel")
    assert_plays_as(tmp_path / "dqn.onnx", "duel", by_scores(model.q_net))


class Attentive(torch.nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self) -> None:
        super().__init__()
        self.embedding, self.norm = torch.nn.Embedding(256, 8), torch.nn.LayerNorm(8)
        self.attention = torch.nn.MultiheadAttention(8, 2, batch_first=True)
        self.head = torch.nn.Sequential(
            torch.nn.Flatten(), torch.nn.GELU(), torch.nn.Dropout(), torch.nn.Linear(44 * 8, 285)
        )

    def forward(self, features: Any) -> Any:  # noqa: ANN401
        tokens = self.embedding(features.long())
        return self.head(self.norm(tokens + self.attention(tokens, tokens, tokens)[0]))


def test_a_module_is_exported_checked_and_uploaded(tmp_path: Path) -> None:
    module, file = Attentive(), tmp_path / "own.onnx"
    with pytest.raises(ValueError, match="from 149 features to 108 scores"):
        export_onnx(module, file, "algolike")
    export_onnx(module, file, "birdhead")
    assert module.training
    assert_plays_as(file, "birdhead", by_scores(module.eval()))
    with cardhall.LocalServer(args=["--allow-uploads"]) as server, cardhall.Client(server.address, name="net") as bot:
        with pytest.raises(cardhall.Error, match='made for the game "birdhead"'):
            bot.upload(file, "duel")
        bot.upload(file, "birdhead")
        assert cardhall.play(lambda view: 0, "birdhead", "@net", server.address).HasField("result")
        bot.remove_model()
        assert all(profile.built_in for profile in bot.bots())
