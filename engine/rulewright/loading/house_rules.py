"""Applies `remove`, `change` and `add`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rulewright.loading.chapters import CHAPTERS, join_chapters
from rulewright.loading.files import Document
from rulewright.loading.meaning import is_a_note, meaning_of_node, reads_old, scalars_in
from rulewright.loading.navigation import AlreadyReported, Opened, key_from
from rulewright.loading.old_lists import as_a_sequence, revised, starts_with_old
from rulewright.loading.paths import PLACES, VALUES, kind_under, split_path
from rulewright.loading.schema import NOTES, SECTIONS
from rulewright.loading.shape import empty_value
from rulewright.loading.tree import (
    Dropped,
    Element,
    Entry,
    Mapping,
    Scalar,
    Sequence,
    entries_of,
    is_a_question,
    is_empty,
    items_of,
    key_of,
    long_form,
    names_in,
)
from rulewright.model.amendments import Amendment
from rulewright.notation.words import fold_name
from rulewright.problems import Code, Mistake, Report, Source, Span
from rulewright.problems.hints import write
from rulewright.problems.wording import quoted, suggest

_ON_A_SHEET = ("character", "changes")


def apply_house_rules(
    base: Mapping, documents: list[Document], lost: set[str], report: Report
) -> tuple[Mapping, list[Amendment]]:
    """Gives a new tree, which shares with `base` all that was not touched. What cannot be added joins those `lost`."""
    root = Opened(base, "file", lost)
    amendments: list[Amendment] = []
    for document in documents:
        built_on_it = (one for one in documents if document.trees[0].span.source in one.builds_on)
        known_to = frozenset(file.span.source for one in built_on_it for file in one.trees)
        house_rule = _HouseRule(root, document, known_to, report)
        house_rule.apply()
        amendments += house_rule.amendments
    assert isinstance(root.node, Mapping)
    return root.node, amendments


class _HouseRule:
    def __init__(self, root: Opened, document: Document, known_to: frozenset[Source], report: Report) -> None:
        self.root = root
        self.document = document
        self.known_to = known_to
        self.report = report
        self.amendments: list[Amendment] = []

    def apply(self) -> None:
        files = self.document.trees
        for item in (item for file in files for item in items_of(file.get("remove")) if isinstance(item, Scalar)):
            with self.reporting(item.span):
                self.remove(self.path(item.span))
        for key, new in (entry for file in files for entry in entries_of(file.get("change"))):
            with self.reporting(key.span):
                self.change(self.path(key.span), new)
        for section, node in (entry for file in files for entry in file.entries.items() if entry[0] in SECTIONS):
            for key, new in entries_of(node.value) if section != CHAPTERS else ():
                with self.reporting(key.span, key, new):
                    self.add([node.key.span._replace(text=section), key.span], new)
        for key, new in (entry for file in files for entry in entries_of(file.get("add"))):
            with self.reporting(key.span, Scalar(key.span._replace(text=key.text.rpartition(".")[2])), new):
                self.add(self.path(key.span), new)
        key, chapters = self.root.entries[CHAPTERS]
        self.root.replace(key.span, join_chapters(key.span, [chapters, *(file.get(CHAPTERS) for file in files)]))

    @contextmanager
    def reporting(self, span: Span, *left_out: Element) -> Iterator[None]:
        try:
            yield
        except (Mistake, AlreadyReported) as failure:
            if isinstance(failure, Mistake):
                self.report.note(failure, span)
            self.root.lost.update(names_in(*left_out))

    def path(self, written: Span) -> list[Span]:
        path = split_path(written)
        first = path[0].written
        if fold_name(first) not in SECTIONS:
            holders = [
                section for section, (_, node) in self.root.entries.items() if first in getattr(node, "entries", ())
            ]
            hint = write(f"{holders[0]}.{first}", "Start it with `{}`.") if holders else suggest(first, SECTIONS)
            hint = str(hint) if holders[1:] else hint
            message = f"A path starts with a section of the rules, and {quoted(first)} is none."
            raise Mistake(Code.BAD_PATH, message, hint, path[0])
        if len(path) == 1:
            hint = f"Join all the keys down to the rule with dots, on one line, as in `{first}.name.rows.key: 5`."
            raise Mistake(Code.BAD_PATH, f"This path stands for the whole of `{first}`.", hint, path[0])
        return path

    def record(self, path: list[Span], holder: Opened, old: Element | None, new: Element | None) -> None:
        if not is_a_note(holder.kind, path[-1].written) and fold_name(path[0].written) != CHAPTERS:
            kind = kind_under(holder.kind, path[-1].written)
            was, now = (frozenset(scalars_in(node, kind) if node else ()) for node in (old, new))
            keys, span = tuple(key.written for key in path), path[-1].part(0, len(path[-1].text))
            how: Any = "changed" if old and new else "added" if new else "removed"
            self.amendments.append(Amendment(how, keys, span, was, now, self.known_to))

    def remove(self, path: list[Span]) -> None:
        holder = self.root.follow(path, adding=False)
        entry = holder.find(path[-1])
        holder.remove(path[-1])
        self.record(path, holder, entry.value if entry else None, None)

    def change(self, path: list[Span], new: Element) -> None:
        holder, key = self.root.follow(path, adding=False), path[-1]
        if holder.takes_a_rule(key) and not holder.find(key):
            holder.add(Entry(key_from(key, "rule"), new))
            return
        name, old = holder.entries[holder.existing(key)]
        kind = kind_under(holder.kind, key.written)
        in_text = holder.holds_text_under(key)
        if is_empty(new) and kind != "outcome":
            self.report.error(*empty_value(new))
            return
        if starts_with_old(new) and (listed := self.written_list(holder, key, old)):
            holder.replace(key, Entry(_marked(holder, key, name), revised(listed, new)))
            self.record(path, holder, old, new)
            return
        is_building_on_old = reads_old(new, in_text or PLACES[kind].holds == "text")
        has_new_parameters = holder.kind == "values" and "(" in key.written and _bare(key.written) != _bare(name.text)
        if has_new_parameters and is_building_on_old:
            hint = f"Keep them as they are in {quoted(name.text)}."
            raise Mistake(Code.BAD_PATH, "`old` needs the parameters that the function had.", hint, key)
        if is_building_on_old and kind == "do_step" and (is_a_question(old) or is_a_question(new)):
            hint = f"Change one of its keys by that key's own path, as in `{key.text}.default`."
            raise Mistake(Code.BAD_PATH, "`old` cannot stand for a whole question, or in one.", hint, key)
        # `old + 1` after another `old + 1` reads the same, and is a change.
        unchanged = "old" if is_building_on_old else meaning_of_node(old, kind, in_text)
        brings_notes = kind in VALUES and any(note.text in NOTES for note, _ in entries_of(new))
        is_the_same = not has_new_parameters and meaning_of_node(new, kind, in_text) == unchanged
        if not is_the_same:
            self.record(path, holder, old, new)
        if is_the_same and not brings_notes:
            self.report.warning(key, Code.NO_CHANGE, "This is what it already was.", "Take the line away.")
        elif not is_building_on_old:
            self.mind_other_house_rules(old, key, _kept_notes(old, new) if kind in VALUES else [])
        name = key_from(key) if has_new_parameters else _marked(holder, key, name)
        holder.replace(key, Entry(name, _replacement(old, new, kind)))

    def written_list(self, holder: Opened, key: Span, node: Element) -> Sequence | None:
        """`node`, if it is a list of entries or of words."""
        if holder.kind == "character":
            inputs = entries_of(self.root.entries["inputs"].value)
            wanted = next((one for name, one in inputs if key_of(name) == fold_name(key.written)), None)
            node = as_a_sequence(node) if isinstance(wanted, Mapping) and wanted.get("list") else node
        is_of_an_input = holder.kind == "input" and fold_name(key.written) in ("list", "choices", "default")
        return node if isinstance(node, Sequence) and (is_of_an_input or holder.kind in _ON_A_SHEET) else None

    def mind_other_house_rules(self, old: Element, key: Span, kept: list[Element]) -> None:
        if old.span.source is key.source:
            message = f"This file has already changed this, on line {old.span.line + 1}."
            raise Mistake(Code.REPEATED_KEY, message, "Keep one of the two.", key)
        for node in old.walk(apart_from=kept):
            if node.span.house_rule and node.span.source not in self.document.builds_on:
                message = f"This overwrites what another house rule set ({node.span.where})."
                hint = "Use `old` to build on its value, or add that file to `extends` if you mean to replace it."
                self.report.warning(key, Code.OVERWRITES, message, hint)
                return

    def add(self, path: list[Span], new: Element) -> None:
        holder, key = self.root.follow(path, adding=True), path[-1]
        if there := holder.find(key):
            message = f"{quoted(key.written)} is already there ({there.key.span.where})."
            raise Mistake(Code.ALREADY_THERE, message, "To replace it, put its path under `change`.", key)
        before = new.get("before") if isinstance(new, Mapping) else None
        if before and isinstance(new, Mapping):
            cells = new.get("value")
            rest = {text: entry for text, entry in new.entries.items() if text != "before"}
            new = cells if isinstance(cells, Sequence) and len(rest) == 1 else new.but(entries=rest)
        spelling = key.written if "*" in PLACES[holder.kind].under else fold_name(key.written)
        holder.add(Entry(key_from(key, spelling), new), before.span if before else None)
        self.record(path, holder, None, new)


def _marked(holder: Opened, key: Span, name: Scalar) -> Scalar:
    """A character's list is known to be a house rule's by where its key is written."""
    return key_from(key, name.text) if holder.kind == "character" else name


def _bare(key: str) -> str:
    return fold_name("".join(key.split()))


def _kept_notes(old: Element, new: Element) -> list[Element]:
    replaced = {key.text for key, _ in entries_of(new)}
    return [part for entry in entries_of(old) if entry.key.text in set(NOTES) - replaced for part in entry]


def _reworded(notes: dict[str, Entry], new: Mapping) -> dict[str, Entry]:
    """A new `rule` knows the one that it replaces."""
    if "rule" not in notes or "rule" not in new.entries:
        return {}
    key, passage = new.entries["rule"]
    return {"rule": Entry(key, passage.but(old=notes["rule"].value))}


def _replacement(old: Element, new: Element, kind: str) -> Element:
    if kind == "outcome" and isinstance(new, Scalar):
        return new.but(old=long_form(old, "text").get("text"))
    if kind in VALUES and not isinstance(new, Sequence | Dropped):
        notes = {key.text: Entry(key, value) for key, value in entries_of(old) if key.text in NOTES}
        if notes:
            new = long_form(new, "value")
            new = new.but(entries=notes | new.entries | _reworded(notes, new))
    return new.but(old=old) if kind in VALUES or not PLACES[kind].under else new
