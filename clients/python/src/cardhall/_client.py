from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ._connection import Connection, authority, request_id
from ._decks import Decks, choose
from ._errors import Error
from ._invites import read_invite
from ._keys import Player
from ._kinds import Kinds, option_values
from ._lobby import Seeker, seats_of, unfinished
from ._paging import pages
from ._simulator import Simulator
from ._stream import MOST_SEATS, results
from ._types import Bot, Clock, DeckLike, Options, Seat, Table, clock_message, duration, line_up
from .v1 import game_service_pb2 as pb
from .v1.game_pb2 import GAME_KIND_UNSPECIFIED, View
from .v1.ladder_service_pb2 import LadderEntry, ListRatingsRequest, ListRatingsResponse
from .v1.sim_service_pb2 import ObserveRequest, SimObservation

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
        """Creates a game. `against` is a built-in bot or "invite", for all other seats or as a list for each."""
        if unknown := table.keys() - Table.__annotations__.keys():
            advice = f"choose from {', '.join(Table.__annotations__)}; a game's own options go in options={{...}}"
            raise TypeError(f"there is no option {min(unknown)!r}; {advice}")
        info, own = self.game_info(game), table.get("seat", 0)
        request = pb.CreateGameRequest(
            kind=info.kind,
            options=option_values(info, table.get("options")),
            seed=table.get("seed"),
            clock=clock_message(table.get("clock")),
            spectators=table.get("spectators", False),
            open_replay=table.get("open_replay", False),
            request_id=request_id(),
        )
        for seat, who in enumerate(line_up(against, own, table.get("seats"), info.usual_seats)):
            if seat == own:
                request.seats.add(deck=choose(self.decks, table.get("deck")))
            elif who == INVITE:
                request.seats.add(invite=True)
            else:
                request.seats.add(bot=who, deck=choose(self.decks, table.get("bot_deck")))
        created = self._call(lambda stubs: stubs.games.CreateGame, request, self._player.key_if_possible())
        return seats_of(self._connection.origin, created.game_id, info.name, created.seats)[0]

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
        request = pb.ResignRequest(game_id=seat.game_id, token=seat.token)
        return self._call(lambda stubs: stubs.games.Resign, request).view

    def ratings(self, game: str) -> list[LadderEntry]:
        """A game's ladder, best first."""

        def fetch(token: str) -> ListRatingsResponse:
            request = ListRatingsRequest(kind=self.game_info(game).kind, page_size=200, page_token=token)
            return self._call(lambda stubs: stubs.ladder.ListRatings, request)

        return [entry for page in pages(fetch) for entry in page.entries]

    def observe(self, view: View) -> SimObservation:
        """A view's features, and the id of each of its legal actions."""
        return self._call(lambda stubs: stubs.sim.Observe, ObserveRequest(view=view)).observation

    def simulator(self, seed: int | None = None) -> Simulator:
        """A place for throw-away positions. Use it in a `with` block, which frees them."""
        return Simulator(self._connection, self._kinds, self.decks, seed)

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
        if not self._player.is_chosen:
            raise ValueError('a bot is rated under a name of its own, such as Client(name="mybot")')
        info = self.game_info(game)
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
        return Seeker(self._connection, self._player.key(), request)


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
