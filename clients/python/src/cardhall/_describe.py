"""Views and actions as text, for a bot's author to read."""

import json
from collections.abc import Iterable, Iterator

from google.protobuf import text_format
from google.protobuf.descriptor import EnumDescriptor
from google.protobuf.message import Message

from ._json import read_json
from .v1 import algolike_pb2, duel_pb2
from .v1.deck_pb2 import Element
from .v1.game_pb2 import END_REASON_RULES, Action, EndReason, GameKind, GameStatus, View

MOST_ACTIONS = 40


def describe(view: View) -> str:
    """The table, and the result or the legal actions with their indexes. It uses the view's `words` if it has them."""
    lines = server_words(view) if view.HasField("words") else own_words(view)
    return "\n".join(map(plain, lines))


def server_words(view: View) -> Iterator[str]:
    yield from view.words.text.rstrip("\n").split("\n")
    if view.words.labels:
        yield from view.words.question.split("\n")
        yield from numbered(view.words.labels)


def own_words(view: View) -> Iterator[str]:
    """For the views that have no words: a simulator's, and those of a caller that named no language."""
    whose = f"seat {view.seat}" if view.HasField("seat") else "a spectator"
    game = word(GameKind.DESCRIPTOR, view.kind) if view.kind in GameKind.values() else "game"
    heading = f"{game} {view.game_id}".strip()
    yield f"{heading}, {word(GameStatus.DESCRIPTOR, view.status)}, as seen by {whose}"
    match view.WhichOneof("table"):
        case "duel":
            yield from duel_table(view)
        case "algolike":
            yield from algolike_table(view)
        case "birdhead":
            yield from birdhead_table(view)
        case "json":
            yield from json_table(view)
        case _:
            yield from (label(view, seat) for seat in range(len(view.seats)))
    if view.HasField("result"):
        places = ", ".join(f"{place}. {name(view, seat)}" for place, seat in ranking(view))
        why = "" if view.result.reason == END_REASON_RULES else f" ({word(EndReason.DESCRIPTOR, view.result.reason)})"
        yield f"result: {places or 'none'}{why}"
    if actions := view.decision.legal_actions:
        yield "legal actions:"
        yield from numbered([describe_action(action) for action in actions[:MOST_ACTIONS]])
        if len(actions) > MOST_ACTIONS:
            yield f"  and {len(actions) - MOST_ACTIONS} more"


def numbered(labels: Iterable[str]) -> list[str]:
    return [f"  {index}: {text}" for index, text in enumerate(labels)]


def describe_action(action: Action) -> str:
    match action.WhichOneof("action"):
        case "birdhead":
            return f"play {numbers(action.birdhead.cards)}"
        case "algolike":
            attack = action.algolike
            stake = f", staking card {attack.attacker}" if attack.HasField("attacker") else ""
            return f"guess that card {attack.target} is {attack.guess}{stake}"
        case "duel":
            return fields(action.duel).removesuffix(" { }")
        case "json":
            return plain(action.json)
    return fields(action)


def plain(text: str) -> str:
    """Other people's text, without anything that a terminal would obey."""
    return "".join(letter if letter.isprintable() or letter == "\u3000" else "\ufffd" for letter in text)


def word(enum: EnumDescriptor, value: int) -> str:
    values = enum.values_by_number
    prefix = values[0].name.removesuffix("UNSPECIFIED")
    return str(values[value].name.removeprefix(prefix).lower().replace("_", " ") if value in values else value)


def fields(message: Message) -> str:
    return text_format.MessageToString(message, as_one_line=True, as_utf8=True, use_short_repeated_primitives=True)


def numbers(values: Iterable[int]) -> str:
    return " ".join(map(str, values)) or "-"


def ranking(view: View) -> list[tuple[int, int]]:
    return sorted((place, seat) for seat, place in enumerate(view.result.places))


def name(view: View, seat: int) -> str:
    own = view.HasField("seat") and seat == view.seat
    who = "you" if own else view.seats[seat].name if seat < len(view.seats) else ""
    return f"seat {seat} ({who})" if who else f"seat {seat}"


def label(view: View, seat: int) -> str:
    return name(view, seat) + (", to act" if seat < len(view.seats) and view.seats[seat].to_act else "")


def json_table(view: View) -> Iterator[str]:
    yield from (label(view, seat) for seat in range(len(view.seats)))
    table = read_json(view)
    for key, value in table.items() if isinstance(table, dict) else [("table", table)]:
        yield f"{key}: {json.dumps(value, ensure_ascii=False)}"


def birdhead_table(view: View) -> Iterator[str]:
    table = view.birdhead
    yield f"round {table.round}"
    for seat, side in enumerate(table.sides):
        yield f"{label(view, seat)}: {side.minus_points} minus points"
    if view.HasField("result"):
        return
    for number, trick in enumerate(table.tricks, 1):
        plays = [f"seat {p.seat} {'discards' if p.discard else 'plays'} {numbers(p.cards)}" for p in trick.plays]
        yield f"trick {number}: {', '.join(plays) or f'seat {trick.leader} leads'}"
    if table.hand:
        yield f"hand: {numbers(table.hand)}"


def algolike_table(view: View) -> Iterator[str]:
    yield f"{view.algolike.deck_count} cards in the deck; [brackets] are face down"
    for seat, hand in enumerate(view.algolike.hands):
        yield f"{label(view, seat)}: {' '.join(map(algolike_card, hand.cards))}"
    if view.algolike.HasField("drawn"):
        yield f"drawn: {view.algolike.drawn}"


def algolike_card(card: algolike_pb2.AlgolikeCard) -> str:
    if card.face_up:
        return str(card.number)
    missed = f" not {numbers(card.missed)}" if card.missed else ""
    return f"[{card.number if card.HasField('number') else '?'}{missed}]"


def duel_table(view: View) -> Iterator[str]:
    table = view.duel
    yield f"turn {table.turn}, {word(duel_pb2.DuelPhase.DESCRIPTOR, table.phase)} phase"
    for seat, side in enumerate(table.sides):
        yield f"{label(view, seat)}: {side.hand_count} cards in hand, {side.deck_count} in the deck"
        zones = {"hand": side.hand, "F": side.f_zone, "S": side.s_zone, "X": side.x_zone, "graveyard": side.graveyard}
        for zone, cards in zones.items():
            for at, card in enumerate(cards):
                yield f"  {'' if at else zone:9} {duel_card(card)}"
    if table.HasField("attack"):
        yield f"#{table.attack.attacker} attacks #{table.attack.target}"
    if table.HasField("prompt"):
        verb = f": {word(duel_pb2.DuelVerb.DESCRIPTOR, table.prompt.verb)}" if table.prompt.verb else ""
        yield f"ability of {duel_card(table.prompt.ability.card)}{verb}"


def duel_card(card: duel_pb2.DuelCard) -> str:
    marks = ("face_down", "spun", "sick", "guard", "unguardable", "destroyed")
    states = [state for state in marks if getattr(card, state)]
    figures = [f"{figure} {getattr(card, figure)}" for figure in ("cost", "energy", "power") if getattr(card, figure)]
    element = [word(Element.DESCRIPTOR, card.element)] if card.element else []
    title = [f"#{card.handle}" if card.handle else "", card.card_id, card.name_en or card.name]
    return f"{' '.join(filter(None, title))} ({', '.join([*element, *figures, *states])})"
