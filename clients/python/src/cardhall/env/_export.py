"""From PyTorch to the ONNX file that `onnx:model=FILE` and `cardhall bot upload` take."""

import copy
import logging
import os
import warnings
from pathlib import Path
from typing import Any

import torch

from .._client import Server
from .._finding import rules_of

OPSET = 18


class Scorer(torch.nn.Module):  # type: ignore[misc, unused-ignore]
    """The part of a Stable-Baselines3 policy that scores the actions."""

    def __init__(self, policy: Any, normalizer: Any) -> None:  # noqa: ANN401
        super().__init__()
        if hasattr(policy, "q_net"):
            layers = [policy.q_net.features_extractor, policy.q_net.q_net]
        elif hasattr(policy, "mlp_extractor") and not hasattr(policy, "lstm_actor"):
            layers = [policy.pi_features_extractor, policy.mlp_extractor.policy_net, policy.action_net]
        else:
            raise TypeError(f"a {type(policy).__name__} cannot be exported; give a module from features to scores")
        self.layers, self.clip = torch.nn.Sequential(*layers), None
        if normalizer is not None and normalizer.norm_obs:
            self.clip, seen = float(normalizer.clip_obs), normalizer.obs_rms
            self.register_buffer("mean", torch.tensor(seen.mean, dtype=torch.float32))
            self.register_buffer("spread", torch.tensor((seen.var + normalizer.epsilon) ** 0.5, dtype=torch.float32))

    def forward(self, features: torch.Tensor) -> Any:  # noqa: ANN401
        if self.clip is not None:
            features = ((features - self.get_buffer("mean")) / self.get_buffer("spread")).clamp(-self.clip, self.clip)
        return self.layers(features)


def as_module(policy: Any, normalizer: Any) -> Any:  # noqa: ANN401
    if normalizer is not None and not hasattr(normalizer, "norm_obs"):
        raise TypeError("normalizer is a VecNormalize, such as VecNormalize.load(file, env) gives")
    if hasattr(policy, "get_vec_normalize_env"):
        if policy.get_env() is None and normalizer is None:
            advice = "if it was trained behind a VecNormalize, give that as `normalizer`"
            warnings.warn(f"this model was loaded without its environment; {advice}", stacklevel=4)
        return Scorer(policy.policy, normalizer or policy.get_vec_normalize_env())
    if hasattr(policy, "observation_space"):
        return Scorer(policy, normalizer)
    if not isinstance(policy, torch.nn.Module) or normalizer is not None:
        raise TypeError("give a Stable-Baselines3 model or policy, or else a torch.nn.Module and no normalizer")
    return policy


def export(policy: object, file: str | os.PathLike[str], game: str, server: Server, normalizer: object) -> None:
    with rules_of(game, server) as rules:
        info = rules.game(game)
        space = rules.space(info.kind)
    # A copy, so that training can go on where it was.
    module, features = (
        copy.deepcopy(as_module(policy, normalizer)).cpu().float().eval(),
        torch.zeros(2, space.feature_count),
    )
    needs = f"{info.name} needs a policy from {space.feature_count} features to {space.action_count} scores"
    try:
        scores = module(features)
    except RuntimeError as error:
        raise ValueError(f"{needs}, and this one fails on those features: {error}") from error
    outputs = scores if isinstance(scores, tuple | list) else [scores]
    if not any(getattr(output, "shape", None) == (2, space.action_count) for output in outputs):
        raise ValueError(f"{needs}, and this one gives the shape {tuple(getattr(outputs[0], 'shape', ())[1:])}")

    # The exporter warns of libraries that it does not need, and of its own insides.
    log = logging.getLogger("torch.onnx")
    level = log.level
    try:
        log.setLevel(logging.ERROR)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)
            shapes = ({0: torch.export.Dim("batch")},)
            program: Any = torch.onnx.export(
                module, (features,), dynamo=True, dynamic_shapes=shapes, opset_version=OPSET, verbose=False
            )
    finally:
        log.setLevel(level)
    model = program.model_proto
    # Each operator would carry the Python stack that made it, with this machine's paths.
    for node in model.graph.node:
        node.ClearField("metadata_props")
    model.metadata_props.add(key="game", value=info.name)
    model.metadata_props.add(key="features_version", value=str(space.features_version))
    Path(file).write_bytes(model.SerializeToString())
