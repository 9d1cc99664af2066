"""Which places in the files are mentions of one name."""

from collections.abc import Hashable
from copy import copy
from pathlib import Path
from typing import NamedTuple

from rulewright.api import Loaded
from rulewright.checking.analysis import Analysis
from rulewright.loading.locations import display_name
from rulewright.notation.ranges import meaning_of_key
from rulewright.notation.words import fold_name
from rulewright.problems import Span

# The scopes of a name, besides an action's own and its effects.
TOP_LEVEL = ("top level",)
OF_ENTRIES = ("of entries",)
LISTED_EFFECTS = ("listed effects",)


class Meaning(NamedTuple):
    """A name in one game, and in all the house rules on it."""

    root: Path
    scope: tuple[Hashable, ...]
    key: str


class Spot(NamedTuple):
    """Where a name starts in a scalar. It is the same in each reading of the file."""

    path: Path
    line: int
    column: int
    start: int
    key: str
    # A sheet that suits two games does not make their names one.
    read_for: Path | None = None


class Game:
    """A ruleset or a house rule that could be checked."""

    def __init__(self, loaded: Loaded, analysis: Analysis) -> None:
        self.analysis, self.rules = analysis, analysis.rules
        # Each as it was named, by where that leads.
        self.files = {loaded.storage.resolve(path): path for path in reversed(loaded.files)}
        self._paths = {display_name(path): resolved for resolved, path in self.files.items()}
        self.main = loaded.storage.resolve(loaded.files[0])
        self.root = loaded.storage.resolve(self.rules.layers[0].path or self.main)
        # The names that were read for it outside formulas, those on its sheets among them.
        self.keys: set[Spot] = set()
        self._sheet: Path | None = None

    def with_sheet(self, path: Path) -> "Game":
        other = copy(self)
        other._sheet = path
        return other

    def meaning(self, scope: tuple[Hashable, ...], name: str) -> Meaning:
        return Meaning(self.root, scope, fold_name(name))

    def own(self, action: str, name: str, outcome: str | None = None) -> Meaning:
        """An action's input, value or step; or a step of one outcome."""
        return self.meaning(("own", fold_name(action), outcome and meaning_of_key(outcome)), name)

    def effect(self, action: str, name: str) -> Meaning:
        return self.meaning(("effects", fold_name(action)), name)

    def parameter(self, function: Meaning, name: str) -> Meaning:
        return self.meaning(("parameters", function), name)

    def spot(self, span: Span) -> Spot:
        path = self._sheet or self._paths.get(span.source.name, Path(span.source.name))
        key = fold_name(span.written.partition("(")[0])
        return Spot(path, span.line, span.column, span.start, key, self._sheet and self.root)


class Links:
    """Sets of spots and meanings that belong together."""

    def __init__(self) -> None:
        self.spans: dict[Spot, Span] = {}
        self.definitions: set[Spot] = set()
        self._parents: dict[Hashable, Hashable] = {}

    def mention(self, spot: Spot, span: Span, *same: Hashable) -> None:
        self.spans.setdefault(spot, span)
        self.join(spot, *same)

    def join(self, first: Hashable, *others: Hashable) -> None:
        for other in others:
            self._parents[self.leader(other)] = self.leader(first)

    def leader(self, member: Hashable) -> Hashable:
        """Equal for those that belong together."""
        while (parent := self._parents.get(member, member)) != member:
            self._parents[member] = member = self._parents.get(parent, parent)
        return member

    def spans_with(self, member: Hashable) -> dict[Spot, Span]:
        leader = self.leader(member)
        return {spot: span for spot, span in self.spans.items() if self.leader(spot) == leader}
