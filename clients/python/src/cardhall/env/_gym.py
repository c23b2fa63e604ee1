from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._client import Server
from .._types import DeckLike, Options
from ._batch import Against
from ._episodes import Episodes


class GymEnv(gymnasium.Env[NDArray[np.uint8], np.int64]):
    """One seat of a game as a Gymnasium environment. `gymnasium.make("cardhall/Game-v0", game=...)` makes one too.

    An observation is the seat's features, and `action_masks()` gives its legal actions. The reward comes at the end,
    from -1 for last to 1 for first, and `info` then has "place". An illegal action ends the episode as a loss, and sets
    "illegal_action" there. Without `seat`, each episode draws one. The arguments are those of `BatchEnv`.
    """

    metadata: dict[str, Any] = {"render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        against: Against = "random",
        server: Server = None,
        *,
        seat: int | None = None,
        seats: int | None = None,
        options: Options | None = None,
        decks: Sequence[DeckLike] = (),
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise TypeError("got an unexpected keyword argument 'render_mode'; PettingZooEnv renders a game as text")
        self._episodes = Episodes(game, 1, against, server, seat=seat, seats=seats, options=options, decks=decks)
        self.observation_space = spaces.Box(0, 255, (self._episodes.feature_count,), np.uint8)
        self.action_space = spaces.Discrete(self._episodes.action_count)
        self._has_ended = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        super().reset(seed=seed)
        # The next game was dealt when the last one ended.
        if seed is not None or not self._has_ended:
            self._episodes.reset(int(self.np_random.integers(2**63)))
        self._has_ended = False
        steps = self._episodes.current()
        return steps.observations[0].copy(), {"seat": int(steps.seats[0]), "action_mask": self.action_masks()}

    def step(self, action: np.int64 | int) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        if self._has_ended:
            raise gymnasium.error.ResetNeeded("the episode is over; call reset")
        [reward], ends = self._episodes.step(np.asarray(action).reshape(1))
        self._has_ended = bool(ends)
        observation, info = ends[0] if ends else (self._episodes.current().observations[0], {"illegal_action": False})
        return observation.copy(), float(reward), self._has_ended, False, info | {"action_mask": self.action_masks()}

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action. At an episode's end there is none."""
        mask: NDArray[np.bool_] = self._episodes.current().masks[0] & (not self._has_ended)
        return mask

    def close(self) -> None:
        self._episodes.close()


gymnasium.register("cardhall/Game-v0", "cardhall.env:GymEnv")
for name in ("duel", "algolike", "birdhead"):
    gymnasium.register(f"cardhall/{name.capitalize()}-v0", "cardhall.env:GymEnv", kwargs={"game": name})
