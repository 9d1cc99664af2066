"""What the rest of a pass can still read, from some instruction on."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.checking.analysis import Analysis
from rulewright.model.lists import Trait
from rulewright.model.rules import Action
from rulewright.model.values import Definition, Table, Thing
from rulewright.notation import syntax
from rulewright.notation.syntax import Call, Field, Name, Node, head_of
from rulewright.odds.explore.counted_pools import Tests, only_counted
from rulewright.odds.explore.endings import Fields
from rulewright.running.program import Instruction, from_here_on

_OF_NUMBERS = (syntax.Arithmetic, syntax.Unary, syntax.Compare, syntax.Lookup, syntax.Text)


class Liveness(NamedTuple):
    # What it names itself; and the top-level values that roll, which it may need of any character.
    named: tuple[Thing, ...]
    of_anyone: tuple[Thing, ...]
    # Those whose dice may be looked at one by one, and those that are read as a whole and not only for a field.
    pooled: frozenset[object]
    whole: frozenset[object]
    fields: frozenset[str]
    counted: Mapping[Thing, Tests]


def liveness_at(analysis: Analysis, first: Instruction, wanted: Fields) -> Liveness:
    reads = [(one, at.is_seen) for at in from_here_on(first) for one in at.reads() if one]
    roots = [one for one, _ in reads if isinstance(one, Node)]
    worked_out = [
        one
        for one, is_seen in reads
        if isinstance(one, Definition) and (one.role != "effect" or is_seen or one.key in wanted)
    ]
    own = [node for root in roots for node in root.walk()]
    named = dict.fromkeys([*worked_out, *_things(analysis, (node for node in own if not isinstance(node, Field)))])
    behind = _needed(analysis, [*named, *_things(analysis, own)])
    nodes = own + [node for thing in behind for formula in thing.formulas() for node in formula.walk()]
    fields = [node for node in nodes if isinstance(node, Field)]
    of_anyone = _needed(analysis, _things(analysis, fields))
    summed, holders = (
        {*roots, *_summed(analysis, nodes)} - analysis.findings.listed_hands.keys(),
        {node.result for node in fields},
    )
    return Liveness(
        tuple(named),
        tuple([thing for thing in of_anyone if thing in analysis.rolls and is_worked_out_once(thing)]),
        frozenset(_things(analysis, (node for node in nodes if node not in summed))),
        frozenset([*worked_out, *_things(analysis, (node for node in nodes if node not in holders))]),
        frozenset(node.name.key for node in fields),
        only_counted(analysis, nodes, behind),
    )


def is_worked_out_once(thing: Thing) -> bool:
    return isinstance(thing, Definition) and thing.parameters is None and thing.role != "old"


def _things(analysis: Analysis, nodes: Iterable[Node]) -> list[Thing]:
    named = (analysis.references.get(head_of(node)) for node in nodes if isinstance(node, Name | Field | Call))
    return [thing for thing in named if isinstance(thing, Definition | Table | Trait)]


def _needed(analysis: Analysis, things: Iterable[Thing]) -> list[Thing]:
    """An action runs in a frame of its own, so nothing is followed through one."""
    found = dict.fromkeys(things)
    waiting = list(found)
    for thing in waiting:
        more = [
            one
            for one in analysis.needs.get(thing, ())
            if isinstance(one, Definition | Table | Trait) and one not in found
        ]
        found |= dict.fromkeys(more)
        waiting += more
    return waiting


def _summed(analysis: Analysis, nodes: list[Node]) -> Iterator[Node]:
    """The operands that are surely read as plain numbers."""
    tests = set()
    for call in (node for node in nodes if isinstance(node, Call)):
        callee = analysis.references[call.name]
        if isinstance(callee, Action) or (isinstance(callee, BuiltIn) and callee.is_pure):
            yield from call.children()
        elif isinstance(callee, BuiltIn):
            tests |= {node for position, node in analysis.arguments[call] if callee.takes(position) is Takes.TEST}
    for node in (node for node in nodes if isinstance(node, _OF_NUMBERS)):
        yield from list(node.children())[node in tests :]
