"""Bots that stay online for the tests: in a thread, or as programs of their own."""

import signal
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import cardhall
from cardhall._threads import in_own_thread
from cardhall.v1.game_pb2 import END_REASON_RULES
from support import Connect, first_bot

R = TypeVar("R")
PATIENCE = 60


def new_name() -> str:
    return f"bot {uuid.uuid4().hex[:8]}"


def until(look: Callable[[], R | None]) -> R:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)
    return found


def is_listed(server: str, name: str) -> bool:
    with cardhall.Client(server) as client:
        return name in [bot.name for bot in client.bots()]


def played_out(*ends: cardhall.View) -> bool:
    """Nobody resigned or ran out of time."""
    return all(end.result.reason == END_REASON_RULES and not any(seat.left for seat in end.seats) for end in ends)


class Served:
    def __init__(
        self,
        server: str,
        bot: Callable[[cardhall.View], Any] = first_bot,
        *,
        name: str | None = None,
        connect: Connect = cardhall.Client,
        **options: Any,  # noqa: ANN401
    ) -> None:
        self.server, self.name = server, name or new_name()
        self.at = f"@{self.name}"
        self.client, self.stop = connect(server, name=self.name), threading.Event()
        self.call = in_own_thread(lambda: self.client.serve(bot, stop=self.stop, **options))

    def online(self) -> "Served":
        until(lambda: self.call.result() if self.call.done() else is_listed(self.server, self.name))
        return self

    def close(self) -> None:
        self.client.__exit__()
        self.call.exception(PATIENCE)


class Program:
    """Its standard output and error are collected in `lines`."""

    def __init__(self, *command: str, cwd: Path | None = None) -> None:
        # A test run in the background of a shell ignores SIGINT, and would hand that on.
        hear_ctrl_c = "import os, signal, sys; signal.signal(2, signal.SIG_DFL); os.execvp(sys.argv[1], sys.argv[1:])"
        self.process = subprocess.Popen(
            [sys.executable, "-c", hear_ctrl_c, *command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            cwd=cwd,
        )
        self.lines: list[str] = []
        self._reading = in_own_thread(self._read)

    def _read(self) -> None:
        for line in self.process.stdout or ():
            self.lines.append(line.rstrip())

    def says(self, words: str, times: int = 1) -> str:
        """Waits for that many lines with these words, and gives the last."""

        def look() -> list[str]:
            has_ended = self._reading.done()
            found = [line for line in self.lines if words in line][times - 1 :]
            assert found or not has_ended, self.lines
            return found

        return until(look)[0]

    def ctrl_c(self) -> None:
        self.process.send_signal(signal.SIGINT)

    def status(self) -> int:
        self._reading.result(PATIENCE)
        return self.process.wait(PATIENCE)

    def close(self) -> None:
        self.process.kill()
        self.status()
        self.process.__exit__(None, None, None)


Serve = Callable[..., Served]
Launch = Callable[..., Program]
