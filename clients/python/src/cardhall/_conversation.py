"""A simulation stream, on which each request gets one response."""

import weakref
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from typing import Generic, TypeVar

import grpc

from ._connection import Attempts, Connection, Stubs
from ._errors import Error, from_rpc, is_transient
from ._owner import Owner

Q = TypeVar("Q")
A = TypeVar("A")

LOST = "SIMULATION_LOST"


class Conversation(Generic[Q, A]):
    """Opens on the first request. If the stream breaks, what it held is gone and the next request opens another."""

    def __init__(
        self, connection: Connection, method: "Callable[[Stubs], grpc.StreamStreamMultiCallable[Q, A]]"
    ) -> None:
        self._connection, self._method = connection, method
        self._requests: SimpleQueue[Q | None] = SimpleQueue()
        self._responses: Iterator[A] | None = None
        self._hang_up: Callable[[], object] = lambda: None
        self._owner = Owner()

    @property
    def is_open(self) -> bool:
        return self._responses is not None

    def close(self) -> None:
        self._responses = None
        self._hang_up()

    def ask(self, request: Q) -> A:
        if self._responses is None:
            return Attempts(self._connection).run(lambda stubs: self._exchange(self._open(stubs), request))
        self._owner.check("this environment or simulator")
        try:
            return self._exchange(self._responses, request)
        except Error as error:
            if not is_transient(error):
                raise
            message = f"the connection broke, and the simulated games are gone: {error.message}"
            raise Error(grpc.StatusCode.UNAVAILABLE, LOST, message) from None

    def _open(self, stubs: Stubs) -> Iterator[A]:
        requests = self._requests = SimpleQueue()
        owner = self._owner = Owner()
        self._responses = call = self._method(stubs)(iter(requests.get, None))

        def hang_up() -> None:
            if owner.can_close:
                call.cancel()
                requests.put(None)

        self._hang_up = weakref.finalize(self, hang_up)
        return call

    def _exchange(self, responses: Iterator[A], request: Q) -> A:
        try:
            self._requests.put(request)
            return next(responses)
        except BaseException as error:
            # Also after Ctrl-C, or the next request would get this one's response.
            self.close()
            if isinstance(error, grpc.RpcError):
                raise from_rpc(error) from None
            if isinstance(error, StopIteration):
                raise Error(grpc.StatusCode.UNAVAILABLE, "", "the server ended the stream") from None
            raise
