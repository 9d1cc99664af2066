"""Text that stays text in Markdown."""

import re

from rulewright.reports.links import pieces
from rulewright.reports.terminal import printable

_MARKDOWN_SIGNS = re.compile(r"[\\`*{}\[\]<>|&~#$]|(?<![^\W_])_|_(?![^\W_])")
_LIST_OR_RULE = re.compile(r"^([0-9]+(?=[.)](?: |$))|(?=[-+=](?:[- =]|$)))")
# It keeps brackets that it opens, and leaves the punctuation that ends a sentence.
_ADDRESS = re.compile(r"\b((?:https?://|www\.)(?:[^\s<>()]|\([^\s<>()]*\))+(?<![.,;:!?'\"\]]))", re.IGNORECASE)


def one_line(text: str) -> str:
    return printable(re.sub(r"\s*[\n\t]\s*", " ", text))


def escape_markdown(text: str) -> str:
    return as_a_line(escape_words(text.strip()))


def escape_words(text: str) -> str:
    """For the middle of a line."""
    escaped = ""
    for anchor, words in pieces(text):
        if anchor:
            escaped += f"[{_escaped(one_line(words))}](#{anchor})"
        else:
            parts = enumerate(_ADDRESS.split(one_line(words)))
            escaped += "".join(_link(part) if place % 2 else _escaped(part) for place, part in parts)
    return escaped


def as_a_line(escaped: str) -> str:
    escaped = escaped.replace("![", "\\![")  # Or the link would be a picture.
    return _LIST_OR_RULE.sub(r"\1\\", escaped)


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)


def _link(address: str) -> str:
    # A bar would end a table's cell, and a backtick could open code.
    target = address.replace("|", "%7C").replace("`", "%60").replace("\\", "%5C")
    return f"[{_escaped(address)}](<http://{target}>)" if address.lower().startswith("www.") else f"<{target}>"


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{printable(text)}\n{fence}"
