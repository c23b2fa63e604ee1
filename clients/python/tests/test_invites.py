import socket

import pytest

import cardhall
from cardhall._connection import target
from support import SEATS, Connect


@pytest.mark.parametrize("game", SEATS)
def test_a_seat_gives_the_browsers_links_and_join_takes_them(connect: Connect, server: str, game: str) -> None:
    with connect(server) as client:
        host = client.create(game, against="invite")
        assert host.invite_links == tuple(f"http://{server}/#/join/{game}/{invite}" for invite in host.invites)
        assert len(host.invite_links) == SEATS[game] - 1
        assert client.unfinished()[0].invite_links == host.invite_links
    assert host.invites[0] not in repr(host)
    for number, link in enumerate(host.invite_links, 1):
        with connect(link) as guest:
            view = guest.view(guest.join(f" {link}\n"))
        assert (view.game_id, view.seat) == (host.game_id, number)


def test_a_link_works_under_another_name_of_its_server(client: cardhall.Client) -> None:
    host = client.create("algolike", against="invite")
    link = host.invite_links[0].replace("127.0.0.1", "localhost")
    assert client.join(link).game_id == host.game_id


def test_a_link_to_another_server_says_so_and_is_sent_no_key(connect: Connect, server: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as other, connect(server) as client:
        origin = f"http://127.0.0.1:{other.getsockname()[1]}"
        with pytest.raises(cardhall.Error, match=f"the link is for {origin},.*NO_SUCH_INVITE") as raised:
            client.join(f"{origin}/#/join/duel/secret-secret")
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("route", ["", "#/join/duel", "#/join/duel/", "#/ladder/duel/someone"])
def test_a_link_without_an_invite_is_refused(client: cardhall.Client, server: str, route: str) -> None:
    with pytest.raises(ValueError, match="holds no invite"):
        client.join(f"http://{server}/{route}")


def test_a_link_without_a_port_means_the_browsers_port() -> None:
    addresses = ["http://localhost", "http://[::1]", "http://[::1]:8", "https://localhost"]
    assert list(map(target, addresses)) == ["localhost:80", "[::1]:80", "[::1]:8", "localhost"]
