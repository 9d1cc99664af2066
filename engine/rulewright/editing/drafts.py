"""A file as it is being typed, and what the format says of each place in it."""

import json
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property, reduce
from itertools import accumulate

from rulewright.editing.answers import Edit, Position
from rulewright.editing.scanning import Keys, Piece, scan
from rulewright.loading.paths import kind_under, split_path
from rulewright.problems import Mistake, Source, Span


class Draft:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.text = "\n".join(lines)
        self._starts = list(accumulate((len(line) + 1 for line in lines[:-1]), initial=0))
        # Each cell of a table asks about the same few keys.
        self._values: dict[Keys, list[str]] = {}

    @cached_property
    def pieces(self) -> list[Piece]:
        return list(scan(self.text))

    def holds(self, at: Position) -> bool:
        return 0 <= at.line < len(self.lines) and 0 <= at.column <= len(self.lines[at.line])

    def offset(self, at: Position) -> int:
        return self._starts[at.line] + at.column

    def position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset) - 1
        return Position(line, offset - self._starts[line])

    def with_typed(self, text: str, at: Position) -> "Draft":
        line = self.lines[at.line]
        typed = line[: at.column] + text + line[at.column :]
        return Draft([*self.lines[: at.line], typed, *self.lines[at.line + 1 :]])

    def with_edits(self, edits: Iterable[Edit]) -> str:
        text = self.text
        for edit in sorted(edits, reverse=True):
            text = text[: self.offset(edit.start)] + edit.text + text[self.offset(edit.end) :]
        return text

    def piece_before(self, offset: int) -> Piece | None:
        """The last that starts at `offset` or earlier."""
        count = bisect_right(self.pieces, offset, key=lambda piece: piece.start)
        return self.pieces[count - 1] if count else None

    def piece_at(self, offset: int) -> Piece | None:
        piece = self.piece_before(offset)
        return piece if piece and offset <= piece.end else None

    def piece_of(self, span: Span) -> Piece | None:
        line, column, _ = span.locate()
        return self.piece_at(self.offset(Position(line, column)))

    def key_at(self, keys: Keys) -> Piece | None:
        return next((piece for piece in self.pieces if piece.is_key and piece.keys == keys), None)

    def keys_beside(self, piece: Piece) -> list[str]:
        return [one.text for one in self.pieces if one.is_key and one.above == piece.above and one is not piece]

    def values_under(self, *keys: str | int) -> list[str]:
        """One value, or the items of a list."""
        if keys not in self._values:
            inside = (piece for piece in self.pieces if not piece.is_key and piece.above[: len(keys)] == keys)
            values = (piece for piece in inside if len(piece.above) == len(keys) or is_item(piece.above[len(keys)]))
            self._values[keys] = [piece.text for piece in values]
        return self._values[keys]

    def has_text_cells(self, above: Keys) -> bool:
        """Whether the file itself says that what stands here is a cell of text."""
        if "rows" not in above:
            return False
        rows = len(above) - above[::-1].index("rows") - 1
        table, inside = above[:rows], above[rows + 2 :]
        columns = dict[str | int, str](enumerate(self.values_under(*table, "columns")))
        if inside and columns.get(inside[0]) in self.values_under(*table, "text_columns"):
            return True
        return all(map(is_item, inside)) and "text" in self.values_under(*table, "cells")


def is_item(key: str | int) -> bool:
    return isinstance(key, int)


def segments_of(path: str) -> list[Span]:
    """Empty unless it is a house rule's path."""
    try:
        return split_path(Span(Source("", b""), 0, 0, path))
    except Mistake:
        return []


def route(keys: Keys) -> tuple[str, ...]:
    """The keys from the top of the rules, with a house rule's path in its parts."""
    names = [key for key in keys if isinstance(key, str) and key != "<<"]
    if names[1:] and names[0] in ("change", "add"):
        return (*(segment.written for segment in segments_of(names[1])), *names[2:])
    return tuple(names)


def kind_at(keys: tuple[str, ...]) -> str:
    return reduce(kind_under, keys, "file")


def escaped(text: str, style: str) -> str:
    """As it is written inside a scalar of this style."""
    if style == '"':
        return json.dumps(text, ensure_ascii=False)[1:-1]
    return text.replace("'", "''") if style == "'" else text
