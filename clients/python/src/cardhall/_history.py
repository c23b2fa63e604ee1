"""What a game's events, replay and review come to, over their streams and pages."""

import grpc

from ._connection import CALL_TIMEOUT, Attempts, Connection, Stubs
from ._errors import Error
from ._paging import pages
from ._types import Seat
from .v1.game_pb2 import Event, View
from .v1.game_service_pb2 import (
    GetReplayRequest,
    GetReplayResponse,
    GetViewRequest,
    ListGamesRequest,
    ReplayStep,
    WatchGameRequest,
)
from .v1.review_service_pb2 import ReviewedDecision, ReviewGameRequest, ReviewGameResponse


def replay(connection: Connection, seat: Seat, side: int | None) -> list[ReplayStep]:
    def fetch(token: str) -> GetReplayResponse:
        request = GetReplayRequest(game_id=seat.game_id, token=seat.token, seat=side, page_token=token)
        return connection.call(lambda stubs: stubs.games.GetReplay, request)

    return [step for page in pages(fetch) for step in page.steps]


def review(connection: Connection, key: str, seat: Seat, side: int | None) -> list[ReviewedDecision]:
    def fetch(token: str) -> ReviewGameResponse:
        request = ReviewGameRequest(game_id=seat.game_id, token=seat.token, seat=side, page_token=token)
        return connection.call(lambda stubs: stubs.reviews.ReviewGame, request, key)

    decisions = [decision for page in pages(fetch) for decision in page.decisions]
    return sorted(decisions, key=lambda one: one.estimate.played_chance - one.estimate.best_chance)


def own_seat(connection: Connection, key: str, game: View | str) -> Seat:
    """A spectator's, if the player has none."""
    game_id, wanted = (game, None) if isinstance(game, str) else (game.game_id, game.seat)
    listed = (
        connection.call(lambda stubs: stubs.games.ListGames, ListGamesRequest(game_id=game_id), key).games
        if key
        else []
    )
    own = [access for summary in listed for access in summary.access if access.token]
    return Seat(game_id, min(own, key=lambda access: access.seat != wanted).token if own else "")


def events(connection: Connection, seat: Seat) -> list[Event]:
    def watch(stubs: Stubs) -> list[Event]:
        now = stubs.games.GetView(GetViewRequest(game_id=seat.game_id, token=seat.token), timeout=CALL_TIMEOUT).view
        request, told = WatchGameRequest(game_id=seat.game_id, token=seat.token), list[Event]()
        updates = stubs.games.WatchGame(request, timeout=CALL_TIMEOUT, metadata=connection.words)
        try:
            for update in updates:
                told.extend(update.events)
                if update.HasField("view") and update.view.version >= now.version:
                    return told
        finally:
            updates.cancel()
        raise Error(grpc.StatusCode.UNAVAILABLE, "", "the server ended the stream")

    return Attempts(connection).run(watch)
