"""Answers the challenges to a served bot, each in a thread of its own."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from .._connection import Connection, outlast
from .._describe import plain
from .._errors import Error, is_transient
from ..v1.challenge_service_pb2 import AcceptChallengeRequest, Challenge, DeclineChallengeRequest
from ..v1.deck_pb2 import DeckChoice
from .log import LOG
from .loop import Loop
from .terms import SignedIn

Accept = Callable[[Challenge], bool | str]
"""True takes the challenge and False declines it. A string declines it, and is shown as the reason."""

LONGEST_REASON = 300
FAULT = "the bot has a fault, and cannot take this challenge"
TOO_LATE = ("CHALLENGE_OVER", "NO_SUCH_CHALLENGE")


class Answers:
    def __init__(self, connection: Connection, loop: Loop, player: SignedIn, accept: Accept | None) -> None:
        self._connection, self._loop, self._player, self._accept = connection, loop, player, accept
        self.under_way: set[str] = set()

    def start(self, challenge: Challenge) -> None:
        def done(answer: "Future[None]") -> None:
            self.under_way.remove(challenge.id)
            if error := answer.exception():
                LOG.error("could not answer challenge %s: %s", challenge.id, error)

        if challenge.id not in self.under_way:
            self.under_way.add(challenge.id)
            self._loop.start(partial(self._answer, challenge), done)

    def _answer(self, challenge: Challenge) -> None:
        call, key = self._connection.call, self._player.key
        if (reason := self._reason_against(challenge)) is None:
            deck = self._player.deck_for(challenge.kind)
            yes = AcceptChallengeRequest(challenge_id=challenge.id, deck=deck and DeckChoice(list=deck))
            try:
                return self._send(lambda: call(lambda stubs: stubs.challenges.AcceptChallenge, yes, key))
            except Error as error:
                if self._loop.closed.is_set():
                    return
                LOG.error("declining challenge %s, since the server refused to start it: %s", challenge.id, error)
                reason = FAULT
        no = DeclineChallengeRequest(challenge_id=challenge.id, reason=reason)
        self._send(lambda: call(lambda stubs: stubs.challenges.DeclineChallenge, no, key))

    def _reason_against(self, challenge: Challenge) -> str | None:
        try:
            verdict = self._accept(challenge) if self._accept else True
            if verdict is None:
                raise TypeError("accept returns True, False or a reason to decline, not None")
            if isinstance(verdict, str):
                return plain(" ".join(verdict.split()))[:LONGEST_REASON]
            return None if verdict else ""
        except BaseException:
            if not self._loop.closed.is_set():
                LOG.exception("declining challenge %s, since the accept function failed", challenge.id)
            return FAULT

    def _send(self, answer: Callable[[], object]) -> None:
        try:
            outlast(answer, self._loop.closed, is_transient)
        except Error as error:
            if error.reason not in TOO_LATE:
                raise
