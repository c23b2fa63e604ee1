"""A batch as the libraries for one learner see it."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._batch import Against, BatchEnv, Steps

End = tuple[NDArray[np.uint8], dict[str, Any]]
"""An episode's last observation, and its `info`."""


class Episodes:
    def __init__(self, game: str, size: int, against: Against, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        if not against:
            raise ValueError("name the opponents: a built-in bot or a policy; PettingZooEnv has every seat as an agent")
        self._batch = BatchEnv(game, size, against, *args, **kwargs)
        self._batch._opening.illegal_loses = self._batch._opening.with_final_observations = True
        self.feature_count, self.action_count = self._batch.feature_count, self._batch.action_count
        self._steps: Steps | None = None

    def current(self) -> Steps:
        if self._steps is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._steps

    def reset(self, seed: int | None) -> None:
        self._steps = self._batch.reset(seed)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], dict[int, End]]:
        """The learner's rewards, and the episodes that have ended, by row."""
        before, ids = self.current(), np.asarray(actions)
        after, finals = self._batch._step(ids)
        self._steps, ends = after, {}
        for row, final in finals.items():
            seat, is_legal = before.seats[row], before.masks[row, ids[row]]
            ends[row] = final[seat], {"place": int(after.places[row, seat]), "illegal_action": not is_legal}
        return after.rewards[np.arange(len(ids)), before.seats], ends

    def close(self) -> None:
        self._batch.close()
