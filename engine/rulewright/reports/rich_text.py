"""Text with emphasis, lists and tables, which can be set as HTML, Markdown or plain text."""

import textwrap
from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import NamedTuple

from rulewright.reports.escaping import as_a_line, escape_words, fenced, one_line
from rulewright.reports.links import lines_of, pieces, unlinked

_HEADINGS = ("h3", "h4", "h5", "h6")
_BLOCKS = ("p", "ul", "ol", "blockquote", "pre", "hr", "table", *_HEADINGS)
_EMPHASIS = {"strong": "**", "em": "*"}


class Element(NamedTuple):
    """`tag` is HTML's. A string among the children is only text, but for the links that travel in it."""

    tag: str
    children: tuple["Element | str", ...] = ()
    # Of a link, and of a numbered list.
    address: str = ""
    start: int = 1

    @property
    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def strings(self) -> Iterator[str]:
        for child in self.children:
            yield from [child] if isinstance(child, str) else child.strings()


class Rich(NamedTuple):
    elements: tuple[Element, ...]
    anchor: str = ""
    # Its class in HTML.
    style: str = "passage"

    @classmethod
    def joined(cls, *parts: "Rich | str | None") -> "Rich":
        """Each line of a string is a paragraph."""
        each = (
            part.elements if isinstance(part, Rich) else [Element("p", (line,)) for line in lines_of(part or "")]
            for part in parts
        )
        return cls(tuple(element for elements in each for element in elements))

    def led_by(self, title: str, after: str = "") -> "Rich":
        """With the title run in, in bold."""
        lead = Element("strong", (title,)), after
        if self.elements and self.elements[0].tag == "p":
            return self._replace(elements=(Element("p", (*lead, " ", *self.elements[0].children)), *self.elements[1:]))
        return self._replace(elements=(Element("p", lead), *self.elements))

    def as_html(self) -> str:
        return "\n".join(map(_html, self.elements))

    def as_markdown(self) -> str:
        return "\n".join(_lines(self.elements, _MARKDOWN, None))

    def as_markdown_lines(self) -> list[str]:
        """For a cell of a table, which can hold nothing but lines."""
        return [line.strip() for line in _lines(self.elements, _IN_A_CELL, None) if line]

    def as_text(self, width: int | None = None) -> str:
        return "\n".join(_lines(self.elements, _PLAIN, width))


def _html(part: Element | str) -> str:
    if isinstance(part, str):
        runs = ((anchor, escape(words)) for anchor, words in pieces(part))
        return "".join(f'<a href="#{anchor}">{words}</a>' if anchor else words for anchor, words in runs)
    if part.tag in ("br", "hr"):
        return f"<{part.tag}>"
    if part.tag == "th" and not part.children:
        return "<td></td>"
    attribute = f' href="{escape(part.address)}"' * bool(part.address) + f' start="{part.start}"' * (part.start != 1)
    whole = f"<{part.tag}{attribute}>{''.join(map(_html, part.children))}</{part.tag}>"
    return f'<div class="scroll" tabindex="0">{whole}</div>' if part.tag == "table" else whole


def _plain(parts: Iterable[Element | str]) -> str:
    def said(part: Element | str) -> str:
        if isinstance(part, str):
            return one_line(unlinked(part))
        words = "\n" if part.tag == "br" else _plain(part.children)
        return f"{words} ({part.address})" if part.address[:1] not in ("", "#") and part.address != words else words

    return "".join(map(said, parts))


def _marked_up(part: Element | str) -> str:
    if isinstance(part, str):
        return escape_words(part)
    if part.tag == "br":
        return "<br>"
    if part.tag == "code":
        return f"<code>{escape_words(''.join(part.strings()))}</code>"
    words = "".join(map(_marked_up, part.children))
    if part.address:
        return f"[{words}](<{part.address}>)" if words != f"<{part.address}>" else words
    return _EMPHASIS[part.tag] + words + _EMPHASIS[part.tag]


def _markdown(parts: Iterable[Element | str]) -> str:
    return as_a_line("".join(map(_marked_up, parts)).strip())


class _Setting(NamedTuple):
    line: Callable[[Iterable[Element | str]], str]
    # Whether headings, tables and code have their signs.
    has_signs: bool


_PLAIN, _MARKDOWN, _IN_A_CELL = _Setting(_plain, False), _Setting(_markdown, True), _Setting(_markdown, False)


def _lines(parts: Iterable[Element | str], setting: _Setting, width: int | None) -> list[str]:
    """An item of a tight list has its words with no paragraph round them, and no blank line after."""
    lines: list[str] = []
    words: list[Element | str] = []
    for part in (*parts, None):
        if part is not None and (isinstance(part, str) or part.tag not in _BLOCKS):
            words.append(part)
            continue
        lines += _wrapped(setting.line(words), width) if words else [""] * bool(lines and part)
        lines += _block(part, setting, width) if part else []
        words = []
    return lines


def _wrapped(text: str, width: int | None) -> list[str]:
    lines = text.split("\n")
    return (
        [one for line in lines for one in textwrap.wrap(line, max(width, 20), break_on_hyphens=False)]
        if width
        else lines
    )


def _block(block: Element, setting: _Setting, width: int | None) -> list[str]:
    match block.tag:
        case "ul" | "ol":
            lines = []
            for number, item in enumerate(block.elements, block.start):
                sign = "- " if block.tag == "ul" else f"{number}. "
                first, *rest = _lines(item.children, setting, width and width - len(sign)) or [""]
                lines += [sign + first, *(line and " " * len(sign) + line for line in rest)]
            return lines
        case "blockquote":
            return [f"> {line}".rstrip() for line in _lines(block.children, setting, width and width - 2)]
        case "table":
            return _table(block, setting)
        case "hr":
            return ["---"]
        case "pre":
            text = "".join(block.strings()).rstrip("\n")
            return fenced(text).split("\n") if setting.has_signs else [setting.line([one]) for one in text.split("\n")]
    sign = f"{'#' * int(block.tag[1])} " if block.tag in _HEADINGS and setting.has_signs else ""
    return _wrapped(sign + setting.line(block.children), width)


def _table(table: Element, setting: _Setting) -> list[str]:
    header, *rows = (
        [setting.line(cell.children) for cell in row.elements] for part in table.elements for row in part.elements
    )
    if setting.has_signs:
        return [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]
    return [" · ".join(row) for row in (header, *rows)]
