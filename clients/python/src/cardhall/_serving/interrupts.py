"""The first Ctrl-C, for all the bots that a program serves from its main thread."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class FirstInterrupt:
    """Catches one SIGINT. The next goes to the handler that was there before."""

    def __init__(self) -> None:
        self.has_come = False
        self.users = 0
        self._previous = signal.getsignal(signal.SIGINT)

    def __call__(self, *_: object) -> None:
        self.has_come = True
        self.remove()

    def remove(self) -> None:
        handler: object = signal.getsignal(signal.SIGINT)
        if handler is self:
            signal.signal(signal.SIGINT, self._previous)


@contextmanager
def first_interrupt() -> Iterator[FirstInterrupt | None]:
    """None off the main thread, and in a program that Ctrl-C does not reach."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield None
        return
    interrupt = handler if isinstance(handler, FirstInterrupt) else FirstInterrupt()
    interrupt.users += 1
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield interrupt
    finally:
        interrupt.users -= 1
        if not interrupt.users:
            interrupt.remove()
