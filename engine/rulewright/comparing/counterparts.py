"""What the names in two rulesets stand for. One spelling can mean another rule in each source that lends."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator

from rulewright.checking.analysis import Analysis
from rulewright.comparing.outline import Part, section_of
from rulewright.model.lists import AllRows
from rulewright.model.rules import Input
from rulewright.model.values import Thing
from rulewright.notation.syntax import Call, Compare, Constant, Listing, Lookup, Name, Node, head_of


class Side:
    """One of the two rulesets."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.rules = analysis.rules
        self._top_level = set(self.rules.every(Thing))

    def has_named(self, thing: Thing) -> bool:
        return self.rules.names.get(thing.key) is thing

    def read_by(self, part: Part) -> dict[str, Thing]:
        """The top-level things that it names, by the name that it uses."""
        found = {part.choices_from.key: part.choices_from} if part.choices_from else {}
        for node in _nodes(part):
            for name in (head_of(node), *(name for name, _ in (node.keywords if isinstance(node, Call) else ()))):
                thing = self.analysis.references.get(name)
                thing = thing.table if isinstance(thing, AllRows) else thing
                if isinstance(name, Name) and isinstance(thing, Thing) and thing in self._top_level:
                    found[name.key] = thing
        return found

    def printed_by(self, part: Part) -> list[str]:
        """Its words that can reach a result as they are spelt. The others only find a row, a choice or a match."""
        matched: set[Node] = set()
        for node in _nodes(part):
            if isinstance(node, Compare | Lookup):
                matched.update(node.children())
                matched.update(item for one in node.children() if isinstance(one, Listing) for item in one.items)
            elif isinstance(node, Call):
                matched.update(value for name, value in node.keywords if self._has_choices(name))
        if any(map(self._has_choices, part.formulas)):
            return []
        constants = (node for node in _nodes(part) if isinstance(node, Constant) and node not in matched)
        return [node.value for node in constants if isinstance(node.value, str)]

    def _has_choices(self, name: Node) -> bool:
        wanted = self.analysis.references.get(name)
        return isinstance(wanted, Input) and bool((wanted.contents.word if wanted.contents else wanted).choices)

    def source_of(self, thing: Thing) -> str:
        lender = self.rules.borrowed.lenders.get(thing)
        return lender.name if lender else thing.span.source.name

    def whereabouts(self, thing: Thing) -> str:
        return f"at {section_of(thing)}.{thing.name}" if self.has_named(thing) else f"from {self.source_of(thing)}"


def _nodes(part: Part) -> Iterator[Node]:
    return (node for formula in part.formulas for node in formula.walk())


class Counterparts:
    """Pairs each unseen rule with one of the other side. A value is rolled once, so two cannot stand for one."""

    def __init__(self, old: Side, new: Side) -> None:
        self._old, self._new = old, new
        self._pairs: dict[Thing, Thing] = {}
        self._taken: set[Thing] = set()
        self._waiting: deque[tuple[Thing, Thing]] = deque()

    def match(self, old: Thing, new: Thing) -> bool:
        """Whether they are two versions of one rule. Unseen ones become so, if both are free."""
        if self._old.has_named(old) or self._new.has_named(new):
            return self._old.has_named(old) and self._new.has_named(new) and old.key == new.key
        if old not in self._pairs and new not in self._taken:
            self._pairs[old] = new
            self._taken.add(new)
            self._waiting.append((old, new))
        return self._pairs.get(old) is new

    def match_by_source(self) -> None:
        for old, new in self._namesakes(lambda side, thing: (side.source_of(thing), thing.key)):
            if len(old) == len(new) == 1:
                self.match(*old, *new)

    def pairs(self) -> Iterator[tuple[Thing, Thing]]:
        """Those matched so far or meanwhile; and then what is left over, by name."""
        yield from self._drained()
        for old, new in self._namesakes(lambda side, thing: thing.key):
            for pair in zip(old, new, strict=False):
                self.match(*pair)
        yield from self._drained()

    def unmatched(self) -> tuple[list[Thing], list[Thing]]:
        old, new = self._old.rules.borrowed, self._new.rules.borrowed
        return (
            [thing for thing in old.unseen if thing not in self._pairs and thing not in old.mentioned],
            [thing for thing in new.unseen if thing not in self._taken and thing not in new.mentioned],
        )

    def _drained(self) -> Iterator[tuple[Thing, Thing]]:
        while self._waiting:
            yield self._waiting.popleft()

    def _namesakes(self, identity: Callable[[Side, Thing], Hashable]) -> list[tuple[list[Thing], list[Thing]]]:
        found: dict[Hashable, tuple[list[Thing], list[Thing]]] = defaultdict(lambda: ([], []))
        for position, (side, things) in enumerate(zip((self._old, self._new), self.unmatched(), strict=True)):
            for thing in things:
                found[identity(side, thing)][position].append(thing)
        return list(found.values())
