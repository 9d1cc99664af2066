"""The headings of a file as it is being typed."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rulewright.editing.answers import Position
from rulewright.editing.drafts import Draft, route
from rulewright.editing.scanning import Piece

_PARTS_OF_AN_ACTION = ("inputs", "values", "do", "outcomes", "effects")


class Heading(NamedTuple):
    """The key runs from `start` to `end`, and what is under it to `last`. `keys` lead to it in the rules."""

    name: str
    keys: tuple[str, ...]
    start: Position
    end: Position
    last: Position
    inside: list["Heading"]

    def walk(self) -> Iterator["Heading"]:
        yield self
        for heading in self.inside:
            yield from heading.walk()


def headings_of(draft: Draft) -> list[Heading]:
    """The sections, what each defines or changes, and the named parts of each action."""
    return list(_headings(draft, draft.pieces, 0))


def _headings(draft: Draft, pieces: list[Piece], depth: int) -> Iterator[Heading]:
    for _, group in groupby(pieces, key=lambda piece: piece.keys[: depth + 1]):
        key, *under = group
        if not (key.is_key and key.text.strip() and len(key.above) == depth):
            continue
        keys = route(key.keys)
        is_a_part = keys[:1] == ("actions",) and keys[2:3] and keys[2] in _PARTS_OF_AN_ACTION
        if len(keys) <= 2 or depth < 2 or (is_a_part and len(keys) <= 4):
            places = map(draft.position, (key.start, key.end, max(piece.end for piece in (key, *under))))
            start, end, last = places
            yield Heading(" ".join(key.text.split()), keys, start, end, last, list(_headings(draft, under, depth + 1)))
