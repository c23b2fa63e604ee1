import asyncio
import pickle
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import cardhall
from cardhall import aio
from cardhall.v1 import game_pb2
from cardhall.v1.birdhead_pb2 import BirdheadAction
from support import SEATS, first_bot, random_bot


@pytest.mark.parametrize("game", SEATS)
def test_one_call_plays_a_game_and_every_view_can_be_described(server: str, game: str) -> None:
    def bot(view: cardhall.View) -> cardhall.Action:
        assert f"  0: {cardhall.describe_action(view.decision.legal_actions[0])}" in cardhall.describe(view)
        return random_bot(view)

    result = cardhall.play(bot, game=game, against="easy", server=server, seat=1)
    assert (result.seat, len(result.result.places)) == (1, SEATS[game])
    assert result.result.reason == game_pb2.END_REASON_RULES
    assert f"{result.result.places[1]}. seat 1 (you)" in cardhall.describe(result)


def test_an_action_and_its_index_make_the_same_game(server: str) -> None:
    bots: list[cardhall.Bot] = [
        first_bot,
        lambda view: np.int64(0),
        lambda view: view.decision.legal_actions[0],
        lambda view: view.decision.legal_actions[0].birdhead,
    ]
    tables = [cardhall.play(bot, "birdhead", server=server, seed=5).birdhead for bot in bots]
    assert tables == [tables[0]] * len(bots)


def test_many_games_come_back_in_order_with_no_more_than_asked_in_play(client: cardhall.Client) -> None:
    in_play = []

    def bot(view: cardhall.View) -> int:
        in_play.append(len(client.unfinished()))
        return 0

    results = cardhall.play_many(bot, "algolike", server=client, games=12, at_once=3, seed=100)
    assert [view.seat for view in results] == [0, 1] * 6
    assert results[7].algolike == cardhall.play(first_bot, "algolike", server=client, seed=107, seat=1).algolike
    assert 1 < max(in_play) <= 3


@pytest.mark.parametrize(
    ("bot", "cause", "words"),
    [
        (lambda view: 1 // 0, ZeroDivisionError, "ZeroDivisionError"),
        (lambda view: None, TypeError, "not None"),
        (lambda view: -1, IndexError, "-1 is not the index"),
        (lambda view: BirdheadAction(cards=[2, 3, 4, 5]), cardhall.Error, "not legal"),
    ],
)
def test_a_bots_failure_surfaces_with_its_view(
    client: cardhall.Client, bot: Callable[[cardhall.View], Any], cause: type, words: str
) -> None:
    with pytest.raises(cardhall.BotError, match=words) as raised:
        cardhall.play(bot, "birdhead", server=client)
    error, [seat] = raised.value, client.unfinished()
    assert isinstance(error.__cause__, cause)
    assert error.view == client.view(seat) == pickle.loads(pickle.dumps(error)).view
    assert f"hand: {' '.join(map(str, error.view.birdhead.hand))}" in str(error)


def test_a_refusal_names_its_cause(client: cardhall.Client) -> None:
    with pytest.raises(cardhall.Error, match="choose from") as raised:
        cardhall.play(first_bot, "birdhead", against="nobody", server=client)
    assert (raised.value.code.name, raised.value.reason) == ("INVALID_ARGUMENT", "UNKNOWN_BOT")
    with pytest.raises(cardhall.Error) as raised:
        client.play(first_bot, cardhall.Seat(client.create("algolike").game_id, "wrong"))
    assert raised.value.code.name == "PERMISSION_DENIED"
    with pytest.raises(ValueError, match="duel, algolike, birdhead"):
        cardhall.play(first_bot, "poker", server=client)
    with pytest.raises(TypeError, match="no option 'sed'"):
        cardhall.play(first_bot, "duel", server=client, sed=1)  # type: ignore[call-arg]


def test_an_invited_player_takes_the_other_seat(client: cardhall.Client) -> None:
    host = client.create("duel", against="invite", seat=1, deck="starter-fire")
    guest = client.join(host.invites[0], deck="aqua")
    ours, theirs = client.play_all(random_bot, [host, guest])
    assert (ours.seat, theirs.seat, ours.result) == (1, 0, theirs.result)
    assert host.token not in repr(host)


def test_a_new_client_finds_the_unfinished_games(client: cardhall.Client, server: str) -> None:
    left = [client.create("algolike"), client.create("birdhead")]
    client.resign(client.create("duel"))
    with cardhall.Client(server) as later:
        assert set(later.unfinished()) == set(left)
        assert later.unfinished("birdhead") == left[1:]
        later.play_all(random_bot, later.unfinished())
        assert later.unfinished() == []


def test_a_bot_that_is_too_slow_gets_the_result(client: cardhall.Client) -> None:
    def slow(view: cardhall.View) -> int:
        while not client.view(seat).HasField("result"):
            time.sleep(0.05)
        return 0

    seat = client.create("algolike", clock=1)
    assert client.play(slow, seat).result.reason == game_pb2.END_REASON_TIMED_OUT


def test_a_named_bot_is_rated_and_labelled(client: cardhall.Client, server: str) -> None:
    with pytest.raises(ValueError, match="name of its own"):
        client.seek("algolike")
    for _ in range(2):
        with cardhall.Client(server, name="挑戦者/1") as named:
            assert named.play(random_bot, named.seek("algolike", fill_after=0, fill_bot="random")).rated
    # A game is rated a moment after it ends.
    deadline = time.monotonic() + 30
    while ("挑戦者/1", True, 2) not in [(entry.name, entry.bot, entry.games) for entry in client.ratings("algolike")]:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_coroutine_bots_think_side_by_side(server: str) -> None:
    async def main() -> list[cardhall.View]:
        thinking, all_thinking = set(), asyncio.Event()

        async def bot(view: cardhall.View) -> int:
            thinking.add(view.game_id)
            if len(thinking) == 5:
                all_thinking.set()
            await all_thinking.wait()
            return 0

        return await asyncio.wait_for(aio.play_many(bot, "algolike", server=server, games=5), 30)

    assert [view.HasField("result") for view in asyncio.run(main())] == [True] * 5


def test_a_coroutine_bots_exception_surfaces_with_its_view(server: str) -> None:
    async def bot(view: cardhall.View) -> int:
        raise KeyError("planted")

    with pytest.raises(cardhall.BotError, match="planted") as raised:
        asyncio.run(aio.play(bot, "algolike", server=server))
    assert isinstance(raised.value.__cause__, KeyError)
    assert raised.value.view.HasField("decision")


def test_seekers_meet_but_not_one_that_was_cancelled(server: str) -> None:
    async def main() -> tuple[cardhall.View, cardhall.View]:
        async with (
            aio.Client(server, name="gone") as gone,
            aio.Client(server, name="left") as left,
            aio.Client(server, name="right") as right,
        ):
            with pytest.raises(asyncio.TimeoutError):
                await asyncio.wait_for(gone.seek("birdhead", seats=2), 0.5)
            await gone.unfinished()
            seats = await asyncio.gather(left.seek("birdhead", seats=2), right.seek("birdhead", seats=2))
            return await asyncio.gather(left.play(random_bot, seats[0]), right.play(random_bot, seats[1]))

    one, other = asyncio.run(asyncio.wait_for(main(), 30))
    assert one.game_id == other.game_id
    assert {seat.name for seat in one.seats} == {"left", "right"}


def test_a_description_passes_on_no_control_character() -> None:
    view = cardhall.View(seats=[game_pb2.SeatInfo(name="a\x1b[2J\nb")])
    assert cardhall.describe(view).splitlines()[1] == "seat 0 (a\ufffd[2J\ufffdb)"


def test_with_a_clock_no_game_waits_behind_another_and_numpy_numbers_are_a_clock(client: cardhall.Client) -> None:
    asked = []

    def bot(view: cardhall.View) -> int:
        asked.append(view.game_id)
        assert len(client.unfinished("algolike")) == 1
        return 0

    clocks: list[Any] = [np.float32(30), np.int64(30), np.array([30, 5]), (np.float64(30), np.int8(5))]
    for clock in clocks:
        results = cardhall.play_many(bot, "algolike", server=client, games=3, clock=clock, seat=0)
        assert [view.per_decision.seconds for view in results] == [30] * 3
    assert len(set(asked)) == 12
