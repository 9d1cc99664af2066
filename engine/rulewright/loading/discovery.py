"""Finds the rulesets in a folder, and leaves other YAML alone."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rulewright.loading.chapters import CHAPTERS
from rulewright.loading.files import included_files, read_source
from rulewright.loading.locations import is_rule_file, locate, main_file
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.loading.schema import RULE_KEYS, TOP_LEVEL_KEYS
from rulewright.loading.storage import DISK
from rulewright.loading.tree import Mapping, items_of
from rulewright.problems import Error, Report
from rulewright.problems.wording import closest

_TOP_LEVEL_KEY = re.compile(r"""['"]?(\w[^:'"]*)['"]?:""")
_MOST_KEYS = 50


class Discovered(NamedTuple):
    main_files: list[Path]
    # Rule files in a ruleset's folder that it does not include, and that are no house rules.
    strays: list[Path]


class _Glance(NamedTuple):
    """A file's top-level keys, each as the format's key that it is, or nearly is, or else None."""

    keys: list[str | None]
    includes: set[Path]

    @property
    def looks_like_rules(self) -> bool:
        ours = [key for key in self.keys if key]
        is_sure = len(ours) > 1 and ("actions" in ours or ("include" in ours and ours == self.keys))
        return is_sure or (any(key in RULE_KEYS for key in ours) and 2 * len(ours) > len(self.keys))


class Finder:
    def __init__(self) -> None:
        self._glances: dict[Path, _Glance] = {}

    def find(self, names: Iterable[str]) -> Discovered:
        """The rulesets that `names` stand for or, where they are folders, hold."""
        found: dict[Path, Path] = {}
        strays = []
        for name in names:
            is_folder = bool(name) and DISK.is_folder(Path(name))
            for path in map(self.owner, self._search(Path(name)) if is_folder else [locate(name)]):
                stands_alone = path == main_file(path.parent) or "extends" in self._glance(path).keys
                if is_folder and main_file(Path(name)) and not stands_alone:
                    strays.append(path)
                else:
                    found.setdefault(DISK.resolve(path), path)
        included = {file for path in found.values() for file in self._glance(path).includes}
        mains = [path for resolved, path in found.items() if resolved not in included or not self._is_part(path, found)]
        return Discovered(mains, [path for path in strays if DISK.resolve(path) not in included | found.keys()])

    def _is_part(self, path: Path, found: dict[Path, Path]) -> bool:
        """Of files that include each other, neither is."""
        return self._glance(path).includes.isdisjoint(found)

    def owner(self, path: Path) -> Path:
        """The `ruleset.yaml` that includes this file, or else the file itself."""
        for up in range(len(DISK.resolve(path).parents)):
            main = main_file(Path(os.path.normpath(path.parent.joinpath(*[".."] * up))))
            if main and main != path and DISK.resolve(path) in self._glance(main).includes:
                return main
        return path

    def _search(self, folder: Path) -> Iterator[Path]:
        main = main_file(folder)
        inside = [path for path in DISK.glob(folder, "*") if not path.name.startswith(".")]
        for path in inside:
            if path == main or (is_rule_file(path) and self._glance(path).looks_like_rules):
                yield path
        for path in inside:
            if DISK.is_folder(path) and not _is_foreign(path):
                yield from self._search(path)

    def _glance(self, path: Path) -> _Glance:
        if path not in self._glances:
            self._glances[path] = _Glance([], set())
            with suppress(Error):  # Checking the file reports it.
                self._glances[path] = _glance_at(path)
        return self._glances[path]


def _is_foreign(folder: Path) -> bool:
    is_link = DISK.resolve(folder) != DISK.resolve(folder.parent) / folder.name
    return is_link or folder.name == "node_modules" or DISK.exists(folder / "pyvenv.cfg")


def _glance_at(path: Path) -> _Glance:
    source = read_source(path, Allowance(), DISK)
    tree = read_yaml(source, Report(), Allowance())
    includes: list[Path] = []
    known = list(TOP_LEVEL_KEYS)
    if isinstance(tree, Mapping):
        keys = list(tree.entries)
        # On a sheet, `chapters` is a score.
        known = [key for key in TOP_LEVEL_KEYS if key != CHAPTERS or isinstance(tree.get(key), Mapping)]
        for item in items_of(tree.get("include")):
            with suppress(Error):
                includes += included_files(item, path, DISK)
    else:
        keys = [match.group(1) for line in source.lines if (match := _TOP_LEVEL_KEY.match(line))]
        if "include" in keys and path == main_file(path.parent):
            # What a broken main file includes is unknown, and checking its parts alone would mislead.
            includes = [file for file in DISK.glob(path.parent, "**/*.y*ml") if file != path]
    meant = [closest(key, known, 0.8) for key in keys[:_MOST_KEYS]]
    return _Glance(meant, {DISK.resolve(file) for file in includes})
