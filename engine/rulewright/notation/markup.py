"""What an author's Markdown may not hold. The handout prints it as it was typed."""

import re
from collections.abc import Iterator
from typing import Literal

SAFE_ADDRESS = re.compile("https?://|mailto:|#", re.IGNORECASE)

_MARKUP = re.compile(
    r"\\.|`[^`]*`|\{\{|\{[^{}]*\}"  # These are passed over.
    r"|(?P<image>!\[[^\[\]]*\]\([^()]*\))"
    r"|\]\(\s*<?(?P<link>[^\s()<>]+)"
    r"|^ {0,3}\[[^\[\]]+\]:\s*<?(?P<reference>[^\s<>]+)>?$"
    r"|<(?P<autolink>[a-z][a-z0-9+.-]+:[^\s<>]*)>"
    r"|(?P<html><!--|</?[a-z][a-z0-9-]*(?:\s+[a-z-]+\s*=[^<>]*)?\s*/?>)",
    re.IGNORECASE | re.MULTILINE,
)


def refused_in(text: str) -> Iterator[tuple[Literal["html", "image", "link"], tuple[int, int]]]:
    """Each with where it starts and ends."""
    for found in _MARKUP.finditer(text):
        if found.lastgroup in ("html", "image"):
            yield "html" if found["html"] else "image", found.span()
        elif found.lastgroup and not SAFE_ADDRESS.match(found[found.lastgroup]):
            yield "link", found.span(found.lastgroup)
