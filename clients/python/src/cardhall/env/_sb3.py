"""Many games as one environment of Stable-Baselines3, which only this module imports."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from .._client import Server
from .._types import DeckLike, Options
from ._batch import Against
from ._episodes import Episodes


class VecEnv(vec_env.VecEnv):  # type: ignore[misc, unused-ignore]
    """`size` games that step together, each as in `GymEnv`. It has the masks that `MaskablePPO` asks for."""

    render_mode = None

    def __init__(
        self,
        game: str,
        size: int = 64,
        against: Against = "random",
        server: Server = None,
        *,
        seat: int | None = None,
        seats: int | None = None,
        options: Options | None = None,
        decks: Sequence[DeckLike] = (),
    ) -> None:
        self._episodes = Episodes(game, size, against, server, seat=seat, seats=seats, options=options, decks=decks)
        self._actions: NDArray[Any] = np.empty(0)
        self._lengths = np.zeros(size, int)
        self._rng = np.random.default_rng()
        features = gymnasium.spaces.Box(0, 255, (self._episodes.feature_count,), np.uint8)
        super().__init__(size, features, gymnasium.spaces.Discrete(self._episodes.action_count))

    def reset(self) -> NDArray[np.uint8]:
        if self._seeds[0] is not None:
            self._rng = np.random.default_rng(self._seeds[0])
        self._reset_seeds()
        self._lengths[:] = 0
        self._episodes.reset(int(self._rng.integers(2**63)))
        return self._episodes.current().observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        rewards, ends = self._episodes.step(self._actions)
        self._lengths += 1
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row, (observation, info) in ends.items():
            # With "episode" the library logs the mean reward, and needs no monitor.
            episode = {"r": float(rewards[row]), "l": int(self._lengths[row])}
            infos[row] = info | {"terminal_observation": observation, "TimeLimit.truncated": False, "episode": episode}
            self._lengths[row] = 0
        steps = self._episodes.current()
        return steps.observations, rewards, steps.done, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self._episodes.current().masks

    def close(self) -> None:
        self._episodes.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: object, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"the games of this environment have no attribute {attr_name!r} to set")

    def env_method(self, method_name: str, *args: object, indices: VecEnvIndices = None, **kwargs: object) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"the games of this environment have no method {method_name!r}")
        return list(self.action_masks()[list(self._get_indices(indices))])

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
