"""What callers pass in, and its form on the wire."""

import operator
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, SupportsIndex, TypedDict

from google.protobuf.duration_pb2 import Duration

from ._json import json_action
from .v1 import game_service_pb2
from .v1.algolike_pb2 import AlgolikeAction
from .v1.birdhead_pb2 import BirdheadAction
from .v1.deck_pb2 import Deck, DeckList
from .v1.duel_pb2 import DuelAction
from .v1.game_pb2 import Action, View

Choice = Action | DuelAction | AlgolikeAction | BirdheadAction | SupportsIndex | dict[str, Any] | list[Any] | str
"""An action, or a position in `view.decision.legal_actions`. A dict, list or string is an action of a game in JSON."""

Bot = Callable[[View], Choice]

DeckLike = str | os.PathLike[str] | Deck | DeckList
"""A deck file's path, the id or name of a starter or stored deck, or the deck itself."""

Options = Mapping[str, SupportsIndex]
"""Values for some of a game's own options. The others have their defaults."""

Clock = float | tuple[float, float]
"""Seconds for each decision, alone or with seconds in reserve."""


@dataclass(frozen=True)
class Seat:
    """The right to play one seat of one game."""

    game_id: str
    token: str = field(repr=False)
    invites: tuple[str, ...] = field(default=(), repr=False)
    """To pass on to the players whom the game still waits for."""
    invite_links: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """The same invites as links, which a browser opens and `Client.join` takes."""


class Table(TypedDict, total=False):
    """How to set up a game."""

    seat: int
    """The caller's seat, counted from 0."""
    seats: int
    options: Options
    deck: DeckLike
    bot_deck: DeckLike
    """The built-in bots' deck."""
    seed: int
    clock: Clock
    spectators: bool
    open_replay: bool
    rated: bool


def line_up(against: str | Sequence[str], seat: int, seats: int | None, usual_seats: int) -> list[str]:
    """Who sits in each seat, with "" for the caller."""
    others = [against] * ((seats or usual_seats) - 1) if isinstance(against, str) else list(against)
    if seats and len(others) != seats - 1:
        raise ValueError(f"{seats} seats need {seats - 1} opponents, not {len(others)}")
    if not 0 <= seat <= len(others):
        raise ValueError(f"choose a seat from 0 to {len(others)}, not {seat}")
    return [*others[:seat], "", *others[seat:]]


def duration(seconds: float) -> Duration:
    message = Duration()
    message.FromTimedelta(timedelta(seconds=float(seconds)))
    return message


def parts_of(clock: Any) -> tuple[float, float]:  # noqa: ANN401
    """NumPy's numbers and arrays are neither floats nor sequences."""
    parts = list(clock) if isinstance(clock, Sequence) or getattr(clock, "ndim", None) else [clock, 0]
    if len(parts) != 2 or not all(hasattr(part, "__float__") for part in parts):
        raise TypeError(f"a clock is seconds for each decision, or a pair of those and a reserve, not {clock!r}")
    return float(parts[0]), float(parts[1])


def clock_message(clock: Clock | None) -> game_service_pb2.Clock | None:
    if clock is None:
        return None
    per_decision, reserve = parts_of(clock)
    return game_service_pb2.Clock(per_decision=duration(per_decision), reserve=duration(reserve))


def read_choice(choice: Choice) -> Action | int:
    match choice:
        case Action():
            return choice
        case DuelAction():
            return Action(duel=choice)
        case AlgolikeAction():
            return Action(algolike=choice)
        case BirdheadAction():
            return Action(birdhead=choice)
        case dict() | list() | str():
            with suppress(TypeError):
                return json_action(choice)
    if isinstance(choice, bool) or not hasattr(choice, "__index__"):
        raise TypeError(f"a choice is an action or the index of one, not {choice!r}")
    return operator.index(choice)
