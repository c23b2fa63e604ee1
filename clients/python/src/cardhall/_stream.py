"""Keeps seats attached to a `Play` stream through broken connections, for the sync and asyncio forms alike."""

import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue

import grpc

from ._connection import PAUSE, Attempts, Connection, Stubs, outlast, words_in
from ._conversation import LOST
from ._errors import BotError, Error, from_refusal, is_transient
from ._owner import Owner
from ._types import Bot, Choice, Seat, read_choice
from .v1.game_pb2 import View
from .v1.game_service_pb2 import PlayAnswer, PlayAttach, PlayRefusal, PlayRequest, PlayResponse

MOST_SEATS = 10_000
"""The server's limit for one stream."""
MOST_LOST_SIMULATIONS = 5

Notice = tuple[int, View | Exception] | Exception | None
"""A seat's number with its decision, its result or its failure; the stream's failure; or None once all is over."""


@dataclass
class Held:
    seat: Seat
    view: View | None = None
    """The latest decision."""
    answer: PlayAnswer | None = None
    """To that decision. While the position is the same, it is sent again rather than asking the bot twice."""
    offered: bool = False
    """The present stream has sent that decision, and so expects an answer."""
    lost_simulations: int = 0


def is_same_question(old: View, new: View) -> bool:
    """The id alone does not tell: after a database has gone back in time, it may stand for another position.

    The deadline does not count, since each outage moves it.
    """
    table = new.WhichOneof("table")
    is_same = old.decision.id == new.decision.id and old.decision.legal_actions == new.decision.legal_actions
    return is_same and (table is None or getattr(old, table) == getattr(new, table))


class PlayStream:
    """`notify` is called from other threads. `seats` is read in one of them, as room comes free.

    One that `is_lasting` waits for a server for as long as it takes.
    """

    def __init__(
        self,
        connection: Connection,
        seats: Iterable[Seat],
        at_once: int,
        notify: Callable[[Notice], object],
        language: str | None,
        is_lasting: bool = False,
    ) -> None:
        if not 1 <= at_once <= MOST_SEATS:
            raise ValueError(f"at_once is from 1 to {MOST_SEATS}, not {at_once}")
        self._notify = notify
        self._words = words_in(language) or connection.words
        self._owner = Owner()
        self._closed = threading.Event()
        self._attempts = Attempts(connection, self._closed)
        self._room = threading.Semaphore(at_once)
        self._lock = threading.RLock()
        self._held: dict[int, Held] = {}
        self._to_repeat: set[int] = set()
        self._outbox: SimpleQueue[PlayRequest | None] = SimpleQueue()
        self._hang_up: Callable[[], object] = lambda: None
        self._fed = False
        self._start(lambda: self._feed(seats))
        listen = partial(self._attempts.run, self._listen)
        self._start(partial(outlast, listen, self._closed) if is_lasting else listen)

    def close(self) -> None:
        if not self._owner.can_close:
            return
        with self._lock:
            self._closed.set()
            self._hang_up()
        self._room.release()

    def add(self, tag: int, seat: Seat) -> None:
        with self._lock:
            self._held[tag] = Held(seat)
            self._attach(tag)

    def drop(self, tag: int) -> None:
        """Nothing more is told of that seat, or sent for it."""
        with self._lock:
            self._held.pop(tag, None)

    def answer(self, tag: int, view: View, choice: Choice) -> None:
        self._owner.check("this call of `play`")
        chosen, count = read_choice(choice), len(view.decision.legal_actions)
        answer = PlayAnswer(tag=tag, decision_id=view.decision.id)
        if not isinstance(chosen, int):
            answer.action.CopyFrom(chosen)
        elif 0 <= chosen < count:
            answer.index = chosen
        else:
            raise IndexError(f"there are {count} legal actions, so {chosen} is not the index of one")
        with self._lock:
            if (held := self._held.get(tag)) and held.view is view:
                held.answer, held.lost_simulations = answer, 0
                self._send_answer(held)

    def bot_failed(self, tag: int, view: View, error: BaseException) -> BotError | None:
        """The error to raise, or none if the bot only lost its simulation to a restart and will be asked again."""
        self._owner.check("this call of `play`")
        with self._lock:
            held = self._held.get(tag)
            if isinstance(error, Error) and error.reason == LOST and held:
                held.lost_simulations += 1
                if held.lost_simulations <= MOST_LOST_SIMULATIONS:
                    self._tell((tag, view))
                    return None
        failure = BotError(f"the bot failed with {type(error).__name__}: {error}", view)
        failure.__cause__ = error
        return failure

    def _start(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except Exception as error:
                self._tell(error)

        threading.Thread(target=guarded, name="cardhall-play", daemon=True).start()

    def _tell(self, notice: Notice) -> None:
        with self._lock:
            if not self._closed.is_set():
                self._notify(notice)

    def _feed(self, seats: Iterable[Seat]) -> None:
        numbered = enumerate(seats)
        while self._room.acquire() and not self._closed.is_set() and (entry := next(numbered, None)):
            self.add(*entry)
        with self._lock:
            self._fed = True
            self._tell_if_done()

    def _tell_if_done(self) -> None:
        if self._fed and not self._held:
            self._tell(None)

    def _attach(self, tag: int) -> None:
        held = self._held[tag]
        held.offered = False
        self._outbox.put(PlayRequest(attach=PlayAttach(game_id=held.seat.game_id, token=held.seat.token, tag=tag)))

    def _send_answer(self, held: Held) -> None:
        if held.offered and held.answer is not None:
            self._outbox.put(PlayRequest(answer=held.answer))

    def _listen(self, stubs: Stubs) -> None:
        with self._lock:
            if self._closed.is_set():
                return
            outbox = self._outbox = SimpleQueue()
            self._to_repeat.clear()
            for tag in self._held:
                self._attach(tag)
            call = stubs.games.Play(iter(outbox.get, None), metadata=self._words)
            self._hang_up = call.cancel
        try:
            for response in call:
                self._attempts.progress()
                with self._lock:
                    self._receive(response)
        except grpc.RpcError:
            if not self._closed.is_set():
                raise
        else:
            raise Error(grpc.StatusCode.UNAVAILABLE, "", "the server ended the stream")
        finally:
            outbox.put(None)

    def _receive(self, response: PlayResponse) -> None:
        tag, view = response.tag, response.view
        if not (held := self._held.get(tag)):
            return
        if response.HasField("refusal"):
            try:
                self._refused(tag, held, response.refusal)
            except (BotError, Error) as error:
                self.drop(tag)
                self._tell((tag, error))
        elif view.HasField("result"):
            del self._held[tag]
            self._tell((tag, view))
            self._room.release()
            self._tell_if_done()
        elif view.HasField("decision"):
            held.offered = True
            if held.view is not None and is_same_question(held.view, view):
                self._send_answer(held)
            else:
                held.view, held.answer = view, None
                self._tell((tag, view))

    def _refused(self, tag: int, held: Held, refusal: PlayRefusal) -> None:
        error = from_refusal(refusal)
        if is_transient(error):
            held.offered = held.offered and refusal.decision_id != 0
            self._repeat_soon(tag)
        elif error.reason == "HISTORY_LOST":
            held.view, held.answer, held.offered = None, None, False
            self._repeat_soon(tag)
        elif refusal.decision_id == 0 or error.reason == "NO_SUCH_GAME":
            raise error
        elif held.view is None or held.answer is None:
            pass  # It refuses an answer to a position that has been replaced since.
        elif error.code == grpc.StatusCode.INVALID_ARGUMENT:
            raise BotError(f"the bot's choice is not legal: {error}", held.view) from error
        # With these the answer came too late, as after a time-out, and the server sends whatever comes next.
        elif error.code.name not in ("ABORTED", "FAILED_PRECONDITION", "NOT_FOUND"):
            raise error

    def _repeat_soon(self, tag: int) -> None:
        if not self._to_repeat:
            timer = threading.Timer(PAUSE, self._repeat)
            timer.daemon = True
            timer.start()
        self._to_repeat.add(tag)

    def _repeat(self) -> None:
        with self._lock:
            for tag in self._to_repeat & self._held.keys():
                if self._held[tag].offered:
                    self._send_answer(self._held[tag])
                else:
                    self._attach(tag)
            self._to_repeat.clear()


def seat_news(notice: tuple[int, View | Exception] | Exception) -> tuple[int, View]:
    """Raises any failure, for those who give up at the first."""
    if isinstance(notice, Exception):
        raise notice
    tag, news = notice
    if isinstance(news, Exception):
        raise news
    return tag, news


def results(
    connection: Connection, bot: Bot, seats: Iterable[Seat], at_once: int, language: str | None = None
) -> Iterator[tuple[int, View]]:
    """Each seat's number with its final view, as the games end. The bot runs in the calling thread."""
    notices: SimpleQueue[Notice] = SimpleQueue()
    stream = PlayStream(connection, seats, at_once, notices.put, language)
    try:
        while (notice := notices.get()) is not None:
            tag, view = seat_news(notice)
            if view.HasField("result"):
                yield tag, view
                continue
            try:
                stream.answer(tag, view, bot(view))
            except Exception as error:
                if failure := stream.bot_failed(tag, view, error):
                    raise failure from error
    finally:
        stream.close()
