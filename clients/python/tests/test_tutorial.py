import os
import re
import sys
import urllib.request
from pathlib import Path

import pytest

import cardhall
from cardhall.v1.profile_service_pb2 import GetProfileRequest
from online import Launch, played_out
from support import BINARY, ROOT, Mortal, run

BLOCK = re.compile(r"(?:as `(?P<file>[\w.]+)`:\n\n)?```(?P<language>\w+)\n(?P<code>.*?)```", re.DOTALL)


def test_the_tutorial_works_as_written(
    mortal: Mortal, launch: Launch, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    """Saves its `python` blocks, runs its `sh` blocks, and leaves the bot of a `console` block running.

    The other `console` blocks install and start what the tests already have.
    """
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/cardhall").symlink_to(BINARY)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{Path(sys.executable).parent}:{os.environ['PATH']}")
    monkeypatch.setenv("CHECKOUT", str(ROOT))
    monkeypatch.setenv("CARDHALL_SERVER", mortal.address)
    folder, said = tmp_path / "empty", {}
    folder.mkdir()
    for block in BLOCK.finditer((ROOT / "docs/tutorial.md").read_text(encoding="utf-8")):
        if block["language"] == "python":
            (folder / block["file"]).write_text(block["code"], encoding="utf-8")
        elif block["language"] == "sh":
            # A shorter training is enough to show that it learns.
            script = re.sub(r"train\.py \d+", "train.py 10", block["code"])
            name = "arena" if "arena" in script else re.findall(r"(\w+)\.py", script)[0]
            said[name] = run("bash", "-ec", script, cwd=folder)
        elif block["code"].startswith("$ python online.py"):
            command, shown = block["code"].removeprefix("$ ").splitlines()
            online = launch(*command.split(), cwd=folder)
            greeting = shown.replace("127.0.0.1:50051", mortal.address).removesuffix("PLAYER_ID")
            link = online.says(greeting).split()[-1]

    assert "result: 1. seat" in said["first"]
    assert re.fullmatch(r"first in \d+ of 20\n", said["mybot"])
    assert "exec:python mybot.py" in said["arena"]
    assert "forfeits" not in said["arena"]
    assert "result: 1. seat" in said["search"]
    assert "mean reward -" in said["batch"]
    assert int(re.findall(r"first in (\d+) of 60", said["train"])[0]) >= 27
    assert "mybot" in said["ladder"]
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
