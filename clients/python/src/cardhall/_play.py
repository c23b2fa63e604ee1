"""Playing with one call, on a server or in the seats that `cardhall arena` hands out."""

from __future__ import annotations

import json
import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ._client import INVITE, Client, Server, connect, in_order
from ._connection import Connection, authority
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
    """Plays one game against built-in bots, and returns the final view.

    `game` is any that the server lists. With a `language`, such as "en" or "ja", each view has `words`.
    Under `cardhall arena` it plays every seat that the arena hands out instead, and returns the last final view.
    """
    return play_many(bot, game, against, server, games=1, language=language, **table)[-1]


def play_many(
    bot: Bot,
    game: str,
    against: str | Sequence[str] = "random",
    server: Server = None,
    *,
    games: int,
    at_once: int = AT_ONCE,
    language: str | None = None,
    **table: Unpack[Table],
) -> list[View]:
    """Plays many games, `at_once` at a time, and returns their final views in order.

    Unless `seat` is given the bot takes each seat in turn, and a `seed` rises by one with each game. Under
    `cardhall arena` it plays the arena's seats instead, and returns the last `games` final views.
    """
    with schedule(game, against, server, games, at_once, table) as plan:
        plan.finished.extend(results(plan.connection, bot, plan.seats, plan.at_once, language))
    return in_order(plan.finished)


@dataclass
class Plan:
    connection: Connection
    seats: Iterator[Seat]
    at_once: int
    finished: deque[tuple[int, View]]


@contextmanager
def schedule(
    game: str, against: str | Sequence[str], server: Server, games: int, at_once: int, table: Table
) -> Iterator[Plan]:
    finished: deque[tuple[int, View]] = deque(maxlen=games)
    if os.environ.get("CARDHALL_ARENA") != "1":
        with connect(server) as client:
            yield Plan(client._connection, new_games(client, game, against, games, table), at_once, finished)
        return
    with Client(f"http://{authority(os.environ['CARDHALL_SERVER'])}") as client:
        yield Plan(client._connection, arena_seats(), MOST_SEATS, finished)
    if not finished:
        # A script that plays in a loop has come round again, and the arena has no more for it.
        raise SystemExit(0)


def new_games(client: Client, game: str, against: str | Sequence[str], games: int, table: Table) -> Iterator[Seat]:
    if INVITE in ([against] if isinstance(against, str) else against):
        raise ValueError("to invite someone use Client.create, which gives you the invite to pass on")
    table = table.copy()
    if table.get("deck"):
        table["deck"] = client.decks.read(table["deck"])
    if table.get("bot_deck"):
        table["bot_deck"] = client.decks.read(table["bot_deck"])
    seats = (table.get("seats") or client.game_info(game).usual_seats) if isinstance(against, str) else len(against) + 1
    for number in range(games):
        this = table.copy()
        this.setdefault("seat", number % seats)
        if this.get("seed") is not None:
            this["seed"] += number
        yield client.create(game, against, **this)


def arena_seats() -> Iterator[Seat]:
    # Unbuffered: Python aborts at exit if a thread still waits in a buffered read.
    with open(0, "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            if line.strip():
                seat = json.loads(line)
                yield Seat(seat["game_id"], seat["token"])
