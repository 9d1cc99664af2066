"""Makes projects: new ones, copies to edit, and those to give to others."""

import json
import os
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

from rulewright import limits
from rulewright.app.asking import Data, Request
from rulewright.app.workspace import Workspace, workspace_for
from rulewright.loading.locations import MAIN_FILES, bundled
from rulewright.loading.storage import BUNDLED
from rulewright.problems import UsageError
from rulewright.starting import first_game, starter

MAIN_FILE = MAIN_FILES[0]
_GAME, _HOUSE_RULE = "My game", "My house rule"


def editable(name: str, data: bytes) -> str:
    """As the editor holds it."""
    try:
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff").replace("\r\n", "\n")
    except UnicodeError:
        raise UsageError(f"`{name}` is not UTF-8 text.", "Save it with the encoding UTF-8.") from None


def bundled_name(path: Path) -> str | None:
    return next((name for name, main in bundled().items() if main == path), None)


def start(request: Request) -> Data:
    """A small game; or, given a project, a house rule for it."""
    if request.project["main"]:
        return _of_one_file(_HOUSE_RULE, house_rule_for(workspace_for(request), _HOUSE_RULE, MAIN_FILE))
    return _of_one_file(_GAME, first_game(_GAME))


def house_rule_for(workspace: Workspace, title: str, file: str) -> str:
    base = bundled_name(workspace.root) or Path(os.path.relpath(workspace.root, Path(file).parent)).as_posix()
    return starter(title, extends=(base, workspace.ruleset(())), names_commands=False)


def _of_one_file(title: str, text: str) -> Data:
    return {"title": title, "project": {"main": MAIN_FILE, "files": {MAIN_FILE: text}}}


def copy(request: Request) -> Data:
    return {"project": with_own_files(workspace_for(request))}


def with_own_files(workspace: Workspace) -> Data:
    """The project; or, if it only names a bundled game, the files of that and of its house rules."""
    if workspace.project["files"]:
        return {key: workspace.project[key] for key in ("main", "files", "house_rules") if key in workspace.project}
    folder, extends = workspace.root.parent, f"extends: {bundled_name(workspace.root)}"
    parts = (
        path for path in workspace.read(workspace.root).files if path != workspace.root and path.is_relative_to(folder)
    )
    paths = {MAIN_FILE: workspace.root} | {path.relative_to(folder).as_posix(): path for path in parts}
    paths |= {one.path.name: one.path for one in workspace.house_rules.values()}
    files = {
        name: editable(name, workspace.storage.read(path, limits.FILE_BYTES)).replace(extends, f"extends: {MAIN_FILE}")
        for name, path in paths.items()
    }
    return {"main": MAIN_FILE, "files": files, "house_rules": [one.path.name for one in workspace.chosen(None)]}


def bake(request: Request) -> Data:
    return {"project": for_others(workspace_for(request), request.ticked)}


def for_others(workspace: Workspace, ticked: Iterable[str] | None) -> Data:
    """It has no file that the game does not read, no house rule with a mistake, and no path of this computer."""
    title = workspace.ruleset(ticked).title
    readings = [workspace.load(ticked), *(workspace.read(one.path) for one in workspace.house_rules.values())]
    needed = {Path(os.path.normpath(file)) for reading in readings if reading.ruleset for file in reading.files}
    own = sorted(file for file in needed if not file.is_relative_to(BUNDLED))
    levels = zip(*(file.parent.parts for file in own), strict=False)
    top = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
    names = {file: Path(*file.parts[top:]).as_posix() for file in own}
    paths = (Path(os.path.normpath(path)) for path in (workspace.root, *(one.path for one in workspace.chosen(ticked))))
    main, *house_rules = (names.get(path) or bundled_name(path) or path.name for path in paths)
    files = {name: editable(name, workspace.storage.read(file, limits.FILE_BYTES)) for file, name in names.items()}
    project = {"name": title, "main": main, "house_rules": house_rules, "files": files}
    if not Workspace(project).load(None).ruleset:
        hint = "Name files in `extends`, `use` and `include` by relative paths that go through no link."
        raise UsageError("These rules would not load away from this computer.", hint)
    return project
