"""Reads each outcome's `at` as its action's roll needs: as numbers, as steps or as words."""

from collections.abc import Iterator

from rulewright.checking.keys import Search, rows_found
from rulewright.checking.types import SCALAR, Kind, Type
from rulewright.model.facts import Facts
from rulewright.model.index import Index, Reading
from rulewright.model.rules import Action, Outcome
from rulewright.model.values import Thing
from rulewright.notation.ranges import RANGE_HINT
from rulewright.problems import Code, Report, Span
from rulewright.problems.wording import quoted

_AGAINST_A_TARGET = "To roll against a number with a name, subtract it in `roll`, or write `if: roll >= target`."


def check_outcomes(facts: Facts, types: dict[Thing, Type], report: Report) -> Iterator[Search]:
    """Gives the lookups whose coverage is still to be checked."""
    for action in facts.rules.actions.values():
        if not action.whole or not action.has_outcomes:
            continue
        if not action.roll:
            last = next(
                (position for position, outcome in enumerate(action.outcomes) if not outcome.test), len(action.outcomes)
            )
            _never_tried(action.outcomes[last + 1 :], report)
            continue
        roll = types.get(action.roll)
        if not roll or roll.kind not in SCALAR:
            continue
        roll = roll.or_blank() if roll.optional else roll
        table = {
            position: outcome.at for position, outcome in enumerate(action.outcomes) if outcome.at and not outcome.test
        }
        if _index(action, action, table, roll, facts, report):
            yield Search(action, facts.outcome_indexes[action], roll, action.roll.value.span)
            if None not in (rows_found(facts.outcome_indexes[action], roll) or [None]):
                _never_tried([outcome for outcome in action.outcomes[max(table) + 1 :] if outcome.test], report)
        for outcome in action.outcomes:
            if outcome.at and outcome.test and _index(outcome, action, {0: outcome.at}, roll, facts, report):
                yield Search(outcome, facts.outcome_indexes[outcome], roll, outcome.at)


def _index(
    owner: Action | Outcome, action: Action, keys: dict[int, Span], roll: Type, facts: Facts, report: Report
) -> bool:
    reading: Reading = "numbers" if roll.kind is Kind.NUMBER else "words"
    index = facts.outcome_indexes[owner] = Index(keys, reading, roll.ladder.steps if roll.ladder else ())
    for mistake in index.mistakes:
        if mistake.hint == RANGE_HINT:
            is_a_name = any(outcome.span is mistake.span for outcome in action.outcomes)
            advice = "Give the outcome an `at:` or an `if:`." if is_a_name else _AGAINST_A_TARGET
            mistake.hint = f"{advice} {RANGE_HINT}"
        report.note(mistake, action.span)
    return not index.mistakes


def _never_tried(outcomes: list[Outcome] | tuple[Outcome, ...], report: Report) -> None:
    for outcome in outcomes[:1]:
        message = f"{quoted(outcome.name)} is never reached, as the outcomes above it always match."
        report.warning(outcome.span, Code.UNREACHABLE, message, "Outcomes are tried from the top: move it up.")
