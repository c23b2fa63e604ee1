"""Seeks rated games for a served bot that is idle. The games themselves arrive by the inbox."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from .._lobby import Seeker
from .._types import Seat
from .log import LOG
from .loop import Loop

PAUSE_AFTER_GAME = 1.0
"""Lets the game arrive, or go to another copy, before the bot counts as idle again."""
PAUSE_AFTER_REFUSAL = 10.0


class Seeks:
    def __init__(self, loop: Loop, make: Callable[[], list[Seeker]]) -> None:
        self._loop, self._make = loop, make
        self._seekers: list[Seeker] = []
        self._not_before = 0.0

    def keep_up(self) -> None:
        if not self._seekers and time.monotonic() >= self._not_before:
            self._seekers = self._make()
            for seeker in self._seekers:
                self._loop.start(seeker.run, partial(self._ended, seeker))

    def call_off(self) -> None:
        while self._seekers:
            self._seekers.pop().call_off()

    def _ended(self, seeker: Seeker, seek: "Future[Seat]") -> None:
        if seeker in self._seekers:
            self.call_off()
            if error := seek.exception():
                LOG.warning("could not seek a game, and will try again: %s", error)
            self._not_before = time.monotonic() + (PAUSE_AFTER_REFUSAL if error else PAUSE_AFTER_GAME)
