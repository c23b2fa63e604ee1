from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _history
from ._challenges import Challenger, names_a_player
from ._connection import Connection, authority, request_id
from ._decks import Decks, choose
from ._engine import engine_of
from ._errors import Error
from ._invites import read_invite
from ._keys import Player
from ._kinds import Kinds, option_values
from ._lobby import Seeker, resign, seats_of, unfinished
from ._paging import pages
from ._rules import Kind, OnServer, Rules
from ._serving.answers import Accept
from ._serving.service import Stop, serving
from ._serving.terms import Terms
from ._simulator import Simulator
from ._stream import MOST_SEATS, results
from ._types import Bot, Clock, DeckLike, Options, Seat, Table, clock_message, duration, line_up
from .v1 import game_service_pb2 as pb
from .v1.challenge_service_pb2 import CreateChallengeRequest, RematchRequest, SetBlockRequest
from .v1.game_pb2 import GAME_KIND_UNSPECIFIED, Action, Event, View
from .v1.ladder_service_pb2 import LadderEntry, ListRatingsRequest, ListRatingsResponse
from .v1.model_service_pb2 import RemoveModelRequest, UploadModelRequest
from .v1.profile_service_pb2 import ListBotsRequest, ListBotsResponse, Profile
from .v1.review_service_pb2 import ReviewedDecision
from .v1.sim_service_pb2 import SimObservation

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

INVITE = "invite"


class Client:
    """A connection to a server, or to several that share a database. Threads may share it.

    Args:
        server: HOST:PORT, https://HOST:PORT or an invite link; several, in a list or with commas, are tried in turn.
            By default CARDHALL_SERVER, or 127.0.0.1:50051.
        name: Play as the bot of this name, which has its own key, decks and ratings. By default the client is the
            same player as the command line.
        key: A player's key, instead of the one kept in the config folder. By default CARDHALL_KEY.
        tls_ca: A PEM certificate to trust, which also turns TLS on. By default CARDHALL_TLS_CA.
        patience: Seconds to keep trying while no server answers. By default 5 until one has, and then 120.
        language: Such as "en" or "ja". The views of hosted games then have `words` in that language.
    """

    def __init__(
        self,
        server: str | Sequence[str] | None = None,
        *,
        name: str | None = None,
        key: str | None = None,
        tls_ca: str | os.PathLike[str] | None = None,
        patience: float | None = None,
        language: str | None = None,
    ) -> None:
        self._connection = Connection(server, tls_ca, patience, language)
        self._call = self._connection.call
        self._player = Player(self._connection, name, key)
        self._kinds = Kinds(self._connection)
        self.decks = Decks(self._connection, self._player)
        self._rules = OnServer(self._connection, self._kinds, self.decks)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def game_kinds(self) -> list[pb.GameKindInfo]:
        """The games that the server hosts."""
        return self._kinds.fetch()

    def game_info(self, game: str) -> pb.GameKindInfo:
        """A game's seat counts, options, built-in bots and rules page, and its schemas if it is in JSON."""
        return self._kinds.named(game)

    def create(self, game: str, against: str | Sequence[str] = "random", **table: Unpack[Table]) -> Seat:
        """Creates a game. `against` is a built-in bot, "@NAME" or "invite", for all other seats or as a list for each.

        A player who is named is challenged, and the call waits for the answer.
        """
        if is_challenge(against, table):
            return self._challenger(game, against, table).run()
        info, own = self.game_info(game), table.get("seat", 0)
        request = pb.CreateGameRequest(open_replay=table.get("open_replay", False), **set_up(info, table))
        for seat, who in enumerate(line_up(against, own, table.get("seats"), info.usual_seats)):
            if seat == own:
                request.seats.add(deck=choose(self.decks, table.get("deck")))
            elif who == INVITE:
                request.seats.add(invite=True)
            else:
                request.seats.add(bot=who, deck=choose(self.decks, table.get("bot_deck")))
        created = self._call(lambda stubs: stubs.games.CreateGame, request, self._player.key_if_possible())
        return seats_of(self._connection.origin, created.game_id, info.name, created.seats)[0]

    def rematch(self, seat: Seat, *, deck: DeckLike | None = None) -> Seat:
        """Challenges the others of a finished game on the same terms, with the seats moved on, and waits for them."""
        return self._rematcher(seat, deck).run()

    def serve(
        self, bot: Bot, *, accept: Accept | None = None, stop: Stop | None = None, **terms: Unpack[Terms]
    ) -> None:
        """Keeps a bot online for others to challenge, through restarts of the server, until it is stopped.

        The bot is called in one thread for each game. If it fails, that game is resigned and the failure is logged.
        The first Ctrl-C takes no new games, and returns when those in play are over. The second exits.

        Args:
            accept: Says whether to take a challenge: True, False, or a reason to decline. By default all are taken.
            stop: An event. Setting it does what the first Ctrl-C does. Closing the client ends the call at once.
            games: The games that it plays. By default all that the server hosts.
            deck: Its deck, in the games that have decks. By default a starter deck.
            at_once: How many games it plays at once. By default 16.
            shortest_clock: The least that a game's clock must give. A game without a clock always does.
            longest_clock: If given, a game must have a clock, which gives at most this.
            rated: True takes only rated challenges, and False only unrated ones. By default it takes both.
            description: One line for those who look for an opponent.
            seek: Seeks rated games while it has none to play.
            tournament: The code or the link of a tournament, which it enters with its deck.
        """
        with serving(self, bot, accept, stop, terms) as run:
            run()

    def bots(self, game: str | None = None) -> list[Profile]:
        """The opponents to pick from: the built-in bots, and then those that are online."""
        kind = self.game_info(game).kind if game else GAME_KIND_UNSPECIFIED

        def fetch(token: str) -> ListBotsResponse:
            request = ListBotsRequest(kind=kind, page_size=200, page_token=token)
            return self._call(lambda stubs: stubs.profiles.ListBots, request)

        return [bot for page in pages(fetch) for bot in page.bots]

    def block(self, name: str) -> None:
        """Refuses a player's challenges, the open ones too."""
        self._set_block(name, True)

    def unblock(self, name: str) -> None:
        self._set_block(name, False)

    def join(self, invite: str, *, deck: DeckLike | None = None) -> Seat:
        """Takes a seat by its invite or invite link, on this client's server. `Client(link)` uses the link's."""
        # A link is another's text, so it never decides where this player's key is sent.
        invite, server = read_invite(invite)
        try:
            request = pb.JoinGameRequest(invite=invite, deck=choose(self.decks, deck), request_id=request_id())
            joined = self._call(lambda stubs: stubs.games.JoinGame, request, self._player.key_if_possible())
        except Error as error:
            is_elsewhere = server and authority(server) not in map(authority, self._connection.addresses)
            if is_elsewhere and error.reason in ("NO_SUCH_INVITE", "UNREACHABLE"):
                advice = f"the link is for {server}, and this client for another address, so try Client(link)"
                raise Error(error.code, error.reason, f"{advice}: {error.message}") from None
            raise
        return Seat(joined.game_id, joined.token)

    def seek(
        self,
        game: str,
        *,
        seats: int = 0,
        options: Options | None = None,
        deck: DeckLike | None = None,
        clock: Clock | None = None,
        fill_after: float | None = None,
        fill_bot: str = "",
    ) -> Seat:
        """Waits for opponents. After `fill_after` seconds, `fill_bot` takes the seats that are still empty.

        The game is rated if its options are the defaults.
        """
        return self._seeker(game, seats, options, deck, clock, fill_after, fill_bot).run()

    def unfinished(self, game: str | None = None) -> list[Seat]:
        """The player's seats in games that are not over, newest first: what to play on after a crash."""
        kind = self.game_info(game).kind if game else GAME_KIND_UNSPECIFIED
        games = list(unfinished(self._connection, self._player.key(), kind))
        names = {kind: self._kinds.name_of(kind) for kind in {one.kind for one in games}}
        origin = self._connection.origin
        return [seat for one in games for seat in seats_of(origin, one.game_id, names[one.kind], one.access)]

    def play(self, bot: Bot, seat: Seat) -> View:
        """Plays a seat to the end of its game, and returns the final view."""
        return self.play_all(bot, [seat])[0]

    def play_all(self, bot: Bot, seats: Iterable[Seat], *, at_once: int = MOST_SEATS) -> list[View]:
        """Plays many seats over one stream, and returns their final views in order.

        `seats` may be a generator that creates or seeks games: it is read, in another thread, while fewer than
        `at_once` seats are in play.
        """
        return in_order(results(self._connection, bot, seats, at_once))

    def view(self, seat: Seat) -> View:
        request = pb.GetViewRequest(game_id=seat.game_id, token=seat.token)
        return self._call(lambda stubs: stubs.games.GetView, request).view

    def resign(self, seat: Seat) -> View:
        return resign(self._connection, seat)

    def events(self, game: Seat | View | str) -> list[Event]:
        """All that a seat has been told so far, from the deal on. With a `language`, each has a `sentence`.

        Here and in `replay` and `review`, the game is a `Seat`, a view or a game's id. A view or an id stands for the
        player's own seat, if there is one, and otherwise for a spectator.
        """
        return _history.events(self._connection, self._seat_in(game))

    def replay(self, game: Seat | View | str, *, seat: int | None = None) -> list[pb.ReplayStep]:
        """A finished game's `events`, `view` and own `action` at each version. Another `seat` needs `open_replay`."""
        return _history.replay(self._connection, self._seat_in(game), seat)

    def review(self, game: Seat | View | str, *, seat: int | None = None) -> list[ReviewedDecision]:
        """A finished game's decisions beside those of `best`, with the largest estimated gain first."""
        return _history.review(self._connection, self._player.key_if_possible(), self._seat_in(game), seat)

    def hint(self, game: Seat | View | str) -> Action:
        """What `best` would do now. Only unrated games against built-in bots have hints."""
        seat = self._seat_in(game)
        request = pb.GetHintRequest(game_id=seat.game_id, token=seat.token)
        return self._call(lambda stubs: stubs.games.GetHint, request).action

    def upload(
        self, file: str | os.PathLike[str], game: str, *, deck: DeckLike | None = None, description: str = ""
    ) -> None:
        """Gives this client's bot an ONNX model, by which the server then plays it. It replaces an earlier one."""
        request = UploadModelRequest(
            kind=self.game_info(game).kind,
            file=Path(file).read_bytes(),
            deck=choose(self.decks, deck),
            description=description,
            request_id=request_id(),
        )
        self._call(lambda stubs: stubs.models.UploadModel, request, self._key_of_bot())

    def remove_model(self, game: str | None = None) -> None:
        """Takes away the bot's model for that game, or all its models."""
        kind = self.game_info(game).kind if game else GAME_KIND_UNSPECIFIED
        request = RemoveModelRequest(kind=kind, request_id=request_id())
        self._call(lambda stubs: stubs.models.RemoveModel, request, self._key_of_bot())

    def ratings(self, game: str) -> list[LadderEntry]:
        """A game's ladder, best first."""

        def fetch(token: str) -> ListRatingsResponse:
            request = ListRatingsRequest(kind=self.game_info(game).kind, page_size=200, page_token=token)
            return self._call(lambda stubs: stubs.ladder.ListRatings, request)

        return [entry for page in pages(fetch) for entry in page.entries]

    def observe(self, view: View) -> SimObservation:
        """A view's features, and the id of each of its legal actions."""
        return self._rules.observe(view)

    def simulator(self, seed: int | None = None) -> Simulator:
        """A place for throw-away positions. Use it in a `with` block, which frees them.

        They are in this process if an engine has their game, and no server was named by argument or variable.
        """
        return Simulator(self._rules_of, seed)

    def _rules_of(self, game: str | Kind) -> Rules:
        return (None if self._connection.is_named else engine_of(game)) or self._rules

    def _seat_in(self, game: Seat | View | str) -> Seat:
        return (
            game
            if isinstance(game, Seat)
            else _history.own_seat(self._connection, self._player.key_if_possible(), game)
        )

    def _set_block(self, name: str, blocked: bool) -> None:
        request = SetBlockRequest(name=name, blocked=blocked)
        self._call(lambda stubs: stubs.challenges.SetBlock, request, self._player.key())

    def _challenger(self, game: str, against: str | Sequence[str], table: Table) -> Challenger:
        info, rated = self.game_info(game), table.get("rated", False)
        request = CreateChallengeRequest(seat=table.get("seat"), rated=rated, **set_up(info, table))
        own = table.get("seat", 0)
        opponents = line_up(against, own, table.get("seats"), info.usual_seats)
        del opponents[own]
        if INVITE in opponents or table.get("open_replay"):
            raise ValueError("a rated game, or one against a player by name, has no invite and no open replay")
        for name in opponents:
            deck = None if names_a_player(name) else choose(self.decks, table.get("bot_deck"))
            request.opponents.add(name=name, deck=deck)
        if deck := choose(self.decks, table.get("deck")):
            request.deck.CopyFrom(deck)
        return Challenger(self._connection, self._key_of_bot() if rated else self._player.key_if_possible(), request)

    def _rematcher(self, seat: Seat, deck: DeckLike | None) -> Challenger:
        choice = choose(self.decks, deck)
        request = RematchRequest(game_id=seat.game_id, token=seat.token, deck=choice, request_id=request_id())
        return Challenger(self._connection, self._player.key_if_possible(), request)

    def _key_of_bot(self) -> str:
        if not self._player.is_chosen:
            raise ValueError('a bot is rated, or has a model, under a name of its own, such as Client(name="mybot")')
        return self._player.key()

    def _seeker(
        self,
        game: str,
        seats: int,
        options: Options | None,
        deck: DeckLike | None,
        clock: Clock | None,
        fill_after: float | None,
        fill_bot: str,
    ) -> Seeker:
        key, info = self._key_of_bot(), self.game_info(game)
        request = pb.SeekRequest(
            kind=info.kind,
            options=option_values(info, options),
            seats=seats,
            clock=clock_message(clock),
            deck=choose(self.decks, deck),
            fill_after=None if fill_after is None else duration(fill_after),
            fill_bot=fill_bot,
            request_id=request_id(),
        )
        return Seeker(self._connection, key, request)


def is_challenge(against: str | Sequence[str], table: Table) -> bool:
    names = [against] if isinstance(against, str) else against
    return table.get("rated", False) or any(map(names_a_player, names))


def set_up(game: pb.GameKindInfo, table: Table) -> dict[str, Any]:
    """The fields that a new game's request and a challenge's have in common."""
    if unknown := table.keys() - Table.__annotations__.keys():
        advice = f"choose from {', '.join(Table.__annotations__)}; a game's own options go in options={{...}}"
        raise TypeError(f"there is no option {min(unknown)!r}; {advice}")
    return {
        "kind": game.kind,
        "options": option_values(game, table.get("options")),
        "seed": table.get("seed"),
        "clock": clock_message(table.get("clock")),
        "spectators": table.get("spectators", False),
        "request_id": request_id(),
    }


Server = str | Sequence[str] | Client | None
"""Addresses as `Client` takes them, or a client."""


@contextmanager
def connect(server: Server) -> Iterator[Client]:
    """Closes the client afterwards only if it made it."""
    if isinstance(server, Client):
        yield server
    else:
        with Client(server) as client:
            yield client


def in_order(numbered: Iterable[tuple[int, View]]) -> list[View]:
    return [view for _, view in sorted(numbered, key=lambda entry: entry[0])]
