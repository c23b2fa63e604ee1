import itertools
import os
import random
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import cardhall
from support import EXAMPLES, ROOT, SEATS, Mortal, run

BOT = [sys.executable, str(EXAMPLES / "bot.py")]
DUELS = int(os.environ.get("CARDHALL_TEST_DUELS", "4"))


def seat_and_place(output: str) -> tuple[int, int]:
    found = re.fullmatch(r"seat (\d) finished in place (\d)\n", output)
    assert found, output
    return int(found[1]), int(found[2])


@pytest.mark.parametrize(("game", "seat"), [(game, seat) for game, count in SEATS.items() for seat in range(count)])
def test_it_finishes_every_game_in_every_seat(server: str, game: str, seat: int) -> None:
    assert seat_and_place(run(*BOT, game, f"--server={server}", f"--seat={seat}"))[0] == seat


def test_it_takes_an_address_with_its_scheme(server: str) -> None:
    seat_and_place(run(*BOT, "algolike", f"--server=http://{server}"))


def test_it_needs_nothing_but_generated_stubs(server: str, tmp_path: Path) -> None:
    options = [f"-I{ROOT / 'proto'}", f"--python_out={tmp_path}", f"--grpc_python_out={tmp_path}"]
    run(sys.executable, "-m", "grpc_tools.protoc", *options, *(ROOT / "proto").rglob("*.proto"))
    # An `__init__.py` makes these stubs hide the installed package.
    (tmp_path / "cardhall/__init__.py").touch()
    (tmp_path / "bot.py").write_bytes((EXAMPLES / "bot.py").read_bytes())
    seat_and_place(run(sys.executable, tmp_path / "bot.py", "algolike", f"--server={server}"))


def test_duels_finish_while_the_server_is_killed_and_restarted(mortal: Mortal, tmp_path: Path) -> None:
    """CARDHALL_TEST_DUELS sets how many: half between two processes, and half against `random`."""
    with cardhall.Client(mortal.address) as client:
        (tmp_path / "fire.json").write_text(client.decks.export("starter-fire", "json"), encoding="utf-8")
        (tmp_path / "aqua.txt").write_text(client.decks.export("starter-aqua", "text"), encoding="utf-8")
    fire, aqua = (
        [*BOT, "duel", f"--server={mortal.address}", f"--deck={tmp_path / name}"] for name in ("fire.json", "aqua.txt")
    )

    def against_each_other(seat: int) -> None:
        with subprocess.Popen([*fire, f"--seat={seat}", "--against=invite"], stdout=subprocess.PIPE, text=True) as host:
            try:
                assert host.stdout
                guest = seat_and_place(run(*aqua, f"--join={host.stdout.readline().split()[1]}"))
                assert seat_and_place(host.stdout.read()) == (seat, 3 - guest[1])
            finally:
                host.kill()

    def against_random(bot: list[str], seat: int) -> None:
        assert seat_and_place(run(*bot, f"--seat={seat}"))[0] == seat

    def kill_now_and_then() -> None:
        pauses = random.Random(1)
        while not finished.wait(pauses.uniform(0.4, 2)):
            mortal.restart()

    finished = threading.Event()
    with ThreadPoolExecutor(3) as threads:
        killer = threads.submit(kill_now_and_then)
        try:
            for played in itertools.count(2, 2):
                seat = played // 4 % 2
                if played % 4:
                    against_each_other(seat)
                    against_each_other(1 - seat)
                else:
                    list(threads.map(against_random, [fire, aqua], [seat, 1 - seat]))
                if killer.done() or (played >= DUELS and mortal.kills >= 3):
                    break
        finally:
            finished.set()
        killer.result()
    print(f"{played} duels finished through {mortal.kills} kills")


def test_it_looks_again_when_the_database_has_gone_back_in_time(mortal: Mortal) -> None:
    """The bot thinks about its fourth decision while the database goes back to its second."""
    script = f"""
import random, runpy
asked = []
def choose(actions):
    asked.append(actions)
    if len(asked) in (2, 4):
        print(flush=True)
        input()
    return actions[0]
random.choice = choose
runpy.run_path({BOT[1]!r})
"""
    command = [sys.executable, "-c", script, "birdhead", f"--server={mortal.address}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        try:
            assert bot.stdin
            assert bot.stdout
            bot.stdout.readline()
            mortal.back_up()
            print(file=bot.stdin, flush=True)
            bot.stdout.readline()
            mortal.restore()
            mortal.start()
            seat_and_place(bot.communicate("\n", timeout=60)[0])
        finally:
            bot.kill()


def test_the_example_reaches_loopback_past_a_proxy(
    server: str, dead_address: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("http_proxy", f"http://{dead_address}")
    for name in ("no_proxy", "NO_PROXY", "no_grpc_proxy"):
        monkeypatch.delenv(name, raising=False)
    assert "finished in place" in run(sys.executable, EXAMPLES / "bot.py", "algolike", "--server", server)


def test_the_example_learner_learns(server: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("CARDHALL_SERVER", server)
    assert int(run(sys.executable, EXAMPLES / "train.py", "10").split("first in ")[1].split()[0]) >= 27
