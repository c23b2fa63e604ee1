"""Bots and servers for the tests, which all run the real binary."""

import os
import random
import subprocess
from collections.abc import Sequence
from pathlib import Path

import cardhall

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "clients/examples"
BINARY = str(Path(os.environ.get("CARDHALL_BIN", ROOT / "target/debug/cardhall")).resolve())
SEATS = {"duel": 2, "algolike": 2, "birdhead": 4}


def random_bot(view: cardhall.View) -> cardhall.Action:
    return random.choice(view.decision.legal_actions)


def first_bot(view: cardhall.View) -> int:
    return 0


def run(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, cwd=cwd, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Mortal:
    """A server that can be killed, and started again on the same database and port."""

    def __init__(self, db: Path, args: Sequence[str] = ()) -> None:
        self.db, self.args = db, args
        self.server = cardhall.LocalServer(db, binary=BINARY, args=args)
        self.address = self.server.address
        self.kills = 0

    def kill(self) -> None:
        self.server.process.kill()
        self.server.close()
        self.kills += 1

    def start(self) -> None:
        self.server = cardhall.LocalServer(self.db, listen=self.address, binary=BINARY, args=self.args)

    def restart(self) -> None:
        self.kill()
        self.start()
