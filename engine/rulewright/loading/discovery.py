"""Finds the rulesets in a folder, and leaves other YAML alone."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from rulewright.loading.files import PATCH_KEYS, included_files, read_source
from rulewright.loading.locations import is_rule_file, locate, main_file
from rulewright.loading.paths import NOTES, SECTIONS
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.loading.tree import Mapping, entries_of, items_of
from rulewright.problems import Error, Report
from rulewright.problems.wording import closest

_RULE_KEYS = (*SECTIONS, *PATCH_KEYS, "examples", "extends")
_OTHER_KEYS = (*NOTES, "format", "license", "include")
_TOP_LEVEL_KEY = re.compile(r"""['"]?(\w[^:'"]*)['"]?:""")


def find_rulesets(names: Iterable[str]) -> list[Path]:
    """The main file of each ruleset that `names` stand for or, where they are plain folders, hold."""
    found: dict[Path, Path] = {}
    for name in names:
        is_folder = os.path.isdir(name)  # noqa: PTH112
        for path in _search(Path(name)) if is_folder else [_owner(locate(name))]:
            found.setdefault(path.resolve(), path)
    included = {file for path in found.values() for file in _included_by(path)}
    return [path for resolved, path in found.items() if resolved not in included]


def _search(top: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(top):
        folder = Path(parent)
        folders[:] = sorted(name for name in folders if not _is_foreign(folder / name))
        main = main_file(folder)
        for path in (folder / name for name in sorted(names) if not name.startswith(".")):
            if path == main or (is_rule_file(path) and _looks_like_rules(path)):
                yield _owner(path)


def _is_foreign(folder: Path) -> bool:
    return folder.name.startswith(".") or folder.name == "node_modules" or (folder / "pyvenv.cfg").exists()


def _owner(path: Path) -> Path:
    """The `ruleset.yaml` that includes this file, or else the file itself."""
    for up in range(len(path.resolve().parents)):
        main = main_file(Path(os.path.normpath(path.parent.joinpath(*[".."] * up))))
        if main and main != path and path.resolve() in _included_by(main):
            return main
    return path


def _included_by(main: Path) -> set[Path]:
    files: set[Path] = set()
    try:
        source = read_source(main, Allowance())
        if any("include" in line for line in source.lines):
            tree = read_yaml(source, Report(), Allowance())
            if not isinstance(tree, Mapping):
                # What a broken main file includes is unknown, and checking its parts alone would mislead.
                return {
                    file.resolve()
                    for file in main.parent.rglob("*.y*ml")
                    if file != main and main == main_file(main.parent)
                }
            for item in items_of(tree.get("include")):
                with Report().catching(item.span):
                    files.update(file.resolve() for file in included_files(item, main))
    except Error:
        pass  # Checking the file reports it.
    return files


def _looks_like_rules(path: Path) -> bool:
    """Most of its top-level keys are the format's, or nearly so, and one of them holds rules."""
    try:
        source = read_source(path, Allowance())
        tree = read_yaml(source, Report(), Allowance())
    except Error:
        return False
    keys = [key.text for key, _ in entries_of(tree)]
    keys = keys or [match.group(1) for line in source.lines if (match := _TOP_LEVEL_KEY.match(line))]
    meant = [closest(key, _RULE_KEYS + _OTHER_KEYS, 0.8) for key in keys[:50]]
    ours = [key for key in meant if key]
    is_sure = "actions" in ours and len(ours) > 1
    return any(key in _RULE_KEYS for key in ours) and (is_sure or 2 * len(ours) > len(meant))
