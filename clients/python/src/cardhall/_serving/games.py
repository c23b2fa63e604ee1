"""The games that a served bot is playing. They share one stream, and each has a thread in which the bot thinks."""

import itertools
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue

from .._connection import Connection, outlast
from .._errors import BotError, Error
from .._lobby import resign
from .._stream import Notice, PlayStream
from .._types import Bot, Seat
from ..v1.game_pb2 import View
from ..v1.game_service_pb2 import GameSummary
from .log import LOG
from .loop import Loop


@dataclass(eq=False)
class Game:
    id: str
    seats: dict[int, Seat]
    """Those still played, by their tags on the stream."""
    decisions: "SimpleQueue[tuple[int, View] | None]" = field(default_factory=SimpleQueue)


class Games:
    def __init__(self, connection: Connection, loop: Loop, bot: Bot) -> None:
        self._connection, self._loop, self._bot = connection, loop, bot
        self._tags = itertools.count()
        self._by_id: dict[str, Game] = {}
        self._by_tag: dict[int, Game] = {}
        self._stream = PlayStream(
            connection, (), 1, lambda notice: loop.post(partial(self._receive, notice)), None, is_lasting=True
        )

    def ids(self) -> set[str]:
        return set(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)

    def start(self, summary: GameSummary) -> None:
        if summary.game_id in self._by_id:
            return
        seats = {next(self._tags): Seat(summary.game_id, access.token) for access in summary.access}
        game = self._by_id[summary.game_id] = Game(summary.game_id, seats)
        threading.Thread(target=self._think, args=[game], name=f"cardhall-game-{game.id}", daemon=True).start()
        for tag, seat in seats.items():
            self._by_tag[tag] = game
            self._stream.add(tag, seat)

    def drop(self, ids: Iterable[str]) -> None:
        for game_id in ids:
            self._end(self._by_id[game_id])

    def close(self) -> None:
        self._stream.close()
        for game in self._by_id.values():
            game.decisions.put(None)

    def _think(self, game: Game) -> None:
        for tag, view in iter(game.decisions.get, None):
            if tag not in game.seats or self._loop.closed.is_set():
                continue
            try:
                self._stream.answer(tag, view, self._bot(view))
            # Also `sys.exit`, which would end this thread alone and leave the opponent waiting.
            except BaseException as error:
                if failure := self._stream.bot_failed(tag, view, error):
                    self._loop.post(partial(self._receive, (tag, failure)))

    def _receive(self, notice: Notice) -> None:
        if isinstance(notice, Exception):
            raise notice
        if notice is None or not (game := self._by_tag.get(notice[0])):
            return
        tag, news = notice
        if isinstance(news, BotError):
            LOG.error("resigning game %s: %s", game.id, news, exc_info=news.__cause__)
            self._loop.start(partial(self._resign, self._release(game)), lambda _: self._end(game))
        elif isinstance(news, Exception):
            LOG.warning("cannot play game %s: %s", game.id, news)
            self._end(game)
        elif news.HasField("result"):
            LOG.debug("game %s is over, in place %d", game.id, news.result.places[news.seat])
            self._end(game)
        else:
            game.decisions.put((tag, news))

    def _resign(self, seats: list[Seat]) -> None:
        for seat in seats:
            # It is refused only if the game is over or gone.
            with suppress(Error):
                outlast(partial(resign, self._connection, seat), self._loop.closed)

    def _release(self, game: Game) -> list[Seat]:
        """Stops playing its seats, and gives them."""
        seats, game.seats = game.seats, {}
        for tag in seats:
            del self._by_tag[tag]
            self._stream.drop(tag)
        game.decisions.put(None)
        return list(seats.values())

    def _end(self, game: Game) -> None:
        self._release(game)
        if self._by_id.get(game.id) is game:
            del self._by_id[game.id]
