"""The thread that owns a served bot's state. Whatever may wait runs in another, and reports here."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from .._threads import in_own_thread

R = TypeVar("R")


class Loop:
    def __init__(self) -> None:
        self.closed = threading.Event()
        self._steps: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def post(self, step: Callable[[], object]) -> None:
        """From any thread. An exception in `step` ends the serving."""
        self._steps.put(step)

    def start(self, work: Callable[[], R], then: "Callable[[Future[R]], object]" = Future.result) -> None:
        """Does `work` in a thread of its own, and `then` in the loop's."""
        in_own_thread(work, self.closed).add_done_callback(lambda done: self.post(lambda: then(done)))

    def step(self, timeout: float) -> None:
        step: Callable[[], object] | None = None
        with suppress(Empty):
            step = self._steps.get(timeout=timeout)
        if step:
            step()
