"""Which thing a name stands for, among rulesets that borrow from one another."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rulewright import limits
from rulewright.built_ins.making import NEW
from rulewright.loading.tree import Entry, Mapping
from rulewright.model.amendments import Amendment
from rulewright.model.questions import call_of
from rulewright.model.rules import ME, Action, Input, Layer
from rulewright.model.values import Thing
from rulewright.notation.syntax import Call, Field, Name, Node
from rulewright.problems import Code, Mistake, Source, Span


class Link(NamedTuple):
    source: "Stock"
    key: str


class Stock:
    """One ruleset's tree, with its loans in it and its house rules applied. It is made only once."""

    def __init__(
        self, root: Mapping, layer: Layer, files: frozenset[Source], house_rule_files: frozenset[Source]
    ) -> None:
        self.root = root
        self.layer = layer
        self.files = files
        self.house_rule_files = house_rule_files
        self.amendments: list[Amendment] = []
        # By folded name: each thing's section and entry; and what it is in the sources that it stands for.
        self.entries: dict[str, tuple[str, Entry]] = {}
        self.links: dict[str, list[Link]] = {}
        # Of those with links: the ones that came from their first link, and those that it defines or has changed.
        self.loaned: set[str] = set()
        self.owned: set[str] = set()
        self.as_it_is = Library(self, {})


class Slot(NamedTuple):
    library: "Library"
    key: str


class Library:
    """A stock as one borrower sees it. What that has `taken` over stands in for the stock's own."""

    def __init__(self, stock: Stock, taken: dict[str, Slot], owns_all: bool = False) -> None:
        self.stock = stock
        self._taken = taken
        self._owns_all = owns_all
        self._sources: dict[Stock, Library] = {}

    def find(self, key: str) -> Slot | None:
        if key in self._taken or key not in self.stock.entries:
            return self._taken.get(key)
        if key not in self.stock.links or self._owns(key):
            return Slot(self, key)
        source, theirs = self.stock.links[key][0]
        return self._source(source).find(theirs)

    def _owns(self, key: str) -> bool:
        return key in self.stock.entries and (self._owns_all or key in self.stock.owned)

    def _source(self, stock: Stock) -> "Library":
        if stock not in self._sources:
            ours = [(key, link) for key, links in self.stock.links.items() for link in links if link.source is stock]
            slots = {link.key: self.find(key) for key, link in ours if key in self._taken or self._owns(key)}
            taken = {key: slot for key, slot in slots.items() if slot}
            self._sources[stock] = Library(stock, taken) if taken else stock.as_it_is
        return self._sources[stock]

    def home_of(self, key: str, file: Source | None) -> "Library":
        """Whose names are read by the part of that thing which was written in `file`."""
        if key not in self.stock.loaned or file in self.stock.house_rule_files:
            return self
        source, theirs = self.stock.links[key][0]
        return self._source(source).home_of(theirs, file)


# Builds an entry of a section, given how to find what a name in it stands for. None if it is broken.
Build = Callable[[str, Entry, Callable[[Span, str], Thing | None]], Thing | None]


class Workshop(dict[Slot, Thing | None]):
    """Builds each thing when it is first needed."""

    def __init__(self, build: Build) -> None:
        self._build = build

    def __missing__(self, slot: Slot) -> Thing | None:
        self[slot] = None
        self[slot] = self._build(*slot.library.stock.entries[slot.key], lambda span, key: self.named(slot, span, key))
        return self[slot]

    def named(self, user: Slot, span: Span, key: str) -> Thing | None:
        slot = user.library.home_of(user.key, span.source).find(key)
        return self[slot] if slot else None

    def reach(self, start: list[Slot]) -> Iterator[tuple[Slot, list[tuple[Name, Library, Slot | None]]]]:
        """Those slots and all that they need, each with the names in it, their home, and what they stand for there."""
        waiting, seen = list(start), set(start)
        for slot in waiting:
            if len(waiting) > limits.BORROWED:
                message = f"With all that they need, borrowed rules are past the limit of {limits.BORROWED:,}."
                raise Mistake(Code.LIMIT, message)
            found = []
            for name, is_needed in _names_in(thing) if (thing := self[slot]) else ():
                home = slot.library.home_of(slot.key, name.span.source)
                found.append((name, home, need := home.find(name.key) if is_needed else None))
                if need and need not in seen:
                    seen.add(need)
                    waiting.append(need)
            yield slot, found


def calls_new(action: Action) -> bool:
    return any(called[0].name.key == NEW.name for called in map(call_of, action.all_steps) if called)


def _names_in(thing: Thing) -> Iterator[tuple[Name, bool]]:
    """Each with whether it may stand for something at the top level."""
    parameters = getattr(thing, "parameters", None) or ()
    own = {parameter.key for parameter in parameters}
    formulas, has_company = list(thing.formulas()), bool(parameters)
    if isinstance(thing, Action):
        has_company = any(wanted.holds_characters for wanted in thing.inputs.values()) or calls_new(thing)
        formulas += [node for part in (*thing.parts(), *thing.effects.values()) for node in part.formulas()]
        formulas += [*filter(None, [thing.text]), *_set_or_given(thing)]
    inputs = thing.inputs.values() if isinstance(thing, Action) else [thing] if isinstance(thing, Input) else []
    formulas += [wanted.contents.named for wanted in inputs if wanted.contents and wanted.contents.named]
    for node in (node for formula in formulas for node in formula.walk()):
        if isinstance(node, Name):
            yield node, node.key not in own
        elif isinstance(node, Call):
            yield from ((name, True) for name in (node.name, *(name for name, _ in node.keywords)))
        elif isinstance(node, Field):
            yield node.name, has_company or (isinstance(node.result, Name) and node.result.key == ME.key)


def _set_or_given(action: Action) -> Iterator[Node]:
    for outcome in action.outcomes:
        yield from (change.name for change in outcome.changes)
        yield from (name for name, _ in outcome.again or ())
