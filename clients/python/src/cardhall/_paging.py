from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar


class Page(Protocol):
    next_page_token: str


P = TypeVar("P", bound=Page)


def pages(fetch: Callable[[str], P]) -> Iterator[P]:
    """`fetch` takes a page token."""
    yield (page := fetch(""))
    while page.next_page_token:
        yield (page := fetch(page.next_page_token))
