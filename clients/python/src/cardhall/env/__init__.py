"""Training environments on throw-away games. They need the `env` extra: cardhall[env].

With the module `cardhall_engine` installed they run in this process, unless a server is named. `VecEnv` needs
Stable-Baselines3, and `export_onnx` needs PyTorch; the `train` extra brings both.
"""

import os
from typing import TYPE_CHECKING

from .._client import Server

try:
    from ._aec import PettingZooEnv
    from ._batch import BatchEnv, Policy, Steps, policy_bot
    from ._gym import GymEnv
except ModuleNotFoundError as error:
    error.msg += "; cardhall.env needs the package's `env` extra, cardhall[env]"
    raise

__all__ = ["BatchEnv", "GymEnv", "PettingZooEnv", "Policy", "Steps", "export_onnx", "policy_bot"]

NEEDS_EXTRA = "; this needs the package's `train` extra, cardhall[train]"

if TYPE_CHECKING:
    from ._sb3 import VecEnv as VecEnv
else:

    def __getattr__(name: str) -> object:
        if name != "VecEnv":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            from ._sb3 import VecEnv
        except ModuleNotFoundError as error:
            error.msg += NEEDS_EXTRA
            raise
        return VecEnv


def export_onnx(
    policy: object, file: str | os.PathLike[str], game: str, server: Server = None, *, normalizer: object = None
) -> None:
    """Writes a policy as an ONNX file, which states its game and its `features_version`.

    Args:
        policy: A Stable-Baselines3 model or policy, or a `torch.nn.Module` from float features to a score for each
            action id. The features come as they are, from 0 to 255.
        server: As for `BatchEnv`. It tells the game's sizes.
        normalizer: The `VecNormalize` that it was trained behind. By default that of a model's own environment.
    """
    try:
        from ._export import export

        export(policy, file, game, server, normalizer)
    except ModuleNotFoundError as error:
        error.msg += NEEDS_EXTRA
        raise
