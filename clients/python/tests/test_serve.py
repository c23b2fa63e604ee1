"""A bot that stays online: what it takes, and what its faults cost."""

import asyncio
import logging
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pytest

import cardhall
from cardhall import aio
from cardhall._connection import bearer
from cardhall._keys import config_folder
from cardhall._serving import inbox
from cardhall._threads import in_own_thread
from cardhall._types import clock_message, duration
from cardhall.v1 import tournament_service_pb2 as pb
from cardhall.v1.deck_pb2 import DeckList
from cardhall.v1.game_pb2 import END_REASON_RESIGNED
from cardhall.v1.player_service_pb2 import ReplaceKeyRequest
from cardhall.v1.tournament_service_pb2_grpc import TournamentServiceStub
from online import PATIENCE, Serve, Served, is_listed, played_out, until
from proxy import Proxy
from support import ROOT, SEATS, Connect, Mortal, first_bot, random_bot


def key_of(bot: Served) -> str:
    return (config_folder() / f"bot-{quote(bot.name)}/local.keys").read_text().strip()


def test_by_default_it_plays_every_game_with_any_clock(connect: Connect, oh_hell_server: str, serve: Serve) -> None:
    bot = serve(oh_hell_server, random_bot, connect=connect)
    for game in [*SEATS, "oh-hell"]:
        end = cardhall.play(random_bot, game, bot.at, oh_hell_server)
        assert played_out(end)
        assert [seat.name for seat in end.seats].count(bot.name) == len(end.seats) - 1
    assert played_out(cardhall.play(random_bot, "algolike", bot.at, oh_hell_server, clock=(30, 60)))
    with cardhall.Client(oh_hell_server) as client:
        assert [listed.places for listed in client.bots("oh-hell") if listed.name == bot.name] == [16]


def test_three_seats_of_one_game_are_played_in_that_games_thread(server: str, serve: Serve) -> None:
    seats, threads = defaultdict(set), defaultdict(set)

    def choose(view: cardhall.View) -> int:
        seats[view.game_id].add(view.seat)
        threads[view.game_id].add(threading.current_thread())
        return 0

    ends = cardhall.play_many(first_bot, "birdhead", serve(server, choose).at, server, games=2, seat=2)
    assert played_out(*ends)
    assert list(seats.values()) == [{0, 1, 3}] * 2
    [one], [other] = threads.values()
    assert one is not other
    until(lambda: not (one.is_alive() or other.is_alive()))


def test_it_takes_only_what_it_offers(client: cardhall.Client, server: str, serve: Serve) -> None:
    terms = {"shortest_clock": 10, "longest_clock": (60, 300), "rated": False, "description": "Guesses low"}
    bot = serve(server, games=["algolike", "duel"], at_once=5, **terms)
    [listed] = [listed for listed in client.bots("duel") if listed.name == bot.name]
    assert (listed.offer.description, listed.places, listed.built_in) == ("Guesses low", 5, False)
    assert bot.name not in [listed.name for listed in client.bots("birdhead")]
    assert "greedy" in [listed.name for listed in client.bots("birdhead")]
    refused: list[tuple[str, dict[str, Any], str]] = [
        ("birdhead", {"clock": 30}, "plays only duel, algolike"),
        ("algolike", {"clock": 5}, "at least 10s"),
        ("algolike", {"clock": (30, 301)}, "at most"),
        ("algolike", {}, "needs a clock"),
        ("algolike", {"clock": 30, "rated": True}, "only unrated"),
    ]
    with cardhall.Client(server, name=f"not {bot.name}") as rival:
        for game, table, words in refused:
            with pytest.raises(cardhall.Error, match=f"{words}.*NOT_ACCEPTED"):
                cardhall.play(first_bot, game, bot.at, rival, **table)
        assert played_out(cardhall.play(first_bot, "algolike", bot.at, rival, clock=30))


def test_it_brings_its_deck_only_where_there_are_decks(server: str, serve: Serve) -> None:
    first_seen: dict[str, object] = {}

    def choose(view: cardhall.View) -> int:
        first_seen.setdefault(view.game_id, [card for side in view.duel.sides for card in side.hand])
        return 0

    for deck in ("fire", "fire", "aqua"):
        bot = serve(server, choose, deck=ROOT / f"data/decks/{deck}.json")
        cardhall.play(first_bot, "duel", bot.at, server, seed=1, seat=1)
    first, second, third = first_seen.values()
    assert first == second != third
    assert played_out(cardhall.play(first_bot, "algolike", bot.at, server))


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"deck": "bad.txt"}, cardhall.Error, "bad.txt.*ILLEGAL_DECK"),
        ({"deck": "absent.txt"}, cardhall.Error, "no file and no deck"),
        ({"deck": DeckList()}, cardhall.Error, "ILLEGAL_DECK"),
        ({"games": ["poker"]}, ValueError, "no game 'poker'"),
        ({"games": []}, ValueError, "names no game"),
        ({"at_once": 0}, ValueError, "from 1 to"),
        ({"game": "duel"}, TypeError, "no option 'game'; choose from games"),
        ({"accept": ["friend"]}, TypeError, "a function of a challenge"),
        ({"seek": True, "rated": False}, ValueError, "are rated"),
        ({"shortest_clock": 9, "longest_clock": 8}, cardhall.Error, "no game would fit"),
        ({"description": "x" * 301}, cardhall.Error, "300 characters"),
    ],
)
def test_a_mistake_in_the_options_fails_at_the_start(
    connect: Connect,
    server: str,
    serve: Serve,
    tmp_path: Path,
    monkeypatch: pytest.MonkeyPatch,
    options: dict[str, Any],
    kind: type[Exception],
    words: str,
) -> None:
    monkeypatch.chdir(tmp_path)
    Path("bad.txt").write_text("3 No Such Card\n")
    with pytest.raises(kind, match=words):
        serve(server, connect=connect, **options)


def test_it_needs_a_name(client: cardhall.Client) -> None:
    with pytest.raises(ValueError, match="name of its own"):
        client.serve(first_bot)


@pytest.mark.parametrize(
    ("fault", "words"),
    [(lambda: 1 // 0, "ZeroDivisionError"), (sys.exit, "SystemExit"), (cardhall.Action, "not legal")],
)
def test_a_fault_loses_that_game_only_and_is_logged_with_the_view(
    connect: Connect,
    client: cardhall.Client,
    server: str,
    serve: Serve,
    caplog: pytest.LogCaptureFixture,
    fault: Callable[[], object],
    words: str,
) -> None:
    caplog.set_level(logging.DEBUG, "cardhall")
    failed_at = []

    def choose(view: cardhall.View) -> object:
        if not view.spectators:
            return 0
        failed_at.append(view)
        return fault()

    bot = serve(server, choose, connect=connect)
    sound = client.create("birdhead", bot.at, seat=0)
    doomed = client.create("birdhead", bot.at, seat=0, spectators=True)
    secrets = [key_of(bot), *(seat.token for seat in bot.client.unfinished())]
    lost = client.play(first_bot, doomed)
    assert (lost.result.reason, lost.result.places[lost.seat]) == (END_REASON_RESIGNED, 1)
    assert played_out(client.play(first_bot, sound))
    [record] = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert words in record.message
    assert cardhall.describe(failed_at[0]) in record.message
    assert not [secret for secret in secrets if secret in caplog.text]


def test_accept_declines_with_a_reason_and_its_fault_declines_that_challenge_only(
    connect: Connect, server: str, serve: Serve, caplog: pytest.LogCaptureFixture
) -> None:
    verdicts: list[Any] = [True, None, False, "not\nnow\x1b" + "!" * 400]

    def accept(challenge: cardhall.Challenge) -> bool | str:
        return verdicts[challenge.clock.per_decision.seconds - 100]  # type: ignore[no-any-return]

    bot = serve(server, connect=connect, accept=accept)
    for clock, words in [(104, ": the bot has a fault"), (103, ": not now\ufffd!+"), (102, ""), (101, ": the bot has")]:
        with pytest.raises(cardhall.Error, match=f"{bot.name} declined the challenge{words}[^:]*DECLINED"):
            cardhall.play(first_bot, "algolike", bot.at, server, clock=clock)
    assert "IndexError" in caplog.text
    assert "not None" in caplog.text
    assert played_out(cardhall.play(first_bot, "algolike", bot.at, server, clock=100))


def test_a_stuck_decision_or_answer_holds_up_nothing_else(
    connect: Connect, client: cardhall.Client, server: str, serve: Serve
) -> None:
    stuck, go_on = threading.Semaphore(0), threading.Event()

    def hold(when: bool) -> bool:
        if when:
            stuck.release()
            go_on.wait()
        return True

    bot = serve(
        server, lambda view: hold(view.spectators) - 1, connect=connect, accept=lambda asked: hold(asked.seeded)
    )
    slow = client.create("algolike", bot.at, seat=1, spectators=True)
    unanswered = in_own_thread(lambda: client.create("algolike", bot.at, seed=1))
    assert stuck.acquire(timeout=PATIENCE)
    assert stuck.acquire(timeout=PATIENCE)
    assert played_out(cardhall.play(first_bot, "algolike", bot.at, server))
    go_on.set()
    assert played_out(*client.play_all(first_bot, [slow, unanswered.result(PATIENCE)]))


def test_coroutines_run_in_the_event_loop_and_cancelling_goes_offline(server: str, name: str) -> None:
    async def main() -> None:
        loop, thinking, cancelled = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()

        async def choose(view: cardhall.View) -> int:
            assert asyncio.get_running_loop() is loop
            if view.spectators:
                thinking.set()
                try:
                    await asyncio.Event().wait()
                finally:
                    cancelled.set()
            return 0

        async def accept(challenge: cardhall.Challenge) -> bool | str:
            return not challenge.seeded or "no seeds"

        async with aio.Client(server, name=name) as own, aio.Client(server) as client:
            serving = asyncio.create_task(own.serve(choose, accept=accept))
            await asyncio.to_thread(until, lambda: is_listed(server, name))
            seat = await client.create("algolike", f"@{name}", seat=1, spectators=True)
            await thinking.wait()
            assert played_out(*await aio.play_many(first_bot, "algolike", f"@{name}", client, games=3))
            with pytest.raises(cardhall.Error, match="no seeds"):
                await aio.play(first_bot, "algolike", f"@{name}", client, seed=1)
            serving.cancel()
            await cancelled.wait()
            await asyncio.to_thread(until, lambda: not is_listed(server, name))
            assert await client.unfinished() == [seat]

    asyncio.run(asyncio.wait_for(main(), PATIENCE))


def test_it_plays_the_invites_that_its_player_takes(client: cardhall.Client, server: str, serve: Serve) -> None:
    host = client.create("algolike", "invite")
    serve(server).client.join(host.invites[0])
    assert played_out(client.play(first_bot, host))


def test_it_accepts_an_invitation_to_a_tournament_and_plays_it(
    client: cardhall.Client, server: str, serve: Serve
) -> None:
    bot, key = serve(server), client._player.key()
    terms = pb.TournamentTerms(
        kind=client.game_info("algolike").kind,
        format=pb.TOURNAMENT_FORMAT_ROUND_ROBIN,
        games=2,
        clock=clock_message(600),
        wait=duration(600),
    )
    tournaments = TournamentServiceStub(client._connection.servers[0].channel)
    request = pb.CreateTournamentRequest(terms=terms, players=[bot.at, "random"])
    look = pb.GetTournamentRequest(tournament=tournaments.CreateTournament(request, metadata=bearer(key)).tournament.id)
    until(lambda: tournaments.GetTournament(look, metadata=bearer(key)).tournament.games_finished == 2)


def test_when_idle_it_seeks_rated_games(mortal: Mortal, serve: Serve, name: str) -> None:
    bot = serve(mortal.address, games=["duel", "algolike"], deck="starter-fire", seek=True)
    with cardhall.Client(mortal.address, name=name) as rival:
        for game in ("algolike", "duel"):
            end = rival.play(random_bot, rival.seek(game))
            assert end.rated
            assert played_out(end)
            assert {seat.name for seat in end.seats} == {name, bot.name}
        busy = rival.create("algolike", bot.at, seat=0)
        rival.play(first_bot, rival.create("algolike", bot.at))
        assert bot.name not in [seat.name for seat in rival.view(rival.seek("algolike", fill_after=0.5)).seats]
        rival.resign(busy)


def test_a_program_stops_it_after_its_games_and_those_it_has_accepted(
    connect: Connect, client: cardhall.Client, server: str, serve: Serve
) -> None:
    accepted, go_on = threading.Event(), threading.Event()
    bot = serve(server, connect=connect, accept=lambda challenge: accepted.set() or True)  # type: ignore[func-returns-value]
    slow = serve(server, accept=lambda challenge: go_on.wait())
    promised = in_own_thread(lambda: client.create("birdhead", [bot.at, slow.at, "random"]))
    accepted.wait(PATIENCE)
    bot.stop.set()
    until(lambda: not is_listed(server, bot.name))
    with pytest.raises(cardhall.Error, match="takes no challenges just now"):
        client.create("algolike", bot.at)
    go_on.set()
    seat = promised.result(PATIENCE)
    assert not bot.call.done()
    assert played_out(client.play(first_bot, seat))
    assert bot.call.result(PATIENCE) is None


def test_it_waits_for_a_server_for_longer_than_its_patience_and_plays_on(
    mortal: Mortal, name: str, caplog: pytest.LogCaptureFixture
) -> None:
    caplog.set_level(logging.INFO, "cardhall")
    mortal.kill()
    with closing(Served(mortal.address, name=name, connect=partial(cardhall.Client, patience=0))) as bot:
        until(lambda: "waiting for the server" in caplog.text)
        mortal.start()
        until(lambda: "is online" in caplog.text)
        with cardhall.Client(mortal.address) as client:
            seat = client.create("algolike", bot.at, seat=0)
            mortal.kill()
            until(lambda: "offline, and will keep trying" in caplog.text)
            mortal.start()
            end = client.play(first_bot, seat)
    assert played_out(end)
    line = f"{name} is online: http://{mortal.address}/#/player/{end.seats[1].player_id}"
    assert [message for message in caplog.messages if "is online" in message] == [line] * 2


def test_it_can_be_stopped_while_it_waits_for_a_server(connect: Connect, dead_address: str) -> None:
    with closing(Served(dead_address, connect=connect)) as bot:
        bot.stop.set()
        assert bot.call.result(PATIENCE) is None


def test_it_opens_a_silent_inbox_again(
    client: cardhall.Client, proxy: Proxy, serve: Serve, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(inbox, "LONGEST_SILENCE", 1.0)
    proxy.to_silence["OpenInbox"] = 1
    assert played_out(cardhall.play(first_bot, "algolike", serve(proxy.address).at, client))
    assert not proxy.to_silence["OpenInbox"]


def test_it_ends_when_its_key_is_replaced(client: cardhall.Client, server: str, serve: Serve) -> None:
    bot = serve(server)
    client._call(lambda stubs: stubs.players.ReplaceKey, ReplaceKeyRequest(), key_of(bot))
    with pytest.raises(cardhall.Error, match="UNKNOWN_KEY"):
        bot.call.result(PATIENCE)
