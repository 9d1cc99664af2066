"""What the rules for types share: the findings so far, and the ways to demand a type."""

from collections import ChainMap, Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from types import MappingProxyType as Frozen
from typing import Any, NamedTuple

from rulewright.checking.analysis import Body, Inferred, Results
from rulewright.checking.binding import Bindings
from rulewright.checking.conditions import ALWAYS, Condition, ConditionReader
from rulewright.checking.keys import Search
from rulewright.checking.order import Reach
from rulewright.domains import extents, types
from rulewright.domains.types import BELONGINGS, CHARACTER, PEOPLE, SHOWABLE, TEXT, UNKNOWN, WORDY, Type
from rulewright.model.core import NotApplicable
from rulewright.model.ladders import Ladder
from rulewright.model.rules import IT, Action, Character, Rules
from rulewright.model.values import Definition, Kind, Table, Thing, Value
from rulewright.notation.ranges import split_words
from rulewright.notation.syntax import Field, Node
from rulewright.problems import Code, Report
from rulewright.problems.wording import listed, quoted

# For each class of node, what gives its type.
Inference = Mapping[type, Callable[["Typer", Any], Type]]


_HINTS_FOR_PEOPLE = {
    (Kind.GROUP, Kind.CHARACTER): "Pick one, with `first(...)`, `one_of(...)` or `lowest(..., by=...)`.",
    (Kind.GROUP, Kind.NUMBER): "Use `count(...)`; or, to pick a member, `highest(..., by=it.name)`.",
    (Kind.GROUP, Kind.FLAG): "Write `count(...) > 0`.",
    (Kind.CHARACTER, Kind.GROUP): "Make the input a `group`, which may well have one member.",
}


def _hint_for_belongings(written: str, found: Type, wanted: Kind) -> str:
    if found.kind is Kind.ENTRY:
        parts = field_names_of(found)
        return (
            f"Read one of its values, as in `{written}.{parts[0]}`."
            if parts
            else f"It is one word: `{written} == ...`."
        )
    if wanted is Kind.FLAG:
        return f"Write `count({written}) > 0`, or `... in {written}`."
    if wanted is Kind.ENTRY:
        return _HINTS_FOR_PEOPLE[Kind.GROUP, Kind.CHARACTER]
    if found.entry and found.entry.word.kind is Kind.NUMBER:
        return f"For the sum of its numbers, write `pool({written})`; and for how many it has, `count({written})`."
    return f"For how many entries it has, write `count({written})`."


def field_names_of(found: Type) -> list[str]:
    """What can follow the dot after an entry."""
    own, table = (found.entry.own, found.entry.table) if found.entry else ((), None)
    columns = table.columns.keys.values() if table and table.columns else ()
    return [*dict(own), *("_".join(key.text.split()) for key in columns)]


class Newcomers(NamedTuple):
    """What a call of `new` can bring in."""

    kinds: list[Character]
    most: Value


class Inferring:
    """An Inferred in the making."""

    def __init__(self) -> None:
        self.blanks: dict[Node, Value] = {}
        self.casts: dict[Node, Ladder | type[int]] = {}
        self.shown: dict[Node, Value] = {}
        self.as_dice: set[Node] = set()
        self.calls: dict[Node, Body] = {}
        self.kinds: dict[Node, Kind] = {}
        self.conversions: dict[Node, Kind] = {}
        self.columns: dict[Node, tuple[Table, int]] = {}

    def frozen(self) -> Inferred:
        blanks, casts, shown = Frozen(self.blanks), Frozen(self.casts), Frozen(self.shown)
        kinds, conversions, columns = Frozen(self.kinds), Frozen(self.conversions), Frozen(self.columns)
        return Inferred(blanks, casts, shown, self.as_dice, Frozen(self.calls), kinds, conversions, columns)


class TypeFindings:
    """What the pass on types has found so far."""

    def __init__(self, rules: Rules, bindings: Bindings, reach: Reach, inference: Inference) -> None:
        self.rules = rules
        self.bindings = bindings
        self.reach = reach
        self.inference = inference
        self.types: dict[Thing, Type] = {IT: CHARACTER}
        # The actors of calls, and the owners in keys of `set`, that are groups or lists.
        self.groups: set[Node] = set()
        # The owners in keys of `set` that are known to be one character.
        self.individuals: set[Node] = set()
        # The fields that are read of a whole group.
        self.totals: set[Node] = set()
        # What each field is read of. In a function, that may differ between calls.
        self.holders: dict[Field, set[Type]] = {}
        # What depends on the order of a list; and the hands that serve as lists, with their tables.
        self.minding_order: set[Node] = set()
        self.listed_hands: dict[Node, frozenset[Table]] = {}
        self.newcomers: dict[Node, Newcomers] = {}
        self.inferred = Inferring()
        self.results: dict[Action, Results] = {}
        self.searches: list[Search] = []
        # For each `who[word]`, by its address: the spelling of each word that it can be.
        self.score_words: dict[Hashable, dict[str, str]] = {}
        # Each table's cells by column; and the type of some columns together, with whether cells are cast to it.
        self.cells: dict[Table, list[list[tuple[Node, Type]]]] = {}
        self.columns: dict[tuple[Table, tuple[int, ...]], tuple[Type, bool]] = {}
        self.dice: dict[Table, Type] = {}
        # For each roll or lookup of a table in a circle, lists of formulas. It works out one from each list.
        self.reached: dict[Node, list[list[Node]]] = {}
        # The functions that are safe to follow, with how many different calls each has had.
        self.functions = Counter[Definition]()
        self.bodies: dict[tuple[Definition, tuple[Type, ...]], Body] = {}


class Typer(NamedTuple):
    """Types the formulas of the rules at large, or of one kind of call of a function."""

    found: TypeFindings
    report: Report
    inferred: Inferring
    parameters: Mapping[Thing, Type]
    # The formula is only worked out where one of these holds.
    guards: tuple[Condition, ...] = (ALWAYS,)

    @property
    def reader(self) -> ConditionReader:
        return ConditionReader(self.found.bindings.references, ChainMap(dict(self.parameters), self.found.types))

    def for_a_body(self, inferred: Inferring, parameters: Mapping[Thing, Type]) -> "Typer":
        return Typer(self.found, self.report, inferred, parameters)

    def about(self, member: Type) -> "Typer":
        """For a formula in which that is `it`."""
        is_usual = member == CHARACTER and IT not in self.parameters
        return self if is_usual else self._replace(parameters={**self.parameters, IT: member})

    def where(self, test: Node, holds: bool = True) -> "Typer":
        return self.given(self.reader.read(test, holds))

    def given(self, condition: Condition) -> "Typer":
        return self._replace(guards=tuple(guard.also(condition) for guard in self.guards)) if condition.ranges else self

    def infer(self, node: Node) -> Type:
        """The type may be optional, as that from `read` never is."""
        rule = next(filter(None, map(self.found.inference.get, type(node).__mro__)))
        return rule(self, node)

    def read(self, node: Node) -> Type:
        return self.as_read(node, self.infer(node))

    def as_read(self, node: Node, found: Type) -> Type:
        if not found.optional:
            return found
        self.inferred.blanks[node] = found.blank
        return found.or_blank()

    def symbol(self, name: Node) -> Any:
        """None for a name that stands for nothing."""
        return self.found.bindings.references.get(name)

    def expect(self, node: Node, kinds: Sequence[Kind], found: Type | None = None) -> Type:
        found = found or self.read(node)
        shown = found.entry.word.kind if found.kind is Kind.ENTRY and found.entry else Kind.TEXT
        if found.kind in SHOWABLE and found.kind not in kinds and (shown in kinds or Kind.TEXT in kinds):
            self.note_showing(node, found)
            found = self.as_shown(found)
            self.inferred.shown[node] = found.blank
        if found.kind in kinds or found.kind is Kind.UNKNOWN:
            return found
        written = node.span.written
        wanted = "a single value" if len(kinds) > 2 else "a condition" if kinds[0] is Kind.FLAG else kinds[0]
        hint = None
        if found.kind is Kind.RESULT:
            hint = "Read one part of it, with `.outcome`, `.roll` or the name of an effect."
        elif found.kind in PEOPLE:
            hint = _HINTS_FOR_PEOPLE.get((found.kind, kinds[0]), f"Read a top-level input of it: `{written}.name`.")
        elif found.kind in BELONGINGS:
            hint = _hint_for_belongings(written, found, kinds[0])
        elif found.tables:
            columns = min(found.tables, key=lambda table: table.name).columns
            names = ["." + "_".join(key.text.split()) for key in columns.keys.values()] if columns else []
            hint = f"Read one column of it, with {listed(names, 'or')}."
        elif kinds[0] is Kind.FLAG:
            comparison = "> 0" if found.kind is Kind.NUMBER else "== ..."
            hint = f"Compare it with something, as in `{written or '...'} {comparison}`."
        elif kinds[0] in PEOPLE:
            hint = "Characters come from `me`, and from an action's inputs of the type `character` or `group`."
            hint += " A list, or a hand from a table, also serves." * (kinds == [Kind.GROUP] and bool(found.dice))
        elif found.kind in WORDY:
            hint = "A table turns a word into a number: `{by: ..., rows: ...}`."
        message = f"{quoted(written) if written else 'This'} is {found.kind}, but {wanted} is needed here."
        self.report.error(node.span, Code.WRONG_TYPE, message, hint)
        return UNKNOWN

    def convert_to_a_list(self, node: Node, found: Type) -> bool:
        """Whether it is a hand, which has several entries."""
        drawn_from = found.tables if found.kind is Kind.HAND else found.dice.drawn_from if found.dice else None
        self.inferred.conversions[node] = Kind.HAND if drawn_from and found.kind is Kind.NUMBER else Kind.LIST
        if drawn_from:
            self.found.listed_hands[node] = drawn_from
        return bool(drawn_from)

    def demand_a_word(self, node: Node, found: Type) -> None:
        """Nothing adds no entry, but a text that was left empty must not pass for that."""
        if found.kind is Kind.TEXT and not (found.words or found.may_be_empty or found.optional):
            self.inferred.conversions[node] = Kind.ENTRY

    def note_showing(self, node: Node, found: Type) -> None:
        self.mind_order(node, found)
        if found.kind is Kind.LIST and found.entry and (written := found.entry.as_if_summed):
            message = f"{quoted(written.written)} is a list with a number put on it, or taken off, and no sum."
            hint = (
                "For the sum of a list's numbers, write `pool(...)` around it. To add an entry, write that as `[...]`."
            )
            self.report.error(written, Code.WRONG_TYPE, message, hint)

    def mind_order(self, node: Node, found: Type) -> None:
        """Words that are a pool may have come from a list."""
        if found.kind in (Kind.LIST, Kind.WORDS):
            self.found.minding_order.add(node)

    def as_shown(self, found: Type) -> Type:
        """What it stands for in a text or as an effect."""
        if found.kind is Kind.ENTRY and (word := found.entry and found.entry.word):
            return (word.or_blank() if found.may_be_empty else word)._replace(optional=found.optional)
        if found.kind is not Kind.ROW:
            return TEXT._replace(optional=found.optional) if found.kind in SHOWABLE else found
        shown = types.join([self._row_as_shown(table) for table in found.tables])
        return (shown.or_blank() if found.may_be_empty else shown)._replace(optional=found.optional)

    def _row_as_shown(self, table: Table) -> Type:
        if table.index.words:
            words = (word for row in table.rows for word in split_words(row.name))
            return TEXT if table.index.otherwise is not None else types.words(words)
        first = self.found.columns.get((table, (0,)), (UNKNOWN, False))[0]
        return TEXT if first.kind in SHOWABLE else first._replace(dice=None)

    def condition(self, node: Node) -> None:
        self.expect(node, [Kind.FLAG])

    def computed(self, node: Node, function: extents.Function, arguments: Iterable[Type]) -> Type:
        with self.report.catching(node.span):
            return types.computed(function, arguments)
        return UNKNOWN

    def either(self, branches: Sequence[tuple[Node, Type]]) -> tuple[Type, bool]:
        """The type of what is one of `branches`, and whether some of them must be cast to it."""
        branches = [branch for branch in branches if not isinstance(branch[0], NotApplicable)]
        known = [branch for branch in branches if branch[1].kind is not Kind.UNKNOWN]
        for node, found in known:
            if found.kind not in types.family(known[0][1].kind):
                message = f"This is {found.kind}, but its alternative ({known[0][0].span.where}) is {known[0][1].kind}."
                hint = "Make them the same kind of thing."
                if known[0][1].kind is Kind.FLAG and found.kind in (Kind.GROUP, Kind.LIST):
                    hint = "All that follows `where` is its condition. Write `(... where ...) if ... else (...)`."
                self.report.error(node.span, Code.WRONG_TYPE, message, hint)
                return UNKNOWN, False
        joined = types.join([found for _, found in branches]) if branches else types.number(None)
        return joined, joined.kind in (Kind.NUMBER, Kind.STEP) and any(found.kind != joined.kind for _, found in known)

    def cast(self, node: Node, joined: Type, is_mixed: bool) -> Type:
        if is_mixed:
            self.inferred.casts[node] = joined.ladder or int
        return joined
