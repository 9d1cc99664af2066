"""Finds the keys and values of YAML by their indents and brackets, where a parser would stop at the first fault."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# The keys that lead somewhere. A number stands for an item of a list.
Keys = tuple[str | int, ...]

_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""
_LINE_START = re.compile(r"( *)(-(?: +|$))?", re.MULTILINE)
_KEY = re.compile(rf"""({_QUOTED}|[^\s"'\[{{#](?:[^\n:#]|:(?=\S)|(?<=\S)#)*+)[ \t]*:(?!\S)""")
_BEFORE_VALUE = re.compile(r"[ \t]*(?:&\S+[ \t]*)?(?:#.*)?")
_IN_QUOTES = {'"': re.compile(r'(?:[^"\\]|\\.)*+', re.DOTALL), "'": re.compile(r"(?:[^']|'')*+")}
_BLOCK_HEADER = re.compile(r"[|>][-+0-9]*[ \t]*(?:#.*)?\n")
_PLAIN = re.compile(r"(?:[^#]|(?<=\S)#)*+")
_PLAIN_IN_FLOW = re.compile(r"(?:[^,\[\]{}:#]|:(?![\s,\[\]{}]|$)|(?<=\S)#)*+")
_BETWEEN = re.compile(r"(?:[\s:]|#.*|&\S+)*+")


class Piece(NamedTuple):
    """A scalar, without its quotes, from `start` to `end` of the file's text."""

    above: Keys
    start: int
    end: int
    text: str
    is_key: bool = False
    # A quote, `|` or `>`.
    style: str = ""
    in_flow: bool = False
    # It has a line to itself, so it may be a key that has no colon yet.
    is_alone: bool = False

    @property
    def keys(self) -> Keys:
        return (*self.above, self.text) if self.is_key else self.above


def scan(text: str) -> Iterator[Piece]:
    """Lines end in `\\n` alone."""
    position, open_keys = 0, list[tuple[int, str | int]]()
    while position < len(text):
        line = _match(_LINE_START, text, position)
        position = line.end()
        if not _is_line_over(text, _match(_BEFORE_VALUE, text, position).end()):
            column = line.end() - line.start()
            open_keys = [(at, key) for at, key in open_keys if at < (column - 1 if line[2] else column)]
            open_keys += [(column - 1, line.start())] if line[2] else []
            indent = len(line[1])
            if key := _KEY.match(text, position, _line_end(text, position)):
                piece = _scalar(text, *key.span(1), tuple(key for _, key in open_keys))
                yield piece._replace(is_key=True)
                open_keys.append((column, piece.text))
                position, indent = key.end(), column
            position = _match(_BEFORE_VALUE, text, position).end()
            if not _is_line_over(text, position):
                end = _end_of_value(text, position, indent)
                above = tuple(key for _, key in open_keys)
                if text[position] in "[{":
                    yield from _flow(text, position, end, above)
                else:
                    is_alone = not key and not line[2]
                    end = _line_end(text, position) if is_alone else end
                    yield _scalar(text, position, end, above)._replace(is_alone=is_alone)
                position = end
        position = _line_end(text, position) + 1


def _match(pattern: re.Pattern[str], text: str, start: int, end: int | None = None) -> re.Match[str]:
    found = pattern.match(text, start, len(text) if end is None else end)
    assert found, "the pattern matches empty text"
    return found


def _line_end(text: str, position: int) -> int:
    return end if (end := text.find("\n", position)) >= 0 else len(text)


def _is_line_over(text: str, position: int) -> bool:
    return text[position : position + 1] in ("", "\n")


def _end_of_value(text: str, start: int, indent: int) -> int:
    """It goes on over lines that are indented further; unless it is plain, and one of those has a key."""
    end = _line_end(text, start)
    deeper = re.compile(rf"(?:\n *+(?=\n))*+\n {{{indent + 1},}}")
    while (line := deeper.match(text, end)) and (
        text[start] in "[{|>'\"" or not _KEY.match(text, line.end(), _line_end(text, line.end()))
    ):
        end = _line_end(text, line.end())
    return end


def _scalar(text: str, start: int, limit: int, above: Keys, in_flow: bool = False) -> Piece:
    style = text[start]
    if style in _IN_QUOTES:
        start, end = _match(_IN_QUOTES[style], text, start + 1, limit).span()
    elif not in_flow and (header := _BLOCK_HEADER.match(text, start, limit)):
        start, end = header.end(), limit
    else:
        style, end = (
            "",
            start + len(_match(_PLAIN_IN_FLOW if in_flow else _PLAIN, text, start, limit)[0].rstrip(" \t\n")),
        )
    return Piece(above, start, end, text[start:end], style=style, in_flow=in_flow)


def _flow(text: str, position: int, limit: int, above: Keys) -> Iterator[Piece]:
    # For each open bracket: the item that it has come to, or the key; None while it waits for a key.
    inside: list[str | int | None] = []
    while (position := _match(_BETWEEN, text, position, limit).end()) < limit:
        sign = text[position]
        if sign in "[{":
            inside.append(0 if sign == "[" else None)
        elif sign in "]}":
            inside.pop()
            if not inside:
                return
        elif sign == ",":
            inside[-1] = inside[-1] + 1 if isinstance(inside[-1], int) else None
        else:
            piece = _scalar(text, position, limit, (*above, *(key for key in inside if key is not None)), True)
            yield piece._replace(is_key=inside[-1] is None)
            inside[-1] = piece.text if inside[-1] is None else inside[-1]
            position = max(position, piece.end if piece.style else piece.end - 1)
        position += 1
