"""The asyncio forms of `play`, `play_many` and `Client`.

A bot may be a coroutine function here, and its decisions in different games then run side by side. A plain function
runs in the event loop, and holds it up while it thinks; only `Client.serve` gives it a thread for each game.
"""

from __future__ import annotations

import asyncio
import functools
import inspect
import os
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from concurrent.futures import Future
from contextlib import closing
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from . import _client, _decks
from ._challenges import Challenger
from ._client import Server, in_order, is_challenge
from ._connection import CANCELLED, Connection
from ._play import schedule
from ._serving.answers import Accept
from ._serving.service import Stop, serving
from ._serving.terms import Terms
from ._stream import MOST_SEATS, Notice, PlayStream, seat_news
from ._threads import in_own_thread
from ._types import Choice, Clock, DeckLike, Options, Seat, Table
from .v1.challenge_service_pb2 import Challenge
from .v1.game_pb2 import View

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

__all__ = ["Bot", "Client", "Decks", "play", "play_many"]

Bot = Callable[[View], Choice | Awaitable[Choice]]

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S")


class _Wrapper(Generic[S]):
    sync: S
    """The same object's blocking form."""


def _threaded(method: Callable[Concatenate[S, P], R]) -> Callable[Concatenate[_Wrapper[S], P], Coroutine[Any, Any, R]]:
    @functools.wraps(method)
    async def call(self: _Wrapper[S], /, *args: P.args, **kwargs: P.kwargs) -> R:
        return await _in_pool(lambda: method(self.sync, *args, **kwargs))

    return call


async def _in_pool(work: Callable[[], R]) -> R:
    """Once cancelled it stops retrying, since a program cannot exit before the pool's threads are idle."""
    cancelled = threading.Event()

    def run() -> R:
        CANCELLED.set(cancelled)
        return work()

    try:
        return await asyncio.to_thread(run)
    finally:
        cancelled.set()


async def _in_own_thread(work: Callable[[], R]) -> R:
    """For a long wait, which would use up the pool's few threads and keep the program from exiting."""
    return await asyncio.wrap_future(in_own_thread(work))


async def _answered(make: Callable[[], Challenger]) -> Seat:
    challenger = await _in_pool(make)
    try:
        return await _in_own_thread(challenger.run)
    except asyncio.CancelledError:
        await _in_own_thread(challenger.call_off)
        raise


class _Awaiter:
    """Lets other threads call functions that may give an awaitable, which is then awaited in this event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: set[Future[Any]] = set()

    def blocking(self, function: Callable[[S], R | Awaitable[R]]) -> Callable[[S], R]:
        async def awaited(answer: Awaitable[R]) -> R:
            return await answer

        def call(argument: S) -> R:
            answer = function(argument)
            if not inspect.isawaitable(answer):
                return answer
            self._waiting.add(future := asyncio.run_coroutine_threadsafe(awaited(answer), self._loop))
            future.add_done_callback(self._waiting.discard)
            return future.result()

        return call if callable(function) else function

    def close(self) -> None:
        for future in self._waiting.copy():
            future.cancel()


class Decks(_Wrapper[_decks.Decks]):
    """As `cardhall.Decks`, with methods to await."""

    def __init__(self, sync: _decks.Decks) -> None:
        self.sync = sync

    all = _threaded(_decks.Decks.all)
    get = _threaded(_decks.Decks.get)
    check = _threaded(_decks.Decks.check)
    read = _threaded(_decks.Decks.read)
    save = _threaded(_decks.Decks.save)
    export = _threaded(_decks.Decks.export)
    delete = _threaded(_decks.Decks.delete)
    share = _threaded(_decks.Decks.share)
    link = _threaded(_decks.Decks.link)
    unshare = _threaded(_decks.Decks.unshare)
    shared = _threaded(_decks.Decks.shared)
    copy = _threaded(_decks.Decks.copy)
    record = _threaded(_decks.Decks.record)
    curve = _threaded(_decks.Decks.curve)
    hands = _threaded(_decks.Decks.hands)
    test = _threaded(_decks.Decks.test)
    cards = _threaded(_decks.Decks.cards)


class Client(_Wrapper[_client.Client]):
    """As `cardhall.Client`, with methods to await. Cancelling `seek`, `play` or `serve` hangs up."""

    def __init__(
        self,
        server: str | Sequence[str] | None = None,
        *,
        name: str | None = None,
        key: str | None = None,
        tls_ca: str | os.PathLike[str] | None = None,
        patience: float | None = None,
        language: str | None = None,
    ) -> None:
        self.sync = _client.Client(server, name=name, key=key, tls_ca=tls_ca, patience=patience, language=language)
        self.decks = Decks(self.sync.decks)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.sync.close()

    game_kinds = _threaded(_client.Client.game_kinds)
    game_info = _threaded(_client.Client.game_info)
    join = _threaded(_client.Client.join)
    unfinished = _threaded(_client.Client.unfinished)
    view = _threaded(_client.Client.view)
    resign = _threaded(_client.Client.resign)
    ratings = _threaded(_client.Client.ratings)
    observe = _threaded(_client.Client.observe)
    replay = _threaded(_client.Client.replay)
    events = _threaded(_client.Client.events)
    hint = _threaded(_client.Client.hint)
    review = _threaded(_client.Client.review)
    upload = _threaded(_client.Client.upload)
    remove_model = _threaded(_client.Client.remove_model)
    bots = _threaded(_client.Client.bots)
    block = _threaded(_client.Client.block)
    unblock = _threaded(_client.Client.unblock)

    async def create(self, game: str, against: str | Sequence[str] = "random", **table: Unpack[Table]) -> Seat:
        if is_challenge(against, table):
            return await _answered(lambda: self.sync._challenger(game, against, table))
        return await _in_pool(lambda: self.sync.create(game, against, **table))

    async def rematch(self, seat: Seat, *, deck: DeckLike | None = None) -> Seat:
        return await _answered(lambda: self.sync._rematcher(seat, deck))

    async def serve(
        self,
        bot: Bot,
        *,
        accept: Callable[[Challenge], bool | str | Awaitable[bool | str]] | None = None,
        stop: Stop | None = None,
        **terms: Unpack[Terms],
    ) -> None:
        """As `cardhall.Client.serve`. `accept` too may be a coroutine function, and `stop` an `asyncio.Event`."""
        with closing(_Awaiter()) as awaiter:
            choose: Callable[[View], Choice] = awaiter.blocking(bot)
            judge: Accept | None = None if accept is None else awaiter.blocking(accept)
            with serving(self.sync, choose, judge, stop, terms) as run:
                await _in_own_thread(run)

    async def seek(
        self,
        game: str,
        *,
        seats: int = 0,
        options: Options | None = None,
        deck: DeckLike | None = None,
        clock: Clock | None = None,
        fill_after: float | None = None,
        fill_bot: str = "",
    ) -> Seat:
        seeker = await _in_pool(lambda: self.sync._seeker(game, seats, options, deck, clock, fill_after, fill_bot))
        try:
            return await _in_own_thread(seeker.run)
        finally:
            seeker.call_off()

    async def play(self, bot: Bot, seat: Seat) -> View:
        return (await self.play_all(bot, [seat]))[0]

    async def play_all(self, bot: Bot, seats: Iterable[Seat], *, at_once: int = MOST_SEATS) -> list[View]:
        finished: list[tuple[int, View]] = []
        await _play_seats(self.sync._connection, bot, seats, at_once, finished.append)
        return in_order(finished)


async def play(
    bot: Bot,
    game: str,
    against: str | Sequence[str] = "random",
    server: Server | Client = None,
    *,
    language: str | None = None,
    **table: Unpack[Table],
) -> View:
    """As `cardhall.play`."""
    return (await _play_games(bot, game, against, server, None, 1, language, table))[-1]


async def play_many(
    bot: Bot,
    game: str,
    against: str | Sequence[str] = "random",
    server: Server | Client = None,
    *,
    games: int,
    at_once: int | None = None,
    language: str | None = None,
    **table: Unpack[Table],
) -> list[View]:
    """As `cardhall.play_many`."""
    return await _play_games(bot, game, against, server, games, at_once, language, table)


async def _play_games(
    bot: Bot,
    game: str,
    against: str | Sequence[str],
    server: Server | Client,
    games: int | None,
    at_once: int | None,
    language: str | None,
    table: Table,
) -> list[View]:
    with schedule(game, against, server.sync if isinstance(server, Client) else server, games, at_once, table) as plan:
        try:
            await _play_seats(plan.connection, bot, plan.seats, plan.at_once, plan.finish, language)
        except (Exception, asyncio.CancelledError):
            # `schedule` would do this too, but hold up the event loop.
            await _in_own_thread(plan.series.leave)
            raise
    return in_order(plan.finished)


async def _play_seats(
    connection: Connection,
    bot: Bot,
    seats: Iterable[Seat],
    at_once: int,
    finish: Callable[[tuple[int, View]], None],
    language: str | None = None,
) -> None:
    loop = asyncio.get_running_loop()
    notices: asyncio.Queue[Notice] = asyncio.Queue()
    stream = PlayStream(
        connection, seats, at_once, lambda notice: loop.call_soon_threadsafe(notices.put_nowait, notice), language
    )
    thinking: set[asyncio.Task[None]] = set()

    async def decide(tag: int, view: View) -> None:
        try:
            choice = bot(view)
            stream.answer(tag, view, await choice if inspect.isawaitable(choice) else choice)
        except Exception as error:
            if failure := stream.bot_failed(tag, view, error):
                notices.put_nowait(failure)

    try:
        while (notice := await notices.get()) is not None:
            tag, view = seat_news(notice)
            if view.HasField("result"):
                finish((tag, view))
            else:
                thinking.add(task := asyncio.create_task(decide(tag, view)))
                task.add_done_callback(thinking.discard)
    finally:
        stream.close()
        for task in thinking:
            task.cancel()
