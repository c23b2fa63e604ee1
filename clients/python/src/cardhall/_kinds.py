"""The games that a server hosts, and their options."""

import operator
from collections.abc import Mapping

from ._connection import Connection
from ._types import Options
from .v1.game_pb2 import GameKind
from .v1.game_service_pb2 import GameKindInfo, ListGameKindsRequest


class Kinds:
    """Remembers the server's list. It asks again for a game that is not on it, which a restart may have added."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known: list[GameKindInfo] = []

    def fetch(self) -> list[GameKindInfo]:
        kinds = self._connection.call(lambda stubs: stubs.games.ListGameKinds, ListGameKindsRequest()).kinds
        self._known = list(kinds)
        return list(kinds)

    def named(self, game: str) -> GameKindInfo:
        kinds = {info.name: info for info in self._known}
        if game.lower() not in kinds:
            kinds = {info.name: info for info in self.fetch()}
        if game.lower() not in kinds:
            raise ValueError(f"there is no game {game!r}; choose from {', '.join(kinds)}")
        return kinds[game.lower()]

    def name_of(self, kind: GameKind.ValueType) -> str:
        """The number stands in for the name of a stored game that this server does not host."""
        kinds = self._known if any(info.kind == kind for info in self._known) else self.fetch()
        return next((info.name for info in kinds if info.kind == kind), str(kind))


def option_values(game: GameKindInfo, options: Options | None) -> dict[str, int]:
    """The server checks the ranges. The names are checked here too, since an older server would ignore them."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise TypeError(f"options is a dict of names and whole numbers, not {options!r}")
    names, values = [option.name for option in game.options], {}
    for name, value in options.items():
        if name not in names:
            raise ValueError(f"{game.name} has no option {name!r}; its options are: {', '.join(names) or 'none'}")
        if not hasattr(value, "__index__"):
            raise TypeError(f"the option {name} is a whole number, not {value!r}")
        values[name] = operator.index(value)
        if values[name].bit_length() > 31:
            raise ValueError(f"{value} is out of range for the option {name}")
    return values
