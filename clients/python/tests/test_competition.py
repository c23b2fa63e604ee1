"""Tournaments, with the command line as their organiser."""

import csv
import json
import os
import re
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

import cardhall
from online import Launch, Program, Serve, until
from support import BINARY, ROOT, Connect, Mortal, run

PAGE = ROOT / "docs/competition.md"


def tournament(server: str, *arguments: str) -> dict[str, Any]:
    return dict(json.loads(run(BINARY, "tournament", *arguments, "--json", "--server", server)))


def test_a_bot_enters_with_its_deck_and_can_be_restarted_at_any_time(
    connect: Connect, mortal: Mortal, serve: Serve
) -> None:
    server = mortal.address
    invited = serve(server, deck="starter-aqua")
    flags = ["--game=duel", "--clock=600", "--wait=600", "--code", f"--players={invited.at}"]
    created = tournament(server, "create", *flags)
    code, own = created["code"], {"name": "mybot", "connect": connect, "deck": "starter-aqua"}
    serve(server, tournament=created["link"], **own).close()
    tournament(server, "start", code)
    restarted = serve(server, tournament=code.lower(), **own)
    end = tournament(server, "standings", code, "--wait")
    assert [(row["games"], row["forfeits"]) for row in end["standings"]] == [(2, 0), (2, 0)]
    with closing(sqlite3.connect(mortal.db)) as database:
        assert database.execute("SELECT count(*) FROM recorded_decks").fetchone() == (1,), "both brought that deck"
    restarted.close()
    assert not serve(server, tournament=code, **own).call.done()


def test_a_bot_that_cannot_enter_is_told_why(server: str, serve: Serve) -> None:
    code = tournament(server, "create", "--game=algolike", "--clock=600")["code"]
    with pytest.raises(ValueError, match="game is algolike"):
        serve(server, tournament=code, games="duel")
    with pytest.raises(cardhall.Error, match="NO_SUCH_TOURNAMENT"):
        serve(server, tournament="")
    assert tournament(server, "cancel", code)["entrants"] == 0
    with pytest.raises(cardhall.Error, match="TOURNAMENT_OVER"):
        serve(server, tournament=code)


class Page:
    """The page's program and commands. A word in capitals stands for a value."""

    def __init__(self) -> None:
        text = PAGE.read_text(encoding="utf-8")
        [self.program] = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
        self.commands: list[str] = re.findall(r"```sh\n(.*?)\n```", text, re.DOTALL)
        self.unused = set(self.commands)

    def command(self, pattern: str, **values: str) -> list[str]:
        [line] = [line for line in self.commands if re.search(pattern, line)]
        self.unused.discard(line)
        return ["bash", "-c", "exec " + re.sub(r"\b[A-Z_]+\b", lambda word: values.get(word[0], word[0]), line)]


def test_a_class_of_twelve_follows_the_page_and_everything_goes_wrong(
    mortal: Mortal, launch: Launch, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/cardhall").symlink_to(BINARY)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{Path(sys.executable).parent}:{os.environ['PATH']}")
    monkeypatch.setenv("CARDHALL_SERVER", mortal.address)
    page = Page()
    [code] = re.findall(r"the code (\w+)", run(*page.command("create")))

    def teacher(pattern: str, **values: str) -> str:
        return run(*page.command(pattern, CODE=code, **values), cwd=tmp_path)

    def student(name: str, machine: str = "", pattern: str = "^python", **values: str) -> Program:
        folder = tmp_path / (machine or name)
        folder.mkdir(exist_ok=True)
        hanging = page.program.replace("    return ", "    __import__('time').sleep(600)\n    return ")
        (folder / "mybot.py").write_text(hanging if name == "hangs" else page.program, encoding="utf-8")
        command = page.command(pattern, NAME=name, CODE=code, **values)
        return launch("env", f"CARDHALL_CONFIG_DIR={folder}", *command, cwd=folder)

    sound = [f"bot{number}" for number in range(8)]
    bots = {name: student(name) for name in [*sound, "hangs", "absent", "keyless", "rude"]}
    for bot in bots.values():
        bot.says("is online")
    bots["absent"].close()
    bots["keyless"].close()
    student("keyless", "new machine").says("NAME_TAKEN")

    teacher("start")
    standings = launch(*page.command(r"standings.*--wait", CODE=code))
    until(lambda: tournament(mortal.address, "standings", code)["games_finished"])
    mortal.kill()
    # Longer than a command that does not wait would bear.
    time.sleep(4)
    mortal.start()
    assert tournament(mortal.address, "standings", code)["status"] == "running"
    [key] = re.findall(r"^    (\S+)$", teacher("reset-key", NAME="keyless"), re.MULTILINE)
    assert student("keyless", "new machine", "keep-key", KEY=key).status() == 0
    student("keyless", "new machine").says("keyless is online")
    teacher("rename", NAME="rude", NEW_NAME="polite")
    until(lambda: "hangs (forfeit)" in teacher("--entrant", NAME="hangs"))
    teacher("withdraw", NAME="hangs")
    assert standings.status() == 0
    standings.says("finished, 132 of 132 games played")

    teacher("--csv")
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()))
    forfeits = dict.fromkeys([*sound, "keyless", "polite"], 0) | {"hangs": 22, "absent": 22}
    assert {row["name"]: int(row["forfeits"]) for row in rows} == forfeits
    assert {row["name"] for row in rows[-2:]} == {"hangs", "absent"}
    assert {row["games"] for row in rows} == {"22"}
    assert sum(float(row["points"]) for row in rows) == 130, "both have forfeited two of the games"
    games = tournament(mortal.address, "games", code)["games"]
    assert set(Counter(tuple(seat["name"] for seat in game["seats"]) for game in games).values()) == {1}

    def told(name: str) -> str:
        """The first game of that entrant's to be played."""
        return run(BINARY, "watch", min(re.findall(r"^[0-9a-f]+\b", teacher("--entrant", NAME=name), re.MULTILINE)))

    assert "hangs ran out of time" in told("hangs")
    assert "polite" in told("polite")
    bots["rude"].close()
    student("rude").says("polite is online")
    assert not page.unused
