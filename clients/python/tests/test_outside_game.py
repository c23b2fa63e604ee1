"""A game that was added to the server works by its name, with its options, at any of its seat counts."""

import asyncio
import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest
from pettingzoo.test.api_test import api_test

import cardhall
from cardhall import aio, read_json
from cardhall.env import BatchEnv, PettingZooEnv, policy_bot
from cardhall.v1.game_service_pb2 import WatchGameRequest
from support import OH_HELL_BINARY, SEATS, Connect, Mortal, first_bot, random_bot


@pytest.fixture
def client(oh_hell_server: str) -> Iterator[cardhall.Client]:
    with cardhall.Client(oh_hell_server) as client:
        yield client


def test_one_call_plays_it_with_its_options(oh_hell_server: str) -> None:
    ends = [
        cardhall.play(random_bot, game="oh-hell", seats=7, options={"tricks": 5}, server=oh_hell_server),
        asyncio.run(aio.play(random_bot, game="Oh-Hell", seats=7, options={"tricks": 5}, server=oh_hell_server)),
    ]
    for end in ends:
        assert (len(end.result.places), dict(end.options)) == (7, {"tricks": 5})
        assert sum(read_json(end)["table"]["taken"]) == 5


def test_many_games_take_every_seat_in_turn(client: cardhall.Client) -> None:
    ends = cardhall.play_many(first_bot, "oh-hell", server=client, games=7, seats=7, options={"tricks": np.int64(1)})
    assert [(end.seat, end.options["tricks"]) for end in ends] == [(seat, 1) for seat in range(7)]


def test_the_server_lists_it_with_its_options_and_schemas(connect: Connect, oh_hell_server: str) -> None:
    with connect(oh_hell_server) as client:
        assert [kind.name for kind in client.game_kinds()] == [*SEATS, "oh-hell"]
        info = client.game_info("oh-hell")
    assert [option.name for option in info.options] == ["tricks"]
    assert "hand" in json.loads(info.view_schema)["properties"]


def test_a_bot_may_answer_with_plain_values(client: cardhall.Client) -> None:
    def by_hand(view: cardhall.View) -> cardhall.Choice:
        action = read_json(view.decision.legal_actions[0])
        return {"bid": np.uint8(action["bid"])} if "bid" in action else action

    by_index, by_value = (cardhall.play(bot, "oh-hell", server=client, seed=3) for bot in (first_bot, by_hand))
    assert read_json(by_index) == read_json(by_value)


@pytest.mark.parametrize(
    ("choice", "words"),
    [({"bid": 99}, "not legal"), ("pass", "unknown variant"), ([cardhall.Action()], "a choice is an action")],
)
def test_a_wrong_value_surfaces_with_the_view(client: cardhall.Client, choice: cardhall.Choice, words: str) -> None:
    with pytest.raises(cardhall.BotError, match=words) as raised:
        cardhall.play(lambda view: choice, "oh-hell", server=client)
    lines = str(raised.value).splitlines()
    assert f"hand: {json.dumps(read_json(raised.value.view)['hand'])}" in lines
    assert '  0: {"bid":0}' in lines


def test_events_are_read_as_views_are_and_a_message_without_json_says_so(client: cardhall.Client) -> None:
    seat = client.create("oh-hell", options={"tricks": 1})
    client.play(first_bot, seat)
    watch = client._connection.servers[0].games.WatchGame(WatchGameRequest(game_id=seat.game_id, token=seat.token))
    *_, scored, finished = [event for step in watch for event in step.events]
    assert read_json(scored)["scored"]["seat"] == 3
    with pytest.raises(ValueError, match="this Event holds no JSON"):
        read_json(finished)
    with pytest.raises(ValueError, match="this View holds no JSON"):
        read_json(client.view(client.create("birdhead")))


@pytest.mark.parametrize(
    ("game", "table", "error", "words"),
    [
        ("poker", {}, ValueError, "no game 'poker'; choose from duel, algolike, birdhead, oh-hell"),
        ("oh-hell", {"options": {"trick": 1}}, ValueError, "no option 'trick'; its options are: tricks"),
        ("duel", {"options": {"tricks": 1}}, ValueError, "its options are: none"),
        ("oh-hell", {"options": {"tricks": "5"}}, TypeError, "tricks is a whole number, not '5'"),
        ("oh-hell", {"options": {"tricks": 2**40}}, ValueError, "out of range for the option tricks"),
        ("oh-hell", {"options": "tricks=5"}, TypeError, "options is a dict"),
        ("oh-hell", {"options": {"tricks": 8}, "seats": 7}, cardhall.Error, "from 1 to 7, not 8"),
        ("oh-hell", {"seats": 8}, cardhall.Error, "3 to 7 seats, not 8"),
        ("oh-hell", {"tricks": 5}, TypeError, "go in options="),
    ],
)
def test_a_wrong_game_or_option_is_named(
    client: cardhall.Client, game: str, table: dict[str, Any], error: type[Exception], words: str
) -> None:
    with pytest.raises(error, match=words):
        cardhall.play(first_bot, game, server=client, **table)
    assert client.unfinished() == []


def test_its_invites_and_unfinished_games_go_by_its_name(client: cardhall.Client, oh_hell_server: str) -> None:
    client.create("algolike")
    host = client.create("oh-hell", ["invite", "random"], options={"tricks": 2})
    assert host.invite_links == (f"http://{oh_hell_server}/#/join/oh-hell/{host.invites[0]}",)
    with cardhall.Client(oh_hell_server) as later:
        assert later.unfinished()[0].invite_links == host.invite_links
        assert later.unfinished("oh-hell") == [host]
        ours, theirs = later.play_all(random_bot, [host, later.join(host.invite_links[0])])
    assert (ours.seat, theirs.seat, ours.result) == (0, 1, theirs.result)


def test_seekers_with_the_same_options_meet_and_only_the_defaults_are_rated(
    connect: Connect, oh_hell_server: str, request: pytest.FixtureRequest
) -> None:
    def seek(number: int, **wanted: Any) -> cardhall.View:  # noqa: ANN401
        with connect(oh_hell_server, name=f"{request.node.callspec.id} {number}") as client:
            return client.play(random_bot, client.seek("oh-hell", seats=3, **wanted))

    with ThreadPoolExecutor(3) as threads:
        ends = list(threads.map(lambda number: seek(number, options={"tricks": 2}), range(3)))
    assert {(end.game_id, end.options["tricks"], end.rated) for end in ends} == {(ends[0].game_id, 2, False)}
    assert seek(0, fill_after=0, fill_bot="random").rated
    with connect(oh_hell_server) as client:
        assert "random" in [entry.name for entry in client.ratings("oh-hell")]


def test_a_client_follows_a_restart_that_adds_or_removes_a_game(mortal: Mortal) -> None:
    with cardhall.Client(mortal.address) as client:
        duel = client.create("duel")
        with pytest.raises(ValueError, match="no game 'oh-hell'"):
            client.create("oh-hell")
        mortal.kill()
        mortal.start(OH_HELL_BINARY)
        seat = client.create("oh-hell")
    mortal.restart()
    with cardhall.Client(mortal.address) as client:
        assert duel in client.unfinished()
        with pytest.raises(cardhall.Error, match=r"oh-hell.*NOT_HOSTED"):
            client.play(first_bot, seat)


def test_the_simulator_deals_steps_and_forks_it(client: cardhall.Client) -> None:
    with client.simulator(seed=1) as simulator:
        dealt = simulator.deal("oh-hell", seats=7, options={"tricks": 3})
        [shown] = simulator.show(simulator.step(dealt, [{"bid": 2}]))
        view = read_json(shown.view)
        assert (len(view["hand"]), view["table"]["bids"]) == (3, [2])
        guesses = simulator.fork(shown.view, 2)
        assert [read_json(guess.view) for guess in simulator.show(guesses)] == [view] * 2
        assert len(simulator.roll_out(guesses)[0].rewards) == 7


def test_a_batch_has_its_seats_and_options(client: cardhall.Client) -> None:
    with BatchEnv("oh-hell", 4, against="random", server=client, seat=6, seats=7, options={"tricks": 2}) as env:
        steps, ended = env.reset(seed=1), []
        for _ in range(3):
            steps = env.step(steps.masks.argmax(axis=1))
            ended.append(bool(steps.done.all()))
    assert ended == [False, False, True], "a bid and two cards make a game"
    assert (steps.seats.tolist(), steps.places.shape) == ([6] * 4, (4, 7))
    bot = policy_bot(lambda observations, masks: masks.argmax(axis=1), client)
    assert cardhall.play(bot, "oh-hell", server=client, seats=7, options={"tricks": 2}).HasField("result")


@pytest.mark.filterwarnings("ignore:Observation (space for each agent probably|is not (a )?NumPy)")
def test_a_pettingzoo_env_has_its_seats_and_options(client: cardhall.Client) -> None:
    env = PettingZooEnv("oh-hell", client, seats=7, options={"tricks": 2}, render_mode="ansi")
    api_test(env, num_cycles=50)  # type: ignore[no-untyped-call]
    env.reset()
    assert len(read_json(env.view("player_6"))["hand"]) == 2
    assert str(env.render()).startswith("game, playing, as seen by seat 0\n")
