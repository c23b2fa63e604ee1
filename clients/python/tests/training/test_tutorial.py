import os
import re
import sys
import urllib.request
from collections.abc import Iterator
from pathlib import Path

import pytest

import cardhall
from cardhall.v1.profile_service_pb2 import GetProfileRequest
from online import Launch, played_out
from support import BINARY, ROOT, Mortal, run

BLOCK = re.compile(r"(?:as `(?P<file>[\w.]+)`:\n\n)?```(?P<language>\w+)\n(?P<code>.*?)```", re.DOTALL)


@pytest.fixture
def mortal(tmp_path: Path) -> Iterator[Mortal]:
    mortal = Mortal(tmp_path / "cardhall.db", ["--allow-uploads", "--max-bot-sims=30"])
    yield mortal
    mortal.server.close()


@pytest.fixture
def folder(mortal: Mortal, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty one, for a reader who has installed everything and whose server is at the usual address."""
    (tools := tmp_path / "bin").mkdir()
    (tools / "cardhall").write_text(f'#!/bin/sh\nCARDHALL_SERVER={mortal.address} exec {BINARY} "$@"')
    (tools / "cardhall").chmod(0o755)
    usual = f"import cardhall._connection\ncardhall._connection.DEFAULT_ADDRESS = {mortal.address!r}"
    (tools / "sitecustomize.py").write_text(usual)
    monkeypatch.setenv("PATH", f"{tools}:{Path(sys.executable).parent}:{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONPATH", str(tools))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    (tmp_path / "empty").mkdir()
    return tmp_path / "empty"


def blocks(page: str) -> Iterator[re.Match[str]]:
    return BLOCK.finditer((ROOT / "docs" / page).read_text(encoding="utf-8"))


def test_the_pages_on_training_and_review_work_as_written(folder: Path, mortal: Mortal) -> None:
    (folder / "cardhall.db").symlink_to(mortal.db)
    cardhall.play(lambda view: 0, "birdhead", server=mortal.address)
    programs = {"python": [sys.executable, "-c"], "sh": ["bash", "-ec"]}
    runnable = [block for block in [*blocks("training.md"), *blocks("review.md")] if block["language"] in programs]
    said = "".join(
        run(*programs[block["language"]], block["code"], cwd=folder)
        for block in runnable
        if "pip " not in block["code"]
    )
    assert all(part in said for part in ("of 1000 games to rows.npz", "of 1 games to hosted.npz", "estimates", " -> "))


def test_the_tutorial_works_as_written(
    folder: Path, mortal: Mortal, launch: Launch, monkeypatch: pytest.MonkeyPatch
) -> None:
    """Saves its `python` blocks, runs its `sh` blocks, and leaves the bot of a `console` block running.

    The other `console` blocks install and start what the tests already have.
    """
    said = {}
    for block in blocks("tutorial.md"):
        if block["language"] == "python":
            # Half the training shows that it learns. With less, the result depends on how the processor rounds.
            (folder / block["file"]).write_text(block["code"].replace("1_000_000", "500_000"), encoding="utf-8")
        elif block["language"] == "sh":
            name = re.findall(r"\w+(?=\.py\n)|exec|onnx:|review|rate", block["code"])[-1]
            said[name] = run(
                "bash", "-ec", block["code"].replace("birdhead --games 20", "birdhead --games 4"), cwd=folder
            )
        elif block["code"].startswith("$ python online.py"):
            command, shown = block["code"].removeprefix("$ ").splitlines()
            online = launch(*command.split(), cwd=folder)
            greeting = shown.replace("127.0.0.1:50051", mortal.address).removesuffix("PLAYER_ID")
            link = online.says(greeting).split()[-1]

    assert "result: 1. seat" in said["first"]
    assert re.fullmatch(r"first in \d+ of 20\n", said["mybot"])
    assert "exec:python mybot.py" in said["exec"]
    assert "forfeits" not in said["exec"]
    assert "best gains" in said["review"]
    assert "result: 1. seat" in said["search"]
    assert "ep_rew_mean" in said["ppo"]
    assert float(re.findall(r"ppo.onnx +([\d.]+)%", said["onnx:"])[0]) > 30
    assert "Its rating is" in said["rate"]
    assert "mybot" in said["ladder"]
    assert "ppo" in said["ladder"]
    assert "result: 1. seat" in said["challenge"]

    # The friend has no key, and nowhere to keep one.
    monkeypatch.setenv("CARDHALL_CONFIG_DIR", str(folder / "online.py/config"))
    end = play_as_the_friend(link, mortal)
    assert played_out(end)
    assert (mortal.kills, [seat.name for seat in end.seats].count("mybot")) == (1, 3)
    online.says(greeting, times=2)
    online.ctrl_c()
    assert online.status() == 0


def play_as_the_friend(link: str, server: Mortal) -> cardhall.View:
    """From the link alone, by the calls that a browser makes. The server is killed in the middle of the game."""
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(link) as page:
        assert page.headers.get_content_type() == "text/html"

    def choose(view: cardhall.View) -> int:
        if view.decision.id == 5 and not server.kills:
            server.restart()
        return 0

    with cardhall.Client(link) as friend:
        request = GetProfileRequest(player_id=link.rpartition("/")[2])
        profile = friend._call(lambda stubs: stubs.profiles.GetProfile, request).profile
        assert profile.offer.description == "Plays its high cards early"
        return cardhall.play(choose, "birdhead", f"@{profile.name}", friend)
