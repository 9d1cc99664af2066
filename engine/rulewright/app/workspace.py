"""The rules of a project: its game, the house rules on offer for it, and what comes of loading them."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from rulewright import limits
from rulewright.api import Loaded, read
from rulewright.app.asking import Data, Request
from rulewright.loading.locations import bundled, display_name, is_rule_file, locate
from rulewright.loading.reader import Allowance, read_yaml
from rulewright.loading.storage import BUNDLED, Memory, Storage
from rulewright.loading.tree import Mapping, Scalar, items_of
from rulewright.problems import Mistake, Report, RuleError, Source, UsageError
from rulewright.problems.wording import quoted
from rulewright.ruleset import Ruleset

_MOST_LOADED = 4
# One letter missing, added or out of place; but not `extent` or `extended`.
_LIKENESS_OF_A_SLIP = 0.82
_EXTENDS_LINE = re.compile(r"extends|\s+extends:")


class HouseRule(NamedTuple):
    key: str
    title: str
    about: str
    path: Path
    is_on_at_first: bool


class _Heading(NamedTuple):
    """Of a house rule. `extends` is empty if it is too broken to tell."""

    extends: str
    title: str
    about: str


def as_text(data: bytes) -> str:
    """JSON has no bytes. What is not UTF-8 comes back from `as_bytes` as it was."""
    return data.decode(errors="surrogateescape")


def as_bytes(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeError:
        raise UsageError("This text has half a character in it.", "Take out what was last pasted.") from None


def tree_of(data: bytes, must_be_sound: bool = False) -> Mapping | None:
    """A file's keys and values, as far as they can be made out; or, if it `must_be_sound`, only without a fault."""
    report = Report()
    with suppress(RuleError):
        tree = read_yaml(Source("", data), report, Allowance())
        return tree if isinstance(tree, Mapping) and not (must_be_sound and report.failed) else None
    return None


@lru_cache(maxsize=128)
def _heading(data: bytes) -> _Heading | None:
    """Most files need not be parsed to see that they are no house rule."""
    lines = Source("", data).lines
    keys = [line.partition(":")[0].lower() for line in lines if line[:1].isalpha()]
    # With a slip in the key it is still meant as one, and choosing it shows the slip.
    is_meant = bool(get_close_matches("extends", keys, cutoff=_LIKENESS_OF_A_SLIP))
    if not (is_meant or any("extends" in line for line in lines)):
        return None
    if not (tree := tree_of(as_bytes("\n".join(_down_to_the_heading(lines))))):
        return _Heading("", "", "") if is_meant or any(map(_EXTENDS_LINE.match, lines)) else None
    firsts = (next(iter(items_of(tree.get(key))), None) for key in _Heading._fields)
    heading = _Heading(*(one.text if isinstance(one, Scalar) else "" for one in firsts))
    return heading if is_meant or tree.get("extends") else None


def _down_to_the_heading(lines: list[str]) -> list[str]:
    """Each visit reads every bundled house rule's heading, and would wait for the rest of them."""
    last = max(
        (at for at, line in enumerate(lines) if any(key in line for key in _Heading._fields if line[:1] != " ")),
        default=len(lines),
    )
    return lines[: next((at for at in range(last + 1, len(lines)) if lines[at][:1].isalpha()), None)]


def heading_of(path: Path, storage: Storage) -> _Heading | None:
    with suppress(OSError):
        return _heading(storage.read(path, limits.FILE_BYTES)) if is_rule_file(path, storage) else None
    return None


def root_of(path: Path, storage: Storage) -> Path | None:
    """The game that a file is or builds on; None if a mistake hides it."""
    for _ in range(limits.FORMULA_DEPTH):
        if not (heading := heading_of(path, storage)):
            return path
        try:
            path = locate(heading.extends or "?", path.parent, storage)
        except Mistake:
            break
    return None


class Workspace:
    """If the project's main file is itself a house rule, it becomes one that can be switched off."""

    def __init__(self, project: Data) -> None:
        self.project = project
        files = {name: as_bytes(text) for name, text in project["files"].items()}
        self.storage = Memory(files, project.get("links"), project.get("unreadable"))
        self.given = list(map(self._located, [project["main"], *project.get("house_rules", ())]))
        self.root = root_of(self.given[0], self.storage) or self.given[0]
        self.read: Callable[..., Loaded] = lru_cache(_MOST_LOADED)(self._read)

    def _located(self, name: str) -> Path:
        try:
            return locate(name, storage=self.storage)
        except Mistake:
            raise UsageError(f"The rules in {quoted(display_name(Path(name)))} are missing.") from None

    def _read(self, main: Path, *house_rules: Path) -> Loaded:
        return read(main, house_rules, files=self.storage)

    @cached_property
    def house_rules(self) -> dict[str, HouseRule]:
        resolve, offered = self.storage.resolve, dict[str, HouseRule]()
        root, given = resolve(self.root), set(map(resolve, self.given))
        others = bundled().values() if root.is_relative_to(BUNDLED) else ()
        paths = [*self.given, *sorted(map(Path, self.project["files"])), *others]
        firsts: dict[Path, Path] = {}
        for path in paths:
            firsts.setdefault(resolve(path), path)
        for resolved, path in firsts.items():
            if resolved == root or not (heading := heading_of(path, self.storage)):
                continue
            if resolved in given or resolve(root_of(path, self.storage) or root) == root:
                key = (path.stem == "ruleset" and resolved.parent.name) or path.stem
                keys = chain([key], (f"{key}-{number}" for number in count(2)))
                key = next(one for one in keys if one not in offered)
                offered[key] = HouseRule(key, heading.title or key, heading.about, path, resolved in given)
        return offered

    def chosen(self, ticked: Iterable[str] | None) -> Sequence[HouseRule]:
        offered = self.house_rules.values()
        return [one for one in offered if (one.is_on_at_first if ticked is None else one.key in ticked)]

    def load(self, ticked: Iterable[str] | None) -> Loaded:
        chosen = self.chosen(ticked)
        if chosen == self.chosen(None):
            return self.read(*self.given)
        return self.read(self.root, *(one.path for one in chosen))

    def ruleset(self, ticked: Iterable[str] | None) -> Ruleset:
        loaded = self.load(ticked)
        if loaded.ruleset is None:
            raise RuleError([problem for problem in loaded.problems if problem.severity == "error"])
        return loaded.ruleset


def workspace_for(request: Request) -> Workspace:
    return _workspace(json.dumps(request.project))


@lru_cache(maxsize=2)
def _workspace(project: str) -> Workspace:
    """One for the files as they are, and one for the last that had no mistake."""
    return Workspace(json.loads(project))
