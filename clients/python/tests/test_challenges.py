"""Playing against "@NAME"."""

import asyncio
import signal
import sys
import threading
from pathlib import Path

import pytest

import cardhall
from cardhall import aio
from cardhall.v1.challenge_service_pb2 import CHALLENGE_STATUS_WITHDRAWN, GetChallengeRequest
from online import Launch, Serve, Served, is_listed, played_out, until
from support import Connect, first_bot, random_bot


class Undecided:
    """An accept function that takes some challenges, and then never answers."""

    def __init__(self, takes: int) -> None:
        self.takes = takes
        self.open: list[str] = []

    def __call__(self, challenge: cardhall.Challenge) -> bool:
        self.takes -= 1
        if self.takes < 0:
            self.open.append(challenge.id)
            threading.Event().wait()
        return True

    def was_withdrawn(self, bot: Served) -> bool:
        [request] = [GetChallengeRequest(challenge_id=one) for one in self.open]
        answer = bot.client._call(lambda stubs: stubs.challenges.GetChallenge, request, bot.client._player.key())
        return answer.challenge.status == CHALLENGE_STATUS_WITHDRAWN


def test_two_hundred_games_wait_for_four_places_and_the_seats_are_drawn(
    client: cardhall.Client, server: str, serve: Serve
) -> None:
    bot = serve(server, random_bot, at_once=4)
    ends = cardhall.play_many(random_bot, "algolike", bot.at, client, games=200)
    assert played_out(*ends)
    assert len({end.game_id for end in ends}) == 200
    seats = [end.seat for end in ends]
    assert 50 < sum(seats) < 150
    assert seats != [0, 1] * 100
    assert client.unfinished() == bot.client.unfinished() == []


def test_players_and_built_in_bots_mix_in_the_order_given(server: str, serve: Serve) -> None:
    one, other = serve(server), serve(server)
    end = cardhall.play(first_bot, "birdhead", [one.at, "greedy", other.at], server, seat=1)
    assert (end.seat, [end.seats[seat].name for seat in (0, 2, 3)]) == (1, [one.name, "greedy", other.name])
    assert played_out(end)


def test_a_guest_plays_and_takes_a_rematch(
    connect: Connect, server: str, serve: Serve, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    bot = serve(server)
    (tmp_path / "file").touch()
    monkeypatch.setenv("CARDHALL_CONFIG_DIR", str(tmp_path / "file/no-room-for-a-key"))
    with connect(server) as guest:
        seat = guest.create("duel", bot.at, seat=0, clock=(50, 60), bot_deck="starter-aqua")
        with pytest.raises(cardhall.Error, match="NOT_FINISHED"):
            guest.rematch(seat)
        first = guest.play(random_bot, seat)
        second = guest.play(random_bot, guest.rematch(seat, deck="starter-fire"))
    assert played_out(first, second)
    assert (first.seats[0].player_id, second.seat, second.per_decision.seconds) == ("", 1, 50)


def test_a_named_bot_plays_a_rated_game(client: cardhall.Client, server: str, serve: Serve, name: str) -> None:
    bot = serve(server)
    with pytest.raises(ValueError, match="name of its own"):
        cardhall.play(first_bot, "algolike", bot.at, client, rated=True)
    with cardhall.Client(server, name=name) as rival:
        assert not cardhall.play(first_bot, "algolike", bot.at, rival).rated
        assert cardhall.play(first_bot, "algolike", bot.at, rival, rated=True).rated
        assert cardhall.play(first_bot, "algolike", "random", rival, rated=True).rated
    until(lambda: [entry.games for entry in client.ratings("algolike") if entry.name == bot.name] == [1])


def test_each_refusal_names_its_cause(client: cardhall.Client, server: str, serve: Serve) -> None:
    bot = serve(server, at_once=1)
    seat = client.create("algolike", bot.at, seat=0)
    with pytest.raises(cardhall.Error, match=f"{bot.name}.* is playing all the games it can.*NO_PLACE"):
        cardhall.play(first_bot, "algolike", bot.at, client)
    with pytest.raises(cardhall.Error, match="NO_PLACE"):
        asyncio.run(aio.play(first_bot, "algolike", bot.at, client))
    client.resign(seat)
    bot.close()
    until(lambda: not is_listed(server, bot.name))
    with pytest.raises(cardhall.Error, match=f"{bot.name}.* is not online.*OFFLINE"):
        cardhall.play_many(first_bot, "algolike", bot.at, client, games=2)
    with pytest.raises(cardhall.Error, match=r"nobody at all.*NO_SUCH_PLAYER"):
        cardhall.play(first_bot, "algolike", "@nobody at all", client)
    with pytest.raises(ValueError, match="no invite"):
        client.create("birdhead", [bot.at, "invite", "random"])
    with pytest.raises(ValueError, match="no open replay"):
        client.create("algolike", bot.at, open_replay=True)


def test_many_games_give_up_on_a_bot_that_stays_away(server: str, serve: Serve) -> None:
    def leave(challenge: cardhall.Challenge) -> bool:
        bot.stop.set()
        until(lambda: not is_listed(server, bot.name))
        return True

    bot = serve(server, accept=leave)
    with cardhall.Client(server, patience=0.5) as client, pytest.raises(cardhall.Error, match=r"OFFLINE|NOT_ACCEPTED"):
        cardhall.play_many(first_bot, "algolike", bot.at, client, games=3, at_once=1)


def test_a_declined_challenge_costs_none_of_the_games_in_play(server: str, serve: Serve) -> None:
    verdicts, declined, seats = [False, True], threading.Event(), list[cardhall.Seat]()

    def accept(challenge: cardhall.Challenge) -> bool:
        if len(verdicts) == 1:
            declined.set()
        return verdicts.pop()

    def choose(view: cardhall.View) -> int:
        seats[:] = seats or bot.client.unfinished()
        return declined.wait() - 1

    bot = serve(server, choose, accept=accept)
    with pytest.raises(cardhall.Error, match="DECLINED"):
        cardhall.play_many(first_bot, "birdhead", bot.at, server, games=2)
    assert played_out(bot.client.view(seats[0]))


def test_a_blocked_player_is_refused_until_unblocked(connect: Connect, server: str, serve: Serve, name: str) -> None:
    bot = serve(server, connect=connect)
    with cardhall.Client(server, name=name) as pest:
        pest.unfinished()
        bot.client.block(name)
        with pytest.raises(cardhall.Error, match="no challenges from you"):
            pest.create("algolike", bot.at)
        bot.client.unblock(f"@{name}")
        assert played_out(cardhall.play(first_bot, "algolike", bot.at, pest))


@pytest.mark.parametrize(
    "call",
    [
        "cardhall.play_many(lambda view: time.sleep(600), 'algolike', sys.argv[2], sys.argv[1], games=9)",
        "asyncio.run(aio.play_many(lambda view: asyncio.sleep(600), 'algolike', sys.argv[2], sys.argv[1], games=9))",
    ],
    ids=["sync", "asyncio"],
)
def test_ctrl_c_leaves_no_open_challenge_and_no_unplayed_game(
    server: str, serve: Serve, launch: Launch, call: str
) -> None:
    bot = serve(server, accept=(accept := Undecided(takes=3)))
    script = f"import asyncio, sys, time, cardhall; from cardhall import aio; {call}"
    program = launch(sys.executable, "-c", script, server, bot.at)
    until(lambda: accept.open)
    assert len(bot.client.unfinished()) == 3
    program.ctrl_c()
    assert program.status() == -signal.SIGINT
    assert accept.was_withdrawn(bot)
    assert bot.client.unfinished() == []


def test_a_failing_challenger_leaves_no_game_behind(client: cardhall.Client, server: str, serve: Serve) -> None:
    bot = serve(server)
    with pytest.raises(cardhall.BotError):
        cardhall.play_many(lambda view: -1, "algolike", bot.at, client, games=50, seat=0)
    assert bot.client.unfinished() == []


def test_a_cancelled_create_withdraws_its_challenge(server: str, serve: Serve) -> None:
    bot = serve(server, accept=(accept := Undecided(takes=0)))

    async def main() -> None:
        async with aio.Client(server) as client:
            asking = asyncio.create_task(client.create("algolike", bot.at))
            await asyncio.to_thread(until, lambda: accept.open)
            asking.cancel()
            await asyncio.wait([asking])

    asyncio.run(main())
    assert accept.was_withdrawn(bot)
