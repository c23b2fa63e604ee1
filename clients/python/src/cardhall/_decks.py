import os
import warnings
from pathlib import Path
from typing import Literal

import grpc

from ._connection import Connection, Stubs, request_id
from ._errors import Error
from ._invites import shared_deck_page
from ._keys import Player
from ._paging import pages
from ._types import DeckLike
from .v1 import deck_service_pb2 as pb
from .v1 import deck_tool_service_pb2 as tools
from .v1.deck_pb2 import Card, Deck, DeckChoice, DeckList


class Decks:
    """The starter decks and the player's own, as `Client.decks`.

    Wherever a deck is asked for, give a deck file's path, a deck's id or name, a `Deck` or a `DeckList`.
    """

    def __init__(self, connection: Connection, player: Player) -> None:
        self._connection, self._call = connection, connection.call
        self._player = player

    def all(self) -> list[Deck]:
        """The starter decks, then the player's own."""
        return self._list(self._player.key_if_possible())

    def get(self, name: str) -> Deck:
        """The deck with this id or name. Of several, the player's own comes before a starter."""
        decks = self.all()
        for deck in reversed(decks):
            if name and name in (deck.id, deck.id.removeprefix("starter-"), deck.name, deck.name_en):
                return deck
        known = ", ".join(deck.id if deck.starter else deck.name for deck in decks)
        raise Error(grpc.StatusCode.NOT_FOUND, "NO_SUCH_DECK", f"{name!r} is no file and no deck; there are: {known}")

    def check(self, deck: DeckLike) -> list[str]:
        """Why a deck cannot be played; empty for a legal one."""
        if file := as_file(deck):
            problems = self._parse(file).problems
        else:
            request = pb.CheckDeckRequest(list=self.read(deck))
            problems = self._call(lambda stubs: stubs.decks.CheckDeck, request).problems
        return [problem.message for problem in problems]

    def read(self, deck: DeckLike) -> DeckList:
        """A deck's list. A file must hold a legal deck, and a sideboard in it is left out with a warning."""
        if file := as_file(deck):
            parsed = self._parse(file)
            if parsed.problems:
                problems = "; ".join(problem.message for problem in parsed.problems)
                raise Error(grpc.StatusCode.FAILED_PRECONDITION, "ILLEGAL_DECK", f"{file}: {problems}")
            return parsed.list
        if isinstance(deck, DeckList):
            return deck
        return (deck if isinstance(deck, Deck) else self.get(str(deck))).list

    def save(self, deck: DeckLike, name: str | None = None) -> Deck:
        """Stores a deck, in place of the player's own deck of that name. A file's name is the default."""
        file = as_file(deck)
        name = name or (file.stem if file else deck.name if isinstance(deck, Deck) else None)
        if not name:
            raise ValueError("give the deck a name")
        cards, key = self.read(deck), self._player.key()
        for stored in self._list(key):
            if stored.name == name and not stored.starter:
                stored.list.CopyFrom(cards)
                update = pb.UpdateDeckRequest(deck=stored, request_id=request_id())
                return self._call(lambda stubs: stubs.decks.UpdateDeck, update, key).deck
        request = pb.CreateDeckRequest(name=name, list=cards, request_id=request_id())
        return self._call(lambda stubs: stubs.decks.CreateDeck, request, key).deck

    def parse(self, file: str | os.PathLike[str]) -> pb.ParseDeckResponse:
        """A deck file's `list`, legal or not, with its `problems` and the `notes` on what was left out."""
        return self._call(lambda stubs: stubs.decks.ParseDeck, pb.ParseDeckRequest(file=Path(file).read_bytes()))

    def export(
        self, deck: DeckLike, format: Literal["json", "text", "csv"] = "json", lang: Literal["en", "ja"] = "ja"
    ) -> str:
        """The deck as the text of a deck file, with the cards' names in `lang`."""
        formats = {"json": pb.DECK_FORMAT_JSON, "text": pb.DECK_FORMAT_TEXT, "csv": pb.DECK_FORMAT_CSV}
        request = pb.ExportDeckRequest(deck=DeckChoice(list=self.read(deck)), format=formats[format], language=lang)
        return self._call(lambda stubs: stubs.decks.ExportDeck, request).file.decode()

    def delete(self, deck: str | Deck) -> None:
        request = pb.DeleteDeckRequest(id=self._id(deck))
        tries = 0

        def counted(stubs: Stubs) -> "grpc.UnaryUnaryMultiCallable[pb.DeleteDeckRequest, pb.DeleteDeckResponse]":
            nonlocal tries
            tries += 1
            return stubs.decks.DeleteDeck

        try:
            self._call(counted, request, self._player.key())
        except Error as error:
            # An earlier try deleted it, and its answer was lost.
            if not (tries > 1 and error.reason == "NO_SUCH_DECK"):
                raise

    def share(self, deck: str | Deck) -> str:
        """A link by which anybody can see and copy the player's deck. A deck that has a link keeps it."""
        request = tools.ShareDeckRequest(deck_id=self._id(deck), request_id=request_id())
        code = self._call(lambda stubs: stubs.deck_tools.ShareDeck, request, self._player.key()).code
        return shared_deck_page(self._connection.origin, code)

    def link(self, deck: str | Deck) -> str | None:
        """The deck's link, if it is shared."""
        request = tools.GetDeckLinkRequest(deck_id=self._id(deck))
        code = self._call(lambda stubs: stubs.deck_tools.GetDeckLink, request, self._player.key()).code
        return shared_deck_page(self._connection.origin, code) if code else None

    def unshare(self, deck: str | Deck) -> None:
        """Withdraws the deck's link for good."""
        request = tools.WithdrawDeckLinkRequest(deck_id=self._id(deck), request_id=request_id())
        self._call(lambda stubs: stubs.deck_tools.WithdrawDeckLink, request, self._player.key())

    def shared(self, link: str) -> Deck:
        """The name, list and problems of the deck that a link, or its code, leads to on this client's server."""
        return self._call(lambda stubs: stubs.deck_tools.GetSharedDeck, tools.GetSharedDeckRequest(link=link)).deck

    def copy(self, link: str, name: str | None = None) -> Deck:
        """Stores a copy of a shared deck. By default it has that deck's name, with a number if the name is taken."""
        request = tools.CopySharedDeckRequest(link=link, name=name or "", request_id=request_id())
        return self._call(lambda stubs: stubs.deck_tools.CopySharedDeck, request, self._player.key()).deck

    def record(self, deck: str | Deck) -> tools.GetDeckRecordResponse:
        """The player's wins, losses and draws with the deck: `all`, with its `present_list`, and `against_players`."""
        request = tools.GetDeckRecordRequest(deck_id=self._id(deck))
        return self._call(lambda stubs: stubs.deck_tools.GetDeckRecord, request, self._player.key())

    def curve(self, deck: DeckLike) -> tools.GetEnergyCurveResponse:
        """How many fighters and tactics it has of each cost."""
        request = tools.GetEnergyCurveRequest(deck=self._draft(deck))
        return self._call(lambda stubs: stubs.deck_tools.GetEnergyCurve, request)

    def hands(self, deck: DeckLike, count: int = 1, *, seed: int | None = None) -> tools.DealSampleHandsResponse:
        """Up to 100 opening hands, each from a new shuffle."""
        request = tools.DealSampleHandsRequest(deck=self._draft(deck), hands=count, seed=seed)
        return self._call(lambda stubs: stubs.deck_tools.DealSampleHands, request)

    def test(self, deck: DeckLike, games: int = 200, *, seed: int = 0) -> tools.TestDeckResponse:
        """Has `greedy` play it against each starter, up to 1,000 games each. A seed gives all decks the same deals."""
        request = tools.TestDeckRequest(deck=DeckChoice(list=self.read(deck)), games=games, seed=seed)
        return self._call(lambda stubs: stubs.deck_tools.TestDeck, request, self._player.key_if_possible())

    def cards(self) -> list[Card]:
        """The server's card list."""

        def fetch(token: str) -> pb.ListCardsResponse:
            return self._call(lambda stubs: stubs.decks.ListCards, pb.ListCardsRequest(page_token=token))

        return [card for page in pages(fetch) for card in page.cards]

    def _draft(self, deck: DeckLike) -> DeckChoice:
        """A file's problems are warnings here, since its list may lack a line."""
        if not (file := as_file(deck)):
            return DeckChoice(list=self.read(deck))
        parsed = self._parse(file)
        for problem in parsed.problems:
            warnings.warn(f"{file}: {problem.message}", stacklevel=3)
        return DeckChoice(list=parsed.list)

    def _id(self, deck: str | Deck) -> str:
        return (deck if isinstance(deck, Deck) else self.get(deck)).id

    def _list(self, key: str) -> list[Deck]:
        def fetch(token: str) -> pb.ListDecksResponse:
            request = pb.ListDecksRequest(page_size=200, page_token=token)
            return self._call(lambda stubs: stubs.decks.ListDecks, request, key)

        return [deck for page in pages(fetch) for deck in page.decks]

    def _parse(self, file: Path) -> pb.ParseDeckResponse:
        parsed = self.parse(file)
        for note in parsed.notes:
            warnings.warn(f"{file}: {note.message}", stacklevel=3)
        return parsed


def as_file(deck: DeckLike) -> Path | None:
    return Path(deck) if isinstance(deck, os.PathLike) or (isinstance(deck, str) and os.path.isfile(deck)) else None


class DeckId(str):
    """An id that has been looked up already."""


def look_up(decks: Decks, deck: DeckLike) -> DeckId | DeckList:
    """A stored deck goes by its id, so that its games count for its record and no twin's."""
    if isinstance(deck, DeckId):
        return deck
    # A `Deck` may be another player's, or changed since it was fetched.
    if isinstance(deck, Deck) and deck.id and any((own.id, own.list) == (deck.id, deck.list) for own in decks.all()):
        return DeckId(deck.id)
    return DeckId(decks.get(deck).id) if isinstance(deck, str) and not as_file(deck) else decks.read(deck)


def choose(decks: Decks, deck: DeckLike | None) -> DeckChoice | None:
    if deck is None:
        return None
    found = look_up(decks, deck)
    return DeckChoice(id=found) if isinstance(found, DeckId) else DeckChoice(list=found)
