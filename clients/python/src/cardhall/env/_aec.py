import operator
import random
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .._client import Server
from .._describe import describe
from .._finding import rules_of
from .._rules import sim_table
from .._types import DeckLike, Options
from ..v1 import sim_service_pb2 as pb
from ..v1.game_pb2 import View
from ._copying import check_copyable

Observation = dict[str, NDArray[Any]]


class PettingZooEnv(AECEnv[str, Any, Any]):
    """One game as a PettingZoo AEC environment, with the agents "player_0", "player_1" and so on.

    An observation is a dict of "observation", the features, and "action_mask". Rewards come at the end, from -1 for
    last to 1 for first. An illegal action raises `cardhall.Error`, and changes nothing. The arguments are those of
    `BatchEnv`; `render_mode` is "ansi" for text, or "human" to print it. The game's options are given here, and
    `reset` ignores its own `options`.
    """

    def __init__(
        self,
        game: str,
        server: Server = None,
        *,
        seats: int | None = None,
        options: Options | None = None,
        decks: Sequence[DeckLike] = (),
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode is "ansi" or "human", not {render_mode!r}')
        with ExitStack() as resources:
            self._rules = rules = resources.enter_context(rules_of(game, server))
            info = rules.game(game)
            space = rules.space(info.kind)
            table = sim_table(rules, info, [""] * (seats or space.usual_seats), options, decks)
            self._session = rules.fork()
            self._resources = resources.pop_all()
        self._deal, self._action_count = pb.ForkDeal(table=table, count=1).SerializeToString(), space.action_count
        # The game is its seed and its actions. That is all that a copy needs.
        self._seeds, self._seed, self._actions = random.Random(), 0, list[int]()
        self._position = 0
        self.render_mode = render_mode
        self.metadata = {
            "name": f"cardhall_{game.lower()}_v{space.features_version}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(seats or space.usual_seats)]
        self.action_spaces = {agent: spaces.Discrete(space.action_count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, (space.feature_count,), np.uint8),
                action_mask=spaces.Box(0, 1, (space.action_count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def __getstate__(self) -> dict[str, Any]:
        check_copyable(self._rules)
        return vars(self) | {"_resources": ExitStack(), "_session": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _session=state["_rules"].fork())
        if self._position:
            self._deal_game()
            for action in self._actions:
                self._session.step(self._position, action)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if self._position and self._session.is_open:
            self._session.ask(pb.ForkRequest(free=pb.ForkFree(position_ids=[self._position])))
        if seed is not None:
            self._seeds.seed(operator.index(seed))
        self._position, self._actions = 0, []
        self._seed = self._seeds.getrandbits(64) if seed is None else operator.index(seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._move_to(self._deal_game())

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif action is None:
            raise ValueError(f"{self.agent_selection} is still playing, and must act")
        elif not 0 <= (action := operator.index(action)) < 2**32:
            raise ValueError(f"action ids are from 0 to {self._action_count - 1}")
        else:
            seat = self._session.step(self._position, action)
            self._actions.append(action)
            self._move_to(seat)

    def observe(self, agent: str) -> Observation:
        features, mask = self._session.observe(self._position, self.possible_agents.index(agent), self._action_count)
        # Seats that act at the same time are asked in turn here.
        if agent != self.agent_selection:
            mask = bytearray(len(mask))
        return {"observation": np.frombuffer(features, np.uint8), "action_mask": np.frombuffer(mask, np.int8)}

    def view(self, agent: str) -> View:
        """What a bot in this agent's seat would be given."""
        return self._show(self.possible_agents.index(agent)).view

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        text = describe(self.view(self.agent_selection))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        self._session.close()
        self._resources.close()

    def _deal_game(self) -> int | None:
        [dealt] = self._session.ask(pb.ForkRequest(deal=pb.ForkDeal.FromString(self._deal), seed=self._seed))
        self._position = dealt.id
        return next(iter(dealt.to_act), None)

    def _show(self, seat: int) -> pb.ForkPosition:
        return self._session.ask(pb.ForkRequest(show=pb.ForkShow(position_ids=[self._position], seat=seat)))[0]

    def _move_to(self, seat: int | None) -> None:
        self.agent_selection = self.agents[seat or 0]
        if seat is None:
            end = self._show(0)
            self.rewards = dict(zip(self.agents, end.rewards, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"place": place} for agent, place in zip(self.agents, end.places, strict=True)}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
