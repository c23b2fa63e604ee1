"""Challenging players by name, in such a way that a caller who gives up leaves nobody waiting."""

import math
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import wait
from contextlib import suppress
from functools import partial

import grpc

from ._connection import LATER_PATIENCE, Connection
from ._errors import Error
from ._lobby import resign
from ._owner import Owner
from ._threads import in_own_thread
from ._types import Seat
from .v1 import challenge_service_pb2 as pb

CLEANING_PATIENCE = 5.0
"""How long one who gives up keeps trying to tell the server."""
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 1.0
AWAY = ("OFFLINE", "NOT_ACCEPTED")
"""What a bot's restart looks like: it takes no new games, and then it is gone."""


def names_a_player(opponent: str) -> bool:
    return opponent.startswith("@")


class Challenger:
    """One challenge or rematch, which another thread can call off."""

    def __init__(
        self, connection: Connection, key: str, request: pb.CreateChallengeRequest | pb.RematchRequest
    ) -> None:
        self._connection, self._key, self._request = connection, key, request
        self._owner = Owner()
        self._sending = threading.Lock()
        self._called_off = threading.Event()
        self._challenge: pb.Challenge | None = None
        self._token = request.token if isinstance(request, pb.RematchRequest) else ""

    def run(self) -> Seat:
        """Waits for the game. The calls are made in another thread, so that Ctrl-C loses no answer."""
        try:
            return in_own_thread(self._wait, self._called_off).result()
        except BaseException:
            self.call_off()
            raise

    def call_off(self) -> None:
        """Withdraws the challenge, or resigns its game if that has started."""
        if self._owner.can_close and not self._called_off.is_set():
            self._called_off.set()
            clean_up([self._take_back])

    def _wait(self) -> Seat:
        with self._sending:
            if self._called_off.is_set():
                raise called_off()
            self._challenge = challenge = self._send()
        while challenge.status == pb.CHALLENGE_STATUS_OPEN:
            self._challenge = challenge = self._get(challenge.id, wait=True)
        if challenge.status != pb.CHALLENGE_STATUS_STARTED:
            raise Error(grpc.StatusCode.FAILED_PRECONDITION, "DECLINED", why_no_game(challenge))
        return Seat(challenge.game_id, challenge.access[0].token)

    def _send(self) -> pb.Challenge:
        call, request = self._connection.call, self._request
        if isinstance(request, pb.RematchRequest):
            return call(lambda stubs: stubs.challenges.Rematch, request, self._key).challenge
        created = call(lambda stubs: stubs.challenges.CreateChallenge, request, self._key)
        self._token = created.token
        return created.challenge

    def _get(self, challenge_id: str, *, wait: bool) -> pb.Challenge:
        request = pb.GetChallengeRequest(challenge_id=challenge_id, token=self._token, wait=wait)
        return self._connection.call(lambda stubs: stubs.challenges.GetChallenge, request, self._key).challenge

    def _take_back(self) -> None:
        with self._sending:
            challenge = self._challenge
        if challenge is None:
            return
        if challenge.status == pb.CHALLENGE_STATUS_OPEN:
            with suppress(Error):
                self._end(challenge)
            challenge = self._get(challenge.id, wait=False)
        for access in challenge.access:
            resign(self._connection, Seat(challenge.game_id, access.token))

    def _end(self, challenge: pb.Challenge) -> None:
        call = self._connection.call
        if any(seat.own and seat.challenger for seat in challenge.seats):
            withdrawal = pb.WithdrawChallengeRequest(challenge_id=challenge.id, token=self._token)
            call(lambda stubs: stubs.challenges.WithdrawChallenge, withdrawal, self._key)
        else:
            # A rematch for which another seat asked first.
            refusal = pb.DeclineChallengeRequest(challenge_id=challenge.id, token=self._token)
            call(lambda stubs: stubs.challenges.DeclineChallenge, refusal, self._key)


def called_off() -> Error:
    return Error(grpc.StatusCode.CANCELLED, "CALLED_OFF", "the challenge was called off")


def why_no_game(challenge: pb.Challenge) -> str:
    if challenge.status == pb.CHALLENGE_STATUS_WITHDRAWN:
        return "the challenge was withdrawn"
    declined = challenge.status == pb.CHALLENGE_STATUS_DECLINED
    seats = [seat for seat in challenge.seats if (seat.declined if declined else not seat.accepted)]
    who = " and ".join(dict.fromkeys(seat.name or "a guest" for seat in seats))
    if not declined:
        return f"{who} did not answer the challenge in time"
    return f"{who} declined the challenge" + (f": {challenge.decline_reason}" if challenge.decline_reason else "")


def clean_up(jobs: Iterable[Callable[[], object]]) -> None:
    """A failure is not reported, since the caller is already leaving for another reason."""
    given_up = threading.Event()
    try:
        wait([in_own_thread(job, given_up) for job in jobs], CLEANING_PATIENCE)
    finally:
        given_up.set()


class Series:
    """The challenges of one call of `play` or `play_many`, one after another, and their games that are not over."""

    def __init__(self, connection: Connection, waits_for_places: bool) -> None:
        self._connection, self._waits_for_places = connection, waits_for_places
        self._owner = Owner()
        self._changed = threading.Condition()
        self._unfinished: dict[str, Seat] = {}
        self._asking: Challenger | None = None
        self._has_met = self._is_left = False
        self._finished = 0

    def next_seat(self, make: Callable[[], Challenger]) -> Seat:
        patience = self._connection.patience
        patience = LATER_PATIENCE if patience is None else patience
        pause, give_up_at = FIRST_PAUSE, math.inf
        while True:
            finished = self._finished
            try:
                return self._ask(make())
            except Error as error:
                if error.reason == "NO_PLACE" and self._waits_for_places:
                    self._has_met, give_up_at = True, math.inf
                elif error.reason in AWAY and self._has_met and time.monotonic() < give_up_at:
                    give_up_at = min(give_up_at, time.monotonic() + patience)
                else:
                    if error.reason == "DECLINED":
                        self._wait_for_games()
                    raise
            with self._changed:
                if finished == self._finished and not self._is_left:
                    self._changed.wait(pause)
            pause = min(pause * 2, LONGEST_PAUSE)

    def finish(self, game_id: str) -> None:
        with self._changed:
            self._unfinished.pop(game_id, None)
            self._finished += 1
            self._changed.notify()

    def leave(self) -> None:
        """Withdraws the open challenge, and resigns the games that are not over."""
        if not self._owner.can_close:
            return
        with self._changed:
            self._is_left = True
            self._changed.notify()
            jobs: list[Callable[[], object]] = [self._asking.call_off] if self._asking else []
            jobs += [partial(resign, self._connection, seat) for seat in self._unfinished.values()]
            self._asking, self._unfinished = None, {}
        clean_up(jobs)

    def _wait_for_games(self) -> None:
        """A refusal of the next game is no reason to lose those in play."""
        with self._changed:
            self._changed.wait_for(lambda: not self._unfinished)

    def _ask(self, challenger: Challenger) -> Seat:
        with self._changed:
            if self._is_left:
                raise called_off()
            self._asking = challenger
        seat = challenger.run()
        with self._changed:
            self._asking, self._has_met = None, True
            self._unfinished[seat.game_id] = seat
        return seat
