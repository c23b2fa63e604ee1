"""Play while the database goes back in time."""

import sqlite3
from contextlib import closing

import pytest

import cardhall
from cardhall.v1.game_service_pb2 import SubmitActionRequest
from support import Connect, Mortal


def submit(client: cardhall.Client, seat: cardhall.Seat, index: int) -> None:
    decision = client.view(seat).decision.id
    request = SubmitActionRequest(game_id=seat.game_id, token=seat.token, decision_id=decision, index=index, wait=True)
    client._call(lambda stubs: stubs.games.SubmitAction, request)


def test_the_bot_is_asked_again_from_where_the_database_stands(connect: Connect, mortal: Mortal) -> None:
    asked = []

    def bot(view: cardhall.View) -> int:
        asked.append(view.decision.id)
        if asked == [1, 2]:
            mortal.back_up()
        if asked == [1, 2, 3, 4, 5]:
            mortal.restore()
            mortal.start()
        return 0

    with connect(mortal.address) as client:
        assert client.play(bot, client.create("birdhead", seed=1)).HasField("result")
    assert asked == [1, 2, 3, 4, 5, *range(2, asked[-1] + 1)]


def test_an_answer_is_not_sent_to_another_position_of_the_same_id(connect: Connect, mortal: Mortal) -> None:
    asked: list[cardhall.View] = []

    def bot(view: cardhall.View) -> int:
        asked.append(view)
        if len(asked) == 1:
            mortal.back_up()
        if len(asked) == 2:
            mortal.restore()
            # At another address, so that the bot comes back only when decision 1 has had another answer.
            with cardhall.LocalServer(mortal.db) as other, cardhall.Client(other.address) as rival:
                submit(rival, seat, len(asked[0].decision.legal_actions) - 1)
            mortal.start()
        return 0

    with connect(mortal.address) as client:
        seat = client.create("birdhead", seed=1)
        assert client.play(bot, seat).HasField("result")
    assert [view.decision.id for view in asked[:4]] == [1, 2, 2, 3]
    assert asked[1].birdhead.hand != asked[2].birdhead.hand


def test_play_goes_on_when_a_running_server_finds_steps_missing(connect: Connect, mortal: Mortal) -> None:
    asked = []

    def bot(view: cardhall.View) -> int:
        asked.append(view.decision.id)
        if asked == [1, 2]:
            mortal.back_up()
        if asked == [1, 2, 3, 4]:
            with (
                closing(sqlite3.connect(mortal.db.with_suffix(".old"))) as old,
                closing(sqlite3.connect(mortal.db)) as live,
            ):
                old.backup(live)
        return 0

    with connect(mortal.address) as client:
        seat = client.create("birdhead", seed=1)
        result = client.play(bot, seat)
        assert asked[:6] == [1, 2, 3, 4, 2, 3]
        mortal.restart()
        assert client.view(seat) == result


def test_a_game_that_is_gone_is_an_error(connect: Connect, mortal: Mortal) -> None:
    def bot(view: cardhall.View) -> int:
        mortal.restore()
        mortal.start()
        return 0

    with connect(mortal.address) as client:
        client.unfinished()
        mortal.back_up()
        with pytest.raises(cardhall.Error, match="NO_SUCH_GAME"):
            client.play(bot, client.create("birdhead"))
        assert client.unfinished() == []
