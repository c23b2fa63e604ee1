"""What a served bot offers, checked against the server before the bot goes online."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypedDict

import grpc

from .._connection import request_id
from .._describe import plain
from .._errors import Error
from .._invites import tournament_page
from .._types import Clock, DeckLike, clock_message
from ..v1.challenge_service_pb2 import Offer, OpenInboxRequest
from ..v1.deck_pb2 import DeckChoice, DeckList
from ..v1.game_service_pb2 import GameKindInfo
from ..v1.player_service_pb2 import GetPlayerRequest
from ..v1.tournament_service_pb2 import (
    TOURNAMENT_STATUS_RUNNING,
    TOURNAMENT_STATUS_WAITING,
    EnterTournamentRequest,
    GetTournamentRequest,
)
from .log import announce

if TYPE_CHECKING:
    from .._client import Client

AT_ONCE = 16
MOST_AT_ONCE = 10_000


class Terms(TypedDict, total=False):
    """Which games a served bot plays."""

    games: str | Sequence[str] | None
    deck: DeckLike | None
    at_once: int
    shortest_clock: Clock | None
    longest_clock: Clock | None
    rated: bool | None
    description: str
    seek: bool
    tournament: str | None


def check(terms: Terms) -> None:
    """The mistakes that show without a server."""
    if unknown := terms.keys() - Terms.__annotations__.keys():
        known = ", ".join([*Terms.__annotations__, "accept", "stop"])
        raise TypeError(f"there is no option {min(unknown)!r}; choose from {known}")
    if not 1 <= terms.get("at_once", AT_ONCE) <= MOST_AT_ONCE:
        raise ValueError(f"at_once is from 1 to {MOST_AT_ONCE}, not {terms['at_once']}")
    if terms.get("games") is not None and not terms["games"]:
        raise ValueError("games names no game; leave it out to play all")
    if terms.get("seek") and terms.get("rated") is False:
        raise ValueError("the games that seek finds are rated, so it does not go with rated=False")


@dataclass
class SignedIn:
    """The bot as the server knows it."""

    key: str
    name: str
    player_id: str
    games: list[GameKindInfo]
    deck: DeckList | None
    inbox: OpenInboxRequest

    def deck_for(self, kind: int) -> DeckList | None:
        return self.deck if any(game.kind == kind and game.uses_decks for game in self.games) else None


def sign_in(client: Client, terms: Terms) -> SignedIn:
    names, wanted = terms.get("games"), terms.get("deck")
    names = [names] if isinstance(names, str) else names
    games = client.game_kinds() if names is None else [client.game_info(name) for name in names]
    deck = None if wanted is None else client.decks.read(wanted)
    if deck is not None and (problems := client.decks.check(deck)):
        raise Error(grpc.StatusCode.FAILED_PRECONDITION, "ILLEGAL_DECK", "; ".join(problems))
    offer = Offer(
        rated=terms.get("rated"),
        shortest_clock=clock_message(terms.get("shortest_clock")),
        longest_clock=clock_message(terms.get("longest_clock")),
        description=terms.get("description", ""),
    )
    kinds = [game.kind for game in games]
    inbox = OpenInboxRequest(offer=offer, kinds=kinds, places=terms.get("at_once", AT_ONCE), inbox_id=request_id())
    key = client._player.key()
    player = client._call(lambda stubs: stubs.players.GetPlayer, GetPlayerRequest(), key)
    signed_in = SignedIn(key, player.name, player.player_id, games, deck, inbox)
    if (code := terms.get("tournament")) is not None:
        enter(client, signed_in, code)
    return signed_in


def enter(client: Client, player: SignedIn, code: str) -> None:
    """For a bot that has entered before, this changes nothing once play has started."""
    found = client._call(lambda stubs: stubs.tournaments.GetTournament, GetTournamentRequest(tournament=code))
    if (kind := found.tournament.terms.kind) not in player.inbox.kinds:
        raise ValueError(f"the tournament's game is {plain(client._kinds.name_of(kind))}, which is not in games")
    deck = player.deck_for(kind)
    request = EnterTournamentRequest(tournament=code, deck=deck and DeckChoice(list=deck))
    entered = client._call(lambda stubs: stubs.tournaments.EnterTournament, request, player.key).tournament
    states = {TOURNAMENT_STATUS_WAITING: "has yet to start", TOURNAMENT_STATUS_RUNNING: "has started"}
    page = tournament_page(client._connection.origin, entered.id)
    announce(f"{plain(player.name)} is in a tournament that {states.get(entered.status, 'is over')}: {page}")
