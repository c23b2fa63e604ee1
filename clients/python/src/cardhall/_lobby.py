"""Finding and leaving seats: the player's unfinished games, and new ones from the lobby."""

import threading
from collections.abc import Callable, Iterator, Sequence

import grpc

from ._connection import Attempts, Connection, Stubs, bearer
from ._errors import Error
from ._invites import link_to
from ._owner import Owner
from ._paging import pages
from ._types import Seat
from .v1 import game_pb2
from .v1.game_service_pb2 import (
    GameSummary,
    ListGamesRequest,
    ListGamesResponse,
    ResignRequest,
    SeatAccess,
    SeekRequest,
)

UNFINISHED = [game_pb2.GAME_STATUS_WAITING, game_pb2.GAME_STATUS_PLAYING, game_pb2.GAME_STATUS_SUSPENDED]


def unfinished(connection: Connection, key: str, kind: game_pb2.GameKind.ValueType) -> Iterator[GameSummary]:
    def fetch(token: str) -> ListGamesResponse:
        request = ListGamesRequest(page_size=200, page_token=token, statuses=UNFINISHED, kind=kind)
        return connection.call(lambda stubs: stubs.games.ListGames, request, key)

    return (game for page in pages(fetch) for game in page.games)


def seats_of(origin: str, game_id: str, game: str, access: Sequence[SeatAccess]) -> list[Seat]:
    invites = tuple(seat.invite for seat in access if seat.invite)
    links = tuple(link_to(origin, game, invite) for invite in invites)
    return [Seat(game_id, seat.token, invites, links) for seat in access if seat.token]


def resign(connection: Connection, seat: Seat) -> game_pb2.View:
    request = ResignRequest(game_id=seat.game_id, token=seat.token)
    return connection.call(lambda stubs: stubs.games.Resign, request).view


class Seeker:
    """One wait in the lobby, which another thread can call off."""

    def __init__(self, connection: Connection, key: str, request: SeekRequest) -> None:
        self._key, self._request = key, request
        self._attempts = Attempts(connection)
        self._owner = Owner()
        self._lock = threading.Lock()
        self._cancel: Callable[[], object] = lambda: None
        self._called_off = False

    def run(self) -> Seat:
        try:
            return self._attempts.run(self._seek)
        finally:
            self.call_off()

    def call_off(self) -> None:
        if not self._owner.can_close:
            return
        with self._lock:
            self._called_off = True
            self._cancel()

    def _seek(self, stubs: Stubs) -> Seat:
        with self._lock:
            if self._called_off:
                raise Error(grpc.StatusCode.CANCELLED, "CALLED_OFF", "the seek was called off")
            call = stubs.games.Seek(self._request, metadata=bearer(self._key))
            self._cancel = call.cancel
        for response in call:
            self._attempts.progress()
            if response.game_id:
                return Seat(response.game_id, response.token)
        raise Error(grpc.StatusCode.UNAVAILABLE, "", "the server ended the seek")
