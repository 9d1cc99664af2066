"""Which parts of a formula are lists and entries, as those are worded otherwise than groups and characters."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from rulewright.built_ins.making import ALL
from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.checking.analysis import Analysis
from rulewright.model.pools import WordPool
from rulewright.model.rules import IT, Action, Input
from rulewright.model.values import Kind, Thing
from rulewright.notation import syntax
from rulewright.notation.syntax import Node

_OF_MEMBERS = (Takes.GROUP, Takes.GROUP_OR_FLAGS)


class Kinds:
    """In a function, any one of its calls tells."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        bodies = analysis.findings.bodies
        each = [*(body.inferred for body in bodies.values()), analysis.inferred]
        self._kinds = {node: kind for one in each for node, kind in one.kinds.items()}
        self._converted = {node for one in each for node in one.conversions}
        self._of_words = {node for one in each for node, blank in one.blanks.items() if isinstance(blank, WordPool)}
        self._lists: set[Thing] = {thing for thing, found in analysis.types.items() if found.kind is Kind.LIST}
        for function, given in bodies:
            pairs = zip(function.parameters or (), given, strict=False)
            self._lists.update(parameter for parameter, found in pairs if found.kind is Kind.LIST)

    def holder_of(self, field: syntax.Field) -> Kind | None:
        """What it is read of."""
        return self._kinds.get(field)

    def holds_words(self, field: syntax.Field) -> bool:
        """Read of a whole list, it is then no sum."""
        return field in self._of_words

    def joins(self, node: syntax.Arithmetic) -> bool:
        """Whether it is a sum of lists or of groups."""
        return node in self._kinds

    def is_a_list(self, node: Node) -> bool:
        if node in self._converted or isinstance(node, syntax.Listing):
            return True
        references = self.analysis.references
        match node:
            case syntax.Name():
                return references.get(node) in self._lists
            case syntax.Field():
                return references.get(node.name) in self._lists
            case syntax.Arithmetic():
                return self._kinds.get(node) is Kind.LIST
            case syntax.Where():
                return self.is_a_list(node.group)
            case syntax.IfElse():
                return self.is_a_list(node.body) or self.is_a_list(node.orelse)
            case syntax.Call() if isinstance(callee := references.get(node.name), BuiltIn):
                return callee is ALL or (callee.name in ("draw", "in_order") and self.picks_from_a_list(node))
            case syntax.Call():
                return references.get(node.name) in self._lists
        return False

    def picks_from_a_list(self, call: syntax.Call) -> bool:
        return any(map(self.is_a_list, self._arguments(call, _OF_MEMBERS)))

    def is_an_entry(self, it: Node) -> bool:
        return it in self._entries_at_hand

    def _arguments(self, call: syntax.Call, kinds: Iterable[Takes]) -> list[Node]:
        callee = self.analysis.references.get(call.name)
        given = self.analysis.arguments.get(call, ())
        return [node for at, node in given if isinstance(callee, BuiltIn) and callee.takes(at) in kinds]

    @cached_property
    def _entries_at_hand(self) -> set[Node]:
        """Each `it` that is an entry. An inner `where` or `by` has its own."""
        found: dict[Node, bool] = {}
        for formula, is_of_a_list in self._about_members():
            found |= {node: is_of_a_list for node in formula.walk() if self.analysis.references.get(node) is IT}
        return {node for node, is_of_a_list in found.items() if is_of_a_list}

    def _about_members(self) -> Iterator[tuple[Node, bool]]:
        """The outer ones first."""
        for thing in self.analysis.rules.things():
            if isinstance(thing, Input):
                yield from ((formula, True) for formula in thing.formulas_of_each)
            for outcome in thing.outcomes if isinstance(thing, Action) else ():
                yield from ((one.value, self.is_a_list(one.who)) for one in outcome.changes if one.who)
            for node in (node for formula in thing.formulas() for node in formula.walk()):
                if isinstance(node, syntax.Where):
                    yield node.test, self.is_a_list(node.group)
                elif isinstance(node, syntax.Call):
                    yield from ((by, self.picks_from_a_list(node)) for by in self._arguments(node, [Takes.MEASURE]))
