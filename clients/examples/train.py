"""Trains a BirdHead policy by REINFORCE with NumPy alone, then seats it. Usage: python train.py [ROUNDS]"""

import os
import sys

# The matrices are small, and more threads would only take the server's core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import cardhall
import numpy as np
from cardhall.env import BatchEnv, policy_bot
from numpy.typing import NDArray

Floats = NDArray[np.float32]
ROUNDS, GAMES, HIDDEN, RATE = int(sys.argv[1]) if sys.argv[1:] else 100, 512, 64, 0.005

rng = np.random.default_rng(0)
client = cardhall.Client()
env = BatchEnv("birdhead", GAMES, against="random", server=client)
shapes = [(env.feature_count + 1, HIDDEN), (HIDDEN, env.action_count)]
weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
means, squares = [np.zeros_like(w) for w in weights], [np.zeros_like(w) for w in weights]


def forward(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
    """The network's input, its hidden layer, and the chance that it gives each action."""
    inputs = np.pad(np.sqrt(observations, dtype=np.float32) - 1, [(0, 0), (0, 1)], constant_values=1)
    hidden = np.tanh(inputs @ weights[0])
    odds = np.exp((hidden @ weights[1]).clip(-30, 30)) * masks
    return inputs, hidden, odds / odds.sum(axis=1, keepdims=True)


for number in range(1, ROUNDS + 1):
    # Play the batch until each row has finished one game, and remember every decision.
    steps, playing, rewards, history = env.reset(number), np.arange(GAMES), np.zeros(GAMES, np.float32), []
    while playing.size:
        inputs, hidden, chances = forward(steps.observations[playing], steps.masks[playing])
        totals, actions = chances.cumsum(axis=1), steps.masks.argmax(axis=1)
        actions[playing] = (totals > rng.random((playing.size, 1)) * totals[:, -1:]).argmax(axis=1)
        chances[np.arange(playing.size), actions[playing]] -= 1
        history.append((playing, inputs, hidden, chances))
        steps = env.step(actions)
        rewards[playing] = steps.rewards[playing, 0]
        playing = playing[~steps.done[playing]]

    # Make the actions of the better games more likely, with one step of Adam.
    rows, inputs, hidden, errors = map(np.concatenate, zip(*history, strict=True))
    errors *= (rewards - rewards.mean())[rows, None]
    gradients = [inputs.T @ (errors @ weights[1].T * (1 - hidden**2)), hidden.T @ errors]
    for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
        mean += (gradient - mean) / min(number, 10)
        square += (gradient**2 - square) / min(number, 100)
        weight -= RATE * mean / (np.sqrt(square) + 1e-8)
    if number % 10 == 0:
        print(f"round {number}: mean reward {rewards.mean():+.2f}", flush=True)

bot = policy_bot(lambda observations, masks: forward(observations, masks)[2].argmax(axis=1), client)
results = cardhall.play_many(bot, game="birdhead", against="random", server=client, games=60, seed=0)
print(f"first in {sum(view.result.places[view.seat] == 1 for view in results)} of 60 hosted games")
