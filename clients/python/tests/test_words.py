"""The server's words: for a caller that asks, in `describe`, and in the example client for people."""

import asyncio
import re
import subprocess
import sys

import pytest

import cardhall
from cardhall import aio
from cardhall.v1.game_pb2 import ViewWords
from support import EXAMPLES, SEATS, Connect, Mortal, first_bot

GAMES = [*SEATS, "oh-hell"]
KANA = re.compile("[\u3041-\u30ff]")


@pytest.mark.parametrize("game", GAMES)
def test_describe_gives_the_servers_words_with_every_label(oh_hell_server: str, game: str) -> None:
    def bot(view: cardhall.View) -> int:
        text, last = cardhall.describe(view), len(view.decision.legal_actions) - 1
        assert text.startswith(view.words.text)
        assert f"{view.words.question}\n  0: " in text
        assert text.endswith(f"  {last}: {view.words.labels[last]}")
        return 0

    end = cardhall.play(bot, game, server=oh_hell_server, language="ja", seed=1)
    assert KANA.search(cardhall.describe(end))


def test_only_a_client_that_asks_gets_words(connect: Connect, oh_hell_server: str) -> None:
    with connect(oh_hell_server) as silent, connect(oh_hell_server, language="ja") as asking:
        seat = silent.create("oh-hell", options={"tricks": 1})
        assert not silent.view(seat).HasField("words")
        assert KANA.search(asking.view(seat).words.question)
        assert asking.view(seat).layout.zones
        assert KANA.search(asking.game_info("oh-hell").goal)
        assert KANA.search(asking.play(first_bot, seat).words.text)
        assert not silent.play(first_bot, seat).HasField("words")


def test_the_language_of_a_call_overrules_its_clients_for_that_call_alone(server: str) -> None:
    with cardhall.Client(server, language="ja") as client:
        english = asyncio.run(aio.play(first_bot, "algolike", server=client, language="en")).words.text
        assert english
        assert not KANA.search(english)
        assert KANA.search(cardhall.play(first_bot, "algolike", server=client).words.text)


def test_words_go_on_after_a_restart(mortal: Mortal) -> None:
    def bot(view: cardhall.View) -> int:
        assert view.words.labels
        if not mortal.kills:
            mortal.restart()
        return 0

    assert cardhall.play(bot, "birdhead", server=mortal.address, language="en").words.text


def test_a_language_that_is_no_tag_is_refused_before_a_game_is_made(client: cardhall.Client) -> None:
    with pytest.raises(ValueError, match='such as "en" or "ja"'):
        cardhall.play(first_bot, "algolike", server=client, language="日本語")
    assert client.unfinished() == []


def test_words_and_json_pass_on_no_control_character() -> None:
    view = cardhall.View(words=ViewWords(text="a\x1b[2J\nb", question="c\r", labels=["d\ne"]))
    assert cardhall.describe(view) == "a\ufffd[2J\nb\nc\ufffd\n  0: d\ufffde"
    assert cardhall.describe(cardhall.View(json='"\x9b"')).endswith('table: "\ufffd"')


def human(server: str, typed: str, *args: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, str(EXAMPLES / "human.py"), f"--server={server}", *args]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=120)


@pytest.mark.parametrize("game", GAMES)
def test_the_client_for_people_plays_any_game_to_its_end(oh_hell_server: str, game: str) -> None:
    done = human(oh_hell_server, "0\nx\n" + "1\n" * 2000, game)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(re.findall(r"> 1-\d+\?", done.stdout)) == 2
    assert re.search(r"^  1\) \w", done.stdout, re.MULTILINE)
    assert "Game over" in done.stdout.rpartition("> ")[2]


def test_the_client_for_people_tells_the_events_in_the_language_asked(oh_hell_server: str) -> None:
    english, japanese = (human(oh_hell_server, "1\n" * 11, "oh-hell", f"--lang={tag}").stdout for tag in ("en", "ja"))
    assert english.count(" took the trick.") == 10
    assert KANA.search(japanese)
    assert "took the trick" not in japanese


@pytest.mark.parametrize(
    ("args", "words"), [(["poker"], "birdhead, oh-hell\n"), (["duel", "--against=nobody"], "nobody"), (["duel"], "")]
)
def test_the_client_for_people_stops_without_a_traceback(oh_hell_server: str, args: list[str], words: str) -> None:
    done = human(oh_hell_server, "", *args)
    assert done.returncode == 1
    assert words in done.stderr
    assert "Traceback" not in done.stderr
