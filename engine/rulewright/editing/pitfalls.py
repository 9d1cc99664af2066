"""What the checker allows, as some games mean it, but an author at the editor would want to hear of before play."""

import ast
from collections.abc import Iterator

from rulewright.checking.analysis import Analysis
from rulewright.editing.drafts import Draft
from rulewright.model.rules import Input
from rulewright.model.values import Kind, Thing
from rulewright.notation.syntax import Arithmetic, Field, Node
from rulewright.problems import Code, Problem
from rulewright.problems.hints import Adding, Hint


def unguarded_bounds(analysis: Analysis) -> Iterator[Problem]:
    """A score that is taken from or added to, where nothing heeds its bound: at the bound, the roll is refused."""
    outcomes = [outcome for action in analysis.roles for outcome in action.outcomes]
    tests = [test for one in outcomes for test in (one.test, *(follow.test for follow in one.follow_ups)) if test]
    heeded = {need for test in tests for need in _needs(analysis, test)}
    for change in (change for outcome in outcomes for change in outcome.changes):
        wanted, value = analysis.references.get(change.name), change.value
        if not isinstance(wanted, Input) or not isinstance(value, Arithmetic) or wanted.stops or wanted in heeded:
            continue
        left = value.first.name if isinstance(value.first, Field) else value.first
        if wanted.type.kind is not Kind.NUMBER or analysis.references.get(left) is not wanted:
            continue
        side = _bound_approached(wanted, [sign for sign, _ in value.rest])
        if side and not any(wanted in _needs(analysis, amount) for _, amount in value.rest):
            heeded.add(wanted)
            if not _says_whether_it_stops(wanted):
                message = f"A roll that takes `{wanted.name}` past its `{side}` is refused, as at {change.span.where}."
                words = "For it to stop there, add `stops: yes`. If the roll should be refused, add `stops: no`."
                hint = Hint.of(words, Adding("stops: yes"))
                yield Problem.at(wanted.span, Code.OUT_OF_BOUNDS, message, hint, "warning")


def _bound_approached(wanted: Input, signs: list[type[ast.operator]]) -> str:
    if ast.Sub in signs and (wanted.min is not None or wanted.min_from):
        return "min"
    return "max" if ast.Add in signs and (wanted.max is not None or wanted.max_from) else ""


def _needs(analysis: Analysis, formula: Node) -> set[Thing]:
    named = (analysis.references.get(node.name if isinstance(node, Field) else node) for node in formula.walk())
    return {need for thing in named if isinstance(thing, Thing) for need in analysis.needed_by(thing)}


def _says_whether_it_stops(wanted: Input) -> bool:
    draft = Draft(wanted.span.source.lines)
    key = draft.piece_of(wanted.span)
    return bool(key and draft.values_under(*key.keys, "stops"))
