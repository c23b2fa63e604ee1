import json
import shlex
import sys
from pathlib import Path
from typing import Any

import pytest

from support import BINARY, run

PLAIN = """
for _ in range(3):
    result = cardhall.play(lambda view: 0, game="algolike", against="best")
"""
MANY = """
import grpc, os
grpc.channel_ready_future(grpc.insecure_channel(os.environ["CARDHALL_SERVER"])).result(20)
results = cardhall.play_many(lambda view: 0, game="algolike", games=2)
open("results", "w").write(str(len(results)))
"""
COROUTINE = """
async def bot(view):
    return 0
asyncio.run(cardhall.aio.play(bot, game="algolike"))
"""


def arena(script: str, folder: Path) -> Any:  # noqa: ANN401
    (folder / "mybot.py").write_text(f"import asyncio, cardhall.aio\nopen('starts', 'a').write('.')\n{script}")
    bots = f"exec:{shlex.quote(sys.executable)} mybot.py,random"
    options = ["--game=algolike", f"--bots={bots}", "--games=6", "--threads=1", "--timeout=60", "--json"]
    return json.loads(run(BINARY, "arena", *options, cwd=folder))


@pytest.mark.parametrize("script", [PLAIN, COROUTINE], ids=["plain", "coroutine"])
def test_an_ordinary_bot_plays_all_the_arenas_seats_in_one_process(script: str, tmp_path: Path) -> None:
    report = arena(script, tmp_path)
    assert (report["games"], report["forfeits"]) == (6, [])
    assert (tmp_path / "starts").read_text() == "."


def test_play_many_gives_every_result_and_a_plain_grpc_bot_passes_a_proxy_by(
    tmp_path: Path, dead_address: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("http_proxy", f"http://{dead_address}")
    for name in ("no_proxy", "NO_PROXY", "no_grpc_proxy"):
        monkeypatch.delenv(name, raising=False)
    arena(MANY, tmp_path)
    assert (tmp_path / "results").read_text() == "6"
