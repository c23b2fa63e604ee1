import os
import warnings
from pathlib import Path
from typing import Literal

import grpc

from ._connection import Connection, Stubs, request_id
from ._errors import Error
from ._keys import Player
from ._paging import pages
from ._types import DeckLike
from .v1 import deck_service_pb2 as pb
from .v1.deck_pb2 import Card, Deck, DeckChoice, DeckList


class Decks:
    """The starter decks and the player's own, as `Client.decks`.

    Wherever a deck is asked for, give a deck file's path, a deck's id or name, a `Deck` or a `DeckList`.
    """

    def __init__(self, connection: Connection, player: Player) -> None:
        self._call = connection.call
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
        request = pb.DeleteDeckRequest(id=(deck if isinstance(deck, Deck) else self.get(deck)).id)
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

    def cards(self) -> list[Card]:
        """The server's card list."""

        def fetch(token: str) -> pb.ListCardsResponse:
            return self._call(lambda stubs: stubs.decks.ListCards, pb.ListCardsRequest(page_token=token))

        return [card for page in pages(fetch) for card in page.cards]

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


def choose(decks: Decks, deck: DeckLike | None) -> DeckChoice | None:
    return None if deck is None else DeckChoice(list=decks.read(deck))
