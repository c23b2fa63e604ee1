"""Work that waits for long. It gets a thread of its own, which does not keep the program from exiting."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from ._connection import CANCELLED

R = TypeVar("R")


def in_own_thread(work: Callable[[], R], cancelled: threading.Event | None = None) -> "Future[R]":
    """Once `cancelled` is set, the work's calls are not retried."""
    future: Future[R] = Future()

    def run() -> None:
        CANCELLED.set(cancelled)
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, name="cardhall", daemon=True).start()
    return future
