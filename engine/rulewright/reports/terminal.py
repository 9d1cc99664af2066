"""Text that is safe to print, and colour where there is a terminal to show it."""

import os
import re
from typing import TextIO

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "33", "cyan": "36"}


def printable(text: str) -> str:
    """With nothing in it that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", text)


class Paint:
    """Every piece of an author's text that reaches a terminal goes through here."""

    def __init__(self, stream: TextIO | None = None) -> None:
        is_terminal = stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"
        self.has_colour = is_terminal and not os.environ.get("NO_COLOR")

    def __call__(self, text: str, style: str | None = None) -> str:
        text = printable(text)
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if style and text and self.has_colour else text
