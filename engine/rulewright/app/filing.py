"""Adds, renames and deletes a project's files, and keeps `include`, `extends` and `use` true."""

import posixpath
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from rulewright.app.asking import Data, Request
from rulewright.app.projects import house_rule_for
from rulewright.app.workspace import Workspace, as_bytes, tree_of, workspace_for
from rulewright.editing.drafts import Draft
from rulewright.editing.layout import dropped, without_lines
from rulewright.loading.locations import SUFFIXES, locate
from rulewright.loading.tree import Element, Scalar, entries_of, items_of
from rulewright.notation.words import label_of
from rulewright.problems import Mistake, UsageError
from rulewright.reports.links import capitalised

# It needs no quotes in YAML, and every system can store it.
_PLAIN_NAME = re.compile(r"(\w[\w .-]*/)*\w[\w .-]*")
_NEW_FILE = "# This file is part of the game, and can have the same sections as its main file.\nvalues:\n"


def add_file(request: Request) -> Data:
    """The main file includes it."""
    name, main = _new_name(request), request.project["main"]
    files = request.project["files"] | {name: _NEW_FILE}
    workspace = Workspace(request.project | {"files": files})
    if main in files and Path(name) not in workspace.read(Path(main)).files:
        files[main] = _including(files[main], _seen_from(main, name))
    return {"file": name, "project": request.project | {"files": files}}


def add_house_rule(request: Request) -> Data:
    name = _new_name(request)
    text = house_rule_for(workspace_for(request), capitalised(label_of(Path(name).stem).replace("-", " ")), name)
    return {"file": name, "project": request.project | {"files": request.project["files"] | {name: text}}}


def rename_file(request: Request) -> Data:
    project, workspace, new = request.project, workspace_for(request), _new_name(request)

    def renamed(file: str) -> str:
        return new if file == request.file else file

    files = {}
    for file, text in project["files"].items():
        for reference in sorted(_references(text), key=lambda one: one.span[1:3], reverse=True):
            with suppress(Mistake):
                target = posixpath.normpath(locate(reference.text, Path(file).parent, workspace.storage).as_posix())
                if target in project["files"] and request.file in (file, target):
                    text = _with(text, reference, _seen_from(renamed(file), renamed(target)))
        files[renamed(file)] = text
    house_rules = list(map(renamed, project.get("house_rules", ())))
    return {"file": new, "project": {"main": renamed(project["main"]), "files": files, "house_rules": house_rules}}


def delete_file(request: Request) -> Data:
    """No file includes it any more. One that extends it or borrows from it is left, for the check to point out."""
    project = request.project
    kept = {file: text for file, text in project["files"].items() if file != request.file}
    files = {file: _not_including(text, file, request.file) for file, text in kept.items()}
    house_rules = [file for file in project.get("house_rules", ()) if file != request.file]
    return {"project": project | {"files": files, "house_rules": house_rules}}


def _not_including(text: str, file: str, gone: str) -> str:
    draft = Draft(text.split("\n"))
    named = [piece for piece in draft.pieces if piece.above[:1] == ("include",)]
    folder, key = posixpath.dirname(file), draft.key_at(("include",))
    piece = next((one for one in named if posixpath.normpath(posixpath.join(folder, one.text)) == gone), None)
    if not (piece and key):
        return text
    if piece.in_flow and named[1:]:
        before, after = text[: piece.start - bool(piece.style)], text[piece.end + bool(piece.style) :]
        after, had_comma = re.subn(r"^\s*,[ \t]*", "", after)
        return (before if had_comma else re.sub(r",\s*$", "", before)) + after
    line = draft.position(piece.start).line
    edit = without_lines(draft, range(line, line + 1)) if named[1:] else dropped(draft, key)
    return text[: draft.offset(edit.start)] + text[draft.offset(edit.end) :] if edit else text


def _new_name(request: Request) -> str:
    name = unicodedata.normalize("NFC", request.name.strip())
    if not _PLAIN_NAME.fullmatch(name):
        raise UsageError("A file's name can have letters, digits, spaces and `-`.", "Try one like `spells.yaml`.")
    name += "" if name.lower().endswith(SUFFIXES) else SUFFIXES[0]
    if name.casefold() in (file.casefold() for file in request.project["files"] if file != request.file):
        raise UsageError(f"There is a file called `{name}` already.")
    return name


def _seen_from(file: str, other: str) -> str:
    return posixpath.relpath(f"/{other}", posixpath.dirname(f"/{file}"))


def _references(text: str) -> list[Scalar]:
    if not (tree := tree_of(as_bytes(text))):
        return []
    named: list[Element] = [*items_of(tree.get("include")), *items_of(tree.get("extends"))]
    return [one for one in (*named, *(key for key, _ in entries_of(tree.get("use")))) if isinstance(one, Scalar)]


def _with(text: str, scalar: Scalar, replacement: str) -> str:
    """A name that is written in some odd way is left, for the check to point out."""
    (line, start, width), lines = scalar.span.locate(), text.split("\n")
    if line < len(lines) and lines[line][start : start + width] == scalar.text:
        lines[line] = lines[line][:start] + replacement + lines[line][start + width :]
    return "\n".join(lines)


def _including(text: str, name: str) -> str:
    """Last, so that what the game lists keeps its order. A file that is too broken to tell where is left as it is."""
    tree, lines = tree_of(as_bytes(text)), text.split("\n")
    if not (tree and tree.entries):
        return text
    entry = tree.entries.get("include")
    key = (entry or entries_of(tree)[0]).key.span
    if key.line >= len(lines) or lines[key.line][: key.column].strip():
        return text
    if not entry:
        return f"{text.rstrip()}\n\n{' ' * key.column}include:\n{' ' * key.column}  - {name}\n"
    last = items_of(entry.value)[-1].span if items_of(entry.value) else None
    if not last:
        lines.insert(key.line + 1, f"{' ' * key.column}  - {name}")
    elif last.line < len(lines):
        line, start, width = last.locate()
        before, end = lines[line][: last.column], start + width + len(last.style)
        if before.strip() == "-":
            lines.insert(line + 1, before + name)
        else:
            opening, closing = "[]" if isinstance(entry.value, Scalar) else ("", "")
            lines[line] = f"{before}{opening}{lines[line][last.column : end]}, {name}{closing}{lines[line][end:]}"
    return "\n".join(lines)
