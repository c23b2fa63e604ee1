"""Measures Cardhall and its peers in turn, and prints the ratios. README.md in this folder says how to run it."""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
RELEASE = HERE.parents[1] / "target/release"

# The JSON line of each run in one round, by the run's name.
Round = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Comparison:
    work: str
    ours: str
    theirs: str
    figure: str


@dataclass(frozen=True)
class Result:
    work: str
    figure: str
    ours: float
    theirs: float
    ratio: float
    lowest_ratio: float
    highest_ratio: float


COMPARISONS = [
    Comparison("Algolike served, unary", "unary", "boardgame.io", "actions_per_s"),
    Comparison("Algolike served over Play", "stream", "boardgame.io", "actions_per_s"),
    Comparison("Unary, with actions listed", "unary, listed", "boardgame.io", "actions_per_s"),
    Comparison("Latency of the unary run", "unary", "boardgame.io", "p99_ms"),
    Comparison("Server memory in that run", "unary", "boardgame.io", "server_rss_mb"),
    Comparison("Oh Hell, random games", "oh-hell", "oh_hell", "random_decisions_per_s"),
    Comparison("Oh Hell, search", "oh-hell", "oh_hell", "ismcts_simulations_per_s"),
]


def run(*command: object) -> list[dict[str, Any]]:
    words = [str(word) for word in command]
    print(" ".join(words), file=sys.stderr)
    done = subprocess.run(words, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"that command failed with status {done.returncode}; {HERE / 'README.md'} says what it needs")
    return [json.loads(line) for line in done.stdout.splitlines()]


def measure_servers(cardhall: str, seconds: float, in_flight: int) -> Round:
    def ours(mode: str, *flags: str) -> dict[str, Any]:
        load = ["--in-flight", in_flight, "--connections", in_flight, "--seconds", f"{seconds:g}"]
        return run(cardhall, "bench", "serve", "--game", "algolike", "--mode", mode, *load, *flags, "--json")[0]

    return {
        "unary": ours("unary"),
        "boardgame.io": run("node", HERE / "boardgameio.js", in_flight, seconds, "memory")[0],
        "stream": ours("stream"),
        "unary, listed": ours("unary", "--list-actions"),
    }


def measure_engines(oh_hell: str, seconds: float) -> Round:
    ours = run(oh_hell, "bench", "engine", "--game", "oh-hell", "--option", "tricks=10", "--seconds", seconds, "--json")
    theirs = run(sys.executable, HERE / "openspiel.py", seconds)
    return {line["game"].partition("(")[0]: line for line in ours + theirs}


def summarise(comparison: Comparison, rounds: list[Round]) -> Result:
    """Medians. Each ratio is taken within one round, as the machine's speed drifts between rounds."""
    ours = [runs[comparison.ours][comparison.figure] for runs in rounds]
    theirs = [runs[comparison.theirs][comparison.figure] for runs in rounds]
    ratios = [our / their for our, their in zip(ours, theirs, strict=True)]
    medians = statistics.median(ours), statistics.median(theirs), statistics.median(ratios)
    return Result(comparison.work, comparison.figure, *medians, min(ratios), max(ratios))


def table(results: list[Result]) -> str:
    def number(value: float) -> str:
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    lines = [f"{'work':32}{'figure':26}{'ours':>12}{'theirs':>12}{'ratio':>8}  range"]
    lines += [
        f"{result.work:32}{result.figure:26}{number(result.ours):>12}{number(result.theirs):>12}"
        f"{number(result.ratio):>8}  {number(result.lowest_ratio)} to {number(result.highest_ratio)}"
        for result in results
    ]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cardhall", default=str(RELEASE / "cardhall"), help="the binary that serves")
    parser.add_argument("--oh-hell", default=str(RELEASE / "oh-hell"), help="the binary that has Oh Hell")
    parser.add_argument("--rounds", type=int, default=3, help="how often to run each side (default: 3)")
    parser.add_argument("--seconds", type=float, default=5, help="how long to measure each figure (default: 5)")
    parser.add_argument("--in-flight", type=int, default=64, help="games at once on a server (default: 64)")
    parser.add_argument("--only", choices=["engine", "serve"], help="leave the other half out")
    parser.add_argument("--json", action="store_true", help="print one JSON line for each comparison")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds is at least 1")
    serving = [] if args.only == "engine" else [args.cardhall, "node"]
    for program in serving + ([] if args.only == "serve" else [args.oh_hell]):
        if shutil.which(program) is None:
            parser.error(f"cannot find {program}; {HERE / 'README.md'} says what is needed")

    rounds: list[Round] = [{} for _ in range(args.rounds)]
    for runs in rounds:
        if args.only != "engine":
            runs.update(measure_servers(args.cardhall, args.seconds, args.in_flight))
        if args.only != "serve":
            runs.update(measure_engines(args.oh_hell, args.seconds))
    results = [summarise(comparison, rounds) for comparison in COMPARISONS if comparison.ours in rounds[0]]
    print("\n".join(json.dumps(asdict(result)) for result in results) if args.json else table(results))


if __name__ == "__main__":
    main()
