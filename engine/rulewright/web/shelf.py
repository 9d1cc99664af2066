"""The rules that the workbench shows, read again whenever one of their files is saved."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from rulewright.api import read
from rulewright.loading.files import Document, Stack
from rulewright.loading.locations import bundled, is_rule_file, locate
from rulewright.problems import Error, Problem, Report
from rulewright.ruleset import Ruleset

_MOST_NEIGHBOURS = 50


class HouseRule(NamedTuple):
    key: str
    title: str
    path: Path
    is_on_at_first: bool


class Current(NamedTuple):
    """While `problems` has errors, or the files are `missing`, `ruleset` is the last one that had none."""

    ruleset: Ruleset | None
    problems: Sequence[Problem]
    missing: str | None = None


def _document(path: Path) -> Document | None:
    with suppress(Error):
        return Stack(Report()).add(path)
    return None


class Shelf:
    def __init__(self, name: str, house_rules: Sequence[str]) -> None:
        """If `name` is itself a house rule, it becomes one that can be switched off."""
        given = [locate(one) for one in (name, *house_rules)]
        first = _document(given[0])
        assert first, "the command has loaded it"
        self.root = first.root if first.is_house_rule else given[0]
        beside = sorted(filter(is_rule_file, given[0].parent.iterdir()))[:_MOST_NEIGHBOURS]
        self.house_rules: dict[str, HouseRule] = {}
        for path in {path.resolve(): path for path in [*given, *beside, *bundled().values()]}.values():
            if (document := _document(path)) and document.is_house_rule and document.root == first.root:
                self._offer(path, document, path.resolve() in [one.resolve() for one in given])
        self._lock = Lock()
        self._watched: set[Path] = set()
        self._loaded: dict[tuple[str, ...], tuple[str, Current]] = {}
        for keys in ((), self.on_at_first):
            self.load(keys)

    def _offer(self, path: Path, document: Document, is_on: bool) -> None:
        key = path.resolve().parent.name if path.stem == "ruleset" else path.stem
        key = f"{key}-{len(self.house_rules)}" if key in self.house_rules else key
        title = document.trees[0].get("title")
        self.house_rules[key] = HouseRule(key, title.span.text if title else key, path, is_on)

    @property
    def on_at_first(self) -> tuple[str, ...]:
        return tuple(key for key, house_rule in self.house_rules.items() if house_rule.is_on_at_first)

    def version(self) -> str:
        """Changes whenever a file that has been read, or the list of files beside it, does."""
        return str(hash(tuple(_stamps(sorted(self._watched)))))

    def load(self, keys: Iterable[str]) -> Current:
        wanted = set(keys)
        chosen = tuple(key for key in self.house_rules if key in wanted)
        with self._lock:
            version, loaded = self._loaded.get(chosen, ("", Current(None, ())))
            if version != (before := self.version()):
                try:
                    ruleset, problems, files, *_ = read(self.root, [self.house_rules[key].path for key in chosen])
                    loaded = Current(ruleset or loaded.ruleset, problems)
                    self._watched = self._watched.union(files, (file.parent for file in files))
                except Error as error:
                    loaded = Current(loaded.ruleset, (), str(error))
                self._loaded[chosen] = before, loaded
            return loaded


def _stamps(paths: Iterable[Path]) -> Iterable[object]:
    for path in paths:
        try:
            status = path.stat()
            yield tuple(sorted(path.glob("*.y*ml"))) if path.is_dir() else (status.st_mtime_ns, status.st_size)
        except OSError:
            yield None
