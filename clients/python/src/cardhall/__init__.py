"""Bots for the Cardhall card game server. A bot is a function from a view to an action, or to an action's index.

The asyncio forms are in `cardhall.aio`, training environments in `cardhall.env`, and the messages and stubs
generated from the API in `cardhall.v1`.
"""

from ._client import Client
from ._decks import Decks
from ._describe import describe, describe_action
from ._errors import BotError, Error
from ._finding import simulator
from ._json import read_json
from ._local import LocalServer
from ._play import play, play_many
from ._simulator import Simulator
from ._types import Bot, Choice, Seat
from .v1.challenge_service_pb2 import Challenge
from .v1.game_pb2 import Action, View
from .v1.sim_service_pb2 import ForkPosition as Position

__all__ = [
    "Action",
    "Bot",
    "BotError",
    "Challenge",
    "Choice",
    "Client",
    "Decks",
    "Error",
    "LocalServer",
    "Position",
    "Seat",
    "Simulator",
    "View",
    "describe",
    "describe_action",
    "play",
    "play_many",
    "read_json",
    "simulator",
]
