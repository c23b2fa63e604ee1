from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from ._rules import ForkSession, Kind, Rules, sim_table
from ._types import Choice, DeckLike, Options, read_choice
from .v1 import sim_service_pb2 as pb
from .v1.game_pb2 import GAME_KIND_DUEL, View
from .v1.sim_service_pb2 import ForkPosition as Position

if TYPE_CHECKING:
    from typing_extensions import Self


class Simulator:
    """Full positions of one kind of game, from `cardhall.simulator` or `Client.simulator`. For one thread at a time.

    Each method is one request however many positions it is given, and changes nothing if it is refused.
    """

    def __init__(self, rules_of: Callable[[str | Kind], Rules], seed: int | None) -> None:
        self._rules_of, self._seed = rules_of, seed
        self._session: ForkSession | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees every position."""
        if self._session:
            self._session.close()
        self._session = None

    def reseed(self, seed: int) -> None:
        """Makes all that follows repeatable."""
        self._seed = seed

    def fork(self, view: View, count: int = 1) -> list[Position]:
        """Positions that give this view, with the hidden cards drawn at random."""
        return self._ask(pb.ForkRequest(sample=pb.ForkSample(view=view, count=count)), view.kind)

    def deal(
        self,
        game: str,
        count: int = 1,
        *,
        seats: int | None = None,
        options: Options | None = None,
        decks: Sequence[DeckLike] = (),
    ) -> list[Position]:
        """New games. `decks` has one for each seat."""
        rules = self._rules_of(game)
        table = sim_table(rules, rules.game(game), [""] * (seats or len(decks)), options, decks)
        return self._ask(pb.ForkRequest(deal=pb.ForkDeal(table=table, count=count)), game)

    def clone(self, positions: Iterable[Position]) -> list[Position]:
        return self._ask(pb.ForkRequest(clone=pb.ForkClone(position_ids=ids(positions))))

    def step(
        self, positions: Iterable[Position], choices: Iterable[Choice], *, seat: int | None = None, by_id: bool = False
    ) -> list[Position]:
        """Takes one choice in each position, for the lowest seat that must act unless `seat` is given.

        The positions change, and are returned as they now stand. With `by_id`, numbers are action ids.
        """
        step = pb.ForkStep()
        for position, choice in zip(positions, map(read_choice, choices), strict=True):
            move = step.moves.add(position_id=position.id, seat=seat)
            if not isinstance(choice, int):
                move.action.CopyFrom(choice)
            elif by_id:
                move.action_id = choice
            else:
                move.index = choice
        return self._ask(pb.ForkRequest(step=step))

    def show(self, positions: Iterable[Position], seat: int | None = None) -> list[Position]:
        """The positions with a `view` and an `observation`, of the seat that must act unless `seat` is given."""
        return self._ask(pb.ForkRequest(show=pb.ForkShow(position_ids=ids(positions), seat=seat)))

    def roll_out(
        self, positions: Iterable[Position], bots: str | Sequence[str] = "random", repeats: int = 1
    ) -> list[Position]:
        """The positions, unchanged, with the mean `rewards` by seat of copies that `bots` played to the end."""
        names = [bots] if isinstance(bots, str) else bots
        return self._ask(
            pb.ForkRequest(roll_out=pb.ForkRollOut(position_ids=ids(positions), bots=names, repeats=repeats))
        )

    def free(self, positions: Iterable[Position]) -> None:
        self._ask(pb.ForkRequest(free=pb.ForkFree(position_ids=ids(positions))))

    def _ask(self, request: pb.ForkRequest, game: str | Kind = GAME_KIND_DUEL) -> list[Position]:
        """The first request's game decides where the positions are. Any will do to refuse one that has none."""
        if self._seed is not None:
            request.seed = self._seed
        session = self._session or self._rules_of(game).fork()
        positions = session.ask(request)
        self._session, self._seed = session, None
        return positions


def ids(positions: Iterable[Position]) -> list[int]:
    return [position.id for position in positions]
