"""A served bot from its start to its end: what it does with each item of its inbox, and how it stops."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, Protocol

from .._connection import outlast
from .._describe import plain
from .._errors import Error, is_transient
from .._invites import player_page
from .._lobby import Seeker
from .._types import Bot
from ..v1.challenge_service_pb2 import CHALLENGE_STATUS_OPEN, Challenge, OpenInboxRequest, OpenInboxResponse
from .answers import Accept, Answers
from .games import Games
from .inbox import Inbox
from .interrupts import first_interrupt
from .log import LOG, announce
from .loop import Loop
from .seeks import Seeks
from .terms import SignedIn, Terms, check, sign_in

if TYPE_CHECKING:
    from concurrent.futures import Future

    from .._client import Client

TICK = 0.2
"""How soon a request to stop is seen."""


class Stop(Protocol):
    """Such as a `threading.Event` or an `asyncio.Event`."""

    def is_set(self) -> bool: ...


@contextmanager
def serving(
    client: Client, bot: Bot, accept: Accept | None, stop: Stop | None, terms: Terms
) -> Iterator[Callable[[], None]]:
    """Gives the function that serves, to call in any thread. Leaving the block ends it at once."""
    check(terms)
    if not callable(bot) or not (accept is None or callable(accept)):
        raise TypeError("the bot is a function of a view, and accept a function of a challenge")
    if not client._player.is_chosen:
        raise ValueError('a bot goes online under a name of its own, such as Client(name="mybot")')
    loop = Loop()

    def should_stop() -> bool:
        return bool((interrupt and interrupt.has_come) or (stop and stop.is_set()))

    def is_closed() -> bool:
        return loop.closed.is_set() or client._connection.closed.is_set()

    def run() -> None:
        signed_in: list[Future[SignedIn]] = []
        loop.start(lambda: wait_to_sign_in(client, terms, loop), signed_in.append)
        while not signed_in:
            if should_stop() or is_closed():
                return
            loop.step(TICK)
        try:
            with ExitStack() as parts:
                service = Service(client, loop, signed_in[0].result(), bot, accept, terms, parts)
                while not is_closed() and service.carry_on(should_stop()):
                    loop.step(TICK)
        except (Error, ValueError):
            # Closing the client breaks its calls.
            if not is_closed():
                raise

    with first_interrupt() as interrupt:
        try:
            yield run
        finally:
            loop.closed.set()
            loop.post(lambda: None)


def wait_to_sign_in(client: Client, terms: Terms, loop: Loop) -> SignedIn:
    try:
        return sign_in(client, terms)
    except Error as error:
        if not is_transient(error) or loop.closed.is_set():
            raise
        LOG.warning("waiting for the server: %s", error)
    return outlast(lambda: sign_in(client, terms), loop.closed, is_transient)


class Service:
    def __init__(
        self,
        client: Client,
        loop: Loop,
        player: SignedIn,
        bot: Bot,
        accept: Accept | None,
        terms: Terms,
        parts: ExitStack,
    ) -> None:
        self._client, self._player, self._terms = client, player, terms
        connection = client._connection
        self._games = parts.enter_context(closing(Games(connection, loop, bot)))
        self._answers = Answers(connection, loop, player, accept)
        self._inbox = parts.enter_context(closing(Inbox(connection, player.key, loop, self._receive)))
        self._seeks = Seeks(loop, self._seekers)
        parts.callback(self._seeks.call_off)
        self._accepted: set[str] = set()
        """The open challenges that wait for others' answers."""
        self._sent: set[str] = set()
        """The games that this opening of the inbox has sent before `ready`."""
        self._is_announced = self._is_stopping = self._has_been_busy = False
        self._last_games: set[str] = set()
        """Those taken since the request to stop."""
        self._inbox.open(player.inbox)

    def carry_on(self, should_stop: bool) -> bool:
        """Called after each step. False when the bot has stopped."""
        inbox = self._inbox
        inbox.check_silence()
        self._is_announced &= not inbox.is_broken
        is_busy = bool(self._games or self._answers.under_way or self._accepted)
        if should_stop and not self._is_stopping:
            self._is_stopping = True
            announce(f"{plain(self._player.name)} takes no new games, and has {len(self._games)} to finish")
            self._stop_offering()
        if self._terms.get("seek") and inbox.is_ready and not (is_busy or self._is_stopping):
            self._seeks.keep_up()
        else:
            self._seeks.call_off()
        if is_busy or not self._is_stopping:
            self._has_been_busy |= is_busy
            return True
        if inbox.is_ready and self._has_been_busy:
            # A game may be on its way. An opening that finds nothing shows that none is.
            self._stop_offering()
        return not (inbox.is_ready or inbox.is_broken)

    def _stop_offering(self) -> None:
        request = OpenInboxRequest()
        request.CopyFrom(self._player.inbox)
        request.ClearField("offer")
        self._has_been_busy = False
        self._inbox.open(request)

    def _receive(self, item: OpenInboxResponse | None) -> None:
        if item is None:
            self._sent.clear()
            self._accepted.clear()
        elif item.HasField("challenge"):
            self._receive_challenge(item.challenge)
        elif item.HasField("game"):
            game_id = item.game.game_id
            if not self._inbox.is_ready:
                self._sent.add(game_id)
            # Or a game that cannot be played would keep the bot from ever stopping.
            if game_id not in self._last_games:
                self._games.start(item.game)
            if self._is_stopping:
                self._last_games.add(game_id)
        elif item.ready:
            elsewhere = self._games.ids() - self._sent
            self._games.drop(elsewhere)
            self._last_games -= elsewhere
            if not (self._is_announced or self._is_stopping):
                self._is_announced = True
                page = player_page(self._client._connection.origin, self._player.player_id)
                announce(f"{plain(self._player.name)} is online: {page}")

    def _receive_challenge(self, challenge: Challenge) -> None:
        self._accepted.discard(challenge.id)
        if challenge.to_answer:
            self._answers.start(challenge)
        elif challenge.status == CHALLENGE_STATUS_OPEN:
            self._accepted.add(challenge.id)

    def _seekers(self) -> list[Seeker]:
        clock = self._terms.get("longest_clock")
        return [
            self._client._seeker(game.name, 0, None, self._player.deck_for(game.kind), clock, None, "")
            for game in self._player.games
        ]
