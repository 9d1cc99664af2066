"""Files, and places in them."""

import json
import re
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# How one character of a scalar is written, in each kind of quote. A `\` that ends its line stands for none.
_CHARACTER_IN = {"'": re.compile("''|."), '"': re.compile(r"\\(?:x..|u.{4}|U.{8}|.|$)|.")}
_CHARACTER = re.compile(".")


def lines_of(text: str) -> list[str]:
    """As YAML counts them."""
    return LINE_BREAK.split(text.lstrip("\ufeff"))


class Source:
    """One file's bytes, under the name that messages give it."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.data = data
        self.is_house_rule = False

    @cached_property
    def lines(self) -> list[str]:
        return lines_of(self.data.decode(json.detect_encoding(self.data), "replace"))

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
    # The sign that the scalar opens with, if any: a quote, `|` or `>`.
    style: str = ""

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    @property
    def house_rule(self) -> str | None:
        return self.source.name if self.source.is_house_rule else None

    @property
    def where(self) -> str:
        return f"{self.source.name}:{self.locate()[0] + 1}"

    @property
    def address(self) -> Hashable:
        """The same in each reading of the file."""
        return self.source.name, self.source.data, *self[1:]

    def part(self, start: int, end: int) -> "Span":
        """`start` and `end` count from the start of the whole scalar."""
        return Span(self.source, self.line, self.column, self.text, start, end, self.style)

    def saying(self, text: str) -> "Span":
        """For what is implied at this place, and not written."""
        return Span(self.source, self.line, self.column, text)

    def locate(self) -> tuple[int, int, int]:
        """Line, column and width in the file, where quotes, escapes and folded lines shift the text."""
        if not (part := self.in_file()):
            # Nothing is there to point at, as for the key that a short form leaves out.
            return self.line, self.column, 1
        first = part[0]
        return first.line, first.start, max(one.end for one in part if one.line == first.line) - first.start

    def in_file(self) -> list["_Written"]:
        """Where each of its characters is written, apart from spaces."""
        # YAML adds and drops only spaces, so all other characters pair off with those in the file.
        wanted = "".join(self.text[: self.end].split())
        written = list(islice((one for one in self._written() if not one.meaning.isspace()), len(wanted)))
        part = written[len("".join(self.text[: self.start].split())) :]
        return part if "".join(one.meaning for one in written) == wanted else []

    def _written(self) -> Iterator["_Written"]:
        first, column = self.line, self.column
        if self.style in ("|", ">"):
            first, column = first + 1, 0
        elif self.source.line(first).startswith(self.style, column):
            column += len(self.style)
        character = _CHARACTER_IN.get(self.style, _CHARACTER)
        for line in range(first, len(self.source.lines)):
            for match in character.finditer(self.source.line(line), column if line == first else 0):
                yield _Written(_meaning(match.group(), self.style), line, *match.span())


class _Written(NamedTuple):
    meaning: str
    line: int
    start: int
    end: int


def _meaning(written: str, style: str) -> str:
    if style != '"' or written[0] != "\\":
        return written[0]
    if len(written) > 2:
        return chr(int(written[2:], 16))
    # Each other escape is a space of some kind, or a control character, which is refused.
    return written[1] if written[1:] in ('"', "/", "\\") else " "


def blame(*spans: Span) -> Span:
    """Of places that clash, the one to mend: a house rule's if there is one, else the last."""
    return next((span for span in reversed(spans) if span.house_rule), spans[-1])
