"""Playing with one call, on a server or in the seats that `cardhall arena` hands out."""

from __future__ import annotations

import json
import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ._challenges import Series
from ._client import INVITE, Client, Server, connect, in_order, is_challenge
from ._connection import Connection, authority
from ._decks import look_up
from ._stream import MOST_SEATS, results
from ._types import Bot, Seat, Table
from .v1.game_pb2 import View

if TYPE_CHECKING:
    from typing_extensions import Unpack

AT_ONCE = 32


def play(
    bot: Bot,
    game: str,
    against: str | Sequence[str] = "random",
    server: Server = None,
    *,
    language: str | None = None,
    **table: Unpack[Table],
) -> View:
    """Plays one game, and returns the final view. An opponent is a built-in bot, or "@NAME" for a player who is online.

    `game` is any that the server lists. With a `language`, such as "en" or "ja", each view has `words`.
    Under `cardhall arena` it plays every seat that the arena hands out instead, and returns the last final view.
    """
    with schedule(game, against, server, None, 1, table) as plan:
        plan.play(bot, language)
    return in_order(plan.finished)[-1]


def play_many(
    bot: Bot,
    game: str,
    against: str | Sequence[str] = "random",
    server: Server = None,
    *,
    games: int,
    at_once: int | None = None,
    language: str | None = None,
    **table: Unpack[Table],
) -> list[View]:
    """Plays many games, `at_once` at a time, and returns their final views in order.

    `at_once` is 32 by default, and 1 with a `clock`, since a game's clock runs while the bot thinks in another.
    Unless `seat` is given the bot takes each seat in turn, or against a player the seats are drawn. A `seed` rises by
    one with each game. It waits for the places of a player who is full, and resigns against one if it is interrupted.
    Under `cardhall arena` it plays the arena's seats instead, however many, and returns all their final views.
    """
    with schedule(game, against, server, games, at_once, table) as plan:
        plan.play(bot, language)
    return in_order(plan.finished)


@dataclass
class Plan:
    connection: Connection
    seats: Iterator[Seat]
    at_once: int
    finished: deque[tuple[int, View]]
    series: Series

    def play(self, bot: Bot, language: str | None) -> None:
        for result in results(self.connection, bot, self.seats, self.at_once, language):
            self.finish(result)

    def finish(self, result: tuple[int, View]) -> None:
        self.finished.append(result)
        self.series.finish(result[1].game_id)


@contextmanager
def schedule(
    game: str, against: str | Sequence[str], server: Server, games: int | None, at_once: int | None, table: Table
) -> Iterator[Plan]:
    """With None for `games` it is one game, which does not wait for a place."""
    count = 1 if games is None else games
    finished: deque[tuple[int, View]] = deque(maxlen=1 if games is None else None)
    if at_once is None:
        at_once = AT_ONCE if table.get("clock") is None else 1
    in_arena = os.environ.get("CARDHALL_ARENA") == "1"
    with connect(f"http://{authority(os.environ['CARDHALL_SERVER'])}" if in_arena else server) as client:
        series = Series(client._connection, waits_for_places=games is not None)
        seats = arena_seats() if in_arena else new_games(client, game, against, count, table, series)
        try:
            yield Plan(client._connection, seats, MOST_SEATS if in_arena else at_once, finished, series)
        finally:
            series.leave()
    if in_arena and not finished:
        # A script that plays in a loop has come round again, and the arena has no more for it.
        raise SystemExit(0)


def new_games(
    client: Client, game: str, against: str | Sequence[str], games: int, table: Table, series: Series
) -> Iterator[Seat]:
    if INVITE in ([against] if isinstance(against, str) else against):
        raise ValueError("to invite someone use Client.create, which gives you the invite to pass on")
    table = table.copy()
    if table.get("deck"):
        table["deck"] = look_up(client.decks, table["deck"])
    if table.get("bot_deck"):
        table["bot_deck"] = client.decks.read(table["bot_deck"])
    seats = (table.get("seats") or client.game_info(game).usual_seats) if isinstance(against, str) else len(against) + 1
    for number in range(games):
        this = table.copy()
        if this.get("seed") is not None:
            this["seed"] += number
        if is_challenge(against, table):
            yield series.next_seat(partial(client._challenger, game, against, this))
        else:
            this.setdefault("seat", number % seats)
            yield client.create(game, against, **this)


def arena_seats() -> Iterator[Seat]:
    # Unbuffered: Python aborts at exit if a thread still waits in a buffered read.
    with open(0, "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            if line.strip():
                seat = json.loads(line)
                yield Seat(seat["game_id"], seat["token"])
