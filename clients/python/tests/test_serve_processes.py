"""Served bots as programs of their own: copies, kills and Ctrl-C."""

import signal
import sys
from pathlib import Path

import pytest

import cardhall
from online import Launch, Program, is_listed, played_out, until
from support import Mortal, first_bot

SCRIPT = """
import asyncio, os, sys, threading, time
import cardhall, cardhall.aio

form, server, name = sys.argv[1:4]

def bot(view):
    os.write(1, f"thinks in {view.game_id}\\n".encode())
    if view.spectators:
        threading.Event().wait()
    return 0

if gate := sys.argv[4:]:
    print("at the gate", flush=True)
    while not os.path.exists(gate[0]):
        time.sleep(0.001)

async def two_bots():
    await asyncio.gather(*(cardhall.aio.Client(server, name=one).serve(bot) for one in (name, f"{name} 2")))

if form == "sync":
    cardhall.Client(server, name=name).serve(bot)
else:
    asyncio.run(two_bots())
print("returned")
"""
FORMS = pytest.mark.parametrize("form", ["sync", "asyncio"])


def command(server: str, name: str, form: str = "sync") -> list[str]:
    return [sys.executable, "-c", SCRIPT, form, server, name]


def online(launch: Launch, server: str, name: str, form: str = "sync") -> Program:
    program = launch(*command(server, name, form))
    program.says(f"{name} is online: http://{server}/#/player/")
    return program


def games_of(program: Program) -> set[str]:
    return {line.removeprefix("thinks in ") for line in program.lines if line.startswith("thinks in ")}


def test_copies_that_start_together_share_a_key_and_the_games_and_one_takes_over(
    client: cardhall.Client, server: str, name: str, launch: Launch, tmp_path: Path
) -> None:
    one, other = copies = [launch(*command(server, name), str(tmp_path / "go")) for _ in range(2)]
    for copy in copies:
        copy.says("at the gate")
    (tmp_path / "go").touch()
    assert one.says("is online") == other.says("is online")

    seats = [client.create("algolike", f"@{name}", seat=1) for _ in range(6)]
    ids = {seat.game_id for seat in seats}
    until(lambda: games_of(one) | games_of(other) == ids)
    assert games_of(one) != set() != games_of(other)
    assert not games_of(one) & games_of(other)
    one.process.kill()
    assert played_out(*client.play_all(first_bot, seats))
    until(lambda: games_of(other) & games_of(one))


def test_a_bot_that_is_killed_plays_on_when_it_is_started_again(
    client: cardhall.Client, server: str, name: str, launch: Launch
) -> None:
    first = online(launch, server, name)
    seat = client.create("algolike", f"@{name}", seat=1)
    first.says("thinks in")
    first.close()
    second = online(launch, server, name)
    assert played_out(client.play(first_bot, seat))
    assert second.says("thinks in").endswith(seat.game_id)


def test_many_games_ride_out_restarts_of_the_server_and_of_the_bot(mortal: Mortal, name: str, launch: Launch) -> None:
    programs, seen = [online(launch, mortal.address, name)], set()

    def bot(view: cardhall.View) -> int:
        if view.game_id not in seen:
            seen.add(view.game_id)
            if len(seen) == 5:
                mortal.restart()
            elif len(seen) == 12:
                programs[0].close()
                programs.append(launch(*command(mortal.address, name)))
        return 0

    ends = cardhall.play_many(bot, "algolike", f"@{name}", mortal.address, games=30, at_once=4)
    assert played_out(*ends)
    assert len({end.game_id for end in ends}) == 30
    assert ends[-1].game_id in until(lambda: games_of(programs[1]))
    with cardhall.Client(mortal.address) as client:
        assert client.unfinished() == []


@FORMS
def test_the_first_ctrl_c_takes_no_new_games_and_finishes_those_in_play(
    client: cardhall.Client, server: str, name: str, launch: Launch, form: str
) -> None:
    program = online(launch, server, name, form)
    seat = client.create("algolike", f"@{name}", seat=1)
    program.says("thinks in")
    program.ctrl_c()
    program.says(f"{name} takes no new games, and has 1 to finish")
    until(lambda: not is_listed(server, name))
    with pytest.raises(cardhall.Error, match="NOT_ACCEPTED"):
        client.create("algolike", f"@{name}")
    assert played_out(client.play(first_bot, seat))
    assert (program.status(), program.lines[-1]) == (0, "returned")


@FORMS
def test_the_second_ctrl_c_exits_even_if_the_bot_is_stuck(
    client: cardhall.Client, server: str, name: str, launch: Launch, form: str
) -> None:
    program = online(launch, server, name, form)
    seat = client.create("algolike", f"@{name}", seat=1, spectators=True)
    program.says("thinks in")
    program.ctrl_c()
    program.says(f"{name} takes no new games")
    program.ctrl_c()
    assert (program.status(), program.lines[-1]) == (-signal.SIGINT, "KeyboardInterrupt")
    assert client.unfinished() == [seat]
