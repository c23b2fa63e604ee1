"""Keeps a bot's inbox open through broken connections."""

import threading
import time
from collections.abc import Callable
from functools import partial

import grpc

from .._connection import Attempts, Connection, Stubs, bearer, outlast
from .._errors import Error, can_pass, from_rpc
from .._owner import Owner
from ..v1.challenge_service_pb2 import OpenInboxRequest, OpenInboxResponse
from .log import LOG
from .loop import Loop

LONGEST_SILENCE = 35.0
"""The server sends a heartbeat every 10 seconds."""


class Reader:
    """One thread's streams, each opened when the last has broken."""

    def __init__(self) -> None:
        self.closed = threading.Event()
        self._lock = threading.Lock()
        self._hang_up: Callable[[], object] = lambda: None

    def hold(self, hang_up: Callable[[], object]) -> None:
        with self._lock:
            self._hang_up = hang_up
            if self.closed.is_set():
                hang_up()

    def close(self) -> None:
        with self._lock:
            self.closed.set()
            self._hang_up()


class Inbox:
    """`receive` is called in the loop, with each item, and with None before the items of each opening."""

    def __init__(
        self, connection: Connection, key: str, loop: Loop, receive: Callable[[OpenInboxResponse | None], None]
    ) -> None:
        self._connection, self._key, self._loop, self._receive = connection, key, loop, receive
        self._owner = Owner()
        self._readers: list[Reader] = []
        """The last is the one that counts."""
        self._request = OpenInboxRequest()
        self._heard_at = 0.0
        self.is_ready = False
        """All that was open has been received."""
        self.is_broken = False

    def open(self, request: OpenInboxRequest) -> None:
        """An earlier stream stays until the new one answers, or the server would hand its games to other copies."""
        self._request, self._heard_at, self.is_ready = request, time.monotonic(), False
        if self._readers:
            self._readers[-1].closed.set()
        self._readers.append(reader := Reader())
        attempts = Attempts(self._connection, reader.closed)
        listen = partial(self._listen, reader, request, attempts)
        self._loop.start(
            lambda: outlast(lambda: attempts.run(listen), reader.closed),
            lambda done: reader.closed.is_set() or done.result(),
        )

    def check_silence(self) -> None:
        if time.monotonic() - self._heard_at > LONGEST_SILENCE:
            self._broke(self._readers[-1], "the server has gone silent")
            self.close()
            self._readers.clear()
            self.open(self._request)

    def close(self) -> None:
        self._close(self._readers)

    def _close(self, readers: list[Reader]) -> None:
        for reader in readers if self._owner.can_close else ():
            reader.close()

    def _listen(self, reader: Reader, request: OpenInboxRequest, attempts: Attempts, stubs: Stubs) -> None:
        if reader.closed.is_set():
            return
        call = stubs.challenges.OpenInbox(request, metadata=bearer(self._key))
        reader.hold(call.cancel)
        error = Error(grpc.StatusCode.UNAVAILABLE, "", "the server ended the stream")
        try:
            for number, response in enumerate(call):
                attempts.progress()
                self._loop.post(partial(self._heard, reader, response, number == 0))
        except grpc.RpcError as failure:
            error = from_rpc(failure)
        if can_pass(error) and not self._connection.closed.is_set():
            self._loop.post(partial(self._broke, reader, str(error)))
        raise error

    def _heard(self, reader: Reader, response: OpenInboxResponse, is_first: bool) -> None:
        if reader.closed.is_set():
            return
        self._heard_at, self.is_broken = time.monotonic(), False
        if is_first:
            self._close(self._readers[:-1])
            del self._readers[:-1]
            self._receive(None)
        self.is_ready |= response.ready
        self._receive(response)

    def _broke(self, reader: Reader, why: str) -> None:
        if reader.closed.is_set():
            return
        if not self.is_broken:
            LOG.warning("the bot is offline, and will keep trying: %s", why)
        self._heard_at, self.is_ready, self.is_broken = time.monotonic(), False, True
