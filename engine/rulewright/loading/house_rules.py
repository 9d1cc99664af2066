"""Applies `remove`, `change` and `add`. Each gives a new tree, and leaves the one before it as it was."""

from collections.abc import Callable, Hashable

from rulewright.loading.files import Document
from rulewright.loading.paths import NOTES, PLACES, SECTIONS, join_path, kind_under, split_path
from rulewright.loading.shape import empty_value
from rulewright.loading.tree import (
    Dropped,
    Entry,
    Mapping,
    Node,
    Scalar,
    Sequence,
    entries_of,
    excuse,
    is_empty,
    items_of,
    long_form,
)
from rulewright.model.index import Index
from rulewright.notation.formulas import parse_formula, parse_text
from rulewright.notation.printing import meaning_of_formula
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.syntax import Name
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake, Report, Span
from rulewright.problems.wording import quoted, suggest

# Gives the entries of the mapping that a path ends in, as they are to be: (entries, its kind, the last key).
Edit = Callable[[list[Entry], str, Span], list[Entry]]


class _AlreadyReported(Exception):
    """The path runs into something broken."""


def apply_house_rule(tree: Mapping, document: Document, report: Report) -> Mapping:
    patcher = _Patcher(tree, document, report)
    for file in document.trees:
        for path in items_of(file.get("remove")):
            if isinstance(path, Scalar):
                patcher.edit(path.span, patcher.removal)
    for file in document.trees:
        for key, value in entries_of(file.get("change")):
            patcher.edit(key.span, patcher.change(value))
    for file in document.trees:
        for section in SECTIONS:
            for key, value in entries_of(file.get(section)):
                keys = [file.entries[section].key.span._replace(text=section), key.span]
                patcher.edit(key.span, patcher.addition(value), keys, adds=value)
    for file in document.trees:
        for key, value in entries_of(file.get("add")):
            patcher.edit(key.span, patcher.addition(value), adds=value)
    return patcher.tree


class _Patcher:
    def __init__(self, tree: Mapping, document: Document, report: Report) -> None:
        self.tree = tree
        self.document = document
        self.report = report
        # What the path so far has shown: the table that it is in, and whether it has reached text.
        self.table: Mapping | None = None
        self.in_text = False

    def edit(self, written: Span, edit: Edit, path: list[Span] | None = None, adds: Node | None = None) -> None:
        self.table, self.in_text = None, False
        try:
            path = path or split_path(written)
            if fold_name(path[0].written) not in SECTIONS:
                message = f"A path starts with a section of the rules, and {quoted(path[0].written)} is none."
                raise Mistake(Code.BAD_PATH, message, suggest(path[0].written, SECTIONS), path[0])
            edited = self.descend(self.tree, "file", path, edit, adds is not None)
            assert isinstance(edited, Mapping)
            self.tree = edited
            return
        except Mistake as mistake:
            self.report.note(mistake, written)
        except _AlreadyReported:
            pass
        if adds and path:
            excuse(self.report, _key(path[-1]), adds)

    def descend(self, node: Node, kind: str, path: list[Span], edit: Edit, adding: bool) -> Node:
        if isinstance(node, Dropped):
            raise _AlreadyReported
        columns = items_of(self.table and self.table.get("columns"))
        if columns and kind == "value" and isinstance(node, Scalar) and node.text.lower() == "n/a":
            node = Sequence(node.span, [node] * len(columns))
        if isinstance(node, Sequence):
            return self.descend_row(node, kind, path, edit, adding)
        key = fold_name(path[0].written)
        mapping = self.opened(node, kind, path[0])
        if kind == "value" and key not in ("value", "if", *NOTES) and isinstance(mapping.get("value"), Mapping):
            path = [path[0]._replace(text="value", start=0, end=None), *path]
        self.table = mapping if kind == "table" else self.table
        self.in_text |= kind in ("table", "value") and "cells" in mapping.entries and key == "rows"
        entries = entries_of(mapping)
        if len(path) == 1:
            entries = edit(entries, kind, path[0])
        else:
            under = kind_under(kind, path[0].written)
            if adding and under in SECTIONS and _position(entries, kind, path[0]) is None:
                entries.append(Entry(_key(path[0], key), Mapping(path[0], {})))
            position = self.existing(entries, kind, path[0])
            name, value = entries[position]
            entries[position] = Entry(name, self.descend(value, under, path[1:], edit, adding))
        return mapping.but(entries={_text(entry, mapping): entry for entry in entries})

    def opened(self, node: Node, kind: str, wanted: Span) -> Mapping:
        """`node` in the long form that has the key `wanted`, if any has."""
        short_for, key = PLACES[kind].short_for, fold_name(wanted.written)
        if not isinstance(node, Mapping):
            if not short_for and not is_empty(node):
                message = f"The path cannot go on to {quoted(wanted.written)}, as there are no keys at this point."
                raise Mistake(Code.BAD_PATH, message, "End the path one key earlier.", wanted)
            return long_form(node, "text" if kind == "value" and key == "text" and self.in_text else short_for or "")
        if kind == "value" and key in ("value", "if") and "value" not in node.entries:
            notes = {text: entry for text, entry in node.entries.items() if text in NOTES}
            form = node.but(entries={text: entry for text, entry in node.entries.items() if text not in NOTES})
            return Mapping(node.span, notes | {"value": Entry(Scalar(node.span._replace(text="value")), form)})
        return node

    def descend_row(self, row: Sequence, kind: str, path: list[Span], edit: Edit, adding: bool) -> Node:
        """A row of a table with columns is edited as if it were a mapping from column to cell."""
        columns = [
            column for column in items_of(self.table and self.table.get("columns")) if isinstance(column, Scalar)
        ]
        if kind != "value" or not self.table or len(columns) != len(row.items):
            raise Mistake(Code.BAD_PATH, "A path cannot lead into a list.", "Change the list as a whole.", path[0])
        texts = {meaning_of_key(column.span.text) for column in items_of(self.table.get("text_columns"))}
        self.in_text |= meaning_of_key(path[0].written) in texts
        cells = Mapping(
            row.span, {column.text: Entry(column, cell) for column, cell in zip(columns, row.items, strict=True)}
        )
        edited = entries_of(self.descend(cells, "rows", path, edit, adding))
        if len(edited) != len(columns):
            hint = "Change the table as a whole, or change this cell to `n/a`."
            raise Mistake(Code.BAD_PATH, "Every row has one cell for each column.", hint, path[0])
        return row.but(items=[cell for _, cell in edited])

    def existing(self, entries: list[Entry], kind: str, key: Span) -> int:
        if (position := _position(entries, kind, key)) is not None:
            return position
        if fold_name(key.written) in self.report.excused:
            raise _AlreadyReported
        raise Mistake(Code.BAD_PATH, f"There is no {quoted(key.written)} here.", _nearest(entries, kind, key), key)

    def removal(self, entries: list[Entry], kind: str, key: Span) -> list[Entry]:
        del entries[self.existing(entries, kind, key)]
        return entries

    def change(self, new: Node) -> Edit:
        def edit(entries: list[Entry], kind: str, key: Span) -> list[Entry]:
            position = self.existing(entries, kind, key)
            name, old = entries[position]
            under = kind_under(kind, key.written)
            if is_empty(new) and under != "outcome":
                self.report.error(*empty_value(new))
                raise _AlreadyReported
            meaning, reads_old = _meaning(new, under, self.in_text), any(map(_reads_old, new.walk()))
            # `old + 1` after another `old + 1` reads the same, and is a change.
            same = meaning == ("old" if reads_old else _meaning(old, under, self.in_text))
            brings_notes = under == "value" and any(note.text in NOTES for note, _ in entries_of(new))
            if same and not brings_notes:
                self.report.warning(key, Code.NO_CHANGE, "This is what it already was.", "Take the line away.")
                return entries
            if not reads_old:
                self.mind_other_house_rules(old, key)
            has_parameters = kind == "values" and "(" in key.written
            entries[position] = Entry(_key(key) if has_parameters else name, _replacement(old, new, under))
            return entries

        return edit

    def mind_other_house_rules(self, old: Node, key: Span) -> None:
        if old.span.source is key.source:
            message = f"This file has already changed this, on line {old.span.line + 1}."
            raise Mistake(Code.REPEATED_KEY, message, "Keep one of the two.", key)
        for node in old.walk():
            if node.span.house_rule and node.span.source not in self.document.builds_on:
                message = f"This overwrites what another house rule set ({node.span.where})."
                hint = "Use `old` to build on its value, or add that file to `extends` if you mean to replace it."
                self.report.warning(key, Code.OVERWRITES, message, hint)
                return

    def addition(self, new: Node) -> Edit:
        def edit(entries: list[Entry], kind: str, key: Span) -> list[Entry]:
            if (there := _position(entries, kind, key)) is not None:
                message = f"{quoted(key.written)} is already there ({entries[there].key.span.where})."
                raise Mistake(Code.ALREADY_THERE, message, "To replace it, put its path under `change`.", key)
            value, position = new, len(entries)
            if isinstance(new, Mapping) and (before := new.get("before")):
                value = new.but(entries={text: entry for text, entry in new.entries.items() if text != "before"})
                position = self.existing(entries, kind, before.span)
            spelling = key.written if "*" in PLACES[kind].under else fold_name(key.written)
            entries.insert(position, Entry(_key(key, spelling), value))
            return entries

        return edit


def _key(segment: Span, text: str | None = None) -> Scalar:
    """A path's segment as a key of its own."""
    line, column, _ = segment.locate()
    return Scalar(Span(segment.source, line, column, text or segment.written))


def _text(entry: Entry, mapping: Mapping) -> str:
    """The key that an entry is filed under, which differs from its text where that was misspelt."""
    if entry.key.text in mapping.entries:
        return entry.key.text
    return next((text for text, known in mapping.entries.items() if known.key is entry.key), entry.key.text)


def _position(entries: list[Entry], kind: str, key: Span) -> int | None:
    identity = PLACES[kind].identity
    wanted = identity(key.written)
    return next((position for position, entry in enumerate(entries) if identity(entry.key.text) == wanted), None)


def _nearest(entries: list[Entry], kind: str, key: Span) -> str | None:
    keys = [entry.key.text for entry in entries]
    if dotted := next((text for text in keys if "." in text and key.text.endswith(text)), None):
        return f"Put a key that holds a dot in quotes: `{join_path(dotted)}`."
    if PLACES[kind].keyed_by_words and key.written.isascii() and key.written.isdigit() and len(key.written) < 20:
        row = Index(dict(enumerate(entry.key.span for entry in entries))).find(int(key.written))
        if row is not None:
            return f"It is part of the row {quoted(keys[row])}. Remove that row, and add its parts."
    hint = suggest(key.written, keys) or ""
    return hint if hint.startswith("Did") else f"{hint} Something new goes under `add`.".strip()


def _replacement(old: Node, new: Node, kind: str) -> Node:
    if kind == "value" and not isinstance(new, Sequence | Dropped):
        notes = {key.text: Entry(key, value) for key, value in entries_of(old) if key.text in NOTES}
        if notes:
            new = long_form(new, "value")
            new = new.but(entries=notes | new.entries)
    return new.but(old=old) if kind in ("value", "text") else new


def _reads_old(node: Node) -> bool:
    if not isinstance(node, Scalar) or "old" not in node.text.casefold():
        return False
    for parse in (parse_formula, parse_text):
        try:
            if any(isinstance(part, Name) and part.slot == "old" for part in parse(node.span).walk()):
                return True
        except Mistake:
            continue
    return False


def _meaning(node: Node, kind: str, in_text: bool) -> Hashable:
    """Equal for two nodes that differ only in spelling or layout. A value's notes stay, so they do not count."""
    place = PLACES[kind]
    if isinstance(node, Sequence):
        return tuple(_meaning(item, kind, in_text) for item in node.items)
    if isinstance(node, Mapping):
        kept = {text: value for text, (_, value) in node.entries.items() if kind != "value" or text not in NOTES}
        if place.short_for and list(kept) == [place.short_for]:
            return _meaning(kept[place.short_for], kind, in_text)
        in_text |= "cells" in kept or "text_columns" in kept
        parts = [
            (place.identity(text), _meaning(value, kind_under(kind, text), in_text)) for text, value in kept.items()
        ]
        return tuple(parts) if kind in ("outcomes", "steps", "terms") else frozenset(parts)
    if not isinstance(node, Scalar):
        return node
    if kind in ("range", "step"):
        return meaning_of_key(node.text)
    if kind in ("value", "then") and not in_text:
        try:
            return meaning_of_formula(parse_formula(node.span))
        except Mistake:
            return node
    return (node.text.strip(),)
