"""gRPC's streams need threads, which a forked child does not have, and which stop when Python begins to exit."""

import os
import sys

import grpc

from ._errors import Error


class Owner:
    """The process that opened a channel or a stream."""

    def __init__(self) -> None:
        self._pid = os.getpid()

    @property
    def is_here(self) -> bool:
        return self._pid == os.getpid()

    @property
    def can_close(self) -> bool:
        """Otherwise closing would wait for ever for those threads, or hang up on the parent."""
        return not sys.is_finalizing() and self.is_here

    def check(self, what: str) -> None:
        if not self.is_here:
            message = f"{what} was inherited through fork, and works only in the parent; make a new one in this process"
            raise Error(grpc.StatusCode.FAILED_PRECONDITION, "INHERITED", message)
