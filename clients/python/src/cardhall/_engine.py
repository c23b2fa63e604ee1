"""The rules in this process: the module `cardhall_engine`, or that of a game of one's own."""

from __future__ import annotations

import importlib
import importlib.metadata
import importlib.util
import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

import grpc

from ._decks import as_file
from ._errors import CODES, Error
from ._rules import BatchSession, ForkSession, Kind
from ._types import DeckLike
from .v1 import sim_service_pb2 as pb
from .v1.deck_pb2 import Deck, DeckList
from .v1.game_pb2 import View
from .v1.game_service_pb2 import GameKindInfo, ListGameKindsResponse

BUILT_IN = "cardhall_engine"
ENTRY_POINTS = "cardhall.engines"

R = TypeVar("R")
SavedGames = list[tuple[int, list[int]]]


def engines() -> Iterator[Engine]:
    """Those that are installed. Looking for the others takes a moment, so the built-in one comes first."""
    cards = os.environ.get("CARDHALL_CARDS", "")
    if importlib.util.find_spec(BUILT_IN):
        yield opened(BUILT_IN, cards and os.path.abspath(cards))
    for module in added_modules():
        yield opened(module, cards and os.path.abspath(cards))


def engine_of(game: str | Kind) -> Engine | None:
    """By a game's name or number."""
    wanted = game.lower() if isinstance(game, str) else game
    return next((one for one in engines() if any(wanted in (info.name, info.kind) for info in one.games)), None)


@cache
def added_modules() -> list[str]:
    return sorted(point.module for point in importlib.metadata.entry_points(group=ENTRY_POINTS))


@cache
def opened(module: str, cards: str) -> Engine:
    return Engine(module, cards)


class Engine:
    def __init__(self, module: str, cards: str) -> None:
        self._source, imported = (module, cards), importlib.import_module(module)
        self._refusal: type[Exception] = imported.Refusal
        self._native = imported.open([cards] if cards else [])
        self.games = list(ListGameKindsResponse.FromString(self._native.kinds()).kinds)

    def __reduce__(self) -> tuple[Callable[[str, str], Engine], tuple[str, str]]:
        return opened, self._source

    def call(self, method: Callable[..., R], *arguments: object) -> R:
        try:
            return method(*arguments)
        except self._refusal as refusal:
            code, reason, message = refusal.args
            raise Error(CODES.get(code, grpc.StatusCode.UNKNOWN), reason, message) from None

    def game(self, name: str) -> GameKindInfo:
        games = {info.name: info for info in self.games}
        if name.lower() not in games:
            raise ValueError(f"there is no game {name!r}; choose from {', '.join(games)}, or name a server that has it")
        return games[name.lower()]

    def space(self, kind: Kind) -> pb.GetSpaceResponse:
        return pb.GetSpaceResponse.FromString(self.call(self._native.space, kind))

    def observe(self, view: View) -> pb.SimObservation:
        return pb.SimObservation.FromString(self.call(self._native.observe, view.SerializeToString()))

    def deck(self, kind: Kind, deck: DeckLike) -> DeckList:
        if isinstance(deck, Deck | DeckList):
            return deck.list if isinstance(deck, Deck) else deck
        if file := as_file(deck):
            try:
                return DeckList.FromString(self.call(self._native.read_deck, kind, file.read_bytes()))
            except Error as error:
                raise Error(error.code, error.reason, f"{file}: {' '.join(error.message.split())}") from None
        return DeckList.FromString(self.call(self._native.starter_deck, kind, deck))

    def batch(self, threads: int | None) -> BatchSession:
        return NativeBatch(self, threads)

    def fork(self) -> ForkSession:
        return NativeFork(self)


class NativeBatch:
    """It can be pickled: as each game's seed and moves, which are played again."""

    def __init__(
        self, engine: Engine, threads: int | None, opening: bytes = b"", games: SavedGames | None = None
    ) -> None:
        self._engine, self._threads, self._opening = engine, threads, opening
        self.close()
        if games:
            engine.call(self._native.restore, opening, games)

    def __reduce__(self) -> tuple[type[NativeBatch], tuple[Engine, int | None, bytes, SavedGames]]:
        return NativeBatch, (self._engine, self._threads, self._opening, self._native.games())

    def ask(self, request: pb.BatchRequest) -> Sequence[bytearray]:
        fields: Sequence[bytearray] = self._engine.call(self._native.ask, request.SerializeToString())
        if request.HasField("open"):
            self._opening = request.open.SerializeToString()
        return fields

    def close(self) -> None:
        self._native: Any = self._engine._native.batch(self._threads)


class NativeFork:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.close()

    @property
    def is_open(self) -> bool:
        return self._is_used

    def ask(self, request: pb.ForkRequest) -> list[pb.ForkPosition]:
        response = self._engine.call(self._native.ask, request.SerializeToString())
        self._is_used = True
        return list(pb.ForkResponse.FromString(response).positions)

    def step(self, position: int, action_id: int) -> int | None:
        seat: int | None = self._engine.call(self._native.step, position, action_id)
        return seat

    def observe(self, position: int, seat: int, action_count: int) -> Sequence[bytearray]:
        seen: Sequence[bytearray] = self._engine.call(self._native.observe, position, seat)
        return seen

    def close(self) -> None:
        self._native: Any = self._engine._native.fork()
        self._is_used = False
