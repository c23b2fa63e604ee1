"""Bots and servers for the tests, which all run the real binary."""

import asyncio
import os
import random
import sqlite3
import subprocess
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, cast

import cardhall
from cardhall import aio

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "clients/examples"
BINARY = str(Path(os.environ.get("CARDHALL_BIN", ROOT / "target/debug/cardhall")).resolve())
OH_HELL_BINARY = str(Path(os.environ.get("OH_HELL_BIN", ROOT / "target/debug/oh-hell")).resolve())
SEATS = {"duel": 2, "algolike": 2, "birdhead": 4}


def random_bot(view: cardhall.View) -> cardhall.Action:
    return random.choice(view.decision.legal_actions)


def first_bot(view: cardhall.View) -> int:
    return 0


def run(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, cwd=cwd, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


Connect = Callable[..., cardhall.Client]


class Awaited:
    """Lets a blocking test drive an asyncio client, or its decks."""

    def __init__(self, inner: aio.Client | aio.Decks) -> None:
        self.inner = inner

    def __enter__(self) -> "Awaited":
        return self

    def __exit__(self, *_: object) -> None:
        cast(aio.Client, self.inner).close()

    def __getattr__(self, name: str) -> object:
        found = getattr(self.inner, name)
        return Awaited(found) if name == "decks" else lambda *args, **kwargs: asyncio.run(found(*args, **kwargs))


def awaited(*args: Any, **kwargs: Any) -> cardhall.Client:  # noqa: ANN401
    return cast(cardhall.Client, Awaited(aio.Client(*args, **kwargs)))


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

    def start(self, binary: str = BINARY) -> None:
        self.server = cardhall.LocalServer(self.db, listen=self.address, binary=binary, args=self.args)

    def restart(self) -> None:
        self.kill()
        self.start()

    def back_up(self) -> None:
        with closing(sqlite3.connect(self.db)) as live, closing(sqlite3.connect(self.db.with_suffix(".old"))) as copy:
            live.backup(copy)

    def restore(self) -> None:
        """Kills the server, and takes its database back to the time of `back_up`."""
        self.kill()
        for log in ("-wal", "-shm"):
            Path(f"{self.db}{log}").unlink(missing_ok=True)
        self.db.with_suffix(".old").replace(self.db)
