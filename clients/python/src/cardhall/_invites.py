"""Links into the web client: invites, as ORIGIN/#/join/GAME/INVITE, and the pages of players and decks."""

from urllib.parse import quote, unquote


def link_to(origin: str, game: str, invite: str) -> str:
    return f"{origin}/#/join/{game}/{quote(invite, safe='')}"


def player_page(origin: str, player_id: str) -> str:
    return f"{origin}/#/player/{quote(player_id, safe='')}"


def tournament_page(origin: str, tournament_id: str) -> str:
    return f"{origin}/#/tournament/{quote(tournament_id, safe='')}"


def shared_deck_page(origin: str, code: str) -> str:
    return f"{origin}/#/shared-deck/{quote(code, safe='')}"


def server_in(address: str) -> str:
    """An address as it is, or the server that a link names."""
    return address.partition("#")[0].strip().rstrip("/")


def read_invite(text: str) -> tuple[str, str]:
    """The invite in a link, and the link's server. A bare invite names no server."""
    if "/" not in text:
        return text, ""
    match text.strip().partition("#")[2].split("/"):
        case ["", "join", _, invite, *_] if invite:
            return unquote(invite), server_in(text)
    raise ValueError("this link holds no invite; an invite link ends in /#/join/GAME/INVITE")
