"""Places in a text, as `editing` counts them and as the protocol does."""

import re
from bisect import bisect_right

from lsprotocol import types
from pygls.workspace import PositionCodec

from rulewright.editing import Edit, Position
from rulewright.editing.drafts import Draft
from rulewright.problems.source import LINE_BREAK, lines_of

_PROTOCOL_LINE_BREAK = re.compile("\r\n|[\r\n]")


class _Lines:
    def __init__(self, text: str, line_break: re.Pattern[str], start: int = 0) -> None:
        breaks = list(line_break.finditer(text))
        self.starts = [start, *(one.end() for one in breaks)]
        self.ends = [*(one.start() for one in breaks), len(text)]

    def offset(self, line: int, column: int) -> int:
        """What lies past the end of a line, or of the text, is at that end."""
        return min(self.starts[line] + column, self.ends[line]) if line < len(self.starts) else self.ends[-1]

    def position(self, offset: int) -> Position:
        line = max(0, bisect_right(self.starts, offset) - 1)
        return Position(line, max(0, offset - self.starts[line]))


class Columns:
    """YAML has more line breaks than the protocol, and gives a byte order mark no column."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        self._text, self._codec = text, codec
        self._ours = _Lines(text, LINE_BREAK, len(text) - len(text.lstrip("\ufeff")))
        self._theirs = _Lines(text, _PROTOCOL_LINE_BREAK)

    def draft(self) -> Draft:
        return Draft(lines_of(self._text))

    def position(self, at: types.Position) -> Position:
        start, end = self._theirs.offset(at.line, 0), self._theirs.offset(at.line, len(self._text))
        column, units = 0, 0
        while start + column < end and units < at.character:
            units += self._codec.client_num_units(self._text[start + column])
            column += 1
        return self._ours.position(start + column)

    def range(self, start: Position, end: Position) -> types.Range:
        return types.Range(self._for_the_client(start), self._for_the_client(end))

    def edit(self, edit: Edit) -> types.TextEdit:
        """New lines end as the first of the text does."""
        first = _PROTOCOL_LINE_BREAK.search(self._text)
        return types.TextEdit(self.range(edit.start, edit.end), edit.text.replace("\n", first[0] if first else "\n"))

    def _for_the_client(self, at: Position) -> types.Position:
        offset = self._ours.offset(*at)
        line, column = self._theirs.position(offset)
        return types.Position(line, self._codec.client_num_units(self._text[offset - column : offset]))
