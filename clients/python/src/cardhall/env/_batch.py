from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._client import Client, Server
from .._engine import BUILT_IN
from .._finding import rules_of
from .._rules import Kind, sim_table
from .._types import Bot, DeckLike, Options, line_up
from ..v1 import sim_service_pb2 as pb
from ..v1.game_pb2 import View
from ._copying import check_copyable

if TYPE_CHECKING:
    from typing_extensions import Self

Policy = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]
"""From observations and masks, a row for each game, to an action id for each game."""

Against = str | Sequence[str] | Policy | None

Finals = dict[int, NDArray[np.uint8]]
"""By row, for the games that have just ended: each seat's last features."""

WAIT = 0xFFFFFFFF
"""In place of an action id, it leaves a game as it is."""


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
        legal = true_places(self.masks)
        row_starts = np.arange(size + 1) * action_count
        bounds = np.searchsorted(legal, row_starts)
        actions: NDArray[np.intp] = legal[rng.integers(bounds[:-1], bounds[1:])] - row_starts[:-1]
        return actions


def true_places(masks: NDArray[np.bool_]) -> NDArray[np.intp]:
    """NumPy takes about as long over this as the engine takes over a step."""
    if (engine := sys.modules.get(BUILT_IN)) is None:
        return np.flatnonzero(masks)
    places = engine.true_places(np.ascontiguousarray(masks, np.bool_).view(np.uint8))
    return np.frombuffer(places, np.int64).astype(np.intp, copy=False)


def bot_names(against: str | Sequence[str]) -> str | Sequence[str]:
    names = [against] if isinstance(against, str) or not isinstance(against, Iterable) else list(against)
    if not all(isinstance(name, str) and not name.startswith("onnx:") for name in names):
        raise TypeError(
            "against is a built-in bot, a list of those, or one policy for all the other seats; a network is given as"
            " a policy, such as lambda observations, masks: model.predict(observations, action_masks=masks)[0]"
        )
    return against if isinstance(against, str) else names


class BatchEnv:
    """Many games that step together. A game that ends is replaced at once.

    Args:
        game: Any game that has features.
        size: The number of games.
        against: A built-in bot for all other seats, a list with one for each, or a policy for all of them. By default
            the caller plays every seat, and `Steps.seats` says whose turn it is.
        server: As for `cardhall.play`. With none, and no CARDHALL_SERVER, an installed engine runs the games here.
        seat: The caller's seat against others. With None each game draws one.
        seats: The number of seats, if not the game's usual.
        options: Values for the game's own options.
        decks: For the duel, one for each seat. By default starter decks.
        threads: The most that an engine steps on. By default one for each core. They change no result.
    """

    def __init__(
        self,
        game: str,
        size: int = 1024,
        against: Against = None,
        server: Server = None,
        *,
        seat: int | None = 0,
        seats: int | None = None,
        options: Options | None = None,
        decks: Sequence[DeckLike] = (),
        threads: int | None = None,
    ) -> None:
        self._policy = against if callable(against) else None
        names = "" if callable(against) else bot_names(against or "")
        with ExitStack() as resources:
            self._rules = rules = resources.enter_context(rules_of(game, server))
            info = rules.game(game)
            space = rules.space(info.kind)
            bots = line_up(names, seat or 0, seats, space.usual_seats)
            table = sim_table(rules, info, bots, options, decks)
            self._session = rules.batch(threads)
            self._resources = resources.pop_all()
        self._opening = pb.BatchOpen(table=table, size=size, rotate_seats=seat is None and any(bots))
        self._opening.allow_waiting = self._policy is not None
        self._seat, self._own_seats, self._rng = seat, np.full(size, seat or 0), np.random.default_rng()
        self.size = size
        self.seat_count = len(bots)
        self.feature_count = space.feature_count
        self.action_count = space.action_count
        self.features_version = space.features_version

    def __getstate__(self) -> dict[str, Any]:
        check_copyable(self._rules)
        return vars(self) | {"_resources": ExitStack(), "_opening": self._opening.SerializeToString()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _opening=pb.BatchOpen.FromString(state["_opening"]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.close()
        self._resources.close()

    def reset(self, seed: int | None = None) -> Steps:
        """Deals every game anew."""
        opening = pb.BatchOpen(seed=seed)
        opening.MergeFrom(self._opening)
        steps, _ = self._ask(pb.BatchRequest(open=opening))
        self._rng = np.random.default_rng(seed)
        return self._let_policy_play(steps, {}, np.ones(self.size, np.bool_))[0]

    def step(self, actions: ArrayLike) -> Steps:
        """Takes an action id in each game. If one is not legal this raises `Error`, and no game has moved."""
        return self._step(actions)[0]

    def _step(self, actions: ArrayLike) -> tuple[Steps, Finals]:
        steps, finals = self._send(self._checked(actions, self.size))
        return self._let_policy_play(steps, finals, steps.done)

    def _checked(self, actions: ArrayLike, count: int) -> NDArray[np.uint32]:
        ids = np.asarray(actions)
        if ids.shape != (count,) or ids.dtype.kind not in "iu":
            raise ValueError(f"give {count} whole numbers, not {ids.dtype} in the shape {ids.shape}")
        if ids.min() < 0 or int(ids.max()) >= self.action_count:
            raise ValueError(f"action ids are from 0 to {self.action_count - 1}")
        return ids.astype("<u4")

    def _draw_seats(self, rows: NDArray[np.bool_]) -> None:
        if self._seat is None:
            self._own_seats[rows] = self._rng.integers(self.seat_count, size=rows.sum())

    def _let_policy_play(self, steps: Steps, finals: Finals, is_new: NDArray[np.bool_]) -> tuple[Steps, Finals]:
        """Up to the caller's next decision in each game. A game that ends before the caller's first is not shown."""
        if self._policy is None:
            return steps, finals
        rewards, places = steps.rewards, steps.places
        self._draw_seats(is_new)
        while (rows := np.flatnonzero(steps.seats != self._own_seats)).size:
            ids = np.full(self.size, WAIT, "<u4")
            ids[rows] = self._checked(self._policy(steps.observations[rows], steps.masks[rows]), rows.size)
            if not steps.masks[rows, ids[rows]].all():
                raise ValueError("the opponents' policy chose an action that is not in its mask; reset to go on")
            steps, later_finals = self._send(ids)
            ended = steps.done & ~is_new
            rewards[ended], places[ended] = steps.rewards[ended], steps.places[ended]
            finals |= {row: final for row, final in later_finals.items() if ended[row]}
            is_new |= ended
            self._draw_seats(steps.done)
        return replace(steps, rewards=rewards, places=places), finals

    def _send(self, ids: NDArray[np.uint32]) -> tuple[Steps, Finals]:
        return self._ask(pb.BatchRequest(step=pb.BatchStep(action_ids=ids.tobytes())))

    def _ask(self, request: pb.BatchRequest) -> tuple[Steps, Finals]:
        seats, observations, masks, rewards, places, finals = self._session.ask(request)
        steps = Steps(
            seats=self._rows(seats, "u1")[:, 0],
            observations=self._rows(observations, "u1"),
            masks=self._unpacked(self._rows(masks, "u1")).view(np.bool_),
            rewards=self._rows(rewards, "<f4"),
            places=self._rows(places, "u1"),
        )
        if not finals:
            return steps, {}
        by_game = np.frombuffer(finals, "u1").reshape(-1, self.seat_count, self.feature_count)
        return steps, dict(zip(np.flatnonzero(steps.done).tolist(), by_game, strict=True))

    def _unpacked(self, masks: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """A server sends a bit for each action id, and an engine a byte."""
        if masks.shape[1] == self.action_count:
            return masks
        return np.unpackbits(masks, axis=1, count=self.action_count, bitorder="little")

    def _rows(self, packed: bytearray, dtype: str) -> NDArray[Any]:
        return np.frombuffer(packed, dtype).reshape(self.size, -1)


def policy_bot(policy: Policy, client: Client | None = None) -> Bot:
    """Makes a bot of a policy that was trained on `BatchEnv`. `client` works out each view's features.

    Without one, an installed engine does, unless CARDHALL_SERVER names a server.
    """
    rules_for = (lambda _: client._rules) if client else Client()._rules_of
    action_counts: dict[Kind, int] = {}

    def bot(view: View) -> int:
        rules = rules_for(view.kind)
        if view.kind not in action_counts:
            action_counts[view.kind] = rules.space(view.kind).action_count
        observation = rules.observe(view)
        legal = list(observation.action_ids)
        masks = np.zeros((1, action_counts[view.kind]), np.bool_)
        masks[0, legal] = True
        chosen = np.asarray(policy(np.frombuffer(bytearray(observation.features), np.uint8)[None], masks)).item()
        if chosen not in legal:
            raise ValueError(f"the policy chose action {chosen}, which is not in its mask")
        return legal.index(chosen)

    return bot
