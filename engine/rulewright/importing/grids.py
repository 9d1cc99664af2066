"""What every format is read into: rows of plain text."""

import re
from collections.abc import Callable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from rulewright import limits
from rulewright.problems import UsageError
from rulewright.problems.wording import quoted

Row = list[str]
# What was left out, joined or decided, in sentences for whoever imports.
Notes = list[str]

_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")


class TextGrid(NamedTuple):
    """It may hold titles, headers, empty rows and several tables."""

    rows: list[Row]
    title: str = ""
    # The format itself marks the first row as a header.
    is_headed: bool = False
    has_decimal_commas: bool = False
    # The line of the file that each row starts on, from 1; empty if the format does not tell.
    lines: Sequence[int] = ()


class Block(NamedTuple):
    """One table's text. With keys, they are its first column.

    Its `header` is empty if none was found, and has only empty cells if the table is known to have none.
    """

    title: str
    header: Row
    rows: list[Row]
    has_keys: bool
    notes: Notes
    has_decimal_commas: bool = False
    # Where the source has the keys.
    key_at: int = 0
    # What it is rolled with, if its layout tells.
    die: str = ""
    # Why it cannot be read. That does not stop the tables around it.
    fault: UsageError | None = None


class _SourceRow(Row):
    """One that knows its line in the file, for messages."""

    __slots__ = ("line",)

    def __init__(self, cells: Row, line: int) -> None:
        super().__init__(cells)
        self.line = line


def attempted(step: Callable[..., Block], block: Block, *arguments: object) -> Block:
    try:
        return block if block.fault else step(block, *arguments)
    except UsageError as fault:
        return block._replace(fault=fault)


def numbered_rows(grid: TextGrid) -> list[Row]:
    return squared([_SourceRow(row, line) for row, line in zip(grid.rows, chain(grid.lines, repeat(0)), strict=False)])


def line_of(row: Row) -> int:
    """0 if it is not known."""
    return row.line if isinstance(row, _SourceRow) else 0


def in_place_of(row: Row, cells: Row) -> Row:
    return _SourceRow(cells, line_of(row))


def plain(text: str) -> str:
    """On one line, with single spaces."""
    if found := _NOT_TEXT.search(text):
        before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()][-30:]
        place = f" after {quoted(before)}" if before.strip() else ""
        raise UsageError(f"There is a control character (U+{ord(found.group()):04X}){place}.", "Take it out.")
    return " ".join(_INVISIBLE.sub("", text).translate(_WIDE_DIGITS).split())


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def shown(row: Row) -> str:
    return quoted(" | ".join(filled(row))) + (f" (line {line_of(row)})" if line_of(row) else "")


def squared(rows: list[Row]) -> list[Row]:
    """All of one length, without the columns that are empty throughout."""
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    require_room(len(used) * len(rows))
    return [in_place_of(row, [row[column] if column < len(row) else "" for column in used]) for row in rows]


def require_room(cells: int) -> None:
    if cells > limits.YAML_NODES:
        raise UsageError(f"This table is past the limit of {limits.YAML_NODES:,} cells.")
