"""Where throw-away games run: on a server, or in this process if an engine is installed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, TypeAlias

from ._connection import Connection
from ._conversation import Conversation
from ._decks import Decks
from ._errors import from_refusal
from ._kinds import Kinds, option_values
from ._types import DeckLike, Options
from .v1 import sim_service_pb2 as pb
from .v1.deck_pb2 import DeckChoice, DeckList
from .v1.game_pb2 import GameKind, View
from .v1.game_service_pb2 import GameKindInfo

Kind: TypeAlias = GameKind.ValueType


class BatchSession(Protocol):
    def ask(self, request: pb.BatchRequest) -> Sequence[bytearray]:
        """The fields of a `BatchState`, in order. An array over bytes would be read-only, which PyTorch warns of."""

    def close(self) -> None: ...


class ForkSession(Protocol):
    @property
    def is_open(self) -> bool:
        """It still holds what it has made."""

    def ask(self, request: pb.ForkRequest) -> list[pb.ForkPosition]: ...

    def step(self, position: int, action_id: int) -> int | None:
        """Gives the lowest seat that must then act."""

    def observe(self, position: int, seat: int, action_count: int) -> Sequence[bytearray]:
        """The seat's features, and a byte for each action id, which is 1 if it is legal."""

    def close(self) -> None: ...


class Rules(Protocol):
    def game(self, name: str) -> GameKindInfo: ...

    def space(self, kind: Kind) -> pb.GetSpaceResponse: ...

    def observe(self, view: View) -> pb.SimObservation: ...

    def deck(self, kind: Kind, deck: DeckLike) -> DeckList: ...

    def batch(self, threads: int | None) -> BatchSession: ...

    def fork(self) -> ForkSession: ...


def sim_table(
    rules: Rules, game: GameKindInfo, bots: Sequence[str], options: Options | None, decks: Sequence[DeckLike]
) -> pb.SimTable:
    if decks and len(decks) != len(bots):
        raise ValueError(f"give a deck for each of the {len(bots)} seats, not {len(decks)}")
    choices = [DeckChoice(list=rules.deck(game.kind, deck)) for deck in decks]
    seats = [pb.SimSeat(bot=bot, deck=choices[seat] if choices else None) for seat, bot in enumerate(bots)]
    return pb.SimTable(kind=game.kind, seats=seats, options=option_values(game, options))


class OnServer:
    def __init__(self, connection: Connection, kinds: Kinds, decks: Decks) -> None:
        self._connection, self._kinds, self._decks = connection, kinds, decks

    def game(self, name: str) -> GameKindInfo:
        return self._kinds.named(name)

    def space(self, kind: Kind) -> pb.GetSpaceResponse:
        return self._connection.call(lambda stubs: stubs.sim.GetSpace, pb.GetSpaceRequest(kind=kind))

    def observe(self, view: View) -> pb.SimObservation:
        return self._connection.call(lambda stubs: stubs.sim.Observe, pb.ObserveRequest(view=view)).observation

    def deck(self, kind: Kind, deck: DeckLike) -> DeckList:
        return self._decks.read(deck)

    def batch(self, threads: int | None) -> BatchSession:
        return BatchStream(self._connection)

    def fork(self) -> ForkSession:
        return ForkStream(self._connection)


class BatchStream:
    def __init__(self, connection: Connection) -> None:
        self._conversation = Conversation(connection, lambda stubs: stubs.sim.Batch)

    def ask(self, request: pb.BatchRequest) -> Sequence[bytearray]:
        response = self._conversation.ask(request)
        if response.HasField("refusal"):
            raise from_refusal(response.refusal)
        return [bytearray(getattr(response.state, field.name)) for field in pb.BatchState.DESCRIPTOR.fields]

    def close(self) -> None:
        self._conversation.close()


class ForkStream:
    def __init__(self, connection: Connection) -> None:
        self._conversation = Conversation(connection, lambda stubs: stubs.sim.Fork)

    @property
    def is_open(self) -> bool:
        return self._conversation.is_open

    def ask(self, request: pb.ForkRequest) -> list[pb.ForkPosition]:
        response = self._conversation.ask(request)
        if response.HasField("refusal"):
            raise from_refusal(response.refusal)
        return list(response.positions)

    def step(self, position: int, action_id: int) -> int | None:
        step = pb.ForkStep(moves=[pb.ForkMove(position_id=position, action_id=action_id)])
        return next(iter(self.ask(pb.ForkRequest(step=step))[0].to_act), None)

    def observe(self, position: int, seat: int, action_count: int) -> Sequence[bytearray]:
        seen = self.ask(pb.ForkRequest(show=pb.ForkShow(position_ids=[position], seat=seat)))[0].observation
        mask = bytearray(action_count)
        for action_id in seen.action_ids:
            mask[action_id] = 1
        return bytearray(seen.features), mask

    def close(self) -> None:
        self._conversation.close()
