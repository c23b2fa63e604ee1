from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._client import Client, Server, connect
from .._conversation import Conversation
from .._errors import from_refusal
from .._simulator import sim_table
from .._types import Bot, DeckLike, Options, line_up
from ..v1 import sim_service_pb2 as pb
from ..v1.game_pb2 import GameKind, View

if TYPE_CHECKING:
    from typing_extensions import Self

Policy = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]
"""From observations and masks, a row for each game, to an action id for each game."""


@dataclass(frozen=True)
class Steps:
    """A row for each game. Where a game has just ended, the first three are of the game that took its place."""

    seats: NDArray[np.uint8]
    """The seat that must act."""
    observations: NDArray[np.uint8]
    """That seat's features."""
    masks: NDArray[np.bool_]
    """True for each legal action id."""
    rewards: NDArray[np.float32]
    """A column for each seat: from -1 for last to 1 for first where a game has ended, and otherwise 0."""
    places: NDArray[np.uint8]
    """A column for each seat: its place, from 1, where a game has ended, and otherwise 0."""

    @property
    def done(self) -> NDArray[np.bool_]:
        """True where a game has just ended."""
        return self.places[:, 0].astype(np.bool_)

    def random_actions(self, rng: np.random.Generator) -> NDArray[np.intp]:
        """For each game, one of its legal action ids, each as likely as any other."""
        size, action_count = self.masks.shape
        legal = np.flatnonzero(self.masks)
        row_starts = np.arange(size + 1) * action_count
        bounds = np.searchsorted(legal, row_starts)
        actions: NDArray[np.intp] = legal[rng.integers(bounds[:-1], bounds[1:])] - row_starts[:-1]
        return actions


class BatchEnv:
    """Many games that step together with one round trip. A game that ends is replaced at once.

    Args:
        game: Any game that the server lists with `has_features`.
        size: The number of games.
        against: A built-in bot for all other seats, or a list with one for each. By default the caller plays every
            seat, and `Steps.seats` says whose turn it is.
        server: As for `cardhall.play`.
        seat: The caller's seat against bots.
        seats: The number of seats, if not the game's usual.
        options: Values for the game's own options.
        decks: For the duel, one for each seat. By default starter decks.
    """

    def __init__(
        self,
        game: str,
        size: int = 1024,
        against: str | Sequence[str] | None = None,
        server: Server = None,
        *,
        seat: int = 0,
        seats: int | None = None,
        options: Options | None = None,
        decks: Sequence[DeckLike] = (),
    ) -> None:
        with ExitStack() as resources:
            client = resources.enter_context(connect(server))
            info = client.game_info(game)
            space = space_of(client, info.kind)
            bots = line_up(against or "", seat, seats, space.usual_seats)
            self._table = sim_table(client.decks, info, bots, options, decks)
            self._conversation = Conversation(client._connection, lambda stubs: stubs.sim.Batch)
            resources.callback(self._conversation.close)
            self._resources = resources.pop_all()
        self.size = size
        self.seat_count = len(bots)
        self.feature_count = space.feature_count
        self.action_count = space.action_count
        self.features_version = space.features_version

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    def reset(self, seed: int | None = None) -> Steps:
        """Deals every game anew."""
        return self._ask(pb.BatchRequest(open=pb.BatchOpen(table=self._table, size=self.size, seed=seed)))

    def step(self, actions: ArrayLike) -> Steps:
        """Takes an action id in each game. If one is not legal this raises `Error`, and no game has moved."""
        ids = np.asarray(actions)
        if ids.shape != (self.size,) or ids.dtype.kind not in "iu":
            raise ValueError(f"give {self.size} whole numbers, not {ids.dtype} in the shape {ids.shape}")
        if ids.min() < 0 or int(ids.max()) >= self.action_count:
            raise ValueError(f"action ids are from 0 to {self.action_count - 1}")
        return self._ask(pb.BatchRequest(step=pb.BatchStep(action_ids=ids.astype("<u4").tobytes())))

    def _ask(self, request: pb.BatchRequest) -> Steps:
        response = self._conversation.ask(request)
        if response.HasField("refusal"):
            raise from_refusal(response.refusal)
        state = response.state
        masks = np.unpackbits(self._rows(state.masks, "u1"), axis=1, count=self.action_count, bitorder="little")
        return Steps(
            seats=self._rows(state.seats, "u1")[:, 0],
            observations=self._rows(state.observations, "u1"),
            masks=masks.view(np.bool_),
            rewards=self._rows(state.rewards, "<f4"),
            places=self._rows(state.places, "u1"),
        )

    def _rows(self, packed: bytes, dtype: str) -> NDArray[Any]:
        # A copy, since an array over bytes is read-only, which PyTorch warns of.
        return np.frombuffer(bytearray(packed), dtype).reshape(self.size, -1)


def space_of(client: Client, kind: GameKind.ValueType) -> pb.GetSpaceResponse:
    return client._connection.call(lambda stubs: stubs.sim.GetSpace, pb.GetSpaceRequest(kind=kind))


def policy_bot(policy: Policy, client: Client) -> Bot:
    """Makes a bot of a policy that was trained on `BatchEnv`. `client` works out each view's features."""
    action_counts: dict[int, int] = {}

    def bot(view: View) -> int:
        if view.kind not in action_counts:
            action_counts[view.kind] = space_of(client, view.kind).action_count
        observation = client.observe(view)
        legal = list(observation.action_ids)
        masks = np.zeros((1, action_counts[view.kind]), np.bool_)
        masks[0, legal] = True
        chosen = np.asarray(policy(np.frombuffer(bytearray(observation.features), np.uint8)[None], masks)).item()
        if chosen not in legal:
            raise ValueError(f"the policy chose action {chosen}, which is not in its mask")
        return legal.index(chosen)

    return bot
