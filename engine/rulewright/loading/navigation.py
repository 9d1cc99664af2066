"""Follows a house rule's path through the YAML tree, copying what it passes so that the base stays as it was."""

from collections.abc import Hashable
from typing import NamedTuple

from rulewright.loading.chapters import long_chapter
from rulewright.loading.lists import long_choices, long_table
from rulewright.loading.paths import PLACES, VALUES, kind_under
from rulewright.loading.schema import NOTES
from rulewright.loading.tree import (
    Dropped,
    Element,
    Entry,
    Mapping,
    Scalar,
    Sequence,
    is_a_question,
    is_empty,
    items_of,
    long_form,
    lost_in,
)
from rulewright.model.index import Index
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.words import fold_name, join_path
from rulewright.problems import Code, Mistake, Span
from rulewright.problems.hints import Rewording
from rulewright.problems.wording import closest, did_you_mean, quoted, suggest

_TABLE_ROWS = kind_under("table", "rows")
_LONG_FORMS = {"table": long_table, kind_under("do_step", "choices"): long_choices, "chapter_part": long_chapter}


class AlreadyReported(Exception):
    """The path runs into something broken."""


class _Surroundings(NamedTuple):
    table: Mapping | None = None
    in_text: bool = False


def in_full(node: Element, kind: str) -> Element:
    """A list that is short for a mapping, as that."""
    return _LONG_FORMS[kind](node) if kind in _LONG_FORMS else node


def key_from(segment: Span, text: str | None = None) -> Scalar:
    """A path's segment as a key of its own."""
    line, column, _ = segment.locate()
    quote = segment.style if segment.style in ("'", '"') else ""
    return Scalar(Span(segment.source, line, column, text or segment.written, style=quote))


class Opened:
    """A copy of a node, in its long form, that may be edited in place. A row of cells is keyed by its columns."""

    def __init__(self, node: Element, kind: str, lost: set[str], around: _Surroundings | None = None) -> None:
        self.kind = kind
        self.lost = lost
        self.around = around or _Surroundings()
        self.is_row = isinstance(node, Sequence)
        if isinstance(node, Sequence):
            self.node: Element = node.but(items=list(node.items))
            columns = [Scalar(column.span) for column in _columns(self.around.table)]
            self.entries = {key.text: Entry(key, cell) for key, cell in zip(columns, node.items, strict=True)}
        else:
            assert isinstance(node, Mapping)
            self.entries = dict(node.entries)
            self.node = node.but(entries=self.entries)
        self._filed_under: dict[Hashable, str] = {PLACES[kind].identity(text): text for text in self.entries}
        self._opened: dict[str, Opened] = {}

    def find(self, key: Span) -> Entry | None:
        text = self._filed_under.get(PLACES[self.kind].identity(key.written))
        return None if text is None else self.entries[text]

    def takes_a_rule(self, key: Span) -> bool:
        """Whether `key` is the format's own `rule`, and no name of the author's."""
        return fold_name(key.written) == "rule" and "rule" in PLACES[self.kind].under

    def existing(self, key: Span) -> str:
        """The text under which `key` is filed."""
        if (text := self._filed_under.get(PLACES[self.kind].identity(key.written))) is not None:
            return text
        if fold_name(key.written) in self.lost | lost_in(self.node):
            raise AlreadyReported
        raise Mistake(Code.BAD_PATH, f"There is no {quoted(key.written)} here.", self._nearest(key), key)

    def replace(self, key: Span, entry: Entry) -> None:
        text = self.existing(key)
        self.entries[text] = entry
        self._opened.pop(text, None)
        if isinstance(self.node, Sequence):
            self.node.items[:] = [cell for _, cell in self.entries.values()]

    def remove(self, key: Span) -> None:
        self._refuse_in_a_row(key)
        text = self.existing(key)
        del self.entries[text], self._filed_under[PLACES[self.kind].identity(text)]
        self._opened.pop(text, None)

    def add(self, entry: Entry, before: Span | None = None) -> None:
        self._refuse_in_a_row(entry.key.span)
        later = list(self.entries)[list(self.entries).index(self.existing(before)) :] if before else []
        self.entries[entry.key.text] = entry
        self._filed_under[PLACES[self.kind].identity(entry.key.text)] = entry.key.text
        for text in later:
            self.entries[text] = self.entries.pop(text)

    def _refuse_in_a_row(self, key: Span) -> None:
        if self.is_row:
            hint = "Change the table as a whole, or change this cell to `n/a`."
            raise Mistake(Code.BAD_PATH, "Every row has one cell for each column.", hint, key)

    def holds_text_under(self, key: Span) -> bool:
        name = fold_name(key.written)
        if self.is_row and self.around.table:
            texts = items_of(self.around.table.get("text_columns"))
            if meaning_of_key(key.written) in [meaning_of_key(column.span.text) for column in texts]:
                return True
        if self.kind == "input":
            return "type" in self.entries and self.entries["type"].value.span.text == "text"
        if self.kind in ("table", *VALUES) and name in ("rows", "if", "by"):
            return name == "rows" and ("cells" in self.entries or self.around.in_text)
        return self.around.in_text

    def follow(self, path: list[Span], adding: bool) -> "Opened":
        """What holds the last key of `path`."""
        key = fold_name(path[0].written)
        inner = self.entries.get("value")
        if self.kind in VALUES and key not in ("value", "if", *NOTES) and inner and isinstance(inner.value, Mapping):
            path = [inner.key.span, *path]
        if len(path) == 1:
            return self
        if adding and PLACES[kind_under(self.kind, key)].keyed_by_names and not self.find(path[0]):
            self.add(Entry(key_from(path[0], key), Mapping(path[0], {})))
        return self._open(path[0], path[1]).follow(path[1:], adding)

    def _open(self, key: Span, next_key: Span) -> "Opened":
        text = self.existing(key)
        (name, node), kind = self.entries[text], kind_under(self.kind, key.written)
        written, node = node, in_full(node, kind)
        table = node if kind == "table" and isinstance(node, Mapping) else self.around.table
        around = _Surroundings(table, self.holds_text_under(key))
        is_row = self.kind == _TABLE_ROWS and not self.is_row and bool(_columns(table))
        longer = _as_row(node, table, next_key) if is_row else _with_key(node, kind, next_key, around.in_text)
        if longer is not written or text not in self._opened:
            opened = Opened(longer, _TABLE_ROWS if is_row else kind, self.lost, around)
            self.replace(key, Entry(name, opened.node))
            self._opened[text] = opened
        return self._opened[text]

    def _nearest(self, key: Span) -> str | None:
        keys = list(self.entries)
        if dotted := next((text for text in keys if "." in text and key.text.endswith(text)), None):
            return f"Put a key that holds a dot in quotes: `{join_path(dotted)}`."
        if PLACES[self.kind].keyed_by_words and key.written.isdecimal() and len(key.written) < 20:
            row = Index(dict(enumerate(entry.key.span for entry in self.entries.values()))).find(int(key.written))
            if row is not None:
                return f"It is part of the row {quoted(keys[row])}. Remove that row, and add its parts."
        if meant := closest(key.written, keys):
            is_quoted = key.text[: key.start].endswith(tuple("'\"“„"))
            return did_you_mean(key.written, meant, keys, Rewording(meant if is_quoted else join_path(meant)))
        return f"{suggest(key.written, keys) or ''} Something new goes under `add`.".strip()


def _columns(table: Mapping | None) -> list[Element]:
    return items_of(table.get("columns")) if table else []


def _as_row(node: Element, table: Mapping | None, wanted: Span) -> Sequence:
    columns = _columns(table)
    if isinstance(node, Scalar) and node.text.lower() == "n/a":
        return Sequence(node.span, [node] * len(columns))
    if not isinstance(node, Sequence) or len(node.items) != len({column.span.text for column in columns}):
        raise Mistake(Code.BAD_PATH, "This row does not have one cell for each column.", span=wanted)
    return node


def _with_key(node: Element, kind: str, wanted: Span, in_text: bool) -> Element:
    """`node` in the long form that has the key `wanted`, if any has."""
    short_for, key = PLACES[kind].short_for, fold_name(wanted.written)
    if isinstance(node, Dropped):
        raise AlreadyReported
    if isinstance(node, Sequence):
        raise Mistake(Code.BAD_PATH, "A path cannot lead into a list.", "Change the list as a whole.", wanted)
    if not isinstance(node, Mapping):
        if not short_for and not is_empty(node):
            message = f"The path cannot go on to {quoted(wanted.written)}, as there are no keys at this point."
            raise Mistake(Code.BAD_PATH, message, "End the path one key earlier.", wanted)
        return long_form(node, "text" if kind in VALUES and key == "text" and in_text else short_for or "")
    if kind in VALUES and key in ("value", "if") and "value" not in node.entries and not is_a_question(node):
        notes = {text: entry for text, entry in node.entries.items() if text in NOTES}
        form = node.but(entries={text: entry for text, entry in node.entries.items() if text not in NOTES})
        return Mapping(node.span, notes | {"value": Entry(Scalar(node.span._replace(text="value")), form)})
    return node
