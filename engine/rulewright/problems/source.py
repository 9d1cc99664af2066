"""Files, and places in them."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_ANCHOR_AND_BLOCK_HEADER = re.compile(r"(&\S+\s*)?([|>][-+\d]*\s*(#.*)?$)?")


class Source:
    """One file's bytes, under the name that messages give it."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.data = data
        self.is_house_rule = False

    @cached_property
    def lines(self) -> list[str]:
        return self.lines_before(len(self.data))

    def lines_before(self, byte: int) -> list[str]:
        return _LINE_BREAK.split(self.data[:byte].decode(json.detect_encoding(self.data), "replace"))

    def line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""


class Span(NamedTuple):
    """Part of a YAML scalar: `text` starts at `line` and `column` (from 0), and the part is `text[start:end]`."""

    source: Source
    line: int
    column: int
    text: str = ""
    start: int = 0
    end: int | None = None

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    @property
    def house_rule(self) -> str | None:
        return self.source.name if self.source.is_house_rule else None

    @property
    def where(self) -> str:
        return f"{self.source.name}:{self.locate()[0] + 1}"

    def part(self, start: int, end: int) -> "Span":
        """`start` and `end` count from the start of the whole scalar."""
        return Span(self.source, self.line, self.column, self.text, start, end)

    def locate(self) -> tuple[int, int, int]:
        """Line, column and width in the file, where quotes and folded lines shift the text."""
        on_disk = self._characters()
        places = []
        for index, wanted in enumerate(self.text[: self.end]):
            if wanted.isspace():
                continue
            place = next(((line, column) for line, column, found in on_disk if found == wanted), None)
            if place is None:
                return self.line, self.column, 1
            if index >= self.start:
                places.append(place)
        if not places:
            return self.line, self.column, 1
        line, column = places[0]
        return line, column, max(last for row, last in places if row == line) - column + 1

    def _characters(self) -> Iterator[tuple[int, int, str]]:
        header = _ANCHOR_AND_BLOCK_HEADER.match(self.source.line(self.line), self.column)
        first = header.end() if header else self.column
        for line in range(self.line, self.line + len(self.text) + 2):
            text = self.source.line(line)
            for column in range(first if line == self.line else 0, len(text)):
                yield line, column, text[column]


def blame(*spans: Span) -> Span:
    """Of places that clash, the one to mend: a house rule's if there is one, else the last."""
    return next((span for span in reversed(spans) if span.house_rule), spans[-1])
