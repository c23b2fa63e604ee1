"""Views, actions and events of a game that was added to the server, which travel as JSON."""

import json
import operator
from typing import Any

from .v1.game_pb2 import Action, Event, View


def read_json(message: View | Action | Event) -> Any:  # noqa: ANN401
    """The game's own view, action or event, as dicts, lists, strings and numbers. `Client.game_info` has the schemas.

    Raises ValueError if the message holds no JSON, which `message.HasField("json")` tells beforehand.
    """
    if not message.HasField("json"):
        raise ValueError(
            f"this {type(message).__name__} holds no JSON; a built-in game has typed fields instead, a view has no "
            "table before the deal, and an event such as a resignation is in `hall`"
        )
    return json.loads(message.json)


def json_action(value: object) -> Action:
    # NumPy's integers are not JSON by themselves.
    return Action(json=json.dumps(value, default=operator.index))
