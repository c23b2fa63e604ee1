"""Measures cardhall.env beside OpenSpiel's Python steps, and whether it stays as fast and as small.

    python benches/env.py [--served] [--peer-python PYTHON] [--soak 3600]

It needs cardhall[env], Oh Hell's engine or else --served, and Linux for the memory figures. A step is one decision by
Python, picked evenly among the legal ones, with its observation and mask as NumPy arrays. Python plays every seat, as
it does in the peer. Only what is like the peer gets a ratio: Oh Hell, on one thread.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cardhall
import numpy as np
from cardhall.env import BatchEnv, PettingZooEnv

PEER = Path(__file__).parent / "peers/openspiel.py"
OH_HELL = "oh-hell"
OPTIONS = {OH_HELL: {"tricks": 10}}

Work = Callable[[], int]
"""Takes some steps, and gives how many."""


def batch(game: str, size: int, server: str | None, threads: int | None = None) -> Work:
    env = BatchEnv(game, size, server=server, options=OPTIONS.get(game), threads=threads)
    steps, rng = env.reset(seed=0), np.random.default_rng(0)

    def step() -> int:
        nonlocal steps
        steps = env.step(steps.random_actions(rng))
        return size

    return step


def pettingzoo(game: str, server: str | None) -> Work:
    env = PettingZooEnv(game, server, options=OPTIONS.get(game))

    def play() -> int:
        env.reset()
        decisions = 0
        for _ in env.agent_iter():
            observation, _, is_over, _, _ = env.last()
            assert observation is not None
            env.step(None if is_over else random.choice(np.flatnonzero(observation["action_mask"])))
            decisions += not is_over
        return decisions

    return play


def rate(work: Work, seconds: float) -> int:
    steps, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        steps += work()
    return round(steps / elapsed)


def peer_rate(python: str, seconds: float) -> int:
    figures = json.loads(subprocess.check_output([python, PEER, str(seconds)]))
    return int(figures["python_steps_with_observation_per_s"])


def resident_mb(pid: int | str) -> float:
    return round(int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024, 1)


def report(**figures: object) -> None:
    print(json.dumps(figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--served", action="store_true", help="step on a server instead: CARDHALL_BIN, with Oh Hell")
    parser.add_argument("--size", type=int, default=4096, help="games in the batch")
    parser.add_argument("--seconds", type=float, default=1, help="for each figure")
    parser.add_argument("--rounds", type=int, default=5, help="of ours and the peer in turn; medians are reported")
    parser.add_argument("--peer-python", default=sys.executable, help="a Python with open_spiel")
    parser.add_argument("--soak", type=float, metavar="SECONDS", help="instead, step BirdHead this long, in 10 parts")
    args = parser.parse_args()

    local = cardhall.LocalServer() if args.served else None
    server = local.address if local else None
    if args.soak:
        soaking = batch("birdhead", args.size, server)
        for _ in range(10):
            speed = rate(soaking, args.soak / 10)
            report(steps_per_s=speed, python_mb=resident_mb("self"), server_mb=local and resident_mb(local.process.pid))
        return
    like_the_peer = {
        "oh-hell pettingzoo": pettingzoo(OH_HELL, server),
        "oh-hell batch, one thread": batch(OH_HELL, args.size, server, threads=1),
    }
    games = (OH_HELL, "birdhead", "algolike", "duel")
    works = like_the_peer | {f"{game} batch": batch(game, args.size, server) for game in games}
    rounds = [
        (peer_rate(args.peer_python, args.seconds), {name: rate(work, args.seconds) for name, work in works.items()})
        for _ in range(args.rounds)
    ]
    report(work="openspiel oh_hell", steps_per_s=statistics.median(theirs for theirs, _ in rounds))
    for name in works:
        figures = {"steps_per_s": statistics.median(ours[name] for _, ours in rounds)}
        if name in like_the_peer:
            figures["ratio"] = round(statistics.median(ours[name] / theirs for theirs, ours in rounds), 1)
        report(work=name, **figures)


if __name__ == "__main__":
    main()
