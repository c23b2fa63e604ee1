"""Finding seats: the player's unfinished games, and new ones from the lobby."""

import threading
from collections.abc import Callable, Iterator

import grpc

from ._connection import Attempts, Connection, Stubs, bearer
from ._errors import Error
from ._paging import pages
from ._types import Seat
from .v1 import game_pb2
from .v1.game_service_pb2 import GameSummary, ListGamesRequest, ListGamesResponse, SeekRequest

UNFINISHED = [game_pb2.GAME_STATUS_WAITING, game_pb2.GAME_STATUS_PLAYING, game_pb2.GAME_STATUS_SUSPENDED]


def unfinished(connection: Connection, key: str, kind: game_pb2.GameKind.ValueType) -> Iterator[GameSummary]:
    def fetch(token: str) -> ListGamesResponse:
        request = ListGamesRequest(page_size=200, page_token=token, statuses=UNFINISHED, kind=kind)
        return connection.call(lambda stubs: stubs.games.ListGames, request, key)

    return (game for page in pages(fetch) for game in page.games)


def seats_of(game: GameSummary) -> list[Seat]:
    invites = tuple(access.invite for access in game.access if access.invite)
    return [Seat(game.game_id, access.token, invites) for access in game.access if access.token]


class Seeker:
    """One wait in the lobby, which another thread can call off."""

    def __init__(self, connection: Connection, key: str, request: SeekRequest, claimed: set[str]) -> None:
        """`claimed` has the rated games that the client's other seekers have been given."""
        self._connection, self._key, self._request, self._claimed = connection, key, request, claimed
        self._attempts = Attempts(connection)
        self._lock = threading.Lock()
        self._cancel: Callable[[], object] | None = None
        self._called_off = False

    def run(self) -> Seat:
        self._claimed.update(seat.game_id for seat in self._rated_seats())
        try:
            seat = self._attempts.run(self._seek)
        finally:
            self.call_off()
        self._claimed.add(seat.game_id)
        return seat

    def call_off(self) -> None:
        with self._lock:
            self._called_off = True
            if self._cancel:
                self._cancel()

    def _rated_seats(self) -> list[Seat]:
        games = unfinished(self._connection, self._key, self._request.kind)
        return [seat for game in games if game.rated for seat in seats_of(game)]

    def _seek(self, stubs: Stubs) -> Seat:
        # The stream may have broken after the match was made, and that game would be lost on time.
        for seat in self._rated_seats() if self._cancel else []:
            if seat.game_id not in self._claimed:
                return seat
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
