"""Finds the rulesets in a folder, and leaves other YAML alone."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rulewright.loading.chapters import CHAPTERS
from rulewright.loading.files import included_files, read_source
from rulewright.loading.locations import MAIN_FILES, is_rule_file, locate, main_file
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.loading.schema import RULE_KEYS, TOP_LEVEL_KEYS
from rulewright.loading.storage import DISK, Storage
from rulewright.loading.tree import Element, Mapping, Scalar, entries_of, items_of
from rulewright.problems import Error, Report, Source
from rulewright.problems.wording import closest

_TOP_LEVEL_KEY = re.compile(r"""['"]?(\w[^:'"]*)['"]?:""")
_WORKFLOWS = (".github", "workflows")
_MOST_KEYS = 50
_MOST_REMEMBERED = 512


class Discovered(NamedTuple):
    main_files: list[Path]
    # Rule files in a ruleset's folder that it does not include, and that are no house rules.
    strays: list[Path]


class _Glance(NamedTuple):
    """A file's top-level keys, each as the format's key that it is, or nearly is, or else None."""

    keys: Sequence[str | None] = ()
    # None if the file is too broken to tell.
    include: Sequence[Element] | None = ()
    # The rulesets that it extends or uses, as it names them.
    sources: Sequence[str] = ()

    @property
    def looks_like_rules(self) -> bool:
        ours = [key for key in self.keys if key]
        is_sure = len(ours) > 1 and ("actions" in ours or ("include" in ours and len(ours) == len(self.keys)))
        return is_sure or (any(key in RULE_KEYS for key in ours) and 2 * len(ours) > len(self.keys))

    @property
    def needs_no_parsing(self) -> bool:
        """Whether keys that were picked from the starts of lines say all. Most other YAML has none of ours."""
        ours = set(filter(None, self.keys))
        return not ours or (ours > {"actions"} and ours.isdisjoint(("include", "extends", "use", CHAPTERS)))


class Finder:
    """It looks at each file once, so it does not see later changes."""

    def __init__(self, storage: Storage = DISK) -> None:
        self._storage = storage
        self._glances: dict[Path, _Glance] = {}
        self._includes: dict[Path, set[Path]] = {}

    def find(self, names: Iterable[str]) -> Discovered:
        """The rulesets that `names` stand for or, where they are folders, hold."""
        storage, found, strays = self._storage, dict[Path, Path](), []
        for name in names:
            is_folder = bool(name) and storage.is_folder(Path(name))
            paths = filter(self.is_ours, self.yaml_in(Path(name))) if is_folder else [locate(name, storage=storage)]
            for path in map(self.owner, paths):
                if is_folder and main_file(Path(name), storage) and not self.stands_alone(path):
                    strays.append(path)
                else:
                    found.setdefault(storage.resolve(path), path)
        included = {file for path in found.values() for file in self.included_by(path)}
        mains = [path for resolved, path in found.items() if resolved not in included or not self._is_part(path, found)]
        return Discovered(mains, [path for path in strays if storage.resolve(path) not in included | found.keys()])

    def _is_part(self, path: Path, found: dict[Path, Path]) -> bool:
        """Of files that include each other, neither is."""
        return self.included_by(path).isdisjoint(found)

    def is_ours(self, path: Path) -> bool:
        """By its name or its keys. A file that one of ours includes need not be."""
        if self._is_main(path) and path.parent.parts[-2:] != _WORKFLOWS:
            return True
        return is_rule_file(path, self._storage) and self._glance(path).looks_like_rules

    def stands_alone(self, path: Path) -> bool:
        """Whether it is a ruleset of its own even beside another's `ruleset.yaml`."""
        return self._is_main(path) or "extends" in self._glance(path).keys

    def owner(self, path: Path) -> Path:
        """The `ruleset.yaml` that includes this file, or else the file itself."""
        resolved = self._storage.resolve(path)
        for up in range(len(resolved.parents)):
            main = main_file(Path(os.path.normpath(path.parent.joinpath(*[".."] * up))), self._storage)
            if main and main != path and resolved in self.included_by(main):
                return main
        return path

    def included_by(self, path: Path) -> set[Path]:
        """Their paths are resolved."""
        if path not in self._includes:
            include, files = self._glance(path).include, []
            for item in include or ():
                with suppress(Error):
                    files += included_files(item, path, self._storage)
            if include is None and self._is_main(path):
                # What a broken main file includes is unknown, and checking its parts alone would mislead.
                files = [file for file in self._storage.glob(path.parent, "**/*.y*ml") if file != path]
            self._includes[path] = set(map(self._storage.resolve, files))
        return self._includes[path]

    def reach(self, main: Path) -> set[Path]:
        """The resolved paths of a ruleset's files, with those of all that it extends or uses."""
        mains, waiting = set[Path](), [main]
        files = set[Path]()
        for path in waiting:
            if (resolved := self._storage.resolve(path)) not in mains:
                mains.add(resolved)
                files |= self.included_by(path)
                for name in self._glance(path).sources:
                    with suppress(Error):
                        waiting.append(locate(name, path.parent, self._storage))
        return mains | files

    def yaml_in(self, folder: Path, is_deep: bool = True) -> Iterator[Path]:
        """Ours or not; but none that is hidden, or installed."""
        inside = [path for path in self._storage.glob(folder, "*") if not path.name.startswith(".")]
        yield from (path for path in inside if is_rule_file(path, self._storage))
        for path in inside if is_deep else ():
            if self._storage.is_folder(path) and not self._is_foreign(path):
                yield from self.yaml_in(path)

    def _is_foreign(self, folder: Path) -> bool:
        storage = self._storage
        is_link = storage.resolve(folder) != storage.resolve(folder.parent) / folder.name
        return is_link or folder.name == "node_modules" or storage.exists(folder / "pyvenv.cfg")

    def _is_main(self, path: Path) -> bool:
        return path.name in MAIN_FILES and path == main_file(path.parent, self._storage)

    def _glance(self, path: Path) -> _Glance:
        if path not in self._glances:
            self._glances[path] = _Glance()
            with suppress(Error):  # Checking the file reports it.
                self._glances[path] = _glance_at(read_source(path, Allowance(), self._storage).data)
        return self._glances[path]


@lru_cache(_MOST_REMEMBERED)
def _glance_at(data: bytes) -> _Glance:
    source = Source("", data)
    first_words = [match.group(1) for line in source.lines if (match := _TOP_LEVEL_KEY.match(line))]
    roughly = _Glance(_meant(first_words, TOP_LEVEL_KEYS), None if "include" in first_words else ())
    if first_words and roughly.needs_no_parsing:
        return roughly
    if not isinstance(tree := read_yaml(source, Report(), Allowance()), Mapping):
        return roughly
    # On a sheet, `chapters` is a score.
    known = [key for key in TOP_LEVEL_KEYS if key != CHAPTERS or isinstance(tree.get(key), Mapping)]
    sources = [*items_of(tree.get("extends")), *(key for key, _ in entries_of(tree.get("use")))]
    names = [one.text for one in sources if isinstance(one, Scalar)]
    return _Glance(_meant(list(tree.entries), known), items_of(tree.get("include")), names)


def _meant(keys: list[str], known: Sequence[str]) -> list[str | None]:
    return [key if key in known else closest(key, known, 0.8) for key in keys[:_MOST_KEYS]]
