import stat
from pathlib import Path

import pytest

import cardhall
from cardhall.v1.deck_pb2 import DeckEntry, DeckList
from cardhall.v1.deck_service_pb2 import ListDecksRequest
from support import BINARY, Connect, run


@pytest.fixture
def deck_file(client: cardhall.Client, tmp_path: Path) -> Path:
    path = tmp_path / "mine.txt"
    path.write_text(client.decks.export("starter-dark", "text"), encoding="utf-16")
    return path


def test_a_deck_is_saved_replaced_played_and_deleted(client: cardhall.Client, deck_file: Path) -> None:
    saved = client.decks.save(deck_file)
    assert (saved.name, saved.list) == ("mine", client.decks.get("starter-dark").list)
    replaced = client.decks.save("starter-aqua", name="mine")
    assert (replaced.id, replaced.list) == (saved.id, client.decks.get("starter-aqua").list)

    names = {card.id: card.name for card in client.decks.cards()}
    unseen = client.view(client.create("duel", deck="mine")).duel.sides[0].unseen
    assert unseen
    assert {names[card] for card in unseen} <= {entry.name for entry in replaced.list.cards}

    client.decks.delete("mine")
    with pytest.raises(cardhall.Error, match="no file and no deck"):
        client.decks.get("mine")


def test_an_unknown_card_in_a_file_is_reported(client: cardhall.Client, deck_file: Path) -> None:
    assert client.decks.check(deck_file) == []
    deck_file.write_text(deck_file.read_text("utf-16") + "1 Nonesuch\n", encoding="utf-8")
    assert any("Nonesuch" in problem for problem in client.decks.check(str(deck_file)))
    with pytest.raises(cardhall.Error, match="Nonesuch"):
        client.create("duel", deck=deck_file)


def test_a_bots_key_is_found_in_any_letter_case(server: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with cardhall.Client(server, name="MyBot É") as bot:
        saved = bot.decks.save("starter-fire", name="kept")
    with cardhall.Client(server, name="mybot é") as bot:
        assert bot.decks.get("kept").id == saved.id

    monkeypatch.setenv("CARDHALL_KEY", "".join(path.read_text() for path in tmp_path.glob("config/bot-*/*.keys")))
    monkeypatch.setenv("CARDHALL_CONFIG_DIR", str(tmp_path / "another machine"))
    with cardhall.Client(server, name="MYBOT É") as bot:
        assert bot.decks.get("kept").id == saved.id


def test_the_command_line_is_the_same_player_and_a_named_bot_is_not(
    client: cardhall.Client, server: str, deck_file: Path, tmp_path: Path
) -> None:
    with cardhall.Client(server, name="apart") as bot:
        bot.decks.save("starter-fire", name="the bot's")
    client.decks.save("starter-fire", name="from Python")
    run(BINARY, "deck", "import", deck_file, "--server", server)
    assert {deck.name for deck in client.decks.all() if not deck.starter} == {"from Python", "mine"}
    assert "from Python" in run(BINARY, "deck", "list", "--server", server)

    kept = [tmp_path / "config", *(tmp_path / "config").rglob("*")]
    assert sorted(stat.S_IMODE(path.stat().st_mode) for path in kept) == [0o600, 0o600, 0o700, 0o700]


def test_a_short_page_does_not_end_the_list(connect: Connect, client: cardhall.Client, server: str) -> None:
    huge = DeckList(cards=[DeckEntry(name=f"{number:03}" + "森" * 197, count=1) for number in range(500)])
    names = [client.decks.save(huge, name=f"draft {number}").name for number in range(8)]
    page = client._call(lambda stubs: stubs.decks.ListDecks, ListDecksRequest(page_size=200), client._player.key())
    assert page.next_page_token
    with connect(server) as later:
        assert sorted(deck.name for deck in later.decks.all() if not deck.starter) == names


def test_a_sideboard_is_left_out_with_a_note_or_a_warning(client: cardhall.Client, tmp_path: Path) -> None:
    path = tmp_path / "burn.csv"
    exported = client.decks.export("starter-fire", "csv", lang="en")
    assert '3,"Lava Boxer"' in exported
    path.write_text(exported + "2,Glass Cat,Sideboard\n", encoding="utf-8")
    parsed = client.decks.parse(path)
    assert (parsed.list, list(parsed.problems)) == (client.decks.get("starter-fire").list, [])
    assert [note.count for note in parsed.notes] == [2]
    with pytest.warns(UserWarning, match="a sideboard of 2 cards"):
        assert client.decks.save(path).list == parsed.list
