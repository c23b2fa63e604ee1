"""How calls reach a server: addresses, TLS, retrying, and failing over."""

from __future__ import annotations

import ipaddress
import os
import ssl
import threading
import time
import uuid
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

import grpc

from ._errors import Error, can_pass, from_rpc, is_transient
from ._invites import server_in
from ._owner import Owner
from .v1.challenge_service_pb2_grpc import ChallengeServiceStub
from .v1.deck_service_pb2_grpc import DeckServiceStub
from .v1.deck_tool_service_pb2_grpc import DeckToolServiceStub
from .v1.game_service_pb2_grpc import GameServiceStub
from .v1.ladder_service_pb2_grpc import LadderServiceStub
from .v1.model_service_pb2_grpc import ModelServiceStub
from .v1.player_service_pb2_grpc import PlayerServiceStub
from .v1.profile_service_pb2_grpc import ProfileServiceStub
from .v1.review_service_pb2_grpc import ReviewServiceStub
from .v1.sim_service_pb2_grpc import SimServiceStub
from .v1.tournament_service_pb2_grpc import TournamentServiceStub

Q = TypeVar("Q")
A = TypeVar("A")
Metadata = tuple[tuple[str, str], ...]

DEFAULT_ADDRESS = "127.0.0.1:50051"
FIRST_PATIENCE = 5.0
LATER_PATIENCE = 120.0
PAUSE = 0.1
LONG_PAUSE = 1.0
CALL_TIMEOUT = 60.0
CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", -1),
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    # Despite its name, this is how long one attempt to connect may take.
    ("grpc.min_reconnect_backoff_ms", 5_000),
    ("grpc.use_local_subchannel_pool", 1),
]

CANCELLED: ContextVar[threading.Event | None] = ContextVar("cancelled", default=None)
"""Is set once the task that awaits this thread's call no longer does."""


def authority(address: str) -> str:
    return address.rpartition("://")[2].rstrip("/")


def target(address: str) -> str:
    """gRPC takes a missing port for 443, with or without TLS."""
    host = authority(address)
    return f"{host}:80" if address.startswith("http://") and ":" not in host.rpartition("]")[2] else host


def is_local(address: str) -> bool:
    host = authority(address).rsplit(":", 1)[0].strip("[]")
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Stubs:
    """The services of one server."""

    def __init__(self, address: str, tls_ca: str | os.PathLike[str] | None) -> None:
        secure = address.startswith("https://") or (tls_ca is not None and "://" not in address)
        self.origin = f"{'https' if secure else 'http'}://{authority(address)}"
        options = [*CHANNEL_OPTIONS, ("grpc.enable_http_proxy", int(not is_local(address)))]
        if secure:
            system = ssl.get_default_verify_paths().cafile
            roots = b"\n".join(Path(file).read_bytes() for file in (tls_ca, system) if file)
            self.channel = grpc.secure_channel(target(address), grpc.ssl_channel_credentials(roots or None), options)
        else:
            self.channel = grpc.insecure_channel(target(address), options)
        self.games = GameServiceStub(self.channel)
        self.decks = DeckServiceStub(self.channel)
        self.deck_tools = DeckToolServiceStub(self.channel)
        self.players = PlayerServiceStub(self.channel)
        self.ladder = LadderServiceStub(self.channel)
        self.challenges = ChallengeServiceStub(self.channel)
        self.profiles = ProfileServiceStub(self.channel)
        self.tournaments = TournamentServiceStub(self.channel)
        self.reviews = ReviewServiceStub(self.channel)
        self.models = ModelServiceStub(self.channel)
        self.sim = SimServiceStub(self.channel)


class Connection:
    def __init__(
        self,
        server: str | Sequence[str] | None,
        tls_ca: str | os.PathLike[str] | None,
        patience: float | None,
        language: str | None = None,
    ) -> None:
        self.words = words_in(language)
        named = server or os.environ.get("CARDHALL_SERVER")
        self.is_named, server = bool(named), named or DEFAULT_ADDRESS
        self.addresses = [server_in(address) for address in (server.split(",") if isinstance(server, str) else server)]
        self.tls_ca = tls_ca or os.environ.get("CARDHALL_TLS_CA") or None
        self._open()
        self.current = 0
        self.patience = patience
        self.ever_reached = False
        self.closed = threading.Event()

    def _open(self) -> None:
        self._servers = [Stubs(address, self.tls_ca) for address in self.addresses]
        self._owner = Owner()

    @property
    def servers(self) -> list[Stubs]:
        """A forked child gets channels of its own."""
        if not self._owner.is_here:
            self._open()
            if self.closed.is_set():
                self.close()
        return self._servers

    @property
    def origin(self) -> str:
        """Where a browser finds the server that is in use."""
        return self.servers[self.current].origin

    def close(self) -> None:
        self.closed.set()
        if self._owner.can_close:
            for server in self._servers:
                server.channel.close()

    def move_on(self, at: int, failed: Stubs, error: Error) -> None:
        self.current = (at + 1) % len(self.servers)
        # A channel that has failed refuses calls at once, and hardly reconnects unless a call waits on it.
        if not error.reason and self.servers[at] is failed:
            self.servers[at] = Stubs(self.addresses[at], self.tls_ca)

    def call(self, method: Callable[[Stubs], grpc.UnaryUnaryMultiCallable[Q, A]], request: Q, key: str = "") -> A:
        """Makes a unary call that is safe to repeat."""
        metadata = bearer(key) + self.words
        return Attempts(self).run(lambda stubs: method(stubs)(request, timeout=CALL_TIMEOUT, metadata=metadata))


def request_id() -> str:
    """Made once for a request, so that the server knows each retry of it."""
    return str(uuid.uuid4())


def bearer(key: str) -> Metadata:
    return (("authorization", f"Bearer {key}"),) if key else ()


def words_in(language: str | None) -> Metadata:
    """Asks the server for words. With no language it makes none."""
    if not language:
        return ()
    if not (language.isascii() and language.isprintable()):
        raise ValueError(f'a language is a tag such as "en" or "ja", not {language!r}')
    return (("accept-language", language),)


def outlast(work: Callable[[], A], cancelled: threading.Event, passes: Callable[[Error], bool] = can_pass) -> A:
    """Repeats work whose patience is spent, through an outage of any length."""
    while True:
        try:
            return work()
        except Error as error:
            if not passes(error) or cancelled.wait(LONG_PAUSE):
                raise


class Attempts:
    """Repeats one piece of work, on each server in turn, until it succeeds or the patience is spent."""

    def __init__(self, connection: Connection, cancelled: threading.Event | None = None) -> None:
        self._connection, self._cancelled = connection, cancelled
        self._failures = 0
        self._failing_since = 0.0

    def progress(self) -> None:
        """The server has answered. A stream says so on each message, so that each outage gets the full patience."""
        self._failures = 0
        self._connection.ever_reached = True

    def run(self, work: Callable[[Stubs], A]) -> A:
        connection = self._connection
        while True:
            at = connection.current
            stubs = connection.servers[at]
            try:
                result = work(stubs)
            except grpc.RpcError as failure:
                error = from_rpc(failure)
            except Error as failure:
                error = failure
            else:
                self.progress()
                return result
            cancelled = self._cancelled or CANCELLED.get()
            if not is_transient(error) or connection.closed.is_set() or (cancelled and cancelled.is_set()):
                raise error
            connection.move_on(at, stubs, error)
            self._wait(error)

    def _wait(self, error: Error) -> None:
        connection = self._connection
        if not self._failures:
            self._failing_since = time.monotonic()
        self._failures += 1
        if self._failures % len(connection.servers):
            return
        patience = connection.patience
        if patience is None:
            # A server that has never answered was most likely never started.
            patience = LATER_PATIENCE if connection.ever_reached or error.reason else FIRST_PATIENCE
        if time.monotonic() - self._failing_since < patience and not connection.closed.wait(PAUSE):
            return
        if error.reason:
            raise error
        where = " or ".join(connection.addresses)
        message = f"no answer from {where}; is `cardhall serve` running there? {error.message}"
        raise Error(grpc.StatusCode.UNAVAILABLE, "UNREACHABLE", message)
