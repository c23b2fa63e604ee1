"""Sharing a deck, its record, and what tells how good it is."""

from pathlib import Path

import pytest

import cardhall
from cardhall.v1.deck_pb2 import DeckEntry, DeckList
from proxy import Proxy
from support import Connect, first_bot


def test_a_deck_is_shared_copied_and_withdrawn_once_though_answers_are_lost(
    connect: Connect, proxy: Proxy, name: str
) -> None:
    proxy.to_lose.update(["ShareDeck", "CopySharedDeck", "WithdrawDeckLink"])
    with connect(proxy.address) as owner, connect(proxy.address, name=name) as friend:
        deck = owner.decks.save("starter-fire", name="burn")
        assert owner.decks.link(deck) is None
        link = owner.decks.share("burn")
        assert link.startswith(f"http://{proxy.address}/#/shared-deck/")
        assert owner.decks.link("burn") == link
        assert friend.decks.shared(link).list == deck.list

        friend.decks.copy(link)
        friend.decks.copy(link.rpartition("/")[2])
        assert friend.decks.copy(link, "theirs").list == deck.list
        assert [deck.name for deck in friend.decks.all() if not deck.starter] == ["burn", "burn (2)", "theirs"]

        owner.decks.unshare(deck)
        with pytest.raises(cardhall.Error, match="NO_SUCH_DECK"):
            friend.decks.shared(link)
        assert owner.decks.share(deck) != link
    assert proxy.lost == ["ShareDeck", "CopySharedDeck", "WithdrawDeckLink"]


def test_games_count_for_the_deck_that_is_named_and_not_for_its_twin(client: cardhall.Client) -> None:
    twin, deck = (client.decks.save("starter-fire", name=name) for name in ("twin", "burn"))
    views = cardhall.play_many(first_bot, "duel", server=client, games=2, deck="burn")
    wins = sum(view.result.places[view.seat] == 1 for view in views)
    seat = client.create("duel", deck="burn")
    client.resign(seat)
    client.resign(client.rematch(seat))
    client.resign(client.create("duel", deck="fire"))
    record = client.decks.record(deck)
    assert (record.all.wins, record.all.losses, record.against_players.losses) == (wins, 4 - wins, 0)
    assert client.decks.record("twin").all.losses == 0

    client.resign(client.create("duel", deck=deck))
    assert client.decks.record(deck).all.losses == 5 - wins
    client.decks.delete(deck)
    client.resign(client.create("duel", deck=deck))
    assert client.decks.record(twin).present_list.losses == 1


def test_a_deck_that_is_gone_or_illegal_starts_no_game(client: cardhall.Client) -> None:
    client.decks.save("starter-fire", name="gone")
    client.decks.save(DeckList(), name="draft")
    seat = client.create("duel", deck="gone")
    client.resign(seat)
    client.decks.delete("gone")
    for deck, reason in [("gone", "NO_SUCH_DECK"), ("draft", "ILLEGAL_DECK")]:
        with pytest.raises(cardhall.Error, match=reason):
            client.rematch(seat, deck=deck)
        with pytest.raises(cardhall.Error, match=reason):
            cardhall.play(first_bot, "duel", server=client, deck=deck)
    assert client.unfinished() == []


def test_a_drafts_file_has_a_curve_and_its_problems_are_warnings(client: cardhall.Client, tmp_path: Path) -> None:
    file = tmp_path / "draft.txt"
    file.write_text("3 Lava Boxer\n2 Nonesuch\n")
    with pytest.warns(UserWarning, match="draft.txt") as warned:
        assert [step.fighters for step in client.decks.curve(file).steps] == [3]
    assert any("Nonesuch" in str(warning.message) for warning in warned)


def test_a_deck_has_a_curve_hands_and_a_test(connect: Connect, server: str) -> None:
    with connect(server) as client:
        draft = DeckList(cards=[DeckEntry(name="Lava Boxer", count=6), DeckEntry(name="Nonesuch", count=2)])
        boxer = next(card for card in client.decks.cards() if card.name_en == "Lava Boxer")
        curve = client.decks.curve(draft)
        assert ([(step.cost, step.fighters) for step in curve.steps], curve.unknown_cards) == ([(boxer.energy, 6)], 2)
        assert [list(hand.card_ids) for hand in client.decks.hands(draft, 2).hands] == [[boxer.id] * 5] * 2
        assert client.decks.hands("fire", seed=1) == client.decks.hands("fire", seed=1)

        tested = client.decks.test("fire", games=4)
        assert ([starter.score.games for starter in tested.starters], tested.overall.games) == ([4] * 4, 16)
        with pytest.raises(cardhall.Error, match="ILLEGAL_DECK"):
            client.decks.test(draft)
