"""Links from one part of a page to another. They travel in plain text, between code points that stand for no letter."""

import re
from collections.abc import Container

# After what a house rule has changed.
MARK = " ★"
_LINK = re.compile("\ufdd0([\\w-]+)\ufdd1([^\ufdd0]*?)\ufdd2")
_BREAK_OUTSIDE_A_LINK = re.compile("\n(?![^\ufdd0]*\ufdd2)")
_FIRST_LETTER = re.compile("^(\ufdd0[\\w-]+\ufdd1)?(?!d[0-9%F])(.)")


def link(anchor: str, words: str) -> str:
    return f"\ufdd0{anchor}\ufdd1{words}\ufdd2"


def pieces(text: str) -> list[tuple[str, str]]:
    """Each run of words, after its anchor, which is empty if it is no link."""
    parts = _LINK.split(text)
    runs = [("", parts[0])]
    for anchor, words, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        runs += [(anchor, words), ("", after)]
    return runs


def lines_of(text: str) -> list[str]:
    """Those that are not blank. A link is kept whole."""
    return [line for line in _BREAK_OUTSIDE_A_LINK.split(text) if line.strip()]


def unlinked(text: str, but: Container[str] = ()) -> str:
    return _LINK.sub(lambda found: found[0] if found[1] in but else found[2], text)


def capitalised(text: str) -> str:
    """Dice keep their small d."""
    if re.match("\ufdd0[\\w-]+\ufdd1d[0-9%F]", text):
        return text
    return _FIRST_LETTER.sub(lambda found: (found[1] or "") + found[2].upper(), text)
