"""The text of HTML as its reader sees it: without what is hidden or struck out, and with figures kept apart."""

import re
import warnings
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import NavigableString, PageElement

from rulewright.importing.figures import on_one_line
from rulewright.importing.grids import Notes, plain
from rulewright.problems.wording import listed

LISTS = ("ol", "ul")
BULLET = "-"
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
HIDDEN, STRUCK, FOOTNOTE = "what is hidden", "what is struck out", "the marks of footnotes"
_BREAKS = {
    *HEADINGS,
    *LISTS,
    "br",
    "hr",
    "p",
    "div",
    "li",
    "tr",
    "td",
    "th",
    "dt",
    "dd",
    "pre",
    "blockquote",
    "caption",
}
_NO_TEXT = ("script", "style", "template", "title")
_HIDES = re.compile(r"(?<![\w-])(?:display:\s*none|visibility:\s*hidden|mso-hide:\s*all)")
_STRIKES = re.compile(r"text-decoration(?:-line)?:[^;]{0,60}line-through")
_RAISES = re.compile(r"vertical-align:\s*super")
# Wikis hide these in a style sheet, which a saved or copied page comes without.
_HIDING_CLASSES = {"sortkey", "mw-editsection"}
_FOOTNOTE_CLASSES = {"footnote-ref", "footnote-reference", "MsoFootnoteReference"}
_STYLE_COMMENT = re.compile(r"/\*.*?(?:\*/|$)|<!--|-->", re.DOTALL)
_CLASS_SELECTOR = re.compile(r"\w*\.([\w-]+)")
_WHOLE_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,9})(?![0-9])")


class Omissions:
    """What a source holds and its reader does not take in, to be named in one note of each kind."""

    def __init__(self) -> None:
        self._texts: dict[str, dict[str, None]] = {}

    def add(self, kind: str, text: str) -> None:
        if text := plain(text):
            self._texts.setdefault(kind, {})[text] = None

    def notes(self) -> Notes:
        return [f"Left out {kind}: {listed(texts)}." for kind, texts in self._texts.items()]


class Markup:
    def __init__(self, html: str, omissions: Omissions) -> None:
        with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
            # Python's own parser does not close the cells and rows that HTML lets an author leave open.
            self.root = BeautifulSoup(html, "html5lib")
        self.omissions = omissions
        self._class_styles: dict[str, str] = {}
        for sheet in self.root.find_all("style"):
            for name, style in _class_rules("".join(map(str, sheet.contents))):
                self._class_styles[name] = f"{self._class_styles.get(name, '')};{style}"

    def text(self, tag: Tag) -> str:
        """On one line, where the items of a list are parted by `;`."""
        lines: list[str] = []
        has_items = False
        for marker, line in self.lines(tag):
            if marker == BULLET and has_items and lines[-1][-1:] not in ".,;:!?":
                lines[-1] += ";"
            has_items |= marker == BULLET
            lines.append(line if marker == BULLET else f"{marker} {line}")
        return plain(on_one_line(lines))

    def lines(self, top: Tag) -> list[tuple[str, str]]:
        """Each with its number or bullet, if any. `top` is read even if hidden, as a page may fold a table away."""
        lines: list[tuple[str, list[str]]] = [("", [])]
        markers: dict[int, str] = {}
        # A page can nest more deeply than Python can recurse. None ends a line.
        waiting: list[PageElement | str | None] = [top]
        while waiting:
            node = waiting.pop()
            if node is None:
                if "".join(lines[-1][1]).strip():
                    lines.append(("", []))
            elif not isinstance(node, Tag):
                if type(node) in (str, NavigableString):
                    lines[-1][1].append(str(node))
            elif node.name in _NO_TEXT:
                continue
            elif (kind := self.unseen(node)) and (kind == STRUCK or node is not top):
                self.omissions.add(kind, node.get_text())
            else:
                if node.name in LISTS:
                    markers |= _markers(node)
                elif id(node) in markers:
                    lines.append((markers[id(node)], []))
                before, after = self._around(node)
                waiting += [after, *reversed(node.contents), str(node.get("alt", "")), before]
        joined = [(marker, plain("".join(pieces))) for marker, pieces in lines]
        return [(marker, line) for marker, line in joined if line or marker not in ("", BULLET)]

    def unseen(self, tag: Tag) -> str:
        """Why a reader does not take it for part of the text; empty if one does."""
        style, classes = self._style(tag), tag.get_attribute_list("class")
        if tag.has_attr("hidden") or _HIDES.search(style) or _HIDING_CLASSES.intersection(classes):
            return HIDDEN
        if tag.name in ("s", "del", "strike") or _STRIKES.search(style):
            return STRUCK
        is_linked = self._is_raised(tag) and (
            "reference" in classes or tag.get_text().startswith("[") or _links_to_a_place(tag)
        )
        return FOOTNOTE if is_linked or _FOOTNOTE_CLASSES.intersection(classes) else ""

    def _style(self, tag: Tag) -> str:
        if not tag.attrs:
            return ""
        styles = [self._class_styles.get(name, "") for name in tag.get_attribute_list("class")]
        return ";".join([*styles, str(tag.get("style", ""))]).lower()

    def _is_raised(self, tag: Tag) -> bool:
        return tag.name == "sup" or (tag.name not in _BREAKS and bool(_RAISES.search(self._style(tag))))

    def _around(self, tag: Tag) -> tuple[str | None, str | None]:
        if tag.name in _BREAKS or tag.name == "img":
            return None, None
        if not (tag.name == "sub" or self._is_raised(tag)) or not re.match(r"\s*[-+−]?\d", tag.get_text()):
            return "", ""
        # Small digits must not become more digits of the number beside them.
        before, after = (one.get_text() if one else "" for one in (tag.previous_sibling, tag.next_sibling))
        gap = " " * after[:1].isdecimal()
        if tag.name == "sub":
            return "_" * before[-1:].isdecimal(), gap
        return (" ", "") if after.startswith(("/", "⁄")) else ("^", gap)


def items_of(tag: Tag) -> list[Tag]:
    """Its own, even if something is wrapped around them."""
    items, waiting = [], tag.contents[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Tag) and node.name == "li":
            items.append(node)
        elif isinstance(node, Tag) and node.name not in LISTS:
            waiting += reversed(node.contents)
    return items


def numbered(tag: Tag) -> Iterator[tuple[int, Tag]]:
    """The items of an `<ol>`, with the numbers that a browser shows."""
    items = items_of(tag)
    first, step = (len(items), -1) if tag.has_attr("reversed") else (1, 1)
    number = number_in(tag, "start", first) - step
    for item in items:
        number = number_in(item, "value", number + step)
        yield number, item


def number_in(tag: Tag, attribute: str, default: int) -> int:
    match = _WHOLE_NUMBER.match(str(tag.get(attribute, "")))
    return int(match[1]) if match else default


def _markers(tag: Tag) -> dict[int, str]:
    if tag.name == "ol":
        return {id(item): f"{number}." for number, item in numbered(tag)}
    return {id(item): BULLET for item in items_of(tag)}


def _links_to_a_place(tag: Tag) -> bool:
    link = tag.find("a") or tag.parent
    return isinstance(link, Tag) and link.name == "a" and "#" in str(link.get("href", ""))


def _class_rules(sheet: str) -> Iterator[tuple[str, str]]:
    """Those for one class, outside any `@media`: word processors and spreadsheets put their formats there."""
    depth, selectors = 0, ""
    for text, brace in re.findall(r"([^{}]*)([{}]|$)", _STYLE_COMMENT.sub("", sheet)):
        if brace == "{":
            depth, selectors = depth + 1, text.rpartition(";")[2]
            continue
        if depth == 1:
            names = (_CLASS_SELECTOR.fullmatch(one.strip()) for one in selectors.split(","))
            yield from ((name[1], text) for name in names if name)
        depth, selectors = max(depth - 1, 0), ""
