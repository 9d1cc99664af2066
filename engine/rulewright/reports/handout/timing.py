"""What an outcome reads after it has changed it. The handout must not let that look like what it read before."""

from collections.abc import Iterable, Iterator

from rulewright.checking.analysis import Analysis
from rulewright.model.rules import Action, Outcome
from rulewright.model.values import Definition, Thing
from rulewright.notation.syntax import Field, Node, head_of


def set_by(analysis: Analysis, outcomes: Iterable[Outcome]) -> set[object]:
    return {analysis.references[change.name] for outcome in outcomes for change in outcome.changes}


def reads_any(analysis: Analysis, formula: Node, scores: set[object]) -> bool:
    needs = (need for thing in _named_in(analysis, formula) for need in analysis.needed_by(thing))
    return bool(scores) and not scores.isdisjoint(needs)


def outdated(analysis: Analysis) -> Iterator[Definition]:
    """An action's values and effects that are named when their formulas may no longer come to the same."""
    for action in analysis.rules.every(Action):
        for outcome in action.outcomes if action in analysis.using_sheets else ():
            own = {*action.values.values(), *outcome.effects.values()}
            follow_ups = (part for one in outcome.follow_ups for part in one)
            late = filter(None, [outcome.text, *follow_ups, *(value for _, value in outcome.again or ())])
            if named := own.intersection(thing for formula in late for thing in _named_in(analysis, formula)):
                scores = set_by(analysis, [outcome, *_outcomes_after(analysis, outcome)])
                yield from (value for value in named if reads_any(analysis, value.value, scores))


def _outcomes_after(analysis: Analysis, outcome: Outcome) -> Iterator[Outcome]:
    for callee in filter(None, (analysis.callee(one.call) for one in outcome.follow_ups)):
        yield from (one for need in analysis.needed_by(callee) if isinstance(need, Action) for one in need.outcomes)


def _named_in(analysis: Analysis, formula: Node) -> Iterator[Thing]:
    names = (node.name if isinstance(node, Field) else head_of(node) for node in formula.walk())
    return (one for one in map(analysis.references.get, names) if isinstance(one, Thing))
