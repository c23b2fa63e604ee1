"""Measures cardhall.env.BatchEnv beside OpenSpiel's Python steps, and whether it stays as fast and as small.

    CARDHALL_BIN=target/release/cardhall python benches/env.py [--peer-python PYTHON] [--soak 3600]

It needs cardhall[env], and Linux for the memory figures. A step is one decision by Python, picked evenly among the
legal ones, with its observation and mask as NumPy arrays; Python plays every seat, as it does in the peer.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import cardhall
import numpy as np
from cardhall.env import BatchEnv

PEER = Path(__file__).parent / "peers/openspiel.py"


class Runner:
    """Steps one batch, which goes on from one measurement to the next."""

    def __init__(self, game: str, size: int, server: str) -> None:
        self.env = BatchEnv(game, size, server=server)
        self.rng = np.random.default_rng(0)
        self.steps = self.env.reset(seed=0)
        self.total = 0

    def rate(self, seconds: float) -> int:
        before, start = self.total, time.perf_counter()
        while (elapsed := time.perf_counter() - start) < seconds:
            self.steps = self.env.step(self.steps.random_actions(self.rng))
            self.total += self.env.size
        return round((self.total - before) / elapsed)


def peer_rate(python: str, seconds: float) -> int:
    lines = subprocess.run([python, PEER, str(seconds)], check=True, stdout=subprocess.PIPE, text=True).stdout
    figures = next(figures for figures in map(json.loads, lines.splitlines()) if "oh_hell" in figures["game"])
    return int(figures["python_steps_with_observation_per_s"])


def resident_mb(pid: int | str) -> float:
    return round(int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024, 1)


def report(**figures: object) -> None:
    print(json.dumps(figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=int, default=4096, help="games in the batch")
    parser.add_argument("--seconds", type=float, default=3, help="for each figure")
    parser.add_argument("--rounds", type=int, default=3, help="of ours and the peer in turn; medians are reported")
    parser.add_argument("--peer-python", default=sys.executable, help="a Python with open_spiel")
    parser.add_argument("--soak", type=float, metavar="SECONDS", help="instead, step BirdHead this long, in 10 parts")
    args = parser.parse_args()

    with cardhall.LocalServer() as server:
        birdhead = Runner("birdhead", args.size, server.address)
        if args.soak:
            for _ in range(10):
                rate = birdhead.rate(args.soak / 10)
                memory = {"python_mb": resident_mb("self"), "server_mb": resident_mb(server.process.pid)}
                report(steps=birdhead.total, steps_per_s=rate, **memory)
            return
        rounds = [(birdhead.rate(args.seconds), peer_rate(args.peer_python, args.seconds)) for _ in range(args.rounds)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        report(game="birdhead", steps_per_s=ours, openspiel_oh_hell_steps_per_s=theirs, ratio=round(ours / theirs, 1))
        for game in ("algolike", "duel"):
            report(game=game, steps_per_s=Runner(game, args.size, server.address).rate(args.seconds))


if __name__ == "__main__":
    main()
