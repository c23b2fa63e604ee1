"""Scripts that leave things open, and scripts that fork."""

import socket
import subprocess
import sys

import pytest

PRELUDE = """
import asyncio, multiprocessing, os, signal, sys, threading, uuid
import cardhall, cardhall.aio
from cardhall.env import BatchEnv, PettingZooEnv
"""
LEFT_OPEN = {
    "environments": """
batch, aec, simulator = BatchEnv("algolike", 4), PettingZooEnv("algolike"), cardhall.Client().simulator()
batch.reset(), aec.reset(), simulator.deal("algolike"), cardhall.LocalServer()
""",
    "a generator": """
def deals():
    with cardhall.Client() as client, client.simulator() as simulator:
        yield simulator.deal("algolike")
next(kept := deals())
""",
    "tasks": """
async def main():
    client, thinking = cardhall.aio.Client(name=uuid.uuid4().hex[:8]), asyncio.Event()
    async def bot(view):
        thinking.set()
        await asyncio.Event().wait()
    await client.unfinished()
    tasks.append(asyncio.create_task(client.seek("algolike", clock=123)))
    tasks.append(asyncio.create_task(cardhall.aio.play(bot, "algolike")))
    await thinking.wait()
    await asyncio.sleep(0.2)
tasks, loop = [], asyncio.new_event_loop()
loop.set_exception_handler(lambda *_: None)
loop.run_until_complete(main())
""",
}
FORK = """
def in_child(work):
    sys.stdout.flush()
    if not (child := os.fork()):
        signal.alarm(20)
        try:
            work()
        except cardhall.Error as error:
            print(error)
        sys.exit()
    assert os.waitpid(child, 0)[1] == 0
"""


@pytest.fixture(autouse=True)
def default_server(own_environment: None, server: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("CARDHALL_SERVER", server)


def lines_of(script: str) -> list[str]:
    done = subprocess.run([sys.executable, "-c", PRELUDE + script], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout.splitlines()


@pytest.mark.parametrize("what", LEFT_OPEN)
def test_a_script_exits_whatever_it_leaves_open(what: str) -> None:
    assert lines_of(f"{LEFT_OPEN[what]}print('end')") == ["end"]


def test_a_cancelled_call_stops_retrying() -> None:
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        script = f"""
async def main():
    client = cardhall.aio.Client("127.0.0.1:{dead.getsockname()[1]}", patience=1000)
    _, waiting = await asyncio.wait([asyncio.create_task(client.ratings("duel"))], timeout=0.3)
    print(len(waiting))
asyncio.run(main())
"""
        assert lines_of(script) == ["1"]


def test_an_inherited_simulation_says_so_and_goes_on_in_the_parent() -> None:
    script = """
batch, aec, simulator = BatchEnv("algolike", 4), PettingZooEnv("algolike"), cardhall.Client().simulator()
steps, _, positions = batch.reset(), aec.reset(), simulator.deal("algolike")
uses = [lambda: batch.step(steps.masks.argmax(axis=1)), batch.reset, aec.reset, lambda: simulator.show(positions)]
for work in [*uses, batch.close, aec.close, simulator.close]:
    in_child(work)
for work in uses:
    work()
"""
    said = lines_of(FORK + script)
    assert said == [said[0]] * 4
    assert "inherited through fork" in said[0]


def test_a_child_can_use_the_parents_client_and_make_environments() -> None:
    script = """
client = cardhall.Client()
running, unused = BatchEnv("algolike", 2, server=client), BatchEnv("algolike", 3)
steps = running.reset()

def work():
    print(cardhall.play(lambda view: 0, "algolike", server=client).HasField("result"))
    print(asyncio.run(cardhall.aio.play(lambda view: 0, "algolike", server=client)).HasField("result"))
    print(len(unused.reset().seats), len(BatchEnv("algolike", 4).reset().seats))
    client.close()

for _ in range(3):
    in_child(work)
print(len(running.step(steps.masks.argmax(axis=1)).seats))
"""
    assert lines_of(FORK + script) == [*["True", "True", "3 4"] * 3, "2"]


@pytest.mark.parametrize("play", ["cardhall.play(bot, 'birdhead')", "asyncio.run(cardhall.aio.play(bot, 'birdhead'))"])
def test_a_bot_may_search_in_forked_workers(play: str) -> None:
    script = f"""
def search(view):
    with cardhall.Client() as client, client.simulator() as simulator:
        print(len(simulator.fork(view, 2)), flush=True)

def bot(view):
    if view.decision.id <= 2:
        worker = multiprocessing.get_context("fork").Process(target=search, args=[view], daemon=True)
        worker.start()
        worker.join(20)
    return 0

print({play}.HasField("result"))
"""
    assert lines_of(script) == ["2", "2", "True"]


def test_a_child_that_returns_from_the_bot_does_not_play_on() -> None:
    script = """
def bot(view):
    if view.decision.id == 1 and (child := os.fork()):
        assert os.waitpid(child, 0)[1] == 0
    signal.alarm(20)
    return 0

try:
    print(cardhall.play(bot, "birdhead").HasField("result"))
except cardhall.Error as error:
    print(error.reason)
"""
    assert lines_of(script) == ["INHERITED", "True"]
