"""Chooses between a server and an engine."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from ._client import Client, Server, connect
from ._engine import engine_of, engines
from ._rules import Rules
from ._simulator import Simulator


@contextmanager
def rules_of(game: str, server: Server) -> Iterator[Rules]:
    """A server that is named, or else an engine, or else the server at the usual address."""
    is_named = server or os.environ.get("CARDHALL_SERVER")
    if not is_named and (engine := engine_of(game) or next(engines(), None)):
        yield engine
    else:
        with connect(server) as client:
            yield client._rules


def simulator(server: Server = None, seed: int | None = None) -> Simulator:
    """A place for throw-away positions, in this process if an engine is installed and no server is named.

    Use it in a `with` block, which frees them.
    """
    if isinstance(server, Client):
        return Simulator(lambda _: server._rules, seed)
    return Client(server).simulator(seed)
