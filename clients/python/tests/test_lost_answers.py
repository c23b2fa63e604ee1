"""Every call that writes can be retried, and lands once."""

import logging
from pathlib import Path

import pytest

import cardhall
from online import Serve, until
from proxy import Proxy
from support import Connect, first_bot


def own_decks(client: cardhall.Client) -> list[str]:
    return [deck.name for deck in client.decks.all() if not deck.starter]


def test_a_bot_keeps_its_name(connect: Connect, proxy: Proxy, name: str) -> None:
    proxy.to_lose["Register"] = 2
    with connect(proxy.address, name=name) as client:
        assert client.view(client.create("algolike")).seats[0].name == name
    assert proxy.lost == ["Register"] * 2


def test_the_next_run_gets_the_key_that_this_one_gave_up_on(
    connect: Connect, proxy: Proxy, name: str, tmp_path: Path
) -> None:
    proxy.to_lose["Register"] = 1
    with connect(proxy.address, name=name, patience=0) as client, pytest.raises(cardhall.Error, match="UNREACHABLE"):
        client.unfinished()
    with connect(proxy.address, name=name) as client:
        assert client.view(client.create("algolike")).seats[0].name == name
    assert [path.name for path in tmp_path.glob("config/*/*")] == ["local.keys"]


def test_another_user_cannot_take_the_same_name(
    server: str, name: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    with cardhall.Client(server, name=name) as first:
        first.unfinished()
    monkeypatch.setenv("CARDHALL_CONFIG_DIR", str(tmp_path / "other"))
    with cardhall.Client(server, name=name) as second, pytest.raises(cardhall.Error, match="NAME_TAKEN"):
        second.unfinished()


def test_a_deck_is_stored_replaced_and_deleted_once(connect: Connect, proxy: Proxy) -> None:
    proxy.to_lose.update(["CreateDeck", "UpdateDeck", "DeleteDeck"])
    with connect(proxy.address) as client:
        saved = client.decks.save("starter-fire", name="mine")
        assert own_decks(client) == ["mine"]
        replaced = client.decks.save("starter-aqua", name="mine")
        assert (replaced.id, replaced.revision) == (saved.id, saved.revision + 1)
        assert client.decks.get("mine").list == client.decks.get("starter-aqua").list
        client.decks.delete("mine")
        assert own_decks(client) == []
        with pytest.raises(cardhall.Error, match="NO_SUCH_DECK"):
            client.decks.delete(saved)
    assert proxy.lost == ["CreateDeck", "UpdateDeck", "DeleteDeck"]


def test_each_seek_gives_one_game(connect: Connect, proxy: Proxy, name: str) -> None:
    with connect(proxy.address, name=name) as client:
        seats = []
        for _ in range(2):
            proxy.to_lose["Seek"] = 1
            seats.append(client.seek("algolike", fill_after=0, fill_bot="random"))
        assert client.unfinished() == seats[::-1]
    assert proxy.lost == ["Seek"] * 2


def test_a_game_is_created_and_joined_once(connect: Connect, proxy: Proxy) -> None:
    proxy.to_lose.update(["CreateGame", "JoinGame"])
    with connect(proxy.address) as client:
        host = client.create("algolike", against="invite")
        guest = client.join(host.invites[0])
        assert [seat.token for seat in client.unfinished()] == [host.token, guest.token]
    assert proxy.lost == ["CreateGame", "JoinGame"]


def test_a_challenge_and_its_rematch_give_one_game_each(
    connect: Connect, proxy: Proxy, serve: Serve, caplog: pytest.LogCaptureFixture
) -> None:
    calls = ["OpenInbox", "CreateChallenge", "AcceptChallenge", "Rematch"]
    caplog.set_level(logging.INFO, "cardhall")
    bot = serve(proxy.address)
    until(lambda: "is online" in caplog.text)
    proxy.to_lose.update(calls)
    with connect(proxy.address) as client:
        seat = client.create("algolike", against=bot.at)
        assert client.unfinished() == [seat]
        client.play(first_bot, seat)
        again = client.rematch(seat)
        assert client.unfinished() == [again]
        client.play(first_bot, again)
    assert sorted(proxy.lost) == sorted(calls)
