import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import cardhall
from support import Mortal, first_bot, random_bot, run


def test_games_outlast_kills_and_the_bot_is_asked_once_for_each_decision(mortal: Mortal) -> None:
    asked = []

    def bot(view: cardhall.View) -> int:
        asked.append((view.game_id, view.decision.id))
        if len(asked) in (5, 40, 90):
            mortal.restart()
        return 0

    def tables(bot: cardhall.Bot) -> list[object]:
        results = cardhall.play_many(bot, "birdhead", server=mortal.address, games=8, at_once=4, seed=1, clock=600)
        return [view.birdhead for view in results]

    assert tables(bot) == tables(first_bot)
    assert (mortal.kills, len(set(asked))) == (3, len(asked))


def test_play_moves_to_the_next_address_when_a_server_dies(mortal: Mortal) -> None:
    first = mortal.address
    mortal.kill()
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        second = f"127.0.0.1:{spare.getsockname()[1]}"
        mortal.start()

        def bot(view: cardhall.View) -> int:
            if view.decision.id == 3:
                mortal.kill()
                spare.close()
                mortal.address = second
                mortal.start()
            return 0

        assert cardhall.play(bot, "birdhead", server=[second, first]).HasField("result")
    assert mortal.server.address == second


def test_an_absent_server_is_named(dead_address: str) -> None:
    with cardhall.Client(dead_address, patience=0.2) as client, pytest.raises(cardhall.Error) as raised:
        cardhall.play(first_bot, "duel", server=client)
    assert raised.value.reason == "UNREACHABLE"
    assert f"no answer from {dead_address}" in str(raised.value)


def test_a_seek_outlasts_a_restart(mortal: Mortal) -> None:
    with cardhall.Client(mortal.address, name="patient") as client, ThreadPoolExecutor() as threads:
        client.unfinished()
        seeking = threads.submit(client.seek, "algolike", fill_after=1, fill_bot="random")
        threading.Event().wait(0.3)
        mortal.restart()
        assert [seeking.result(30)] == client.unfinished()


def test_a_bot_that_loses_its_simulation_to_a_restart_is_asked_again(mortal: Mortal) -> None:
    with cardhall.Client(mortal.address) as client:

        def bot(view: cardhall.View) -> int:
            with client.simulator() as simulator:
                worlds = simulator.fork(view)
                if not mortal.kills:
                    mortal.restart()
                simulator.roll_out(worlds)
            return 0

        assert cardhall.play(bot, "algolike", server=client).HasField("result")


def test_tls_is_spoken_and_an_unknown_certificate_is_not_trusted(tmp_path: Path) -> None:
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    options = "-x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    run("openssl", "req", *options.split(), "-keyout", key, "-out", cert)
    with cardhall.LocalServer(args=["--tls-cert", str(cert), "--tls-key", str(key)]) as server:
        with cardhall.Client(server.address, tls_ca=cert) as client:
            assert cardhall.play(random_bot, "algolike", server=client).HasField("result")
            assert client.create("algolike", "invite").invite_links[0].startswith(f"https://{server.address}/#/")
        with cardhall.Client(f"https://{server.address}", patience=0) as client, pytest.raises(cardhall.Error):
            client.game_info("algolike")


def test_playing_needs_no_account_where_registration_is_closed(monkeypatch: pytest.MonkeyPatch) -> None:
    secret = "the operator's own secret"
    with cardhall.LocalServer(args=["--registration-secret", secret]) as server:
        assert cardhall.play(random_bot, "algolike", server=server.address).HasField("result")
        with cardhall.Client(server.address, name="entrant") as client:
            with pytest.raises(cardhall.Error, match="secret"):
                client.create("algolike")
            monkeypatch.setenv("CARDHALL_REGISTRATION_SECRET", secret)
            assert [client.create("algolike")] == client.unfinished()


def test_a_local_server_says_why_it_did_not_start(tmp_path: Path) -> None:
    with pytest.raises(RuntimeError, match=r"missing\.json"):
        cardhall.LocalServer(args=["--cards", str(tmp_path / "missing.json")])
    with pytest.raises(FileNotFoundError, match="CARDHALL_BIN"):
        cardhall.LocalServer(binary=tmp_path / "missing")
