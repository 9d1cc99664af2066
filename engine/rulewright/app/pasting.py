"""Turns a pasted table into YAML, and finds its place in a file."""

import textwrap

from rulewright.app.asking import Data, Request, uploaded
from rulewright.app.shelf import as_bytes
from rulewright.importing.conversion import import_tables
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.loading.tree import Dropped, Mapping, entries_of, is_empty
from rulewright.problems import Report, Source, UsageError
from rulewright.problems.source import lines_of

_SECTION = "tables"


def paste(request: Request) -> Data:
    """`yaml` goes in before the line `before`, which counts from 0 and may be past the last."""
    upload = next(iter(request.uploads), None)
    data, name = (uploaded(upload["data"]), upload["file"]) if upload else (as_bytes(request.text), "")
    imported = import_tables(data, name, request.name.strip() or None)
    before, yaml = _fitted(imported.yaml, request.project["files"].get(request.file, ""))
    found = [f"`{name}`: {about}" for name, about in imported.found.items()]
    return {"before": before, "yaml": yaml, "notes": [*found, *imported.notes]}


def _fitted(section: str, text: str) -> tuple[int, str]:
    """At the top of the file's own section, and indented like that; or else as a new section at its end."""
    lines = lines_of(text)
    tree = read_yaml(Source("", as_bytes(text)), Report(), Allowance())
    if not any(line.strip() and not line.lstrip().startswith("#") for line in lines):
        return len(lines), section
    if not isinstance(tree, Mapping):
        raise UsageError("Mend the mistake in this file first, so that the table's place in it can be found.")
    entry = tree.entries.get(_SECTION)
    first = next(iter(entries_of(entry.value if entry else tree)), None)
    if first and lines[first.key.span.line][: first.key.span.column].strip():
        raise UsageError("A table cannot be put in between `{` and `}`.", "Give each entry a line of its own first.")
    if not entry:
        return len(lines), "\n" + textwrap.indent(section, " " * (first.key.span.column if first else 0))
    if not (first or is_empty(entry.value) or isinstance(entry.value, Dropped)):
        raise UsageError(f"Leave nothing after `{_SECTION}:` on its line first.")
    indent = " " * (first.key.span.column if first else entry.key.span.column + 2)
    return entry.key.span.line + 1, textwrap.indent(textwrap.dedent(section.partition("\n")[2]), indent) + "\n"
