"""Checks that cards.schema.json accepts the shipped cards and agrees with the server's reader.

The reader's own tests run the same cases. Needs the `jsonschema` package.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parent.parent
PLAIN_CARD = {"id": "M1", "pictures_path": "m.png", "card_type": "fighter"}


def load(path: str) -> Any:  # noqa: ANN401
    return json.loads((ROOT / path).read_text(encoding="utf-8"))


def disagreements() -> Iterator[str]:
    schema = load("data/cards.schema.json")
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)

    shipped = load("data/cards.json")
    if not validator.is_valid(shipped):
        refused = [card["id"] for card in shipped["cards"] if not validator.is_valid([card])]
        yield f"the schema refuses data/cards.json: {refused}"

    for case in load("src/games/duel/cards/tests/card_cases.json"):
        should_pass = "wrong" not in case or case.get("beyond_schema", False)
        if validator.is_valid([PLAIN_CARD | case["card"]]) != should_pass:
            yield f"the schema {'refuses' if should_pass else 'accepts'} {json.dumps(case, ensure_ascii=False)}"


if __name__ == "__main__":
    sys.exit("\n".join(disagreements()) or 0)
