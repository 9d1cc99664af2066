"""Finds the places in a file for new rules, each in its own section, and leaves the rest of the file as it is."""

import re
import textwrap
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from rulewright.app.workspace import as_bytes, tree_of
from rulewright.loading.tree import Element, Entry, Mapping, entries_of, key_of
from rulewright.problems import UsageError
from rulewright.problems.source import lines_of

# YAML knows more kinds of line break than the editor does.
_BREAK_IN_THE_EDITOR = re.compile("\r\n?|\n")
_END_OF_THE_DOCUMENT = re.compile(r"\.\.\.(\s|$)")

# The text of each entry with no indent, by its name, in each section.
Sections = dict[str, dict[str, str]]


class Insertion(NamedTuple):
    """`yaml` goes in before the line `before`, which counts from 0 and may be past the last."""

    before: int
    yaml: str


def sections_of(document: str) -> Sections:
    """Of YAML that Rulewright wrote, in which each entry starts a line."""
    if not (tree := _read(document)):
        raise UsageError("This is too large for a rule file, or has a character that none may hold.")
    lines = _BREAK_IN_THE_EDITOR.split(document)
    starts = _numbers_in_the_editor(lines)
    keys = [key for section in entries_of(tree) for key, _ in (section, *entries_of(section.value))]
    spans = pairwise([*(starts[key.span.line] for key in keys), len(lines)])
    texts = {key: textwrap.dedent("\n".join(lines[start:end])) for key, (start, end) in zip(keys, spans, strict=True)}
    return {
        section.text: {key.text: texts[key].rstrip("\n") + "\n" for key, _ in entries_of(entries)}
        for section, entries in entries_of(tree)
    }


def written(sections: Sections) -> str:
    return "\n".join(f"{name}:\n{_indented(entries.values(), 2)}" for name, entries in sections.items())


def insertions_for(sections: Sections, text: str) -> list[Insertion]:
    """In the order of the file. Entries go last in their section, so that what the game lists keeps its order."""
    lines = _BREAK_IN_THE_EDITOR.split(text)
    if all(line.partition("#")[0].strip() in ("", "---") for line in lines_of(text)):
        return [Insertion(len(lines), written(sections))]
    if not (tree := _read(text)):
        raise UsageError("Mend the mistake in this file first, so that the place for this can be found.")
    end = next((number for number, line in enumerate(lines) if _END_OF_THE_DOCUMENT.match(line)), len(lines))
    starts = _numbers_in_the_editor(lines)
    ends = [*(starts[key.span.line] for key, _ in entries_of(tree)), end][1:]
    insertions = [
        _at_the_end_of(section, lines[:until], sections[name].values())
        for (name, section), until in zip(tree.entries.items(), ends, strict=True)
        if name in sections
    ]
    if new := {name: entries for name, entries in sections.items() if name not in tree.entries}:
        insertions.append(Insertion(end, "\n" + _indented([written(new)], _indent_of(tree, 0))))
    after = _read(with_insertions(text, insertions))
    for name, entries in sections.items():
        if not after or len(_names(after, name)) != len(_names(tree, name)) + len(entries):
            hint = f"Give `{name}:` a line of its own, with nothing after it and no `{{` or `}}` around it."
            raise UsageError("This does not fit the way that the file is laid out.", hint)
    return insertions


def with_insertions(text: str, insertions: list[Insertion]) -> str:
    lines = _BREAK_IN_THE_EDITOR.split(text)
    for before, yaml in reversed(insertions):
        lines.insert(before, yaml.removesuffix("\n"))
    return "\n".join(lines)


def names_in(text: str, section: str) -> set[str]:
    """Folded. There are none in a file that cannot be read."""
    return _names(tree, section) if (tree := _read(text)) else set()


def _names(tree: Mapping, section: str) -> set[str]:
    return {key_of(key) for key, _ in entries_of(tree.get(section))}


def _read(text: str) -> Mapping | None:
    return tree_of(as_bytes(text), must_be_sound=True)


def _numbers_in_the_editor(lines: list[str]) -> list[int]:
    return [number for number, line in enumerate(lines) for _ in lines_of(line)]


def _at_the_end_of(section: Entry, lines: list[str], entries: Collection[str]) -> Insertion:
    """`lines` stop where the next section starts. Empty lines and comments at the margin belong to that one."""
    margin, before = section.key.span.column, len(lines)
    while before and (not lines[before - 1].strip() or lines[before - 1][: margin + 1].strip() == "#"):
        before -= 1
    gap = "\n" if entries_of(section.value) else ""
    return Insertion(before, gap + _indented(entries, _indent_of(section.value, margin + 2)))


def _indented(entries: Iterable[str], indent: int) -> str:
    return re.sub("(?m)^(?=.)", " " * indent, "\n".join(entries))


def _indent_of(node: Element, if_empty: int) -> int:
    return next((key.span.column for key, _ in entries_of(node)), if_empty)
