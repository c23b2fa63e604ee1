from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .._client import Server, connect
from .._describe import describe
from .._kinds import option_values
from .._types import DeckLike, Options
from ..v1.game_pb2 import View
from ..v1.sim_service_pb2 import ForkPosition as Position
from ._batch import space_of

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
            client = resources.enter_context(connect(server))
            info = client.game_info(game)
            space = space_of(client, info.kind)
            self._options = option_values(info, options)
            self._decks = [client.decks.read(deck) for deck in decks]
            self._simulator = resources.enter_context(client.simulator())
            self._resources = resources.pop_all()
        self._game, self._action_count = game, space.action_count
        self._position = Position()
        self._shown: dict[str, Position] = {}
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

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._simulator.reseed(seed)
        if self._position.id and self._simulator._conversation.is_open:
            self._simulator.free([self._position])
        self._position = Position()
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._move_to(
            *self._simulator.deal(self._game, seats=len(self.agents), options=self._options, decks=self._decks)
        )

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif action is None:
            raise ValueError(f"{self.agent_selection} is still playing, and must act")
        else:
            self._move_to(*self._simulator.step([self._position], [action], by_id=True))

    def observe(self, agent: str) -> Observation:
        observation = self._show(agent).observation
        mask = np.zeros(self._action_count, np.int8)
        # Seats that act at the same time are asked in turn here.
        if agent == self.agent_selection:
            mask[list(observation.action_ids)] = 1
        return {"observation": np.frombuffer(bytearray(observation.features), np.uint8), "action_mask": mask}

    def view(self, agent: str) -> View:
        """What a bot in this agent's seat would be given."""
        return self._show(agent).view

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        text = describe(self.view(self.agent_selection))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        self._resources.close()

    def _show(self, agent: str) -> Position:
        if agent not in self._shown:
            [self._shown[agent]] = self._simulator.show([self._position], self.possible_agents.index(agent))
        return self._shown[agent]

    def _move_to(self, position: Position) -> None:
        self._position, self._shown = position, {}
        self.agent_selection = self.agents[position.to_act[0] if position.to_act else 0]
        if not position.to_act:
            self.rewards = dict(zip(self.agents, position.rewards, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"place": place} for agent, place in zip(self.agents, position.places, strict=True)}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
