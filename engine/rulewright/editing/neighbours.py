"""Other files: those that can be named, and the rules in them that a path or a loan can lead to."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rulewright.editing.drafts import kind_at
from rulewright.editing.entries import format_keys
from rulewright.editing.options import Option
from rulewright.loading.borrowing import NAMED_SECTIONS
from rulewright.loading.build_rules import assembled
from rulewright.loading.files import Stack
from rulewright.loading.locations import bundled, is_rule_file, locate
from rulewright.loading.navigation import in_full
from rulewright.loading.paths import PLACES, VALUES
from rulewright.loading.schema import SECTIONS
from rulewright.loading.storage import Storage
from rulewright.loading.tree import Element, Entry, Mapping, Scalar, Sequence, entries_of, items_of
from rulewright.problems import Mistake, Report, RuleError

_LONGEST_SUMMARY = 200


class Neighbours(NamedTuple):
    storage: Storage
    path: Path

    def files(self) -> list[Option]:
        folder = self.path.parent
        found = (file for depth in ("*", "*/*") for file in self.storage.glob(folder, f"{depth}.y*ml"))
        others = (file for file in found if file != self.path and is_rule_file(file, self.storage))
        return [Option(file.relative_to(folder).as_posix(), "file", "", file) for file in others]

    def rulesets(self) -> list[Option]:
        return [Option(name, "file", "Bundled.", path) for name, path in bundled().items()] + self.files()

    def find(self, name: str) -> Path | None:
        with suppress(Mistake):
            return locate(name, self.path.parent, self.storage)
        return None

    def rules_of(self, names: list[str]) -> Element | None:
        """These rulesets, one on top of the other."""
        stack = Stack(Report(), self.storage)
        with suppress(Mistake, RuleError):
            if names and all([stack.add(locate(name, self.path.parent, self.storage)) for name in names]):  # noqa: C419
                return assembled(stack) if stack.whole else None
        return None


def loans_from(root: Element | None) -> list[Option]:
    sections = (node for key, node in entries_of(root) if key.text in NAMED_SECTIONS)
    return [_option(entry, "name") for section in sections for entry in entries_of(section)]


def path_steps(root: Element | None, keys: tuple[str, ...], is_adding: bool) -> list[Option]:
    """What can follow `keys` in a house rule's path."""
    if not keys:
        return [key._replace(kind="path") for key in format_keys(()) if key.label in SECTIONS]
    entries, columns = entries_of(root), list[Element]()
    for depth, key in enumerate(keys):
        same = PLACES[kind_at(keys[:depth])].identity
        found = next((entry for entry in entries if same(entry.key.text) == same(key)), None)
        entries = _entries_in(found, kind_at(keys[: depth + 1]), columns) if found else []
        columns = next((items_of(node) for key, node in entries if key.text == "columns"), columns)
    there = [_option(entry, "path") for entry in entries]
    # `change` can give a `rule` to what has none, but a row of cells has no place for one.
    others = [key for key in format_keys(keys) if is_adding or (key.label == "rule" and not (columns and keys[2:]))]
    return there + [key._replace(kind="path") for key in others]


def _entries_in(entry: Entry, kind: str, columns: list[Element]) -> list[Entry]:
    node = in_full(entry.value, kind)
    if isinstance(node, Sequence) and kind == "value":
        return [Entry(Scalar(column.span), cell) for column, cell in zip(columns, node.items, strict=False)]
    if isinstance(node, Scalar) and (short_for := PLACES[kind].short_for):
        return [Entry(Scalar(node.span.saying(short_for)), node)]
    inner = node.get("value") if isinstance(node, Mapping) and kind in VALUES else None
    return entries_of(node) + entries_of(inner)


def _option(entry: Entry, kind: str) -> Option:
    label = entry.key.text.partition("(")[0] if entry.key.text.partition("(")[0].isidentifier() else entry.key.text
    return Option(label, kind, shortened(_summary(entry.value)), entry)


def _summary(node: Element) -> str:
    if isinstance(node, Sequence):
        return f"[{', '.join(map(_summary, node.items))}]"
    if isinstance(node, Scalar):
        return node.text
    return "{" + ", ".join(f"{key.text}: {_summary(value)}" for key, value in entries_of(node)) + "}"


def shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_SUMMARY else line[:_LONGEST_SUMMARY] + "…"
