"""Finds the pools whose sum means nothing, as only their dice are ever read."""

from collections import Counter
from collections.abc import Iterator

from rulewright.built_ins.dice import POOL
from rulewright.built_ins.record import BuiltIn, Takes
from rulewright.checking.analysis import Analysis
from rulewright.model.forms import Form
from rulewright.model.questions import question_of
from rulewright.model.values import Definition
from rulewright.notation.syntax import Call, Compare, IfElse, Node


def unsummed_pools(analysis: Analysis) -> set[Node]:
    """Their formulas: where they are written in a call, or in the value that names them."""
    read = [pool for node in _arguments(analysis) for pool in _parts(node, analysis)]
    as_dice = Counter(map(analysis.references.get, read))
    in_all = Counter(symbol for symbol in analysis.uses.values() if symbol in as_dice)
    named = (one for one, count in as_dice.items() if isinstance(one, Definition) and count == in_all[one])
    # A roll and an effect are read as numbers without being named.
    return {*read, *(pool for one in named if one.role in ("value", "step") for pool in _parts(one.value, analysis))}


def _arguments(analysis: Analysis) -> Iterator[Node]:
    """What questions pick from, and what functions take as dice."""
    steps = {step for asked in analysis.questions.values() for step in asked}
    for question in filter(None, map(question_of, steps)):
        yield from filter(None, (question.source, question.take and question.default))
    for call, arguments in analysis.calls.items():
        if isinstance(function := analysis.references[call.name], BuiltIn) and not function.repeats:
            for position, node in arguments:
                if function.takes(position) is Takes.TEST and isinstance(node, Compare):
                    yield node.left
                elif function.takes(position) in (Takes.POOL, Takes.POOL_OR_WORDS):
                    yield node


def joins_pools(node: Node, analysis: Analysis) -> bool:
    return isinstance(node, Call) and analysis.references.get(node.name) is POOL


def _parts(node: Node, analysis: Analysis) -> Iterator[Node]:
    """Itself, and all that its dice may come from."""
    yield node
    has_parts = isinstance(node, Form) or joins_pools(node, analysis)
    for part in (node.body, node.orelse) if isinstance(node, IfElse) else node.children() if has_parts else ():
        yield from _parts(part, analysis)
