"""Turns a pasted table into YAML, and finds its place in a file."""

import re
import textwrap
from collections.abc import Iterable

from rulewright.app.asking import Data, Request, uploaded
from rulewright.app.workspace import as_bytes, tree_of
from rulewright.importing.conversion import import_tables
from rulewright.importing.options import File, Options
from rulewright.loading.tree import Element, Mapping, entries_of, key_of
from rulewright.notation.words import fold_name
from rulewright.problems import UsageError
from rulewright.problems.source import lines_of

_SECTION = "tables"
# YAML knows more kinds of line break than the editor does.
_BREAK_IN_THE_EDITOR = re.compile("\r\n?|\n")
_END_OF_THE_DOCUMENT = re.compile(r"\.\.\.(\s|$)")


def paste(request: Request) -> Data:
    """`yaml` goes in before the line `before`, which counts from 0 and may be past the last."""
    upload = next(iter(request.uploads), None)
    data, name = (uploaded(upload["data"]), upload["file"]) if upload else (as_bytes(request.text), "")
    imported = import_tables([File(name, data)], Options(request.name.strip() or None))
    before, yaml = _fitted(imported.yaml, imported.found, request.project["files"].get(request.file, ""))
    found = [f"`{name}`: {about}" for name, about in imported.found.items()]
    return {"before": before, "yaml": yaml, "notes": [*found, *imported.notes]}


def _fitted(section: str, names: Iterable[str], text: str) -> tuple[int, str]:
    lines = _BREAK_IN_THE_EDITOR.split(text)
    if all(line.partition("#")[0].strip() in ("", "---") for line in lines_of(text)):
        return len(lines), section
    if not (tree := _read(text)):
        raise UsageError("Mend the mistake in this file first, so that the table's place in it can be found.")
    if taken := next((name for name in names if fold_name(name) in _tables_in(tree)), None):
        raise UsageError(f"This file already has a table called `{taken}`.", "Give the new one another name.")
    before, yaml = _place(section, tree, lines)
    after = _read("\n".join([*lines[:before], yaml, *lines[before:]]))
    if not after or _tables_in(after) != _tables_in(tree) | set(map(fold_name, names)):
        hint = f"Give `{_SECTION}:` a line of its own, with nothing after it and no `{{` or `}}` around it."
        raise UsageError("The table does not fit the way that this file is laid out.", hint)
    return before, yaml


def _read(text: str) -> Mapping | None:
    return tree_of(as_bytes(text), must_be_sound=True)


def _tables_in(tree: Mapping) -> set[str]:
    return {key_of(key) for key, _ in entries_of(tree.get(_SECTION))}


def _place(section: str, tree: Mapping, lines: list[str]) -> tuple[int, str]:
    """At the top of the file's own section, and indented like that; or else as a new section at its end."""
    if not (entry := tree.entries.get(_SECTION)):
        end = next((number for number, line in enumerate(lines) if _END_OF_THE_DOCUMENT.match(line)), len(lines))
        return end, "\n" + textwrap.indent(section, " " * _indent_of(tree, 0))
    in_the_editor = [number for number, line in enumerate(lines) for _ in lines_of(line)]
    indent = " " * _indent_of(entry.value, entry.key.span.column + 2)
    tables = textwrap.indent(textwrap.dedent(section.partition("\n")[2]), indent)
    return in_the_editor[entry.key.span.line] + 1, tables + "\n"


def _indent_of(node: Element, if_empty: int) -> int:
    return next((key.span.column for key, _ in entries_of(node)), if_empty)
